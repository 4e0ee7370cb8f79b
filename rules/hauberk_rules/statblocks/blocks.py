"""Text cut into a block for each monster, and each block into labelled fields."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from hauberk_rules.data.weapons import WEAPONS
from hauberk_rules.errors import Refusal
from hauberk_rules.names import tidy
from hauberk_rules.statblocks.headings import Heading, read_heading
from hauberk_rules.statblocks.kinds import well_known
from hauberk_rules.statblocks.labels import (
    ATTACK,
    COMBAT,
    MANUAL,
    VITAL,
    Label,
    find_labels,
    is_movement,
    key_of,
)
from hauberk_rules.statblocks.mentions import count_in
from hauberk_rules.statblocks.text import (
    BODY_PART,
    DICE,
    ROLL,
    STOP,
    brackets,
    cache_short,
    cut,
    masked,
    quote,
    rewriter,
    trim,
)

# A sentence's end, a blank line, or a line that starts afresh with a capital or "3 rats".
BREAK = re.compile(rf"{STOP}|\n(?=\n|[A-Z]|\d[\dd-]{{0,5}} [A-Za-z]{{3}})")
_VALUE_END = re.compile(rf"{BREAK.pattern}|[;|]| (?=[A-Z][A-Za-z]{{2,20}}:)")  # or an unknown "Label:"
# Where a comma ends a value too: "hp 9, hit only by silver", or "Dmg 1d8, PSPs 40".
_AFTER_FIGURE = re.compile(r"(?<=[\d)]), (?!(?:or|and|but|with|each)\b)(?=[a-z]+ [a-z])")
_AFTER_DAMAGE = re.compile(r", (?=(?:[A-Z]{2}\w*|spells) \d|(?:half damage|immune to|hit only|only hit)\b)")
_COMMA_ENDS = dict.fromkeys(("HD", "hp", "THAC0", "SZ", "ML", "XP"), _AFTER_FIGURE) | {"Dmg": _AFTER_DAMAGE}
# Where the next monster's name may start, surest first. The last two are all that one line leaves.
_HEADING_STARTS = (
    BREAK,
    re.compile(r"\n(?=.)"),
    re.compile(r"(?:[;|] ?| - )(?=[^;|]{1,80}:\s*$)"),  # "ML 8; Rats:"
    re.compile(
        r"(?<![,/]) (?!(?:Good|Evil|Neutral) )(?=(?:\d[\dd]{0,3} )?[A-Z][a-z][^;|]{0,80}$)"
    ),  # "8 Rats"
)
_FULL_BLOCK = re.compile(r"(?i)\b(?:A?AC|HD|armou?r class|hit dice)(?![a-z])")
POINTS_ASIDE = r"\((?i:h\.?p)[.:\ ]{1,3}\d[^()]*\)"  # "(H.P.: 24, 19)"
_DEFINITE = re.compile(r"(?i)\bthe(?: [a-z-]+){1,2} $")
_LABEL_WORD = re.compile(r"\b(?:damage|attacks?|move|size|morale|saves?|treasure|weapons?|armou?r)\s\Z")
_LETTER = re.compile(r"[^\W\d_]")
_IN_HEADING = {
    "hp": re.compile(  # "Chief (hp 65):", or "Rats, each with 3 hit points:"
        r"(?i)(?::?\s?\(h\.?p\.?:? |,? (?:each )?with | \((?=[\d, ]{1,80}h))(\d(?-i:[^()a-wyz]){0,120}?)"
        r"(?:(?<!\(\d)\)| ?(?:hp|hit points)(?: each)?\)?)(?=[^\n.]*$)"
    ),
    "HD": re.compile(r"(?: \(|(?<!\S))(\d\d?(?:[+-]\d)?) ?(?:HD|(?i:hit dic?e))\b\)?(?=[^\n.]*\s*$)"),
}
_FIGURE_FIRST = r"""
    (?P<before> (?:\b[A-Za-z]+|\)):\ | (?<!\d\ )(?<!\d)\( | (?:[;,|]|\ [-/])\ (?:[a-z]{5}\ (?=\d+\ HP))?
                  | (?:(?<=\dHD)|(?<=\d\ HD))\  )
    (?: (?P<dice>\d[\dd+/-]{0,8}) \ ? (?:HD|(?i:hit\ dic?e))          # 2+1 HD
      | (?P<points>\d[\dd+/-]{0,20} (?:(?:,\ ?|,?\ and\ )\d+){0,40})  # 9, 4
        \ ? (?i:hps?|h\.p\.|htk|hit\ points) )                       # hp
    (?= (?:\ each)? (?: \ ?[;,|] | \ / | \ \d+\ ?(?i:hp) | \ AC ) | (?P<last>[).]|$) )"""


def _label_first(match: re.Match[str]) -> str:
    """Turn `2 HD` into `HD 2`, unless the figure is the value of a label before it, or ends a remark."""
    before, earlier = match["before"], match.string[max(0, match.start() - 80) : match.start()]
    in_row = re.search(r"(?im)(?:hit dice|^HD)(?:: |[^\n,;]*\| )$", earlier + before)
    is_value = in_row or (before.endswith(": ") and key_of(before[:-2]))
    in_remark = match["last"] is not None and not re.search(r"\bAC\b[^\n.]*$", earlier)
    if is_value or in_remark or (match["last"] and before == "("):
        return match[0]
    if match["dice"]:
        return f"{before}HD {match['dice']}"
    points = match["points"]
    return f"{before}hp {points.replace('-', ', ') if points.count('-') > 1 else points}"


def _class_and_points(match: re.Match[str]) -> str:
    return match[0] if key_of(match[1].rstrip(" 0123456789")) == "HD" else f"{match[1]}; hp {match[2]}"


_ATTACKS = r"""(?: (?<=[;,|."”]\ ) | (?<=["”]:\ ) | (?<=\n) )
    (\d|one|two|three|four) \ [Aa]tt(?:acks?|\.) (?i:\ per\ round)?"""
# Fields that are printed out of the usual order or with no label, and the same with the label first.
_reordered = rewriter(
    (_FIGURE_FIRST, _label_first),
    (rf"{_ATTACKS} (?: : | (?:,|\ doing|\ for|\ at|\ of)? (?=\ \(?{DICE}) )", r"#AT \1; Dmg"),
    (rf"{_ATTACKS} (?= \ (?:for|at)\ \d | [;,|] | \ \( )", r"#AT \1"),
    (r"(?<=[;,|]\ ) (\d) \ ?[x@]\ ? (?= \d{0,2}d\d+ (?:[+-]\d+)? \ (?:dmg|damage)\b )", r"#AT \1; Dmg "),
    (r"(d\d\d? (?:\ ?\+[\w ]{1,20}?|\ per\ \w+)?) \ (?= F\d\d?\ M[VL] )  # 1d6 F2 MV 9", r"\1; Save "),
    (r"( \( (?=[^()]{0,99}\bAC) [^()]{1,300} \) ) \ x\ ?(\d+)\b  # Rat (AC 7) x5", r"x\2 \1"),
    (
        r"(?<=[;,]\ ) ([A-Z][A-Za-z]{0,2}\ ?\d\d?|N[MH]) \ \( (\d[\d,\ ]*) \ ?hp (\ each)? \)  # F2 (9hp)",
        _class_and_points,
    ),
    (  # "Rats (hp 3) and their keeper" are two
        rf"({POINTS_ASIDE}) (?= ,?\ (?:and|\w+ed\ by)\  | [a-z\ ]{{0,20}}\ with\ \d )",
        r"\1.",
    ),
    (r"\b ((?i:hp) :?\ \d+) \ \( (HD\ \d[\d+]*) \)  # hp 40 (HD 9)", r"\1; \2"),
    (r"\b (?i:hp|htk) :?\ (\d\d?\+\d) \ \( ([\d,\ ]+) \)  # HTK 4+3 (25, 20)", r"HD \1; hp \2"),
    (r"(?<=[;|,]\ ) (?:Hits|HITS) :?\ (?= \d+ (?:[,;|]|\ each) )  # Hits 9, 4; but not Hits 2 foes", "hp "),
    (
        r"""\[ ([^][]+) \] ([^][]{0,60})                # Imp [AC 7 | HD 2] Three are here
        \[ ( (?i:hit\ points|hp): [\d,\s]+ ) \]  # [hp: 9, 4, 6]""",
        r"[\3 | \1]\2.",
    ),
    flags=re.VERBOSE,
)


