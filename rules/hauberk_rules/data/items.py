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

    @property
    def has_use(self) -> bool:
        """The scroll of a spell that is not played is read all the same, and announced."""
        return bool(self.does or self.spell_lists)


AMMUNITION = {
    "long bow": "arrow", "short bow": "arrow", "hand crossbow": "bolt", "light crossbow": "bolt",
    "heavy crossbow": "bolt", "sling": "bullet",
}  # fmt: skip


def _potion(of: str, does: str, left: str = "") -> ItemKind:
    return ItemKind(f"potion of {of}", f"(range touch): {does}", left=left)


def _flask(name: str, does: str, left: str = "") -> ItemKind:
    return ItemKind(name, f"(range 30 feet, attack roll): {does}", left=left)


# A wand or a staff is new with the fewest charges that one is found with.


def _wand(of: str, does: str, left: str = "", spends: int = 1) -> ItemKind:
    return ItemKind(f"wand of {of}", does, charges=81, spends=spends, left=left)


def _staff(of: str, does: str, left: str) -> ItemKind:
    return ItemKind(f"staff of {of}", does, charges=20, level=8, left=left)


_ONES = "counting each 1 as 2"

ITEMS = {
    kind.name: kind
    for kind in (
        _potion("healing", "heal 2d4+2"),
        _potion("extra-healing", "heal 3d8+3"),
        _potion("speed", "hasted 5d4 rounds", "the year that it ages"),
        _potion("heroism", "heroic (+2 hit) 50 rounds", "more or fewer levels, and their hit points"),
        _potion("invulnerability", "invulnerable (+2 defense, +2 saves) 5d4 rounds", "what cannot hurt them"),
        _potion("fire resistance", "fireproof 10 rounds", "+4 to saves against fire, and 2 off each die"),
        _flask("flask of oil", "2d6 fire and 1d6 fire each round for 1 round", "lighting it, and any splash"),
        _flask("flask of acid", "2d4 acid", "any splash"),
        _flask("holy water", "1d6+1 acid except living", "any splash, and what it does to fiends"),
        _wand("magic missiles", "(range 120 yards, spell): 1d4+1", "a second missile in the round"),
        _wand("fire", "(range 160 feet, area 40 feet, spell): 6d6 fire, save wand for half", _ONES, 2),
        _wand("frost", "(cone 60 feet, spell): 6d6 cold, save wand for half", _ONES, 2),
        _wand(
            "lightning", "(range 100 yards, line 40 feet, spell): 6d6 lightning, save wand for half", _ONES, 2
        ),
        _wand("paralyzation", "(range 60 feet, spell): save wand or paralyzed 5d4 rounds"),
        _staff(
            "striking", "(range touch, attack roll): 1d6+3 bludgeoning", "its +3 to hit, and harder blows"
        ),
        _staff("curing", "(range touch): heal 3d6+3", "once a day for each patient"),
        *(ItemKind(f"ring of protection +{n}", lines=(f"+{n} defense", f"+{n} saves")) for n in range(1, 6)),
        ItemKind("ring of fire resistance", lines=("+4 saves against fire",), left="2 off each die of fire"),
        ItemKind("ring of regeneration", left="1 hit point in every 10 rounds"),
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
