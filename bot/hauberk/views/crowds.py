"""What befell a crowd, grouped by outcome. The working is left to the log."""

from collections import defaultdict
from dataclasses import dataclass, field

from hauberk.markup import bold, counted, escape, lines
from hauberk.viewer.glimpse import Glimpse
from hauberk.viewer.note import News, Note
from hauberk.views.narration import narrate
from hauberk.views.words import health, ranged
from hauberk_rules import events as e
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.records import replace

_ROOM = 600  # characters, within which everything is told in full
_FEW = 3

# These are told as they always are, before the outcomes or after them.
_CAUSES = (Note, e.Shown, e.Renamed, e.StanceTaken, e.Declared, e.TurningRolled, e.MoraleChecked)
_RESULTS = (e.Spoiled, e.LeftAuto, e.SideFell)


def is_crowd(news: list[News]) -> bool:
    return len({event.who.id for event in news if isinstance(event, e.AboutOne)}) > _FEW


def fills_a_screen(news: list[News], told: str) -> bool:
    return len(told) > _ROOM or sum(isinstance(event, e.Fled) for event in news) > _FEW


def summarize(news: list[News]) -> str:
    rounds: list[list[News]] = [[]]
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
        if self.who.bout.bleeding:
            return "down and bleeding"
        state = health(self.who) if isinstance(self.who, Glimpse) or self._changes else "no wound"
        return ", ".join([*([state] if self.before else []), *self.fates])

    @property
    def name(self) -> str:
        figures = [*self._changes, *[f"−{self.wear} armor"] * bool(self.wear)]
        known = figures and not isinstance(self.who, Glimpse)
        return f"{self.who.name} ({', '.join(figures)})" if known else self.who.name

    @property
    def _changes(self) -> list[str]:
        who, before = self.who, self.before or self.who
        pools = (("hp", before.hp, who.hp), ("EP", before.ep, who.ep))
        return [f"{was}→{now} {pool}" for pool, was, now in pools if was != now]


def _round(news: list[News]) -> str:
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


def _is_cause(event: News) -> bool:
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


def _blows(news: list[News]) -> list[str]:
    """One line for each side that attacked."""
    sides: dict[str, list[e.Attacked]] = defaultdict(list)
    landed: dict[str, int] = defaultdict(int)
    for event in news:
        if isinstance(event, e.Attacked):
            sides[event.who.bout.side].append(event)
            landed[event.who.bout.side] += event.roll.success
        elif isinstance(event, e.ParryRolled):
            landed[event.attacker.bout.side] -= event.roll.success
    return [
        f"⚔️ **{ranged((blow.who.name for blow in blows), 6)}** against "
        f"{ranged((blow.target.name for blow in blows), 6)}: "
        f"{landed[side]} of {counted(len(blows), 'blow')} landed"
        for side, blows in sides.items()
    ]


def _outcomes(news: list[News]) -> list[str]:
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
                "up again" if risen else "bound" if before.bout.bleeding and who.hp == before.hp else "healed"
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