class PrintedField(NamedTuple):
    key: str | None
    word: str  # the label as printed
    text: str  # all that comes before the next label

    @property
    def printed(self) -> str:
        return f"{self.word} {self.text}"

    @property
    def parts(self) -> tuple[str, str]:
        """The value, and any unlabelled text after it."""
        value, rest = _parts(self.text)
        if "," in value and self.key in _COMMA_ENDS and (early := cut(value, _COMMA_ENDS[self.key]))[1]:
            return early[0], trim(self.after(early[0]))
        return value, rest

    def after(self, value: str) -> str:
        """What follows the value, with its lines."""
        if self.text == f"{value}; ":  # as a spreadsheet's cell is
            return ""
        rest = self.text
        for word in value.split():
            rest = rest.partition(word)[2]
        return rest.lstrip(" ;,|.")


@cache_short
def _parts(text: str) -> tuple[str, str]:
    value, rest = cut(text, _VALUE_END)
    return trim(value), trim(rest)


@dataclasses.dataclass
class Block:
    """What is printed of one monster."""

    heading: Heading
    fields: list[PrintedField]
    above: str = ""  # all the text that the heading was picked from
    prose: str = ""  # the description after the fields
    around: str = ""  # the prose of its room
    doubts: list[str] = dataclasses.field(default_factory=list)

    @property
    def count_told(self) -> str | None:
        below = (self.fields[-1].text + self.prose).partition("\n\n")[2] if self.fields else ""
        texts = self.heading.before, self.around, below if re.match(r"\d[^\n]*\.\s*\Z", below) else ""
        return next(filter(None, (count_in(text, self.heading.name) for text in texts)), None)

    @property
    def keys(self) -> set[str | None]:
        return {field.key for field in self.fields}

    @property
    def in_manual(self) -> bool:
        return bool(self.keys & MANUAL)

    @property
    def goes_on(self) -> bool:
        """Whether it stands in brackets in the same sentence as the block before: `with 6 rats (AC 7`."""
        return bool(re.fullmatch(r"[ ,]+[a-z\d][^.!?:]* : ", self.above))


