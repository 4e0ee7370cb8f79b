"""Every command and button, and seeing one through: its handler, turns on auto, report and follow-ups."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from hauberk.campaign.context import Context, FollowUp
from hauberk.campaign.records import NeedsServer
from hauberk.campaign.transaction import CommandRunner, refusal
from hauberk.cogs import (
    bestiary,
    campaign,
    character,
    combat,
    data,
    dice,
    downtime,
    encounter,
    encounter_characters,
    encounter_monsters,
    encounter_rulings,
    experience,
    forecast,
    ground,
    history,
    loot,
    magic,
    memorize,
    odds,
    prepared,
    rules,
    suggestions,
    things,
    transfer,
    turn,
)
from hauberk.cogs.help import help_cog
from hauberk.commands.cog import Answer, ButtonHandler, Choice, Command, Option
from hauberk.dispatch.report import report, turn_moved
from hauberk.markup import in_channel
from hauberk.reply import Caller, Message, Reply
from hauberk.visibility import names_the_hidden
from hauberk_rules.combat.autoplay import play_on
from hauberk_rules.errors import Refusal
from hauberk_rules.events import SideFell
from hauberk_rules.model import replace

GROUPS = {
    "character": "Make, equip and read characters.",
    "encounter": "Run a fight in this channel.",
    "loot": "Take and share what the beaten leave.",
    "odds": "Work out exact odds.",
    "bestiary": "Keep monsters of your own.",
    "prepared": "Keep encounters ready for later.",
    "macro": "Name the dice that you roll often.",
    "rules": "Read and change house rules.",
    "campaign": "Give a GM a table of their own.",
    "data": "Export or erase what is stored.",
}

COMMANDS: dict[str, Command] = {}
BUTTONS: dict[str, ButtonHandler[...]] = {}


# In the order in which /help and the manual list their commands.
_COGS = (
    combat.cog, ground.cog,
    turn.cog, magic.cog, memorize.cog, things.cog,
    downtime.cog, dice.cog, history.cog, character.cog, experience.cog, encounter.cog,
    encounter_characters.cog, encounter_monsters.cog, prepared.cog, encounter_rulings.cog, forecast.cog,
    odds.cog, loot.cog, suggestions.cog,
    bestiary.cog, transfer.cog, rules.cog, campaign.cog, data.cog, help_cog(COMMANDS, GROUPS),
)  # fmt: skip

for cog in _COGS:
    COMMANDS.update({command.name: command for command in cog.commands})
    for handler in cog.buttons:
        assert BUTTONS.setdefault(handler.id, handler) is handler, f"two buttons have the id {handler.id}"


async def run(runner: CommandRunner, caller: Caller, command: Command, values: Mapping[str, Any]) -> Reply:
    reply = await play(
        runner, caller, f"/{command.name}", lambda ctx: command.run(ctx, values), command.names_in(values)
    )
    if reply.prompt:  # what it asks for comes back to the same command
        return replace(reply, prompt=replace(reply.prompt, command=command.name, given=dict(values)))
    return reply


async def press(runner: CommandRunner, caller: Caller, handler: str, arguments: tuple[str, ...]) -> Reply:
    button = BUTTONS.get(handler)
    if not button or len(arguments) != len(button.parameters):
        return refusal("That button no longer works. /help lists the commands.")
    reply = await play(runner, caller, button.command, lambda ctx: button.run(ctx, *arguments))
    return refusal("That button has been pressed already.") if reply.repeated and button.once else reply


async def complete(
    runner: CommandRunner, caller: Caller, option: Option, typed: str, others: Mapping[str, Any]
) -> list[Choice]:
    if option.about.suggest is None:
        return [(choice, choice) for choice in option.choices if choice.startswith(typed)]
    try:
        return list(option.about.suggest(await runner.snapshot(caller), typed[:200], others))
    except (Refusal, NeedsServer):  # there is no fight yet, or another option is half typed
        return []


PAUSED = "⏸️ That is as much as one command plays. `/encounter next` goes on."


async def play(
    runner: CommandRunner,
    caller: Caller,
    name: str,
    handle: Callable[[Context], Awaitable[Answer]],
    named: Sequence[str] = (),
) -> Reply:
    """`named` is the text of the options that name combatants."""
    follow_ups: list[FollowUp] = []

    async def attempt(ctx: Context) -> Reply:
        nonlocal follow_ups
        follow_ups = ctx.follow_ups  # those of the last attempt count
        # Asked beforehand, since the command may end the fight or bring the hidden out.
        to_gm = ctx.permissions.is_gm
        names_a_secret = to_gm and names_the_hidden(named, ctx.fight)
        answer = await handle(ctx)
        if isinstance(answer, Reply):
            return answer
        if ctx.encounter and not answer.undoes and (answer.plays_on or answer.new_turn or turn_moved(ctx)):
            play_on(ctx.fight)
        if ctx.budget.paused:
            ctx.note(PAUSED)
        # An undo must leave the fight just as it was, or the change before could not be undone in its turn.
        reminds = not answer.undoes and _claim_reminder(ctx)
        asked = replace(answer, private=answer.private or names_a_secret, reminds=reminds)
        return report(ctx, asked, to_gm=to_gm)

    reply = await runner.play(caller, name, attempt)
    for there, follow_up in follow_ups if reply.ok and not reply.repeated else ():
        later = await play(runner, there, name, follow_up, named)
        reply = _joined(reply, later, caller.channel, there.channel)
    return reply


def _claim_reminder(ctx: Context) -> bool:
    """Whether to remind the GM of the hidden: once a round, and whenever their side seems beaten."""
    if not (ctx.permissions.is_gm and (in_hiding := ctx.fight.in_hiding)):
        return False
    if not (turn_moved(ctx) or any(isinstance(event, SideFell) for event in ctx.events)):
        return False
    fight, encounter = ctx.fight, ctx.fight.encounter
    sides = {one.state.side for one in in_hiding} & {one.state.side for one in fight.in_view}
    if encounter.reminded >= encounter.round and not any(map(fight.beaten, sides)):
        return False
    fight.encounter = replace(encounter, reminded=encounter.round)
    return True


def _joined(reply: Reply, follow_up: Reply, here: str, there: str) -> Reply:
    """A reply with no message of its own has left the whole of the work to its follow-up."""
    told = tuple(message for message in follow_up.messages if not message.private)
    if not reply.messages:
        if not follow_up.ok or follow_up.repeated:
            return follow_up
        asides = (replace(message, buttons=()) for message in follow_up.messages if message.private)
        reply = replace(
            follow_up, messages=(Message(f"Done, in {in_channel(there)}.", private=True), *asides)
        )
    if here == there:
        return replace(reply, messages=reply.messages + told)
    return replace(reply, elsewhere=(*reply.elsewhere, *((there, message) for message in told)))
