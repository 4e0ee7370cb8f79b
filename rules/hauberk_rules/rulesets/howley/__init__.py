"""Greg Howley's Evasion Class system: armor makes one easier to hit, and absorbs the blow."""

from hauberk_rules.rulesets.howley.ruleset import Howley

__all__ = ["Howley"]
