"""A channel's pile of loot: what goes into it, what waits in it, and taking and sharing it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hauberk_rules import limits
from hauberk_rules.characters.experience import by_shares
from hauberk_rules.characters.inventory import receive
from hauberk_rules.characters.things import take_items
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import (
    Coin,
    Item,
    Items,
    Piece,
    Thing,
    Weapon,
    in_order,
    swapped,
    take,
    written,
)
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Ruleset


def waits(item: Item) -> bool:
    """Whether it outlasts the start of the next fight, as all but ordinary gear and ammunition does."""
    match item:
        case Weapon():
            return bool(item.plus or item.silver)
        case Piece():
            return bool(item.plus)
        case Thing():
            return not item.ammunition
        case Coin():
            return True


def heaped(items: Iterable[Item]) -> Items:
    """The soundest first. Weapons are never stacked together, so that each keeps its own wear."""
    pile: list[Item] = []
    open_stacks: dict[Item, int] = {}  # where the like of each is
    for item in items:
        if isinstance(item, Weapon | Piece) or not item.stacks_with(item):
            pile.append(item.stowed().among(()))
            continue
        at = open_stacks.get(item.times(1))
        if at is not None and pile[at].quantity + item.quantity <= item.most:
            pile[at] = item.times(pile[at].quantity + item.quantity)
        else:
            open_stacks[item.times(1)] = len(pile)
            pile.append(item)
    return in_order(sorted(pile, key=lambda item: -item.soundness))


def add(pile: Items, items: Iterable[Item]) -> Items:
    pile = heaped((*pile, *items))
    if len(pile) > limits.LOOT:
        raise Refusal(f"A channel's loot holds at most {limits.LOOT} items. Take some first.")
    stacks = Counter(
        item.times(1) for item in pile if not isinstance(item, Weapon) and item.stacks_with(item)
    )
    for item, number in stacks.items():
        if number > 1:
            raise Refusal(f"A channel's loot holds at most {written(item.times(item.most))}.")
    return pile


def trimmed(pile: Items) -> Items:
    """A fight's end is never refused, so past the limit the worst of the commonest gear is left out."""
    seen = Counter[str]()

    def worth_keeping(item: Item) -> tuple[bool, int]:
        seen[item.name] += 1
        return not waits(item), seen[item.name]

    return heaped(sorted(pile, key=worth_keeping)[: limits.LOOT]) if len(pile) > limits.LOOT else pile


def lots(pile: Items) -> dict[str, list[Item]]:
    """What is alike but for its wear, under the name of one."""
    alike: dict[str, list[Item]] = {}
    for item in pile:
        alike.setdefault(written(item.times(1)) if isinstance(item, Thing) else item.model, []).append(item)
    return alike


def first_of(lot: Sequence[Item]) -> list[Item]:
    """What choosing a lot takes: the soundest suit or weapon, all of the ammunition, or one thing."""
    match first := lot[0]:
        case Piece():
            return list({item.name: item for item in reversed(lot)}.values())
        case Thing() if not first.ammunition:
            return [first.times(1)]
        case _:
            return [first]


def take_lot(pile: Items, name: str) -> tuple[Items, list[Item]]:
    """Return what is left, and what was taken."""
    lot = lots(pile)[name]
    taken = first_of(lot)
    for item in taken:
        pile, _ = take(pile, item if item in lot else lot[0], item.quantity)
    return pile, taken


def take_typed(pile: Items, typed: str) -> tuple[Items, list[Item]]:
    """The same, in the words of `give`. The name of a suit is a piece for each place."""
    for name, lot in lots(pile).items():
        if isinstance(lot[0], Piece) and fold(name) == fold(typed):
            return take_lot(pile, name)
    return take_items(pile, typed, "The pile")


def pack(rules: Ruleset, taker: Combatant, items: Iterable[Item]) -> Combatant:
    """`rules` are the taker's. Magic armor may have waited since a fight by others."""
    kinds = {type(kind) for kind in rules.catalogue}
    for item in items:
        if isinstance(item, Piece) and type(item.kind) not in kinds:
            raise Refusal(f"The {item.name} is not {rules.title} armor, so it is of no use to {taker.name}.")
        taker = receive(taker, item)
    rules.check_gear(taker)
    return taker


def deal(pile: Items, sharers: Sequence[Combatant]) -> tuple[Items, dict[str, list[Item]]]:
    """Each kind of coin by shares. Return what does not divide, and what each gets, by id."""
    dealt: dict[str, list[Item]] = {}
    for coin in (item for item in pile if isinstance(item, Coin)):
        amounts = {id_: amount for id_, amount in by_shares(coin.quantity, sharers).items() if amount}
        for id_, amount in amounts.items():
            dealt.setdefault(id_, []).append(coin.times(amount))
        left = coin.quantity - sum(amounts.values())
        pile = swapped(pile, coin, replace(coin, quantity=left) if left else None)
    return pile, dealt
