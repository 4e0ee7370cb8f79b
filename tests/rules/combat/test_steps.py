"""What effects carry, and the steps that go beyond wounding."""

import pytest

from hauberk_rules import limits
from hauberk_rules.analysis.forecast import Matchup, forecast
from hauberk_rules.combat.actions import obstacle, perform
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.morale import beaten_foes
from hauberk_rules.combat.pvp import is_harmless
from hauberk_rules.combat.roster import once_out, remove
from hauberk_rules.combat.spells import casts_named, repertoire
from hauberk_rules.combat.surprise import roll_surprise, surprised_by
from hauberk_rules.dice import seeded_dice
from hauberk_rules.errors import Refusal
from hauberk_rules.events import Used
from hauberk_rules.language.parse import read_power
from hauberk_rules.language.traits import traits
from hauberk_rules.model.actions import PLAIN
from tests.rules.arena import CombatantRef, adnd, hiveworld, howley


def scene(lines, foe="", arena=adnd, **sheet):
    """Vex has the lines. Dice that a test does not name show their middle face."""
    fight = arena()
    fight.script.fallback = lambda sides: (sides + 1) // 2
    vex = fight.hero("Vex", level=6, abilities=lines, **sheet)
    return fight, vex, fight.foe(hp=40, damage="1", abilities=foe)


def warded(terms, **more):
    fight, vex, orc = scene(f"ward (self): warded ({terms}) 5 rounds", **more)
    fight.cast(vex, "ward", vex)
    return fight, vex, orc


def rounds(fight, count, dice=""):
    for _ in range(count):
        fight.next_round(dice)


# What an effect carries


def test_an_effect_carries_defenses_and_riders_at_its_casters_level():
    fight, vex, orc = scene("ward: warded (half from fire, regenerates 2, on hit: 1 per level) 1 round")
    fight.cast(vex, "ward", orc)
    fight.hurt(orc, 10, "fire")
    fight.attack(orc, vex, roll=19)
    assert (orc.hp, vex.hp) == (35, 13)
    rounds(fight, 2)
    assert (orc.hp, orc.effects) == (37, [])


def test_temporary_points_go_first_and_their_effect_with_them_if_it_has_no_more():
    fight, vex, _ = warded("absorbs 2 per level fire")
    fight.hurt(vex, 3, "cold")
    fight.hurt(vex, 5, "fire")
    assert (vex.hp, vex.state.effects[0].lines) == (17, ("absorbs 7 fire",))
    fight.hurt(vex, 9, "fire")
    assert (vex.hp, vex.effects) == (15, [])
    fight, vex, _ = warded("+1 hit, absorbs 1d8")
    fight.hurt(vex, 7)
    assert (vex.hp, vex.state.effects[0].lines) == (17, ("+1 hit",))


@pytest.mark.parametrize(("armor", "ac"), [("none", 4), ("leather", 4), ("plate mail", 2)])
def test_a_set_ac_replaces_only_a_worse_suit(armor, ac):
    _, vex, _ = warded("ac 6 less 1 per 4 levels", armor=armor, shield="small shield")
    assert vex.defense() == ac


def test_where_armor_absorbs_a_set_ac_is_defense_for_the_unarmored():
    assert warded("ac 6", arena=howley)[1].defense() == scene("", arena=howley)[1].defense() - 2
    fight, vex, _ = warded("ac 6", arena=hiveworld)
    assert sum(size for size, _ in fight.rules.target_modifiers(vex.now)) == -2


def test_an_effect_may_end_after_so_much_damage():
    fight, vex, _ = warded("ac 6, ends after 3 plus 1 per level damage")
    fight.hurt(vex, 8)
    assert vex.defense() == 6
    fight.hurt(vex, 1)
    assert (vex.hp, vex.defense()) == (11, 10)


def test_a_hit_finds_an_image_or_its_maker_by_lot():
    fight, vex, orc = warded("has 2 images")
    fight.attack(orc, vex, "d3=1", roll=19)
    fight.attack(orc, vex, "d3=3", roll=19)
    fight.attack(orc, vex, "d2=2", roll=19)
    assert (vex.hp, vex.effects) == (19, [])


