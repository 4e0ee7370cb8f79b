"""A fight from its start to its end."""

from typing import Annotated

from hauberk.cogs.turn_buttons import finish, pressed_fight
from hauberk.commands import options as o
from hauberk.commands import suggest
from hauberk.commands.cog import About, Cog, MemberId
from hauberk.commands.report import announce, note, note_renaming, report
from hauberk.markup import bold, escape, lines, mention
from hauberk.reply import Button, Reply, private
from hauberk.table import lookup, roster
from hauberk.table.permissions import gm_fight, require_control, require_server_gm, require_turn
from hauberk.table.table import Table
from hauberk.views import board, repairs, sheet, turn
from hauberk.views.eyes import Eyes
from hauberk.views.vitals import pools
from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.house.rules import GM_ROLE
from hauberk_rules.names import valid_name
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter

cog = Cog()

MOST_GMS = 8


@cog.command("encounter start")
async def start(
    table: Table,
    name: Annotated[str, About("What to call it")] = "Encounter",
    ruleset: o.RulesetName | None = None,
) -> Reply:
    """Start a fight in this channel, with you as its GM."""
    if table.house[GM_ROLE]:
        require_server_gm(table, "start an encounter here")
    if table.encounter:
        raise Refusal("This channel already has a fight. Finish it with /encounter end, or use a thread.")
    caller, rules = table.caller, table.rules(o.ruleset_named(ruleset))
    table.shelf("encounter")[caller.channel] = Encounter(
        id=str(table.number),
        channel=caller.channel,
        name=valid_name(name),
        ruleset=rules.name,
        gms=(caller.member,),
    )
    return announce(
        table,
        f"### {escape(valid_name(name))}\n{mention(caller.member)} is running a {rules.title} fight.\n"
        "-# Players press Join. The GM adds foes with `/encounter add`, then rolls initiative.",
        *board.board_buttons(table.fight),
    )


@cog.command("encounter join")
async def join_with(table: Table, character: o.Character | None = None) -> Reply:
    """Bring a character into the fight."""
    who = lookup.character(table, character)
    if roster.lift_bar(table, who):
        return announce(table, f"{bold(who.name)} may join again.")
    note(table, lines(f"{sheet.title(who)}, joins: {pools(who)}, {sheet.outfit(who)}", sheet.downtime(who)))
    roster.admit(table, who)
    note_renaming(table, roster.make_way(table, who))
    return report(table)


@cog.button("/encounter join")
async def join(table: Table, id_: str) -> Reply:
    pressed_fight(table, id_)
    return await join_with(table)


@cog.command("encounter remove")
async def remove(table: Table, who: o.Who) -> Reply:
    """Take someone out of the fight."""
    gm_fight(table)
    leaver = lookup.combatant(table, who)
    note(table, f"{bold(leaver.name)} leaves the fight.", about=leaver)
    roster.dismiss(table, leaver)
    return report(table)


@cog.command("encounter next")
async def next_turn(
    table: Table,
    who: Annotated[str, About("In open turn order, whose turn to end early", suggest=suggest.actors)]
    | None = None,
) -> Reply:
    """Roll initiative for round 1, or end the current turn."""
    fight = table.fight
    if who is None and table.is_gm:
        fight.end_turn()
        return report(table)
    actor = lookup.actor(table, who)
    require_control(table, actor)
    slot = require_turn(table, actor)
    if who is None and slot != fight.encounter.slot:
        raise Refusal(f"It is not your turn to end. To give up your own, add who:{actor.name}.")
    return finish(table, slot)


@cog.button("/encounter next")
async def begin(table: Table, id_: str) -> Reply:
    if pressed_fight(table, id_).encounter.round:
        raise Refusal("Initiative has already been rolled.")
    gm_fight(table)
    return await next_turn(table)


@cog.command("encounter initiative")
async def initiative(
    table: Table, who: o.Who, total: Annotated[int, About("Their initiative total", limits.MODIFIER)]
) -> Reply:
    """Replace someone's initiative for this round."""
    fight = gm_fight(table)
    combatant = lookup.combatant(table, who)
    note(table, f"{bold(combatant.name)}'s initiative is set to {total}.", about=combatant)
    fight.set_initiative(combatant, total)
    return report(table)


@cog.command("encounter status")
async def status(table: Table) -> Reply:
    """See the whole fight. The GM sees every number."""
    fight = table.fight
    slot = fight.encounter.slot
    buttons = turn.buttons(fight, slot) if slot and table.is_gm else board.board_buttons(fight)
    return private(board.status(fight, Eyes.of(table.house, gm=table.is_gm)), *buttons)


@cog.command("encounter gm")
async def gm(
    table: Table,
    member: Annotated[MemberId, About("A co-GM to add; leave out to take the fight over")] | None = None,
) -> Reply:
    """Name a co-GM, or as a server GM take this fight over."""
    fight, me = table.fight, table.caller.member
    if member in (None, me):
        if table.is_gm:
            raise Refusal("You are already this fight's GM. Name a member to add a co-GM.")
        require_server_gm(table, "take over a fight")
        fight.encounter = replace(fight.encounter, gms=(me,))
        return announce(table, f"{mention(me)} takes over as GM.")
    gms = gm_fight(table).encounter.gms
    if member in gms or len(gms) >= MOST_GMS:
        raise Refusal(
            "They are already a GM here." if member in gms else f"A fight has at most {MOST_GMS} GMs."
        )
    fight.encounter = replace(fight.encounter, gms=(*gms, member))
    return announce(table, f"{mention(str(member))} is now a GM of this fight.")


@cog.command("encounter end")
async def end(table: Table) -> Reply:
    """End the fight, with a summary and each character's repair bill."""
    fight = table.fight if table.is_server_gm else gm_fight(table)
    text, buttons = repairs.summary(fight.rules, fight.encounter, fight.roster)
    table.end_fight(table.caller.channel)
    return announce(table, text, *buttons[:24], Button("Fight record", "record", (fight.encounter.id,)))
