"""Odds, written up."""

from hauberk.markup import bold, escape, lines
from hauberk.reply import File, Message
from hauberk.views.dice import percent
from hauberk_rules.analysis.odds import AttackOdds, Comparison, Highlight
from hauberk_rules.dice import Dice, parse
from hauberk_rules.dice.odds import roll_odds
from hauberk_rules.model.actions import Situation
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.ruleset import Ruleset

_HIGHLIGHTS: dict[Highlight, str] = {
    "parried": "are parried",
    "bypass": "bypass armor",
    "critical": "are critical",
}


def roll_report(text: str, at_least: int | None, dice: Dice) -> Message:
    """Counts the odds too, since their table may be megabytes, too much to pass between processes."""
    from hauberk.views.charts import roll_chart

    odds, expression = roll_odds(text, dice), parse(text)
    span = f"{odds.least:,} to {odds.most:,}" + (" and beyond" if odds.unbounded else "")
    report = lines(
        f"{bold(expression.notation)}: mean {_number(odds.mean)}, range {span}",
        None if at_least is None else f"At least {at_least:,}: **{percent(odds.at_least(at_least))}**",
        *(f"-# {escape(reading)}" for reading in expression.readings),
        _method(odds.samples, "rolls"),
    )
    chart = roll_chart(expression.notation, odds.chances, at_least)
    return Message(report, file=File("odds.png", chart, "A bar chart of the chance of each total"))


def attack_report(
    rules: Ruleset,
    attacker: Combatant,
    target: Combatant,
    situation: Situation,
    comparison: Comparison,
    immunity: str | None,
) -> str:
    odds = comparison.odds
    hit = odds.chances.get("hit", 0)
    shares = [
        f"{percent(odds.chances[highlight])} {name}"
        for highlight, name in _HIGHLIGHTS.items()
        if highlight in odds.chances
    ]
    evasion = f", {_number(odds.ep)} evasion" if target.ep else ""
    wear = f", {_number(odds.armor)} armor points" if rules.gear_wears else ""
    return lines(
        f"{bold(attacker.name)} attacking {bold(target.name)}{_from_where(situation)}",
        f"Hit **{percent(hit)}** · miss {percent(1 - hit)}",
        f"Of all attacks, misses included: {', '.join(shares)}" if shares else None,
        f"**No effect**: {escape(target.name)} {immunity}" if immunity else None,
        f"Expected loss: **{_number(odds.hp)} hit points**{evasion}{wear}",
        f"Chance to fell: **{percent(odds.fell)}**",
        f"Chance to be slain: **{percent(odds.slain)}**" if odds.slain > 0 and not target.monster else None,
        *(f"Chance to be {escape(name)}: **{percent(chance)}**" for name, chance in odds.effects.items()),
        f"Expected drain: {_number(odds.levels)} levels" if odds.levels else None,
        *_alternatives("By stance", comparison.stances),
        *_alternatives("By weapon", comparison.weapons),
        f"-# Each chance is that of at least one of {odds.blows} blows." if odds.blows > 1 else None,
        _method(odds.samples, "attacks"),
    )


def _from_where(found: Situation) -> str:
    """Nothing for a plain blow from the front."""
    words = (
        "charge" if found.charge else None,
        "backstab" if found.backstab else None if found.facing == "front" else found.facing.replace("-", " "),
        None if found.range == "short" else f"{found.range} range",
    )
    return f" ({', '.join(filter(None, words))})" if any(words) else ""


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
