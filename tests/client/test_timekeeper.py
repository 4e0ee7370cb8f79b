"""The turn timer in the running bot, and buttons that work once."""

import discord
import pytest

from hauberk.client import upkeep
from hauberk.storage import timers


async def bran_has_the_turn(server):
    gm, alice, table = server.gm, server.alice, server.channel
    await alice.slash(table, "character create", name="Bran", hp=9, armor="leather", **{"class": "Bull"})
    await gm.slash(table, "encounter start")
    await alice.slash(table, "encounter join")
    await gm.slash(table, "encounter add", name="Husk", hp="9")
    server.dice.load("d10=9,2")
    await gm.slash(table, "encounter next")


class Clock:
    """The bot's, which moves with the simulator's, and by leaps."""

    def __init__(self, server):
        self.server, self.now = server, 1_800_000_000
        self.fit()

    def fit(self):
        self.server.bot.runner.clock = lambda: self.now

    async def run(self, seconds):
        for _ in range(seconds // upkeep.TICK_SECONDS):
            self.now += upkeep.TICK_SECONDS
            await self.server.env.advance_time(upkeep.TICK_SECONDS)

    async def waited(self):
        (timer,) = await timers.running(self.server.bot.runner.store)
        return timer.waited


def said(server, words):
    return [message for message in server.channel.history() if words in message.content]


async def test_the_bot_keeps_time_only_while_it_is_up_and_a_timer_runs(server, monkeypatch):
    # The simulator sits out any pause that is shorter than its own patience.
    monkeypatch.setattr(upkeep, "TICK_SECONDS", 600)
    monkeypatch.setattr(upkeep, "LONGEST_GAP", 1_800)
    clock = Clock(server)
    await bran_has_the_turn(server)
    assert server.bot.timekeeper._task.done()
    await server.gm.slash(server.channel, "rules set", rule="turn-timer", value="2h")
    await clock.run(3_600)
    assert len(said(server, f"has a turn to take <@{server.alice.id}>")) == 1

    await server.bot.timekeeper.close()
    clock.now += 86_400
    bot = await server.new_bot()
    clock.fit()
    await server.env.restart_bot(bot)
    await clock.run(600)
    assert await clock.waited() == 4_200

    bot.get_guild(server.guild.id).unavailable = True
    await clock.run(3_600)
    bot.get_guild(server.guild.id).unavailable = False
    assert await clock.waited() == 4_200

    clock.now += 86_400  # the machine sleeps
    await clock.run(600)
    assert await clock.waited() == 4_200 + upkeep.LONGEST_GAP

    await clock.run(3_000)
    (passed,) = said(server, "Time is up")
    assert f"**Husk**'s turn <@{server.gm.id}>" in passed.content
    assert bot.timekeeper._task.done()


async def test_a_repair_button_works_again_once_its_repair_is_undone(server):
    gm, alice, table = server.gm, server.alice, server.channel
    await bran_has_the_turn(server)
    await gm.slash(table, "encounter set", who="Bran", item="torso", points=1)
    bill = (await gm.slash(table, "encounter end")).response
    for _ in range(2):
        assert not (await alice.click(bill, label="Repair torso (Bran)")).ephemeral
        assert "pressed already" in (await alice.click(bill, label="Repair torso (Bran)")).response.content
        await gm.slash(table, "undo")


async def timed(server, monkeypatch):
    monkeypatch.setattr(upkeep, "TICK_SECONDS", 600)
    monkeypatch.setattr(upkeep, "LONGEST_GAP", 1_800)
    clock = Clock(server)
    await bran_has_the_turn(server)
    await server.gm.slash(server.channel, "rules set", rule="turn-timer", value="1h")
    return clock


async def test_a_forbidden_board_does_not_stop_the_reminder(server, monkeypatch):
    clock = await timed(server, monkeypatch)
    server.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    await server.gm.slash(server.channel, "encounter damage", targets="Husk", amount="1")
    await clock.run(1_800)
    assert said(server, "has a turn to take")


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(403, 50001, "View Channel"), (403, 160005, "locked"), (400, 50083, "archived")],
)
async def test_where_the_bot_may_not_post_the_timer_waits_and_asks_once(
    server, monkeypatch, status, code, advice
):
    clock = await timed(server, monkeypatch)
    server.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    await clock.run(4_200)
    assert not said(server, "has a turn to take")
    asked = await server.gm.slash(server.channel, "encounter status")
    assert advice in asked.followups[-1].content
    await clock.run(1_800)
    assert said(server, "has a turn to take") and not said(server, "Time is up")
    await clock.run(600)
    assert said(server, "Time is up for **Bran**")


@pytest.mark.parametrize("permitted", [True, False])
async def test_a_board_redrawn_after_a_restart_has_an_embed_only_if_it_may(server, permitted):
    elsewhere = server.guild.create_text_channel(
        "elsewhere",
        overwrites={server.guild.default_role: discord.PermissionOverwrite(embed_links=permitted)},
    )
    await server.gm.slash(elsewhere, "encounter start")
    await server.restart()
    await server.gm.slash(server.channel, "rules set", rule="pvp", value="on")  # which redraws every board
    await server.env.settle()
    (board,) = (message for message in elsewhere.history() if message.pinned)
    assert bool(board.embeds) == permitted != ("Nobody is here yet" in board.content)


async def test_a_bot_that_is_ready_only_after_it_was_told_to_stop_begins_no_upkeep(server, monkeypatch):
    reviews = []

    async def review(*arguments):
        reviews.append(arguments)

    await server.bot.finish()
    await server.env.settle()
    monkeypatch.setattr("hauberk.client.upkeep.review_servers", review)
    await server.bot.on_ready()
    await server.env.settle()
    assert not reviews
