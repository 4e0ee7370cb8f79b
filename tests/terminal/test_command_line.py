"""The `hauberk` command, as a process."""

import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def hauberk(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("DISCORD_TOKEN", "DATABASE_URL")
    }
    environment |= {"XDG_DATA_HOME": str(tmp_path / "100%41 data"), "HOME": str(tmp_path / "home")}
    if sys.platform != "linux":  # where the data folder may not follow those
        environment["DATABASE_URL"] = f"sqlite:///{tmp_path / 'hauberk.db'}"

    def run(*arguments, lines=(), python=(), encoding="utf-8"):
        return subprocess.run(
            [sys.executable, *python, "-m", "hauberk", *arguments],
            input="\n".join(lines),
            cwd=tmp_path,
            env=environment | {"PYTHONIOENCODING": encoding},
            capture_output=True,
            encoding=encoding,
            timeout=120,
        )

    return run


def test_with_no_token_it_plays_the_sample_and_keeps_nothing(hauberk, tmp_path):
    done = hauberk()
    assert (done.returncode, done.stderr) == (0, "")
    assert "discord.com/developers" in done.stdout
    assert "Round 1" in done.stdout
    assert not list(tmp_path.rglob("*.db"))


def test_json_gives_one_line_for_each_and_the_next_run_carries_on(hauberk):
    lines = [
        "\ufeff/character create name:Bran class:Bull hp:12 ep:4 armor:hide weapon:club\r",
        "",
        "# a comment",
        "/encounter start",
        "/encounter join",
        ":dice d10=9 d6=5",
        "/encounter next",
        "/nonsense",
        "/roll d6+1",
    ]
    answers = [json.loads(line) for line in hauberk("play", "--json", lines=lines).stdout.splitlines()]
    assert [answer["ok"] for answer in answers] == [True] * 5 + [False, True]
    assert [answer["round"] for answer in answers] == [None, 0, 0, 0, 1, 1, 1]
    assert (answers[5]["public"], answers[6]["total"]) == ("", 6)

    again = json.loads(hauberk("play", "--json", lines=["/encounter status"]).stdout)
    assert (again["turn"], again["order"]) == ("Bran", [[9, "Bran"]])
    assert again["combatants"]["Bran"]["armor"].pop("head") == {"protection": 1, "points": 10, "max": 10}
    assert again["combatants"]["Bran"] | {"armor": None} == {
        "hp": 12, "ep": 4, "status": "up", "thac0": 20, "defense": 5, "stance": "standard",
        "effects": [], "attacks": ["1d6"], "armor": None, "max_hp": 12, "side": "party", "level": 1,
        "abilities": [], "morale": None, "xp": 0, "slots": {}, "spells": None, "uses": {},
        "at": 0, "engaged": None, "facing": None, "things": {}, "charges": {}, "coins": {},
        "saves": {"death": 14, "wand": 16, "petrification": 15, "breath": 17, "spell": 17},
        "weapons": {"club": {"fumbles": 0, "hit": 0, "damage": 0, "broken": False}},
    }  # fmt: skip


def test_a_seed_repeats_the_dice(hauberk):
    first, second = (hauberk("play", "--seed", "7", lines=["/roll 20d100"]).stdout for _ in range(2))
    assert first == second
    assert "20d100" in first


def test_files_are_saved_and_never_over_another(hauberk, tmp_path):
    (tmp_path / "fight.txt").write_text("mine")
    assert "fight-2.txt" in hauberk("play", lines=["/encounter start", "/log whole:true"]).stdout
    assert (tmp_path / "fight.txt").read_text() == "mine"
    assert "/encounter start" in (tmp_path / "fight-2.txt").read_text("utf-8")


def test_roll_loads_neither_discord_nor_the_database(hauberk):
    done = hauberk("roll", "-2", "+", "3d1", python=["-X", "importtime"])
    assert done.stdout.strip().endswith("= 1")
    assert "hauberk_rules.dice" in done.stderr
    assert not any(library in done.stderr for library in ("discord", "sqlalchemy", "PIL"))


def test_a_bad_roll_is_a_plain_message(hauberk):
    done = hauberk("roll", "6", "4d6")
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "times" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "lines", "words"),
    [
        ((), (), "chainmail 13"),
        (("play",), ("/character create Al Bull 9", "/character edit hp:12"), "9 -> 12"),
        (("roll", "d1+41 龍"), (), "42"),
        (
            ("play",),
            (
                "/encounter start",
                "/encounter add Orc count:2",
                "/attack target:Orc 1 attacker:Orc 2 bonus:-3 roll:10",
            ),
            "-3",
        ),
    ],
)
def test_output_in_a_code_page_loses_no_figure_or_sign(hauberk, arguments, lines, words):
    done = hauberk(*arguments, lines=lines, encoding="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert words in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a test move the data folder")
def test_the_database_is_in_the_data_folder(hauberk, tmp_path):
    hauberk("play", lines=["/encounter start"])
    assert list(tmp_path.rglob("*.db")) == [tmp_path / "100%41 data" / "hauberk" / "hauberk.db"]
