"""Ability lines, from the phrases in a block's passages. What they wholly account for leaves the note."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from hauberk_rules import limits
from hauberk_rules.data.conditions import CAUSES, DAMAGE_TYPES, HARMS, UNDEAD
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import DamageType, WeaponKind
from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model import replace
from hauberk_rules.statblocks.attacks import read_routine
from hauberk_rules.statblocks.fields import Fields
from hauberk_rules.statblocks.figures import experience, is_basic, morale
from hauberk_rules.statblocks.movement import movement
from hauberk_rules.statblocks.passages import (
    BLOWS,
    Passage,
    PassageMatch,
    is_conditional,
    key_words,
    note_unapplied,
    passages,
    plain,
)
from hauberk_rules.statblocks.text import (
    DURATION,
    NUMBERS,
    ROLL,
    ROUND,
    cache_short,
    masked,
    plain_dice,
    quote,
)

_checked = cache_short(read_abilities)


def with_abilities(fields: Fields, monster: Monster, listed: tuple[int, ...]) -> Monster:
    name = monster.name.lower()
    printed, rider_blows = passages(fields, name), _RiderBlows(monster)
    found = [passage for passage in printed if not passage.blank]
    lines = [
        *_defenses(name, found),
        *_regeneration(fields, name, found),
        *_riders(fields, found, rider_blows),
        *_breath(fields, monster, found),
        *movement(fields),
    ]
    abilities: tuple[str, ...] = ()
    for line in lines:
        try:
            abilities = _checked(";".join((*abilities, line)))
        except Refusal:
            fields.assume(f"“{line}” cannot be applied, so it is only a note")
            fields.note(line)
    note_unapplied(fields, printed)
    rating, xp = morale(fields), experience(fields, monster, listed)
    attacks = rider_blows.attacks if rider_blows.any else _touches(fields, abilities)
    return replace(monster, attacks=attacks, abilities=abilities, morale=rating, xp=xp, note=fields.notes)


def _touches(fields: Fields, abilities: tuple[str, ...]) -> tuple[WeaponKind, ...]:
    """One whose blows only carry a rider would otherwise use its fists, which wound."""
    if not any(line.startswith("on hit:") for line in abilities):
        return ()
    number = re.match(r"\d\d?\b(?![-/d])", fields.get("#AT"))
    return read_routine("touch 0") * min(max(int(number[0]), 1) if number else 1, limits.BLOWS)


# Lists of elements, weapons and spells

_ELEMENTS = {
    "fire": "fire", "flame": "fire", "flames": "fire", "fiery": "fire", "heat": "fire", "cold": "cold",
    "ice": "cold", "frost": "cold", "lightning": "lightning", "electricity": "lightning",
    "electrical": "lightning", "electric": "lightning", "acid": "acid", "acids": "acid",
}  # fmt: skip
_ELEMENT = rf"(?P<type>{'|'.join(_ELEMENTS)})\b"
_HARMS = HARMS | _ELEMENTS | {
    "cutting": "slashing", "sharp": "slashing", "pointed": "piercing", "poisons": "poison",
    "poisoned": "poison", "paralyzis": "paralysis", "paralyzation": "paralysis", "paralyzed": "paralysis",
    "petrifaction": "petrification", "petrified": "petrification", "charms": "charm", "charmed": "charm",
    "held": "hold", "stun": "stunning",
}  # fmt: skip
# What may stand beside a harm. Any other word narrows it, as in `normal fire` or `its own poison`.
_BESIDE = key_words(
    "based spell spells magic magics effect effects form forms type types kind kinds sort weapon weapons "
    "energy level including e g such as like totally completely"
)
_NEARLY = {"magical", "most"}  # near enough to apply, and still left in the note
_END = re.compile(
    r"\b(?:but|unless|except|(?:al)?though|while|which|due|takes?|suffers?|half|double|is|are|can|cannot|has)\b"
)


def _listed_harms(listed: str, known: Collection[str], attempt: PassageMatch) -> Iterator[str]:
    """Pick out the items that are plainly one of the known."""
    for item in re.split(r"[,/()&]|\b(?:and|or)\b", _END.split(listed)[0]):
        words = key_words(item) - _NEARLY
        named = [_HARMS.get(word, "") for word in words - _BESIDE]
        if len(named) == 1 and named[0] in known:
            attempt.words |= words
            yield named[0]


# Defenses

_LIST = r"(?P<harms>.+)"
# In `its fire does double damage`, the fire is no harm to it.
_SUBJECT = r"(?<![a-z-])(?<!\bits )(?<!their )(?<!'s )(?P<harms>(?:(?!while|but|its|their)[a-z-]+,? ){1,6}?)"
_HURT = r"(?:hit|harmed|hurt|struck|damaged|injured|wounded|affected)"
_ONLY = rf"(?:only (?:be )?{_HURT}|{_HURT} only) (?:by|with) "
_NEEDS = rf"(?:{_ONLY}(?:(?:spells|fire),? (?:or |and )?){{0,2}}|needs |requires )(?:an? )?"
_TO_HIT = r"(?: (?:is |are )?(?:needed|required))? to (?:hit|harm|wound)\b"
_PROOF = (
    r"(?:immun(?:e|ity|ities)(?: to|:(?! (?:un|only|can|immun)))"
    rf"|(?:un|not |(?:cannot|can't) be ){_HURT} by|impervious to|no damage from) "
)
_UNLESS = r"immune to piercing.{0,90} unless the weapon"
_MUNDANE = r"(?:non-?magical|normal|mundane) (?:weapons|attacks)"
_MAGIC = r"(?:magic(?:al)?|enchanted)(?: weapons?| attacks?)?"
_BETTER = r"(?: or (?:better|greater|more|higher))?"
_PLUS = rf"(?:(?:{_MAGIC}|weapons) (?:of )?)?\+(?P<n>[1-5]){_BETTER}(?: {_MAGIC}| weapons?)?{_BETTER}"
_OR = r"(?:,? or |, | and |/)"
_ANY_PLUS = rf"(?:{_MAGIC}|\+1{_BETTER}(?: {_MAGIC}| weapons?)?)"
_SILVER = rf"(?:{_ANY_PLUS}{_OR})?silver(?:ed)?(?: weapons?)?(?:{_OR}{_ANY_PLUS})?"
_FIRE_COLD_ACID = r"(?P<harms>(?:fire|cold|acid)(?:-based attacks| or (?:fire|cold|acid))?)(?=$| \()"
_DOES = r"(?:do|does|inflicts?|causes?|deals?) (?:only )?"
_HALF = r"(?:half|1/2)(?:[ -](?:normal )?(?:damage|dmg))?"
_DOUBLE = r"(?:double|twice normal|2 ?x|x ?2)(?: damage| dmg)?"
_TAKEN = r"when the \w+ takes (?P<harms>\w+) damage, (?:this|that|the) damage is "
_PERCENT = r"\b(?P<n>[1-9]\d?|100)"
_MR = r"(?:magic resistance|\bmr)(?: of| is)?[: (]+"
_IN_GENERAL = r"(?! ?\(?(?:to|vs|against) )"
# Each phrase, and the two halves of its line. Lists of `harms` add up; of any other kind, the first counts.
_DEFENSES = (
    (rf"{_UNLESS}(?=.{{0,60}}\+(?P<n>[2-5]))", "needs", "+{n}"),
    (rf"{_UNLESS}(?=.{{0,90}}silver)", "needs", "silver"),
    (rf"{_UNLESS}(?=.{{0,40}}magic)", "needs", "+1"),
    (rf"{_NEEDS}{_SILVER}(?!{_OR}\+[2-5])", "needs", "silver"),
    (rf"{_SILVER}{_TO_HIT}|only {_SILVER} (?:can|will) (?:hit|harm)", "needs", "silver"),
    (rf"{_NEEDS}{_PLUS}", "needs", "+{n}"),
    (rf"{_PLUS}(?!(?<=\d) to){_TO_HIT}", "needs", "+{n}"),
    (rf"{_NEEDS}{_MAGIC}|{_MAGIC}{_TO_HIT}|only {_MAGIC} (?:can|will) (?:hit|harm)", "needs", "+1"),
    (rf"{_PROOF}(?:all |piercing.{{0,40}} from )?{_MUNDANE}(?!.*silver)", "needs", "+1"),
    (rf"{_PROOF}{_LIST}", "immune to", "{harms}"),
    (rf"{_SUBJECT}(?:(?:do|does) not (?:harm|affect)|(?:has|have) no effect)", "immune to", "{harms}"),
    (r"(?:cannot|can't) be (?P<harms>(?:charmed|paralyzed|poisoned|petrified).*)", "immune to", "{harms}"),
    (r"^(?P<harms>\w+) immunity$", "immune to", "{harms}"),
    (rf"(?:{_ONLY}|{_PROOF}all attacks (?:but|except) ){_FIRE_COLD_ACID}", "immune to", "{others}"),
    (r"undead immunities|immunities (?:as|of) undead", "immune to", UNDEAD.removeprefix("immune to ")),
    (rf"(?:resistances? \(all )?{_HALF}(?: from| vs|\):) {_LIST}", "half from", "{harms}"),
    (rf"{_SUBJECT}{_DOES}half[ -]damage(?! to (?:the )?victim)", "half from", "{harms}"),
    (rf"{_TAKEN}halved", "half from", "{harms}"),
    (r"(?:^|: )all damage (?:is )?(?:reduced by half|halved)$", "half from", "{others}"),
    (rf"{_DOUBLE} (?:from|when attacked (?:by|with)) {_LIST}", "double from", "{harms}"),
    (rf"{_SUBJECT}{_DOES}double damage", "double from", "{harms}"),
    (rf"{_TAKEN}doubled", "double from", "{harms}"),
    (rf"{_PERCENT} ?% (?:magic )?(?:resist\w+ |immun\w+ )?(?:to|vs) {_LIST}", "resists", "{harms} {n}%"),
    (rf"{_MR}{_PERCENT}(?: ?%|$){_IN_GENERAL}", "magic resistance", "{n}%"),
    (rf"{_PERCENT} ?% (?:magic[ -]resistan(?:ce|t)|mr)\b{_IN_GENERAL}", "magic resistance", "{n}%"),
    (r"^(?:type: )?undead(?::|$)|\bturned as (?:undead|type)|\b(?:like|as with) all undead", "undead", ""),
    (r"\b(?:is|are) (?:an? )?(?:(?:mindless|incorporeal|intelligent|free-willed) )?undead", "undead", ""),
)  # fmt: skip
_LISTABLE: dict[str, Collection[str]] = {"immune to": HARMS, "resists": CAUSES}
_ANY_WEAPON = re.compile(r"(?:^|, )(?:(?:even|an?|all|magic|magical) )*weapons? ?$")
_CONDITION = re.compile(
    rf"\b(?:if|when(?! attacked)|while|unless|until|during|only (?:in|at|for)|from {_MUNDANE})\b"
)
_NAMED_UNDEAD = re.compile(
    r"""\bundead\b(?!\ (?:hunt|slay))
    | ^[^,(]* \b(?:skeleton|zombie|ghoul|ghast|wight|wraith|mumm(?:y|ie)|spect(?:re|er)|vampire|liche?|ghost
    |banshee)s? (?:\ (?:lord|king|queen|guard|warrior|archer|knight|spawn)s?)? \W* (?:$|[,(\d])""",
    re.VERBOSE,
)


def _defenses(name: str, found: list[Passage]) -> list[str]:
    lines: dict[str, list[str]] = {"undead": [""]} if _NAMED_UNDEAD.search(name) else {}
    for passage in (passage for passage in found if passage.blows is None):
        for kind, rest, attempt in _phrases(passage, name):
            if kind.endswith((" to", " from")):
                lines.setdefault(kind, []).append(rest)
            elif lines.setdefault(kind, [rest]) != [rest]:
                continue
            attempt.apply()
    if any(re.search(r"(?:\bnot|n't) (?:\w+ )?undead", passage.text) for passage in found):
        lines.pop("undead", None)
    return [f"{kind} {', '.join(dict.fromkeys(', '.join(rest).split(', ')))}" for kind, rest in lines.items()]


def _phrases(passage: Passage, name: str) -> Iterator[tuple[str, str, PassageMatch]]:
    for match, kind, rest in _matches(passage.text):
        if _is_qualified(match, name):
            continue
        parts, attempt = match.groupdict(), PassageMatch(passage)
        listed = parts.get("harms", "")
        attempt.use(f"{match[0].replace(listed, ' ', 1)} {name} {name}s")
        attempt.take(r"^[\w ]*(?:immunit|resistan|vulnerab)\w+:")
        named = list(_listed_harms(listed, _LISTABLE.get(kind, DAMAGE_TYPES), attempt))
        if kind == "half from" and not named and _ANY_WEAPON.search(listed):
            named = ["slashing", "piercing", "bludgeoning"]
        if named or not listed:
            others = ", ".join(type_ for type_ in get_args(DamageType) if type_ not in named)
            yield kind, rest.format(n=parts.get("n"), harms=", ".join(named), others=others), attempt


@cache_short
def _matches(text: str) -> tuple[tuple[re.Match[str], str, str], ...]:
    return tuple(
        (match, kind, rest) for phrase, kind, rest in _DEFENSES if (match := re.search(phrase, text))
    )


def _is_qualified(match: re.Match[str], name: str) -> bool:
    """Whether the rest of the clause gives the phrase to somebody else, or makes it hold only at times."""
    start, end = match.span()
    if listed := match.groupdict().get("harms"):
        if match[0].startswith(listed):
            start += len(listed)
        if match[0].endswith(listed):
            end -= len(listed)
    after = re.split(r", (?:and (?:no|take|suffer)|while any)", masked(match.string)[end:])[0]
    return is_conditional(match.string[:start], name) or bool(_CONDITION.search(after))


# Regeneration, whose rate and what stops it are often sentences apart

_RATE = (
    rf"(?<![\w+-])([1-9]\d?|{'|'.join(NUMBERS)})"
    rf"(?: ?(?:hps?|hit points?|points?|pts?))?(?: of damage)?{ROUND}"
    r"|regenerat(?:es|ion) \(?([1-9]\d?)\)?(?=$|,| unless| except)"
)
_HEALS = re.compile(
    r"^(?!.*(?:if they|(?:if|when|while|only) in\b|\bring\b|(?:cannot|not|n't) regenerate \d))"
    r".*(?:regen|heal|regain|recover)"
)
_STOPPED = r"\b(?:except|unless|not|cannot|can't|but|only|stop\w*|prevent\w*)\b"


def _regeneration(fields: Fields, name: str, found: list[Passage]) -> list[str]:
    near = [PassageMatch(it) for it in found if "regen" in f"{it.before} {it.text}" and it.blows is None]
    points, unless = "", list[str]()
    for attempt in near:
        text = attempt.passage.text
        if not points and _HEALS.search(text) and (rate := attempt.take(_RATE)):
            points = NUMBERS.get(rate[1], rate[1] or rate[2])
        if "regen" in text and attempt.take(_STOPPED):
            unless += [it for it in ("fire", "acid", "cold") if attempt.take(rf"(?<!immune to )\b{it}\b")]
    # A troll's figures are too well known to be printed.
    guessed = bool(near and re.match(r"[^,(]*\btroll(?:s|kin)?\b", name) and not (points and unless))
    if guessed:
        points, unless = points or "3", unless or ["fire", "acid"]
    if not points:
        return []
    line = f"regenerates {points}"
    if unless:
        line += f" unless {', '.join(dict.fromkeys(unless))}"
    if guessed:
        fields.assume(f"“{line}” is a guess")
    for attempt in near:
        attempt.take(r"regen\w*")
        attempt.apply()
    return [line]


# A breath weapon, whose damage, element and uses may each be printed in a different place

_TYPES = _ELEMENTS | {"steam": "fire"} | dict.fromkeys(("chlorine", "toxic", "poison", "poisonous"), "poison")
_COLORS = {
    "red": "fire", "gold": "fire", "white": "cold", "silver": "cold", "blue": "lightning",
    "bronze": "lightning", "black": "acid", "copper": "acid", "green": "poison",
}  # fmt: skip
_TIMES = {"once": "1", "one": "1", "twice": "2", "two": "2", "thrice": "3", "three": "3"}
# Breath that does no damage.
_EFFECTS = {
    r"petrif\w+|to stone": "save petrification or petrified",
    r"breath or die\b": "save breath or dead",
    r"sleep(?:-inducing)? gas": "save breath or asleep{rounds}",
    r"fear gas": "save breath or afraid{rounds}",
    r"paralyz\w+ gas": "save breath or held{rounds}",
}
_ELSEWHERE = ("special", "see below")  # all that a manual may print for a dragon's special attacks
_TYPE = rf"(?<!vs )(?<!immune to )\b({'|'.join(_TYPES)})\b"
_BREATH_SAVE = r"save(?: vs| against)?(?: dragon)?(?: breath(?: weapons?)?)?"
_BREATHES = re.compile(
    rf"""\bbreath (?: \ weapon | $ | : | \ \( | \ is\ an?\b | \ for | \ {ROLL} )
    | (?: \d | {"|".join(_TYPES)} | petrif\w+ ) \ breath\b
    | \bbreathe?s?\ (?:\S+\ ){{0,4}} (?: {"|".join(_TYPES)} | cone | cloud )\b""",
    re.VERBOSE,
)
_NO_DAMAGE = r"['\"”]| ?(?:ft|feet|r(?:ou)?n?d|turn|time|min|hour|day|on |in )"
_PER_DIE = r"(?: [a-z]+){0,3}? (?:per|for) (?:each )?(?:hd|hit dic?e)"
_DAMAGE = rf"((?>{ROLL})|(?<=\()\d{{1,3}}(?= ?hp\b))(?!{_NO_DAMAGE})({_PER_DIE})?"
_HIT_POINTS = r"equal to (?:\S+ ){0,4}(?:hit points|hp)"
_HIT_DICE = r"damage equal to (?:\S+ ){0,3}hit dice|\b1 (?:hp|point) (?:of damage )?per (?:hd|hit die)"
_USES = rf"\b([1-9]|{'|'.join(_TIMES)})(?: ?x| times?)?(?: ?/ ?| per | a | each )day"
_FEET = r"(?:'|[ -]?(?:ft|foot|feet)\b\.?)"
# "A 60' cone", or "a cone of fire 90' long".
_SHAPE = re.compile(
    rf"\b(?P<feet>[1-9]\d\d?){_FEET}[ -](?:long )?(?P<shape>cone|line|stream)\b"
    rf"|\b(?P<named>cone|line|stream)\b\D{{0,20}}(?P<length>[1-9]\d\d?){_FEET} long"
)


class _Breath:
    """All that is said of the breath."""

    def __init__(self, passages: list[Passage]) -> None:
        self.attempts = list(map(PassageMatch, passages))

    def first(self, pattern: str) -> re.Match[str] | None:
        return next(filter(None, (attempt.take(pattern) for attempt in self.attempts)), None)

    def dice(self) -> str:
        if self.first(_HIT_DICE):
            return "1 per level"
        if not self.first(_HIT_POINTS) and (printed := self.first(_DAMAGE)):
            with suppress(Refusal):
                return plain_dice(printed[1]) + (" per level" if printed[2] else "")
        return ""

    def shape(self) -> str:
        """Its words stay in the note, as they may also give a width."""
        texts = (attempt.passage.text for attempt in self.attempts)
        if not (found := next(filter(None, map(_SHAPE.search, texts)), None)):
            return "area"
        shape, feet = found["shape"] or found["named"], found["feet"] or found["length"]
        return f"{'cone' if shape == 'cone' else 'line'} {feet} feet"

    def effect(self) -> str:
        for phrase, steps in _EFFECTS.items():
            if self.first(phrase):
                time = self.first(DURATION)
                with suppress(Refusal):
                    return steps.format(rounds=f" {plain_dice(time[1])} rounds" if time else "")
        return ""

    def apply(self) -> None:
        for attempt in self.attempts:
            attempt.take(rf"{_BREATH_SAVE}(?: for half)?")
            attempt.take(r"breathe?s?(?: weapon)?")
            attempt.apply()


def _breath(fields: Fields, monster: Monster, found: list[Passage]) -> list[str]:
    """A dragon's does its hit points, three times a day, unless the block says otherwise."""
    name = monster.name.lower()
    dragon = bool(re.search(r"\b(?:dragon|drake|wyrm)s?\b", name))
    color = next((_COLORS[word] for word in re.findall(r"\w+", name) if dragon and word in _COLORS), "")
    found = [passage for passage in (*found, *_in_routine(fields)) if passage.key not in ("SD", "SW")]
    about = {
        it for it in found if _is_about_it(it, name) or (color and it.key == "SA" and it.text in _ELSEWHERE)
    }
    if not about or any("breath" in attack.name.lower() for attack in monster.attacks):
        return []
    follow_ups = {sentence for passage in about for sentence in passage.after.split(". ")}
    account = _Breath([it for it in found if it in about or it.text.rpartition(": ")[2] in follow_ups])
    times, dice, own_points = account.first(_USES), account.dice(), account.first(_HIT_POINTS)
    uses = _TIMES.get(times[1], times[1]) if times else "3" if dragon else ""
    steps = "" if dice or own_points or color else account.effect()
    guessed = (dragon and not times) or not (dice or steps or own_points)
    if not steps:
        if not (dice or own_points or (dragon and any(it.key or "weapon" in it.text for it in about))):
            return []
        type_ = _TYPES[typed[1]] if (typed := account.first(_TYPE)) else color
        current = re.search("current|remaining", own_points[0]) if own_points else is_basic(fields)
        amount = dice or ("current hp" if current else "max hp")
        steps = f"{amount} {type_}".strip() + ", save breath for half"
    line = f"breath ({account.shape()}{uses and f', {uses} uses'}): {steps}"
    if guessed:
        fields.assume(f"“{line}” is a guess")
    account.apply()
    return [line]


def _in_routine(fields: Fields) -> list[Passage]:
    """The routine may offer it as a choice, which is no rider."""
    routine = plain(f"{fields.get('Dmg')}, {fields.get('#AT')}")
    return [Passage(it, it, "Dmg") for it in re.findall(rf"(?:{ROLL} )?breath\b(?: \([^()]*\))?", routine)]


def _is_about_it(passage: Passage, name: str) -> bool:
    text = re.sub(_BREATH_SAVE, "", passage.text)
    match = _BREATHES.search(text)
    otherwise = re.search(r"immun|resist|unharmed|unaffected|half damage from|hold|water|\bbad\b|foul", text)
    return bool(match and not otherwise and not is_conditional(text[: match.start()], name))


# The kinds of rider, and the steps that they become


class _RiderKind(NamedTuple):
    named: str  # what a list of powers calls it
    outcomes: dict[str, str]  # phrases and their steps, of which the first that fits counts
    told: str = ""  # what a description must say, for a mere mention proves nothing
    guess: str = ""  # the steps if it is only named
    otherwise: str = ""  # and if it is described in words that are not understood
    when: str = "hit"
    one_blow: bool = False  # whether it goes with just one kind of blow, where none is named
    by_touch: bool = False  # whether it goes with every blow, even where it is printed after the last


_SAVE = r"save(?: vs| against)? (?:\w+ ?/ ?)?"
_DICE = rf"(?P<dice>{ROLL}|(?<![\w+-])[1-9]\d?(?= ?(?:hp|hit point|point|damage|dmg)))"
_POINTS = r"hps?|hit points?|points?|automatic(?:ally)?|blunt|crushing|poison|damage|dmg|worth|blood|of|from"
_EACH_ROUND = rf"{_DICE}(?: ?(?:{_POINTS}|constriction)){{0,6}}{ROUND}"
_OVER_TIME = {_EACH_ROUND: "{dice} each round", rf"\({_DICE}\)": "{dice} each round"}
_LEVELS = r"(?P<n>[1-4]|one|two|three|an?) (?:(?:life|energy|experience) ){0,2}levels?"
_OR_TAKE = r"\bor (?:take |suffer )?(?:an )?(?:additional |extra )?"
_TIMED = r"(?=\d (?:\w+ )?(?:r(?:ou)?n?d|turn|hour|day|min))"
_POISON = "save poison{bonus} or "
# The Dungeon Master's Guide's classes of poison that a blow can carry.
_CLASSES = {
    "a": "15 poison", "b": "20 poison, else 1d3 poison", "c": "25 poison, else 2d4 poison",
    "d": "30 poison, else 2d6 poison", "e": "dead, else 20 poison", "f": "dead", "k": "5 poison",
    "l": "10 poison", "m": "20 poison, else 5 poison", "n": "dead, else 25 poison", "o": "held",
}  # fmt: skip
# In the steps, `bonus` is the save's, `rounds` and `lasting` a duration, `spares` any race that is immune,
# and `blow` the dice of the blow that it rides on.
_RIDER_KINDS = (
    _RiderKind(
        r"(?:weak |strong )?(?:poison(?:ous|ed)?|venom(?:ous)?)",
        {
            **{rf"(?:type|class) {it}\b|\({it}\)": _POISON + harm for it, harm in _CLASSES.items()},
            r"(?=diseas|\bsick|\bill\b)": _POISON + "poisoned lasting",
            r"paralyz\w+": _POISON + "held{rounds}",
            r"a?sleep|\bcoma|trance|unconscious": _POISON + "asleep{rounds}",
            _OR_TAKE + _EACH_ROUND: _POISON + "{dice} poison each round{lasting}",
            rf"(?:{_OR_TAKE}|poison \(){_DICE}(?! (?:r|turn|day|hour|min))": _POISON + "{dice} poison",
            r"\b(?:dies?|death|dead|deadly|kills?|killed|fatal|lethal|slain)\b": _POISON + "dead",
        },
        told=rf"{_SAVE}poison|(?:type|class) [a-p] (?:poison|venom)|(?:poison|venom) \(?(?:is )?type [a-p]\b",
        guess=_POISON + "dead",
        otherwise=_POISON + "poisoned lasting",
        when="wound",
        one_blow=True,
    ),
    _RiderKind(
        r"paralyz(?:is|ation|es?|ing|ed)|paralytic",
        {_TIMED: "save paralysis{bonus} or held{rounds}{spares}"},
        told=rf"^(?!.*{_SAVE}poison)(?=.*\bsave\b).*(?:(?<!vs )(?<!against )paralyz|paralyz\w+ or be held)",
        guess="save paralysis{bonus} or held 1d6+2 rounds{spares}",
        by_touch=True,
    ),
    _RiderKind(
        r"(?:energy|level|life)[ -]drain(?:ing)?|drains?(?: life)? (?:energy|levels?)"
        r"|drains?(?= \(?(?:\w+ ){1,3}levels?)|^(?:\+|plus) ?[1-4] levels?$",
        {_LEVELS: "drain {n}", r"double(?= (?:energy|level))": "drain 2"},
        told=rf"drain\w*:? (?:\w+ ){{0,6}}{_LEVELS}|levels? of energy drain",
        guess="drain 1",
    ),
    _RiderKind(
        r"blood[ -](?:drain|suck)(?:ing)?|(?:drain|suck)s? blood",
        _OVER_TIME,
        told=rf"^(?=.*blood)(?=.*(?:drain|suck)).*{_EACH_ROUND}",
        guess="{blow} each round",
        when="wound",
        one_blow=True,
    ),
    _RiderKind(
        r"constrict(?:ion|s|ing)?|strangle|strangulation",
        _OVER_TIME,
        told=rf"^(?=.*(?:constrict|squeez|strangl)).*{_EACH_ROUND}",
        guess="{blow} each round",
        one_blow=True,
    ),
    _RiderKind(
        r"petrif(?:ication|action|ies|ying|y)|turns? to stone",
        {r"(?=gaze|touch|stone|petrified)": "save petrification{bonus} or petrified"},
        told=r"(?:turn\w*|be) (?:\w+ )?(?:(?:in)?to stone|petrified)",
        guess="save petrification{bonus} or petrified",
    ),
    _RiderKind(r"rust(?:s|ing)?(?: metal)?|corrodes metal", {r"(?=rust|corrod)": "ruin metal"}),
    _RiderKind(rf"^(?:\+|plus) ?{ROLL}/round$", _OVER_TIME),
    _RiderKind(rf"^(?:\+|&|plus) ?{ROLL} {_ELEMENT}$", {rf"{_DICE} {_ELEMENT}": "{dice} {type}"}),
)


# Which blows a rider goes with

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ALIKE = {"bitten": "bite", "stung": "sting", "fang": "bite"}
_KINDRED = {"sting": "tail", "tail": "sting", "bite": "mandible", "beak": "bite"}


def _blows_named(text: str) -> list[str]:
    named = re.findall(rf"\b({BLOWS}|bitten|stung)(?:s|es|ers?|ed)?\b", text)
    return list(dict.fromkeys(_ALIKE.get(word, word) for word in named))


class _RiderBlows:
    """A rider knows its blow by name, so this names those that need it."""

    def __init__(self, monster: Monster) -> None:
        self.attacks = monster.attacks
        self.armed = bool(monster.weapon)
        self.all = tuple(range(len(self.attacks)))
        self.any = bool(self.all or self.armed)
        self.differ = len(set(self.attacks)) > 1

    def called(self, words: list[str]) -> tuple[int, ...]:
        for names in (words, [_KINDRED.get(word, word) for word in words]):
            if places := [at for at in self.all if any(it in self.attacks[at].name.lower() for it in names)]:
                return tuple(places)
        return ()

    def likeliest(self) -> tuple[int, ...]:
        """A sting, a bite, or else the odd blow that a routine ends with."""
        last = tuple(at for at in self.all if self.attacks[at] == self.attacks[-1])
        return self.called(["sting"]) or self.called(["bite"]) or last

    def lack(self, words: list[str]) -> bool:
        """Whether these words, if none is a blow's name, must mean some other attack."""
        return bool(words and "touch" not in words and (self.armed or any(it.name for it in self.attacks)))

    def dice(self, places: tuple[int, ...]) -> str:
        return self.attacks[places[0] if places else 0].damage if self.attacks else "1d4"

    def names(self, places: tuple[int, ...], called: str = "") -> list[str]:
        """What riders must say to follow these blows and no others. For all of them, that is nothing."""
        if not (places and set(self.all) - set(places)):
            return [""]
        others = [self.attacks[at].name.lower() for at in self.all if at not in places]
        names = []
        for at in places:
            name = self.attacks[at].name.lower() or called
            if not name or any(name.removesuffix("s") in other for other in others):
                name = f"{_ORDINALS[places[0]] if places[0] < len(_ORDINALS) else 'last'} {name or 'blow'}"
            if name != self.attacks[at].name.lower():
                renamed = replace(self.attacks[at], name=name)
                self.attacks = (*self.attacks[:at], renamed, *self.attacks[at + 1 :])
            names.append(name)
        return list(dict.fromkeys(names))


# Finding riders. The description says best what one does, and the damage field which blow it goes with.

_BONUS = (
    r"(?:save(?: vs \w+)?|poison|venom),? (?:is made )?\(?(?:at |with )?(?:an? )?(?:(?:bonus|penalty) of )?"
    r"(?P<after>[+-][1-6])(?![\dd]| to hit)(?: bonus| penalty)?"
    r"|(?P<before>[+-][1-6]) (?:bonus |penalty )?(?:to |on )?(?:the )?save"
)
_ELVES = r"(?:except|not|but not|non-) ?(?:for )?el(?:ves|f)|elves (?:\w+ ){0,6}?(?:immune|unaffected)"
_TIME = r"[\dd+-]+ (?:r(?:ou)?n?d|turn|hour|day|minute)s?"
_GAZE = r"\b(?:gaze|glance|looks? (?:at|upon)|looking at)\b"
_STRIKES = r"\b(?:hits?(?! di| point)|struck|attacks?|injured|wounded|venom\w*|wraps?|attach\w*|grab\w*)\b"
_NO_BLOW = (
    r"\b(?:gas\b|cloud|spore|breath|stench|odou?r|smell|scent|fragran|song|spit|spray|squirt"
    r"|arrow|dart|javelin|throws|hurls)"
)
_BARE_ROUTINE = re.compile(r"(?:[\dd+ -]+[/,])+ ?\d[^/,]*")  # "1-3/1-3/1-6 + paralysis"
# What shows that it does not simply follow each blow of every such monster.
_OTHERWISE = re.compile(
    rf"""{_NO_BLOW} | ^(?!.*gaze).*within\ \d+\ ?[f']
    | \b(?: immun|resist|unaffected|cure|neutraliz|as\ if|reflect|mirror|cannot      # it is a defence
    | swallow|inside|eat(?:s|en|ing)?\b|ingest|drink|aura|sight\b|spells?\b|ray\b    # or by other means
    | few\b|some\b|greater\b|again\b|natural\ \d|maximum|both\ \w+\ hit  # or only at times
    | \b(?:once|twice|times)\ (?:a|per)\ day | \broll\ of\ \d
    | \b(?:who|that)\ (?:hits|bites|strikes|attacks)\ (?:it|them|one)\b
    | ^(?:it|they)\ (?:[\w ]+\ and\ )?(?:gets?|gains?|has|have)\ (?:an?\ )?\+\d  # its own bonus to saves
    | \d+%\ (?:of|chance) | asleep,|sleeping|unconscious\ victim
    | (?:no\ |non-?|not\ )(?:poison|venom|paraly|drain|constrict) )""",
    re.VERBOSE,
)


class _Finding(NamedTuple):
    attempt: PassageMatch
    steps: str
    guessed: bool = False
    vague: bool = False  # what it does is left to the GM

    @property
    def passage(self) -> Passage:
        return self.attempt.passage


def _riders(fields: Fields, found: list[Passage], rider_blows: _RiderBlows) -> Iterator[str]:
    offensive = [it for it in found if it.key not in ("SD", "SW", "MR") and not _OTHERWISE.search(it.text)]
    spares = " except elves" if any(re.search(_ELVES, passage.text) for passage in found) else ""
    in_manual = fields.block.in_manual
    for kind in _RIDER_KINDS if offensive else ():
        findings = [it for passage in offensive if (it := _find(kind, passage, in_manual))]
        if not any(_follows_a_blow(kind, finding.passage) for finding in findings):
            continue
        best = min(findings, key=lambda finding: (finding.guessed, finding.vague))
        agreed = [it for it in findings if it.steps == best.steps or it.guessed]
        with_damage = [it for it in findings if it.passage.blows is not None]
        sources = [it.passage for it in findings if it is best or it.passage.key]
        for finding in with_damage or [best]:
            chosen = best if finding.guessed else finding
            lines = list(_lines(fields, kind, chosen.steps, [finding.passage, *sources], rider_blows))
            for line in (line.replace("{spares}", spares) for line in lines):
                if chosen.guessed:
                    fields.assume(f"“{line}” is a guess")
                yield line
            for spent in (finding, *agreed) if lines else ():
                spent.attempt.apply()


def _follows_a_blow(kind: _RiderKind, passage: Passage) -> bool:
    """Or a gaze. A saving throw in a description may be against anything."""
    if passage.key or re.match(rf"(?:{kind.named})(?::|$)", passage.text):
        return True
    struck = re.search(f"{_GAZE}|{_STRIKES}", passage.text) or _blows_named(
        f"{passage.before} {passage.text}"
    )
    return bool(struck and not re.search(_NO_BLOW, passage.before))


def _find(kind: _RiderKind, passage: Passage, in_manual: bool) -> _Finding | None:
    attempt, text = PassageMatch(passage), passage.text
    named = attempt.take(rf"(?<![a-z])(?:{kind.named})(?![a-z])")
    listed = named and (passage.key or (named[0] == text and not in_manual))
    titled = named and text.startswith(f"{named[0]}:")
    # Damage for each round is often told a sentence after what causes it.
    told = kind.told and re.search(kind.told, f"{passage.before} {text}" if _is_per_round(text) else text)
    if not (listed or titled or told):
        return None
    bonus = attempt.take(_BONUS) or re.search(_BONUS, passage.after.partition(". ")[0])
    attempt.take(_GAZE)
    attempt.take(rf"{_SAVE}(?:poison|paralyz\w+|petrif\w+)|\bsave\b")
    if "{spares}" in kind.guess:
        attempt.take(_ELVES)
    figures = {"bonus": f" {bonus['after'] or bonus['before']}" if bonus else ""}
    figures |= {"blow": "{blow}", "spares": "{spares}"}  # which are known later
    plain = (
        not listed or not key_words(re.sub(_TIME, "", masked(text))) - attempt.words
    )  # and not `poison needle`
    for phrase, steps in kind.outcomes.items():
        if (match := attempt.take(phrase)) and (plain or match[0]):
            try:
                return _Finding(attempt, steps.format(**figures, **_figures(match, steps, attempt)))
            except Refusal:  # dice that cannot be rolled
                return None
    if plain and kind.otherwise and key_words(text) - attempt.words:
        return _Finding(PassageMatch(passage), kind.otherwise.format(**figures), vague=True)
    if plain and kind.guess and (listed or told or not passage.before):
        return _Finding(attempt, kind.guess.format(**figures), guessed=True)
    return None


@cache_short
def _is_per_round(text: str) -> bool:
    return bool(re.search(_EACH_ROUND, text))


def _figures(match: re.Match[str], steps: str, attempt: PassageMatch) -> dict[str, str]:
    """A time in turns or longer outlasts the fight, so it has no count."""
    parts = match.groupdict()
    time = attempt.take(DURATION) if "{rounds}" in steps or "{lasting}" in steps else None
    rounds = f" {plain_dice(time[1])} rounds" if time else ""
    count = parts.get("n", "")
    return {
        "dice": plain_dice(parts["dice"]) if "dice" in parts else "",
        "type": _ELEMENTS.get(parts.get("type", ""), ""),
        "n": count if count.isdigit() else NUMBERS.get(count, "1"),
        "rounds": rounds,
        "lasting": rounds and f" for{rounds}",
    }


def _lines(
    fields: Fields, kind: _RiderKind, steps: str, sources: list[Passage], rider_blows: _RiderBlows
) -> Iterator[str]:
    """Put the steps on the blows that carry them. An attack that is not in the routine becomes a power."""
    first, said = sources[0], " ".join(passage.text for passage in sources)
    words = _blows_named(first.text) or _blows_named(said) or _blows_named(first.before)
    places = first.blows or rider_blows.called(words)
    trails = first.blows is not None and _BARE_ROUTINE.fullmatch(masked(fields.get("Dmg")))
    if kind.by_touch and trails and set(words) <= {"touch"}:
        places = rider_blows.all
        fields.assume(f"{quote(first.printed)} is taken to go with every blow")
    if not first.blows and re.search(_GAZE, said):
        yield f"gaze: {steps}"
    elif places or not (rider_blows.lack(words) or (first.blows == () and rider_blows.any)):
        if not places and rider_blows.differ and (kind.one_blow or (len(words) == 1 and words != ["touch"])):
            places = rider_blows.likeliest()
            fields.assume(f"{quote(first.printed)} is taken to go with the {rider_blows.dice(places)} blow")
        steps = steps.replace("{blow}", rider_blows.dice(places))
        for blow in rider_blows.names(places, words[0] if len(words) == 1 else ""):
            yield f"on {blow and f'{blow} '}{kind.when}: {steps}"
    elif "{blow}" not in steps and any(passage.key for passage in sources):
        yield f"{words[0] if words else 'touch'} (attack roll): {steps}"
