"""Printing abilities. Whatever is printed here reads back as the same."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, get_type_hints

from msgspec import structs

from hauberk_rules.data.conditions import CONDITIONS
from hauberk_rules.language.spell_lists import write_spells
from hauberk_rules.model import abilities as f

FIELD = re.compile(r"\{(\w+):?([^}]*)\}")  # in declared words: its name, and an example


def write(ability: f.Ability) -> str:
    match ability:
        case f.Modifier(amount, figure, against, weapons, charging, percent, per):
            head = _words(f"{amount:+}{'%' if percent else ''}", figure, _per(per) if per else "")
            whom = _listed(" against ", against) + _listed(" with ", weapons)
            return _words(head + whom, "on a charge" if charging else "")
        case f.Rider():
            return f"{_trigger(ability)}: {_steps(ability.steps)}"
        case f.While(circumstance, line, negated):
            return f"while {'not ' * negated}{circumstance}: {write(line)}"
        case f.Casts(spells, level):
            return f"casts {write_spells(spells)}" + (f" at level {level}" if level else "")
        case f.Power(name):
            return f"{name} {write_power(ability)}" if _tags(ability) else f"{name}: {write_power(ability)}"
    return _worded(ability)


def write_term(term: f.Term) -> str:
    return term if isinstance(term, str) else write(term)


@lru_cache(maxsize=1_024)
def write_power(power: f.Power) -> str:
    """A power without its name."""
    tags = _tags(power)
    return f"({', '.join(tags)}): {_steps(power.steps)}" if tags else _steps(power.steps)


def examples(kinds: Iterable[type[f.Worded]]) -> list[str]:
    return [FIELD.sub(r"\2", words) for kind in kinds for words in kind.words]


@cache
def fields_of(kind: type[Any]) -> dict[str, tuple[Any, Any, Any]]:
    """The type of each field, what it is annotated with, and its default."""
    hints, found = get_type_hints(kind, include_extras=True), {}
    for field in structs.fields(kind):
        hint, (note, *_) = hints[field.name], getattr(hints[field.name], "__metadata__", [None])
        found[field.name] = hint if note is None else hint.__origin__, note, field.default
    return found


def _trigger(rider: f.Rider) -> str:
    blow, least, most = rider.blow, rider.least, rider.most
    match rider.when:
        case "hit" | "wound" | "charge":
            return _words("on", blow, rider.when)
        case "roll":
            return _words("on", blow, "20" if least == 20 else f"{least}+")
        case "margin":
            return _words("on", blow, f"hit by {least}")
        case "both":
            return f"on both {blow or 'hits'}"
        case "kill":
            return "on kill"
        case "when hurt":
            return rider.when + _listed(" by ", rider.types)
        case "when slain" if least != f.NEAR:
            return f"when slain within {least} feet"
        case "around":
            return f"each round within {least} feet"
        case "each round" if least:
            return f"in round {least}" if least == most else f"in rounds {least}-{most}"
    return rider.when


def _worded(worded: Any) -> str:
    """The fullest of its forms that has no field at its default."""
    fields = fields_of(worded.__class__)

    def fits(words: str) -> bool:
        return all(getattr(worded, name) != fields[name][2] for name, _ in FIELD.findall(words))

    def printed(field: re.Match[str]) -> str:
        value = getattr(worded, field[1])
        if isinstance(value, f.Amount):
            return _amount(value, fields[field[1]][1] or "")
        return ", ".join(value) if isinstance(value, tuple) else str(value)

    return FIELD.sub(printed, next(filter(fits, reversed(worded.words))))


def _tags(power: f.Power) -> list[str]:
    """Each tag that it bears out."""

    def fits(tag: f.Tag) -> bool:
        implied = all(getattr(power, name) == value for name, value in tag.implies.items())
        return implied and all(getattr(power, name) for name, _ in FIELD.findall(tag.words))

    def printed(tag: f.Tag) -> str:
        words = FIELD.sub(lambda field: held(getattr(power, field[1]), tag.unit), tag.words)
        return re.sub(r"^(1 \w+)s$", r"\1", words)

    def held(value: object, unit: str) -> str:
        if isinstance(value, f.Length):
            return _amount(value.amount, "yard" if value.unit == "yards" else "foot")
        return _amount(value, unit) if isinstance(value, f.Amount) else str(value)

    return [printed(tag) for tag in f.TAGS if fits(tag)]


def _steps(steps: tuple[f.Step, ...]) -> str:
    """A comma closes a save, whose branches would otherwise take in the steps after it."""
    text = "".join(_step(step) + (", and " if isinstance(step, f.SaveOr) else " and ") for step in steps)
    return text.removesuffix(" and ").removesuffix(",")


def _step(step: f.Step) -> str:
    match step:
        case f.SaveOr(saving, failed, made):
            return f"{_saving(saving)} or {_steps(failed)}" + (f", else {_steps(made)}" if made else "")
        case f.TurnUndead():
            return "turn undead"
        case f.Table(sides, rows):
            faces = (f"{row.first}-{row.last}" if row.last > row.first else row.first for row in rows)
            listed = (f"{face}: {_steps(row.steps)}" for face, row in zip(faces, rows, strict=True))
            return f"roll d{sides} ({', '.join(listed)})"
    whom = _listed(" only ", step.only) + _limit(step.limit) + _listed(" except ", step.spares)
    return _simple(step) + whom


def _limit(limit: f.Limit | None) -> str:
    if limit is None:
        return ""
    return _words(
        " if", limit.over and f"over {limit.over}", limit.up_to and f"up to {limit.up_to}", limit.unit
    )


def _simple(step: f.Simple) -> str:
    match step:
        case f.DealDamage(amount, type_, for_half, split):
            half = f", {_saving(for_half)} for half" if for_half else ""
            return _words(_amount(amount), type_) + (", split" if split else "") + half
        case f.DamageEachRound(dice, type_, rounds):
            return _words(dice, type_, "each round", f"for {_amount(rounds, 'round')}" if rounds else "")
        case f.ApplyEffect(name, terms, rounds, lasting):
            if not (terms or rounds or lasting or name in CONDITIONS):
                return f"{name} until cleared"
            # After a list of foes, "undead" would be read as one more.
            listed = ", ".join(map(write_term, sorted(terms, key=lambda term: term != f.Undead())))
            span = _amount(rounds, "turn" if step.turns else "round") if rounds else ""
            return _words(name, listed and f"({listed})", span, "lasting" if lasting else "")
    return _worded(step)


def _saving(saving: f.SavingThrow) -> str:
    bonuses = "/".join(f"{bonus:+}" for bonus in saving.bonuses)
    weakest = f"from {saving.from_hit_dice} hit dice" if saving.from_hit_dice else ""
    return _words("save", saving.against, bonuses, _per(saving.per) if saving.per else "", weakest)


def _amount(amount: f.Amount, unit: str = "") -> str:
    if amount.own:
        return "damage dealt" if amount.own == "dealt" else f"{amount.own} hp"
    first = _counted(amount.base or amount.each, unit)
    if not amount.each:
        return first
    return _words(first, amount.base and f"plus {amount.each}", _per(amount))


def _per(amount: f.Amount) -> str:
    return _words(
        "per level" if amount.levels == 1 else f"per {amount.levels} levels",
        f"past {amount.past}" if amount.past else "",
        "or part" if amount.or_part else "",
        f"(at most {amount.most})" if amount.most else "",
    )


def _counted(count: str, unit: str) -> str:
    return _words(count, f.UNITS[unit] if unit and count != "1" else unit)


def _listed(lead: str, words: tuple[str, ...]) -> str:
    return lead + ", ".join(words) if words else ""


def _words(*words: str | None) -> str:
    return " ".join(filter(None, words))
