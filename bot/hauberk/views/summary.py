"""A crowd's news in brief: the caller's act in full, what befell each character, and the rest grouped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from hauberk.markup import bold, counted, escape, lines
from hauberk.views.narration import Clause, changes, clauses, heading, paragraph, sentence, tell, wounds
from hauberk.views.outcomes import (
    Bandage,
    Blow,
    Casting,
    Fate,
    Initiative,
    Outcome,
    Part,
    Result,
    Round,
    events_of,
    fates,
)
from hauberk.views.vitals import health, health_left, ranged
from hauberk.visibility import KnownEvent, Note
from hauberk_rules import events as e
from hauberk_rules.data.armor import SHIELD
from hauberk_rules.model.items import Piece

# Up to so many are told in full.
_FEW_TARGETS, _FEW_BLOWS, _FEW_OWN_BLOWS, _FEW_IN_ORDER = 2, 3, 8, 4

_MOST_BLOWS = 24  # that are named, on one target in one line
_MINOR = ("failed to save", "unaffected")  # worth telling only if nothing else came of it


def summarize(rounds: list[Round]) -> str | None:
    """Nothing, if there is so little that it is all to be told in full."""
    own = _own_act(rounds[0].outcomes)
    rest = [part for each in rounds for act in each.outcomes if act is not own for part in act.parts]
    crowded = _is_crowd(rest, _FEW_BLOWS)
    own_crowded = own is not None and _is_crowd(own.parts, _FEW_OWN_BLOWS)
    if not (crowded or own_crowded or any(map(_is_long_order, rest))):
        return None
    told: list[str] = []
    for each in rounds:
        told += map(paragraph, heading(each))
        for alone, run in groupby(each.outcomes, lambda act: _stands_alone(act, own)):
            parts = [part for act in run for part in act.parts]
            is_own = alone == id(own)
            if is_own and own_crowded:
                blows = [at for at, part in enumerate(parts, 1) if isinstance(part, Blow)]
                end = blows[-1] if 0 < len(blows) <= _FEW_OWN_BLOWS else 0
                told += map(paragraph, parts[:end])
                parts = parts[end:]
            if own_crowded if is_own else crowded:
                told += _grouped(parts, with_dice=is_own or not (each.number or own))
            else:
                told += (tell(part).text if _is_long_order(part) else paragraph(part) for part in parts)
    return lines(*told)


def _own_act(outcomes: list[Outcome]) -> Outcome | None:
    """The first act is the caller's, unless it is one of several that a side makes together, or on auto."""
    acts = [(act, act.actor.state) for act in outcomes if act.actor and act.parts]
    if len(acts) > 1:
        (first, one), (second, other) = acts[:2]
        attacks = all(any(isinstance(part, Blow) for part in act.parts) for act in (first, second))
        if (attacks or one.auto) and (one.side, one.auto) == (other.side, other.auto):
            return None
    return acts[0][0] if acts else None


def _stands_alone(act: Outcome, own: Outcome | None) -> int | None:
    """A key that keeps a cause with what came of it. The other acts between such are told together."""
    causes = (Casting, Note, e.MoraleChecked, e.AmountRolled, Initiative)
    return id(act) if act is own or any(isinstance(part, causes) for part in act.parts) else None


def _is_crowd(parts: list[Part], few_blows: int) -> bool:
    blows = sum(isinstance(part, Blow) for part in parts)
    return blows > few_blows or sum(map(_is_groupable, parts)) - blows > _FEW_TARGETS + (blows > 0)


def _is_long_order(part: Part) -> bool:
    return isinstance(part, Initiative) and len(part.events) > _FEW_IN_ORDER


def _is_groupable(part: Part) -> bool:
    if isinstance(part, Result | Initiative):
        return not isinstance(part, Casting | Bandage | Initiative)
    return isinstance(part, e.Bled | e.Fled) or _word(part) is not None


