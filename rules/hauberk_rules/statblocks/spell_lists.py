"""Lists of spells, which run across clauses and lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hauberk_rules.data.spell_names import NAMES, spell_key
from hauberk_rules.errors import Refusal
from hauberk_rules.language.spell_lists import read_spells, write_spells
from hauberk_rules.statblocks.classes import LONG_CLASS
from hauberk_rules.statblocks.text import cache_short, trim

_ORDINAL = r"(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
_LEVEL = rf"""(?: \(? {_ORDINAL} (?:[ -](?:level|lvl))? (?:\ spells?)? \)?
    | (?:level|lvl|l)\ ?\d | \(?\d\) | \d(?=\ ?[:-]\ ?[a-z]) )"""
_SPELLS = re.compile(
    rf"""(?ix) \b(?:
        (?:s?he\ has\ the\ following\ )?
        (?:(?:memori[sz]ed|prepared|usual|typical|mu|{LONG_CLASS}(?:al)?)\ )?
        spells? (?!-like|\ use)
        (?:\ usually|\ normally)?
        (?:\ (?:memori[sz]ed|prepared|known|carried|available|(?:retained\ )?in\ memory|prayed\ for))?
        (?:\ ?\([^()a-z]{{1,20}}\) | \ \((?P<remark>[^()]{{1,25}})\)(?=:))?
        | memori[sz]ed
        | (?P<loose> casts? | wand\ of | spell-like\ \w+ | spell\ use | at\ will | (?P<times>\d)/day )
    ) (?: \)?\ ?[:(-] | \s ) \s? | (?<!\bthe\ )(?<!\ba[sn]\ )(?<!\ba\ ) (?=\b{_ORDINAL}[ -]level\b)"""
)
_SIGNS_OF_SPELLS = ("spell", "memori", "cast", "at will", "/day", "level", "wand of")  # quick to find
_NEXT_LEVEL = rf"\s{_ORDINAL}\b|\slevel\ \d|\ \(\d\)\ (?!and)[a-z]"
_ITEM = re.compile(
    rf"""(?ix) \s? (?:and\ )? (?P<level>{_LEVEL} \ ?[:.-]?\s?)?
    (?P<name> (?:power\ word,)? (?: (?!{_NEXT_LEVEL}) (?: [^,;.:|()\n] | \([^()]{{1,60}}\) )
        | ,\ 1[05]' | (?<=ft)\.(?=\ r) ){{1,60}} )
    (?P<end> [,;.|)\n]{{1,3}} | $ | (?={_NEXT_LEVEL}) )"""
)
_WRAPPED = re.compile(r"(?<![\w'’])([\w'’]+(?: [\w'’]+){0,4})\n(?=([\w'’]+(?: [\w'’]+){0,3}))")
_WRAPS = re.compile(r"\n[a-z]")
_ASIDE = re.compile(r" ?\(([^()]*)\)$")
_HARMLESS = re.compile(r"(?i)see |pp?\. ?\d|[\d, d+-]+(?:hp|dmg|damage|missiles?|rounds?)?$|PHB")
_REMARK = re.compile(
    r"(?i)(?:(?:cast )?a[st] )?(?:(\d\d?)(?:st|nd|rd|th)[ -]level|level (\d\d?))(?: caster)?"
    r"|cleric|priest|druid|mage|wizard|magic-user|memori[sz]ed|"
)
_NOT_ITS_OWN = re.compile(r"(?i)(?:book|scroll|storing)[^.;\n]{0,25}\s?$|\b(?:wand|staff|rod|ring) \(\w* ?$")
_ANOTHERS = re.compile(r"(?i)\b(?:leader|shaman|chief|witch doc)")
_DEFENDS = re.compile(r"(?i)(?:immune to|affected by|harmed by|except)(?: [a-z]+)? spells|spells,? except")
_INTRODUCED = re.compile(r"(?:^|[\n.;,:|)\d]|\bSA|Special) ?\(?$")
_SPELLS_IN_A_LINE = 14
_AFTER = re.compile(  # how often, or how it works
    r"(?i) \(?(?:each )?(?:(\d\d?) ?(?:x?/day|charges|times (?:a|per) day)|(once|twice)(?: a| per|/) ?day"
    r"|(at will))(?: each)?\)?$| \((?:touch|\dd\d)[^()]*\)$"
)
_HEDGE = re.compile(r"(?i)\b(?:if|when|while|only|unless|or|not|no|used|chance|scroll|is|has|s?he)\b|\d")


class SpellList(NamedTuple):
    line: str
    printed: str
    sure: bool  # that they are its own, and ready
    complete: bool  # every item is a spell of the handbook's


def spell_lists(text: str) -> Iterator[SpellList]:
    end, lower = 0, text.lower()
    if not any(word in lower for word in _SIGNS_OF_SPELLS):
        return
    text = _WRAPPED.sub(_rejoined, text)
    for heading in _SPELLS.finditer(text):
        if heading.start() < end or _DEFENDS.search(text, max(heading.start() - 30, 0), heading.end() + 7):
            continue
        spells, end, sure, complete = _listed(text, heading.end(), heading["times"])
        if spells:
            before = text[max(heading.start() - 120, 0) : heading.start()]
            sure &= not (
                heading["loose"] or _NOT_ITS_OWN.search(before) or _ANOTHERS.search(before + heading[0])
            )
            sure &= bool(_INTRODUCED.search(before))
            remark = _REMARK.fullmatch(heading["remark"] or "")
            level = remark and (remark[1] or remark[2])
            with suppress(Refusal):
                listed = read_spells("; ".join(spells))
                printed = trim(text[heading.start() : end])
                for first in range(0, len(listed), _SPELLS_IN_A_LINE):
                    line = f"casts {write_spells(listed[first : first + _SPELLS_IN_A_LINE])}"
                    line += f" at level {level}" if level else ""
                    yield SpellList(line, printed, sure and bool(remark), complete)


def _listed(text: str, at: int, times: str | None) -> tuple[list[str], int, bool, bool]:
    """The spells from here on, where they end, whether all are surely ready, and whether nothing is left."""
    spells, strangers, end, sure, complete, ended = list[str](), 0, at, True, True, False
    while strangers < 4 and (item := _ITEM.match(text, at)):
        name = item["name"]
        if not (spell := _spell(name, times)) and (aside := _ASIDE.search(name)):
            name = name[: aside.start()]
            if spell := _spell(name, times):  # "(reversed)" or "(from a wand)" may undo it
                sure, complete = sure and bool(_HARMLESS.match(aside[1])), False
        if not spell:
            hedged = _HEDGE.search(name)
            if ended and (hedged or not (item["level"] or (item["end"] == ";" and item["name"].islower()))):
                break
            sure &= not hedged
            if hedged and not (spells and item["end"] in (",", ";")):
                break
        at, ended = (
            item.end(),
            item["end"].strip() != "," and not (not spell and _WRAPS.match(text, item.start("end"))),
        )
        if spell or (spells and not strangers):
            end = at
        spells += filter(None, [spell])
        strangers, complete = (0, complete) if spell else (strangers + 1, False)
    return spells, end, sure, complete


def _rejoined(lines: re.Match[str]) -> str:
    """Mend a line that breaks within a spell's name."""
    before, after = lines[1].split(), lines[2].split()
    names = (before[start:] + after[:end] for start in range(len(before)) for end in range(1, len(after) + 1))
    return f"{lines[1]} " if any(spell_key(" ".join(name)) in NAMES for name in names) else lines[0]


def _spell(item: str, times: str | None = None) -> str:
    """The item with its count, if it is one or two of the handbook's spells."""
    if after := _AFTER.search(item):
        often = after[1] or (after[2] and ("1" if after[2].lower() == "once" else "2")) or (after[3] and "9")
        item, times = item[: after.start()], str(min(int(often), 9)) if often else times
    with suppress(Refusal):
        if all(spell_key(it.name) in NAMES for it in read_spells(item)):
            return " and ".join(f"{it} x{times}" for it in item.split(" and ")) if times else item
    return ""


@cache_short
def innate_spell(clause: str) -> str:
    """The line for a power that is printed as a spell's name, such as `darkness 3/day`."""
    name = re.sub(r"(?i)^(?:can |may )?(?:casts?|uses?) |,? \(?as (?:per )?(?:the )?spell\)?", "", clause)
    spell = _spell(name) if len(name) < 60 and not re.match("(?i)fly$|resist|traps?$", name) else ""
    return spell and f"casts {spell.lower()}"
