"""A fight from its start to its end."""

from typing import Annotated

from hauberk.cogs.auto import resumed
from hauberk.cogs.downtime import bill_buttons
from hauberk.cogs.history import fight_record
from hauberk.cogs.joining import join
from hauberk.cogs.prepared import Name as Prepared
from hauberk.cogs.prepared import load
from hauberk.cogs.turn import finish, my_turn, turn_buttons
from hauberk.commands import access, suggest
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report, announce
from hauberk.commands.cog import About, Choice, Cog, MemberId
from hauberk.commands.tickets import pressed_fight
from hauberk.markup import bold, escape, listed, mention
from hauberk.reply import Button, Message, Reply, private
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.viewer.viewer import Viewer
from hauberk.views import board, repairs
from hauberk.views.monsters import not_finished
from hauberk.views.words import stage
from hauberk_rules import limits
from hauberk_rules.acts.auto import can_play_on
from hauberk_rules.errors import Refusal
from hauberk_rules.gear.repair import bill
from hauberk_rules.names import fold, pick, valid_name
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.hiding import show
from hauberk_rules.turns.morale import regenerating, spoils

cog = Cog()


@cog.command("encounter start", by=access.STARTER)
async def start(
    table: Table,
    name: Annotated[str, About("What to call it")] = "Encounter",
    ruleset: o.RulesetName | None = None,
    prepared: Prepared | None = None,
) -> Answer:
    """Start a fight in this channel, with you as its GM."""
    if table.encounter:
        raise Refusal("This channel already has a fight. Finish it with /encounter end, or use a thread.")
    caller, rules = table.caller, table.records.rules(o.ruleset_named(ruleset))
    table.records.encounters[caller.channel] = Encounter(
        id=table.records.new_fight_id(),
        channel=caller.channel,
        parent=caller.parent,
        name=valid_name(name),
        ruleset=rules.name,
        gms=(caller.member,),
    )
    table.note(
        f"### {escape(valid_name(name))}\n{mention(caller.member)} is running a fight by {rules.title} rules."
    )
    if prepared is not None:
        await load(table, prepared)
    foes = "" if prepared else "adds foes with `/encounter add`, then "
    table.note(f"-# Players press Join. The GM {foes}rolls initiative.")
    return Report(private=prepared is not None, buttons=_board_buttons(table.fight))


@cog.command("encounter next", by=access.actor("who"))
async def next_turn(
    table: Table,
    who: Annotated[str, About("In open turn order, whose turn to end early", suggest=suggest.actors)]
    | None = None,
) -> Answer:
    """Roll initiative for round 1, or end the current turn."""
    fight = table.fight
    if who is None and table.authority.is_gm:
        if (current := fight.current) and can_play_on(fight):
            return resumed(table, current)
        fight.end_turn()
        return Report()
    actor = lookup.actor(table, who)
    if who is None and fight.slot_to_end(actor) not in (None, fight.encounter.slot):
        raise Refusal(f"It is not your turn to end. To give up your own, add who:{actor.name}.")
    return finish(table, actor)


@cog.button("begin", "/encounter next", by=access.GM)
async def begin(table: Table, fight_id: str) -> Answer:
    if pressed_fight(table, fight_id).encounter.round:
        raise Refusal("Initiative has already been rolled.")
    return await next_turn(table)


@cog.button("spring", "/encounter set", by=access.GM)
async def spring(table: Table, fight_id: str, monster: str) -> Answer:
    fight = pressed_fight(table, fight_id)
    if not (lurker := next((one for one in fight.lurking if one.id == monster), None)):
        raise Refusal("That monster is no longer in hiding.")
    show(fight, lurker)
    return Report()


@cog.command("encounter initiative", by=access.GM)
async def initiative(
    table: Table, who: o.Who, total: Annotated[int, About("Their initiative total", limits.MODIFIER)]
) -> Answer:
    """Replace someone's initiative, until it is next rolled."""
    fight = table.fight
    combatant = lookup.combatant(table, who)
    table.note(f"{bold(combatant.name)}'s initiative is set to {total}.", combatant)
    fight.set_initiative(combatant, total)
    return Report()


@cog.command("encounter status", by=access.ANYONE)
async def status(table: Table) -> Answer:
    """See the whole fight. The GM sees every number."""
    fight = table.fight
    slot = fight.encounter.slot
    buttons = turn_buttons(fight, slot) if slot and table.authority.is_gm else _board_buttons(fight)
    return private(board.status(table.authority.viewer.fight(fight)), *buttons)


def pinned_board(fight: Fight, room: int = board.BOARD_LENGTH) -> Message:
    seen = Viewer.everyone(fight.rules.house).fight(fight)
    return Message(board.board(seen, room), buttons=_board_buttons(fight))


def _board_buttons(fight: Fight) -> tuple[Button, ...]:
    id_ = fight.encounter.id
    if fight.encounter.round:
        return replace(my_turn.button("My turn", id_), style="primary"), replace(
            join.button("Join", id_), style="secondary"
        )
    return join.button("Join", id_), begin.button("Roll initiative", id_)


