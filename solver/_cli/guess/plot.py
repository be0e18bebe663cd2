"""The histogram of a tree. Import this only when about to draw: it loads matplotlib."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from solver._cli.shared.new_files import save_figure


def save_plot(counts: Mapping[int, float], title: str, path: Path) -> None:
    """Draw how many targets take each number of guesses, in the format that the suffix names."""
    figure = Figure(figsize=(8, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    bars = axes.bar(list(counts), list(counts.values()), color="#0072b2")
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=2)
    axes.set_title(title, parse_math=False, pad=14)
    axes.set(xlabel="Guesses, the right one included", ylabel="Targets")
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    save_figure(figure, path)
