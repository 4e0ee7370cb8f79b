"""The gear that a bestiary entry may name, which is that of every ruleset."""

from hauberk_rules.characters.create import for_ruleset, new_monster
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.house import House
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Weapon
from hauberk_rules.rulesets import RULESETS


class Armory:
    """One campaign's rulesets, and the names of their gear."""

    def __init__(self, house: House) -> None:
        self.rulesets = {name: ruleset(house) for name, ruleset in RULESETS.items()}
        every = self.rulesets.values()
        self.weapons = frozenset(name for rules in every for name in rules.weapons())
        self.gear = self.weapons.union(*(rules.armors() | rules.armors(shields=True) for rules in every))
        self._tried: dict[tuple[str | None, ...], Weapon | None] = {}

    def combatant(self, monster: Monster) -> Combatant:
        """Make it as /encounter add would, under the first ruleset that can."""
        refusals = {}
        for rules in self.rulesets.values():
            try:
                return new_monster(rules, for_ruleset(rules, monster))
            except Refusal as refusal:
                refusals[str(refusal)] = rules.title
        named = (f"{title}: {why}" for why, title in refusals.items())
        raise Refusal(" ".join(named if len(refusals) > 1 else refusals))

    def try_on(
        self, weapon: str | None, armor: str | None = None, shield: str | None = None
    ) -> Weapon | None:
        """Refuse an outfit that no ruleset has, or else give its weapon. Each is tried only once."""
        if (outfit := (weapon, armor, shield)) not in self._tried:
            wearer = Monster(name="Monster", weapon=weapon, armor=armor, shield=shield)
            self._tried[outfit] = self.combatant(wearer).holding()
        return self._tried[outfit]
