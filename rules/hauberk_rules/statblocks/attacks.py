"""The number of attacks and the damage, put together."""

import re
from collections.abc import Mapping
from itertools import chain

from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold
from hauberk_rules.statblocks.damage import PrintedBlow, choices, natural_attacks
from hauberk_rules.statblocks.ranges import NUMBERS, plain_dice
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import quote
from hauberk_rules.tables.weapons import WEAPONS, WeaponKind

_ANY_WEAPON = re.compile(r"\b(?:weapons?|sword|axe|bow|crossbow|pole ?arm|staff|hammer)\b", re.IGNORECASE)
_COUNT_THEN_DAMAGE = re.compile(r"(\d{1,2}) ?[(\[@] ?((?=.*\d[d-]\d).*?)[)\]]?")
_COUNT_ALONE = re.compile(r"\d+(?!\d|d\d| ?x| (?!or\b)[a-z])", re.IGNORECASE)
_SOME_WEAPON = "1d6"

Attacks = tuple[tuple[WeaponKind, ...], str | None, int]  # a natural routine, or a weapon and its swings


def read_attacks(sheet: Sheet, catalogue: Mapping[str, str]) -> Attacks:
    """Work out the routine. The catalogue's names are keyed by their folded form."""
    if not sheet.get("Dmg") and (both := _COUNT_THEN_DAMAGE.fullmatch(sheet.get("#AT"))):
        sheet.values.update({"#AT": both[1], "Dmg": both[2]})
    counted = _counted(sheet)
    sources = {
        "Dmg": choices(re.sub(r"(?<=\d) to (?=\d)", "-", sheet.get("Dmg"))),
        # The 1 of "claw (1)" is damage, but that of "1 (claw)" is not.
        "#AT": counted if _COUNT_ALONE.match(sheet.get("#AT")) else choices(sheet.get("#AT")),
        "Weapon": choices(sheet.get("Weapon")),
    }
    sheet.keep("Weapon")
    offered = [(key, blows) for key, routines in sources.items() for blows in routines]
    exact = (offer for offer in offered if any(blow.dice or _weapon(blow, catalogue) for blow in offer[1]))
    vague = (offer for offer in offered if any(_ANY_WEAPON.search(blow.name) for blow in offer[1]))
    if chosen := next(chain(exact, vague), None):
        key, blows = chosen
        if len(sources[key]) > 1:
            sheet.doubt(key, "only one of the choices is used")
        blows = _one_weapon(blows, catalogue)
        return _attacks(sheet, key, _fit(sheet, blows, counted) if key != "#AT" else blows, catalogue)
    if re.search(r"[d-]\d", damage := sheet.get("Dmg")):
        raise Refusal(f"Dmg {quote(damage)} is not like 1d6, 2-8 or 1d3/1d3/1d6. Fix it.")
    sheet.keep("#AT", "Dmg")
    sheet.assume("no damage dice, so it has no attack of its own")
    return (), None, 1


