"""Who is looking, and the words that stand in for numbers they may not see."""

from typing import Self

from msgspec import Struct

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece
from hauberk_rules.house.rules import OPEN_MONSTERS, House


class Eyes(Struct, frozen=True):
    gm: bool
    open_monsters: bool

    @classmethod
    def of(cls, house: House, *, gm: bool = False) -> Self:
        return cls(gm, house[OPEN_MONSTERS])

    def see(self, combatant: Combatant) -> bool:
        return self.gm or not combatant.bout.hidden

    def count(self, *combatants: Combatant) -> bool:
        """Whether all their numbers may be shown."""
        return self.gm or self.open_monsters or not any(combatant.monster for combatant in combatants)


def health(combatant: Combatant) -> str:
    hp, full = combatant.hp, combatant.max_hp
    if combatant.status != "up":
        return combatant.status
    return (
        "unhurt" if hp == full else "hurt" if hp > full / 2 else "bloodied" if hp > full / 4 else "near death"
    )


def soundness(*pieces: Piece) -> str:
    left, new = sum(piece.points for piece in pieces), sum(piece.kind.points for piece in pieces)
    return "sound" if left > new / 2 else "worn" if left else "ruined"