def test_blows_may_be_stopped_by_count_or_evaded_by_chance():
    fight, vex, orc = warded("stops 1 blow, evades 50%")
    for d100 in (50, 51, 51):
        fight.attack(orc, vex, f"d100={d100}", roll=19)
    assert vex.hp == 19


def test_an_effect_grants_a_power_for_so_many_uses():
    fight, vex, orc = warded(
        "stone (attack roll): 1 per level, +1 hit per 2 levels with stone, ends after 2 uses"
    )
    fight.cast(vex, "stone", orc, dice="d20=2")
    fight.cast(vex, "stone", orc, dice="d20=1")
    assert orc.hp == 34
    assert [cast.power.name for cast in repertoire(fight.rules, vex.now)] == ["ward"]


def test_an_effect_acts_in_the_rounds_that_it_names_and_at_its_end():
    fight, vex, orc = scene("heat: hot (each round: 1, in rounds 2-3: 5, at the end: 20) 4 rounds")
    fight.cast(vex, "heat", orc)
    lost = [rounds(fight, 1) or 40 - orc.hp for _ in range(6)]
    assert lost == [1, 7, 13, 14, 34, 34]


def test_a_save_ends_it_and_a_cure_forestalls_its_end():
    fight, vex, orc = scene(
        "spook: spooked (save spell ends); bite: poisoned (at the end: dead) 1 round; mend: cure poison"
    )
    for name in ("spook", "bite", "mend"):
        fight.cast(vex, name, orc)
    rounds(fight, 2)
    assert (orc.dead, orc.effects) == (False, ["spooked"])
    rounds(fight, 1, "d20=20")
    assert orc.effects == []


@pytest.mark.parametrize(
    ("foe", "hp"),
    [
        ("ignores magic missile", (20, 40)),
        ("immune to spells up to level 1", (20, 40)),
        ("immune to mind", (20, 40)),
        ("reflects spells", (15, 40)),
        ("reflects gaze", (20, 35)),
    ],
)
def test_a_spell_may_be_ignored_or_turned_back(foe, hp):
    fight, vex, orc = scene("magic missile (spell, mind): 5", foe)
    fight.cast(vex, "magic missile", orc)
    assert (vex.hp, orc.hp) == hp


# Steps


def test_feeding_heals_and_what_is_over_is_temporary():
    fight, vex, orc = scene("touch: 50 and feed")
    fight.hurt(vex, 5)
    fight.cast(vex, "touch", orc)
    assert (vex.hp, vex.state.effects[0].lines) == (20, ("absorbs 45",))
    fight, vex, orc = scene("", "undead; on hit: feed")
    fight.hurt(orc, 9)
    fight.attack(orc, vex, roll=19, damage=4)
    assert orc.hp == 35


def test_lost_strength_adds_up_weakens_and_at_last_kills():
    fight, vex, orc = scene("", "on hit: lose 5 strength", strength="18/00", weapon="mace")
    for _ in range(3):
        fight.attack(orc, vex, roll=19)
    fight.attack(vex, orc, roll=19, damage=5)
    assert (orc.hp, vex.state.effects[0].lines, vex.dead) == (36, ("loses 15 strength",), False)
    fight.attack(orc, vex, roll=19)
    assert vex.dead


@pytest.mark.parametrize(("hd", "effects"), [("6+3", ["asleep"]), ("8", ["blinded"]), ("9", ["stunned"])])
def test_bands_of_hit_dice_may_go_by_the_users_level(hd, effects):
    fight, vex, _ = scene(
        "spray: asleep if up to level hit dice and blinded if over level up to level+2 hit dice "
        "and stunned if over level+2 hit dice"
    )
    fight.cast(vex, "spray", ogre := fight.foe("Ogre", hd=hd))
    assert ogre.effects == effects


def test_a_limit_goes_by_how_the_target_was_at_first():
    fight, vex, orc = scene("word: 20 if over 30 hp and dead if up to 30 hp")
    fight.cast(vex, "word", orc)
    assert orc.hp == 20


def test_a_pool_of_hit_points_takes_the_weakest_first_and_dice_may_count_targets():
    fight, vex, orc = scene("word (45 hp): dead; spray (1d4 targets): 1")
    rat = fight.foe("Rat", hp=6)
    fight.cast(vex, "spray", orc, rat, dice="d4=1")
    assert (orc.hp, rat.hp) == (39, 6)
    orc.set(hp=40)
    fight.cast(vex, "word", orc, rat)
    assert (orc.dead, rat.dead) == (False, True)


