"""Abilities, morale and XP, and what is left in the note."""

import time

import pytest

from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.statblocks import read, read_fields, write_routine
from hauberk_rules.statblocks.phrases import PHRASES, scan
from hauberk_rules.statblocks.spell_lists import spell_lists

DEATH = "on wound: save poison or dead"
HELD = "on hit: save paralysis or held 1d6+2 rounds"


def grue(text, name="Grue", damage="1d6"):
    (reading,) = read(f"{name}: AC 5; HD 4; THAC0 17; Dmg {damage}; {text}")
    return reading


def described(prose, name="Grue", damage="bite 1d6"):
    (reading,) = read(f"{name}\nFrequency: Rare\nArmor Class: 5\nHit Dice: 4\nDamage: {damage}\n\n{prose}")
    return reading.monster


def suggested(monster):
    return "; ".join(it.line for it in monster.suggestions)


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_each_phrase_reads_its_example_whole(phrase):
    found = scan(phrase.example)
    assert found.whole and phrase in found.phrases
    assert len(read_abilities("; ".join(found.lines))) == len(found.lines)


@pytest.mark.parametrize(
    "hedged",
    [
        "SA {} while in water",
        "SD in wolf form, {}",
        "SA its mount has {}",
        "SD {}; only at night",
        "SA lacks {}",
    ],
)
def test_no_phrase_is_applied_past_a_subject_negation_or_condition(hedged):
    for phrase in PHRASES:
        assert grue(hedged.format(phrase.example)).monster.abilities == (), phrase.example


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("SA Nil; SD None; MR Standard", ""),
        ("SD immune to poison, sleep, and cold-based spells", "immune to poison, sleep, cold"),
        ("Special: immune to fire, poison", "immune to fire, poison"),
        ("SD cannot be paralysed, immune to energy drain", "immune to paralysis; immune to drain"),
        ("SD hit only by silver or +1 or better magical weapon", "needs silver"),
        ("SD silver or magic weapons to hit", "needs silver"),
        ("SD +2 or better weapon to hit, ½ damage from edged weapons", "needs +2; half from slashing"),
        ("SD immune to normal weapons", "needs +1"),
        ("SD + 1 or better weapon to hit", "needs +1"),
        ("SD sharp weapons score half damage only", "half from slashing"),
        ("SA surprises on 1-4 (camouflage)", "surprises -4"),
        ("SD turned as 4 HD undead", "undead; turned as 4 hit dice"),
        ("ML 14, never surprised, immune to fire", "never surprised; immune to fire"),
        ("Spec immune to ice", "immune to cold"),
        ("hp 9, hit only by silver weapons", "needs silver"),
        ("Special: +2 save (spells, wands)", "+2 saves against spell, wand"),
        ("SA poison (save or 2-8, 1-3 on a save)", "on wound: save poison or 2d4 poison, else 1d3 poison"),
        ("SD edged and piercing weapons do half damage", "half from slashing, piercing"),
        ("SW double damage from fire", "double from fire"),
        ("MR 25%", "magic resistance 25%"),
        (
            "SD +3 save vs. magical attacks, poisons and disease",
            "+3 saves against spell, wand, poison, disease",
        ),
        ("SD type P or S weapons do 1/2 damage", "half from piercing, slashing"),
        ("SD 25% MR; immune to fire", "magic resistance 25%; immune to fire"),
        ("MR 90% to sleep and charm", "resists sleep, charm 90%"),
        ("SD regenerates 3 hp/round except fire or acid", "regenerates 3 unless fire, acid"),
        ("regenerates 2 hp/round; immune to fire", "regenerates 2; immune to fire"),
        ("SA poison, save at +2 or die", "on wound: save poison +2 or dead"),
        ("SA type B poison", "on wound: save poison or 20 poison, else 1d3 poison"),
        ("SA poison (save or take 2-12)", "on wound: save poison or 2d6 poison"),
        ("SA surprises on 1-4; SD never surprised", "surprises -4; never surprised"),
        ("SA swallows whole on 19-20 for 2d6 per round", "on 19+: swallow for 2d6"),
        ("Spells (cast at 9th level): fireball", "casts fireball at level 9"),
        ("SD +4 on saves vs. poison", "+4 saves against poison"),
        ("Special: +2 save versus paralyzation and poison", "+2 saves against paralysis, poison"),
        ("SW -2 to saves vs. fire-based attacks", "-2 saves against fire"),
        ("SD cold, lightning and fire do not harm it", "immune to cold, lightning, fire"),
        ("SD not affected by sleep, charm or hold spells", "immune to sleep, charm, hold"),
        ("SA touch paralyzes for 2-8 turns", "on hit: save paralysis or held 2d4 turns"),
        (
            "SA paralysis for 2-8 rounds (except elves)",
            "on hit: save paralysis or held 2d4 rounds except elves",
        ),
        ("SA drains two levels", "on hit: drain 2"),
        ("SA constriction (2d4/round)", "on hit: grab for 2d4"),
        ("SA blood drain 1-4 per round", "on wound: 1d4 each round"),
        ("SA gaze turns to stone", "gaze: save petrification or petrified"),
        ("SA rusts metal", "on hit: ruin metal"),
        ("SA drains 1 level, on a natural 20", "on 20: drain 1"),
        ("SA breath weapon (6d6 cold, 2/day)", "breath (area, 2 uses): 6d6 cold, save breath for half"),
    ],
)
def test_what_is_wholly_applied_leaves_no_note_and_no_doubt(text, lines):
    reading = grue(text)
    assert ("; ".join(reading.monster.abilities), reading.monster.note, reading.assumed) == (lines, "", ())
    assert not reading.monster.suggestions


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("SA poison", DEATH),
        ("SA Paralyzation", HELD),
        ("SA energy drain", "on hit: drain 1"),
        ("SA constriction", "on hit: grab for 1d6"),
        ("SA non-lethal poison does 2d4", "on wound: save poison or 2d4 poison"),
        ("SA paralysis on a natural 20 if it is hungry", HELD.replace("hit", "20")),
        ("SA 5% chance of disease", "on wound: roll d100 (1-5: diseased lasting)"),
        ("SD +1 to hit", "+1 hit"),
        ("SA +2 on saves vs. poison", "+2 saves against poison"),
        ("SA +2 to damage vs. giants and orcs", "+2 damage against giants, orcs"),
        ("SA bursts on death for 3d6 fire", "when slain: 3d6 fire"),
        ("SA aura of cold, 1d4 to all within 20 feet", "each round within 20 feet: 1d4 cold"),
        ("SA backstab (x3)", "+200% damage against surprised"),
        ("SA poison (save or -2 to hit for 3 rounds)", "on wound: save poison or sickened (-2 hit) 3 rounds"),
        ("SA icy ray 2/day for 4d6 cold, save for half", "ray (2 uses): 4d6 cold, save spell for half"),
        ("Special immune to cold and fire, paralysis", "immune to cold, fire, paralysis"),
        ("He has a wand of fear (4 charges)", "casts fear x4"),
        ("SD hit only by iron or +2 weapons", "needs +2"),
        ("SW fire", "double from fire"),
        ("SA casts web and fear twice a day", "casts web x2, fear x2"),
        ("SA 2d6 damage in a 20' cone", "blast (cone 20 feet): 2d6"),
        ("SD 1 point only from arrows", "takes at most 1 from missiles"),
        ("SD -2 on opponents' attack rolls", "+2 defense"),
        ("SA lay on hands (12 hp)", "mend (range touch, 1 use): heal 12"),
        ("SA surprises on 1-4 in reeds", "surprises -4"),
        ("SA charm person", "casts charm person"),
        ("SA fear aura", "aura: save spell or afraid 1d6 rounds"),
        ("SA breath weapon (3d6 fire)", "breath (area): 3d6 fire, save breath for half"),
        ("SA invisibility 2/day", "casts invisibility x2"),
        ("SA magic missile 3/day", "casts magic missile x3"),
        ("SD immune to normal fire", "immune to fire"),
        ("SD regenerates 2 hp per round in wet clay", "regenerates 2"),
        ("He keeps a scroll of spells: web", "casts web"),
    ],
)
def test_less_than_the_whole_is_only_suggested(text, line):
    monster = grue(text).monster
    assert (monster.abilities, suggested(monster), monster.note) == ((), line, text)
    assert monster.suggestions[0].printed in text


