"""The words that stand in for a monster's numbers."""

from hauberk.viewer.glimpse import Glimpse, quarters
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.items import Piece

_HEALTH = {4: "unhurt", 3: "hurt", 2: "bloodied", 1: "near death"}
_SOUNDNESS = {2: "sound", 1: "worn", 0: "ruined"}


def health(combatant: Combatant) -> str:
    return _HEALTH[quarters(combatant)] if combatant.status == "up" else combatant.status


def soundness(outline: Piece) -> str:
    return _SOUNDNESS[outline.points]


def label(who: Combatant) -> str:
    """A choice in autocomplete, which `lookup` reads back."""
    return f"{who.name} ({health(who) if isinstance(who, Glimpse) else f'{who.hp}/{who.max_hp} hp'})"
