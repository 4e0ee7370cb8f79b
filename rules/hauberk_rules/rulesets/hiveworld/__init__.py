"""HiveWorld: every attack is against AC 5, and armor is worn, struck and worn out by location."""

from hauberk_rules.rulesets.hiveworld.ruleset import HiveWorld

__all__ = ["HiveWorld"]
