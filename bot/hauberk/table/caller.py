"""Who is giving a command, and where."""

from collections.abc import Callable, Mapping

from msgspec import Struct


class Caller(Struct, frozen=True, kw_only=True):
    server: str
    channel: str
    parent: str | None = None  # the channel that this thread is in
    member: str
    name: str
    manages_server: bool = False
    has_role: Callable[[str], bool] = lambda role: False
    roles: Callable[[], Mapping[str, str]] | None = None  # the server's, id by name; the terminal has none
    token: str | None = None  # commands with the same token are carried out once
    show_progress: Callable[[str], None] = lambda text: None  # of slow work, to them alone
