"""All that a character carries, as an export has it. Anyone can edit a file, so every figure is checked."""

from collections import Counter
from collections.abc import Iterable

from msgspec import DecodeError, Struct, convert, json

from hauberk_migrations.armor import with_typed_armor
from hauberk_rules import limits
from hauberk_rules.characters.inventory import gear_name
from hauberk_rules.data.armor import SHIELD, Deflecting, Parrying, Rated, Stepped
from hauberk_rules.data.weapons import damage_dice
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Item, Piece, Weapon
from hauberk_rules.names import fold, valid_name
from hauberk_rules.ruleset import Ruleset

_FACTOR = (0, 99)
_PENALTY = (-9_999, 0)


class Gear(Struct, omit_defaults=True, forbid_unknown_fields=True):
    armor: tuple[Piece, ...] = ()
    weapons: tuple[Weapon, ...] = ()


def packed(who: Combatant) -> Gear | None:
    return Gear(who.armor, who.weapons) if who.armor or who.weapons else None


def unpack(rules: Ruleset, who: Combatant, typed: str) -> Combatant:
    try:
        document = with_typed_armor(json.decode(typed), who.ruleset)
        gear = convert(document, Gear, strict=False)  # other programs write 12 as 12.0 or "12"
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"This is not gear as an export writes it ({str(error)[:100]}).") from None
    items: list[Item] = [*gear.armor, *gear.weapons]
    within("The number of items", len(items), (0, limits.ITEMS))
    faults = []
    for item in items:
        name = item.kind.name
        try:
            if gear_name(name, [name]) != valid_name(name):
                raise Refusal("Its name has stray spaces or unprintable characters.")
            _check_piece(rules, item) if isinstance(item, Piece) else _check_weapon(item)
            within("plus", item.plus, limits.MODIFIER)
        except Refusal as refusal:
            faults.append(f"“{name[: limits.NAME_LENGTH]}”: {refusal}")
    if faults:
        raise Refusal(" ".join(faults))
    _once("Two pieces are worn on the {}.", (piece.place for piece in gear.armor if piece.worn))
    _once("Two weapons are in the {} hand.", (weapon.hand for weapon in gear.weapons if weapon.hand))
    _once("Two weapons are called {}. Give one a number.", (fold(weapon.name) for weapon in gear.weapons))
    who = replace(who, armor=gear.armor, weapons=gear.weapons)
    rules.check_gear(who)
    return who


def _check_piece(rules: Ruleset, piece: Piece) -> None:
    kind = piece.kind
    places = [kind.place] if kind.place else rules.locations
    if piece.place not in places or piece.place not in (*rules.locations, SHIELD):
        raise Refusal(f"It cannot be worn on “{piece.place[:20]}” in {rules.title}.")
    within("The points of its kind", kind.points, limits.HIT_POINTS)
    within("max", piece.max, (1, kind.points))
    within("points", piece.points, (0, piece.max))
    alike = rules.armors(shields=piece.place == SHIELD).values()
    if type(kind) not in map(type, alike):
        raise Refusal(f"It does not work as armor does in {rules.title}.")
    match kind:
        case Stepped(steps=steps):
            within("The number of steps", len(steps), _FACTOR)
            for earlier, step in zip((1, *steps), steps, strict=False):
                within("The next step", step, (earlier, kind.points))
        case Rated():
            within("rating", kind.rating, _FACTOR)
            within("evasion", kind.evasion, limits.MODIFIER)
        case Parrying():
            for parries in kind.parries:
                within("parries", parries, limits.POINTS)
        case Deflecting():
            within("bonus", kind.bonus, limits.MODIFIER)


def _check_weapon(weapon: Weapon) -> None:
    kind = weapon.kind
    if weapon.natural or not 0 < len(kind.uses) == len(set(kind.uses)):
        raise Refusal("A weapon needs a size, and its uses listed once each.")
    for dice in (kind.damage, kind.against_large):
        if damage_dice(dice) != dice:
            raise Refusal(f"Write its damage as {damage_dice(dice)}.")
    within("speed", kind.speed, _FACTOR)
    if kind.rate_of_fire:
        within("Shots in odd rounds", kind.rate_of_fire[0], (1, 5))
        within("Shots in even rounds", kind.rate_of_fire[1], (0, 5))
    within("number", weapon.number, (1, limits.ITEMS))
    within("fumbles", weapon.fumbles, limits.POINTS)
    within("hit", weapon.hit, _PENALTY)
    within("damage", weapon.damage, _PENALTY)


def _once(fault: str, values: Iterable[str]) -> None:
    if twice := [value for value, times in Counter(values).items() if times > 1]:
        raise Refusal(fault.format(twice[0]))
