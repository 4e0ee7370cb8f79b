"""The log, on screen and as a file."""

import re
from collections.abc import Iterator
from itertools import groupby

from hauberk.markup import MENTION, escape, moment, plain, struck_out, utc
from hauberk.storage.documents import Entry

Told = tuple[Entry, str]

_TURN = "▶️ "
_TURNS_SHOWN = 8
_PLACE = re.compile(r"<(#|@&)\d+>")


def is_bare_turn(told: Told) -> bool:
    """Whether it says nothing but whose turn came next."""
    entry, text = told
    return text.startswith(_TURN) and "\n" not in text and not entry.undone


def on_screen(entries: list[Told]) -> str:
    """A long one is sent as a file, where a mention would be a number. So those known are named here too."""
    names = _names(entries)
    text = "\n".join(_paragraphs(entries))
    return MENTION.sub(lambda found: names.get(found[1], found[0]), text)


def as_file(entries: list[Told]) -> bytes:
    names = _names(entries)

    def named(text: str) -> str:
        text = _PLACE.sub(lambda found: "another channel" if found[1] == "#" else "a role", text)
        return plain(MENTION.sub(lambda found: names.get(found[1], "a member"), text))

    return "\n".join(
        f"{utc(entry.at)}  {plain(escape(entry.member_name))}  "
        f"{entry.command}{'  [UNDONE]' * entry.undone}\n{named(text)}\n"
        for entry, text in entries
    ).encode()


def _names(entries: list[Told]) -> dict[str, str]:
    """Each author's latest, by their id."""
    return {entry.member: escape(entry.member_name) for entry, _ in entries if entry.member}


def _paragraphs(entries: list[Told]) -> Iterator[str]:
    for bare, run in groupby(entries, is_bare_turn):
        if bare:
            yield _folded(list(run))
        else:
            for entry, text in run:
                yield f"{_heading([entry])}\n{struck_out(text) if entry.undone else text}"


def _folded(run: list[Told]) -> str:
    turns = [text.removeprefix(_TURN) for _, text in run]
    if len(turns) > _TURNS_SHOWN:
        turns[: 1 - _TURNS_SHOWN] = [f"{len(turns) + 1 - _TURNS_SHOWN} turns"]
    return f"{_heading([entry for entry, _ in run])}\n{_TURN}{' → '.join(turns)}"


def _heading(entries: list[Entry]) -> str:
    who = ", ".join(dict.fromkeys(escape(entry.member_name) for entry in entries))
    what = ", ".join(dict.fromkeys(escape(entry.command) for entry in entries))
    return f"-# {moment(entries[-1].at)} · {who} · {what}{' · undone' * entries[-1].undone}"
