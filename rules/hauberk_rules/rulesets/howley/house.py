"""Howley's house rules."""

from hauberk_rules.house.rules import Rule, fumbles_to_break, repair_rate
from hauberk_rules.house.values import OneOf
from hauberk_rules.rulesets.second_edition import initiative_rule

NAME = "howley"

FUMBLES_TO_BREAK = fumbles_to_break(NAME, 0, "Hauberk")
REPAIR_RATE = repair_rate(NAME, 5, "Hauberk")
BYPASS_FROM = Rule(
    "bypass-from",
    "Whether the margin to bypass armor is measured with the armor's EC or without it",
    OneOf("worn", "unarmored"),
    "worn",
    "the source",
    NAME,
)
INITIATIVE = initiative_rule(NAME)
