"""Monsters as players know them. A glimpse is built from nothing, so a new figure starts out secret."""

from functools import lru_cache

from hauberk_rules.combatants.combatant import Bout, Combatant, Effect
from hauberk_rules.gear.armor import BODY, SHIELD, Deflecting
from hauberk_rules.gear.items import Piece, Weapon
from hauberk_rules.tables.weapons import FIST


class Glimpse(Combatant, frozen=True):
    """Its hit points are in quarters and its armor in halves: enough to choose a word, and no more."""


@lru_cache(maxsize=64)  # the events of a blow share their records
def glimpse(monster: Combatant) -> Glimpse:
    bout = monster.bout
    worn: dict[str, list[Piece]] = {}
    for piece in monster.worn:
        worn.setdefault(SHIELD if piece.place == SHIELD else BODY, []).append(piece)
    return Glimpse(
        id=monster.id,
        name=monster.name,
        ruleset=monster.ruleset,
        hp=quarters(monster),
        max_hp=4,
        dead=monster.dead,
        armor=tuple(outline(place, place, *pieces) for place, pieces in worn.items()),
        # Which hands are full, since a stance depends on it.
        weapons=tuple(Weapon(FIST, hand=arm.hand) for arm in monster.weapons if arm.hand and arm.usable),
        bout=Bout(
            channel=bout.channel,
            side=bout.side,
            out=bout.out,
            auto=bout.auto,
            stance=bout.stance,
            next_stance=bout.next_stance,
            effects=tuple(
                Effect(effect.name, effect.until, skip=effect.skip, marks=effect.marks)
                for effect in bout.effects
            ),
        ),
        activity=monster.activity,
    )


def quarters(who: Combatant) -> int:
    """Only the unhurt have all four."""
    hp, full = who.hp, who.max_hp
    return (hp > 0) + (hp > full / 4) + (hp > full / 2) + (hp == full)


def outline(name: str, place: str, *pieces: Piece) -> Piece:
    """One piece that is as sound as these are together."""
    left, new = sum(piece.points for piece in pieces), sum(piece.kind.points for piece in pieces)
    return Piece(Deflecting(name, 0, 2), place, (left > 0) + (left > new / 2), 2)
