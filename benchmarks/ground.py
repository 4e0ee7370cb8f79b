"""How the cost of a round on auto grows with the number who fight."""

import time

from benchmarks.figures import against, in_turn, row
from hauberk_rules.characters.create import new_character, new_monster
from hauberk_rules.characters.inventory import equip
from hauberk_rules.combat.autoplay import play, worth_casting
from hauberk_rules.combat.roster import join
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.monsters import Monster
from hauberk_rules.dice import seeded_dice
from hauberk_rules.house import House
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.rulesets import RULESETS

FEW, MANY = 20, 200
RULES = RULESETS["adnd"](House())

MIXED = ["long sword", "spear", "long sword", "short bow"]

# The weapons that each side holds by turns, the ground, and the party's classes by turns.
FIELDS = {
    "in the open": (MIXED, {}, ["fighter"]),
    "in a corridor": (MIXED, {"abreast": 2}, ["fighter"]),
    "of archers": (["short bow"], {"distance": 300}, ["fighter"]),
    "with casters": (["club"], {}, ["fighter", "mage", "fighter", "cleric", "fighter"]),
}


def gathered(number, weapons, ground, classes):
    """Characters against as many orcs, who fall to a blow or two. It is the start of round 1."""
    encounter = Encounter(id="fight", channel="table", name="Fight", ruleset=RULES.name, gms=(), **ground)
    fight = Fight(RULES, seeded_dice(0), encounter, {}, [].append)
    for nth in range(number // 2):
        weapon, name = weapons[nth % len(weapons)], f"Hero {nth}"
        sheet = {"name": name, "character_class": classes[nth % len(classes)], "hp": 6}
        hero = new_character(RULES, name, "player", sheet)
        orc = new_monster(RULES, Monster(name="Orc", hd="1", weapon=weapon, morale=20))
        orc = replace(orc, id=f"Orc {nth}", name=f"Orc {nth}", hp=6, max_hp=6)
        join(fight, equip(RULES, hero, weapon=weapon), orc)
    fight.end_turn()
    return fight


def first_rounds(number, *field):
    """A job that plays as many combatants' turns, whatever the size of the fight."""
    start, fights = gathered(number, *field), MANY // number
    repertoires = {one.id: worth_casting(RULES, one, magic=True) for one in start.roster}

    def job(round_):
        for seed in range(round_ * fights, (round_ + 1) * fights):
            fight = Fight(RULES, seeded_dice(seed), start.encounter, dict(start.combatants), [].append)
            play(fight, repertoires, lambda fight=fight: fight.encounter.round == 1 and not fight.decided)

    return job


def hordes():
    for name, field in FIELDS.items():
        few, many = in_turn(
            15, first_rounds(FEW, *field), first_rounds(MANY, *field), clock=time.process_time
        )
        few /= MANY // FEW
        work, note = f"A round of {MANY} on auto, {name}", against(many, few)
        row(work, f"a round of {FEW}", many / few, "x its CPU time", note, most=MANY // FEW)
