"""Finding, equipping and handing over gear."""

import re
from collections.abc import Collection, Iterable

from hauberk_rules import limits
from hauberk_rules.data.armor import BODY, SHIELD, ArmorKind
from hauberk_rules.data.spellings import NO_GEAR, PIECE_WORDS, WEAPON_WORDS, respelled
from hauberk_rules.data.weapons import FIST
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Hand, Item, Piece, Weapon, put
from hauberk_rules.names import choose, fold, numbered, pick, plural, tidy, valid_name
from hauberk_rules.ruleset import Ruleset

_NOTHING = ("none", "nothing", "unarmed", "unarmored", "unarmoured", FIST.name)

_PLUS = re.compile(r"([+−-]) ?(\d{1,4})\b")
SILVER = re.compile(r"(?i)^silver(ed)? | \(?silver(ed)?\)?$")


def by_name(owner: Combatant) -> dict[str, Item]:
    """Everything carried: what is worn by its place, and the rest by name."""
    worn = owner.worn
    found: dict[str, Item] = {piece.place: piece for piece in worn}
    for item in owner.items:
        if item not in worn:
            found[next(numbered(item.name, found, 2)) if item.name in found else item.name] = item
    return found


def find_item(owner: Combatant, typed: str) -> Item:
    carried = by_name(owner)
    # What is worn also answers to its full name, unless something in the pack has that name.
    aliases = {
        piece.name: piece for piece in owner.worn if fold(typed) in (fold(piece.name), fold(piece.model))
    }
    if fold(typed) in ("armor", "armour") and (suit := owner.wearing(BODY)):
        return suit
    return pick(typed, aliases | carried, f"item on {owner.name} called")


def receive(owner: Combatant, item: Item) -> Combatant:
    """Add an item to those carried, as it is: in use, or stowed."""
    return replace(owner, items=put(owner.items, item, holder=owner.name))


def hand_over(giver: Combatant, item: Item, taker: Combatant) -> Combatant:
    """The taker, with what the giver has parted with."""
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} already has that.")
    if item.natural:
        raise Refusal(f"That is {giver.name}'s own hide, and nobody else can wear it.")
    if giver.ruleset != taker.ruleset and not item.suits_any_ruleset:
        raise Refusal(f"{giver.name} and {taker.name} follow different rulesets, whose armor differs.")
    if not item.quantity:
        raise Refusal(f"{giver.name} has no {plural(item.name)} left.")
    return receive(taker, item.stowed())


def marred(owner: Combatant, weapon: Weapon, after: Weapon) -> Combatant:
    """Of a stack, only one takes harm, and goes to the pack."""
    harmed = replace(after, fumbles=weapon.fumbles) != weapon
    if weapon.quantity == 1 or not harmed or len(owner.items) >= limits.ITEMS:
        return owner.swap(weapon, after)
    rest = replace(weapon, count=weapon.quantity - 1, fumbles=0)
    return receive(owner.swap(weapon, rest), after.times(1).stowed())


def stow(owner: Combatant, item: Item) -> Combatant:
    return owner.swap(item, item.stowed())


# Wearing and wielding


def equip(
    rules: Ruleset,
    owner: Combatant,
    *,
    armor: str | None = None,
    location: str | None = None,
    shield: str | None = None,
    weapon: str | None = None,
    offhand: str | None = None,
) -> Combatant:
    """Take each thing from the pack, and make it new only if the pack has none that is usable."""
    if location is not None and armor is None:
        raise Refusal("location says where armor goes. Name the armor too.")
    if armor is not None:
        places = (choose(location, rules.locations, "location"),) if location else rules.locations
        owner = _put_on(owner, armor, rules.armors(), places, "armor")
    if shield is not None:
        owner = _put_on(owner, shield, rules.armors(shields=True), (SHIELD,), "shield")
    if weapon is not None:
        owner = _wield(rules, owner, weapon, "main")
    if offhand is not None:
        owner = _wield(rules, owner, offhand, "off")
    rules.check_gear(owner)
    return owner


def ready(rules: Ruleset, owner: Combatant, item: Weapon | Piece) -> Combatant:
    """Wield a weapon from the pack, or wear every piece there that is of this model. Nothing is made new."""
    if isinstance(item, Weapon):
        return equip(rules, owner, weapon=item.name)
    for piece in [each for each in owner.armor if each.model == item.model and each.usable]:
        owner = wear(owner, piece.kind, piece.place, piece.plus)
    rules.check_gear(owner)
    return owner


