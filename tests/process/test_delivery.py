"""Whatever Discord does, a stored result reaches the table, and a private one nobody else."""

import asyncio

import pytest

from hauberk.client.bot import COMMANDS_A_MINUTE
from hauberk.client.messages import view
from hauberk.reply import Button
from tests.process.play import HP, blow, start_fight
from tests.standin import until
from tests.storage.rows import rows

SHOW = "Show the table"

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def status(gm):
    return (await gm.slash("encounter status")).text


async def withheld(gm):
    return await until(lambda: [each for each in gm.channel.messages.values() if SHOW in each.buttons])


def expire(shared, interaction):
    return shared.fail("POST", f"{interaction.token}/callback", 404, 10062)


async def test_a_hundred_simultaneous_blows_all_count(gm):
    await start_fight(gm)
    await asyncio.gather(*(blow(gm) for _ in range(100)))
    assert f"{HP - 100}/{HP}" in await status(gm)


async def test_an_interaction_delivered_again_counts_and_shows_once(shared, gm):
    await start_fight(gm)
    struck = blow(gm)
    await asyncio.gather(struck.send(), struck.send())
    answer = await struck.answered()
    await status(gm)
    await struck.send()
    await until(lambda: any(each.status == 400 for each in shared.sent("POST", struck.token)))
    assert f"{HP - 1}/{HP}" in await status(gm)
    assert gm.channel.public.count(answer.text) == 1


async def test_a_dropped_gateway_resumes_and_misses_nothing(bot, gm):
    await start_fight(gm)
    (connection,) = bot.connections
    await connection.drop()
    await blow(gm)
    assert f"{HP - 1}/{HP}" in await status(gm)
    assert bot.connections == [connection]


@pytest.mark.parametrize("failure", [429, 500])
async def test_an_answer_is_sent_again_but_not_rolled_again(shared, gm, failure):
    rolled = gm.slash("roll", dice="d1000000")
    shared.fail("POST", rolled.token, failure, times=1)
    await rolled
    refused, taken = shared.sent("POST", rolled.token)
    assert (refused.status, taken.status) == (failure, 200)
    assert refused.body == taken.body


async def test_an_expired_public_answer_is_said_in_the_channel(shared, gm):
    expire(shared, rolled := gm.slash("roll", dice="d1+41"))
    await rolled.send()
    await until(lambda: "**42**" in gm.channel.public)


async def test_an_expired_private_answer_never_becomes_public(shared, gm):
    await gm.slash("encounter start")
    expire(shared, secret := gm.slash("roll", dice="d1+4241", secret=True))
    expire(shared, added := gm.slash("encounter add", name="Troll", hp="4242"))
    await secret.send()
    await added.send()
    await until(lambda: "joins the fight" in gm.channel.public)
    assert "4,242" in (await gm.slash("log")).text
    assert not any(number in gm.channel.public for number in ("4242", "4,242", "4241"))


@pytest.mark.parametrize(
    ("thread", "lacking"), [(False, "send_messages"), (True, "send_messages_in_threads")]
)
async def test_the_channel_is_not_tried_without_permission(shared, gm, thread, lacking):
    gm = gm.elsewhere(thread=thread)
    gm.channel.permissions.update(**{lacking: False})
    await start_fight(gm)
    await withheld(gm)
    assert not [each for each in shared.sent("POST", gm.channel.id) if each.body.get("content")]


async def test_a_flood_is_slowed_and_others_play_on(gm):
    flooder = gm.channel.guild.member("flooder")
    flood = [await flooder.slash("roll", dice="d6").send() for _ in range(COMMANDS_A_MINUTE + 20)]
    assert not (await gm.slash("roll", dice="d6")).private
    answers = await asyncio.gather(*(each.answered() for each in flood))
    refused = [answer for answer in answers if answer.private]
    assert len(refused) == 20
    assert "300 commands a minute" in refused[0].text


