"""Abilities, morale and XP, and what is left in the note."""

import pytest

from hauberk_rules.statblocks import read, write_routine

DEATH = "on wound: save poison or dead"
HELD = "on hit: save paralysis or held 1d6+2 rounds"


def grue(text, name="Grue", damage="1d6"):
    (reading,) = read(f"{name}: AC 5; HD 4; THAC0 17; Dmg {damage}; {text}")
    return reading


def described(prose, name="Grue", damage="bite 1d6"):
    (reading,) = read(f"{name}\nFrequency: Rare\nArmor Class: 5\nHit Dice: 4\nDamage: {damage}\n\n{prose}")
    return reading.monster


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("SA Nil; SD None; MR Standard", ""),
        ("SD immune to poison, sleep, and cold-based spells", "immune to poison, sleep, cold"),
        ("Special: immune to fire, poison", "immune to fire, poison"),
        ("SD cannot be paralysed, immune to energy drain", "immune to paralysis, drain"),
        ("SD hit only by silver or +1 or better magical weapon", "needs silver"),
        ("SD silver or magic weapons to hit", "needs silver"),
        ("SD +2 or better weapon to hit, ½ damage from edged weapons", "needs +2; half from slashing"),
        ("SD immune to normal weapons", "needs +1"),
        ("SD edged and piercing weapons do half damage", "half from slashing, piercing"),
        ("SW double damage from fire", "double from fire"),
        ("MR 25%", "magic resistance 25%"),
        ("MR 90% to sleep and charm", "resists sleep, charm 90%"),
        ("SD regenerates 3 hp/round except fire or acid", "regenerates 3 unless fire, acid"),
        ("regenerates 2 hp/round; immune to fire", "immune to fire; regenerates 2"),
        ("SA poison, save at +2 or die", "on wound: save poison +2 or dead"),
        ("SA type B poison", "on wound: save poison or 20 poison, else 1d3 poison"),
        ("SA poison (2-12)", "on wound: save poison or 2d6 poison"),
        (
            "SA paralysis for 2-8 rounds (except elves)",
            "on hit: save paralysis or held 2d4 rounds except elves",
        ),
        ("SA drains two levels", "on hit: drain 2"),
        ("SA constriction (2d4/round)", "on hit: 2d4 each round"),
        ("SA blood drain 1-4 per round", "on wound: 1d4 each round"),
        ("SA gaze turns to stone", "gaze: save petrification or petrified"),
        ("SA rusts metal", "on hit: ruin metal"),
        ("SA breath weapon (6d6 cold, 2/day)", "breath (area, 2 uses): 6d6 cold, save breath for half"),
        ("SA petrifying breath", "breath (area): save petrification or petrified"),
    ],
)
def test_what_is_wholly_applied_leaves_no_note_and_no_doubt(text, lines):
    reading = grue(text)
    assert ("; ".join(reading.monster.abilities), reading.monster.note, reading.assumed) == (lines, "", ())


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("Grue", "SA poison", DEATH),
        ("Grue", "SA Paralyzation", HELD),
        ("Grue", "SA energy drain", "on hit: drain 1"),
        ("Grue", "SA constriction", "on hit: 1d6 each round"),
        ("Bog Troll", "SD regeneration", "regenerates 3 unless fire, acid"),
        ("Blue Dragon", "SA Special", "breath (area, 3 uses): max hp lightning, save breath for half"),
        ("Red Dragon", "SA breath; Save F9", "breath (area, 3 uses): current hp fire, save breath for half"),
    ],
)
def test_a_bare_name_is_a_marked_guess(name, text, line):
    reading = grue(text, name)
    assert reading.monster.abilities == (line,)
    assert reading.assumed[0].startswith(f"“{line}” is a guess")


@pytest.mark.parametrize(
    "text",
    [
        *["SD poison", "SA poison gas", "SA spits poison", "SA poison needle trap", "SA strength drain"],
        *["SD immune to normal fire", "SD +2 to hit", "SA double damage on a charge", "SA bad breath"],
        *["SD regenerates 1 hp/turn", "SD regeneration", "SD immune to fire while in its lair"],
        *["SD +4 on saves vs. poison", "SA turns undead", "SA breath weapon", "SA poison (8-2)"],
        *["SA paralysis on a natural 20", "SD half damage from silver weapons", "MR 400%"],
    ],
)
def test_what_is_not_understood_is_left_whole_to_the_gm(text):
    monster = grue(text).monster
    assert (monster.abilities, monster.note) == ((), text)