@dataclasses.dataclass
class _Run:
    """The fields between two things that look like headings."""

    heading: str
    gap: str  # what stands before the heading
    fields: list[PrintedField] = dataclasses.field(default_factory=list)

    @cached_property
    def keys(self) -> set[str]:
        return {key or word.lower() for key, word, _ in self.fields}

    @property
    def stands_apart(self) -> bool:
        """Whether this is a title with a colon, or a new sentence."""
        sentence = re.search(STOP, self.gap + masked(self.heading))
        heading = self.heading.rstrip(" ")
        return heading.rstrip().endswith(":") or bool(sentence and heading[-1] not in ";|\n")

    @property
    def likelihood(self) -> tuple[bool, ...]:
        return self.stands_apart, not self.gap.endswith(" "), not self.gap[0].islower()


def find_blocks(text: str) -> list[Block]:
    """Find each monster's heading, fields and description in clean text."""
    text = _reordered(rows_as_lines(text))
    monsters, terse = list[Block](), not _FULL_BLOCK.search(text)
    for block in map(_joined, _groups(_runs(_unwrapped(text)))):
        last, name = monsters[-1] if monsters else None, block.heading.name if terse else ""
        figures, is_monster = _printed(block.fields), _is_monster(block.fields, name)
        if is_monster and not _describes(_with_damage_labelled(block), last):
            if last:
                last.prose += block.heading.before
            monsters.append(block)
        elif last and _carries_on(block, last):
            last.fields[-1] = last.fields[-1]._replace(text=last.fields[-1].text + block.above)
            last.fields += block.fields
        elif last:
            last.prose += block.above + figures + block.prose
            if block.keys & COMBAT and not last.in_manual:
                last.doubts.append(f"{quote(f'{block.heading.name} {figures}')} is only a note")
    return monsters


_BLOW = re.compile(
    rf"""(?: [,;.|]\ "? | (?<=[\d)\]]) \ (?:/\ )? (?=\d*d\d|[A-Za-z]) | \n )
    (?= (?P<blow> (?:\+?\d(?:\ ?x)?\ )? (?:[A-Za-z][A-Za-z/-]+:?\ ){{0,3}} (?:\+\d\d?\ )? \(? {ROLL} )
    (?! ['"%] | \ ?(?:hp|HD|[csegp]p|appear\w*|r(?:ou)?nds?|turns?|feet|ft|times|of|in\ \d)\b ) )""",
    re.VERBOSE,
)
_NO_BLOW = re.compile(
    r"(?i)\b(?:of|on|in|to|or|is|with|has|have|are|carr\w+|breath\w*|surprises?|spells?|and|plus)\b"
)
# Dice alone, or beside one of these, can be nothing but damage.
_SURELY_BLOW = re.compile(
    rf"(?i)^\d*d\d|{BODY_PART}|(?:dmg|damage|{'|'.join(name.split()[-1] for name in WEAPONS)})s?\b"
)
_NEXT_BLOW = re.compile(rf"(?i); (?=(?:\d )?{BODY_PART}s? \(?{DICE})")


