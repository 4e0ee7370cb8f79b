"""Odds, worked out and written up. Each function here is a job for a worker."""

from hauberk.markup import bold, escape, lines
from hauberk.reply import File, Message
from hauberk.views.working import percent
from hauberk_rules.acts.acts import Attack
from hauberk_rules.acts.attack import ready_blows
from hauberk_rules.analysis.attacks import AttackOdds, compare
from hauberk_rules.analysis.tally import Highlight
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import parse, seeded_dice
from hauberk_rules.harm.defences import proof_against
from hauberk_rules.ruleset import Ruleset

_HIGHLIGHTS: dict[Highlight, str] = {"parried": "parried", "bypass": "bypass armor", "critical": "critical"}


def roll_report(text: str, at_least: int | None, seed: int) -> Message:
    from hauberk.views.charts import roll_chart
    from hauberk_rules.analysis.rolls import roll_odds

    odds, expression = roll_odds(text, seeded_dice(seed)), parse(text)
    span = f"{odds.least:,} to {odds.most:,}" + (" and beyond" if odds.unbounded else "")
    report = lines(
        f"{bold(expression.notation)}: mean {_number(odds.mean)}, range {span}",
        None if at_least is None else f"At least {at_least:,}: **{percent(odds.at_least(at_least))}**",
        *(f"-# {escape(reading)}" for reading in expression.readings),
        _method(odds.samples, "rolls"),
    )
    chart = roll_chart(expression.notation, odds.chances, at_least)
    return Message(report, file=File("odds.png", chart, "A bar chart of the chance of each total"))


def attack_report(rules: Ruleset, attacker: Combatant, target: Combatant, how: Attack, seed: int) -> Message:
    comparison = compare(rules, attacker, target, how, seeded_dice(seed))
    odds = comparison.odds
    hit = odds.chances.get("hit", 0)
    chances = [f"Hit **{percent(hit)}**", f"miss {percent(1 - hit)}"]
    chances += [
        f"{name} {percent(odds.chances[highlight])}"
        for highlight, name in _HIGHLIGHTS.items()
        if highlight in odds.chances
    ]
    futile = [proof_against(target, attacker, weapon) for weapon, _, _ in ready_blows(rules, attacker, how)]
    evasion = f", {_number(odds.ep)} evasion" if target.ep else ""
    report = lines(
        f"{bold(attacker.name)} attacking {bold(target.name)}",
        " · ".join(chances),
        f"**No effect**: {escape(target.name)} {futile[0]}" if all(futile) else None,
        f"Expected loss: **{_number(odds.hp)} hit points**{evasion}"
        + f", {_number(odds.armor)} armor points" * rules.gear_wears,
        f"Chance to fell: **{percent(odds.fell)}**",
        f"Chance to be slain: **{percent(odds.slain)}**" if odds.slain > 0 and not target.monster else None,
        *(f"Chance to be {escape(name)}: **{percent(chance)}**" for name, chance in odds.effects.items()),
        f"Expected drain: {_number(odds.levels)} levels" if odds.levels else None,
        *_alternatives("By stance", comparison.stances),
        *_alternatives("By weapon", comparison.weapons),
        f"-# Each chance is that of at least one of {odds.blows} blows." if odds.blows > 1 else None,
        _method(odds.samples, "attacks"),
    )
    return Message(report, private=True)


def _alternatives(heading: str, choices: dict[str, AttackOdds]) -> list[str]:
    rows = [
        f"{escape(name)}: hit {percent(odds.chances.get('hit', 0))}, loss {_number(odds.hp + odds.ep)}"
        + (" (sampled)" if odds.samples else "")
        for name, odds in choices.items()
    ]
    return [f"**{heading}**", *rows] if len(rows) > 1 else []


def _method(samples: int, of: str) -> str:
    return f"-# Too large to count exactly, so sampled from {samples:,} {of}." if samples else "-# Exact."


def _number(value: float) -> str:
    """Two decimals at most, and one at least."""
    return f"{round(value, 2) + 0:,.2f}".removesuffix("0")
