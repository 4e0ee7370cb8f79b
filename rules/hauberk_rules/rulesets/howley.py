"""Greg Howley's Evasion Class system: armor makes one easier to hit, and absorbs the blow."""

import re

from hauberk_rules.data.armor import ALL, BODY, SHIELD, ArmorKind, Parrying, Rated
from hauberk_rules.data.saves import Material, item_save_needed
from hauberk_rules.errors import Refusal
from hauberk_rules.events import (
    D20,
    ArmorBypassed,
    ArmorStruck,
    ItemSaved,
    Modifiers,
    ParryDenied,
    ParryRolled,
    nonzero,
)
from hauberk_rules.house import OneOf, Rule, fumbles_to_break, repair_rate
from hauberk_rules.model.actions import Area, Blow, Hit, Impact
from hauberk_rules.model.combatant import Combatant, Facing
from hauberk_rules.model.items import Piece
from hauberk_rules.names import choose
from hauberk_rules.ruleset import ArmorSpec, Scene, warding
from hauberk_rules.rulesets.second_edition import SecondEdition, dodge, eased, initiative_rule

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


def _suit(name: str, evasion: int, rating: int, points: int, material: Material) -> Rated:
    return Rated(name, points, rating, evasion, material=material)


def _shield(name: str, points: int, front: int, side: int, missiles: bool = False) -> Parrying:
    return Parrying(name, points, (front, side), missiles, place=SHIELD, material="metal")


SUITS = (
    _suit("padded", 1, 1, 20, "cloth"),
    _suit("leather", 1, 1, 25, "leather"),
    _suit("studded leather", 2, 2, 60, "leather"),
    _suit("ringmail", 2, 2, 40, "metal"),
    _suit("brigandine", 3, 3, 60, "metal"),
    _suit("scale", 3, 3, 90, "metal"),
    _suit("hide", 3, 3, 75, "leather"),
    _suit("chainmail", 4, 4, 140, "metal"),
    _suit("elven chainmail", 3, 4, 125, "metal"),
    _suit("splint", 5, 5, 100, "metal"),
    _suit("banded", 5, 5, 150, "metal"),
    _suit("plate", 6, 6, 210, "metal"),
    _suit("field plate", 7, 7, 210, "metal"),
    _suit("full plate", 8, 8, 210, "metal"),
)

SHIELDS = (
    _shield("buckler", 35, 1, 0),
    _shield("small shield", 45, 2, 0),
    _shield("medium shield", 55, ALL, 1),
    _shield("body shield", 65, ALL, 3, missiles=True),
)


class SuitSpec(ArmorSpec, frozen=True):
    points: int = 0
    protection: int = 0
    ec: int | None = None
    location: str = BODY
    material: Material = "metal"

    def kind(self, name: str) -> Rated:
        choose(self.location, (BODY, SHIELD), "location")
        if not (self.points and self.protection):
            raise Refusal(
                "Give the suit's points, and its protection or Armor Rating. Chainmail has 140 and 4."
            )
        evasion = self.protection if self.ec is None else self.ec
        return _suit(name, evasion, self.protection, self.points, self.material)


class ShieldSpec(ArmorSpec, frozen=True):
    points: int = 0
    parries: str = ""
    missiles: bool = False
    location: str = SHIELD

    def kind(self, name: str) -> Parrying:
        if not self.points:
            raise Refusal("Give the shield's points. A buckler has 35.")
        if not (match := re.fullmatch(r"(\d\d?|all) ?/ ?(\d\d?|all)", self.parries.strip().lower())):
            raise Refusal(
                "parries is so many a round from the front and the shield side, such as 2/0 or all/1."
            )
        front, side = (ALL if parries == "all" else int(parries) for parries in match.groups())
        return _shield(name, self.points, front, side, self.missiles)


MARGINS = {"S": 6, "M": 8, "L": 10}
STUDDED_LEATHER_EC = 2


