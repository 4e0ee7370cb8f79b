"""Whole fights, played through Discord."""

import discord


async def say(member, channel, command, /, **options):
    """Give a command that is answered in public, and return what everyone reads."""
    result = await member.slash(channel, command, **options)
    assert not result.ephemeral, result.response.content
    return result.response.content.replace("**", "")


async def create(member, channel, name, character_class="Bull", **options):
    await say(member, channel, "character create", name=name, hp=20, **{"class": character_class}, **options)


async def test_wear_and_fumbles_outlast_a_fight_and_a_restart(server):
    gm, alice, bob, table, dice = server.gm, server.alice, server.bob, server.channel, server.dice
    cellar = server.guild.create_text_channel("cellar")
    await server.env.settle()
    await server.bot.get_channel(table.id).create_thread(
        name="side passage", type=discord.ChannelType.public_thread
    )
    (thread,) = table.threads

    await create(alice, table, "Bran", ep=6, armor="leather", weapon="club")
    await create(bob, cellar, "Ida", "fighter", armor="chain mail", ruleset="howley")
    for channel, ruleset in ((table, "hiveworld"), (cellar, "howley"), (thread, "hiveworld")):
        await say(gm, channel, "encounter start", ruleset=ruleset)
        await gm.slash(channel, "encounter add", name="Raider", hp="6", thac0=19, weapon="club")
    await say(alice, table, "encounter join")
    await say(bob, cellar, "encounter join")

    dice.load("d10=3,9,6,3,9,6 d20=1,20,18 d6=5,6")
    assert "Bran's turn" in await say(gm, table, "encounter next")
    assert "club: d20 1 · fumble 1 of 5" in await say(alice, table, "attack", target="Raider")
    await say(alice, table, "encounter next")
    assert "leather 10/20" in await say(gm, table, "attack", target="Bran")
    await say(gm, cellar, "attack", target="Ida", attacker="Raider", roll=12, damage=6)
    await say(gm, thread, "encounter damage", targets="Raider", amount="4")
    await say(gm, table, "encounter next")
    assert "and it is dead" in await say(alice, table, "attack", target="Raider")
    assert "9 hours of repair: torso" in await say(gm, table, "encounter end")
    assert server.board() is None

    await server.restart()

    dice.load("d20=4")
    assert "9 hours: 10 → 19 points" in await say(alice, table, "repair", item="torso")
    await say(gm, table, "encounter start")
    await gm.slash(table, "encounter add", name="Husk", hd="1")
    assert "17/20 hp" in await say(alice, table, "encounter join")
    assert "fumble 2 of 5" in await say(gm, table, "attack", target="Husk", attacker="Bran", roll=1)
    assert "armor weakest on torso, 19/19" in server.board().embeds[0].description
    assert "18/20 hp · armor 136/140" in (await bob.slash(cellar, "encounter status")).response.content
    assert "2/6 hp" in (await gm.slash(thread, "encounter status")).response.content
    assert "bloodied" in server.board(thread).embeds[0].description


async def test_a_round_is_played_by_buttons_alone_across_a_restart(server):
    gm, alice, bob, table = server.gm, server.alice, server.bob, server.channel
    await create(alice, table, "Bran", weapon="club")
    await create(bob, table, "Tess", "Terry", weapon="dagger")
    start = (await gm.slash(table, "encounter start")).response
    await gm.slash(table, "encounter add", name="Drone", count="2", hp="30")

    await alice.click(start, label="Join")
    await bob.click(server.board(), label="Join")
    server.dice.load("d10=2,1,9,6 d20=19,2,3 d6=4")
    brans = (await gm.click(server.board(), label="Roll initiative")).response
    pinged = [
        request.json["data"]["allowed_mentions"]
        for request in server.env.http_requests
        if "callback" in request.path
    ]
    assert pinged[-1] == {"parse": [], "users": [alice.id]}
    assert not any(mentions.get("users") or mentions["parse"] for mentions in pinged[:-1])

    assert "not yours" in (await bob.click(brans, label="Attack")).response.content
    stances = (await alice.click(brans, label="Stance")).response
    await alice.click(stances, label="full-attack")
    targets = (await alice.click(brans, label="Attack")).response

    await server.restart()

    await alice.click(targets, label="Drone 2 (unhurt)")
    tesss = table.history(viewer=bob)[-1]
    assert "**Bran** hits **Drone 2**" in tesss.content
    assert (await alice.click(brans, label="Attack")).ephemeral
    drones = (await bob.click(tesss, label="End turn")).response
    assert (await bob.click(tesss, label="End turn")).ephemeral
    picker = (await gm.click(drones, label="Group attack")).response
    await gm.click(picker, label="Spread out")
    told = table.history(viewer=bob)[-1].content
    assert told.count(" misses ") == 2
    assert "### Round 2" in told
    assert "round 2" in server.board().embeds[0].description
    assert table.pinned_messages() == [server.board()]


