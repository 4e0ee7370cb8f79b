"""Charts, drawn large enough to read on a phone. Slow to import, so only workers do."""

import warnings
from collections import defaultdict
from contextlib import AbstractContextManager
from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from hauberk.views.dice import percent
from hauberk_rules.analysis.forecast import Forecast

_GROUND, _TEXT, _BLUE, _GOLD, _RED = "#23252b", "#e8eaed", "#7aa7f0", "#f2d66b", "#f0807a"
_MOST_BARS = 60
_MOST_ROWS = 8


def _style() -> AbstractContextManager[None]:
    return rc_context({
        "font.size": 15, "axes.titlesize": 16, "axes.titlelocation": "left", "axes.titleweight": "bold",
        "figure.facecolor": _GROUND, "axes.facecolor": _GROUND, "axes.edgecolor": "#70757f",
        "text.color": _TEXT, "axes.labelcolor": _TEXT, "xtick.color": _TEXT, "ytick.color": _TEXT,
        "axes.spines.top": False, "axes.spines.right": False, "figure.constrained_layout.use": True,
        "figure.constrained_layout.h_pad": 0.1, "figure.constrained_layout.w_pad": 0.15,
        "text.parse_math": False,  # a name with dollar signs is no formula
    })  # fmt: skip


def roll_chart(title: str, chances: dict[int, float], at_least: int | None) -> bytes:
    """The chance of each total, with those that make the target in gold."""
    visible = max(chances.values()) / 2_000
    seen = [total for total, chance in chances.items() if chance >= visible]
    low, high = min(seen), max(seen)
    width = -(-(high - low + 1) // _MOST_BARS)
    edge = low if at_least is None else at_least  # so that no bar straddles the target
    bars: dict[int, float] = defaultdict(float)
    for total, chance in chances.items():
        if low <= total <= high:
            bars[total - (total - edge) % width] += chance
    with _style():
        figure = Figure((6, 4))
        axes = figure.subplots()
        colors = [_GOLD if at_least is not None and start >= at_least else _BLUE for start in bars]
        axes.bar([start + (width - 1) / 2 for start in bars], list(bars.values()), width * 0.85, color=colors)
        axes.set_title(_short(title, 36))
        axes.set_xlabel("total" + (f", in steps of {width:,}" if width > 1 else ""))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        return _png(figure)


def forecast_chart(forecast: Forecast) -> bytes:
    bars_of = ("Chance to win", forecast.wins, _BLUE), ("Chance to fall", forecast.fell, _RED)
    panels = [
        (title, sorted(counts.items(), key=lambda row: -row[1])[:_MOST_ROWS], color)
        for title, counts, color in bars_of
        if counts
    ]
    heights = [*(0.42 * len(rows) for _, rows, _ in panels), 1.3]
    with _style():
        figure = Figure((6, sum(heights) + 0.65 * len(heights) + 0.3))
        *upper, lowest = figure.subplots(len(heights), height_ratios=heights)
        for axes, (title, rows, color) in zip(upper, panels, strict=True):
            shares = [count / forecast.fights for _, count in rows]
            bars = axes.barh(
                range(len(rows)), shares, color=color, tick_label=[_short(name, 14) for name, _ in rows]
            )
            axes.bar_label(bars, list(map(percent, shares)), padding=5)
            axes.set(title=title, xlim=(0, 1.4), xticks=[], ylim=(len(rows) - 0.5, -0.5))
            axes.spines["bottom"].set_visible(False)
        lowest.bar(
            list(forecast.rounds), [n / forecast.fights for n in forecast.rounds.values()], color=_GOLD
        )
        lowest.set(title="Rounds to go", xlim=(0.3, forecast.rounds_by(0.995) + 0.7))
        lowest.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
        lowest.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        lowest.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        return _png(figure)


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _png(figure: Figure) -> bytes:
    file = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a name may hold letters that the font lacks
        figure.savefig(file, format="png", dpi=130)
    return file.getvalue()