def _grouped(parts: list[Part], *, with_dice: bool) -> Iterator[str]:
    """What cannot be grouped is told before the rest or after it, as it came."""
    start = next((at for at, part in enumerate(parts) if _is_groupable(part)), len(parts))
    for part in parts[:start]:
        yield paragraph(part) if with_dice and not _is_long_order(part) else tell(part).text
    blows = [part for part in parts if isinstance(part, Blow)]
    if len(charging := {blow.attack.who.name: None for blow in blows if blow.charged}) > 1:
        yield f"{ranged(charging)} charge"
    hits = [blow for blow in blows if blow.landed]
    named = {blow.target.id for blow in hits if _is_named(blow)}
    unnamed = [blow for blow in hits if blow.target.id not in named]
    yield from map(_hits, _by_target(blow for blow in hits if blow.target.id in named))
    yield from map(_parries, _by_target(blow for blow in blows if blow.parried))
    if unnamed:
        yield f"{_attackers(unnamed, 'hits', 'hit')} {ranged(blow.target.name for blow in unnamed)}"
    yield from _misses(blows)
    set_off = [part for part in parts[start:] if isinstance(part, e.SetOff)]
    yield from dict.fromkeys(tell(part).text for part in set_off)
    others = [part for part in parts if _is_groupable(part) and not isinstance(part, Blow)]
    yield from (tell(part).text for part in others if _has_figures(part))
    yield from _alike(fates(events_of([*unnamed, *(part for part in others if not _has_figures(part))])))
    yield from (
        tell(part).text for part in parts[start:] if not (_is_groupable(part) or isinstance(part, e.SetOff))
    )


# Blows


def _is_named(blow: Blow) -> bool:
    return not (blow.target.monster and blow.attack.who.monster) or _special(blow) is not None


def _special(blow: Blow) -> str | None:
    for event in blow.events:
        if isinstance(event, e.CriticalChecked) and event.critical:
            return "a **critical**"
        if isinstance(event, e.ArmorBypassed):
            return "**bypassing armor**"
    return None


def _by_target(blows: Iterable[Blow]) -> list[list[Blow]]:
    """Characters first."""
    found: dict[str, list[Blow]] = defaultdict(list)
    for blow in blows:
        found[blow.target.id].append(blow)
    return sorted(found.values(), key=lambda taken: taken[0].target.monster)


def _attackers(blows: list[Blow], one: str, several: str) -> str:
    names = {blow.attack.who.name: None for blow in blows}
    if len(names) > 1:
        return f"{ranged(names)} {several}"
    return f"{ranged(names)} {'charges and ' if blows[0].charged else ''}{one}"


def _hits(blows: list[Blow]) -> str:
    """Who hit one target for how much, and the sum of it."""
    events = list(events_of(blows))
    # A drain or a rider's damage would leave the sum at odds with the blows.
    uneven = any(isinstance(event, e.Drained | e.AmountRolled) for event in events)
    if len(blows) == 1 or (uneven and len(blows) <= _FEW_OWN_BLOWS):
        return lines(*(tell(blow).text for blow in blows))
    shown = blows if len(blows) <= _MOST_BLOWS else sorted(blows, key=lambda blow: not _special(blow))
    sizes: dict[str, list[str]] = defaultdict(list)
    for blow in shown[:_MOST_BLOWS]:
        sizes[blow.attack.who.name].append(_size(blow))
    alike: dict[str, list[str]] = defaultdict(list)
    for name, each in sizes.items():
        alike[_for(each)].append(name)
    struck = [
        f"{ranged(names, _MOST_BLOWS)}{size}{' each' if size and names[1:] else ''}"
        for size, names in alike.items()
    ]
    if len(blows) > _MOST_BLOWS:
        struck.append(f"and {counted(len(blows) - _MOST_BLOWS, 'more blow')}")
    between = ", " if len(alike) == len(sizes) else "; "
    opening = f"{bold(blows[0].target.name)} is hit by {between.join(struck)}"
    said = _armor([event for event in events if isinstance(event, e.ArmorStruck)])
    if wounded := [event for event in events if isinstance(event, e.Wounded)]:
        said.append(wounds(wounded[0].before, wounded[-1].who, struck=False))
    summed = (e.Wounded, e.ArmorStruck, e.CriticalChecked, e.ArmorBypassed, e.DamageChanged)
    moot = (e.EffectBegan, e.NoEffect) if wounded and wounded[-1].who.dead else ()
    riders = {
        clause._replace(working=""): None
        for blow in shown[:_MOST_BLOWS]
        for event, clause in zip(blow.events, clauses(blow), strict=True)
        if not isinstance(event, summed + moot)
    }
    return sentence(opening, [*said, *riders])


def _for(sizes: list[str]) -> str:
    """Hits that roll no damage, such as a touch or one on an image, are only counted."""
    rolled = " + ".join(filter(None, sizes))
    times = "" if all(sizes) or len(sizes) == 1 else " twice" if len(sizes) == 2 else f" {len(sizes)} times"
    return times + (f" for {rolled}" if rolled else "")


