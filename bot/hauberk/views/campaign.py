"""A campaign at a glance."""

from collections.abc import Iterable

from hauberk.markup import counted, escape, in_channel, lines, listed, mention
from hauberk.storage.directory import Directory
from hauberk.storage.documents import State
from hauberk.views.words import stage
from hauberk_rules.turns.encounter import Encounter


def campaign(directory: Directory, id_: str, characters: int, fights: Iterable[Encounter]) -> str:
    if charter := directory.campaigns.get(id_):
        channels = (in_channel(channel) for channel, bound in directory.channels.items() if bound == id_)
        heading = lines(
            f"### {escape(charter.name)}",
            f"Run by {', '.join(map(mention, charter.gms)) or 'nobody, until `/campaign gm` is used'}",
            f"Played in {', '.join(channels)}",
        )
    else:
        heading = (
            "### The default campaign\nRun by the server GMs, in every channel that is bound to no other"
        )
    others = [other.name for each, other in directory.campaigns.items() if each != id_]
    return lines(
        heading,
        counted(characters, "character"),
        *(f"⚔️ {escape(fight.name)}, {stage(fight)}, in {in_channel(fight.channel)}" for fight in fights),
        f"-# Also on this server: {listed(others, 50)}" if others else None,
        None if directory.campaigns else "-# `/campaign create` gives a channel a campaign of its own.",
    )


def holdings(state: State) -> str:
    counts = {
        "character": sum(not one.monster for one in state.shelves["combatant"].values()),
        "fight": len(state.shelves["encounter"]),
        "monster": len(state.shelves["monster"]),
        "prepared encounter": len(state.shelves["prepared"]),
    }
    held = [counted(count, noun) for noun, count in counts.items() if count]
    return f"its {', '.join([*held, 'house rules'])} and log"
