"""Builds the frontend into the wheel, so that an installation needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout serves frontend/dist, which `make` builds
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Fissura from source needs Node.js 20 or later, with npm.")
        frontend = Path(self.root) / "frontend"
        if not (frontend / "node_modules").exists():
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=frontend, check=True)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
        build_data["force_include"] |= {
            str(frontend / "dist"): "fissura/assets",
            str(frontend / "templates"): "fissura/templates",
        }
