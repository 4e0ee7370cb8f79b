"""What makes a statement one about somebody else, or about some of the time."""

import re

# Before a phrase, in its own clause.
_HEDGE = re.compile(
    r"""\b(?: not|no|never|cannot|unless|if|when(?:ever)?|while|until|except|who|whose|that\ are|anyone|those
    |victims?|targets?|opponents?|persons?|characters?|elves|wearer|wielder|owner|riders?
    |leaders?|chief\w*|shamans?|kings?|queens?|some|few|rare|chance|grants?|confers?|makes?|becomes?
    |that\ (?:it|they)|which\ are|lack\w*|others?(?!\ hand)|greater
    )\b | n't | \d%\ of | \b(?:that|which|may\ be)\ $""",
    re.VERBOSE,
)
_KIN = (
    r"leaders?|chief\w*|shamans?|kings?|queens?|young|larvae?|(?:fe)?males?|variet(?:y|ies)|mounts?|servants?"
    r"|pets?|eggs?|webs?"
)
# Anywhere in a sentence of a description.
_ASIDE = re.compile(
    rf"""\b(?: said\ to|rumou?r\w*|legends?|mistaken|looks?\ like|summons? )\b
    | \bmade\ (?:from|of)\ (?:its|their)\b
    | ^(?:\w+\ ){{0,2}} (?P<kin>{_KIN})\b
    | ^(?: unlike | out\ of )\b
    | ^(?:when\ |while\ )?in\ (?:\w+\ ){{0,2}} (?: (?<!natural\ )form | lair | water | \w*light )\b""",
    re.VERBOSE,
)


def hedged(text: str, name: str) -> bool:
    """Judge what leads up to a phrase, from the start of its clause."""
    clause = re.split(r", (?:and|but|while) ", text)[-1]
    return any(not _is_own(hedge[0], name) for hedge in _HEDGE.finditer(clause))


def is_aside(sentence: str, name: str) -> bool:
    """Whether it is hearsay, or tells of kin, belongings, or another place or shape."""
    return any(not _is_own(aside["kin"] or aside[0], name) for aside in _ASIDE.finditer(sentence))


def _is_own(word: str, name: str) -> bool:
    """A king's block may speak of the king."""
    own = re.findall(r"\w+", re.sub(r"f\b", "ve", name))
    return word.removesuffix("s") in {it.removesuffix("s") for it in own}