@pytest.mark.parametrize(
    "text",
    [
        *["SA steals shadows", "SA turns undead", "MR 400%", "SD not immune to fire", "Treasure Type: E"],
        *["SD catch rocks 30%", "SA traps", "It comes up to breathe", "It will not use its poison gas"],
        "MV 12 (15 in webs); SV D12 W13",
    ],
)
def test_what_is_not_understood_is_left_whole_to_the_gm(text):
    monster = grue(text).monster
    assert (monster.abilities, monster.suggestions) == ((), ())
    assert monster.note.replace(":", "") == text.replace(":", "")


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
        "it rides a newt, immune to fire.",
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
        ("Energy immunity: Unharmed by cold or light-\nning.", "immune to cold, lightning"),
        ("Grues take double damage from fire.", "double from fire"),
        ("It regenerates 2 points a round. It cannot regenerate fire.", "regenerates 2 unless fire"),
        ("Its touch paralyzes for 2d4 rounds. Ogres are unaffected.", ""),
        ("It is led by a chief. It is immune to fire.", ""),
        ("Its bite is deadly poison: save or die. The poison is weak in winter, at +2.", ""),
    ],
)
def test_a_description_is_read(prose, lines):
    assert "; ".join(described(prose).abilities) == lines


def test_a_labelled_line_says_what_a_rider_does():
    monster = described("Paralysis: For 2d4 turns (save versus paralysis).", damage="1d3 + paralysis")
    assert (monster.abilities, monster.note) == (
        ("on hit: save paralysis or held 2d4 turns",),
        "Frequency Rare",
    )


