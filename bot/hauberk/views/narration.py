"""Outcomes in words: in full, roll by roll, or in brief for a crowd."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, assert_never

from hauberk.markup import bold, counted, escape, lines
from hauberk.views.dice import amount, bracket, brief, d20, signed
from hauberk.views.outcomes import Blow, Fate, Initiative, Part, Result, Round, events_of, fates, fold
from hauberk.views.vitals import health, health_left, ranged
from hauberk.visibility import Known, KnownArmor, KnownEvent, Note, PublicArmor, PublicMonster
from hauberk_rules import events as e
from hauberk_rules.language.traits import figures_of
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant, Effect
from hauberk_rules.model.items import Piece

_SCREEN = 600  # characters, within which everything is told in full
_FEW = 3


class Narration:
    """Some news, whole for the log and brief for the channel. A crowd's whole may stop past `enough`."""

    def __init__(self, news: list[KnownEvent], enough: int) -> None:
        attackers = {event.who.id for event in news if isinstance(event, e.Attacked)}
        crowd = len({event.who.id for event in news if isinstance(event, e.AboutOne)}) > _FEW
        rout = sum(isinstance(event, e.Fled) for event in news) > _FEW
        self._rounds = fold(news)
        self.whole = narrate(self._rounds, compact=len(attackers) > 1, enough=enough if crowd else None)
        self._brief = None if crowd and (rout or len(self.whole) > _SCREEN) else self.whole

    @property  # before Python 3.12, a cached_property in a thread would hold up every other report
    def brief(self) -> str:
        if self._brief is None:
            self._brief = summarize(self._rounds)
        return self._brief


def narrate(rounds: list[Round], *, compact: bool = False, enough: int | None = None) -> str:
    """A paragraph for each part. A compact one has one line, and one of small print."""
    return _paragraphs((part for each in rounds for part in (*_heading(each), *each.parts)), compact, enough)


def summarize(rounds: list[Round]) -> str:
    """For each round: what was done, how many blows landed, and those who fared alike on one line."""
    return lines(*map(_summary, rounds))


# In full


class _Clause(NamedTuple):
    text: str
    then: str = ", "  # what joins the next clause to it
    joiner: str | None = None  # what joins it to the last, whatever that asked for


_NEW_LINE = "\n"
_NAMING = (e.Attacked, e.Saved, e.ArmorEaten, e.EffectBegan)  # as a result's first words, these say whose

_HARM = {
    "broken": "**it breaks**",
    "hit": "**a lasting −1 to hit**",
    "damage": "**a lasting −1 damage**",
    "none": "no harm",
}


def _heading(round_: Round) -> list[Part]:
    return [e.RoundBegan(round_.number)] if round_.number else []


def _paragraphs(parts: Iterable[Part], compact: bool = False, enough: int | None = None) -> str:
    written, length = [], 0
    for part in parts:
        if isinstance(part, Result):
            clause = _Clause("".join(_result(part, compact)))
        elif isinstance(part, Initiative):
            clause = _Clause(
                f"Initiative: {', '.join(_clause(roll).text for roll in _in_order(part.events))}"
            )
        else:
            clause = _clause(part)
        written += [clause.joiner or _NEW_LINE, clause.text]
        length += len(clause.text)
        if enough and length > enough:
            break
    return "".join(written[1:])


def _result(result: Result, compact: bool) -> Iterator[str]:
    if not isinstance(result.events[0], _NAMING):
        yield f"{bold(result.target.name)}: "
    parried = isinstance(result, Blow) and result.parried
    last, then, new_line = None, "", "\n-# " if compact else _NEW_LINE
    for event in result.events:
        clause = _clause(event, last, parried)
        if last and clause.joiner == _NEW_LINE:
            yield new_line
            new_line = " · " if compact else _NEW_LINE
        elif last:
            yield clause.joiner or then
        yield clause.text
        last, then = event, clause.then