@pytest.mark.parametrize(("d10", "status", "hp"), [(1, "fled", 40), (6, "up", 35), (7, "up", 40)])
def test_a_table_takes_one_row(d10, status, hp):
    fight, vex, orc = scene("chaos: roll d10 (1: flee and 9, 2-6: save spell or 5)")
    fight.cast(vex, "chaos", orc, dice=f"d10={d10}")
    assert (orc.status, orc.hp) == (status, hp)


def test_a_grab_crushes_until_its_victim_breaks_free():
    fight, vex, orc = scene("", "on hit: grab for 3")
    fight.attack(orc, vex, roll=19)
    rounds(fight, 2, "")
    assert (vex.hp, vex.effects) == (16, ["grabbed"])
    rounds(fight, 1, "d20=20")
    assert (vex.hp, vex.effects) == (13, [])


def test_one_may_be_immune_to_grabs_and_to_falling():
    fight, vex, orc = scene("immune to grabs, prone", "on hit: grab and swallow and prone")
    fight.attack(orc, vex, roll=19)
    assert vex.effects == []


def test_the_undead_may_be_turned_as_others_are():
    fight, vex, orc = scene("", "undead; turned as 11 hit dice", character_class="cleric")
    fight.cast(vex, "turn undead", orc, dice="d20=20")
    assert orc.status == "up"


def test_the_alert_are_never_surprised():
    fight, _, _ = scene("never surprised")
    bran = fight.hero()
    assert surprised_by(fight, fight.play("d10=1,9", roll_surprise, fight)) == [bran.now]


def test_what_would_come_at_its_end_stays_on_the_sheet_if_the_fight_ends_first():
    fight, vex, orc = scene("", "on hit: poisoned (at the end: dead) 5 rounds and grab")
    fight.attack(orc, vex, roll=19)
    assert [(one.name, one.until) for one in once_out(fight, vex.now).state.effects] == [("poisoned", None)]


def test_the_swallowed_strike_only_their_swallower_and_are_out_as_it_falls():
    fight, vex, orc = scene("", "on 20: swallow for 2 acid")
    rat = fight.foe("Rat")
    fight.attack(orc, vex, roll=20)
    with pytest.raises(Refusal, match="is swallowed"):
        fight.attack(vex, rat)
    fight.attack(vex, orc, roll=19, damage=40)
    assert vex.effects == []


@pytest.mark.parametrize(("d20", "effects"), [(8, ["cursed", "slowed"]), (9, ["cursed"])])
def test_a_dispel_goes_by_the_casters_levels_and_ends_only_magic(d20, effects):
    fight, vex, _ = scene("undo: dispel")
    hexer = fight.foe("Hexer", hd="4", abilities="hex (spell): slowed 9 rounds")
    fight.effect(vex, "cursed", hit=-1)
    fight.cast(hexer, "hex", vex)
    fight.cast(vex, "undo", vex, dice=f"d20={d20}")
    assert vex.effects == effects


def test_a_dispel_takes_from_another_players_character_only_a_monsters_harmful_spells():
    fight, vex, orc = scene("undo: dispel; boon (spell): hasted", "hex (spell): blinded")
    bran = fight.hero()
    bran.set(owner="another")
    fight.cast(vex, "boon", bran)
    fight.cast(orc, "hex", bran)
    fight.cast(vex, "undo", bran, dice="d20=20")
    assert bran.effects == ["hasted"]
    fight.cast(vex, "undo", bran)
    assert fight.events[-1].why == "is another player's character"


def test_lost_dexterity_and_wisdom_take_their_adjustments_with_them():
    fight, vex, orc = scene("", "sap: lose 4 dexterity and lose 4 wisdom", dexterity=18, wisdom=18)

    def figures():
        who = fight.combatants[vex.id]
        return fight.rules.defense(who, "front"), traits(who).saves[-1][0].amount

    assert figures() == (6, 4)
    fight.cast(orc, "sap", vex)
    assert figures() == (10, 0)


