"""A room's treasure: that of its `Treasure:` lines, or else that of its prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.model.encounter import Band
from hauberk_rules.names import fold, kind_key, tidy
from hauberk_rules.statblocks.cleaning import clean
from hauberk_rules.statblocks.mentions import LINK, is_plural, mentions, plain_count
from hauberk_rules.statblocks.text import DICE, NUMBERS, SENTENCE_END, masked, quote, rewriter, split
from hauberk_rules.statblocks.valuables import COIN, HAS, MONEY, Valuable, is_several, valuables
from hauberk_rules.statblocks.weapons import WeaponNames


class Treasure(NamedTuple):
    things: list[str]
    doubts: list[str]


def split_treasure(text: str) -> tuple[str, list[str]]:
    """The text without its `Treasure:` lines, and those of them that tell more than a list would."""
    parts = list(_between_lines(text))
    told = (it for _, it in parts if it and not all(as_typed for as_typed, _ in _entries(it["things"])))
    return "".join(part for part, _ in parts), [clean(f"{it['label']} {it['things']}") for it in told]


def read_treasure(
    text: str, sentences: Iterable[str] | None, bands: Sequence[Band], weapons: WeaponNames
) -> Treasure:
    """The `sentences` are those outside the figures. With None, only `Treasure:` lines count."""
    reader, listed, told = _Reader(bands, weapons), Treasure([], []), Treasure([], [])
    for before, line in _between_lines(text):
        reader.read(clean(before), None if sentences is None else told)
        for as_typed, entries in _entries(line["things"]) if line else ():
            if as_typed:
                listed.things.append(entries)
            else:
                reader.read(clean(entries), listed)
                reader.read_arms([clean(entries)], listed)
    reader.read_arms(sentences or (), told)
    if not listed.things:
        return Treasure(told.things, listed.doubts + told.doubts)
    # The prose may well tell of the same things in other words, so it adds none.
    words = set(_words(" ".join(listed.things)))
    if others := [it for it in told.things if not words.issuperset(_words(it)[-2:])]:
        listed.doubts.append(f"The prose has {', '.join(others)} too, but only Treasure: lines are counted")
    return listed


def _words(things: str) -> list[str]:
    return [kind_key(word) for word in re.findall(r"\d+|[^\W\d]+", things.replace(",", ""))]


# `Treasure:` lines

_LINE = re.compile(
    rf"""(?: (?P<own>(?<=\n)) | ^ | (?<=[;.]) ) [ *•>-]{{0,4}}
    (?P<label> (?:hidden\ )?treasure \*{{0,2}} (?:\ \([^()\n]{{1,60}}\))? \*{{0,2}} : ) [ *]*
    (?P<things> (?(own) [^\n]+ | [^;\n]+ (?: ; \ ? {MONEY} [^;\n]* )* )
        (?: (?: (?<=.{{40}}[a-z\d])\n(?-i:(?=[a-z]+\b(?!:))) | (?<=,)\n ) [^\n]+ )* ) ;?  # a wrapped line""",
    re.IGNORECASE | re.VERBOSE,
)
# What a stat block prints under the same label: a type's letter, or the chances of a lair's.
_TREASURE_TYPE = re.compile(
    r"(?:A(?! \W{0,2}[a-z]{3})|[B-Z])(?:\b|x\d)|[^.]*%|\W*$"
    r"|(?i:nil|none|no|type|see|special|incidental|var(?:ies|iable)|individuals?|(?:in )?lair|standard)\b"
)
_SENTENCE = re.compile(rf"(?<!of ){HAS}|\b(?:is|are|lies?)\b|:| - |(?<!\bSt)\. [A-Z]")
_BETWEEN_ENTRIES = re.compile(r"(?:;|,(?!\d{3})) ?(?:and )?| and (?=\d|an? )")
_MONEY = re.compile(MONEY, re.IGNORECASE | re.VERBOSE)
_BARE_SUM = re.compile(r"(?i)[\d.,d+]+(?: ?[x×*] ?[\d,]+)? ?[csegp]p")
_WORTH = re.compile(r"(?i)(?:\(|\(?worth )[\d,]+ ?[csegp]p(?P<each> each)?\)?$")
_BARE_WORTH = re.compile(  # ruby 50 gp
    rf"(?i)^((?:(?!(?:{LINK}|worth)\b)[a-z'-]+ ){{1,4}})([\d,]+ ?[csegp]p)$"
)
_COUNTED = re.compile(rf"(?i)\d|d\d|(?:{'|'.join(NUMBERS)}) ")


