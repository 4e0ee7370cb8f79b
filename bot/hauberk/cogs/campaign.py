"""/campaign: giving a GM a campaign of their own on a shared server, and deleting or restoring one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from hauberk.campaign.transaction import check_return
from hauberk.cogs.data import KEPT_SECONDS
from hauberk.commands import Answer, Choice, Cog, Context, Help, MemberId, Options, access, suggest
from hauberk.markup import bold, counted, escape, in_channel, lines, listed, mention, moment, utc
from hauberk.reply import Message, NewEntry, Reply, WrongChannel, private
from hauberk.storage.records import KEPT_DAYS, PLAY, CampaignInfo, Deleted, Directory, State, serial_of
from hauberk.views.vitals import stage
from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.names import fold, pick, valid_name

cog = Cog(log=PLAY)

DEFAULT = "default"
MOST_BOUND = 1_000

Forum = Annotated[bool, Help("In a forum's post: take in the whole forum, and so each new post")]


def _ids(ctx: Context) -> dict[str, str]:
    """Each campaign's id, by its name."""
    created = {info.name: id_ for id_, info in ctx.records.directory.campaigns.items()}
    return created | {DEFAULT: ctx.caller.server}


CampaignName = Annotated[
    str, Help("Which campaign; default for the server's own", suggest=suggest.names(lambda ctx, _: _ids(ctx)))
]


@cog.command("campaign create", by=access.server_gm("create a campaign"))
async def create(
    ctx: Context,
    name: Annotated[str, Help("What to call it")],
    gm: Annotated[MemberId, Help("Who runs it; by default you")] | None = None,
    forum: Forum = False,
) -> Answer:
    """Give this channel a campaign of its own, with its own GMs, rules, characters and monsters."""
    name, first_gm = valid_name(name), gm or ctx.caller.member
    if fold(name) in map(fold, _ids(ctx)):
        raise Refusal(f"There is already a campaign called {name}. /campaign bind adds this channel to it.")
    _check_room(ctx)
    directory = ctx.records.directory
    if len(directory.stored) >= 2 * limits.CAMPAIGNS:
        first = min(deleted.until for deleted in directory.deleted.values())
        raise Refusal(
            f"A server stores at most {2 * limits.CAMPAIGNS} campaigns, counting deleted ones. "
            f"Restore one, or wait until {utc(first)}, when one is erased."
        )
    _rebind(ctx, ctx.server.create(CampaignInfo(name, (first_gm,))), forum=forum)
    where = f"{in_channel(_forum(ctx))} and its posts" if forum else "this channel and its threads"
    return _announce_final(
        f"### {escape(name)}\n{mention(first_gm)} runs a new campaign in {where}.",
        "-# It has its own characters, house rules and bestiary, and starts with none. "
        "Those made before stay in the other channels.",
        "-# `/campaign bind` adds a channel, and `/campaign gm` a co-GM.",
    )


def _check_room(ctx: Context) -> None:
    if len(ctx.records.directory.campaigns) >= limits.CAMPAIGNS:
        raise Refusal(f"A server has at most {limits.CAMPAIGNS} campaigns. Delete one first.")


@cog.command("campaign bind", by=access.server_gm("bind a channel"))
async def bind(ctx: Context, name: CampaignName, forum: Forum = False) -> Answer:
    """Make this channel, thread or forum part of a campaign."""
    id_ = pick(name, _ids(ctx), "campaign")
    info = ctx.records.directory.campaigns.get(id_)
    if id_ == ctx.records.campaign and not forum:
        raise Refusal("This channel is in that campaign already.")
    _rebind(ctx, id_, forum=forum)
    what = f"{in_channel(_forum(ctx))}, with its posts," if forum else "This channel"
    return _announce_final(f"{what} now belongs to {bold(info.name) if info else 'the default campaign'}.")


def _forum(ctx: Context) -> str:
    """A forum takes no commands itself, so it is reached through one of its posts."""
    if ctx.caller.parent is None:
        raise Refusal("This is no forum's post. Use forum:True in one, or leave it out for this channel.")
    return ctx.caller.parent


def _rebind(ctx: Context, id_: str, *, forum: bool) -> None:
    if forum:
        _move(ctx, _forum(ctx), None, id_)
    _move(ctx, ctx.caller.channel, ctx.caller.parent, id_)


def _move(ctx: Context, channel: str, parent: str | None, id_: str) -> None:
    caller, directory = ctx.caller, ctx.records.directory
    bound = directory.channels
    if (old := directory.campaign_of(caller.server, channel, parent)) != id_:
        leaving = ctx.server.campaigns[old]
        if leaving.info:
            ctx.permissions.require_gm_or_manager("take a channel from it", leaving.info)
        if leaving.encounter_in(channel):
            raise Refusal("A channel with a fight is not rebound. Finish it with /encounter end.")
        for encounter in leaving.encounters.values():
            if encounter.parent == channel and encounter.channel not in bound:
                raise WrongChannel("A thread of this channel has a fight. End that first.", encounter.channel)
    follows = bound.get(parent or "", caller.server) == id_
    if not follows and len(bound.keys() | {channel}) > MOST_BOUND:
        raise Refusal(f"At most {MOST_BOUND:,} channels are bound. A thread follows its parent unasked.")
    ctx.server.bind(channel, None if follows else id_)


