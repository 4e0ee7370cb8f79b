"""What a handler returns: a finished reply, or a request to report the table's news."""

from msgspec import Struct

from hauberk.reply import Button, Message, Reply, ToLog
from hauberk.table.table import Table


class Report(Struct, frozen=True, kw_only=True):
    private: bool = False  # the command's options hold secrets, which Discord would show with a public reply
    buttons: tuple[Button, ...] = ()
    undoes: int | None = None
    plays_on: bool = False  # if it is the turn of someone on auto, even though it was so before
    new_turn: bool = False  # the turn is to be called, even though it was so before


Answer = Reply | Report


def announce(table: Table, text: str, *buttons: Button) -> Report:
    table.note(text)
    return Report(buttons=buttons)


def confide(text: str, *, undoable: bool = True) -> Reply:
    """Answer privately, with a record that only the GM and the caller can read."""
    return Reply((Message(text, private=True),), ToLog("", text, undoable=undoable))
