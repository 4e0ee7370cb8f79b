"""What a line of the ability language says, once read.

A new step is declared here, as `Worded`, and carried out in `combat/steps.py`. A new passive line is declared
in the same way, and summed up in `language/traits.py`. A new tag is a field of `Power`, and a row of `TAGS`.
"""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.conditions import CAUSES, DAMAGE_TYPES, HARMS, Mark
from hauberk_rules.data.saves import SaveName
from hauberk_rules.data.spells import SpellList
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.dice import parse

Figure = Literal["hit", "damage", "defense", "saves"]
FIGURES: tuple[Figure, ...] = get_args(Figure)


class Worded:
    """A passive line or a step that is read, printed and offered as an example by the words that it declares.

    In `words`, each `{field:example}` stands for an `Amount`, a number annotated with its bounds, or a list
    annotated with its table of spellings. Of several forms the fullest comes last, and is tried first.
    """

    __slots__ = ()
    words: ClassVar[tuple[str, ...]]
    spellings: ClassVar[tuple[str, ...]] = ()  # patterns to read instead, where it may be typed in other ways


class Amount(Struct, frozen=True):
    """Dice or a number, and more of them for each level: `1d3 plus 2 per level (at most 10)`."""

    base: str = ""
    each: str = ""
    levels: int = 1  # for each lot
    or_part: bool = False  # whether the levels left over give a lot too
    most: int | None = None  # lots
    own: Literal["current", "max"] | None = None  # damage may instead be the user's hit points

    def lots(self, level: int) -> int:
        level = min(level, limits.LEVEL[1])  # which keeps any amount within what one roll may hold
        lots = (level + self.or_part * (self.levels - 1)) // self.levels
        return min(lots, self.most or lots)

    def number(self, level: int) -> int:
        """For one that holds no dice."""
        return int(self.base or 0) + int(self.each or 0) * self.lots(level)

    def notation(self, level: int) -> str:
        return "+".join(filter(None, (self.base, times(self.each, self.lots(level))))) or "0"


class Length(Struct, frozen=True):
    """`10 yards plus 10 per level`."""

    amount: Amount  # with no dice
    unit: Literal["feet", "yards"] = "feet"

    def feet(self, level: int) -> int:
        return self.amount.number(level) * (3 if self.unit == "yards" else 1)


def times(lot: str, count: int) -> str:
    """Three lots of `1d4+1` are `3d4+3`."""
    if not (lot and count):
        return ""
    if not parse(lot).dice:
        return str(int(lot) * count)
    dice, _, rest = lot.partition("d")
    sides, sign, bonus = rest.partition("-" if "-" in rest else "+")
    return f"{int(dice) * count}d{sides}" + (f"{sign}{int(bonus) * count}" if bonus else "")


# Passive lines


class Modifier(Struct, frozen=True):
    amount: int
    figure: Figure
    against: tuple[str, ...] = ()  # for saves


class Immune(Struct, Worded, frozen=True):
    words = ("immune to {harms:fire, sleep}",)
    harms: Annotated[tuple[str, ...], HARMS]


class HalfFrom(Struct, Worded, frozen=True):
    words = ("half from {types:slashing, piercing}",)
    spellings = ("half(?: damage)? from {types}",)
    types: Annotated[tuple[DamageType, ...], DAMAGE_TYPES]


class DoubleFrom(Struct, Worded, frozen=True):
    words = ("double from {types:fire}",)
    spellings = ("double(?: damage)? from {types}",)
    types: Annotated[tuple[DamageType, ...], DAMAGE_TYPES]


class Needs(Struct, Worded, frozen=True):
    words = ("needs silver", "needs +{plus:2}")
    spellings = ("needs silver", r"needs \+ ?{plus}")
    plus: Annotated[int, (1, 9)] = 0


class Resistance(Struct, Worded, frozen=True):
    words = ("magic resistance {percent:25}%", "resists {causes:sleep, charm} {percent:90}%")
    spellings = ("magic resistance {percent} ?%", "resists {causes} {percent} ?%")
    percent: Annotated[int, (1, 100)]
    causes: Annotated[tuple[str, ...], {cause: cause for cause in CAUSES}] = ()


class Undead(Struct, Worded, frozen=True):
    words = ("undead",)


class Surprises(Struct, Worded, frozen=True):
    words = ("surprises -{penalty:2}",)
    spellings = ("surprises? - ?{penalty}",)
    penalty: Annotated[int, (1, 9)]  # on the other side's die


class Regenerates(Struct, Worded, frozen=True):
    words = ("regenerates {points:3}", "regenerates {points:3} unless {unless:fire, acid}")
    spellings = ("regenerates {points}", r"regenerates {points}\b ?,? ?unless {unless}")
    points: Annotated[int, (1, 999)]
    unless: Annotated[tuple[DamageType, ...], DAMAGE_TYPES] = ()


class Flies(Struct, Worded, frozen=True):
    words = ("flies",)


class Moves(Struct, Worded, frozen=True):
    words = ("move {points:15}",)
    points: Annotated[int, (0, 99)]


WordedLine = (
    Immune | HalfFrom | DoubleFrom | Needs | Resistance | Undead | Regenerates | Flies | Moves | Surprises
)


# Steps


class SavingThrow(Struct, frozen=True):
    against: SaveName
    bonuses: tuple[int, ...] = ()  # with one target, two, and so on; the last serves for any more
    from_hit_dice: int = 0  # the weaker get no save


