"""What a command's own options give away, since Discord shows them with a public reply."""

from collections.abc import Iterable

from hauberk_rules.combatants.groups import members
from hauberk_rules.names import fold
from hauberk_rules.turns.fight import Fight


def names_the_hidden(typed: Iterable[str], fight: Fight) -> bool:
    """Whether any of these options, shown with a public reply, would give a hidden monster away."""
    hidden = [one for one in fight.roster if one.bout.hidden]
    if not hidden:
        return False
    secret, open_ = (
        {fold(word) for one in each for word in (one.name, one.bout.side)} for each in (hidden, fight.in_view)
    )

    def meant(piece: str, names: set[str]) -> bool:
        return any(name.startswith(piece) or name in piece for name in names)

    pieces = {piece for text in typed for piece in (text, *text.replace("，", ",").split(","))}
    return any(
        members(piece, hidden) or meant(fold(piece), secret - open_)
        for piece in pieces
        if fold(piece) not in ("", "all", *open_) and not members(piece, fight.in_view)
    )
