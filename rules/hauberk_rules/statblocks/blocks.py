"""Text cut into blocks, and blocks into fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from hauberk_rules.statblocks.headings import Heading, read_heading
from hauberk_rules.statblocks.labels import ATTACK, COMBAT, MANUAL, VITAL, Label, labels
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.text import STOP, brackets, cut, masked, quote, trim

# A sentence's end, a blank line, or a line that starts afresh with a capital or "3 rats".
BREAK = re.compile(rf"{STOP}|\n(?=\n|[A-Z]|\d[\dd-]{{0,5}} [A-Za-z]{{3}})")
_VALUE_END = re.compile(rf"{BREAK.pattern}|[;|]| (?=[A-Z][A-Za-z]{{2,20}}:)")  # or an unknown "Label:"
# Where the next monster's name may start, surest first. The last two are all that one line leaves.
_HEADING_STARTS = (
    BREAK,
    re.compile(r"\n(?=.)"),
    re.compile(r"(?:[;|] ?| - )(?=[^;|]{1,80}:\s*$)"),  # "ML 8; Rats:"
    re.compile(
        r"(?<![,/]) (?!(?:Good|Evil|Neutral) )(?=(?:\d[\dd]{0,3} )?[A-Z][a-z][^;|]{0,80}$)"
    ),  # "8 Rats"
)
_LETTER = re.compile(r"[^\W\d_]")
_POINTS_IN_HEADING = re.compile(r"(?i) \(h\.?p\.?:? (\d[\d, ]{0,80})\)(?=[^\n.]*$)")  # "Chief (hp 65):"
# Fields that are printed out of the usual order, and the same with the label first.
_REORDERED = (
    (
        r"""(?: (?<=[;,|]\ ) | (?<=[:(]\ )(?=\S{1,9}\ ?HD) | (?<=\() )
        (\d[\dd+/-]{0,8}) \ ? ( HD | (?<!\(\d)hp ) (?=[;,|])  # 2 HD; 9 hp;""",
        r"\2 \1",
    ),
    (r"(?<=[;,|]\ ) (\d) \ attacks? (?= \ (?:for|at)\ \d | [;,|] | \ \( )  # 2 attacks for 1d6", r"#AT \1"),
    (r"(?<=[;|]\ ) (?:Hits|HITS) :?\ (?= \d+ (?:[,;|]|\ each) )  # Hits 9, 4; but not Hits 2 foes", "hp "),
    (
        r"""\[ ([^][]+) \] ([^][]{0,60})                # Imp [AC 7 | HD 2] Three are here
        \[ ( (?i:hit\ points|hp): [\d,\s]+ ) \]  # [hp: 9, 4, 6]""",
        r"[\3 | \1]\2.",
    ),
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
        return _parts(self.text)

    def after(self, value: str) -> str:
        """What follows the value, with its lines."""
        rest = self.text
        for word in value.split():
            rest = rest.partition(word)[2]
        return rest.lstrip(" ;,|.")


@remembered
def _parts(text: str) -> tuple[str, str]:
    value, rest = cut(text, _VALUE_END)
    return trim(value), trim(rest)


@dataclass
class Block:
    """What is printed of one monster."""

    heading: Heading
    fields: list[PrintedField]
    above: str = ""  # all the text that the heading was picked from
    prose: str = ""  # the description after the fields
    doubts: list[str] = field(default_factory=list)

    @property
    def keys(self) -> set[str | None]:
        return {field.key for field in self.fields}

    @property
    def in_manual(self) -> bool:
        return bool(self.keys & MANUAL)


@dataclass
class _Run:
    """The fields between two things that look like headings."""

    heading: str
    gap: str  # what stands before the heading
    fields: list[PrintedField] = field(default_factory=list)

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


def blocks(text: str) -> list[Block]:
    """Find each monster's heading, fields and description in clean text."""
    for pattern, usual in _REORDERED:
        text = re.sub(pattern, usual, text, flags=re.VERBOSE)
    monsters: list[Block] = []
    for block in map(_joined, _groups(_runs(_unwrapped(text)))):
        last = monsters[-1] if monsters else None
        if _is_monster(block.fields) and not (last and _describes(block, last)):
            if last:
                last.prose += block.heading.before
            monsters.append(block)
        elif last:
            figures = _printed(block.fields)
            last.prose += block.above + figures + block.prose
            if block.keys & COMBAT and not last.in_manual:
                last.doubts.append(f"{quote(f'{block.heading.name} {figures}')} is only a note")
    return monsters


def _is_monster(fields: Iterable[PrintedField | Label]) -> bool:
    keys = {field.key for field in fields}
    return len(keys & {*VITAL, *ATTACK, "THAC0"}) > 1 and bool(keys & VITAL)


def _describes(block: Block, last: Block) -> bool:
    """Whether these figures are part of the last monster's description, as its leaders' are."""
    sketchy = any(last.keys & keys and not block.keys & keys for keys in (ATTACK, {"AC"}, {"HD", "hp"}))
    signs = block.heading.in_sentence, sketchy, last.in_manual
    return sum(signs) > 1 and not block.in_manual


def _unwrapped(text: str) -> str:
    """Turn `Name (fields)` into `Name: fields.`, so that any bracket left is an aside."""
    letters = list(text)
    for start, end in brackets(text):
        if _is_monster(labels(text[start + 1 : end])):
            letters[start], letters[end] = ": ", ". "
    return "".join(letters)


def _runs(text: str) -> list[_Run]:
    """Cut at everything that may be a heading."""
    found = list(labels(text))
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
    heading = read_heading(_POINTS_IN_HEADING.sub("", first.heading))
    fields[:0] = [
        PrintedField("hp", "hp", f"{points}; ") for points in _POINTS_IN_HEADING.findall(first.heading)
    ]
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
