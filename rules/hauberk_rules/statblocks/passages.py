"""What a block prints beyond its figures, cut into clauses and sentences."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from hauberk_rules.statblocks.fields import LISTS, Fields
from hauberk_rules.statblocks.text import STOP, cache_short, masked, split, trim

BLOWS = "bite|sting|tail|claw|talon|tentacle|beak|horn|fang|mandible|pincer|spine|tongue|touch"
# Words that say nothing which a line could miss.
_IDLE = re.compile(
    rf"""an?|the|this|its?|they|their|is|are|be|can|must|will|has|have|and|or|of|to|by|from|on|with|w|for|at|in
    |plus|all|any|each|every|both|also|only|see|below|hits?|successful|attacks?|causes?|does|takes?|suffers?
    |damage|dmg|hps?|points?|creature|victims?|target|anyone|bitten|stung|stinger|(?:{BLOWS})s?""",
    re.VERBOSE,
)
_LABELLED = re.compile(r"([A-Z][\w /'’()-]{1,40}): ?(.+)", re.DOTALL)
_PARAGRAPH = re.compile(r"\n\n|\n(?=[A-Z][\w /'’()-]{1,40}:)|(?<![a-z,])\n(?=[A-Z])")
_TITLE = re.compile(r"(?m)^(.{1,35})\n(?=[A-Z])")  # too short a line to have been wrapped
_SENTENCE = re.compile(rf"{STOP}|[;|]|(?<=\bAL [LNC])\. ")
_OPENS_A_LIST = re.compile(r"(?i)immun|unaffected|unharmed|half|1/2|double|resist|vulnerab|unless|except")
_GOES_ON = re.compile(
    r"(?i)sav|[+-]\d(?! ?or| weap| magic)|\d(?!/2|\d%)|(?:and|or|but|not|except|unless|type|if)\b"
)
_ANOTHER_RIDER = re.compile(r"(?<=[a-z)]) (?=\+ [a-z])")
_LONGEST = 500  # a longer sentence is not read
_NOTHING = ("nil", "none", "standard", "normal", "n/a", "no", "0", "0%", "-")


@dataclass(eq=False)
class Passage:
    printed: str
    text: str  # as phrases are matched against it, after any label
    key: str = ""  # the field that it is in; none in the description
    blows: tuple[int, ...] | None = None  # if it is printed with the damage, the places of its blows
    before: str = ""  # the sentences on either side
    after: str = ""
    applied: set[str] = field(default_factory=set)  # its words that some line accounts for

    @property
    def blank(self) -> bool:
        return self.key in LISTS and self.text in _NOTHING

    @property
    def spent(self) -> bool:
        """Whether it leaves nothing to the GM."""
        return self.blank or bool(self.applied and not key_words(self.text) - self.applied)


@dataclass
class PassageMatch:
    """One try at reading a passage, which keeps count of the words that it accounts for."""

    passage: Passage
    words: set[str] = field(default_factory=set)

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.passage.text):
            self.use(match[0])
        return match

    def use(self, text: str) -> None:
        self.words |= key_words(text)

    def apply(self) -> None:
        self.passage.applied |= self.words


@cache_short
def key_words(text: str) -> Set[str]:
    return {word for word in re.findall(r"[^\W_]+", text) if not _IDLE.fullmatch(word)}


@cache_short
def plain(text: str) -> str:
    """One line, in lower case and one spelling."""
    text = trim(text).lower().replace("’", "'")
    text = re.sub(r"\b(?:vs\b\.?|versus\b|v\.)", "vs", text)
    return re.sub(r"\bsav(?:ing throws?|ing rolls?|es)\b", "save", text).replace("paralys", "paralyz")


def passages(fields: Fields, name: str) -> list[Passage]:
    """The surest come first. One that is not to be read has no text, and so stays in the note."""
    found = [
        Passage(part, plain(part), rider.key, rider.blows)
        for rider in fields.riders
        for part in split(rider.text, _ANOTHER_RIDER)
    ]
    for key in filter(fields.get, LISTS):
        for clause in _clauses(fields.get(key)):
            figure = key == "MR" and re.fullmatch(r"[1-9]\d* ?%?(?: \(.*)?", clause)
            found.append(Passage(clause, plain(f"MR {clause}" if figure else clause), key))
    paragraphs = _PARAGRAPH.split(_TITLE.sub("\\1\n\n", fields.description))
    for paragraph in filter(None, map(str.strip, paragraphs)):
        found += _sentences(paragraph)
    for passage in found:
        if len(passage.text) > _LONGEST or (not passage.key and _is_aside(passage.text, name)):
            passage.text = ""
    return found


def note_unapplied(fields: Fields, found: list[Passage]) -> None:
    """Leave in the note just those passages that have something more to say."""
    left = [passage for passage in found if not passage.spent]
    fields.keep(*(passage.key for passage in left))
    for key in LISTS:
        if any(passage.spent for passage in found if passage.key == key):
            fields.applied(key, but="; ".join(passage.printed for passage in left if passage.key == key))
    for text in {passage.printed for passage in found if not passage.key} - {it.printed for it in left}:
        fields.drop_sentence(text)


@cache_short
def _clauses(value: str) -> tuple[str, ...]:
    """A comma parts two powers, unless it is within the list or the details of one."""
    found: list[str] = []
    for run in split(value, re.compile("[;|]")):
        clauses: list[list[str]] = []
        listing = False
        for part in filter(None, map(trim, split(run, re.compile(r",(?!\d{3})")))):
            opens = bool(_OPENS_A_LIST.search(masked(part)))
            item = listing and not opens and not re.search(r"\d|regen", part)
            if clauses and (item or _GOES_ON.match(part)):
                clauses[-1].append(part)
            else:
                clauses.append([part])
            listing = item or opens
        found += map(", ".join, clauses)
    return tuple(found)


def _sentences(paragraph: str) -> Iterator[Passage]:
    """Those of a line such as `Poison: Kills in 1 turn` each bear its label, and stay or go together."""
    labelled = _LABELLED.fullmatch(paragraph)
    label, body = (f"{plain(labelled[1])}: ", labelled[2]) if labelled else ("", paragraph)
    printed = [sentence for sentence in split(body, _SENTENCE) if trim(sentence)]
    texts, whole = list(map(plain, printed)), trim(paragraph)
    for at, text in enumerate(texts):
        before, after = ". ".join(texts[max(at - 1, 0) : at]), ". ".join(texts[at + 1 : at + 3])
        yield Passage(whole if label else trim(printed[at]), label + text, before=before, after=after)


# What makes a statement one about somebody else, or about some of the time

# Before a phrase, in its own clause.
_CONDITIONAL = re.compile(
    r"""\b(?: not|no|never|cannot|unless|if|when(?:ever)?|while|until|except|who|whose|that\ are|anyone|those
    |victims?|targets?|opponents?|persons?|characters?|elves|wearer|wielder|owner|riders?
    |leaders?|chief\w*|shamans?|kings?|queens?|some|few|rare|chance|grants?|confers?|makes?|becomes?
    |that\ (?:it|they)|which\ are|lack\w*|others?(?!\ hand)|greater
    )\b | n't | \d%\ of | \b(?:that|which|may\ be)\ $""",
    re.VERBOSE,
)
_KIN = (
    r"leaders?|chief\w*|shamans?|kings?|queens?|young|larvae?|(?:fe)?males?|variet(?:y|ies)|mounts?|servants?"
    r"|pets?|eggs?|webs?"
)
# Anywhere in a sentence of a description.
_ASIDE = re.compile(
    rf"""\b(?: said\ to|rumou?r\w*|legends?|mistaken|looks?\ like|summons? )\b
    | \bmade\ (?:from|of)\ (?:its|their)\b
    | ^(?:\w+\ ){{0,2}} (?P<kin>{_KIN})\b
    | ^(?: unlike | out\ of )\b
    | ^(?:when\ |while\ )?in\ (?:\w+\ ){{0,2}} (?: (?<!natural\ )form | lair | water | \w*light )\b""",
    re.VERBOSE,
)


def is_conditional(text: str, name: str) -> bool:
    """Judge what leads up to a phrase, from the start of its clause."""
    clause = re.split(r", (?:and|but|while) ", text)[-1]
    return any(not _is_own(word[0], name) for word in _CONDITIONAL.finditer(clause))


def _is_aside(sentence: str, name: str) -> bool:
    """Whether it is hearsay, or tells of kin, belongings, or another place or shape."""
    return any(not _is_own(aside["kin"] or aside[0], name) for aside in _ASIDE.finditer(sentence))


def _is_own(word: str, name: str) -> bool:
    """A king's block may speak of the king."""
    own = re.findall(r"\w+", re.sub(r"f\b", "ve", name))
    return word.removesuffix("s") in {it.removesuffix("s") for it in own}
