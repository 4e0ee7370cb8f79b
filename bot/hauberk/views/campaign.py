"""A campaign at a glance, and a copy of its stored data."""

import gzip
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, json

from hauberk.markup import bold, counted, escape, in_channel, lines, listed, mention
from hauberk.reply import File
from hauberk.storage.records import Directory, Entry, State
from hauberk.views.vitals import stage
from hauberk_rules.model.encounter import Encounter


def campaign(directory: Directory, id_: str, characters: int, fights: Iterable[Encounter]) -> str:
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


def restored(name: str, member: str, back: Sequence[str], lost: Sequence[str], ended: Sequence[str]) -> str:
    return lines(
        f"{mention(member)} has restored the campaign {bold(name)}.",
        f"It is played in {_channels(back)}." if back else "It has no channel.",
        f"Bound elsewhere since, or in use for a fight: {_channels(lost)}." if lost else None,
        f"That ends its fight in {_channels(ended)}." if ended else None,
        "-# A server GM adds a channel with `/campaign bind`." if lost or not back else None,
    )


def _channels(channels: Sequence[str], most: int = 20) -> str:
    more = f" and {len(channels) - most:,} more" if len(channels) > most else ""
    return ", ".join(map(in_channel, channels[:most])) + more


def contents(state: State) -> str:
    counts = {
        "character": sum(not one.monster for one in state.by_kind["combatant"].values()),
        "fight": len(state.by_kind["encounter"]),
        "monster": len(state.by_kind["monster"]),
        "prepared encounter": len(state.by_kind["prepared"]),
    }
    held = [counted(count, noun) for noun, count in counts.items() if count]
    return f"its {', '.join([*held, 'house rules'])} and log"


_COMPRESS_FROM = 2 * 1024**2


class CampaignData(Struct, frozen=True, omit_defaults=True):
    """What one campaign holds."""

    records: Mapping[str, Any]
    log: list[Entry]
    name: str | None = None  # the default campaign has none
    gms: Sequence[str] = ()
    channels: Sequence[str] = ()
    kept_until: int | None = None  # if it is deleted


def archive(campaigns: Sequence[CampaignData]) -> File:
    """The default campaign is at the top, and any others under `campaigns`."""
    document: dict[str, Any] = {"format": "hauberk-data", "version": 2}
    for each in campaigns:
        if each.name is None:
            document |= {"records": each.records, "log": each.log}
        elif each.log or each.gms or any(each.records.values()):
            document.setdefault("campaigns", []).append(each)
    data = json.format(json.encode(document))
    if len(data) < _COMPRESS_FROM:
        return File("hauberk-data.json", data)
    return File("hauberk-data.json.gz", gzip.compress(data, 6))
