"""A forum joins a campaign by way of one of its posts."""

import pytest

from hauberk_rules.model import replace


async def campaign_in(table, channel):
    await table(f":in {channel}")
    info = (await table.runner.snapshot(table.caller)).records.info
    return info and info.name


async def test_each_post_starts_in_the_forums_campaign_until_it_is_given_back(table):
    await table(":in tales/own", "/campaign create Own", ":in tales/first")
    assert "#tales and its posts" in (await table("/campaign create Frost forum:true")).public
    places = ("tales/first", "tales/second", "tales/own", "table")
    assert [await campaign_in(table, each) for each in places] == ["Frost", "Frost", "Own", None]
    await table(":in tales/second", "/campaign bind default forum:true")
    assert [await campaign_in(table, each) for each in places] == [None, None, "Own", None]


async def test_a_posts_campaign_can_take_in_its_forum_in_mid_fight(table):
    await table(":in tales/first", "/campaign create Frost", "/encounter start")
    await table("/campaign bind Frost forum:true", "/encounter status")
    assert await campaign_in(table, "tales/second") == "Frost"


@pytest.mark.parametrize("post", ["tales/first", "tales/second", "tales/own"])
async def test_a_fight_in_a_post_keeps_the_forum_where_it_is(table, post):
    await table(":in tales/own", "/campaign create Own", ":in tales/first", "/encounter start", f":in {post}")
    assert "has a fight" in await table.refuses("/campaign bind Own forum:true")


async def test_it_takes_a_gm_of_the_campaign_that_the_forum_leaves(table):
    await table("/rules set gm-role Keepers", ":in tales/first", "/campaign create Frost gm:dana forum:true")
    await table(":in tales/own", "/campaign create Own gm:erin", ":as erin")
    table.caller = replace(table.caller, has_role=lambda role: True)
    assert "Only a GM of Frost" in await table.refuses("/campaign bind Own forum:true")


async def test_a_plain_channel_has_no_forum(table):
    assert "no forum's post" in await table.refuses("/campaign create Frost forum:true")
