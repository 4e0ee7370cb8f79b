"""What a block prints beyond its figures, sorted but not interpreted."""

import re

from msgspec import Struct

from hauberk_rules.statblocks.text import trim

FIELDS = ("SA", "SD", "SW", "Special", "MR", "ML", "XP", "SV")

# A labelled line runs to the next one, or to the end of its paragraph.
_LABEL = r"[A-Z][\w /'’()-]{1,40}"
_TRAIT = re.compile(rf"^({_LABEL}): ?(.+(?:\n(?!{_LABEL}:).+)*)", re.MULTILINE)


class Rider(Struct, frozen=True):
    """Words printed with the damage, such as `+ poison`."""

    text: str
    blows: tuple[int, ...] = ()  # places in the routine, from 0; none if it goes with no damaging blow


class Specials(Struct, frozen=True):
    fields: dict[str, str] = {}  # those of FIELDS that are printed; XP is that of the hit dice chosen
    riders: tuple[Rider, ...] = ()
    traits: tuple[tuple[str, str], ...] = ()  # the label and text of each labelled line


def traits(prose: str) -> tuple[tuple[str, str], ...]:
    """Find lines such as `Poison: Causes death in 1 turn`."""
    return tuple((label, trim(text)) for label, text in _TRAIT.findall(prose))
