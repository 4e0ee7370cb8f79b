"""Odds and forecasts, written up."""

from hauberk.markup import bold, counted, escape, lines, listed
from hauberk.reply import File, Message
from hauberk.views.dice import percent
from hauberk_rules.analysis.forecast import MOST_ROUNDS, Forecast
from hauberk_rules.analysis.odds import AttackOdds, Comparison, Highlight
from hauberk_rules.combat import autoplay
from hauberk_rules.combat.spells import item_uses
from hauberk_rules.dice import Dice, parse
from hauberk_rules.dice.odds import roll_odds
from hauberk_rules.language.traits import traits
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


def progress(seen: Forecast, wanted: int, *, magic: bool) -> str:
    return lines(
        f"⏳ Played {seen.fights:,} of {counted(wanted, 'fight')}{'' if magic else ' without magic'}",
        f"-# So far: {_wins(seen)}",
    )


def report(
    rules: Ruleset,
    roster: list[Combatant],
    seen: Forecast,
    wanted: int,
    mundane: Forecast | None,
    casting: bool,
) -> Message:
    from hauberk.views.charts import forecast_chart

    played, undecided = seen.fights, seen.fights - sum(seen.wins.values())
    tactics = f"{autoplay.STATED} {autoplay.STATED_FOR_POWERS}" if casting else autoplay.STATED
    if any(map(item_uses, roster)):
        tactics += f" {autoplay.STATED_FOR_THINGS}"
    text = lines(
        f"**Forecast from {counted(played, 'fight')}**"
        + (", all that there was time for" if played < wanted else ""),
        *(
            f"{escape(side)}: **{percent(wins / played)}** to win, ± {100 * seen.margin(wins):.1f}"
            for side, wins in seen.wins.items()
        ),
        f"Without magic: {_wins(mundane)}" if mundane else None,
        f"Undecided after {MOST_ROUNDS} rounds: {percent(undecided / played)}" if undecided else None,
        f"About {counted(seen.rounds_by(0.5), 'round')} to go; "
        f"{seen.rounds_by(0.1)} to {seen.rounds_by(0.9)} in most fights",
        *(
            f"{bold(name)} falls in {percent(fell / played)} of all fights, "
            f"and dies in {percent(seen.died[name] / played)}"
            + (f", {seen.repair_hours[name] / played:.1f} hours of repair" if rules.gear_wears else "")
            for name, fell in seen.fell.items()
        ),
        f"-# {tactics} Margins are for 95% confidence.",
        f"-# Left out: {_left_out(roster, casting)}.",
    )
    chart = File("forecast.png", forecast_chart(seen), "Each side's chance to win, and the rounds to go")
    return Message(text, private=True, file=chart)


def _wins(seen: Forecast) -> str:
    return ", ".join(
        f"{escape(side)} {percent(wins / seen.fights)} ± {100 * seen.margin(wins):.1f}"
        for side, wins in seen.wins.items()
    )


def _left_out(roster: list[Combatant], casting: bool) -> str:
    noted = dict.fromkeys(one.kind or one.name for one in roster if one.note)
    left_out = ["movement, and characters fleeing"]
    if casting:
        left_out.append("spells and powers that only aid or hinder")
    if any(traits(one).regenerates for one in roster):
        left_out.append("what regenerates once its whole side is down")
    if noted:
        left_out.append(f"the notes on {listed(noted, 6)}")
    return "; ".join(left_out)
