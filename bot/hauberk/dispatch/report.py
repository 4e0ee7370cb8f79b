"""From what happened at the table to the reply, and to the log's record of it."""

from hauberk.cogs.encounter import end_decided
from hauberk.cogs.history import show_working
from hauberk.cogs.turn import turn_buttons
from hauberk.commands.answers import Report
from hauberk.dispatch.reminders import for_the_gm
from hauberk.markup import lines
from hauberk.reply import Message, Reply, ToLog
from hauberk.table.actions import LONGEST_ENTRY
from hauberk.table.table import Table
from hauberk.viewer.note import News
from hauberk.viewer.viewer import THE_GM, Viewer
from hauberk.views import turn
from hauberk.views.crowds import fills_a_screen, is_crowd, summarize
from hauberk.views.narration import narrate
from hauberk_rules.events import Attacked, RoundBegan
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Encounter


class _Telling:
    """Some news, whole for the log and brief for the channel."""

    def __init__(self, news: list[News]) -> None:
        attackers, crowd = {event.who.id for event in news if isinstance(event, Attacked)}, is_crowd(news)
        self.whole = narrate(news, compact=len(attackers) > 1, enough=LONGEST_ENTRY if crowd else None)
        self._news, self._brief = news, None if crowd and fills_a_screen(news, self.whole) else self.whole

    @property  # before Python 3.12, a cached_property in a thread would hold up every other report
    def brief(self) -> str:
        if self._brief is None:
            self._brief = summarize(self._news)
        return self._brief


def report(table: Table, asked: Report, *, to_gm: bool) -> Reply:
    """Tell the news and whose turn it is.

    Discord shows everyone the options of a public answer. So a command with secrets in them is answered
    privately, and what the others may know follows in a message of its own.
    """
    turned = turn_moved(table)
    moved = turned or asked.new_turn
    everyone = Viewer.everyone(table.records.house)
    known = [everyone.event(event) for event in table.news]
    public, secret = _Telling([event for event in known if event]), _Telling(THE_GM.news(table.news))
    message, whose = Message(public.brief, buttons=asked.buttons), None
    if moved or (public.whole and not asked.buttons):
        message, whose = _with_turn(table, everyone, message, moved=moved)
    undoable = turned or not asked.new_turn  # merely to call a turn is nothing to take back
    to_log = ToLog(lines(public.whole, whose), lines(secret.whole, whose), None, undoable, asked.undoes)

    if table.encounter and table.encounter.round and message.text and table.fight.decided:
        message = replace(
            message, buttons=(end_decided.button("End fight", table.encounter.id), *message.buttons)
        )

    messages = [_with_working(table, message, public)] if message.text else []
    if asked.private or not messages:
        own = secret if to_gm or table.authority.is_gm or table.authority.is_campaign_gm else public
        messages.insert(0, _with_working(table, Message(own.brief or "Done.", private=True), own))
        withheld = []
    else:
        withheld = [event for event, told in zip(table.news, known, strict=True) if to_gm and told is None]
    asides = [Message(_Telling(THE_GM.news(withheld)).brief)] if withheld else []
    asides += for_the_gm(table, turn_moved=moved) if table.authority.is_gm else ()
    if text := lines(*(each.text for each in asides)):
        messages.append(Message(text, True, tuple(button for each in asides for button in each.buttons)))
    return Reply(tuple(messages), to_log)


def _with_working(table: Table, message: Message, telling: _Telling) -> Message:
    if telling.brief == telling.whole:
        return message
    return replace(
        message, buttons=(*message.buttons[:24], show_working.button("Working", str(table.records.number)))
    )


def turn_moved(table: Table) -> bool:
    def place(encounter: Encounter | None) -> object:
        return encounter and encounter.slot and (encounter.round, encounter.slot.key, encounter.slot.intent)

    now = table.encounter
    before = table.records.stored.shelves["encounter"].get(table.caller.channel)
    return bool(now and table.fight.current and place(now) != place(before))


def _with_turn(table: Table, everyone: Viewer, news: Message, *, moved: bool) -> tuple[Message, str | None]:
    """End with whose turn it is, and their buttons. Return the line for the log too, if that is news."""
    if not (table.encounter and (slot := table.encounter.slot) and (current := table.fight.current)):
        return news, None
    fight, who = table.fight, everyone.combatant(current)
    buttons, whose = turn_buttons(fight, slot), turn.whose(who, slot)
    if not moved:
        return Message(f"{news.text}\n-# {whose}", buttons=buttons), None
    # A GM who is not at the keyboard is pinged for a monster.
    player = who.owner or next(iter(() if table.authority.is_gm else fight.encounter.gms), None)
    text, pings = turn.turn(fight.rules, fight.encounter.round, who, slot, player), [player]
    if fight.open_order:
        free, new_round = fight.free_slots(), any(isinstance(event, RoundBegan) for event in table.news)
        waiting = [one for one in fight.in_view if one.owner and one.id in free and not one.bout.auto]
        text = lines(text, turn.still_to_act(waiting, ping=new_round))
        pings += [one.owner for one in waiting[: turn.MOST_CALLED] if new_round]
    pinged = tuple(dict.fromkeys(filter(None, pings)))
    return Message(f"{news.text}\n\n{text}".lstrip(), buttons=buttons, pings=pinged), whose