def _between_lines(text: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each stretch of other text, and the `Treasure:` line that ends it."""
    start = 0
    for line in _LINE.finditer(text):
        if not _TREASURE_TYPE.match(line["things"]):
            yield text[start : line.start()], line
            start = line.end()
    yield text[start:], None


def _entries(things: str) -> list[tuple[bool, str]]:
    """A line's runs of entries, and whether each is kept as it is typed or is read as prose."""
    things = tidy(things.replace("**", "")).rstrip(". ")
    if _SENTENCE.search(masked(things)):
        return [(False, things)]
    shared = re.search(r"\b(?:each|apiece)\b", re.sub(r"worth [^,]*", "", masked(things)))

    def is_plain(entry: str) -> bool:
        if not (sums := len(_MONEY.findall(entry))):
            return len(entry) <= limits.NAME_LENGTH
        if not (worth := _WORTH.search(entry)):
            return bool(_BARE_SUM.fullmatch(entry)) and not shared
        counted = not worth["each"] or bool(_COUNTED.match(entry))
        return sums == 1 and counted and worth.start() <= limits.NAME_LENGTH

    entries = (_BARE_WORTH.sub(r"\1(\2)", it) for it in split(things, _BETWEEN_ENTRIES) if it)
    return [(plain, ", ".join(run)) for plain, run in groupby(entries, is_plain)]


# Prose

_unwrapped = rewriter(
    (rf"([a-z\d])\n(?=[a-z])|({HAS}|\b(?:at|is|are|worth|value|with))\n(?=\d)", r"\1\2 "),
    # "5 sp each, females 2 sp", or "females d4".
    (rf"\ each,\ (?:the\ )?([a-z]+s)\ (?:have\ )?({MONEY})(?!\ each)", r" each; \1 have \2 each"),
    (rf"({COIN})\ each,\ (?:the\ )?([a-z]+s)\ (?:have\ )?({DICE})(?=\.)", r"\1 each; \2 have \3 \1 each"),
    flags=re.VERBOSE,
)
_COINS = re.compile(rf"\b(?=\w+\ pieces|[csegp]\.?p){COIN}", re.IGNORECASE | re.VERBOSE)
_CLAUSE_END = re.compile(  # before another owner, or another block
    rf"""; | (?: ,?\ (?:and|but|while) | , ) [ ]
    (?= (?:the|their|each|one) \ (?:[\w-]+\ ){{0,3}} {HAS} | \d+ \ (?:[\w-]+\ ){{1,3}} \(_{{20}} )""",
    re.VERBOSE,
)
_NOT_THERE = re.compile(
    r"""\b(?: pays? | costs? | rewards? | ransom\w* | bribe\w* | buys? | (?:sells?|sold)(?!\ for) | offers?
          | demands? | toll | fee | charges?(?=\ \d) | chance\ (?:of|for|that) )\b
    | p\ \(\d+%\) | p\ (?:weight|at\ \w+\ speed) | ^\ ?[\d,]+\ ?(?-i:EP)\W*$  # a load, or experience""",
    re.IGNORECASE | re.VERBOSE,
)
_ARMOR = r"(?:(?:chain|plate|ring|scale|splint|banded) ?mail|(?:studded )?leather(?: armou?r)?|shield)"
_MAGIC_ARMOR = re.compile(rf"(?i)\+\d {_ARMOR}|\b{_ARMOR}s? \+\d")
_SO_MANY = rf"(?i:\d+|{'|'.join(list(NUMBERS)[1:])})"
_MOST_DICE = 99


class _Reader:
    """It is given a room's text in order, since a clause may lean on those before it."""

    def __init__(self, bands: Sequence[Band], weapons: WeaponNames) -> None:
        self._bands, self._weapons = bands, weapons
        self._latest = next((band for band in bands if band.count != "1"), None)
        self._counts: dict[str, str] = {}  # of whatever the text has counted, the latest last
        # Prose often repeats the arms of a stat block, which are looted from its monster.
        blocks = (band.monster for band in bands if not isinstance(band.monster, str))
        arms = (arm for one in blocks for arm in (one.weapon, one.second_weapon, *one.printed_armor) if arm)
        self._arms = {_arm_key(str(arm)) for arm in arms}

    def read(self, text: str, into: Treasure | None) -> None:
        earlier = ""
        lines = (tidy(line) for line in split(_unwrapped(text), re.compile("\n")))
        for sentence in (it for line in lines for it in split(line, SENTENCE_END)):
            for clause in split(sentence, _CLAUSE_END):
                self._notice(clause)
                if into:
                    self._add(clause, [*islice(valuables(clause, earlier), limits.ITEMS + 1)], into)
                earlier = clause if fold(clause) else earlier

    def read_arms(self, sentences: Iterable[str], into: Treasure) -> None:
        """Magic weapons and armor, each kind once."""
        for sentence in sentences:
            weapons = (str(it) for it in self._weapons.find(sentence) if it.plus)
            new = {_arm_key(arm): arm for arm in (*weapons, *_MAGIC_ARMOR.findall(sentence))}
            found = [
                Valuable(_count_of(arm, sentence), arm) for key, arm in new.items() if key not in self._arms
            ]
            self._arms |= new.keys()
            if found:
                self._add(sentence, found, into)

    def _notice(self, clause: str) -> None:
        for it in mentions(clause):
            if re.fullmatch(_SO_MANY, it.number) and is_plural(it.name) and not _COINS.search(it.name):
                self._counts.pop(_noun(it.name), None)
                self._counts[_noun(it.name)] = plain_count(it.number)
        named = [it for it in self._bands if it.count != "1" and it.name.lower()[:-1] in clause.lower()]
        if named:
            self._latest = max(named, key=lambda band: (f"x{band.count}" in clause, len(band.name)))

    def _add(self, clause: str, found: list[Valuable], into: Treasure) -> None:
        things, doubts = into
        if len(things) + len(found) > limits.ITEMS:
            raise Refusal(f"The text names over {limits.ITEMS} things of value. List the treasure yourself.")
        if found and _NOT_THERE.search(clause):
            doubts.append(f"{_listed(found)} looks like a price or a chance, and is left out")
            return
        if not (found or _MONEY.search(clause)) and _COINS.search(clause):
            doubts.append(f"{quote(clause)} tells of coins that are not in the treasure")
        times = 1
        if each := [it for it in found if it.each]:
            owners = next(self._guesses(clause), "")
            times = max(int(owners), 1) if owners.isdigit() else 1
            often = (
                f"so it is {times} times"
                if times > 1
                else "but I cannot tell how many they are, so it is once"
            )
            doubts.append(f"Each has {_listed(each)}, {often} in the treasure")
        for it in found:
            if str(it) in things and re.search(rf"(?i)\b(?:the|this|his|her) {re.escape(it.name)}", clause):
                continue
            if str(it) in things and not (it.number or it.detail):
                doubts.append(f"{_listed([it])} is named more than once, and each is in the treasure")
            if it.detail and not (it.number or it.each) and is_several(it.name):
                it = it._replace(number=self._counts.get(_noun(it.name), ""))
                if not it.number:
                    doubts.append(f"No count is found for {quote(it.name)}, so there is one")
            if it.unsure:
                doubts.append(f"{quote(f'{it.number} {it.name}')} are read as worth {it.detail} each")
            things.append(str(it._replace(number=_times(it.number, times)) if it.each else it))

    def _guesses(self, clause: str) -> Iterator[str]:
        """How many the `each` of a clause stands for, the likeliest first."""
        verb = re.search(rf"(?i){HAS}|\b(?:with|is|are)\b", masked(clause))
        subject = masked(clause)[: verb.start()] if verb else ""
        if number := re.search(rf"(?<![\w-])({_SO_MANY}) (?![csegp]p)[A-Za-z]", subject):
            yield plain_count(number[1])
        nouns = set(map(_noun, subject.split()))
        if named := [band.count for band in self._bands if _noun(band.name) in nouns]:
            yield str(sum(map(int, named))) if all(map(str.isdigit, named)) else ""
        counted = reversed(self._counts.items())
        holds = verb and verb[0].lower().startswith(("hold", "contain"))
        yield from (count for noun, count in counted if noun in nouns)
        if holds and self._counts:
            yield next(reversed(self._counts.values()))
        if self._latest:
            yield self._latest.count


def _listed(found: list[Valuable]) -> str:
    return f"“{', '.join(map(str, found))}”"


def _noun(name: str) -> str:
    return kind_key((re.findall(r"[^\W\d]+", re.split(r" \(|,| of ", name)[0]) or [name])[-1])


def _times(number: str, times: int) -> str:
    """Four times 2d6+1 is 8d6+4."""
    if not (dice := re.fullmatch(r"(\d+)(d\d+)([+-]\d+)?(?: x (\d+))?", number)):
        return str(int(number or 1) * times)
    if int(dice[1]) * times > _MOST_DICE:
        return f"{dice[1]}{dice[2]}{dice[3] or ''} x {int(dice[4] or 1) * times}"
    bonus = f"{int(dice[3]) * times:+}" if dice[3] else ""
    return f"{int(dice[1]) * times}{dice[2]}{bonus}{f' x {dice[4]}' if dice[4] else ''}"


def _count_of(arm: str, sentence: str) -> str:
    """The 3 of `three old daggers +1`."""
    counted = re.search(
        rf"(?<![\w+-])({_SO_MANY}) (?:\+\d )?(?:[a-z]+ ){{0,2}}\w*{_noun(arm)}e?s\b", sentence
    )
    return plain_count(counted[1]) if counted else ""


def _arm_key(name: str) -> tuple[str, ...]:
    return *re.findall(r"\+\d", name), fold(re.sub(r"(?i)\+\d|mail|armou?r", "", name))
