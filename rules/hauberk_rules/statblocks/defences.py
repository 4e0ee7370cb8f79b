"""The phrases for what a monster shrugs off, and the lines that they become."""

import re
from collections.abc import Collection, Iterator
from typing import get_args

from hauberk_rules.data.conditions import CAUSES, DAMAGE_TYPES, HARMS, UNDEAD
from hauberk_rules.data.weapons import DamageType
from hauberk_rules.statblocks.harms import harms
from hauberk_rules.statblocks.hedges import hedged
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.passages import Passage, PassageMatch
from hauberk_rules.statblocks.text import masked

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
_ELEMENTS = r"(?P<harms>(?:fire|cold|acid)(?:-based attacks| or (?:fire|cold|acid))?)(?=$| \()"
_DOES = r"(?:do|does|inflicts?|causes?|deals?) (?:only )?"
_HALF = r"(?:half|1/2)(?:[ -](?:normal )?(?:damage|dmg))?"
_DOUBLE = r"(?:double|twice normal|2 ?x|x ?2)(?: damage| dmg)?"
_TAKEN = r"when the \w+ takes (?P<harms>\w+) damage, (?:this|that|the) damage is "
_PERCENT = r"\b(?P<n>[1-9]\d?|100)"
_MR = r"(?:magic resistance|\bmr)(?: of| is)?[: (]+"
_IN_GENERAL = r"(?! ?\(?(?:to|vs|against) )"

# Each phrase, and the two halves of its line. Lists of `harms` add up; of any other kind, the first counts.
PHRASES = (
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
    (rf"(?:{_ONLY}|{_PROOF}all attacks (?:but|except) ){_ELEMENTS}", "immune to", "{others}"),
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


def defences(name: str, found: list[Passage]) -> list[str]:
    lines: dict[str, list[str]] = {"undead": [""]} if _NAMED_UNDEAD.search(name) else {}
    for passage in (passage for passage in found if passage.blows is None):
        for kind, rest, gleaning in _phrases(passage, name):
            if kind.endswith((" to", " from")):
                lines.setdefault(kind, []).append(rest)
            elif lines.setdefault(kind, [rest]) != [rest]:
                continue
            gleaning.apply()
    if any(re.search(r"(?:\bnot|n't) (?:\w+ )?undead", passage.text) for passage in found):
        lines.pop("undead", None)
    return [f"{kind} {', '.join(dict.fromkeys(', '.join(rest).split(', ')))}" for kind, rest in lines.items()]


def _phrases(passage: Passage, name: str) -> Iterator[tuple[str, str, PassageMatch]]:
    for match, kind, rest in _matches(passage.text):
        if _is_qualified(match, name):
            continue
        parts, gleaning = match.groupdict(), PassageMatch(passage)
        listed = parts.get("harms", "")
        gleaning.use(f"{match[0].replace(listed, ' ', 1)} {name} {name}s")
        gleaning.take(r"^[\w ]*(?:immunit|resistan|vulnerab)\w+:")
        named = list(harms(listed, _LISTABLE.get(kind, DAMAGE_TYPES), gleaning))
        if kind == "half from" and not named and _ANY_WEAPON.search(listed):
            named = ["slashing", "piercing", "bludgeoning"]
        if named or not listed:
            others = ", ".join(type_ for type_ in get_args(DamageType) if type_ not in named)
            yield kind, rest.format(n=parts.get("n"), harms=", ".join(named), others=others), gleaning


@remembered
def _matches(text: str) -> tuple[tuple[re.Match[str], str, str], ...]:
    return tuple((match, kind, rest) for phrase, kind, rest in PHRASES if (match := re.search(phrase, text)))


def _is_qualified(match: re.Match[str], name: str) -> bool:
    """Whether the rest of the clause gives the phrase to somebody else, or makes it hold only at times."""
    start, end = match.span()
    if listed := match.groupdict().get("harms"):
        start += len(listed) * match[0].startswith(listed)
        end -= len(listed) * match[0].endswith(listed)
    after = re.split(r", (?:and (?:no|take|suffer)|while any)", masked(match.string)[end:])[0]
    return hedged(match.string[:start], name) or bool(_CONDITION.search(after))
