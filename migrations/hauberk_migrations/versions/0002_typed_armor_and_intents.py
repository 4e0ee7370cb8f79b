"""Give armor a type, a slot an intent and a monster its kind, and tell names apart by what can be seen."""

import re
import unicodedata
from functools import partial
from itertools import count
from typing import Any

from alembic import op

from hauberk_migrations import documents
from hauberk_migrations.armor import typed_kind, with_typed_armor

revision = "0002"
down_revision = "0001"

# What no longer tells one name from another, and what never did.
_UNSEEN = re.compile(
    r"[\xad\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200e\u200f\u2060-\u2065\u206a-\u206f\u2800\u3164"
    r"\ufe00-\ufe0e\uffa0\ufff0-\ufffc\U00013441\U00013442\U00016fe4\U0001bca0-\U0001bca3\U0001d159"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_IGNORED = re.compile(r"[\s'‘’‛ʼ`′,_\u0300-\u036f\u200b-\u200d\ufe0f]|[-‐‑–—](?!\d)")

Renames = dict[tuple[str, str], tuple[str, str]]  # by kind and key, the old name and the new


def upgrade() -> None:
    connection = op.get_bind()
    for server in documents.servers(connection):
        renames = _renames(documents.read(connection, server))
        documents.rewrite(connection, server, partial(_upgraded, renames))


def _upgraded(renames: Renames, kind: str, key: str, body: Any) -> tuple[str, Any]:
    old, new = renames.get((kind, key), ("", ""))
    if kind == "monster":  # the bestiary is keyed by name
        key = _fold(new or key)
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


def _fold(name: str) -> str:
    return _IGNORED.sub("", _UNSEEN.sub("", unicodedata.normalize("NFKD", name).casefold()))


def _renames(records: list[tuple[str, str, Any]]) -> Renames:
    """Number each name that cannot be seen, or that looks like another's."""
    renames = {}
    for shelf in ("combatant", "monster"):
        names = {key: body["name"] for kind, key, body in records if kind == shelf}
        taken = {"", *(_fold(name) for name in names.values() if not _UNSEEN.search(name))}
        for key, name in names.items():
            if _UNSEEN.search(name) and _fold(name) in taken:
                seen = _UNSEEN.sub("", name)[:50].strip() or "Nameless"
                numbered = (f"{seen} {number}" for number in count(2))
                renames[shelf, key] = name, (name := next(one for one in numbered if _fold(one) not in taken))
            taken.add(_fold(name))
    return renames