@cog.command("campaign gm", by=access.gm_or_manager("name or remove its GMs"))
async def name_gm(
    ctx: Context,
    member: Annotated[MemberId, Help("Who")],
    remove: Annotated[bool, Help("They stop being a GM")] = False,
) -> Answer:
    """Name a co-GM of this campaign, or remove one."""
    info, records = _info(ctx), ctx.records
    if remove != (member in info.gms):
        raise Refusal(f"They are {'no' if remove else 'already a'} GM of {info.name}.")
    gms = tuple(gm for gm in info.gms if gm != member) if remove else (*info.gms, member)
    if len(gms) > limits.GMS:
        raise Refusal(f"A campaign has at most {limits.GMS} GMs.")
    if not gms and not ctx.caller.manages_server:
        raise Refusal(f"You are {info.name}'s only GM. Name another first, or use /campaign delete.")
    ctx.server.amend(records.campaign, replace(info, gms=gms))
    for channel, encounter in records.encounters.items():  # the first of a fight's GMs is pinged
        if (left := tuple(gm for gm in encounter.gms if gm in gms) or gms[:1]) != encounter.gms:
            records.fight_in(channel).encounter = replace(encounter, gms=left)
    return _announce_final(
        f"{mention(ctx.caller.member)} {'removes' if remove else 'names'} {mention(member)} "
        f"as a GM of {bold(info.name)}."
    )


@cog.command("campaign show", by=access.ANYONE)
async def show(ctx: Context) -> Answer:
    """See which campaign this channel is in, and the server's others."""
    records = ctx.records
    fights = records.encounters.values() if ctx.permissions.is_campaign_gm else ()
    return private(_describe(records.directory, records.campaign, len(records.characters), fights))


@cog.command("campaign delete", by=access.gm_or_manager("delete it"))
async def delete(ctx: Context, confirm: Annotated[bool, Help("Yes, delete it")] = False) -> Answer:
    """Delete this campaign and all that it holds. Asks first, and it can be restored for 30 days."""
    info, records = _info(ctx), ctx.records
    if not confirm:
        return private(
            f"This deletes {bold(info.name)} with {_contents(records.stored)}. "
            f"`/campaign restore` can bring it back for {KEPT_DAYS} days, and then it is erased.\n"
            "Press the button, or repeat with `confirm:True`.",
            confirm_deletion.button("Delete campaign", records.campaign),
        )
    until = ctx.now + KEPT_SECONDS
    ctx.server.delete(records.campaign, until, by_its_gm=ctx.caller.member in info.gms)
    return _announce_final(
        f"{mention(ctx.caller.member)} has deleted the campaign {bold(info.name)}. "
        f"{in_channel(ctx.caller.channel)} and its other channels are bound to it no longer.",
        f"-# `/campaign restore` brings it back until {moment(until)}. Then it is erased.",
    )


@cog.button("disband", "/campaign delete", by=access.gm_or_manager("delete it"), style="danger", once=True)
async def confirm_deletion(ctx: Context, campaign: str) -> Answer:
    if campaign != ctx.records.campaign:
        raise Refusal("This channel has left the campaign that the button was for.")
    return await delete(ctx, confirm=True)


def _restorable(ctx: Context) -> dict[str, str]:
    """The id of each deleted campaign that the caller may restore, by a name that tells it from the rest."""
    caller = ctx.caller
    names = {
        id_: deleted.info.name
        for id_, deleted in ctx.records.directory.deleted.items()
        if ctx.now < deleted.until
        and (caller.manages_server or (deleted.by_its_gm and caller.member in deleted.info.gms))
    }
    namesakes = Counter(map(fold, names.values()))
    return {
        name if namesakes[fold(name)] == 1 else f"{name} #{serial_of(id_)}": id_
        for id_, name in names.items()
    }


def _suggest_deleted(ctx: Context, typed: str, _: Options) -> list[Choice]:
    ids, deleted = _restorable(ctx), ctx.records.directory.deleted
    return [
        (f"{name}, kept until {utc(deleted[ids[name]].until)}", name) for name in suggest.matching(typed, ids)
    ]


def _require_restorer(ctx: Context, _: access.Values) -> None:
    if not _restorable(ctx):
        raise Refusal(
            f"There is no deleted campaign that you may restore. For {KEPT_DAYS} days, someone with "
            "Manage Server may restore any, and a campaign's GMs one that they deleted."
        )


_RESTORER = access.Access("its GMs, if one of them deleted it, or Manage Server", _require_restorer)


