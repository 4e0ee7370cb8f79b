"""Blocks as modules print them: terse, in sentences and in tables. What is not used is owned up to."""

import pytest

from hauberk_rules.errors import Refusal
from hauberk_rules.statblocks import read
from hauberk_rules.statblocks.kinds import well_known
from hauberk_rules.statblocks.rooms import read_room

FIGURES = "AC 7; HD 2; Dmg 1d6"


@pytest.mark.parametrize(
    ("text", "blows"),
    [
        ("#AT 3; D1-3/1-3/1-8", "1d3 1d3 1d8"),
        ("at2, D1-6/1-6, save F5", "1d6 1d6"),
        ("#AT 2; Drag 1d6/1d6; SZ M", "1d6 1d6"),
        ("slam 2d4, slow and stupid", "2d4"),
        ("2 claws (1d4), 1 bite (1d8), MV 12", "1d4 1d4 1d8"),
        ("THAC0 15. 3 attacks: 1-4/1-4 (claws) + 2-8 (bite). Shy.", "1d4 1d4 2d4"),
        ("Dmg 1-8, or by weapon (2-16+8)", "2d8+8"),
        ("#At 2 claws/1 bite + 1 hug, Dam 1d6/1d6/1d8 + 2d6", "1d6 1d6 1d8"),
        ("Dmg Worker: 1-4 Warrior: 2-8", "1d4"),
        ("#AT 1; D Mace or club +3 for her strength", "1d6+4"),
        ("Dmg 2-12 touch + 1 STR drain", "2d6"),
        ("D 1d10, M 9", "1d10"),
        ("1d10 damage, 20 hp", "1d10"),
        ("slam for 1d8", "1d8"),
        ("#AT 3; Dmg bite 1-6, claws 1-3", "1d6 1d3 1d3"),
        ("THAC0 17, 2-8 appearing", ""),
        ("THAC0 17 1d4/1d8 + venom F3 MV 9", "1d4 1d8"),
        ("hp 12, three attacks doing 1-2/1-2/1-8", "1d2 1d2 1d8"),
        ("hp 12\n2 Attacks Per Round, 2d8 crushing", "2d8 2d8"),
        ("claw 1d3; claw 1d3; bite 1d6", "1d3 1d3 1d6"),
        ("Dmg 2*1d6", "1d6 1d6"),
        ("#AT l; Dmg 1--6", "1d6"),
        ("2x fists 1d10", "1d10 1d10"),
        ("Atk +2 bite 1d4", "1d4"),
        ("bite +5 (2d6)", "2d6"),
        ("bite 1-4, drain 1-6/round", "1d4"),
        ("1d3/1d3 + venom, D6, ML 9", "1d3 1d3"),
        ("Dmg 1d8, C2", "1d8"),
        ("Dmg 1d8; At 5 hp it flees", "1d8"),
        ("#AT 2; Dmg 1d8, shield bash for 2", "1d8 2"),
        ("#AT 2; Dmg bite 1d6, then tail 1d8", "1d6 1d8"),
        ("Att 3 x claw/claw/bite (1-4/1-4/1-8)", "1d4 1d4 1d8"),
        ("Att 1 x bite, (1d3 + gnaw)", "1d3"),
        ("Att 2 x club (2-8/3-18)", "2d4 3d6"),
        ("Att 2 x claw / 1 x bite (1d3/1d3/1d8 + gnaw)", "1d3 1d3 1d8"),
        ("Att 2 x claw + hug (if both hit) (1d4/1d4 + 2d6)", "1d4 1d4"),
        ("#AT 1, D1 -6 or by wea¬ \npon", "1d6"),
        ("Dmg 2dG/1 d4/2dl0", "2d6 1d4 2d10"),
        ("Dmg l-\n3", "1d3"),
        ("#AT 1; D 1-4 (fang) + poison (3 doses)", "1d4"),
        ("Att 2 claws (1d3) + 1 poison bite (1d6)", "1d3 1d3 1d6"),
        ("#AT 2; Dmg 1-8 (long sword)/1-4 (dagger) or 1-6 (short bow)", "1d8 1d4"),
        ("Dmg 1-8 (long sword)/1-4 (dagger)", "1d8 1d4"),
        ("#At 3 thorn, acid, leaf, Dam 1d4 thorn, 3d8 acid, 1d8 leaf", "1d4 3d8 1d8"),
        ("#At 2 claws, bite, Dam 1d4 claw, 1d8 bite", "1d4 1d4 1d8"),
        ("AT#: 2, DMG: 1d4/1d6", "1d4 1d6"),
        ("Att 1 x [Horn](#horn) (1d8)", "1d8"),
        ("damage 3d8, half damage from edged and piercing weapons", "3d8"),
        ("maul 2d6, PSPs 40, spells 3/2/1", "2d6"),
        ("Dmg D8, D6", "1d8 1d6"),
        ("Dmg 1d6+1 (mace +1)", "1d6+1"),
        ("Atk +6 (1d8+2 sword) or +3 (1d4 dart)", "1d8+2"),
        ("Atk +2 (1d10)", "1d10"),
        ("2d6 touch, +2 weapons to harm it, iron weapons rust, 10% weapon loss", "2d6"),
        ("Att butt 1d4 + kick 1d8", "1d4 1d8"),
        ("hp 14, spear plus Str 3-8 or sling 1-4", "1d6+2"),
        ("hp 14, spear +1 with Str (+2 to hit, 4-9)", "1d6+3"),
    ],
)
def test_blows(text, blows):
    (reading,) = read(f"Grue: AC 5, HD 3, {text}")
    assert [blow.damage for blow in reading.monster.attacks] == blows.split()


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("There are 6 mud imps hiding here", "Mud imps", "6"),
        ("In the corner, under the rubbish, lurks a giant tick", "Giant tick", "1"),
        ("This room is the lair of an ogre", "Ogre", "1"),
        ("The 20' by 30' room is guarded by four zombies", "Zombies", "4"),
        ("A lean man in rags attacks with a cleaver", "Lean man", "1"),
        ("Sleeping on the bed is Grolsh", "Grolsh", "1"),
        ("Two of the bandits are archers", "Archers", "2"),
        ("A pair of dire wolves", "Dire wolves", "2"),
        ("Twenty-four kobolds", "Kobolds", "24"),
        ("Room 5 - Giant Weasel", "Giant Weasel", "1"),
        ("The Black Knight", "The Black Knight", "1"),
        ("The smith keeps two war dogs", "War dogs", "2"),
        ("The tracks belong to an ettin", "Ettin", "1"),
        ("The taller of the two urns is a grue", "Grue", "1"),
        ("If the lid is raised, a pale grue slides out from under it", "Pale grue", "1"),
        ("Grues (5) are roasting a newt here", "Grues", "5"),
        ("their leader, Orl", "Orl", "1"),
        ("their pet newt", "Newt", "1"),
        ("A Grue", "Grue", "1"),
        ("The wight guards two chests", "Wight", "1"),
        ("Six goblins are led by an ogre", "Ogre", "1"),
        ("Eight orcs (hp 5 each) and their leader", "Leader", "1"),
        ("Vampire moths hang from the roof", "Vampire moths", "1"),
        ("Four reavers are skinning a bear", "Reavers", "4"),
        ("Four reavers sit by the fire", "Reavers", "4"),
        ("Three reavers are praying to Orl", "Reavers", "3"),
        ("These 6 grues were raised by Orl", "Grues", "6"),
        ("In the water is a giant snapping newt", "Giant snapping newt", "1"),
        ("Two very old Fen\nGrues (2)", "Fen Grues", "2"),
        ("There is a nest of Grues (6)", "Grues", "6"),
        ("It may be that they are wild, young grues", "Young grues", "1"),
        ("Within is a Grue (1)", "Grue", "1"),
        ("The drowned crew came back as Maws of the Fen (5)", "Maws of the Fen", "5"),
        ("Vault 3: The lid hides two Pale Fen\nGrues (2)", "Pale Fen Grues", "2"),
        ("Warden of the Well (1)", "Warden of the Well", "1"),
        ("Grues with Slings (4)", "Grues with Slings", "4"),
        ("Fen Mold x3 patches", "Fen Mold", "3"),
        ("Orl (Human Fighter 2)", "Orl", "1"),
        ("Pit Fighter 7, CE, Str 18", "Pit Fighter", "1"),
        ("Grues x6 (2 with slings)", "Grues", "6"),
        ("ORL 8TH LEVEL FIGHTER", "ORL", "1"),
    ],
)
def test_a_name_is_never_a_sentence(heading, name, count):
    (reading,) = read(f"{heading} ({FIGURES}).")
    assert (reading.monster.name, reading.count) == (name, count)


