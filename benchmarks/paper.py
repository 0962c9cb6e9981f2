"""Every row of the paper's comparison on the DNIT roads. Run it again to resume it."""

import argparse
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.support.report import Report
from benchmarks.support.roads import CLASSES, image_paths, masked_example, places
from learning.engine.examples import Example
from learning.engine.paper.comparison import Comparison, default_patches
from learning.engine.paper.patchsets import Patches
from learning.engine.paper.rows import ROWS
from learning.engine.paper.runs import Budget
from learning.engine.paper.sampling import sample_patches

VALIDATION_SECTIONS = {"080BDF0090", "251BDF0530"}  # other stretches of two training roads


def run(argv: list[str]) -> Report:
    parser = argparse.ArgumentParser(prog="python -m benchmarks paper", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--patches", type=int, default=default_patches(), help="for each run")
    parser.add_argument("--minutes", type=float, default=10, help="for each run")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "fissura-paper")
    options = parser.parse_args(argv)
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {', '.join(unknown)}")

    source = "dnit-df, tested on dnit-rs386, without road paint"
    comparison = Comparison(options.out, source, Budget(options.patches, options.minutes))
    comparison.prepare(lambda: _patches(options.patches))
    results = comparison.run(options.rows, options.seeds, options.jobs)
    print(comparison.table_path.read_text(encoding="utf-8"))
    report = Report()
    for row, result in results.items():
        # A BER of 0.5 is guessing: such a row has not run properly.
        report.figure(f"{row}: test BER", mean(result.figures["test BER"]), at_most=0.45)
    return report


def _patches(budget: int) -> Patches:
    sections = places("dnit-df")
    splits: dict[str, list[Example]] = {"train": [], "validation": []}
    for path in image_paths("dnit-df"):
        is_held_out = sections[path.stem][0] in VALIDATION_SECTIONS
        splits["validation" if is_held_out else "train"].append(masked_example(path))
    splits["test"] = [masked_example(path) for path in image_paths("dnit-rs386")]
    return sample_patches(splits, CLASSES, budget, without_paint=True)