class _Step(Struct, frozen=True, kw_only=True):
    helps: ClassVar[bool] = False  # whether it may befall another player's character with pvp off
    spares: tuple[str, ...] = ()  # races, kinds of monster, undead, large, friends or foes


class DealDamage(_Step, frozen=True):
    amount: Amount
    type: DamageType | None = None
    for_half: SavingThrow | None = None
    split: bool = False  # the lots are dealt out among the targets


class DamageEachRound(_Step, frozen=True):
    dice: str
    type: DamageType | None = None
    rounds: Amount | None = None


class ApplyEffect(_Step, frozen=True):
    name: str
    terms: tuple[Modifier | Mark, ...] = ()
    rounds: Amount | None = None
    lasting: bool = False


class Heal(_Step, Worded, frozen=True):
    words = ("heal {amount:1d8}",)
    spellings = ("heals? {amount}",)
    helps = True
    amount: Amount


class Drain(_Step, Worded, frozen=True):
    words = ("drain {levels:1}",)
    spellings = (r"drains? {levels}(?: levels?)?(?! rounds?\b)",)  # with rounds, it is an effect's name
    levels: Annotated[int, limits.LEVEL]


class WearArmor(_Step, Worded, frozen=True):
    words = ("wear {points:10}",)
    points: Annotated[int, limits.HIT_POINTS]


class RuinMetal(_Step, Worded, frozen=True):
    words = ("ruin metal",)
    spellings = ("ruins? metal",)


class Slay(_Step, Worded, frozen=True):
    words = ("dead",)
    spellings = ("dead|death|die",)


WordedStep = Heal | Drain | WearArmor | RuinMetal | Slay
Simple = DealDamage | DamageEachRound | ApplyEffect | WordedStep


class SaveOr(Struct, frozen=True):
    saving: SavingThrow
    failed: tuple[Simple, ...]
    made: tuple[Simple, ...] = ()


class TurnUndead(Struct, frozen=True):
    """Turning undead, which is one roll for all the targets."""


Step = Simple | SaveOr | TurnUndead


# Active lines


class Rider(Struct, frozen=True):
    when: Literal["hit", "wound"]
    steps: tuple[Step, ...]
    blow: str = ""  # the only blow that it goes with


class Listed(NamedTuple):
    """A spell of a list."""

    name: str
    times: int = 1
    spell_list: SpellList | None = None  # where it was said


class Casts(Struct, frozen=True):
    """Spells for each day, which need no slots."""

    spells: tuple[Listed, ...]
    level: int | None = None  # without it, that of one's class, or else one's hit dice


class Power(Struct, frozen=True, cache_hash=True):
    name: str
    steps: tuple[Step, ...]
    reach: Literal["area", "cone", "line", "self", "everyone"] | None = None
    size: Length | None = None  # across an area, or along a cone or a line
    range: Length | None = None  # without it, a cone or a line begins at its user, and all else goes any way
    by_touch: bool = False
    targets: Amount | None = None  # the most; with neither this nor a reach, one
    hit_dice: str = ""  # it takes the weakest first, as far as these dice go
    up_to: str = ""  # the most hit dice that a target may have
    aim: Literal["attack roll", "fighter's attack roll"] | None = None
    spell: bool = False  # magic resistance counts against it
    mind: bool = False  # Wisdom counts on its save
    touch: str = ""  # the use of a Touch that it is timed as
    uses: int | None = None  # a day
    once_a_fight: bool = False

    @property
    def has_area(self) -> bool:
        return self.reach in ("area", "cone", "line")


class Tag(NamedTuple):
    """What may stand in a power's brackets. It is read, printed and offered as an example by its `words`."""

    words: str  # with at most one `{field:example}` of the power
    holds: Literal["number", "dice", "hit dice", "name", "length", "targets"] | None = None  # in that field
    implies: Mapping[str, object] = {}  # of its other fields
    spelling: str = ""  # a pattern to read instead


# In the order in which they are tried, and printed.
TAGS = (
    Tag("range touch", implies={"by_touch": True, "range": None}),
    Tag("range {range:30 yards}", "length", {"by_touch": False}),
    Tag("area {size:40 feet}", "length", {"reach": "area"}),
    Tag("cone {size:60 feet}", "length", {"reach": "cone"}),
    Tag("line {size:80 feet}", "length", {"reach": "line"}),
    *(Tag(reach, implies={"reach": reach, "size": None}) for reach in ("area", "self", "everyone")),
    Tag("{targets:3 targets}", "targets"),
    Tag("{hit_dice:2d4} hit dice", "dice"),
    Tag("up to {up_to:4+2} hit dice", "hit dice"),
    *(Tag(aim, implies={"aim": aim}) for aim in ("attack roll", "fighter's attack roll")),
    Tag("spell", implies={"spell": True}),
    Tag("mind", implies={"mind": True}),
    Tag("touch {touch:sustained}", "name"),
    Tag("{uses:3} uses", "number", spelling="{uses}(?: uses?(?: a day)?|/day)"),
    Tag("once a fight", implies={"once_a_fight": True}),
)


Ability = Modifier | WordedLine | Rider | Casts | Power


def simple_steps(steps: tuple[Step, ...]) -> list[Simple]:
    """All that the steps could do, whichever way their saves go."""
    found: list[Simple] = []
    for step in steps:
        if isinstance(step, SaveOr):
            found += step.failed + step.made
        elif not isinstance(step, TurnUndead):
            found.append(step)
    return found
