"""What a block prints beyond its figures, cut into clauses that keep their subjects and conditions."""

import re
from typing import NamedTuple

from hauberk_rules.data.conditions import HARMS
from hauberk_rules.statblocks.fields import LISTS, Fields
from hauberk_rules.statblocks.phrases import scan
from hauberk_rules.statblocks.text import STOP, brackets, cache_short, masked, split, trim

_TITLED = re.compile(
    r"([A-Z][\w /'’()%+-]{1,40}: ?|(?:[A-Z][\w()%+-]{1,20} ?(?:to |and |as )?){1,5}\. ).+", re.S
)
_PARAGRAPH = re.compile(r"\n\n|\n(?=[A-Z][\w /'’()-]{1,40}:)|(?<![a-z,])\n(?=[A-Z])")
_QUALIFIES = r"(?:but|not|only (?:i[nf]|wh\w+|at|on\w*)|except|unless|if|wh(?:en|ile)|until|(?:al)?though)\b"
_SENTENCE = re.compile(rf"(?:{STOP}|[;|] ?|(?<=\bAL [LNC])\. )(?! ?(?i:{_QUALIFIES})(?<!If)(?<!When))")
_SEMICOLON, _COMMA = re.compile(rf"[;|](?! ?(?:{_QUALIFIES}|save))"), re.compile(r",(?!\d{3})")
_OPENS_A_LIST = re.compile(
    r"(?i)immun|(?:un|not )(?:affect|harm|less)|half|1/2|double|resist|vuln|except|%"
    r"|only (?:\w+ )?by (?:cold|fire|blows)|^\+\d.{0,30} sav\w+ (?:throws )?(?:vs|against)"
)
_GOES_ON = re.compile(
    rf"(?i)(?:and|or|type|in|at|for|once|twice|no|save|which)\b|{_QUALIFIES}"
    r"|\d(?!/2|\d%| (?:point|hp|dam).* from)"
)
_DETAIL = re.compile(r"(?i)sav|[+-]\d(?! ?or| weap| magic)")  # of an attack, if one comes before it
_NO_ITEM = re.compile(
    r"(?i)^(?:\d|\+\d|\w+ed [ab]|spells \(|saves?\b|\w+s (?:an?|one|two|\d)\b)|vision|\(save"
)
_HARM = re.compile(rf"(?i)\b(?:{'|'.join(word[:5] for word in HARMS)}|level|energy|weapon|magic|breath)")
_GOVERNS = re.compile(
    r"(?i)(?:if|when|while|in|at|during|as|on|once|after|under\w*|controls?|commands?|turns)\b|[^:]*:"
)
_ANOTHER_RIDER = re.compile(r"(?<=[a-z)]) (?=(?:\+|plus) [a-z])")
_BELONGINGS = re.compile(  # or psionics, which are not played
    r"(?i)(?:equipment|possessions|gear|treasure|items|weapons|spell ?book|psionics?|wild talents?|cost"
    r"|.{0,30}\b(?:sciences|devotions))\b"
)
# Once a description has turned to these, "it" may be one of them.
_OTHERS = re.compile(
    r"(?i)\b(?:leaders?|chief\w*|shamans?|kings?|queens?|young|(?:fe)?males?|variet\w+|forms?|summons?|pets?"
    r"|mounts?|servants?|statues?|doors?|chests?|rings?|wearer)\b"
)
NOTHING = ("nil", "none", "standard", "normal", "n/a", "no", "0", "0%", "-")


class Passage(NamedTuple):
    printed: str
    text: str  # with any title, and without the monster's name
    key: str = ""  # the field that it is in; none in the description
    blows: tuple[int, ...] | None = None  # if it is printed with the damage, the places of its blows
    paragraph: int = 0  # of the description, from 1
    titled: bool = False
    doubtful: bool = False  # it may be about something else


