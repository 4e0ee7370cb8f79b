"""Classes, abilities, morale, spent slots and lasting effects, in exports and in people's own sheets."""

import datetime
import json

import pytest
from msgspec.structs import replace

from hauberk.spreadsheets import characters, monsters
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import WEAPONS, WeaponKind, natural
from hauberk_rules.house import House
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model.combatant import Combatant, DailyUse, Effect, FightState, SpellSlot
from hauberk_rules.model.items import Weapon
from hauberk_rules.rulesets import RULESETS
from tests.spreadsheets.test_exports import EXPORTS
from tests.spreadsheets.test_read import workbook

RULES = RULESETS["adnd"](House())


def character(name, ruleset, character_class, **figures):
    return Combatant(
        id="",
        name=name,
        ruleset=ruleset,
        owner="7",
        character_class=character_class,
        hp=5,
        max_hp=9,
        **figures,
    )


CURSED = Effect("cursed", lines=("-1 hit", "-2 saves"), lasting=True)
CHARMED = Effect("charmed", until=40, lines=("spares its source",), spares="foes", lasting=True)
PARTY = [
    character(
        "Ilse", "adnd", "fighter/mage", level=4, levels=(4, 3), race="elf", wisdom=15, specialty="sabre",
        xp=12_400, abilities=("+1 defense", "+1 saves", "mend (2 uses): heal 1d8"),
        used=(SpellSlot("wizard", 1), DailyUse("mend"), SpellSlot("wizard", 1), DailyUse("lost power")),
        items=(
            Weapon(WeaponKind("sabre", "M", 5, "1d6+1", "1d8+1", type="slashing"), hand="main"),
            Weapon(WEAPONS["dagger"], hand="off", silver=True),
        ),
        state=FightState(stance="two-weapons", effects=(CURSED, CHARMED)),
    ),
    character("Trey", "howley", "fighter/mage/thief", level=11, levels=(9, 10, 11), race="half-elf", xp=0),
    character("Wat", "howley", "hireling", level=0),
    character("Fang", "hiveworld", "war dog", level=2, natural_attacks=(natural("2d4", "bite"),)),
    character("Gums", "adnd", "war dog", level=1),
    character(
        "Moth", "hiveworld", "Touched", abilities=("sear (touch sustained, 2 uses): 2d4 fire",),
        used=(DailyUse("sear"),), natural_attacks=(natural("1"), natural("1"), natural("10")),
        state=FightState(effects=(CURSED,)),
    ),
]  # fmt: skip
BESTIARY = [
    Monster(
        name="Barrow King", hd="6", attacks=(replace(natural("1d6", "touch"), type="cold"),), morale=8,
        xp=1_400, abilities=("undead", "needs +1", "on hit: drain 1", "wail: 6"), note="MR 10%",
    ),
    Monster(name="Captain", hd="7", character_class="fighter", level=7, extra_blow=True, morale=2, xp=0),
]  # fmt: skip


def row(**cells):
    cells = {"name": "Ada", "class": "fighter", "hp": 5} | cells
    return characters.read(workbook([list(cells), list(cells.values())]), RULES)


def monster(**cells):
    cells = {"name": "Grue", "ac": 5, "hd": 2, "dmg": "1d6"} | cells
    return monsters.read(workbook([list(cells), list(cells.values())]), House())


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_version_2_still_opens(format_):
    assert characters.read((EXPORTS / f"characters-2.{format_}").read_bytes(), RULES).records == PARTY
    assert monsters.read((EXPORTS / f"monsters-2.{format_}").read_bytes(), House()).records == BESTIARY


@pytest.mark.parametrize("format_", ["json", "csv"])
def test_an_export_comes_back_the_same(format_):
    assert characters.read(characters.write(PARTY, format_)[0].data, RULES).records == PARTY
    assert monsters.read(monsters.write(BESTIARY, format_)[0].data, House()).records == BESTIARY


