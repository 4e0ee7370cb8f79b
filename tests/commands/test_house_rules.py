import pytest

from hauberk_rules.rulesets import HOUSE_RULES


async def test_show_gives_each_rules_value_purpose_and_who_chose_the_default(table):
    await table("/rules set repair-rate 3", ":as alice")
    text = "\n".join([(await table(f"/rules show {rule.name}")).text for rule in HOUSE_RULES])
    assert all(rule.about in text for rule in HOUSE_RULES)
    assert (
        "repair-rate (HiveWorld): 3\nArmor points mended in an hour. "
        "Takes 1 to 100. Changed from 1, chosen by the source." in text
    )
    assert "repair-rate (Howley): 5" in text
    assert "chainmail: EC +4, AR 4, 140 points" in (await table("/rules show armor")).text


@pytest.mark.parametrize(
    ("options", "allowed"),
    [
        ("rule:attack-tables value:5e", "2e or 1e"),
        ("rule:critical-on value:21", "2 to 20"),
        ("rule:pvp value:maybe", "on or off"),
        ("rule:stances value:full-attack +3", "full-attack +3/+2"),
        ("rule:critcal-on value:19", "critical-on"),
        ("rule:bypass-from value:worn ruleset:hiveworld", "not one of HiveWorld's"),
    ],
)
async def test_a_bad_value_is_refused_with_those_allowed(table, options, allowed):
    assert allowed in await table.refuses(f"/rules set {options}")


async def test_the_ruleset_rule_is_for_new_characters_and_fights_only(fight):
    await fight(
        "/rules set ruleset howley", "/character create Ida fighter 9", "/attack Raider roll:19 aim:head"
    )
    assert [(await fight.who(name)).ruleset for name in ("Bran", "Ida")] == ["hiveworld", "howley"]
    assert "by Howley rules" in (await fight(":in cellar", "/encounter start")).public


async def test_a_rule_with_two_defaults_is_set_for_the_ruleset_in_play(table):
    await table("/encounter start ruleset:howley", "/rules set fumbles-to-break 3")
    await table("/rules set fumbles-to-break 7 ruleset:hiveworld")
    text = (await table("/rules show fumbles-to-break")).text
    assert "(HiveWorld): 7" in text
    assert "(Howley): 3" in text
    assert "changed" not in (await table("/rules reset fumbles-to-break", "/rules show")).text


async def test_a_helm_with_its_own_wear_table_outlives_its_removal(fight):
    await fight("/rules armor name:Bronze Helm points:12 protection:4 wear:1, 5, 9, 12 location:head")
    await fight("/character equip Tess armor:bronze helm", "/rules armor name:bronze helm remove:true")
    blow = "/attack Tess attacker:Raider roll:19 bonus:4 aim:head damage:5"
    assert "bronze helm 11/12" in (await fight(blow)).public
    assert "armor stops 3" in (await fight(blow)).public
    await fight("/character unequip head character:Tess", "/character equip Tess armor:bronze helm")
    await fight.refuses("/character equip Bran armor:bronze helm")


async def test_a_new_suit_shield_and_weapon_work_in_howley(table):
    await table(
        "/rules set ruleset howley",
        "/rules armor name:mithral points:300 protection:6 ec:2",
        "/rules armor name:pavise points:80 parries:all/2 missiles:true",
        "/rules weapon name:katana damage:1d10 large:2d6 speed:4",
    )
    said = await table("/character create Ida fighter 9 armor:mithral shield:pavise weapon:katana +1")
    assert "EC 8" in said.public
    await table(
        "/rules weapon name:katana damage:1d2",
        "/encounter start",
        "/encounter join",
        "/encounter add Husk hd:1",
    )
    assert "d10 7 +1 magic = 8" in (await table(":dice d10=7", "/attack Husk attacker:Ida roll:19")).public


@pytest.mark.parametrize(
    "line",
    [
        "/rules armor name:bone",
        "/rules armor name:bone points:5",
        "/rules armor name:bone points:5 protection:2 wear:9",
        "/rules armor name:bone points:5 protection:2 ec:3",
        "/rules armor name:leather remove:true",
        "/rules weapon name:whip damage:1d6/0",
        "/rules weapon name:whip +1 damage:1d6",
    ],
)
async def test_bad_gear_is_refused(table, line):
    assert await table.refuses(line)


async def test_a_campaign_adds_only_so_many_weapons_but_may_still_change_one(table):
    await table(*(f"/rules weapon name:pike {n}x damage:1d6" for n in range(100)))
    assert "At most 100" in await table.refuses("/rules weapon name:one more damage:1d6")
    await table("/rules weapon name:pike 7x damage:1d8")


async def test_show_lists_the_rules_in_play_on_one_screen_with_the_changed_first(table):
    await table("/rules set pvp on", "/encounter start ruleset:howley", "/rules set repair-rate 9")
    heading, *rows = (await table("/rules show")).text.splitlines()
    assert heading == "House rules for Howley"
    assert rows[:2] == ["pvp: on (changed)", "repair-rate: 9 (changed)"]
    assert "bypass-from: worn" in rows and "critical-on: 20" not in rows
    assert len(rows) <= 20