@pytest.mark.parametrize(
    ("sentence", "guessed"),
    [
        ("The urn is really a mimic", False),
        ("The cave is the den of an ogre", False),
        ("The sentry has a crossbow", True),
        ("The idol has the head of a medusa", True),
        ("The thief is disguised as a ghost", True),
        ("Seven soldiers dig by the light of a lamp", False),
        ("Three zealots guard a door", True),
        ("A grue hides in the shadows", True),
        ("A grue stands over an orc", True),
        ("A goblin rides a giant newt", True),
        ("Four reavers are skinning a bear", True),
        ("Here are 3 giant, pale newts", True),
        ("The statue was woken by Orl", True),
    ],
)
def test_a_name_is_doubted_only_if_the_sentence_leaves_it_open(sentence, guessed):
    (reading,) = read(f"{sentence} ({FIGURES}).")
    assert any("is a guess" in doubt for doubt in reading.assumed) == guessed


@pytest.mark.parametrize(
    ("prose", "points", "count"),
    [
        ("Three fat fen grues squat by 2 wells.", "", "3"),
        ("Three fen grues have run away. Two fen grues are still here.", "", "1"),
        ("The floor is strewn with the bones of 12 grues.", "", "1"),
        ("Level 2 Fen Grues", "", "1"),
        ("## 7 Fen Grue\n", "", "7"),
        ("The mural shows three fen grues in flight.", "", "1"),
        ("The yard is watched by 8 fen grues.", "", "8"),
        ("Two dead fen grues lie on the floor.", "", "1"),
        ("Two fen grues keep watch while the rest sleep.", "; hp 4, 3, 2", "3"),
    ],
)
def test_a_count_may_stand_in_the_prose_above(prose, points, count):
    assert read(f"{prose}\nFen Grue: {FIGURES}{points}")[0].count == count


