"""How the cost of a round on auto grows with the number who fight."""

import time

from benchmarks.figures import against, in_turn, row
from hauberk_rules.characters.create import new_character, new_monster
from hauberk_rules.characters.inventory import equip
from hauberk_rules.combat.autoplay import play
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

# The weapons that each side holds by turns, and the ground.
FIELDS = {
    "in the open": (["long sword", "spear", "long sword", "short bow"], {}),
    "in a corridor": (["long sword", "spear", "long sword", "short bow"], {"abreast": 2}),
    "of archers": (["short bow"], {"distance": 300}),
}


def gathered(number, weapons, ground):
    """Fighters against as many orcs, who fall to a blow or two. It is the start of round 1."""
    encounter = Encounter(id="fight", channel="table", name="Fight", ruleset=RULES.name, gms=(), **ground)
    fight = Fight(RULES, seeded_dice(0), encounter, {}, [].append)
    for nth in range(number // 2):
        weapon, name = weapons[nth % len(weapons)], f"Fighter {nth}"
        fighter = new_character(RULES, name, "player", {"name": name, "character_class": "fighter", "hp": 6})
        orc = new_monster(RULES, Monster(name="Orc", hd="1", weapon=weapon, morale=20))
        orc = replace(orc, id=f"Orc {nth}", name=f"Orc {nth}", hp=6, max_hp=6)
        join(fight, equip(RULES, fighter, weapon=weapon), orc)
    fight.end_turn()
    return fight


def first_rounds(number, weapons, ground):
    """A job that plays as many combatants' turns, whatever the size of the fight."""
    start, fights = gathered(number, weapons, ground), MANY // number
    repertoires = {id_: [] for id_ in start.encounter.roster}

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
