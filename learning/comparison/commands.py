from pathlib import Path
from statistics import mean

import click

from fissura.cli.support import Call, Outcome, project_command
from learning.engine.paper.rows import ROWS

_ROW_LIST = "\b\nRows:\n" + "\n".join(f"  {name:<21}{row.title}" for name, row in ROWS.items())
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(epilog=_ROW_LIST)
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)), metavar="[ROW]...")
@click.option(
    "--out",
    type=_FOLDER,
    default="comparison",
    show_default=True,
    help="For the results. Naming it again resumes.",
)
@click.option("--gaps", type=_FOLDER, help="GAPs patch chunks to use instead of your labels.")
@click.option(
    "--test-road", metavar="NAME", help="By default the one with about a fifth of the labels."
)
@click.option("--without-paint", is_flag=True, help="Leave out patches with road paint.")
@click.option(
    "--patches",
    type=click.IntRange(min=100),
    help="Budget of a run: 20,000, or 1,000,000 with CUDA.",
)
@click.option(
    "--minutes",
    type=click.FloatRange(min=0.01),
    default=10,
    show_default=True,
    help="Time limit of a run's training.",
)
@click.option("--seeds", type=click.IntRange(1, 100), default=1, help="Runs of each row.")
@click.option("--jobs", type=click.IntRange(1, 64), default=1, help="Runs at a time.")
@project_command
def compare(
    call: Call,
    rows: tuple[str, ...],
    out: Path,
    gaps: Path | None,
    test_road: str | None,
    without_paint: bool,
    patches: int | None,
    minutes: float,
    seeds: int,
    jobs: int,
) -> Outcome:
    """Compare the paper's detectors (asinvos, asinvos-mod, rcd, crackit) and the default.

    Without ROW it runs every row that the patches are large enough for.
    """
    from rich.markdown import Markdown

    from learning.comparison.sources import gaps_source, project_source
    from learning.engine.paper.comparison import Comparison, default_patches
    from learning.engine.paper.runs import Budget

    if gaps and (test_road or without_paint):
        raise click.UsageError("GAPs has its own test road, and its paint is already left out.")
    source = gaps_source(gaps) if gaps else project_source(call.project, test_road, without_paint)
    budget = Budget(patches or default_patches(), minutes)
    comparison = Comparison(out, source.name, budget)
    comparison.prepare(lambda: source.draw(budget.patches, call.progress))
    results = comparison.run(rows, seeds, jobs, call.progress)
    figures = {
        row: {
            "undertrained": result.undertrained,
            "patches_seen": min(run.patches_seen for run in result.runs),
            "frames_per_second": result.frames_per_second,
            **{name.lower().replace(" ", "_"): mean(v) for name, v in result.figures.items()},
        }
        for row, result in results.items()
    }
    text = comparison.table_path.read_text(encoding="utf-8")
    return Outcome(
        {"source": source.name, "out": out, "rows": figures},
        Markdown(f"{text}\nThis table, the plots and the overlays are in `{out}`."),
    )
