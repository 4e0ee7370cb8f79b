"""Events, told in a few short lines."""

from collections.abc import Iterable
from typing import assert_never

from hauberk.markup import bold, escape
from hauberk.viewer.glimpse import Glimpse
from hauberk.viewer.note import News, Note
from hauberk.views import phrases
from hauberk.views.words import soundness
from hauberk.views.working import amount, brief, d20
from hauberk_rules import events as e
from hauberk_rules.combatants.combatant import Combatant

_HARM = {
    "broken": "**it breaks**",
    "hit": "**a lasting −1 to hit**",
    "damage": "**a lasting −1 damage**",
    "none": "no harm",
}


def narrate(news: Iterable[News], *, compact: bool = False, enough: int | None = None) -> str:
    """A compact telling gives each blow one line, and one of small print. It may stop once past `enough`."""
    narrator = _Narrator(compact)
    for count, event in enumerate(news, 1):
        narrator.tell(event)
        if enough and count % 200 == 0 and narrator.length > enough:
            break
    return narrator.text()


class _Narrator:
    """Writes paragraphs, each about one subject, in lines made of clauses."""

    def __init__(self, compact: bool) -> None:
        self._compact = compact
        self._pieces: list[str] = []
        self._initiative: list[e.InitiativeRolled] = []
        self._subject: str | None = None  # the id of whom the paragraph is about
        self._joiner = self._line_break = ""
        self._located = False
        self._last: News | None = None
        self._blow: tuple[int, e.Attacked] | None = None  # the latest, and its place among the pieces

    @property
    def length(self) -> int:
        return sum(map(len, self._pieces))

    def text(self) -> str:
        self._call_initiative()
        return "".join(self._pieces).lstrip("\n")

    def tell(self, event: News) -> None:
        last, self._last = self._last, event
        match event:
            case e.Attacked(target=target, roll=roll):
                self._begin(phrases.blow(event, "hits" if roll.success else "misses"), target)
                self._blow = len(self._pieces) - 1, event
            case e.Located(_, location, d10):
                self._line(f"{location.replace('-', ' ').capitalize()} ({f'd10 {d10}' if d10 else 'aimed'})")
                self._located = True
            case e.DamageRolled():
                (self._clause if self._located else self._line)(phrases.damage(event), then=": ")
            case e.CriticalChecked(_, critical, d100):
                self._clause(
                    ("**critical**" if critical else "no critical") + (f" (d100 {d100})" if d100 else "")
                )
            case e.ParryRolled(who, _, roll):
                if roll.success and self._blow:
                    self._pieces[self._blow[0]] = phrases.blow(self._blow[1], "strikes at")
                self._line(
                    f"{escape(who.name)} {'parries' if roll.success else 'fails to parry'}: {d20(roll)}"
                )
            case e.ParryDenied(_, why):
                self._line(f"No parry: {escape(why)}")
            case e.ArmorBypassed(_, margin, why):
                self._line(f"**Armor bypassed**: {why} does so when it hits by {margin} or more")
            case e.Fumbled(weapon=weapon, breaks_at=breaks_at):
                count = f"{weapon.fumbles}{f' of {breaks_at}' if breaks_at else ''}"
                self._line(
                    "**Fumble**" + ("" if weapon.natural else f" {count} on the {escape(weapon.name)}")
                )
            case e.WeaponTested(d6=d6, harm=harm):
                self._clause(f"{_HARM[harm]} (d6 {d6})")
            case e.AmountRolled(subjects, title, roll, unit):
                if len(subjects) == 1 and subjects[0].id == self._subject and not title:
                    self._clause(amount(roll, unit), then=": ")
                else:
                    self._begin(f"{bold(title)}: " * bool(title) + amount(roll, unit))
            case e.Saved(who, against, roll):
                verb = "saves" if roll.success else "fails to save"
                self._begin(f"{bold(who.name)} {verb} against {against}: {d20(roll)}", who, "; ")
            case e.ItemSaved(who, piece, _, roll):
                verb = "saves" if roll.success else "fails its save"
                self._about(who, f"{escape(piece.model)} {verb}: {d20(roll)}", then="; ")
            case e.ArmorStruck(Glimpse(), after=after) if isinstance(last, e.ItemSaved):
                self._write(", ", f"and looks {soundness(after)}", "; ")
            case e.ArmorStruck(who):
                self._about(who, phrases.struck(event))
            case e.Wounded(who, before):
                state = (
                    phrases.state_of(who)
                    if who.id != self._subject
                    else f"{escape(who.name)} is {phrases.state_of(who)}"
                )
                self._about(who, state if isinstance(who, Glimpse) else phrases.wounds(before, who, state))
            case e.Tended(who):
                self._begin(f"{bold(who.name)} binds wounds")
            case e.Healed(who, before):
                self._begin(f"{bold(who.name)}: {phrases.healing(before, who)}")
            case e.Bled(who, before):
                figures = "" if isinstance(who, Glimpse) else f" ({before.hp} → {who.hp} hp)"
                self._begin(f"{bold(who.name)} bleeds{figures}{' and **dies**' * who.dead}")
            case e.ArmorEaten(who):
                self._begin(phrases.eaten(event), who)
            case e.NoEffect(who, why):
                wounded = isinstance(last, e.Wounded) and last.who.id == who.id
                verdict = "no other effect" if wounded else "**no effect**"
                self._about(who, verdict + f" ({escape(who.name)} {escape(why)})" * bool(why))
            case e.Resisted(who, d100, percent):
                verb = "**resists**" if d100 <= percent else "fails to resist"
                self._about(who, f"{verb} (d100 {d100}, against {percent}%)", then="; ")
            case e.DamageChanged(who, total, type_, doubled):
                self._about(who, f"{'doubled' if doubled else 'halved'} to {total} as {type_}")
            case e.KeptOut(who, by, poison):
                threat = "the poison" if poison else "something worse"
                self._about(
                    who, f"**the {escape(by)} keeps out {threat}**" if by else f"no wound lets in {threat}"
                )
            case e.Drained(who) if who.dead:
                self._about(who, "**drained** of life, **dead**")
            case e.Drained(who, before):
                figures = f" to level {who.level}, {who.hp}/{who.max_hp} hp" * (not isinstance(who, Glimpse))
                self._about(
                    who, f"**drained**{figures}" + f", **{who.status}**" * (who.status != before.status)
                )
            case e.Slain(who):
                self._about(who, "**dead**")
            case e.Regenerated(who, before):
                self._begin(f"{bold(who.name)}'s wounds close: {phrases.healing(before, who)}")
            case e.EffectBegan(who, effect, rounds):
                if who.id == self._subject:
                    self._clause(phrases.effect_laid(effect, rounds))
                else:
                    self._begin(f"{bold(who.name)} is {phrases.effect_laid(effect, rounds)}", who)
            case e.Used(who, name, spell, left):
                if isinstance(last, e.Declared) and last.who.id == who.id:  # there was no wait to tell of
                    del self._pieces[-2:]
                self._begin(f"✨ {bold(who.name)} {'casts' if spell else 'uses'} {bold(name)}")
                if left:
                    self._write("\n-# ", f"Left to the GM: {escape(left)}", "")
            case e.Spoiled(who):
                self._begin(f"{bold(who.name)}'s **spell is spoiled**")
            case e.TurningRolled(_, face):
                self._write(": ", f"d20 {face}", "")
            case e.MoraleChecked(who, roll, rating, held, several):
                needed = "" if rating is None else f", against {rating}"
                whose = escape(who.name) + " and its kind" * several
                self._begin(
                    f"Morale {'holds' if held else '**breaks**'} for {whose}: "
                    f"{roll.total} ({brief(roll)}){needed}"
                )
            case e.Fled(who):
                self._begin(f"{bold(who.name)} flees")
            case e.SideFell(who):
                self._begin(f"🏁 **Nobody is left standing on the side “{escape(who.bout.side)}”.**")
            case e.RoundBegan(round_):
                if self._pieces and self._pieces[-1].startswith("### Round"):  # nobody could act in that one
                    del self._pieces[-2:], self._initiative[:]
                self._begin(f"### Round {round_}")
            case e.InitiativeRolled(slots=slots):
                self._initiative += [event] if slots else []
            case e.StanceTaken(who, stance, at_once):
                self._begin(
                    f"{bold(who.name)} takes the stance **{stance}**{'' if at_once else ' from next round'}"
                )
            case e.Declared(who, intent, count):
                self._begin(f"{bold(who.name)} readies {escape(intent.name)}, which comes at {count}")
            case e.EffectEnded(who, name):
                self._begin(f"{bold(who.name)} is no longer {escape(name)}")
            case e.LeftAuto(who):
                self._begin(f"{bold(who.name)} is badly hurt, and comes off auto")
            case e.Shown(who):
                self._begin(f"{bold(who.name)} comes out of hiding")
            case e.Renamed(who):
                self._begin(f"The monster of the same name is now {bold(who.name)}")
            case e.RepairRolled():
                self._begin(phrases.repair(event))
            case Note(text):
                self._begin(text)
            case _:
                assert_never(event)

    def _begin(self, text: str, subject: Combatant | None = None, then: str = ", ") -> None:
        self._call_initiative()
        self._subject = subject.id if subject else None
        self._line_break = "\n-# " if self._compact else "\n"
        self._write("\n", text, then)

    def _about(self, who: Combatant, text: str, then: str = ", ") -> None:
        """Add a clause to their paragraph, beginning one if the last was not about them."""
        if who.id != self._subject:
            self._begin(bold(who.name), who, ": ")
        self._clause(text, then)

    def _line(self, text: str, then: str = ", ") -> None:
        self._write(self._line_break, text, then)
        if self._compact:
            self._line_break = " · "

    def _clause(self, text: str, then: str = ", ") -> None:
        self._write(self._joiner, text, then)

    def _write(self, joiner: str, text: str, then: str) -> None:
        self._pieces += (joiner, text)
        self._joiner, self._located = then, False

    def _call_initiative(self) -> None:
        if self._initiative:
            rolls, self._initiative = sorted(self._initiative, key=lambda event: event.slots[0].rank), []
            self._pieces += ("\nInitiative: ", ", ".join(map(phrases.initiative, rolls)))