def test_hit_points_alone_make_no_monster_beside_a_full_block():
    (grues,) = read(f"A dwarf (hp 2) lies in chains.\nGrues (2): {FIGURES}\nOrc: hp 5")
    assert "“dwarf (hp 2)” is not read" in grues.assumed and "hp 5" in grues.monster.note
    assert [it.count for it in read("Two ogres (hp 24, 19) and 3 wolves (hp 11, 9, 8) are here.")] == [
        "2",
        "3",
    ]


def test_a_block_with_its_own_hit_points_is_not_of_those_who_have_others():
    (ogre,) = read(f"Four wolves (hp 12, 11, 9, 8) lie beside an ogre ({FIGURES}; hp 14).")
    assert (ogre.monster.name, ogre.count, ogre.monster.hp) == ("Ogre", "1", "14")


def test_monsters_that_are_named_again_come_once():
    assert len(read("Two trolls (hp 36, 31) lair here. At the alarm the trolls (hp 36, 31) move on.")) == 1
    assert len(read("Two orcs (hp 5 each) dice here. Two goblins (hp 5 each) look on.")) == 2


def test_a_guessed_name_only_suggests_the_usual_abilities():
    wight = read(f"A wight leans on a grue ({FIGURES}).")[0].monster
    assert (wight.name, wight.abilities) == ("Wight", ()) and wight.suggestions


