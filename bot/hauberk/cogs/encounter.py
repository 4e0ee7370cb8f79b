"""/encounter: a fight from its start to its end.

The other subcommands are in the `encounter_*` modules; `load` is in `prepared`, and `forecast` has its own.
"""

from typing import Annotated

from hauberk.campaign import lookup
from hauberk.campaign.bestiary import stock_summons
from hauberk.cogs.combat import finish, resumed
from hauberk.cogs.downtime import bill_buttons
from hauberk.cogs.encounter_characters import join
from hauberk.cogs.experience import deal_out
from hauberk.cogs.history import fight_record
from hauberk.cogs.loot import clear_ordinary_gear, gather
from hauberk.cogs.prepared import Name as Prepared
from hauberk.cogs.prepared import load, prepared_names
from hauberk.cogs.turn import my_turn, turn_buttons
from hauberk.commands import (
    Answer,
    Choice,
    Cog,
    Context,
    Help,
    MemberId,
    Options,
    Report,
    access,
    announce,
    suggest,
)
from hauberk.commands import options as o
from hauberk.commands.access import key_for, named, pressed_fight
from hauberk.markup import bold, escape, listed, mention
from hauberk.reply import Button, Message, Reply, menu, private
from hauberk.storage.records import PLAY
from hauberk.views import board, repairs
from hauberk.views.monsters import not_finished
from hauberk.views.vitals import stage
from hauberk.visibility import Viewer
from hauberk_rules import limits
from hauberk_rules.characters.repair import bill
from hauberk_rules.combat.autoplay import can_play_on
from hauberk_rules.combat.ground import STEP, in_steps
from hauberk_rules.combat.morale import regenerating, spoils
from hauberk_rules.combat.roster import show
from hauberk_rules.combat.surprise import SurpriseRoll, begin_with_surprise, roll_surprise, surprised_by
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_power
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.names import fold, pick, valid_name

cog = Cog(log=PLAY)


@cog.command("encounter start", by=access.STARTER)
async def start(
    ctx: Context,
    name: Annotated[str, Help("What to call it")] = "Encounter",
    ruleset: o.RulesetName | None = None,
    prepared: Prepared | None = None,
    distance: o.Feet | None = None,
    abreast: o.Abreast | None = None,
) -> Answer:
    """Start a fight in this channel, with you as its GM."""
    if ctx.encounter:
        raise Refusal("This channel already has a fight. Finish it with /encounter end, or use a thread.")
    caller, rules, name = ctx.caller, ctx.records.rules(o.ruleset_named(ruleset)), valid_name(name)
    ctx.records.encounters[caller.channel] = Encounter(
        id=ctx.records.new_fight_id(),
        channel=caller.channel,
        parent=caller.parent,
        name=name,
        ruleset=rules.name,
        gms=(caller.member,),
        distance=in_steps(distance or STEP),
        abreast=abreast,
    )
    ctx.note(f"### {escape(name)}\n{mention(caller.member)} is running a fight by {rules.title} rules.")
    clear_ordinary_gear(ctx)
    stock_summons(ctx, (read_power(spell.name, spell.does) for spell in rules.house.spells))
    loaded = Report() if prepared is None else await load(ctx, prepared, distance=distance)
    foes = "" if prepared else "adds foes with `/encounter add`, then "
    ctx.note(f"-# Players press Join. The GM {foes}rolls initiative.")
    return replace(loaded, buttons=_board_buttons(ctx.fight))


_ROOMS_A_PAGE = 20


def _runs_the_next(ctx: Context, values: access.Values) -> None:
    """A player's stray press would make them its GM, and clear the loot."""
    access.STARTER.check(ctx, values)
    if values["gm"] != ctx.caller.member:
        ctx.permissions.require_campaign_gm("start the next fight by this button")


@cog.button(
    "again",
    "/encounter start",
    by=access.Access(f"the last fight's GM, or {access.CAMPAIGN_GM}", _runs_the_next),
)
async def start_next(ctx: Context, gm: str, ruleset: str, choice: str) -> Answer:
    """A choice is a page of the prepared encounters, "*" and the key of one, or "*" alone for none."""
    rooms = prepared_names(ctx)
    if choice.isdecimal() and rooms and not ctx.encounter:
        first = int(choice) * _ROOMS_A_PAGE
        offers = {room: f"*{key_for(room)}" for room in rooms[first : first + _ROOMS_A_PAGE]}
        buttons = [start_next.button(label, gm, ruleset, key) for label, key in offers.items()]
        if rooms[first + _ROOMS_A_PAGE :]:
            buttons.append(start_next.button("More", gm, ruleset, str(int(choice) + 1)))
        return menu("Start which?", *buttons, start_next.button("An empty fight", gm, ruleset, "*"))
    key = choice.partition("*")[2]
    if not (room := named(key, rooms)) and key:
        raise Refusal("That encounter is no longer prepared.")
    return await start(ctx, ruleset=ruleset, prepared=room)


