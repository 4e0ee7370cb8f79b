"""Events, told in a few short lines."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from hauberk.markup import bold, counted, escape, lines
from hauberk.views.dice import amount, bracket, brief, d20, signed
from hauberk.views.vitals import health, ranged, soundness
from hauberk.visibility import EventOrNote, Note, PublicMonster
from hauberk_rules import events as e
from hauberk_rules.language.traits import figures_of
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Piece

_HARM = {
    "broken": "**it breaks**",
    "hit": "**a lasting −1 to hit**",
    "damage": "**a lasting −1 damage**",
    "none": "no harm",
}


def narrate(news: Iterable[EventOrNote], *, compact: bool = False, enough: int | None = None) -> str:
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
        self._last: EventOrNote | None = None
        self._blow: tuple[int, e.Attacked] | None = None  # the latest, and its place among the pieces

    @property
    def length(self) -> int:
        return sum(map(len, self._pieces))

    def text(self) -> str:
        self._call_initiative()
        return "".join(self._pieces).lstrip("\n")

    def tell(self, event: EventOrNote) -> None:
        last, self._last = self._last, event
        match event:
            case e.Attacked(target=target, roll=roll):
                self._begin(blow(event, "hits" if roll.success else "misses"), target)
                self._blow = len(self._pieces) - 1, event
            case e.Located(_, location, d10):
                self._line(f"{location.replace('-', ' ').capitalize()} ({f'd10 {d10}' if d10 else 'aimed'})")
                self._located = True
            case e.DamageRolled():
                (self._clause if self._located else self._line)(damage(event), then=": ")
            case e.CriticalChecked(_, critical, d100):
                self._clause(
                    ("**critical**" if critical else "no critical") + (f" (d100 {d100})" if d100 else "")
                )
            case e.ParryRolled(who, _, roll):
                if roll.success and self._blow:
                    self._pieces[self._blow[0]] = blow(self._blow[1], "strikes at")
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
            case e.ArmorStruck(PublicMonster(), after=after) if isinstance(last, e.ItemSaved):
                self._write(", ", f"and looks {soundness(after)}", "; ")
            case e.ArmorStruck(who):
                self._about(who, struck(event))
            case e.Wounded(who, before):
                state = state_of(who) if who.id != self._subject else f"{escape(who.name)} is {state_of(who)}"
                self._about(who, state if isinstance(who, PublicMonster) else wounds(before, who, state))
            case e.Tended(who):
                self._begin(f"{bold(who.name)} binds wounds")
            case e.Healed(who, before):
                self._begin(f"{bold(who.name)}: {healing(before, who)}")
            case e.Bled(who, before):
                figures = "" if isinstance(who, PublicMonster) else f" ({before.hp} → {who.hp} hp)"
                self._begin(f"{bold(who.name)} bleeds{figures}{' and **dies**' * who.dead}")
            case e.ArmorEaten(who):
                self._begin(eaten(event), who)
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
                figures = f" to level {who.level}, {who.hp}/{who.max_hp} hp" * (
                    not isinstance(who, PublicMonster)
                )
                self._about(
                    who, f"**drained**{figures}" + f", **{who.status}**" * (who.status != before.status)
                )
            case e.Slain(who):
                self._about(who, "**dead**")
            case e.Regenerated(who, before):
                self._begin(f"{bold(who.name)}'s wounds close: {healing(before, who)}")
            case e.EffectBegan(who, effect, rounds):
                if who.id == self._subject:
                    self._clause(effect_laid(effect, rounds))
                else:
                    self._begin(f"{bold(who.name)} is {effect_laid(effect, rounds)}", who)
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
                self._begin(f"🏁 **Nobody is left standing on the side “{escape(who.state.side)}”.**")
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
                self._begin(repair(event))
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
            self._pieces += ("\nInitiative: ", ", ".join(map(initiative, rolls)))


_MARKS = {
    "no turns": "loses turns", "helpless": "helpless", "no attacks": "no attacks", "no spells": "no spells",
    "double slots": "acts twice from next round", "even rounds only": "acts in even rounds",
}  # fmt: skip


def blow(event: e.Attacked, verb: str) -> str:
    weapon = event.weapon.name
    article = "an" if weapon[:1].lower() in "aeiou" and not event.thrown else "a"
    means = f" with {article} {'thrown ' * event.thrown}{escape(weapon)}" if weapon else ""
    flank = f" on the {event.facing.replace('-', ' ')}" if event.facing.endswith("side") else ""
    return f"{bold(event.who.name)} {verb} {bold(event.target.name)}{flank}{means}: {d20(event.roll)}"


def damage(event: e.DamageRolled) -> str:
    if (dice := event.dice) is None:
        return f"{event.total} damage"
    shown = f"{dice} typed" if isinstance(dice, int) else brief(dice)
    return f"{event.total} damage {bracket(shown, event.modifiers)}"


def struck(event: e.ArmorStruck) -> str:
    before, after, name = event.before, event.after, escape(event.before.model)
    if isinstance(event.who, PublicMonster):
        return f"its {name} is struck ({soundness(after)})"
    wear = f" ({before.points} → {after.points} points{'' if after.usable else ', **ruined**'})"
    return f"{name} stops {event.stopped or 'nothing'}{wear if after != before else ''}"


def eaten(event: e.ArmorEaten) -> str:
    who, before, after = event.who, event.before, event.after
    fate = (
        "**is ruined**"
        if not after.usable
        else "escapes"
        if event.d100 and after == before
        else "is eaten away"
    )
    points = after.usable and after != before and not isinstance(who, PublicMonster)
    return (
        f"{bold(who.name)}'s {escape(before.name)} {fate}"
        + f" ({before.points} → {after.points} points)" * points
        + f" (d100 {event.d100})" * bool(event.d100)
    )


def effect_laid(effect: Effect, rounds: int | None) -> str:
    terms = [
        f"{signed(size)} {'to hit' if figure == 'hit' else figure}"
        for figure, size in figures_of(effect).items()
    ]
    terms += [_MARKS[mark] for mark in effect.marks if mark in _MARKS]
    terms += [f"{effect.each_round} each round"] * bool(effect.each_round) + ["lasting"] * effect.lasting
    span = f" for {counted(rounds, 'round')}" if rounds else ""
    return bold(effect.name) + span + f" ({', '.join(terms)})" * bool(terms)


def wounds(before: Combatant, after: Combatant, state: str) -> str:
    losses = [
        f"{was - now} off {pool} ({was} → {now})"
        for pool, was, now in (("evasion", before.ep, after.ep), ("hit points", before.hp, after.hp))
        if was != now
    ]
    return ", ".join(losses + ([state] if after.status != before.status else [])) or "no harm done"


def state_of(combatant: Combatant) -> str:
    return health(combatant) if combatant.status == "up" else f"**{combatant.status}**"


def healing(before: Combatant, after: Combatant) -> str:
    if isinstance(after, PublicMonster):
        risen = before.status != after.status
        return "still " * (after.status == "down") + health(after) + ", **up again**" * risen
    gains = [
        f"{was} → {now} {pool}"
        for pool, was, now in (("hit points", before.hp, after.hp), ("evasion points", before.ep, after.ep))
        if was != now
    ]
    if before.status != after.status:
        gains.append("**up again**")
    elif before.state.bleeding and not after.state.bleeding:
        gains.append("**wounds bound**")
    return ", ".join(gains) or "no change"


def initiative(event: e.InitiativeRolled) -> str:
    counts = " & ".join(str(slot.count) for slot in event.slots)
    return f"{escape(event.who.name)} on **{counts}** ({f'd10 {event.d10}' if event.d10 else 'typed'})"


def repair(event: e.RepairRolled) -> str:
    before, after = event.before, event.after
    whose = "the" if event.smith.id == event.who.id else f"{escape(event.who.name)}'s"
    die = f"d20 {event.natural}{' typed' if event.typed else ''}"
    bonus = f", {signed(event.bonus)} bonus" if event.bonus else ""
    if after == before:
        verb, outcome = "fails to repair", "nothing is mended"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        verb, outcome = (
            "repairs",
            f"{before.points} → {after.points} points, and its maximum is now {after.max}",
        )
    else:
        verb, outcome = "repairs", "it is sound again"
    return (
        f"{bold(event.smith.name)} {verb} {whose} {escape(before.name)} "
        f"({die}{bonus}, skill {event.smith.repair})\n"
        f"{counted(event.hours, 'hour')}: {outcome}"
    )


_ROOM = 600  # characters, within which everything is told in full
_FEW = 3

# These are told as they always are, before the outcomes or after them.
_CAUSES = (Note, e.Shown, e.Renamed, e.StanceTaken, e.Declared, e.TurningRolled, e.MoraleChecked)
_RESULTS = (e.Spoiled, e.LeftAuto, e.SideFell)


def is_crowd(news: list[EventOrNote]) -> bool:
    return len({event.who.id for event in news if isinstance(event, e.AboutOne)}) > _FEW


def fills_a_screen(news: list[EventOrNote], told: str) -> bool:
    return len(told) > _ROOM or sum(isinstance(event, e.Fled) for event in news) > _FEW


def summarize(news: list[EventOrNote]) -> str:
    rounds: list[list[EventOrNote]] = [[]]
    for event in news:
        if isinstance(event, e.RoundBegan):
            idle = len(rounds) > 1 and all(
                isinstance(each, e.RoundBegan | e.InitiativeRolled) for each in rounds[-1]
            )
            rounds[len(rounds) - idle :] = [[]]
        rounds[-1].append(event)
    return lines(*map(_round, rounds))


@dataclass
class _Lot:
    """All that befell one combatant."""

    who: Combatant
    before: Combatant | None = None  # if they lost or gained points
    wear: int = 0  # armor points lost
    fates: dict[str, None] = field(default_factory=dict)

    @property
    def outcome(self) -> str:
        if self.who.gone:
            return self.who.status
        if self.who.state.bleeding:
            return "down and bleeding"
        state = health(self.who) if isinstance(self.who, PublicMonster) or self._changes else "no wound"
        return ", ".join([*([state] if self.before else []), *self.fates])

    @property
    def name(self) -> str:
        figures = [*self._changes, *[f"−{self.wear} armor"] * bool(self.wear)]
        known = figures and not isinstance(self.who, PublicMonster)
        return f"{self.who.name} ({', '.join(figures)})" if known else self.who.name

    @property
    def _changes(self) -> list[str]:
        who, before = self.who, self.before or self.who
        pools = (("hp", before.hp, who.hp), ("EP", before.ep, who.ep))
        return [f"{was}→{now} {pool}" for pool, was, now in pools if was != now]


def _round(news: list[EventOrNote]) -> str:
    heading = [event for event in news if isinstance(event, e.RoundBegan)]
    released = {event.who.id for event in news if isinstance(event, e.Used | e.Spoiled)}
    causes = [
        replace(event, left="") if isinstance(event, e.Used) else event
        for event in filter(_is_cause, news)
        if not (isinstance(event, e.Declared) and event.who.id in released)
    ]
    return lines(
        narrate(heading),
        _initiative([event for event in news if isinstance(event, e.InitiativeRolled) and event.slots]),
        narrate(causes),
        *_blows(news),
        *_outcomes(news),
        narrate(event for event in news if isinstance(event, _RESULTS)),
    )


def _is_cause(event: EventOrNote) -> bool:
    return isinstance(event, (*_CAUSES, e.Used)) or (
        isinstance(event, e.AmountRolled) and len(event.subjects) > 1
    )


def _initiative(rolls: list[e.InitiativeRolled]) -> str | None:
    """Characters by their counts, and the monsters between them by their number."""
    order: list[str | int] = []
    for event in sorted(rolls, key=lambda event: event.slots[0].rank):
        if not event.who.monster:
            order.append(
                f"{escape(event.who.name)} on **{' & '.join(str(slot.count) for slot in event.slots)}**"
            )
        elif order and isinstance(last := order[-1], int):
            order[-1] = last + 1
        else:
            order.append(1)
    told = [counted(each, "monster") if isinstance(each, int) else each for each in order]
    return f"Initiative: {', '.join(told[:20])}{', and more' * (len(told) > 20)}" if told else None


def _blows(news: list[EventOrNote]) -> list[str]:
    """One line for each side that attacked."""
    sides: dict[str, list[e.Attacked]] = defaultdict(list)
    landed: dict[str, int] = defaultdict(int)
    for event in news:
        if isinstance(event, e.Attacked):
            sides[event.who.state.side].append(event)
            landed[event.who.state.side] += event.roll.success
        elif isinstance(event, e.ParryRolled):
            landed[event.attacker.state.side] -= event.roll.success
    return [
        f"⚔️ **{ranged((blow.who.name for blow in blows), 6)}** against "
        f"{ranged((blow.target.name for blow in blows), 6)}: "
        f"{landed[side]} of {counted(len(blows), 'blow')} landed"
        for side, blows in sides.items()
    ]


def _outcomes(news: list[EventOrNote]) -> list[str]:
    lots: dict[str, _Lot] = {}
    for event in news:
        if not isinstance(event, e.AboutOne):
            continue
        if isinstance(event, e.Wounded | e.Healed | e.Bled | e.Regenerated | e.Drained | e.Slain | e.Fled):
            lot = lots.setdefault(event.who.id, _Lot(event.who))
            lot.who, lot.before = event.who, lot.before or getattr(event, "before", None)
        if isinstance(event, e.ArmorStruck | e.ArmorEaten) and not event.who.monster:
            lots.setdefault(event.who.id, _Lot(event.who)).wear += event.before.points - event.after.points
        if fate := _fate(event):
            lots.setdefault(event.who.id, _Lot(event.who)).fates[fate] = None
    alike: dict[str, list[_Lot]] = defaultdict(list)
    for lot in sorted(lots.values(), key=lambda lot: (lot.who.monster, lot.who.hp / lot.who.max_hp)):
        for save in (
            "failed to save",
            "saved",
            "unaffected",
        ):  # worth telling only if nothing else came of it
            if lot.before or len(lot.fates) > 1:
                lot.fates.pop(save, None)
        alike[lot.outcome or "no wound" * bool(lot.wear)].append(lot)
    return [
        f"{bold(outcome[:1].upper() + outcome[1:])}: {ranged((lot.name for lot in each), 25)}"
        for outcome, each in alike.items()
        if outcome
    ]


def _fate(event: e.AboutOne) -> str | None:
    match event:
        case e.EffectBegan(effect=effect):
            return effect.name
        case e.EffectEnded(name=name):
            return f"no longer {name}"
        case e.Saved(roll=roll):
            return "saved" if roll.success else "failed to save"
        case e.NoEffect():
            return "unaffected"
        case e.Resisted(d100=d100, percent=percent):
            return "resisted" if d100 <= percent else None
        case e.Healed(who, before) | e.Regenerated(who, before):
            risen = who.status == "up" != before.status
            return (
                "up again"
                if risen
                else "bound"
                if before.state.bleeding and who.hp == before.hp
                else "healed"
            )
        case e.Drained():
            return "drained"
        case e.KeptOut(poison=True):
            return "poison kept out"
        case e.ArmorStruck(who, before, after) | e.ArmorEaten(who, before, after):
            return f"{before.name} ruined" if before.usable and not after.usable and not who.monster else None
        case e.WeaponTested(harm=harm):
            return None if harm == "none" else "weapon broken" if harm == "broken" else "weapon damaged"
    return None
