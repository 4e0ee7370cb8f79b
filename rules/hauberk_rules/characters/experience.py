"""Shares, and the experience that is dealt out by them."""

from collections.abc import Iterable

from hauberk_rules import limits
from hauberk_rules.data.classes import USUAL_SHARES, Share
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant

_HALVES: dict[Share, int] = {"1": 2, "half": 1, "0": 0}


def share_of(who: Combatant) -> Share:
    return who.share or USUAL_SHARES.get(who.character_class or "", "1")


def by_shares(amount: int, sharers: Iterable[Combatant]) -> dict[str, int]:
    """What each gets, by id, rounded down. Those with no share are left out."""
    halves = {one.id: count for one in sharers if (count := _HALVES[share_of(one)])}
    total = sum(halves.values())
    return {id_: amount * count // total for id_, count in halves.items()}


def award(amount: int, sharers: list[Combatant], *, each: bool = False) -> list[tuple[Combatant, int]]:
    """Those who get any, with their new totals, and how much. With `each`, the amount is one whole share."""
    if each:
        dealt = {one.id: amount * _HALVES[share_of(one)] // _HALVES["1"] for one in sharers}
    else:
        dealt = by_shares(amount, sharers)
    return [
        (replace(one, xp=min((one.xp or 0) + dealt[one.id], limits.EXPERIENCE[1])), dealt[one.id])
        for one in sharers
        if dealt.get(one.id)
    ]