@cog.command("encounter next", by=access.actor("who"))
async def next_turn(
    ctx: Context,
    who: Annotated[str, Help("In open turn order, whose turn to end early", suggest=suggest.actors)]
    | None = None,
) -> Answer:
    """Roll initiative for round 1, or end the current turn."""
    fight = ctx.fight
    if who is None and ctx.permissions.is_gm:
        if (current := fight.current) and can_play_on(fight):
            return resumed(ctx, current)
        fight.end_turn()
        return Report()
    actor = lookup.actor(ctx, who)
    if who is None and fight.is_early(actor):
        raise Refusal(f"It is not your turn to end. To give up your own, add who:{actor.name}.")
    return finish(ctx, actor)


@cog.button("begin", "/encounter next", by=access.GM)
async def begin(ctx: Context, fight_id: str) -> Answer:
    if pressed_fight(ctx, fight_id).encounter.round:
        raise Refusal("Initiative has already been rolled.")
    return await next_turn(ctx)


@cog.command("encounter surprise", by=access.GM)
async def surprise(
    ctx: Context,
    targets: Annotated[str, Help("Who is surprised, with no roll", suggest=suggest.target_lists)]
    | None = None,
) -> Answer:
    """Roll for surprise, show the hidden and begin round 1."""
    fight = ctx.fight
    if targets:
        surprised = lookup.group(ctx, targets)
    else:
        rolls = roll_surprise(fight)
        surprised = surprised_by(fight, rolls)
        ctx.note(_surprise_rolls(rolls, secret=False), secret=_surprise_rolls(rolls, secret=True))
    begin_with_surprise(fight, surprised)
    return Report()


def _surprise_rolls(rolls: list[SurpriseRoll], *, secret: bool) -> str:
    """A penalty comes from a line, which may be a monster's."""
    dice = (
        f"{escape(roll.side)} **{roll.d10}**" + (f" − {roll.penalty}" if secret and roll.penalty else "")
        for roll in rolls
    )
    failed = sum(roll.failed for roll in rolls)
    verdict = {0: " Nobody is surprised.", len(rolls): " All are surprised, which cancels out."}
    return f"🎲 Surprise: {', '.join(dice)}.{verdict.get(failed, '')}"


@cog.button("surprise", "/encounter surprise", by=access.GM)
async def begin_surprised(ctx: Context, fight_id: str) -> Answer:
    pressed_fight(ctx, fight_id)
    return await surprise(ctx)


@cog.button("spring", "/encounter set", by=access.GM)
async def spring(ctx: Context, fight_id: str, monster: str) -> Answer:
    fight = pressed_fight(ctx, fight_id)
    if not (lurker := next((one for one in fight.in_hiding if one.id == monster), None)):
        raise Refusal("That monster is no longer in hiding.")
    show(fight, lurker)
    return Report()


@cog.command("encounter initiative", by=access.GM)
async def initiative(
    ctx: Context, who: o.Who, total: Annotated[int, Help("Their initiative total", limits.MODIFIER)]
) -> Answer:
    """Replace someone's initiative, until it is next rolled."""
    fight = ctx.fight
    combatant = lookup.combatant(ctx, who)
    ctx.note(f"{bold(combatant.name)}'s initiative is set to {total}.", combatant)
    fight.set_initiative(combatant, total)
    return Report()


@cog.command("encounter status", by=access.ANYONE)
async def status(ctx: Context) -> Answer:
    """See the whole fight. The GM sees every number."""
    fight = ctx.fight
    slot = fight.encounter.slot
    buttons = turn_buttons(fight, slot) if slot and ctx.permissions.is_gm else _board_buttons(fight)
    return private(board.status(ctx.permissions.viewer.fight(fight)), *buttons)


def pinned_board(fight: Fight, room: int = board.BOARD_LENGTH) -> Message:
    seen = Viewer.everyone(fight.rules.house).fight(fight)
    return Message(board.board(seen, room), buttons=_board_buttons(fight))


def _board_buttons(fight: Fight) -> tuple[Button, ...]:
    id_ = fight.encounter.id
    if fight.encounter.round:
        turn, joining = my_turn.button("My turn", id_), join.button("Join", id_)
        return replace(turn, style="primary"), replace(joining, style="secondary")
    # Surprise is always offered, or the button would tell that something lies in wait.
    surprising = replace(begin_surprised.button("Roll surprise", id_), style="secondary")
    return join.button("Join", id_), begin.button("Roll initiative", id_), surprising


