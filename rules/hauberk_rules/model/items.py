"""What a combatant carries. Each item has its own figures, so no change to a catalogue can reach it.

Every kind in `Item` answers the same questions, so that finding, stowing, giving and mending need not
ask which kind they have. mypy names whatever a new kind has yet to answer.
"""

import itertools
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import ClassVar, Literal, Self, get_args

from msgspec import Struct

from hauberk_rules import limits
from hauberk_rules.data.armor import BODY, ArmorKind
from hauberk_rules.data.items import AMMUNITION, COINS, ItemKind
from hauberk_rules.data.weapons import WeaponKind
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.names import fold, plural

Hand = Literal["main", "off"]

_HOURS_PER_PENALTY = 2
_HOURS_IF_BROKEN = 8


class _Stored(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True, tag_field="item"):
    most: ClassVar[int] = limits.COUNT[1]  # in one stack


class Piece(_Stored, frozen=True, tag="armor"):
    """One piece of armor, or a shield."""

    kind: ArmorKind
    place: str
    points: int
    max: int
    plus: int = 0
    worn: bool = True

    suits_any_ruleset: ClassVar[bool] = False
    quantity: ClassVar[int] = 1

    def times(self, _quantity: int) -> Self:
        """So many of it, as one stack."""
        return self

    def stacks_with(self, _other: "Item") -> bool:
        return False

    @property
    def model(self) -> str:
        """The name that all those like it share."""
        return _with_plus(self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.kind.place or self.place == BODY else f"{self.model} {self.place}"

    @property
    def natural(self) -> bool:
        return self.kind.natural

    @property
    def usable(self) -> bool:
        return self.points > 0

    @property
    def in_use(self) -> bool:
        return self.worn

    def stowed(self) -> Self:
        return replace(self, worn=False)

    def among(self, _others: Iterable["Item"]) -> Self:
        """As it is known beside those others."""
        return self

    @property
    def soundness(self) -> float:
        """From 0, worn out, to 1."""
        return self.points / self.max

    def repaired(self, rate: int, hours: int | None) -> tuple[Self, int]:
        """What a repair of at most so many hours makes of it, and the hours taken: 0 if it gains nothing."""
        restored = self.max - 1 - self.points
        if hours is not None:
            restored = min(restored, hours * rate)
        if restored <= 0:
            return self, 0
        return replace(self, points=self.points + restored, max=self.max - 1), ceil(restored / rate)

    @property
    def scratched(self) -> bool:
        """Too little worn to be worth the point that each repair costs for good."""
        return self.soundness > 0.5 and self.protection >= self.kind.protection(self.max - 1)

    @property
    def protection(self) -> int:
        return self.kind.protection(self.points)

    def less(self, points: int) -> Self:
        return replace(self, points=max(self.points - points, 0))


class Weapon(_Stored, frozen=True, tag="weapon"):
    kind: WeaponKind
    plus: int = 0
    number: int = 1  # tells a second club from the first
    hand: Hand | None = None  # None in the pack
    fumbles: int = 0
    hit: int = 0  # lasting penalties
    damage: int = 0
    broken: bool = False
    silver: bool = False
    count: int | None = None  # None unless it was given with one

    suits_any_ruleset: ClassVar[bool] = True
    scratched: ClassVar[bool] = False  # mending costs it nothing

    @property
    def quantity(self) -> int:
        return 1 if self.count is None else self.count

    def times(self, quantity: int) -> Self:
        return self if quantity == self.quantity else replace(self, count=quantity)

    def stacks_with(self, other: "Item") -> bool:
        """Only once one of them is counted."""
        if type(other) is not Weapon or (self.count, other.count) == (None, None):
            return False
        apart_from = replace(
            other, number=self.number, hand=self.hand, fumbles=self.fumbles, count=self.count
        )
        return self == apart_from and self.hand != "off"

    @property
    def model(self) -> str:
        return _with_plus(f"silver {self.kind.name}" if self.silver else self.kind.name, self.plus)

    @property
    def name(self) -> str:
        return self.model if self.number == 1 else f"{self.model} {self.number}"

    @property
    def natural(self) -> bool:
        return self.kind.size is None

    @property
    def usable(self) -> bool:
        return not self.broken

    @property
    def in_use(self) -> bool:
        return self.hand is not None

    def stowed(self) -> Self:
        return replace(self, hand=None)

    def among(self, others: Iterable["Item"]) -> Self:
        taken = {fold(other.name) for other in others if type(other) is Weapon}
        numbered = (replace(self, number=number) for number in itertools.count(1))
        return next(weapon for weapon in numbered if fold(weapon.name) not in taken)

    @property
    def soundness(self) -> float:
        """One that is only blunted ranks with armor that is half gone."""
        return 0 if self.broken else 0.5 if self.hit or self.damage else 1

    def repaired(self, _rate: int, _hours: int | None) -> tuple[Self, int]:
        """It is one job, however long that takes."""
        needed = _HOURS_PER_PENALTY * -(self.hit + self.damage) + (_HOURS_IF_BROKEN if self.broken else 0)
        return replace(self, hit=0, damage=0, broken=False), needed


class _Carried(_Stored, frozen=True):
    """What is neither worn nor wielded, and never needs mending."""

    suits_any_ruleset: ClassVar[bool] = True
    natural: ClassVar[bool] = False
    usable: ClassVar[bool] = True
    in_use: ClassVar[bool] = False
    scratched: ClassVar[bool] = False
    soundness: ClassVar[float] = 1

    def stowed(self) -> Self:
        return self

    def among(self, _others: Iterable["Item"]) -> Self:
        return self

    def repaired(self, _rate: int, _hours: int | None) -> tuple[Self, int]:
        return self, 0


class Coin(_Carried, frozen=True, tag="coin"):
    name: str  # one of COINS
    quantity: int

    most: ClassVar[int] = limits.COIN[1]

    @property
    def model(self) -> str:
        return self.name

    def times(self, quantity: int) -> Self:
        return replace(self, quantity=quantity)

    def stacks_with(self, other: "Item") -> bool:
        return type(other) is Coin and other.name == self.name


class Thing(_Carried, frozen=True, tag="thing"):
    """A potion, a wand, a ring, arrows or a key."""

    kind: ItemKind
    quantity: int = 1  # 0 for ammunition that has run out
    charges: int | None = None

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def model(self) -> str:
        return self.kind.name

    @property
    def ammunition(self) -> bool:
        return self.kind.name in AMMUNITION.values()

    @property
    def uses(self) -> int:
        return self.quantity if self.charges is None else self.charges // self.kind.spends

    def used(self) -> Self | None:
        """What one use leaves of it."""
        if self.charges is not None:
            return replace(self, charges=self.charges - self.kind.spends)
        return self.times(self.quantity - 1) if self.quantity > 1 else None

    def times(self, quantity: int) -> Self:
        return replace(self, quantity=quantity)

    def stacks_with(self, other: "Item") -> bool:
        """Each wand has charges of its own."""
        return type(other) is Thing and other.kind == self.kind and self.charges is other.charges is None


Item = Weapon | Piece | Coin | Thing
Items = tuple[Item, ...]


def in_order(items: Iterable[Item]) -> tuple[Item, ...]:
    """By kind, as `Item` lists them, so that equal inventories are equal however they were come by."""
    kinds = get_args(Item)
    return tuple(sorted(items, key=lambda item: kinds.index(type(item))))


def put(items: Items, *added: Item, holder: str) -> Items:
    """Add each as it is, or to a stack of its like. A refusal begins with the holder."""
    for item in added:
        stack = next((one for one in items if one.stacks_with(item)), None)
        if stack:
            total = stack.quantity + item.quantity
            if total > stack.most:
                raise Refusal(f"{holder} can hold at most {written(stack.times(stack.most))}.")
            items = swapped(items, stack, stack.times(total))
        elif item.quantity:
            if len(items) >= limits.ITEMS:
                raise Refusal(
                    f"{holder} carries the most there can be: {limits.ITEMS} items. Drop one first."
                )
            items = in_order((*items, item.among(items)))
    return items


def take(items: Items, stack: Item, quantity: int | None = None) -> tuple[Items, Item]:
    """Take so many from one of the stacks, or all of it. Return what is left, and what was taken."""
    if quantity is None or quantity == stack.quantity:
        return swapped(items, stack, None), stack
    if quantity > stack.quantity:
        raise Refusal(f"That is more than the {written(stack, always_count=True)} to be had.")
    return swapped(items, stack, stack.times(stack.quantity - quantity)), stack.times(quantity)


def swapped(items: Items, old: Item, new: Item | None) -> Items:
    at = items.index(old)
    return (*items[:at], *([new] if new else []), *items[at + 1 :])


def tally(items: Iterable[Item]) -> dict[str, int]:
    """How many there are of each, by singular name."""
    counts = Counter[str]()
    for item in items:
        counts[item.model if type(item) is Weapon else item.name] += item.quantity
    return dict(counts)


@lru_cache(maxsize=1_024)
def carried_lines(items: Items) -> tuple[str, ...]:
    """What things do while they are carried. Of those alike but for their plus, the best counts."""
    kinds = [item.kind for item in items if type(item) is Thing and item.kind.lines]
    named = ((*kind.name.partition(" +")[::2], kind.lines) for kind in kinds)
    best = {name: lines for name, _, lines in sorted(named, key=lambda each: each[1].zfill(2))}
    return tuple(line for lines in best.values() for line in lines)


def purse(items: Items) -> int:
    """What the coin is worth, in copper."""
    return sum(item.quantity * COINS[item.name] for item in items if type(item) is Coin)


def pay(items: Items, copper: int, *, holder: str) -> Items:
    """Pay in the smallest coins first. Change comes in gold, silver and copper."""
    if copper > purse(items):
        raise Refusal(f"{holder} has less than {price(copper)}.")
    for coin in sorted((item for item in items if type(item) is Coin), key=lambda one: COINS[one.name]):
        if copper > 0:
            items, paid = take(items, coin, min(coin.quantity, -(-copper // COINS[coin.name])))
            copper -= purse((paid,))
    change = (Coin("gp", -copper // 100), Coin("sp", -copper % 100 // 10), Coin("cp", -copper % 10))
    return put(items, *change, holder=holder)


def price(copper: int) -> str:
    name = next(name for name in ("gp", "sp", "cp") if copper % COINS[name] == 0)
    return f"{copper // COINS[name]:,} {name}"


def written(item: Item, *, always_count: bool = False) -> str:
    """As it would be typed: `3 garnets (50 gp each)`."""
    if type(item) is Coin:
        return f"{item.quantity:,} {item.name}"
    if item.quantity != 1:
        name, sign, plus = item.model.partition(" +")
        text = f"{item.quantity:,} {plural(name)}{sign}{plus}"
    else:
        text = f"1 {item.name}" if always_count else item.name
    if type(item) is Thing and item.charges is not None:
        return f"{text} ({item.charges} {'charge' if item.charges == 1 else 'charges'})"
    if type(item) is Thing and item.kind.worth:
        return f"{text} ({price(item.kind.worth)}{'' if item.quantity == 1 else ' each'})"
    return text


def _with_plus(name: str, plus: int) -> str:
    return f"{name} {plus:+}" if plus else name
