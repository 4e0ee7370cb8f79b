"""The name and count that stand before a block's fields, as a title or in a sentence."""

import re
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from hauberk_rules import limits
from hauberk_rules.names import tidy
from hauberk_rules.statblocks.classes import find_class
from hauberk_rules.statblocks.kinds import well_known
from hauberk_rules.statblocks.mentions import (
    COUNT,
    LINK,
    PIECE,
    PLACE,
    PROSE,
    VERB,
    is_plural,
    mentions,
    plain_count,
    plain_counts,
)
from hauberk_rules.statblocks.text import NUMBERS, STOP, masked, rewriter, trim

_NTH_LEVEL = r"\d\d?[a-z]{2}[ -]level"
_COUNTED = (
    rf"(?<!-\d\ )(?<!-\d\d\ ) [(\[] x?\ ? {COUNT} (?:x|\ total|\ in\ all)? [)\]]",  # Rats (3)
    rf"\ x\ ? {COUNT} (?:\ (?!heads|arms|eyes)(?-i:[a-z]+s))? (?=$|\ \()",  # Rat x3, or Mold x3 patches
    rf"""^ (?:[^(]*?\ )??                                        # Here lurk
    (?<!level\ )(?<!lvl\ )(?<!room\ )(?<!area\ )(?<!the\ )(?!(?<=.)one)
    {COUNT} (?:\ ?x)? \                                         # three
    (?!level|lvl|hd|points|damage|f(?:oo|ee)?t\b|eyed?\b|head)          # but not three headed
    (?= \(?[^\W\d] | {_NTH_LEVEL} )                        # rats""",
)
_without_markup = rewriter(
    (r"(?m)^(?:\d[eE]: ?|\d\d?\.\d\d? )", ""),  # an edition, or a section's number
    (r"(?im)^(?:\w+ )?(?:stats|statistics|stat block|profile)(?:: ?$|[.:] )", ""),
    (r": (?=as an? )", ", "),
    (r" \((?:see [^();]{1,40}|(?:[A-Z]{2,3},? )?(?:pp?\.|pg\.?|page) ?\d+)\)", ""),
    (r" ?→ ?\[\[[^][]*\]\]", ""),  # a wiki's link after the name
    (r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]", r"\1"),  # or as the name
)
_DASHED = re.compile(r"(?m)^((?:[A-Z][A-Za-z'’-]*)(?: [A-Za-z'’-]+){0,3}) - (?=[a-z].*(?:\n.+)?\s*\Z)")
_RACE = r"(?:human|(?:half-)?(?:elf|orc)|elven|dwarf|dwarven|gnome|halfling)"
_SUBTITLE = re.compile(  # a line that may stand between a name and its fields
    rf"""(?!.*(?:\(\d+\)|\ x\d)) (?: (?P<person> (?:\w+\ )?(?:fe)?male\b | human\  )
    | (?:{_RACE}\ )? (?: {_NTH_LEVEL} | level\ \d )  # 4th-level
    | (?:lawful|neutral|chaotic|true)\ (?:good|neutral|evil) | neutral$
    | [a-z -]{{1,20}}:\ \d+%?$     # Strength: 16
    | [a-z]{{1,3}}\d\d?(?:/\w+)*; )  # F4/T3;""",
    re.IGNORECASE | re.VERBOSE,
)
# The name in "Fen Howler Large and grey."
_RUN_ON = re.compile(r"(?!The \S+ [a-z])[A-Z][\w'’,-]*(?: \(?[A-Z][\w'’,)-]*){0,4}(?= [A-Z\d]|: )")
_NAME_END = re.compile(r"[:;|]| - (?=\d*[a-z])")
_NO_NAME = re.compile(  # what is left in a name that was not all understood
    rf"""\d[A-Za-z]{{2}} | (?<!\d\ )\b(?:HD|HP|hp|LVL|[LCN][GEN])\b | [→=!?#] | \ -\ | \bx\d | \d,
    | ^(?:Th(?:is|ese|at|ose)|He|She|It|They)\  | ^\W | ^[A-Z]\ \d+\b
    | ,\ [A-Z][a-z]{{2}}\ \d | ^(?i:{"|".join(NUMBERS)})\ (?!(?i:eye|head|arm))""",
    re.VERBOSE,
)
_LEAD_IN = re.compile(
    r"""^(?: (?i:name|npcs?|monsters?|inhabitants?|occupants?|[a-z\ ]{0,20}encounter):\   # Monster:
    | (?i:room|area)\ \w{1,4}\ -\    # Room 5 -
    | \d{1,3}[a-z]?(?:\)|\ -)\              # 12a)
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
    text = plain_counts(_without_markup(text).rstrip(" |\n"))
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
    name, linked = " ".join(found["name"].split()), _LINKED.search(lead)
    if linked and not _OPENS_A_SENTENCE.match(lead):  # "Priests of Orl" is all one name
        return None
    quality = _QUALITY.search(lead)
    if quality and well_known(f"{quality[1]} {name}"):
        name, quality = f"{quality[1].capitalize()} {name}", None
    disguised = (linked and not _LAIR.search(lead)) or (quality and well_known(name))  # two illusory Wights
    unsure = disguised or ("\n" in found["name"] and not _ONE_PHRASE.search(lead))
    before, about = text[: found.start("lead")], f"{lead}{name}. " if lead.count(" ") > 3 else ""
    return Heading(name[: limits.NAME_LENGTH], plain_count(found["count"]), bool(unsure), True, before, about)


def _last_heading(text: str) -> Heading:
    cuts = [0, *(match.end() for match in PIECE.finditer(masked(text))), len(text)]
    pieces = [piece for start, end in pairwise(cuts) if trim(piece := text[start:end])] or [""]
    at, titled = len(pieces) - 1, text.endswith(":")
    describes = not titled and _ARTICLE.match(pieces[at]) and PROSE.search(pieces[at])
    if describes or text.endswith((".", ".”")):  # a description, if a title stands over it
        titles = (n for n in reversed(range(at)) if not _ends_a_sentence(pieces[n]))
        at = next((n for n in titles if not PROSE.search(pieces[n])), at)
        if "\n" not in text and re.search(" [a-z].* [a-z]", pieces[at]) and (run_on := _RUN_ON.match(text)):
            return Heading(run_on[0][: limits.NAME_LENGTH], guessed=True, about=text[run_on.end() :])
    while at and not titled and _is_subtitle(pieces[at], pieces[at + 1 : at + 4]):
        at -= 1
    if at and _is_wrapped_name(*pieces[at - 1 : at + 1]):
        at -= 1
        pieces[at : at + 2] = ["".join(pieces[at : at + 2])]
    line = _LEAD_IN.sub("", " ".join(pieces[at].split()))
    start, end = _name_in(line, titled)
    name, about = trim(line[start:end]).rstrip(" -/([{"), " ".join([line[end:], *pieces[at + 1 :]])
    # After a line of prose that does not end, this one may be only the rest of it.
    wrapped = at and PROSE.search(pieces[at - 1]) and re.search(r"\w\n\Z", pieces[at - 1])
    guessed = bool(at and (not titled or (wrapped and not pieces[at].startswith("\n"))))
    guessed |= not text.endswith((":", ";")) and line[end:].startswith(":") and _is_vague(name, about)
    # A bracket in a sentence leaves a space before its colon.
    is_title = titled and not text.endswith(" :")
    heading = Heading(name, None, guessed, False, "".join(pieces[:at]), about)
    apart = bool(re.search(r"[.:]\s:\Z", text))  # its bracket stands after the sentence
    if not is_title and (meant := _referred_to(name, pieces[:at], apart)):
        return _narrowed(heading._replace(name=meant, about=f"{name}. {about}"), True)._replace(guessed=True)
    return _narrowed(heading, is_title)


def _ends_a_sentence(piece: str) -> bool:
    return bool(re.search(STOP, piece[-2:]))


def _is_wrapped_name(above: str, line: str) -> bool:
    """Whether a line's end has cut a starter's name in two."""
    whole = re.fullmatch(r"(?:\d+ )?([A-Za-z]+\n[A-Za-z ]+)(?:[(:].*)?", above + line, re.DOTALL)
    return bool(whole and well_known(whole[1]))


def _is_subtitle(line: str, below: list[str]) -> bool:
    """Whether it is the `Male Elf` or the `Half-elf Ranger` between a name and `8th Level`."""
    if found := _SUBTITLE.match(line.lstrip("\n")):
        return not (found["person"] and well_known(trim(line[found.end() :])) and not below)
    over_level = below and re.fullmatch(r"(?i)\w+ level\s*|level [\w/ ]+\s*", below[0])
    return bool(over_level and " the " not in line and find_class(line + below[0]))


def _name_in(line: str, titled: bool) -> tuple[int, int]:
    """The name ends `Room 3: Rats:` and `Vault 3: Rats (2)`, but begins `Aldo: a thief;`."""
    plain = masked(line).rstrip(": ")
    if titled:
        return plain.rfind(":") + 1, len(line)
    if (bracket := plain.find(" : ")) > 0:  # where the block's bracket opened
        return plain.rfind(":", 0, bracket) + 1, bracket
    if keyed := re.match(r"[^:]*\d: (?=[A-Z][^:;|]*\(\d+\)$)", line):
        return keyed.end(), len(line)
    return 0, len(_NAME_END.split(plain)[0])


def _narrowed(heading: Heading, is_title: bool) -> Heading:
    """Part the name from the sentence, count and class that it stands with."""
    if numbers := re.search(r" \(\d+(?:, \d+)+\)$", heading.name):  # its rooms, or its hit points
        heading = _cut_at(heading, numbers.start())._replace(guessed=True)
    name, about, sure, subject = heading.name, heading.about, False, None
    if is_title and (proper := _APPOSED.match(name)) and PROSE.search(name):
        name, about, sure = proper[1], f"{name}. {about}", True
    elif is_title and _COUNTED_TITLE.fullmatch(name):
        sure = True
    elif subject := _subject(name):
        about = f"{name}. {about}" if name.count(" ") > 3 else about
        name, sure = subject
    heading = _without_count(heading._replace(name=name, about=about, in_sentence=bool(subject)))
    heading, disguised = _without_class(heading)
    name = heading.name
    in_sentence = heading.in_sentence or bool(PROSE.search(masked(name)))
    short = shorten(_ARTICLE.sub("", name), limits.NAME_LENGTH, placeholder="", break_on_hyphens=False)
    if subject or heading.number or _ARTICLE.match(name):
        short = short[:1].upper() + short[1:]
    # A count marks the name, where nothing stands between it and the figures: "3 rats (AC 7".
    marked = sure or (heading.number and not (in_sentence or trim(heading.about)))
    odd = disguised or len(name) > limits.NAME_LENGTH or bool(_NO_NAME.search(masked(name)))
    guessed = odd or (not marked and (heading.guessed or in_sentence))
    return heading._replace(name=short, guessed=guessed, in_sentence=in_sentence)


def _cut_at(heading: Heading, end: int) -> Heading:
    return heading._replace(name=trim(heading.name[:end]), about=heading.name[end:] + heading.about)


def _without_count(heading: Heading) -> Heading:
    if not (match := next(filter(None, (re.search(it, heading.name, re.I | re.X) for it in _COUNTED)), None)):
        return heading
    name = trim(f"{heading.name[: match.start()]} {heading.name[match.end() :]}").replace(" ,", ",")
    in_sentence = heading.in_sentence or match.start("count") > match.start() + 3
    heading = heading._replace(name=name, number=plain_count(match["count"]), in_sentence=in_sentence)
    remark = re.search(r" \([^()]*\d[^()]*\)$", name)  # "Orcs x6 (2 with bows)"
    return _cut_at(heading, remark.start()) if remark else heading


def _without_class(heading: Heading) -> tuple[Heading, bool]:
    """Players see the name, so it keeps no level. Also say whether a remark may make it no true starter."""
    if heading.number and (rank := re.match(rf"{_NTH_LEVEL} ", heading.name)):  # "3 1st-level thieves"
        heading = heading._replace(name=heading.name[rank.end() :], about=f"{heading.name}. {heading.about}")
    if (rank := _RANK.search(masked(heading.name))) and find_class(heading.name[rank.start() :]):
        heading = _cut_at(heading, rank.start())
    aside = re.search(r"(?<=\S) \(([^()]+)\)$", heading.name)  # "Warlock (M7)"
    if not (aside and (find_class(aside[1]) or len(heading.name) > limits.NAME_LENGTH)):
        return heading, False
    heading = _cut_at(heading, aside.start())
    return heading, aside[1].count(" ") > 2 and bool(well_known(heading.name))


def _is_vague(name: str, about: str) -> bool:
    """Whether what follows the colon may be the name, as in `Cellar: rats`."""
    return bool(re.search(r"\d", name) or (trim(about) and not find_class(about)))


# The name in a sentence

_RANK = re.compile(rf"(?<=.),|(?<=[A-Za-z]{{3}}) (?=(?i:{_NTH_LEVEL}|level \d\d? [a-z])|(?:[FCTM]|MU)\d\d?$)")
_ARTICLE = re.compile(r"^(?:An? |(?:(?i:an?|the|their|his|her)|\w+-foot(?:[ -]long)?) (?=[a-z]))(?:pet )?")
_CLAUSE = re.compile(rf"\b(?:[Hh]ere|[Tt]here|by)\b|(?:(?<![A-Za-z]y)|(?<=hey)) {VERB}\b")
_NUMBER_WORD = rf"(?:an?|{'|'.join(NUMBERS)})"
_ONE_OR_MORE = rf"(?:{_NUMBER_WORD}|(?<![a-zA]\ )(?i:{_NUMBER_WORD}))"  # but not in "the Seven Stars"
_CAPITALIZED = r"[A-Z][\w'’-]{0,30}"
_MARKED = re.compile(
    rf"""(?:^|(?<=[\n.:!?])) \ ? (?P<lead> (?:[^\n.:!?;|()]|\n(?=[a-z]))*? \b(?:[a-z]+|{_ONE_OR_MORE}) \s )
    (?P<name> (?!{_ONE_OR_MORE}\s) {_CAPITALIZED} (?: \s (?:of\ (?:the\ )?)? {_CAPITALIZED} ){{0,4}} )
    \ \( {COUNT} \) \ ?[:,;]? \Z""",
    re.VERBOSE,
)
_LONGEST_MARKED = 300
_ONE_PHRASE = re.compile(rf"\b{_ONE_OR_MORE}(?:\s[a-z-]+){{0,3}}\s\Z")  # so a break after it is only a wrap
# More than the start of a name, which "Guardian of the" or "Orcs with" may be.
_IS_LEAD = re.compile(rf"{_ONE_PHRASE.pattern}|(?:\s(?!of |the )[a-z]+\b[^\n]*){{2}} \Z|\b(?:is|are) \Z")
_LINKED = re.compile(rf"(?<!\S)(?:{PLACE}|of)(?: [a-z]+)? $")
_LAIR = re.compile(r"\b(?:lair|home|den|nest|pack|group|band|swarm) of(?: [a-z]+)? $")
_OPENS_A_SENTENCE = re.compile(rf"(?i)(?:{LINK}|this|these|they|it|\w+ly)\b|.*\b{VERB}\b")
_QUALITY = re.compile(rf"\b(?!(?:{_NUMBER_WORD}|{LINK})\s)([a-z-]+)\s\Z")

_PROPER_NAME = re.compile(
    r"(?:\b(?:is|named|called|stands|sits|(?P<unsure>by|home to))|^(?:their|his|her|the)(?: [a-z]+){1,2},) "
    r"(?P<name>(?:[A-Z][\w'’-]+ ?){1,3})(?:,|$| the )"
)
_APPOSED = re.compile(  # "Orl, a hermit of the fen"
    rf"""(?!(?i:{LINK}|then|now|later|meanwhile|however|nearby|below|outside|north|south|east|west|\w+ly)\b)
    ({_CAPITALIZED} (?:\ (?:the\ )?{_CAPITALIZED}){{0,2}})
    ,\ (?!.*(?:\b{COUNT}\ [a-z ]+s\b|\(\d+\)$)) [a-z]""",
    re.VERBOSE,
)
_COUNTED_TITLE = re.compile(  # "3 lost fen grues"
    rf"\d[\dd+-]*(?: (?!(?:{LINK})\b|\w+[^sui]s )[\w'’-]+){{1,7}}"
)
_REFERS = re.compile(
    r"(?i)(?:^|, )(?:s?he|it|they|each|thereafter|this [a-z ,]{0,30}(?:creature|monster))\b(?! (?:is|are) )"
)
_SENTENCES_BACK = 6


def _referred_to(sentence: str, above: list[str], apart: bool) -> str | None:
    """Who `he` is in `He hits very hard`: the monster last counted, or else last named."""
    own = [it for it in mentions(sentence) if not it.carried]
    if not (_REFERS.search(sentence) or (apart and PROSE.search(sentence))):
        return None
    if any(it.known or (it.new and it.ends and (it.introduced or not apart)) for it in own):
        return None
    earlier = (it for piece in above[-_SENTENCES_BACK:] for it in mentions(tidy(piece)))
    known = [it for it in earlier if it.known and not it.carried]
    meant = max(reversed(known), key=lambda it: bool(it.number), default=None)
    return meant and f"{meant.number} {meant.name[:1].upper()}{meant.name[1:]}".strip()


def _subject(text: str) -> tuple[str, bool] | None:
    """`3 rats` from `Here 3 rats nest in the straw`, and whether that is sure. None if the text is a name."""
    plain = masked(text)
    is_sentence = PROSE.search(plain) or _CLAUSE.search(plain)
    found = list(mentions(text)) if is_sentence else []
    named = _PROPER_NAME.search(plain) if is_sentence else _PROPER_NAME.match(plain)
    if named and not (named["unsure"] and any(it.number for it in found)):
        return named["name"].strip(), plain.endswith(named["name"]) and not named["unsure"]
    if counted := re.search(_COUNTED[0], text, re.I | re.X):  # "Rats (3) nest here"
        return (text[: counted.end()], False) if re.match(" [a-z]+ [a-z]", text[counted.end() :]) else None
    if not found:
        return (re.split(rf", |\b(?:{LINK}) ", text)[-1], False) if _CLAUSE.search(plain) else None
    # What a monster guards, carries or is called is no monster.
    subject = next((at for at, it in enumerate(found) if it.known and not it.carried), len(found))
    found = [it for at, it in enumerate(found) if at <= subject or it.known]
    best = max(found, key=lambda it: it.likelihood)
    others = [it for it in found if it is not best and not it.carried]
    marked = best.number or (best.introduced and best.known)
    rivals = any(it.new or it.known for it in others) if marked else others or best.carried
    whole = best.ends or (best.known and bool(best.number and is_plural(best.name)))
    return f"{best.number} {best.name}".strip(), best.new and whole and not rivals
