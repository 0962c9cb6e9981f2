"""`python -m benchmarks NAME [options]` runs one benchmark and fails if it misses a target."""

import importlib
import pkgutil
import sys
from pathlib import Path


def main() -> int:
    here = Path(__file__).parent
    names = sorted(
        module.name
        for module in pkgutil.iter_modules([str(here)])
        if module.name not in ("__main__", "support")
    )
    if len(sys.argv) < 2 or sys.argv[1] not in names:
        print(f"usage: python -m benchmarks {{{','.join(names)}}} [options]", file=sys.stderr)
        return 2
    sys.path.insert(0, str(here.parent / "platform"))  # engine benchmarks need no installation
    report = importlib.import_module(f"benchmarks.{sys.argv[1]}").run(sys.argv[2:])
    return 0 if report.met_all else 1


if __name__ == "__main__":
    sys.exit(main())
