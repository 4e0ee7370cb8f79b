"""A character's class and level, wherever the block prints them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data import classes
from hauberk_rules.errors import within
from hauberk_rules.statblocks.labels import VITAL
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.ranks import find_rank
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import STOP

_DICE_PRINTED = re.compile(r"\d+(?![\d/]|st|[nr]?d|th|[ -]l)")  # "4+1", but not "4th" or "4/5"


class Calling(NamedTuple):
    name: str
    level: int

    @property
    def thac0(self) -> int:
        return classes.thac0(classes.CLASSES[self.name], self.level)

    @property
    def hit_points(self) -> str:
        return classes.hit_point_dice(classes.CLASSES[self.name], self.level)


def read_calling(sheet: Sheet) -> Calling | None:
    """Find the class, and let its level stand for hit dice where none are printed."""
    printed = _DICE_PRINTED.match(sheet.get("HD"))
    if not (rank := find_rank("; ".join(_places(sheet, anywhere=not printed)))):
        return None
    _, names, levels = rank
    class_levels = [Calling(name, levels[min(at, len(levels) - 1)]) for at, name in enumerate(names)]
    best = min(class_levels, key=lambda character_class: character_class.thac0, default=None)
    if not printed:
        sheet.keep("HD")
        sheet.values["HD"] = str(best.level if best else max(levels))
    if not all(levels) or (printed and int(printed[0]) not in levels):
        return None  # a normal man, or a monster, whatever else it has learned
    if best:
        within("A level", best.level, limits.LEVEL)
    elif not printed:
        sheet.assume(f"level {max(levels)} in no class that I know, so a monster's HD and THAC0")
    if best and class_levels[1:]:
        sheet.assume(f"“{rank.printed}” has several classes; read as a level {best.level} {best.name}")
    return best


def _places(sheet: Sheet, *, anywhere: bool) -> Iterator[str]:
    """Yield the text in which a class may stand, which leaves out `Save F4` and the description."""
    yield sheet.get("HD")
    yield sheet.get("Class") + (sheet.get("Level") and f" level {sheet.get('Level')}")
    for field in sheet.block.fields:
        value, _ = field.parts
        if field.key not in ("SA", "SD", "Special"):
            yield _first_sentence(field.text)[len(value) :]
        if anywhere and field.key in {*VITAL, "THAC0", None} and field.word != "Abilities":
            yield "".join(re.split("[,(]", value, maxsplit=1)[1:])
    heading = sheet.block.heading
    yield re.sub(r"^[A-Z]\d+ ", "", heading.name) + heading.about  # but not a room's key


@remembered
def _first_sentence(text: str) -> str:
    return re.split(rf"{STOP}|\n\n", text)[0]