async def test_pasting_opens_a_box_for_many_lines(server):
    gm, table = server.gm, server.channel
    await gm.slash(table, "encounter start")
    box = await gm.slash(table, "encounter paste", hidden=True, side="the | wild")
    read = await gm.submit_modal(box, {"text": "Fen Wight\nArmor Class: 5\nHit Dice: 4\nDamage/Attack: 2-8"})
    assert read.ephemeral
    assert "on the side “the \\| wild”, hidden" in read.response.content
    assert not any("Wight" in message.content for message in table.history(viewer=server.alice))


async def test_options_with_secrets_are_announced_apart_from_their_command(server):
    await server.gm.slash(server.channel, "encounter start")
    assert (await server.gm.slash(server.channel, "encounter add", name="Husk", hp="777")).ephemeral
    announcement = server.channel.history(viewer=server.alice)[-1]
    assert announcement.content == "**Husk** joins the fight"
    assert announcement.interaction_metadata is None


async def test_the_gm_role_is_chosen_by_autocomplete_and_checked_on_each_command(server):
    gm, table = server.gm, server.channel
    referees = server.guild.create_role("Referees")
    carol = server.guild.add_member(server.env.create_user("Carol"), roles=[referees])
    await server.env.settle()
    (choice,) = await gm.autocomplete(table, "rules set", "value", "ref", rule="gm-role")
    assert referees.mention in await say(gm, table, "rules set", rule="gm-role", value=choice["value"])
    assert (await server.alice.slash(table, "encounter start")).ephemeral
    await say(carol, table, "encounter start")
    assert server.alice.mention in await say(carol, table, "encounter gm", member=server.alice)


async def test_a_long_reply_comes_in_pages_and_a_very_long_one_as_a_file(server):
    gm, table = server.gm, server.channel
    rules = await gm.slash(table, "rules show", topic="weapons")
    assert rules.followups
    assert all(page.ephemeral for page in rules.followups)
    await gm.slash(table, "encounter start")
    await gm.slash(table, "encounter add", name="Orc", count="200")
    status = await gm.slash(table, "encounter status")
    assert [file.filename for page in status.followups for file in page.attachments] == ["reply.txt"]


async def test_the_sheet_comes_with_its_picture(server):
    await create(server.alice, server.channel, "Bran", armor="hide")
    sheet = await server.bob.slash(server.channel, "character sheet", character="Bran")
    assert [file.filename for file in sheet.response.attachments] == ["armor.png"]


async def test_a_newcomer_gets_to_a_first_blow_with_one_form_and_presses(server):
    gm, alice, table = server.gm, server.alice, server.channel
    opened = await gm.slash(table, "encounter start")
    await gm.slash(table, "encounter add", name="Raider", hp="60")
    offer = await alice.click(opened.response.message, label="Join")
    form = await alice.click(offer.response.message, label="Create")
    await alice.submit_modal(form, {"name": "Mote", "class": ["Bull"], "level": "1", "hp": " 9 ", "ep": "4"})
    assert "joins" in table.history(viewer=gm)[-1].content
    server.dice.load("d10=2,9 d20=19")
    turn = await gm.slash(table, "encounter next")
    assert "**Mote** hits" in (await alice.click(turn.response.message, label="Attack")).response.content