def test_a_well_known_monster_needs_only_its_hit_points():
    (ogres,) = read("Here 2 ogres (H.P.: 24, 19) play at dice.")
    assert (ogres.monster.ac, ogres.monster.hd, ogres.hit_points) == (5, "4+1", (24, 19))
    assert ogres.assumed[0] == "it has the usual Ogre's other figures"
    assert (ogres.monster.size, ogres.monster.morale, ogres.monster.xp) == ("large", 11, 270)
    (own,) = read(f"Ogre (hp 20): {FIGURES}")
    assert (own.monster.ac, own.monster.hd, own.monster.hp) == (7, "2", "20")
    with pytest.raises(Refusal, match="no stat block"):
        read("Here 2 grues (H.P.: 24, 19) play at dice.")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Grue: {FIGURES} + 1d4 sonic", "“1d4” in Dmg is not read"),
        (f"Grue: {FIGURES}; tail 2d8", "“tail 2d8” is only a note"),
        (f"Grue: {FIGURES}; MV 9, Skill 16", "“Skill 16” is not read"),
        (f"Grue: {FIGURES}; MV as a horse, or 18", "MV “as a horse, or 18” is not read"),
        ("Grue: AC 7; HD 2 (elder 5); Dmg 1d6", "“(elder 5)” in HD is only a note"),
        ("Grue: AC 7, HD 2, ooze 2d4", "“ooze 2d4” has no label that I know, and is read as Dmg"),
        (f"Grue: {FIGURES}. Two trolls (hp 30, 28) wait.", "“trolls (hp 30, 28)” is not read"),
        ("Here are 2 ogres (hp 24, 19) and a crone (hp 4).", "“crone (hp 4)” is not read"),
        (f"Grue: {FIGURES}, SP 9", "“SP 9” is not read"),
        (f"Grue: {FIGURES}; No. Enc. 6", "no count is found, so there is one"),
        (f"Grue: {FIGURES}, reach 10", "Dmg “1d6, reach 10”: 10 is read as a blow of that many points"),
        ("Grue: AC 7; HD 2; Att horn (1d8) or kick (1d8), 1 x bite (1d4)", "“1d4” in #AT is not read"),
        (
            f"The pit is home to a grue called Old\nMarl: {FIGURES}",
            "the name is a guess, picked out of other text",
        ),
        (f"Grues: {FIGURES}", "no count is found, so there is one"),
    ],
)
def test_an_unused_figure_or_a_guess_is_said(text, doubt):
    assert doubt in read(text)[0].assumed


@pytest.mark.parametrize(
    "text",
    [
        "Grues (AC 7, HD 2, hp 6, D 1-8) x4",
        "Grues—AC 7, HD 2, hp 6 each (x4), D 1-8",
        "Grues x4: AC 7, HD 2 (6hp, 6hp, 6hp, 6hp), D 1-8",
        "Here lurk four grues, each with 6 hit points (AC 7; HD 2; D 1-8).",
    ],
)
def test_a_count_and_hit_points_in_other_places(text):
    (reading,) = read(text)
    assert (reading.monster.name, reading.count, reading.monster.ac) == ("Grues", "4", 7)
    assert reading.monster.hp == "6" or reading.hit_points == (6, 6, 6, 6)


@pytest.mark.parametrize(
    "points", ["2 each of 6, 4", "6 (2), 4 (2)", "6/4 (2 of each)", "A=6, B=6, C=4, D=4"]
)
def test_hit_points_may_be_listed_for_so_many_each(points):
    (reading,) = read(f"Grues (4): AC 7; HD 2; hp {points}; Dmg 1d6")
    assert (reading.hit_points, reading.assumed) == ((6, 6, 4, 4), ())


@pytest.mark.parametrize(
    ("text", "hd", "hp"),
    [("NM (3hp)", "1/2", "3"), ("HD ⅛, hp 1 per rat", "1/8", "1"), ("HP: 40 (HD 9)", "9", "40")],
)
def test_hit_dice_in_other_places(text, hd, hp):
    (reading,) = read(f"Grue: AC 7, {text}, Dmg 1d6")
    assert (reading.monster.hd, reading.monster.hp, reading.assumed) == (hd, hp, ())


