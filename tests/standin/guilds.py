"""Servers, their channels, and the members who give commands in them."""

import asyncio
from dataclasses import dataclass, field, replace

from discord import Permissions

from hauberk.client.delivery import PLACEHOLDER
from tests.standin import payloads
from tests.standin.waiting import PATIENCE

_COMMAND, _BUTTON, _AUTOCOMPLETE, _MODAL = 2, 3, 4, 5
_PRIVATE_THREAD = 12
_MANAGER = str(Permissions(manage_guild=True).value)


@dataclass(eq=False)
class Message:
    channel: "Channel"
    body: dict
    files: dict
    id: str = field(default_factory=payloads.snowflake)
    pinned: bool = False
    thinking: bool = False
    answers: object = None  # the interaction that it points back at

    @property
    def text(self):
        embeds = self.body.get("embeds")
        return embeds[0]["description"] if embeds else self.body.get("content") or ""

    @property
    def private(self):
        return bool((self.body.get("flags") or 0) & payloads.EPHEMERAL)

    @property
    def buttons(self):
        rows = self.body.get("components") or ()
        parts = (part for row in rows for part in row["components"])
        return {part["label"]: part["custom_id"] for part in parts if "label" in part}

    @property
    def payload(self):
        host = self.channel.guild.standin.host_file
        files = [
            payloads.attachment(self.id, host(name, data), len(data)) for name, data in self.files.items()
        ]
        return payloads.message(self.id, self.channel.id, self.body) | {"attachments": files}

    def delete(self):
        del self.channel.messages[self.id]


class Channel:
    def __init__(self, guild, thread=False):
        self.guild, self.id, self.messages = guild, payloads.snowflake(), {}
        self.payload = payloads.channel(self.id, guild.id, thread)
        self.permissions = Permissions.all()  # the bot's, as interactions report them
        self.awaited = []  # presses on private messages, whose answer may be posted here
        guild.standin.channels[self.id] = self

    def make_private(self):
        """Make this a private thread, which the bot has yet to be added to."""
        self.payload["type"], self.permissions.manage_threads = _PRIVATE_THREAD, False

    def post(self, body, files, answers=None):
        message = Message(self, body, files, answers=answers)
        self.messages[message.id] = message
        return message

    @property
    def public(self):
        """All that everyone can read here."""
        return "\n".join(message.text for message in self.messages.values() if not message.private)

    @property
    def board(self):
        return next((each for each in reversed(self.messages.values()) if each.body.get("embeds")), None)


class Guild:
    def __init__(self, standin, id_):
        self.standin, self.id, self.available = standin, id_, True
        self.has_bot = True  # or only its commands
        self.channel = Channel(self)

    def member(self, name, *, manager=False, roles=()):
        return Member(self.channel, payloads.snowflake(), name, manager, roles)


@dataclass(frozen=True)
class Member:
    """Each action makes an interaction. Await it to send it and get its answer."""

    channel: Channel
    id: str
    name: str
    manager: bool
    roles: tuple = ()
    process: object = None  # where several serve one shard, the one that is to hear this member

    def elsewhere(self, *, thread=False):
        return replace(self, channel=Channel(self.channel.guild, thread))

    def through(self, process):
        return replace(self, process=process)

    def slash(self, command, /, **options):
        return Interaction(self, _COMMAND, payloads.command(command, _options(options)))

    def upload(self, command, filename, content, /, **others):
        """Give a command with a `file` option."""
        id_, url = payloads.snowflake(), self.channel.guild.standin.host_file(filename, content)
        data = payloads.command(command, [*_options(others), {"name": "file", "type": 11, "value": id_}])
        resolved = {"attachments": {id_: payloads.attachment(id_, url, len(content))}}
        return Interaction(self, _COMMAND, data | {"resolved": resolved})

    def autocomplete(self, command, option, typed, /, **others):
        options = [*_options(others), payloads.option(option, typed) | {"focused": True}]
        return Interaction(self, _AUTOCOMPLETE, payloads.command(command, options))

    def press(self, message, label):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return Interaction(self, _BUTTON, data, message)

    def choose(self, message, *labels):
        """Options of its select, by how their labels begin."""
        (select,) = message.body["components"][0]["components"]
        values = [option["value"] for option in select["options"] if option["label"].startswith(labels)]
        data = {"component_type": 3, "custom_id": select["custom_id"], "values": values}
        return Interaction(self, _BUTTON, data, message)

    def submit(self, modal, text):
        box = {"type": 4, "custom_id": modal["components"][0]["component"]["custom_id"], "value": text}
        data = {"custom_id": modal["custom_id"], "components": [{"type": 18, "component": box}]}
        return Interaction(self, _MODAL, data)


class Interaction:
    """Its answer is a message, a modal or a list of choices."""

    def __init__(self, member, kind, data, pressed=None):
        self.pressed, more = pressed, {"message": pressed.payload} if pressed else {}
        self.member, self.channel, self.id = member, member.channel, payloads.snowflake()
        self.token = f"interaction-token-{self.id}"
        self.acknowledged = self.deferred = False
        self.original = None
        self.meanwhile = []  # what was shown before the answer
        self.answer = asyncio.get_running_loop().create_future()
        self.payload = more | {
            "id": self.id,
            "application_id": payloads.APPLICATION,
            "type": kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "guild_id": self.channel.guild.id,
            "channel": self.channel.payload,
            "member": payloads.member(
                member.id, member.name, _MANAGER if member.manager else "0", member.roles
            ),
            "app_permissions": str(self.channel.permissions.value),
            "attachment_size_limit": 10 * 1024**2,
        }

    async def send(self, process=None):
        """Deliver it, or deliver it again, without waiting for an answer."""
        guild, process = self.channel.guild, process or self.member.process
        guild.standin.interactions[self.token] = self
        connection = process.connections[-1] if process else guild.standin.gateway.connection_for(guild.id)
        await connection.introduce(guild)
        await connection.dispatch("INTERACTION_CREATE", self.payload)
        return self

    async def answered(self):
        async with asyncio.timeout(PATIENCE):
            return await asyncio.shield(self.answer)

    def __await__(self):
        yield from self.send().__await__()
        return (yield from self.answered().__await__())

    def show(self, answer):
        if isinstance(answer, Message) and answer.text.startswith((PLACEHOLDER, "⏳")):
            self.meanwhile.append(answer.text)
        elif not self.answer.done():
            self.answer.set_result(answer)


def _options(values):
    return [payloads.option(name, value) for name, value in values.items()]
