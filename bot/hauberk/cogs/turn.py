"""A whole turn, played by buttons. Each is offered only while its act is open, and checked when pressed."""

from collections.abc import Iterator

from hauberk.cogs.auto import resume, start_auto, stop_auto
from hauberk.cogs.combat import make_attack
from hauberk.cogs.magic_buttons import TARGETS_A_PAGE, choose_spell, open_casts
from hauberk.commands import access
from hauberk.commands.answers import Answer, Report
from hauberk.commands.cog import Cog
from hauberk.commands.tickets import TICKET_HOLDER, holder, key_for, named, pressed_fight, ticket_for, turn_of
from hauberk.markup import bold, escape, lines
from hauberk.reply import Button, private
from hauberk.table import lookup
from hauberk.table.table import Table
from hauberk.views import turn as view
from hauberk.views.sheet import outfit
from hauberk.views.words import choice
from hauberk.views.working import signed
from hauberk_rules.acts.acts import BIND, PLAIN, Act, Draw, EndTurn, TakeStance, Touch
from hauberk_rules.acts.auto import can_play_on
from hauberk_rules.acts.checks import obstacle
from hauberk_rules.acts.perform import perform
from hauberk_rules.acts.targets import bleeding_friends, targets
from hauberk_rules.acts.together import ready_to_attack
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.errors import Refusal
from hauberk_rules.records import replace
from hauberk_rules.turns.encounter import Slot
from hauberk_rules.turns.fight import Fight
from hauberk_rules.turns.morale import check_morale, wavering

cog = Cog()

_MOST_BOUND = 4
_SPREAD = "spread"


def turn_buttons(fight: Fight, slot: Slot) -> tuple[Button, ...]:
    return tuple(_offers(fight, fight.combatants[slot.who], slot))


def _offers(fight: Fight, who: Combatant, slot: Slot) -> Iterator[Button]:
    ticket = ticket_for(fight, fight.slot_for(who) or slot)

    def is_open(act: Act) -> bool:
        return not obstacle(fight, who, act)

    if who == fight.current and can_play_on(fight):
        yield resume.button("Play on", ticket)
    if who.bout.auto:
        yield stop_auto.button("Auto off", ticket)
    if is_open(PLAIN) and targets(fight, who, PLAIN):
        yield choose_target.button("Attack", ticket, "one", "0")
        if len(_comrades(fight, who)) > 1:
            yield choose_target.button("Group attack", ticket, "all", "0")
    if is_open(BIND):
        for one in bleeding_friends(fight, who)[:_MOST_BOUND]:
            yield bind.button(f"Bind {one.name}", ticket, one.id)
    if who.monster and who.able:  # every monster's, or the button would tell players which have powers
        yield choose_spell.button("Powers", ticket, "0")
    elif who.able and open_casts(fight, who):
        yield choose_spell.button("Cast", ticket, "0")
    if who.monster and wavering(fight, who.bout.side):
        yield side_morale.button("Morale", ticket)
    if len(_open_stances(fight, who)) > 1:
        yield choose_stance.button("Stance", ticket)
    if not who.monster and _spare_weapons(fight, who):
        yield choose_weapon.button("Weapon", ticket)
    if any(is_open(Touch(use)) for use in fight.rules.touches()):
        yield choose_touch.button("Touch", ticket)
    if who.able and not who.bout.auto:
        yield start_auto.button("Auto", ticket)
    if is_open(EndTurn()):
        yield end_turn.button("End turn", ticket_for(fight, fight.slot_to_end(who) or slot))
    if fight.open_order:
        yield my_turn.button("My turn", fight.encounter.id)


def _comrades(fight: Fight, leader: Combatant) -> list[Combatant]:
    """The monsters of the leader's side that have a slot left to attack in."""
    side = [one for one in fight.in_view if one.monster and one.bout.side == leader.bout.side]
    return ready_to_attack(fight, side) if leader.monster else []


def _open_stances(fight: Fight, who: Combatant) -> dict[str, str]:
    stances = fight.rules.stances()
    return {name: does for name, does in stances.items() if not obstacle(fight, who, TakeStance(name))}


def _spare_weapons(fight: Fight, who: Combatant) -> list[str]:
    return [arm.name for arm in who.weapons if arm.hand is None and not obstacle(fight, who, Draw(arm.name))]


def _attacker(table: Table, ticket: str) -> Combatant:
    who = turn_of(table, ticket)
    if why := obstacle(table.fight, who, PLAIN):
        raise Refusal(why)
    return who


@cog.button("my_turn", "/encounter status", by=access.ANYONE)
async def my_turn(table: Table, fight_id: str) -> Answer:
    fight, who = pressed_fight(table, fight_id), lookup.actor(table, None)
    if not (slot := fight.slot_for(who)):
        if who.bout.auto and (
            own := next((each for each in fight.encounter.slots if each.who == who.id), None)
        ):
            return private(
                f"{bold(who.name)} is on auto.", stop_auto.button("Auto off", ticket_for(fight, own))
            )
        raise Refusal(f"{who.name} has no turn to take just now.")
    return private(view.turn(fight.rules, fight.encounter.round, who, slot), *turn_buttons(fight, slot))


