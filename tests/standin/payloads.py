"""The JSON that Discord sends, cut down to what discord.py reads."""

from itertools import count

APPLICATION = "100000000000000001"
EPHEMERAL = 64

_WHEN = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_ticks = count(1 << 38)


def snowflake():
    """A new id. Those made one after another fall on consecutive shards."""
    return str(next(_ticks) << 22)


def user(id_, name):
    return {"id": id_, "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Hauberk") | {"bot": True}

APPLICATION_INFO = {
    "id": APPLICATION, "name": "Hauberk", "description": "", "icon": None, "bot_public": True,
    "bot_require_code_grant": False, "owner": BOT, "verify_key": "", "flags": 0,
}  # fmt: skip


def member(id_, name, permissions, roles):
    return {
        "user": user(id_, name),
        "roles": roles,
        "joined_at": _WHEN,
        "flags": 0,
        "permissions": permissions,
    }


def channel(id_, guild, thread):
    found = {"id": id_, "guild_id": guild, "type": 0, "name": "table", "position": 0}
    if thread:
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
        found |= {"type": 11, "parent_id": guild, "owner_id": APPLICATION, "thread_metadata": metadata}
        found |= {"message_count": 0, "member_count": 1}
    return found


def guild(id_):
    return {"id": id_, "name": "Guild", "owner_id": APPLICATION, "member_count": 1, "unavailable": False}


def message(id_, channel_id, body):
    return {
        "id": id_, "channel_id": channel_id, "author": BOT, "type": 0, "timestamp": _WHEN,
        "content": body.get("content") or "", "embeds": body.get("embeds") or [],
        "components": body.get("components") or [], "flags": body.get("flags") or 0,
    }  # fmt: skip


def option(name, value):
    return {"name": name.rstrip("_").replace("_", "-"), "type": _OPTION_TYPES[type(value)], "value": value}


def command(name, options):
    root, _, leaf = name.partition(" ")
    nested = [{"name": leaf, "type": 1, "options": options}] if leaf else options
    return {"id": APPLICATION, "name": root, "type": 1, "options": nested}


def attachment(id_, url, size):
    return {"id": id_, "filename": url.rpartition("/")[2], "size": size, "url": url, "proxy_url": url}
