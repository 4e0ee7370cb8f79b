"""What each race has, as lines. `{con}` is its bonus from Constitution."""

from hauberk_rules.tables.ranges import RangeTable

RACES = {
    "human": "",
    "dwarf": "+{con} saves against poison, wand, spell",
    "elf": "resists sleep, charm 90%",
    "gnome": "+{con} saves against wand, spell",
    "half-elf": "resists sleep, charm 30%",
    "halfling": "+{con} saves against poison, wand, spell",
}
CONSTITUTION_BONUS = RangeTable({1: 0, 4: 1, 7: 2, 11: 3, 14: 4, 18: 5})


def race_lines(race: str | None, constitution: int) -> list[str]:
    return list(filter(None, [RACES[race or "human"].format(con=CONSTITUTION_BONUS[constitution])]))
