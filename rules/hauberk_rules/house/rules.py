"""House rules: each defined once, with its values, its default and who chose that."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from hauberk_rules.errors import Refusal
from hauberk_rules.gear.armor import ArmorKind
from hauberk_rules.house.values import Duration, Number, OneOf, Switch, Values
from hauberk_rules.names import tidy
from hauberk_rules.records import replace
from hauberk_rules.tables.spells import Spell
from hauberk_rules.tables.weapons import WeaponKind

T = TypeVar("T")
Chooser = Literal["the source", "AD&D", "Hauberk"]


@dataclass(frozen=True)
class Rule(Generic[T]):
    name: str
    about: str
    values: Values[T]
    default: str
    chosen_by: Chooser = "Hauberk"
    ruleset: str | None = None

    @cached_property
    def key(self) -> str:
        return f"{self.ruleset}/{self.name}" if self.ruleset else self.name

    @cached_property
    def usual(self) -> T:
        return self.values.read(self.default)


class House(Struct, frozen=True, omit_defaults=True):
    """One campaign's settings, and the gear and spells it has added."""

    settings: dict[str, str] = {}
    armor: dict[str, tuple[ArmorKind, ...]] = {}  # by ruleset
    weapons: tuple[WeaponKind, ...] = ()
    spells: tuple[Spell, ...] = ()

    def __getitem__(self, rule: Rule[T]) -> T:
        return rule.values.read(self.settings[rule.key]) if rule.key in self.settings else rule.usual

    def setting(self, rule: Rule[Any]) -> str:
        return self.settings.get(rule.key, rule.default)

    def set(self, rule: Rule[Any], typed: str) -> "House":
        setting = rule.values.accept(re.sub("[−–—]", "-", tidy(typed)), self.setting(rule))
        if setting is None:
            raise Refusal(f"{rule.name} takes {rule.values.allowed}, not “{typed[:60]}”.")
        return replace(self, settings=self.settings | {rule.key: setting})

    def reset(self, *rules: Rule[Any]) -> "House":
        keys = {rule.key for rule in rules}
        return replace(self, settings={key: text for key, text in self.settings.items() if key not in keys})


TURN_ORDER = Rule(
    "turn-order",
    "Whether players wait for their turn, or spend the round's slots at any time",
    OneOf("strict", "open"),
    "strict",
)
TURN_TIMER = Rule(
    "turn-timer",
    "How long a player has before their turn is passed; they are reminded at half time",
    Duration(),
    "off",
)
REROLL_INITIATIVE = Rule("reroll-initiative", "Roll initiative again each round", Switch(), "on")
TYPED_ROLLS = Rule("typed-rolls", "Let players type in rolls made with real dice", Switch(), "off")
OPEN_MONSTERS = Rule("open-monsters", "Show monsters' numbers to everyone", Switch(), "off")
PVP = Rule("pvp", "Let players attack each other's characters", Switch(), "off")
DEATH_AT = Rule(
    "death-at",
    "The hit points at which a character dies; con is minus their Constitution",
    OneOf("-10", "0", "con", "half-con"),
    "-10",
)

COMMON_RULES: tuple[Rule[Any], ...] = (
    TURN_ORDER, TURN_TIMER, REROLL_INITIATIVE, TYPED_ROLLS, OPEN_MONSTERS, PVP, DEATH_AT,
)  # fmt: skip


def fumbles_to_break(ruleset: str, default: int, chosen_by: Chooser) -> Rule[int]:
    about = "The fumble on which a weapon rolls for damage to itself; 0 is never"
    return Rule("fumbles-to-break", about, Number(0, 100), str(default), chosen_by, ruleset)


def repair_rate(ruleset: str, default: int, chosen_by: Chooser) -> Rule[int]:
    about = "Armor points mended in an hour"
    return Rule("repair-rate", about, Number(1, 100), str(default), chosen_by, ruleset)
