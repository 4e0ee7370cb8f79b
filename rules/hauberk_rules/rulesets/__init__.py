"""The rulesets that there are, and all their house rules."""

from typing import Any

from hauberk_rules.house import COMMON_RULES, OneOf, Rule
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets.adnd import Adnd
from hauberk_rules.rulesets.hiveworld import HiveWorld
from hauberk_rules.rulesets.howley import Howley

RULESETS: dict[str, type[Ruleset]] = {ruleset.name: ruleset for ruleset in (HiveWorld, Howley, Adnd)}

RULESET = Rule("ruleset", "The ruleset of new characters and encounters", OneOf(*RULESETS), HiveWorld.name)

HOUSE_RULES: tuple[Rule[Any], ...] = (
    RULESET,
    *COMMON_RULES,
    *(rule for ruleset in RULESETS.values() for rule in ruleset.house_rules),
)
