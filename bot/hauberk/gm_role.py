"""The one setting that is the server's, and no rule of combat: who its GMs are."""

from hauberk_rules.house.rules import Rule
from hauberk_rules.house.values import Values


class _Role(Values[str | None]):
    """A role's id. Only the caller can tell which roles there are."""

    allowed = "a role, or none"

    def accept(self, typed: str, current: str) -> str | None:
        return typed

    def read(self, setting: str) -> str | None:
        return None if setting == "none" else setting


GM_ROLE = Rule("gm-role", "Who is a server GM, besides those with Manage Server", _Role(), "none")
