"""Ranks, reach, facing and moving, and how automatic play uses them."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from hauberk_rules.analysis.forecast import MOST_ROUNDS
from hauberk_rules.characters.create import for_ruleset, new_monster
from hauberk_rules.combat import reach
from hauberk_rules.combat.actions import perform, suppose, target_obstacle
from hauberk_rules.combat.autoplay import can_play_on, play, play_on, worth_casting
from hauberk_rules.combat.ground import Ground, takes_room
from hauberk_rules.combat.group_attack import attack_together
from hauberk_rules.combat.roster import Arrival, show
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Attacked, FoundNoRoom, Moved
from hauberk_rules.model.actions import BIND, PLAIN, Attack, Equip, Move
from tests.rules.arena import EVERY_RULESET, adnd, hiveworld


def laid(fight, **ground):
    fight.encounter = replace(fight.encounter, **ground)
    return fight


def put(who, at):
    who.arena.update(who.now.with_state(at=at))
    return who


def orcs(fight, count, **printed):
    return [fight.foe(f"Orc {nth + 1}", **{"weapon": "mace"} | printed) for nth in range(count)]


def how(fight, who, target, attack=PLAIN):
    return reach.approach(fight.ground, who.now, attack, target.now)


def swing(fight, who, target):
    fight.attack(who, target, roll=2)


def move(fight, who, way, *targets, feet=None, dice=""):
    act, aimed = Move(way, feet), [one.now for one in targets]
    fight.play(dice, lambda: perform(fight, who.now, act, aimed, by_gm=True))


def first_blows(fight, *on_auto):
    """Whom each attacks first, and with what, when those named go first on auto."""
    for one in fight.roster:
        is_auto = one.id in [each.id for each in on_auto]
        fight.update(one.with_state(auto=is_auto))
        fight.set_initiative(fight.combatants[one.id], 1 if is_auto else 9)
    fight.dice = lambda sides: min(sides, 2)
    fight.events.clear()
    fight.end_turn()
    play_on(fight)
    return {told.who.name: (told.target.name, told.weapon.name) for told in reversed(fight.told(Attacked))}


def test_the_back_rank_forms_behind_the_whole_front_rank_in_whatever_order_they_join():
    fight = laid(adnd(), abreast=2, distance=60)
    orc = fight.foe()
    mage = fight.hero("Vex", character_class="mage")
    assert orc.at - mage.at == 60
    fighters = [fight.hero(name) for name in "ABC"]
    assert [one.at for one in (orc, *fighters, mage)] == [60, 0, 0, -10, -20]


def test_one_who_comes_from_behind_is_behind_the_hindmost():
    fight = adnd()
    fight.hero(), fight.hero("Syl", weapon="long bow")
    wolf = replace(fight.foe().now, id="wolf", name="Wolf")
    fight.join(wolf, where=Arrival(30, behind=True))
    assert fight.combatants["wolf"].at == -40


def test_one_who_was_stored_with_no_place_is_in_their_sides_front_rank():
    fight = adnd()
    vex, orc = put(fight.hero(character_class="mage"), None), put(fight.foe(weapon="sling"), None)
    assert (vex.at, orc.at) == (0, 10)


@pytest.mark.parametrize(
    ("count", "abreast", "abilities", "passes"),
    [(2, None, "", False), (3, None, "", True), (3, 3, "", True), (3, 2, "", False), (1, 2, "flies", True)],
)
def test_a_line_holds_back_twice_its_number(count, abreast, abilities, passes):
    fight = laid(adnd(), abreast=abreast)
    fight.hero()
    vex, orc = fight.hero("Vex", character_class="mage"), orcs(fight, count, abilities=abilities)[0]
    assert target_obstacle(fight, orc.now, Attack(together=True), vex.now, by_gm=True) == (
        None if passes else "Bran bars Orc 1's way to Vex."
    )


@pytest.mark.parametrize(("size", "each"), [("medium", 1), ("large", 2)])
def test_attackers_fill_the_front_then_the_flanks_then_the_rear(size, each):
    fight = adnd()
    bran, (*mob, last) = fight.hero(size=size), orcs(fight, 6 * each + 1)
    for orc in mob:
        swing(fight, orc, bran)
    around = ["front"] * 3 * each + ["shield-side"] * each + ["weapon-side"] * each + ["rear"] * each
    assert [fight.ground.facing(orc.now) for orc in mob] == around
    assert "no room" in how(fight, last, bran)
    fight.hurt(mob[0], 99)
    assert [fight.ground.facing(orc.now) for orc in mob[1:]] == around[:-1]


def test_one_from_the_other_direction_is_at_the_rear():
    fight = adnd()
    bran, (first, second) = fight.hero(), orcs(fight, 2)
    swing(fight, first, bran)
    assert suppose(fight, put(second, -30).now, PLAIN, bran.now).facing == "rear"
    assert how(fight, second, bran, Attack(facing="front")).facing == "front"


@pytest.mark.parametrize(
    ("race", "at", "charge"), [(None, 70, False), (None, 80, True), (None, 190, True), ("dwarf", 50, True)]
)
def test_an_attack_moves_half_a_move_and_beyond_that_charges(race, at, charge):
    fight = adnd()
    bran, orc = fight.hero(**{"race": race} if race else {}), put(fight.foe(), at)
    found = how(fight, bran, orc)
    assert (found.at, found.charge) == (at - 10, charge)
    assert "too far" in how(fight, bran, put(orc, 200))


def test_the_gms_word_goes_anywhere_with_no_charge():
    fight = adnd()
    bran, orc = fight.hero(), put(fight.foe(), 900)
    swing(fight, bran, orc)
    assert (bran.at, bran.effects) == (890, [])


@pytest.mark.parametrize(("feet", "range_"), [(210, "short"), (220, "medium"), (630, "long")])
def test_range_follows_the_distance(feet, range_):
    fight = hiveworld()
    syl, orc = fight.hero(weapon="long bow"), fight.foe()
    assert how(fight, syl, put(orc, syl.at + feet)).range == range_
    assert "beyond the range" in how(fight, syl, put(orc, syl.at + 640))


def test_a_spear_strikes_over_a_friend_and_engages_nobody():
    fight = laid(adnd(), abreast=1)
    fight.hero()
    kel, orc = fight.hero("Kel", weapon="spear"), fight.foe()
    swing(fight, kel, orc)
    assert (kel.at, fight.ground.opponent(kel.now)) == (-10, None)


@pytest.mark.parametrize("feet", [20, 60])
def test_on_open_ground_each_spear_in_the_second_rank_has_a_friend_before_it(feet):
    fight = laid(adnd(), distance=feet)
    bran, spearmen = fight.hero(), orcs(fight, 9, weapon="spear")
    for one in spearmen:
        swing(fight, one, bran)
    assert Counter(one.at for one in spearmen) == {10: 5, 20: 4}


def test_a_spear_does_not_step_up_to_one_who_is_surrounded():
    fight = laid(adnd(), distance=20)
    bran, everyone = fight.hero(), orcs(fight, 20, weapon="spear")
    for one in everyone:
        swing(fight, one, bran)
    assert Counter(one.at for one in everyone) == {10: 6, 20: 14}


def test_a_terry_who_circles_backstabs_once():
    fight = hiveworld()
    bran, pip, orc = fight.hero(), fight.hero("Pip", character_class="Terry"), fight.foe()
    with pytest.raises(Refusal, match="needs a friend"):
        move(fight, pip, "circle", orc)
    swing(fight, bran, orc)
    move(fight, pip, "circle", orc)
    assert how(fight, pip, orc).backstab
    swing(fight, pip, orc)
    assert (how(fight, pip, orc).backstab, how(fight, pip, orc).facing) == (False, "rear")
    fight.hurt(bran, 20)
    assert how(fight, pip, orc).facing == "front"


def test_the_engaged_get_away_only_by_falling_back_or_fleeing():
    fight = adnd()
    bran, tess, orc = fight.hero(), put(fight.hero("Tess"), -30), fight.foe(weapon="mace")
    swing(fight, orc, bran)
    fight.next("d10=1,9,9")
    assert "Orc is on Bran" in target_obstacle(fight, bran.now, BIND, tess.now)
    with pytest.raises(Refusal, match="40 feet at most"):
        move(fight, bran, "fall-back", feet=50)
    move(fight, bran, "flee", dice="d20=8 d6=3")
    assert (bran.hp, bran.status) == (16, "fled")


def test_one_who_has_gone_a_whole_move_cannot_shoot():
    fight = adnd()
    syl, orc = fight.hero(weapon="long bow"), put(fight.foe(), 300)
    fight.next("d10=1,9")
    move(fight, syl, "close-in")
    assert syl.at == 110 and "more than half a move" in how(fight, syl, orc)


def test_one_who_is_shown_in_a_full_place_steps_back():
    fight = laid(adnd(), abreast=1)
    fight.hero()
    orc = fight.foe()
    fight.update(orc.now.with_state(hidden=True))
    assert fight.foe("Ogre").at == 10
    show(fight, orc.now)
    assert orc.at == 20


def test_those_of_a_group_who_reach_nobody_close_in_or_say_so():
    fight = laid(adnd(), abreast=1)
    bran, mob = fight.hero(), orcs(fight, 3)
    put(mob[2], 100)
    fight.play("d20=2", attack_together, fight, [one.now for one in mob], [bran.now], PLAIN)
    assert [told.who.name for told in fight.told(FoundNoRoom)] == ["Orc 2"]
    assert [(told.who.name, told.feet) for told in fight.told(Moved)] == [("Orc 3", 70)]


def test_a_character_who_is_crowded_out_is_passed_over_unless_they_could_shoot():
    fight = laid(adnd(), abreast=1)
    fight.hero()
    kel, syl = fight.hero("Kel", weapon="mace"), fight.hero("Syl", weapon="sling")
    fight.foe()
    fight.next("d10=10,1,3,10")
    assert fight.turn == kel.name
    play_on(fight)
    assert (fight.turn, len(fight.told(FoundNoRoom))) == (syl.name, 1)


def test_monsters_on_auto_spread_out_and_an_engaged_archer_draws():
    fight = adnd()
    bran, dorn, (first, second, archer) = fight.hero(), fight.hero("Dorn"), orcs(fight, 3)
    archer.equip(weapon="sling")
    swing(fight, bran, archer)
    blows = first_blows(fight, first, second, archer)
    assert {blows["Orc 1"][0], blows["Orc 2"][0]} == {bran.name, dorn.name}
    assert blows["Orc 3"][1] == "mace"


def test_a_character_on_auto_guards_the_back_rank_before_finishing_the_hurt():
    fight = adnd()
    bran, vex, (hurt, other) = fight.hero(), fight.hero("Vex", character_class="mage"), orcs(fight, 2)
    fight.hurt(hurt, 19)
    swing(fight, put(other, -20), vex)
    assert first_blows(fight, bran)["Bran"][0] == other.name


def test_on_auto_the_back_rank_stays_back_and_nobody_throws_their_last_weapon():
    fight = adnd()
    bran, vex = fight.hero(weapon="club", abilities="move 1"), fight.hero("Vex", character_class="mage")
    put(fight.foe(), 50)
    assert not first_blows(fight, bran, vex)
    assert (bran.at, vex.at) == (10, -10)


def test_on_auto_sleepers_lie_while_a_foe_is_up():
    fight = adnd()
    bran, (sleeper, awake) = fight.hero(), orcs(fight, 2)
    fight.condition(sleeper, "asleep")
    put(awake, 300)
    assert not first_blows(fight, bran)
    assert bran.at == 120


def test_on_auto_a_regenerator_that_is_down_is_burned():
    fight = adnd()
    bran, troll = fight.hero(), fight.foe("Troll", abilities="regenerates 3 unless fire")
    fight.foe()
    fight.hurt(troll, 20)
    fight.update(bran.now.with_state(auto=True))
    fight.dice = lambda sides: 1
    fight.end_turn()
    play_on(fight)
    assert troll.dead


def test_on_auto_a_wizard_stays_behind_an_archer_and_so_does_a_monster_that_is_called_one():
    fight = adnd()
    fight.hero("Syl", weapon="long bow")
    vex = fight.hero("Vex", character_class="mage", weapon="dagger")
    assert [fight.foe(name).at for name in ("Orc", "Hedge Wizard", "Wild Touched")] == [0, 10, 10]
    for one in fight.roster[2:]:
        fight.update(one.with_state(at=150))
    assert not first_blows(fight, vex)
    assert vex.at == -10


def test_one_who_takes_up_a_bow_while_the_party_gathers_goes_to_the_back():
    fight = adnd()
    fight.hero()
    syl = fight.hero("Syl")
    perform(fight, syl.now, Equip(weapon="long bow"))
    assert syl.at == -10


def test_the_back_rank_is_not_moved_by_being_passed_over():
    fight = laid(adnd(), abreast=1)
    fight.hero()
    vex = put(fight.hero("Vex", rank="back", weapon="mace"), -40)
    fight.foe()
    fight.next("d10=10,1,10")
    play_on(fight)
    assert (vex.at, [told.who.name for told in fight.told(FoundNoRoom)]) == (-40, ["Vex"])


def test_on_auto_a_character_finds_the_most_hurt_in_a_mob():
    fight = adnd()
    bran, mob = fight.hero(), orcs(fight, 30)
    fight.hurt(mob[-1], 19)
    assert first_blows(fight, bran)["Bran"][0] == "Orc 30"


def test_on_auto_a_character_answers_whoever_is_on_them():
    fight = adnd()
    bran, mob = fight.hero(), orcs(fight, 5)
    swing(fight, mob[2], bran)
    assert first_blows(fight, bran)["Bran"][0] == "Orc 3"


@pytest.mark.parametrize(
    ("roll", "others", "blow"),
    [(2, 1, ("Wight", "mace")), (19, 1, ("Orc 1", "mace")), (19, 0, ("Wight", "silver dagger"))],
)
def test_on_auto_a_weapon_is_given_up_once_it_is_seen_to_do_nothing(roll, others, blow):
    fight = adnd()
    bran, wight = fight.hero(weapon="silver dagger"), fight.foe("Wight", abilities="needs silver")
    bran.equip(weapon="mace")
    orcs(fight, others)
    fight.attack(bran, wight, roll=roll)
    assert first_blows(fight, bran)["Bran"] == blow


def test_on_auto_nobody_entangles_the_entangled():
    fight = adnd()
    bran, spider = fight.hero(), fight.foe("Spider", abilities="web (2 uses): entangled 9 rounds")
    fight.condition(bran, "entangled")
    assert list(first_blows(fight, spider)) == ["Spider"]


@pytest.mark.parametrize("arena", EVERY_RULESET)
def test_the_odds_are_those_of_where_the_two_stand(arena):
    fight = arena()
    bran, syl, mob = fight.hero(weapon="mace"), fight.hero("Syl", weapon="sling"), orcs(fight, 5)
    for orc in mob[:3]:
        swing(fight, orc, bran)
    put(mob[4], 160)
    pairs = (mob[3], bran), (mob[4], bran), (syl, mob[4])
    found = [suppose(fight, who.now, PLAIN, target.now) for who, target in pairs]
    assert [(one.facing, one.charge, one.range) for one in found] == [
        ("shield-side", False, "short"),
        ("shield-side", True, "short"),
        ("front", False, "medium"),
    ]


@pytest.mark.parametrize("named", [True, False])
def test_in_a_horde_a_power_on_auto_finds_the_named_or_the_only_one_in_range(named):
    fight = laid(adnd(), distance=20 if named else 400)
    vex = fight.hero("Vex", character_class="mage")
    *_, last = horde = orcs(fight, 60)
    put(last, vex.at + 30)
    sparking = replace(vex.now, abilities=("spark (1/day, range 30 feet): 1 fire",))
    fight.update(sparking.with_state(target=last.id if named else None))
    fight.set_initiative(vex.now, -9)
    fight.dice = lambda _: 1
    fight.end_turn()
    casts = [cast for cast in worth_casting(fight.rules, vex.now, magic=True) if not cast.spell]
    play(fight, {vex.id: casts}, lambda: fight.encounter.round == 1)
    assert [one.id for one in horde if one.now.hp < one.now.max_hp] == [last.id]


def test_on_auto_a_mage_casts_from_each_slot_and_then_no_more():
    fight = adnd()
    vex = fight.hero("Vex", character_class="mage", level=3, hp=900)
    fight.foe(hp=900, hd="20", thac0=40)
    fight.dice = lambda sides: min(sides, 2)
    fight.end_turn()
    casts = worth_casting(fight.rules, vex.now, magic=True)
    play(fight, {vex.id: casts}, lambda: fight.encounter.round < 9)
    assert sorted(slot.level for slot in vex.now.used) == [1, 1, 2]


def any_fight(seed):
    """Casters and archers against up to two sides of any starters, from either direction."""
    choose = Random(seed).choice
    fight = laid(choose(EVERY_RULESET)(), abreast=choose([None, 1, 2, 3]), distance=choose([10, 60, 400]))
    weapons = ["long sword", "spear", "short bow", "dagger", "dart"]
    classes = ["Bull", "Terry", "Touched"] if fight.character_class == "Bull" else ["thief", "cleric", "mage"]
    for nth in range(choose([2, 5])):
        fight.hero(f"Hero {nth}", hp=9, level=5, weapon=choose(weapons), character_class=choose(classes))
    for band in range(choose([1, 2, 3])):
        entry = for_ruleset(fight.rules, choose(STARTERS))
        armed = replace(entry, weapon=choose(weapons), second_weapon=choose([None, "club"]))
        pattern = new_monster(fight.rules, choose([entry, entry, armed]))
        pattern = pattern.with_state(side=choose(["foes", "foes", "others"]))
        names = (f"Foe {band}{nth}" for nth in range(choose([1, 3, 7])))
        where = Arrival(behind=choose([True, False, False]))
        fight.join(*(replace(pattern, id=name, name=name, hp=6, max_hp=6) for name in names), where=where)
    return fight


class Watched(Fight):
    """It checks every place after every change."""

    def update(self, combatant):
        super().update(combatant)
        standing = [one for one in self.roster if takes_room(one)]
        heads = Counter((one.at, one.state.side) for one in standing)
        room = heads + Counter((one.at, one.state.side) for one in standing if one.large)
        assert all(heads[key] == 1 or taken <= (self.encounter.abreast or 99) for key, taken in room.items())


def indexed(ground):
    heads, everyone = ground.heads, ground.combatants.values()
    counts = (
        +Counter(heads.members),
        +Counter(heads.standing),
        +Counter(heads.unbeaten),
        heads.felled,
        set().union(*heads.bleeding.values()),
    )
    return ground.places, ground.engaged, counts, [list(ground.enemy_places(one)) for one in everyone]


@pytest.mark.parametrize("seed", range(60))
def test_any_fight_on_auto_ends_with_no_place_overfilled_and_its_index_true(seed):
    start = any_fight(seed)
    fight = Watched(start.rules, seeded_dice(seed), start.encounter, dict(start.combatants), [].append)
    fight.end_turn()
    while not fight.decided and fight.encounter.round < MOST_ROUNDS:
        assert fight.current
        for one in fight.roster:
            fight.update(one.with_state(auto=True))
        assert can_play_on(fight)
        play_on(fight)
        fresh = Ground(fight.combatants, fight.encounter.roster, fight.encounter.abreast, on=True)
        assert indexed(fresh) == indexed(fight.ground)
    # Only what cannot be harmed draws a fight out so long.
    assert fight.decided or any(one.state.unharmed_by for one in fight.roster if one.status == "up")
