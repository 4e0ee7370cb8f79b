"""What the turn timer does at half time, and when time is up."""

from hauberk.cogs.turn import turn_buttons
from hauberk.commands.answers import Answer, Report
from hauberk.markup import bold, listed, mention, span_of_time
from hauberk.reply import Message, Record, Reply
from hauberk.storage.timers import Timer
from hauberk.table import timing
from hauberk.table.table import Table
from hauberk_rules.errors import Refusal
from hauberk_rules.turns.encounter import Slot


async def remind(timer: Timer, table: Table) -> Answer:
    """Each is pinged in a message with their own buttons."""
    fight = table.fight
    then = (
        "A whole round has passed with nobody playing, so the timer waits until someone does."
        if timer.unattended
        else f"The timer passes it in {span_of_time(timer.allowed - timer.allowed // 2)}."
    )
    messages: dict[str, Message] = {}
    for slot in _still_awaited(timer, table):
        who = fight.combatants[slot.who]
        text = f"⏳ {bold(who.name)} has a turn to take {mention(who.owner or '')}\n-# {then}"
        messages.setdefault(
            who.id, Message(text, buttons=turn_buttons(fight, slot), pings=tuple(filter(None, [who.owner])))
        )
    return Reply(tuple(messages.values()), Record("", "", undoable=False))


async def pass_turn(timer: Timer, table: Table) -> Answer:
    fight, slots = table.fight, _still_awaited(timer, table)
    late = dict.fromkeys(fight.combatants[slot.who].name for slot in slots)
    table.note(f"⌛ Time is up for **{listed(late)}**, after {span_of_time(timer.allowed)}.")
    unread = {slot.who: fight.combatants[slot.who].bout.recollection for slot in slots}
    fight.end_slots(slots)
    # They have not acted, so what befell them is still news.
    table.put(*(fight.combatants[id_].with_bout(recollection=then) for id_, then in unread.items()))
    return Report()


def _still_awaited(timer: Timer, table: Table) -> list[Slot]:
    now = timing.timer_for(table.records, timer.channel, table.now)
    if not (now and now.running and timer.covers(now)):
        raise Refusal("The turn was taken just in time.")
    return timing.awaited(table.records, timer.channel)
