"""A monster's blows and weapon, from whichever fields give them."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import chain, cycle, zip_longest
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import WEAPONS, WeaponKind
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.statblocks.fields import Fields, PrintedRider
from hauberk_rules.statblocks.routines import (
    OR_WITHIN,
    PLURAL,
    PrintedBlow,
    Routine,
    natural_attacks,
    read_choices,
    singular_blow,
)
from hauberk_rules.statblocks.text import (
    DICE,
    NUMBERS,
    ROLL,
    bare,
    cache_short,
    masked,
    plain_dice,
    quote,
    split,
)
from hauberk_rules.statblocks.weapons import (
    FURTHER_BONUS,
    WeaponNames,
    as_one_weapon,
    damage_bonus,
    dice_of,
    doubt_strength,
    names_weapon,
    shoots,
    usual_dice,
    weapon_of,
    with_carried,
)

_PLAIN_DICE = re.compile(r"\d+d\d+")


class Attacks(NamedTuple):
    natural: tuple[WeaponKind, ...] = ()
    weapon: str | None = None
    swings: int = 1
    extra_blow: bool = False


def read_attacks(fields: Fields, weapons: WeaponNames) -> Attacks:
    if not fields.get("Dmg"):
        fields.values.update(_count_and_damage(fields.get("#AT"), weapons))
    if held := _FOLLOWS_HITS.search(fields.get("#AT")):
        fields.values["#AT"] = fields.get("#AT").replace(held[0], f" + {held[1]}")
        fields.values["Dmg"] = re.sub(rf"(\+ ?{ROLL})$", rf"\1 {held[1]}", fields.get("Dmg"))
    fields.keep("Weapon")
    if re.match(r"1[1-9]|2\d", fields.get("AC") or fields.get("AAC")):  # such games print a bonus to hit
        fields.values |= {key: _TO_HIT.sub("", fields.get(key)) for key in ("#AT", "Dmg") if fields.get(key)}
    _part_weapons(fields, weapons)
    key, routine = _choose_routine(fields, weapons)
    blows = _striking(fields, key, _singly(routine), weapons)
    if not blows:
        return _harmless(fields)
    if key == "Weapon" and len(re.findall(DICE, fields.get(key))) > 1 and " and " in fields.get(key):
        fields.doubt(key, "only the first is used")
    if OR_WITHIN.search(masked(fields.get(key))):
        fields.doubt(key, "the “or” is read as a choice for one blow only")
    rate = _RATE.match(fields.get("#AT"))
    extra_blow = bool(rate and rate[2] == "2" and rate[1] in "3579")
    doubt_strength(fields, blows)
    if not blows[1:] and re.match(r"per (?!r|hit|attack)", blows[0].rest) and not fields.get("#AT"):
        fields.doubt(key, "read as one blow")
    weapon, *others = {weapon_of(blow, weapons) for blow in blows}
    if weapon and not others:
        if weapon.name in WEAPONS and WEAPONS[weapon.name].rate_of_fire:  # which gives a bow its shots
            return Attacks(weapon=str(weapon))
        return Attacks((), str(weapon), len(blows), extra_blow)
    rolled = [replace(blow, dice=dice_of(fields, key, blow, weapons)) for blow in blows]
    return Attacks(natural_attacks(rolled), extra_blow=extra_blow)


def dice_rolled(monster: Monster) -> set[str]:
    """The dice of its blows, weapons and abilities, without their bonuses."""
    rolled = [blow.damage for blow in monster.attacks]
    for name in filter(None, (monster.weapon, monster.second_weapon)):
        rolled += usual_dice(name.partition(" +")[0]) or ()
    rolled += (*monster.abilities, *(it.line for it in monster.suggestions))
    return {*_PLAIN_DICE.findall(" ".join(rolled))}


# Choosing a routine from all that the block offers

_COUNT_THEN_DAMAGE = re.compile(
    rf"""( \d\d?(?:/[12])? | \d\ or\ \d(?=\ x) | {DICE}\ [a-z]+s(?=\ \() )  # 3/2, 1 or 2, or 1d4 arms
    \ ? (?: @ | at\  | for\  | (?<=or\ \d\ )x | (?=[(\[]|by\ ) )
    (.+)                                                              # at 1d8, x 1d8, or (1d8)""",
    re.IGNORECASE | re.VERBOSE,
)
_NAMES_THEN_DAMAGE = re.compile(  # "sword or bow (1d8 or 1d6)", or "2 x hand (1d4/1d4)"
    rf"((?:[^()]|\([a-z ]+\))+) \(({ROLL}(?:(?: or |/){ROLL})+(?: (?:\+|plus) [^()]+)?)\)"
)
_EITHER_WEAPON = re.compile(  # "1 x club / dagger (1d4)"
    rf"1 x ([a-z ]+(?:(?:/| or 1 x )[a-z ]+)+) \(({ROLL}(?:/{ROLL})*)\)"
)
_AFTER_CHOICE = re.compile(r"\bor\b.{0,200}(?:,| and) (?!or )")  # which may be a blow that goes with either
_TO_HIT = re.compile(rf"(?<=[a-z]) \+\d\d?(?= \(?{DICE})")
# What comes only after hits is no blow.
_FOLLOWS_HITS = re.compile(r" ?\+ ?(?:1 )?(hug|squeeze|constrict(?:ion)?|rend|swallow)(?: \(if .*\))?$")
_HAS_FIGURES = re.compile(r"(?i)[d-]\d|see |vari")  # dice that were not read, "see below" or "varies"
_SAYS_NONE = re.compile(r"(?i)^0|n[io]|\(")  # "#AT 0", "nil", "none" or "1 (gaze)"
_LONE_NAME = re.compile(r"(?!special)\w+", re.IGNORECASE)
_BETWEEN_WEAPONS = re.compile(r",? (?:or|and) |, | ?/ ?(?!\d+\b(?!d|-\d))")


def _count_and_damage(printed: str, weapons: WeaponNames) -> dict[str, str]:
    """Part a field that holds both, where they are not printed blow by blow."""
    if either := _EITHER_WEAPON.fullmatch(printed):
        names, dice = re.split(r" ?/ ?| or (?:1 x )?", either[1]), either[2].split("/")
        if all(map(weapons.first, names)) and len(dice) in (1, len(names)):
            listed = (f"{name} ({roll})" for name, roll in zip(names, cycle(dice)))
            return {"#AT": "1", "Dmg": " or ".join(listed)}
    if both := _COUNT_THEN_DAMAGE.fullmatch(printed):
        return {"#AT": both[1], "Dmg": bare(both[2].strip())}
    if not (both := _NAMES_THEN_DAMAGE.fullmatch(printed)):
        return {}
    weapon = weapons.first(both[1])  # which may have dice for each size of target
    twice = weapon and re.match("[2-9] x", both[1]) and usual_dice(weapon.name) != _plain_pair(both[2])
    return {"#AT": both[1], "Dmg": both[2]} if " or " in both[2] or twice or not weapon else {}


def _plain_pair(dice: str) -> tuple[str, ...]:
    return tuple(map(plain_dice, re.findall(DICE, dice)))


def _part_weapons(fields: Fields, weapons: WeaponNames) -> None:
    """Different weapons in a list are choices, if it has one attack or one of them shoots."""
    damage = fields.get("Dmg").replace(" and shield,", ",")
    listed = [*split(damage, _BETWEEN_WEAPONS)]
    named = {weapon.name for weapon in map(weapons.first, listed) if weapon}
    slashed = "/" in masked(damage)
    once = fields.get("#AT") in ("1", "3/2") or not (fields.get("#AT") or slashed)
    shot = any(map(shoots, named)) and not (slashed and " or " in damage)
    if len(named) == len(listed) > 1 and (once or shot):
        fields.values["Dmg"] = " or ".join(listed)


def _choose_routine(fields: Fields, weapons: WeaponNames) -> tuple[str, Routine]:
    """Choose among all that the block offers: the first with dice or a known weapon, else any weapon."""
    damage, own = read_choices(fields.get("Dmg")), read_choices(fields.get("#AT"))
    if not damage and own and not any(blow.dice.isdigit() and not blow.name for blow in own[0]):
        counted: Sequence[Routine] = []  # the damage, if any, is printed with each attack
    else:
        own = counted = _read_counts(fields)
    # One is used at a time.
    carried = [[blow] for blows in read_choices(fields.get("Weapon")) for blow in blows]
    sources = {"Dmg": damage, "#AT": own, "Weapon": carried}
    fields.keep(*(key for key, routines in sources.items() if routines[1:]))
    if named := _pair_by_name(fields, counted, damage):
        return "Dmg", named
    offered = [(key, blows) for key, routines in sources.items() for blows in routines]
    exact = (it for it in offered if any(_is_exact(blow, weapons) for blow in it[1]))
    vague = (it for it in offered if any(names_weapon(blow.words) for blow in it[1]))
    harmless = offered if damage or not counted else []
    key, blows = next(chain(exact, vague, harmless), ("Dmg", []))
    _pass_over(fields, key, [it for it in sources[key] if it is not blows], counted[1:], weapons)
    if not any(_is_exact(blow, weapons) for blow in blows):
        blows = with_carried(fields, blows, weapons)
    if key == "Weapon" and damage_bonus(fields.get("Dmg")):
        fields.doubt("Dmg", "its bonus is not added to the weapon's")
    if key == "#AT":
        return key, blows
    blows = as_one_weapon(blows, weapons)
    if "/" not in fields.get(key):  # "1d6, poison" is one blow, where "1d6/special" is two
        blows = _with_riders(blows, weapons)
    routine = _pair_by_place(fields, counted, blows)
    if len(blows) < len(routine) and not counted[1:] and any(other[1:] for other in damage[1:]):
        fields.doubt(key, "every blow is read as the first choice")
    return key, routine


def _pass_over(
    fields: Fields, key: str, others: list[Routine], counts: Sequence[Routine], weapons: WeaponNames
) -> None:
    """The choices that were not taken are in the note. One that is a single blow may be a power."""
    alone = others and not _AFTER_CHOICE.search(masked(fields.get(key)))
    for blows, count in zip_longest(others, counts[: len(others)], fillvalue=()):
        if alone:
            fields.passed_over.update(blow.dice for blow in blows)
        if len(blows) == 1 and not names_weapon(blows[0].words) and not weapons.find(blows[0].words):
            name = blows[0].name or "".join(it.name for it in count[:1])
            if name and blows[0].dice and not blows[0].rest:
                fields.riders.append(PrintedRider(f"{name} {blows[0].dice}", (), key))


def _harmless(fields: Fields) -> Attacks:
    """Give no attack, which is only sure where the block says `Nil` or names some other harm."""
    damage, printed = fields.get("Dmg"), f"{fields.get('#AT')} {fields.get('Dmg')}"
    if re.search(r"[d-]\d", damage) and not re.search("[a-z]{3}", damage):
        raise Refusal(f"Dmg {quote(damage)} is not like 1d6, 2-8 or 1d3/1d3/1d6. Fix it.")
    fields.keep("#AT", *([] if fields.riders else ["Dmg"]))  # a rider is kept if it is not applied
    if _HAS_FIGURES.search(printed) or not (damage or _SAYS_NONE.search(printed)):
        fields.assume("no damage dice, so it has no attack of its own")
    return Attacks()


def _with_riders(blows: Routine, weapons: WeaponNames) -> Routine:
    kept = list(blows[:1])
    for blow in blows[1:]:
        if _strikes(blow, weapons):
            kept.append(blow)
        else:
            kept[-1] = kept[-1].with_rider(blow.words)
    return kept


def _is_exact(blow: PrintedBlow, weapons: WeaponNames) -> bool:
    return bool(blow.dice or weapons.find(blow.words))


def _strikes(blow: PrintedBlow, weapons: WeaponNames) -> bool:
    return _is_exact(blow, weapons) or bool(names_weapon(blow.words))


def _striking(fields: Fields, key: str, routine: Routine, weapons: WeaponNames) -> Routine:
    """Keep the blows that do damage, and record all else as riders."""
    blows: list[PrintedBlow] = []
    riders: defaultdict[str, list[int]] = defaultdict(list)
    for blow in routine:
        if _strikes(blow, weapons):
            riders[blow.rest].append(len(blows))
            blows.append(blow)
        else:
            riders.setdefault(blow.words, [])
            if _LONE_NAME.fullmatch(blow.words) and any(other.dice for other in routine):
                fields.doubt(key, f"no damage for the {quote(blow.name)}")
        if blow.dice:
            fields.query(key, FURTHER_BONUS.sub("", blow.rest))
        if blow.plus or (routine[1:] and not _strikes(blow, weapons)):
            fields.keep(key)
    fields.riders[:0] = [PrintedRider(text, tuple(places), key) for text, places in riders.items() if text]
    return blows


# The number of attacks, and which damage goes with each

_RATE = re.compile(
    r"""(\d) (?: / | \ per\  | \ every\  ) ([1-4]) (?:\ ?r(?:ou)?n?ds?\b)?  # 3/2, or 1 per 2 rounds
    (?! [\d/] | \ ?(?!or\b|with\b)[a-z]{3} )                              # but not 1/1/1 or 2/1 bite""",
    re.VERBOSE,
)
_VARIABLE = re.compile(
    r"""(\d{1,3}) (?:
        \ ?[-+]\ ?\d+ (?!\ ?[a-z]{3})  # 3 + 1, but not 3 + 1 tail
      | [d-]\d+ | \ to\ \d+           # 1d4, 1-4 or 1 to 4
      | \ ?\(\ ?\d+\)                 # 1 (3)
      | \ or\ \d+ (?=\ x)             # 1 or 2 x claw
    )""",
    re.VERBOSE,
)
_TOTAL = re.compile(r"(\d) (?:x )?([a-z]+(?:/[a-z]+)+|[a-z]*[a-rt-z](?:, [a-z]+)+)")  # "3 x claw/claw/bite"
_PLUS_ANOTHER = re.compile(r"(?<=[a-z]) ?(?:\+|plus) ?(?=\d (?!with)[a-z]{3})")  # "2 claws + 1 bite"


def _read_counts(fields: Fields) -> Sequence[Routine]:
    """Read each choice in `#AT` as so many blows of each name."""
    text = " ".join(NUMBERS.get(word.lower(), word) for word in fields.get("#AT").split())
    if rate := _RATE.match(text):
        text = f"{max(1, int(rate[1]) // int(rate[2]))}{text[rate.end() :]}"
        if rate[1] < rate[2] or rate[2] > "2":
            fields.doubt("#AT", f"read as {text[0]}")
    elif variable := _VARIABLE.match(text):
        text = variable[1] + text[variable.end() :]
        fields.doubt("#AT", f"read as {variable[1]}")
    elif text.lower() in ("varies", "variable"):
        fields.doubt("#AT", "read as a blow for each damage listed")
        return []
    text = re.sub(r"(?<=or )([3579])/2\b", lambda rate: str(int(rate[1]) // 2), text)
    if (total := _TOTAL.fullmatch(text)) and len(re.split("[/,]", total[2])) == int(total[1]):
        text = total[2]
    counted = read_choices(_PLUS_ANOTHER.sub(",", text))
    if len(counted) > 1 or any(blow.rest for blows in counted for blow in blows):
        fields.keep("#AT")
    return [[_count(blow) for blow in blows] for blows in counted]


def _count(blow: PrintedBlow) -> PrintedBlow:
    """The 1 of `claw (1)` is damage, but that of `1 (claw)` is a count."""
    return replace(blow, times=int(blow.dice), dice="") if blow.dice.isdigit() else blow


def _pair_by_name(fields: Fields, counted: Sequence[Routine], damage: Sequence[Routine]) -> Routine:
    """Pair `2 claws, 1 bite + hug` with `1d4 claw, 1d6 bite, 2d8 hug`. Empty if the names do not tell."""
    pool = [blow for at, blows in enumerate(damage) for blow in blows if blow.dice or not at]
    mentioned = _stems(fields.get("#AT"))
    for counts in counted:
        if not any(_best(count, pool) for count in counts if count.name):
            continue
        unused = list(pool)
        routine = [blow for count in counts for blow in _take(fields, count, unused, pool)]
        if any(blow.dice for blow in routine):
            for blow in unused:
                fields.keep("Dmg")
                fields.riders.append(PrintedRider(f"{blow.dice} {blow.words}".strip()))
                if blow.dice and not (counted[1:] or damage[1:] or _stems(blow.words) & mentioned):
                    fields.doubt("Dmg", f"#AT has no blow for the {blow.dice}")
            return routine
    return []


def _take(fields: Fields, count: PrintedBlow, unused: list[PrintedBlow], pool: Routine) -> Routine:
    """Take a count's damage from the unused: that of its name, or else the first that nothing names."""
    namesakes = [blow for blow in pool if _stems(blow.name) & _stems(count.name)]
    spare = [blow for blow in unused if not _stems(blow.words) & _stems(fields.get("#AT"))]
    fits = _best(count, unused) or _best(count, namesakes) or spare[:1]
    listed = sum(blow.times for blow in fits) == count.times
    if not listed and count.times > 1 and len({blow.dice for blow in fits}) > 1:
        fields.doubt("Dmg", f"each {count.name} is read as {fits[0].dice}")
    taken = []
    for blow in fits if listed else fits[:1]:
        if blow in unused:
            unused.remove(blow)
        rest = blow.rest.removesuffix(singular_blow(count.name)).strip()  # "1d6 + poison sting"
        times = blow.times if listed else count.times
        taken.append(replace(blow, times=times, name=blow.name or count.name, rest=rest))
    return taken or [count]


def _best(count: PrintedBlow, blows: Routine) -> Routine:
    """Find the blows that share the most words with a count's name."""
    shared = [len(_stems(count.name) & _stems(blow.words)) for blow in blows]
    return [blow for blow, words in zip(blows, shared, strict=True) if words == max(shared) > 0]


@cache_short
def _stems(text: str) -> Set[str]:
    """Enough of each word to match `stingers` with `sting`."""
    return {singular_blow(word)[:4] for word in re.findall(r"[^\W\d]{3,}", text.lower())} - {
        "see",
        "belo",
        "per",
    }


def _pair_by_place(fields: Fields, counted: Sequence[Routine], blows: Routine) -> Routine:
    """Pair `2 claws/1 bite` with `1d4/1d8` or `1d4/1d4/1d8`, and `2` with `1d6`."""
    if not counted or not any(count.times for count in counted[0]):
        return blows
    each = _singly(blows)
    agreeing = (counts for counts in counted if each[1:] and sum(c.times for c in counts) == len(each))
    counts = next(agreeing, counted[0])
    names = [count.name for count in _singly(counts)]
    if len(each) == len(counts):
        each = [blow for blow, count in zip(each, counts, strict=True) for _ in range(count.times)]
    elif len(each) < len(names):
        at = next((at for at, blow in enumerate(each) if PLURAL.search(blow.name)), 0)
        if each[1:]:
            which = f"“{each[at].name}”" if at else "the first"
            fields.doubt("Dmg", f"#AT gives {len(names)} attacks, so {which} is repeated")
        each[at:at] = each[at : at + 1] * (len(names) - len(each))
    elif any(blow.dice for blow in each[len(names) :]):
        fields.doubt("Dmg", f"#AT allows only the first {len(names)}")
    elif len(each) > len(names):
        fields.keep("Dmg")
        fields.riders += [PrintedRider(blow.words) for blow in each[len(names) :]]
    return [replace(blow, name=blow.name or name) for blow, name in zip(each, names, strict=False)]


def _singly(blows: Routine) -> list[PrintedBlow]:
    within("The number of attacks", sum(blow.times for blow in blows), (0, limits.BLOWS))
    return [replace(blow, times=1) for blow in blows for _ in range(blow.times)]
