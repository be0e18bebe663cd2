"""The picture of a match. Import this only when about to draw: it loads matplotlib."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from solver import MatchResult
from solver._cli.shared.new_files import save_figure
from solver._cli.shared.output import counted, printable

COLOURS = ("#0072b2", "#d55e00")


def save_plot(result: MatchResult, path: Path) -> None:
    """Draw each player's scores and win rate, in the format that the suffix names."""
    figure = Figure(figsize=(8, 5.5), dpi=120, layout="constrained")
    scores, wins = figure.subplots(2, height_ratios=(4, 1))
    # Between dollar signs, matplotlib would read a name as mathematics.
    names = [printable(player.name).replace("$", r"\$") for player in result.players]
    figure.suptitle(f"{' against '.join(names)}: {counted(result.games, 'game')}", wrap=True)
    _draw_scores(scores, result, names)
    _draw_win_rates(wins, result, names)
    for axes in (scores, wins):
        axes.spines[["top", "right"]].set_visible(False)
    save_figure(figure, path)


def _draw_scores(axes: Axes, result: MatchResult, names: list[str]) -> None:
    low = min(player.min_score for player in result.players)
    high = max(player.max_score for player in result.players)
    step = (high - low) // (30 if result.games < 1000 else 60) + 1
    edges = range(low, high + step + 1, step)
    lines, labels = [], []
    for player, name, colour in zip(result.players, names, COLOURS, strict=True):
        scores, counts = zip(*player.score_counts, strict=True)
        axes.hist(scores, edges, weights=counts, color=colour, alpha=0.5, histtype="stepfilled")
        lines.append(axes.axvline(player.mean_score, color=colour, linestyle="--"))
        labels.append(f"Mean of {name}: {player.mean_score:.1f}")
    axes.legend(lines, labels, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    axes.set(xlabel="Final score", ylabel="Games")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))


def _draw_win_rates(axes: Axes, result: MatchResult, names: list[str]) -> None:
    axes.axvline(0.5, color="0.8")
    for row, (player, colour) in enumerate(zip(result.players, COLOURS, strict=True)):
        axes.plot(player.win_rate_interval, (row, row), color=colour, linewidth=2)
        axes.plot(player.win_rate, row, "o", color=colour)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(-0.02, 1.02), ylim=(1.6, -0.6), xlabel="Win rate, with its 95% interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
