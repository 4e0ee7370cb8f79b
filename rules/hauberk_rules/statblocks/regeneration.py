"""Regeneration, whose rate and what stops it are often sentences apart."""

import re

from hauberk_rules.statblocks.passages import Passage, PassageMatch
from hauberk_rules.statblocks.ranges import NUMBERS, ROUND
from hauberk_rules.statblocks.sheet import Sheet

_RATE = (
    rf"(?<![\w+-])([1-9]\d?|{'|'.join(NUMBERS)})"
    rf"(?: ?(?:hps?|hit points?|points?|pts?))?(?: of damage)?{ROUND}"
    r"|regenerat(?:es|ion) \(?([1-9]\d?)\)?(?=$|,| unless| except)"
)
_HEALS = re.compile(
    r"^(?!.*(?:if they|(?:if|when|while|only) in\b|\bring\b|(?:cannot|not|n't) regenerate \d))"
    r".*(?:regen|heal|regain|recover)"
)
_STOPPED = r"\b(?:except|unless|not|cannot|can't|but|only|stop\w*|prevent\w*)\b"


def regeneration(sheet: Sheet, name: str, found: list[Passage]) -> list[str]:
    near = [PassageMatch(it) for it in found if "regen" in f"{it.before} {it.text}" and it.blows is None]
    points, unless = "", list[str]()
    for gleaning in near:
        text = gleaning.passage.text
        if not points and _HEALS.search(text) and (rate := gleaning.take(_RATE)):
            points = NUMBERS.get(rate[1], rate[1] or rate[2])
        if "regen" in text and gleaning.take(_STOPPED):
            unless += [it for it in ("fire", "acid", "cold") if gleaning.take(rf"(?<!immune to )\b{it}\b")]
    # A troll's figures are too well known to be printed.
    guessed = bool(near and re.match(r"[^,(]*\btroll(?:s|kin)?\b", name) and not (points and unless))
    if guessed:
        points, unless = points or "3", unless or ["fire", "acid"]
    if not points:
        return []
    line = f"regenerates {points}" + f" unless {', '.join(dict.fromkeys(unless))}" * bool(unless)
    if guessed:
        sheet.assume(f"“{line}” is a guess")
    for gleaning in near:
        gleaning.take(r"regen\w*")
        gleaning.apply()
    return [line]
