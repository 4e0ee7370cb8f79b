"""Which buttons a turn offers, in the channel and behind My turn."""

from collections.abc import Iterator

from hauberk.campaign import lookup
from hauberk.cogs import combat, ground
from hauberk.cogs.magic import choose_spell, item_buttons, open_casts
from hauberk.cogs.things import choose_item
from hauberk.commands import Answer, Cog, Context, access
from hauberk.commands.access import pressed_fight, ticket_for
from hauberk.commands.targets import FIRST_PAGE
from hauberk.markup import bold
from hauberk.reply import Button, menu
from hauberk.storage.records import PLAY
from hauberk.views import board as view
from hauberk_rules.combat import actions
from hauberk_rules.combat.autoplay import can_play_on
from hauberk_rules.combat.turns import Fight
from hauberk_rules.errors import Refusal
from hauberk_rules.model import actions as acts
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Slot

cog = Cog(log=PLAY)

_MOST_BOUND = 4


def turn_buttons(fight: Fight, slot: Slot) -> tuple[Button, ...]:
    return tuple(_offers(fight, fight.combatants[slot.who], slot))


def _offers(fight: Fight, who: Combatant, slot: Slot) -> Iterator[Button]:
    ticket = ticket_for(fight, fight.slot_for(who) or slot)

    def is_open(act: acts.Act) -> bool:
        return not actions.obstacle(fight, who, act)

    if who == fight.current and can_play_on(fight):
        yield combat.resume.button("Play on", ticket)
    if who.state.auto:
        yield combat.stop_auto.button("Auto off", ticket)
    if not actions.no_attack(fight, who) and actions.enemies(fight, who):
        yield combat.choose_target.button("Attack", ticket, "one", FIRST_PAGE)
        if len(actions.comrades(fight, who)) > 1:
            yield combat.choose_target.button("Group attack", ticket, "all", FIRST_PAGE)
    if is_open(acts.BIND):
        for one in actions.bleeding_friends(fight, who)[:_MOST_BOUND]:
            if not actions.target_obstacle(fight, who, acts.BIND, one):
                yield combat.bind.button(f"Bind {one.name}", ticket, one.id)
    if who.monster and who.able:  # every monster's, or the button would tell players which have powers
        yield choose_spell.button("Powers", ticket, FIRST_PAGE)
    elif who.able and open_casts(fight, who):
        yield choose_spell.button("Cast", ticket, FIRST_PAGE)
    if not who.monster and item_buttons(fight, who, ticket):
        yield choose_item.button("Use", ticket, FIRST_PAGE)
    if who.monster and is_open(acts.CheckMorale()):
        yield combat.side_morale.button("Morale", ticket)
    if len(combat.open_stances(fight, who)) > 1:
        yield combat.choose_stance.button("Stance", ticket)
    if not who.monster and combat.spare_weapons(fight, who):
        yield combat.choose_weapon.button("Weapon", ticket)
    if any(is_open(acts.Touch(use)) for use in fight.rules.touches()):
        yield combat.choose_touch.button("Touch", ticket)
    if fight.ground.on and is_open(acts.Move("flee")):
        yield ground.choose_move.button("Move", ticket)
    if who.able and not who.state.auto:
        yield combat.start_auto.button("Auto", ticket)
    if is_open(acts.EndTurn()):
        yield combat.end_turn.button("End turn", ticket_for(fight, fight.slot_to_end(who) or slot))
    if fight.open_order:
        yield my_turn.button("My turn", fight.encounter.id)


@cog.button("my_turn", "/encounter status", by=access.ANYONE)
async def my_turn(ctx: Context, fight_id: str) -> Answer:
    fight, who = pressed_fight(ctx, fight_id), lookup.actor(ctx, None)
    if not (slot := fight.slot_for(who)):
        if who.state.auto and (own := fight.slots_of(who)):
            return menu(
                f"{bold(who.name)} is on auto.",
                combat.stop_auto.button("Auto off", ticket_for(fight, own[0])),
            )
        raise Refusal(f"{who.name} has no turn to take just now.")
    known = ctx.permissions.viewer.fighter(fight.rules, who)
    return menu(view.turn(fight.rules, fight.encounter.round, known, slot), *turn_buttons(fight, slot))