def test_a_list_of_immunities_ends_where_another_power_starts():
    monster = grue(
        "SD immune to sleep and charm, saves as a 9th-level fighter; Special immune to fire, hug"
    ).monster
    assert monster.abilities == ("immune to fire", "immune to sleep, charm")


@pytest.mark.parametrize(
    "text",
    [
        "ML 14, in wolf form, hit only by silver weapons",
        "ML 14, rides a newt, immune to fire",
        "ML 14, can summon 2 shadows, undead",
        "ML 14\nWhile enraged:\n- immune to fear",
        "SW 4 in 6 chance to surprise it",
        "SA turns as 4 HD",
        "SA turns as 4 HD undead",
        "SW surprise on 1-4",
        "Special: commands rats, wolves, undead",
        "SA poison (save or die), 25% chance",
        "SA poison (save or die), first bite only",
        "SD +1 or better weapon to hit, silver weapons also work",
    ],
)
def test_a_list_keeps_its_condition_and_its_subject(text):
    assert grue(text).monster.abilities == ()


def test_spells_that_harm_it_are_not_its_own():
    assert "casts" not in suggested(grue("SD immune to all spells except magic missile, maze").monster)


def test_confusion_is_the_spells():
    assert "gaze: save spell or confused (each round: roll d10" in suggested(grue("SA gaze confuses").monster)


def test_an_attack_that_it_may_make_instead_is_suggested():
    monster = grue("", damage="bite 1d10 or frost breath 4d4").monster
    assert suggested(monster) == "breath (area): 4d4 cold, save breath for half"


def test_a_basic_dragon_breathes_its_current_hit_points_three_times():
    monster = grue("Save F9; SA breath weapon (60' cone of fire)", "Marsh Dragon").monster
    assert suggested(monster) == "breath (cone 60 feet, 3 uses): current hp fire, save breath for half"


def test_only_what_is_left_stays_in_the_note():
    monster = grue("MV 9; SA howl, drains 1 level; SD immune to fire; MR 5%; ML 9; XP 65. Shy.").monster
    assert monster.abilities == ("immune to fire", "magic resistance 5%", "on hit: drain 1", "move 9")
    assert monster.note == "SA howl; Shy"


