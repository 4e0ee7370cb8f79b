"""The message that says whose turn it is."""

from hauberk.markup import bold, escape, lines, listed, mention
from hauberk.views.vitals import vitals
from hauberk.views.working import signed
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.turns.encounter import Slot

MOST_CALLED = 15


def whose(who: Combatant, slot: Slot) -> str:
    return f"▶️ {bold(who.name)}'s turn" + (f", for {escape(slot.intent.name)}" if slot.intent else "")


def turn(rules: Ruleset, round_: int, who: Combatant, slot: Slot, ping: str | None = None) -> str:
    return lines(
        whose(who, slot) + (f" {mention(ping)}" if ping else ""),
        f"-# {vitals(rules, who, round_)}",
        _news(who),
    )


def _news(who: Combatant) -> str | None:
    """What has happened to a character since it last acted."""
    then = who.bout.recollection
    if then is None:
        return None
    now = who.recollect()
    news = [f"attacked by {listed(then.attackers)}{' and others' * then.others}"] if then.attackers else []
    changes = {"hp": now.hp - then.hp, "EP": now.ep - then.ep, "armor": now.armor - then.armor}
    if changed := [f"{signed(change)} {pool}" for pool, change in changes.items() if change]:
        news.append(", ".join(changed))
    if begun := [name for name in now.effects if name not in then.effects]:
        news.append(f"now {listed(begun, 4)}")
    if ended := [name for name in then.effects if name not in now.effects]:
        news.append(f"no longer {listed(ended, 4)}")
    return f"Since you last acted: {'; '.join(news)}" if news else None


def still_to_act(waiting: list[Combatant], *, ping: bool) -> str | None:
    """In open order, the characters who have a slot left."""
    names = [escape(one.name) + (f" {mention(one.owner)}" if ping and one.owner else "") for one in waiting]
    rest = f" and {len(names) - MOST_CALLED} more" * (len(names) > MOST_CALLED)
    return f"Still to act, in any order: {', '.join(names[:MOST_CALLED])}{rest}" if names else None
