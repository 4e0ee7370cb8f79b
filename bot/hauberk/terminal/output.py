"""Showing replies: in color for people, or as JSON for programs."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, get_args

from msgspec import json

from hauberk.campaign.context import Context
from hauberk.markup import plain, spans
from hauberk.reply import File, Message, Reply
from hauberk.views.vitals import weapons_in_use
from hauberk_rules.characters.casters import slots_left, spells_left
from hauberk_rules.combat.morale import worth
from hauberk_rules.combat.spells import uses_left
from hauberk_rules.data.saves import Save
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Coin, Weapon, tally


def show(reply: Reply) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console()
    console.soft_wrap = not console.is_terminal  # a screen's lines break between words, and a pipe's never
    for message in reply.messages:
        text = Text.assemble(*spans(message.text)) if console.is_terminal else Text(plain(message.text))
        console.print(text, style="red" if not reply.ok else "italic" if message.private else "")
        if message.file:
            console.print(Text(_keep(message.file), "dim"), soft_wrap=True)
        if message.choices and console.is_terminal:
            labels = " | ".join(button.label for button in message.choices)
            console.print(Text(f":press {labels}", "dim cyan"))


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A way to show how slow work is going, which is wiped when that is over."""
    from rich.live import Live
    from rich.text import Text

    with Live(Text(), auto_refresh=False, transient=True) as live:
        yield lambda text: live.update(Text(plain(text), "dim"), refresh=True)


def print_json(reply: Reply, ctx: Context) -> None:
    """One line: what the caller sees, what the others see, and the GM's view of the table."""

    def text(messages: Iterable[Message]) -> str:
        return "\n".join(plain(message.text) for message in messages)

    fight = ctx.fight if ctx.encounter else None
    monsters = [one for one in fight.roster if one.monster] if fight else []
    order = [(slot.count, fight.combatants[slot.who].name) for slot in fight.encounter.slots] if fight else []
    answer: dict[str, Any] = {
        "ok": reply.ok,
        "text": text(reply.messages),
        "public": text(message for message in reply.messages if not message.private),
        "campaign": ctx.records.info and ctx.records.info.name,
        "round": fight and fight.encounter.round,
        "turn": fight and fight.current and fight.current.name,
        "order": order,
        "combatants": {one.name: _combatant(ctx, one) for one in (*ctx.records.characters, *monsters)},
        "loot": tally(pile.items) if (pile := ctx.records.loot.get(ctx.caller.channel)) else {},
        "buttons": [button.label for message in reply.messages for button in message.choices],
        "files": [_keep(message.file) for message in reply.messages if message.file],
    }
    if reply.total is not None:
        answer["total"] = reply.total
    sys.stdout.buffer.write(json.encode(answer) + b"\n")
    sys.stdout.buffer.flush()


def _combatant(ctx: Context, who: Combatant) -> dict[str, Any]:
    rules = ctx.records.rules(who.ruleset)
    charges: dict[str, int] = {}
    for thing in who.things:
        if thing.charges is not None:
            charges[thing.name] = charges.get(thing.name, 0) + thing.charges
    ground = ctx.fight.ground if ctx.encounter and who.state.channel == ctx.encounter.channel else None
    opponent = ground and ground.opponent(who)
    return {
        "hp": who.hp,
        "max_hp": who.max_hp,
        "ep": who.ep,
        "side": who.state.side,
        "at": ground and who.at,
        "engaged": opponent and opponent.name,
        "facing": ground and ground.facing(who),
        "level": who.level,
        "abilities": who.abilities,
        "morale": who.morale,
        "xp": worth(who) if who.monster else who.xp or 0,
        "saves": {name: rules.save_needed(who, name) for name in get_args(Save)},
        "slots": slots_left(rules, who),
        "spells": spells_left(rules, who),
        "uses": uses_left(who),
        "status": who.status,
        "thac0": rules.thac0(who),
        "defense": rules.defense(who),
        "stance": rules.stance(who),
        "effects": [effect.name for effect in who.state.effects],
        "attacks": [weapon.kind.damage for weapon in weapons_in_use(rules, who)],
        "armor": {
            piece.place: {"protection": piece.protection, "points": piece.points, "max": piece.max}
            if rules.gear_wears
            else {}
            for piece in who.worn
        },
        "weapons": {arm.name: _weapon(arm, wears=rules.fumbles_to_break is not None) for arm in who.weapons},
        "things": tally(who.things),
        "charges": charges,
        "coins": tally(item for item in who.items if isinstance(item, Coin)),
    }


def _weapon(arm: Weapon, *, wears: bool) -> dict[str, int]:
    wear = {"fumbles": arm.fumbles, "hit": arm.hit, "damage": arm.damage, "broken": arm.broken}
    return (wear if wears else {}) | ({} if arm.count is None else {"count": arm.count})


def _keep(file: File) -> str:
    """Save a picture in a temporary folder and anything else in this one, never over another file."""
    name = Path(mkdtemp(prefix="hauberk-") if file.description else ".", file.name)
    stem, dot, suffixes = name.name.partition(".")
    path, numbers = name, count(2)
    while path.exists():
        path = name.with_name(f"{stem}-{next(numbers)}{dot}{suffixes}")
    try:
        path.write_bytes(file.data)
    except OSError as error:
        return f"{path} could not be saved: {error.strerror}"
    return str(path)
