"""Other words for the classes, weapons and armor in the tables."""

from collections.abc import Collection, Mapping

from hauberk_rules.names import choose, fold


def _by_word(**spellings: str) -> dict[str, str]:
    return {word: name.replace("_", " ") for name, words in spellings.items() for word in words.split(", ")}


# Abbreviations have their printed capitals, by which a stat block's are told from other words.
CLASS_WORDS = _by_word(
    fighter="F, Ftr, Fgt, warrior, fighting-man",
    paladin="Pal, Pa",
    ranger="R, Rgr, Rng, Ra",
    cleric="C, P, Cl, Clr, Pr, priest, priestess",
    druid="D, Dr, Drd, Dru, druidess",
    thief="T, Th, Thf, Rog, rogue",
    bard="B, Brd",
    mage="M, MU, M-U, W, Wiz, wizard, magic-user, magician",
    illusionist="I, Ill",
)
# Classes that the tables lack. A foe may fight as the nearest, but a player must choose.
KINDRED_CLASSES = _by_word(
    fighter="barbarian, cavalier, gladiator, Gld",
    cleric="shaman, templar, Tpl",
    thief="A, Asn, assassin",
    mage="necromancer, enchanter, enchantress, conjurer, invoker, transmuter, abjurer, diviner, sorcerer, "
    "sorceress, defiler, Dfl, preserver",
)
WEAPON_WORDS = {
    **_by_word(
        quarterstaff="staff",
        warhammer="hammer",
        mace="footman's mace",
        flail="footman's flail",
        pick="footman's pick, military pick",
        hand_axe="hatchet, throwing axe",
        long_bow="composite long bow",
        short_bow="composite short bow",
        club="cudgel",
    ),
    **dict.fromkeys(("greatsword", "two-hander", "2-handed sword", "2h sword"), "two-handed sword"),
}
# One piece of a suit, where armor is worn by location.
PIECE_WORDS = {
    **dict.fromkeys(("helm", "helmet", "cap", "head"), ("head",)),
    **dict.fromkeys(("breastplate", "cuirass", "vest", "torso"), ("torso",)),
    **dict.fromkeys(("bracers", "sleeves"), ("right-arm", "left-arm")),
    **dict.fromkeys(("greaves", "leggings"), ("right-leg", "left-leg")),
}
NO_GEAR = ("no", "nil", "false", "no armor", "no armour", "robe", "robes", "clothes", "clothing", "fists")


def choose_class(typed: str, classes: Collection[str]) -> str:
    """Find the class meant, by its own name or by another such as `Magic-User`."""
    return choose(respelled(typed, CLASS_WORDS, classes), classes, "class")


def respelled(typed: str, words: Mapping[str, str], known: Collection[str]) -> str:
    """Give the known name that a word stands for. What begins a known name is left as it was typed."""
    key = fold(typed)
    if any(fold(name).startswith(key) for name in known):
        return typed
    turned = fold("".join(reversed(typed.split(","))))  # "Sword, long", as the weapon list prints it
    names = {**words, **{name: name for name in known}}
    return next((name for word, name in names.items() if fold(word) == turned and name in known), typed)
