"""Replies and forms in Discord's own terms, and within its limits."""

import logging
import re
import textwrap
from io import BytesIO
from typing import Any, get_args

import aiohttp
import discord
from discord import ComponentType

from hauberk.campaign.transaction import refusal
from hauberk.commands.cog import Command
from hauberk.dispatch.registry import COMMANDS
from hauberk.markup import lines, plain
from hauberk.reply import Button, Field, File, HandlerId, Message, Prompt, Reply, Select, Style
from hauberk_rules.model import replace
from hauberk_rules.names import tidy

# What a request to Discord raises, whether it was refused or never got there.
NETWORK_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

LONGEST = 2_000
MOST_PAGES = 3
_MOST_ROWS, _A_ROW = 5, 5
_MENU = "~"  # begins the ids in a menu, which is known by it when pressed
LONGEST_ID = 100
BOX_HOLDS, OPTION_HOLDS = 4_000, 6_000
_TRIMMED = 200  # allowed for the blank space that a client strips from the ends, after cutting
_LONGEST_LABEL = 80
_NOTE = 250  # the room kept for saying that a file was left out
SHOW = Button("Show the table", HandlerId("show-the-table"), style="primary")
_STYLES = {discord.ButtonStyle[name]: name for name in get_args(Style)}
NOBODY = discord.AllowedMentions.none()

Component = dict[str, Any]

log = logging.getLogger(__name__)


def describe(error: Exception) -> str:
    """For the log. Only Discord's own errors are quoted: aiohttp's can hold an address, and so a token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def length(text: str) -> int:
    """As Discord counts it, in which an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut_short(command: Command, values: dict[str, Any], room: int) -> str | None:
    """Say so if a text fills its room: clients drop the rest unasked, and half of `Dmg 5-20` still reads."""
    for name, text in values.items():
        if not isinstance(text, str) or command.options[name].about.longest < room:
            continue
        # A line's end may have been counted as two characters.
        if length("\r\n".join(text.splitlines())) >= room - _TRIMMED:
            advice = ", or attach it as a text file with the file option" if "file" in command.options else ""
            return (
                f"Discord cuts {name} off at {room:,} characters, and yours is so near that its end may be "
                f"lost. Nothing was changed. Send it in parts{advice}."
            )
    return None


def paged(message: Message) -> list[Message]:
    """Split what is too long for one message. Past a few pages, the whole of it goes in a file."""
    room = LONGEST - _NOTE if message.file else LONGEST
    if length(message.text) <= room:
        return [message]
    pages = [""]
    for passage in re.split(r"\n(?!-# )", message.text):  # small print stays with its line
        for part in _parts(passage, room):
            if length(pages[-1]) + length(part) >= room:
                pages.append("")
            pages[-1] += f"\n{part}" if pages[-1] else part
    *earlier, last = (Message(page, message.private) for page in pages if page)
    if len(earlier) >= MOST_PAGES:
        whole = File("reply.txt", plain(message.text).encode(errors="replace"))
        earlier = [earlier[0], Message("-# … the whole of it is in this file.", message.private, file=whole)]
    return [*earlier, replace(message, text=last.text)]