@cog.command("campaign restore", by=_RESTORER)
async def restore(
    ctx: Context,
    name: Annotated[str, Help("Which deleted campaign", suggest=_suggest_deleted)],
    rename: Annotated[str, Help("A new name, if its own has been taken")] | None = None,
    confirm: Annotated[bool, Help("Yes, end any fight of its own whose channel is taken")] = False,
) -> Answer:
    """Bring back a campaign that was deleted in the last 30 days, with its channels."""
    id_ = pick(name, _restorable(ctx), "deleted campaign")
    campaigns, deleted = ctx.server.campaigns, ctx.records.directory.deleted[id_]
    records, others = campaigns[id_], [each.stored for each in campaigns.values() if not each.deleted]
    name = deleted.info.name if rename is None else valid_name(rename)
    if fold(name) in map(fold, _ids(ctx)):
        raise Refusal(f"There is already a campaign called {name}. Give this one another name with rename.")
    _check_room(ctx)

    back = _still_free(ctx, deleted, others)
    ctx.server.restore(id_, replace(deleted.info, name=name), back)
    stranded = [
        fight
        for fight in records.encounters.values()
        if records.directory.campaign_of(ctx.server.id, fight.channel, fight.parent) != id_
    ]
    if stranded and not confirm:
        raise Refusal(
            f"Restoring it now would end {counted(len(stranded), 'fight')}. The channel of "
            f"{stranded[0].name} is bound to another campaign, or has another fight. "
            "Free it first, or repeat with confirm:True."
        )
    for fight in stranded:
        records.end_fight(fight.channel)
    check_return(records.result(), others)
    lost = [channel for channel in deleted.channels if channel not in back]
    return _announce_final(
        f"{mention(ctx.caller.member)} has restored the campaign {bold(name)}.",
        f"It is played in {_channels(back)}." if back else "It has no channel.",
        f"Bound elsewhere since, or in use for a fight: {_channels(lost)}." if lost else None,
        f"That ends its fight in {_channels([fight.channel for fight in stranded])}." if stranded else None,
        "-# A server GM adds a channel with `/campaign bind`." if lost or not back else None,
    )


def _still_free(ctx: Context, deleted: Deleted, others: list[State]) -> list[str]:
    """Those of its channels that have not been bound since, and have no fight in them or their threads."""
    bound = ctx.records.directory.channels
    fights = [fight for state in others for fight in state.by_kind["encounter"].values()]
    busy = {fight.channel for fight in fights} | {
        fight.parent for fight in fights if fight.channel not in bound
    }
    free = [channel for channel in deleted.channels if channel not in bound and channel not in busy]
    if len(bound) + len(free) > MOST_BOUND:
        raise Refusal(
            f"At most {MOST_BOUND:,} channels are bound. Give some back with /campaign bind default."
        )
    return free


def _info(ctx: Context) -> CampaignInfo:
    assert ctx.records.info, "only a created campaign has GMs of its own"
    return ctx.records.info


def _announce_final(*parts: str | None) -> Reply:
    """A public answer, for a change that /undo cannot take back."""
    text = lines(*parts)
    return Reply((Message(text),), NewEntry(text, text, undoable=False))


def _describe(directory: Directory, id_: str, characters: int, fights: Iterable[Encounter]) -> str:
    if info := directory.campaigns.get(id_):
        channels = map(in_channel, directory.channels_of(id_))
        heading = lines(
            f"### {escape(info.name)}",
            f"Run by {', '.join(map(mention, info.gms)) or 'nobody, until `/campaign gm` is used'}",
            f"Played in {', '.join(channels)}",
        )
    else:
        heading = (
            "### The default campaign\nRun by the server GMs, in every channel that is bound to no other"
        )
    others = [other.name for each, other in directory.campaigns.items() if each != id_]
    deleted = [each.info.name for each in directory.deleted.values()]
    return lines(
        heading,
        counted(characters, "character"),
        *(f"⚔️ {escape(fight.name)}, {stage(fight)}, in {in_channel(fight.channel)}" for fight in fights),
        f"-# Also on this server: {listed(others, 50)}" if others else None,
        f"-# Deleted, and kept for `/campaign restore`: {listed(deleted, 50)}" if deleted else None,
        None if directory.campaigns else "-# `/campaign create` gives a channel a campaign of its own.",
    )


def _channels(channels: Sequence[str], most: int = 20) -> str:
    more = f" and {len(channels) - most:,} more" if len(channels) > most else ""
    return ", ".join(map(in_channel, channels[:most])) + more


def _contents(state: State) -> str:
    counts = {
        "character": sum(not one.monster for one in state.by_kind["combatant"].values()),
        "fight": len(state.by_kind["encounter"]),
        "monster": len(state.by_kind["monster"]),
        "prepared encounter": len(state.by_kind["prepared"]),
    }
    held = [counted(count, noun) for noun, count in counts.items() if count]
    return f"its {', '.join([*held, 'house rules'])} and log"
