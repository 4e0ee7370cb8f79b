"""What an undo has put back."""

from collections.abc import Iterable, Iterator

from hauberk.markup import bold, escape, lines
from hauberk.storage.documents import Change
from hauberk.viewer.glimpse import Glimpse
from hauberk.viewer.viewer import Viewer
from hauberk.views.vitals import spell_slots, weapon_wear
from hauberk.views.words import health, ranged, soundness
from hauberk_rules.acts.casting import uses_left
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.gear.armor import BODY, SHIELD
from hauberk_rules.house.rules import House
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

_MOST_LINES, _MOST_PARTS = 6, 6


def restored(viewer: Viewer, house: House, changes: Iterable[Change]) -> str:
    """How each now stands, in whatever has changed. Those of whom the same is said share a line."""
    alike: dict[str, list[str]] = {}
    for change in sorted((it for it in changes if it.kind == "combatant"), key=_characters_first):
        states = [one for one in (change.before, change.after) if one]
        if not viewer.sees(*states):
            continue
        if len(states) == 1:
            told = "back" if change.before else "gone"
        else:
            now, was = map(viewer.combatant, states)
            told = _cut(list(_differences(RULESETS[now.ruleset](house), now, was)))
        if told:
            alike.setdefault(told, []).append(states[0].name)
    groups = list(alike.items())
    others = sum(len(names) for _, names in groups[_MOST_LINES:])
    return lines(
        *(f"**{ranged(names)}**: {told}" for told, names in groups[:_MOST_LINES]),
        f"-# … and {others} more" if others else None,
    )


def _characters_first(change: Change) -> tuple[bool, int]:
    who = change.before or change.after
    return who.monster, who.bout.seat


def _cut(parts: list[str]) -> str:
    rest = f" and {len(parts) - _MOST_PARTS} more" * (len(parts) > _MOST_PARTS)
    return ", ".join(parts[:_MOST_PARTS]) + rest


def _differences(rules: Ruleset, now: Combatant, was: Combatant) -> Iterator[str]:
    yield from _health(now, was)
    if now.bout.channel != was.bout.channel:
        yield "back in the fight" if now.bout.channel else "out of the fight"
    effects, earlier = ({effect.name: None for effect in one.bout.effects} for one in (now, was))
    yield from (f"{escape(name)} again" for name in effects if name not in earlier)
    yield from (f"no longer {escape(name)}" for name in earlier if name not in effects)
    if isinstance(now, Glimpse):
        yield from (f"{_place(it.place)} {soundness(it)}" for it in now.worn if it not in was.worn)
        return
    if (slots := spell_slots(rules, now)) and slots != spell_slots(rules, was):
        yield f"slots {slots}"
    spent = uses_left(was)
    yield from (
        f"{escape(name)} {left} left" for name, left in uses_left(now).items() if left != spent.get(name)
    )
    for piece in now.worn:
        if piece not in was.worn:
            yield _place(piece.place) + f" {piece.points}/{piece.max}" * rules.gear_wears
    wear = {arm.name: weapon_wear(arm) for arm in was.weapons}
    for arm in now.weapons:
        if arm.name not in wear:
            yield f"has the {escape(arm.name)}"
        elif weapon_wear(arm) != wear[arm.name]:
            yield f"{escape(arm.name)} ({', '.join(weapon_wear(arm)) or 'sound'})"


def _health(now: Combatant, was: Combatant) -> Iterator[str]:
    if was.dead and not now.dead:
        yield bold("alive")
    if isinstance(now, Glimpse):
        if health(now) != health(was):
            yield health(now)
        return
    if (now.hp, now.max_hp) != (was.hp, was.max_hp):
        yield f"{now.hp}/{now.max_hp} hp"
    if now.ep != was.ep:
        yield f"{now.ep}/{now.max_ep} EP"
    if now.status != was.status and not (was.dead and now.status == "up"):
        yield now.status
    if now.bout.bleeding and not was.bout.bleeding:
        yield "bleeding"


def _place(place: str) -> str:
    return place if place == SHIELD else "armor" if place == BODY else f"{escape(place)} armor"
