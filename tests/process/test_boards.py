"""The board keeps up, comes back, and never asks twice for what was forbidden."""

import asyncio

import pytest

from tests.process.play import blow, start_fight
from tests.standin import payloads, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def shows(gm, text):
    return await until(lambda: (board := gm.channel.board) and text in board.text and board)


async def add(gm, name):
    await gm.slash("encounter add", name=name, hd="1")


async def settle(gm):
    """Wait for a board elsewhere to be drawn, by when any due here has been."""
    await (other := gm.elsewhere()).slash("encounter start")
    await until(lambda: other.channel.board and other.channel.board.pinned)


def notes(gm, words):
    return [each for each in gm.channel.messages.values() if each.private and words in each.text]


async def explained(gm, words):
    async def told():
        await gm.slash("roll", dice="d6")
        return notes(gm, words)

    await until(told)


@pytest.fixture
def here(gm):
    return f"channels/{gm.channel.id}/messages"


async def test_it_is_pinned_edited_in_place_and_removed_at_the_end(gm):
    await start_fight(gm)
    board = await shows(gm, "Troll")
    await add(gm, "Rat")
    assert await shows(gm, "Rat") is board and board.pinned
    await gm.slash("encounter end")
    await until(lambda: gm.channel.board is None)


async def test_a_board_that_was_posted_anew_is_the_one_edited_from_then_on(gm):
    await start_fight(gm)
    await shows(gm, "Troll")
    await add(gm, "Rat")
    (await shows(gm, "Rat")).delete()
    await add(gm, "Bat")
    board = await shows(gm, "Bat")
    await add(gm, "Cat")
    assert await shows(gm, "Cat") is board


async def test_changes_that_come_while_it_waits_share_one_edit(shared, gm, here):
    await start_fight(gm)
    await shows(gm, "Troll")
    limit = shared.fail("PATCH", here, 429, 0, 0.5)
    await asyncio.gather(*(blow(gm) for _ in range(30)))
    await add(gm, "Rat")
    limit.times = 0
    await shows(gm, "Rat")
    assert len([each for each in shared.sent("PATCH", here) if each.status == 200]) <= 4


async def test_it_returns_when_deleted(gm):
    await start_fight(gm)
    (await shows(gm, "Troll")).delete()
    await blow(gm)
    board = await shows(gm, "Troll")
    await until(lambda: board.pinned)


async def test_it_is_posted_anew_when_too_old_to_edit(shared, gm):
    await start_fight(gm)
    old = await shows(gm, "Troll")
    shared.fail("PATCH", old.id, 429, 30046, 3_600)
    await add(gm, "Rat")
    assert await shows(gm, "Rat") is not old
    assert old.id not in gm.channel.messages


async def test_it_catches_up_after_an_outage(shared, gm, here):
    await start_fight(gm)
    await shows(gm, "Troll")
    shared.fail("PATCH", here, 503, times=1)
    await add(gm, "Rat")
    await shows(gm, "Rat")


async def test_it_stays_unpinned_when_the_pins_are_full(shared, gm, here):
    shared.fail("PUT", here, 400, 30003)
    await start_fight(gm)
    await shows(gm, "Troll")
    await add(gm, "Rat")
    assert not (await shows(gm, "Rat")).pinned
    assert len(shared.sent("PUT", here)) == 1


async def test_a_forbidden_pin_is_asked_for_and_explained_once(shared, gm, here):
    shared.fail("PUT", here, 403, 50013)
    await start_fight(gm)
    await explained(gm, "Pin Messages")
    await gm.slash("encounter end")
    await gm.slash("encounter start", name="Second")
    await shows(gm, "Second")
    await add(gm, "Rat")
    await shows(gm, "Rat")
    assert len(shared.sent("PUT", here)) == len(notes(gm, "Pin Messages")) == 1


async def test_a_forbidden_delete_is_asked_for_once_and_the_next_fight_has_its_board(shared, gm, here):
    shared.fail("DELETE", here, 403, 50013)
    await start_fight(gm)
    await shows(gm, "Troll")
    await gm.slash("encounter end")
    await gm.slash("encounter start", name="Second")
    await shows(gm, "Second")
    assert len(shared.sent("DELETE", here)) == 1


async def test_a_forbidden_board_waits_for_the_permission(shared, gm, here):
    gm.channel.permissions.send_messages = False
    ban = shared.fail("POST", here, 403, 50013)
    await start_fight(gm)
    await explained(gm, "Send Messages")
    await blow(gm)
    await gm.slash("encounter status")
    await settle(gm)
    assert len(shared.sent("POST", here)) == len(notes(gm, "Send Messages")) == 1

    gm.channel.permissions.send_messages, ban.times = True, 0
    await gm.slash("encounter status")
    await shows(gm, "Troll")


