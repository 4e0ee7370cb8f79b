"""The turn timer in the running bot, and buttons that work once."""

from hauberk.client import timekeeper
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
        self.server.bot.host.clock = lambda: self.now

    async def run(self, seconds):
        for _ in range(seconds // timekeeper.PAUSE):
            self.now += timekeeper.PAUSE
            await self.server.env.advance_time(timekeeper.PAUSE)

    async def waited(self):
        (timer,) = await timers.running(self.server.bot.host.store)
        return timer.waited


def said(server, words):
    return [message for message in server.channel.history() if words in message.content]


async def test_the_bot_keeps_time_only_while_it_is_up_and_a_timer_runs(server, monkeypatch):
    # The simulator sits out any pause that is shorter than its own patience.
    monkeypatch.setattr(timekeeper, "PAUSE", 600)
    monkeypatch.setattr(timekeeper, "LONGEST_GAP", 1_800)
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
    assert await clock.waited() == 4_200 + timekeeper.LONGEST_GAP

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