def _clause(event: KnownEvent, last: KnownEvent | None = None, parried: bool = False) -> _Clause:
    """The words for any event. `last` is the one before it in the same result."""
    match event:
        # Blows
        case e.Attacked(roll=roll):
            return _Clause(_attack(event, "strikes at" if parried else "hits" if roll.success else "misses"))
        case e.Located(_, location, d10):
            return _line(f"{location.replace('-', ' ').capitalize()} ({f'd10 {d10}' if d10 else 'aimed'})")
        case e.DamageRolled():
            return _Clause(_damage(event), ": ", None if isinstance(last, e.Located) else _NEW_LINE)
        case e.CriticalChecked(_, critical, d100):
            return _Clause(("**critical**" if critical else "no critical") + _d100(d100))
        case e.ParryRolled(who, _, roll):
            return _line(f"{escape(who.name)} {'parries' if roll.success else 'fails to parry'}: {d20(roll)}")
        case e.ParryDenied(_, why):
            return _line(f"No parry: {escape(why)}")
        case e.ArmorBypassed(_, margin, why):
            return _line(f"**Armor bypassed**: {why} does so when it hits by {margin} or more")
        case e.Fumbled(weapon=weapon, breaks_at=breaks_at):
            count = f"{weapon.fumbles}{f' of {breaks_at}' if breaks_at else ''}"
            return _line("**Fumble**" + ("" if weapon.natural else f" {count} on the {escape(weapon.name)}"))
        case e.WeaponTested(d6=d6, harm=harm):
            return _Clause(f"{_HARM[harm]} (d6 {d6})")

        # Harm and healing
        case e.AmountRolled(_, title, roll, unit):
            return _Clause((f"{bold(title)}: " if title else "") + amount(roll, unit), ": ")
        case e.Saved(who, against, roll):
            verb = "saves" if roll.success else "fails to save"
            return _Clause(f"{bold(who.name)} {verb} against {against}: {d20(roll)}", "; ")
        case e.ItemSaved(_, piece, _, roll):
            verb = "saves" if roll.success else "fails its save"
            return _Clause(f"{escape(piece.model)} {verb}: {d20(roll)}", "; ")
        case e.ArmorStruck(after=PublicArmor(soundness=soundness)) if isinstance(last, e.ItemSaved):
            return _Clause(f"and looks {soundness}", "; ", ", ")
        case e.ArmorStruck(_, before, after, stopped):
            return _Clause(_struck(before, after, stopped))
        case e.ArmorEaten(who, before, after, d100):
            return _Clause(f"{bold(who.name)}'s {escape(before.name)} {_eaten(before, after, d100)}")
        case e.Wounded(who, was):
            return _Clause(_wounds(was, who, f"{escape(who.name)} is " if last else ""))
        case e.NoEffect(who, why):
            verdict = "no other effect" if isinstance(last, e.Wounded) else "**no effect**"
            return _Clause(f"{verdict} ({escape(who.name)} {escape(why)})" if why else verdict)
        case e.Resisted(_, d100, percent):
            verb = "**resists**" if d100 <= percent else "fails to resist"
            return _Clause(f"{verb} (d100 {d100}, against {percent}%)", "; ")
        case e.DamageChanged(_, total, type_, doubled):
            return _Clause(f"{'doubled' if doubled else 'halved'} to {total} as {type_}")
        case e.KeptOut(_, by, poison):
            threat = "the poison" if poison else "something worse"
            return _Clause(f"**the {escape(by)} keeps out {threat}**" if by else f"no wound lets in {threat}")
        case e.Drained(who, was):
            return _Clause(_drained(was, who))
        case e.Slain():
            return _Clause("**dead**")
        case e.EffectBegan(who, effect, rounds):
            return _Clause(("" if last else f"{bold(who.name)} is ") + _effect(effect, rounds))
        case e.EffectEnded(who, name):
            return _about(who, f"is no longer {escape(name)}")
        case e.Tended(who):
            return _about(who, "binds wounds")
        case e.Healed(who, was):
            return _Clause(f"{bold(who.name)}: {_healing(was, who)}")
        case e.Regenerated(who, was):
            return _Clause(f"{bold(who.name)}'s wounds close: {_healing(was, who)}")
        case e.Bled(who, was):
            lost = "".join(f" ({old} → {new} {pool})" for pool, (old, new) in _changes(was, who).items())
            return _about(who, f"bleeds{lost}{' and **dies**' if who.dead else ''}")
        case e.RepairRolled():
            return _Clause(_repair(event))

        # Magic and morale
        case e.Used(who, name, spell, left):
            used = f"✨ {bold(who.name)} {'casts' if spell else 'uses'} {bold(name)}"
            return _Clause(lines(used, left and f"-# Left to the GM: {escape(left)}"))
        case e.Spoiled(who):
            return _Clause(f"{bold(who.name)}'s **spell is spoiled**")
        case e.TurningRolled(_, face):
            return _Clause(f"d20 {face}", joiner=": ")
        case e.MoraleChecked(who, roll, rating, held, several):
            whose = escape(who.name) + (" and its kind" if several else "")
            rolled = f"{roll.total} ({brief(roll)}){'' if rating is None else f', against {rating}'}"
            return _Clause(f"Morale {'holds' if held else '**breaks**'} for {whose}: {rolled}")
        case e.Fled(who):
            return _about(who, "flees")

        # Turns
        case e.SideFell(who):
            return _Clause(f"🏁 **Nobody is left standing on the side “{escape(who.state.side)}”.**")
        case e.RoundBegan(number):
            return _Clause(f"### Round {number}")
        case e.InitiativeRolled(_, d10):
            return _Clause(f"{_counts(event)} ({f'd10 {d10}' if d10 else 'typed'})")
        case e.StanceTaken(who, stance, at_once):
            return _about(who, f"takes the stance **{stance}**{'' if at_once else ' from next round'}")
        case e.Declared(who, intent, at):
            return _about(who, f"readies {escape(intent.name)}, which comes at {at}")
        case e.LeftAuto(who):
            return _about(who, "is badly hurt, and comes off auto")
        case e.Shown(who):
            return _about(who, "comes out of hiding")
        case e.Renamed(who):
            return _Clause(f"The monster of the same name is now {bold(who.name)}")
        case Note(text):
            return _Clause(text)
    assert_never(event)


