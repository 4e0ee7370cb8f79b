"""Prompts as Discord's pop-up forms, and what comes back from them."""

from typing import Any

import discord

from hauberk.client.messages import LONGEST_ID, length, pack, pressed
from hauberk.commands.cog import Command
from hauberk.dispatch.registry import COMMANDS
from hauberk.reply import Field, Prompt
from hauberk_rules.names import tidy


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
        options = [discord.SelectOption(label=choice) for choice in field.choices]
        return discord.ui.Select(custom_id=field.option, options=options, required=True)
    style = discord.TextStyle.long if field.many_lines else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=field.option, style=style, placeholder=field.example, default=field.value
    )


def submitted(data: Any) -> tuple[Command, dict[str, Any]]:
    """Raises KeyError for a form that no command has any longer."""
    name, carried = pressed(data["custom_id"])
    command = COMMANDS[name]
    texts = {option: text for option, _, text in (pair.partition("=") for pair in carried)}
    for box in (label["component"] for label in data["components"]):
        texts[box["custom_id"]] = box["value"] if "value" in box else box["values"][0]
    # Text is left whole, since its length shows whether Discord has cut it.
    return command, {
        name: text if command.options[name].kind is str else command.options[name].read(text.strip())
        for name, text in texts.items()
    }
