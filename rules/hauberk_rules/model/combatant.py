"""Characters and monsters."""

from collections.abc import Callable
from typing import Any, Concatenate, Literal, ParamSpec

from msgspec import Struct, field

from hauberk_rules.data.classes import Share
from hauberk_rules.data.conditions import MARKS, QUICKENS, Mark
from hauberk_rules.data.items import ItemKind
from hauberk_rules.data.monsters import Size, Suggestion
from hauberk_rules.data.scores import Strength
from hauberk_rules.data.spells import SpellList
from hauberk_rules.data.weapons import DamageType, WeaponKind
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import Listed
from hauberk_rules.model.items import Hand, Item, Piece, Thing, Weapon, swapped

P = ParamSpec("P")

Out = Literal["fled", "surrendered"]
Status = Literal["up", "down", "dead", Out]
Facing = Literal["front", "shield-side", "weapon-side", "rear"]
Rank = Literal["front", "back"]

PARTY, FOES = "party", "foes"


class Effect(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """Lines of the ability language that one has for a while, under a name that all may know."""

    name: str
    until: int | None = None  # the last round that it lasts
    lines: tuple[str, ...] = ()  # as they are printed
    spares: str | None = None  # the side that the bearer does not attack
    lasting: bool = False  # beyond the fight
    each_round: str | None = None  # damage dice
    type: DamageType | None = None
    source: str | None = None  # the id of whoever does that damage
    spell: bool = False  # which runs on after the fight, until a rest
    by_player: bool = False  # laid by a character's ability; any other is the GM's
    level: int = 0  # its caster's, where that matters
    age: int = 0  # the rounds that have begun since, if it acts in them

    @property
    def marks(self) -> tuple[Mark, ...]:
        """Those of its lines that anyone can see at work."""
        return tuple(MARKS[line] for line in self.lines if line in MARKS)


class Activity(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a combatant has done in the current round. Slots are known by their `nth`."""

    attacked: bool = False
    was_attacked: bool = False
    spent: tuple[int, ...] = ()  # slots acted in
    ended: tuple[int, ...] = ()  # slots given up, or missed by joining late
    parries: tuple[Facing, ...] = ()
    used_offhand: bool = False
    wounded: bool = False
    casting: bool = False  # waiting for a spell's count
    distracted: bool = False  # by a failed save, while casting
    moved: int = 0  # feet
    shot: bool = False  # or cast, either of which leaves half a move
    hits: tuple[str, ...] = ()  # the blows that have landed in its latest attack, if a rider counts them


IDLE = Activity()


class LastSeen(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a character stood when it last acted, and who has attacked it since."""

    hp: int
    ep: int
    armor: int
    effects: tuple[str, ...] = ()
    attackers: tuple[str, ...] = ()
    others: bool = False  # whether there were more than those


class SpellSlot(Struct, frozen=True, array_like=True, gc=False, tag="slot"):
    spell_list: SpellList
    level: int
    spell: str = ""  # what it went on, if that was memorized

    def __str__(self) -> str:
        return f"{self.spell_list} {self.level} {self.spell}".rstrip()


class DailyUse(Struct, frozen=True, array_like=True, gc=False, tag="day"):
    power: str

    def __str__(self) -> str:
        return self.power


class OnceAFight(Struct, frozen=True, array_like=True, gc=False, tag="fight"):
    power: str
    rounds: int = 0  # after so many have ended, it comes back


class FromItem(Struct, frozen=True, gc=False):
    """Its charges, or else one of it."""

    kind: ItemKind


DailyCost = SpellSlot | DailyUse
Cost = DailyCost | OnceAFight | FromItem


class FightState(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """What belongs to a fight. Only burns, some effects and a habit of two weapons outlive it."""

    channel: str | None = None
    seat: int = 0  # the order of joining
    side: str = PARTY
    hidden: bool = False
    provisional: bool = False  # hidden since it came, and so yet to be given its number
    bleeding: bool = False
    burns: int = 0  # hit points lost that will not regenerate
    out: Out | None = None
    morale_checked: bool = False
    auto: bool = False
    target: str | None = field(default=None, name="quarry")  # the id of whom it goes for on auto
    used: tuple[OnceAFight, ...] = ()
    loosed: tuple[Item, ...] = ()  # shot or thrown, and lying on the ground
    stance: str | None = None  # None until one is chosen
    next_stance: str | None = None
    effects: tuple[Effect, ...] = ()
    last_seen: LastSeen | None = field(default=None, name="recollection")
    at: int | None = None  # feet along the line; None is the side's front rank
    engaged: str | None = None  # the id of whom it last struck at in melee
    came: int = 0  # its order among those engaged with that one
    circled: bool = False  # to that one's rear
    backstabbed: tuple[str, ...] = ()  # ids
    unharmed_by: tuple[str, ...] = ()  # the weapons that have been seen to hit it to no effect
    auras: tuple[str, ...] = ()  # the ids of those whose aura has befallen it
    summoner: str | None = None  # an id
    master: str | None = None  # the player whose character summoned it


class Edit(Struct, frozen=True, array_like=True, gc=False):
    what: str
    was: str
    now: str


class Downtime(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a character has done since its last fight, for the GM to hear of at the next."""

    days: int = 0
    hours: int = 0
    edits: tuple[Edit, ...] = ()


def _with_fields_of(
    part: Callable[P, Struct],
) -> Callable[[Callable[..., "Combatant"]], Callable[Concatenate["Combatant", P], "Combatant"]]:
    """Give a method the part's own signature, so that mypy checks the fields that it is asked to change."""
    return lambda method: method


class Combatant(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, cache_hash=True):
    id: str
    name: str
    ruleset: str
    kind: str = ""  # what a monster is one of, such as Orc
    owner: str | None = None  # None for a monster
    character_class: str | None = field(default=None, name="calling")  # or caste; several have / between
    level: int = 1  # the highest, or a monster's hit dice
    levels: tuple[int, ...] = ()  # one for each of several classes
    hit_die_bonus: int = 0  # the 3 of 4+3
    race: str | None = None
    thac0: int | None = None  # a monster's; a character's follows from class and level
    hp: int
    max_hp: int
    ep: int = 0
    max_ep: int = 0
    dead: bool = False
    strength: Strength = Strength()
    dexterity: int = 10
    constitution: int = 10
    wisdom: int = 10
    speed: int = 0
    size: Size = "medium"
    rank: Rank | None = None  # None to go by class and weapon
    repair: int = 10
    items: tuple[Item, ...] = ()  # kept `in_order`
    natural_attacks: tuple[WeaponKind, ...] = ()
    swings: int = 1  # blows with a weapon in one attack
    rate: tuple[int, int] | None = None  # a monster's printed slots in odd rounds, and in even ones
    specialty: str | None = None
    abilities: tuple[str, ...] = ()  # lines of the ability language
    memorized: tuple[Listed, ...] = ()  # with none, any spell of the class may be cast
    used: tuple[DailyCost, ...] = ()  # since the last day's rest
    morale: int | None = None
    xp: int | None = None  # a monster's worth, or a character's total
    share: Share | None = None  # of experience and coin; None is the usual one of its class
    note: str = ""
    suggestions: tuple[Suggestion, ...] = ()
    state: FightState = field(default=FightState(), name="bout")
    activity: Activity = IDLE
    downtime: Downtime = Downtime()

    @property
    def monster(self) -> bool:
        return self.owner is None

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "down" if self.hp <= 0 else self.state.out or "up"

    @property
    def health(self) -> int:
        """As much as anyone can see: from 0, down, to 4, unhurt."""
        hp, full = self.hp, self.max_hp
        return (hp > 0) + (hp > full / 4) + (hp > full / 2) + (hp == full)

    @property
    def at(self) -> int:
        state = self.state
        return state.at if state.at is not None else 0 if state.side == PARTY else 10

    @property
    def able(self) -> bool:
        """On its feet, and neither surprised, asleep nor held."""
        return self.status == "up" and not (self.state.effects and self.marked("no turns"))

    @property
    def helpless(self) -> bool:
        return self.hp <= 0 or bool(self.state.effects and self.marked("helpless"))

    @property
    def quickness(self) -> int:
        """Speed, as haste or slow leaves it."""
        effects = self.state.effects
        return self.speed + sum(QUICKENS.get(one.name, 0) for one in effects) if effects else self.speed

    @property
    def beaten(self) -> bool:
        """Off its feet or out of the fight, or a monster that lies helpless."""
        return self.status != "up" or bool(self.state.effects and self.monster and self.marked("helpless"))

    @property
    def gone(self) -> bool:
        """Beyond anyone's reach."""
        return self.dead or self.state.out == "fled"

    @property
    def class_levels(self) -> dict[str, int]:
        """The level in each class."""
        names = self.character_class.split("/") if self.character_class else []
        return dict(zip(names, self.levels or (self.level,), strict=False))

    @property
    def might(self) -> tuple[int, int]:
        return self.level, self.hit_die_bonus

    def marked(self, mark: Mark) -> Effect | None:
        """The effect that puts this mark on them, if any does."""
        for effect in self.state.effects:
            if mark in effect.lines:
                return effect
        return None

    @property
    def large(self) -> bool:
        return self.size in ("large", "huge", "gargantuan")

    # Every blow asks these several times, and `type(...) is` is much quicker than `isinstance` on a Struct.

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return tuple([item for item in self.items if type(item) is Weapon])

    @property
    def armor(self) -> tuple[Piece, ...]:
        return tuple([item for item in self.items if type(item) is Piece])

    @property
    def things(self) -> tuple[Thing, ...]:
        return tuple([item for item in self.items if type(item) is Thing])

    @property
    def worn(self) -> list[Piece]:
        return [item for item in self.items if type(item) is Piece and item.worn]

    def wearing(self, place: str) -> Piece | None:
        for item in self.items:
            if type(item) is Piece and item.place == place and item.worn:
                return item
        return None

    def holding(self, hand: Hand = "main") -> Weapon | None:
        """The weapon in that hand, unless it is broken."""
        for item in self.items:
            if type(item) is not Weapon:
                break  # weapons come first
            if item.hand == hand and not item.broken:
                return item
        return None

    def swap(self, old: Item, new: Item | None) -> "Combatant":
        """Put an item in the place of another, or with None be rid of it."""
        return replace(self, items=swapped(self.items, old, new))

    @_with_fields_of(FightState)
    def with_state(self, **changes: Any) -> "Combatant":
        return replace(self, state=replace(self.state, **changes))

    @_with_fields_of(Activity)
    def with_activity(self, **changes: Any) -> "Combatant":
        return replace(self, activity=replace(self.activity, **changes))

    @_with_fields_of(Downtime)
    def with_downtime(self, **changes: Any) -> "Combatant":
        return replace(self, downtime=replace(self.downtime, **changes))

    def as_seen(self) -> LastSeen:
        armor = sum(piece.points for piece in self.worn)
        return LastSeen(self.hp, self.ep, armor, tuple(effect.name for effect in self.state.effects))
