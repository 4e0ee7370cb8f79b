"""What a line of the ability language says, once read.

A new step is declared here, as `Worded`, and carried out in `combat/steps.py`. A new passive line is declared
in the same way, and summed up in `language/traits.py`. A new tag is a field of `Power`, and a row of `TAGS`.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, get_args

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.classes import CLASSES, Group
from hauberk_rules.data.conditions import AILMENTS, CAUSES, DAMAGE_TYPES, HARMS, SAVES, Mark
from hauberk_rules.data.saves import SaveName
from hauberk_rules.data.spells import SpellList
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.dice import parse
from hauberk_rules.dice.tree import bounds

if TYPE_CHECKING:
    from hauberk_rules.model.combatant import Combatant, Effect

Figure = Literal["hit", "damage", "defense", "saves"]
FIGURES: tuple[Figure, ...] = get_args(Figure)
Score = Literal["strength", "dexterity", "constitution", "wisdom"]
SCORES = {spelled: score for score in get_args(Score) for spelled in (score, score[:3])}
GROUPS = {group: group for group in get_args(Group)} | CLASSES


class Worded:
    """A passive line or a step that is read, printed and offered as an example by the words that it declares.

    In `words`, each `{field:example}` stands for an `Amount`, perhaps annotated with its unit; a number,
    annotated with its bounds; or a word or a list, annotated with its table of spellings unless any name
    will do. Of several forms the fullest comes last, and is tried first.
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
    # Damage may instead be the user's hit points, or that of the blow that it follows.
    own: Literal["current", "max", "dealt"] | None = None
    past: int = 0  # levels that do not count

    def lots(self, level: int) -> int:
        # The highest level keeps any amount within what one roll may hold.
        level = max(min(level, limits.LEVEL[1]) - self.past, 0)
        lots = (level + self.or_part * (self.levels - 1)) // self.levels
        return min(lots, self.most or lots)

    def number(self, level: int) -> int:
        """For one that holds no dice."""
        return int(self.base or 0) + int(self.each or 0) * self.lots(level)

    def greatest(self, level: int) -> int:
        if "d" not in self.base + self.each:
            return self.number(level)
        return int(bounds(parse(self.notation(level)).tree)[1])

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


class _Line(Struct, frozen=True):
    helps: ClassVar[bool] = False  # whether another player's character may be given it with pvp off
    fleeting: ClassVar[bool] = False  # whether only an effect may carry it
    ending: ClassVar[bool] = False  # whether it ends that effect


class Modifier(_Line, frozen=True):
    amount: int
    figure: Figure
    against: tuple[str, ...] = ()  # harms, for saves; otherwise foes, and for defense their weapons too
    weapons: tuple[str, ...] = ()
    charging: bool = False
    percent: bool = False  # of the damage rolled
    per: Amount | None = None  # it counts once for each lot

    @property
    def always(self) -> bool:
        return not (self.against or self.weapons or self.charging or self.percent or self.per)


class IgnoresSpells(_Line, Worded, frozen=True):
    words = ("immune to spells", "immune to spells up to level {level:3}")
    level: Annotated[int, (1, 9)] = 9


class Immune(_Line, Worded, frozen=True):
    words = ("immune to {harms:fire, sleep}",)
    helps = True
    harms: Annotated[tuple[str, ...], HARMS]


class HalfFrom(_Line, Worded, frozen=True):
    words = ("half from {types:slashing, piercing}",)
    spellings = ("half(?: damage)? from {types}",)
    helps = True
    types: Annotated[tuple[DamageType, ...], DAMAGE_TYPES]


class DoubleFrom(_Line, Worded, frozen=True):
    words = ("double from {types:fire}",)
    spellings = ("double(?: damage)? from {types}",)
    types: Annotated[tuple[DamageType, ...], DAMAGE_TYPES]


class Needs(_Line, Worded, frozen=True):
    words = ("needs silver", "needs +{plus:2}")
    spellings = ("needs silver", r"needs \+ ?{plus}")
    helps = True
    plus: Annotated[int, (1, 9)] = 0


class StrikesAs(_Line, Worded, frozen=True):
    words = ("strikes as +{plus:1}",)
    helps = True
    plus: Annotated[int, (1, 9)]


class Ignores(_Line, Worded, frozen=True):
    words = ("ignores {names:plain missiles, magic missile}",)
    names: tuple[str, ...]  # of weapons, spells and powers


