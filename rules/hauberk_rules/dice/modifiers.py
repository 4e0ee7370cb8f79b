"""Read what follows the dice: `kh3`, `!`, `ro<3` and the rest."""

import re
from typing import Any

from hauberk_rules.dice import limits
from hauberk_rules.dice.errors import Mistake
from hauberk_rules.dice.tree import Faces, PoolRules

RELATION = r">=|<=|=>|=<|==|[<>=≥≤]"
RELATIONS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}  # other ways to write them

# Each spelling, with the plain form that it stands for.
_NAMES = {
    **{name: name for name in ("ro", "rr", "!!", "!p", "!", "mi", "ma", "kh", "kl", "dh", "dl", "cs", "f")},
    **{"ph": "dh", "pl": "dl", "r": "rr", "e": "!", "k": "kh", "d": "dl", "t": "cs"},
}
_STEPS = {"r": 0, "!": 1, "m": 2, "k": 3, "d": 3, "c": 4, "f": 4}  # by the plain form's first character
NAME = "|".join(_NAMES)
_ALONE = rf"(?:{NAME})(?![^\W\d]|['’.:]|-[a-z])"  # not the start of a word, as in "dragon" or "t-rex"
MODIFIER = re.compile(
    rf"""
    (?: \ (?= (?!!(?!p)) {_ALONE} | !\ ?(?: $ | [-+*/),\[\#!0-9<>=≥≤] | x[\ 0-9(] | {_ALONE} ) )
    )?                                              # after a space, unless a label or "! comment" starts
    (?P<name>{NAME}) (?= (?:{NAME})? x? (?![a-z]) )
    (?: \ ?(?P<relation>{RELATION})\ ? | (?<!!)(?<!!p)\ (?=[0-9]) )?
    (?P<number>[0-9]+)?
    """,
    re.VERBOSE,
)
# Forms that mean something else to another bot: r2, e6, f2, !>=5, cs, and any with a bare < or >.
_DISPUTED = re.compile(r"r[^or]|e|cs|f(?!1$)[0-9]|!.?[<>=]|.+[<>][0-9]")
_COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)
_IN_WORDS = {
    "=": "exactly {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
}
_MEANINGS = {
    "ro": "rerolls a die once if it shows {}",
    "rr": "rerolls a die for as long as it shows {}",
    "!": "adds a die every time one shows {}",
    "!!": "rolls again and adds to the same die every time it shows {}",
    "!p": "adds a die, less 1, every time one shows {}",
    "cs": "counts a success for each die that shows {}",
    "f": "takes away a success for each die that shows {}",
    "kh": "keeps the highest {}",
    "dl": "drops the lowest {}",
}


def read_number(digits: str, at: int) -> int:
    """Read a whole number that is within the limit."""
    if (number := int(digits)) > limits.NUMBER:
        raise Mistake(at, f"A number is at most {limits.NUMBER:,}.")
    return number