def test_a_long_note_keeps_what_bears_on_a_fight_and_owns_up_to_its_cut():
    reading = grue("AL N. " + " ".join(f"It naps in pool {n}." for n in range(90)) + " Its hum does 3d4.")
    assert reading.monster.note.startswith("Its hum does 3d4")
    assert any("the note is cut at 1,000" in doubt for doubt in reading.assumed)


@pytest.mark.parametrize(
    ("damage", "text", "routine", "applied", "offered"),
    [
        ("claw 1d3/bite 1d6 + poison", "SA poison (save or die)", "claw 1d3/bite 1d6", "bite wound", ""),
        ("1d3/1d6 + 1d4 acid", "", "1d3/second blow 1d6", "on second blow hit: 1d4 acid", ""),
        ("1d8 + 1d6 fire", "SA hail 2/day for 4d6", "1d8", "on hit: 1d6 fire", "blast (area, 2 uses): 4d6"),
        ("1-3/1-3/1-6 + paralysis", "", "1d3/1d3/1d6", "", HELD),
        ("1d3/1d3/1d6", "SA poison (save or die)", "1d3/1d3/third blow 1d6", "", "on third blow wound"),
        ("1d8/1d8/1d4", "SA poison sting", "1d8/1d8/sting 1d4", "", "on sting wound"),
        (
            "1d3/1d3/1d6",
            "SA hug for 2-8 if both claws hit",
            "claw 1d3/claw 1d3/1d6",
            "on both claws: 2d4",
            "",
        ),
        ("bite 1d6/sting (poison)", "", "bite 1d6", "", "sting (attack roll): save poison or dead"),
        ("0", "SA poison (save or die)", "0", "on hit: save poison or dead", ""),
    ],
)
def test_a_rider_goes_with_its_own_blows(damage, text, routine, applied, offered):
    monster = grue(text, damage=damage).monster
    assert write_routine(monster.attacks) == routine
    for wanted, found in (applied, "; ".join(monster.abilities)), (offered, suggested(monster)):
        assert wanted in found if wanted else not found


@pytest.mark.parametrize(
    "text",
    [
        "Spells: 1st-sleep x2, shield; 2nd-web",
        "spells memorized: sleep (2), shield, web",
        "SA spells (sleep, sleep, shield, web)",
        "\nSpells (3/1):\n1st level: Sleep (x2), Shield\n2nd level: Web",
        "She has the following spells memorized: sleep (2), shield, web",
        "Spells: (1) sleep x2, shield (2) web",
        "Spells: Level 1: 2 x sleep and shield. Level 2: web",
    ],
)
def test_a_list_of_spells_is_cast(text):
    monster = grue(text).monster
    assert monster.abilities == ("casts sleep x2, shield, web",)
    assert "web" not in monster.note.lower()


@pytest.mark.parametrize("text", ["Spell book: 1st level: sleep, web", "One is a shaman. Spells: sleep, web"])
def test_a_list_that_may_not_be_its_own_is_only_suggested(text):
    monster = grue(text).monster
    assert (monster.abilities, suggested(monster)) == ((), "casts sleep, web")


def test_lists_of_spells_without_end_are_left_in_the_note():
    monster = grue("Spells: sleep. " * 12 + "Spells: web.").monster
    assert monster.abilities == ("casts sleep",) and "web" in monster.note


def test_a_spell_that_is_not_the_handbooks_stays_in_the_note():
    monster = grue("Spells: sleep, Zog's itch, web").monster
    assert monster.abilities == ("casts sleep, web",) and "Zog's itch" in monster.note


def test_a_well_known_monster_brings_what_its_block_does_not_print():
    usual = next(it for it in STARTERS if it.name == "Wight")
    reading = grue("SA energy drain", "Wights")
    assert set(reading.monster.abilities) == set(usual.abilities) and reading.monster.hd == "4"
    assert (reading.monster.suggestions, reading.monster.note) == ((), "")
    assert reading.assumed[0] == "its abilities are taken from the usual Wight"
    drains = [line for line in grue("SA drains 2 levels", "Wight").monster.abilities if "drain" in line]
    assert drains == ["on hit: drain 2"]


