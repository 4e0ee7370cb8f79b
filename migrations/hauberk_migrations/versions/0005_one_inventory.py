"""Put a combatant's weapons and armor in one list of items, and give a type to each cost that it has paid."""

import re
from typing import Any

from alembic import op

from hauberk_migrations import documents

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    connection = op.get_bind()
    for server in documents.servers(connection):
        documents.rewrite(connection, server, _upgraded)


def _upgraded(kind: str, key: str, body: Any) -> tuple[str, Any]:
    if kind != "combatant" or body is None:
        return key, body
    items = [{"item": "weapon"} | weapon for weapon in body.pop("weapons", ())]
    items += [{"item": "armor"} | piece for piece in body.pop("armor", ())]
    if items:
        body["items"] = items
    if "used" in body:
        body["used"] = [_daily_cost(name) for name in body["used"]]
    if "used" in body.get("bout", ()):
        body["bout"]["used"] = [["fight", name] for name in body["bout"]["used"]]
    return key, body


def _daily_cost(name: str) -> list[Any]:
    slot = re.fullmatch(r"(priest|wizard) ([1-9])", name)
    return ["slot", slot[1], int(slot[2])] if slot else ["day", name]
