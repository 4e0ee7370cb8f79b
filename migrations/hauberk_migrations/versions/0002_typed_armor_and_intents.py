"""Give armor a type, a slot an intent and a monster its kind, and tell names apart by what can be seen."""

import re
from functools import partial
from typing import Any

from alembic import op

from hauberk_migrations import documents
from hauberk_migrations.armor import typed_kind, with_typed_armor
from hauberk_migrations.names import UNSEEN, fold, numbered

revision = "0002"
down_revision = "0001"

Renames = dict[tuple[str, str], tuple[str, str]]  # by kind and key, the old name and the new


def upgrade() -> None:
    connection = op.get_bind()
    for server in documents.servers(connection):
        renames = _renames(documents.read(connection, server))
        documents.rewrite(connection, server, partial(_upgraded, renames))


def _upgraded(renames: Renames, kind: str, key: str, body: Any) -> tuple[str, Any]:
    old, new = renames.get((kind, key), ("", ""))
    if kind == "monster":  # the bestiary is keyed by name
        key = fold(new or key)
    if body is None:
        return key, None
    if new and body["name"] == old:
        body["name"] = new
    if kind == "combatant":
        body = _renamed(with_typed_armor(body, body["ruleset"]), "routine", "natural_attacks")
        if "owner" not in body:
            body["kind"] = re.sub(r" \d+$", "", body["name"])
    if kind == "encounter":
        body = _renamed(body, "barred", "banned")
        for slot in body.get("slots", ()):
            slot[4:] = [{"name": f"a Touch ({touch})"} for touch in slot[4:] if touch]
    if kind == "house":
        for ruleset, kinds in body.get("armor", {}).items():
            kinds[:] = [typed_kind(each, ruleset) for each in kinds]
    return key, body


def _renamed(body: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if field == old else field: value for field, value in body.items()}


def _renames(records: list[tuple[str, str, Any]]) -> Renames:
    """Number each name that cannot be seen, or that looks like another's."""
    renames = {}
    for shelf in ("combatant", "monster"):
        names = {key: body["name"] for kind, key, body in records if kind == shelf}
        taken = {"", *(fold(name) for name in names.values() if not UNSEEN.search(name))}
        for key, name in names.items():
            if UNSEEN.search(name) and fold(name) in taken:
                renames[shelf, key] = name, (name := numbered(name, taken))
            taken.add(fold(name))
    return renames
