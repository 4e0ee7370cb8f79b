"""A forecast, written up. What is here is all that a worker needs for one."""

import time
from collections.abc import Iterator

from msgspec import Struct

from hauberk.markup import bold, counted, escape, lines, listed
from hauberk.reply import File, Message
from hauberk.views.working import percent
from hauberk_rules.abilities.traits import traits
from hauberk_rules.acts import tactics
from hauberk_rules.analysis.forecast import MOST_ROUNDS, Forecast, forecast
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice, seeded_dice
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.turns.encounter import Encounter

_BATCH_SECONDS = 0.5  # so that a batch is a short job


class Batch(Struct, frozen=True):
    played: Forecast
    seeds: list[int]  # one for each fight
    seconds: float


def play_batch(
    rules: Ruleset, encounter: Encounter, roster: list[Combatant], seeds: list[int], *, magic: bool
) -> Batch:
    """Play a fight for as many of the seeds as there is time for, and for one at least."""
    start = time.monotonic()

    def dice() -> Iterator[Dice]:
        for seed in seeds:
            yield seeded_dice(seed)
            if time.monotonic() >= start + _BATCH_SECONDS:
                return

    played = forecast(rules, encounter, roster, dice(), magic=magic)
    return Batch(played, seeds[: played.fights], time.monotonic() - start)


def progress(seen: Forecast, wanted: int, *, magic: bool) -> str:
    return lines(
        f"⏳ Played {seen.fights:,} of {counted(wanted, 'fight')}{'' if magic else ' without magic'}",
        f"-# So far: {_wins(seen)}",
    )


def report(
    rules: Ruleset, roster: list[Combatant], seen: Forecast, wanted: int, mundane: Forecast | None
) -> Message:
    from hauberk.views.charts import forecast_chart

    played, undecided = seen.fights, seen.fights - sum(seen.wins.values())
    casting = any(tactics.worth_casting(rules, one, magic=True) for one in roster)
    text = lines(
        f"**Forecast from {counted(played, 'fight')}**" + ", all that there was time for" * (played < wanted),
        *(
            f"{escape(side)}: **{percent(wins / played)}** to win, ± {100 * seen.margin(wins):.1f}"
            for side, wins in seen.wins.items()
        ),
        f"Without magic: {_wins(mundane)}" if mundane else None,
        f"Undecided after {MOST_ROUNDS} rounds: {percent(undecided / played)}" if undecided else None,
        f"About {counted(seen.rounds_by(0.5), 'round')} to go; "
        f"{seen.rounds_by(0.1)} to {seen.rounds_by(0.9)} in most fights",
        *(
            f"{bold(name)} falls {percent(fell / played)}, dies {percent(seen.died[name] / played)}"
            + f", {seen.repair_hours[name] / played:.1f} hours of repair" * rules.gear_wears
            for name, fell in seen.fell.items()
        ),
        f"-# {tactics.STATED} {f'{tactics.STATED_FOR_POWERS} ' * casting}Margins are for 95% confidence.",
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
    regrowing = any(traits(one).regenerates for one in roster)
    return "; ".join([
        "movement, and characters fleeing",
        *["spells and powers that only aid or hinder"] * casting,
        *["what regenerates once its whole side is down"] * regrowing,
        *[f"the notes on {listed(noted, 6)}"] * bool(noted),
    ])  # fmt: skip
