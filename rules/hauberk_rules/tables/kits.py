"""What a newcomer of each class starts with, if they ask for no gear of their own."""

from typing import NamedTuple


class Kit(NamedTuple):
    weapon: str | None = None
    armor: str | None = None
    shield: str | None = None


KITS = {
    "Bull": Kit("long sword", "leather", "hide shield"),
    "Miner": Kit("pick", "leather"),
    "Terry": Kit("short sword", "hide"),
    "Touched": Kit("quarterstaff"),
    "fighter": Kit("long sword", "chainmail", "medium shield"),
    "paladin": Kit("long sword", "chainmail", "medium shield"),
    "ranger": Kit("long sword", "studded leather"),
    "cleric": Kit("mace", "chainmail", "small shield"),
    "druid": Kit("scimitar", "leather"),
    "thief": Kit("short sword", "leather"),
    "bard": Kit("short sword", "leather"),
    "mage": Kit("quarterstaff"),
    "illusionist": Kit("dagger"),
    "hireling": Kit("spear", "leather"),
}
