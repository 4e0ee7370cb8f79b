"""The coins, things with a worth and magic items that a clause names.

Every sum of money is one of three things: coins, the worth of what stands before it, or a remark on a worth.
"""

import re
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data.spell_names import NAMES, spell_key
from hauberk_rules.dice import roll
from hauberk_rules.names import singular
from hauberk_rules.statblocks.mentions import is_plural
from hauberk_rules.statblocks.text import NUMBERS, ROLL, plain_dice, rewriter

_FLAGS = re.IGNORECASE | re.VERBOSE
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,7}}|\b(?:{'|'.join(NUMBERS)})\b"
_ROLLED = rf"\d[\d,]{{0,6}}0-\d[\d,]{{0,6}}0\b|{ROLL}"
_AMOUNT = rf"(?:(?:{_ROLLED})(?:\ ?x\ ?(?=\d)(?:{_NUMBER}))?|{_NUMBER})"
_METAL = "(?:copper|silver|electrum|gold|platinum)"
COIN = rf"(?:[csegp](?:ps?\b|\.\ ?p\b\.?)|{_METAL}(?:\ (?:piece|coin)s?|(?=[,.;)]|$|\ and\ \d|\ each)))"
MONEY = rf"{_AMOUNT}[ -]?{COIN}"
_SUM = rf"(?:(?P<times>{_NUMBER})\ ?x\ ?)?(?P<amount>{_AMOUNT})[ -]?(?P<coin>{COIN})"
_EACH = r"\b(?:each|apiece|ea)\b"
HAS = r"\b(?:ha(?:s|ve)|carr(?:y|ies|ying)|wear(?:s|ing)?|hold(?:s|ing)?|contain(?:s|ing)?)\b"

_LINK = (
    "with|of|on|in|into|inside|within|under|beneath|behind|beside|near|around|among|at|from|by|to|for|like|as"
)
_ARTICLE = "an?|the|his|her|its|their|this|these|some|another|each|every"
_VERB = rf"""{HAS} | \b(?: is|are|be|lies?|hides|conceals?|hangs?|rests?|sits?|keeps?|finds?|reveals?
    | includes? | attached\ to )\b"""
_WORD = rf"""(?! (?:{_LINK}|{_ARTICLE}|{"|".join(NUMBERS)}|and|or|but|that|which|worth|it|they|all|also
        |[csegp]p|total|value)\b
    | {_VERB}
    | (?:\w{{3,}}ed|set(?!\ of)|inlaid|made|hidden|woven|worn|\w+ying|\w{{5,}}ing)
      \ (?:{_LINK}|{_ARTICLE})\b )
    [^\W\d][\w'’-]*"""


class Valuable(NamedTuple):
    number: str  # or dice; empty if none is printed
    name: str
    detail: str = ""  # the worth or the charges of one
    each: bool = False  # every one of its owners has so many
    unsure: bool = False  # the worth may be that of them all

    def __str__(self) -> str:
        return " ".join(filter(None, (self.number, self.name, self.detail and f"({self.detail})")))


def _one_by_one(match: re.Match[str]) -> str:
    """After a plural, the `each` is taken for its owners too."""
    verb, amount, each, metals = match.groups("")
    sums = ", ".join(f"{amount} {metal[0]}p" for metal in re.findall(_METAL, metals.lower()))
    return f"{verb}{sums} each" if verb and each else verb + sums


def _with_coins(match: re.Match[str]) -> str:
    return re.sub(r"(?<=\d)(?=,? )", f" {match[2]}", match[1])