def _line(text: str) -> _Clause:
    return _Clause(text, joiner=_NEW_LINE)


def _about(who: Known, text: str) -> _Clause:
    return _Clause(f"{bold(who.name)} {text}")


def _d100(face: int | None) -> str:
    return f" (d100 {face})" if face else ""


def _attack(event: e.Attacked[Known], verb: str) -> str:
    weapon = event.weapon.name
    article = "a thrown" if event.thrown else "an" if weapon[:1].lower() in "aeiou" else "a"
    means = f" with {article} {escape(weapon)}" if weapon else ""
    flank = f" on the {event.facing.replace('-', ' ')}" if event.facing.endswith("side") else ""
    return f"{bold(event.who.name)} {verb} {bold(event.target.name)}{flank}{means}: {d20(event.roll)}"


def _damage(event: e.DamageRolled[Known]) -> str:
    if event.dice is None:
        return f"{event.total} damage"
    shown = f"{event.dice} typed" if isinstance(event.dice, int) else brief(event.dice)
    return f"{event.total} damage {bracket(shown, event.modifiers)}"


def _struck(before: KnownArmor, after: KnownArmor, stopped: int) -> str:
    if isinstance(after, PublicArmor):
        return f"its {escape(before.model)} is struck ({after.soundness})"
    return f"{escape(before.model)} stops {stopped or 'nothing'}{_wear(before, after)}"


def _eaten(before: KnownArmor, after: KnownArmor, d100: int | None) -> str:
    if not after.usable:
        return f"**is ruined**{_d100(d100)}"
    return ("escapes" if d100 and after == before else "is eaten away") + _wear(before, after) + _d100(d100)


def _wear(before: KnownArmor, after: KnownArmor) -> str:
    if isinstance(before, PublicArmor) or isinstance(after, PublicArmor) or after == before:
        return ""
    return f" ({before.points} → {after.points} points{'' if after.usable else ', **ruined**'})"