async def test_without_embed_links_it_is_plain_text_that_fits_until_they_are_granted(gm):
    gm.channel.permissions.embed_links = False
    await gm.slash("character create", name="Bran", class_="Bull", hp=12)
    await gm.slash("encounter start")
    await gm.slash("encounter add", name="🐀" * 25 + "w" * 30, count="60", hd="1")
    await gm.slash("encounter join")
    board = await until(
        lambda: next((it for it in gm.channel.messages.values() if it.pinned and "Bran" in it.text), None)
    )
    assert not board.body.get("embeds") and "Join" in board.buttons
    assert len(board.text.encode("utf-16-le")) // 2 <= 2_000

    gm.channel.permissions.embed_links = True
    await blow(gm)
    assert await shows(gm, "11/12") is board and not board.body["content"]


@pytest.mark.parametrize("refusal", [(400, 50083), (403, 160005)])
async def test_a_closed_thread_is_explained_and_the_fight_goes_on(shared, gm, refusal):
    await start_fight(gm := gm.elsewhere(thread=True))
    closed = shared.fail("PATCH", (await shows(gm, "Troll")).id, *refusal)
    await add(gm, "Rat")
    await explained(gm, "archived or locked")
    closed.times = 0
    await gm.slash("encounter status")
    await shows(gm, "Rat")


@pytest.mark.parametrize("heard", ["CHANNEL_DELETE", "THREAD_DELETE", None])
async def test_a_deleted_channel_frees_its_characters_wounds_and_all(shared, gm, heard):
    thread = heard == "THREAD_DELETE"
    doomed = gm.elsewhere(thread=thread)
    connection = shared.gateway.connection_for(gm.channel.guild.id)
    await gm.slash("character create", name="Bran", class_="Bull", hp=12)
    await connection.dispatch("GUILD_CREATE", payloads.guild(gm.channel.guild.id))
    await connection.dispatch("THREAD_CREATE" if thread else "CHANNEL_CREATE", doomed.channel.payload)
    await doomed.slash("encounter start")
    await doomed.slash("encounter join")
    await blow(doomed)
    await shows(doomed, "11/12")

    del shared.channels[doomed.channel.id]
    if heard:
        await connection.dispatch(heard, doomed.channel.payload)
    else:
        await gm.slash("rules set", rule="pvp", value="on")  # which redraws every board

    async def joins():
        return not (await gm.slash("encounter join")).private

    await gm.slash("encounter start")
    await until(joins)
    await shows(gm, "11/12")


@pytest.mark.parametrize("permitted", [True, False])
async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(shared, gm, permitted):
    (gm := gm.elsewhere(thread=True)).channel.make_private()
    gm.channel.permissions.send_messages_in_threads = permitted
    unseen = shared.fail("POST", f"channels/{gm.channel.id}", 403, 50001)
    await start_fight(gm)
    await explained(gm, f"Mention <@{payloads.APPLICATION}>")
    assert bool(notes(gm, "Send Messages")) != permitted

    gm.channel.permissions.send_messages_in_threads, unseen.times = True, 0
    await shared.gateway.connection_for(gm.channel.guild.id).dispatch("THREAD_CREATE", gm.channel.payload)
    await gm.slash("encounter status")
    await shows(gm, "Troll")
    await add(gm, "Rat")
    await until(lambda: "**Rat** joins" in gm.channel.public)


async def test_a_server_without_the_bot_is_told_once_how_to_get_the_board(shared, gm, here):
    gm.channel.guild.has_bot = False
    await start_fight(gm)
    await start_fight(other := gm.elsewhere())
    await gm.slash("encounter status")
    await settle(shared.guild().member("gm"))
    (note,) = notes(gm, "add the bot") + notes(other, "add the bot")
    assert "oauth2/authorize" in note.text and "scope=bot" in note.text
    assert not shared.sent("POST", here)

    gm.channel.guild.has_bot = True
    await gm.slash("encounter status")
    await shows(gm, "Troll")


async def test_the_gm_role_counts_where_the_bot_knows_no_roles(shared, gm):
    guild, role = gm.channel.guild, payloads.snowflake()
    connection = shared.gateway.connection_for(guild.id)
    await connection.introduce(guild)
    await connection.dispatch(
        "GUILD_ROLE_CREATE", {"guild_id": guild.id, "role": {"id": role, "name": "Keepers"}}
    )
    assert not (await gm.slash("rules set", rule="gm-role", value="Keepers")).private
    await connection.dispatch("GUILD_DELETE", {"id": guild.id})
    assert (await guild.member("alice").slash("encounter start")).private
    assert not (await guild.member("bob", roles=(role,)).slash("encounter start")).private