# Other ways to print a worth, and the same in the usual way.
_plain = rewriter(
    (  # d4 each of gold and silver pieces
        rf"""((?:have|carry|with)\ )? ({_AMOUNT}) \ (each\ (?:of\ )?)?
        ({_METAL} (?:(?:,|,?\ and)\ {_METAL}){{1,4}}) \ (?:piece|coin)s""",
        _one_by_one,
    ),
    (  # six 100 gp pearls
        rf"((?:{_AMOUNT}|\ban?)\ )(?:base\ )?({MONEY})\ (?:value\ )?({_WORD}(?:\ {_WORD}){{0,2}})",
        r"\1\3 (\2 each)",
    ),
    (rf"(?<![\w,])({MONEY})\ worth\ of\ ({_WORD}(?:\ {_WORD}){{0,2}})", r", \2 worth \1 in all"),
    (rf"\ of\ ({MONEY})\ value", r" worth \1"),
    (  # worth 10, 50 gp
        rf"(?:(?<=worth\ )|(?<=\())((?:\d[\d,]*\ (?:and\ )?){{1,12}})(?=\d[\d,]*\ ?({COIN}))",
        _with_coins,
    ),
    (rf"([(:]\ ?|,\ |\ and\ )({_NUMBER})\ (?:is\ |are\ )?(?:worth|at|of|@)\ (?={MONEY})", r"\1\2 x "),
    (rf"((?:{_NUMBER})\ [a-z]+[a-rt-z]),(?=\ [a-z]+\ [a-z]+s\b)", r"\1"),  # 3 large, flawless rubies
    flags=_FLAGS,
)
_OF_POWER = (
    r"[a-z]{3,}(?:ion|[ae]nce|ness|kind|pathy)|(?:hold|devour|climb|see|blast|shield|blend)ing|missiles"
)
_MATERIAL = (
    rf"{_METAL}|iron|steel|brass|bronze|bone|ivory|jade|oak|ash|wood|stone|leather|fur|wool|silk|velvet|cloth"
    "|key|mushroom|tree|light|office|fine|plain|rich|black|white|red|green|blue|gr[ae]y"
)
_NEXT = re.compile(
    rf"""(?<![\w,.-]) (?: {_SUM} | (?P<like>(?:as|like)\ (?:if\ \w+\ )?an?\ )?
    (?: (?P<count>{_AMOUNT}) \ (?:magic(?:al)?\ )? )? (?P<magic>
        (?P<scroll>scrolls?\b)
      | (?<!each\ ) (?:vial|flask)s?\ of\ holy\ water
      | (?:arrow|bolt|quarrel|bullet)s?\ \+\d
      | \+\d\ (?:(?:arrow|bolt|quarrel|bullet)s?\b|\w+\ of\ protection)
      | (?:potion|philter|elixir|wand|rod|staff|ring|cloak|boot|bracer|gauntlet|amulet|periapt|girdle)s?
        \ of\ (?:the\ )? (?!(?:{_MATERIAL})s?\b) {_WORD}
        (?:\ (?!(?!missiles)[a-z]+(?:s|ed)\b){_WORD}){{0,2}} (?:,?\ \+\d)?
      | (?:robe|medallion|talisman|brooch|scarab|necklace|helm|bag|rope|horn|oil|dust|gem)
        \ of\ (?:{_OF_POWER})\b
      | {_WORD}\ potions?\b(?!\ of) | (?<=\ )potions?\b(?!\ of) )
    (?: ,?\ (?:with\ |\() (?P<charges>\d{{1,2}})\ charges \)? )? )""",
    _FLAGS,
)
_EACH_HAS = re.compile(
    rf"""(?<![csegp]p\ )(?<!p\.\ )(?<!pieces\ ) \b(?:each|every)\b [^,;:()]{{0,40}}?
    (?<!for\ ) (?:(?P<has>{HAS})|\b(?:with|is|are)\b) (?!\ (?:an?\ )?(?:worth|value))""",
    _FLAGS,
)
_EACH_AFTER = re.compile(rf"(?:(?:,|,?\ and)\ {MONEY}){{0,4}}\ \(?(?:{_EACH}|per\ [a-z])", _FLAGS)


def valuables(clause: str, earlier: str = "") -> Iterator[Valuable]:
    """The `earlier` text says what `it` is, in `It is worth 50 gp`."""
    text, at, each = _plain(clause), 0, False
    while found := _NEXT.search(text, at):
        lead = text[at : found.start()]
        each = _goes_to_each(_EACH_HAS.search(text, at, found.start()), lead, found.start(), so_far=each)
        if found["magic"]:
            named, at = _magic(found)
        elif worth := _worth(lead, found, "" if at else earlier):
            named, at = worth
        else:
            named, at = [_coins(found)], found.end()
        yield from (it._replace(each=it.each or each) for it in named if it.number != "0")


def _goes_to_each(opening: re.Match[str] | None, lead: str, start: int, *, so_far: bool) -> bool:
    """What `each has` runs on until another verb, or a sentence's worth of other words."""
    between = opening.string[opening.end() : start] if opening else lead
    near = between.count(" ") < 6 or bool(opening and opening["has"])
    return bool(opening or so_far) and near and not re.search(_VERB, between, _FLAGS)


def _coins(found: re.Match[str]) -> Valuable:
    number = _amount(found["amount"])
    if found["times"] and number.isdigit():
        number = str(int(_amount(found["times"])) * int(number))
    return Valuable(number, _coin(found), each=bool(_EACH_AFTER.match(found.string, found.end())))


def _coin(found: re.Match[str]) -> str:
    return f"{found['coin'][0].lower()}p"


def _amount(printed: str | None) -> str:
    """200-800 is 2d4 hundreds."""
    first, *times = (NUMBERS.get(it, it) for it in re.split(r" ?x ?(?=\d)", (printed or "").lower()))
    first = first.replace(",", "")
    if tens := re.fullmatch(r"(\d+?)(0+) ?- ?(\d+)\2", first):
        first, times = f"{tens[1]}-{tens[3]}", [f"1{tens[2]}"]
    dice = plain_dice(first) if re.fullmatch(ROLL, first) else first
    return " x ".join((dice, *times)).replace(",", "")


