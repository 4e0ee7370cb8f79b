"""What the GM is told in private, when it matters."""

from collections.abc import Iterator

from hauberk.cogs.encounter import spring
from hauberk.cogs.magic_buttons import menu, open_casts
from hauberk.commands.tickets import ticket_for
from hauberk.markup import bold, lines, listed
from hauberk.reply import Message
from hauberk.table.table import Table
from hauberk.views.vitals import reminder
from hauberk_rules.events import Attacked, SideFell, Used, Wounded
from hauberk_rules.records import replace
from hauberk_rules.statblocks.labels import labels

_MOST_SPRUNG = 4
_MOST_NOTES = 3
_COMMONPLACE = (None, "Frequency", "NA")


def for_the_gm(table: Table, *, turn_moved: bool) -> Iterator[Message]:
    fight = table.fight
    slot, who = fight.encounter.slot, fight.current
    on_turn = (
        who
        if turn_moved and who and who.monster and (_has_powers(who.note) or open_casts(fight, who))
        else None
    )
    if notes := _notes(table, but=on_turn.note if on_turn else ""):
        yield Message(notes)
    if slot and on_turn:
        yield menu(fight, on_turn, ticket_for(fight, slot))
    if turn_moved or any(isinstance(event, SideFell) for event in table.news):
        yield from _the_hidden(table)


def _has_powers(note: str) -> bool:
    """Whether a note says more than nearly every block does, such as movement and treasure."""
    openings = (next(labels(part), None) for part in note.split("; ") if part)
    return not all(label and label.start == 0 and label.key in _COMMONPLACE for label in openings)


def _notes(table: Table, but: str) -> str:
    """What the bot cannot apply, about the monsters that have just acted or been struck."""
    involved = (event.who for event in table.news if isinstance(event, Attacked | Used | Wounded))
    noted = {one.note: one for one in involved if _has_powers(one.note) and one.note != but and not one.dead}
    return lines(*(lines(bold(one.name), reminder(one)) for one in list(noted.values())[:_MOST_NOTES]))


def _the_hidden(table: Table) -> Iterator[Message]:
    """Once a round, and whenever their side seems beaten."""
    fight = table.fight
    encounter, lurking = fight.encounter, fight.lurking
    sides = {one.bout.side for one in lurking} & {one.bout.side for one in fight.in_view} if lurking else ()
    if lurking and (encounter.reminded < encounter.round or any(map(fight.beaten, sides))):
        fight.encounter = replace(encounter, reminded=encounter.round)
        buttons = (spring.button(f"Show {one.name}", encounter.id, one.id) for one in lurking[:_MOST_SPRUNG])
        yield Message(f"Still in hiding: {listed(one.name for one in lurking)}", buttons=tuple(buttons))
