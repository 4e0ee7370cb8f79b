"""What a hit does under Howley's rules: parry, bypass, absorption."""

from hauberk_rules.acts.attack import nonzero, roll_damage
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import D20, ArmorBypassed, ArmorStruck, ItemSaved, ParryDenied, ParryRolled
from hauberk_rules.gear.items import BODY, SHIELD, Piece
from hauberk_rules.harm.health import wound
from hauberk_rules.ruleset import Blow, Scene
from hauberk_rules.rulesets.howley.armor import protection
from hauberk_rules.rulesets.howley.house import BYPASS_FROM
from hauberk_rules.tables.saves import Element, item_save_needed
from hauberk_rules.tables.scores import REACTION

MARGINS = {"S": 6, "M": 8, "L": 10}


def eased(penalty: int, combatant: Combatant) -> int:
    """Dexterity's reaction adjustment lessens a penalty, though never past 0."""
    return min(penalty + REACTION[combatant.dexterity], 0)


def land(scene: Scene, attacker: Combatant, target: Combatant, blow: Blow, roll: D20) -> Combatant:
    target, shield = _parry(scene, attacker, target, blow)
    armor = target.wearing(BODY)
    absorbs = not shield and armor and armor.usable and not _bypasses(scene, attacker, armor, blow, roll)
    damage = roll_damage(scene, attacker, target, blow)
    if shield:
        return _strike_piece(scene, target, shield, damage, damage)
    if armor and absorbs:
        stopped = min(protection(armor), damage)
        target, damage = _strike_piece(scene, target, armor, stopped, stopped), damage - stopped
    return wound(scene, target, damage)


def blast(scene: Scene, target: Combatant, damage: int, element: Element, saved: bool) -> Combatant:
    """Absorbed like a blow, then halved on a save. The armor loses all of it, or half on its own save."""
    armor = target.wearing(BODY)
    if armor and element != "gas":
        stopped, lost = min(protection(armor), damage), 0
        if needed := item_save_needed(armor.kind.material, element):
            roll = D20(scene.dice(20), nonzero((armor.plus, "magic")), needed)
            scene.tell(ItemSaved(target, armor, element, roll))
            lost = damage // 2 if roll.made else damage
        target, damage = _strike_piece(scene, target, armor, stopped, lost), damage - stopped
    return wound(scene, target, damage // 2 if saved else damage)


def _strike_piece(scene: Scene, wearer: Combatant, piece: Piece, stopped: int, lost: int) -> Combatant:
    after = piece.less(lost)
    scene.tell(ArmorStruck(wearer, piece, after, stopped))
    return wearer.swap(piece, after)


def _parry(
    scene: Scene, attacker: Combatant, bearer: Combatant, blow: Blow
) -> tuple[Combatant, Piece | None]:
    """Roll a parry if one is allowed. Return the bearer, and the shield if it took the blow."""
    rules, shield = scene.rules, bearer.wearing(SHIELD)
    if shield is None or bearer.status != "up" or rules.stance(bearer) != "parry":
        return bearer, None
    if why := _parry_bar(bearer, shield, blow):
        scene.tell(ParryDenied(why))
        return bearer, None
    modifiers = nonzero(
        (eased(-2, bearer), "parry"), (bearer.strength.adjustments[0], "Str"), (shield.plus, "magic")
    )
    roll = D20(scene.dice(20), modifiers, rules.thac0(bearer) - rules.defense(attacker))
    scene.tell(ParryRolled(bearer, attacker, roll))
    bearer = bearer.with_activity(parries=(*bearer.activity.parries, blow.attack.facing))
    return bearer, shield if roll.hits else None


def _parry_bar(bearer: Combatant, shield: Piece, blow: Blow) -> str | None:
    facing, name = blow.attack.facing, shield.kind.name
    allowed = dict(zip(("front", "shield-side"), shield.kind.parries, strict=True)).get(facing, 0)
    if not shield.usable:
        return f"the {name} is ruined"
    if blow.use != "melee" and not shield.kind.stops_missiles:
        return f"the {name} cannot stop missiles"
    if not allowed:
        return f"the {name} does not cover the {facing}"
    if bearer.activity.parries.count(facing) >= allowed:
        return f"the {name} has none left this round"
    return None


def _bypasses(scene: Scene, attacker: Combatant, armor: Piece, blow: Blow, roll: D20) -> bool:
    if blow.use != "melee":
        margin, why = MARGINS["L"], "a missile"
    elif size := blow.weapon.kind.size:
        margin, why = MARGINS[size], f"a size {size} weapon"
    else:
        margin, why = MARGINS["M" if attacker.large else "S"], "a natural attack"
    unarmored = armor.kind.evasion if scene.rules.house[BYPASS_FROM] == "unarmored" else 0
    bypassed = roll.total >= roll.needed + unarmored + margin
    if bypassed:
        scene.tell(ArmorBypassed(margin, why))
    return bypassed
