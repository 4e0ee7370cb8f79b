"""A block that offers a choice of hit dice, narrowed to one of them."""

import re

from hauberk_rules.errors import Refusal, within
from hauberk_rules.names import either
from hauberk_rules.statblocks.ranges import HP
from hauberk_rules.statblocks.sheet import Sheet
from hauberk_rules.statblocks.text import quote

_ONE = r"\d\d?(?:\+\d\d?)?(?![\dd])"  # 4 or 4+1
_CHOICE = re.compile(
    rf"""(?!1/[2-8]\b) (?P<least>{_ONE}) (?:
        (?: \ ?-\ ? | \ to\  ) (?P<most>{_ONE})        # 4-7
      | (?: (?: ,?\ or\  | ,\ ? | / | \  ) {_ONE} )+  # 8, 12, or 16
      | (?P<open> \ or\ (?:more|higher) | \+$ )       # 12 or more
    ) (?!\ ?{HP})                                     # but not 1-4 hp""",
    re.VERBOSE,
)
_FOR_SOME = re.compile(
    r"""(?<![^)]) ([^()]+)                            # 15
    \( (\d\d?) (?:\+\d+)?                             # (5
    (?: (?:-|\ to\ |\ or\ ) (\d\d?) (?:\+\d+)? )?     # -6
    \ ? (?:HD|(?i:hit\ dic?e)) \)                     # HD)""",
    re.VERBOSE,
)
_VARYING = ("THAC0", "XP", "AC", "#AT", "Dmg")
_MOST = 99


def _offered(sheet: Sheet) -> list[str]:
    """List the hit dice of `4-7`, `8, 12, or 16` or `12 or more`. There are none in `3` or `1-1`."""
    if not (match := _CHOICE.match(sheet.get("HD"))):
        return []
    if not (match["most"] or match["open"]):
        return sorted(re.findall(_ONE, match[0]), key=_dice)
    least, last = match["least"], match["most"] or str(_MOST)
    if _dice(last) <= _dice(least):
        return []
    plus, alike = least.partition("+")[2], all(re.fullmatch(r"(\d+)\+\1", end) for end in (least, last))
    between = range(_dice(least) + 1, _dice(last))
    return [least, *(f"{dice}+{dice if alike else plus}".rstrip("+") for dice in between), last]


def narrow(sheet: Sheet, wanted: str | None, advice: str = "") -> bool:
    """Leave one number of hit dice, and the figures that go with it. Say whether there was a choice."""
    if not (choices := _offered(sheet)):
        return False
    hd = _choose(sheet, choices, wanted, advice)
    sheet.keep("HD")
    for key in filter(sheet.get, _VARYING):
        figure = _figure(sheet, key, choices, hd)
        if figure is None and key in ("THAC0", "XP") and wanted and hd != choices[0]:
            figure = ""  # a lone figure is the weakest's
        if figure is not None:
            sheet.keep(key)
            sheet.values[key] = figure
    sheet.values["HD"] = hd
    return True


def _choose(sheet: Sheet, choices: list[str], wanted: str | None, advice: str) -> str:
    if wanted:
        for hd in choices:
            if wanted in (hd, str(_dice(hd))):
                return hd
        some = either(choices) if len(choices) < 5 else f"from {choices[0]} to {choices[-1]}"
        raise Refusal(f"HD {quote(sheet.get('HD'))} does not offer {quote(wanted)}. Choose {some}.")
    if known := re.match(r"\d{1,4}(?![\dd-])", sheet.get("hp")):
        hd = min(choices, key=lambda hd: abs(_dice(hd) * 4.5 - int(known[0])))
        sheet.doubt("HD", f"read as {hd}, going by its hit points")
        return hd
    sheet.doubt("HD", f"read as {choices[0]}{advice}")
    return choices[0]


def _figure(sheet: Sheet, key: str, choices: list[str], hd: str) -> str | None:
    """Pick from `17 (4 HD), 15 (5-6 HD)`, or from a list as long as that of the hit dice."""
    text = sheet.get(key)
    for figure, least, most in _FOR_SOME.findall(text):
        if int(least) <= _dice(hd) <= int(most or least):
            return re.sub(r"^[,;/ ]*(?:or )?", "", figure).strip()
    if key not in ("THAC0", "XP"):
        return None
    listed: list[str] = re.findall(r"(?<!\d)-?\d+(?:,\d{3})*", text)
    if len(listed) == len(choices) and not re.search(r"[a-z]{2}", text.replace("or", "").replace("to", "")):
        return listed[choices.index(hd)]
    return "" if key == "THAC0" and len(listed) != 1 else None  # the hit dice will give it


def _dice(hd: str) -> int:
    return within("Hit dice", int(hd.partition("+")[0]), (0, _MOST))
