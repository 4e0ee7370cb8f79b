"""A whole turn, played by buttons. Each checks again who pressed it, and that its turn has not passed."""

from hauberk.cogs.combat import make_attack, take_stance, use_touch
from hauberk.cogs.gear import change_gear
from hauberk.commands.cog import Cog
from hauberk.commands.report import note, report
from hauberk.markup import bold, escape, lines
from hauberk.reply import Button, Reply, private
from hauberk.table import lookup
from hauberk.table.permissions import controls, may_target
from hauberk.table.table import Table
from hauberk.views import turn
from hauberk.views.eyes import Eyes, health
from hauberk.views.working import signed
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.ruleset import Attack
from hauberk_rules.turns.encounter import Slot
from hauberk_rules.turns.fight import Fight

cog = Cog()

TARGETS_A_PAGE = 15
_SPREAD = "spread"


def pressed_fight(table: Table, id_: str) -> Fight:
    if table.encounter is None or table.encounter.id != id_:
        raise Refusal("That button belongs to a fight that is over.")
    return table.fight


def _turn(table: Table, ticket: str) -> tuple[Slot, Combatant]:
    fight = pressed_fight(table, ticket.partition("/")[0])
    slot = next((slot for slot in fight.encounter.slots if turn.ticket(fight, slot) == ticket), None)
    if slot is None or slot != fight.slot_for(who := fight.combatants[slot.who]):
        raise Refusal(
            "That turn has passed. “My turn” on the board, or /encounter status, shows where things stand."
        )
    if not controls(table, who):
        raise Refusal("That is not your turn to take.")
    return slot, who


def _enemies(table: Table, who: Combatant) -> list[Combatant]:
    """Those standing first. The hidden are never offered."""
    others = (one for one in table.fight.roster if one.bout.side != who.bout.side and not one.bout.hidden)
    return sorted(
        (one for one in others if not one.dead and may_target(table, one)), key=lambda one: one.status != "up"
    )


@cog.button("/encounter status")
async def my_turn(table: Table, id_: str) -> Reply:
    fight = pressed_fight(table, id_)
    who = lookup.actor(table, None)
    if not (slot := fight.slot_for(who)):
        raise Refusal(f"{who.name} has no turn to take just now.")
    return private(turn.panel(fight, slot, Eyes.of(table.house, gm=table.is_gm)), *turn.buttons(fight, slot))


@cog.button("/attack")
async def aim(table: Table, ticket: str, scope: str, page: str) -> Reply:
    _, who = _turn(table, ticket)
    enemies = _enemies(table, who)
    if not enemies:
        raise Refusal("No enemy is left in view. End the turn, or name a target with /attack.")
    if len(enemies) == 1 and enemies[0].status == "up":
        return await strike(table, ticket, scope, enemies[0].id)
    start = int(page) * TARGETS_A_PAGE
    buttons = [
        Button(f"{one.name} ({health(one)})", "strike", (ticket, scope, one.id), "danger")
        for one in enemies[start : start + TARGETS_A_PAGE]
    ]
    if scope == "all":
        buttons.insert(0, Button("Spread out", "strike", (ticket, scope, _SPREAD), "primary"))
    if start + TARGETS_A_PAGE < len(enemies):
        buttons.append(Button("More", "aim", (ticket, scope, str(int(page) + 1))))
    subject = (
        f"{len(turn.comrades(table.fight, who))} of them attack"
        if scope == "all"
        else f"{bold(who.name)} attacks"
    )
    return private(f"{subject} whom?\n-# Attacking ends the turn.", *buttons)


@cog.button("/attack")
async def strike(table: Table, ticket: str, scope: str, target: str) -> Reply:
    slot, who = _turn(table, ticket)
    if slot.nth in who.activity.spent:
        raise Refusal(f"{who.name} has already attacked this turn. Press End turn.")
    enemies = _enemies(table, who)
    targets = [one for one in enemies if one.id == target or (target == _SPREAD and one.status == "up")]
    if not targets:
        raise Refusal("That target is gone. Press Attack again.")
    attackers = turn.comrades(table.fight, who) if scope == "all" else [who]
    return make_attack(table, attackers, targets, Attack(), end_turn=True)


@cog.button("/encounter next")
async def end_turn(table: Table, ticket: str) -> Reply:
    return finish(table, _turn(table, ticket)[0])


def finish(table: Table, slot: Slot) -> Reply:
    fight = table.fight
    who = fight.combatants[slot.who]
    if slot != fight.encounter.slot:
        note(table, f"{bold(who.name)} ends their turn early", about=who)
    fight.end_slots([slot])
    return report(table)


@cog.button("/stance")
async def stances(table: Table, ticket: str) -> Reply:
    _, who = _turn(table, ticket)
    rules = table.fight.rules
    offered = {name: does for name, does in rules.stances().items() if not rules.stance_bar(who, name)}
    buttons = (
        Button(name, "stance", (ticket, name), "primary" if name == rules.stance(who) else "secondary")
        for name in offered
    )
    return private(lines(*(f"**{name}**: {does}" for name, does in offered.items())), *buttons)


@cog.button("/stance")
async def stance(table: Table, ticket: str, mode: str) -> Reply:
    return take_stance(table, lookup.noticed(table, _turn(table, ticket)[1]), mode)


@cog.button("/touch")
async def touches(table: Table, ticket: str) -> Reply:
    _turn(table, ticket)
    uses = table.fight.rules.touch_uses()
    text = lines(
        *(f"{bold(use)}: {signed(modifier)} to the initiative die" for use, modifier in uses.items())
    )
    return private(text, *(Button(use, "touch", (ticket, use)) for use in uses))


@cog.button("/touch")
async def touch(table: Table, ticket: str, use: str) -> Reply:
    return use_touch(table, _turn(table, ticket)[1], use)


@cog.button("/character equip")
async def weapons(table: Table, ticket: str) -> Reply:
    _, who = _turn(table, ticket)
    spare = (arm.name for arm in who.weapons if arm.usable and arm.hand is None)
    return private(
        f"Which weapon does {escape(who.name)} draw?",
        *(Button(name, "draw", (ticket, name)) for name in spare),
    )


@cog.button("/character equip")
async def draw(table: Table, ticket: str, weapon: str) -> Reply:
    slot, who = _turn(table, ticket)
    change_gear(table, who, weapon=weapon)
    return report(table, buttons=turn.buttons(table.fight, slot))