class Howley(SecondEdition):
    name = NAME
    title = "Howley"
    defense_name = "EC"
    catalogue = SUITS + SHIELDS
    suit_spec = SuitSpec
    shield_spec = ShieldSpec
    fumbles_to_break = FUMBLES_TO_BREAK
    repair_rate = REPAIR_RATE
    initiative_rule = INITIATIVE
    house_rules = (FUMBLES_TO_BREAK, REPAIR_RATE, BYPASS_FROM, INITIATIVE)

    def armor_for(self, ac: int) -> Rated | None:
        rating = min(9 - ac, 8)
        if rating <= 0:
            return None
        return Rated("natural armor", 25 * rating, rating, rating - max(1 - ac, 0), natural=True)

    def is_light(self, suit: ArmorKind) -> bool:
        return _evasion(suit) <= STUDDED_LEATHER_EC and suit.material != "metal"

    def defense(self, combatant: Combatant, facing: Facing = "front") -> int:
        """Evasion Class: the higher, the easier to hit."""
        evasion = min((self.thac0(combatant) + 4) // 5 + 1, 5) + dodge(combatant, facing) - warding(combatant)
        for piece in combatant.worn:
            evasion += _evasion(piece.kind) - piece.plus
        return evasion + bool(combatant.wearing(SHIELD) or self.second_weapon(combatant))

    def stances(self) -> dict[str, str]:
        return {
            "standard": "no parries and no penalty",
            "parry": "the shield parries blows; -2 to hit",
            "two-weapons": f"{super().stances()['two-weapons']}; EC 1 worse",
        }

    def stance_obstacle(self, combatant: Combatant, stance: str) -> str | None:
        if stance == "parry" and not combatant.wearing(SHIELD):
            return f"{combatant.name} needs a shield to parry."
        return super().stance_obstacle(combatant, stance)

    def usual_stance(self, combatant: Combatant) -> str:
        return "parry" if combatant.wearing(SHIELD) else "standard"

    def attack_modifiers(self, attacker: Combatant, blow: Blow) -> Modifiers:
        if self.stance(attacker) == "parry":
            shield = attacker.wearing(SHIELD)
            return [(eased(-2, attacker), "parrying")] if shield and shield.usable else []
        return super().attack_modifiers(attacker, blow)

    def is_special_hit(self, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> bool:
        suit = target.wearing(BODY)
        if suit is None or not suit.usable:
            return False
        unarmored = _evasion(suit.kind) if self.house[BYPASS_FROM] == "unarmored" else 0
        return roll.total >= (roll.needed or 0) + unarmored + margin(attacker, blow)[0]

    def place(
        self, scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, special_hit: bool
    ) -> tuple[Combatant, Hit]:
        target, parried = _parry(scene, attacker, target, blow)
        if parried:
            return target, Hit(SHIELD)
        if special_hit:
            scene.tell(ArmorBypassed(target, *margin(attacker, blow)))
        return target, Hit(BODY, bypassed=special_hit)

    def absorb(self, scene: Scene, target: Combatant, damage: int, impact: Impact) -> tuple[Combatant, int]:
        """Armor loses what it absorbs, and a shield the whole of a blow that it parries."""
        if isinstance(impact, Area):
            return _absorb_area(scene, target, damage, impact)
        piece = target.wearing(impact.place)
        if piece is None or not piece.usable or impact.bypassed:
            return target, damage
        stopped = damage if impact.parried else min(piece.protection, damage)
        return _wear(scene, target, piece, stopped, stopped), damage - stopped


def margin(attacker: Combatant, blow: Blow) -> tuple[int, str]:
    """By how much this blow must hit to bypass armor, and what kind of blow it counts as."""
    if blow.use != "melee":
        return MARGINS["L"], "a missile"
    if size := blow.weapon.kind.size:
        return MARGINS[size], f"a size {size} weapon"
    return MARGINS["M" if attacker.large else "S"], "a natural attack"


def _absorb_area(scene: Scene, target: Combatant, damage: int, area: Area) -> tuple[Combatant, int]:
    """Absorbed like a blow, then halved on a save. The armor loses all of it, or half on its own save."""
    armor = target.wearing(BODY)
    if armor and area.element:
        stopped, lost = min(armor.protection, damage), 0
        if needed := item_save_needed(armor.kind.material, area.element):
            roll = scene.check(nonzero((armor.plus, "magic")), needed)
            scene.tell(ItemSaved(target, armor, area.element, roll))
            lost = damage // 2 if roll.success else damage
        target, damage = _wear(scene, target, armor, stopped, lost), damage - stopped
    return target, area.halved(damage)


def _wear(scene: Scene, wearer: Combatant, piece: Piece, stopped: int, lost: int) -> Combatant:
    after = piece.less(lost)
    scene.tell(ArmorStruck(wearer, piece, after, stopped))
    return wearer.swap(piece, after)


def _parry(scene: Scene, attacker: Combatant, bearer: Combatant, blow: Blow) -> tuple[Combatant, bool]:
    """Roll a parry if one is allowed. Return the bearer, and whether the shield took the blow."""
    rules, shield = scene.rules, bearer.wearing(SHIELD)
    if shield is None or not bearer.able or rules.stance(bearer) != "parry":
        return bearer, False
    if why := _parry_obstacle(bearer, shield, blow):
        scene.tell(ParryDenied(bearer, why))
        return bearer, False
    modifiers = nonzero(
        (eased(-2, bearer), "parry"), (bearer.strength.adjustments[0], "Str"), (shield.plus, "magic")
    )
    roll = scene.check(modifiers, rules.thac0(bearer) - rules.defense(attacker), as_attack=True)
    scene.tell(ParryRolled(bearer, attacker, roll))
    return bearer.with_activity(parries=(*bearer.activity.parries, blow.situation.facing)), roll.success


def _parry_obstacle(bearer: Combatant, shield: Piece, blow: Blow) -> str | None:
    facing, kind = blow.situation.facing, shield.kind
    assert isinstance(kind, Parrying)
    allowed = dict(zip(("front", "shield-side"), kind.parries, strict=True)).get(facing, 0)
    if not shield.usable:
        return "shield ruined"
    if blow.use != "melee" and not kind.stops_missiles:
        return f"the {kind.name} cannot stop missiles"
    if not allowed:
        return f"none to the {facing.replace('-', ' ')}"
    if bearer.activity.parries.count(facing) >= allowed:
        return "none left this round"
    return None


def _evasion(kind: ArmorKind) -> int:
    return kind.evasion if isinstance(kind, Rated) else 0
