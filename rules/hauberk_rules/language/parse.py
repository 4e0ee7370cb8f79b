"""The grammar of abilities, with a method for each rule.

line   = modifier | worded | "on" [blow] ("hit" | "wound") ":" steps | name ["(" tags ")"] ":" steps
       | "casts" spells ["at level" n]
steps  = step ([","] "and" step)*
step   = simple | saving "or" simples [", else" simples] | "turn undead"
simple = (damage | effect | worded) ["except" words]
amount = dice [["plus" dice] "per" [n] "level" ["or part"] ["(at most" n ")"]]

The amount of damage may also be "current hp" or "max hp". Tags, and what is worded, declare their own
words, in `model/abilities.py`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal, NoReturn, TypeVar, cast, get_args, get_type_hints

from hauberk_rules import limits
from hauberk_rules.data.conditions import DAMAGE_TYPES, EFFECT_NAMES, HARMS, MARKS, SAVES, Mark
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.weapons import damage_dice
from hauberk_rules.dice.tree import Mistake
from hauberk_rules.errors import Refusal
from hauberk_rules.language.spell_lists import read_spells
from hauberk_rules.language.write import FIELD, examples, write, write_power
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.names import either, fold, tidy

# Examples, of which a refusal offers the nearest.
_MODIFIERS = ("+1 hit", "+2 damage", "+1 defense", "+2 saves")
LINES = (
    *_MODIFIERS, "+4 saves against poison", *examples(get_args(f.WordedLine)),
    "on hit: save paralysis or held 1d6+2 rounds", "on wound: save poison or dead", "on bite hit: drain 1",
    "gaze: save petrification or petrified", "breath (area, 3 uses): 6d6 fire, save breath for half",
    "casts sleep, magic missile x2 at level 3",
)  # fmt: skip
STEPS = (
    "2d6", "2d6 fire", "6d6 fire, save breath for half", "1d6 per level (at most 10) fire",
    "save poison or dead", "save poison +2 or 20 poison, else 1d3 poison", "held 1d6+2 rounds",
    "asleep 5 rounds per level", "blessed (+1 hit) 6 rounds", "1d4 each round",
    "2d4 acid each round for 3 rounds", *examples(get_args(f.WordedStep)), "turn undead",
    "current hp fire", "max hp fire",
)  # fmt: skip
TAGS = (*(FIELD.sub(r"\2", tag.words) for tag in f.TAGS), "1 target per level")


T = TypeVar("T")

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'"})


def read_abilities(text: str) -> tuple[str, ...]:
    """Check some lines, with `;` between them, and return them as they are printed."""
    typed = [line for line in re.split(r"[;\n]", text) if line.strip(" .")]
    if [fold(line) for line in typed] == ["none"]:
        return ()
    if len(typed) > limits.ABILITIES:
        raise Refusal(f"A combatant has at most {limits.ABILITIES} abilities; that is {len(typed):,}.")
    abilities = list(dict.fromkeys(map(read_line, typed)))
    names = [ability.name for ability in abilities if isinstance(ability, f.Power)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"Two powers are called {twice}. Give each its own name.")
    printed = tuple(map(write, abilities))
    for line in printed:
        read_line(line)  # it may have grown too long, which must not be found out in mid-fight
    return printed


def read_spell(name: str, text: str) -> str:
    """Check what a spell does, and return it as it is printed."""
    printed = write_power(read_power(name, text))
    read_power(name, printed)  # it may have grown too long
    return printed


@lru_cache(maxsize=4_096)
def read_line(text: str) -> f.Ability:
    return _whole(text, _Grammar.line)


@lru_cache(maxsize=1_024)
def read_power(name: str, text: str) -> f.Power:
    """Read a power that has its name elsewhere, as a spell does."""
    return _whole(text, lambda reader: reader.power(name)) if text else f.Power(name, ())


@lru_cache(maxsize=256)
def read_terms(text: str) -> tuple[f.Modifier | Mark, ...]:
    return _whole(text, _Grammar.terms)


def _whole(text: str, read: "Callable[[_Grammar], T]") -> T:
    if len(text) > limits.ABILITY_LENGTH:
        raise Refusal(
            f"An ability is at most {limits.ABILITY_LENGTH} characters; that one has {len(text):,}."
        )
    reader = _Grammar(tidy(text).lower().translate(_PLAIN).rstrip(" ."))
    try:
        found = read(reader)
        reader.end()
    except Mistake as mistake:
        raise mistake.within(reader.text) from None
    return found


# The words of a line, one after another

_WORD = r"[^\W\d_](?:[^\W\d_]|['-])*"
_END_OF_WORD = r"(?:(?<!\w)|(?!\w))"


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Take what comes next if it fits, and the space after it."""
        if match := re.compile(f"(?:{pattern}){_END_OF_WORD} ?").match(self.text, self.at):
            self.at = match.end()
        return match

    def number(self, match: re.Match[str], bounds: tuple[int, int], group: int | str = 1) -> int:
        number = int(match[group])
        if not bounds[0] <= number <= bounds[1]:
            raise Mistake(match.start(group), f"That is from {bounds[0]:,} to {bounds[1]:,}.")
        return number

    def word(self, known: Mapping[str, T]) -> T | None:
        match = self.take(f"({'|'.join(known)})")
        return known[match[1]] if match else None

    def words(self, known: Mapping[str, T]) -> tuple[T, ...]:
        """A list, to the end of the line."""
        found: list[T] = []
        while not found or self.take(r"(?:, ?)?(?:and|or)|[,/]"):
            if (word := self.word(known)) is None:
                raise Mistake(self.at, f"Choose from {either(map(str, dict.fromkeys(known.values())), 30)}.")
            found.append(word)
        return tuple(dict.fromkeys(found))

    def refuse(self, forms: Iterable[str], since: int | None = None) -> NoReturn:
        """Mark this place, and offer the form that is most like what was typed."""
        typed = self.text[self.at if since is None else since :]

        def likeness(form: str) -> float:
            return SequenceMatcher(None, typed[: len(form) + 3], form).ratio()

        raise Mistake(self.at, f"That cannot be read. The nearest form is “{max(forms, key=likeness)}”.")


