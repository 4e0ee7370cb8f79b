"""One of each form, for suggestions and for the nearest that a refusal offers."""

LINES = (
    "+1 hit", "+2 damage", "+1 defense", "+2 saves", "+4 saves against poison", "immune to fire, sleep",
    "half from slashing, piercing", "double from fire", "needs silver", "needs +2", "magic resistance 25%",
    "resists sleep, charm 90%", "undead", "regenerates 3", "regenerates 3 unless fire, acid",
    "on hit: save paralysis or held 1d6+2 rounds", "on wound: save poison or dead", "on bite hit: drain 1",
    "gaze: save petrification or petrified", "breath (area, 3 uses): 6d6 fire, save breath for half",
)  # fmt: skip
STEPS = (
    "2d6", "2d6 fire", "6d6 fire, save breath for half", "1d6 per level (at most 10) fire",
    "save poison or dead", "save poison +2 or 20 poison, else 1d3 poison", "held 1d6+2 rounds",
    "asleep 5 rounds per level", "blessed (+1 hit) 6 rounds", "1d4 each round",
    "2d4 acid each round for 3 rounds", "heal 1d8", "drain 1", "wear 10", "ruin metal", "dead", "turn undead",
    "current hp fire", "max hp fire",
)  # fmt: skip
TAGS = (
    "area", "self", "everyone", "3 targets", "1 target per level", "2d4 hit dice", "up to 4+2 hit dice",
    "attack roll", "fighter's attack roll", "spell", "mind", "touch sustained", "3 uses", "once a fight",
)  # fmt: skip
