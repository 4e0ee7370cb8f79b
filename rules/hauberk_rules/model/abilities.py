"""What a line of the ability language says, once read."""

from typing import ClassVar, Literal, get_args

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.conditions import Mark
from hauberk_rules.data.saves import SaveName
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.dice import parse

Figure = Literal["hit", "damage", "defense", "saves"]
FIGURES: tuple[Figure, ...] = get_args(Figure)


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


class Defence(Struct, frozen=True):
    how: Literal["immune to", "half from", "double from"]
    harms: tuple[str, ...]


class Needs(Struct, frozen=True):
    plus: int  # 0 is silver


class Resistance(Struct, frozen=True):
    percent: int
    causes: tuple[str, ...] = ()  # with none, it is magic resistance


class Undead(Struct, frozen=True):
    pass


class Regenerates(Struct, frozen=True):
    points: int
    unless: tuple[DamageType, ...] = ()


# Steps


class SavingThrow(Struct, frozen=True):
    against: SaveName
    bonuses: tuple[int, ...] = ()  # with one target, two, and so on; the last serves for any more
    from_hit_dice: int = 0  # the weaker get no save


class _Step(Struct, frozen=True, kw_only=True):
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


class Heal(_Step, frozen=True):
    amount: Amount


class _Keyword(_Step, frozen=True):
    """A step that is some words and at most one number. It is read and printed by what it declares."""

    typed: ClassVar[str]
    printed: ClassVar[str]
    bounds: ClassVar[tuple[int, int]]


class Drain(_Keyword, frozen=True):
    typed = r"drains? (\d+)(?: levels?)?(?! rounds?\b)"  # a number of rounds is an effect's duration
    printed, bounds = "drain {0.levels}", limits.LEVEL
    levels: int


class WearArmor(_Keyword, frozen=True):
    typed, printed, bounds = r"wear (\d+)", "wear {0.points}", limits.HIT_POINTS
    points: int


class RuinMetal(_Keyword, frozen=True):
    typed, printed = "ruins? metal", "ruin metal"


class Slay(_Keyword, frozen=True):
    typed, printed = "dead|death|die", "dead"


Keyword = Drain | WearArmor | RuinMetal | Slay
Simple = DealDamage | DamageEachRound | ApplyEffect | Heal | Keyword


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


class Power(Struct, frozen=True, cache_hash=True):
    name: str
    steps: tuple[Step, ...]
    reach: Literal["area", "self", "everyone"] | None = None
    targets: Amount | None = None  # the most; with neither this nor a reach, one
    hit_dice: str = ""  # it takes the weakest first, as far as these dice go
    up_to: str = ""  # the most hit dice that a target may have
    aim: Literal["attack roll", "fighter's attack roll"] | None = None
    spell: bool = False  # magic resistance counts against it
    mind: bool = False  # Wisdom counts on its save
    touch: str = ""  # the use of a Touch that it is timed as
    uses: int | None = None  # a day
    once_a_fight: bool = False


Ability = Modifier | Defence | Needs | Resistance | Undead | Regenerates | Rider | Power


def simple_steps(steps: tuple[Step, ...]) -> list[Simple]:
    """All that the steps could do, whichever way their saves go."""
    found: list[Simple] = []
    for step in steps:
        if isinstance(step, SaveOr):
            found += step.failed + step.made
        elif not isinstance(step, TurnUndead):
            found.append(step)
    return found