def test_a_score_among_blank_ones_is_no_level():
    monster = read("Orl (Cleric 3)\nAC: 5\nHP: 12\nAL: CE\nS - I - W - D 16 C - Ch -")[0].monster
    assert (monster.character_class, monster.level) == ("cleric", 3)


def test_a_number_of_spearmen_is_no_damage():
    assert (
        read("Orcs (6): AC 6, HD 1, D by weapon (4 with spears, 2 with slings)")[0].monster.weapon == "spear"
    )


def test_the_next_rooms_number_is_no_hit_point():
    (reading,) = read(f"2 Grues: {FIGURES}; HP 9 ☐☐ 8 ☐☐ 23. OSSUARY: Bones fill it.")
    assert reading.hit_points == (9, 8)


def test_a_thac0_by_hit_points_gives_the_least():
    assert read("Orb: AC 0; HD 45-75 hp; THAC0 45-49 hp: 11, 50-59 hp: 9; Dmg 2-8")[0].monster.thac0 == 11


@pytest.mark.parametrize(
    "gear",
    [
        "; ring mail, shield, short bow",
        ". Equipment: ring mail, a shield, short bow",
        ". He wears ring mail and shield, and is armed with a short bow",
    ],
)
def test_armor_and_a_second_weapon_may_be_listed_after_the_figures(gear):
    monster = read(f"Guard: AC 6; HD 1; Dmg spear; SZ M{gear}")[0].monster
    assert [piece.name for piece in monster.printed_armor] == ["ringmail", "medium shield"]
    assert (monster.weapon, monster.second_weapon) == ("spear", "short bow")


def test_a_rate_in_a_fight_is_a_third_of_the_whole():
    assert "move 6" in read(f"Grue: {FIGURES}; MV (20')")[0].monster.abilities


TABLE = "| | AC | HD (hp) | Att |\n|---|---|---|---|\n| Grue ×2 | 7 [12] | 1 (4, 6) | 1 × bite (1d4) |\n"


def test_a_table_may_have_a_row_for_each_monster():
    grues, elder = read(f"{TABLE}| Elder | 3 [16] | 4* (20) | 2 × claw (1d6) |\n\n*5e: CR 2 · AC 16 · hp 20*")
    assert (grues.monster.name, grues.monster.ac, grues.hit_points) == ("Grue", 7, (4, 6))
    assert (elder.monster.hd, elder.monster.hp, len(elder.monster.attacks)) == ("4", "20", 2)


def test_a_row_that_is_short_of_a_cell_is_refused():
    with pytest.raises(Refusal, match="has 3 cells, and its table 4"):
        read(f"{TABLE}| Elder | 3 | 4 |")


