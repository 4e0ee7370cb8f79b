"""A server's campaigns, and which of them each channel belongs to.

The default campaign is stored under the server's id, and a created one under `server/serial`. Each holds a
copy of the directory, and a change rewrites them all at once. So the version of the one campaign that a
command is played in also vouches that it was the right one, and for who its GMs are.
"""

from msgspec import Struct

SEPARATOR = "/"


class Charter(Struct, frozen=True):
    name: str
    gms: tuple[str, ...]


class Directory(Struct, frozen=True, omit_defaults=True):
    campaigns: dict[str, Charter] = {}  # those created, by id
    channels: dict[str, str] = {}  # the campaign of each that is bound

    def campaign_of(self, server: str, channel: str, parent: str | None) -> str:
        return self.channels.get(channel) or self.channels.get(parent or "") or server


def created_id(server: str, serial: int) -> str:
    return f"{server}{SEPARATOR}{serial}"


def serial_of(campaign: str) -> str:
    """Empty for a default campaign."""
    return campaign.partition(SEPARATOR)[2]
