"""The chart of a roll, drawn large enough to read on a phone. Slow to import, so only workers do."""

import warnings
from collections import defaultdict
from contextlib import AbstractContextManager
from io import BytesIO

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

_GROUND, _TEXT, _BLUE, _GOLD = "#23252b", "#e8eaed", "#7aa7f0", "#f2d66b"
_MOST_BARS = 60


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


def _short(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _png(figure: Figure) -> bytes:
    file = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a name may hold letters that the font lacks
        figure.savefig(file, format="png", dpi=130)
    return file.getvalue()
