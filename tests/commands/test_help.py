"""Help and autocomplete follow the ruleset in play."""

import re

import pytest

from hauberk.dispatch import registry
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
