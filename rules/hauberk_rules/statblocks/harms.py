"""Lists of elements, weapons and spells, as they are printed."""

import re
from collections.abc import Collection, Iterator

from hauberk_rules.data.conditions import HARMS
from hauberk_rules.statblocks.passages import PassageMatch, special_hit

ELEMENTS = {
    "fire": "fire", "flame": "fire", "flames": "fire", "fiery": "fire", "heat": "fire", "cold": "cold",
    "ice": "cold", "frost": "cold", "lightning": "lightning", "electricity": "lightning",
    "electrical": "lightning", "electric": "lightning", "acid": "acid", "acids": "acid",
}  # fmt: skip
ELEMENT = rf"(?P<type>{'|'.join(ELEMENTS)})\b"
_HARMS = HARMS | ELEMENTS | {
    "cutting": "slashing", "sharp": "slashing", "pointed": "piercing", "poisons": "poison",
    "poisoned": "poison", "paralyzis": "paralysis", "paralyzation": "paralysis", "paralyzed": "paralysis",
    "petrifaction": "petrification", "petrified": "petrification", "charms": "charm", "charmed": "charm",
    "held": "hold", "stun": "stunning",
}  # fmt: skip
# What may stand beside a harm. Any other word narrows it, as in `normal fire` or `its own poison`.
_BESIDE = special_hit(
    "based spell spells magic magics effect effects form forms type types kind kinds sort weapon weapons "
    "energy level including e g such as like totally completely"
)
_NEARLY = {"magical", "most"}  # near enough to apply, and still left in the note
_END = re.compile(
    r"\b(?:but|unless|except|(?:al)?though|while|which|due|takes?|suffers?|half|double|is|are|can|cannot|has)\b"
)


def harms(listed: str, known: Collection[str], gleaning: PassageMatch) -> Iterator[str]:
    """Pick out the items that are plainly one of the known."""
    for item in re.split(r"[,/()&]|\b(?:and|or)\b", _END.split(listed)[0]):
        words = special_hit(item) - _NEARLY
        named = [_HARMS.get(word, "") for word in words - _BESIDE]
        if len(named) == 1 and named[0] in known:
            gleaning.words |= words
            yield named[0]