def _counted(sheet: Sheet) -> list[list[PrintedBlow]]:
    """Read each choice in `#AT` as so many blows of each name."""
    text = sheet.get("#AT")
    if rate := re.match(r"(\d)/([12])(?![\d/]| ?(?!r(?:ou)?nd)[a-z]{3})", text):
        text = str(max(1, int(rate[1]) // int(rate[2])))
    elif several := re.match(r"\d{1,3}(?= ?[-+] ?\d+(?! ?[a-z]{3})|d\d| to \d| ?\( ?\d+\))", text):
        text = several[0]
    if text != sheet.get("#AT"):
        sheet.doubt("#AT", f"read as {text}")
    text = " ".join(NUMBERS.get(word.lower(), word) for word in text.split())
    counted = choices(re.sub(r"(?<=[a-z]) ?(?:\+|plus) ?(?=\d [a-z])", ",", text))
    if len(counted) > 1 or any(blow.rest for blows in counted for blow in blows):
        sheet.keep("#AT")
    return [[b._replace(times=int(b.dice), dice="") if b.dice.isdigit() else b for b in c] for c in counted]


def _one_weapon(blows: list[PrintedBlow], catalogue: Mapping[str, str]) -> list[PrintedBlow]:
    """Read `1d8/1d12 (long sword)` as that weapon's damage by the target's size, and not as two blows."""
    named = [blow for blow in blows if blow.name]
    if len(blows) == 2 and len(named) == 1:
        kind = WEAPONS.get(catalogue.get(fold(named[0].name), ""))
        if kind and (kind.damage, kind.against_large) == (blows[0].dice, blows[1].dice):
            return [named[0]._replace(dice=kind.damage)]
    return blows


def _fit(sheet: Sheet, blows: list[PrintedBlow], counted: list[list[PrintedBlow]]) -> list[PrintedBlow]:
    """Make the damage agree with the number of attacks."""
    if not counted or not any(count.times for count in counted[0]):
        return blows
    listed = sum(blow.times for blow in blows)
    if len(counted) > 1:
        sheet.doubt("#AT", "only one of the choices is used")
    agreeing = (counts for counts in counted if listed > 1 and sum(c.times for c in counts) == listed)
    counts = next(agreeing, counted[0])
    names = [attack.name for attack in natural_attacks(counts)]
    each = [blow._replace(times=1) for blow in blows for _ in range(blow.times)]
    if listed == 1:
        each *= len(names)
    elif listed == len(counts):
        each = [blow for blow, count in zip(each, counts, strict=True) for _ in range(count.times)]
    elif listed < len(names):
        raise Refusal(f"#AT gives {len(names)} attacks but Dmg gives {listed}. List each, like 1d4/1d4/1d8.")
    elif any(blow.dice for blow in each[len(names) :]):
        sheet.doubt("Dmg", f"#AT allows only the first {len(names)}")
    elif listed > len(names):
        sheet.keep("Dmg")
    return [blow._replace(name=blow.name or name) for blow, name in zip(each, names, strict=False)]


def _attacks(sheet: Sheet, key: str, blows: list[PrintedBlow], catalogue: Mapping[str, str]) -> Attacks:
    for blow in blows:
        sheet.leave(key, blow.rest)
    weapon, *others = {_weapon(blow, catalogue) for blow in blows}
    if weapon and not others:
        kind = WEAPONS.get(weapon.partition(" +")[0])
        # A bow's own rate of fire already gives it its shots.
        return (), weapon, 1 if kind and kind.rate_of_fire else max(1, len(natural_attacks(blows)))
    struck = []
    for blow in blows:
        if blow.dice:
            sheet.leave(key, blow.plus)  # natural attacks have no plus
            struck.append(blow)
        elif _ANY_WEAPON.search(blow.name) or _weapon(blow, catalogue):
            kind = WEAPONS.get((_weapon(blow, catalogue) or "").partition(" +")[0])
            dice = _with_plus(kind.damage if kind else _SOME_WEAPON, blow.plus)
            sheet.doubt(key, f"{dice} is assumed")
            struck.append(blow._replace(dice=dice))
        else:
            sheet.doubt(key, f"{quote(blow.name or blow.rest)} is only a note")
    return natural_attacks(struck), None, 1


def _weapon(blow: PrintedBlow, catalogue: Mapping[str, str]) -> str | None:
    """Find the catalogue weapon that a blow names, unless the printed dice are not that weapon's."""
    words = re.findall(r"[^\W\d]+", blow.name if blow.dice else f"{blow.name} {blow.rest}")[:8]
    phrases = (fold("".join(words[at : at + n])) for n in (4, 3, 2, 1) for at in range(len(words)))
    known = (catalogue.get(phrase) or catalogue.get(phrase.removesuffix("s")) for phrase in phrases)
    name = next(filter(None, known), None)
    if not name:
        return None
    usual = WEAPONS[name].damage if name in WEAPONS else ""
    agrees = not blow.dice or (usual and blow.dice in (usual, _with_plus(usual, blow.plus)))
    return f"{name} {blow.plus}".removesuffix("+0").strip() if agrees else None


def _with_plus(dice: str, plus: str) -> str:
    base, _, bonus = dice.partition("+")
    return plain_dice(f"{base}+{int(bonus or 0) + int(plus or 0)}")