def _with_damage_labelled(block: Block) -> Block:
    """Where no field gives damage, take the first dice that stand among the figures: `AC 7, slam 2d4`."""
    attacks = "".join(field.parts[0] for field in block.fields if field.key == "#AT")
    if block.in_manual or block.keys & {"Dmg", "Weapon"} or re.search(r"^[^,]*(?:\(|\d[d-]\d)", attacks):
        return block
    for at, field in enumerate(block.fields):
        if field.key not in {*COMBAT, "AAC", "ML", "SV"} and not is_movement(field.word):
            continue
        marks = masked(field.text)
        found = next((it for it in _BLOW.finditer(field.text) if marks[it.start()] != "_"), None)
        if found and not _NO_BLOW.search(found["blow"]) and not BREAK.search(field.text, 0, found.start()):
            damage = PrintedField(
                "Dmg", "Dmg", _NEXT_BLOW.sub(", ", field.text[found.end() :]).replace('"', "")
            )
            block.fields[at : at + 1] = field._replace(text=f"{field.text[: found.start()]}; "), damage
            if not _SURELY_BLOW.search(damage.parts[0]):
                block.doubts.append(f"{quote(damage.parts[0])} has no label that I know, and is read as Dmg")
            break
    return block


def _is_monster(fields: Iterable[PrintedField | Label], name: str) -> bool:
    """It takes two figures. The oldest modules have no full blocks, and give just a name and hit points."""
    keys = {field.key for field in fields} & {*VITAL, *ATTACK, "THAC0"}
    return bool(well_known(name) if keys == {"hp"} else keys & VITAL and len(keys) > 1)


def _carries_on(block: Block, last: Block) -> bool:
    """Whether these are more of its fields, after some words that only looked like a heading."""
    between = last.fields[-1].text + block.above
    titled = re.search(r"\n[^\n]*:[^\n]*\Z|[^.;\s]\s?\Z", between.rstrip(" "))  # "Yellow Mold: SA poison"
    apart = last.prose or last.in_manual or "\n\n" in between or (titled and not between.endswith("\n"))
    return not (apart or block.keys & (COMBAT | last.keys - {None, "SV"}))


def _describes(block: Block, last: Block | None) -> bool:
    """Whether these figures are part of the last monster's description, as its leaders' are."""
    if not last:
        return False
    sketchy = any(last.keys & keys and not block.keys & keys for keys in (ATTACK, {"AC"}, {"HD", "hp"}))
    in_sentence = block.heading.in_sentence or (last.in_manual and bool(block.heading.number))
    signs = in_sentence, sketchy, last.in_manual
    return sum(signs) > 1 and not block.in_manual


def bracketed_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Find where figures stand in brackets, as in `a grue (AC 7; HD 2)`."""
    terse, last = not _FULL_BLOCK.search(text), 0
    for start, end in brackets(text):
        labels = list(find_labels(text[start + 1 : end]))
        name = read_heading(f"{text[max(last, start - 80) : start]}:").name if terse and labels else ""
        again = name and text.find(text[start : end + 1], 0, start) >= 0  # "If the trolls (hp 36, 31) wake"
        if _is_monster(labels, name) and not (again and _DEFINITE.search(text, max(0, start - 40), start)):
            yield start, end
            last = end + 1


def _unwrapped(text: str) -> str:
    """Turn `Name (fields)` into `Name: fields.`, so that any bracket left is an aside."""
    letters = list(text)
    for start, end in bracketed_blocks(text):
        after_label = _LABEL_WORD.search(text, max(0, start - 20), start)  # "for 2-8 damage (AC 7"
        letters[start], letters[end] = "here : " if after_label else ": ", ". "
    return "".join(letters)


def _runs(text: str) -> list[_Run]:
    """Cut at everything that may be a heading."""
    found = list(find_labels(text))
    runs = [_Run(text[: found[0].start], "")] if found else []
    for label, following in zip_longest(found, found[1:]):
        value = text[label.end : following.start if following else None]
        plain = masked(value)
        starts = (pattern.search(plain) for pattern in _HEADING_STARTS if following)
        start = next((start for start in starts if start and _LETTER.search(plain, start.end())), None)
        runs[-1].fields.append(PrintedField(label.key, label.word, value[: start.end()] if start else value))
        if start:
            runs.append(_Run(value[start.end() :], plain[: start.end()][-2:]))
    return runs


def _groups(runs: list[_Run]) -> list[list[_Run]]:
    """Gather each monster's runs. A repeated field shows that a new one began, at the likeliest heading."""
    groups = [runs[:1]] if runs else []
    for run in runs[1:]:
        group = groups[-1]
        repeats = [at for at, earlier in enumerate(group) if earlier.keys & run.keys]
        if run.stands_apart and (repeats or any(earlier.keys & VITAL for earlier in group)):
            groups.append([run])
            continue
        group.append(run)
        if repeats:
            start = max(range(repeats[-1] + 1, len(group)), key=lambda at: (group[at].likelihood, at))
            groups[-1:] = group[:start], group[start:]
    return groups


