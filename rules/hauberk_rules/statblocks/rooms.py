"""Encounters written ahead of play: a keyed room's prose, its stat blocks, and lines such as `2d4 Goblin`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

from hauberk_rules import limits, statblocks
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Band, Line, Prepared
from hauberk_rules.names import fold, kind_key, tidy
from hauberk_rules.statblocks.blocks import bracketed_blocks, find_blocks, rows_as_lines
from hauberk_rules.statblocks.cleaning import clean
from hauberk_rules.statblocks.labels import COMBAT, VITAL, Label, find_labels
from hauberk_rules.statblocks.mentions import mentions
from hauberk_rules.statblocks.text import NUMBERS, ROLL, SENTENCE_END, STOP, brackets, plain_dice, quote, trim
from hauberk_rules.statblocks.treasure import read_treasure, split_treasure
from hauberk_rules.statblocks.wandering import is_table, numbered
from hauberk_rules.statblocks.weapons import weapon_names

_Known = Callable[[str], bool]  # tells a monster's name from prose


def read_room(
    name: str, text: str, treasure: str | None, weapons: Collection[str], known: _Known, resembles: _Known
) -> Prepared:
    """Any `treasure` replaces that of the prose. Only where there is no prose may a name have a slip."""
    known, resembles = cache(known), cache(resembles)
    whole = "\n".join(text.translate(_DASHES).splitlines())
    text, about_treasure = split_treasure(whole)
    if is_table(_cells(text), _Reader(weapons, resembles).holds_monsters):
        raise Refusal("That looks like a wandering table. Add random:True, or write counts as 3 x Troll.")
    plain = re.sub(r"(?<=[a-z,])\n(?=[a-z])", " ", rows_as_lines(clean(text)))
    in_manual = any(block.in_manual for block in find_blocks(plain))
    monsters, prose, sentences = (not in_manual and _parted(plain, _Reader(weapons, known))) or (text, "", [])
    reader = _Reader(weapons, known if sentences else resembles, prose)
    lines = tuple(filter(None, reader.lines(monsters)))
    bands = [band for line in lines for band in line]
    found = read_treasure(whole, None if treasure or in_manual else sentences, bands, reader.arms)
    if treasure and fold(treasure) != "none":
        found.things.append(treasure)
    prose = "\n".join(filter(None, (prose, *about_treasure)))
    if prose and not (lines or found.things):
        raise Refusal("I see no monsters or treasure there. Add a stat block, or a line such as 3 Orc.")
    within("The number of lines and stat blocks", len(lines), (0 if found.things else 1, limits.COMBATANTS))
    doubts = dict.fromkeys((*reader.doubts, *_left_in_prose(sentences, bands, reader), *found.doubts))
    lines = tuple(tuple(_without_prose(band, prose) for band in line) for line in lines)
    return Prepared(name, lines, treasure=", ".join(found.things), prose=prose, doubts=tuple(doubts))


def read_table(name: str, text: str, weapons: Collection[str], resembles: _Known) -> Prepared:
    """A wandering table."""
    reader = _Reader(weapons, cache(resembles))
    text = "\n".join(text.translate(_DASHES).splitlines())
    if table := numbered(_cells(text), reader.holds_monsters):
        die, rows = table
        lines = [tuple(band for line in reader.lines(row.text) for band in line) for row in rows]
        prepared = Prepared(name, tuple(lines), True, die, tuple((row.first, row.last) for row in rows))
    else:
        prepared = Prepared(name, tuple(reader.lines(text)), random=True)
    within("The number of lines and stat blocks", len(prepared.lines), (1, limits.COMBATANTS))
    return replace(prepared, doubts=tuple(reader.doubts))


def _cells(text: str) -> str:
    """A table's cells are parted by tabs or by bars."""
    return "\n".join(tidy(re.sub(r"\t+", " | ", line.strip())) for line in text.split("\n")).strip()