# Things with a worth

_IS_WORTH = re.compile(
    r"""(?: \b(?:and|that|which|is|are|each|together|it|its|they|their|an?|the|with|ha(?:s|ve)|base|total
        |may|can|will|be)\ ){0,5}
    \b(?: worth | valued? | fetch(?:es)? | (?:sold|sells?)\ for ) :?[ ]
    (?: (?:at|of|is|an?|total|up\ to|about|least|some|only|each|perhaps|roughly)\ ){0,3} \Z""",
    _FLAGS,
)
_IS_FALSE = re.compile(r"(?i)\b(?:apparent\w*|appears?|seems?|looks?)(?: to be)? (?:worth|value)\w*:? \Z")
_IS_TOTAL = re.compile(r"\b(?:total\w*|in\ all|together|for\ the\ (?:set|lot|pair))\b", _FLAGS)
_SUMS_UP = re.compile(r"(?i)\W*(?:each\W+)?(?:(?:for|a|or|making) )*total\w*(?: (?:of|value|worth|is))*\W+")
_IN_BRACKET = re.compile(r"\([^()]*\Z")
_NO_WORTH = re.compile(rf"{HAS}|\b(?:with|inside|is an?|AC|HD|hp)\b|:")
_MORE = re.compile(rf"(?:\ {_EACH}\.?)?(?:,?\ and\ |,\ |\ ?\+\ ?){_SUM}(?!\ (?:total|in\ all))", _FLAGS)
_BRACKET_END = re.compile(r"[^()]{0,40}\)|")
_REMARK = re.compile(rf"(?:\ value)?(?:,?\ \(?(?:{_EACH}|total|in\ all|for\ the\ \w+)\)?)?", _FLAGS)
_CONTAINER = re.compile(r"(?i)(?:sack|pouch|purse|bag|chest|box|coffer|pile|hoard|treasure|loot)e?s?$")
_MONEY_ITSELF = re.compile(r"(?i)\b(?:coins?|coinage|money|cash)$")
_HAS_PLUS = re.compile(r"\+\d(?: [a-z]+){0,2},? ?\Z")
_NEAR = 200


def _worth(lead: str, found: re.Match[str], earlier: str) -> tuple[list[Valuable], int] | None:
    """What the sum is the worth of, and where its words end. None if it is coins."""
    text, follows_another = found.string, found.start() > len(lead)
    lead = lead[-_NEAR:]
    if _IS_FALSE.search(lead) or (follows_another and _SUMS_UP.fullmatch(lead)):
        return [], found.end()
    before = _IS_WORTH.sub("", lead)
    stated = before != lead
    if bracket := None if _NO_WORTH.search(before.rpartition("(")[2]) else _IN_BRACKET.search(before):
        before = before[: bracket.start()]
    if not (stated or bracket or lead.endswith(": " if found["times"] else "| ")):
        return None
    remark = (_BRACKET_END if bracket else _REMARK).match(text, found.end())
    end = remark.end() if remark else found.end()
    words = lead[len(before) :] + text[found.end() : end]
    each = bool(re.search(_EACH, words, re.IGNORECASE))
    if _HAS_PLUS.search(before) or (follows_another and not _PHRASE.search(before)):  # a magic item's
        return [], found.end()
    if not (_subject(before, each) or each) and _IS_TOTAL.search(words):  # of all that came before
        return [], end
    number, name = _subject(before, each) or _subject(_topic(earlier), each) or ("", "valuable")
    if (_MONEY_ITSELF.search(name) and not each) or (_CONTAINER.search(name) and not stated):
        return None
    if several := _at_several_prices(found, number, name, bool(bracket)):
        return several
    if not each and _IS_TOTAL.search(words):
        return [Valuable("", f"set of {name}" if is_several(name) else name, _price(found))], end
    return [Valuable(number, name, _price(found), unsure=not each and number not in ("", "1"))], end


def _at_several_prices(
    found: re.Match[str], number: str, name: str, bracketed: bool
) -> tuple[list[Valuable], int] | None:
    """Such as `3 gems (10 gp, 2 x 50 gp)`."""
    sums = [found]
    while more := _MORE.match(found.string, sums[-1].end()):
        sums.append(more)
    counts = [int(_amount(it["times"]) or 1) for it in sums]
    if not (found["times"] or (sums[1:] and is_several(name) and (bracketed or str(sum(counts)) == number))):
        return None
    named = ((str(count), name) if count > 1 else ("", singular(name)) for count in counts)
    return [Valuable(*what, _price(it)) for what, it in zip(named, sums, strict=True)], sums[-1].end()


