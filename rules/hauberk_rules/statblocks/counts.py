"""The number of attacks, and which damage goes with each."""

import re
from collections.abc import Sequence, Set

from hauberk_rules import limits
from hauberk_rules.errors import within
from hauberk_rules.model import replace
from hauberk_rules.statblocks.blows import PrintedBlow, Routine, singular
from hauberk_rules.statblocks.damage import choices
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.ranges import NUMBERS
from hauberk_rules.statblocks.sheet import PrintedRider, Sheet

RATE = re.compile(
    r"""(\d) (?: / | \ per\  | \ every\  ) ([1-4]) (?:\ ?r(?:ou)?n?ds?\b)?  # 3/2, or 1 per 2 rounds
    (?! [\d/] | \ ?(?!or\b|with\b)[a-z]{3} )                              # but not 1/1/1 or 2/1 bite""",
    re.VERBOSE,
)
_VARIABLE = re.compile(
    r"""(\d{1,3}) (?:
        \ ?[-+]\ ?\d+ (?!\ ?[a-z]{3})  # 3 + 1, but not 3 + 1 tail
      | [d-]\d+ | \ to\ \d+           # 1d4, 1-4 or 1 to 4
      | \ ?\(\ ?\d+\)                 # 1 (3)
      | \ or\ \d+ (?=\ x)             # 1 or 2 x claw
    )""",
    re.VERBOSE,
)
_PLUS_ANOTHER = re.compile(r"(?<=[a-z]) ?(?:\+|plus) ?(?=\d (?!with)[a-z]{3})")  # "2 claws + 1 bite"


def read_counts(sheet: Sheet) -> Sequence[Routine]:
    """Read each choice in `#AT` as so many blows of each name."""
    text = " ".join(NUMBERS.get(word.lower(), word) for word in sheet.get("#AT").split())
    if rate := RATE.match(text):
        text = f"{max(1, int(rate[1]) // int(rate[2]))}{text[rate.end() :]}"
        if rate[1] < rate[2] or rate[2] > "2":
            sheet.doubt("#AT", f"read as {text[0]}")
    elif variable := _VARIABLE.match(text):
        text = variable[1] + text[variable.end() :]
        sheet.doubt("#AT", f"read as {variable[1]}")
    elif text.lower() in ("varies", "variable"):
        sheet.doubt("#AT", "read as a blow for each damage listed")
        return []
    counted = choices(_PLUS_ANOTHER.sub(",", text))
    if len(counted) > 1 or any(blow.rest for blows in counted for blow in blows):
        sheet.keep("#AT")
    return [[_count(blow) for blow in blows] for blows in counted]


def _count(blow: PrintedBlow) -> PrintedBlow:
    """The 1 of `claw (1)` is damage, but that of `1 (claw)` is a count."""
    return replace(blow, times=int(blow.dice), dice="") if blow.dice.isdigit() else blow


def by_name(sheet: Sheet, counted: Sequence[Routine], damage: Sequence[Routine]) -> Routine:
    """Pair `2 claws, 1 bite + hug` with `1d4 claw, 1d6 bite, 2d8 hug`. Empty if the names do not tell."""
    pool = [blow for at, blows in enumerate(damage) for blow in blows if blow.dice or not at]
    mentioned = _stems(sheet.get("#AT"))
    for counts in counted:
        if not any(_best(count, pool) for count in counts if count.name):
            continue
        unused = list(pool)
        routine = [blow for count in counts for blow in _take(sheet, count, unused, pool)]
        if any(blow.dice for blow in routine):
            for blow in unused:
                sheet.keep("Dmg")
                sheet.riders.append(PrintedRider(f"{blow.dice} {blow.words}".strip()))
                if blow.dice and not (counted[1:] or damage[1:] or _stems(blow.words) & mentioned):
                    sheet.doubt("Dmg", f"#AT has no blow for the {blow.dice}")
            return routine
    return []


def _take(sheet: Sheet, count: PrintedBlow, unused: list[PrintedBlow], pool: Routine) -> Routine:
    """Take a count's damage from the unused: that of its name, or else the first that nothing names."""
    namesakes = [blow for blow in pool if _stems(blow.name) & _stems(count.name)]
    spare = [blow for blow in unused if not _stems(blow.words) & _stems(sheet.get("#AT"))]
    fits = _best(count, unused) or _best(count, namesakes) or spare[:1]
    listed = sum(blow.times for blow in fits) == count.times
    if not listed and count.times > 1 and len({blow.dice for blow in fits}) > 1:
        sheet.doubt("Dmg", f"each {count.name} is read as {fits[0].dice}")
    taken = []
    for blow in fits if listed else fits[:1]:
        if blow in unused:
            unused.remove(blow)
        rest = blow.rest.removesuffix(singular(count.name)).strip()  # "1d6 + poison sting"
        times = blow.times if listed else count.times
        taken.append(replace(blow, times=times, name=blow.name or count.name, rest=rest))
    return taken or [count]


def _best(count: PrintedBlow, blows: Routine) -> Routine:
    """Find the blows that share the most words with a count's name."""
    shared = [len(_stems(count.name) & _stems(blow.words)) for blow in blows]
    return [blow for blow, words in zip(blows, shared, strict=True) if words == max(shared) > 0]


@remembered
def _stems(text: str) -> Set[str]:
    """Enough of each word to match `stingers` with `sting`."""
    return {singular(word)[:4] for word in re.findall(r"[^\W\d]{3,}", text.lower())} - {"see", "belo", "per"}


def by_place(sheet: Sheet, counted: Sequence[Routine], blows: Routine) -> Routine:
    """Pair `2 claws/1 bite` with `1d4/1d8` or `1d4/1d4/1d8`, and `2` with `1d6`."""
    if not counted or not any(count.times for count in counted[0]):
        return blows
    each = singly(blows)
    agreeing = (counts for counts in counted if each[1:] and sum(c.times for c in counts) == len(each))
    counts = next(agreeing, counted[0])
    names = [count.name for count in singly(counts)]
    if len(each) == len(counts):
        each = [blow for blow, count in zip(each, counts, strict=True) for _ in range(count.times)]
    elif len(each) < len(names):
        if each[1:]:
            sheet.doubt("Dmg", f"#AT gives {len(names)} attacks, so the first is repeated")
        each = each[:1] * (len(names) - len(each)) + each
    elif any(blow.dice for blow in each[len(names) :]):
        sheet.doubt("Dmg", f"#AT allows only the first {len(names)}")
    elif len(each) > len(names):
        sheet.keep("Dmg")
        sheet.riders += [PrintedRider(blow.words) for blow in each[len(names) :]]
    return [replace(blow, name=blow.name or name) for blow, name in zip(each, names, strict=False)]


def singly(blows: Routine) -> list[PrintedBlow]:
    within("The number of attacks", sum(blow.times for blow in blows), (0, limits.BLOWS))
    return [replace(blow, times=1) for blow in blows for _ in range(blow.times)]
