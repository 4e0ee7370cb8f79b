"""What a command's own options give away, since Discord shows them with a public reply."""

import re
from collections.abc import Iterable

from hauberk.viewer.labels import unlabelled
from hauberk_rules.combatants.groups import members
from hauberk_rules.names import fold
from hauberk_rules.turns.fight import Fight

_ASIDE = re.compile(r"\([^()]*\)\s*$")  # as in a label from autocomplete


def names_the_hidden(typed: Iterable[str], fight: Fight) -> bool:
    """Whether any of these names, or lists of them, means a hidden monster and nobody in view."""
    hidden = [one for one in fight.roster if one.bout.hidden]
    if not hidden:
        return False
    in_view = fight.in_view
    open_ = {fold(one.name) for one in in_view}
    whole = (text for text in map(unlabelled, typed) if fold(text) not in open_)
    pieces = {unlabelled(piece) for text in whole for piece in (text, *text.replace("，", ",").split(","))}
    return any(
        members(piece, hidden) or any(fold(one.name).startswith(fold(piece)) for one in hidden)
        for piece in pieces
        if fold(piece) not in ("", "all", *open_) and not members(piece, in_view)
    )