def _changes(before: Known, after: Known, hp: str = "hp", ep: str = "EP") -> dict[str, tuple[int, int]]:
    """The pools that are known to have changed, under these names, each as it was and is."""
    if isinstance(before, PublicMonster) or isinstance(after, PublicMonster):
        return {}
    pools = {hp: (before.hp, after.hp), ep: (before.ep, after.ep)}
    return {pool: (was, now) for pool, (was, now) in pools.items() if was != now}


def _wounds(before: Known, after: Known, subject: str) -> str:
    changes = reversed(_changes(before, after, "hit points", "evasion").items())
    told = [f"{was - now} off {pool} ({was} → {now})" for pool, (was, now) in changes]
    if isinstance(after, PublicMonster) or after.status != before.status:
        told.append(subject + (health(after) if after.status == "up" else f"**{after.status}**"))
    return ", ".join(told) or "no harm done"


def _drained(before: Known, after: Known) -> str:
    if after.dead:
        return "**drained** of life, **dead**"
    figures = f" to level {after.level}, {after.hp}/{after.max_hp} hp" if isinstance(after, Combatant) else ""
    return f"**drained**{figures}" + (f", **{after.status}**" if after.status != before.status else "")


def _healing(before: Known, after: Known) -> str:
    changes = _changes(before, after, "hit points", "evasion points")
    told = [f"{was} → {now} {pool}" for pool, (was, now) in changes.items()]
    if isinstance(after, PublicMonster):
        told.append("still down" if after.status == "down" else health(after))
    if before.status != after.status:
        told.append("**up again**")
    elif before.state.bleeding and not after.state.bleeding:
        told.append("**wounds bound**")
    return ", ".join(told) or "no change"


_MARKS = {
    "no turns": "loses turns", "helpless": "helpless", "no attacks": "no attacks", "no spells": "no spells",
    "double slots": "acts twice from next round", "even rounds only": "acts in even rounds",
}  # fmt: skip


def _effect(effect: Effect, rounds: int | None) -> str:
    sizes = figures_of(effect).items()
    terms = [f"{signed(size)} {'to hit' if figure == 'hit' else figure}" for figure, size in sizes]
    terms += [_MARKS[mark] for mark in effect.marks if mark in _MARKS]
    if effect.each_round:
        terms.append(f"{effect.each_round} each round")
    if effect.lasting:
        terms.append("lasting")
    span = f" for {counted(rounds, 'round')}" if rounds else ""
    return bold(effect.name) + span + (f" ({', '.join(terms)})" if terms else "")


def _repair(event: e.RepairRolled[Known]) -> str:
    before, after = event.before, event.after
    whose = "the" if event.smith.id == event.who.id else f"{escape(event.who.name)}'s"
    die = f"d20 {event.natural}{' typed' if event.typed else ''}"
    bonus = f", {signed(event.bonus)} bonus" if event.bonus else ""
    if after == before:
        outcome = "nothing is mended"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        outcome = f"{before.points} → {after.points} points, and its maximum is now {after.max}"
    else:
        outcome = "it is sound again"
    return (
        f"{bold(event.smith.name)} {'fails to repair' if after == before else 'repairs'} "
        f"{whose} {escape(before.name)} ({die}{bonus}, skill {event.smith.repair})\n"
        f"{counted(event.hours, 'hour')}: {outcome}"
    )


def _in_order(rolls: Iterable[e.InitiativeRolled[Known]]) -> list[e.InitiativeRolled[Known]]:
    return sorted(rolls, key=lambda roll: roll.slots[0].rank)


def _counts(roll: e.InitiativeRolled[Known]) -> str:
    return f"{escape(roll.who.name)} on **{' & '.join(str(slot.count) for slot in roll.slots)}**"


# In brief

# These are told in full, before the fates or after them.
_CAUSES = (Note, e.Shown, e.Renamed, e.StanceTaken, e.TurningRolled, e.MoraleChecked)
_AFTERMATH = (e.Spoiled, e.LeftAuto, e.SideFell)

_MINOR = ("failed to save", "saved", "unaffected")  # worth telling only if nothing else came of it
_MOST_IN_ORDER = 20