_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}"
_DICE = r"\d*d\d+(?: ?[+-] ?(?:\d*d)?\d+)*|\d+"
_LOT = re.compile(r"(?:[1-9]|10)d\d+(?:[+-]\d+)?|\d+")  # small enough to be taken once for each hit die
_FIGURES: dict[str, f.Figure] = {
    "hit": "hit", "damage": "damage", "defense": "defense", "defence": "defense", "saves": "saves",
    "save": "saves",
}  # fmt: skip
_UNITS: dict[Literal["feet", "yards"], str] = {"feet": "(?:feet|foot|ft)", "yards": "(?:yards?|yds?)"}
_NOT_A_KEYWORD = r"(?!(?:save|heal|drain|wear|ruin|dead|turn|and|else|except|until|lasting)(?![\w'-]))"


class _Grammar(_Scanner):
    step_began = 0
    steps_read = 0

    def line(self) -> f.Ability:
        if rider := self.take(rf"on (?:({_NAME}) )?(hit|wound) ?:"):
            return f.Rider(cast(Any, rider[2]), self.steps(may_turn=False), rider[1] or "")
        if ":" in self.text and (name := self.take(rf"(?!on )({_NAME}) ?(?=[(:])")):
            if len(name[1]) > limits.NAME_LENGTH:
                raise Mistake(0, f"A name is at most {limits.NAME_LENGTH} characters.")
            return self.power(name[1])
        return self.casts() if self.take("casts") else self.passive()

    def end(self) -> None:
        if not self.step_began and self.text.startswith((",", "and "), self.at):
            raise Mistake(self.at, "Put ; between one ability and the next.")
        if self.at < len(self.text):
            self.refuse(STEPS if self.step_began else LINES, since=self.step_began)

    def passive(self) -> f.Ability:
        if modifier := self.modifier():
            against = modifier.figure == "saves" and self.take(r"against|vs\.?")
            return replace(modifier, against=self.words(HARMS | SAVES)) if against else modifier
        line: f.WordedLine | None = self.worded(get_args(f.WordedLine), LINES)
        return line or self.refuse(LINES)

    def modifier(self) -> f.Modifier | None:
        match = self.take(rf"([+-]\d+) (?:to )?({'|'.join(_FIGURES)})")
        return f.Modifier(self.number(match, limits.MODIFIER), _FIGURES[match[2]]) if match else None

    def casts(self) -> f.Casts:
        listed = self.take(r"(.+?)(?:,? at level (\d+))?$") or self.refuse(LINES, since=0)
        return f.Casts(read_spells(listed[1]), self.number(listed, limits.LEVEL, 2) if listed[2] else None)

    # Powers

    def power(self, name: str) -> f.Power:
        power = f.Power(name, ())
        if self.take(r"\("):
            power = self.tag(power)
            while not self.take(r"\)"):
                power = self.tag(power) if self.take(",") else self.refuse(TAGS)
        self.take(":")
        return replace(power, steps=self.steps(may_turn=True))

    def tag(self, power: f.Power) -> f.Power:
        began = self.at
        for tag in f.TAGS:
            before, *field = re.split(r"\{(\w+)[^}]*\}", tag.spelling or tag.words)
            if found := self.held(tag, before, field[1]) if field else self.take(before):
                fields: dict[str, Any] = {**tag.implies, **dict.fromkeys(field[:1], found)}
                return replace(power, **fields)
            self.at = began
        return self.refuse(TAGS)

    def held(self, tag: f.Tag, before: str, after: str) -> object:
        """The value between a tag's words, if they are what comes next."""

        def between(pattern: str) -> re.Match[str] | None:
            return self.take(f"{before}({pattern}){after}")

        match tag.holds:
            case "number" if found := between(r"\d+"):
                return self.number(found, (1, 99))
            case "dice" if found := between(_DICE):
                return self.dice(found)
            case "hit dice" if found := between(r"[1-9]\d?(?:\+\d\d?)?"):
                return str(HitDice.read(found[1]))
            case "name" if found := between(_NAME):
                return found[1]
            case "length" if self.take(before.strip()):
                return self.length()
            case "targets":
                return self.count("targets?")
        return None

    # Steps

    def steps(self, *, may_turn: bool) -> tuple[f.Step, ...]:
        found: list[f.Step] = []
        while not found or self.take(",? ?and"):
            self.step_began = self.at
            if may_turn and self.take("turn undead"):
                found.append(f.TurnUndead())
            elif saving := self.saving():
                failed = self.simples() if self.take("or") else self.refuse(STEPS, self.step_began)
                found.append(f.SaveOr(saving, failed, self.simples() if self.take(",? ?else") else ()))
            else:
                found.append(self.simple())
        return tuple(found)

    def saving(self) -> f.SavingThrow | None:
        if not self.take(r"save(?: vs\.?| against)?"):
            return None
        against = self.word(SAVES) or self.words(SAVES)[0]
        bonuses = self.take(r"([+-]\d\d?(?:/[+-]\d\d?){0,8})")
        weakest = self.take(r"from (\d\d?) hit dice")
        return f.SavingThrow(
            against,
            tuple(map(int, bonuses[1].split("/"))) if bonuses else (),
            int(weakest[1]) if weakest else 0,
        )

    def simples(self) -> tuple[f.Simple, ...]:
        found = [self.simple()]
        while self.take(r"and(?! save\b| turn undead)"):
            found.append(self.simple())
        return tuple(found)

    def simple(self) -> f.Simple:
        self.step_began, self.steps_read = self.at, self.steps_read + 1
        if self.steps_read > limits.STEPS:
            raise Mistake(self.at, f"An ability has at most {limits.STEPS} steps.")
        step: f.Simple = self.damage() or self.worded(get_args(f.WordedStep), STEPS) or self.effect()
        spares = []
        if self.take(",? ?except"):
            noun = rf"({_NOT_A_KEYWORD}{_WORD}(?: {_NOT_A_KEYWORD}{_WORD})?)"
            spares.append((self.take(noun) or self.refuse(["dead except elves"]))[1])
            while more := self.take(f", ?{noun}"):
                spares.append(more[1])
        return replace(step, spares=tuple(spares))

    def damage(self) -> f.Simple | None:
        own = self.take("(current|max) (?:hp|hit points)")
        amount = f.Amount(own=cast(Any, own[1])) if own else self.amount()
        if not amount:
            return None
        type_ = self.word(DAMAGE_TYPES)
        self.take("damage")
        if not (own or amount.each) and self.take("(?:each|per|a) round"):
            rounds = None
            if self.take("for"):
                rounds = self.amount("rounds?") or self.refuse(STEPS, self.step_began)
            return f.DamageEachRound(amount.base, type_, rounds)
        split = not (own or amount.base) and bool(self.take(", ?split"))
        saving = self.saving() if self.take(",? ?(?=save)") else None
        if saving and not self.take("for half"):
            self.refuse(["6d6 fire, save breath for half", "2d6 and save poison or dead"], self.step_began)
        return f.DealDamage(amount, type_, saving, split)

    def effect(self) -> f.ApplyEffect:
        """A name of the GM's own needs terms or a duration, or any slip of the thumb would pass for one."""
        began = self.at
        typed = (self.take(rf"({_NOT_A_KEYWORD}{_WORD})") or self.refuse(STEPS))[1]
        terms = self.terms() if self.take(r"\(") else ()
        if terms and not self.take(r"\)"):
            self.refuse(MARKS)
        rounds = self.amount("rounds?") if self.take("(?:for )?(?=d?[0-9])") else None
        until_cleared, lasting = bool(self.take("until cleared")), bool(self.take(",? ?lasting"))
        known = EFFECT_NAMES.get(fold(typed))  # however it is spelled, or immunities would miss it
        if not known:
            near = get_close_matches(typed, EFFECT_NAMES, 1, 0.86)
            if near or not (terms or rounds or until_cleared or lasting) or len(typed) > limits.NAME_LENGTH:
                self.at = began
                self.refuse([f"{EFFECT_NAMES[name]} 3 rounds" for name in near] or STEPS)
        return f.ApplyEffect(known or typed, terms, rounds, lasting)

    def terms(self) -> tuple[f.Modifier | Mark, ...]:
        found: list[f.Modifier | Mark] = []
        while not found or self.take(","):
            found.append(self.modifier() or self.word(MARKS) or self.refuse([*_MODIFIERS, *MARKS]))
        return tuple(found)

    # What declares its own words

    def worded(self, kinds: Iterable[Any], forms: Iterable[str]) -> Any:
        """One of those kinds, or None. Once its opening words have been taken, the rest must follow."""
        began = self.at
        for kind in kinds:
            allowed, patterns = _declared(kind)
            for opening, *rest in patterns:
                if match := self.take(opening):
                    fields: dict[str, object] = {**self.numbers(match, allowed)}
                    for name, after in zip(rest[::2], rest[1::2], strict=True):
                        phrase = self.words(allowed[name]) if name in allowed else self.amount()
                        fields[name] = phrase or self.refuse(forms, began)
                        if after:
                            fields |= self.numbers(self.take(after) or self.refuse(forms, began), allowed)
                    return kind(**fields)
        return None

    def numbers(self, match: re.Match[str], bounds: Mapping[str, tuple[int, int]]) -> dict[str, int]:
        return {name: self.number(match, bounds[name], name) for name in match.groupdict()}

    # Amounts

    def amount(self, unit: str = "") -> f.Amount | None:
        if not (first := self.take(f"({_DICE}) {unit}" if unit else f"({_DICE})")):
            return None
        second = self.take(f"plus ({_DICE})")
        per = self.take(r"per (?:([1-9]\d?) )?levels?( or part)?(?: \(at most ([1-9]\d?)\))?")
        if not per:
            return self.refuse(["1d3 plus 2 per level"]) if second else f.Amount(self.dice(first))
        lot = second or first
        each = self.dice(lot)
        if not _LOT.fullmatch(each):
            raise Mistake(lot.start(), "Each level adds a number, or up to 10 dice of one kind.")
        base = self.dice(first) if second else ""
        return f.Amount(base, each, int(per[1] or 1), bool(per[2]), int(per[3]) if per[3] else None)

    def count(self, unit: str) -> f.Amount | None:
        """An amount with no dice in it."""
        amount = self.amount(unit)
        return amount if amount and "d" not in amount.base + amount.each else None

    def length(self) -> f.Length | None:
        began = self.at
        for unit, spelled in _UNITS.items():
            if amount := self.count(spelled):
                return f.Length(amount, unit)
            self.at = began
        return None

    def dice(self, match: re.Match[str]) -> str:
        try:
            return damage_dice(match[1])
        except Refusal as error:
            raise Mistake(match.start(1), str(error)) from None


@cache
def _declared(kind: type[f.Worded]) -> tuple[dict[str, Any], list[list[str]]]:
    """What each field allows, and each form as patterns with the names of its lists and amounts between."""
    hints = get_type_hints(kind, include_extras=True)
    allowed = {name: hint.__metadata__[0] for name, hint in hints.items() if hasattr(hint, "__metadata__")}

    def pattern(field: re.Match[str]) -> str:
        return rf"(?P<{field[1]}>\d+)" if isinstance(allowed.get(field[1]), tuple) else f"{{{field[1]}}}"

    forms = kind.spellings or [re.sub(r"[+()]", r"\\\g<0>", words) for words in kind.words]
    return allowed, [re.split(r" ?\{(\w+)\} ?", FIELD.sub(pattern, form)) for form in reversed(forms)]