async def test_the_erase_button_works_once_and_leaves_no_trace_of_who_pressed_it(bot, gm):
    await gm.slash("character create", name="Bran", class_="Bull", hp=12)
    asked = await gm.slash("data delete")
    assert "erased" in (await gm.press(asked, "Erase for good")).text
    assert gm.id not in str(await rows(bot.database_url))
    await gm.slash("character create", name="Wren", class_="Bull", hp=12)
    assert "pressed already" in (await gm.press(asked, "Erase for good")).text
    assert "Wren" in (await gm.slash("character list")).text


async def test_a_command_that_no_longer_exists_is_explained(gm):
    answer = await gm.slash("parley")
    assert answer.private and "has changed" in answer.text


async def test_a_file_too_large_for_the_server_is_explained(gm):
    export = gm.slash("data export")
    export.payload["attachment_size_limit"] = 10
    answer = await export
    assert "that Discord allows here" in answer.text and not answer.files


async def test_the_overflow_file_is_held_to_the_same_limit(shared, gm):
    await start_fight(gm, count=200)
    asked = gm.slash("encounter status")
    asked.payload["attachment_size_limit"] = 10
    await asked
    await until(lambda: len(shared.sent("POST", asked.token)) == 3)
    pages = [each for each in gm.channel.messages.values() if each.answers is asked]
    assert "file is not attached: it is over" in pages[1].text
    assert not any(page.files for page in pages)


@pytest.mark.parametrize(
    ("command", "options", "method", "route"),
    [
        ("character sheet", {}, "POST", "{}/callback"),
        ("data export", {}, "PATCH", "{}/messages"),
        ("odds roll", {"dice": "d6"}, "POST", "{}$"),
    ],
)
async def test_a_file_that_discord_refuses_is_said_to_be_missing(shared, gm, command, options, method, route):
    await gm.slash("character create", name="Bran", class_="Bull", hp=12, armor="hide")
    asked = gm.slash(command, **options)
    shared.fail(method, route.format(asked.token), 413, 40005, times=1)
    answer = await asked
    assert "not attached: Discord would not take it" in answer.text.splitlines()[-1]
    assert len(answer.text.splitlines()) > 1 and not answer.files


async def test_an_expired_answer_is_posted_without_a_file_that_is_not_permitted(shared, gm):
    gm.channel.permissions.attach_files = False
    expire(shared, odds := gm.slash("odds roll", dice="d6"))
    await odds.send()
    await until(lambda: "takes the Attach Files permission" in gm.channel.public)


@pytest.mark.parametrize("bar", ["permission", "refusal", "no bot", "private thread"])
async def test_the_public_part_of_a_secret_command_never_points_back_at_it(shared, gm, bar):
    if bar == "private thread":
        gm = gm.elsewhere(thread=True)
        gm.channel.make_private()
    gm.channel.permissions.send_messages = bar != "permission"
    gm.channel.guild.has_bot = bar != "no bot"
    shared.fail("POST", f"channels/{gm.channel.id}", 403, 50001)
    await start_fight(gm)
    (held,) = await withheld(gm)
    assert held.private and "Troll" not in gm.channel.public
    tried = [each for each in shared.sent("POST", gm.channel.id) if each.body.get("content")]
    assert len(tried) == (bar == "refusal")

    told = await (pressed := gm.press(held, SHOW))
    assert (told.text, told.private, told.answers) == ("**Troll** joins the fight", False, pressed)


async def test_what_is_shown_to_the_table_keeps_its_buttons_and_its_file(gm):
    held = gm.channel.post({"content": "Your turn", "flags": 64}, {"reply.txt": b"the rest"})
    held.body["components"] = view(
        (Button(SHOW, "show-the-table"), Button("Go", "go", ("a|b",), "danger"))
    ).to_components()
    told = await gm.press(held, SHOW)
    assert (told.buttons, told.files) == ({"Go": held.buttons["Go"]}, held.files)


@pytest.mark.parametrize(
    ("command", "option"),
    [("parley", "with"), ("encounter parley", "with"), ("attack", "foe"), ("attack", "bonus")],
)
async def test_an_outdated_autocomplete_is_offered_nothing(gm, command, option):
    assert await gm.autocomplete(command, option, "") == []


async def test_an_outdated_box_is_explained(gm):
    box = await gm.slash("bestiary add")
    assert "has changed" in (await gm.submit(box | {"custom_id": "bestiary keep"}, "Orc")).text
