"""One channel's fight and its loot, and encounters prepared ahead of play."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct, field

from hauberk_rules.data.monsters import Monster
from hauberk_rules.model import replace
from hauberk_rules.model.items import Items
from hauberk_rules.names import fold


class Intent(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a slot is kept for, named ahead of its count. One with a power goes off by itself."""

    name: str
    # A power without its name, so that no later change of rules can reach it.
    power_text: str | None = field(default=None, name="deed")
    level: int = 0  # the caster's
    targets: tuple[str, ...] = ()
    spell: bool = False
    left: str = ""  # to the GM
    by_gm: bool = False  # and so it may reach anyone


class Slot(Struct, frozen=True, array_like=True, gc=False):
    """One chance to act. The lowest rank goes first."""

    rank: tuple[int, ...]
    who: str
    nth: int  # which of its owner's slots this round, from 0
    count: int  # the number that is called out
    intent: Intent | None = None

    @property
    def goes_off(self) -> bool:
        return self.intent is not None and self.intent.power_text is not None

    @property
    def key(self) -> tuple[str, int]:
        return self.who, self.nth


class Lingering(Struct, frozen=True):
    """An area that befalls whoever is in it, as each round begins."""

    intent: Intent
    caster: str
    low: int  # its first place, and its last
    high: int
    until: int  # its last round

    def covers(self, id_: str, place: int, *, ground: bool) -> bool:
        """With the ground off, nobody is known to come or go."""
        return self.low <= place <= self.high if ground else id_ in self.intent.targets


class Encounter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    channel: str
    parent: str | None = None  # the channel that its thread is in
    name: str
    ruleset: str
    gms: tuple[str, ...]
    roster: tuple[str, ...] = ()  # in the order of joining
    seats: int = 0  # how many have ever joined
    banned: tuple[str, ...] = ()  # characters and players whom the GM has removed
    numbers: dict[str, int] = {}  # the last given to each kind of monster
    earned: int = 0  # the experience for beaten foes who have since been removed
    distance: int = 10  # feet from the party at which other sides arrive
    abreast: int | None = None  # how many of one side a place holds
    dropped: Items = ()  # what they wore and carried
    treasure: dict[str, str] = {}  # that of each prepared room that was loaded, as it was typed
    lingering: tuple[Lingering, ...] = ()
    summonable: dict[str, Monster] = {}  # the campaign's own entries that are called for, by folded name
    round: int = 0
    reminded: int = 0  # the last round in which the GM was reminded of the hidden
    noted: tuple[int, ...] = ()  # checksums of the monsters' notes that each GM has been shown
    left: dict[str, str] = {}  # what each spell or thing has left to the GM; empty once a GM has seen it
    slots: tuple[Slot, ...] = ()
    turn: int = 0  # an index into the slots; past their end when it is nobody's turn
    faces: dict[str, int] = {}  # the initiative d10 of each combatant or side
    totals: dict[str, int] = {}  # initiative that was typed in

    @property
    def slot(self) -> Slot | None:
        return self.slots[self.turn] if self.turn < len(self.slots) else None

    @property
    def past(self) -> tuple[Slot, ...]:
        return self.slots[: self.turn]

    @property
    def future(self) -> tuple[Slot, ...]:
        return self.slots[self.turn + 1 :]

    def arranged(self, past: Iterable[Slot], now: Slot | None, future: Iterable[Slot]) -> "Encounter":
        """Sort the slots to come. With none for now, the first of those has the turn."""
        before, after = list(past), sorted(future, key=attrgetter("rank"))
        return replace(self, slots=(*before, *([now] if now else []), *after), turn=len(before))


class Loot(Struct, frozen=True, omit_defaults=True):
    """What lies in one channel."""

    parent: str | None = None  # the channel that its thread is in
    items: Items = ()
    party: tuple[str, ...] = ()  # the ids of the characters of the last fight
    ruleset: str | None = None  # that fight's
    treasure: dict[str, str] = {}  # by room: secret, and no part of the items until the GM adds it
    changed: int = 0  # the time


class Band(Struct, frozen=True, omit_defaults=True):
    """So many of one kind."""

    monster: Monster | str  # a name is looked up on loading, so it follows the bestiary
    count: str = "1"  # a number or dice
    hit_points: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return self.monster if isinstance(self.monster, str) else self.monster.name


Line = tuple[Band, ...]  # empty, in a wandering table, for no encounter


class Prepared(Struct, frozen=True, omit_defaults=True):
    name: str
    lines: tuple[Line, ...]
    random: bool = False  # one line is picked
    die: str = ""  # a printed table's own; without one, each line is as likely as the next
    faces: tuple[tuple[int, int], ...] = ()  # each line's first and last on that die
    distance: int | None = None  # in feet
    abreast: int | None = None
    treasure: str = ""  # a list of things, whose dice are rolled when it is found
    behind: bool = False
    prose: str = ""  # a keyed room's own text, for the GM alone
    doubts: tuple[str, ...] = ()  # about how its text was read

    @property
    def dice(self) -> str:
        return self.die or f"d{len(self.lines)}"

    @property
    def rows(self) -> list[tuple[int, int, Line]]:
        """Each line, after the least and the most of the rolls that pick it."""
        faces = self.faces or [(face, face) for face in range(1, len(self.lines) + 1)]
        return [(*span, line) for span, line in zip(faces, self.lines, strict=True)]

    @property
    def blocks(self) -> list[Monster]:
        """The monsters that it holds itself."""
        return [band.monster for line in self.lines for band in line if not isinstance(band.monster, str)]

    @property
    def named(self) -> set[str]:
        """The folded names of the bestiary entries that it needs."""
        return {fold(band.monster) for line in self.lines for band in line if isinstance(band.monster, str)}
