"""The log, as one person may know it."""

from hauberk.storage.documents import Entry
from hauberk.viewer.viewer import Viewer


def ran(viewer: Viewer, entry: Entry) -> bool:
    """Whether they are GM of the fight that an entry belongs to."""
    if viewer.in_created_campaign:
        return viewer.campaign_gm
    return viewer.gm if entry.fight == viewer.fight_id else viewer.member in entry.gms


def is_preparation(entry: Entry) -> bool:
    """Whether it is for the campaign's GMs, whoever is running a fight in its channel."""
    return entry.command.startswith(("/bestiary", "/prepared"))


def text_for(viewer: Viewer, entry: Entry) -> str:
    """One who was answered privately knows what they were told, and a GM all of their own fight."""
    if entry.private and entry.member == viewer.member:
        insider = True
    elif not entry.fight or is_preparation(entry):
        insider = viewer.campaign_gm
    else:  # anyone may start a fight, which must not be a way to read others' secret rolls
        insider = ran(viewer, entry) and (viewer.campaign_gm or entry.command != "/roll")
    return entry.secret if entry.secret and insider else entry.public
