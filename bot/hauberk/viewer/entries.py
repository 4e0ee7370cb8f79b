"""The log, as one person may know it."""

from hauberk.storage.documents import Entry
from hauberk.viewer.viewer import Viewer


def ran(viewer: Viewer, entry: Entry) -> bool:
    """Whether they are GM of the fight that an entry belongs to."""
    return viewer.gm if entry.fight == viewer.fight_id else viewer.member in entry.gms


def reading(viewer: Viewer, entry: Entry) -> str:
    """One who was answered privately knows what they were told, and a GM all of their own fight."""
    if entry.private and entry.member == viewer.member:
        insider = True
    elif entry.fight and not entry.command.startswith("/bestiary"):
        insider = ran(viewer, entry)
    else:
        insider = viewer.server_gm
    return entry.secret if entry.secret and insider else entry.public
