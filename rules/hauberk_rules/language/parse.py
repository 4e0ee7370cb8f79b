"""The grammar of abilities, with a method for each rule.

line   = modifier | worded | trigger ":" steps | name ["(" tags ")"] ":" steps
       | "casts" spells ["at level" n] | "while" ["not"] name ":" (modifier | worded | trigger ":" steps)
steps  = step ([","] "and" step)*
step   = simple | saving "or" simples [", else" simples] | "roll" die "(" rows ")" | "turn undead"
simple = (damage | effect | worded) ["only" names] ["if" limit] ["except" names]
effect = name ["(" (line | mark) ("," (line | mark))* ")"] [amount ("rounds" | "turns")] ["lasting"]
amount = dice [["plus" dice] "per" [n] "level" ["past" n] ["or part"] ["(at most" n ")"]]

The amount of damage may also be "current hp", "max hp" or "damage dealt". Tags, and what is worded, declare
their own words, in `model/abilities.py`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal, NoReturn, TypeVar, cast, get_args, get_origin

from hauberk_rules import limits
from hauberk_rules.data.conditions import DAMAGE_TYPES, EFFECT_NAMES, HARMS, MARKS, SAVES
from hauberk_rules.data.monsters import HitDice
from hauberk_rules.data.weapons import damage_dice
from hauberk_rules.dice.tree import Mistake
from hauberk_rules.errors import Refusal
from hauberk_rules.language.spell_lists import read_spells
from hauberk_rules.language.write import FIELD, examples, fields_of, write, write_power
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.names import either, fold, tidy

# Examples, of which a refusal offers the nearest.
_MODIFIERS = ("+1 hit", "+2 damage", "+1 defense", "+2 saves")
_FLEETING = [kind for kind in get_args(f.WordedLine) if kind.fleeting]
_LASTING = [kind for kind in get_args(f.WordedLine) if not kind.fleeting]
LINES = (
    *_MODIFIERS, "+4 saves against poison", "+1 hit against orcs, goblins", "+1 hit with bows",
    "+100% damage on a charge", *(line for line in examples(_LASTING) if " per " not in line),
    "on 20: 2d6", "on hit by 4: swallow", "on both claws: 2d4", "on charge: prone 1 round",
    "when struck: 1d4 acid", "when attacked: save spell or stunned 1 round", "aura: save spell or afraid",
    "on hit: save paralysis or held 1d6+2 rounds", "on wound: save poison or dead", "on bite hit: drain 1",
    "gaze: save petrification or petrified", "breath (area, 3 uses): 6d6 fire, save breath for half",
    "casts sleep, magic missile x2 at level 3", "while in daylight: -1 hit", "while below half hp: +2 damage",
    "when hurt by cold: slowed 2 rounds", "on kill: summon 1 shadow", "when slain within 20 feet: 2d6 fire",
    "each round within 20 feet: 1d8 fire",
)  # fmt: skip
STEPS = (
    "2d6", "2d6 fire", "6d6 fire, save breath for half", "1d6 per level (at most 10) fire",
    "save poison or dead", "save poison +2 or 20 poison, else 1d3 poison", "held 1d6+2 rounds",
    "asleep 5 rounds per level", "blessed (+1 hit) 6 rounds", "1d4 each round",
    "2d4 acid each round for 3 rounds", *examples(get_args(f.WordedStep)), "turn undead",
    "current hp fire", "max hp fire", "damage dealt fire", "2d6 only undead", "dead if up to 4 hit dice",
    "stunned 2d4 rounds if over 30 up to 60 hp", "roll d6 (1: flee, 2-4: stunned 1 round)",
)  # fmt: skip
TERMS = (
    *MARKS, *(line for line in LINES if not line.startswith(("casts", "while", "on kill"))),
    *examples(_FLEETING),
    "ac 6 less 1 per 4 levels", "+1 hit per 3 levels", "each round: 1d4 fire", "in rounds 3-5: 2d4 fire",
    "at the end: dead",
)  # fmt: skip
TAGS = (*(FIELD.sub(r"\2", tag.words) for tag in f.TAGS), "1 target per level")


T = TypeVar("T")

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'"})


def read_abilities(text: str) -> tuple[str, ...]:
    """Check some lines, with `;` between them, and return them as they are printed."""
    typed = [line.strip() for line in re.split(r"[;\n]", text) if line.strip(" .")]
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


@lru_cache(maxsize=1_024)
def read_terms(text: str) -> tuple[f.Term, ...]:
    return _whole(text, _Grammar.terms)


def read_term(text: str) -> f.Term:
    """One line of an effect."""
    return read_terms(text)[0]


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

    def sees(self, pattern: str) -> bool:
        return re.compile(pattern).match(self.text, self.at) is not None

    def number(self, match: re.Match[str], bounds: tuple[int, int], group: int | str = 1) -> int:
        number = int(match[group])
        if not bounds[0] <= number <= bounds[1]:
            raise Mistake(match.start(group), f"That is from {bounds[0]:,} to {bounds[1]:,}.")
        return number

    def word(self, known: Mapping[str, T]) -> T | None:
        match = self.take(f"({'|'.join(known)})")
        return known[match[1]] if match else None

    def goes_on(self) -> bool:
        """Take what comes between two of a list."""
        return bool(self.take(r"(?:, ?)?(?:and|or)|[,/]"))

    def words(self, known: Mapping[str, T]) -> tuple[T, ...]:
        found: list[T] = []
        while not found or self.goes_on():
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
_IN_A_NAME = rf"(?!(?:and|or|else|except|only|if|for|with|against|on)(?![\w'-])){_WORD}"
_ANY_NAME = rf"{_IN_A_NAME}(?: {_IN_A_NAME}){{0,4}}"
_TAGS = r"\((?:[^()]|\([^()]*\))*\)"
_A_WHILE = rf"(?:for )?(?:{_DICE}) (?:round|turn)s?\b"
# An effect may have any name, even one that has since become a step's.
_AN_EFFECT = rf"{_NOT_A_KEYWORD}{_WORD}(?: ?\(| {_A_WHILE}| until cleared|(?:, ?| )lasting)"
_BLOW = rf"on (?:(?P<blow>{_NAME}) )??"
_A_TYPE = "|".join(DAMAGE_TYPES)
_WITHIN = rf",? within (?P<feet>\d+) ?{_UNITS['feet']}"
_HALF = "(?:below|under) half(?: hp| hit points)?"
_TRIGGERS = {
    "hit": rf"{_BLOW}hit",
    "wound": rf"{_BLOW}wound",
    "both": rf"on both (?:hits|(?P<blow>{_NAME}))",
    "charge": rf"{_BLOW}(?:a )?charge",
    "margin": rf"{_BLOW}hit by (?P<least>\d+)",
    "roll": rf"{_BLOW}(?:a )?(?:natural )?(?P<least>\d+)(?:\+|-20)?",
    **{words: words for words in get_args(f.Reaction)},
    "kill": "on (?:a )?kill",
    "when hurt": rf"when hurt(?: by (?P<types>(?:{_A_TYPE})(?:(?:,? or |, ?)(?:{_A_TYPE}))*))?",
    "when slain": rf"when slain(?:{_WITHIN})?",
    "around": f"each round{_WITHIN}",
}
_TIMED = {
    "each round": r"(?:each round|in rounds? (?P<least>\d+)(?:-(?P<most>\d+))?)",
    "at the end": "at the end",
}


class _Grammar(_Scanner):
    step_began = 0
    steps_read = 0
    depth = 0  # of effects within effects
    in_steps = False

    def line(self) -> f.Ability:
        if said := self.take(rf"while (?P<negated>not )?(?:{_HALF}|(?P<name>{_NAME})) ?:"):
            line = self.rider(_TRIGGERS | {"each round": "each round"}) or self.passive()
            return f.While(said["name"] or f.BELOW_HALF, line, bool(said["negated"]))
        if found := self.rider(_TRIGGERS) or (":" in self.text and self.named_power(r"[(:]")):
            return found
        return self.casts() if self.take("casts") else self.passive()

    def rider(self, triggers: Mapping[str, str]) -> f.Rider | None:
        for when, pattern in triggers.items():
            if match := self.take(f"{pattern} ?:"):
                said, bounds = match.groupdict(), limits.ROUNDS if when in _TIMED else (1, 20)
                least = self.number(match, bounds, "least") if said.get("least") else 0
                most = self.number(match, (least, bounds[1]), "most") if said.get("most") else least
                if "feet" in said:
                    least = self.number(match, (1, 999), "feet") if said["feet"] else f.NEAR
                types = dict.fromkeys(
                    DAMAGE_TYPES[one] for one in re.findall(_A_TYPE, said.get("types") or "")
                )
                steps = self.steps(in_power=False, summons=when in get_args(f.Inward) and not self.depth)
                blow, most = said.get("blow") or "", most * (when in _TIMED)
                return f.Rider(cast(Any, when), steps, blow, least, most, tuple(types))
        return None

    def named_power(self, after: str) -> f.Power | None:
        if not (name := self.take(rf"(?!on )({_NAME}) ?(?={after})")):
            return None
        if len(name[1]) > limits.NAME_LENGTH:
            raise Mistake(name.start(), f"A name is at most {limits.NAME_LENGTH} characters.")
        return self.power(name[1])

    def end(self) -> None:
        if not self.step_began and self.text.startswith((",", "and "), self.at):
            raise Mistake(self.at, "Put ; between one ability and the next.")
        if self.at < len(self.text):
            self.refuse(STEPS if self.step_began else LINES, since=self.step_began)

    def passive(self) -> f.Modifier | f.WordedLine:
        began, forms = self.at, TERMS if self.depth else LINES
        line: f.Modifier | f.WordedLine = (
            self.modifier() or self.worded(get_args(f.WordedLine), forms) or self.refuse(forms)
        )
        if not self.depth and (line.fleeting or not f.is_settled(line)):
            raise Mistake(began, f"That is for an effect, as in “ward (self): warded ({write(line)})”.")
        return line

    def modifier(self) -> f.Modifier | None:
        if match := self.take(rf"([+-]\d+) (?:to )?({'|'.join(_FIGURES)})"):
            line = f.Modifier(self.number(match, limits.MODIFIER), _FIGURES[match[2]])
        elif match := self.take(r"([+-]\d+) ?% damage"):
            line = f.Modifier(self.number(match, (-100, 999)), "damage", percent=True)
        elif match := self.take("(double|triple) damage(?! from)"):
            line = f.Modifier(100 if match[1] == "double" else 200, "damage", percent=True)
        else:
            return None
        line = replace(line, per=self.per("1"))
        if self.take(r"against|vs\.?"):
            line = replace(
                line, against=self.words(HARMS | SAVES) if line.figure == "saves" else self.names()
            )
        if line.figure in ("hit", "damage"):
            weapons = self.names() if self.take("with") else ()
            line = replace(line, weapons=weapons, charging=bool(self.take("on (?:a )?charge")))
        return line

    # Lists

    def goes_on(self) -> bool:
        """Among steps "and" is theirs, and among an effect's lines a comma may be."""
        if self.in_steps:
            return not self.sees(r", ?(?:and |else |\d)") and self.comma()
        return self.comma() or (not self.sees(",(?! ?(?:and|or) )") and super().goes_on())

    def comma(self) -> bool:
        ends = self.sees(r", ?(?:and|or) ") or (self.depth and self.sees(f", ?(?:{_term_openings()})"))
        return not ends and bool(self.take(","))

    def names(self) -> tuple[str, ...]:
        found: list[str] = []
        while not found or self.goes_on():
            found.append(self.name())
        return tuple(dict.fromkeys(found))

    def name(self) -> str:
        match = self.take(f"({_ANY_NAME})")
        if not match or len(match[1]) > limits.NAME_LENGTH:
            raise Mistake(self.at, f"A name belongs here, of at most {limits.NAME_LENGTH} characters.")
        return match[1]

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
        began, power = self.at, replace(power, steps=self.steps(in_power=True))
        if not any(step.summons for step in f.simple_steps(power.steps)):
            return power
        if power.reach not in (None, "self") or power.lingers:
            raise Mistake(began, "A summons is for its user alone. Leave out its area.")
        return replace(power, reach="self")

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
            case "hit dice" if found := between(r"[1-9]\d?(?:\+\d\d?)?"):
                return str(HitDice.read(found[1]))
            case "name" if found := between(_NAME):
                return found[1]
            case "length" if self.take(before.strip()):
                return self.length()
            case "amount" if not before or self.take(before.strip()):
                return self.amount(_spelled(tag.unit))
        return None

    # Steps

    def steps(self, *, in_power: bool, in_table: bool = False, summons: bool = False) -> tuple[f.Step, ...]:
        found: list[f.Step] = []
        began, outer, self.in_steps = self.at, self.in_steps, True
        while not found or self.take(",? ?and"):
            self.step_began = self.at
            if in_power and not in_table and self.take("turn undead"):
                found.append(f.TurnUndead())
            elif not in_table and (die := self.take(r"roll 1?d(\d+) ?\(")):
                found.append(self.table(self.number(die, (2, 100)), in_power=in_power, summons=summons))
            elif saving := self.saving():
                failed = self.simples() if self.take("or") else self.refuse(STEPS, self.step_began)
                found.append(f.SaveOr(saving, failed, self.simples() if self.take(",? ?else") else ()))
            else:
                found.append(self.simple())
        if not (in_power or summons) and any(step.summons for step in f.simple_steps(tuple(found))):
            raise Mistake(
                began, "Only a power summons, as in “howl: summon 2d4 wolves”, or a kill or a hurt."
            )
        self.in_steps = outer
        return tuple(found)

    def table(self, sides: int, *, in_power: bool, summons: bool) -> f.Table:
        rows: list[f.Row] = []
        while not rows or self.take(","):
            faces = self.take(r"(\d+)(?:-(\d+))? ?:") or self.refuse(["2-4: stunned 1 round"])
            if rows and int(faces[1]) <= rows[-1].last:
                raise Mistake(faces.start(), "Rows go upwards, and share no face.")
            first = self.number(faces, (1, sides))
            last = self.number(faces, (first, sides), 2) if faces[2] else first
            rows.append(f.Row(first, last, self.steps(in_power=in_power, in_table=True, summons=summons)))
        return f.Table(sides, tuple(rows)) if self.take(r"\)") else self.refuse(STEPS, self.step_began)

    def saving(self) -> f.SavingThrow | None:
        if not self.take(r"save(?: vs\.?| against)?"):
            return None
        against = self.word(SAVES) or self.words(SAVES)[0]
        bonuses = self.take(r"([+-]\d\d?(?:/[+-]\d\d?){0,8})")
        per = self.per("1") if bonuses else None
        weakest = self.take(r"from (\d\d?) hit dice")
        return f.SavingThrow(
            against,
            tuple(map(int, bonuses[1].split("/"))) if bonuses else (),
            int(weakest[1]) if weakest else 0,
            per,
        )

    def simples(self) -> tuple[f.Simple, ...]:
        found = [self.simple()]
        while self.take(r"and(?! save\b| turn undead| roll 1?d\d+ ?\()"):
            found.append(self.simple())
        return tuple(found)

    def simple(self) -> f.Simple:
        self.step_began, self.steps_read = self.at, self.steps_read + 1
        if self.steps_read > limits.STEPS:
            raise Mistake(self.at, f"An ability has at most {limits.STEPS} steps.")
        worded = () if self.sees(_AN_EFFECT) else get_args(f.WordedStep)
        step: f.Simple = self.damage() or self.worded(worded, STEPS) or self.effect()
        only = self.names() if self.take("only") else ()
        limit = self.limit() if self.take("if") else None
        spares = []
        if self.take(",? ?except"):
            noun = rf"({_NOT_A_KEYWORD}{_WORD}(?: {_NOT_A_KEYWORD}{_WORD})?)"
            spares.append((self.take(noun) or self.refuse(["dead except elves"]))[1])
            while self.sees(f", ?{noun}") and self.comma():
                spares.append((self.take(noun) or self.refuse(["dead except elves"]))[1])
        return replace(step, spares=tuple(spares), only=only, limit=limit)

    def limit(self) -> f.Limit:
        for unit, bound in (("hp", r"\d{1,4}"), ("hit dice", r"(?:[1-9]\d?|level)(?:\+\d\d?)?")):
            if match := self.take(rf"(?=over|up)(?:over ({bound}) )?(?:up to ({bound}) )?{unit}"):
                return f.Limit(cast(Any, unit), match[1] or "", match[2] or "")
        return self.refuse(["up to 4 hit dice", "over level+2 hit dice", "over 30 up to 60 hp"])

    def damage(self) -> f.Simple | None:
        own = self.take("(current|max) (?:hp|hit points)") or self.take("damage (dealt)")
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
        saving = self.saving() if self.take(r",? ?(?=save\b(?! \w+ ends))") else None
        if saving and not self.take("for half"):
            self.refuse(["6d6 fire, save breath for half", "2d6 and save poison or dead"], self.step_began)
        return f.DealDamage(amount, type_, saving, split)

    def effect(self) -> f.ApplyEffect:
        """A name of the GM's own needs terms or a duration, or any slip of the thumb would pass for one."""
        began = self.at
        typed = (self.take(rf"({_NOT_A_KEYWORD}{_WORD})") or self.refuse(STEPS))[1]
        terms = self.terms() if self.take(r"\(") else ()
        if terms and not self.take(r"\)"):
            self.refuse(TERMS)
        timed = self.take("(?:for )?(?=d?[0-9])")
        turns = self.amount("turns?") if timed else None
        rounds = turns or (self.amount("rounds?") if timed else None)
        until_cleared, lasting = bool(self.take("until cleared")), bool(self.take(",? ?lasting"))
        known = EFFECT_NAMES.get(fold(typed))  # however it is spelled, or immunities would miss it
        if not known:
            near = get_close_matches(typed, EFFECT_NAMES, 1, 0.86)
            if near or not (terms or rounds or until_cleared or lasting) or len(typed) > limits.NAME_LENGTH:
                self.at = began
                self.refuse([f"{EFFECT_NAMES[name]} 3 rounds" for name in near] or STEPS)
        return f.ApplyEffect(known or typed, terms, rounds, lasting, turns is not None)

    def terms(self) -> tuple[f.Term, ...]:
        found: list[f.Term] = []
        outer, self.in_steps = self.in_steps, False
        self.depth += 1
        while not found or self.take(","):
            found.append(self.term())
        self.in_steps, self.depth = outer, self.depth - 1
        return tuple(found)

    def term(self) -> f.Term:
        began = self.at
        active = self.rider(_TRIGGERS | _TIMED) or self.named_power(f"(?:{_TAGS})? ?:")
        if active and self.depth > 1:
            raise Mistake(began, "An effect that another one lays carries no steps of its own.")
        return active or self.word(MARKS) or self.passive()

    # What declares its own words

    def worded(self, kinds: Iterable[Any], forms: Iterable[str]) -> Any:
        """One of those kinds, or None. Once its opening words have been taken, some form must follow."""
        began, furthest = self.at, None
        for kind in kinds:
            for opening, *rest in _patterns(kind):
                if match := self.take(opening):
                    if (fields := self.fields(kind, match, rest)) is not None:
                        return kind(**fields)
                    furthest, self.at = max(self.at, furthest or 0), began
        if furthest is not None:
            self.at = furthest
            self.refuse(forms, began)
        return None

    def fields(self, kind: Any, opening: re.Match[str], rest: list[str]) -> dict[str, object] | None:
        found: dict[str, object] = {**self.numbers(opening, kind)}
        for name, after in zip(rest[::2], rest[1::2], strict=True):
            hint, note, _ = fields_of(kind)[name]
            if f.Amount in (hint, *get_args(hint)):
                found[name] = self.amount(_spelled(note) if note else "")
            elif get_origin(hint) is tuple:
                found[name] = self.words(note) if note else self.names()
            else:
                found[name] = self.word(note) if note else self.name()
            if found[name] is None:
                return None
            if after:
                if not (match := self.take(after)):
                    return None
                found |= self.numbers(match, kind)
        return found

    def numbers(self, match: re.Match[str], kind: Any) -> dict[str, int]:
        return {name: self.number(match, fields_of(kind)[name][1], name) for name in match.groupdict()}

    # Amounts

    def amount(self, unit: str = "") -> f.Amount | None:
        if not (first := self.take(f"({_DICE}) {unit}" if unit else f"({_DICE})")):
            return None
        second = self.take(f"plus ({_DICE})")
        if not (per := self.per("")):
            return self.refuse(["1d3 plus 2 per level"]) if second else f.Amount(self.dice(first))
        lot = second or first
        each = self.dice(lot)
        if not _LOT.fullmatch(each):
            raise Mistake(lot.start(), "Each level adds a number, or up to 10 dice of one kind.")
        return replace(per, base=self.dice(first) if second else "", each=each)

    def per(self, each: str) -> f.Amount | None:
        n = r"([1-9]\d?)"
        if not (said := self.take(rf"per (?:{n} )?levels?(?: past {n})?( or part)?(?: \(at most {n}\))?")):
            return None
        most = int(said[4]) if said[4] else None
        return f.Amount("", each, int(said[1] or 1), bool(said[3]), most, past=int(said[2] or 0))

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


def _spelled(unit: str) -> str:
    return f"(?:{f.UNITS[unit]}|{unit})"


@cache
def _patterns(kind: Any) -> list[list[str]]:
    """Each form as patterns, which hold its numbers, with the names of its other fields between."""

    def pattern(field: re.Match[str]) -> str:
        return rf"(?P<{field[1]}>-?\d+)" if fields_of(kind)[field[1]][0] is int else f"{{{field[1]}}}"

    forms = kind.spellings or [re.sub(r"[+()]", r"\\\g<0>", words) for words in kind.words]
    return [re.split(r" ?\{(\w+)\} ?", FIELD.sub(pattern, form)) for form in reversed(forms)]


@cache
def _term_openings() -> str:
    """How a line of an effect begins. After a list, "undead" is one more of it."""
    kinds = (kind for kind in get_args(f.WordedLine) if kind is not f.Undead)
    openings = (re.sub(r"\?P<\w+>", "?:", form[0]) for kind in kinds for form in _patterns(kind))
    words = "|".join(
        (*MARKS, *openings, "(?:double|triple) damage", "on", "in rounds?", "when", "each round")
    )
    return rf"[+-]\d|(?:{words}){_END_OF_WORD}|{_NAME} ?(?:{_TAGS})? ?:"
