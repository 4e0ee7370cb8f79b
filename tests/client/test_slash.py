"""Discord's limits on commands, none of which discord.py checks."""

import re

import pytest

from hauberk.campaign.transaction import CommandRunner
from hauberk.client.bot import Hauberk
from hauberk.client.messages import view
from hauberk.dispatch.registry import COMMANDS
from hauberk.reply import Button


@pytest.fixture
def payloads(store):
    tree = Hauberk(CommandRunner(store)).tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def walk(node):
    yield node
    for option in node.get("options", []):
        yield from walk(option)


def characters(node):
    choices = sum(len(choice["name"]) + len(str(choice["value"])) for choice in node.get("choices", []))
    return len(node["name"]) + len(node["description"]) + choices


def test_the_tree_is_within_discords_limits(payloads):
    assert len(payloads) <= 100
    for command in payloads:
        assert sum(map(characters, walk(command))) <= 8_000
        for node in walk(command):
            options = node.get("options", [])
            required = [option.get("required", False) for option in options]
            assert re.fullmatch(r"[a-z0-9-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100
            assert not node["description"].endswith("…"), "cut short to fit"
            assert max(len(options), len(node.get("choices", []))) <= 25
            assert required == sorted(required, reverse=True)
            assert not (node.get("choices") and node.get("autocomplete"))
            assert abs(node.get("max_value", 0)) < 2**53


def test_every_option_that_names_something_has_autocomplete():
    naming = {
        "target",
        "targets",
        "attacker",
        "who",
        "character",
        "smith",
        "to",
        "from",
        "item",
        "weapon",
        "offhand",
    }
    naming |= {"armor", "shield", "location", "aim", "mode", "class", "ruleset", "rule", "topic", "side"}
    options = [option for command in COMMANDS.values() for option in command.options.values()]
    assert all(option.about.suggest for option in options if option.name in naming)


def test_it_asks_for_no_privileged_intent(store):
    assert [name for name, on in Hauberk(CommandRunner(store)).intents if on] == ["guilds"]


async def test_a_button_that_does_not_fit_never_costs_the_whole_message(caplog):
    (row,) = view((Button("x" * 200, "a", ("b" * 98,)), Button("y", "a", ("🐀" * 50,)))).to_components()
    (kept,) = row["components"]
    assert kept["label"] == "x" * 80
    assert "its id is too long" in caplog.text
