"""What a block takes from the starter of the same name."""

import re

from hauberk_rules.data.monsters import Monster
from hauberk_rules.statblocks.fields import LISTS, Fields
from hauberk_rules.statblocks.findings import Finding, checked, kind_of
from hauberk_rules.statblocks.kinds import well_known
from hauberk_rules.statblocks.labels import is_movement
from hauberk_rules.statblocks.passages import NOTHING, Passage
from hauberk_rules.statblocks.phrases import scan
from hauberk_rules.statblocks.routines import write_routine
from hauberk_rules.statblocks.special_attacks import Blows, cause_of
from hauberk_rules.statblocks.weapons import WeaponNames

_DENIED = re.compile(r"(?i)\b(?:no|not|non|never|lacks?|lacking|without|lost|full)\b|n['’]t\b")
_DEFENSES = ("immune", "half", "needs", "regen")


def fill_in(fields: Fields, known: Monster, weapons: WeaponNames) -> None:
    """It has its usual figures, where the block leaves them out."""
    armed = fields.block.keys & {"Dmg", "#AT", "Weapon"} or weapons.find(fields.description)
    usual = {
        "AC": not fields.get("AAC") and str(known.ac),
        "HD": known.hd,
        "Dmg": not armed and (known.weapon or write_routine(known.attacks)),
    }
    if only_points := fields.block.keys == {"hp"}:
        usual |= {
            "SZ": known.size,
            "ML": f"{known.morale} (2d10)" if known.morale else "",
            "XP": str(known.xp),
        }
    if missing := {key: figure for key, figure in usual.items() if figure and not fields.get(key)}:
        fields.values |= missing
        which = "other figures" if only_points else " and ".join(missing)
        fields.assume(f"it has the usual {known.name}'s {which}")


def with_usual_lines(
    fields: Fields, known: Monster, findings: list[Finding], printed: list[Passage], blows: Blows
) -> list[Finding]:
    """Its usual lines fill in for what is not printed, or only named. If in any doubt, they are suggested."""
    heading = fields.block.heading
    if same := well_known(heading.name) is known and not heading.guessed:
        _settle(fields, known, findings)
    told = {kind_of(it.line) for it in findings if not it.bare} - {"undead"}
    told |= {"move"} if not same or any(is_movement(it.word) for it in fields.block.fields) else set()
    usual: list[Finding] = []
    for line in known.abilities:
        if kind_of(line) in told or re.fullmatch(r"[+-]\d+ (?:hit|damage|defense)", line):  # in its figures
            continue
        named = [source for it in findings if kind_of(it.line) == kind_of(line) for source in it.sources]
        doubted = not same or _may_differ(line, fields, known, findings, printed)
        doubted |= not named and _may_lack(line, fields, printed)
        line, fits = _on_its_blows(line, known, blows)
        usual.append(Finding(line, named or [Passage(f"the usual {known.name}", "")], fits and not doubted))
    if taken := [checked(it.line) for it in usual if it.sure]:
        mixed = any(it.sure for it in findings)
        which = f"“{'; '.join(filter(None, taken))}” is" if mixed else "its abilities are"
        fields.assume(f"{which} taken from the usual {known.name}")
    filled = {kind_of(it.line) for it in usual}
    return [*(it for it in findings if not (it.bare and kind_of(it.line) in filled)), *usual]


def _settle(fields: Fields, known: Monster, findings: list[Finding]) -> None:
    """A printed ability that leaves a detail open works as the usual one does."""
    for line in known.abilities:
        for it in (it for it in findings if kind_of(it.line) == kind_of(line)):
            if it.likely and (not it.bare or _is_other_breath(line, fields, known)):
                it.sure, it.bare = True, False
                fields.assume(f"“{checked(it.line)}” is taken to work as the usual {known.name}'s does")
            elif kind_of(line) == "regen" and " unless " in line and not (it.bare or " unless " in it.line):
                it.line += line[line.index(" unless ") :]
                fields.assume(f"what stops its regeneration is taken from the usual {known.name}")


def _is_other_breath(line: str, fields: Fields, known: Monster) -> bool:
    """A breath's damage goes by age, and by the edition."""
    return "breath" in line and "petrif" not in line and known.hd != fields.get("HD")


def _may_lack(line: str, fields: Fields, printed: list[Passage]) -> bool:
    if kind_of(line) in ("move", "undead"):
        return False
    field = fields.get("SA" if ":" in line else "MR" if kind_of(line) == "magic" else "SD")
    denied = any(_DENIED.search(it.printed) for it in printed if it.key in LISTS or _is_unread(it))
    return denied or field.lower() in NOTHING or "spell," in line  # not every one of that name has the spell


def _may_differ(
    line: str, fields: Fields, known: Monster, findings: list[Finding], printed: list[Passage]
) -> bool:
    """What is printed and not understood, or is not usual, may be this monster's own version of the line."""
    unread = {it.key for it in printed if _is_unread(it) and not scan(it.text).lines}
    if ":" not in line:
        return "SD" in unread and kind_of(line) in _DEFENSES
    own = {kind_of(it.line) for it in findings if ":" in it.line and (not it.bare or it.line[:3] == "on ")}
    other = unread - {"SD", "SW", "MR"} or own - {*map(kind_of, known.abilities)}
    return bool(other) or _is_other_breath(line, fields, known)


def _is_unread(passage: Passage) -> bool:
    """Whether it bears on a fight, in words that are not all understood."""
    found = scan(passage.text)
    listed = passage.key in LISTS and passage.text.lower() not in (*NOTHING, "special")
    harms = cause_of(found.parts) not in ("", "afraid", "dead") or found.parts.keys() & {"saved", "blow"}
    return not found.whole and bool(listed or harms or found.lines or (found.guessed and not found.parts))


def _on_its_blows(line: str, known: Monster, blows: Blows) -> tuple[str, bool]:
    """Name a rider's blow as this block does, and say whether it is surely the same one."""
    if not blows.wound(()):
        line = line.replace("wound:", "hit:")
    blow = next((it.name for it in known.attacks if re.match(f"on (both )?{it.name or '$'}", line)), "")
    if not blow:
        return line, True
    if places := blows.called(blow):
        return line.replace(blow, blows.names(places, always=True)[0], 1), True
    alike = len(known.attacks) == len(blows.all) and not blows.named
    places = tuple(at for at in blows.all if alike and known.attacks[at].name == blow)
    both = line.startswith("on both")
    sure = bool(places) or not (blows.differ or blows.named or both)
    places = places or (blows.pair() if both else blows.likeliest())
    return line.replace(blow, blows.names(places, blow, always=both)[0] or blow * both, 1), sure