class Halves(_Line, Worded, frozen=True):
    words = ("halves {weapons:silver weapons}",)
    helps = True
    weapons: tuple[str, ...]


class Reflects(_Line, Worded, frozen=True):
    words = ("reflects {names:gaze}",)
    names: tuple[str, ...]  # of spells and powers, or "spells"


class Evades(_Line, Worded, frozen=True):
    words = ("evades {percent:50}%",)
    helps = True
    percent: Annotated[int, (1, 100)]  # of the blows that hit


class SetsAC(_Line, Worded, frozen=True):
    words = ("ac {ac:6}", "ac {ac:6} less {better:1 per 4 levels}")
    helps = True
    ac: Annotated[int, (-10, 10)]
    better: Amount | None = None


class Resistance(_Line, Worded, frozen=True):
    words = ("magic resistance {percent:25}%", "resists {causes:sleep, charm} {percent:90}%")
    spellings = ("magic resistance {percent} ?%", "resists {causes} {percent} ?%")
    percent: Annotated[int, (1, 100)]
    causes: Annotated[tuple[str, ...], {cause: cause for cause in CAUSES}] = ()


class Undead(_Line, Worded, frozen=True):
    words = ("undead",)


class TurnedAs(_Line, Worded, frozen=True):
    words = ("turned as {hit_dice:6} hit dice",)
    hit_dice: Annotated[int, limits.LEVEL]


class Surprises(_Line, Worded, frozen=True):
    words = ("surprises -{penalty:2}",)
    spellings = ("surprises? - ?{penalty}",)
    helps = True
    penalty: Annotated[int, (1, 9)]  # on the other side's die


class Alert(_Line, Worded, frozen=True):
    words = ("never surprised",)
    helps = True


class Wary(_Line, Worded, frozen=True):
    words = ("surprised only on {most:2} or less",)
    helps = True
    most: Annotated[int, (1, 2)]


class Regenerates(_Line, Worded, frozen=True):
    words = ("regenerates {points:3}", "regenerates {points:3} unless {unless:fire, acid}")
    spellings = ("regenerates {points}", r"regenerates {points}\b ?,? ?unless {unless}")
    helps = True
    points: Annotated[int, (1, 999)]
    unless: Annotated[tuple[DamageType, ...], DAMAGE_TYPES] = ()


class Flies(_Line, Worded, frozen=True):
    words = ("flies",)
    helps = True


class Moves(_Line, Worded, frozen=True):
    words = ("move {points:15}",)
    points: Annotated[int, (0, 99)]


class Gains(_Line, Worded, frozen=True):
    words = ("gains {points:2} {score:strength}",)
    helps = True
    points: Amount
    score: Annotated[Score, SCORES]


class Loses(_Line, Worded, frozen=True):
    words = ("loses {points:2} {score:strength}",)
    points: Amount
    score: Annotated[Score, SCORES]


class SavesAs(_Line, Worded, frozen=True):
    words = ("saves as {group:warrior} {level:10}",)
    group: Annotated[Group, GROUPS]
    level: Annotated[int, (0, limits.LEVEL[1])]


class CountsAs(_Line, Worded, frozen=True):
    words = ("counts as {kinds:plant}",)
    kinds: tuple[str, ...]


class SeesInvisible(_Line, Worded, frozen=True):
    words = ("sees invisible",)
    spellings = ("sees (?:the )?invisible",)
    helps = True


class Takes(_Line, frozen=True):
    points: Annotated[int, (1, 99)]
    sources: tuple[str, ...]  # types of damage, and weapons


class TakesMore(Takes, Worded, frozen=True):
    words = ("takes {points:2} more from {sources:fire}",)


class TakesLess(Takes, Worded, frozen=True):
    words = ("takes {points:2} less from {sources:missiles}",)
    helps = True


class TakesAtMost(Takes, Worded, frozen=True):
    words = ("takes at most {points:1} from {sources:piercing}",)
    helps = True


class FightsOn(_Line, Worded, frozen=True):
    words = (
        "fights on to -{below:7} hp",
        "fights on for {rounds:1 round}",
        "fights on for {rounds:1d4 rounds} to -{below:8} hp",
    )
    rounds: Annotated[Amount | None, "round"] = None
    below: Annotated[int, (1, 99)] = 0


class SaveEnds(_Line, Worded, frozen=True):
    words = ("save {against:spell} ends",)
    helps = fleeting = ending = True
    against: Annotated[SaveName, SAVES]


class Counted(_Line, frozen=True):
    """It is used up, and its effect's line says how much is left."""

    helps = fleeting = True
    count: Amount


