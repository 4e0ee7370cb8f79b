"""A server to play moves in, and all that one member can get out of it."""

import asyncio
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from itertools import product
from random import Random

from msgspec import Struct, structs

from hauberk.campaign.records import NeedsServer
from hauberk.campaign.transaction import CommandRunner
from hauberk.cogs.encounter import pinned_board
from hauberk.dispatch import registry
from hauberk.jobs import Job
from hauberk.reply import Button, Caller, Reply
from hauberk.terminal.session import member_id, read_command, read_options
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace

GM = "gm"
PLAYERS = ("alice", "bob", "onlooker")
CHANNEL = "table"
NOW = 1_800_000_000


@dataclass(frozen=True)
class Move:
    """A command with its options, or a press."""

    member: str
    command: str = ""
    values: dict = field(default_factory=dict)
    button: Button | None = None
    channel: str = CHANNEL

    @classmethod
    def typed(cls, member, line):
        command, rest = read_command(line)
        return cls(member, command.name, read_options(command, rest))

    @property
    def name(self):
        return f"button {self.button.handler}" if self.button else f"/{self.command}"

    def run(self, table):
        if self.button:
            return registry.BUTTONS[self.button.handler].run(table, *self.button.arguments)
        return registry.COMMANDS[self.command].run(table, self.values)

    def __str__(self):
        options = (f"{name}:{getattr(value, 'name', value)}" for name, value in self.values.items())
        line = f":press {self.button.label}" if self.button else " ".join([self.name, *options])
        return f"{self.member} in {self.channel}: {line}"


class NoProcesses:
    """Does the workers' jobs here, since a process takes a second to start."""

    async def run(self, caller, job, *arguments, length="short"):
        return job(*arguments)

    async def in_thread(self, caller, job, *arguments):
        return await asyncio.to_thread(job, *arguments)

    async def share_out(self, caller, jobs, take):
        for job in jobs:
            take(job())

    def close(self):
        pass


class World:
    def __init__(self, store, server):
        self.server, self.runner = server, CommandRunner(store, self._die)
        self.runner.workers, self.runner.clock = NoProcesses(), lambda: NOW
        self.runner.on_change = lambda server, channel: self.redrawn.append(channel)
        self.luck = 0  # set afresh for each move
        self.redrawn = []  # the boards that the last move redrew
        self.history = []

    def _die(self, sides):
        """A face does not depend on how many dice came before it, as the hidden roll dice too."""
        return Random(self.luck * 1_009 + sides).randint(1, sides)

    def caller(self, member, channel=CHANNEL):
        return Caller(
            server=self.server,
            channel=channel,
            member=member_id(member),
            name=member,
            manages_server=member == GM,
        )

    async def table(self, member=GM, channel=CHANNEL):
        return await self.runner.snapshot(self.caller(member, channel))

    async def state(self):
        return (await self.table()).records.stored

    async def play(self, move):
        self.redrawn = []
        reply = await self._answer(move)
        self.history.append(f"{move}{'' if reply.ok else '  (refused)'}")
        return reply

    async def _answer(self, move):
        caller = self.caller(move.member, move.channel)
        if move.button:
            return await registry.press(self.runner, caller, move.button.handler, move.button.arguments)
        return await registry.run(self.runner, caller, registry.COMMANDS[move.command], move.values)

    async def rehearse(self, move):
        """The table as a move would leave it, and its answer; or None if it is refused. Nothing is kept."""
        jobs = (await self.table(move.member, move.channel)).jobs
        with suppress(Refusal, NeedsServer):
            while True:
                table = await self.table(move.member, move.channel)
                table.jobs = jobs
                jobs.begin_again((table.records.campaign, table.permissions.viewer))
                try:
                    return table, await move.run(table)
                except Job as job:
                    await jobs.run(job)
        return None

    async def suggestions(self, member, option, others, channel=CHANNEL):
        return await registry.complete(self.runner, self.caller(member, channel), option, "", others)

    def story(self):
        return "\n".join(["The last moves:", *self.history[-30:]])

    # What can be known

    def heard(self, reply, *, by_caller):
        """A reply as its caller gets it, or as the channel does, which sees a public answer's options."""
        return [
            ("answer" if nth == 0 else "follow-up", replace(message, file=None), self._read(message.file))
            for nth, message in enumerate(reply.messages)
            if by_caller or not message.private
        ]

    async def board(self):
        table = await self.table()
        return table.encounter and pinned_board(table.fight)

    async def everything_open_to(self, member):
        """All autocomplete, the whole log, and what each command shows: bare, or asked about a monster."""
        table, got = await self.table(member), {}
        present = table.permissions.viewer.present(table.fight) if table.encounter else []
        monsters = {one.name for one in present if one.monster}
        moves = [Move.typed(member, "/log count:100"), Move.typed(member, "/log whole:true")]
        for command in registry.COMMANDS.values():
            completed = [option for option in command.options.values() if option.about.suggest]
            questions = [{}]
            # What is offered for one option may depend on who is named in another.
            for option, name in product(completed, [None, *(one.name for one in present)]):
                others = {
                    each.name: name for each in completed if name and each.name not in (option.name, "name")
                }
                got[command.name, option.name, name] = offered = await self.suggestions(
                    member, option, others
                )
                questions += [{option.name: value} for _, value in offered if not name and value in monsters]
            required = {option.name for option in command.options.values() if option.required}
            moves += [Move(member, command.name, values) for values in questions if required <= values.keys()]
        for move in moves:
            if (member, move.command) == (GM, "encounter forecast"):  # how far it gets depends on the clock
                continue
            _table, answer = await self.rehearse(move) or (None, None)
            got[str(move)] = self.heard(answer, by_caller=True) if isinstance(answer, Reply) else bool(answer)
        return got

    def _read(self, file):
        """A file's contents, less the server's id."""
        if file is None:
            return None
        data = file.data
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(BytesIO(data)) as workbook:
            data = b"".join(workbook.read(name) for name in workbook.namelist() if name.startswith("xl/"))
        return file.name, file.description, data.decode("latin-1").replace(self.server, "")


def parts(thing):
    """A thing and all that it holds, however deep."""
    yield thing
    inside = structs.astuple(thing) if isinstance(thing, Struct) else thing
    for part in inside if isinstance(inside, list | tuple) else ():
        yield from parts(part)
