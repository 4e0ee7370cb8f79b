"""Drives the real commands by typing lines, as at the terminal."""

from hauberk.jobs import Workers
from hauberk.markup import plain
from hauberk.terminal.session import Session
from hauberk_rules.dice import seeded_dice

WORKERS = Workers()  # shared, since a process takes a second to start


class Said:
    """A reply, as the caller and as the others read it."""

    def __init__(self, reply):
        self.reply = reply
        self.text = "\n".join(plain(message.text) for message in reply.messages)
        self.public = "\n".join(plain(message.text) for message in reply.messages if not message.private)
        self.news = self.public.partition("\n▶️")[0]  # without whose turn it still is
        self.buttons = {button.label: button for message in reply.messages for button in message.choices}
        self.pings = [member for message in reply.messages for member in message.pings]
        self.file = next((message.file for message in reply.messages if message.file), None)


class ScriptedSession(Session):
    def __init__(self, store, seed=1):
        super().__init__(store, seeded_dice(seed))
        self.runner.workers = WORKERS
        self.runner.clock = lambda: 1_800_000_000  # or the times in /log could hold any figure

    async def __call__(self, *lines):
        """Type lines that must succeed, and return the answer to the last."""
        for line in lines:
            reply = await self.answer(line)
            assert reply.ok, f"{line}: {Said(reply).text}"
        return Said(reply)

    async def refuses(self, line):
        """Type a line that must be refused, privately and with nothing changed. Return why."""
        before = await self.stored()
        said = Said(await self.answer(line))
        assert not said.reply.ok, f"{line}: {said.text}"
        assert not said.public
        assert "went wrong" not in said.text
        assert await self.stored() == before
        return said.text

    async def stored(self):
        """This channel's campaign, as the database has it."""
        return await self.runner.store.load((await self.runner.snapshot(self.caller)).records.campaign)

    async def who(self, name):
        combatants = (await self.stored()).by_kind["combatant"].values()
        return next((one for one in combatants if one.name == name), None)

    async def fight(self):
        return (await self.runner.snapshot(self.caller)).fight

    async def turn(self):
        fight = await self.fight()
        return fight.encounter.round, fight.current and fight.current.name