def _summary(round_: Round) -> str:
    parts = round_.parts
    return lines(
        _paragraphs(_heading(round_)),
        _order([roll for part in parts if isinstance(part, Initiative) for roll in part.events]),
        _paragraphs(_causes(parts)),
        *_tallies(part for part in parts if isinstance(part, Blow)),
        *_alike(fates(filter(_is_notable, events_of(parts)))),
        _paragraphs(part for part in parts if isinstance(part, _AFTERMATH)),
    )


def _order(rolls: list[e.InitiativeRolled[Known]]) -> str | None:
    """Characters by their counts, and the monsters between them by their number."""
    told: list[str] = []
    for monsters, run in groupby(_in_order(rolls), lambda roll: roll.who.monster):
        counts = [_counts(roll) for roll in run]
        told += [counted(len(counts), "monster")] if monsters else counts
    more = ", and more" if len(told) > _MOST_IN_ORDER else ""
    return f"Initiative: {', '.join(told[:_MOST_IN_ORDER])}{more}" if told else None


def _causes(parts: list[Part]) -> Iterator[Part]:
    released = {part.who.id for part in parts if isinstance(part, e.Used | e.Spoiled)}
    for part in parts:
        if isinstance(part, e.Used):
            yield replace(part, left="")
        elif (
            isinstance(part, _CAUSES)
            or (isinstance(part, e.Declared) and part.who.id not in released)
            or (isinstance(part, e.AmountRolled) and len(part.subjects) > 1)
        ):
            yield part


def _tallies(blows: Iterable[Blow]) -> Iterator[str]:
    """One line for each side that attacked."""
    sides: dict[str, list[Blow]] = defaultdict(list)
    for blow in blows:
        sides[blow.attack.who.state.side].append(blow)
    for struck in sides.values():
        yield (
            f"⚔️ **{ranged((blow.attack.who.name for blow in struck), 6)}** against "
            f"{ranged((blow.target.name for blow in struck), 6)}: "
            f"{sum(blow.landed for blow in struck)} of {counted(len(struck), 'blow')} landed"
        )


def _alike(every: list[Fate]) -> Iterator[str]:
    """Characters first, and the worst hurt first."""
    alike: dict[str, list[str]] = defaultdict(list)
    for fate in sorted(every, key=lambda fate: (fate.who.monster, health_left(fate.who))):
        changes = _changes(fate.before or fate.who, fate.who)
        figures = [f"{was}→{now} {pool}" for pool, (was, now) in changes.items()]
        if fate.wear:
            figures.append(f"−{fate.wear} armor")
        if verdict := _verdict(fate, changed=bool(changes)):
            alike[verdict].append(f"{fate.who.name} ({', '.join(figures)})" if figures else fate.who.name)
    for verdict, names in alike.items():
        yield f"{bold(verdict[:1].upper() + verdict[1:])}: {ranged(names, 25)}"


def _verdict(fate: Fate, *, changed: bool) -> str:
    who = fate.who
    words = list(dict.fromkeys(filter(None, map(_word, fate.events))))
    if who.gone:
        return who.status
    if who.state.bleeding:
        return "down and bleeding"
    for word in _MINOR:
        if word in words and (fate.before or len(words) > 1):
            words.remove(word)
    if fate.before:
        words.insert(0, health(who) if changed or isinstance(who, PublicMonster) else "no wound")
    return ", ".join(words) or ("no wound" if fate.wear else "")


def _is_notable(event: KnownEvent) -> bool:
    if isinstance(event, e.ArmorStruck | e.ArmorEaten):
        return not event.who.monster
    return isinstance(event, e.Wounded | e.Bled | e.Slain | e.Fled) or _word(event) is not None


def _word(event: KnownEvent) -> str | None:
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
            if who.status == "up" != was.status:
                return "up again"
            return "bound" if was.state.bleeding and "hp" not in _changes(was, who) else "healed"
        case e.Drained():
            return "drained"
        case e.KeptOut(poison=True):
            return "poison kept out"
        case e.ArmorStruck(who, before, after) | e.ArmorEaten(who, before, after):
            return f"{before.name} ruined" if before.usable and not after.usable and not who.monster else None
        case e.WeaponTested(harm=harm) if harm != "none":
            return "weapon broken" if harm == "broken" else "weapon damaged"
    return None