@pytest.mark.parametrize(
    "text",
    [
        "Grue, 2HD 9hp AC8 1d8",
        "Grue - 2 HD, 9 hp, AC 8, bite 1d8",
        "Grue: 2 HD | 9 HP | AC 8 | Gore 1d8",
        "Grue / AC 8 / HD 2 / HP 9 / Dmg 1d8",
        "Grue (2 Hit Dice): AC 8, 9 h.p., dam. 1-8",
        "2HD Grue:\nHP 9, AC 8, 1 att. 1d8",
        "Grue: Armour 8, Hits 9, HD 2D, D 1-8",
        "Grue: AAC 11; HD 2; hp 9; root +3 (1d8) dmg",
    ],
)
def test_terse_figures_are_read_with_no_doubt(text):
    (reading,) = read(text)
    grue = reading.monster
    assert (grue.name, grue.ac, grue.hd, grue.hp, grue.attacks[0].damage) == ("Grue", 8, "2", "9", "1d8")
    assert not reading.assumed


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Grue (42): {FIGURES}", "42 is read as the count"),
        (f"Grue (12, 14): {FIGURES}", "the name is a guess, picked out of other text"),
        (f"Grue - a pest. Old rules, no armor: {FIGURES}", "the name is a guess, picked out of other text"),
        ("Grue: HD 2, AC n/a, legs 4, Dmg 1d6", "AC “n/a, legs 4”: read as unarmored"),
        (f"Grues (1-4): {FIGURES}; hp 9, 7", "the count is 1d4 but hp lists 2, so those are taken in turn"),
        (f"Grues (4): {FIGURES}; hp 7, 5", "the count is 4 but hp lists 2, so those are taken in turn"),
        ("Grue: AC 7; HD 2; Dmg 2dZ", "Dmg “2dZ”: 2 is read as a blow of that many points"),
        (
            "Grue: AC 7; HD 2; #AT 1 or 2 x horn/2 x tail; Dmg horn 1d8, tail 1d6",
            "#AT “1 or 2 x horn/2 x tail”: read as 3 blows",
        ),
        ("Grue: AC 7; Zt 4; hp 9; Dmg 1d6", "level 4 in no class that I know, so a monster's HD and THAC0"),
        (f"Grue: {FIGURES}; hp 9, 7", "hp “9, 7”: read as 2 monsters"),
        ("Grue: AC 7; HD 2; Dmg 1d6 per head", "Dmg “1d6 per head”: read as one blow"),
        (f"C 5, {FIGURES}", "the name is a guess, picked out of other text"),
        (f"Reeve 5, Grue: {FIGURES}", "the name is a guess, picked out of other text"),
        ("Grue: AC 5, hp 40, THAC0 14, Dmg 1d8", "no HD or level is found"),
        (f"Grue CE LVL 2 {FIGURES}", "the name is a guess, picked out of other text"),
    ],
)
def test_what_may_mean_something_else_is_said(text, doubt):
    assert doubt in read(text)[0].assumed


def test_weapons_listed_with_no_count_of_attacks_are_alternatives():
    listed = "club 1-6, dagger 1-4, short bow 1-6"
    grue = read(f"Grue: AC 7; HD 2; Dmg {listed}")[0].monster
    assert (grue.weapon, grue.swings, grue.second_weapon) == ("club", 1, "short bow")
    assert read(f"Grue: AC 7; HD 2; #AT 3; Dmg {listed}")[0].monster.swings == 3
    assert len(read("Grue: AC 7; HD 2; #AT 2; Dmg club 1-6, dagger 1-4")[0].monster.attacks) == 2


@pytest.mark.parametrize(
    "attack",
    [
        "Att 1 x dagger / club (1d4)",
        "Att 1 x dagger / club (1d4/1d6)",
        "Att 1 x dagger or 1 x club (1d4)",
        "#AT 1; Dmg 1-4 (dagger) and 1-6 (short bow)",
    ],
)
def test_one_attack_is_made_with_one_of_the_weapons(attack):
    (reading,) = read(f"Grue: AC 7, HD 2, {attack}")
    assert (reading.monster.weapon, reading.monster.swings, reading.assumed) == ("dagger", 1, ())


def test_dice_for_the_count_are_kept_beside_hit_points_for_the_most():
    (reading,) = read("1-3 grues: AC 7; HD 2; HP 9, 8, 5; Dmg 1-6")
    assert (reading.count, reading.hit_points, reading.assumed) == ("1d3", (9, 8, 5), ())


def test_a_name_may_stand_over_lines_for_class_level_and_alignment():
    (reading,) = read(
        "Orl\nMale Elf Thief/Fen Cleric\nLevel 9/Level 2\nChaotic Good\nhp: 30\nAC: 5\nDmg: 1d4"
    )
    assert (reading.monster.name, reading.monster.character_class, reading.monster.level) == (
        "Orl",
        "thief",
        9,
    )


@pytest.mark.parametrize("level", ["Level\n5 Thief", "Level 5\nThief"])
def test_a_line_may_break_within_a_level(level):
    monster = read(f"Orl: AC 7; {level}; hp 12; #AT 1; D 1-4")[0].monster
    assert (monster.name, monster.character_class, monster.level) == ("Orl", "thief", 5)


