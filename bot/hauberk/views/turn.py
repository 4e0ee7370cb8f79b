"""The call to take a turn, and its buttons."""

from hauberk.markup import bold, escape, lines, listed, mention
from hauberk.reply import Button, Message
from hauberk.views.eyes import Eyes
from hauberk.views.vitals import vitals
from hauberk.views.working import signed
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.turns.encounter import Slot
from hauberk_rules.turns.fight import Fight


def ticket(fight: Fight, slot: Slot) -> str:
    """Names one slot of one round of one fight, so that a button is good for that alone."""
    return f"{fight.encounter.id}/{fight.encounter.round}/{slot.who}/{slot.nth}"


def call(fight: Fight, slot: Slot, caller: str) -> Message:
    """Ping the player whose turn it is. A GM who is not at the keyboard is pinged for a monster."""
    who, gms = fight.combatants[slot.who], fight.encounter.gms
    player = who.owner or next(iter(() if caller in gms else gms), None)
    eyes = Eyes.of(fight.rules.house)
    headline = whose(fight, slot, eyes) + (f" {mention(player)}" if player else "")
    text = lines(headline, _standing(fight, who, eyes) if eyes.see(who) else None)
    return Message(text, buttons=buttons(fight, slot), ping=player)


def panel(fight: Fight, slot: Slot, eyes: Eyes) -> str:
    return lines(whose(fight, slot, eyes), _standing(fight, fight.combatants[slot.who], eyes))


def whose(fight: Fight, slot: Slot, eyes: Eyes) -> str:
    who = fight.combatants[slot.who]
    touch = f" (Touch: {escape(slot.touch)})" if slot.touch else ""
    return f"▶️ {bold(who.name)}'s turn{touch}" if eyes.see(who) else "▶️ **The GM's move**"


def buttons(fight: Fight, slot: Slot) -> tuple[Button, ...]:
    who, own = fight.combatants[slot.who], (ticket(fight, slot),)
    offers = (
        (not slot.touch, Button("Attack", "aim", (*own, "one", "0"), "primary")),
        (
            who.monster and len(comrades(fight, who)) > 1,
            Button("Group attack", "aim", (*own, "all", "0"), "primary"),
        ),
        (True, Button("Stance", "stances", own)),
        (
            not who.monster and any(arm.usable and arm.hand is None for arm in who.weapons),
            Button("Weapon", "weapons", own),
        ),
        (not slot.touch and fight.rules.may_touch(who), Button("Touch", "touches", own)),
        (True, end_turn(fight, slot)),
        (fight.open_order, Button("My turn", "my_turn", (fight.encounter.id,))),
    )
    return tuple(button for offered, button in offers if offered)


def end_turn(fight: Fight, slot: Slot) -> Button:
    return Button("End turn", "end_turn", (ticket(fight, slot),))


def comrades(fight: Fight, leader: Combatant) -> list[Combatant]:
    """The leader, and the monsters of its side that are in view and have a slot to come."""
    coming = (
        fight.combatants[slot.who]
        for slot in fight.encounter.slots[fight.encounter.turn :]
        if fight.pending(slot)
    )
    alike = (
        one for one in coming if one.monster and one.bout.side == leader.bout.side and not one.bout.hidden
    )
    return list({one.id: one for one in (leader, *alike)}.values())


def _standing(fight: Fight, who: Combatant, eyes: Eyes) -> str:
    return lines(f"-# {vitals(fight.rules, who, eyes, fight.encounter.round)}", _news(who))


def _news(who: Combatant) -> str | None:
    """What has happened to a character since it last acted."""
    then = who.bout.recollection
    if then is None:
        return None
    now = who.recollect()
    news = [f"attacked by {listed(then.attackers)}"] if then.attackers else []
    changes = {"hp": now.hp - then.hp, "EP": now.ep - then.ep, "armor": now.armor - then.armor}
    if changed := [f"{signed(change)} {pool}" for pool, change in changes.items() if change]:
        news.append(", ".join(changed))
    if begun := [name for name in now.effects if name not in then.effects]:
        news.append(f"now {listed(begun, 4)}")
    if ended := [name for name in then.effects if name not in now.effects]:
        news.append(f"no longer {listed(ended, 4)}")
    return f"Since you last acted: {'; '.join(news)}" if news else None
