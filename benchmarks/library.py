"""Dice, forecasts and start-up, against the usual dice libraries."""

import subprocess
import sys
from pathlib import Path

import d20
import xdice
from hauberk_rules.acts.actions import attack
from msgspec.structs import replace

import hauberk_rules
from benchmarks.figures import in_turn, ms, row
from hauberk_rules.acts.acts import Attack
from hauberk_rules.combatants.creation import new_monster
from hauberk_rules.dice import seeded_dice
from hauberk_rules.house.rules import House
from hauberk_rules.rulesets import RULESETS
from hauberk_rules.tables.monsters import Monster
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight

# What people roll, in Hauberk's and d20's notation and in xdice's.
HABITS = {
    "1d20": "1d20",
    "1d20+5": "1d20+5",
    "1d8+2": "1d8+2",
    "3d6": "3d6",
    "8d6": "8d6",
    "4d6kh3": "4d6L1",
    "2d20kh1+5": "2d20L1+5",
    "2d6+1d4+3": "2d6+1d4+3",
    "(1d8+2)*2": "(1d8+2)*2",
}
EACH = 200


def dice():
    def rolling(roll, show, habits, new):
        def job(round_):
            for number in range(round_ * EACH, (round_ + 1) * EACH):
                for habit in habits:
                    show(roll(f"{habit}+{number + 1}" if new else habit))

        return job

    for new, work, target in ((False, "repeated", "5x and 2x"), (True, "never seen before", "5x and 1x")):
        ours, peer, other = in_turn(
            9,
            rolling(hauberk_rules.roll, str, HABITS, new),
            rolling(d20.roll, str, HABITS, new),
            rolling(xdice.roll, lambda score: f"{score.format()} = {score}", HABITS.values(), new),
        )
        rates = f"{peer / ours:.1f}x and {other / ours:.1f}x their rates"
        each = f"{ours / EACH / len(HABITS) * 1e6:.1f} µs"
        row(f"Parse, roll and print, {work}", "`d20`, `xdice`", rates, target, each)


def forecast_attack():
    """Every attack here hits, so that it rolls its dice and applies every rule."""
    for name, ruleset in RULESETS.items():
        rules = ruleset(House())
        shield = next(iter(rules.armors(shields=True)))
        knight = new_monster(rules, Monster(name="Knight", thac0=1, ac=4, shield=shield, weapon="long sword"))
        fight = Fight(
            rules,
            seeded_dice(1),
            Encounter(id="", channel="", name="", ruleset=name, gms=()),
            {},
            lambda event: None,
        )
        fight.join(*(replace(knight, id=id_, hp=50, max_hp=50) for id_ in "ab"))
        fight.end_turn()
        pair, plain = fight.roster, Attack()

        def ours(_, fight=fight, pair=pair, plain=plain):
            for _ in range(2_000):
                attack(fight, *pair, plain)
                fight.events.clear()

        def peer(_):
            for _ in range(2_000):
                _ = d20.roll("1d20").total, d20.roll("1d10").total, d20.roll("1d8").total

        mine, theirs = in_turn(7, ours, peer)
        figure, each = f"{mine / theirs:.2f}x its time", f"{mine / 2_000 * 1e6:.0f} µs"
        row(f"One forecast attack, {ruleset.title}", "`d20` rolling three dice", figure, "at most 1x", each)


def start_up():
    hauberk = Path(sys.executable).with_name("hauberk")
    ours, peer = in_turn(
        15,
        lambda _: subprocess.run([hauberk, "roll", "3d6"], check=True, capture_output=True),
        lambda _: subprocess.run([sys.executable, "-c", "import d20"], check=True, capture_output=True),
    )
    row("Start of `hauberk roll`", "`import d20`", f"{ours / peer:.2f}x its time", "at most 1.5x", ms(ours))
