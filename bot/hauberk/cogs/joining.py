"""Ways into a fight, none of which is a dead end."""

from hauberk.commands import access
from hauberk.commands import options as o
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import Cog
from hauberk.commands.tickets import pressed_fight
from hauberk.markup import bold, escape, lines
from hauberk.reply import Field, Message, Prompt, Reply, private
from hauberk.table import lookup, roster
from hauberk.table.table import Table
from hauberk.views import sheet
from hauberk.views.vitals import carried_over, pools, unarmed
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.combatants.edits import past_of
from hauberk_rules.errors import Refusal

cog = Cog()

_MOST_OFFERED = 24
_LONGEST_ABILITIES = 600  # characters


@cog.command("encounter join", by=access.ANYONE)
async def join_with(table: Table, character: o.Characters | None = None) -> Answer:
    """Bring characters into the fight."""
    if not (party := lookup.party(table, character, roster.available(table))):
        raise Refusal(
            f"Nobody is left for you to bring: all takes {table.fight.rules.title} characters "
            "who are alive, in no fight, and not removed from this one."
        )
    return bring(table, party)


def bring(table: Table, party: list[Combatant]) -> Report:
    for who in party:
        if roster.lift_ban(table, who):
            table.note(f"{bold(who.name)} may join again.")
            continue
        new, past = past_of(who)
        joins = f"{sheet.title(who)}, joins: {pools(who)}, {sheet.outfit(who)}{carried_over(who)}"
        table.note(
            lines(joins + " · new character" * new, _abilities(who), sheet.downtime(past), unarmed(who))
        )
        roster.admit(table, who)
    return Report()


def _abilities(who: Combatant) -> str | None:
    """Players write their own, so the table hears of them before they are used."""
    text = "; ".join(who.abilities)
    if len(text) > _LONGEST_ABILITIES:
        begun = escape(text[:_LONGEST_ABILITIES])
        return f"✨ {begun}… `/character sheet` has all {len(who.abilities)} abilities."
    return f"✨ {escape(text)}" if text else None


@cog.button("join", "/encounter join", by=access.ANYONE, style="primary")
async def join(table: Table, fight_id: str) -> Answer:
    rules = pressed_fight(table, fight_id).rules
    fit = [one for one in lookup.owned(table) if one.ruleset == rules.name and not one.dead]
    if not fit:
        return private(f"You have no {rules.title} character yet.", create_form.button("Create", fight_id))
    free = [one for one in fit if one.bout.channel is None]
    if len(free) < 2:
        return bring(table, (free or fit)[:1])
    return private(
        "Who joins?", *(join_as.button(one.name, fight_id, one.id) for one in free[:_MOST_OFFERED])
    )


@cog.button("join_as", "/encounter join", by=access.ANYONE, style="primary")
async def join_as(table: Table, fight_id: str, character: str) -> Answer:
    """Someone else who presses it brings a character of their own."""
    pressed_fight(table, fight_id)
    meant = [one for one in lookup.owned(table) if one.id == character]
    return bring(table, meant) if meant else await join.handler(table, fight_id)


@cog.button("create", "/character create", by=access.ANYONE, style="primary")
async def create_form(table: Table, fight_id: str) -> Answer:
    rules = pressed_fight(table, fight_id).rules
    fields = (
        Field("name", "Name"),
        Field(
            "class", "Class", about="It comes with a weapon and armor to suit.", choices=tuple(rules.classes)
        ),
        Field("level", "Level", value="1"),
        Field("hp", "Hit points", value="8"),
        *[Field("ep", "Evasion points", value="4")] * rules.has_evasion_points,
    )
    form = Prompt(
        "A new character", fields, "character create", {"ruleset": rules.name, "kit": True, "join": True}
    )
    typed = f"`/character create name:… class:… hp:… ruleset:{rules.name} kit:True join:True`"
    return Reply((Message(f"Type {typed}", private=True),), prompt=form)