# A keyed room's prose

_IS_SENTENCE = re.compile(rf"(?: [a-z]+,?){{2}} [a-z\d].{{0,200}}{STOP}")
_GEAR = re.compile(
    r"(?i)\b(?:shield|helm|suit|arrow|bolt|bow|crossbow|torch|flask|barrel|crate)(?:et)?e?s?\b"
)
_KEYED = re.compile(  # "12. Giant Rats"
    r"(?:(?i:room|area) \w{1,5}[.:)]?|[A-Z]?\d[\d-]{0,5}[a-z]?[.:)]) [A-Z]"
)
_ABOUT_IT = re.compile(
    r"(?!Read|Treasure|Trap|Note|Exit|Room|Area)[A-Z][a-z][\w ’'()-]{1,30}: |Immune |Its 5e"
)


def _parted(text: str, reader: "_Reader") -> tuple[str, str, list[str]] | None:
    """The text that gives monsters, the prose for the GM, and all the sentences outside the figures.

    None if there is no prose.
    """
    titles = {fold(line) for line in text.split("\n") if _KEYED.match(line)}

    def is_list(line: str) -> bool:
        return fold(line) not in titles and reader.is_list(line)

    paragraphs = [part for part in re.split(r"\n\s*\n", text) if fold(part)]
    sentences = [[_sentences(line, is_list) for line in part.split("\n")] for part in paragraphs]
    every = [sentence for part in sentences for line in part for sentence in line]
    if not any(map(_IS_SENTENCE.search, every)):
        return None
    figures = [any(label.key in COMBAT - {"SZ"} for label in _labels(part)) for part in paragraphs]
    monsters: list[str] = []
    prose: list[str] = []
    after_block = False
    for at, part in enumerate(paragraphs):
        names_next = figures[at + 1 : at + 2] == [True] and _labels(paragraphs[at + 1])[0].start == 0
        describes = after_block and bool(_ABOUT_IT.match(part))
        after_block = figures[at] or describes
        if after_block or names_next:
            monsters.append(part)
        else:
            monsters += (f"{line}\n" for line in part.split("\n") if is_list(line))
        lines = sentences[at]
        if figures[at] and not _inline(part):  # what follows such a block is in its note
            lines = lines[: next(n for n, line in enumerate(part.split("\n")) if _labels(line)) + 1]
        if not describes:
            prose += (" ".join(line) for line in lines if line)
    return "\n\n".join(monsters), "\n".join(prose), every


def _without_prose(band: Band, prose: str) -> Band:
    """Take out of a block's note what the room's prose says already."""
    if isinstance(band.monster, str):
        return band
    told, parts = tidy(prose).lower(), re.split(r"(?<=[.;!?]) ", band.monster.note)
    note = trim(" ".join(part for part in parts if " " not in part or trim(part).lower() not in told))
    return replace(band, monster=replace(band.monster, note=note)) if told else band


def _labels(text: str) -> list[Label]:
    """The labels that have figures, with those of any block in brackets."""
    for start, end in _inline(text):
        text = f"{text[:start]} {text[start + 1 : end]} {text[end + 1 :]}"
    return [label for label in find_labels(text) if re.match(r"[-\d]", text[label.end :])]


def _inline(text: str) -> list[tuple[int, int]]:
    """Where blocks stand in brackets."""
    plain = set(bracketed_blocks(text))
    return [pair for pair in brackets(text) if pair in plain or _has_block(text[pair[0] + 1 : pair[1]])]


def _sentences(line: str, is_list: _Known) -> list[str]:
    """Those of a line that are neither figures nor a list of monsters."""
    if is_list(line):
        return []
    for start, end in reversed(inline := _inline(line)):
        line = line[:start].rstrip() + line[end + 1 :]
    if inline and not re.search(r"[.!?:]|(?: [a-z]+){3}", line):  # a name was all that stood there
        return []
    parts = (part for part in SENTENCE_END.split(line.rstrip(" |")) if fold(part))
    return [part for part in parts if not any(map(_is_figure, _labels(part)))]


