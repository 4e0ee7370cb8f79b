"""Printing abilities. Whatever is printed here reads back as the same."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from hauberk_rules.data.conditions import CONDITIONS, Mark
from hauberk_rules.model import abilities as f


def write(ability: f.Ability) -> str:
    match ability:
        case f.Modifier(amount, figure, against):
            return f"{amount:+} {figure}" + _listed(" against ", against)
        case f.Defence(how, harms):
            return how + _listed(" ", harms)
        case f.Needs(plus):
            return f"needs +{plus}" if plus else "needs silver"
        case f.Resistance(percent, causes):
            return f"{_listed('resists ', causes) or 'magic resistance'} {percent}%"
        case f.Undead():
            return "undead"
        case f.Regenerates(points, unless):
            return f"regenerates {points}" + _listed(" unless ", unless)
        case f.Rider(when, steps, blow):
            return f"on {blow and f'{blow} '}{when}: {_steps(steps)}"
        case f.Power(name):
            return f"{name} {write_power(ability)}" if _tags(ability) else f"{name}: {write_power(ability)}"
    assert_never(ability)


@lru_cache(maxsize=1_024)
def write_power(power: f.Power) -> str:
    """A power without its name."""
    tags = _tags(power)
    return f"({', '.join(tags)}): " * bool(tags) + _steps(power.steps)


def write_terms(terms: Iterable[f.Modifier | Mark]) -> str:
    return ", ".join(term if isinstance(term, str) else write(term) for term in terms)


def _tags(power: f.Power) -> list[str]:
    tags = (
        power.reach,
        power.targets and _amount(power.targets, "target"),
        power.hit_dice and f"{power.hit_dice} hit dice",
        power.up_to and f"up to {power.up_to} hit dice",
        power.aim,
        "spell" * power.spell,
        "mind" * power.mind,
        power.touch and f"touch {power.touch}",
        _counted(str(power.uses), "use") if power.uses else "",
        "once a fight" * power.once_a_fight,
    )
    return [tag for tag in tags if tag]


def _steps(steps: tuple[f.Step, ...]) -> str:
    """A comma closes a save, whose branches would otherwise take in the steps after it."""
    text = "".join(f"{_step(step)}{',' * isinstance(step, f.SaveOr)} and " for step in steps)
    return text.removesuffix(" and ").removesuffix(",")


def _step(step: f.Step) -> str:
    match step:
        case f.SaveOr(saving, failed, made):
            return f"{_saving(saving)} or {_steps(failed)}" + f", else {_steps(made)}" * bool(made)
        case f.TurnUndead():
            return "turn undead"
    return _simple(step) + _listed(" except ", step.spares)


def _simple(step: f.Simple) -> str:
    match step:
        case f.DealDamage(amount, type_, for_half, split):
            half = f", {_saving(for_half)} for half" if for_half else ""
            return _words(_amount(amount), type_) + ", split" * split + half
        case f.DamageEachRound(dice, type_, rounds):
            return _words(dice, type_, "each round", f"for {_amount(rounds, 'round')}" if rounds else "")
        case f.ApplyEffect(name, terms, rounds, lasting):
            bare = not (terms or rounds or lasting or name in CONDITIONS)
            span = _amount(rounds, "round") if rounds else "until cleared" * bare
            return _words(name, f"({write_terms(terms)})" if terms else "", span, "lasting" * lasting)
        case f.Heal(amount):
            return f"heal {_amount(amount)}"
    return step.printed.format(step)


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
        "or part" * amount.or_part,
        f"(at most {amount.most})" if amount.most else "",
    )


def _counted(count: str, unit: str) -> str:
    return _words(count, unit and unit + "s" * (count != "1"))


def _listed(lead: str, words: tuple[str, ...]) -> str:
    return lead + ", ".join(words) if words else ""


def _words(*words: str | None) -> str:
    return " ".join(filter(None, words))
