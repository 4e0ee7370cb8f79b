"""Typed abilities, checked and turned into `forms`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from hauberk_rules import limits
from hauberk_rules.abilities import forms as f
from hauberk_rules.abilities.grammar import Grammar
from hauberk_rules.abilities.words import Mark
from hauberk_rules.abilities.writing import write, write_deed
from hauberk_rules.dice.errors import Mistake
from hauberk_rules.errors import Refusal
from hauberk_rules.names import fold, tidy

T = TypeVar("T")

_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "’": "'", "‘": "'"})


def read_abilities(text: str) -> tuple[str, ...]:
    """Check some lines, with `;` between them, and return them as they are printed."""
    typed = [line for line in re.split(r"[;\n]", text) if line.strip(" .")]
    if [fold(line) for line in typed] == ["none"]:
        return ()
    if len(typed) > limits.ABILITIES:
        raise Refusal(f"A combatant has at most {limits.ABILITIES} abilities; that is {len(typed):,}.")
    abilities = list(dict.fromkeys(map(read_line, typed)))
    names = [ability.name for ability in abilities if isinstance(ability, f.Power)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"Two powers are called {twice}. Give each its own name.")
    printed = tuple(map(write, abilities))
    for line in printed:
        read_line(line)  # it may have grown too long, which must not be found out in mid-fight
    return printed


def read_spell(name: str, text: str) -> str:
    """Check what a spell does, and return it as it is printed."""
    read_deed(name, printed := write_deed(read_deed(name, text)))
    return printed


@lru_cache(maxsize=4_096)
def read_line(text: str) -> f.Ability:
    return _whole(text, Grammar.line)


@lru_cache(maxsize=1_024)
def read_deed(name: str, text: str) -> f.Power:
    """Read a power that has its name elsewhere, as a spell does."""
    return _whole(text, lambda reader: reader.power(name)) if text else f.Power(name, ())


@lru_cache(maxsize=256)
def read_terms(text: str) -> tuple[f.Modifier | Mark, ...]:
    return _whole(text, Grammar.terms)


def _whole(text: str, read: Callable[[Grammar], T]) -> T:
    if len(text) > limits.ABILITY_LENGTH:
        raise Refusal(
            f"An ability is at most {limits.ABILITY_LENGTH} characters; that one has {len(text):,}."
        )
    reader = Grammar(tidy(text).lower().translate(_PLAIN).rstrip(" ."))
    try:
        found = read(reader)
        reader.end()
    except Mistake as mistake:
        raise mistake.within(reader.text) from None
    return found
