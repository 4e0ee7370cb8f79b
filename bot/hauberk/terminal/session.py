"""One session at the terminal, whose lines are read as Discord would: `/attack target:Orc 1`."""

import asyncio
import os
import re
from pathlib import Path
from typing import Any

from hauberk.campaign.transaction import CommandRunner, refusal
from hauberk.cogs import data
from hauberk.commands.cog import Command, MemberId, Option, Upload
from hauberk.dispatch import registry
from hauberk.dispatch.registry import COMMANDS, GROUPS
from hauberk.dispatch.timers import tick
from hauberk.markup import escape, in_channel, span_of_time
from hauberk.reply import Button, Caller, Message, Reply, Select, private, together
from hauberk.storage import timers
from hauberk.storage.store import Store
from hauberk_rules.dice import Dice, ScriptedDice
from hauberk_rules.errors import Refusal
from hauberk_rules.house import read_duration
from hauberk_rules.model import replace
from hauberk_rules.names import choose, either, fold, pick, valid_name

SERVER = "local"  # Discord's ids are numbers, so this is none of its servers
STEERING = {
    "as": "act as that member; gm is the server GM",
    "in": "move to that channel, or to a thread as in table/attic",
    "dice": "set the next faces, as in d20=15,3 d8=6",
    "press": "press the latest button with that label, or choose several options, as in Orc 1, Orc 3",
    "wait": "let time pass, as in 3h",
}


class Session:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.dice = ScriptedDice(dice)
        self.runner = CommandRunner(store, self.dice)
        self.caller = Caller(
            server=SERVER, channel="table", member=member_id("gm"), name="gm", manages_server=True
        )
        self.buttons: dict[str, Button] = {}
        self._latest: list[str] = []  # the labels of the last reply that had any
        self._select: Select | None = None  # the last that was offered

    async def answer(self, line: str) -> Reply:
        try:
            reply = await (self._steer(line[1:]) if line.startswith(":") else self._command(line))
        except Refusal as error:
            return refusal(str(error))
        heard = (
            Message(f"-# In {in_channel(channel)}:\n{message.text}") for channel, message in reply.elsewhere
        )
        reply = replace(reply, messages=(*reply.messages, *heard))
        offered = {button.label: button for message in reply.messages for button in message.choices}
        if offered:
            self._latest = list(offered)
            self._select = next(
                (message.select for message in reply.messages if message.select), self._select
            )
        self.buttons = dict(list((offered | self.buttons | offered).items())[:100])
        return reply

    async def _command(self, line: str) -> Reply:
        command, rest = read_command(line)
        reply = await registry.run(self.runner, self.caller, command, read_options(command, rest))
        if reply.prompt:
            wanted = " ".join(f'{field.option}:"{field.example}"' for field in reply.prompt.fields)
            raise Refusal(f"At a terminal, give the text on the line: /{command.name} {wanted}")
        return reply

    async def _steer(self, line: str) -> Reply:
        word, _, rest = line.partition(" ")
        match word.lower():
            case "as":
                name = valid_name(rest)
                member = member_id(name)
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
                button = self._pressed(rest)
                return await registry.press(self.runner, self.caller, button.handler, button.arguments)
            case "wait":
                if not (seconds := read_duration(rest.strip())):
                    raise Refusal("Say how long, as in :wait 10m, :wait 3h or :wait 2d.")
                return await self._wait(seconds)
        raise Refusal(
            "Steer the table with " + "; ".join(f":{word} to {does}" for word, does in STEERING.items())
        )

    def _pressed(self, typed: str) -> Button:
        """The latest buttons hide older ones that begin the same way."""
        parts = re.split(r",(?![^(]*\))", typed)  # a label has commas only within its brackets
        if not (self._select and parts[1:]):
            latest = any(fold(label).startswith(fold(typed)) for label in self._latest)
            return self.buttons[choose(typed, self._latest if latest else self.buttons, "button")]
        if len(parts) > self._select.most:
            raise Refusal(f"Choose {self._select.most} at most.")
        options = {option.label: option for option in self._select.options}
        return together([pick(part, options, "option") for part in parts])

    async def _wait(self, seconds: int) -> Reply:
        """Only this moves the turn timers here. The clock stops at each that falls due on the way."""
        heard: list[tuple[str, Message]] = []

        async def hear(server: str, channel: str, message: Message) -> bool:
            heard.append((channel, message))
            return True

        async def running() -> list[timers.Timer]:
            return [timer for timer in await timers.running(self.runner.store) if timer.guild == SERVER]

        clock, here = self.runner.clock, self.caller.channel
        now = since = int(clock())
        end, self.runner.clock = now + seconds, lambda: now
        try:
            await tick(self.runner, await running(), now, hear)
            while now < end:
                some = await running()
                since, now = now, min([end, *(now + timer.left for timer in some if timer.left > 0)])
                await tick(self.runner, some, since, hear)
        finally:
            self.runner.clock = lambda: clock() + seconds
        await data.purge(self.runner, SERVER)
        waited = Message(f"You wait {span_of_time(seconds)}.", private=True)
        messages = (waited, *(message for channel, message in heard if channel == here))
        elsewhere = tuple((channel, message) for channel, message in heard if channel != here)
        return Reply(messages, elsewhere=elsewhere)