def test_the_swallowed_are_out_as_their_swallower_is_removed():
    fight, vex, orc = scene("", "gulp: swallow for 2 acid")
    fight.cast(orc, "gulp", vex)
    assert vex.effects == ["swallowed"]
    remove(fight, fight.combatants[orc.id])
    assert vex.effects == []


def test_the_dead_are_raised_at_one_hit_point_but_not_the_undead():
    fight, vex, orc = scene("call: raise; slay: dead", "undead")
    bran = fight.hero()
    for one in (bran, orc):
        fight.cast(vex, "slay", one)
        fight.cast(vex, "call", one)
    assert (bran.status, bran.hp, orc.dead) == ("up", 1, True)


def test_a_power_may_come_back_every_few_rounds():
    fight, vex, orc = scene("", "breath (every 3 rounds): 1")
    rounds(fight, 1)
    fight.cast(orc, "breath", vex)
    act = casts_named(fight.rules, orc.now, "breath")[0]
    whys = [rounds(fight, 1) or obstacle(fight, orc.now, act, by_gm=True) for _ in range(3)]
    assert whys == ["Orc can use breath only once in 3 rounds."] * 2 + [None]


# Lingering


def test_an_area_befalls_whoever_is_at_its_places_until_it_is_gone():
    fight, vex, orc = scene("cloud (area, lingers 3 rounds): 2")
    rounds(fight, 1)
    fight.cast(vex, "cloud", orc)
    rounds(fight, 1)
    fight.update(orc.now.with_state(at=40))
    fight.update(vex.now.with_state(at=10))
    rounds(fight, 3)
    assert (orc.hp, vex.hp, fight.encounter.lingering) == (36, 18, ())


def test_a_lingering_area_spares_other_players_and_the_hidden_and_can_be_dispelled():
    fight, vex, orc = scene("cloud (area, lingers 9 rounds, spell): 2", "undo: dispel")
    bran, lurker = fight.hero(), fight.foe("Lurker")
    fight.update(lurker.now.with_state(hidden=True))
    rounds(fight, 1)
    fight.cast(vex, "cloud", orc, by_gm=False)
    bran.set(owner="another", state=bran.now.with_state(at=10).state)
    rounds(fight, 1)
    assert (orc.hp, bran.hp, lurker.hp) == (36, 20, 20)
    fight.cast(orc, "undo", orc, dice="d20=20")
    assert not fight.encounter.lingering


def test_only_so_many_areas_linger():
    fight, vex, orc = scene("cloud (area, lingers 9 rounds): 1")
    for _ in range(limits.LINGERING + 2):
        fight.cast(vex, "cloud", orc)
    assert len(fight.encounter.lingering) == limits.LINGERING


# Summoning


def summoned(fight):
    return [CombatantRef(fight, one.id) for one in fight.roster if one.state.summoner]


def test_the_summoned_join_their_summoner_on_auto_and_leave_with_the_spell():
    fight, _, orc = scene("", "howl: summon 2 wolves for 2 rounds")
    fight.cast(orc, "howl", orc)
    wolves = summoned(fight)
    assert [(one.name, one.state.side, one.at, one.state.auto) for one in wolves] == [
        ("Wolf 1", "foes", 10, True),
        ("Wolf 2", "foes", 10, True),
    ]
    fight.hurt(wolves[0], 99)
    rounds(fight, 2)
    assert wolves[1].status == "up"
    rounds(fight, 1)
    assert (wolves[1].status, beaten_foes(fight)) == ("fled", [])


def test_a_summons_fills_the_fight_and_no_more_and_the_summoned_cannot_summon():
    fight, vex, _ = scene("howl: summon 999 wolves; gate: summon 1 demon")
    fight.cast(vex, "howl", vex)
    assert len(fight.roster) == limits.COMBATANTS
    wolf = summoned(fight)[0]
    wolf.set(abilities=("howl (self): summon 1 wolf",))
    with pytest.raises(Refusal, match="cannot summon"):
        fight.cast(wolf, "howl", wolf)
    with pytest.raises(Refusal, match="bestiary lacks"):
        fight.cast(vex, "gate", vex)