@cog.command("encounter gm", by=access.ANY_GM)
async def gm(
    table: Table,
    member: Annotated[MemberId, About("A co-GM to add; leave out to take the fight over")] | None = None,
    remove: Annotated[bool, About("They stop being a GM of this fight")] = False,
) -> Answer:
    """Name or remove a co-GM, or as a server GM take this fight over."""
    fight, me = table.fight, table.caller.member
    gms, who = fight.encounter.gms, member or me
    if who == me and not remove:
        if gms == (me,) or not table.authority.is_campaign_gm:
            raise Refusal("You are already this fight's GM. Name a member to add a co-GM.")
        fight.encounter = replace(fight.encounter, gms=(me,))
        return announce(table, f"{mention(me)} takes over as GM.")
    if table.records.charter:
        raise Refusal("Every GM of this campaign runs its fights. /campaign gm names or removes one.")
    table.authority.require_gm()
    if remove != (who in gms):
        raise Refusal("They are no GM here." if remove else "They are already a GM here.")
    if remove and len(gms) == 1:
        raise Refusal("A fight needs a GM. Name another first, or use /encounter end.")
    if remove and who == gms[0] != me:
        table.authority.require_campaign_gm("remove a fight's first GM")
    if not remove and len(gms) >= limits.GMS:
        raise Refusal(f"A fight has at most {limits.GMS} GMs.")
    fight.encounter = replace(
        fight.encounter, gms=tuple(it for it in gms if it != who) if remove else (*gms, who)
    )
    return announce(table, f"{mention(who)} is {'no longer' if remove else 'now'} a GM of this fight.")


def _fights(table: Table) -> dict[str, Encounter]:
    """The campaign's, each under a label that tells it from the others."""
    labelled = {}
    for it in table.records.encounters.values() if table.authority.is_campaign_gm else ():
        party = [one.name for id_ in it.roster if not (one := table.records.combatants[id_]).monster]
        labelled[f"{it.name[:40]} #{it.id}: " + ", ".join([stage(it), *party])[:40]] = it
    return labelled


def _suggest_fights(table: Table, typed: str, _: suggest.Options) -> list[Choice]:
    fights = _fights(table)
    return [(label, fights[label].channel) for label in suggest.matching(typed, fights)]


def _fight_meant(table: Table, typed: str) -> Encounter:
    """By its channel, by a character who is in it, or by its name or label."""
    table.authority.require_campaign_gm("end a fight from another channel")
    encounters = table.records.encounters
    fighters = (one.bout.channel for one in table.records.characters if fold(one.name) == fold(typed))
    for channel in (typed.strip("<#> ").lower(), *fighters):
        if channel and channel in encounters:
            return encounters[channel]
    return pick(typed, _fights(table), "fight")


@cog.command("encounter end", by=access.ANY_GM)
async def end(
    table: Table,
    which: Annotated[
        str,
        About(
            "A fight elsewhere: its name, its channel, or a character in it",
            suggest=_suggest_fights,
            name="fight",
        ),
    ]
    | None = None,
) -> Answer:
    """End the fight, with a summary and each character's repair bill."""
    if which is not None and (meant := _fight_meant(table, which)).channel != table.caller.channel:
        table.then(meant, lambda there: end(there, meant.channel))
        return Reply()
    if not table.encounter and table.records.encounters:
        raise Refusal("There is no encounter in this channel. To end one elsewhere, name it in fight.")
    fight = table.fight
    bills = {one.id: {} if one.dead else bill(fight.rules, one) for one in fight.roster if not one.monster}
    buttons = bill_buttons([(fight.combatants[id_], jobs) for id_, jobs in bills.items()])
    table.note(repairs.summary(Viewer.everyone(fight.rules.house).fight(fight), bills))
    _award(table)
    if lurking := fight.lurking:
        table.note(f"Still in hiding: {listed(one.name for one in lurking)}", *lurking)
    if warning := not_finished(regenerating(fight)):
        table.note("", secret=f"{warning}\n-# `/undo` takes up the fight again.")
    table.records.end_fight(table.caller.channel)
    return Report(buttons=(*buttons[:24], fight_record.button("Fight record", fight.encounter.id)))


@cog.button("end", "/encounter end", by=access.ANY_GM, style="primary")
async def end_decided(table: Table, fight_id: str) -> Answer:
    fight = pressed_fight(table, fight_id)
    if not fight.decided:
        raise Refusal("The fight is on again. /encounter end ends it all the same.")
    if warning := not_finished(regenerating(fight)):
        return private(f"{warning}\n-# `/encounter end` ends the fight all the same.")
    return await end(table)


def _award(table: Table) -> None:
    total, sharers = spoils(table.fight)
    if total and sharers:
        share = total // len(sharers)
        table.put(*(replace(one, xp=min((one.xp or 0) + share, limits.EXPERIENCE[1])) for one in sharers))
        table.note(f"⭐ **{total:,} XP**" + f", {share:,} each" * (len(sharers) > 1))
