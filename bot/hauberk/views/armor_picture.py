"""A picture of what someone is wearing, and how worn it is."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from hauberk_rules.data.armor import BODY, SHIELD
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Piece
from hauberk_rules.ruleset import Ruleset

Box = tuple[int, int, int, int]

# The figure faces the viewer, so its right arm is on the left.
_PLACES: dict[str, Box] = {
    "head": (225, 20, 395, 170),
    "torso": (205, 180, 415, 410),
    "right-arm": (35, 180, 195, 380),
    "left-arm": (425, 180, 585, 380),
    "right-leg": (145, 420, 305, 640),
    "left-leg": (315, 420, 475, 640),
}
_SHIELD: Box = (600, 270, 780, 490)
_SCALE = 2  # drawn larger and shrunk, for smooth edges

# It brings its own dark ground, so it reads the same in either theme.
_GROUND, _BARE, _INK, _FAINT = "#23252b", "#3d414a", "#15171a", "#c3c7cf"
_SOUND, _DENTED, _WORN, _RUINED = "#7fd1a0", "#f2d66b", "#f5a15c", "#f0807a"


def figure(rules: Ruleset, who: Combatant) -> bytes:
    shield, suit = who.wearing(SHIELD), who.wearing(BODY)
    image = Image.new("RGB", ((800 if shield else 620) * _SCALE, 660 * _SCALE), _GROUND)
    pen = ImageDraw.Draw(image)
    for place, box in _PLACES.items():
        piece = who.wearing(place) or suit
        pen.rounded_rectangle(_scaled(box), (70 if place == "head" else 32) * _SCALE, _color(piece))
        if place in rules.locations:
            _label(pen, box, place.replace("-", " "), piece)
    if BODY in rules.locations:
        _label(pen, _PLACES["torso"], "body", suit)
    if shield:
        pen.rounded_rectangle(
            _scaled(_SHIELD), 88 * _SCALE, _color(shield), corners=(False, False, True, True)
        )
        _label(pen, _SHIELD, "shield", shield)
    file = BytesIO()
    image.reduce(_SCALE).save(file, "png", compress_level=3)
    return file.getvalue()


def _color(piece: Piece | None) -> str:
    if piece is None:
        return _BARE
    left = piece.points / piece.kind.points
    return _SOUND if left > 0.75 else _DENTED if left > 0.5 else _WORN if left else _RUINED


def _label(pen: ImageDraw.ImageDraw, box: Box, place: str, piece: Piece | None) -> None:
    left, top, right, bottom = _scaled(box)
    stops = piece.protection if piece else 0
    rows = [(-44, place, 28), (0, f"{piece.points}/{piece.max}" if piece else "bare", 46 if piece else 34)]
    if piece and (stops or not piece.usable):
        rows.append((42, f"stops {stops}" if stops else "ruined", 28))
    for drop, text, size in rows:
        while _font(size).getlength(text) > right - left - 12 * _SCALE:
            size -= 2
        middle = ((left + right) / 2, (top + bottom) / 2 + drop * _SCALE)
        pen.text(
            middle, text, _INK if piece else _FAINT, _font(size), anchor="mm", stroke_width=int(size > 30)
        )


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


def _scaled(box: Box) -> list[int]:
    return [edge * _SCALE for edge in box]
