"""Classes, races, specialists, and the special attacks."""

import pytest

from hauberk_rules.characters.create import amend
from hauberk_rules.combat.saves import save
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, Saved
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld, howley

SAVES = ("death", "wand", "petrification", "breath", "spell")


@pytest.fixture(params=[adnd, howley])
def fight(request):
    return request.param()


def saves(fight, who):
    return [fight.rules.save_needed(who, against) for against in SAVES]


def save_bonus(fight, who, against):
    fight.play("d20=10", save, fight, who, against)
    return fight.told(Saved)[0].roll.total - 10


def modifiers(fight):
    return [event.roll.modifiers for event in fight.told(Attacked)]


def test_several_classes_have_the_best_thac0_and_the_best_of_each_save(fight):
    syl = fight.character(character_class="fighter/mage", level="4/3")
    assert (fight.rules.thac0(syl), saves(fight, syl)) == (17, [13, 11, 13, 15, 12])


@pytest.mark.parametrize(
    ("typed", "character_class"),
    [("wizard", "mage"), ("Magic-User", "mage"), ("priest / rogue", "cleric/thief")],
)
def test_other_names_for_classes(fight, typed, character_class):
    assert fight.character(character_class=typed).character_class == character_class


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"character_class": "fighter/ranger"}, "different group"),
        ({"character_class": "fighter/mage", "level": "1/2/3"}, "one for each class"),
        ({"character_class": "mage", "level": 0}, "for a hireling"),
        ({"level": "four"}, "A level is a number"),
        ({"character_class": "mage", "specialty": "dagger"}, "Only a fighter"),
        ({"race": "orc"}, "race"),
    ],
)
def test_what_no_sheet_can_say(fight, sheet, why):
    with pytest.raises(Refusal, match=why):
        fight.character(**sheet)


def test_hiveworld_has_castes_and_none_of_this():
    fight = hiveworld()
    for sheet in ({"race": "elf"}, {"specialty": "club"}, {"character_class": "Bull/Terry"}):
        with pytest.raises(Refusal, match="HiveWorld"):
            fight.character(**sheet)
    with pytest.raises(Refusal, match="no thief"):
        fight.attack(fight.hero(), fight.foe(), backstab=True)


def test_constitution_gives_a_point_for_each_three_and_a_half(fight):
    bonuses = [
        save_bonus(fight, fight.character(race="dwarf", constitution=con), "rod") for con in range(3, 20)
    ]
    assert bonuses == [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("race", "bonuses"),
    [("dwarf", [4, 4, 4, 0, 0]), ("halfling", [4, 4, 4, 0, 0]), ("gnome", [0, 4, 4, 0, 0]), ("elf", [0] * 5)],
)
def test_which_saves_a_race_helps(fight, race, bonuses):
    who = fight.character(race=race, constitution=15)
    assert [
        save_bonus(fight, who, each) for each in ("poison", "staff", "spell", "paralysis", "breath")
    ] == bonuses


@pytest.mark.parametrize(("race", "percent"), [("elf", 90), ("half-elf", 30)])
@pytest.mark.parametrize("condition", ["asleep", "charmed"])
def test_elves_resist_sleep_and_charm(fight, race, percent, condition):
    elf, nixie = fight.hero(race=race), fight.foe(abilities=f"sing: save spell or {condition}")
    fight.cast(nixie, "sing", elf, dice=f"d100={percent}")
    assert elf.effects == []
    fight.cast(nixie, "sing", elf, dice=f"d100={percent + 1} d20=1")
    assert elf.effects == [condition]


@pytest.mark.parametrize(
    ("wisdom", "bonus"),
    [
        (1, -6),
        (2, -4),
        (3, -3),
        (4, -2),
        (5, -1),
        (7, -1),
        (8, 0),
        (14, 0),
        (15, 1),
        (16, 2),
        (17, 3),
        (19, 4),
    ],
)
def test_wisdom_counts_against_spells_on_the_mind_alone(wisdom, bonus):
    fight = adnd()
    yew, hag = (
        fight.hero(wisdom=wisdom),
        fight.foe(abilities="lure (mind): save spell or 1; ray: save spell or 1"),
    )
    for power, expected in (("lure", bonus), ("ray", 0)):
        fight.cast(hag, power, yew, dice="d20=10")
        assert fight.told(Saved)[0].roll.total == 10 + expected


