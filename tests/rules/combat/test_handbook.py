"""Every played spell is cast on the ground, and checked against the Player's Handbook's figures."""

from typing import NamedTuple

import pytest

from hauberk_rules.combat.actions import is_enemy, target_obstacle
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.ground import move_of, takes_room
from hauberk_rules.combat.roster import once_out
from hauberk_rules.combat.spells import casts_named, is_helpful
from hauberk_rules.data.spells import A_ROUND, PLAYED, SPELLS, STAPLES
from hauberk_rules.events import Saved
from hauberk_rules.language.parse import read_abilities
from tests.rules.arena import adnd

L = 18  # the caster's level
ROUND, TURN = A_ROUND, 10
TOUCH, SELF = "touch", "self"


class Facts(NamedTuple):
    """With every die at its highest, but for a save that fails."""

    level: int
    time: int  # a round, for any longer too
    reach: object  # yards
    save: int | None = None  # its bonus
    hp: int = 0  # lost, or below 0 regained
    rounds: int | None = None  # that the last effect lasts, if 99 or fewer
    has: str = ""  # the name of that effect, or one of its lines
    then: tuple[str, int] | None = None  # the power that it grants, and its damage
    calls: int = 0
    cures: str = ""
    out: str = ""
    on: str = ""  # the target's abilities
    lingers: int = 0  # rounds


