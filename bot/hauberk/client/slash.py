"""The commands, in the form that discord.py syncs and calls."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal

import discord
from discord import app_commands

from hauberk.client.messages import NETWORK_FAILURES
from hauberk.commands.cog import Choice, Command, MemberId, Option, Upload
from hauberk.dispatch.registry import COMMANDS, GROUPS
from hauberk_rules.errors import Refusal

OnCommand = Callable[[discord.Interaction, Command, dict[str, Any]], Awaitable[None]]
OnTyping = Callable[[discord.Interaction, Option, str], Awaitable[list[Choice]]]

LONGEST_CHOICE = 100


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Offer nothing for an option that no longer has suggestions. A message is no answer to typing."""
        if interaction.type is not discord.InteractionType.autocomplete:
            return True
        command = interaction.command
        parameters = command.parameters if isinstance(command, app_commands.Command) else []
        if _focused(interaction.data) in {each.display_name for each in parameters if each.autocomplete}:
            return True
        with suppress(*NETWORK_FAILURES):
            await interaction.response.autocomplete([])
        return False


def _focused(node: Any) -> str | None:
    if node.get("focused"):
        return str(node["name"])
    return next(filter(None, map(_focused, node.get("options", []))), None)


def add_commands(tree: app_commands.CommandTree[Any], on_command: OnCommand, on_typing: OnTyping) -> None:
    groups = {name: app_commands.Group(name=name, description=about) for name, about in GROUPS.items()}
    for command in COMMANDS.values():
        group, _, name = command.name.rpartition(" ")
        (groups[group] if group else tree).add_command(_slash_command(name, command, on_command, on_typing))
    for each in groups.values():
        tree.add_command(each)


def _slash_command(
    name: str, command: Command, on_command: OnCommand, on_typing: OnTyping
) -> app_commands.Command[Any, ..., None]:
    options = {option.parameter: option for option in command.options.values()}

    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        values = {options[key].name: _plain(value) for key, value in given.items() if value is not None}
        await on_command(interaction, command, values)

    # discord.py reads a command's options from its callback's signature.
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *map(_parameter, options.values())])  # type: ignore[attr-defined]
    app_commands.describe(**{key: option.about.text for key, option in options.items()})(callback)
    app_commands.rename(**{key: option.name for key, option in options.items()})(callback)
    slash: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=command.summary, callback=callback
    )
    for key, option in options.items():
        if option.about.suggest:
            slash.autocomplete(key)(_completer(option, on_typing))
    return slash


def _parameter(option: Option) -> inspect.Parameter:
    kind = {MemberId: discord.User, Upload: discord.Attachment}.get(option.kind, option.kind)
    if option.choices:
        kind = Literal[option.choices]
    elif option.about.bounds:
        kind = app_commands.Range[int, *option.about.bounds]
    default = inspect.Parameter.empty if option.required else None
    return inspect.Parameter(
        option.parameter, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
    )


def _completer(option: Option, on_typing: OnTyping) -> Callable[..., Any]:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        choices = await on_typing(interaction, option, typed)
        return [
            app_commands.Choice(name=label[:LONGEST_CHOICE], value=value)
            for label, value in choices
            if len(value) <= LONGEST_CHOICE
        ]

    return complete


def _plain(value: Any) -> Any:
    if isinstance(value, discord.User | discord.Member):
        return str(value.id)
    if not isinstance(value, discord.Attachment):
        return value

    async def read() -> bytes:
        try:
            return await value.read()
        except NETWORK_FAILURES:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None

    return Upload(value.filename, value.size, read)
