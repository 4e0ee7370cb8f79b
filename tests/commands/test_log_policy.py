"""Each command declares who reads its secrets in the log, and whether it is erased with its author."""

import json
from pathlib import Path

import pytest

from hauberk.commands import access
from hauberk.commands.cog import Cog, log_privately
from hauberk.dispatch import registry
from hauberk.storage.records import CLOSED, LOG_POLICIES, PASSING_BY, PERSONAL, PLAY, PREPARATION

# By command, or by group. Entries that are stored already follow a change here.
POLICIES = {
    **dict.fromkeys(("roll", "odds", "help", "encounter forecast"), CLOSED),
    **dict.fromkeys(("say", "macro", "character", "rest", "repair", "downtime", "data"), PERSONAL),
    **dict.fromkeys(("bestiary", "prepared"), PREPARATION),
    "memorize": PERSONAL,
    "character create": PASSING_BY,
}


def test_each_command_has_the_policy_of_its_kind():
    assert {name: LOG_POLICIES[f"/{name}"] for name in registry.COMMANDS} == {
        name: POLICIES.get(name) or POLICIES.get(name.split()[0], PLAY) for name in registry.COMMANDS
    }


def test_every_name_in_the_log_has_a_policy():
    stored = (Path(__file__).parents[1] / "storage" / "campaigns").glob("*.json")
    rows = [row for file in stored for row in json.loads(file.read_bytes())["log"]]
    assert rows
    assert {json.loads(row["body"])["command"] for row in rows} <= LOG_POLICIES.keys()
    assert {button.command for button in registry.BUTTONS.values()} <= LOG_POLICIES.keys()


@pytest.mark.parametrize("retired", [False, True])
async def test_an_entry_is_closed_if_its_command_declares_nothing_or_is_gone(table, retired):
    cog = Cog()

    @cog.command("whisper", by=access.ANYONE)
    async def whisper(ctx):
        return log_privately("The butler did it.")

    try:
        if retired:
            del LOG_POLICIES["/whisper"]
        await table(":as carol", "/encounter start", ":as alice")
        assert (await registry.run(table.runner, table.caller, cog.commands[0], {})).ok
        assert "butler" in (await table("/log")).text
        assert "butler" not in (await table(":as carol", "/log")).text
        assert "butler" not in (await table(":as gm", "/log")).text
        await table(":as alice", "/data delete confirm:True", ":as gm")
        assert b"butler" not in (await table("/data export scope:server")).file.data
    finally:
        LOG_POLICIES.pop("/whisper", None)