def test_a_roster_is_read_under_everyday_headings():
    (who,) = characters.read(
        b"Name,Class,Lvl,HP,Race,Wisdom,Weapon Specialization,Experience,Abilities,Special,Weapon,"
        b"Spells Used,Effects,Stance,Natural Attacks\n"
        b'Ada,F/MU,4/3,20,Half Elf,15,Longsword,"12,400",+1 to hit,Immune to sleep,Silver dagger,'
        b'"Wizard 1, Wizard 2","Cursed (-1 hit, -2 saves)",Two weapons,bite 1-3',
        RULES,
    ).records
    assert (who.class_levels, who.race, who.wisdom) == ({"fighter": 4, "mage": 3}, "half-elf", 15)
    assert (who.specialty, who.xp, who.abilities) == ("long sword", 12_400, ("+1 hit", "immune to sleep"))
    assert (who.used, who.natural_attacks) == (
        (SpellSlot("wizard", 1), SpellSlot("wizard", 2)),
        (natural("1d3", "bite"),),
    )
    assert who.state == FightState(stance="two-weapons", effects=(CURSED,))
    assert who.holding().silver


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("abilities", "+1 hit; Infravision 60'"),
        ("abilities", "Climb walls: 85"),
        ("special", "Owes the guild money"),
        ("race", "Half-orc"),
        ("specialty", "Cooking"),
        ("xp", "lots"),
        ("wis", "14 (+0)"),
        ("used", "wizard 1, sleep"),
        ("effects", "blinded; hung over"),
        ("stance", "Wary"),
    ],
)
def test_a_rosters_own_words_are_left_out_whole_and_named(column, cell):
    reading = row(**{column: cell})
    assert reading.records == row().records
    ((doubt, names),) = reading.findings.doubts.items()
    assert (doubt.partition(".")[0], names) == (f"{column} is left out", ["Ada"])


def test_a_placeholder_raises_no_doubt():
    reading = row(level="-", race="—", abilities="None", xp="n/a", damage="1d8+1")
    assert (reading.records, reading.findings.doubts) == (row().records, {})


@pytest.mark.parametrize("level", [datetime.date(2026, 4, 3), "3-Apr", "4/3/26", "04/03/2026", 4 / 3, 0.5])
def test_mangled_levels_are_named(level):
    (fault,) = row(**{"class": "fighter/mage", "level": level}).findings.faults
    assert "a spreadsheet makes" in fault


def test_a_monsters_abilities_are_applied_whole_or_kept_as_a_note():
    assert monster(Abilities="Undead; Needs silver").records[0].abilities == ("undead", "needs silver")
    reading = monster(Abilities="Undead; hates bells")
    assert (reading.records[0].abilities, reading.records[0].note) == ((), "Undead; hates bells")
    assert "only a note" in "".join(reading.findings.doubts)


def edited(module, records, column, value):
    document = json.loads(module.write(records, "json")[0].data)
    document[module.LAYOUT.kind][0][column] = value
    return module.read(json.dumps(document).encode(), RULES if module is characters else House())


# It fits as it is typed, and not as it is printed.
SWELLING = "ray: " + " and ".join(["1d6+1d6+1d6+1d6 blunt save stone for half"] * 8)


@pytest.mark.parametrize(
    ("column", "value", "why"),
    [
        ("level", "4/3/2", "one for each class"),
        ("level", "4/0", "Level 0"),
        ("race", "ent", "no race"),
        ("wis", 26, "1 to 25"),
        ("xp", -1, "Experience"),
        ("specialty", "sabre +1", "something else"),
        ("abilities", "juggles", "juggles"),
        ("abilities", SWELLING, "at most 400"),
        ("natural attacks", [["bite", "1d1!"]], "plain dice"),
        ("natural attacks", [["bite"]], "2 to 3"),
        ("natural attacks", [["bite", "1d4", "psychic"]], "no damage type"),
        ("used", "x" * 61, "at most 60"),
        ("stance", "full-attack", "Only two-weapons"),
        ("effects", [{"name": "odd", "marks": ["flying"]}], "not effects"),
        ("effects", [{"name": "odd", "each_round": "1d1!"}], "does not outlast"),
        ("effects", [{"name": "odd", "source": "3.1"}], "does not outlast"),
        ("effects", [{"name": "odd", "hit": 100}], "to 99"),
        ("effects", [{"name": "odd", "until": 10**18}], "until"),
        ("effects", [{"name": " "}], "at least one letter"),
        ("effects", [{"name": "odd"}] * 21, "0 to 20"),
    ],
)
def test_an_edited_character_is_checked(column, value, why):
    (fault,) = edited(characters, PARTY, column, value).findings.faults
    assert why in fault


def test_hiveworld_keeps_no_stance():
    assert edited(characters, PARTY[-1:], "stance", "two-weapons").findings.faults


@pytest.mark.parametrize(
    ("column", "value", "why"),
    [("morale", 21, "2 to 20"), ("xp", -5, "XP"), ("abilities", "undead; juggles", "juggles")],
)
def test_an_edited_monster_is_checked(column, value, why):
    (fault,) = edited(monsters, BESTIARY, column, value).findings.faults
    assert why in fault


def test_a_printed_figure_in_an_export_leaves_morale_and_abilities_as_they_were():
    king = edited(monsters, BESTIARY[1:], "ac", "6 [13]").records[0]
    assert (king.ac, king.morale, king.xp) == (6, 2, 0)
    lines = read_abilities("undead")
    assert (
        edited(monsters, [Monster(name="Grue", abilities=lines)], "ac", "6 [13]").records[0].abilities
        == lines
    )