def passages(fields: Fields, name: str) -> list[Passage]:
    found = [
        Passage(part, part, rider.key, rider.blows)
        for rider in fields.riders
        for part in split(rider.text, _ANOTHER_RIDER)
    ]
    for key in filter(fields.get, LISTS):
        for clause in _clauses(fields.get(key)):
            figure = key == "MR" and re.match(r"([1-9]\d*) ?(?:%|$)(.*)", clause)
            text = f"MR {figure[1]}%{figure[2]}" if figure else clause
            # Where attacks and defenses are listed together, the last of some immunities may be an attack.
            before, _, last = clause.lower().rpartition(", ")
            attack = " and " in before or any(last in rider.text.lower() for rider in fields.riders)
            found.append(Passage(clause, text, key, doubtful=key == "Special" and bool(before) and attack))
    if re.match(r"(?:as )?(?:an? )?\d\d?(?:[a-z]{2}|[ -]?HD)", saves := fields.get("SV")):
        found.append(Passage(f"saves as {saves}", f"saves as {saves.removeprefix('as ')}", "SV"))
    for value in map(fields.get, ("AC", "ML")):  # "AC 7 (half damage from edged weapons)"
        asides = (value[start + 1 : end] for start, end in brackets(value))
        found += [Passage(it, it, "AC") for aside in asides if "damage" in aside for it in _clauses(aside)]
    return found + _described(fields.description, name)


def _described(description: str, name: str) -> list[Passage]:
    found, doubtful = list[Passage](), False
    own = {form for word in re.findall(r"[a-z]{3,}", name.lower()) for form in _forms(word)}
    for number, paragraph in enumerate(filter(None, map(str.strip, _PARAGRAPH.split(description))), 1):
        title = titled[1] if (titled := _TITLED.fullmatch(paragraph)) else ""
        for at, sentence in enumerate(filter(None, map(trim, split(paragraph, _SENTENCE)))):
            text, named = _without_subject(sentence, own)
            doubtful &= not (named or (title and not at))
            text = "" if _BELONGINGS.match(sentence) and "save" not in sentence else text
            # What trails the figures is a list, as SA is: "hit only by silver, drains 1 level".
            clauses = _clauses(sentence) if text == sentence and not at and sentence[0].islower() else ()
            for clause in clauses if clauses[1:] else ():
                found.append(Passage(clause, clause, "", None, number, False, doubtful))
                doubtful |= scan(clause).guessed or not scan(clause).whole
            if not clauses[1:]:
                found.append(Passage(sentence, text, "", None, number, bool(title), doubtful))
            doubtful |= any(word.lower() not in own for word in _OTHERS.findall(sentence))
        doubtful |= " " in paragraph and paragraph.endswith(":")  # "While enraged:" governs what follows
    return found


def _forms(word: str) -> tuple[str, ...]:
    return word, f"{word}s", f"{word}es", word.removesuffix("s"), f"{word[:-1]}ies", f"{word[:-1]}ves"


def _without_subject(sentence: str, own: set[str]) -> tuple[str, bool]:
    """Take off the monster's own name, where a sentence opens with it."""
    words = sentence.split(" ", 6)
    start = end = int(words[0].lower() in ("the", "a", "an", "these", "this"))
    while end < len(words) - 1 and re.sub("['’]s?$", "", words[end].lower()) in own:
        end += 1
    is_named = end > start and words[end] not in ("immunity", "breath", "resistance")
    return (" ".join(words[end:]), True) if is_named else (sentence, False)


@cache_short
def _clauses(value: str) -> tuple[str, ...]:
    """A comma parts two powers, unless it is within the list, the details or the condition of one."""
    found: list[str] = []
    for run in split(value, _SEMICOLON):
        clauses: list[list[str]] = []
        listing = governed = False
        for part in filter(None, map(trim, split(run, _COMMA))):
            opens = bool(_OPENS_A_LIST.search(masked(part)))
            item = listing and not opens and _is_item(part)
            detail = clauses and _DETAIL.match(part) and scan(clauses[-1][0]).parts.keys() - {"bonus"}
            subject = clauses and re.search(" (?:do|cause|have) ", part) and " " not in clauses[-1][-1]
            goes_on = _GOES_ON.match(part) or _is_condition(part)
            if clauses and (item or governed or detail or subject or goes_on):
                clauses[-1].append(part)
            else:
                clauses.append([part])
                governed = bool(_GOVERNS.match(masked(part)))
            listing = item or opens
        found += map(", ".join, clauses)
    return tuple(found)


def _is_condition(part: str) -> bool:
    """Whether it narrows the power before it: `on a natural 20`, or `first bite only`."""
    found = scan(part)
    narrows = found.parts.keys() & {"when", "chance"} or re.search(r"\b(?:only|also)\b", part)
    return bool(narrows) and not (found.lines or found.parts.keys() & {"cause", "effect", "by", "dice"})


def _is_item(part: str) -> bool:
    """Whether it may be one more of a list of harms, and is no power of its own."""
    found = scan(part)
    return not (_NO_ITEM.search(part) or found.lines or (found.parts and not _HARM.search(part)))
