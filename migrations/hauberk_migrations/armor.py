"""Database format 0001 and exports of version 1 gave every kind of armor the columns of every ruleset."""

from typing import Any

_METAL = ("copper", "copper shield", "buckler", "small shield", "medium shield", "body shield")


def with_typed_armor(carrier: Any, ruleset: str) -> Any:
    """A combatant, or an export's gear. What is not of that shape is left for its reader to refuse."""
    match carrier:
        case {"armor": list(pieces)}:
            return carrier | {"armor": [_typed_piece(piece, ruleset) for piece in pieces]}
    return carrier


def typed_kind(kind: dict[str, Any], ruleset: str) -> dict[str, Any]:
    """Say how it works, and keep only the figures of that way. What rusts becomes metal."""
    figures: dict[str, Any]
    if ruleset == "hiveworld":
        works, figures = "stepped", {"steps": []}
    elif kind.get("place") == "shield":
        works, figures = "parrying", {"parries": [0, 0]}
    else:
        works, figures = "rated", {"rating": 0, "evasion": 0}
    kept = ("name", "points", "place", "material", "natural", "stops_missiles", *figures)
    metal = {"material": "metal"} if works != "rated" and kind.get("name") in _METAL else {}
    return {"works": works} | figures | metal | {key: kind[key] for key in kept if key in kind}


def _typed_piece(piece: Any, ruleset: str) -> Any:
    match piece:
        case {"kind": dict(kind)} if "works" not in kind:
            return piece | {"kind": typed_kind(kind, ruleset)}
    return piece
