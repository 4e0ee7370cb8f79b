"""The name and count that stand before a block's fields, as a title or in a sentence."""

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.names import fold, keys_for, kind_key
from hauberk_rules.statblocks.classes import find_class
from hauberk_rules.statblocks.text import DICE, NUMBERS, STOP, masked, plain_dice, rewriter, trim

_COUNT = rf"(?P<count>{DICE}(?:\+\d\b)?|\d{{1,6}}|(?a:{'|'.join(NUMBERS)}))"
_COUNTED = (
    rf"[(\[] x?\ ? {_COUNT} (?:x|\ total|\ in\ all)? [)\]]",  # Rats (3)
    rf"\ x\ ? {_COUNT} (?:\ (?-i:[a-z]+s))? (?=$|\ \()",  # Rat x3, or Mold x3 patches
    rf"""^ (?:[^(]*?\ )??                                        # Here lurk
    (?<!level\ )(?<!lvl\ )(?<!room\ )(?<!area\ )(?<!the\ )(?!(?<=.)one)
    {_COUNT} (?:\ ?x)? \                                         # three
    (?!level|lvl|hd|points|f(?:oo|ee)?t\b|eyed?\b|head)          # but not three headed
    (?= [^\W\d] | \d\d?[a-z]{{2}}.level )                        # rats""",
)
_TENS = {"twenty": "2", "thirty": "3", "forty": "4", "fifty": "5"}


def _in_figures(match: re.Match[str]) -> str:
    return _TENS[match[1].lower()] + NUMBERS.get((match[2] or "").lower(), "0")


# Other ways to print a count, and the same in the usual way.
_plain_counts = rewriter(
    (r"(?i)\b(?:an? )?(?:pair|couple|brace) of\b", "2"),
    (r"(?i)\b(?:an? )?trio of\b", "3"),
    (r"(?i)\bhalf a dozen\b|\ba half[ -]dozen\b", "6"),
    (r"(?i)\ba dozen\b", "12"),
    (rf"(?i)\b({'|'.join(_TENS)})(?:-({'|'.join(list(NUMBERS)[:9])}))?\b", _in_figures),
    (rf"(?i)\b{_COUNT} of (?:the|these|them)(?: \w+)? are\b", r"\1"),
    (rf"(?:(?<=[a-z]s)|(?<=men))(?: ?[:,]| -) x?{_COUNT} ?[:;,]?$", r" (\1):"),  # "Rats, 3:" or "Rats: 3;"
    (rf"(?<=[a-z]s) \({_COUNT}[,;] (?=[A-Za-z])", r" (\1) ("),  # "Guards (3, F1)"
    (r"(?<=\bx\d),(?=\d{3})", ""),
    (r"(?<=[^su]s) (\d\d?), (?=[LNC][GNE]?\b)", r" (\1), "),  # "Rats 8, N"
    (r"(?<=[a-z]) (\d\d?)(?=, (?:[LC][GNE]|N[GE]?|Str)\b)", r", level \1"),  # "Gladiator 7, Str 18"
    (rf"(?i)\(numbers?:? {_COUNT}(?:[,;][^()]*)?\)", r"(\1)"),
)
_without_markup = rewriter(
    (r"(?m)^(?:\d[eE]: ?|\d\d?\.\d\d? )", ""),  # an edition, or a section's number
    (r"(?im)^(?:\w+ )?(?:stats|statistics|stat block|profile)(?:: ?$|[.:] )", ""),
    (r": (?=as an? )", ", "),
    (r" \((?:see [^()]{1,40}|(?:[A-Z]{2,3},? )?(?:pp?\.|pg\.?|page) ?\d+)\)", ""),
    (r" ?→ ?\[\[[^][]*\]\]", ""),  # a wiki's link after the name
    (r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]", r"\1"),  # or as the name
)
_DASHED = re.compile(r"(?m)^((?:[A-Z][A-Za-z'’-]*)(?: [A-Za-z'’-]+){0,3}) - (?=[a-z].*(?:\n.+)?\s*\Z)")
_SUBTITLE = re.compile(  # a line that may stand between a name and its fields
    r"""(?:\w+\ )?(?:fe)?male\b | human\  | (?:\w+\ )? (?: \d\d?[a-z]{2}[ -]level | level\ \d )  # 4th-level
    | (?:lawful|neutral|chaotic|true)\ (?:good|neutral|evil) | neutral$
    | [a-z -]{1,20}:\ \d+%?$     # Strength: 16
    | [a-z]{1,3}\d\d?(?:/\w+)*;  # F4/T3;""",
    re.IGNORECASE | re.VERBOSE,
)
_PIECE = re.compile(rf"{STOP}|\n(?![a-z])")  # the end of a sentence, or of a line that was not wrapped
_PROSE = re.compile(
    r"(?: (?!of |the |x\d)[a-z]+(?: of| the){0,2}){3}|.\b\d+[dD]\d"
)  # three small words, or dice
# The name in "Fen Howler Large and grey."
_RUN_ON = re.compile(r"(?!The \S+ [a-z])[A-Z][\w'’,-]*(?: \(?[A-Z][\w'’,)-]*){0,4}(?= [A-Z\d]|: )")
is_plural = re.compile(r"[^sui'’]s$(?<!an-at-arms)|.men$").search
_NAME_END = re.compile(r"[:;|]| - (?=\d*[a-z])")
_NO_NAME = re.compile(  # what is left in a name that was not all understood
    rf"""\d[A-Za-z]{{2}} | (?<!\d\ )\b(?:HD|HP|hp|LVL|[LCN][GEN])\b | [→=!?#] | \ -\ | \bx\d | \d,
    | ,\ [A-Z][a-z]{{2}}\ \d | ^(?i:{"|".join(NUMBERS)})\ (?!(?i:eye|head|arm))""",
    re.VERBOSE,
)
_LEAD_IN = re.compile(
    r"""^(?: (?i:name|npcs?|monsters?|inhabitants?|occupants?|[a-z\ ]{0,20}encounter):\   # Monster:
    | (?i:room|area)\ \w{1,4}\ -\    # Room 5 -
    | \d{1,3}[a-z]?\)\              # 12a)
    | [-,; ]* (?:and|with|plus)\    # , and
    | [-,; ]+ )""",
    re.VERBOSE,
)


