"""What is written for other bots, put into this notation."""

import re
from collections.abc import Iterator

_GROUP = r"[{(]([^{}(),]+(?:,[^{}(),]+)+)[})] ?"
_WRITE = "Write {roll}."

# Each form, what it becomes, and the advice, which may name the form's groups by number.
_FORMS = [
    (r"^([0-9]+)(?: ?# ?| (?=[0-9]+d))", "", "Roll {roll} with times:{1}."),
    (r"^repeat ?\((.+), ?([0-9]+)\)$", r"\1", "Roll {roll} with times:{2}."),
    (r"(d[0-9]+) ?- ?([lh])\b", r"\1d\g<2>1", "To drop that die, write {roll}."),
    (rf"{_GROUP}kh?1?(?!\w)", r"max(\1)", _WRITE),
    (rf"{_GROUP}kl1?(?!\w)", r"min(\1)", _WRITE),
    (r"((?:^|[-+*(] ?)[0-9]*)[wдк](?=[0-9])", r"\1d", _WRITE),  # German and Russian dice
    (r"(d[0-9]+) ?ie ?([0-9]+)", r"\1!>=\2", _WRITE),
    (r"(d[0-9]+) ?ir ?([0-9]+)", r"\1rr<=\2", _WRITE),
    (r"(d[0-9]+) ?tl ?([0-9]+)", r"\1cs<=\2", "To count the dice that show {2} or less, write {roll}."),
    (
        r"(?<=[0-9)\]]) ?t ?([0-9]+)$",
        r">=\1",
        "To test the total, write {roll}. To count dice, put t{1} straight after them.",
    ),
    (
        r"^(.+?),? ?\(?min(?:imum)?(?: of)? ?([0-9]+)\)?$",
        r"max(\2, \1)",
        "For a total of at least {2}, write {roll}. Straight after dice, mi{2} is the least for each.",
    ),
    (
        r"^(.+?),? ?\(?max(?:imum)?(?: of)? ?([0-9]+)\)?$",
        r"min(\2, \1)",
        "For a total of at most {2}, write {roll}. Straight after dice, ma{2} is the most for each.",
    ),
]


def translations(text: str) -> Iterator[tuple[str, str]]:
    """Yield each roll that refused text may have meant, with advice that gives it."""
    for form, replacement, advice in _FORMS:
        if match := re.search(form, text):
            roll = re.sub(form, replacement, text)
            yield roll, advice.format(match[0], *match.groups(), roll=roll)
