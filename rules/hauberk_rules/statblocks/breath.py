"""A breath weapon, whose damage, element and uses may each be printed in a different place."""

import re
from contextlib import suppress

from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks.harms import ELEMENTS
from hauberk_rules.statblocks.hedges import hedged
from hauberk_rules.statblocks.passages import Passage, PassageMatch, plain
from hauberk_rules.statblocks.ranges import DURATION, ROLL, plain_dice
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.worth import is_basic

_TYPES = ELEMENTS | {"steam": "fire"} | dict.fromkeys(("chlorine", "toxic", "poison", "poisonous"), "poison")
_COLORS = {
    "red": "fire", "gold": "fire", "white": "cold", "silver": "cold", "blue": "lightning",
    "bronze": "lightning", "black": "acid", "copper": "acid", "green": "poison",
}  # fmt: skip
_TIMES = {"once": "1", "one": "1", "twice": "2", "two": "2", "thrice": "3", "three": "3"}
# Breath that does no damage.
_EFFECTS = {
    r"petrif\w+|to stone": "save petrification or petrified",
    r"breath or die\b": "save breath or dead",
    r"sleep(?:-inducing)? gas": "save breath or asleep{rounds}",
    r"fear gas": "save breath or afraid{rounds}",
    r"paralyz\w+ gas": "save breath or held{rounds}",
}
_ELSEWHERE = ("special", "see below")  # all that a manual may print for a dragon's special attacks

_TYPE = rf"(?<!vs )(?<!immune to )\b({'|'.join(_TYPES)})\b"
_SAVE = r"save(?: vs| against)?(?: dragon)?(?: breath(?: weapons?)?)?"
_BREATHES = re.compile(
    rf"""\bbreath (?: \ weapon | $ | : | \ \( | \ is\ an?\b | \ for | \ {ROLL} )
    | (?: \d | {"|".join(_TYPES)} | petrif\w+ ) \ breath\b
    | \bbreathe?s?\ (?:\S+\ ){{0,4}} (?: {"|".join(_TYPES)} | cone | cloud )\b""",
    re.VERBOSE,
)
_NO_DAMAGE = r"['\"”]| ?(?:ft|feet|r(?:ou)?n?d|turn|time|min|hour|day|on |in )"
_PER_DIE = r"(?: [a-z]+){0,3}? (?:per|for) (?:each )?(?:hd|hit dic?e)"
_DAMAGE = rf"((?>{ROLL})|(?<=\()\d{{1,3}}(?= ?hp\b))(?!{_NO_DAMAGE})({_PER_DIE})?"
_HIT_POINTS = r"equal to (?:\S+ ){0,4}(?:hit points|hp)"
_HIT_DICE = r"damage equal to (?:\S+ ){0,3}hit dice|\b1 (?:hp|point) (?:of damage )?per (?:hd|hit die)"
_USES = rf"\b([1-9]|{'|'.join(_TIMES)})(?: ?x| times?)?(?: ?/ ?| per | a | each )day"


class _Account:
    """All that is said of the breath."""

    def __init__(self, passages: list[Passage]) -> None:
        self.gleanings = list(map(PassageMatch, passages))

    def first(self, pattern: str) -> re.Match[str] | None:
        return next(filter(None, (gleaning.take(pattern) for gleaning in self.gleanings)), None)

    def dice(self) -> str:
        if self.first(_HIT_DICE):
            return "1 per level"
        if not self.first(_HIT_POINTS) and (printed := self.first(_DAMAGE)):
            with suppress(Refusal):
                return plain_dice(printed[1]) + " per level" * bool(printed[2])
        return ""

    def effect(self) -> str:
        for phrase, steps in _EFFECTS.items():
            if self.first(phrase):
                time = self.first(DURATION)
                with suppress(Refusal):
                    return steps.format(rounds=f" {plain_dice(time[1])} rounds" if time else "")
        return ""

    def apply(self) -> None:
        for gleaning in self.gleanings:
            gleaning.take(rf"{_SAVE}(?: for half)?")
            gleaning.take(r"breathe?s?(?: weapon)?")
            gleaning.apply()


def breath(sheet: Sheet, monster: Monster, found: list[Passage]) -> list[str]:
    """A dragon's does its hit points, three times a day, unless the block says otherwise."""
    name = monster.name.lower()
    dragon = bool(re.search(r"\b(?:dragon|drake|wyrm)s?\b", name))
    color = next((_COLORS[word] for word in re.findall(r"\w+", name) if dragon and word in _COLORS), "")
    found = [passage for passage in (*found, *_in_routine(sheet)) if passage.key not in ("SD", "SW")]
    about = {
        it for it in found if _is_about_it(it, name) or (color and it.key == "SA" and it.text in _ELSEWHERE)
    }
    if not about or any("breath" in attack.name.lower() for attack in monster.attacks):
        return []
    follow_ups = {sentence for passage in about for sentence in passage.after.split(". ")}
    account = _Account([it for it in found if it in about or it.text.rpartition(": ")[2] in follow_ups])
    times, dice, own_points = account.first(_USES), account.dice(), account.first(_HIT_POINTS)
    uses = _TIMES.get(times[1], times[1]) if times else "3" * dragon
    steps = "" if dice or own_points or color else account.effect()
    guessed = (dragon and not times) or not (dice or steps or own_points)
    if not steps:
        if not (dice or own_points or (dragon and any(it.key or "weapon" in it.text for it in about))):
            return []
        type_ = _TYPES[typed[1]] if (typed := account.first(_TYPE)) else color
        current = re.search("current|remaining", own_points[0]) if own_points else is_basic(sheet)
        amount = dice or ("current hp" if current else "max hp")
        steps = f"{amount} {type_}".strip() + ", save breath for half"
    line = f"breath (area{uses and f', {uses} uses'}): {steps}"
    if guessed:
        sheet.assume(f"“{line}” is a guess")
    account.apply()
    return [line]


def _in_routine(sheet: Sheet) -> list[Passage]:
    """The routine may offer it as a choice, which is no rider."""
    routine = plain(f"{sheet.get('Dmg')}, {sheet.get('#AT')}")
    return [Passage(it, it, "Dmg") for it in re.findall(rf"(?:{ROLL} )?breath\b(?: \([^()]*\))?", routine)]


def _is_about_it(passage: Passage, name: str) -> bool:
    text = re.sub(_SAVE, "", passage.text)
    match = _BREATHES.search(text)
    otherwise = re.search(r"immun|resist|unharmed|unaffected|half damage from|hold|water|\bbad\b|foul", text)
    return bool(match and not otherwise and not hedged(text[: match.start()], name))