def _joined(group: list[_Run]) -> Block:
    first, *others = group
    fields = list(first.fields)
    for run in others:  # its heading was only the end of a value
        fields[-1:] = fields[-1]._replace(text=fields[-1].text + run.heading), *run.fields
    title = re.sub(r"(?<=\d)[;,] (?=hp \d[\d, ]*\))", ") (", first.heading)  # "Rats (2; hp 4, 3)"
    if any(field.key == "hp" for field in fields):  # then any others in the sentence are another monster's
        title = re.sub(rf"({POINTS_ASIDE})(?= [a-z])", r"\1.", title)
    for key, pattern in _IN_HEADING.items():
        if (found := pattern.search(title)) and (key == "hp" or all(field.key != key for field in fields)):
            fields.insert(0, PrintedField(key, key, f"{tidy(found[1].replace(';', ','))}; "))
            title = title[: found.start()] + title[found.end() :]
    heading = read_heading(title)
    run_on = bool(re.fullmatch(r"[^.!?;|\n] ", first.gap))  # nothing but a space shows where it starts
    block = Block(heading._replace(guessed=heading.guessed or run_on), fields, first.heading)
    if block.in_manual:
        end = _entry_end(fields)
        block.fields, block.prose = fields[:end], _printed(fields[end:])
    return block


def _entry_end(fields: list[PrintedField]) -> int:
    """Count the fields of a manual's entry. Once it is whole, a gap or a repeat starts the description."""
    keys: set[str | None] = set()
    places = {field.key: at for at, field in enumerate(fields)}  # each key's last
    for at, (before, after) in enumerate(pairwise(fields), 1):
        keys.add(before.key)
        whole = keys >= {"AC", "HD"} and keys & ATTACK and all(places[key] < at for key in keys & MANUAL)
        if whole and (after.key in keys & COMBAT or re.search(r"\n\n.*[a-z]", before.text)):
            return at
    return len(fields)


def _printed(fields: list[PrintedField]) -> str:
    return "".join(field.printed for field in fields)


# A module's table with a row for each monster


def rows_as_lines(text: str) -> str:
    """Write each row under a header such as `Name | AC | HD (hp)` as a one-line block."""
    lines: list[str] = []
    header: list[str] = []
    for line in text.split("\n"):
        cells = [cell.strip() for cell in line.strip(" |").split("|")]
        keys = [key_of(cell.partition(" (")[0]) for cell in cells] if cells[2:] else []
        if len(VITAL.intersection(keys)) > 1:
            header = cells if keys[0] else cells[1:]
        elif header and len(cells) == len(header) + 1:
            pairs = zip(header, cells[1:], strict=True)
            lines.append(f"{cells[0]}: {'; '.join(_labelled(*pair) for pair in pairs if pair[1])}.")
        elif header and cells[2:]:
            raise Refusal(f"The row {quote(line)} has {len(cells)} cells, and its table {len(header) + 1}.")
        else:
            header = []
            lines.append(line)
    return "\n".join(lines)


def _labelled(label: str, cell: str) -> str:
    """Under `HD (hp)`, the cell `2 (9)` is two fields."""
    labels, cells = (re.fullmatch(r"(.+?) ?\((.+)\)", text) for text in (label, cell))
    if labels and cells and key_of(labels[2]):
        return f"{labels[1]}: {cells[1]}; {labels[2]}: {cells[2]}"
    return f"{label.partition(' (')[0]}: {cell}"