def _parts(passage: str, room: int) -> list[str]:
    if length(passage) <= room:
        return [passage]
    if "\n" not in passage:
        return textwrap.wrap(passage, room // 2)
    return [part for line in passage.split("\n") for part in _parts(line, room)]


def without_file(message: Message, why: str) -> Message:
    return replace(message, text=lines(message.text, f"⚠️ The file is not attached: {why}"), file=None)


def withheld(message: Message) -> Message:
    """A public message kept private, with a button by which its reader can pass it on."""
    return replace(message, private=True, buttons=(SHOW, *message.buttons), pings=())


async def shown(held: discord.Message) -> Reply:
    """The public message again, read back from Discord's copy so that nothing need be remembered."""
    _show, *buttons = (
        Button(button.label or "", *pressed(button.custom_id or ""), _STYLES[button.style])
        for row in held.components
        if isinstance(row, discord.ActionRow)
        for button in row.children
        if isinstance(button, discord.Button)
    )
    message = Message(held.content, buttons=tuple(buttons))
    for attachment in held.attachments:
        try:
            data = await attachment.read()
        except NETWORK_FAILURES:
            return refusal("Discord would not hand over that file. Press the button again.")
        message = replace(message, file=File(attachment.filename, data, attachment.description))
    return Reply((message,))


def arguments(message: Message) -> dict[str, Any]:
    """What discord.py needs to send it. Nobody is pinged but the members named."""
    mentions = NOBODY
    if message.pings:
        users = [discord.Object(member) for member in message.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    found: dict[str, Any] = {"content": message.text, "allowed_mentions": mentions}
    if message.choices:
        found["view"] = view(message.buttons, message.select, menu=message.menu)
    if file := message.file:
        found["file"] = discord.File(BytesIO(file.data), file.name, description=file.description)
    return found


def view(buttons: tuple[Button, ...], select: Select | None = None, *, menu: bool = False) -> discord.ui.View:
    """A button's id says all that it does, so nothing is kept in memory and it outlives a restart."""
    mark = _MENU if menu else ""
    parts = [part for button in buttons if (part := _button(button, mark))]
    rows = [[_select(select, mark)]] if select else []
    rows += (parts[start : start + _A_ROW] for start in range(0, len(parts), _A_ROW))
    return _Rows(rows[:_MOST_ROWS])


class _Rows(discord.ui.View):
    """Components as Discord takes them. discord.py's own are slow to build, for callbacks that go unused."""

    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # or discord.py would hold on to it

    def to_components(self) -> list[Component]:
        return [{"type": ComponentType.action_row.value, "components": row} for row in self._rows]


def _button(button: Button, mark: str) -> Component | None:
    custom_id = mark + pack(button.handler, *button.arguments)
    if length(custom_id) > LONGEST_ID:  # Discord would refuse the whole message
        log.error("A %s button was left out, as its id is too long", button.handler)
        return None
    return {
        "type": ComponentType.button.value,
        "style": discord.ButtonStyle[button.style].value,
        "label": button.label[:_LONGEST_LABEL],
        "custom_id": custom_id,
    }


def _select(select: Select, mark: str) -> Component:
    """Its id is that of its options, less the last argument, which is each one's value."""
    first = select.options[0]
    return {
        "type": ComponentType.select.value,
        "custom_id": mark + pack(first.handler, *first.arguments[:-1]),
        "placeholder": select.hint,
        "min_values": 1,
        "max_values": select.most,
        "options": [{"label": it.label[:_LONGEST_LABEL], "value": it.arguments[-1]} for it in select.options],
    }


def is_menu(message: discord.Message) -> bool:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return any((row.children[0].custom_id or "").startswith(_MENU) for row in rows)


def pack(*parts: str) -> str:
    # A name holds no tab, so one can stand for any bar within it.
    return "|".join(part.replace("|", "\t") for part in parts)


def pressed(custom_id: str) -> tuple[HandlerId, tuple[str, ...]]:
    handler, *rest = (part.replace("\t", "|") for part in custom_id.removeprefix(_MENU).split("|"))
    return HandlerId(handler), tuple(rest)


def modal(prompt: Prompt) -> discord.ui.Modal:
    """Its id carries the command and the other options, so nothing need be remembered.

    An option for which the id has no room gets a box, already filled in.
    """
    given = {
        name: tidy(value) if isinstance(value, str) else str(int(value))
        for name, value in prompt.given.items()
    }
    fields = list(prompt.fields)
    while length(custom_id := pack(prompt.command, *map("=".join, given.items()))) > LONGEST_ID:
        longest = max(given, key=lambda name: length(given[name]))
        fields.append(Field(longest, longest.capitalize(), value=given.pop(longest)))
    made = discord.ui.Modal(title=prompt.title, custom_id=custom_id)
    for field in fields:
        made.add_item(discord.ui.Label(text=field.label, description=field.about, component=_box(field)))
    made.stop()
    return made


def _box(field: Field) -> discord.ui.Item[Any]:
    if field.choices:
        options = [
            discord.SelectOption(label=choice, default=choice == field.value) for choice in field.choices
        ]
        return discord.ui.Select(custom_id=field.option, options=options, required=True)
    style = discord.TextStyle.long if field.many_lines else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=field.option,
        style=style,
        placeholder=field.example,
        default=field.value,
        required=field.required,
    )


def filled_in(data: Any) -> tuple[str, dict[str, str], dict[str, str]]:
    """A form's command, the options that its id carried, and what is in its boxes."""
    command, pairs = pressed(data["custom_id"])
    carried = {option: text for option, _, text in (pair.partition("=") for pair in pairs)}
    boxes = (label["component"] for label in data["components"])
    typed = {
        box["custom_id"]: (box["values"][0] if "values" in box else box.get("value")) or "" for box in boxes
    }
    return command, carried, typed


def submitted(data: Any) -> tuple[Command, dict[str, Any]]:
    """Raises KeyError for a form that no command has any longer. An empty box is an option left out."""
    name, carried, typed = filled_in(data)
    command = COMMANDS[name]
    given = {name: text for name, text in typed.items() if text.strip() or command.options[name].required}
    texts = carried | given
    # Text is left whole, since its length shows whether Discord has cut it.
    return command, {
        name: text if command.options[name].kind is str else command.options[name].read(text.strip())
        for name, text in texts.items()
    }
