"""Printing abilities. Whatever is printed here reads back as the same."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hauberk_rules.data.conditions import CONDITIONS
from hauberk_rules.language.spell_lists import write_spells
from hauberk_rules.model import abilities as f

FIELD = re.compile(r"\{(\w+):?([^}]*)\}")  # in declared words: its name, and an example


def write(ability: f.Ability) -> str:
    match ability:
        case f.Modifier(amount, figure, against):
            return f"{amount:+} {figure}" + _listed(" against ", against)
        case f.Rider(when, steps, blow):
            return f"{_words('on', blow, when)}: {_steps(steps)}"
        case f.Casts(spells, level):
            return f"casts {write_spells(spells)}" + (f" at level {level}" if level else "")
        case f.Power(name):
            return f"{name} {write_power(ability)}" if _tags(ability) else f"{name}: {write_power(ability)}"
    return _worded(ability)


@lru_cache(maxsize=1_024)
def write_power(power: f.Power) -> str:
    """A power without its name."""
    tags = _tags(power)
    return f"({', '.join(tags)}): {_steps(power.steps)}" if tags else _steps(power.steps)


def examples(kinds: Iterable[type[f.Worded]]) -> list[str]:
    return [FIELD.sub(r"\2", words) for kind in kinds for words in kind.words]


def _worded(worded: f.Worded) -> str:
    """The fullest of its forms for which it has every field, or else the first: `move 0`."""

    def fits(words: str) -> bool:
        return all(getattr(worded, name) for name, _ in FIELD.findall(words))

    def printed(field: re.Match[str]) -> str:
        value = getattr(worded, field[1])
        if isinstance(value, f.Amount):
            return _amount(value)
        return ", ".join(value) if isinstance(value, tuple) else str(value)

    return FIELD.sub(printed, next(filter(fits, reversed(worded.words)), worded.words[0]))


def _tags(power: f.Power) -> list[str]:
    """Each tag that it bears out."""

    def fits(tag: f.Tag) -> bool:
        implied = all(getattr(power, name) == value for name, value in tag.implies.items())
        return implied and all(getattr(power, name) for name, _ in FIELD.findall(tag.words))

    def printed(field: re.Match[str]) -> str:
        value = getattr(power, field[1])
        if isinstance(value, f.Length):
            return _amount(value.amount, "yard" if value.unit == "yards" else "foot")
        return _amount(value, "target") if isinstance(value, f.Amount) else str(value)

    return [re.sub(r"^(1 \w+)s$", r"\1", FIELD.sub(printed, tag.words)) for tag in f.TAGS if fits(tag)]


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
    return _simple(step) + _listed(" except ", step.spares)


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
            listed = ", ".join(term if isinstance(term, str) else write(term) for term in terms)
            span = _amount(rounds, "round") if rounds else ""
            return _words(name, listed and f"({listed})", span, "lasting" if lasting else "")
    return _worded(step)


def _saving(saving: f.SavingThrow) -> str:
    bonuses = "/".join(f"{bonus:+}" for bonus in saving.bonuses)
    weakest = f"from {saving.from_hit_dice} hit dice" if saving.from_hit_dice else ""
    return _words("save", saving.against, bonuses, weakest)


def _amount(amount: f.Amount, unit: str = "") -> str:
    if amount.own:
        return f"{amount.own} hp"
    first = _counted(amount.base or amount.each, unit)
    if not amount.each:
        return first
    return _words(
        first,
        amount.base and f"plus {amount.each}",
        "per level" if amount.levels == 1 else f"per {amount.levels} levels",
        "or part" if amount.or_part else "",
        f"(at most {amount.most})" if amount.most else "",
    )


def _counted(count: str, unit: str) -> str:
    plural = "feet" if unit == "foot" else f"{unit}s"
    return _words(count, plural if unit and count != "1" else unit)


def _listed(lead: str, words: tuple[str, ...]) -> str:
    return lead + ", ".join(words) if words else ""


def _words(*words: str | None) -> str:
    return " ".join(filter(None, words))
