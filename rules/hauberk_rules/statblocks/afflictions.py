"""The phrases for what a monster's blows and gaze do, and the steps that they become."""

from typing import NamedTuple

from hauberk_rules.statblocks.harms import ELEMENT
from hauberk_rules.statblocks.ranges import ROLL, ROUND


class Affliction(NamedTuple):
    named: str  # what a list of powers calls it
    outcomes: dict[str, str]  # phrases and their steps, of which the first that fits counts
    told: str = ""  # what a description must say, for a mere mention proves nothing
    guess: str = ""  # the steps if it is only named
    otherwise: str = ""  # and if it is described in words that are not understood
    when: str = "hit"
    one_blow: bool = False  # whether it goes with just one kind of blow, where none is named
    by_touch: bool = False  # whether it goes with every blow, even where it is printed after the last


SAVE = r"save(?: vs| against)? (?:\w+ ?/ ?)?"
_DICE = rf"(?P<dice>{ROLL}|(?<![\w+-])[1-9]\d?(?= ?(?:hp|hit point|point|damage|dmg)))"
_POINTS = r"hps?|hit points?|points?|automatic(?:ally)?|blunt|crushing|poison|damage|dmg|worth|blood|of|from"
EACH_ROUND = rf"{_DICE}(?: ?(?:{_POINTS}|constriction)){{0,6}}{ROUND}"
_OVER_TIME = {EACH_ROUND: "{dice} each round", rf"\({_DICE}\)": "{dice} each round"}
_LEVELS = r"(?P<n>[1-4]|one|two|three|an?) (?:(?:life|energy|experience) ){0,2}levels?"
_OR_TAKE = r"\bor (?:take |suffer )?(?:an )?(?:additional |extra )?"
_TIMED = r"(?=\d (?:\w+ )?(?:r(?:ou)?n?d|turn|hour|day|min))"
_POISON = "save poison{bonus} or "
# The Dungeon Master's Guide's classes of poison that a blow can carry.
_CLASSES = {
    "a": "15 poison", "b": "20 poison, else 1d3 poison", "c": "25 poison, else 2d4 poison",
    "d": "30 poison, else 2d6 poison", "e": "dead, else 20 poison", "f": "dead", "k": "5 poison",
    "l": "10 poison", "m": "20 poison, else 5 poison", "n": "dead, else 25 poison", "o": "held",
}  # fmt: skip

# In the steps, `bonus` is the save's, `rounds` and `lasting` a duration, `spares` any race that is immune,
# and `blow` the dice of the blow that it rides on.
AFFLICTIONS = (
    Affliction(
        r"(?:weak |strong )?(?:poison(?:ous|ed)?|venom(?:ous)?)",
        {
            **{rf"(?:type|class) {it}\b|\({it}\)": _POISON + harm for it, harm in _CLASSES.items()},
            r"(?=diseas|\bsick|\bill\b)": _POISON + "poisoned lasting",
            r"paralyz\w+": _POISON + "held{rounds}",
            r"a?sleep|\bcoma|trance|unconscious": _POISON + "asleep{rounds}",
            _OR_TAKE + EACH_ROUND: _POISON + "{dice} poison each round{lasting}",
            rf"(?:{_OR_TAKE}|poison \(){_DICE}(?! (?:r|turn|day|hour|min))": _POISON + "{dice} poison",
            r"\b(?:dies?|death|dead|deadly|kills?|killed|fatal|lethal|slain)\b": _POISON + "dead",
        },
        told=rf"{SAVE}poison|(?:type|class) [a-p] (?:poison|venom)|(?:poison|venom) \(?(?:is )?type [a-p]\b",
        guess=_POISON + "dead",
        otherwise=_POISON + "poisoned lasting",
        when="wound",
        one_blow=True,
    ),
    Affliction(
        r"paralyz(?:is|ation|es?|ing|ed)|paralytic",
        {_TIMED: "save paralysis{bonus} or held{rounds}{spares}"},
        told=rf"^(?!.*{SAVE}poison)(?=.*\bsave\b).*(?:(?<!vs )(?<!against )paralyz|paralyz\w+ or be held)",
        guess="save paralysis{bonus} or held 1d6+2 rounds{spares}",
        by_touch=True,
    ),
    Affliction(
        r"(?:energy|level|life)[ -]drain(?:ing)?|drains?(?: life)? (?:energy|levels?)"
        r"|drains?(?= \(?(?:\w+ ){1,3}levels?)|^(?:\+|plus) ?[1-4] levels?$",
        {_LEVELS: "drain {n}", r"double(?= (?:energy|level))": "drain 2"},
        told=rf"drain\w*:? (?:\w+ ){{0,6}}{_LEVELS}|levels? of energy drain",
        guess="drain 1",
    ),
    Affliction(
        r"blood[ -](?:drain|suck)(?:ing)?|(?:drain|suck)s? blood",
        _OVER_TIME,
        told=rf"^(?=.*blood)(?=.*(?:drain|suck)).*{EACH_ROUND}",
        guess="{blow} each round",
        when="wound",
        one_blow=True,
    ),
    Affliction(
        r"constrict(?:ion|s|ing)?|strangle|strangulation",
        _OVER_TIME,
        told=rf"^(?=.*(?:constrict|squeez|strangl)).*{EACH_ROUND}",
        guess="{blow} each round",
        one_blow=True,
    ),
    Affliction(
        r"petrif(?:ication|action|ies|ying|y)|turns? to stone",
        {r"(?=gaze|touch|stone|petrified)": "save petrification{bonus} or petrified"},
        told=r"(?:turn\w*|be) (?:\w+ )?(?:(?:in)?to stone|petrified)",
        guess="save petrification{bonus} or petrified",
    ),
    Affliction(r"rust(?:s|ing)?(?: metal)?|corrodes metal", {r"(?=rust|corrod)": "ruin metal"}),
    Affliction(rf"^(?:\+|plus) ?{ROLL}/round$", _OVER_TIME),
    Affliction(rf"^(?:\+|&|plus) ?{ROLL} {ELEMENT}$", {rf"{_DICE} {ELEMENT}": "{dice} {type}"}),
)
