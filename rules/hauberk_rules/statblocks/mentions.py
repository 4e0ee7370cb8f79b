"""What a sentence names, and how many of each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hauberk_rules.names import kind_key
from hauberk_rules.statblocks.kinds import KINDS
from hauberk_rules.statblocks.text import DICE, NUMBERS, STOP, masked, plain_dice, rewriter

COUNT = rf"(?P<count>{DICE}(?:\+\d\b)?|\d{{1,6}}|(?a:{'|'.join(NUMBERS)}))"
_TENS = {"twenty": "2", "thirty": "3", "forty": "4", "fifty": "5"}


def _in_figures(match: re.Match[str]) -> str:
    return _TENS[match[1].lower()] + NUMBERS.get((match[2] or "").lower(), "0")


# Other ways to print a count, and the same in the usual way.
plain_counts = rewriter(
    (r"(?i)\b(?:an? )?(?:pair|couple|brace) of\b", "2"),
    (r"(?i)\b(?:an? )?trio of\b", "3"),
    (r"(?i)\bhalf a dozen\b|\ba half[ -]dozen\b", "6"),
    (r"(?i)\ba dozen\b", "12"),
    (r"(?m)^(\d\d?) to (\d\d?)(?= [A-Za-z])", r"\1-\2"),
    (rf"(?i)\b({'|'.join(_TENS)})(?:-({'|'.join(list(NUMBERS)[:9])}))?\b", _in_figures),
    (rf"(?i)\b{COUNT} of (?:the|these|them)(?: \w+)? are\b", r"\1"),
    (rf"(?i)(?<=are ){COUNT} of these\b", r"\1"),
    (rf"(?:(?<=[a-z]s)|(?<=men))(?: ?[:,]| -) x?{COUNT} ?[:;,]?$", r" (\1):"),  # "Rats, 3:" or "Rats: 3;"
    (rf"(?<=[a-z]s) \({COUNT}[,;] (?=[A-Za-z])", r" (\1) ("),  # "Guards (3, F1)"
    (r"(?<=\bx\d),(?=\d{3})", ""),
    (r"(?<=[^su]s) (\d\d?), (?=[LNC][GNE]?\b)", r" (\1), "),  # "Rats 8, N"
    (r"(?<=[a-z]) (\d\d?)(?=, (?:[LC][GNE]|N[GE]?|Str)\b)", r", level \1"),  # "Gladiator 7, Str 18"
    (rf"(?i)\(numbers?:? {COUNT}(?:[,;][^()]*)?\)", r"(\1)"),
)
PIECE = re.compile(rf"{STOP}|\n(?![a-z])")  # the end of a sentence, or of a line that was not wrapped
PROSE = re.compile(
    r"(?: (?!of |the |x\d)[a-z]+(?: of| the){0,2}){3}|.\b\d+[dD]\d"
)  # three small words, or dice
is_plural = re.compile(r"[^sui'’]s$(?<!an-at-arms)|.men$").search
VERB = (
    r"(?:is|are|was|were|ha(?:s|ve)|will|may|can|(?:lurk|wait|hide|live|dwell|sit|stand|sleep|lie|attack|hang"
    r"|emerge|rise|leap|drop|burst|appear|inhabit|wander|patrol|rest|roam|charge|come|crouch|feed)s?)"
)
PLACE = (
    "in|on|at|to|into|onto|under|beneath|behind|beside|near|over|above|from|with|within|inside|through|down|up"
    "|as|like|around|across|along|against|among|for|out|before|beyond|wielding|carrying|wearing|holding|guarding"
)
LINK = rf"{VERB}|{PLACE}|be|an?|the|of|by|and|or|but|who|which|that|here|there|each|all|as|if|when|named"
_NO_NOUN = "|".join((*NUMBERS, "feet|foot|points?|damage|[csegp]p|rounds?|turns?|it|s?he|they|these"))
_PHRASE = re.compile(
    rf"""(?P<after> \b(?:{PLACE}|(?<!lair\ )(?<!home\ )(?<!den\ )(?<!nest\ )of(?=\ (?:an?|the)\ ))\  )?
    (?<![\w'’-]) (?: (?:(?:an?|the|these|his|her|their)\ )? {COUNT}
        | (?P<new>an?)|the|this|his|her|their | ^(?-i:(?![a-z])) ) \b\ ?
    (?: (?:very|\w+ly)\ \w+\ (?=\w+\ \w+s\b) | (?:very|\w+[^gr]ly)\ (?=\w+\ ) )?
    (?P<name> (?: (?!(?:{LINK}|{_NO_NOUN})\b) [^\W\d][\w'’-]* (?:\ |\b) ){{1,4}} )""",
    re.IGNORECASE | re.VERBOSE,
)
_INTRODUCES = re.compile(r"(?:\b(?:is|are|really|actually|fact|now|\w+ed by|(?:lair|home|den|nest) of)|,) $")


_AFTER_A_NAME = re.compile(r"[a-z]{4,}(?:ed|ly)|equal")


class Mention(NamedTuple):
    """Something that a sentence names."""

    number: str
    name: str
    known: bool  # it is a kind of monster
    new: bool  # it is counted, or has `a` before it
    carried: bool  # or else it is a place
    ends: bool  # it ends the sentence
    introduced: bool  # as in `the chest is a mimic`

    @property
    def likelihood(self) -> tuple[bool, ...]:
        brought_in = self.ends and (self.introduced or bool(self.number))
        return brought_in, bool(self.number), self.known, not self.carried, self.new, self.new and self.ends


def mentions(sentence: str) -> Iterator[Mention]:
    plain = masked(sentence).removesuffix(" here")
    for phrase in _PHRASE.finditer(plain):
        number, (first, *others) = phrase["count"] or "", phrase["name"].split()
        single = number.lower() in ("", "1", "one") and phrase.start("name") > 0
        words = [first]
        for word in others:  # up to a plural, or to a verb
            verb = re.search(r"[a-z]{3}(?:ing|ed)$", word) and word is not others[-1] and words != ["giant"]
            ended = _AFTER_A_NAME.fullmatch(word) and kind_key(words[-1]) in KINDS - {"giant"}
            if is_plural(words[-1]) or verb or ended or (single and is_plural(word)):
                break
            words.append(word)
        name, carried = " ".join(words), bool(phrase["after"])
        known = not (KINDS.isdisjoint(map(kind_key, words)) or (carried and " the " in phrase[0]))
        new = bool(number or phrase["new"])
        introduced = new and bool(_INTRODUCES.search(plain, max(0, phrase.start() - 12), phrase.start()))
        yield Mention(number, name, known, new, carried, plain.endswith(name), introduced)


def count_in(prose: str, name: str) -> str | None:
    """How many the prose says that there are: `3 giant toads squat here`, above `Giant Toad: AC 7`."""
    if not (prose and name):
        return None
    alone = re.findall(rf"(?m)^({DICE}|\d+) {re.escape(name)}\.?$", prose)
    counts = {
        *map(plain_count, alone),
        *(count for count, kind in _counted_in(prose) if kind.endswith(kind_key(name))),
    }
    return counts.pop() if len(counts) == 1 else None


@lru_cache(maxsize=4)  # every block of a room asks about the same prose
def _counted_in(prose: str) -> list[tuple[str, str]]:
    sentences = filter(PROSE.search, PIECE.split(plain_counts(prose)))
    here = (it for it in sentences if not re.search(r"\bin (?:room|area) \w", it))
    present = (it for sentence in here for it in _present(sentence))
    alive = (it for it in present if it.number and not it.name.startswith(("dead ", "slain ")))
    return [(plain_count(it.number), kind_key(it.name)) for it in alive]


def _present(sentence: str) -> Iterator[Mention]:
    """Its subject, and whom it brings in: not the dragons of `The mural shows three dragons`."""
    found = [it for it in mentions(sentence) if not it.carried]
    return (it for it in found if it is found[0] or it.introduced)


def plain_count(count: str) -> str:
    return NUMBERS.get(count.lower()) or plain_dice(count)