@pytest.mark.parametrize("text", ["SA Nil", "SA no energy drain", "SA drains a level by moonlight"])
def test_a_block_may_deny_a_well_known_ability(text):
    monster = grue(text, "Wight").monster
    assert "on hit: drain 1" not in monster.abilities and "on hit: drain 1" in suggested(monster)


@pytest.mark.parametrize(
    ("name", "text", "doubted"),
    [
        ("Ghoul", "SA paralysis; those it nips must save or be rooted for an hour", "paralyzed"),
        ("Black Bear", "SA mauls the fallen for 2d8", "18+"),
        ("Hell Hound", "ML 9 (2d10); Save F4", "breath"),
        ("Skeleton", "ML 12. These take full damage from swords", "half from"),
        ("Giant Spider", "SA poison (sleep)", "save poison"),
        ("Giant Centipede", "SA illness", "paralyzed"),
        ("Giant Rat", "ML 5. They are not diseased", "diseased"),
    ],
)
def test_a_usual_line_is_only_suggested_where_the_block_may_have_its_own(name, text, doubted):
    (reading,) = read(f"{name}: AC 5; HD 9; Dmg 1d3/1d3/1d6; {text}")
    assert doubted in suggested(reading.monster) and doubted not in "; ".join(reading.monster.abilities)


def test_its_own_saving_throw_casts_no_doubt_on_a_usual_line():
    assert "on hit: drain 1" in grue("Save F3; ML 12", "Wight").monster.abilities


@pytest.mark.parametrize("name", ["Fen Wight", "Wight Lords", "Orl (wight)", "Wight, Fen", "Wight (drowned)"])
def test_a_starters_kin_is_only_offered_its_abilities(name):
    monster = grue("", name).monster
    assert monster.abilities == ()
    assert suggested(monster) == "undead; needs silver; immune to cold, paralysis; on hit: drain 1"


def test_only_a_paste_is_well_known_and_only_by_what_it_is():
    assert read_fields("Wight", {"AC": "5", "HD": "4"}).monster.abilities == ()
    assert suggested(grue("", "Troll Hunter").monster) == ""


def test_a_starter_is_known_by_its_name_in_another_edition():
    assert "needs +1" in grue("", "Groaning Spirit").monster.abilities


@pytest.mark.parametrize(
    ("text", "damage", "lines"),
    [
        (
            "SD harmed only by cold, fire, or prayer",
            "1d6",
            "immune to acid, bludgeoning, lightning, piercing, poison, slashing",
        ),
        ("SD only harmed by blows, fire, or cold", "1d6", "immune to acid, lightning, poison"),
        ("SA double damage on a natural 20", "1d6", "on 20: damage dealt"),
        ("SD turned as wights", "1d6", "turned as 5 hit dice; undead"),
        ("SD shy; saves as a 7 HD monster", "1d6", "saves as warrior 7"),
        ("SD 30% resistant to mind spells", "1d6", "resists sleep, charm, hold, fear 30%"),
        ("SA stare (save vs. turn to stone or petrified)", "1d6", "on hit: save petrification or petrified"),
        ("Wild Talent: See Far (MC 3/round)", "1d6", ""),
        ("SA eats leather and metal", "1d6", "on hit: ruin metal"),
        ("SA oily venom (save vs. poison); death if failed", "1d6", DEATH),
        (
            "Those bitten save vs. paralysis or doze asleep 2 rounds",
            "bite 1d6 + paralysis",
            "on hit: save paralysis or asleep 2 rounds",
        ),
        (
            "Energy drain: One level goes, and with it spells, saving throws and so on",
            "1d6",
            "on hit: drain 1",
        ),
    ],
)
def test_one_ability_gives_one_suggestion(text, damage, lines):
    assert suggested(grue(text, damage=damage).monster) == lines


def test_a_least_damage_is_not_lost_beside_a_half():
    monster = grue("SD half damage from edged weapons, 1 point only from arrows").monster
    assert (monster.abilities, suggested(monster)) == (
        ("half from slashing",),
        "takes at most 1 from missiles",
    )


