"""One sitting at the terminal's own table."""

from hauberk.dispatch import registry
from hauberk.dispatch.timers import tick
from hauberk.markup import escape, in_channel, span_of_time
from hauberk.reply import Button, Message, Reply, private
from hauberk.storage import timers
from hauberk.storage.store import Store
from hauberk.table import retention
from hauberk.table.caller import Caller
from hauberk.table.host import Host, refusal
from hauberk.terminal.parsing import member_id, read_command, read_options
from hauberk_rules.dice import Dice, ScriptedDice
from hauberk_rules.errors import Refusal
from hauberk_rules.house.values import read_duration
from hauberk_rules.names import pick, valid_name
from hauberk_rules.records import replace

SERVER = "local"  # Discord's ids are numbers, so this is none of its servers
STEERING = {
    "as": "act as that member; gm is the server GM",
    "in": "move to that channel, or to a thread as in table/attic",
    "dice": "set the next faces, as in d20=15,3 d8=6",
    "press": "press the latest button with that label",
    "wait": "let time pass, as in 3h",
}


class Session:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.dice = ScriptedDice(dice)
        self.host = Host(store, self.dice)
        self.caller = Caller(
            server=SERVER, channel="table", member=member_id("gm"), name="gm", manages_server=True
        )
        self.buttons: dict[str, Button] = {}

    async def answer(self, line: str) -> Reply:
        try:
            reply = await (self._steer(line[1:]) if line.startswith(":") else self._command(line))
        except Refusal as error:
            return refusal(str(error))
        heard = (
            Message(f"-# In {in_channel(channel)}:\n{message.text}") for channel, message in reply.elsewhere
        )
        reply = replace(reply, messages=(*reply.messages, *heard))
        offered = {button.label: button for message in reply.messages for button in message.buttons}
        self.buttons = dict(list((offered | self.buttons | offered).items())[:100])
        return reply

    async def _command(self, line: str) -> Reply:
        command, rest = read_command(line)
        reply = await registry.run(self.host, self.caller, command, read_options(command, rest))
        if reply.prompt:
            wanted = " ".join(f'{field.option}:"{field.example}"' for field in reply.prompt.fields)
            raise Refusal(f"At a terminal, give the text on the line: /{command.name} {wanted}")
        return reply

    async def _steer(self, line: str) -> Reply:
        word, _, rest = line.partition(" ")
        match word.lower():
            case "as":
                member = member_id(name := valid_name(rest))
                self.caller = replace(
                    self.caller, member=member, name=name, manages_server=member == member_id("gm")
                )
                return private(f"You are {escape(name)}.")
            case "in":
                channel = valid_name(rest).lower().removeprefix("#")
                self.caller = replace(self.caller, channel=channel, parent=channel.rpartition("/")[0] or None)
                return private(f"You are in {escape(self.caller.channel)}.")
            case "dice":
                self.dice.load(rest)
                return private("The dice are set.")
            case "press":
                button = pick(rest, self.buttons, "button")
                return await registry.press(self.host, self.caller, button.handler, button.arguments)
            case "wait":
                if not (seconds := read_duration(rest.strip())):
                    raise Refusal("Say how long, as in :wait 10m, :wait 3h or :wait 2d.")
                return await self._wait(seconds)
        raise Refusal(
            "Steer the table with " + "; ".join(f":{word} to {does}" for word, does in STEERING.items())
        )

    async def _wait(self, seconds: int) -> Reply:
        """Only this moves the turn timers here. The clock stops at each that falls due on the way."""
        heard: list[tuple[str, Message]] = []

        async def hear(server: str, channel: str, message: Message) -> bool:
            heard.append((channel, message))
            return True

        async def running() -> list[timers.Timer]:
            return [timer for timer in await timers.running(self.host.store) if timer.guild == SERVER]

        clock, here = self.host.clock, self.caller.channel
        now = since = int(clock())
        end, self.host.clock = now + seconds, lambda: now
        try:
            await tick(self.host, await running(), now, hear)
            while now < end:
                some = await running()
                since, now = now, min([end, *(now + timer.left for timer in some if timer.left > 0)])
                await tick(self.host, some, since, hear)
        finally:
            self.host.clock = lambda: clock() + seconds
        await retention.purge(self.host, SERVER)
        return Reply(
            (
                Message(f"You wait {span_of_time(seconds)}.", private=True),
                *(message for channel, message in heard if channel == here),
            ),
            elsewhere=tuple((channel, message) for channel, message in heard if channel != here),
        )