class Absorbs(Counted, Worded, frozen=True):
    words = ("absorbs {count:1d8}", "absorbs {count:12 per level} {type:fire}")
    type: Annotated[DamageType | None, DAMAGE_TYPES] = None


class Images(Counted, Worded, frozen=True):
    words = ("has {count:1d4} images",)
    spellings = ("has {count} images?",)


class StopsBlows(Counted, Worded, frozen=True):
    words = ("stops {count:3} blows",)
    spellings = ("stops {count} blows?",)


class EndsAfterDamage(Counted, Worded, frozen=True):
    words = ("ends after {count:9} damage",)
    ending = True


class EndsAfterUses(Counted, Worded, frozen=True):
    words = ("ends after {count:3} uses",)
    spellings = ("ends after {count} uses?",)
    ending = True


WordedLine = (
    IgnoresSpells | Immune | HalfFrom | DoubleFrom | Needs | StrikesAs | Ignores | Halves | Reflects | Evades
    | SetsAC | Resistance | Undead | Regenerates | Flies | Moves | Surprises | Alert | Gains | Loses
    | Wary | TurnedAs | SaveEnds | Absorbs | Images | StopsBlows | EndsAfterDamage | EndsAfterUses
    | SavesAs | CountsAs | SeesInvisible | TakesMore | TakesLess | TakesAtMost | FightsOn
)  # fmt: skip


# Steps


class SavingThrow(Struct, frozen=True):
    against: SaveName
    bonuses: tuple[int, ...] = ()  # with one target, two, and so on; the last serves for any more
    from_hit_dice: int = 0  # the weaker get no save
    per: Amount | None = None  # the bonus counts once for each lot


class Limit(Struct, frozen=True):
    """`if over 30 up to 60 hp`. A bound in hit dice is like `4+2`, or like `level+2` for the user's own."""

    unit: Literal["hit dice", "hp"]
    over: str = ""
    up_to: str = ""


class _Step(Struct, frozen=True, kw_only=True):
    helps: ClassVar[bool] = False  # whether it may befall another player's character with pvp off
    for_anyone: ClassVar[bool] = False  # whether it is used on foes as well
    for_the_dead: ClassVar[bool] = False  # whether they may be chosen for it
    past_death: ClassVar[bool] = False  # whether it still happens once its target has died
    summons: ClassVar[bool] = False  # whether it adds to the fight, which only a power for oneself may
    harm: ClassVar[str] = ""  # what an immunity to it is called
    spares: tuple[str, ...] = ()  # races, kinds of monster, undead, large, self, friends or foes
    only: tuple[str, ...] = ()
    limit: Limit | None = None

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        """Whether automatic play would use it on them now."""
        return True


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
    terms: "tuple[Term, ...]" = ()
    rounds: Amount | None = None
    lasting: bool = False
    turns: bool = False  # whether those rounds are counted in tens

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return all(effect.name != self.name for effect in target.state.effects)


class Heal(_Step, Worded, frozen=True):
    words = ("heal {amount:1d8}",)
    spellings = ("heals? {amount}",)
    helps = True
    amount: Amount

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return 2 * target.hp <= target.max_hp and not target.dead


class Drain(_Step, Worded, frozen=True):
    words = ("drain {levels:1}",)
    spellings = (r"drains? {levels}(?: levels?)?(?! rounds?\b)",)  # with rounds, it is an effect's name
    harm = "drain"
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


class RuinWeapon(_Step, Worded, frozen=True):
    words = ("ruin weapon",)


class LoseScore(_Step, Worded, frozen=True):
    words = ("lose {points:1} {score:strength}",)
    spellings = ("loses? {points} {score}",)
    points: Amount
    score: Annotated[Score, SCORES]


class Feed(_Step, Worded, frozen=True):
    """Its user gains the damage that has been dealt."""

    words = ("feed",)
    past_death = True


class Grab(_Step, Worded, frozen=True):
    words = ("grab", "grab for {damage:2d4}", "grab for {damage:2d4} {type:fire}")
    harm = "grabs"
    damage: Amount | None = None  # each round
    type: Annotated[DamageType | None, DAMAGE_TYPES] = None


class Swallow(Grab, frozen=True):
    words = ("swallow", "swallow for {damage:3d6}", "swallow for {damage:3d6} {type:acid}")


class Banish(_Step, Worded, frozen=True):
    words = ("banish",)


