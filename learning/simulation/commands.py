import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fissura.cli.support import Call, Outcome, project_command
from fissura.errors import InputError

if TYPE_CHECKING:
    from learning.engine.gain import Curves

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


@click.command()
@click.option("--survey", metavar="NAME", help="By default all labelled frames of the project.")
@click.option(
    "--strategy", help="balanced (the queue's order, and the default), entropy, margin or bald."
)
@click.option(
    "--labels",
    type=click.IntRange(20, 5000),
    default=160,
    show_default=True,
    help="How many frames are revealed in the end.",
)
@click.option(
    "--seeds", type=click.IntRange(1, 100), default=3, show_default=True, help="Runs of each order."
)
@click.option("--steps", type=click.IntRange(1, 1_000_000), help="How long each round trains.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="simulation.png",
    show_default=True,
    help="The plot: PNG, SVG or PDF.",
)
@project_command
def simulate(
    call: Call,
    survey: str | None,
    strategy: str | None,
    labels: int,
    seeds: int,
    steps: int | None,
    out: Path,
) -> Outcome:
    """Show how many labels the queue's order saves over random, on frames already labelled."""
    from learning.engine.strategies import DEFAULT_STRATEGY, STRATEGIES
    from learning.simulation import study
    from learning.simulation.plot import plot_curves

    strategy = strategy or DEFAULT_STRATEGY
    if strategy not in (offered := [name for name in STRATEGIES if name != "random"]):
        raise InputError(f"The strategy must be one of {', '.join(offered)}.")
    if out.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"The plot's name must end in one of {', '.join(PLOT_SUFFIXES)}.")
    if not (out.parent.is_dir() and os.access(out.parent, os.W_OK)):
        raise InputError(f"The plot cannot be written into {out.parent}.")
    plan = study.Study(strategy, labels, seeds, steps)
    curves = study.simulate(call.project, survey, plan, call.progress)
    plot_curves(curves, out)
    data = {
        "labels": curves.sizes,
        "average_precision": {name: curves.mean(name) for name in curves.precisions},
        "runs": curves.precisions,
        "labels_to_match_random": curves.labels_to_match_random,
        "plot": out,
    }
    return Outcome(data, f"{_told(curves)}\nThe plot is in {out}.")


def _told(curves: "Curves") -> str:
    rows = zip(curves.sizes, curves.mean(curves.strategy), curves.mean("random"), strict=True)
    lines = [f"Average precision\n{'labels':>8}{curves.strategy:>10}{'random':>10}"]
    lines += [f"{size:>8,}{ours:>10.3f}{theirs:>10.3f}" for size, ours, theirs in rows]
    if needed := curves.labels_to_match_random:
        lines.append(
            f"{needed:,} labels do as well as the best of up to {curves.sizes[-1]:,} random ones."
        )
    else:
        lines.append("On these frames the order brings no gain over random labelling.")
    return "\n".join(lines)
