"""The limits of play. Past one of these comes a refusal that names it."""

NAME_LENGTH = 60
NOTE_LENGTH = 1_000
COMBATANTS = 200
CHARACTERS_PER_SERVER = 1_000
CHARACTERS_PER_PLAYER = 50
BESTIARY = 5_000
ITEMS = 100  # carried by one combatant, or added to one server's catalogue
EFFECTS = 20  # on one combatant
ABILITIES = 30  # on one combatant
ABILITY_LENGTH = 400
STEPS = 8  # in one ability
HIT_POINT_DICE = 100  # for one monster, since a whole crowd is rolled at once
BLOWS = 20  # in one routine
DICE_AT_ONCE = 500_000  # rolled by one command
EVENTS_AT_ONCE = 20_000  # told by one command
PREPARED = 500  # encounters, in one campaign
FIGHTS = 200  # at once, on one server
MACROS = 100  # a member's, in one campaign
SPEECH = 1_500  # characters
ROLLS_IN_SPEECH = 10
GMS = 8  # of one fight or campaign
CAMPAIGNS = 50  # created, on one server

HIT_POINTS = (1, 9_999)
POINTS = (0, 9_999)
LEVEL = (1, 40)
EXPERIENCE = (0, 99_999_999)
ABILITY = (1, 25)
MODIFIER = (-99, 99)
ARMOR_CLASS = (-99, 10)  # as a monster's is printed, descending
ROUNDS = (1, 99)  # that an effect lasts
