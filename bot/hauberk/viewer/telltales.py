"""What a command's own options give away, since Discord shows them with a public reply."""

import re
from collections.abc import Iterable, Iterator

from hauberk_rules.combatants.groups import members
from hauberk_rules.names import fold
from hauberk_rules.turns.fight import Fight

_ASIDE = re.compile(r"\([^()]*\)\s*$")  # as in a label from autocomplete


def names_the_hidden(typed: Iterable[str], fight: Fight) -> bool:
    """Whether any of these options, shown with a public reply, would give a hidden monster away."""
    hidden, in_view = [one for one in fight.roster if one.bout.hidden], fight.in_view
    if not hidden:
        return False
    secret, open_ = (
        {fold(word) for one in each for word in (one.name, one.bout.side)} for each in (hidden, in_view)
    )

    def telltale(piece: str) -> bool:
        key = fold(_ASIDE.sub("", piece))
        if fold(piece) in ("", "all", *open_) or key in open_ or members(piece, in_view):
            return False
        return bool(members(piece, hidden)) or any(
            name.startswith(key or fold(piece)) for name in secret - open_
        )

    return any(telltale(piece) for text in typed for piece in _pieces(text))


def _pieces(text: str) -> Iterator[str]:
    """Whatever may be one name in a list, though a name may hold commas too."""
    parts = text.replace("，", ",").split(",")
    return (",".join(parts[at : at + width]) for at in range(len(parts)) for width in (1, 2, 3, 4))
