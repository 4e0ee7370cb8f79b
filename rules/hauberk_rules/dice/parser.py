"""Read dice notation into a tree.

expression = operations [trailing words]
operations = operand (operator operand)*
operand    = sign* (number | dice modifier* | brackets) ["[" label "]"]*
brackets   = "(" operations ")" | ("min" | "max") "(" operations ("," operations)+ ")"
"""

import re
from contextlib import suppress
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from hauberk_rules.dice.tree import (
    COMPARISONS,
    FUDGE,
    LARGEST_NUMBER,
    LARGEST_TOTAL,
    MOST_BRACKETS,
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_SIDES,
    OPERATORS,
    DiceError,
    Expression,
    Faces,
    Mistake,
    Node,
    Operation,
    Pool,
    PoolRules,
    bounds,
)
from hauberk_rules.names import HALF_A_CHARACTER, tidy

_RELATION = r">=|<=|=>|=<|==|[<>=≥≤]"
_RELATIONS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}  # other ways to write them
# One character for one, so that places still match what was typed. NFKC would also read 1d6² as 1d62.
_PLAIN = str.maketrans(
    {
        **{chr(code + 0xFEE0): chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
        **dict(zip(ascii_uppercase, ascii_lowercase, strict=True)),
        **dict.fromkeys("−‐‑‒–—―﹣➖", "-"),
        **dict.fromkeys("×✕✖⨯∗⋅·", "*"),
        **dict.fromkeys("÷∕⁄➗", "/"),
        **dict.fromkeys("﹢➕", "+"),
        **dict.fromkeys("хХ", "x"),  # Cyrillic
    }
)
_AS_EMOJI = re.compile("(?<=[➕➖➗✖])\ufe0f")
_OPERAND = re.compile(
    r"([-+ ]*+)(?:([0-9]*+)d([0-9]+|%|f)|([0-9]{1,3}+(?:,[0-9]{3})+(?![0-9d])|[0-9]+)|(min|max|) ?\()?"
)
_OPERATOR = re.compile(rf" ?([-+*/]|{_RELATION}|x(?=[-+ ]*(?:[0-9(]|d[0-9%]|df\b|m(?:in|ax) ?\()))")
_LABEL = re.compile(r" ?(\[[^\[\]]+\])")
_SYMBOLS = {**{symbol: symbol for symbol in OPERATORS}, **_RELATIONS, "*": "×", "x": "×"}
_PRECEDENCE = {**dict.fromkeys(COMPARISONS, 1), "+": 2, "-": 2, "×": 3, "/": 3}
_RANGE_DICE = (4, 6, 8, 10, 12, 20)


@lru_cache(maxsize=1_024)
def parse(text: str) -> Expression:
    """Read an expression, refusing everything that can be known to be wrong without rolling it."""
    if len(text) > MOST_CHARACTERS:
        raise DiceError(f"A roll is at most {MOST_CHARACTERS} characters; that one has {len(text):,}.")
    if text.isascii() and text.isprintable():
        typed = " ".join(text.split())
        plain = typed.lower()
    elif HALF_A_CHARACTER.search(text):
        raise DiceError("That holds half of a character, such as an emoji cut in two. Type it again.")
    else:
        typed = tidy(_AS_EMOJI.sub("", text))
        plain = typed.translate(_PLAIN)
    if not typed:
        raise DiceError("Say what to roll, such as d20+5 or 3d6.")
    try:
        return _Parser(typed, plain).read()
    except Mistake as mistake:
        raise Mistake(mistake.at, _translate(plain) or mistake.advice).within(typed) from None


def dice_for(least: int, most: int, bonus: int = 0) -> str:
    """Write the dice that a range stands for, with any bonus added."""
    if least == 1 or (least and most / least in _RANGE_DICE):
        count, sides = least, most // least
    else:  # the fewest dice that span the range, and a constant
        sides = max(sides for sides in (2, 3, *_RANGE_DICE) if (most - least) % (sides - 1) == 0)
        count = (most - least) // (sides - 1)
    return f"{count}d{sides}{least - count + bonus:+}".removesuffix("+0")


class _Parser:
    """Reads the plain text once from left to right, writing its notation on the way."""

    def __init__(self, typed: str, plain: str) -> None:
        self.typed = typed
        self.text = plain
        self.at, self.end = 0, len(plain)
        self.operator: re.Match[str] | None = None  # the one after the last operand
        self.pieces = [""]
        self.readings: list[str] = []
        self.dice = 0
        self.depth = 0
        self.open_ended = self.keeps = self.scales = self.listing = False

    def read(self) -> Expression:
        if "-" in self.text:
            _refuse_range(self.text)
        tree = self.operations(1)
        label = self.trailing_label() if self.at < self.end else ""
        # Sums of numbers within their own limit cannot reach this one.
        if self.scales and max(map(abs, bounds(tree))) > LARGEST_TOTAL:
            raise DiceError(f"A total is at most {LARGEST_TOTAL:,} either way. Use smaller numbers.")
        readings = tuple(dict.fromkeys(self.readings)) if self.readings else ()
        return Expression(tree, tuple(self.pieces), label, readings, self.dice, self.open_ended)

    def operations(self, loosest: int) -> Node:
        """Read operands for as long as their operators bind at least this tightly."""
        left = self.operand()
        compared = False
        while match := self.operator:
            symbol = _SYMBOLS[match[1]]
            precedence = _PRECEDENCE[symbol]
            if precedence < loosest:
                break
            if symbol in COMPARISONS:
                if compared:
                    raise Mistake(match.start(1), "Make one comparison at a time, as in d20+5>=15.")
                compared = True
                self.note_comparison(symbol, left)
            self.scales |= precedence == 3
            self.at = match.end()
            self.pieces[-1] += f" {symbol} "
            left = Operation(symbol, left, self.operations(precedence + 1))
        return left

    def operand(self) -> Node:
        match = _OPERAND.match(self.text, self.at)
        assert match  # all of it is optional
        signs, count, sides, number, function = match.groups()
        start, self.at = match.end(1), match.end()
        negative = signs and signs.count("-") % 2
        if negative:
            self.pieces[-1] += "-"
        node: Node
        if sides:
            node = self.pool(count, sides, start)
        elif number:
            if self.listing and "," in number:
                raise Mistake(
                    start, "In min and max, put a space after each comma, and none inside a number."
                )
            node = _read_number(number.replace(",", ""), start)
            self.pieces[-1] += str(node)
        elif function is not None:
            node = self.brackets(function, start)
        else:
            advice = _advice(_MISSING, self.text, start)
            raise Mistake(start, advice or "Dice or a number should come here, as in 2d6+1.")
        while "[" in self.text and (label := _LABEL.match(self.text, self.at)):
            self.at = label.end()
            self.pieces[-1] += f"[{self.typed[label.start(1) + 1 : self.at - 1]}]"
        self.operator = _OPERATOR.match(self.text, self.at) if self.at < self.end else None
        return Operation("-", 0, node) if negative else node

    def brackets(self, function: str, start: int) -> Node:
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise Mistake(start, f"Brackets go at most {MOST_BRACKETS} levels deep.")
        self.pieces[-1] += f"{function}("
        node = self.choice(function) if function else self.operations(1)
        if not self.text.startswith((")", " )"), self.at):
            raise Mistake(self.at, "An operator or a closing ) should come here.")
        self.at = self.text.index(")", self.at) + 1
        self.pieces[-1] += ")"
        self.depth -= 1
        return node

    def choice(self, function: str) -> Node:
        """Read what min or max chooses among."""
        outer, self.listing = self.listing, True
        node = first = self.operations(1)
        while self.text.startswith((",", " ,"), self.at):
            self.at = self.text.index(",", self.at) + 1
            self.pieces[-1] += ", "
            node = Operation(function, node, self.operations(1))
        if node is first:
            raise Mistake(self.at, f"{function} chooses among two or more, as in {function}(1, 1d6-2).")
        self.listing = outer
        return node

    def pool(self, digits: str, kind: str, start: int) -> Pool:
        count = int(digits) if digits else 1
        self.dice += count
        if self.dice > MOST_DICE:
            raise Mistake(start, f"A roll has at most {MOST_DICE:,} dice.")
        if kind == "f":
            faces, notation = FUDGE, f"{count}dF"
        else:
            sides = 100 if kind == "%" else int(kind)
            if not 1 <= sides <= MOST_SIDES:
                raise Mistake(start, f"A die has from 1 to {MOST_SIDES:,} sides.")
            faces, notation = range(1, sides + 1), f"{count}d{sides}"
        modifiers = None
        if match := _MODIFIER.match(self.text, self.at):
            reader, first = _ModifierReader(count, faces, self.readings), match.start("name")
            while match:
                self.at = reader.add(match)
                match = _MODIFIER.match(self.text, self.at)
            modifiers = reader.finish(first)
            notation += reader.notation
            self.open_ended |= bool(modifiers.reroll or modifiers.explode)
            self.keeps |= bool(modifiers.keeps)
        self.pieces[-1] += notation
        self.pieces.append("")
        return Pool(count, faces, modifiers)

    def note_comparison(self, symbol: str, left: Node) -> None:
        if isinstance(left, Pool) and left.count > 1 and not (left.modifiers and left.modifiers.success):
            self.readings.append(f"{symbol} compares the total. To count dice instead, put cs before it.")
        if symbol in ("<", ">"):
            self.readings.append(f"{symbol} is strict, so a tie fails. To let it pass, write {symbol}=.")

    def trailing_label(self) -> str:
        at = self.at + (self.text[self.at] == " ")
        start = _find_label(self.text, self.typed, at, keeps=self.keeps)
        if self.text[at] == "!":
            self.readings.append("! after a space starts a comment. To explode dice, leave out the space.")
        return self.typed[start:].lstrip()


def _read_number(digits: str, at: int) -> int:
    """Read a whole number that is within the limit."""
    number = int(digits)
    if number > LARGEST_NUMBER:
        raise Mistake(at, f"A number is at most {LARGEST_NUMBER:,}.")
    return number


# A pool's modifiers

# Each spelling, with the plain form that it stands for.
_NAMES = {
    **{name: name for name in ("ro", "rr", "!!", "!p", "!", "mi", "ma", "kh", "kl", "dh", "dl", "cs", "f")},
    **{"ph": "dh", "pl": "dl", "r": "rr", "e": "!", "k": "kh", "d": "dl", "t": "cs"},
}
_STEPS = {"r": 0, "!": 1, "m": 2, "k": 3, "d": 3, "c": 4, "f": 4}  # by the plain form's first character
_NAME = "|".join(_NAMES)
_ALONE = rf"(?:{_NAME})(?![^\W\d]|['’.:]|-[a-z])"  # not the start of a word, as in "dragon" or "t-rex"
_MODIFIER = re.compile(
    rf"""
    (?: \ (?= (?!!(?!p)) {_ALONE} | !\ ?(?: $ | [-+*/),\[\#!0-9<>=≥≤] | x[\ 0-9(] | {_ALONE} ) )
    )?                                              # after a space, unless a label or "! comment" starts
    (?P<name>{_NAME}) (?= (?:{_NAME})? x? (?![a-z]) )
    (?: \ ?(?P<relation>{_RELATION})\ ? | (?<!!)(?<!!p)\ (?=[0-9]) )?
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


class _ModifierReader:
    """Gathers one pool's modifiers, with their plain notation and how they were read."""

    def __init__(self, count: int, faces: range, readings: list[str]) -> None:
        self.count = count
        self.faces = faces
        self.readings = readings
        self.notation = ""
        self._fields: dict[str, Any] = {}
        self._step = 0

    def add(self, match: re.Match[str]) -> int:
        """Take in one match of `_MODIFIER`, and return where it ends."""
        typed, relation, digits = match.groups()
        name, at = _NAMES[typed], match.start("name")
        number = _read_number(digits, at) if digits else None
        step = _STEPS[name[0]]
        if step < self._step:
            self.readings.append("Rerolls come first, then explosions, mi and ma, keeping, and counting.")
        self._step = step
        if name[0] not in "mkd":
            self._pick_faces(typed, _RELATIONS.get(relation, relation), number, at)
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
        if self.count and not modifiers.kept(MOST_DICE if modifiers.adds_dice else self.count):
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


# Trailing words, and advice for what is not notation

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
_STRAY_SIGNS = {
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
_ASKED_IN_WORDS = {
    r"^p(?![^ ])|^(?:secret|private|hidden|whisper|gm|blind)(?:ly)?(?: roll)?$": f"{_SECRET} {_AS_LABEL}",
    r"\b(?:vs|versus|against)[ .:]*ac ?[0-9]": (
        f"Compare with the number needed, which is THAC0 less AC, as in d20>=15. {_AS_LABEL}"
    ),
    rf"\b(?:vs|versus|against|dc|tn|target number)[ .:]*(?:ac ?)?(?:[0-9]|{_WORD}$)"
    r"|(?<![a-z])t[0-9]|^t [0-9]": (
        f"To roll against a number, compare with it, as in d20>=15, or d20<=15 to roll under. {_AS_LABEL}"
    ),
    rf"(?<![a-z])(?:{_NAME}){{1,2}}[0-9]|^(?:{_NAME}) [0-9]|\b[kd][hl]\b": f"{_MISPLACED} {_AS_LABEL}",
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


def _find_label(text: str, typed: str, at: int, *, keeps: bool) -> int:
    """Find where the label starts in what is left, refusing whatever was meant to change the roll.

    A roll that already `keeps` some of its dice may call itself advantage.
    """
    if text[at] == "#" or _COMMENT.match(text, at):
        _refuse(_NOTATION, text, at)
        return at + 1
    if advice := _advice(_STRAY_SIGNS, text, at):
        raise Mistake(at, advice)
    for table in (_NOTATION, _ASKED_IN_WORDS, {} if keeps else _ADVANTAGE):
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


# Advice for a range, or for another notation

_RANGE_END = r"([0-9]++(?:,[0-9]{3})*+)"
# Not `3-12/5` or `2-3*4`, which are arithmetic; but treasure is printed as `2-8 × 100`.
_RANGE = re.compile(rf"{_RANGE_END}-{_RANGE_END}(?!d[0-9%f]| ?(?:[-/<>=≥≤]|\*(?! ?10)))( ?[x*])?")


def _refuse_range(text: str) -> None:
    """Refuse a roll that begins with a range, which as arithmetic would be less than nothing."""
    if not (match := _RANGE.match(text)):
        return
    least, most = (int(number.replace(",", "")) for number in match.group(1, 2))
    if least >= most:
        return
    if least >= 100 or most >= 1_000:
        dice = "1d4x1000 for 1000-4000, say"
    else:
        dice = f"({dice_for(least, most)})" if match[3] else dice_for(least, most)
    raise Mistake(0, f"That looks like a range. Type it as dice: {dice}. To subtract, space out the minus.")


_GROUP = r"[{(]([^{}(),]+(?:,[^{}(),]+)+)[})] ?"
_WRITE = "Write {roll}."
# Each form, what it becomes, and the advice, which may name the form's groups by number.
_OTHER_NOTATIONS = [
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


def _translate(plain: str) -> str | None:
    """Advise a roll in this notation for one in another, if all of it can then be read."""
    for form, replacement, advice in _OTHER_NOTATIONS:
        if match := re.search(form, plain):
            meant = re.sub(form, replacement, plain)
            with suppress(Mistake, DiceError):
                _Parser(meant, meant).read()
                return advice.format(match[0], *match.groups(), roll=meant)
    return None
