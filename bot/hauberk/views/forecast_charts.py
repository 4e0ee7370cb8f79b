"""A forecast's charts, for a phone. Pillow draws them, since matplotlib would take as long as the fights."""

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from hauberk.views.dice import rough_percent
from hauberk_rules.analysis.difficulty import Difficulty, Outcome
from hauberk_rules.analysis.forecast import Forecast
from hauberk_rules.analysis.sizing import Span, trend

_GROUND, _TRACK, _TEXT, _FAINT = "#23252b", "#3d414a", "#e8eaed", "#aeb3bd"
_BLUE, _GOLD, _RED = "#7aa7f0", "#f2d66b", "#f0807a"
_BANDS = dict(zip(Difficulty, ("#28523b", "#2b446e", "#6b4a1f", "#6b2a2e"), strict=True))
_WIDTH, _EDGE, _ROW = 720, 20, 46
_MOST_SIDES, _MOST_CHARACTERS = 4, 8


def risks(seen: Forecast, *, repairs: bool) -> bytes:
    """Each side's chance to win, and for those most at risk, that to fall and to be lost."""
    sides = list(seen.wins)[:_MOST_SIDES]
    names = sorted(seen.fell, key=lambda name: (-seen.lost[name], -seen.fell[name]))[:_MOST_CHARACTERS]
    chart = _Chart(_ROW * (len(sides) + len(names) + 1 + bool(names)) + _EDGE)
    columns = [_WIDTH - _EDGE - 110 * nth for nth in range(3 if repairs else 2)][::-1]
    left, right, y = 220, columns[0] - 100, _ROW // 2 + _EDGE // 2

    def row(name: str, *counts: tuple[int, str]) -> None:
        chart.write((_EDGE, y), name, room=left - 2 * _EDGE + 10)
        chart.pen.rectangle((left, y - 14, right, y + 14), _TRACK)
        for x, (count, color) in zip(columns, counts, strict=False):
            if count:
                chart.pen.rectangle(
                    (left, y - 14, left + (right - left) * count / seen.fights, y + 14), color
                )
            chart.write((x, y), rough_percent(count, seen.fights), color, "rm")

    chart.write((columns[0], y), "wins", _BLUE, "rm")
    for side in sides:
        y += _ROW
        row(side, (seen.wins[side], _BLUE))
    y += _ROW
    for x, heading, color in zip(columns, ("falls", "lost", "repair"), (_GOLD, _RED, _FAINT), strict=False):
        chart.write((x, y), heading if names else "", color, "rm")
    for name in names:
        y += _ROW
        row(name, (seen.fell[name], _GOLD), (seen.lost[name], _RED))
        if repairs:
            chart.write((columns[-1], y), f"{seen.repair_hours[name] / seen.fights:.0f} h", _FAINT, "rm")
    return chart.png()


def by_number(
    seen: Mapping[int, Forecast], spans: dict[Difficulty, Span], labels: dict[Difficulty, str], kind: str
) -> bytes:
    """The chances that someone falls and is lost, at each number tried, over a band for each word."""
    chart = _Chart(490)
    left, right, top, bottom = 110, _WIDTH - _EDGE, 125, 375
    last = max(span.most for span in spans.values())
    last = min((number for number in seen if number >= last), default=last)

    def x_of(number: float) -> float:
        return left + (right - left) * (number - 0.5) / last

    cell = (_WIDTH - 2 * _EDGE) / len(Difficulty)
    for word, color in _BANDS.items():
        x = _EDGE + cell * word
        chart.pen.rounded_rectangle((x + 4, _EDGE - 4, x + cell - 4, 100), 10, color)
        chart.write((x + cell / 2, 39), str(word), anchor="mm")
        chart.write((x + cell / 2, 77), labels[word], anchor="mm")
        if span := spans.get(word):
            end = last if word == Difficulty.DEADLY else span.most
            chart.pen.rectangle((x_of(span.least - 0.5), top, x_of(end + 0.5), bottom), color)
    for share in (0, 0.5, 1):
        chart.write((left - 10, bottom - (bottom - top) * share), f"{share:.0%}", _FAINT, "rm")
    step = next(step for step in (1, 2, 5, 10, 20, 50) if last / step <= 9)
    for number in range(step, last + 1, step):
        chart.write((min(x_of(number), right - 10), bottom + 26), str(number), _FAINT, "mm")
    for bad, color in ((Outcome.SOMEONE_FELL, _GOLD), (Outcome.SOMEONE_LOST, _RED)):
        points = [
            (x_of(number), bottom - (bottom - top) * chance)
            for number, chance in trend(seen, bad).items()
            if number <= last
        ]
        chart.pen.line(points, color, 4, "curve")
        for point in points:
            chart.pen.circle(point, 7, color)
    chart.write((_EDGE, 455), "someone falls", _GOLD)
    chart.write((260, 455), "is lost", _RED)
    chart.write((right, 455), kind, anchor="rm", room=320)
    return chart.png()


class _Chart:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (_WIDTH, height), _GROUND)
        self.pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.truetype(_font_file(), 30)  # its own, as threads cannot share one

    def write(
        self, at: tuple[float, float], text: str, color: str = _TEXT, anchor: str = "lm", room: int = _WIDTH
    ) -> None:
        while self._font.getlength(text) > room:
            text = f"{text[:-2]}…"
        self.pen.text(at, text, color, self._font, anchor)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "png", compress_level=3)
        return file.getvalue()


@cache
def _font_file() -> Path:
    """That of the other charts, found without importing them. Pillow's own has only Latin letters."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return Path(spec.origin).with_name("mpl-data") / "fonts" / "ttf" / "DejaVuSans.ttf"
