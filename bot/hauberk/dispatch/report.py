"""From what happened at the table to the reply, and to the log's record of it."""

from collections.abc import Iterator
from zlib import crc32

from hauberk.campaign.transaction import LONGEST_ENTRY
from hauberk.cogs import suggestions
from hauberk.cogs.encounter import end_decided, spring
from hauberk.cogs.history import show_working, take_back
from hauberk.cogs.magic import can_cast, menu
from hauberk.cogs.turn import missing_buttons, turn_buttons
from hauberk.commands import Context, Report
from hauberk.commands.access import ticket_for
from hauberk.markup import bold, escape, lines, listed
from hauberk.reply import Message, NewEntry, Reply
from hauberk.views import board
from hauberk.views.narration import narrate
from hauberk.views.outcomes import fold
from hauberk.views.summary import summarize
from hauberk.views.vitals import reminder
from hauberk.visibility import THE_GM, KnownEvent, Viewer
from hauberk_rules.combat.turns import Fight
from hauberk_rules.events import Attacked, RoundBegan, SideFell, Used, Wounded
from hauberk_rules.model import replace
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.statblocks.labels import find_labels


class Narration:
    """Some news, whole for the log and brief for the channel."""

    def __init__(self, news: list[KnownEvent]) -> None:
        self._rounds = fold(news)
        self.whole = narrate(self._rounds, LONGEST_ENTRY)
        self._brief: str | None = None

    @property  # before Python 3.12, a cached_property in a thread would hold up every other report
    def brief(self) -> str:
        if self._brief is None:
            self._brief = summarize(self._rounds) or self.whole
        return self._brief


def report(ctx: Context, asked: Report, *, to_gm: bool) -> Reply:
    """Tell the news and whose turn it is.

    Discord shows everyone the options of a public answer. So a command with secrets in them is answered
    privately, and what the others may know follows in a message of its own.
    """
    turned = turn_moved(ctx)
    moved = turned or asked.new_turn
    everyone = Viewer.everyone(ctx.records.house)
    known = [everyone.event(event) for event in ctx.events]
    news, gms_news = [event for event in known if event], THE_GM.events(ctx.events)
    public = Narration(news)
    secret = public if gms_news == news else Narration(gms_news)
    message, whose = Message(public.brief, buttons=asked.buttons), None
    if moved or (public.whole and not asked.buttons):
        message, whose = _with_turn(ctx, everyone, message, moved=moved)
    undoable = turned or not asked.new_turn  # merely to call a turn is nothing to take back
    to_log = NewEntry(lines(public.whole, whose), lines(secret.whole, whose), None, undoable, asked.undoes)

    if ctx.encounter and ctx.encounter.round and message.text:
        end = [end_decided.button("End fight", ctx.encounter.id)] if ctx.fight.decided else []
        undo = [take_back.button("Undo", str(ctx.records.number))] if undoable and not asked.undoes else []
        message = replace(message, buttons=(*end, *message.buttons[:22], *undo))

    messages = [_with_working(ctx, message, public)] if message.text else []
    if asked.private or not messages:
        own = secret if to_gm or ctx.permissions.is_gm or ctx.permissions.is_campaign_gm else public
        messages.insert(0, _with_working(ctx, Message(own.brief or "Done.", True, asked.own_buttons), own))
        withheld = []
    else:
        withheld = [event for event, told in zip(ctx.events, known, strict=True) if to_gm and told is None]
    asides = [Message(Narration(THE_GM.events(withheld)).brief)] if withheld else []
    remembers = undoable and not asked.undoes
    if ctx.encounter and remembers:
        asides += _left_to_the_gm(ctx)
    if ctx.permissions.is_gm:
        asides += _for_the_gm(ctx, turn_moved=moved, remembers=remembers)
    if asked.reminds:
        asides.append(_the_hidden(ctx))
    if text := lines(*(each.text for each in asides)):
        buttons = tuple(button for each in asides for button in each.buttons)
        messages.append(Message(text, True, buttons, menu=all(each.menu for each in asides)))
    return Reply((asked.menu, *messages) if asked.menu else tuple(messages), to_log)


def _checksum(note: str) -> int:
    return crc32(note.encode(errors="replace"))


def _remember(fight: Fight, notes: list[int]) -> None:
    if notes:
        noted = (*fight.encounter.noted, *notes)
        fight.encounter = replace(fight.encounter, noted=noted[-_NOTES_REMEMBERED:])


def _with_working(ctx: Context, message: Message, narration: Narration) -> Message:
    if narration.brief == narration.whole:
        return message
    working = show_working.button("Working", str(ctx.records.number))
    return replace(message, buttons=(*message.buttons[:24], working))


def turn_moved(ctx: Context) -> bool:
    def place(encounter: Encounter | None) -> object:
        return encounter and encounter.slot and (encounter.round, encounter.slot.key, encounter.slot.intent)

    now = ctx.encounter
    before = ctx.records.stored.by_kind["encounter"].get(ctx.caller.channel)
    return bool(now and ctx.fight.current and place(now) != place(before))


