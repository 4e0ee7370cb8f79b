"""A channel's loot, and what is taken from it."""

from collections.abc import Iterable, Sequence

from hauberk.markup import bold, escape, lines, listed
from hauberk.views.vitals import weapon_wear
from hauberk_rules.characters.loot import first_of, heaped, lots, waits
from hauberk_rules.data.armor import Deflecting
from hauberk_rules.model.items import Coin, Item, Items, Piece, Weapon, written

_MOST_LINES = 40


def pile(items: Items) -> str:
    if not items:
        return "There is no loot here."
    coin = [item for item in items if isinstance(item, Coin)]
    rows = [escape(described(lot)) for lot in in_order_of_worth(items).values()]
    return lines(
        "### Loot",
        f"🪙 {names(coin)}" if coin else None,
        *rows[:_MOST_LINES],
        f"and {len(rows) - _MOST_LINES} more" if rows[_MOST_LINES:] else None,
        None if all(map(waits, items)) else "-# Ordinary gear is gone when the next fight starts here.",
    )


def in_order_of_worth(items: Items) -> dict[str, list[Item]]:
    """The lots, but for coin, with what waits before ordinary gear."""
    found = ((name, lot) for name, lot in lots(items).items() if not isinstance(lot[0], Coin))
    return dict(sorted(found, key=lambda each: not waits(each[1][0])))


def described(lot: Sequence[Item]) -> str:
    """With the wear of the one that would be taken first."""
    best = first_of(lot)
    if not (wear := _wear(best)):
        return _counted(lot)
    return f"{_counted(lot)} ({'best: ' if len(lot) > len(best) else ''}{wear})"


def choice(lot: Sequence[Item]) -> str:
    """What choosing it takes, and out of how many."""
    best = first_of(lot)
    there, chosen = (sum(item.quantity for item in some) for some in (lot, best))
    return described(best) + (f" · of {there:,}" if there > chosen else "")


def names(items: Iterable[Item], most: int = 12) -> str:
    return listed(map(_counted, lots(heaped(items)).values()), most)


def taken(name: str, items: Iterable[Item]) -> str:
    return f"{bold(name)} takes {listed(map(described, lots(heaped(items)).values()))}"


def _counted(lot: Sequence[Item]) -> str:
    first, total = lot[0], sum(item.quantity for item in lot)
    if not isinstance(first, Piece):
        return written(first.times(total))
    places = len({item.name for item in lot})
    if places > 1:
        return f"{total} pieces of {first.model}"
    return first.name if total == 1 else f"{total} × {first.name}"


def _wear(best: Sequence[Item]) -> str:
    if isinstance(weapon := best[0], Weapon):
        return ", ".join(weapon_wear(weapon)).replace("*", "")
    pieces = [item for item in best if isinstance(item, Piece)]
    points, full = sum(piece.points for piece in pieces), sum(piece.kind.points for piece in pieces)
    if points == full:
        return ""
    return "ruined" if isinstance(pieces[0].kind, Deflecting) else f"{points}/{full} points"
