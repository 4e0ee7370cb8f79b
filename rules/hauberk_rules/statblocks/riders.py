"""Afflictions found in a block, and put on its blows.

One may be named with the damage, again under SA, and described in a line below. The description says best
what it does, and the damage field which blow it goes with.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.afflictions import AFFLICTIONS, EACH_ROUND, SAVE, Affliction
from hauberk_rules.statblocks.carriers import Carriers, blows_named
from hauberk_rules.statblocks.harms import ELEMENTS
from hauberk_rules.statblocks.memo import remembered
from hauberk_rules.statblocks.passages import Passage, PassageMatch, special_hit
from hauberk_rules.statblocks.ranges import DURATION, NUMBERS, plain_dice
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import masked, quote

_BONUS = (
    r"(?:save(?: vs \w+)?|poison|venom),? (?:is made )?\(?(?:at |with )?(?:an? )?(?:(?:bonus|penalty) of )?"
    r"(?P<after>[+-][1-6])(?![\dd]| to hit)(?: bonus| penalty)?"
    r"|(?P<before>[+-][1-6]) (?:bonus |penalty )?(?:to |on )?(?:the )?save"
)
_ELVES = r"(?:except|not|but not|non-) ?(?:for )?el(?:ves|f)|elves (?:\w+ ){0,6}?(?:immune|unaffected)"
_TIME = r"[\dd+-]+ (?:r(?:ou)?n?d|turn|hour|day|minute)s?"
_GAZE = r"\b(?:gaze|glance|looks? (?:at|upon)|looking at)\b"
_STRIKES = r"\b(?:hits?(?! di| point)|struck|attacks?|injured|wounded|venom\w*|wraps?|attach\w*|grab\w*)\b"
_NO_BLOW = (
    r"\b(?:gas\b|cloud|spore|breath|stench|odou?r|smell|scent|fragran|song|spit|spray|squirt"
    r"|arrow|dart|javelin|throws|hurls)"
)
_BARE_ROUTINE = re.compile(r"(?:[\dd+ -]+[/,])+ ?\d[^/,]*")  # "1-3/1-3/1-6 + paralysis"
# What shows that it does not simply follow each blow of every such monster.
_OTHERWISE = re.compile(
    rf"""{_NO_BLOW} | ^(?!.*gaze).*within\ \d+\ ?[f']
    | \b(?: immun|resist|unaffected|cure|neutraliz|as\ if|reflect|mirror|cannot      # it is a defence
    | swallow|inside|eat(?:s|en|ing)?\b|ingest|drink|aura|sight\b|spells?\b|ray\b    # or by other means
    | few\b|some\b|greater\b|again\b|natural\ \d|maximum|both\ \w+\ hit  # or only at times
    | \b(?:once|twice|times)\ (?:a|per)\ day | \broll\ of\ \d
    | \b(?:who|that)\ (?:hits|bites|strikes|attacks)\ (?:it|them|one)\b
    | ^(?:it|they)\ (?:[\w ]+\ and\ )?(?:gets?|gains?|has|have)\ (?:an?\ )?\+\d  # its own bonus to saves
    | \d+%\ (?:of|chance) | asleep,|sleeping|unconscious\ victim
    | (?:no\ |non-?|not\ )(?:poison|venom|paraly|drain|constrict) )""",
    re.VERBOSE,
)


class _Finding(NamedTuple):
    gleaning: PassageMatch
    steps: str
    guessed: bool = False
    vague: bool = False  # what it does is left to the GM

    @property
    def passage(self) -> Passage:
        return self.gleaning.passage


def riders(sheet: Sheet, found: list[Passage], carriers: Carriers) -> Iterator[str]:
    offensive = [it for it in found if it.key not in ("SD", "SW", "MR") and not _OTHERWISE.search(it.text)]
    spares = " except elves" * any(re.search(_ELVES, passage.text) for passage in found)
    in_manual = sheet.block.in_manual
    for kind in AFFLICTIONS if offensive else ():
        findings = [it for passage in offensive if (it := _find(kind, passage, in_manual))]
        if not any(_follows_a_blow(kind, finding.passage) for finding in findings):
            continue
        best = min(findings, key=lambda finding: (finding.guessed, finding.vague))
        agreed = [it for it in findings if it.steps == best.steps or it.guessed]
        with_damage = [it for it in findings if it.passage.blows is not None]
        sources = [it.passage for it in findings if it is best or it.passage.key]
        for finding in with_damage or [best]:
            chosen = best if finding.guessed else finding
            lines = list(_lines(sheet, kind, chosen.steps, [finding.passage, *sources], carriers))
            for line in (line.replace("{spares}", spares) for line in lines):
                if chosen.guessed:
                    sheet.assume(f"“{line}” is a guess")
                yield line
            for spent in (finding, *agreed) if lines else ():
                spent.gleaning.apply()


def _follows_a_blow(kind: Affliction, passage: Passage) -> bool:
    """Or a gaze. A saving throw in a description may be against anything."""
    if passage.key or re.match(rf"(?:{kind.named})(?::|$)", passage.text):
        return True
    struck = re.search(f"{_GAZE}|{_STRIKES}", passage.text) or blows_named(f"{passage.before} {passage.text}")
    return bool(struck and not re.search(_NO_BLOW, passage.before))


def _find(kind: Affliction, passage: Passage, in_manual: bool) -> _Finding | None:
    gleaning, text = PassageMatch(passage), passage.text
    named = gleaning.take(rf"(?<![a-z])(?:{kind.named})(?![a-z])")
    listed = named and (passage.key or (named[0] == text and not in_manual))
    titled = named and text.startswith(f"{named[0]}:")
    # Damage for each round is often told a sentence after what causes it.
    told = kind.told and re.search(kind.told, f"{passage.before} {text}" if _is_per_round(text) else text)
    if not (listed or titled or told):
        return None
    bonus = gleaning.take(_BONUS) or re.search(_BONUS, passage.after.partition(". ")[0])
    for detail in (
        _GAZE,
        rf"{SAVE}(?:poison|paralyz\w+|petrif\w+)|\bsave\b",
        *[_ELVES] * ("{spares}" in kind.guess),
    ):
        gleaning.take(detail)
    figures = {"bonus": f" {bonus['after'] or bonus['before']}" if bonus else ""}
    figures |= {"blow": "{blow}", "spares": "{spares}"}  # which are known later
    plain = (
        not listed or not special_hit(re.sub(_TIME, "", masked(text))) - gleaning.words
    )  # and not `poison needle`
    for phrase, steps in kind.outcomes.items():
        if (match := gleaning.take(phrase)) and (plain or match[0]):
            try:
                return _Finding(gleaning, steps.format(**figures, **_figures(match, steps, gleaning)))
            except Refusal:  # dice that cannot be rolled
                return None
    if plain and kind.otherwise and special_hit(text) - gleaning.words:
        return _Finding(PassageMatch(passage), kind.otherwise.format(**figures), vague=True)
    if plain and kind.guess and (listed or told or not passage.before):
        return _Finding(gleaning, kind.guess.format(**figures), guessed=True)
    return None


@remembered
def _is_per_round(text: str) -> bool:
    return bool(re.search(EACH_ROUND, text))


def _figures(match: re.Match[str], steps: str, gleaning: PassageMatch) -> dict[str, str]:
    """A time in turns or longer outlasts the fight, so it has no count."""
    parts = match.groupdict()
    time = gleaning.take(DURATION) if "{rounds}" in steps or "{lasting}" in steps else None
    rounds = f" {plain_dice(time[1])} rounds" if time else ""
    count = parts.get("n", "")
    return {
        "dice": plain_dice(parts["dice"]) if "dice" in parts else "",
        "type": ELEMENTS.get(parts.get("type", ""), ""),
        "n": count if count.isdigit() else NUMBERS.get(count, "1"),
        "rounds": rounds,
        "lasting": rounds and f" for{rounds}",
    }


def _lines(
    sheet: Sheet, kind: Affliction, steps: str, sources: list[Passage], carriers: Carriers
) -> Iterator[str]:
    """Put the steps on the blows that carry them. An attack that is not in the routine becomes a power."""
    first, said = sources[0], " ".join(passage.text for passage in sources)
    words = blows_named(first.text) or blows_named(said) or blows_named(first.before)
    places = first.blows or carriers.called(words)
    trails = first.blows is not None and _BARE_ROUTINE.fullmatch(masked(sheet.get("Dmg")))
    if kind.by_touch and trails and set(words) <= {"touch"}:
        places = carriers.all
        sheet.assume(f"{quote(first.printed)} is taken to go with every blow")
    if not first.blows and re.search(_GAZE, said):
        yield f"gaze: {steps}"
    elif places or not (carriers.lack(words) or (first.blows == () and carriers.any)):
        if not places and carriers.differ and (kind.one_blow or (len(words) == 1 and words != ["touch"])):
            places = carriers.likeliest()
            sheet.assume(f"{quote(first.printed)} is taken to go with the {carriers.dice(places)} blow")
        steps = steps.replace("{blow}", carriers.dice(places))
        for blow in carriers.names(places, words[0] if len(words) == 1 else ""):
            yield f"on {blow and f'{blow} '}{kind.when}: {steps}"
    elif "{blow}" not in steps and any(passage.key for passage in sources):
        yield f"{words[0] if words else 'touch'} (attack roll): {steps}"