def _with_turn(ctx: Context, everyone: Viewer, news: Message, *, moved: bool) -> tuple[Message, str | None]:
    """End with whose turn it is, and their buttons. Return the line for the log too, if that is news."""
    if not (ctx.encounter and (slot := ctx.encounter.slot) and (current := ctx.fight.current)):
        return news, None
    fight, who = ctx.fight, everyone.fighter(ctx.fight.rules, current)
    buttons, whose = turn_buttons(fight, slot), board.whose(who, slot)
    if not moved and fight.decided and any(isinstance(event, SideFell) for event in ctx.events):
        return Message(news.text, buttons=buttons), None
    if not buttons and news.text and fight.decided:  # nobody is called to a turn with nothing left to do
        return news, None
    if not moved:
        return Message(f"{news.text}\n-# {whose}", buttons=buttons), None
    # A GM who is not at the keyboard is pinged for a monster.
    player = who.owner or next(iter(() if ctx.permissions.is_gm else fight.encounter.gms), None)
    before = ctx.records.stored.by_kind["combatant"].get(who.id)
    recalls = before is not None and board.has_older_news(who, before)
    text, pings = board.turn(fight.rules, fight.encounter.round, who, slot, player, recalls=recalls), [player]
    if not who.state.auto:
        text = lines(text, board.on_you(fight.ground, current), missing_buttons(fight, current))
    if fight.open_order:
        free, new_round = fight.free_slots(), any(isinstance(event, RoundBegan) for event in ctx.events)
        waiting = [one for one in fight.in_view if one.owner and one.id in free and not one.state.auto]
        text = lines(text, board.still_to_act(waiting, ping=new_round))
        pings += [one.owner for one in waiting[: board.MOST_CALLED] if new_round]
    pinged = tuple(dict.fromkeys(filter(None, pings)))
    return Message(f"{news.text}\n\n{text}".lstrip(), buttons=buttons, pings=pinged), whose


_MOST_SPRUNG = 4
_MOST_NOTES, _NOTES_REMEMBERED = 3, 100
_COMMONPLACE = (None, "Frequency", "NA")


def _for_the_gm(ctx: Context, *, turn_moved: bool, remembers: bool) -> Iterator[Message]:
    """The powers of the monster whose turn it is, and what the bot cannot apply, once in a fight.

    What cannot be undone must leave the fight as it was, and so `remembers` nothing.
    """
    fight = ctx.fight
    slot, who = fight.encounter.slot, fight.current
    on_turn = who if turn_moved and who and who.monster else None
    involved = (event.who for event in ctx.events if isinstance(event, Attacked | Used | Wounded))
    noted = {one.note: one for one in (*involved, on_turn) if one and one.note and not one.dead}
    checksums = {note: _checksum(f"{ctx.caller.member} {note}") for note in noted}
    new = [note for note in noted if checksums[note] not in fight.encounter.noted and _has_powers(note)]
    in_menu = [on_turn.note] if on_turn and on_turn.note in new else []
    others = [note for note in new if note not in in_menu][:_MOST_NOTES]
    if remembers:
        _remember(fight, [checksums[note] for note in in_menu + others])
    if others:
        told = lines(*(lines(bold(noted[note].name), reminder(noted[note])) for note in others))
        yield Message(told, buttons=suggestions.in_passing(ctx, (noted[note] for note in others)))
    if slot and on_turn and (in_menu or can_cast(fight, on_turn)):
        yield menu(THE_GM, fight, on_turn if in_menu else replace(on_turn, note=""), ticket_for(fight, slot))


def _left_to_the_gm(ctx: Context) -> Iterator[Message]:
    """Once in a fight for each spell. Only an answer is private, so a player's waits for the GM's next."""
    used = (event for event in ctx.events if isinstance(event, Used) and event.who.state.channel)
    new = {event.name: event.left for event in used if event.left and not event.announced}
    fight = ctx.fight
    left = new | fight.encounter.left
    if ctx.permissions.is_gm and (unseen := {name: text for name, text in left.items() if text}):
        yield Message(lines(*(escape(f"Left to the GM, of {name}: {text}") for name, text in unseen.items())))
        left = dict.fromkeys(left, "")
    if left != fight.encounter.left:
        fight.encounter = replace(fight.encounter, left=left)


def _has_powers(note: str) -> bool:
    """Whether a note says more than nearly every block does, such as movement and treasure."""
    openings = (next(find_labels(part), None) for part in note.split("; ") if part)
    return not all(label and label.start == 0 and label.key in _COMMONPLACE for label in openings)


def _the_hidden(ctx: Context) -> Message:
    fight_id, in_hiding = ctx.fight.encounter.id, ctx.fight.in_hiding
    buttons = (spring.button(f"Show {one.name}", fight_id, one.id) for one in in_hiding[:_MOST_SPRUNG])
    return Message(f"Still in hiding: {listed(one.name for one in in_hiding)}", buttons=tuple(buttons))
