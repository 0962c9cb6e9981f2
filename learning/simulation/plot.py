from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from learning.engine.gain import Curves
from learning.engine.strategies import STRATEGIES


def plot_curves(curves: Curves, path: Path) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, seeds in curves.precisions.items():
        colour = "#6b7280" if name == "random" else "#1d4ed8"
        axes.plot(curves.sizes, curves.mean(name), "o-", color=colour, label=STRATEGIES[name].title)
        lowest, highest = np.min(seeds, axis=0), np.max(seeds, axis=0)
        axes.fill_between(curves.sizes, lowest, highest, color=colour, alpha=0.15, linewidth=0)
    axes.set(xscale="log", xlabel="Labelled frames", ylabel="Average precision on held-out road")
    axes.set_xticks(curves.sizes, [f"{size:,}" for size in curves.sizes])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False, title="Mean and range of the runs")
    figure.savefig(path, dpi=150)