@cog.command("encounter gm", by=access.ANY_GM)
async def gm(
    ctx: Context,
    member: Annotated[MemberId, Help("A co-GM to add; leave out to take the fight over")] | None = None,
    remove: Annotated[bool, Help("They stop being a GM of this fight")] = False,
) -> Answer:
    """Name or remove a co-GM, or as a server GM take this fight over."""
    fight, me = ctx.fight, ctx.caller.member
    gms, who = fight.encounter.gms, member or me
    if who == me and not remove:
        if gms == (me,) or not ctx.permissions.is_campaign_gm:
            raise Refusal("You are already this fight's GM. Name a member to add a co-GM.")
        fight.encounter = replace(fight.encounter, gms=(me,))
        return announce(ctx, f"{mention(me)} takes over as GM.")
    if ctx.records.info:
        raise Refusal("Every GM of this campaign runs its fights. /campaign gm names or removes one.")
    ctx.permissions.require_gm()
    if remove != (who in gms):
        raise Refusal("They are no GM here." if remove else "They are already a GM here.")
    if remove and len(gms) == 1:
        raise Refusal("A fight needs a GM. Name another first, or use /encounter end.")
    if remove and who == gms[0] != me:
        ctx.permissions.require_campaign_gm("remove a fight's first GM")
    if not remove and len(gms) >= limits.GMS:
        raise Refusal(f"A fight has at most {limits.GMS} GMs.")
    fight.encounter = replace(
        fight.encounter, gms=tuple(it for it in gms if it != who) if remove else (*gms, who)
    )
    return announce(ctx, f"{mention(who)} is {'no longer' if remove else 'now'} a GM of this fight.")


def _fights(ctx: Context) -> dict[str, Encounter]:
    """The campaign's, each under a label that tells it from the others."""
    labelled = {}
    for it in ctx.records.encounters.values() if ctx.permissions.is_campaign_gm else ():
        party = [one.name for id_ in it.roster if not (one := ctx.records.combatants[id_]).monster]
        labelled[f"{it.name[:40]} #{it.id}: " + ", ".join([stage(it), *party])[:40]] = it
    return labelled


def _suggest_fights(ctx: Context, typed: str, _: Options) -> list[Choice]:
    fights = _fights(ctx)
    return [(label, fights[label].channel) for label in suggest.matching(typed, fights)]


def _fight_meant(ctx: Context, typed: str) -> Encounter:
    """By its channel, by a character who is in it, or by its name or label."""
    ctx.permissions.require_campaign_gm("end a fight from another channel")
    encounters = ctx.records.encounters
    fighters = (one.state.channel for one in ctx.records.characters if fold(one.name) == fold(typed))
    for channel in (typed.strip("<#> ").lower(), *fighters):
        if channel and channel in encounters:
            return encounters[channel]
    return pick(typed, _fights(ctx), "fight")


FightName = Annotated[
    str,
    Help(
        "A fight elsewhere: its name, its channel, or a character in it",
        suggest=_suggest_fights,
        name="fight",
    ),
]


@cog.command("encounter end", by=access.ANY_GM)
async def end(ctx: Context, which: FightName | None = None) -> Answer:
    """End the fight, with a summary and each character's repair bill."""
    if which is not None and (meant := _fight_meant(ctx, which)).channel != ctx.caller.channel:
        ctx.then(meant, lambda there: end(there, meant.channel))
        return Reply()
    if not ctx.encounter and ctx.records.encounters:
        raise Refusal("There is no encounter in this channel. To end one elsewhere, name it in fight.")
    fight = ctx.fight
    bills = {one.id: {} if one.dead else bill(fight.rules, one) for one in fight.roster if not one.monster}
    buttons = bill_buttons([(fight.combatants[id_], jobs) for id_, jobs in bills.items()])
    ctx.note(repairs.summary(Viewer.everyone(fight.rules.house).fight(fight), bills))
    buttons = [*deal_out(ctx, *spoils(fight)), *buttons]
    if in_hiding := fight.in_hiding:
        ctx.note(f"Still in hiding: {listed(one.name for one in in_hiding)}", *in_hiding)
    if unseen := [one for one in fight.roster if one.state.hidden and one.status != "up"]:
        ctx.note(
            f"Never shown, so no experience or loot: {listed(one.name for one in unseen)}\n"
            "-# To count them, `/undo` and then `/encounter set hidden:False`.",
            *unseen,
        )
    if warning := not_finished(regenerating(fight)):
        ctx.note("", secret=f"{warning}\n-# `/undo` takes up the fight again.")
    buttons = [gather(ctx), *buttons]
    ctx.records.end_fight(ctx.caller.channel)
    record = fight_record.button("Fight record", fight.encounter.id)
    again = start_next.button("Next fight", next(iter(fight.encounter.gms), ""), fight.rules.name, "0")
    return Report(buttons=(*buttons[:23], record, again))


@cog.button("end", "/encounter end", by=access.ANY_GM, style="primary")
async def end_decided(ctx: Context, fight_id: str) -> Answer:
    fight = pressed_fight(ctx, fight_id)
    if not fight.decided:
        raise Refusal("The fight is on again. /encounter end ends it all the same.")
    if warning := not_finished(regenerating(fight)):
        return private(f"{warning}\n-# `/encounter end` ends the fight all the same.")
    return await end(ctx)
