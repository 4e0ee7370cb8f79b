"""What one cell may hold, and the damage that spreadsheets do to it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, time, timedelta
from itertools import product, starmap
from typing import get_args

from msgspec import DecodeError, Struct, convert, json, structs
from python_calamine import CellError

from hauberk_rules import limits
from hauberk_rules.combat.effects import condition, effect_lines
from hauberk_rules.data.conditions import Mark
from hauberk_rules.data.spells import SpellList
from hauberk_rules.data.weapons import DamageType, WeaponKind, damage_dice, natural
from hauberk_rules.errors import Refusal, within
from hauberk_rules.language.parse import read_abilities, read_power, read_terms
from hauberk_rules.language.traits import figures_of, more_of, traits
from hauberk_rules.model import abilities as f
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES, Combatant, DailyCost, DailyUse, Effect, SpellSlot
from hauberk_rules.names import choose, fold, tidy, valid_name, yes_or_no
from hauberk_rules.statblocks import read_routine, write_routine
from hauberk_rules.statblocks.text import cache_short

_BLANKS = ("-", "n/a", "nan")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\.?"
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:, \d+)?"
    r"|\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?:[ T]\d\d?:.*)?",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,. '’]\d{3})+")
_ERROR = re.compile(r"#(?:[A-Z/0]{3,10}[!?]|N/A)")  # as CSV keeps one
# Where a spreadsheet would begin a formula (a semicolon ends a cell in much of Europe), a number or a date.
_LIVE = r"""(?='*(?:"?[-=+@－＝＋＠]|\d[-\d/.,: ]*$))"""
_GUARD = re.compile(rf"(?:^|(?<=;)){_LIVE}")
_GUARDED = re.compile(rf"(?:^|(?<=;))'{_LIVE}")
_SLOTS = {str(slot): slot for slot in starmap(SpellSlot, product(get_args(SpellList), range(1, 10)))}
# Before version 3, these were powers' names like any other.
_NOW_A_TRIGGER = re.compile(r"((?:^|;) ?(?:aura|when struck|when attacked)) ?:", re.IGNORECASE)
_NOW_AN_OPENING = re.compile(
    r"((?:^|;) ?(?:while|when(?= slain ?:| hurt ?:| hurt by ))) (?=[^(:;]*:)", re.IGNORECASE
)
_LAST_ROUND = (-99_999, limits.ROUNDS[1] + 1)  # those of the dead do not run out, and so fall behind


def text(cell: object) -> str:
    """Read any cell of a sheet, or value of JSON, as one line."""
    match cell:
        case None:
            return ""
        case str():
            return tidy(cell)
        case date() | time() | timedelta():
            raise _dated(str(cell))
        case CellError():
            raise _failed(cell.value)
        case float():
            return str(cell).removesuffix(".0")
    return json.encode(cell).decode()


@cache_short
def figure(typed: str) -> str:
    """Undo a spreadsheet's way with numbers, refusing what could have meant two things."""
    apart = re.sub(r"(?<=\d)(?=[¼½¾])|[¹²³]", " ", typed).strip()  # or 1½ and 1² would gain digits
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", apart)).replace("⁄", "/")
    if _ERROR.fullmatch(plain):
        raise _failed(plain)
    if re.fullmatch(r"-?\d(?:[.,]\d+)?[Ee][+-]0\d", plain):  # a column formatted as scientific
        plain = text(float(plain.replace(",", ".")))
    if _DATE.fullmatch(plain):
        raise _dated(typed)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", plain):
        raise Refusal(f"“{typed}” could be thousands or a decimal. Write the number with no separator.")
    if fraction := re.fullmatch(r"0?[.,](5|25|125)0*", plain):
        return {"5": "1/2", "25": "1/4", "125": "1/8"}[fraction[1]]
    return "" if plain.lower() in _BLANKS else re.sub(r"^([+-]?\d+)[.,]0+$", r"\1", plain)


def whole(typed: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,18}", typed):
        raise Refusal(f"“{typed[:20]}” is not a whole number.")
    return int(typed)


def whole_with_separators(typed: str) -> int:
    """Read a count that is never a fraction, so that 1,400 and 1.400 are both thousands."""
    return whole(re.sub(r"\D", "", typed) if _THOUSANDS.fullmatch(typed) else figure(typed))


def says_nothing(typed: str) -> bool:
    return not fold(typed) or typed.lower() in (*_BLANKS, "none", "nil", "no")


def truth(typed: str) -> bool:
    if (answer := yes_or_no(typed)) is None:
        raise Refusal(f"“{typed[:20]}” is neither yes nor no.")
    return answer


def numeral(typed: str | None) -> int | str | None:
    """Write a figure that may be dice as a number, if it is one."""
    return int(typed) if typed and typed.isdecimal() else typed


def guard(value: object) -> str:
    """Write a CSV cell, with an apostrophe wherever a spreadsheet would not leave text alone."""
    return text(value) if isinstance(value, int) else _GUARD.sub("'", text(value))


def unguard(cell: str) -> str:
    return _GUARDED.sub("", cell)


def mangled(shown: str, made: str, meant: str) -> Refusal:
    return Refusal(
        f"“{shown[:30]}” is {made}, which a spreadsheet makes of {meant}. "
        "Format the column as text and type it again."
    )


def _failed(error: str) -> Refusal:
    return Refusal(f"The cell holds the error {error}. Type its value in.")


def _dated(shown: str) -> Refusal:
    return mangled(shown, "a date", "figures like 1-8, 4/3 or 18/50")


# Natural attacks, abilities, what has been used, and lasting effects


@cache_short
def read_attacks(typed: str) -> tuple[WeaponKind, ...]:
    """Read it as a module prints it, or as JSON: a name, dice and perhaps a type for each blow."""
    try:
        blows = tuple(map(_blow, json.decode(typed, type=list[list[str]])))
    except DecodeError:
        blows = read_routine(figure(typed))
    within("The number of attacks", len(blows), (0, limits.BLOWS))
    return tuple(replace(blow, name=blow.name and valid_name(blow.name)) for blow in blows)


def _blow(parts: list[str]) -> WeaponKind:
    within("The number of parts in a blow", len(parts), (2, 3))
    blow = natural(damage_dice(parts[1]), parts[0])
    types: dict[str, DamageType] = {type_: type_ for type_ in get_args(DamageType)}
    return replace(blow, type=types[choose(parts[2], types, "damage type")]) if parts[2:] else blow


def write_attacks(blows: tuple[WeaponKind, ...]) -> object:
    """Write the routine as a module would, unless that reads back as something else, as 1/1/10 does."""
    with suppress(Refusal):
        if read_attacks(written := write_routine(blows)) == blows:
            return numeral(written)
    return [(blow.name, blow.damage, *filter(None, [blow.type])) for blow in blows]


def read_ability_lines(typed: str, version: int) -> tuple[str, ...]:
    """Read every line or none. In someone's own sheet, `Climb walls: 85` is no power that does 85 damage."""
    if 0 < version < 3:
        typed = _NOW_AN_OPENING.sub(r"\1-", _NOW_A_TRIGGER.sub(r"\1 power:", typed))
    if version:
        return read_abilities(typed)
    with suppress(Refusal):
        lines = read_abilities(typed)
        if not any(re.fullmatch(r"(?!on )[^(]*: \d+", line) for line in lines):
            return lines
    raise Refusal("It is not all in the words that /help topic:abilities shows.")


def read_used(who: Combatant, typed: str, *, exported: bool) -> tuple[DailyCost, ...]:
    """Read `wizard 1, wizard 1 sleep, breath`. An export may name a power that has since been lost."""
    names = [name for name in re.split("[,;]", typed) if name.strip()]
    within("The number of slots and uses", len(names), limits.POINTS)
    powers = [power.name for power in traits(who).powers]
    known = [*_SLOTS, *powers, *(one.name for line in traits(who).casts for one in line.spells)]

    def cost(name: str) -> DailyCost:
        words = tidy(name).lower().split(" ", 2)
        if slot := _SLOTS.get(" ".join(words[:2])):
            return replace(slot, spell=valid_name(words[2])) if words[2:] else slot
        name = valid_name(name).lower() if exported else choose(name, known, "slot or power")
        return _SLOTS.get(name) or DailyUse(name)

    return tuple(map(cost, names))


class _ExportedEffect(Struct, omit_defaults=True):
    """An effect in the form that exports have, with a field for each figure."""

    name: str
    until: int | None = None
    hit: int = 0
    damage: int = 0
    defense: int = 0
    skip: bool = False
    saves: int = 0
    marks: tuple[Mark, ...] = ()
    spares: str | None = None
    lasting: bool = False
    each_round: str | None = None
    type: DamageType | None = None
    source: str | None = None
    spell: bool = False
    by_player: bool = False
    lines: tuple[str, ...] = ()  # any others
    level: int = 0
    age: int = 0


def written_effects(who: Combatant) -> list[_ExportedEffect] | None:
    return [_exported(effect) for effect in who.state.effects] or None


def _exported(effect: Effect) -> _ExportedEffect:
    marks = [mark for mark in effect.marks if mark != "no turns"]
    fields = {
        **structs.asdict(effect),
        "skip": "no turns" in effect.lines,
        "marks": marks,
        "lines": more_of(effect),
    }
    return convert(
        fields | {str(figure): size for figure, size in figures_of(effect).items()}, _ExportedEffect
    )


def _imported(effect: _ExportedEffect) -> Effect:
    figures = [f.Modifier(within(name, getattr(effect, name), limits.MODIFIER), name) for name in f.FIGURES]
    marks: tuple[Mark, ...] = ("no turns", *effect.marks) if effect.skip else effect.marks
    within("The number of an effect's lines", len(effect.lines), (0, limits.ABILITY_LENGTH // 4))
    within("level", effect.level, (0, limits.LEVEL[1]))
    others = [term for line in effect.lines for term in read_terms(line)]
    if not all(map(f.is_settled, others)):
        raise Refusal("An effect that is borne has numbers, and no dice or amounts by level.")
    return convert(structs.asdict(effect) | {"lines": effect_lines([*figures, *others, *marks])}, Effect)


def read_effects(typed: str) -> tuple[Effect, ...]:
    """Read JSON as an export writes it, or words such as `blinded; cursed (-1 hit)`."""
    try:
        found = (
            list(map(_imported, convert(json.decode(typed), list[_ExportedEffect], strict=False)))
            if typed.startswith("[")
            else [_worded(words) for words in typed.split(";", limits.EFFECTS) if words.strip()]
        )
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"These are not effects as an export writes them ({str(error)[:100]}).") from None
    within("The number of effects", len(found), (0, limits.EFFECTS))
    return tuple(map(_lasting, found))


def _worded(words: str) -> Effect:
    with suppress(Refusal):
        match read_power("effect", words).steps:
            case [f.ApplyEffect(name, terms, None)] if all(map(f.is_settled, terms)):
                return condition(name, terms, FOES)
    raise Refusal("Write each like “blinded” or “cursed (-1 hit)”, with ; between.")


def _lasting(effect: Effect) -> Effect:
    if effect.each_round or effect.source:
        raise Refusal("Damage each round does not outlast a fight.")
    within("until", effect.until or 0, _LAST_ROUND)
    return replace(
        effect,
        name=valid_name(effect.name),
        spares=effect.spares and valid_name(effect.spares),
        lasting=effect.lasting or not effect.spell,
    )
