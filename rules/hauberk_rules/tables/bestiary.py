"""Common foes, ready for a first fight. The figures are Hauberk's own."""

from hauberk_rules.tables.monsters import Monster
from hauberk_rules.tables.weapons import WeaponKind, natural


def _claws_and_bite(claw: str, bite: str) -> tuple[WeaponKind, ...]:
    return natural(claw, "claw"), natural(claw, "claw"), natural(bite, "bite")


STARTERS = (
    Monster(name="Bandit", ac=8, hd="1", weapon="short sword"),
    Monster(name="Bear", ac=7, hd="5", attacks=_claws_and_bite("1d4", "1d8"), size="large"),
    Monster(name="Bugbear", ac=6, hd="3", weapon="morning star", size="large"),
    Monster(name="Cultist", ac=9, hd="1", weapon="dagger"),
    Monster(name="Ghoul", ac=7, hd="2+1", attacks=_claws_and_bite("1d3", "1d4")),
    Monster(name="Giant Ant", ac=4, hd="2", attacks=(natural("1d6", "bite"),), size="small"),
    Monster(name="Giant Beetle", ac=3, hd="3", attacks=(natural("2d4", "bite"),), speed=-1),
    Monster(name="Giant Rat", ac=9, hd="1/2", attacks=(natural("1d3", "bite"),), size="tiny", speed=1),
    Monster(name="Giant Spider", ac=6, hd="3+1", attacks=(natural("1d8", "bite"),), size="large", speed=2),
    Monster(name="Gnoll", ac=6, hd="2", weapon="battle axe"),
    Monster(name="Goblin", ac=8, hd="1-1", weapon="short sword", size="small"),
    Monster(name="Guard", ac=5, hd="1+1", weapon="spear"),
    Monster(name="Hill Giant", ac=5, hd="9", attacks=(natural("2d8", "club"),), size="huge"),
    Monster(name="Hobgoblin", ac=6, hd="1+2", weapon="long sword"),
    Monster(name="Kobold", ac=8, hd="1/2", weapon="dagger", size="small", speed=1),
    Monster(name="Ogre", ac=6, hd="4+2", attacks=(natural("1d10+1", "club"),), size="large"),
    Monster(name="Orc", ac=7, hd="1", weapon="scimitar"),
    Monster(name="Skeleton", ac=8, hd="1", weapon="spear"),
    Monster(name="Troll", ac=5, hd="6+3", attacks=_claws_and_bite("1d6", "1d10"), size="large"),
    Monster(name="Wolf", ac=8, hd="2+1", attacks=(natural("1d4+1", "bite"),), size="small", speed=2),
    Monster(name="Zombie", ac=9, hd="2", attacks=(natural("1d8", "slam"),), speed=-3),
)
