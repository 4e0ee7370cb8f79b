"""The manual and /help stay true to the code."""

import re
from pathlib import Path

import pytest

from docs import generate
from hauberk.dispatch.registry import COMMANDS, GROUPS
from hauberk.terminal.session import read_command, split_options
from hauberk.views.help import guides
from hauberk_rules import roll, statblocks
from hauberk_rules.house import House
from hauberk_rules.rulesets import RULESETS

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: page.read_text("utf-8") for name, page in PAGES.items()}
GUIDES = guides(*[RULESETS["hiveworld"](House())] * 2)
EXAMPLES = {
    name: "".join(re.findall(r"```play\n(.*?)```", text, re.S)).splitlines() for name, text in TEXTS.items()
}


def test_the_generated_pages_are_current():
    for page, text in generate.pages().items():
        assert page.read_text("utf-8") == text, "run: python docs/generate.py"


def test_every_generated_part_stands_once():
    asked = [mark[2] for text in TEXTS.values() for mark in generate.MARKED.finditer(text)]
    assert sorted(asked) == sorted(generate.PARTS)


@pytest.mark.parametrize("page", [name for name, lines in EXAMPLES.items() if lines])
async def test_a_pages_examples_work_in_order(table, page):
    assert (await table(*EXAMPLES[page])).text


@pytest.mark.parametrize("name", [*TEXTS, *GUIDES])
def test_every_command_mentioned_exists_with_those_options(name):
    for line in re.findall(r"`(/[a-z][^`/]*)`", (TEXTS | GUIDES)[name]):
        if line[1:] not in GROUPS:
            command, rest = read_command(line)
            assert line.startswith(f"/{command.name}")
            assert set(re.findall(r"(?<!\S)([a-z-]+):\S", rest)) <= split_options(command, rest).keys()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", TEXTS[name]):
        target = PAGES[name].parent / (path or name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def blocks(page, language=""):
    return [body for tag, body in re.findall(r"```(\w*)\n(.*?)```", TEXTS[page], re.S) if tag == language]


@pytest.mark.parametrize("page", PAGES)
def test_no_slash_command_hides_in_a_block_that_is_not_run(page):
    assert not any(body.startswith("/") for body in blocks(page))


def test_the_example_stat_blocks_are_read():
    names = [reading.monster.name for reading in statblocks.read(blocks("stat-blocks.md")[0])]
    assert names == ["Mire Raiders", "Fen Howlers", "Bog Walker", "Well Grue"]


async def test_the_example_export_imports(table, tmp_path):
    (file := tmp_path / "gnat.json").write_text(blocks("importing.md", "json")[0])
    assert "Gnat" in (await table(f"/bestiary import {file}")).text


def test_the_library_example_runs(capsys):
    exec(blocks("dice.md", "python")[0])
    total, working = capsys.readouterr().out.splitlines()
    assert working.endswith(f" + 1 = {total}")


def test_the_dice_in_help_all_roll():
    assert all(str(roll(notation)) for notation in re.findall(r"`(.+?)`", GUIDES["dice"]))


async def test_help_suits_the_reader_and_covers_every_command(table):
    assert "Your first fight" in (await table("/help")).text
    assert "Playing" in (await table(":as alice", "/help")).text
    assert "/attack" in (await table(":press Commands")).text
    for name, command in COMMANDS.items():
        text = (await table(f"/help topic:/{name}")).text
        assert all(option.about.text in text for option in command.options.values())
