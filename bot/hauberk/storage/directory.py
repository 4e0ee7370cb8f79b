"""A server's campaigns, and which of them each channel belongs to.

The default campaign is stored under the server's id, and a created one under `server/serial`. Each holds a
copy of the directory, and a change rewrites them all at once. So the version of the one campaign that a
command is played in also vouches that it was the right one, and for who its GMs are.

A deleted campaign keeps its rows for a while. No channel leads to it, but exports and erasure still reach it.
"""

from msgspec import Struct

SEPARATOR = "/"
KEPT_DAYS = 30  # of a deleted campaign


class Charter(Struct, frozen=True):
    name: str
    gms: tuple[str, ...]


class Deleted(Struct, frozen=True):
    charter: Charter
    channels: tuple[str, ...]  # those that were bound to it
    until: int  # the time at which it is to be erased
    by_its_gm: bool  # or else over their heads, by Manage Server


class Directory(Struct, frozen=True, omit_defaults=True):
    campaigns: dict[str, Charter] = {}  # those created, by id
    channels: dict[str, str] = {}  # the campaign of each that is bound
    deleted: dict[str, Deleted] = {}  # by id

    @property
    def stored(self) -> list[str]:
        """The ids of the created campaigns that have rows, in play or deleted."""
        return [*self.campaigns, *self.deleted]

    def channels_of(self, id_: str) -> tuple[str, ...]:
        return tuple(channel for channel, bound in self.channels.items() if bound == id_)

    def campaign_of(self, server: str, channel: str, parent: str | None) -> str:
        return self.channels.get(channel) or self.channels.get(parent or "") or server


def created_id(server: str, serial: int) -> str:
    return f"{server}{SEPARATOR}{serial}"


def serial_of(campaign: str) -> str:
    """Empty for a default campaign."""
    return campaign.partition(SEPARATOR)[2]
