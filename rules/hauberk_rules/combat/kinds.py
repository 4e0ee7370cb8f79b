"""The words by which a line picks out creatures and weapons."""

from functools import lru_cache

from hauberk_rules.data.weapons import Use
from hauberk_rules.language.traits import circumstance_key, traits
from hauberk_rules.model.abilities import Limit
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import fold, plural

_USES: dict[str, tuple[Use, ...]] = {
    "weapons": ("melee", "thrown", "missile"),
    "melee": ("melee",),
    "missiles": ("thrown", "missile"),
    "thrown weapons": ("thrown",),
}


def is_one_of(word: str, who: Combatant) -> bool:
    """`elves` names the race or kind `elf`."""
    names = [who.race or "", who.kind, "undead" if traits(who).undead else "living", *traits(who).kinds]
    if word == "fliers":
        return traits(who).flies
    if word == "metal-armored":
        return any(piece.kind.material == "metal" and piece.place != "shield" for piece in who.worn)
    return (who.large and word == "large") or any(_names(word, name) for name in names if name)


def is_among(words: tuple[str, ...], who: Combatant) -> bool:
    """More widely, `giants` takes in a hill giant, and `prone` whoever has that effect."""
    effects = [circumstance_key(effect.name) for effect in who.state.effects]
    return any(
        is_one_of(word, who)
        or _ends_in(word, who.kind)
        or word == who.size
        or (effects and circumstance_key(word) in effects)
        for word in words
    )


def weapon_among(words: tuple[str, ...], weapon: Weapon, use: Use) -> str | None:
    """The first word that takes in a blow. A leading `plain`, `silver` or `magic` narrows one."""
    grade = "magic" if weapon.plus > 0 else "silver" if weapon.silver else "plain"
    for word in words:
        rest = word.removeprefix(f"{grade} ")
        if use in _USES.get(rest, ()) or _ends_in(rest, weapon.kind.name):
            return word
    return None


def is_within(limit: Limit, who: Combatant, level: int) -> bool:
    def is_over(bound: str) -> bool:
        if limit.unit == "hp":
            return who.hp > int(bound)
        dice, _, bonus = bound.partition("+")
        if dice == "level":
            return who.level > level + int(bonus or 0)
        return who.might > (int(dice), int(bonus or 0))

    return (not limit.over or is_over(limit.over)) and not (limit.up_to and is_over(limit.up_to))


@lru_cache(maxsize=4_096)
def _names(word: str, name: str) -> bool:
    key = fold(name)
    return fold(word) in (key, f"{key}s", f"{key}es", f"{key[:-1]}ves")


@lru_cache(maxsize=4_096)
def _ends_in(word: str, name: str) -> bool:
    words = name.split()
    tails = (" ".join(words[at:]) for at in range(len(words)))
    return any(_names(word, tail) or fold(word) == fold(plural(tail)) for tail in tails)
