"""Every command and button, and the ways in to them that Discord and the terminal share."""

from collections.abc import Mapping
from typing import Any

from hauberk.cogs import (
    auto,
    bestiary,
    campaign,
    character,
    combat,
    data,
    dice,
    downtime,
    encounter,
    forecast,
    gear,
    history,
    house,
    joining,
    leaving,
    macros,
    magic,
    magic_buttons,
    monsters,
    odds,
    prepared,
    rulings,
    speech,
    transfer,
    turn,
)
from hauberk.cogs.help import help_cog
from hauberk.commands.cog import Choice, Cog, Command, Option, Press
from hauberk.dispatch.play import play
from hauberk.reply import Reply
from hauberk.table.caller import Caller
from hauberk.table.host import Host, refusal
from hauberk.table.server import NeedsServer
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace

GROUPS = {
    "character": "Make, equip and read characters.",
    "encounter": "Run a fight in this channel.",
    "odds": "Work out exact odds.",
    "bestiary": "Keep monsters of your own.",
    "prepared": "Keep encounters ready for later.",
    "macro": "Name the dice that you roll often.",
    "rules": "Read and change house rules.",
    "campaign": "Give a GM a table of their own.",
    "data": "Export or erase what is stored.",
}

COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, Press[...]] = {}


def _add(*cogs: Cog) -> None:
    for cog in cogs:
        COMMANDS.update({command.name: command for command in cog.commands})
        for press in cog.buttons:
            assert BUTTONS.setdefault(press.id, press) is press, f"two buttons have the id {press.id}"


_add(
    combat.cog, magic.cog, turn.cog, magic_buttons.cog, auto.cog,
    downtime.cog, dice.cog, history.cog, character.cog, gear.cog, encounter.cog,
    joining.cog, leaving.cog, monsters.cog, prepared.cog, rulings.cog, forecast.cog, odds.cog,
    bestiary.cog, transfer.cog, house.cog, campaign.cog, data.cog, speech.cog, macros.cog,
    help_cog(COMMANDS, GROUPS),
)  # fmt: skip


async def run(host: Host, caller: Caller, command: Command, values: Mapping[str, Any]) -> Reply:
    reply = await play(
        host, caller, f"/{command.name}", lambda table: command.run(table, values), command.names_in(values)
    )
    if reply.prompt:  # what it asks for comes back to the same command
        return replace(reply, prompt=replace(reply.prompt, command=command.name, given=dict(values)))
    return reply


async def press(host: Host, caller: Caller, handler: str, arguments: tuple[str, ...]) -> Reply:
    if not (button := BUTTONS.get(handler)):
        return refusal("That button no longer works. /help lists the commands.")
    reply = await play(host, caller, button.command, lambda table: button.run(table, *arguments))
    return refusal("That button has been pressed already.") if reply.repeated and button.once else reply


async def complete(
    host: Host, caller: Caller, option: Option, typed: str, others: Mapping[str, Any]
) -> list[Choice]:
    if option.about.suggest is None:
        return [(choice, choice) for choice in option.choices if choice.startswith(typed)]
    try:
        return list(option.about.suggest(await host.glance(caller), typed[:200], others))
    except (Refusal, NeedsServer):  # there is no fight yet, or another option is half typed
        return []
