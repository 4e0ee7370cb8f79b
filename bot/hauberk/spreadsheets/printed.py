"""A monster's cells, read together as the fields of a stat block."""

import re
from collections.abc import Mapping

from hauberk.spreadsheets.layout import Findings
from hauberk_rules import limits
from hauberk_rules.data.monsters import Monster
from hauberk_rules.model import replace
from hauberk_rules.model.items import Weapon
from hauberk_rules.statblocks import read_fields
from hauberk_rules.statblocks.text import clipped

# Each column, and the label that the reader knows it by.
_FIGURES = {
    "class": "Class", "level": "Level", "ac": "AC", "hd": "HD", "hp": "hp", "thac0": "THAC0",
    "attacks": "#AT", "damage": "Dmg", "size": "SZ",
}  # fmt: skip
SPECIALS = {
    "special attacks": "SA", "special defenses": "SD", "special": "Special", "magic resistance": "MR",
    "morale": "ML", "xp": "XP", "save": "SV",
}  # fmt: skip
PROSE = ("abilities", "note", "description")  # abilities only if they cannot be read


def read(findings: Findings, cells: Mapping[str, str], weapon: Weapon | None) -> Monster:
    """Read a row, and note its doubts. `weapon` is what its weapon column names."""
    name = cells.get("name", "")[: limits.NAME_LENGTH]  # which its own column checks
    fields = {label: cells[column] for column, label in (_FIGURES | SPECIALS).items() if column in cells}
    for label in fields.keys() & {"MR", "ML", "XP"}:  # 15.0 is 15, but 15.000 is thousands
        fields[label] = re.sub(r"^(\d+)[.,]00?$", r"\1", fields[label])
    if share := re.fullmatch(r"0[.,](\d\d?)", fields.get("MR", "")):  # a workbook's 25% is 0.25
        fields["MR"] = f"{int(share[1].ljust(2, '0'))}%"
    if weapon:
        fields["Weapon" if "Dmg" in fields else "Dmg"] = weapon.model
    reading = read_fields(name, fields, findings.armory.weapons)
    monster, doubts = reading.monster, list(reading.assumed)
    if weapon and "#AT" in fields and len(set(monster.attacks)) == 1 and not weapon.kind.rate_of_fire:
        monster = replace(monster, swings=len(monster.attacks))  # the damage is the weapon's
    note = "; ".join(filter(None, (monster.note, *map(cells.get, PROSE))))
    if len(note) > limits.NOTE_LENGTH:
        doubts.append(f"the note is cut to {limits.NOTE_LENGTH:,} characters")
    for doubt in doubts:
        findings.doubt(name, doubt)
    return replace(monster, name="", note=clipped(note))
