"""Dice and start-up, against the usual dice libraries."""

import subprocess
import sys
from pathlib import Path

import d20
import xdice

import hauberk_rules
from benchmarks.figures import in_turn, ms, row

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

    for new, work, targets in ((False, "repeated", (5, 2)), (True, "never seen before", (5, 1))):
        ours, *peers = in_turn(
            5,
            rolling(hauberk_rules.roll, str, HABITS, new),
            rolling(d20.roll, str, HABITS, new),
            rolling(xdice.roll, lambda score: f"{score.format()} = {score}", HABITS.values(), new),
        )
        each = f"{ours / EACH / len(HABITS) * 1e6:.1f} µs"
        for name, peer, least in zip(("`d20`", "`xdice`"), peers, targets, strict=True):
            row(f"Parse, roll and print, {work}", name, peer / ours, "x its rate", each, least=least)


def start_up():
    hauberk = Path(sys.executable).with_name("hauberk")
    ours, peer = in_turn(
        7,
        lambda _: subprocess.run([hauberk, "roll", "3d6"], check=True, capture_output=True),
        lambda _: subprocess.run([sys.executable, "-c", "import d20"], check=True, capture_output=True),
    )
    row("Start of `hauberk roll`", "`import d20`", ours / peer, "x its time", ms(ours), most=1.5)
