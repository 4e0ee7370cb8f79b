"""The lines that passages may mean, each with how sure that is."""

import re
from dataclasses import dataclass, field

from hauberk_rules.errors import Refusal
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.statblocks.fields import LISTS, Fields
from hauberk_rules.statblocks.passages import Passage
from hauberk_rules.statblocks.phrases import scan
from hauberk_rules.statblocks.special_attacks import OF_POWERS, Blows, SpecialAttack, cause_of
from hauberk_rules.statblocks.spell_lists import innate_spell
from hauberk_rules.statblocks.text import cache_short

_DISOWNED = re.compile(r"(?i)\b(?:not|never|cannot) (?:use|have|cause)\b|\black(?:s|ing)?\b")
_EXCEPTION = re.compile(r"(?i)\b(?:el(?:f|ves)|immune|unaffected|only|except|unless|not|bonus|penalty)\b")
_OUTCOME = re.compile(
    r"(?i)\bif (?:the save |it )?(?:is )?(?:made|fail(?:s|ed))\b(?! an? )"
)  # of the save before it
_EVERYDAY = re.compile(r"surprises -2|vanish|\+100% damage on")  # from words that prose is full of
_TURNED_ABOUT = {("SW", "surprises"), ("SA", "undead"), ("SA", "turned")}  # there it may be the reverse
_KIND = re.compile(
    r"^(?:breath|aura|when|boulder|immune|half|double|needs|magic|resists|regen|casts|surprises|move)"
    r"|^on both|^on claw 1"
    r"|disease|poison(?!.*disease)|paraly|held|petrif|drain|lose|swallow|grab|each round|ruin|charm|afraid"
)
_ALIKE = {"held": "paraly", "each round": "grab", "flies": "move", "on claw 1": "on both", "lose": "drain"}


@dataclass
class Finding:
    line: str
    sources: list[Passage] = field(default_factory=list)
    sure: bool = False
    bare: bool = False  # only its name is printed
    likely: bool = False  # every word is understood, and a well-known name would settle the rest


@cache_short
def checked(line: str) -> str:
    """The line as it is printed, or nothing if the language has no such line."""
    try:
        return read_abilities(line)[0]
    except Refusal:
        return ""


@cache_short
def kind_of(line: str) -> str:
    found = _KIND.search(line.replace("takes at most", "half"))
    kind = found[0] if found else re.split(r" \(|:", line)[0]
    return _ALIKE.get(kind, kind)


