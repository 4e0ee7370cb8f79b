"""Shares, and the experience that is dealt out by them."""

from collections.abc import Iterable

from hauberk_rules.data.classes import USUAL_SHARES, Share
from hauberk_rules.model.combatant import Combatant

_HALVES: dict[Share, int] = {"1": 2, "half": 1, "0": 0}


def share_of(who: Combatant) -> Share:
    return who.share or USUAL_SHARES.get(who.character_class or "", "1")


def by_shares(amount: int, sharers: Iterable[Combatant]) -> dict[str, int]:
    """What each gets, by id, rounded down. Those with no share are left out."""
    halves = {one.id: count for one in sharers if (count := _HALVES[share_of(one)])}
    total = sum(halves.values())
    return {id_: amount * count // total for id_, count in halves.items()}
