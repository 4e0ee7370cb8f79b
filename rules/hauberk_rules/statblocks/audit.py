"""The last check of a reading: a figure that is printed and was not used is owned up to.

It compares the block with the finished monster, so it holds whichever step passed the figure over.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.attacks import dice_rolled
from hauberk_rules.statblocks.blocks import POINTS_ASIDE
from hauberk_rules.statblocks.classes import find_class
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.mentions import is_plural
from hauberk_rules.statblocks.text import DICE, cache_short, hyphenated, masked, plain_dice, quote

_FLAT = 3  # few blows do a fixed number of points above this
_ROLLS = re.compile(rf"(?<!\w)(?<!\bon ){DICE}(?! ?(?:HD|hp)\b)")
_GARBLED = re.compile(r"\d+[-+d][A-Z]\d*\b|\b[A-Zl]-\d+|\d+d\d[A-Z]\b")  # as a scan leaves 2-8
_POINTS = re.compile(rf"\b[A-Za-z-]{{3,20}} {POINTS_ASIDE}")  # of a monster that has no block
# What is no blow, and is listed as left.
_POWER = re.compile(r"(?i)x/\w|/day|\b(?:save|surprise|breath|br )")
# A figure under a label that is not known, unless that is a way to move, an ability score or a skill.
_LABELLED = re.compile(
    r"""(?! (?:fl[yi]?\w*|sw\w*|br|burrow\w*|cl|climb\w*|jp|web|wb|[siwdc]|str|int|wis|de?x|con|cha?
        |pp|ol|ms|hs|hn|dn|cw|rl|score)\b )
    [a-z#][a-z#. ]{0,14} :?\ [+-]?\d+""",
    re.IGNORECASE | re.VERBOSE,
)


def doubt_unused(fields: Fields, monster: Monster, *, counted: bool) -> None:
    used = dice_rolled(monster) | {re.split("[+-]", dice)[0] for dice in fields.passed_over}
    for flat in (blow.damage for blow in monster.attacks if blow.damage.isdigit()):
        cut = re.search(rf"(?<!\d){flat} ?d(?![am\d])|[^\W\d]- ?{flat}\b", fields.get("Dmg"))
        if cut or (int(flat) > _FLAT and re.search(r"[a-z]{2}|,", fields.get("Dmg"))):
            fields.doubt("Dmg", f"{flat} is read as a blow of that many points")
    printed = re.match(r"[1-9]\d?(?: \(| or |$)", fields.get("#AT"))
    if printed and len(monster.attacks) > max(map(int, re.findall(r"\d\d?", masked(fields.get("#AT"))))):
        fields.doubt("#AT", f"read as {len(monster.attacks)} blows")
    for key in ("Dmg", "#AT"):
        if (garbled := _GARBLED.search(fields.get(key))) and not any(
            it.startswith(key) for it in fields.assumed
        ):
            fields.assume(f"{quote(garbled[0])} in {key} has a letter for a digit, and may be misread")
        unread = dict.fromkeys(printed for printed, dice in _rolls(fields.get(key)) if dice not in used)
        if unread and not any(doubt.startswith(key) for doubt in fields.assumed):
            fields.assume(f"{quote(', '.join(unread))} in {key} is not read")
    for text in (*fields.unlabelled, *re.findall(r"^[:;, ]*(\d+)[:;, ]*$", fields.block.heading.about)):
        figure = text.isdigit() or (_LABELLED.fullmatch(text) and not find_class(text) and "+" not in text)
        unread_dice = any(dice not in used for _, dice in _rolls(text)) and not (used and _POWER.search(text))
        if (figure or unread_dice) and not any(text[:30] in doubt for doubt in fields.assumed):
            fields.assume(f"{quote(text)} is not read")
    for points in _POINTS.findall(
        "" if fields.block.in_manual else fields.block.heading.before + fields.text
    ):
        fields.assume(f"{quote(points)} is not read")
    if not counted and _seems_several(fields, monster) and not any("count" in it for it in fields.assumed):
        fields.assume("no count is found, so there is one")


def _seems_several(fields: Fields, monster: Monster) -> bool:
    if fields.block.in_manual:
        return fields.get("NA").isdigit() and fields.get("NA") != "1" and not fields.get("Frequency")
    return bool(fields.block.above and is_plural(monster.name.partition(" (")[0]))


@cache_short
def _rolls(text: str) -> Sequence[tuple[str, str]]:
    """Each roll as it is printed, and its dice without any bonus."""
    found = []
    for printed in _ROLLS.findall(re.sub(rf"\d+-\d+ ?\((?={DICE})", "(", hyphenated(text))):
        with suppress(Refusal):  # "1-1"
            found.append((printed, re.split("[+-]", plain_dice(printed))[0]))
    return found