class Flee(_Step, Worded, frozen=True):
    words = ("flee",)


class Cure(_Step, Worded, frozen=True):
    words = ("cure {ailments:paralysis, poison}",)
    spellings = ("cures? {ailments}",)
    helps = True
    ailments: Annotated[tuple[str, ...], {name: name for name in AILMENTS}]

    def ends(self, effect: "Effect") -> bool:
        return any(effect.name in (name, *AILMENTS[name]) for name in self.ailments)

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return any(map(self.ends, target.state.effects))


class Dispel(_Step, Worded, frozen=True):
    words = ("dispel",)
    helps = for_anyone = True  # from another player's character it takes only a monster's harmful spells

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return any(effect.spell and effect.by_player == user.monster for effect in target.state.effects)


class Raise(_Step, Worded, frozen=True):
    words = ("raise",)
    helps = for_the_dead = past_death = True

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return target.dead


class Summon(_Step, Worded, frozen=True):
    words = ("summon {count:1} {kind:wolf}", "summon {count:2d4} {kind:goblins} for {rounds:5 rounds}")
    helps = summons = True
    count: Amount
    kind: str
    rounds: Annotated[Amount | None, "round"] = None

    def suits(self, user: "Combatant", target: "Combatant", present: "Iterable[Combatant]") -> bool:
        return not any(one.state.summoner == user.id and one.status == "up" for one in present)


WordedStep = (
    Heal | Drain | WearArmor | RuinMetal | RuinWeapon | Slay | LoseScore | Feed | Grab | Swallow | Banish
    | Flee | Cure | Dispel | Raise | Summon
)  # fmt: skip
Simple = DealDamage | DamageEachRound | ApplyEffect | WordedStep


class SaveOr(Struct, frozen=True):
    saving: SavingThrow
    failed: tuple[Simple, ...]
    made: tuple[Simple, ...] = ()


class TurnUndead(Struct, frozen=True):
    """Turning undead, which is one roll for all the targets."""


class Row(Struct, frozen=True):
    first: int
    last: int
    steps: "tuple[Step, ...]"


class Table(Struct, frozen=True):
    """One die for each target. A face that is in no row does nothing."""

    sides: int
    rows: tuple[Row, ...]


Step = Simple | SaveOr | Table | TurnUndead


# Active lines


OwnBlow = Literal["hit", "wound", "roll", "margin", "both", "charge"]  # befalls whom one strikes
Reaction = Literal["when struck", "when attacked", "aura"]  # befalls one's enemy
Timed = Literal["each round", "at the end"]  # befalls the bearer of an effect
Inward = Literal["when hurt", "kill"]  # befalls oneself
Outward = Literal["when slain", "around"]  # befalls all who are near
NEAR = 10  # feet


class Rider(Struct, frozen=True, cache_hash=True):
    when: Literal[OwnBlow, Reaction, Timed, Inward, Outward]
    steps: tuple[Step, ...]
    blow: str = ""  # the only blow that it goes with
    least: int = 0  # the roll, the margin, the feet, or the first of an effect's rounds
    most: int = 0  # the last of those rounds
    types: tuple[DamageType, ...] = ()  # that it must be hurt by


BELOW_HALF = "below half hp"


class While(Struct, frozen=True):
    """A line that holds only in some circumstance: `BELOW_HALF`, or bearing an effect of that name."""

    circumstance: str
    line: Modifier | WordedLine | Rider
    negated: bool = False


class Listed(NamedTuple):
    """A spell of a list."""

    name: str
    times: int = 1
    spell_list: SpellList | None = None  # where it was said


class Casts(Struct, frozen=True):
    """Spells for each day, which need no slots."""

    spells: tuple[Listed, ...]
    level: int | None = None  # without it, that of one's class, or else one's hit dice


_BARE_AREA, _LINE_WIDTH = 20, 10  # feet across
_ELBOW_ROOM = 3  # feet of an area's width, for each whom it takes from a place


