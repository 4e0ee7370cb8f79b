"""The starter set."""

import pytest

from hauberk_rules.analysis.forecast import Matchup, forecast
from hauberk_rules.characters.create import for_ruleset, hit_point_dice, new_monster
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.riders import riders_of
from hauberk_rules.data.bestiary import HIVE, STARTERS, UNDEAD
from hauberk_rules.data.monsters import MORALE
from hauberk_rules.data.turning import turning
from hauberk_rules.dice import roll, seeded_dice
from hauberk_rules.events import Attacked, Declared, Used
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.language.traits import traits
from hauberk_rules.model import replace
from hauberk_rules.model.items import Weapon
from hauberk_rules.names import fold, keys_for, plural
from tests.rules.arena import adnd, hiveworld, howley

# How many of each make a fight for four characters of levels 1 to 3.
BANDS = {
    "Ant Forager": 4, "Ant Soldier": 2, "Blister Beetle": 2, "Hive Raider": 4, "Hunting Wasp": 3, "Mantis": 1,
    "Outcast Terry": 3, "Renegade Bull": 1, "Rogue Miner": 3, "Trapdoor Spider": 2, "Tunnel Grub": 6,
    "Wild Touched": 2,
}  # fmt: skip


def bring(fight, entry, count, dice):
    pattern = new_monster(fight.rules, for_ruleset(fight.rules, entry))
    for number in range(count):
        hp = max(roll(hit_point_dice(entry), dice).total, 1)
        fight.join(replace(pattern, id=f"{number}", name=f"{entry.name} {number}", hp=hp, max_hp=hp))


def hive_fight(entry, count, level, dice):
    fight = hiveworld()
    for character_class, hp, armor, weapon in (
        ("Bull", 8, "leather", "battle axe"),
        ("Miner", 7, "leather", "pick"),
        ("Terry", 5, "hide", "short sword"),
        ("Touched", 3, "none", "quarterstaff"),
    ):
        fight.hero(
            character_class,
            character_class=character_class,
            level=level,
            hp=hp * level,
            ep=2 * level,
            armor=armor,
            weapon=weapon,
        )
    bring(fight, entry, count, dice)
    return fight


def test_names_and_morale_are_sound():
    assert len({fold(entry.name) for entry in STARTERS}) == len(STARTERS)
    assert all(entry.morale is None or MORALE[0] <= entry.morale <= MORALE[1] for entry in STARTERS)


@pytest.mark.parametrize(
    ("name", "ac", "hit_dice", "thac0", "damage", "xp"),
    [
        ("Orc", 6, "1", 19, "1d8", 15),
        ("Goblin", 6, "1-1", 20, "1d6", 15),
        ("Bugbear", 5, "3+1", 17, "2d4", 120),
        ("Ogre", 5, "4+1", 17, "1d10", 270),
        ("Troll", 4, "6+6", 13, "1d4+4/1d4+4/1d8+4", 1_400),
        ("Stirge", 8, "1+1", 17, "1d3", 175),
        ("Ghoul", 6, "2", 19, "1d3/1d3/1d6", 175),
        ("Frost Giant", 0, "14+1d4", 7, "2d8+9", 7_000),
        ("Purple Worm", 6, "15", 5, "2d12/2d10", 13_000),
        ("Xorn", -2, "7+7", 13, "1d3/1d3/1d3/6d4", 4_000),
    ],
)
def test_the_figures_are_the_books(name, ac, hit_dice, thac0, damage, xp):
    rules, entry = adnd().rules, next(entry for entry in STARTERS if entry.name == name)
    who = new_monster(rules, entry)
    blows = "/".join(kind.damage for kind in who.natural_attacks or [who.holding().kind])
    assert (rules.defense(who), entry.hd, who.thac0, blows, who.xp) == (ac, hit_dice, thac0, damage, xp)


def test_what_is_worn_comes_to_the_printed_ac():
    rules = adnd().rules
    for entry in (entry for entry in STARTERS if entry.printed_armor):
        who = new_monster(rules, entry)
        assert rules.defense(who) == entry.ac, entry.name
        assert not any(piece.kind.natural for piece in who.worn), entry.name


def test_every_name_is_found_in_the_plural():
    assert [entry.name for entry in STARTERS if fold(entry.name) not in keys_for(plural(entry.name))] == []


def test_every_line_is_as_the_bot_prints_it():
    printed = {entry.name: read_abilities("; ".join(entry.abilities)) for entry in STARTERS}
    assert printed == {entry.name: entry.abilities for entry in STARTERS}


def test_every_rider_has_its_blow():
    for entry in STARTERS:
        who = new_monster(hiveworld().rules, entry)
        arms = [*who.weapons, *map(Weapon, who.natural_attacks)]
        assert {rider for arm in arms for rider in riders_of(who, arm)} == set(traits(who).riders), entry.name


@pytest.mark.parametrize("arena", [hiveworld, howley, adnd])
def test_every_starter_joins_and_plays_three_rounds(arena):
    for entry in STARTERS:
        fight, dice = arena(), seeded_dice(1)
        for name in "Ada", "Bran", "Cy":
            fight.hero(name, level=9, hp=300, armor="leather")
        bring(fight, entry, 2, dice)
        fight.dice = dice
        for one in fight.roster:  # or it might flee before it has acted
            fight.update(one.with_state(morale_checked=True))
        repertoires = {one.id: worth_casting(fight.rules, one, magic=True) for one in fight.roster}
        play(fight, repertoires, lambda fight=fight: fight.encounter.round <= 3)
        assert entry.name in {event.who.kind for event in fight.told(Attacked | Used | Declared)}


def test_each_row_of_the_turning_table_has_its_undead():
    rows = {tuple(turning(entry.name, 1, level) for level in range(1, 15)) for entry in UNDEAD}
    assert len(rows) == 12
    assert all("undead" in entry.abilities for entry in UNDEAD)


@pytest.mark.parametrize("entry", HIVE, ids=lambda entry: entry.name)
def test_a_hive_foe_is_lightly_armored_and_soon_fought(entry):
    dice = seeded_dice(1)
    fight = hive_fight(entry, BANDS[entry.name], 2, dice)
    foe = fight.roster[-1]
    assert foe.ep
    assert {piece.kind.name for piece in foe.worn} in ({"hide"}, {"leather"})
    assert (
        3 <= forecast(Matchup(fight.rules, fight.encounter, fight.roster), [dice] * 150).rounds_by(0.5) <= 9
    )


def test_a_leather_helm_covers_only_the_head():
    fight = hiveworld()
    for who in fight.hero(armor="leather helm"), fight.foe(armor="leather helm"):
        assert [(piece.kind.name, piece.place) for piece in who.worn] == [("leather", "head")]