class ModifierReader:
    """Gathers one pool's modifiers, with their plain notation and how they were read."""

    def __init__(self, count: int, faces: range, readings: list[str]) -> None:
        self.count = count
        self.faces = faces
        self.readings = readings
        self.notation = ""
        self._fields: dict[str, Any] = {}
        self._step = 0

    def add(self, match: re.Match[str]) -> int:
        """Take in one match of `MODIFIER`, and return where it ends."""
        typed, relation, digits = match.groups()
        name, at = _NAMES[typed], match.start("name")
        number = read_number(digits, at) if digits else None
        step = _STEPS[name[0]]
        if step < self._step:
            self.readings.append("Rerolls come first, then explosions, mi and ma, keeping, and counting.")
        self._step = step
        if name[0] not in "mkd":
            self._pick_faces(typed, RELATIONS.get(relation, relation), number, at)
        elif relation and typed in ("kh", "kl", "dh", "dl", "ph", "pl"):
            self._keep(typed, 1)
            return match.end("name")  # in 2d20kh>=15 the comparison is the total's
        elif relation:
            raise Mistake(at, f"{typed} takes a plain number, as in 4d6{typed}3.")
        elif name[0] == "m":
            self._clamp(name, number, at)
        elif typed == "d" and number in _COMMON_DICE and match[0][0] == " ":
            raise Mistake(at, f"Write +d{number} to add a die, or dl{number} to drop the lowest {number}.")
        else:
            self._keep(typed, 1 if number is None else number)
        return match.end()

    def finish(self, at: int) -> PoolRules:
        """Check that the modifiers make sense together."""
        modifiers = PoolRules(**self._fields)
        if modifiers.reroll or modifiers.explode:
            self._check_rolling_again(modifiers, at)
        if modifiers.least > modifiers.most:
            raise Mistake(at, "The least for a die (mi) is above the most (ma). Swap them.")
        if modifiers.failure and not modifiers.success:
            raise Mistake(at, "Failures are taken from successes, so give both, as in 5d10t7f1.")
        if self.count and not modifiers.kept(limits.DICE if modifiers.adds_dice else self.count):
            raise Mistake(at, "That leaves no dice. Keep at least one, or put + between dice to add them.")
        return modifiers

    def _check_rolling_again(self, modifiers: PoolRules, at: int) -> None:
        never = modifiers.reroll if modifiers.reroll and not modifiers.reroll_once else Faces()
        if not (faces := never.outside(self.faces)):
            raise Mistake(at, "Every face would be rerolled, forever. Reroll fewer, or only once with ro.")
        if explode := modifiers.explode:
            if not (explode | never).outside(faces):
                raise Mistake(at, "Every roll would explode, forever. Leave a face that does not, as in 1d6!")
            candidates = (faces[0], faces[-1], *explode.exactly)
            if not any(face in faces and face in explode and face not in never for face in candidates):
                raise Mistake(at, "No roll would explode. Choose a face that the die can end on.")

    def _keep(self, typed: str, number: int) -> None:
        name = _NAMES[typed]
        if name[0] == "k":
            keep = slice(-number, None) if name == "kh" and number else slice(number)
        else:
            keep = slice(number, None) if name == "dl" else slice(-number or None)
        earlier = self._fields.get("keeps", ())
        self._fields["keeps"] = (*earlier, keep)
        self.notation += f"{name}{number}"
        if len(typed) == 1:
            self.readings.append(f"{typed}{number} {_MEANINGS[name].format(number)}.")
        if earlier:
            self.readings.append("Each keep or drop works on the dice left by the one before.")

    def _clamp(self, name: str, number: int | None, at: int) -> None:
        field = "least" if name == "mi" else "most"
        if number is None or field in self._fields:
            raise Mistake(at, f"Give the {field} for each die once, as in 4d6{name}3.")
        self._fields[field] = number
        self.notation += f"{name}{number}"

    def _pick_faces(self, typed: str, relation: str | None, number: int | None, at: int) -> None:
        name = _NAMES[typed]
        written = f"{typed}{relation or ''}{'' if number is None else number}"
        if number is None and (relation or name[0] != "!"):
            raise Mistake(at, f"Say which faces, as in {written}3.")
        if name[0] == "!" and (
            self._fields.setdefault("explosion", name) != name or self.notation[-1:] == "!"
        ):
            raise Mistake(at, "Choose one way to explode: !, !! or !p.")
        face = self.faces[-1] if number is None else number
        relation = relation or (">=" if typed == "t" else "=")
        self.notation += name if number is None else f"{name}{relation.lstrip('=')}{number}"
        if _DISPUTED.match(written):
            self.readings.append(f"{written} {_MEANINGS[name].format(_IN_WORDS[relation].format(face))}.")

        field = {"r": "reroll", "!": "explode", "c": "success", "f": "failure"}[name[0]]
        if field == "reroll" and self._fields.setdefault("reroll_once", name == "ro") != (name == "ro"):
            raise Mistake(at, "Reroll either once (ro) or until it stops matching (rr), not both.")
        faces = _faces(relation, face)
        self._fields[field] = self._fields[field] | faces if field in self._fields else faces


def _faces(relation: str, number: int) -> Faces:
    if relation == "=":
        return Faces(exactly=frozenset([number]))
    if relation[0] == "<":
        return Faces(up_to=number - (relation == "<"))
    return Faces(at_least=number + (relation == ">"))
