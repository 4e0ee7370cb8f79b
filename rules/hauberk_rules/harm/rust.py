"""Riders that eat armor. They take the piece that a blow struck, or with no blow, that on the body."""

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import ArmorEaten
from hauberk_rules.gear.armor import BODY
from hauberk_rules.gear.items import Piece
from hauberk_rules.harm.damage import Hit
from hauberk_rules.scene import Scene

ESCAPE_PER_PLUS = 10  # percent


def wear_down(scene: Scene, wearer: Combatant, hit: Hit | None, points: int) -> Combatant:
    piece = _struck(wearer, hit)
    return _eat(scene, wearer, piece, points, None) if piece and scene.rules.gear_wears else wearer


def ruin_metal(scene: Scene, wearer: Combatant, hit: Hit | None) -> Combatant:
    piece = _struck(wearer, hit)
    if piece is None or piece.kind.material != "metal":
        return wearer
    chance = ESCAPE_PER_PLUS * piece.plus
    d100 = scene.face(100, lambda face: face <= chance) if chance > 0 else None
    return _eat(scene, wearer, piece, 0 if d100 and d100 <= chance else piece.points, d100)


def _struck(wearer: Combatant, hit: Hit | None) -> Piece | None:
    piece = wearer.wearing(hit.place) if hit else wearer.wearing("torso") or wearer.wearing(BODY)
    return piece if piece and piece.usable else None


def _eat(scene: Scene, wearer: Combatant, piece: Piece, points: int, d100: int | None) -> Combatant:
    scene.tell(ArmorEaten(wearer, piece, piece.less(points), d100))
    return wearer.swap(piece, piece.less(points))