def test_a_specialist_is_better_with_that_weapon_in_melee_alone(fight):
    brak, orc = fight.hero(weapon="spear", specialty="spear"), fight.foe()
    fight.hit(brak, orc, 3)
    assert (modifiers(fight), orc.hp) == ([[(1, "specialist")]], 15)
    for how in ({"thrown": True}, {"weapon": "fist"}):
        fight.hit(brak, orc, 1, **how)
        assert modifiers(fight) == [[]]


@pytest.mark.parametrize(
    ("weapon", "rates"),
    [
        ("long sword", ["12", "22", "23"]), ("light crossbow", ["11", "12", "22"]),
        ("heavy crossbow", ["10", "11", "12"]), ("dart", ["44", "55", "66"]), ("long bow", ["22"] * 3),
    ],
)  # fmt: skip
def test_a_specialists_slots_in_odd_and_even_rounds(fight, weapon, rates):
    for level, rate in zip((6, 7, 13), rates, strict=True):
        who = fight.character(level=level, weapon=weapon, specialty=weapon)
        assert [len(fight.rules.timings(who, 5, round_)) for round_ in (1, 2)] == list(map(int, rate))


@pytest.mark.parametrize(("level", "times"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (20, 5)])
def test_a_backstab_multiplies_the_dice_alone(fight, level, times):
    pip, orc = fight.hero(character_class="thief", level=level, strength="16", weapon="dagger"), fight.foe()
    fight.hit(pip, orc, 3, backstab=True)
    assert (modifiers(fight), 20 - orc.hp) == ([[(4, "backstab")]], 3 * times + 1)


def test_only_the_first_blow_is_a_backstab(fight):
    pip, orc = fight.hero(character_class="thief", weapon="dagger", offhand="knife"), fight.foe()
    fight.stance(pip, "two-weapons")
    fight.hit(pip, orc, 3, "d20=19 d3=3", backstab=True)
    assert (modifiers(fight)[1], orc.hp) == ([(2, "rear"), (-4, "off hand")], 11)


@pytest.mark.parametrize(
    ("range_", "labelled"), [("short", []), ("medium", [(-2, "range")]), ("long", [(-5, "range")])]
)
def test_range(fight, range_, labelled):
    fight.hit(fight.hero(weapon="long bow"), fight.foe(), 1, range=range_)
    assert modifiers(fight) == [labelled]


@pytest.mark.parametrize(
    ("weapon", "how", "why"),
    [
        ("club", {"backstab": True}, "no thief"),
        ("club", {"range": "long"}, "for missiles"),
        ("sling", {"charge": True}, "in melee"),
    ],
)
def test_an_attack_that_makes_no_sense_is_refused(fight, weapon, how, why):
    with pytest.raises(Refusal, match=why):
        fight.attack(fight.hero(weapon=weapon), fight.foe(), **how)


def test_a_charge_leaves_one_open_until_the_round_ends(fight):
    bran, orc = fight.hero(dexterity=16), fight.foe()
    guarded = bran.defense()
    fight.next("d10=1,9")
    fight.hit(bran, orc, 1, charge=True)
    assert modifiers(fight) == [[(2, "charge")]]
    fight.hit(orc, bran, 1)
    assert (modifiers(fight), bran.defense()) == ([[(1, "target charging")]], guarded + 2)
    fight.next_round("d10=1,9")
    assert bran.defense() == guarded


@pytest.mark.parametrize("arena", EVERY_RULESET)
def test_a_hireling_and_a_war_dog(arena):
    fight = arena()
    hob, dog = fight.character(character_class="hireling"), fight.character(character_class="war dog")
    assert (hob.level, fight.rules.thac0(hob), saves(fight, hob)) == (0, 20, [16, 18, 17, 20, 19])
    assert (fight.rules.thac0(dog), [blow.damage for blow in dog.natural_attacks]) == (19, ["2d4"])


@pytest.mark.parametrize(("maximum", "hp"), [(30, 26), (16, 12), (3, 1)])
def test_a_new_maximum_keeps_the_wound(fight, maximum, hp):
    fight.hurt(bran := fight.hero(), 4)
    assert amend(fight.rules, bran.now, {"hp": maximum}).hp == hp


def test_one_who_last_fought_with_two_weapons_starts_so_again(fight):
    fight.stance(
        wren := fight.hero(character_class="ranger", weapon="long sword", offhand="dagger"), "two-weapons"
    )
    fight.remove(wren.now)
    fight.join(wren.now)
    assert fight.rules.stance(wren.now) == "two-weapons"
