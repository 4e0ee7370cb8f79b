"""The limits that a server's campaigns share. A deleted one is not counted."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from hauberk.storage.documents import Change, Kind, State
from hauberk_rules import limits
from hauberk_rules.errors import Refusal


def growth(changes: Iterable[Change]) -> list[Change]:
    """Those that add a fight, a bestiary entry, or a character to someone's own."""
    return [change for change in changes if change.after and _adds(change)]


def _adds(change: Change) -> bool:
    if change.kind == "combatant":
        return bool(change.after.owner != (change.before and change.before.owner))
    return change.before is None and change.kind in ("encounter", "monster")


def check(added: Sequence[Change], campaigns: Sequence[State]) -> None:
    """Only what has grown is counted, so a server that is past a limit can play on."""
    _check_server({change.kind for change in added}, campaigns)
    if owners := {change.after.owner for change in added if change.kind == "combatant"}:
        held = _characters(campaigns)
        if any(held[owner] > limits.CHARACTERS_PER_PLAYER for owner in owners):
            raise Refusal(
                f"A player has at most {limits.CHARACTERS_PER_PLAYER} characters. Delete one first."
            )


def check_return(restored: State, others: Sequence[State]) -> None:
    """A player's own limit is left out, or any one of them could keep a campaign from coming back."""
    _check_server({kind for kind, shelf in restored.shelves.items() if shelf}, [restored, *others])


def _check_server(kinds: Container[Kind], campaigns: Sequence[State]) -> None:
    if "encounter" in kinds and sum(len(it.shelves["encounter"]) for it in campaigns) > limits.FIGHTS:
        raise Refusal(f"A server has at most {limits.FIGHTS} fights at once. End one first.")
    if "monster" in kinds and sum(len(it.shelves["monster"]) for it in campaigns) > limits.BESTIARY:
        raise Refusal(f"A server holds at most {limits.BESTIARY:,} bestiary entries. Remove some first.")
    if "combatant" in kinds and _characters(campaigns).total() > limits.CHARACTERS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.CHARACTERS_PER_SERVER:,} characters. Delete one first."
        )


def _characters(campaigns: Sequence[State]) -> Counter[str]:
    """How many each member has."""
    return Counter(one.owner for it in campaigns for one in it.shelves["combatant"].values() if one.owner)