@cog.button("aim", "/attack", by=TICKET_HOLDER, style="primary")
async def choose_target(table: Table, ticket: str, scope: str, page: str) -> Answer:
    who = _attacker(table, ticket)
    enemies = targets(table.fight, who, PLAIN)
    if not enemies:
        raise Refusal("No enemy is left in view. End the turn, or name a target with /attack.")
    if len(enemies) == 1 and enemies[0].status == "up":
        return await attack.handler(table, ticket, scope, enemies[0].id)
    start = int(page) * TARGETS_A_PAGE
    buttons = [
        attack.button(choice(one), ticket, scope, one.id) for one in enemies[start : start + TARGETS_A_PAGE]
    ]
    if scope == "all" and enemies[0].status == "up":
        buttons.insert(0, replace(attack.button("Spread out", ticket, scope, _SPREAD), style="primary"))
    if start + TARGETS_A_PAGE < len(enemies):
        buttons.append(choose_target.button("More", ticket, scope, str(int(page) + 1)))
    subject = (
        f"{len(_comrades(table.fight, who))} of them attack"
        if scope == "all"
        else f"{bold(who.name)} attacks"
    )
    return private(f"{subject} whom?\n-# Attacking ends the turn.", *buttons)


@cog.button("strike", "/attack", by=TICKET_HOLDER, style="danger")
async def attack(table: Table, ticket: str, scope: str, target: str) -> Answer:
    fight, who = table.fight, _attacker(table, ticket)
    enemies = targets(fight, who, PLAIN)
    chosen = [one for one in enemies if one.id == target or (target == _SPREAD and one.status == "up")]
    if not chosen:
        raise Refusal("That target is gone. Press Attack again.")
    attackers = _comrades(fight, who) if scope == "all" else []
    return make_attack(table, attackers or [who], chosen, PLAIN, end_turn=True, by_gm=False)


@cog.button("bind", "/heal", by=TICKET_HOLDER, style="danger")
async def bind(table: Table, ticket: str, patient: str) -> Answer:
    fight, who = table.fight, turn_of(table, ticket)
    if not (bleeding := [one for one in bleeding_friends(fight, who) if one.id == patient]):
        raise Refusal("They are no longer bleeding.")
    perform(fight, who, BIND, bleeding, end_turn=True)
    return Report()


@cog.button("end_turn", "/encounter next", by=TICKET_HOLDER)
async def end_turn(table: Table, ticket: str) -> Answer:
    return finish(table, turn_of(table, ticket, to_end=True))


def finish(table: Table, who: Combatant) -> Report:
    fight = table.fight
    if fight.slot_to_end(who) != fight.encounter.slot:
        table.note(f"{bold(who.name)} ends their turn early", who)
    perform(fight, who, EndTurn())
    return Report()


@cog.button("morale", "/encounter morale", by=access.GM)
async def side_morale(table: Table, ticket: str) -> Answer:
    if not (monsters := wavering(table.fight, holder(table, ticket).bout.side)):
        raise Refusal("That check has been made. /encounter morale makes another.")
    check_morale(fight := table.fight, monsters)
    if fight.current and fight.current.gone and fight.can_go_on():
        fight.end_turn()
    return Report()


@cog.button("stances", "/stance", by=TICKET_HOLDER)
async def choose_stance(table: Table, ticket: str) -> Answer:
    fight, who = table.fight, holder(table, ticket)
    offered, held = _open_stances(fight, who), fight.rules.stance(who)
    buttons = (
        replace(take_stance.button(name, ticket, name), style="primary" if name == held else "secondary")
        for name in offered
    )
    return private(lines(*(f"**{name}**: {does}" for name, does in offered.items())), *buttons)


@cog.button("stance", "/stance", by=TICKET_HOLDER)
async def take_stance(table: Table, ticket: str, stance: str) -> Answer:
    perform(table.fight, holder(table, ticket), TakeStance(stance))
    return Report()


@cog.button("touches", "/touch", by=TICKET_HOLDER)
async def choose_touch(table: Table, ticket: str) -> Answer:
    who, uses = turn_of(table, ticket), table.fight.rules.touches()
    obstacles = [obstacle(table.fight, who, Touch(use)) for use in uses]
    if all(obstacles):
        raise Refusal(next(filter(None, obstacles)))
    text = lines(
        *(f"{bold(use)}: {signed(modifier)} to the initiative die" for use, modifier in uses.items())
    )
    return private(text, *(touch.button(use, ticket, use) for use in uses))


@cog.button("touch", "/touch", by=TICKET_HOLDER)
async def touch(table: Table, ticket: str, use: str) -> Answer:
    perform(table.fight, turn_of(table, ticket), Touch(use))
    return Report()


@cog.button("weapons", "/character equip", by=TICKET_HOLDER)
async def choose_weapon(table: Table, ticket: str) -> Answer:
    who = holder(table, ticket)
    spare = (draw.button(name, ticket, key_for(name)) for name in _spare_weapons(table.fight, who))
    return private(f"Which weapon does {escape(who.name)} draw?", *spare)


@cog.button("draw", "/character equip", by=TICKET_HOLDER)
async def draw(table: Table, ticket: str, weapon: str) -> Answer:
    who = holder(table, ticket)
    if not (name := named(weapon, (each.name for each in who.weapons))):
        raise Refusal(f"{who.name} no longer has that.")
    perform(table.fight, who, Draw(name))
    armed = holder(table, ticket)
    table.note(f"{bold(armed.name)} is equipped: {outfit(armed)}", armed)
    return Report()