def _is_figure(label: Label) -> bool:
    """A room has a size too."""
    return label.key in VITAL or (label.start == 0 and label.key != "SZ")


def _left_in_prose(sentences: list[str], bands: list[Band], reader: "_Reader") -> Iterator[str]:
    """Warn of monsters that the prose counts, if the room brings none of them or just one."""
    for count, words in dict.fromkeys(it[:2] for sentence in sentences for it in mentions(sentence)):
        kind = next((word for word in words.split() if count and reader.known(word)), None)
        theirs = [band.count for band in bands if kind and _stem(kind) in map(_stem, band.name.split())]
        if kind and (not theirs or (theirs == ["1"] and count.lower() not in ("1", "one"))):
            yield f"The prose has “{count} {words}”, but the room brings {len(theirs) or 'none'}"
    counted = (it for it in sentences[1:] if it[0].isdigit() and _NAME_ALONE.fullmatch(it))
    yield from reader.nobodies(counted, (band.name for band in bands))


def _stem(word: str) -> str:
    return kind_key(word.strip(",()"))


# Lines of names, and the stat blocks between them

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_COUNT = rf"{ROLL}|\d{{1,6}}"
_BULLET = re.compile(r"^(?:\d{1,3}[.):]|[-*•]) ")
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT})(?: ?[x×]| \|)? (?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: \(| [x×] ?| ?[,:|] | (?={ROLL}))(?P<count>{_COUNT})\)?", re.IGNORECASE
)
_WORDS = {"a": "1", "an": "1", **NUMBERS}
_AND = r"(?:,? and|,| \+| &) "
_NO_ENCOUNTER = r"nothing (?:happens|appears)|no (?:encounter|monster|result|event)s?"
_NOTHING = rf"{_NO_ENCOUNTER}|nothing|none|empty"  # in a stat block, these may be a field's value
_NAME_ALONE = re.compile(
    r"(?m)(?<!:\n)^(?:[-*•] )?((?:\d[\dd+-]{0,7} [A-Za-z]|[A-Z])[a-z'’-]+(?: [A-Za-z'’-]+){0,2})$"
)
_PIECE = re.compile(r"[^;\n]+")
_LONGEST_LINE = 300


