"""Plain AD&D 2nd edition: armor makes one harder to hit, and neither absorbs nor wears."""

from hauberk_rules.rulesets.adnd.ruleset import Adnd

__all__ = ["Adnd"]
