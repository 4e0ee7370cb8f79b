"""Lists of spells as people write them: `1st: Sleep, magic missile (2); web`."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import cast

from hauberk_rules import limits
from hauberk_rules.data.spell_names import NAMES, WIZARDS_OWN, spell_key
from hauberk_rules.data.spells import SpellList
from hauberk_rules.errors import within
from hauberk_rules.model.abilities import Listed
from hauberk_rules.names import fold, tidy, valid_name

# Some names hold a comma: "power word, stun" and "darkness, 15' radius".
_BETWEEN = re.compile(
    r"[;；\n]|(?<!power word)[,，](?!\s{0,3}1[05][^,;\n]{0,7}r(?:ad|adius)?\b)", re.IGNORECASE
)
_LEAD = re.compile(r"^(?:[-•*] ?|and |(?:level \d|\d(?:st|nd|rd|th)?(?:[ -]level)?) ?(?::|[-–—)] |\.? ?$))+")
_LISTS = {"wizard": "wizard", "mage": "wizard", "priest": "priest", "cleric": "priest", "druid": "priest"}
_LIST = re.compile(rf" ?\(({'|'.join(_LISTS)})\)")
_COUNTS = tuple(
    re.compile(pattern.format(name="(?P<name>.+?)", count="(?P<count>[0-9]{1,9})"))
    for pattern in (
        r"{name}(?: x| ?[×*]) ?{count}",
        r"{name} ?[(\[][x×]? ?{count} ?[x×]?[)\]]",
        r"{name} {count} ?[x×]",
        r"{count} ?[x×]? {name}",
    )
)


def read_spells(typed: str) -> tuple[Listed, ...]:
    """Read a list, adding up what it repeats."""
    parts = [
        part for each in _BETWEEN.split(typed) if fold(part := _LEAD.sub("", tidy(each).lower()).strip(". "))
    ]
    within("The number of spells", len(parts), (1, limits.ITEMS))
    counts: Counter[tuple[str, SpellList | None]] = Counter()
    for part in parts:
        several = part.split(" and ")
        are_known = all(fold(each) and spell_key(read_spell_count(each).name) in NAMES for each in several)
        for one in map(read_spell_count, several if are_known else [part]):
            counts[one.name, one.spell_list] += one.times
    return tuple(Listed(name, _count(count), spell_list) for (name, spell_list), count in counts.items())


def read_spell_count(typed: str) -> Listed:
    """One spell of a list. The handbook's is given its usual name, and any other keeps what was typed.

    >>> read_spell_count("Melf's Acid Arrow (2)")
    Listed(name='acid arrow', times=2, spell_list=None)
    """
    text, spell_list = split_list(typed)
    counted = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTS)), None)
    name, count = (counted["name"], int(counted["count"])) if counted else (text, 1)
    usual = NAMES.get(spell_key(valid_name(name))) or NAMES.get(spell_key(name.removesuffix("s")))
    return Listed(
        usual or name, _count(count), spell_list or ("wizard" if fold(name) in WIZARDS_OWN else None)
    )


def split_list(typed: str) -> tuple[str, SpellList | None]:
    """Part a name from the list that it says it is on: `hold person (priest)`."""
    text = tidy(typed).lower()
    said = _LIST.search(text)
    return _LIST.sub("", text).strip(), cast(SpellList, _LISTS[said[1]]) if said else None


def write_spells(spells: Iterable[Listed]) -> str:
    return ", ".join(
        name + (f" ({spell_list})" if spell_list else "") + (f" x{count}" if count > 1 else "")
        for name, count, spell_list in spells
    )


def _count(count: int) -> int:
    return within("A spell's count", count, (1, 99))