@pytest.mark.parametrize(
    "prose",
    [
        "Anyone who is immune to fire may cross its moat.",
        "Their shamans are immune to charm.",
        "They save vs. poison as if they had 3 more hit dice.",
        "Those who smell it must save vs. poison or faint.",
        "It carries darts. A hit calls for a save vs. poison or sleep.",
        "A few have a venomous bite, so save vs. poison or die.",
        "The sting of the scorpions that it keeps calls for a save vs. poison or death.",
        "Fire does double damage, but only for a round.",
        "It is often found where there are no undead.",
        "It can hold its breath for 2d6 turns.",
        "A very few can breathe fire for 3d6.",
        "Lacking a breath weapon of 3d6, it bites.",
        "It serves a hound that breathes fire for 2d6.",
        "Unlike it, its kin are immune to fire.",
        "It is said to be immune to fire.",
        "It may be immune to fire.",
        "The arctic variety is immune to cold.",
        "Females have a bite that requires a save vs. poison or die.",
        "Armor made from its hide is immune to fire.",
        "Out of water, it takes double damage from fire.",
        "In wolf form it can only be hit by silver weapons.",
        "It attacks with a bite and has a +2 bonus on saves vs. poison.",
        "It throws a spear, and those hit must save vs. poison or die.",
        "Anyone who hits it must save vs. poison or die.",
        "Once per day its bite forces a save vs. poison or die.",
        "On a roll of 19 or 20 its bite forces a save vs. poison or die.",
        "Its leader regenerates 2 hit points per round.",
        "It regenerates 2 hit points per round while in water.",
        "It can summon a wight, whose touch drains one level.",
        "Its servants are undead.",
        "Its acid does not harm stone.",
    ],
)
def test_a_description_invents_nothing(prose):
    monster = described(prose)
    assert monster.abilities == ()
    assert prose.rstrip(".") in monster.note


@pytest.mark.parametrize(
    ("prose", "lines"),
    [
        ("Those bitten must save vs. poison at -2 or die.", "on wound: save poison -2 or dead"),
        ("Poison: Kills in a turn (save versus poison).", DEATH),
        ("Poison: Save vs poison or sneeze all day.", "on wound: save poison or poisoned lasting"),
        ("Energy immunity: Unharmed by cold or light-\nning.", "immune to cold, lightning"),
        ("Immunity: Only harmed by fire or magic.", "needs +1"),
        (
            "Hide: Only harmed by fire or cold.",
            "immune to slashing, piercing, bludgeoning, lightning, acid, poison",
        ),
        ("It is immune to piercing, blunt and slashing damage from mundane weapons.", "needs +1"),
        ("On the other hand, it takes double damage from fire of any kind.", "double from fire"),
        ("When the grue takes cold damage, that damage is doubled.", "double from cold"),
        (
            "It regenerates. It heals 2 points a round. It cannot regenerate fire.",
            "regenerates 2 unless fire",
        ),
        (
            "It breathes fire. The damage is equal to its current hit points.",
            "breath (area): current hp fire, save breath for half",
        ),
        ("It breathes a cone of frost. This does 3d6.", "breath (area): 3d6 cold, save breath for half"),
    ],
)
def test_a_description_is_read(prose, lines):
    assert "; ".join(described(prose).abilities) == lines


def test_a_queens_block_may_speak_of_the_queen():
    assert described("The queen is immune to fire.", "Grue Queen").abilities == ("immune to fire",)


def test_a_statement_after_an_alignment_leaves_the_note():
    monster = grue("AL C. Only hit by silver weapons.").monster
    assert (monster.abilities, monster.note) == (("needs silver",), "AL C")


def test_a_labelled_line_says_what_a_rider_does():
    monster = described("Paralysis: For 2d4 turns (save versus paralysis).", damage="1d3 + paralysis")
    assert monster.abilities == ("on hit: save paralysis or held",)
    assert monster.note == "Frequency Rare; Paralysis: For 2d4 turns (save versus paralysis)"


def test_only_what_is_left_stays_in_the_note():
    monster = grue("MV 9; SA howl, drains 1 level; SD immune to fire, rust; MR 5%; ML 9; XP 65. Shy.").monster
    assert monster.abilities == ("immune to fire", "magic resistance 5%", "on hit: drain 1", "move 9")
    assert monster.note == "SA howl; SD immune to fire, rust; MV 9; Shy"
    assert (
        described("Fire immunity: Unharmed by fire.\nShy: Flees light.").note
        == "Frequency Rare; Shy: Flees light"
    )