class Power(Struct, frozen=True, cache_hash=True):
    name: str
    steps: tuple[Step, ...]
    reach: Literal["area", "cone", "line", "self", "everyone"] | None = None
    size: Length | None = None  # across an area, or along a cone or a line
    range: Length | None = None  # without it, a cone or a line begins at its user, and all else goes any way
    by_touch: bool = False
    targets: Amount | None = None  # the most; with neither this nor a reach, one
    hit_dice: Amount | None = None  # it takes the weakest first, as far as these go
    hit_points: Amount | None = None  # likewise
    up_to: str = ""  # the most hit dice that a target may have
    aim: Literal["attack roll", "fighter's attack roll"] | None = None
    spell: bool = False  # magic resistance counts against it
    mind: bool = False  # Wisdom counts on its save
    touch: str = ""  # the use of a Touch that it is timed as
    uses: int | None = None  # a day
    once_a_fight: bool = False
    every: int | None = None  # rounds from one use to the next
    often: int | None = None  # the percentage of its turns on which automatic play uses it
    lingers: Amount | None = None  # rounds

    def feet(self, level: int) -> int:
        """Across an area, or along a cone or a line."""
        return self.size.feet(level) if self.size else _BARE_AREA

    def from_each_place(self, level: int) -> int:
        feet = self.feet(level)
        return max({"cone": feet // 2, "line": _LINE_WIDTH}.get(self.reach or "", feet) // _ELBOW_ROOM, 1)

    @property
    def for_the_dead(self) -> bool:
        return any(step.for_the_dead for step in simple_steps(self.steps))

    @property
    def has_area(self) -> bool:
        return self.reach in ("area", "cone", "line")


class Tag(NamedTuple):
    """What may stand in a power's brackets. It is read, printed and offered as an example by its `words`."""

    words: str  # with at most one `{field:example}` of the power
    holds: Literal["number", "amount", "hit dice", "name", "length"] | None = None  # in that field
    implies: Mapping[str, object] = {}  # of its other fields
    spelling: str = ""  # a pattern to read instead
    unit: str = ""  # of an amount


# In the order in which they are tried, and printed.
TAGS = (
    Tag("range touch", implies={"by_touch": True, "range": None}),
    Tag("range {range:30 yards}", "length", {"by_touch": False}),
    Tag("area {size:40 feet}", "length", {"reach": "area"}),
    Tag("cone {size:60 feet}", "length", {"reach": "cone"}),
    Tag("line {size:80 feet}", "length", {"reach": "line"}),
    *(Tag(reach, implies={"reach": reach, "size": None}) for reach in ("area", "self", "everyone")),
    Tag("lingers {lingers:5 rounds}", "amount", unit="round"),
    Tag("{targets:3 targets}", "amount", unit="target"),
    Tag("{hit_dice:2d4 hit dice}", "amount", unit="hit dice"),
    Tag("{hit_points:100 hp}", "amount", unit="hp"),
    Tag("up to {up_to:4+2} hit dice", "hit dice"),
    *(Tag(aim, implies={"aim": aim}) for aim in ("attack roll", "fighter's attack roll")),
    Tag("spell", implies={"spell": True}),
    Tag("mind", implies={"mind": True}),
    Tag("touch {touch:sustained}", "name"),
    Tag("{uses:3} uses", "number", spelling="{uses}(?: uses?(?: a day)?|/day)"),
    Tag("once a fight", implies={"once_a_fight": True}),
    Tag("every {every:3} rounds", "number", spelling="every {every} rounds?"),
    Tag("{often:50}% of turns", "number"),
)
# The plural of each unit that an amount may have.
UNITS = {
    "round": "rounds", "turn": "turns", "target": "targets", "yard": "yards", "foot": "feet",
    "hit dice": "hit dice", "hp": "hp",
}  # fmt: skip


Ability = Modifier | WordedLine | Rider | While | Casts | Power
Term = Modifier | WordedLine | Rider | Power | Mark  # what an effect may carry


def simple_steps(steps: tuple[Step, ...]) -> list[Simple]:
    """All that the steps could do, whichever way their dice go."""
    found: list[Simple] = []
    for step in steps:
        if isinstance(step, SaveOr):
            found += step.failed + step.made
        elif isinstance(step, Table):
            found += (each for row in step.rows for each in simple_steps(row.steps))
        elif not isinstance(step, TurnUndead):
            found.append(step)
    return found


def amounts_of(line: WordedLine) -> dict[str, Amount]:
    fields = ((name, getattr(line, name)) for name in line.__struct_fields__)
    return {name: value for name, value in fields if isinstance(value, Amount)}


def is_settled(term: Term) -> bool:
    """Whether it holds no dice or levels of its own, as it does not once its effect is laid."""
    if isinstance(term, Modifier):
        return term.per is None
    if isinstance(term, FightsOn):  # which is rolled when the time comes
        return True
    amounts = amounts_of(term).values() if isinstance(term, WordedLine) else ()
    return all(amount.base.isdecimal() and not amount.each for amount in amounts)
