"""A room's treasure: what its `Treasure:` lines list, and what its other text adds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from hauberk_rules import limits
from hauberk_rules.errors import Refusal
from hauberk_rules.model.encounter import Band
from hauberk_rules.names import fold, kind_key, tidy
from hauberk_rules.statblocks.mentions import is_plural, mentions
from hauberk_rules.statblocks.text import NUMBERS, SENTENCE_END, masked, quote, split
from hauberk_rules.statblocks.valuables import HAS, MONEY, Valuable, valuables
from hauberk_rules.statblocks.weapons import WeaponNames

TREASURE_LINE = re.compile(
    r"(?:^|(?<=[;.]))[ *•-]{0,4}(?i:treasure)\*{0,2}:[ *]*(?P<things>[^;\n]+);?", re.MULTILINE
)
# What a stat block prints under the same label: a type's letter, or the chances of a lair's.
_TREASURE_TYPE = re.compile(
    r"(?:A(?! [a-z]{3})|[B-Z])(?:\b|x\d)|.*%|\W*$"
    r"|(?i:nil|none|no|type|see|special|incidental|var(?:ies|iable)|individuals?|(?:in )?lair|standard)\b"
)
_MONEY = re.compile(MONEY, re.IGNORECASE | re.VERBOSE)
_SENTENCE = re.compile(rf"{HAS}|\b(?:is|are|lies?|under|hidden)\b|:|\*\*| - |\. ")
_PLAIN_ENTRY = re.compile(
    rf"""[\d.,d+]+ (?:\ ?[x×*]\ ?[\d,]+)? \ ? (?:[csegp]p|[a-z]+\ pieces)      # 2d6 x 10 gp
    | (?P<many>(?:\d+|{"|".join(NUMBERS)})\ )? [^\d()]+ (?:\(|\(?worth\ )  # 2 opals (50 gp each)
      [\d,]+\ ?[csegp]p (?(many)(?:\ each)?) \)?""",
    re.IGNORECASE | re.VERBOSE,
)


def split_treasure(text: str) -> tuple[str, list[str]]:
    """The text without those of its `Treasure:` lines that are plain lists, and what each of them lists."""
    listed = []

    def cut_out(match: re.Match[str]) -> str:
        things = tidy(match["things"]).rstrip(". *")
        if _TREASURE_TYPE.match(things) or not _is_list(things):
            return match[0]
        listed.append(things)
        return ""

    return TREASURE_LINE.sub(cut_out, text), listed


def _is_list(things: str) -> bool:
    """Whether it can be kept as it is typed: each sum is an entry, or an entry's worth."""
    entries = re.split(r",(?!\d{3}) ?(?:and )?| and (?=\d|an? )", things)
    return not _SENTENCE.search(things) and all(
        _PLAIN_ENTRY.fullmatch(entry) if _MONEY.search(entry) else len(entry) <= limits.NAME_LENGTH
        for entry in entries
    )


_WRAP = re.compile(rf"([a-z\d])\n(?=[a-z])|({HAS}|\b(?:at|is|are|worth|value|with))\n(?=\d)")
_LIKEWISE = re.compile(
    rf"(\ each),\ (?:the\ )?([a-z]+s)\ ({MONEY})", re.VERBOSE
)  # "…5 sp each, females 2 sp"
_COINS = re.compile(r"(?i)\b(?:copper|silver|electrum|gold|platinum) pieces\b|\b[csegp]\.?p\b")
_CLAUSE_END = re.compile(rf";|(?:,? (?:and|but|while)|,) (?=(?:the|their|each|one) (?:[\w-]+ ){{0,3}}{HAS})")
_NOT_THERE = re.compile(
    r"""\b(?: pays? | costs? | rewards? | ransom\w* | bribe\w* | buys? | offers? | demands?
          | toll | fee | reads )\b
    | %\ chance\ (?:of|for) | p\ \(\d+%\)""",
    re.IGNORECASE | re.VERBOSE,
)
_ARMOR = r"(?:(?:chain|plate|ring|scale|splint|banded) ?mail|(?:studded )?leather(?: armou?r)?|shield)"
_MAGIC_ARMOR = re.compile(rf"(?i)\+\d {_ARMOR}|\b{_ARMOR} \+\d")
_MOST_DICE = 99


class Treasure:
    """Read from a room's text in order, since a clause may lean on those before it."""

    def __init__(self, listed: Sequence[str], bands: Sequence[Band]) -> None:
        self.things = list(listed)
        self.doubts: list[str] = []
        self._listed = fold(" ".join(listed))
        self._known = {_key(it) for things in listed for it in valuables(things)}
        self._bands = bands
        self._latest = next((band for band in bands if band.count != "1"), None)
        self._counts: dict[str, str] = {}  # of whatever the text has counted, the latest last

    def read(self, text: str) -> None:
        earlier = ""
        lines = _LIKEWISE.sub(r"\1; \2 have \3 each", _WRAP.sub(r"\1\2 ", text)).split("\n")
        for sentence in (it for line in lines for it in split(line, SENTENCE_END)):
            for clause in split(sentence, _CLAUSE_END):
                self._notice(clause)
                if (money := _MONEY.search(clause)) and _NOT_THERE.search(clause):
                    self.doubts.append(f"{quote(money[0])} looks like a price or a chance, and is left out")
                else:
                    self._add(clause, [*islice(valuables(clause, earlier), limits.ITEMS + 1)])
                earlier = clause if fold(clause) else earlier

    def read_arms(self, sentences: Iterable[str], weapons: WeaponNames) -> None:
        """Prose often repeats the arms of a stat block, which are looted from its monster."""
        blocks = (band.monster for band in self._bands if not isinstance(band.monster, str))
        arms = (arm for one in blocks for arm in (one.weapon, one.second_weapon, *one.printed_armor) if arm)
        had = {_arm_key(str(arm)) for arm in arms}
        for sentence in sentences:
            named = [str(it) for it in weapons.find(sentence) if it.plus] + _MAGIC_ARMOR.findall(sentence)
            for arm in named:
                if _arm_key(arm) not in had and fold(arm) not in self._listed:
                    had.add(_arm_key(arm))
                    self.things.append(arm)

    def _notice(self, clause: str) -> None:
        for it in mentions(clause):
            if is_plural(it.name) and (it.number.isdigit() or it.number.lower() in NUMBERS):
                self._counts.pop(_noun(it.name), None)
                self._counts[_noun(it.name)] = NUMBERS.get(it.number.lower(), it.number)
        named = (
            band for band in self._bands if band.count != "1" and band.name.lower()[:-1] in clause.lower()
        )
        self._latest = max(
            named, key=lambda band: (f"x{band.count}" in clause, len(band.name)), default=self._latest
        )

    def _add(self, clause: str, found: list[Valuable]) -> None:
        if len(self.things) + len(found) > limits.ITEMS:
            raise Refusal(f"The text names over {limits.ITEMS} things of value. Give the treasure option.")
        if not (found or _MONEY.search(clause)) and _COINS.search(clause):
            self.doubts.append(f"{quote(clause)} tells of coins that are not in the treasure")
        owners = self._owners(clause) if any(it.each for it in found) else 1
        for it in found:
            again = re.search(rf"(?i)\b(?:the|this|his|her) {re.escape(it.name)}", clause)
            if _key(it) in self._known or (again and str(it) in self.things):
                continue
            if it.detail and not (it.number or it.each) and is_plural(it.name.partition(" of ")[0]):
                it = it._replace(number=self._counts.get(_noun(it.name), ""))
                if not it.number:
                    self.doubts.append(f"No count is found for {quote(it.name)}, so there is one")
            if it.unsure:
                self.doubts.append(f"{quote(f'{it.number} {it.name}')} are read as worth {it.detail} each")
            self.things.append(str(it._replace(number=_times(it.number, owners)) if it.each else it))

    def _owners(self, clause: str) -> int:
        """How many the `each` of a clause stands for. It is a guess, and is said."""
        count = next(self._guesses(clause), "")
        times = int(count) if count.isdigit() and int(count) else 1
        self.doubts.append(
            f"{quote(clause)} is counted {f'{times} times' if times > 1 else 'once'} in the treasure"
        )
        return times

    def _guesses(self, clause: str) -> Iterator[str]:
        verb = re.search(rf"(?i){HAS}|\b(?:with|is|are)\b", masked(clause))
        subject = masked(clause)[: verb.start()] if verb else ""
        if number := re.search(
            rf"(?i)(?<![\w-])(\d+|{'|'.join(list(NUMBERS)[1:])}) (?![csegp]p)[a-z]", subject
        ):
            yield NUMBERS.get(number[1].lower(), number[1])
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


def _key(valuable: Valuable) -> tuple[str, ...]:
    """The same for what the prose tells of and a list repeats."""
    return valuable.number, _noun(valuable.name) if valuable.detail else fold(valuable.name), valuable.detail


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


def _arm_key(name: str) -> tuple[str, ...]:
    return *re.findall(r"\+\d", name), fold(re.sub(r"(?i)\+\d|mail|armou?r", "", name))