F = Facts
# fmt: off
WIZARD = {
    "armor": F(1, ROUND, TOUCH, has="ends after 27 damage"),
    "burning hands": F(1, 1, TOUCH, 0, hp=3 + 20),
    "charm person": F(1, 1, 120, 0, has="charmed"),
    "chill touch": F(1, 1, SELF, rounds=3 + L, then=("chill", 4)),
    "color spray": F(1, 1, 20 / 3, rounds=8, has="helpless"),
    "enlarge": F(1, 1, 5 * L, rounds=5 * L, has="+180% damage"),
    "gaze reflection": F(1, 1, SELF, rounds=2 + L, has="reflects gaze"),
    "grease": F(1, 1, 10, 0, rounds=1, has="prone", lingers=3 + L),
    "hypnotism": F(1, 1, 5, -2, rounds=1 + L),
    "light": F(1, 1, 60, 0, has="-4 saves"),
    "magic missile": F(1, 1, 60 + 10 * L, hp=5 * 5),
    "protection from evil": F(1, 1, TOUCH, rounds=2 * L, has="+2 saves"),
    "shield": F(1, 1, SELF, rounds=5 * L, has="ac 4"),
    "shocking grasp": F(1, 1, TOUCH, hp=8 + L),
    "sleep": F(1, 1, 30, rounds=5 * L, has="asleep"),
    "spook": F(1, 1, 10, -6, has="afraid"),
    "taunt": F(1, 1, 60, 0, rounds=1),
    "acid arrow": F(2, 2, 180, rounds=1 + L // 3),
    "blindness": F(2, 2, 30 + 10 * L, 0, has="-4 hit"),
    "blur": F(2, 2, SELF, rounds=3 + L, has="+2 defense"),
    "darkness 15' radius": F(2, 2, 10 * L, rounds=1, has="-4 hit", lingers=TURN + L),
    "deafness": F(2, 2, 60, 0, has="deafened"),
    "flaming sphere": F(2, 2, 10, 0, hp=8, lingers=L),
    "glitterdust": F(2, 2, 10 * L, 0, rounds=5, has="-4 saves"),
    "hypnotic pattern": F(2, 2, 30, 0, has="no turns"),
    "invisibility": F(2, 2, TOUCH, has="ends when it attacks"),
    "irritation": F(2, 2, 10 * L, -3, rounds=3, has="-4 defense"),
    "mirror image": F(2, 2, SELF, rounds=3 * L, has="has 8 images"),
    "pyrotechnics": F(2, 2, 120, 0, rounds=5, has="blinded"),
    "ray of enfeeblement": F(2, 2, 10 + 5 * L, 0, rounds=L, has="-2 hit"),
    "scare": F(2, 2, 30 + 10 * L, rounds=4 + L, has="-1 damage"),
    "stinking cloud": F(2, 2, 30, 0, rounds=5, has="no attacks", lingers=L),
    "strength": F(2, ROUND, TOUCH, has="gains 6 strength"),
    "summon swarm": F(2, 2, 60, hp=4 + L // 3, rounds=1, has="no spells", lingers=99),
    "tasha's uncontrollable hideous laughter": F(2, 2, 60, -4, rounds=L, has="-2 damage"),
    "web": F(2, 2, 5 * L, -2, has="no moves"),
    "blink": F(3, 1, SELF, rounds=L),
    "dispel magic": F(3, 3, 120, cures="hasted"),
    "fireball": F(3, 3, 10 + 10 * L, 0, hp=60),
    "flame arrow": F(3, 3, 30 + 10 * L, 0, hp=6 + 24),
    "haste": F(3, 3, 60, rounds=3 + L, has="double slots"),
    "hold person": F(3, 3, 120, -3, rounds=2 * L, has="held"),
    "hold undead": F(3, 5, 20, 0, rounds=4 + L, has="no turns", on="undead"),
    "invisibility 10' radius": F(3, 3, TOUCH, has="invisible"),
    "lightning bolt": F(3, 3, 40 + 10 * L, 0, hp=60),
    "melf's minute meteors": F(3, 3, SELF, has="ends after 18 uses", then=("meteor", 4)),
    "monster summoning i": F(3, 3, SELF, rounds=2 + L, calls=8),
    "protection from evil 10' radius": F(3, 3, TOUCH, rounds=2 * L, has="+2 defense"),
    "protection from normal missiles": F(3, 3, TOUCH, has="ignores plain missiles"),
    "slow": F(3, 3, 90 + 10 * L, -4, rounds=3 + L, has="slowed"),
    "suggestion": F(3, 3, 30, 0, has="persuaded"),
    "vampiric touch": F(3, 3, TOUCH, hp=36),
    "wind wall": F(3, 3, 10 * L, rounds=L, has="+4 defense against slings"),
    "wraithform": F(3, 1, SELF, rounds=2 * L, has="needs +1"),
    "charm monster": F(4, 4, 60, 0, has="charmed"),
    "confusion": F(4, 4, 120, -2, rounds=2 + L, has="confused"),
    "contagion": F(4, 4, 30, 0, has="-2 hit"),
    "fear": F(4, 4, 20, 0, rounds=L, has="afraid"),
    "fire charm": F(4, 4, 10, 0, rounds=2 * L, has="no turns"),
    "fire shield": F(4, 4, SELF, rounds=2 + L, has="when struck: damage dealt"),
    "fumble": F(4, 4, 10 * L, 0, rounds=L),
    "ice storm": F(4, 4, 10 * L, hp=30),
    "improved invisibility": F(4, 4, TOUCH, rounds=4 + L, has="unseen"),
    "minor globe of invulnerability": F(4, 4, SELF, rounds=L, has="immune to spells up to level 3"),
    "monster summoning ii": F(4, 4, SELF, rounds=3 + L, calls=6),
    "rainbow pattern": F(4, 4, 10, 0, has="no turns"),
    "remove curse": F(4, 4, TOUCH, cures="cursed"),
    "shout": F(4, 1, 10, 0, hp=12),
    "stoneskin": F(4, 1, TOUCH, has="stops 13 blows"),
    "cloudkill": F(5, 5, 10, out="dead", lingers=L),
    "cone of cold": F(5, 5, 5 * L / 3, 0, hp=5 * L),
    "domination": F(5, 5, 10 * L, -2, has="charmed"),
    "feeblemind": F(5, 5, 10 * L, -2, has="no spells"),
    "hold monster": F(5, 5, 5 * L, -3, rounds=L, has="held"),
    "conjure elemental": F(5, ROUND, SELF, calls=1),
    "invisible stalker": F(6, ROUND, SELF, calls=1),
    "monster summoning iii": F(5, 5, SELF, rounds=4 + L, calls=4),
    "summon shadow": F(5, 5, SELF, rounds=1 + L, calls=L // 3),
    "conjure animals": F(6, 6, SELF, rounds=L, calls=3),  # bears, of 5 hit dice
    "disintegrate": F(6, 6, 5 * L, 0, out="dead"),
    "flesh to stone": F(6, 6, 10 * L, 0, has="petrified"),
    "globe of invulnerability": F(6, ROUND, SELF, rounds=L, has="immune to spells up to level 4"),
    "mass suggestion": F(6, 6, 30, -4, has="persuaded"),
    "monster summoning iv": F(6, 6, SELF, rounds=5 + L, calls=3),
    "otiluke's freezing sphere": F(6, 6, 40, 0, hp=36),
    "stone to flesh": F(6, 6, 10 * L, cures="petrified"),
    "control undead": F(7, ROUND, 20, rounds=12 + L, has="spares its source", on="undead"),
    "delayed blast fireball": F(7, 7, 100 + 10 * L, 0, hp=70),
    "finger of death": F(7, 5, 60, 0, out="dead"),
    "mass invisibility": F(7, 7, 10 * L, has="invisible"),
    "monster summoning v": F(7, 6, SELF, rounds=6 + L, calls=3),
    "power word stun": F(7, 1, 5 * L, rounds=8, has="stunned"),
    "prismatic spray": F(7, 7, 70 / 3, rounds=8, has="blinded"),
    "bigby's clenched fist": F(8, 8, SELF, rounds=L, then=("fist", 24)),
    "mass charm": F(8, 8, 5 * L, -2, has="charmed"),
    "monster summoning vi": F(8, 8, SELF, rounds=7 + L, calls=3),
    "otto's irresistible dance": F(8, 5, TOUCH, rounds=5, has="-4 defense"),
    "energy drain": F(9, 3, TOUCH, out="dead"),  # it has two levels to lose
    "foresight": F(9, ROUND, TOUCH, rounds=8 + L, has="never surprised"),
    "imprisonment": F(9, 9, TOUCH, out="fled"),
    "monster summoning vii": F(9, 9, SELF, rounds=8 + L, calls=2),
    "power word kill": F(9, 1, 5 * L / 2, out="dead"),
}
PRIEST = {
    "bless": F(1, ROUND, 60, rounds=6, has="+1 hit"),
    "cause fear": F(1, 1, 10, 0, rounds=4, has="afraid"),
    "cause light wounds": F(1, 5, TOUCH, hp=8),
    "command": F(1, 1, 30, rounds=1, has="no turns"),
    "cure light wounds": F(1, 5, TOUCH, hp=-8),
    "curse": F(1, ROUND, 60, rounds=6, has="-1 hit"),
    "entangle": F(1, 4, 80, 0, rounds=TURN, has="no moves"),
    "faerie fire": F(1, 4, 80, rounds=4 * L, has="-1 defense"),
    "invisibility to undead": F(1, 4, TOUCH, rounds=6, has="ends when it attacks"),
    "light": F(1, 4, 120, 0, has="blinded"),
    "magical stone": F(1, 4, SELF, has="ends after 3 uses", then=("stone", 4)),
    "protection from evil": F(1, 4, TOUCH, rounds=3 * L, has="+2 defense"),
    "remove fear": F(1, 1, 10, rounds=TURN, has="+4 saves against fear", cures="afraid"),
    "sanctuary": F(1, 4, TOUCH, rounds=2 + L, has="ends when it attacks"),
    "shillelagh": F(1, 2, SELF, rounds=4 + L, then=("cudgel", 8)),
    "aid": F(2, 5, TOUCH, rounds=1 + L, has="absorbs 8"),
    "barkskin": F(2, 5, TOUCH, rounds=4 + L, has="ac 6 less 4"),
    "chant": F(2, ROUND, 10, rounds=10, has="+1 damage"),
    "charm person or mammal": F(2, 5, 80, 0, has="charmed"),
    "flame blade": F(2, 4, SELF, rounds=4 + L // 2, then=("blade", 8)),
    "goodberry": F(2, ROUND, TOUCH, hp=-8),
    "heat metal": F(2, 5, 40, rounds=7),
    "hold person": F(2, 5, 120, -2, rounds=2 * L, has="held"),
    "produce flame": F(2, 5, SELF, rounds=L, then=("flame", 5)),
    "resist cold": F(2, 5, TOUCH, rounds=L, has="+3 saves against cold"),
    "resist fire": F(2, 5, TOUCH, rounds=L, has="half from fire"),
    "silence": F(2, 5, 120, 0, rounds=2 * L, has="no spells"),
    "slow poison": F(2, 1, TOUCH, cures="poisoned"),
    "spiritual hammer": F(2, 5, SELF, rounds=3 + L, has="+3 hit with hammer", then=("hammer", 5 + 3)),
    "animate dead": F(3, ROUND, SELF, calls=L),
    "call lightning": F(3, ROUND, 360, 0, hp=(2 + L) * 8),
    "cause blindness": F(3, ROUND, TOUCH, 0, has="blinded"),
    "cure blindness or deafness": F(3, ROUND, TOUCH, cures="deafened"),
    "cure disease": F(3, ROUND, TOUCH, cures="diseased"),
    "dispel magic": F(3, 6, 60, cures="hasted"),
    "hold animal": F(3, 6, 80, -4, rounds=2 * L, has="held"),
    "magical vestment": F(3, ROUND, SELF, rounds=5 * L, has="ac 5 less 4"),
    "prayer": F(3, 6, 20, rounds=L, has="+1 saves"),
    "protection from fire": F(3, 6, TOUCH, has="+4 saves against fire"),
    "pyrotechnics": F(3, 6, 160, 0, rounds=5, has="blinded"),
    "remove curse": F(3, 6, TOUCH, cures="cursed"),
    "remove paralysis": F(3, 6, 10 * L, cures="paralyzed"),
    "summon insects": F(3, ROUND, 30, rounds=L, has="no spells"),
    "cause serious wounds": F(4, 7, TOUCH, hp=17),
    "cure serious wounds": F(4, 7, TOUCH, hp=-17),
    "free action": F(4, 7, TOUCH, has="immune to hold, slow, webs"),
    "hold plant": F(4, 7, 80, -4, rounds=L, has="no turns"),
    "neutralize poison": F(4, 7, TOUCH, cures="poisoned"),
    "poison": F(4, 7, TOUCH, 0, rounds=TURN, has="at the end: dead"),
    "produce fire": F(4, 7, 40, hp=4 + L),
    "protection from evil 10' radius": F(4, 7, TOUCH, has="+2 saves"),
    "protection from lightning": F(4, 7, TOUCH, has="half from lightning"),
    "cause critical wounds": F(5, 8, TOUCH, hp=27),
    "cure critical wounds": F(5, 8, TOUCH, hp=-27),
    "flame strike": F(5, 8, 60, 0, hp=48),
    "raise dead": F(5, ROUND, 30, hp=-1, cures="death"),
    "slay living": F(5, ROUND, 30, 0, out="dead"),
    "blade barrier": F(6, 9, 30, 0, hp=64, lingers=3 * L),
    "conjure animals": F(6, 9, SELF, rounds=2 * L, calls=3),
    "conjure fire elemental": F(6, ROUND, SELF, calls=1),
    "conjure earth elemental": F(7, ROUND, SELF, calls=1),
    "heal": F(6, ROUND, TOUCH, hp=-140, cures="blinded"),
    "confusion": F(7, ROUND, 80, -2, rounds=L, has="confused"),
    "fire storm": F(7, ROUND, 160, 0, hp=16 + L),
    "resurrection": F(7, ROUND, TOUCH, hp=-200, cures="death"),
    "sunray": F(7, 4, 10 * L, 0, hp=48 // 2, rounds=3, has="blinded", on="undead"),  # a second save is made
}
# fmt: on
FACTS = {"wizard": WIZARD, "priest": PRIEST}


def a_caster(character_class, level=L):
    fight = adnd()
    fight.script.fallback = lambda sides: sides
    return fight, fight.hero("Caster", character_class=character_class, level=level, wisdom=18)


def aimed(fight, caster, name, target, *, saves):
    """Any attack roll hits, and any save fails."""
    d20s = ["19"] * bool(casts_named(fight.rules, caster.now, name)[0].power.aim) + ["2"] * saves
    fight.cast(caster, name, target, dice=f"d20={','.join(d20s)}" if d20s else "")


def test_the_table_has_them_all():
    assert {(one.spell_list, one.name) for one in PLAYED} == {
        (kind, name) for kind in FACTS for name in FACTS[kind]
    }
    assert sum(bool(one.does) for one in SPELLS) == len(PLAYED) >= 150
    assert set(STAPLES) <= {one.name for one in PLAYED}


@pytest.mark.parametrize(
    "spell", [one for one in SPELLS if one.does], ids=lambda one: f"{one.spell_list} {one.name}"
)
def test_a_spell(spell):
    facts = FACTS[spell.spell_list][spell.name]
    assert (spell.level, spell.time) == (facts.level, facts.time)
    fight, caster = a_caster("mage" if spell.spell_list == "wizard" else spell.priesthood or "cleric")
    act = casts_named(fight.rules, caster.now, spell.name)[0]
    power, foe = act.power, fight.foe(hp=200, hd="2", abilities=facts.on)
    target = caster if facts.reach == SELF else fight.hero(hp=200) if is_helpful(power) else foe
    target.set(hp=200 if facts.hp > 0 else 60, max_hp=200)
    if facts.cures == "death":
        target.set(hp=0, dead=True)
    elif facts.cures:
        fight.effect(target, facts.cures, spell=True)

    assert (power.reach == "self", power.by_touch) == (facts.reach == SELF, facts.reach == TOUCH)
    if facts.reach not in (SELF, TOUCH):
        assert (power.range or power.size).feet(L) == round(3 * facts.reach)
    if target is not caster:
        fight.update(target.with_state(at=caster.at + 2_000))
        assert target_obstacle(fight, caster.now, act, target.now)
        fight.update(target.with_state(at=caster.at + 10))
    assert not target_obstacle(fight, caster.now, act, target.now)

    hp = target.hp
    aimed(fight, caster, spell.name, target, saves=facts.save is not None)
    assert [one.roll.total - 2 for one in fight.told(Saved)][:1] == [facts.save] * (facts.save is not None)
    assert target.status == (facts.out or "up")
    assert facts.out or hp - target.hp == facts.hp
    assert facts.cures not in target.effects
    assert [area.until + 1 for area in fight.encounter.lingering] == [facts.lingers] * bool(facts.lingers)
    called = [one for one in fight.roster if one.state.summoner]
    assert len(called) == facts.calls
    effects = (called[0] if called else target).state.effects
    assert (effects[-1].until if effects else None) == facts.rounds
    assert not facts.has or facts.has in (effects[-1].name, *effects[-1].lines)
    if facts.then:
        aimed(fight, caster, facts.then[0], foe, saves=spell.name == "chill touch")
        assert 200 - foe.hp == facts.then[1]


@pytest.mark.parametrize(
    ("name", "points"), [("protection from fire", 12), ("protection from lightning", 10)]
)
def test_on_its_caster_a_protection_soaks(name, points):
    fight, caster = a_caster("cleric", 7)
    fight.cast(caster, name, caster)
    fight.hurt(caster, 7 * points + 3, name.split()[-1])
    assert (caster.hp, caster.effects) == (17, [])


def test_heat_metal_rises_and_falls():
    fight, caster = a_caster("cleric")
    orc, lost = fight.foe(hp=200), []
    fight.next()
    fight.update(orc.with_state(at=caster.at + 10))
    fight.cast(caster, "heat metal", orc)
    while fight.encounter.round < 9:
        hp = orc.hp
        fight.next_round("")
        lost.append(hp - orc.hp)
    assert [points for points in lost if points] == [4, 8, 8, 8, 4]


def test_sanctuary_stops_an_attacker_who_fails_to_save():
    fight, caster = a_caster("cleric")
    orc = fight.foe(damage="1d8")
    fight.cast(caster, "sanctuary", caster)
    fight.attack(orc, caster, "d20=2")
    assert (caster.hp, orc.effects) == (20, ["baffled"])


@pytest.mark.parametrize("name", ["light", "protection from normal missiles", "sanctuary", "stoneskin"])
def test_another_players_character_may_be_given(name):
    fight, caster = a_caster("cleric/mage", "9/9")
    (friend := fight.hero()).set(owner="another")
    fight.update(friend.with_state(at=caster.at))
    fight.next()
    fight.cast(caster, name, friend, by_gm=False)
    fight.next_round("")
    assert friend.effects in (["lit"], ["missile-proof"], ["sheltered"], ["stony"])


def test_haste_doubles_the_move():
    fight, caster = a_caster("mage")
    fight.cast(caster, "haste", caster)
    assert move_of(caster.now) == 240


def test_auto_casts_the_staples_unless_a_list_says_otherwise():
    fight, caster = a_caster("cleric", 9)
    names = {cast.power.name for cast in worth_casting(fight.rules, caster.now, magic=True)}
    assert {"flame strike", "cure light wounds"} <= names
    assert not {"animate dead", "heat metal", "raise dead"} & names
    priest = fight.foe(abilities="casts animate dead at level 5")
    assert [cast.power.name for cast in worth_casting(fight.rules, priest.now, magic=True)] == [
        "animate dead"
    ]


def test_auto_waits_outside_a_cloud_until_it_is_gone():
    fight, caster = a_caster("mage", 3)
    bran, orc = fight.hero(weapon="long sword"), fight.foe(hp=200)
    fight.update(orc.with_state(at=bran.at + 60))
    rat = fight.foe("Rat")
    fight.update(rat.with_state(at=orc.at - 10))
    fight.cast(caster, "stinking cloud", orc, rat)
    fight.hurt(rat, 99)
    fight.next()
    start = bran.at
    play(fight, {bran.id: []}, lambda: fight.encounter.round < 2)
    assert bran.at == start
    play(fight, {bran.id: []}, lambda: fight.encounter.round < 4)
    assert bran.at == orc.at - 10


def test_a_charm_that_stays_does_not_spare_the_next_fights_foes():
    fight = adnd()
    bran, witch = fight.hero(), fight.foe(abilities="casts charm person")
    fight.cast(witch, "charm person", bran, dice="d20=2")
    assert not is_enemy(fight, bran.now, witch.now)
    fight.update(once_out(fight, bran.now))
    assert bran.effects == ["charmed"]
    assert is_enemy(fight, bran.now, witch.now)
    assert takes_room(bran.now)


def test_an_inventors_name_tells_two_spells_apart():
    (line,) = read_abilities("casts Serten's Spell Immunity x2, spell immunity (priest)")
    assert line == "casts spell immunity (wizard) x2, spell immunity (priest)"
    fight = adnd()
    lich = fight.foe(abilities="casts bless, Serten's spell immunity")
    assert casts_named(fight.rules, lich.now, "spell immunity")[0].spell.level == 8
