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

from hauberk_rules.dice import limits
from hauberk_rules.dice.bounds import bounds
from hauberk_rules.dice.errors import DiceError, Mistake
from hauberk_rules.dice.foreign import translations
from hauberk_rules.dice.labels import find_label, no_operand
from hauberk_rules.dice.modifiers import MODIFIER, RELATION, RELATIONS, ModifierReader, read_number
from hauberk_rules.dice.ranges import refuse_range
from hauberk_rules.dice.tree import COMPARISONS, FUDGE, OPERATORS, Expression, Node, Operation, Pool
from hauberk_rules.names import HALF_A_CHARACTER, tidy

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
_OPERATOR = re.compile(rf" ?([-+*/]|{RELATION}|x(?=[-+ ]*(?:[0-9(]|d[0-9%]|df\b|m(?:in|ax) ?\()))")
_LABEL = re.compile(r" ?(\[[^\[\]]+\])")
_SYMBOLS = {**{symbol: symbol for symbol in OPERATORS}, **RELATIONS, "*": "×", "x": "×"}
_PRECEDENCE = {**dict.fromkeys(COMPARISONS, 1), "+": 2, "-": 2, "×": 3, "/": 3}


@lru_cache(maxsize=1_024)
def parse(text: str) -> Expression:
    """Read an expression, refusing everything that can be known to be wrong without rolling it."""
    if len(text) > limits.CHARACTERS:
        raise DiceError(f"A roll is at most {limits.CHARACTERS} characters; that one has {len(text):,}.")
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


def _translate(plain: str) -> str | None:
    """Advise a roll in this notation for one in another, if all of it can then be read."""
    for meant, advice in translations(plain):
        with suppress(Mistake, DiceError):
            _Parser(meant, meant).read()
            return advice
    return None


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
            refuse_range(self.text)
        tree = self.operations(1)
        label = self.trailing_label() if self.at < self.end else ""
        # Sums of numbers within their own limit cannot reach this one.
        if self.scales and max(map(abs, bounds(tree))) > limits.TOTAL:
            raise DiceError(f"A total is at most {limits.TOTAL:,} either way. Use smaller numbers.")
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
        if negative := signs and signs.count("-") % 2:
            self.pieces[-1] += "-"
        node: Node
        if sides:
            node = self.pool(count, sides, start)
        elif number:
            if self.listing and "," in number:
                raise Mistake(
                    start, "In min and max, put a space after each comma, and none inside a number."
                )
            node = read_number(number.replace(",", ""), start)
            self.pieces[-1] += str(node)
        elif function is not None:
            node = self.brackets(function, start)
        else:
            raise no_operand(self.text, start)
        while "[" in self.text and (label := _LABEL.match(self.text, self.at)):
            self.at = label.end()
            self.pieces[-1] += f"[{self.typed[label.start(1) + 1 : self.at - 1]}]"
        self.operator = _OPERATOR.match(self.text, self.at) if self.at < self.end else None
        return Operation("-", 0, node) if negative else node

    def brackets(self, function: str, start: int) -> Node:
        self.depth += 1
        if self.depth > limits.BRACKETS:
            raise Mistake(start, f"Brackets go at most {limits.BRACKETS} levels deep.")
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
        if self.dice > limits.DICE:
            raise Mistake(start, f"A roll has at most {limits.DICE:,} dice.")
        if kind == "f":
            faces, notation = FUDGE, f"{count}dF"
        else:
            sides = 100 if kind == "%" else int(kind)
            if not 1 <= sides <= limits.SIDES:
                raise Mistake(start, f"A die has from 1 to {limits.SIDES:,} sides.")
            faces, notation = range(1, sides + 1), f"{count}d{sides}"
        modifiers = None
        if match := MODIFIER.match(self.text, self.at):
            reader, first = ModifierReader(count, faces, self.readings), match.start("name")
            while match:
                self.at = reader.add(match)
                match = MODIFIER.match(self.text, self.at)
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
        start = find_label(self.text, self.typed, at, keeps=self.keeps)
        if self.text[at] == "!":
            self.readings.append("! after a space starts a comment. To explode dice, leave out the space.")
        return self.typed[start:].lstrip()
