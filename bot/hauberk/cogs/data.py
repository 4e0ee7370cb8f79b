"""What is stored about a member or a server: handing it over, and erasing it. Both span its campaigns."""

from functools import partial
from typing import Annotated, Any, Literal

from hauberk.campaign.context import Context
from hauberk.campaign.records import Records
from hauberk.cogs.encounter import after_erasure
from hauberk.commands import access
from hauberk.commands.cog import Answer, Cog, Help
from hauberk.markup import counted
from hauberk.reply import File, Message, NewEntry, Reply, private
from hauberk.storage.erasure import without
from hauberk.storage.records import PERSONAL
from hauberk.views.campaign import CampaignData, archive
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant

cog = Cog(log=PERSONAL)

Scope = Annotated[Literal["mine", "server"], Help("Your own data, or with Manage Server the whole server's")]


@cog.command("data export", by=access.DATA_HOLDER, slow=True)
async def export(ctx: Context, scope: Scope = "mine") -> Answer:
    """Get a copy of everything stored about you, or about this server."""
    campaigns = ctx.server.campaigns.values()
    member = None if scope == "server" else ctx.caller.member

    async def gather() -> File:
        contents = [await _data_of(ctx, each, member) for each in campaigns]
        return await ctx.jobs.workers.in_thread(ctx.caller, archive, contents)

    file = ctx.jobs.wait(gather)
    about = "this server" if scope == "server" else "you here"
    return private(f"Here is everything that Hauberk stores about {about}.", file=file)


async def _data_of(ctx: Context, records: Records, member: str | None) -> CampaignData:
    entries, info = (await ctx.log.everywhere(records.campaign, member))[::-1], records.info
    name, gms = (info.name, info.gms) if info else (None, ())
    deleted = records.directory.deleted.get(records.campaign)
    kept_until = deleted.until if deleted else None
    if member is None:
        by_kind: dict[str, Any] = {
            kind: it for kind, it in records.stored.by_kind.items() if kind != "directory"
        }
        channels = deleted.channels if deleted else records.directory.channels_of(records.campaign)
        return CampaignData(by_kind, entries, name, gms, channels, kept_until)
    own = {
        # The order of joining would count the hidden.
        "combatant": {one.id: one.with_state(seat=0) for one in _characters(records, member)},
        "member": {member: records.members[member]} if member in records.members else {},
        "macros": {member: records.macros[member]} if member in records.macros else {},
    }
    # An entry keeps only what its author was told at the time.
    told = [entry if entry.private else replace(entry, secret=None) for entry in entries]
    return CampaignData(own, told, name, [gm for gm in gms if gm == member], kept_until=kept_until)


@cog.command("data delete", by=access.DATA_HOLDER)
async def delete(
    ctx: Context, scope: Scope = "mine", confirm: Annotated[bool, Help("Yes, erase it for good")] = False
) -> Answer:
    """Erase everything stored about you, or about this server. Asks first."""
    server = ctx.server
    if not confirm:
        return private(
            f"This erases {_at_stake(ctx, scope)}, and cannot be undone.\n"
            "Press the button, or repeat with `confirm:True`.",
            erase.button("Erase for good", scope, ctx.caller.member),
        )
    if scope == "server":
        default, *created = server.campaigns.values()
        for records in created:
            server.dissolve(records.campaign)
        default.erase()
    else:
        for records in server.campaigns.values():
            _erase_member(ctx, records)
    return Reply((Message("It is erased.", private=True),), NewEntry("", "", erases=scope))


@cog.button("erase", "/data delete", by=access.DATA_HOLDER, style="danger", once=True)
async def erase(ctx: Context, scope: str, member: str) -> Answer:
    if member != ctx.caller.member:
        raise Refusal("That button is someone else's.")
    return await delete(ctx, "server" if scope == "server" else "mine", confirm=True)


def _at_stake(ctx: Context, scope: str) -> str:
    campaigns = ctx.server.campaigns.values()
    everywhere = ", in every campaign on this server" if len(campaigns) > 1 else ""
    if ctx.records.directory.deleted:
        everywhere += ", deleted ones included"
    if scope == "server":
        characters = counted(sum(len(records.characters) for records in campaigns), "character")
        return f"all {characters}, every fight, the bestiary, the house rules and the log{everywhere}"
    own = sum(len(_characters(records, ctx.caller.member)) for records in campaigns)
    return f"your {counted(own, 'character')}, your macros, and your name and rolls in the log{everywhere}"


def _characters(records: Records, member: str) -> list[Combatant]:
    return [one for one in records.characters if one.owner == member]


def _erase_member(ctx: Context, records: Records) -> None:
    me, info = ctx.caller.member, records.info
    names = {one.id: one.name for one in _characters(records, me)}
    for id_ in names:
        del records.combatants[id_]
    for kept in (records.members, records.macros):
        if me in kept:
            del kept[me]
    if info and me in info.gms:
        ctx.server.amend(records.campaign, replace(info, gms=tuple(gm for gm in info.gms if gm != me)))
    for channel, encounter in records.encounters.items():
        if (rest := without(encounter, me, names)) == encounter:
            continue
        records.fight_in(channel).encounter = rest
        leavers = [names[id_] for id_ in encounter.roster if id_ in names]
        their_turn = encounter.slot is not None and encounter.slot.who in names
        if records.deleted:  # its channel is another campaign's, so there is nobody to tell
            if their_turn:
                records.fight_in(channel).pass_on(rest.turn)
        elif leavers or me in encounter.gms:
            ctx.then(rest, partial(after_erasure, leavers=leavers, their_turn=their_turn), unsigned=True)
