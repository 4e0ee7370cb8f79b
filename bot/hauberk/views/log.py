"""The log, on screen and as a file."""

from datetime import UTC, datetime

from hauberk.markup import escape, plain, struck_out
from hauberk.storage.documents import Entry

Told = tuple[Entry, str]


def on_screen(entries: list[Told]) -> str:
    return "\n".join(
        f"-# {escape(entry.member_name)} · {escape(entry.command)}{' · undone' * entry.undone}\n"
        + (struck_out(text) if entry.undone else text)
        for entry, text in entries
    )


def as_file(entries: list[Told]) -> bytes:
    return "\n".join(
        f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S} UTC  {plain(escape(entry.member_name))}  "
        f"{entry.command}{'  [UNDONE]' * entry.undone}\n{plain(text)}\n"
        for entry, text in entries
    ).encode()
