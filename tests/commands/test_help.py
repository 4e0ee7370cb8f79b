"""Help and autocomplete follow the ruleset in play."""

import re

import pytest

from hauberk.dispatch import registry
from hauberk.views.tips import TIPS, WORDS
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.rulesets import RULESETS


async def offered(table, command, option, typed="", **others):
    option = registry.COMMANDS[command].options[option]
    return [value for _, value in await registry.complete(table.runner, table.caller, option, typed, others)]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("setting", ["/rules set ruleset {}", "/encounter start ruleset:{}"])
async def test_the_character_that_help_teaches_can_join_the_fight(table, ruleset, setting):
    await table(setting.format(ruleset))
    if "rules set" in setting:
        await table("/encounter start")
    guide = (await table(":as alice", "/help")).reply.messages[0].text
    await table(re.search("`(/character create .*?)`", guide)[1], "/encounter join")
    assert ("Bull" in guide) == ("/touch" in guide) == (ruleset == "hiveworld")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_each_guide_fits_one_short_message(table, ruleset):
    await table(f"/rules set ruleset {ruleset}")
    for topic in ("gm", "player"):
        text = (await table(f"/help {topic}")).text
        assert len(text) < 900 and all(name in text for name in ("/auto", "/cast", "/downtime"))


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_rulesets_own_rules_are_offered_first_and_the_common_ones_next(table, ruleset):
    await table(f"/rules set ruleset {ruleset}")
    own = [rule.name for rule in RULESETS[ruleset].house_rules]
    names = await offered(table, "rules set", "rule")
    assert names[: len(own) + 1] == [*own, "ruleset"] and "turn-timer" in names


async def test_sides_stay_at_the_top_of_a_crowd(gathered):
    await gathered("/encounter add Orc count:40")
    assert (await offered(gathered, "encounter area", "targets"))[:4] == ["party", "foes", "all", "Orcs"]
    assert (await offered(gathered, "encounter area", "targets", "Bran, "))[0] == "Bran, party"
    await gathered(":as alice")
    assert (await offered(gathered, "attack", "attacker"))[0] == "Bran"


BETWEEN_FIGHTS = ("/memorize", "/encounter start", "/rest", "/downtime", "/character level", "/loot")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("row", TIPS)
async def test_every_line_that_help_gives_to_copy_runs(table, ruleset, row):
    await table(
        f"/rules set ruleset {ruleset}",
        f"/character create name:Bran class:{next(iter(RULESETS[ruleset].classes))} hp:90 weapon:club",
    )
    text = (await table(f"/help topic:{row.partition(',')[0]}")).reply.messages[0].text
    to_copy = re.findall(r":\n`(/.*)`", text)
    assert to_copy
    if not any(line.startswith(BETWEEN_FIGHTS) for line in to_copy):
        await table("/encounter start", "/encounter join", "/encounter add name:Orc hp:900")
    await table(*(line + " fights:100" * line.endswith("forecast") for line in to_copy))


def test_no_word_has_two_answers():
    assert len(WORDS) == sum(len(row.split(", ")) for row in TIPS)


@pytest.mark.parametrize(
    ("asked", "heading"),
    [("Level Up", "Level up"), ("how do I add a monster?", "Add monster"), ("venom", "Poison")],
)
async def test_help_knows_everyday_words(table, asked, heading):
    assert (await table(f"/help topic:{asked}")).text.splitlines()[0] == heading


async def test_help_does_not_guess(table):
    assert "no help topic" in await table.refuses("/help topic:elbow grease")


async def test_each_example_of_an_ability_has_a_line_to_itself_and_can_be_read(table):
    text = (await table("/help abilities")).reply.messages[0].text
    examples = [line.strip("`") for line in text.splitlines() if line.startswith("`")]
    assert len(examples) > 10
    assert all("`" not in line and len(read_abilities(line)) == 1 for line in examples)
