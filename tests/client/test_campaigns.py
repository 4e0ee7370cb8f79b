"""Campaigns, as Discord's channels and threads meet them."""

import discord


async def thread_of(server, channel, name):
    await server.env.settle()
    await server.bot.get_channel(channel.id).create_thread(name=name, type=discord.ChannelType.public_thread)
    return next(thread for thread in channel.threads if thread.name == name)


async def test_a_thread_follows_its_parent_with_its_board_and_buttons_across_a_restart(server):
    gm, alice, bob, table = server.gm, server.alice, server.bob, server.channel
    frost = server.guild.create_text_channel("frost")
    attic = await thread_of(server, frost, "attic")
    await gm.slash(frost, "campaign create", name="Frost", gm=alice)
    for channel, hp in ((table, 11), (frost, 22)):
        await bob.slash(channel, "character create", name="Bran", hp=hp, **{"class": "Bull"})
    assert "Only a GM of Frost" in (await gm.slash(attic, "encounter start")).response.content
    await alice.slash(attic, "encounter start")

    await server.restart()

    assert "22/22 hp" in (await bob.click(server.board(attic), label="Join")).response.content
    await server.env.settle()
    assert "Bran" in server.board(attic).embeds[0].description
    assert f"<#{attic.id}>" in (await bob.slash(frost, "rest")).response.content

    assert (await alice.slash(frost, "encounter end", fight="Bran")).ephemeral
    await server.env.settle()
    assert server.board(attic) is None
    assert any("Encounter is over" in message.content for message in attic.history())


async def test_a_deleted_channel_frees_those_in_its_threads_and_is_unbound(server):
    gm, table = server.gm, server.channel
    frost = server.guild.create_text_channel("frost")
    attic = await thread_of(server, frost, "attic")
    await gm.slash(frost, "campaign create", name="Frost")
    await gm.slash(table, "campaign bind", name="Frost")
    await gm.slash(attic, "character create", name="Bran", hp=5, **{"class": "Bull"})
    await gm.slash(attic, "encounter start")
    await gm.slash(attic, "encounter join")
    await server.bot.get_channel(frost.id).delete()
    await server.env.settle()
    assert "rests" in (await gm.slash(table, "rest")).response.content
    assert str(frost.id) not in (await gm.slash(table, "campaign show")).response.content


async def test_a_prepared_encounter_is_pasted_into_a_box_that_keeps_its_options(server):
    gm, table = server.gm, server.channel
    asked = await gm.slash(table, "prepared add", name="M" * 60, random=True, replace=True)
    said = await gm.submit_modal(asked, {"text": "2d4 Goblins\n1 Troll"})
    assert said.ephemeral and "(d2)" in said.response.content


async def test_a_forum_is_bound_from_one_of_its_posts(server):
    gm, forum = server.gm, server.guild.create_forum_channel("tales")
    await server.env.settle()
    for name in ("first", "second"):
        await server.bot.get_channel(forum.id).create_thread(name=name, content="Once upon a time")
    first, second = forum.threads
    await gm.slash(first, "campaign create", name="Frost", forum=True)
    assert "### Frost" in (await gm.slash(second, "campaign show")).response.content