class Heading(NamedTuple):
    name: str = ""
    number: str | None = None
    guessed: bool = False  # the name was picked out of other text
    in_sentence: bool = False
    before: str = ""  # text that belongs to the block above
    about: str = ""  # text between the name and the fields


def read_heading(text: str) -> Heading:
    """Pick the name and count out of all the text since the last block."""
    text = _plain_counts(_without_markup(text).rstrip(" |\n"))
    heading = _marked_heading(text) or _last_heading(text)
    if heading.number or not (dashed := _DASHED.search(text)) or heading.name == dashed[1]:
        return heading
    # "Imp - a small devil. As printed:" starts with its name, but "Cellar - damp. Imp:" ends with it.
    echoed = re.split("[ -]", dashed[1])[-1].lower() in heading.name.lower()
    if not (echoed or heading.guessed or re.search(", [a-z]", heading.name)):
        return heading
    before, about = text[: dashed.start()], text[dashed.end() :]
    unsure = not echoed and bool(re.search(STOP, about[:-1]))
    return Heading(dashed[1][: limits.NAME_LENGTH], guessed=unsure, before=before, about=about)


def _marked_heading(text: str) -> Heading | None:
    """Capitals and a count mark a name at the end of a sentence: `The lid hides two old Fen Grues (2)`."""
    found = _MARKED.search(text, max(0, len(text) - _LONGEST_MARKED))
    if not (found and _IS_LEAD.search(lead := found["lead"])):
        return None
    name = " ".join(found["name"].split())
    unsure = _CARRIES.search(lead) or ("\n" in found["name"] and not _ONE_PHRASE.search(lead))
    before, about = text[: found.start("lead")], f"{lead}{name}. " if lead.count(" ") > 3 else ""
    return Heading(name[: limits.NAME_LENGTH], _number(found["count"]), bool(unsure), True, before, about)