@pytest.mark.parametrize("between", ["Habits: hums.", "SA eats\nleaves. It hums."])
def test_fields_go_on_after_words_that_look_like_a_heading(between):
    (reading,) = read(f"Grue: {FIGURES}. {between} Special defenses: immune to fire; never surprised")
    assert reading.monster.abilities == ("immune to fire", "never surprised")


def test_a_later_paragraphs_label_is_not_the_monsters():
    assert not read(f"Grue: {FIGURES}.\n\nThe door: oak. Special: immune to fire")[0].monster.abilities


def test_two_acs_that_are_both_descending_give_the_first():
    assert read("Grue: AC 10 (9); HD 2; Dmg 1d6")[0].monster.ac == 10


@pytest.mark.parametrize(
    ("heading", "count"),
    [
        ("Fen Grue - a marsh pest. Basic Grue:", "1"),
        ("Fen Grue - a marsh pest. Old rules, no armor:", "1"),
        ("**Fen Grue** — *a thin and hungry thing, 4 feet long.*\n\n", "1"),
        ("Cellar - damp and dark. Fen Grue:", "1"),
        ("## 2.3 Fen Grue\n1e:", "1"),
        ("Fen Grue (12, 14, 20):", "1"),
        ("Fen Grue → [[Grue (marsh)]]:", "1"),
        ("[[Fen Grue]]:", "1"),
        ("Fen Grue\nStats:", "1"),
        ("### Fen Grue\n*The ghost of a man who drowned here*\n\n", "1"),
        ("Fen Grue (number 1-4, rare):", "1d4"),
    ],
)
def test_a_name_loses_what_is_printed_around_it(heading, count):
    (reading,) = read(f"{heading} {FIGURES}")
    assert (reading.monster.name, reading.count) == ("Fen Grue", count)


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("3 2nd-level elven thieves:", "Elven thieves", "3"),
        ("3 very hungry young grues (see appendix):", "Very hungry young grues", "3"),
        ("Orl, the last true warden of the fen:", "Orl", "1"),
        ("Statistics. Grue:", "Grue", "1"),
        ("Special Grue:", "Special Grue", "1"),
        ("Wild fen grues x3:", "Wild fen grues", "3"),
        ("Vault 6: Grues (4)", "Grues", "4"),
        ("Grues (2)-", "Grues", "2"),
    ],
)
def test_a_title_gives_its_name_and_count(heading, name, count):
    (reading,) = read(f"{heading} {FIGURES}".replace("- AC ", "-AC"))
    assert (reading.monster.name, reading.count) == (name, count)


@pytest.mark.parametrize(
    ("heading", "name", "count"),
    [
        ("The cave holds four giant Rats (4):", "Giant Rats", "4"),
        ("Evil high priests of Orl (3):", "Evil high priests of Orl", "3"),
        ("Knights of the Seven Stars (4):", "Knights of the Seven Stars", "4"),
        ("Orcs armed with Spears (4):", "Orcs armed with Spears", "4"),
        ("Den\nFemale Lions (3)\n", "Female Lions", "3"),
        ("Den\nFemale Lion\n", "Female Lion", "1"),
        ("Barracks\nHuman Guards (4)\n", "Human Guards", "4"),
        ("Crypt\nOrl 4th-level thief\n", "Orl", "1"),
        ("Tower\nOrl the Thief\nLevel 5\n", "Orl the Thief", "1"),
        ("Meanwhile, two ogres guard the door:", "Ogres", "2"),
        ("Kitchen, home to three giant rats:", "Giant rats", "3"),
        ("2 ghouls feeding on corpses:", "Ghouls", "2"),
        ("Hydra x5 heads:", "Hydra x5 heads", "1"),
        ("Orl F4:", "Orl", "1"),
        ("Orl Level 4 thief:", "Orl", "1"),
        ("Orl (champion; ring mail, morning star, shield; speaks a broken Common):", "Orl", "1"),
    ],
)
def test_a_name_is_not_given_up_for_the_words_around_it(heading, name, count):
    (reading,) = read(f"{heading} {FIGURES}")
    assert (reading.monster.name, reading.count) == (name, count)


def test_a_count_after_a_description_is_kept():
    assert read(f"Grues, armed with clubs and darts (6): {FIGURES}")[0].count == "6"