def is_several(name: str) -> bool:
    return bool(is_plural(name.partition(" of ")[0]))


def _price(found: re.Match[str]) -> str:
    """One in dice is their average."""
    dice = _amount(found["amount"]).replace(" x ", "*")
    least, most = (roll(dice, face).total for face in (lambda sides: 1, lambda sides: sides))
    return f"{(least + most) // 2} {_coin(found)}"


_PIECES = re.compile(
    rf"(?:,(?!\d{{3}})|[;:|.(])\ ?|\ -\ |\band\ (?=(?:{_ARTICLE})\ |{_NUMBER})|{_VERB}", _FLAGS
)
_PHRASE = re.compile(
    rf"""(?P<linked>\b(?:{_LINK})\ )? (?<![\w'’-])(?<!\d,)
    (?:(?:{_ARTICLE})\ )? (?:(?P<count>{_AMOUNT})\ )?
    (?P<name> {_WORD} (?:\ (?:of\ |and\ )?{_WORD}){{0,7}} )""",
    _FLAGS,
)
_MEASURE = re.compile(  # or a remark in brackets
    r"""\([^()]*\) | \d+\ (?:lbs?\.?|pounds)\ of[ ] | ["“”]
    | \d+ (?:['"”’]+|[- ](?:inch|f(?:oo|ee)?t|pound|lb)\w*) [- ] (?:(?:tall|long|high|wide)\ )?""",
    re.VERBOSE,
)
_MOST_WORDS = 5


def _topic(sentence: str) -> str:
    """`The cups are old and dented` is about the cups."""
    return re.sub(r"^(The(?: [\w-]+){1,3}) (?:is|are) .*", r"\1", sentence)


def _subject(text: str, each: bool) -> tuple[str, str] | None:
    """The count and name of the last thing that the text brings in, and not of its ornament or its place."""
    phrases: list[re.Match[str]] = []
    for piece in reversed(_PIECES.split(" ".join(_MEASURE.sub("", text[-_NEAR:]).split()))):
        phrases[:0] = _PHRASE.finditer(piece)
        if any(not it["linked"] for it in phrases):
            break
    if not phrases:
        return None
    at = max((at for at, it in enumerate(phrases) if not it["linked"]), default=0)
    chosen = phrases[at]
    if not chosen["count"] and (each or _CONTAINER.search(chosen["name"])):  # a pouch with 3 gems
        chosen = next((it for it in phrases[at:] if it["count"]), chosen)
    name = " ".join(chosen["name"].split()[-_MOST_WORDS:]).removeprefix("of ").removeprefix("and ")
    return _amount(chosen["count"]), shorten(name, limits.NAME_LENGTH - 10, placeholder="")


# Magic items

_BEFORE_SPELLS = re.compile(
    r"""(?:\ (?:of|with|containing|bearing))? (?:\ (?:[\w-]+\ ){0,2}spells?(?=[:(]|\ [(-]))?  # of two spells
    (?:\ -)? [:( ]+ (?:an?\ )?""",
    _FLAGS,
)
_WORDS_OF_A_SPELL = re.compile(r"(?:,? and |, )?((?:[\w'’-]+ ?){1,6})")
_OF_A_SCROLL = re.compile(rf"\ of\ (?:{_NUMBER}|{_WORD})(?:\ (?:from\ )?{_WORD}){{0,2}}", _FLAGS)


def _magic(found: re.Match[str]) -> tuple[list[Valuable], int]:
    """The items, and where their words end. There are none in `acts as a wand of fear`."""
    text, name, end = found.string, re.sub(r",|^\w+ of (?=holy)", "", found["magic"]), found.end()
    if found["like"]:
        return [], end
    if found["scroll"]:
        spells, at = [], before.end() if (before := _BEFORE_SPELLS.match(text, end)) else len(text)
        while (words := _WORDS_OF_A_SPELL.match(text, at)) and (spell := _spell_in(words[1])):
            spells.append(Valuable("", f"scroll of {spell}"))
            at = words.start(1) + len(spell)
        if spells:
            return [spells[0]._replace(number=_amount(found["count"]))] if not spells[1:] else spells, at
        if not (rest := _OF_A_SCROLL.match(text, end)):
            return [], found.end()
        name, end = name + rest[0], rest.end()
    charges = found["charges"] and f"{found['charges']} charges"
    return [Valuable(_amount(found["count"]), name[: limits.NAME_LENGTH], charges or "")], end


def _spell_in(text: str) -> str | None:
    """The longest name of a spell with which it begins."""
    words = text.split()
    beginnings = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next((name for name in beginnings if spell_key(name) in NAMES), None)