def _last_heading(text: str) -> Heading:
    cuts = [0, *(match.end() for match in _PIECE.finditer(masked(text))), len(text)]
    pieces = [piece for start, end in pairwise(cuts) if trim(piece := text[start:end])] or [""]
    at, titled = len(pieces) - 1, text.endswith(":")
    describes = not titled and _ARTICLE.match(pieces[at]) and _PROSE.search(pieces[at])
    if describes or text.endswith((".", ".”")):  # a description, if a title stands over it
        titles = (n for n in reversed(range(at)) if not re.search(STOP, pieces[n][-2:]))
        at = next((n for n in titles if not _PROSE.search(pieces[n])), at)
        if "\n" not in text and re.search(" [a-z].* [a-z]", pieces[at]) and (run_on := _RUN_ON.match(text)):
            return Heading(run_on[0][: limits.NAME_LENGTH], guessed=True, about=text[run_on.end() :])
    while at and not titled and (_SUBTITLE.match(pieces[at]) or _is_class(pieces[at], pieces[at + 1 :])):
        at -= 1
    line = _LEAD_IN.sub("", " ".join(pieces[at].split()))
    plain = masked(line).rstrip(": ")
    # The name ends "Room 3: Rats:" but begins "Aldo: a thief;".
    start, end = (plain.rfind(":") + 1, len(line)) if titled else (0, len(_NAME_END.split(plain)[0]))
    if not titled and (keyed := re.match(r"[^:]*\d: (?=[A-Z][^:;|]*\(\d+\)$)", line)):  # "Vault 3: Rats (2)"
        start, end = keyed.end(), len(line)
    name, about = trim(line[start:end]).rstrip(" -/([{"), " ".join([line[end:], *pieces[at + 1 :]])
    count, in_sentence = None, False
    # After a line of prose that does not end, this one may be only the rest of it.
    wrapped = at and _PROSE.search(pieces[at - 1]) and re.search(r"\w\n\Z", pieces[at - 1])
    guessed = bool(at and (not titled or (wrapped and not pieces[at].startswith("\n"))))
    guessed |= not text.endswith((":", ";")) and line[end:].startswith(":") and _is_vague(name, about)
    if numbers := re.search(r" \(\d+(?:, \d+)+\)$", name):  # its rooms, or its hit points
        name, about, guessed = name[: numbers.start()], numbers[0] + about, True
    sure = False
    plainly_titled = bool(re.search(r"\S:\Z", text))  # and not by a bracket in a sentence
    subject = None
    if plainly_titled and (proper := _APPOSED.match(name)) and _PROSE.search(name):
        name, about, sure = proper[1], f"{name}. {about}", True
    elif plainly_titled and _COUNTED_TITLE.fullmatch(name):
        sure = True
    elif subject := _subject(name):
        about, in_sentence = f"{name}. {about}" if name.count(" ") > 3 else about, True
        name, sure = subject
    if match := next(filter(None, (re.search(form, name, re.I | re.X) for form in _COUNTED)), None):
        count = _number(match["count"])
        in_sentence |= match.start("count") > match.start() + 3
        name = trim(f"{name[: match.start()]} {name[match.end() :]}").replace(" ,", ",")
        if remark := re.search(r" \([^()]*\d[^()]*\)$", name):  # "Orcs x6 (2 with bows)"
            name, about = name[: remark.start()], remark[0] + about
    if (rank := re.match(r"\d\d?[a-z]{2}.level ", name)) and count:  # "3 1st-level thieves"
        name, about = name[rank.end() :], f"{name}. {about}"
    if (rank := _RANK.search(masked(name))) and find_class(name[rank.start() :]):  # "Orl, 4th-level thief"
        name, about = trim(name[: rank.start()]), name[rank.start() :] + about
    aside = re.search(r" \(([^()]+)\)$", name)  # "Warlock (M7)": players see the name, so it keeps no level
    if aside and find_class(aside[1]):
        name, about = name[: aside.start()], aside[0] + about
    in_sentence |= bool(_PROSE.search(masked(name)))
    short = shorten(_ARTICLE.sub("", name), limits.NAME_LENGTH, placeholder="", break_on_hyphens=False)
    if subject or count or _ARTICLE.match(name):
        short = short[:1].upper() + short[1:]
    # A count marks the name, where nothing stands between it and the figures: "3 rats (AC 7".
    marked = sure or (count and not (in_sentence or trim(about)))
    odd = len(name) > limits.NAME_LENGTH or bool(_NO_NAME.search(masked(name)))
    guessed = odd or (not marked and (guessed or in_sentence))
    return Heading(short, count, guessed, in_sentence, "".join(pieces[:at]), about)


def _is_class(line: str, below: list[str]) -> bool:
    """Whether it is the `Half-elf Ranger` between a name and `8th Level`."""
    return bool(
        below and re.fullmatch(r"(?i)\w+ level\s*|level [\w/ ]+\s*", below[0]) and find_class(line + below[0])
    )


def _is_vague(name: str, about: str) -> bool:
    """Whether what follows the colon may be the name, as in `Cellar: rats`."""
    return bool(re.search(r"\d", name) or (trim(about) and not find_class(about)))


# Whom a sentence is about