def _size(blow: Blow) -> str:
    sizes = (f"**{event.total}**" for event in blow.events if isinstance(event, e.DamageRolled))
    special = _special(blow)
    size = next(sizes, "")
    return f"{size} ({special})" if size and special else size


def _armor(struck: Iterable[e.ArmorStruck[object, object]]) -> list[Clause]:
    stopped: dict[str, int] = defaultdict(int)
    ruined = []
    for event in struck:
        if isinstance(event.before, Piece) and isinstance(event.after, Piece):
            stopped[SHIELD if event.after.place == SHIELD else "armor"] += event.stopped
            if event.before.usable and not event.after.usable:
                ruined.append(Clause(f"{escape(event.before.name)} **ruined**"))
    return [Clause(f"{what} stops {total}") for what, total in stopped.items() if total] + ruined


def _parries(blows: list[Blow]) -> str:
    """The last one says how the shield is left."""
    attackers = ranged(blow.attack.who.name for blow in blows)
    if len({blow.attack.who.id for blow in blows}) < len(blows):
        attackers = f"{len(blows)} blows from {attackers}"
    return sentence(f"{bold(blows[0].target.name)} parries {attackers}", clauses(blows[-1]))


def _misses(blows: list[Blow]) -> Iterator[str]:
    """A character's fumble, or one that harms a weapon, is named. Then whoever missed with every blow."""
    told = {blow.attack.who.id for blow in blows if blow.attack.roll.success}
    for blow in blows:
        last = blow.events[-1]
        harmed = isinstance(last, e.WeaponTested) and last.harm != "none"
        if harmed or (isinstance(last, e.Fumbled | e.WeaponTested) and not last.who.monster):
            told.add(blow.attack.who.id)
            yield tell(blow).text
    if missed := [blow for blow in blows if blow.attack.who.id not in told]:
        yield _attackers(missed, "misses", "miss")


# Fates


def _has_figures(part: Part) -> bool:
    """Whether it changes a character's points or gear, and so has a line of its own."""
    changing = (e.Wounded, e.Healed, e.Bled, e.Regenerated, e.Drained, e.Slain, e.ArmorEaten)
    return any(isinstance(event, changing) and not event.who.monster for event in events_of([part]))


def _alike(every: list[Fate]) -> Iterator[str]:
    """Characters first, and the worst hurt first."""
    alike: dict[str, list[str]] = defaultdict(list)
    for fate in sorted(every, key=lambda fate: (fate.who.monster, health_left(fate.who))):
        who = fate.who
        figures = [] if who.gone else changes(fate.before or who, who)
        if verdict := _verdict(fate):
            alike[verdict].append(f"{who.name} ({', '.join(figures)})" if figures else who.name)
    for verdict, names in alike.items():
        yield f"{bold(verdict[:1].upper() + verdict[1:])}: {ranged(names, 25)}"


def _verdict(fate: Fate) -> str:
    who = fate.who
    if who.gone:
        return who.status
    words = list(dict.fromkeys(filter(None, map(_word, fate.events))))
    for word in _MINOR:
        if word in words and (fate.before or len(words) > 1):
            words.remove(word)
    if fate.before and health(fate.before) == health(who):
        words.append(f"still {health(who)}")
    elif fate.before:
        words.append(f"now {health(who)}" if words else health(who))
    return ", ".join(words)


def _word(event: KnownEvent) -> str | None:
    """What those who fared alike are listed under."""
    match event:
        case e.EffectBegan(effect=effect):
            return effect.name
        case e.EffectEnded(name=name):
            return f"no longer {name}"
        case e.Saved(roll=roll):
            return "saved" if roll.success else "failed to save"
        case e.NoEffect():
            return "unaffected"
        case e.Resisted(d100=d100, percent=percent) if d100 <= percent:
            return "resisted"
        case e.Healed(who, was) | e.Regenerated(who, was):
            return "up again" if who.status == "up" != was.status else "healed"
        case e.Drained():
            return "drained"
        case e.Moved(how="close-in"):
            return "closed in"
        case e.Shown():
            return "out of hiding"
        case e.FoundNoRoom():
            return "found no room"
        case e.Drew(weapon=weapon):
            return f"changed to the {weapon.name}"
        case e.KeptOut(poison=True):
            return "poison kept out"
        case e.ArmorEaten(after=after):
            return f"{after.name} {'eaten away' if after.usable else 'ruined'}"
    return None
