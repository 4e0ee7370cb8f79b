"""Putting a member's macros in the place of their names."""

import re
from functools import partial

from hauberk.campaign.context import Context
from hauberk_rules.dice import DiceError, parse
from hauberk_rules.dice.tree import Pool
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy

LONGEST_NAME = 30

_NAME = r"[^\W\d_]\w*"
# A name counts where dice could stand. Labels are matched only so as to be passed over.
_PLACES = re.compile(
    rf"(?P<before>(?:^|[-+*/(,<>=−–×÷≥≤]| x ) ?)(?P<name>{_NAME})"
    r"|\[[^\]]*\]|(?:#| !|(?<=[\w)\]%!]) (?!x[ \d(])[^\W\d]).*",
    re.IGNORECASE,
)
_OPERATOR = re.compile(r"(?: ?\[[^\]]*\])* ?(?:[^\w\s#!),\[]|x[ \d(])", re.IGNORECASE)


def own(ctx: Context) -> dict[str, str]:
    """The caller's: dice by name."""
    macros = ctx.records.macros.get(ctx.caller.member)
    return macros.dice if macros else {}


def key(name: str) -> str:
    return tidy(name).lower()


def valid_name(typed: str) -> str:
    name = key(typed)
    if not re.fullmatch(_NAME, name) or len(name) > LONGEST_NAME:
        raise Refusal(
            f"A macro's name is one word of up to {LONGEST_NAME} letters, digits and _, with a letter first."
        )
    if name in ("x", "min", "max") or _reads_as_dice(name):
        raise Refusal(f"“{name}” already means something in dice. Choose another name.")
    return name


def expand(ctx: Context, text: str) -> str:
    if not (macros := own(ctx)):
        return text
    return macros.get(key(text)) or _PLACES.sub(partial(_in_place, macros), tidy(text))


def _in_place(macros: dict[str, str], place: re.Match[str]) -> str:
    name = key(place["name"] or "")
    if name not in macros:
        return place[0]
    beside = place["before"].strip() not in ("", "(", ",") or _OPERATOR.match(place.string, place.end())
    if beside and parse(macros[name]).is_check:
        raise Refusal(
            f"{name} is the check {macros[name]}, so that would reckon with its success, not its roll. "
            f"Type the check out with the bonus in it. To count a success as 1, write ({name})."
        )
    return place["before"] + _operand(macros[name])


def _operand(dice: str) -> str:
    """Without its label, and in brackets unless nothing beside it could change its meaning."""
    expression = parse(dice)
    bare = isinstance(expression.tree, Pool) and not expression.tree.modifiers
    return expression.notation if bare else f"({expression.notation})"


def _reads_as_dice(name: str) -> bool:
    try:
        return not parse(name).label
    except DiceError:
        return False
