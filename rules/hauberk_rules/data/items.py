"""Things that a fight uses, and coin. The figures are the rulebook's, and the words are ours."""

from msgspec import Struct

from hauberk_rules.data.spells import SpellList

COINS = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}  # in copper
METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
ITEM_LEVEL = 6  # at which a wand works, and a scroll at the least


class ItemKind(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """A line of the catalogue. With nothing but a name, it is a plain thing."""

    name: str
    does: str = ""  # when it is used, as a spell is written
    lines: tuple[str, ...] = ()  # while it is carried
    charges: int | None = None  # when it is new; without any, it is used up
    spends: int = 1  # charges, at each use
    level: int = ITEM_LEVEL
    spell_lists: tuple[SpellList, ...] = ()  # a scroll's, one of which its reader must have
    left: str = ""  # to the GM
    worth: int = 0  # in copper


AMMUNITION = {
    "long bow": "arrow", "short bow": "arrow", "hand crossbow": "bolt", "light crossbow": "bolt",
    "heavy crossbow": "bolt", "sling": "bullet",
}  # fmt: skip

_WAND, _STAFF = 81, 20  # the fewest charges that one is found with
_BLAST = "(area, spell): 6d6 {}, save wand for half"
_ONES = "counting each 1 as 2"

ITEMS = {
    kind.name: kind
    for kind in (
        ItemKind("potion of healing", "heal 2d4+2"),
        ItemKind("potion of extra-healing", "heal 3d8+3"),
        ItemKind("potion of speed", "hasted 5d4 rounds", left="movement, and the year that it ages"),
        ItemKind("potion of heroism", "heroic (+2 hit) 50 rounds", left="more or fewer levels, and their hp"),
        ItemKind(
            "potion of invulnerability",
            "invulnerable (+2 defense, +2 saves) 5d4 rounds",
            left="that it is for warriors, and stops plain weapons",
        ),
        ItemKind("potion of fire resistance", "fireproof 10 rounds", left="+4 to saves, and 2 off each die"),
        ItemKind("flask of oil", "(attack roll): 2d6 fire and 1d6 fire each round for 1 round"),
        ItemKind("flask of acid", "(attack roll): 2d4 acid"),
        ItemKind("holy water", "(attack roll): 1d6+1 acid except living", left="what it does to fiends"),
        ItemKind("wand of magic missiles", "(spell): 1d4+1", charges=_WAND, left="a second in the round"),
        ItemKind("wand of fire", _BLAST.format("fire"), charges=_WAND, spends=2, left=_ONES),
        ItemKind("wand of frost", _BLAST.format("cold"), charges=_WAND, spends=2, left=_ONES),
        ItemKind("wand of lightning", _BLAST.format("lightning"), charges=_WAND, spends=2, left=_ONES),
        ItemKind("wand of paralyzation", "(spell): save wand or paralyzed 5d4 rounds", charges=_WAND),
        ItemKind(
            "staff of striking", "(attack roll): 1d6+3 bludgeoning", charges=_STAFF, left="its +3 to hit"
        ),
        ItemKind(
            "staff of curing", "heal 3d6+3", charges=_STAFF, level=8, left="once a day for each patient"
        ),
        *(ItemKind(f"ring of protection +{n}", lines=(f"+{n} defense", f"+{n} saves")) for n in range(1, 6)),
        ItemKind("ring of fire resistance", lines=("+4 saves against fire",), left="2 off each die of fire"),
        ItemKind("ring of regeneration", left="1 hp in every 10 rounds"),
        *map(ItemKind, dict.fromkeys(AMMUNITION.values())),
    )
}

# Other words for those, in the singular.
ITEM_WORDS = {
    "healing potion": "potion of healing", "extra-healing potion": "potion of extra-healing",
    "oil": "flask of oil", "burning oil": "flask of oil", "oil flask": "flask of oil",
    "acid": "flask of acid", "vial of acid": "flask of acid", "vial of holy water": "holy water",
    "flask of holy water": "holy water", "wand of magic missile": "wand of magic missiles",
    "ring of protection": "ring of protection +1", "flight arrow": "arrow", "quarrel": "bolt",
    "stave of curing": "staff of curing", "stave of striking": "staff of striking",
    "crossbow bolt": "bolt", "sling bullet": "bullet", "sling stone": "bullet",
}  # fmt: skip