# An option's name, or a whole value in quotes, within which nothing is a name.
_PART = re.compile(
    r'(?:^|(?<=:))\s*["“](?P<quoted>.*?)["”](?=\s+[\w-]+:|\s*$)|(?<!\S)(?P<name>[A-Za-z][\w-]*):'
)


def read_command(line: str) -> tuple[Command, str]:
    """The command, and the rest of the line."""
    word, rest = _first_word(line.removeprefix("/"))
    name = _exactly(word, [*GROUPS, *(name for name in COMMANDS if " " not in name)], "command")
    if name in GROUPS:
        word, rest = _first_word(rest)
        subcommands = [each.partition(" ")[2] for each in COMMANDS if each.startswith(f"{name} ")]
        name += f" {_exactly(word, subcommands, f'/{name} command')}"
    return COMMANDS[name], rest


def split_options(command: Command, text: str) -> dict[str, str]:
    """Each option's text. What comes before any name is under the empty one."""
    found, name, start = {}, "", 0
    for part in _PART.finditer(text):
        following = (part["name"] or "").lower()
        if following in command.options:
            found[name] = text[start : part.start()]
            if following in found:
                raise Refusal(
                    f"{following} is given twice. Put a value that holds “{following}:” in double quotes."
                )
            name, start = following, part.end()
    return found | {name: text[start:]}


def read_options(command: Command, text: str) -> dict[str, Any]:
    texts = split_options(command, text)
    unnamed = texts.pop("").strip()
    if unnamed:
        texts |= _unnamed(command, unnamed, texts)
    if missing := [name for name, option in command.options.items() if option.required and name not in texts]:
        raise Refusal(f"/{command.name} needs {', '.join(missing)}: {command.usage}")
    return {name: _value(command, command.options[name], text.strip()) for name, text in texts.items()}


def member_id(name: str) -> str:
    return "@" + re.sub(r"[^\w.-]", "", name.lower())


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word, "".join(rest)


def _exactly(word: str, names: list[str], what: str) -> str:
    if not word:
        raise Refusal(f"Choose a {what}: {either(names, 20)}.")
    if (name := choose(word, names, what)) != word.lower():
        raise Refusal(f"There is no {what} “{word}”. Did you mean {name}?")
    return name


def _unnamed(command: Command, text: str, named: dict[str, str]) -> dict[str, str]:
    """Fill the required options in order, a word each; or else the first option."""
    free = [name for name in command.options if name not in named]
    wanted = [
        name for name in free if command.options[name].required or command.options[name].about.positional
    ]
    if not wanted and free and free[0] == next(iter(command.options)):
        wanted = free[:1]
    words = re.findall(r'"[^"]*"|\S+', text) if len(wanted) > 1 else [text]
    if len(words) > len(wanted):
        raise Refusal(f"Name the options, or put a value with spaces in double quotes: {command.usage}")
    return dict(zip(wanted, words, strict=False))


def _value(command: Command, option: Option, text: str) -> Any:
    if quoted := re.fullmatch(r'["“](.*)["”]', text):
        text = quoted[1]
    elif option.name not in ("text", "label", "file") and (
        stray := re.search(r"(?<!\S)([A-Za-z][\w-]*):(?=[^\s/])", text)
    ):
        raise Refusal(f"/{command.name} has no option {stray[1]}: {command.usage}")
    value = option.read(text)
    if option.kind is Upload:
        return _upload(Path(text).expanduser())
    return member_id(text) if option.kind is MemberId else value


def _upload(path: Path) -> Upload:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 - Path's raises on a long name
        raise Refusal(f"There is no file {path} that can be read.")
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))