_RANK = re.compile(r"(?<=.),|(?<=[A-Za-z]{3}) (?=\d\d?(?i:st|nd|rd|th)[ -](?i:level))")
_ARTICLE = re.compile(r"^(?:An? |(?:(?i:an?|the|their|his|her)|\w+-foot(?:[ -]long)?) (?=[a-z]))(?:pet )?")
_VERB = (
    r"(?:is|are|was|were|ha(?:s|ve)|will|may|can|(?:lurk|wait|hide|live|dwell|sit|stand|sleep|lie|attack|hang"
    r"|emerge|rise|leap|drop|burst|appear|inhabit|wander|patrol|rest|roam|charge|come|crouch|feed)s?)"
)
_PLACE = (
    "in|on|at|to|into|onto|under|beneath|behind|beside|near|over|above|from|with|within|inside|through|down|up"
    "|as|like|around|across|along|against|among|for|out|before|beyond|wielding|carrying|wearing|holding|guarding"
)
_LINK = rf"{_VERB}|{_PLACE}|an?|the|of|by|and|or|but|who|which|that|here|there|each|all|as|if|when|named"
_NO_NOUN = "|".join((*NUMBERS, "feet|foot|[csegp]p|rounds?|turns?|it|s?he|they|these"))
_PHRASE = re.compile(
    rf"""(?P<after> \b(?:{_PLACE}|(?<!lair\ )(?<!home\ )(?<!den\ )(?<!nest\ )of(?=\ (?:an?|the)\ ))\  )?
    (?<![\w'’-]) (?: (?:(?:an?|the|these|his|her|their)\ )? {_COUNT}
        | (?P<new>an?)|the|this|his|her|their | ^(?-i:(?![a-z])) ) \b\ ?
    (?: (?:very|\w+ly)\ \w+\ (?=\w+\ \w+s\b) | (?:very|\w+[^gr]ly)\ (?=\w+\ ) )?
    (?P<name> (?: (?!(?:{_LINK}|{_NO_NOUN})\b) [^\W\d][\w'’-]* (?:\ |\b) ){{1,4}} )""",
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSE = re.compile(rf"\b(?:[Hh]ere|[Tt]here|by)\b|(?<![A-Za-z]y) {_VERB}\b")
_ONE_OR_MORE = rf"(?i:an?|{'|'.join(NUMBERS)})"
_CAPITALIZED = r"[A-Z][\w'’-]{0,30}"
_MARKED = re.compile(
    rf"""(?:^|(?<=[\n.:!?])) \ ? (?P<lead> (?:[^\n.:!?;|()]|\n(?=[a-z]))*? \b(?:[a-z]+|{_ONE_OR_MORE}) \s )
    (?P<name> (?!{_ONE_OR_MORE}\s) {_CAPITALIZED} (?: \s (?:of\ (?:the\ )?)? {_CAPITALIZED} ){{0,4}} )
    \ \( {_COUNT} \) \ ?[:,;]? \Z""",
    re.VERBOSE,
)
_LONGEST_MARKED = 300
_ONE_PHRASE = re.compile(rf"\b{_ONE_OR_MORE}(?:\s[a-z-]+){{0,3}}\s\Z")  # so a break after it is only a wrap
# More than the start of a name, which "Guardian of the" or "Orcs with" may be.
_IS_LEAD = re.compile(rf"{_ONE_PHRASE.pattern}|(?:\s(?!of |the )[a-z]+\b[^\n]*){{2}} \Z|\b(?:is|are) \Z")
_CARRIES = re.compile(rf"(?<!\S)(?!as )(?:{_PLACE})(?: [a-z]+)? $")

_INTRODUCES = re.compile(r"(?:\b(?:is|are|really|actually|fact|now|\w+ed by|(?:lair|home|den|nest) of)|,) $")
_PROPER_NAME = re.compile(
    r"(?:\b(?:is|named|called|stands|sits|(?P<unsure>by|home to))|^(?:their|his|her|the)(?: [a-z]+){1,2},) "
    r"(?P<name>(?:[A-Z][\w'’-]+ ?){1,3})(?:,|$| the )"
)
_APPOSED = re.compile(  # "Orl, a hermit of the fen"
    rf"(?!(?i:{_LINK}|then|nearby|below|outside|\w+ly)\b)"
    rf"({_CAPITALIZED}(?: (?:the )?{_CAPITALIZED}){{0,2}}), [a-z]"
)
_COUNTED_TITLE = re.compile(rf"\d[\dd+-]*(?: (?!(?:{_VERB}|an?|the)\b)[\w'’-]+){{1,7}}")  # "3 lost fen grues"
_OTHER_NAMES = {  # in other editions
    "Groaning Spirit": "Banshee", "Grey Ooze": "Gray Ooze", "Specter": "Spectre", "Anhkheg": "Ankheg",
    "Doppleganger": "Doppelganger", "Lizardfolk": "Lizard Man", "Efreet": "Efreeti",
    "Will-o-the-Wisp": "Will-o'-Wisp",
}  # fmt: skip
_WELL_KNOWN = {fold(monster.name): monster for monster in STARTERS}
_WELL_KNOWN |= {fold(other): _WELL_KNOWN[fold(name)] for other, name in _OTHER_NAMES.items()}
_OF_RANK = re.compile(
    r"(?i)(?<=\w) (?:leader|chief|chieftain|captain|lord|king|queen|guard|warrior|archer|familiar)s?$"
)
# The last words of the names that are most met.
_KINDS = {kind_key(monster.name.split()[-1]) for monster in STARTERS} | {
    "leader", "chief", "chieftain", "captain", "sergeant", "lieutenant", "servant", "soldier", "priest",
    "snake", "golem", "demon", "devil",
}  # fmt: skip


def well_known(name: str) -> Monster | None:
    return next(filter(None, map(_WELL_KNOWN.get, keys_for(name))), None)


def kin(name: str) -> Monster | None:
    """The starter that it is one of, or a kind of: `Barrow Wight`, `Orl (wight)` or `Wight Lord`."""
    for part in reversed(re.split(r" ?[()]", name)):
        words = _OF_RANK.sub("", " ".join(reversed(part.split(", ")))).split()
        if known := next(filter(None, (well_known(" ".join(words[at:])) for at in range(len(words)))), None):
            return known
    return None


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
            if is_plural(words[-1]) or verb or (single and is_plural(word)):
                break
            words.append(word)
        name, carried = " ".join(words), bool(phrase["after"])
        known = not (_KINDS.isdisjoint(map(kind_key, words)) or (carried and " the " in phrase[0]))
        new = bool(number or phrase["new"])
        introduced = new and bool(_INTRODUCES.search(plain, max(0, phrase.start() - 12), phrase.start()))
        yield Mention(number, name, known, new, carried, plain.endswith(name), introduced)


def _subject(text: str) -> tuple[str, bool] | None:
    """`3 rats` from `Here 3 rats nest in the straw`, and whether that is sure. None if the text is a name."""
    plain = masked(text)
    is_sentence = _PROSE.search(plain) or _CLAUSE.search(plain)
    found = list(mentions(text)) if is_sentence else []
    named = _PROPER_NAME.search(plain) if is_sentence else _PROPER_NAME.match(plain)
    if named and not (named["unsure"] and any(it.number for it in found)):
        return named["name"].strip(), plain.endswith(named["name"]) and not named["unsure"]
    if counted := re.search(_COUNTED[0], text, re.I | re.X):  # "Rats (3) nest here"
        return (text[: counted.end()], False) if re.match(" [a-z]+ [a-z]", text[counted.end() :]) else None
    if not found:
        return (re.split(rf", |\b(?:{_LINK}) ", text)[-1], False) if _CLAUSE.search(plain) else None
    # What a monster guards, carries or is called is no monster.
    subject = next((at for at, it in enumerate(found) if it.known and not it.carried), len(found))
    found = [it for at, it in enumerate(found) if at <= subject or it.known]
    best = max(found, key=lambda it: it.likelihood)
    others = [it for it in found if it is not best and not it.carried]
    marked = best.number or (best.introduced and best.known)
    rivals = any(it.new or it.known for it in others) if marked else others or best.carried
    whole = best.ends or (best.known and bool(best.number and is_plural(best.name)))
    return f"{best.number} {best.name}".strip(), best.new and whole and not rivals


def count_before(heading: Heading) -> str | None:
    """How many the prose over a block says that there are: `3 giant toads squat here. Giant Toad: AC 7`."""
    if not (heading.before and heading.name):
        return None
    pieces = _PIECE.split(_plain_counts(heading.before))
    sentences = (
        it for it in pieces if _PROSE.search(it) or re.fullmatch(rf"\d+ {re.escape(heading.name)}", it)
    )
    present = (it for sentence in sentences for it in _present(sentence))
    found = (it for it in present if it.number and not it.name.startswith(("dead ", "slain ")))
    counts = {_number(it.number) for it in found if kind_key(it.name).endswith(kind_key(heading.name))}
    return counts.pop() if len(counts) == 1 else None


def _present(sentence: str) -> Iterator[Mention]:
    """Its subject, and whom it brings in: not the dragons of `The mural shows three dragons`."""
    found = [it for it in mentions(sentence) if not it.carried]
    return (it for it in found if it is found[0] or it.introduced)


def _number(count: str) -> str:
    return NUMBERS.get(count.lower()) or plain_dice(count)