@pytest.mark.parametrize(
    "listed",
    [
        "sleep, fen\nwhisper, mirror image, web",
        "sleep, mirror\nimage, web",
        "sleep (see below), mirror image, web",
    ],
)
def test_a_list_of_spells_goes_on_past_a_break_or_a_remark(listed):
    assert grue(f"Spells: {listed}").monster.abilities == ("casts sleep, mirror image, web",)


@pytest.mark.parametrize("heading", ["Spells prayed for", "Necromancer Spells"])
def test_a_list_of_spells_may_say_whose_they_are(heading):
    assert grue(f"{heading}: sleep, web").monster.abilities == ("casts sleep, web",)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Spells: sleep ({it}), web" for it in ("already cast", "reversed", "from wand", "1/week")),
        "XP 5. Shaman spells: sleep, web",
        "XP 5. He carries a wand (2 spells): sleep, web",
    ],
)
def test_spells_that_may_not_be_its_own_or_ready_are_only_suggested(text):
    monster = grue(text).monster
    assert (monster.abilities, suggested(monster)) == ((), "casts sleep, web")


def test_a_line_of_gear_is_no_more_of_the_spells():
    assert grue("Spells: sleep, web\ndagger, shield").monster.abilities == ("casts sleep, web",)


@pytest.mark.parametrize(
    "text",
    [
        "Bandits disguised as Ghouls (4): {}",
        "The bandits are dressed as Ghosts (4): {}",
        "The room holds three skeletal Trolls (3): {}",
        "Medusa (actually a 3rd-level thief in a mask): {}",
        "Ghoul (see below; no paralysis): {}",
        "Wardens (4): {}.\nYellow Mold: SA poison (save or die); MV 0",
        "Wardens (4): {}. Yellow Mold: SA poison (save or die); MV 0",
        "Wardens (4): {}.\nThe door: oak. Special: immune to fire",
        "Wardens (4): {}.\nChieftain: as they but SD +1 or better weapon to hit",
        "Grue: {}; SA on a hit, save vs. stone; failure means paralysis for 1d4 rounds",
        "Grue: {}; SD can only be killed by silver",
    ],
)
def test_what_is_true_of_something_else_is_not_applied(text):
    assert not read(text.format("AC 6; HD 2; #AT 1; Dmg 1-6"))[0].monster.abilities


def test_a_power_after_a_bonus_to_saves_is_not_one_of_its_harms():
    monster = grue("Special: +2 on saves vs. magic, drains one level").monster
    assert set(monster.abilities) == {"+2 saves against spell, wand", "on hit: drain 1"}


def test_a_save_against_turning_to_stone_names_its_effect():
    monster = grue("SA gaze (save vs. turn to stone)").monster
    assert "save petrification or petrified" in f"{monster.abilities}{suggested(monster)}"


@pytest.mark.parametrize(
    "unit", ["immune to ", "1", "1-", "a", " ", "fire, ", "spells: ", "casts sleep, ", "("]
)
def test_long_text_takes_linear_time(unit):
    start = time.process_time()
    text = unit * (60_000 // len(unit))
    scan(text)
    list(spell_lists(text))
    assert time.process_time() - start < 5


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
    assert reading.monster.morale == 13
    assert reading.assumed == ("ML 8 is read as on 2d6; to keep it, write ML 8 (2d10)",)
    assert read_fields("Grue", {"AC": "5", "HD": "2", "ML": "8"}).monster.morale == 8


@pytest.mark.parametrize(
    ("text", "xp", "note"),
    [
        ("XP 1,400", 1_400, ""),
        ("XP 65 each", 65, ""),
        ("hp 9, 5, 5; XP 40, 10 (x2)", 20, "hp 9, 5, 5"),
        ("CL/XP 4/120", 120, ""),
        ("hp 20; Level/XP: IV/100 + 5/hp", 200, ""),
        ("XP 10 (leader: 20)", 10, "XP 10 (leader: 20)"),
        ("XP varies; ML 8 (10 with leader)", None, "XP varies; ML 8 (10 with leader)"),
    ],
)
def test_experience(text, xp, note):
    monster = grue(text).monster
    assert (monster.xp, monster.note) == (xp, note)