def wear(owner: Combatant, kind: ArmorKind, place: str, plus: int = 0) -> Combatant:
    fresh = Piece(kind, place, kind.points, kind.points, plus)
    alike = [
        piece for piece in owner.armor if piece.name == fresh.name and piece.place == place and piece.usable
    ]
    best = max(alike, key=lambda piece: piece.points, default=None)
    if best is not None and best.worn:
        return owner
    if old := owner.wearing(place):
        owner = stow(owner, old)
    return owner.swap(best, replace(best, worn=True)) if best else receive(owner, fresh)


def _put_on(
    owner: Combatant, typed: str, catalogue: dict[str, ArmorKind], places: Collection[str], what: str
) -> Combatant:
    # What is carried can be worn even after the catalogue has lost it.
    kinds = {piece.kind.name: piece.kind for piece in owner.armor if piece.place in places} | catalogue
    if is_nothing(typed, kinds):
        for piece in owner.worn:
            owner = stow(owner, piece) if piece.place in places else owner
        return owner
    name, plus = split_plus(typed)
    name = respelled(name, {}, kinds)
    material, _, last = name.rpartition(" ")
    covered = PIECE_WORDS.get(last.lower(), ())
    if material and covered and set(covered) <= set(places) and fold(name) not in map(fold, kinds):
        name, places = material, covered  # "leather helm"
    if fold(name) not in map(fold, kinds):
        # "plate mail", "leather armor"
        name = re.sub(r"(?i)(?<=\w) ?(mail)? ?(armou?r)?$", "", name, count=1)
    kind = pick(name, kinds, what)
    if kind.place and kind.place not in places:
        raise Refusal(f"The {kind.name} is worn on the {kind.place} only.")
    for place in [kind.place] if kind.place else places:
        owner = wear(owner, kind, place, plus)
    return owner


def _wield(rules: Ruleset, owner: Combatant, typed: str, hand: Hand) -> Combatant:
    held = next((weapon for weapon in owner.weapons if weapon.hand == hand), None)
    if held:
        owner = stow(owner, held)
    kinds = {arm.kind.name: arm.kind for arm in owner.weapons} | rules.weapons()
    if is_nothing(typed, kinds):
        return owner
    # The off hand never takes the main hand's weapon, so asking for a dagger in each gives two.
    spare = [weapon for weapon in owner.weapons if weapon.usable and weapon.hand != "main"]
    chosen = next((weapon for weapon in spare if fold(weapon.name) == fold(typed)), None)
    if chosen is None:
        name, plus = split_plus(typed)
        bare = name if fold(name) in map(fold, kinds) else SILVER.sub("", name)
        fresh = Weapon(pick(respelled(bare, WEAPON_WORDS, kinds), kinds, "weapon"), plus, silver=bare != name)
        chosen = next((weapon for weapon in spare if weapon.model == fresh.model), None)
        if chosen is None:
            return receive(owner, replace(fresh, hand=hand))
    return owner.swap(chosen, replace(chosen, hand=hand))


# Reading names


def gear_name(typed: str, catalogue: Collection[str]) -> str:
    """The name for a new kind of gear. If the catalogue has it under another spelling, that one."""
    name = valid_name(typed).lower()
    if _PLUS.search(name) or name[-1].isdigit() or fold(name) in (*_NOTHING, SHIELD, BODY, "natural"):
        raise Refusal(f"“{name}” would be read as something else. Leave out any plus or final number.")
    return next((known for known in catalogue if fold(known) == fold(name)), name)


def is_nothing(typed: str, catalogue: Iterable[str]) -> bool:
    """Robes are no armor, unless the GM has put robes in the catalogue."""
    key = fold(typed)
    return key in _NOTHING or (key in map(fold, NO_GEAR) and key not in map(fold, catalogue))


def split_plus(typed: str) -> tuple[str, int]:
    """Read `long sword +1`, `long sword (+1)` or `+1 long sword`."""
    text = tidy(typed)
    if not (match := _PLUS.search(text)):
        return text, 0
    plus = within("A magic plus", int(match[2]) * (1 if match[1] == "+" else -1), limits.MODIFIER)
    return (text[: match.start()] + text[match.end() :]).replace("()", "").strip(" ,"), plus