class _Reader:
    def __init__(self, weapons: Collection[str], known: _Known, prose: str = "") -> None:
        self.weapons, self.known, self.prose = weapons, known, prose
        self.arms = weapon_names(frozenset(weapons))
        self.doubts: list[str] = []

    def lines(self, text: str) -> Iterator[Line]:
        """Each stat block and each line of names, in order."""
        for line, rest in self._sections(text):
            if not _has_block(rest):
                yield from (self._bands(piece) for piece in _PIECE.findall(line + rest) if fold(piece))
            elif line and (counted := self._counts(line, rest)):
                yield from counted
            elif line and not self._heads(line, rest):
                yield self._bands(line)
                yield from self._blocks(rest.lstrip("; \n"))
            else:
                yield from self._blocks(line + rest)

    def holds_monsters(self, text: str) -> bool:
        return self.is_list(text) or _has_block(text)

    def _sections(self, text: str) -> Iterator[tuple[str, str]]:
        """Cut the text before each line of known monsters. Yield that line, and what follows it."""
        line, start = "", 0
        for piece in self._lists(text):
            yield line, text[start : piece.start()]
            line, start = piece[0], piece.end()
        yield line, text[start:]

    def _lists(self, text: str) -> Iterator[re.Match[str]]:
        """Leave out a name in small letters that is part of a sentence or a field: `SA bite; constrict`."""
        one_line = "\n" not in text
        for line in re.finditer(r".+", text):
            pieces = [piece for piece in _PIECE.finditer(text, *line.span()) if fold(piece[0])]
            others = [at for at, piece in enumerate(pieces) if not self.is_list(piece[0])]
            if one_line:
                amid = range(others[0], others[-1]) if others else range(0)
            else:
                amid = range(len(pieces) if others or line[0].endswith(".") else 0)
            for at, piece in enumerate(pieces):
                if self.is_list(piece[0]) and not (at in amid and piece[0].lstrip()[0].islower()):
                    yield piece

    def is_list(self, line: str) -> bool:
        return len(line) < _LONGEST_LINE and (
            _is_nothing(line, _NO_ENCOUNTER) or all(self.known(name) for name, _ in self._counted(line))
        )

    def _counts(self, line: str, rest: str) -> list[Line]:
        """The blocks, if the line says how many there are of the first: `2 Orcs`, and then `Orc: AC 2`."""
        (name, count), *others = self._counted(line)
        heading = find_blocks(clean(rest))[0].heading
        if others or count == "1" or heading.number or kind_key(name) != kind_key(heading.name):
            return []
        self.doubts.append(f"{quote(line)} is read as the count of the stat block after it")
        return list(self._blocks(rest.replace(heading.name, f"{count} {heading.name}", 1)))

    def _heads(self, line: str, rest: str) -> bool:
        """Whether the line is the heading of the block below it."""
        first, (name, count) = statblocks.read(line + rest, self.weapons)[0], self._counted(line)[0]
        alike = first.monster.name == name and count in ("1", first.count)
        return alike or not find_blocks(clean(rest))[0].heading.name

    def _blocks(self, text: str) -> Iterator[Line]:
        readings = statblocks.read(text, self.weapons, around=self.prose)
        for each in readings:
            if each.assumed:
                self.doubts.append(f"{each.monster.name}: {'; '.join(each.assumed)}")
            yield (Band(each.monster, each.count, each.hit_points),)
        alone = (it for it in _NAME_ALONE.findall(text) if not self.prose.startswith(it))  # but not a title
        self.doubts += self.nobodies(alone, (each.monster.name for each in readings))

    def nobodies(self, lines: Iterable[str], brought: Iterable[str]) -> Iterator[str]:
        """Warn of each line that seems to name monsters, and brings none."""
        names = set(map(fold, brought))
        for line in lines:
            if not (fold(_count(line)[0]) in names or self.arms.find(line) or _GEAR.search(line)):
                yield f"{quote(line)} is not in the bestiary and has no stat block, so it brings nobody"

    def _bands(self, line: str) -> Line:
        if _is_nothing(line, _NOTHING):
            return ()
        return tuple(Band(name, plain_dice(count)) for name, count in self._counted(line))

    def _counted(self, line: str) -> list[tuple[str, str]]:
        """Each name and its count. A name may itself hold a comma, so a list of bare ones must be known."""
        plain = _BULLET.sub("", tidy(line)[:_LONGEST_LINE]).rstrip(".")
        for joint in (rf"{_AND}(?=\D|\S+ )", rf"{_AND}(?=\d\S* )"):
            parts = [self._in_words(*_count(part)) for part in re.split(joint, plain)]
            if len(parts) == 1 or all(self.known(name) for name, _ in parts):
                break
        return parts

    def _in_words(self, name: str, count: str) -> tuple[str, str]:
        word, _, rest = name.partition(" ")
        if count == "1" and word.lower() in _WORDS and rest and self.known(rest):
            return rest, _WORDS[word.lower()]
        return name, count


def _has_block(text: str) -> bool:
    return bool(fold(text)) and any(find_blocks(clean(text)))


def _is_nothing(line: str, words: str) -> bool:
    return bool(re.fullmatch(words, _BULLET.sub("", tidy(line)).strip(" .()*|-"), re.IGNORECASE))


def _count(part: str) -> tuple[str, str]:
    match = _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part)
    return (match["name"], match["count"]) if match else (part, "1")