def test_what_a_player_summons_is_bound_by_pvp():
    fight, vex, _ = scene("howl: summon 1 wolf")
    rival = fight.hero("Rival")
    rival.set(owner="another", state=rival.now.with_state(side="rivals").state)
    fight.cast(vex, "howl", vex)
    fight.next()
    wolf = summoned(fight)[0]
    while fight.current.id != wolf.id:
        fight.next()
    with pytest.raises(Refusal, match="pvp is off"):
        perform(fight, wolf.now, PLAIN, [rival.now])


def test_the_forecast_plays_the_summoned():
    def wins(foe):
        fight, _, orc = scene("", foe, weapon="long sword")
        orc.set(hp=20)
        matchup = Matchup(fight.rules, fight.encounter, fight.roster)
        return forecast(matchup, map(seeded_dice, range(20))).wins["party"]

    assert wins("") == 20
    assert wins("howl (1 use): summon 4 ogres") < 3


# pvp and automatic play


@pytest.mark.parametrize(
    ("does", "allowed"),
    [
        ("warded (half from fire, absorbs 1d8, ac 6, has 2 images, on hit: 1d6) 5 rounds", True),
        ("warded (regenerates 1 unless fire, acid) 5 rounds", True),
        ("cure paralysis and raise and dispel", True),
        ("roll d6 (1: heal 1, 2: blessed (+1 hit) 1 round)", True),
        ("roll d6 (1: heal 1, 2: flee)", False),
        ("grab", False),
        *(
            (f"warded (+1 hit, {line}) 5 rounds", False)
            for line in (
                "double from fire", "move 1", "undead", "magic resistance 90%", "immune to spells",
                "ignores cure light wounds", "reflects spells", "-1 hit against orcs", "-50% damage",
                "loses 1 strength", "regenerates 1 unless slashing", "each round: 1", "at the end: 9",
                "on hit: heal 9", "sleep (self): dead",
            )
        ),
    ],
)  # fmt: skip
def test_another_player_may_be_given_only_what_helps_throughout(does, allowed):
    _, vex, orc = scene("")
    assert is_harmless(read_power("gift", does), vex.now, orc.now, spell=False) == allowed


def used_on_auto(fight, who, turns=4):
    repertoires = {who.id: worth_casting(fight.rules, who.now, magic=True)}
    fight.next()
    play(fight, repertoires, lambda: fight.encounter.round <= turns)
    return [event.name for event in fight.told(Used)]


@pytest.mark.parametrize(
    ("foe", "used"),
    [
        ("mend (self): heal 5; free: cure hold; undo (3 uses): dispel; call: raise", []),
        ("howl: summon 1 skeleton", ["howl"]),
        ("hide (self): mirrored (has 3 images) 9 rounds; zap (2 uses): 1", ["zap", "zap", "hide"]),
        ("hide (self): hid (evades 5%) 9 rounds; fade (self): dim (evades 9%) 9 rounds", ["hide"]),
        ("arm (self): armed (zap: 1) 9 rounds", ["arm", "zap", "zap", "zap"]),
        ("breath (every 3 rounds): 1", ["breath", "breath"]),
        ("breath (49% of turns): 1", []),
        ("breath (50% of turns): 1", ["breath"] * 4),
    ],
)
def test_automatic_play_uses_a_power_when_it_would_do_some_good(foe, used):
    fight, _, orc = scene("", foe, hp=90)
    assert used_on_auto(fight, orc) == used


def test_automatic_play_frees_and_raises_friends_and_dispels_foes():
    fight, vex, orc = scene("boon (spell): hasted", "free: cure hold; call: raise; undo (1 use): dispel")
    fight.condition(fight.foe("Held"), "held")
    fight.hurt(fight.foe("Fallen"), 99)
    fight.cast(vex, "boon", vex)
    assert used_on_auto(fight, orc) == ["free", "call", "undo"]


def test_an_effect_may_last_for_turns_and_spare_fliers():
    fight = adnd()
    line = "quake (2 targets): held 2d4 turns except fliers"
    golem, bran, bat = fight.foe(abilities=line), fight.hero(), fight.hero("Bat", abilities="flies")
    fight.cast(golem, "quake", bran, bat, dice="d4=1,2")
    assert (golem.abilities, bran.state.effects[0].until, bat.effects) == ((line,), 30, [])