@pytest.mark.parametrize(
    ("damage", "text", "routine", "lines"),
    [
        ("claw 1d3/bite 1d6 + poison", "", "claw 1d3/bite 1d6", "on bite wound: save poison or dead"),
        ("1d3/1d6 + 1d4 acid", "", "1d3/second blow 1d6", "on second blow hit: 1d4 acid"),
        ("claw 1d3/claw 1d3 + 1 level", "", "claw 1d3/second claw 1d3", "on second claw hit: drain 1"),
        ("claw 1d3, bite 1d6, + paralysis", "", "claw 1d3/bite 1d6", HELD),
        ("1-3/1-3/1-6 + paralysis", "", "1d3/1d3/1d6", HELD),
        ("1-3/1-6 and paralysis", "", "1d3/1d6", HELD),
        ("1-3/1-6 + paralysis (1d6+2 rounds, not elves)", "", "1d3/1d6", f"{HELD} except elves"),
        ("1-3, 1-3, 1-6 plus paralysis", "", "1d3/1d3/1d6", HELD),
        ("1-3/1-3/1-6 + poison", "", "1d3/1d3/third blow 1d6", "on third blow wound: save poison or dead"),
        ("1d3 + paralysis/1d6", "", "first blow 1d3/1d6", HELD.replace("on ", "on first blow ")),
        ("claw 1d3/bite 1d6 + paralysis", "", "claw 1d3/bite 1d6", HELD.replace("on ", "on bite ")),
        ("1d3/1d6 + paralysis", "SA paralyzing bite", "1d3/bite 1d6", HELD.replace("on ", "on bite ")),
        ("1d8/1d8/1d4", "SA poison sting", "1d8/1d8/sting 1d4", "on sting wound: save poison or dead"),
        ("1d3/1d3/1d6", "SA paralysis", "1d3/1d3/1d6", HELD),
        ("bite 1d6/sting (poison)", "", "bite 1d6", "sting (attack roll): save poison or dead"),
    ],
)
def test_a_rider_goes_with_its_own_blows(damage, text, routine, lines):
    monster = grue(text, damage=damage).monster
    assert (write_routine(monster.attacks), "; ".join(monster.abilities)) == (routine, lines)


def test_a_paralysis_that_is_spread_over_the_routine_is_owned_up_to():
    assert "“+ paralysis” is taken to go with every blow" in grue("", damage="1-3/1-6 + paralysis").assumed


@pytest.mark.parametrize(
    ("name", "text", "undead"),
    [
        *[(name, "", True) for name in ("Zombies", "Fen Wight", "Ghoul, Sea", "Undead Ox", "Mummy Lord")],
        *[(name, "", False) for name in ("Vampire Bat", "Bat, Vampire", "Ghost Crab", "Undead Hunter")],
        ("Grue", "Special: undead", True),
        ("Moss Zombie", "They aren't undead.", False),
    ],
)
def test_the_undead_are_known_by_name_or_type(name, text, undead):
    assert grue(text, name).monster.abilities == ("undead",) * undead


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        *[("ML 8", 8), ("ML 14", 14), ("ML Elite (13-14)", 13), ("ML average (8-10)", 9), ("ML Steady", 11)],
        *[("ML 55%", 11), ("ML 15%", 6), ("ML 70", 13), ("ML 125", 20), ("ML never", 20), ("ML 99999", None)],
        *[("ML 8; Save F2", 13), ("ML 8; MV 90' (30')", 13), ("ML 8; AL C", 13), ("ML 8; AL CE", 8)],
        *[("ML 12; Save F2", 20), ("ML 14; Save F2", 14), ("ML special", None), ("ML 0", None)],
        ("morale 8 (2d10); Save F2", 8),
    ],
)
def test_morale_becomes_a_rating_on_2d10(text, rating):
    assert grue(text).monster.morale == rating


def test_a_morale_of_no_known_family_is_flagged():
    (reading,) = read("Grue: AC 5; HD 2; Dmg 1d6; ML 8")
    assert reading.assumed == ("ML 8 is read as on 2d10; on 2d6 it would be morale 13",)


@pytest.mark.parametrize(
    ("text", "xp", "note"),
    [
        ("XP 1,400", 1_400, ""),
        ("XP 65 each", 65, ""),
        ("hp 20; Level/XP: IV/100 + 5/hp", 200, ""),
        ("XP 10 (leader: 20)", 10, "XP 10 (leader: 20)"),
        ("XP varies; ML 8 (10 with leader)", None, "XP varies; ML 8 (10 with leader)"),
    ],
)
def test_experience(text, xp, note):
    monster = grue(text).monster
    assert (monster.xp, monster.note) == (xp, note)
