"""Forecasts, written up: short enough that the chart is on a phone's screen too."""

from collections.abc import Iterator, Mapping

from hauberk.markup import bold, counted, escape, lines, listed
from hauberk.reply import File, Message
from hauberk.views.dice import rough_percent
from hauberk_rules.analysis.difficulty import Difficulty, Outcome, as_bad_as, likeliest
from hauberk_rules.analysis.forecast import MOST_ROUNDS, Forecast, Matchup
from hauberk_rules.analysis.sizing import Sizing, Span
from hauberk_rules.combat.autoplay import is_healing_potion
from hauberk_rules.combat.spells import item_uses
from hauberk_rules.language.traits import traits
from hauberk_rules.model.combatant import PARTY
from hauberk_rules.model.encounter import Prepared
from hauberk_rules.names import plural

_MOST_NAMED = 3


def progress(seen: Mapping[int, Forecast], *, magic: bool) -> str:
    (so_far,) = seen.values()
    return lines(
        f"⏳ Played {counted(so_far.fights, 'fight')}{'' if magic else ' without magic'}",
        f"-# So far: {_in_brief(so_far)}",
    )


def sizing_progress(kind: str, seen: Mapping[int, Forecast]) -> str:
    return f"⏳ Played {_fights(seen)}, with up to {escape(so_many(max(seen), kind))}"


def report(
    matchup: Matchup, room: Prepared | None, seen: Forecast, mundane: Forecast | None, *, out_of_time: bool
) -> Message:
    from hauberk.views.forecast_charts import risks  # Pillow is loaded only if it is wanted

    word, (ours, *others) = likeliest(seen.outcomes), seen.wins
    undecided = seen.fights - sum(seen.wins.values())
    doubts = [str(each) for each in seen.words if each != word]
    text = lines(
        f"### {str(word).title()}" + (f": {escape(room.name)}" if room else ""),
        f"{_side(ours)} wins **{rough_percent(seen.wins[ours], seen.fights)}**. {_cost(seen, word)}",
        f"Others win: {_most(seen, {side: seen.wins[side] for side in others})}" if others[1:] else None,
        f"Nobody wins in {rough_percent(undecided, seen.fights)}: all fall, or {MOST_ROUNDS} rounds pass."
        if undecided
        else None,
        f"Most often lost: {_most(seen, seen.lost)}" if _worth_naming(seen) else None,
        f"About {counted(seen.rounds_by(0.5), 'round')} to go.",
        f"Without magic: {_in_brief(mundane)}" if mundane else None,
        _small_print(
            f"Forecast from {counted(seen.fights, 'fight')}{_cut_short(out_of_time)}, "
            f"± {100 * seen.margin:.0f}." + (f" It could be {' or '.join(doubts)}." if doubts else ""),
            matchup,
            room,
        ),
    )
    chart = risks(seen, repairs=matchup.rules.gear_wears)
    return Message(text, True, file=File("forecast.png", chart, "Who wins, and who falls or is lost"))


def sizes(
    sizing: Sizing,
    room: Prepared | None,
    seen: Mapping[int, Forecast],
    spans: dict[Difficulty, Span],
    *,
    out_of_time: bool,
) -> Message:
    from hauberk.views.forecast_charts import by_number

    kind = sizing.more.pattern.kind
    labels = {word: _span(word, spans[word]) if word in spans else "none" for word in Difficulty}
    if out_of_time:  # the rest were not reached
        labels = {word: label if word in spans else "?" for word, label in labels.items()}
    told = [f"{str(word).title()} {bold(label)}" for word, label in labels.items()]
    now = f" It has {len(sizing.present)} now." if sizing.present else ""
    text = lines(
        f"### How many {escape(plural(kind))}" + (f" in {escape(room.name)}?" if room else "?"),
        " · ".join(told[:2]),
        " · ".join(told[2:]),
        _small_print(
            f"Forecast from {_fights(seen)}{_cut_short(out_of_time)}. "
            f"A button sets the number in the {'room' if room else 'fight'}.{now}",
            sizing.with_number(len(sizing.present) + 1),
            room,
        ),
    )
    chart = by_number(seen, spans, labels, plural(kind))
    return Message(text, True, file=File("sizes.png", chart, "The chance of a fall or a loss, by number"))


def so_many(number: int, kind: str) -> str:
    return f"{number} {kind if number == 1 else plural(kind)}"


def _span(word: Difficulty, span: Span) -> str:
    if word == Difficulty.DEADLY:
        return f"{span.least}+"
    return f"{span.least}–{span.most}" if span.most > span.least else str(span.least)


def _side(side: str) -> str:
    return "The party" if side == PARTY else bold(side)


def _cost(seen: Forecast, word: Difficulty) -> str:
    lost = as_bad_as(seen.outcomes, Outcome.SOMEONE_LOST)
    if word >= Difficulty.HARD:
        return f"Someone is lost in **{rough_percent(lost, seen.fights)}** of fights."
    fell = as_bad_as(seen.outcomes, Outcome.SOMEONE_FELL)
    return f"Someone falls in **{rough_percent(fell, seen.fights)}** of fights."


def _worth_naming(seen: Forecast) -> bool:
    """Not if they are all lost together, or not at all."""
    return bool(seen.lost) and max(seen.lost.values()) - min(seen.lost.values()) >= seen.fights / 20


def _most(seen: Forecast, counts: dict[str, int]) -> str:
    most = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_NAMED]
    return ", ".join(f"{escape(name)} {rough_percent(counts[name], seen.fights)}" for name in most)


def _in_brief(seen: Forecast) -> str:
    side, wins = next(iter(seen.wins.items()))
    chance = f"{rough_percent(wins, seen.fights)} ± {100 * seen.margin:.0f}"
    return f"{likeliest(seen.outcomes)}, {escape(side)} {chance}"


def _fights(seen: Mapping[int, Forecast]) -> str:
    return counted(sum(each.fights for each in seen.values()), "fight")


def _cut_short(out_of_time: bool) -> str:
    return ", all that there was time for" if out_of_time else ""


def _small_print(method: str, matchup: Matchup, room: Prepared | None) -> str:
    party = f"Against {listed((one.name for one in matchup.roster), 6)}." if room else None
    counts, omits = " and ".join(_counted_in(matchup)), "; ".join(_left_out(matchup))
    parts = (method, party, counts and f"Counts {counts}.", omits and f"Left out: {omits}.")
    return f"-# {' '.join(filter(None, parts))}"


def _counted_in(matchup: Matchup) -> Iterator[str]:
    if any(one.state.hidden and not one.beaten for one in matchup.everyone):
        yield "the hidden"
    characters = (one for one in matchup.roster if not (one.monster or one.dead))
    if any(is_healing_potion(cast) for one in characters for cast in item_uses(one)):
        yield "healing potions"


def _left_out(matchup: Matchup) -> Iterator[str]:
    everyone = [one for one in matchup.everyone if not one.gone]
    if any(traits(one).regenerates for one in everyone):
        yield "what regenerates once its whole side is down"
    if noted := dict.fromkeys(one.kind or one.name for one in everyone if one.note):
        yield f"the notes on {listed(noted, _MOST_NAMED)}"
