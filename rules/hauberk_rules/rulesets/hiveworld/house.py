"""HiveWorld's house rules."""

from hauberk_rules.house.rules import Rule, fumbles_to_break, repair_rate
from hauberk_rules.house.values import Number, OneOf, Rows

NAME = "hiveworld"

FUMBLES_TO_BREAK = fumbles_to_break(NAME, 5, "the source")
REPAIR_RATE = repair_rate(NAME, 1, "the source")
ATTACK_TABLES = Rule(
    "attack-tables", "The edition whose THAC0 tables the castes use", OneOf("2e", "1e"), "2e", ruleset=NAME
)
CRITICAL_ON = Rule(
    "critical-on", "The lowest natural roll that is a critical, if it hits", Number(2, 20), "20", ruleset=NAME
)
CRITICAL_PERCENT = Rule(
    "critical-percent",
    "Above 0, the chance on d100 that any hit is a critical, in place of critical-on",
    Number(0, 100),
    "0",
    ruleset=NAME,
)
STANCES = Rule(
    "stances",
    "What each stance adds to its own attacks, and to attacks against it",
    Rows("full-attack +3/+2", r"(?:[+-]?\d{1,4}|none)/[+-]?\d{1,4}", extensible=False),
    "full-attack +4/+4, partial-attack +2/+2, standard +0/+0, partial-defense -2/-2, full-defense none/-4",
    ruleset=NAME,
)
TOUCH_USES = Rule(
    "touch-uses",
    "What each use of a Touch adds to its initiative die",
    Rows("healing -2", r"[+-]?\d{1,4}", extensible=True),
    "instant +5, attack +0, sustained -5",
    ruleset=NAME,
)
