"""The weapon list."""

import re
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal

Use = Literal["melee", "thrown", "missile"]
WeaponSize = Literal["S", "M", "L"]
DamageType = Literal["slashing", "piercing", "bludgeoning", "fire", "cold", "lightning", "acid", "poison"]


class WeaponKind(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """A line of the weapon list. A natural attack has no size."""

    name: str
    size: WeaponSize | None
    speed: int
    damage: str
    against_large: str
    uses: tuple[Use, ...] = ("melee",)
    rate_of_fire: tuple[int, int] | None = None  # slots in odd rounds, and in even ones
    type: DamageType | None = None  # where its name does not tell


@lru_cache(maxsize=1_024)  # a bestiary holds the same claws thousands of times
def natural(damage: str, name: str = "") -> WeaponKind:
    """A claw, a bite or the like."""
    return WeaponKind(name, None, 0, damage, damage)


def design_weapon(
    name: str, size: WeaponSize, speed: int, damage: str, large: str | None, use: str, shots: int | None
) -> WeaponKind:
    """A GM's own line for the list."""
    uses = tuple(each for each in get_args(Use) if each in use)
    return WeaponKind(
        name,
        size,
        speed,
        damage_dice(damage),
        damage_dice(large or damage),
        uses,
        (shots, shots) if shots else None,
    )


def damage_dice(text: str) -> str:
    """Check dice that will be rolled in the middle of a fight, where nothing may go wrong."""
    plain = "".join(text.split()).lower().replace("−", "-")
    if not re.fullmatch(r"[1-9]?\d?d[1-9]\d{0,2}([+-](\d{1,3}|[1-9]?\d?d[1-9]\d{0,2})){0,3}|\d{1,3}", plain):
        raise Refusal(f"Damage is plain dice such as 1d8, 2d4+1 or 1d6+1d4, not “{text[:20]}”.")
    return parse(plain).notation.replace(" ", "")


FIST = natural("1d2", "fist")

_HURLED: tuple[Use, ...] = ("melee", "thrown")
_MISSILE: tuple[Use, ...] = ("missile",)

WEAPONS = {
    kind.name: kind
    for kind in (
        WeaponKind("bardiche", "L", 9, "2d4", "2d6"),
        WeaponKind("bastard sword", "M", 6, "1d8", "1d12"),
        WeaponKind("battle axe", "M", 7, "1d8", "1d8"),
        WeaponKind("broad sword", "M", 5, "2d4", "1d6+1"),
        WeaponKind("club", "M", 4, "1d6", "1d3", _HURLED),
        WeaponKind("dagger", "S", 2, "1d4", "1d3", _HURLED),
        WeaponKind("dart", "S", 2, "1d3", "1d2", ("thrown",), (3, 3)),
        WeaponKind("flail", "M", 7, "1d6+1", "2d4"),
        WeaponKind("glaive", "L", 8, "1d6", "1d10"),
        WeaponKind("halberd", "L", 9, "1d10", "2d6"),
        WeaponKind("hand axe", "M", 4, "1d6", "1d4", _HURLED),
        WeaponKind("hand crossbow", "S", 5, "1d3", "1d2", _MISSILE),
        WeaponKind("heavy crossbow", "M", 10, "1d4+1", "1d6+1", _MISSILE, (1, 0)),
        WeaponKind("heavy lance", "L", 8, "1d8+1", "3d6"),
        WeaponKind("javelin", "M", 4, "1d6", "1d6", _HURLED),
        WeaponKind("knife", "S", 2, "1d3", "1d2", _HURLED),
        WeaponKind("light crossbow", "M", 7, "1d4", "1d4", _MISSILE),
        WeaponKind("long bow", "L", 8, "1d6", "1d6", _MISSILE, (2, 2)),
        WeaponKind("long sword", "M", 5, "1d8", "1d12"),
        WeaponKind("mace", "M", 7, "1d6+1", "1d6"),
        WeaponKind("morning star", "M", 7, "2d4", "1d6+1"),
        WeaponKind("pick", "M", 7, "1d6+1", "2d4"),
        WeaponKind("pike", "L", 13, "1d6", "1d12"),
        WeaponKind("quarterstaff", "L", 4, "1d6", "1d6"),
        WeaponKind("scimitar", "M", 5, "1d8", "1d8"),
        WeaponKind("short bow", "M", 7, "1d6", "1d6", _MISSILE, (2, 2)),
        WeaponKind("short sword", "S", 3, "1d6", "1d8"),
        WeaponKind("sickle", "S", 4, "1d4+1", "1d4"),
        WeaponKind("sling", "S", 6, "1d4+1", "1d6+1", _MISSILE),
        WeaponKind("spear", "M", 6, "1d6", "1d8", _HURLED),
        WeaponKind("trident", "L", 7, "1d6+1", "3d4"),
        WeaponKind("two-handed sword", "L", 10, "1d10", "3d6"),
        WeaponKind("warhammer", "M", 4, "1d4+1", "1d4", _HURLED),
    )
}

_TYPES: dict[DamageType, str] = {
    "slashing": "bardiche, bastard sword, battle axe, broad sword, glaive, halberd, hand axe, knife, "
    "long sword, scimitar, sickle, two-handed sword, claw, talon, rake",
    "piercing": "dagger, dart, halberd, hand crossbow, heavy crossbow, heavy lance, javelin, knife, "
    "light crossbow, long bow, pick, pike, short bow, short sword, spear, trident, "
    "bite, sting, fang, beak, horn",
    "bludgeoning": "club, flail, mace, morning star, quarterstaff, sling, warhammer",
}

# Short, medium and long, in yards. A GM's own weapon goes as far as a short bow, or a thrown club.
_RANGES = {
    "dart": (10, 20, 40),
    "hand crossbow": (20, 40, 60),
    "heavy crossbow": (80, 160, 240),
    "javelin": (20, 40, 60),
    "light crossbow": (60, 120, 180),
    "long bow": (70, 140, 210),
    "sling": (50, 100, 200),
}
LONG_WEAPONS = ("bardiche", "glaive", "halberd", "pike", "spear")  # which reach over a friend


@lru_cache(maxsize=256)
def ranges(kind: WeaponKind) -> tuple[int, ...]:
    """The most feet that are short, medium and long range."""
    yards = _RANGES.get(kind.name) or ((50, 100, 150) if "missile" in kind.uses else (10, 20, 30))
    return tuple(3 * each for each in yards)


# A specialist's slots in two rounds, from levels 1, 7 and 13. Bows gain none.
SPECIALIST_RATES = {"light crossbow": (2, 3, 4), "heavy crossbow": (1, 2, 3), "dart": (8, 10, 12)}
SPECIALIST_RATE = (3, 4, 5)
BOWS = ("long bow", "short bow")


@lru_cache(maxsize=1_024)
def damage_types(kind: WeaponKind) -> tuple[DamageType, ...]:
    """Of two, the attacker uses the better. A natural blow bludgeons unless its name says otherwise."""
    if kind.type:
        return (kind.type,)
    names = {kind.name, *(word.removesuffix("s") for word in kind.name.lower().split() if kind.size is None)}
    listed = tuple(type_ for type_, weapons in _TYPES.items() if names & set(weapons.split(", ")))
    return listed or (() if kind.size else ("bludgeoning",))
