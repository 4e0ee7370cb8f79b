"""From initiative dice to slots."""

from collections.abc import Iterable

from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.events import InitiativeRolled
from hauberk_rules.ruleset import Timing
from hauberk_rules.scene import Scene
from hauberk_rules.turns.encounter import Encounter, Intent, Slot


def roll_initiative(
    scene: Scene, encounter: Encounter, combatants: Iterable[Combatant]
) -> tuple[list[Slot], dict[str, int]]:
    """Give slots to those who are up, and return them with all the round's dice.

    Only those who have neither a die nor a typed total roll. Whoever has an intent keeps to one slot.
    """
    rules, faces, slots = scene.rules, dict(encounter.faces), []
    intents = {slot.who: slot.intent for slot in encounter.slots if slot.intent}
    for combatant in combatants:
        if combatant.status != "up":
            continue
        d10, total = None, encounter.totals.get(combatant.id)
        if total is None:
            key = rules.initiative_key(combatant)
            d10 = faces[key] = faces.get(key) or scene.dice(10)
            total = rules.initiative(combatant, d10)
        intent, timings = intents.get(combatant.id), _timings(scene, combatant, total, encounter.round)
        own = []
        for nth, timing in enumerate(timings[:1] if intent else timings):
            own.append(slot_at(timing, combatant, nth, intent))
        scene.tell(InitiativeRolled(combatant, d10, own))
        slots += own
    return slots, faces


def _timings(scene: Scene, who: Combatant, total: int, round_: int) -> list[Timing]:
    if not who.bout.effects:
        return scene.rules.timings(who, total, round_)
    if who.marked("even rounds only"):  # in which it lives through its own rounds at half the pace
        timings = [] if round_ % 2 else scene.rules.timings(who, total, round_ // 2)
    else:
        timings = scene.rules.timings(who, total, round_)
    return [timing for timing in timings for _ in range(2 if who.marked("double slots") else 1)]


def initiative_die(scene: Scene, encounter: Encounter, combatant: Combatant) -> int:
    """The d10 that was rolled this round, or the one that a typed total implies."""
    if combatant.id in encounter.totals:
        return encounter.totals[combatant.id] - scene.rules.initiative(combatant, 0)
    return encounter.faces.get(scene.rules.initiative_key(combatant), 0)


def slot_at(timing: Timing, owner: Combatant, nth: int = 0, intent: Intent | None = None) -> Slot:
    return Slot((*timing.rank, owner.bout.seat, nth), owner.id, nth, timing.count, intent)
