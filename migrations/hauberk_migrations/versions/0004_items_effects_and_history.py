"""Give a combatant one list of items, typed costs and effects as lines, and mend format 0001's undo records.

From this format on, a directory may hold deleted campaigns.
"""

import json
import re
from collections import defaultdict
from functools import partial
from typing import Any

import sqlalchemy as sa
from alembic import op

from hauberk_migrations import documents
from hauberk_migrations.documents import log
from hauberk_migrations.names import UNSEEN, first_fold, fold, numbered

revision = "0004"
down_revision = "0003"

_NAMED = ("combatant", "monster")
_NOW_A_TRIGGER = re.compile("^(aura|when struck|when attacked):")  # these were names like any other
_NOW_AN_OPENING = re.compile("^(while|when(?= slain:| hurt:| hurt by )) (?=[^(:]*:)")

Bearer = tuple[str, str, str]  # a record's kind and key, and its name as format 0001 folded it


def upgrade() -> None:
    connection = op.get_bind()
    _mark_endings_by_gms(connection)
    for server in documents.servers(connection):
        documents.rewrite(connection, server, partial(_upgraded, _renames(connection, server)))


def _upgraded(renames: dict[Bearer, str], kind: str, key: str, body: Any) -> tuple[str, Any]:
    if body is None:
        return key, body
    if kind in _NAMED and (name := renames.get(_bearer(kind, key, body))):
        body["name"] = name
        if kind == "monster":  # the bestiary is keyed by name
            key = fold(name)
    if kind in _NAMED and "abilities" in body:
        lines = (_NOW_A_TRIGGER.sub(r"\1 power:", line) for line in body["abilities"])
        body["abilities"] = [_NOW_AN_OPENING.sub(r"\1-", line) for line in lines]
    if kind == "combatant":
        _upgrade_combatant(body)
    elif kind == "encounter":
        # The answer to an undo could note a reminder of the hidden, which no undo record then accounted for.
        body.pop("reminded", None)
    return key, body


def _upgrade_combatant(body: Any) -> None:
    items = [{"item": "weapon"} | weapon for weapon in body.pop("weapons", ())]
    items += [{"item": "armor"} | piece for piece in body.pop("armor", ())]
    if items:
        body["items"] = items
    if "used" in body:
        body["used"] = [_daily_cost(name) for name in body["used"]]
    state = body.get("bout", {})
    if "used" in state:
        state["used"] = [["fight", name] for name in state["used"]]
    for effect in state.get("effects", ()):
        figures = {figure: effect.pop(figure, 0) for figure in ("hit", "damage", "defense", "saves")}
        lines = [f"{size:+} {figure}" for figure, size in figures.items() if size]
        if effect.pop("skip", False):
            lines.append("no turns")
        lines += effect.pop("marks", ())
        if lines:
            effect["lines"] = lines


def _daily_cost(name: str) -> list[Any]:
    slot = re.fullmatch(r"(priest|wizard) ([1-9])", name)
    return ["slot", slot[1], int(slot[2])] if slot else ["day", name]


def _mark_endings_by_gms(connection: sa.Connection) -> None:
    """Entries did not say whether their author was a server GM, but nobody else could end another's fight."""
    endings = sa.select(log.c.server, log.c.number, log.c.body).where(
        log.c.changes.is_not(None), log.c.body.contains("/encounter end")
    )
    for server, number, body in connection.execute(endings).all():
        entry = json.loads(body)
        if entry["command"] == "/encounter end" and entry["member"] not in entry.get("gms", ()):
            documents.amend_entry(connection, server, number, body=entry | {"by_gm": True})


def _renames(connection: sa.Connection, server: str) -> dict[Bearer, str]:
    """Number each name of the past that cannot be seen, or that has come to look like another's.

    Undo refuses to bring back a name that is taken, and cannot pass it. Migration 0002 saw only the present.
    """
    names = {
        _bearer(kind, key, body): body["name"]
        for kind, key, body in documents.read(connection, server)
        if kind in _NAMED
    }
    settled = set(names)
    for _, changes in documents.history(connection, server):
        for kind, key, *bodies in (change for change in changes if change[0] in _NAMED):
            both = {_bearer(kind, key, body): body["name"] for body in bodies if body}
            names |= both
            if kind == "monster" and len(both) > 1:  # one has replaced the other, so they must share a key
                settled |= both.keys()

    renames = {}
    taken = {fold(name) for name in names.values()}
    alike: dict[tuple[str, str], list[Bearer]] = defaultdict(list)
    for bearer in sorted(names, key=lambda it: (it not in settled, bool(UNSEEN.search(names[it])))):
        name = names[bearer]
        others = alike[bearer[0], fold(name)]
        if bearer in settled or (fold(name) and not any(_clash(bearer, other) for other in others)):
            others.append(bearer)
        else:
            renames[bearer] = numbered(name, taken)
            taken.add(fold(renames[bearer]))
    return renames


def _bearer(kind: str, key: str, body: Any) -> Bearer:
    return kind, key, first_fold(body["name"])


def _clash(one: Bearer, other: Bearer) -> bool:
    """Of two whose names look alike: bestiary entries by sharing a key, and combatants by being two."""
    (kind, key, spelling), (_, other_key, other_spelling) = one, other
    return spelling != other_spelling and (key == other_key if kind == "monster" else key != other_key)