@pytest.mark.parametrize(
    ("text", "figure", "value"),
    [
        ("Grue: AC 5; HD 4; Att 2 x long sword (1d8/1d12)", "weapon", "long sword"),
        ("Grue: AC 5; HD 4; #AT 1; Dmg long sword and shield, short bow", "second_weapon", "short bow"),
        ("Orl the Defiler, 6th-level fighter: AC 2; hp 40; Dmg 1-8", "character_class", "fighter"),
        (f"Grue: {FIGURES}; SA when charging, attacks as 6 HD monster", "thac0", None),
        (f"Grue: {FIGURES}; SA hums; attacks as 6 HD monster", "thac0", 15),
        ("Orl: AC 5, F5, hp 20, S=17, I=9, W=10, D=15, C=12, Ch=9; Dmg 1-8", "hp", "20"),
        ("Ogre: AC 5; hp 19; Dmg 1-10; see module G1", "hd", "4+1"),
        ("Grue: AC 6; Spd 12; hp 9; Dmg 1-6", "hd", None),
        ("Grue: AC 6; Psi 9; hp 30; Dmg 1-6", "hd", "9"),
    ],
)
def test_a_figure_is_not_taken_from_words_that_look_like_it(text, figure, value):
    assert getattr(read(text)[0].monster, figure) == value


def test_hit_points_for_a_part_are_not_the_whole_monsters():
    with pytest.raises(Refusal, match="per segment"):
        read("Grue: AC 5; HD 5; hp 8 per segment; Dmg 1-6")


def test_a_count_past_the_limit_is_no_part_of_the_name():
    with pytest.raises(Refusal, match="not 3,000"):
        read(f"Grue x3,000: {FIGURES}")


def test_a_penalty_in_a_description_is_no_monster():
    assert len(read(f"Grue: {FIGURES}\n\nLooking away: Attack rolls -4, AC -2.")) == 1


def test_a_companion_with_unlabelled_damage_joins():
    assert (
        len(read("a hermit (HD 3 AC 3 1d4 F3 MV 12) lives with his pet lynx (HD 2 AC 6 1d6 F1 MV 15)")) == 2
    )


def test_a_number_before_an_alignment_leaves_the_hit_dice_alone():
    several, one = read("Grues 8, LE, AC 7, HD 1/2, D 1-4\nGrue 3, LE, AC 7, HD 1/2, D 1-4")
    assert (several.count, several.monster.hd, one.monster.hd) == ("8", "1/2", "1/2")


def test_a_level_goes_with_a_class_named_apart_from_it():
    assert read("Thief; AC 7; level 5; hp 20")[0].monster.character_class == "thief"


def test_an_inline_blocks_note_leaves_out_the_rooms_prose():
    text = f"The hall is damp and cold. Under the arch lurk two grues ({FIGURES}; SA steals shadows) who hum."
    room = read_room("Hall", text, None, (), well_known, well_known)
    assert room.lines[0][0].monster.note == "SA steals shadows"
    assert "lurk two grues" in room.prose


def test_a_room_may_give_only_hit_points():
    text = "Hams hang from the hooks. Here 2 trolls (H.P.: 36, 31) gnaw at them."
    room = read_room("Larder", text, None, (), well_known, well_known)
    assert (room.lines[0][0].hit_points, "H.P." in room.prose) == ((36, 31), False)


def test_fighting_as_a_larger_monster_gives_its_thac0_and_no_more_attacks():
    (reading,) = read("Grue: AC 8; HD 1; attacks as 4 HD monster; Dmg 1-3")
    assert (len(reading.monster.attacks), reading.monster.thac0) == (1, 17)


@pytest.mark.parametrize("text", [f"Grues (2; hp 9, 7): {FIGURES}", f"Grues (x2, hp 9, 7, {FIGURES})"])
def test_a_count_may_share_its_bracket(text):
    (reading,) = read(text)
    assert (reading.monster.name, reading.hit_points, reading.assumed) == ("Grues", (9, 7), ())
