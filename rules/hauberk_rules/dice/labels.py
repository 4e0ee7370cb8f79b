"""Tell a label from the rest of a roll that could not be read."""

import re

from hauberk_rules.dice.errors import Mistake
from hauberk_rules.dice.modifiers import NAME

_DIE = r"(?<![a-z0-9])[0-9]*+d(?: ?[0-9]|%|f\b)"
_NOT_A_HYPHEN = r"(?<![^\W\d])[-/]|[-/](?![^\W\d])"  # between letters, as in x-ray, both are harmless
_WORD = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty|hundred)\b"
)
_NUMBER = rf"(?:[0-9]|{_WORD})"
_COMMENT = re.compile(r"(?<= )!(?!p\b) ?[^ !0-9]")
_AS_LABEL = "If it is only a label, put it in [square brackets]."
_TIMES = "To repeat a roll, use the times option."
_SECRET = "For a roll that others do not see, use the secret option."
_MISPLACED = "A modifier goes straight after its dice, as in 4d6kh3+2 or 5d10cs>=7f1."

_ROUNDING = "Each division rounds down. To round up, first add 1 less than the divisor, as in (1d6+1)/2."
_FOREIGN = (
    "That looks like another bot's code. "
    "The modifiers are kh, kl, dh, dl, !, !!, !p, ro, rr, mi, ma, cs, t and f, straight after the dice."
)

# Where dice end, other bots take a short code: up to four letters and a number, or a flag alone.
# A name, such as Orc1, has a capital and then small letters.
_CODE = re.compile(
    r"(?![A-Z][a-z]{2})"
    r"(?ai: [a-z]{1,4}[0-9] | (?:[a-z]|i[er]|mt|n[rs]|s[ad]|ul|xo) (?= $ | \ [^a-z] | \ [a-z]\b) )",
    re.VERBOSE,
)

# Each table pairs a pattern with its advice, and the first that is found is given.

