import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
_CHECKOUT_FRONTEND = _PACKAGE.parents[1] / "frontend"
_IS_WHEEL = (_PACKAGE / "templates").is_dir()

TEMPLATES = _PACKAGE / "templates" if _IS_WHEEL else _CHECKOUT_FRONTEND / "templates"
ASSETS = _PACKAGE / "assets" if _IS_WHEEL else _CHECKOUT_FRONTEND / "dist"


def data_folder() -> Path:
    return Path(os.environ.get("FISSURA_DATA") or user_data_path("fissura")).expanduser().resolve()


def secret_key_file() -> Path:
    return data_folder() / "secret-key"