def read_findings(fields: Fields, printed: list[Passage], blows: Blows) -> list[Finding]:
    """A defense stands in one passage. An attack is put together from all that speak of it."""
    findings: list[Finding] = []
    attacks: dict[str, list[Passage]] = {}
    cause, last = "", 0
    for passage in printed:
        lines, parts, whole, guessed, _ = scan(passage.text)
        follows = cause and passage.paragraph and passage.paragraph == last
        if cause and _OUTCOME.search(passage.text) and not (lines or parts.keys() & {"cause", "by", "blow"}):
            attacks[cause].append(passage)
            continue
        adds = parts and not lines and (passage.titled or cause_of(parts) in ("", cause, "damage"))
        if follows and (adds or (not lines and _EXCEPTION.search(passage.text))):
            attacks[cause].append(passage)
            cause = cause if passage.titled else ""
            continue
        cause, last = cause_of(parts), passage.paragraph
        limited = "uses" in parts or "at will" in passage.text
        spell = (limited or (passage.key in LISTS and not whole)) and innate_spell(passage.text)
        if spell and "dice" not in parts and (limited or not lines):
            lines, cause, whole = (spell,), "", False
        elif passage.key == "SW" and parts.keys() == {"type"}:
            lines, whole = (f"double from {parts['type']}",), False
        elif cause and _tells_of_an_attack(passage, parts, bool(lines)):
            cause += f" {len(attacks)}" * (cause == "damage" and not OF_POWERS.isdisjoint(parts))
            attacks.setdefault(cause, []).append(passage)
        else:
            cause = ""
        sure = whole and not (guessed or passage.doubtful or passage.blows is not None)
        for line in lines:
            stopped = line.startswith("regenerates") and "unless" in parts
            line += f" unless {parts['unless']}" if stopped else ""
            if " saves" in line:  # among its attacks, they may be its victim's
                sure &= passage.key != "SA" and (passage.key == "SW") == (line[0] == "-")
                sure &= passage.key == "SD" or not line.endswith("against poison")
            sure &= (passage.key, line.split()[0]) not in _TURNED_ABOUT
            everyday = _EVERYDAY.match(line) and not whole and "double" not in passage.text
            in_figures = passage.key and line[0] in "+-" and "surprised" not in line
            # Immunities and limits list what is printed, so they are never only a name.
            bare = whole and guessed and not line.startswith(("immune", "takes"))
            if passage.key in LISTS or not (everyday or in_figures):
                findings.append(Finding(line, [passage], sure and len(parts) == stopped, bare))
    # A title or a guess adds nothing to a line of the same kind.
    for named in [it for it in findings if it.bare or (it.line == "surprises -2" and not it.sure)]:
        alike = (
            it for it in findings if not (it.bare or it is named) and kind_of(it.line) == kind_of(named.line)
        )
        if told := next(alike, None):
            told.sources += named.sources
            findings = [it for it in findings if it is not named]
    # "1d4 + paralysis" only names what "save vs. paralysis or sleep" tells.
    for cause, sources in attacks.items():
        tells = cause != "held" and any(scan(it.text).parts.get("save") == "paralysis" for it in sources)
        if tells and all(
            it.blows and scan(it.text).parts == {"effect": "held"} for it in attacks.get("held", ())
        ):
            sources += (it._replace(text="") for it in attacks.pop("held", ()))
            break
    first = next((it for it in findings if it.line.startswith("regenerates")), None)
    for cause, sources in attacks.items():
        if cause != "regeneration" or not first:
            findings += _attack(fields, cause.split()[0], sources, blows)
            continue
        # What stops it is often a sentence apart.
        stops = [scan(it.text).parts.get("unless") for it in sources]
        first.sure &= all(scan(it.text).whole for it in sources)
        first.sources += sources
        if any(stops) and "unless" not in first.line:
            first.line += f" unless {next(filter(None, stops))}"
    return findings


def _tells_of_an_attack(passage: Passage, parts: dict[str, str], defends: bool) -> bool:
    """In a description, or at the end of some defenses, a mere mention proves nothing."""
    if (mention := defends and parts == {"cause": "poison"}) or passage.key:
        return not mention
    if _DISOWNED.search(passage.text):
        return False
    opening = scan(re.split(r"[:.]", passage.text)[0][:40])
    named = opening.whole and bool(cause_of(opening.parts))
    told = parts.keys() & {"saved", "dice", "time", "unless", "by", "blow", "struck"}
    if cause_of(parts) in ("dead", "afraid", "entangled", "slowed"):  # everyday words
        return ("saved" in parts and "chance" not in parts) or (named and "by" in parts)
    if cause_of(parts) == "breath":  # of which all have some
        return (
            named or "breath weapon" in passage.text.lower() or bool(parts.keys() & {"dice", "type", "uses"})
        )
    return named or bool(told) or cause_of(parts) in ("regeneration", "drain")


def _attack(fields: Fields, cause: str, sources: list[Passage], blows: Blows) -> list[Finding]:
    if cause != "regeneration":
        attack = SpecialAttack(cause, sources, fields, blows)
        return [Finding(line, sources, attack.sure, attack.bare, attack.likely) for line in attack.lines]
    scans = [scan(it.text) for it in sources]
    stops = next(filter(None, (it.parts.get("unless") for it in scans)), "")
    points, stops = (3, "fire, acid") if "troll" in blows.owner else (1, stops)
    bare = all(it.whole and it.parts.keys() == {"cause"} for it in scans)
    return [Finding(f"regenerates {points}{stops and f' unless {stops}'}", sources, bare=bare)]