# At the place where an operand should be.
_MISSING = {
    r"\{[^}]*\} ?[kd]": "Groups are not read. For the best of several totals, write max(1d8, 1d6).",
    r"(?:floor|ceil|round) ?\(": _ROUNDING,
    r"(?:p|gm|/?(?:gm|sec|priv|w)[a-z]*) ": _SECRET,
    r"^[/!.[{`]": "Type only the dice, as in 2d6+1, with no command or brackets around them.",
}
# At the place where the expression stopped.
_STRAYS = {
    r"\)": "This bracket was never opened. Remove it, or add a ( before it.",
    r"\[": "Write a label with words inside and both brackets, as in 2d6[fire].",
    r"\.[0-9]": "Use whole numbers: for half, write /2, and for one and a half, *3/2.",
    r"[,;&|](?! ?[a-z]{2})": f"Roll one thing at a time, or add dice with +. {_TIMES}",
    r"(?<=\))d[0-9%(]|(?<=[0-9])d\(": "Give the number of dice and of sides in digits, as in 3d6.",
    r"(?<=[0-9])d(?![a-z0-9])": "Say how many sides, with no space, as in 2d6.",
    r"(?<=[0-9] )d ?[0-9%]": f"Write dice without spaces, as in 2d6, and add them with +. {_TIMES}",
    rf"{_DIE}|[0-9]++(?!(?:st|nd|rd|th)\b)|\( ?(?:[-+(0-9]|{_DIE})": (
        f"Put an operator such as + or * here. {_TIMES}"
    ),
    r"(?:[kpe]|r[ro]|c[fs])[hl]?[<>]": _FOREIGN,
    r"!": _MISPLACED,
    r"[$%\\\]^_`{}~]|[^\w#(]++\d": "That sign is not part of dice notation. Use + - * / and ( ).",
}
# Anywhere in the trailing words, even after a #.
_NOTATION = {
    rf"{_DIE}|[+*<>=≥≤≠±]|{_NOT_A_HYPHEN}|(?<![^ ])x ?(?:d?[0-9(]|$)": (
        "Trailing words cannot hold dice or an operator. "
        "Put only the words in square brackets, as in 1d8[slashing] + 1d6[fire] - 1."
    ),
}
# Anywhere in trailing words that were not marked as a comment.
_WISHES = {
    r"^p(?![^ ])|^(?:secret|private|hidden|whisper|gm|blind)(?:ly)?(?: roll)?$": f"{_SECRET} {_AS_LABEL}",
    r"\b(?:vs|versus|against)[ .:]*ac ?[0-9]": (
        f"Compare with the number needed, which is THAC0 less AC, as in d20>=15. {_AS_LABEL}"
    ),
    rf"\b(?:vs|versus|against|dc|tn|target number)[ .:]*(?:ac ?)?(?:[0-9]|{_WORD}$)"
    r"|(?<![a-z])t[0-9]|^t [0-9]": (
        f"To roll against a number, compare with it, as in d20>=15, or d20<=15 to roll under. {_AS_LABEL}"
    ),
    rf"(?<![a-z])(?:{NAME}){{1,2}}[0-9]|^(?:{NAME}) [0-9]|\b[kd][hl]\b": f"{_MISPLACED} {_AS_LABEL}",
    r"\bround(?:ed|ing|s)? ?(?:up|off|to nearest)\W*$|^ceil$": f"{_ROUNDING} {_AS_LABEL}",
    rf"\b(?:plus|minus) \w|\b(?:add|subtract|less|by) {_NUMBER}|^(?:and|or|to) (?:[0-9]|{_WORD}$)"
    r"|^(?:half|halved?|doubled?)$": (f"Write arithmetic with + - * and /. {_AS_LABEL}"),
    rf"\btwice\b|{_NUMBER} ?(?:times|x)\b|\b(?:times|repeat):? ?{_NUMBER}": f"{_TIMES} {_AS_LABEL}",
    rf"\b(?:keep|drop|take|best|worst) (?:the )?(?:{_NUMBER}|high|low|best|worst)|^(?:high|low)est\b": (
        f"Keep dice with kh or kl, and drop them with dh or dl, as in 4d6dl1. {_AS_LABEL}"
    ),
    r"\bre-?roll(?:ing)? (?:[0-9]|ones)|\bexplod(?:e|es|ing)(?:$| on| [0-9])": (
        f"Write ro1 to reroll a 1 once, rr1 to reroll it every time, and ! to explode. {_AS_LABEL}"
    ),
    rf"\b(?:min|max)(?:imum)?(?: of)? ?{_NUMBER}": (
        f"Write max(1, 1d6-2) for a total of at least 1, and min(10, 2d6) for at most 10. {_AS_LABEL}"
    ),
}
_ADVANTAGE = {
    r"(?<![a-z])(?:adv1?|advantage)\b": f"For advantage, roll 2d20kh1 in place of the d20. {_AS_LABEL}",
    r"(?<![a-z])(?:dis1?|disadv|disadvantage)\b": (
        f"For disadvantage, roll 2d20kl1 in place of the d20. {_AS_LABEL}"
    ),
}


def no_operand(text: str, at: int) -> Mistake:
    """Say why there are no dice where some should be."""
    return Mistake(at, _advice(_MISSING, text, at) or "Dice or a number should come here, as in 2d6+1.")


def find_label(text: str, typed: str, at: int, *, keeps: bool) -> int:
    """Find where the label starts in what is left, refusing whatever was meant to change the roll.

    A roll that already `keeps` some of its dice may call itself advantage.
    """
    if text[at] == "#" or _COMMENT.match(text, at):
        _refuse(_NOTATION, text, at)
        return at + 1
    if advice := _advice(_STRAYS, text, at):
        raise Mistake(at, advice)
    for table in (_NOTATION, _WISHES, {} if keeps else _ADVANTAGE):
        _refuse(table, text, at)
    if _CODE.match(typed, at):
        raise Mistake(at, f"{_FOREIGN} {_AS_LABEL}")
    if text[at - 1] not in " ]" or (text[at].isnumeric() and not text[at].isascii()):
        raise Mistake(at, "This is not dice notation. If it is a label, put a space just before it.")
    return at


def _advice(table: dict[str, str], text: str, at: int) -> str | None:
    return next((advice for pattern, advice in table.items() if re.compile(pattern).match(text, at)), None)


def _refuse(table: dict[str, str], text: str, at: int) -> None:
    for pattern, advice in table.items():
        if match := re.search(pattern, text[at:]):
            raise Mistake(at + match.start(), advice)
