"""News folded into rounds, and into the outcome of each act: who did what, and what befell each target."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hauberk.visibility import Known, KnownEvent, Note
from hauberk_rules import events as e


@dataclass
class Result:
    """What one blow, save or step of a power did to one target, roll by roll."""

    target: Known
    events: list[KnownEvent]


@dataclass
class Blow(Result):
    """A result whose first event is an attack roll."""

    attack: e.Attacked[Known]

    @property
    def parried(self) -> bool:
        return any(isinstance(event, e.ParryRolled) and event.roll.success for event in self.events)

    @property
    def charged(self) -> bool:
        return any(why == "charge" for _, why in self.attack.roll.modifiers)

    @property
    def landed(self) -> bool:
        return self.attack.roll.success and not self.parried


@dataclass
class Casting(Result):
    """A spell or a power as it goes off, with what it rolls once for all. Its target is its user."""


@dataclass
class Bandage(Result):
    """One patient's wounds, bound."""

    binder: Known


@dataclass
class Initiative:
    """Rolls that were made together."""

    events: list[e.InitiativeRolled[Known]]


Part = Result | Initiative | KnownEvent  # an event that is part of nothing larger stands for itself


@dataclass
class Outcome:
    """One act, and all that came of it, in order. The GM's rulings and a round's upkeep have no actor."""

    actor: Known | None
    parts: list[Part] = field(default_factory=list)


@dataclass
class Round:
    """The first may have begun before this news, and then has no number."""

    number: int | None
    outcomes: list[Outcome]

    @property
    def parts(self) -> list[Part]:
        return [part for outcome in self.outcomes for part in outcome.parts]


@dataclass
class Fate:
    """The sum of all that befell one combatant."""

    who: Known  # as they were left
    before: Known | None = None  # if they lost or gained points
    events: list[KnownEvent] = field(default_factory=list)


# These carry on the result before them, if it has their subject for its target.
_BEFALLING = (
    e.CriticalChecked, e.Located, e.ParryRolled, e.ParryDenied, e.ArmorBypassed, e.DamageRolled, e.ItemSaved,
    e.ArmorStruck, e.Wounded, e.NoEffect, e.Resisted, e.DamageChanged, e.KeptOut, e.Drained, e.Slain,
    e.EffectBegan, e.Healed, e.Befell,
)  # fmt: skip


def fold(news: Sequence[KnownEvent]) -> list[Round]:
    rounds = [Round(None, [Outcome(None)])]
    round_ends = any(isinstance(event, e.RoundBegan) for event in news)
    for event in news:
        if isinstance(event, e.RoundBegan):
            if rounds[-1].number and all(isinstance(part, Initiative) for part in rounds[-1].parts):
                rounds.pop()  # nobody could act in that one
            rounds.append(Round(event.round, [Outcome(None)]))
            continue
        outcomes = rounds[-1].outcomes
        parts = outcomes[-1].parts
        if _goes_without_saying(event, outcomes[-1], round_ends=round_ends):
            continue
        if parts and isinstance(last := parts[-1], Result) and _carries_on(event, last):
            last.events.append(event)
            continue
        if begun := _outcome_begun(event, outcomes[-1]):
            outcomes.append(begun)
        _add(event, outcomes[-1].parts)
    return rounds


def events_of(parts: Iterable[Part]) -> Iterator[KnownEvent]:
    for part in parts:
        if isinstance(part, Result | Initiative):
            yield from part.events
        else:
            yield part


def fates(events: Iterable[KnownEvent]) -> list[Fate]:
    """One for each subject of these events, which may be an act's or a whole round's."""
    found: dict[str, Fate] = {}
    for event in events:
        if not isinstance(event, e.AboutOne):
            continue
        fate = found.setdefault(event.who.id, Fate(event.who))
        fate.events.append(event)
        match event:
            case e.Wounded() | e.Healed() | e.Bled() | e.Regenerated() | e.Drained():
                fate.who, fate.before = event.who, fate.before or event.before
            case e.Slain() | e.Fled() | e.Befell():
                fate.who = event.who
    return list(found.values())


def _goes_without_saying(event: KnownEvent, current: Outcome, *, round_ends: bool) -> bool:
    """A charge is told with its blow, and is over with its round."""
    if isinstance(event, e.EffectBegan) and event.effect.name == "charging":
        return any(isinstance(part, Blow) and part.charged for part in current.parts)
    return round_ends and isinstance(event, e.EffectEnded) and event.name == "charging"


def _outcome_begun(event: KnownEvent, current: Outcome) -> Outcome | None:
    match event:
        case e.Attacked(who) | e.Moved(who) | e.FoundNoRoom(who) | e.Drew(who):  # steps of one turn
            return None if current.actor and current.actor.id == who.id else Outcome(who)
        case e.Used(who) if current.parts and _is_declaration(current.parts[-1], who):
            current.parts.pop()  # there was no wait to tell of
            return None
        case e.Used() | e.Declared() | e.Tended() | e.StanceTaken() | e.MoraleChecked():
            return Outcome(event.who)
        case e.RepairRolled(smith=smith):
            return Outcome(smith)
        case Note() | e.Bled() | e.Regenerated():
            return Outcome(None)
        case e.AmountRolled(title=title, regained=False) if title:
            return Outcome(None)
    return None


def _is_declaration(part: Part, who: Known) -> bool:
    return isinstance(part, e.Declared) and part.who.id == who.id


def _add(event: KnownEvent, parts: list[Part]) -> None:
    last = parts[-1] if parts else None
    if isinstance(event, e.Attacked):
        parts.append(Blow(event.target, [event], event))
    elif isinstance(event, e.Used):
        parts.append(Casting(event.who, [event]))
    elif isinstance(event, e.AmountRolled) and len(event.subjects) == 1:
        parts.append(Result(event.subjects[0], [event]))
    elif isinstance(event, e.Healed) and isinstance(last, e.Tended):
        parts[-1] = Bandage(event.who, [event], last.who)
    elif isinstance(event, e.Healed) and isinstance(last, Bandage):
        parts.append(Bandage(event.who, [event], last.binder))
    elif isinstance(event, (*_BEFALLING, e.Saved, e.ArmorEaten)):
        parts.append(Result(event.who, [event]))
    elif not isinstance(event, e.InitiativeRolled):
        parts.append(event)
    elif event.slots and isinstance(last, Initiative):
        last.events.append(event)
    elif event.slots:
        parts.append(Initiative([event]))


def _carries_on(event: KnownEvent, result: Result) -> bool:
    if isinstance(result, Casting):
        return isinstance(event, e.AmountRolled) and not event.title and len(event.subjects) > 1
    if isinstance(event, _BEFALLING):
        return event.who.id == result.target.id
    if isinstance(event, e.Saved):  # against what has just been rolled, or what the blow has brought
        follows = isinstance(result, Blow) or isinstance(result.events[-1], e.AmountRolled)
        return follows and event.who.id == result.target.id
    if isinstance(event, e.AmountRolled):
        return not event.title and [one.id for one in event.subjects] == [result.target.id]
    return isinstance(event, e.Fumbled | e.WeaponTested)
