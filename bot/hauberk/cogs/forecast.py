"""/encounter forecast: how hard a fight or a prepared room is, and how many foes would make it so."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from time import perf_counter
from typing import Annotated

from hauberk.campaign.bestiary import Bestiary
from hauberk.cogs import prepared as rooms
from hauberk.cogs.encounter_monsters import bring_monsters
from hauberk.commands import (
    Answer,
    Choice,
    Cog,
    Context,
    Help,
    Options,
    Report,
    access,
    log_privately,
    suggest,
)
from hauberk.commands.access import key_for, named, pressed_fight
from hauberk.reply import Button, Message, Reply
from hauberk.views import forecast as view
from hauberk.views.monsters import in_full
from hauberk.views.vitals import ranged
from hauberk_rules import limits
from hauberk_rules.analysis.forecast import MARGIN, SHARP_MARGIN, Batch, Forecast, Matchup, play_batch
from hauberk_rules.analysis.sizing import MOST_FIGHTS, Search, Sizing, more_like
from hauberk_rules.characters.create import for_ruleset, hit_point_dice
from hauberk_rules.combat.autoplay import worth_casting
from hauberk_rules.combat.roster import Arrival, join, once_out, remove
from hauberk_rules.combat.spawning import Newcomers, newcomers, with_points_rolled
from hauberk_rules.combat.turns import Fight
from hauberk_rules.dice import parse, seeded_dice
from hauberk_rules.dice.tree import bounds
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import PARTY, Combatant
from hauberk_rules.model.encounter import Band, Encounter, Prepared
from hauberk_rules.names import fold, kind_key, singular

cog = Cog()

SECONDS = 24  # of all the workers together; and a quarter as long again, to play it without magic
_BATCH = 25  # fights, at most

_FORESEER = access.Access(
    f"the fight's GM; with prepared, {access.CAMPAIGN_GM}",
    lambda ctx, values: (rooms.PREPARER if "prepared" in values else access.GM).check(ctx, values),
)


def _kinds(ctx: Context, typed: str, options: Options) -> list[Choice]:
    """Those in the room or the fight, and then the bestiary."""
    there: list[str] = []
    if options.get("prepared") and ctx.permissions.is_campaign_gm:
        there = [_kind_of(band) for band in chain(*rooms.find(ctx, options["prepared"]).lines)]
    elif ctx.permissions.is_gm:
        there = [one.kind for one in _foes(ctx)]
    names = [*suggest.matching(typed, there), *(name for name, _ in suggest.monsters(ctx, typed, options))]
    return [(name, name) for name in dict.fromkeys(names)][: suggest.MOST]


@cog.command("encounter forecast", by=_FORESEER, slow=True)
async def forecast(
    ctx: Context,
    fights: Annotated[int, Help("How many to play; by default just enough to be sure", (1, 100_000))]
    | None = None,
    size: Annotated[
        str, Help("A kind of monster: how many make it easy, fair, hard or deadly?", suggest=_kinds)
    ]
    | None = None,
    prepared: rooms.Name | None = None,
) -> Answer:
    """See whether a fight is easy, fair, hard or deadly, by playing it out many times."""
    room = None if prepared is None else _find_room(ctx, prepared)
    if size is not None:
        seed = ctx.seed()
        sizing = _room_sizing(ctx, room, size) if room else _fight_sizing(ctx, size, seed)
        return Reply((ctx.jobs.wait(partial(_size, ctx, sizing, room, fights, seed)),))
    return _forecast(ctx, room, fights, MARGIN)


@cog.button("sharpen", "/encounter forecast", by=access.GM)
async def sharpen(ctx: Context, fight_id: str) -> Answer:
    pressed_fight(ctx, fight_id)
    return _forecast(ctx, None, None, SHARP_MARGIN)


@cog.button("sharpen_room", "/encounter forecast", by=rooms.PREPARER)
async def sharpen_room(ctx: Context, room: str) -> Answer:
    return _forecast(ctx, _pressed_room(ctx, room), None, SHARP_MARGIN)


@cog.button("resize", "/encounter add", by=access.GM)
async def resize(ctx: Context, fight_id: str, kind: str, number: str, seed: str) -> Answer:
    fight = pressed_fight(ctx, fight_id)
    sizing = _fight_sizing(ctx, _pressed_kind(ctx, kind, [one.kind for one in _foes(ctx)]), int(seed))
    matchup = sizing.with_number(int(number))
    if not (matchup.coming or matchup.leaving):
        raise Refusal(f"The fight has {view.so_many(int(number), sizing.more.pattern.kind)} already.")
    for coming in matchup.coming:
        bring_monsters(ctx, coming)
    leavers = [fight.combatants[id_] for id_ in matchup.leaving]
    for hidden in (False, True):  # told apart, since players hear only of those that they can see
        if some := [one for one in leavers if one.state.hidden == hidden]:
            leave = "leave" if some[1:] else "leaves"
            ctx.note(f"**{ranged(one.name for one in some)}** {leave} the fight.", *some)
    # Whoever has the turn goes last, so that it does not pass to another who is leaving.
    for id_ in sorted(matchup.leaving, key=lambda id_: fight.combatants[id_] == fight.current):
        remove(fight, fight.combatants[id_])
    return Report(private=True)


@cog.button("resize_room", "/prepared add", by=rooms.PREPARER)
async def resize_room(ctx: Context, room: str, kind: str, number: str) -> Answer:
    found = _pressed_room(ctx, room)
    was = _band_of(ctx, found, _pressed_kind(ctx, kind, list(map(_kind_of, chain(*found.lines)))))
    points = tuple(was.hit_points[nth % len(was.hit_points)] for nth in range(int(number)) if was.hit_points)
    resized = _with_band(found, replace(was, count=number, hit_points=points))
    rooms.check_counts(resized)
    ctx.records.prepared[fold(found.name)] = resized
    return log_privately(f"Prepared {in_full(resized)}")


def _pressed_room(ctx: Context, key: str) -> Prepared:
    if not (name := named(key, (room.name for room in ctx.records.prepared.values()))):
        raise Refusal("That encounter is no longer prepared.")
    return _find_room(ctx, name)


def _find_room(ctx: Context, name: str) -> Prepared:
    room = rooms.find(ctx, name)
    if room.random:
        raise Refusal(f"{room.name} is a wandering table, not one fight. Load it, and forecast what comes.")
    return room


def _pressed_kind(ctx: Context, key: str, there: list[str]) -> str:
    entries = (entry.name for source in Bestiary(ctx).sources for entry in source.values())
    if not (kind := named(key, chain(there, map(singular, there), entries))):
        raise Refusal("That kind of monster is no longer here, or in the bestiary.")
    return kind


# What is to be played


def _fight(ctx: Context) -> Matchup:
    return Matchup(ctx.fight.rules, ctx.fight.encounter, ctx.fight.roster)


def _foes(ctx: Context) -> list[Combatant]:
    return [one for one in ctx.fight.roster if one.monster and one.state.side != PARTY]


def _room(ctx: Context, room: Prepared) -> Matchup:
    """The party, drawn up as it would be if the room were started now."""
    rules = ctx.rules()
    encounter = Encounter(id="", channel="", name=room.name, ruleset=rules.name, gms=(), abreast=room.abreast)
    fight = Fight(rules, ctx.dice, encounter, {}, lambda event: None)
    join(fight, *_party(ctx))
    coming = tuple(_newcomers(ctx, room, band) for band in chain(*room.lines))
    return Matchup(rules, fight.encounter, fight.roster, coming)


def _party(ctx: Context) -> list[Combatant]:
    """Those in this channel's fight, or else all of the campaign's who are alive."""
    rules = ctx.rules()
    fit = [one for one in ctx.records.characters if one.ruleset == rules.name and not one.dead]
    party = [one for one in fit if one.state.channel == ctx.caller.channel and one.state.side == PARTY] or fit
    if not any(one.hp > 0 for one in party):
        raise Refusal(f"No {rules.title} character is standing, to fight it. /character create makes one.")
    if len(party) >= limits.COMBATANTS:
        raise Refusal("There are too many characters for one fight. Start one here, and have the party join.")
    return [
        once_out(ctx.records.fight_in(one.state.channel), one) if one.state.channel else one for one in party
    ]


def _newcomers(ctx: Context, room: Prepared, band: Band) -> Newcomers:
    monster = rooms.monster_of(ctx, room, band)
    return newcomers(ctx.rules(), monster, band.count, band.hit_points, Arrival(room.distance))


def _fight_sizing(ctx: Context, kind: str, seed: int) -> Sizing:
    """The seed gives their hit points, so that a press adds the very monsters that were tried."""
    fight, bestiary = ctx.fight, Bestiary(ctx)
    alike = [one for one in _foes(ctx) if _same_kind(one.kind, kind)]
    present = [one for one in alike if not one.beaten]
    if alike:
        entry = bestiary.find(kind)
        more = more_like(present or alike, fight.roster, hit_point_dice(entry) if entry else None)
    else:
        entry = bestiary.require(kind, "Nor is any foe in this fight of that kind.")
        more = newcomers(fight.rules, for_ruleset(fight.rules, entry), "2")
    return Sizing(_fight(ctx), tuple(present), with_points_rolled(more, seeded_dice(seed)))


def _room_sizing(ctx: Context, room: Prepared, kind: str) -> Sizing:
    band = _band_of(ctx, room, kind)
    room = _with_band(room, replace(band, count="2"))
    whole = _room(ctx, room)
    place = [_same_kind(_kind_of(each), kind) for each in chain(*room.lines)].index(True)
    others = list(whole.coming)
    more = others.pop(place)
    return Sizing(replace(whole, coming=tuple(others)), (), more, place)


def _band_of(ctx: Context, room: Prepared, kind: str) -> Band:
    """All of that kind in the room, as one. It may be a kind that the room has yet to hold."""
    alike = [band for band in chain(*room.lines) if _same_kind(_kind_of(band), kind)]
    if not alike:
        return Band(Bestiary(ctx).require(kind, f"Nor is there any in {room.name}.").name)
    if any(band.monster != alike[0].monster for band in alike):
        raise Refusal(f"{room.name} has more than one sort of {_kind_of(alike[0])}. Give each its own name.")
    return replace(alike[0], hit_points=tuple(chain(*(band.hit_points for band in alike))))


def _with_band(room: Prepared, band: Band) -> Prepared:
    """With this in place of all of its kind, or else last."""
    bands = (band if _same_kind(_kind_of(each), _kind_of(band)) else each for each in chain(*room.lines))
    kept: list[Band] = []
    for each in (*bands, band):
        if each is not band or band not in kept:
            kept.append(each)
    return replace(room, lines=tuple((each,) for each in kept))


def _kind_of(band: Band) -> str:
    return band.monster if isinstance(band.monster, str) else band.monster.name


def _same_kind(one: str, other: str) -> bool:
    return kind_key(one) == kind_key(other)


# Playing it


def _forecast(ctx: Context, room: Prepared | None, fights: int | None, margin: float) -> Reply:
    matchup = _room(ctx, room) if room else _fight(ctx)
    matchup.sides()  # refuse here, rather than after a wait in the queue
    return Reply((ctx.jobs.wait(partial(_foresee, ctx, matchup, room, fights, margin, ctx.seed())),))


async def _foresee(
    ctx: Context, matchup: Matchup, room: Prepared | None, fights: int | None, margin: float, seed: int
) -> Message:
    async def play(seconds: float, margin: float, *, magic: bool) -> tuple[Forecast, bool]:
        run = _Run(ctx, lambda _: matchup, seed, seconds, partial(view.progress, magic=magic), magic=magic)
        done = await run.play(lambda seen: {0: fights or seen[0].enough(margin)})
        return run.seen[0], done

    seen, done = await play(SECONDS, margin, magic=True)
    mundane = None
    if (fights or margin < MARGIN) and _has_magic(matchup):
        mundane, _ = await play(SECONDS / 4, MARGIN, magic=False)
    report = partial(view.report, matchup, room, seen, mundane, out_of_time=not done)
    message = await ctx.jobs.workers.in_thread(ctx.caller, report)
    if margin < MARGIN or seen.margin <= SHARP_MARGIN or not done:
        return message
    if room:
        return replace(message, buttons=(sharpen_room.button("Sharpen", key_for(room.name)),))
    return replace(message, buttons=(sharpen.button("Sharpen", matchup.encounter.id),))


def _has_magic(matchup: Matchup) -> bool:
    casts = partial(worth_casting, matchup.rules)
    return any(casts(one, magic=True) != casts(one, magic=False) for one in matchup.everyone)


async def _size(
    ctx: Context, sizing: Sizing, room: Prepared | None, fights: int | None, seed: int
) -> Message:
    matchup, kind = sizing.matchup, sizing.more.pattern.kind
    if sizing.with_number(1).sides()[0] == sizing.more.pattern.state.side:
        raise Refusal("size is for the party's foes. Have the party join first.")
    others = len(matchup.roster) + sum(int(bounds(parse(each.count).tree)[1]) for each in matchup.coming)
    if (most := limits.COMBATANTS - others + len(sizing.present)) < 1:
        raise Refusal(
            f"An encounter holds at most {limits.COMBATANTS} combatants, so there is no room for one."
        )
    party = sum(one.state.side == PARTY for one in matchup.roster)
    search = Search(max(party, 1), most, fights or MOST_FIGHTS)
    run = _Run(ctx, sizing.with_number, seed, SECONDS, partial(view.sizing_progress, kind), magic=True)
    done = await run.play(search.wanted)
    if not (spans := search.spans(run.seen)):
        raise Refusal("That fight is too long to size in the time allowed. Try a smaller one.")

    entry = Bestiary(ctx).entry(kind)
    key = key_for(entry.name if entry else kind)

    def offer(label: str, number: int) -> Button:
        if room:
            return resize_room.button(label, key_for(room.name), key, str(number))
        return resize.button(label, matchup.encounter.id, key, str(number), str(seed))

    report = partial(view.sizes, sizing, room, run.seen, spans, out_of_time=not done)
    buttons = (offer(f"{str(word).title()}: {span.middle}", span.middle) for word, span in spans.items())
    return replace(await ctx.jobs.workers.in_thread(ctx.caller, report), buttons=tuple(buttons))


class _Run:
    """Plays one matchup or several, each known by a number.

    Each fight has a seed of its own, so it does not matter which worker plays it, or when.
    """

    def __init__(
        self,
        ctx: Context,
        matchup: Callable[[int], Matchup],
        seed: int,
        seconds: float,
        progress: Callable[[dict[int, Forecast]], str],
        *,
        magic: bool,
    ) -> None:
        self._ctx, self._matchup, self._seed, self._seconds_left = ctx, matchup, seed, seconds
        self._progress, self._magic = progress, magic
        self._played: defaultdict[int, set[int]] = defaultdict(set)
        self.seen: defaultdict[int, Forecast] = defaultdict(Forecast)

    async def play(self, plan: Callable[[dict[int, Forecast]], dict[int, int]]) -> bool:
        """Play until the plan asks for no more fights of any. False if time ran out first."""
        while self._unplayed(wanted := plan(self.seen)):
            while unplayed := self._unplayed(wanted):
                if self._seconds_left <= 0:
                    return False
                await self._ctx.jobs.workers.share_out(self._ctx.caller, self._batches(unplayed), self._take)
        return True

    def _unplayed(self, wanted: dict[int, int]) -> dict[int, list[int]]:
        return {
            key: [seed for seed in range(self._seed, self._seed + fights) if seed not in self._played[key]]
            for key, fights in wanted.items()
            if fights > len(self._played[key])
        }

    def _batches(self, unplayed: dict[int, list[int]]) -> Iterator[Callable[[], Batch]]:
        """They shrink towards the end, so that neither worker waits long for the other."""
        left = sum(map(len, unplayed.values()))
        for key, seeds in unplayed.items():
            matchup, first = self._matchup(key), 0
            while first < len(seeds) and self._seconds_left > 0:
                batch = seeds[first : first + min(max(left // 3, 3), _BATCH)]
                first, left = first + len(batch), left - len(batch)
                yield partial(play_batch, key, matchup, batch, perf_counter, magic=self._magic)

    def _take(self, batch: Batch) -> None:
        self.seen[batch.key] += batch.played
        self._played[batch.key].update(batch.seeds)
        self._seconds_left -= batch.seconds
        self._ctx.caller.show_progress(self._progress(self.seen))
