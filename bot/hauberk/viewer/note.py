"""What a command has to say for itself, among the events of the rules."""

from msgspec import Struct

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import Event


class Note(Struct, frozen=True):
    """A line of text. With nothing `public`, it is for the GM alone."""

    public: str
    secret: str | None = None  # for those who may see the subjects' numbers; with no subject, for the GM
    subjects: tuple[Combatant, ...] = ()


News = Event | Note
