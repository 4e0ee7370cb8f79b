"""An effect's figures and marks become lines of the ability language."""

from typing import Any

from alembic import op

from hauberk_migrations import documents

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    connection = op.get_bind()
    for server in documents.servers(connection):
        documents.rewrite(connection, server, _with_lines)


def _with_lines(kind: str, key: str, body: Any) -> tuple[str, Any]:
    if kind == "combatant" and body:
        for effect in body.get("bout", {}).get("effects", ()):
            figures = {figure: effect.pop(figure, 0) for figure in ("hit", "damage", "defense", "saves")}
            lines = [f"{size:+} {figure}" for figure, size in figures.items() if size]
            if effect.pop("skip", False):
                lines.append("no turns")
            lines += effect.pop("marks", ())
            if lines:
                effect["lines"] = lines
    return key, body
