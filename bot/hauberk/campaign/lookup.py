"""From what was typed to who is meant. Nobody is found whom the caller may not see."""

from collections.abc import Iterable

from hauberk.campaign.context import Context
from hauberk.visibility import unlabelled
from hauberk_rules import limits
from hauberk_rules.combat.roster import members
from hauberk_rules.errors import Refusal
from hauberk_rules.model.combatant import PARTY, Combatant
from hauberk_rules.names import fold, pick


def present(ctx: Context) -> list[Combatant]:
    """Those in this channel's fight, as far as the caller knows."""
    return ctx.permissions.viewer.present(ctx.fight)


def known(ctx: Context) -> list[Combatant]:
    """The campaign's characters, and the monsters present."""
    monsters = [combatant for combatant in present(ctx) if combatant.monster] if ctx.encounter else []
    # Of two with one name the later is found: for the GM the monster, and for a player the character.
    return ctx.records.characters + monsters if ctx.permissions.is_gm else monsters + ctx.records.characters


def combatant(ctx: Context, name: str) -> Combatant:
    return _find(name, present(ctx), "one in this fight called")


def character(ctx: Context, name: str | None) -> Combatant:
    """One of the campaign's characters; by default the caller's own."""
    return active(ctx) if name is None else _find(name, ctx.records.characters, "character called")


def stored_character(ctx: Context, id_: str | None) -> Combatant:
    """By the id that a button holds."""
    if id_ is None or id_ not in ctx.records.combatants:
        raise Refusal("That character has been deleted.")
    return ctx.records.combatants[id_]


def anyone(ctx: Context, name: str | None) -> Combatant:
    return active(ctx) if name is None else _find(name, known(ctx), "one called")


def party(ctx: Context, typed: str | None, everyone: list[Combatant]) -> list[Combatant]:
    """A list of characters, in which `all` is these; by default the caller's own."""
    if typed is None:
        return [active(ctx)]
    if fold(typed) in ("all", PARTY):
        return sorted(everyone, key=creation_order)
    return group(ctx, typed, ctx.records.characters, what="character called")


def owned(ctx: Context) -> list[Combatant]:
    """The caller's characters, the active one first, then the newest."""
    member = ctx.records.members.get(ctx.caller.member)
    mine = [character for character in ctx.records.characters if character.owner == ctx.caller.member]
    return sorted(
        mine,
        key=lambda one: (member is not None and member.active == one.id, creation_order(one)),
        reverse=True,
    )


def creation_order(combatant: Combatant) -> list[int]:
    return [int(part) for part in combatant.id.split(".")]


def active(ctx: Context) -> Combatant:
    """The caller's character whose turn it is, else the one that they last made or chose."""
    if ctx.encounter and (current := ctx.fight.current) and current.owner == ctx.caller.member:
        return current
    if mine := owned(ctx):
        return mine[0]
    raise Refusal("You have no character yet. Make one with /character create.")


def actor(ctx: Context, name: str | None) -> Combatant:
    """Who acts: the one named, else the caller's whose turn it is, else their active character."""
    if name is not None:
        return combatant(ctx, name)
    current = ctx.fight.current
    if current and (ctx.permissions.is_gm or current.owner == ctx.caller.member):
        return current
    if here := [mine for mine in owned(ctx) if mine.state.channel == ctx.caller.channel]:
        return next(filter(ctx.fight.slot_for, here), here[0])
    if ctx.permissions.is_gm:
        raise Refusal("It is nobody's turn. Name who acts, or begin the round with /encounter next.")
    raise Refusal("You have no character in this fight. Bring one in with /encounter join.")


def subject(ctx: Context, name: str | None) -> Combatant:
    """For what can be done in a fight or out of one: the actor if the caller has a part in this one."""
    fighting = ctx.encounter and (
        ctx.permissions.is_gm or any(one.owner == ctx.caller.member for one in ctx.fight.roster)
    )
    return actor(ctx, None) if fighting and name is None else anyone(ctx, name)


def group(
    ctx: Context,
    typed: str,
    among: list[Combatant] | None = None,
    *,
    spare_hidden: bool = False,
    with_fled: bool = False,
    repeats: bool = False,
    what: str = "one here called",
) -> list[Combatant]:
    """Read a list of names and groups. A group leaves out its dead and fled, and maybe its hidden."""
    among = present(ctx) if among is None else among
    named = {fold(one.name): one for one in among}
    pieces = [piece for piece in typed.replace("，", ",").split(",") if piece.strip()]
    if not 0 < len(pieces) <= 2 * limits.COMBATANTS:
        raise Refusal(
            f"Name from 1 to {limits.COMBATANTS} combatants with commas between, or a side, or all."
        )
    found: list[Combatant] = []
    in_view = [one for one in among if not one.state.hidden]
    while pieces:
        # A name may itself hold commas, as "Bear, Black" does.
        width = next((n for n in (4, 3, 2) if n <= len(pieces) and _key("".join(pieces[:n])) in named), 1)
        name, pieces = ",".join(pieces[:width]).strip(), pieces[width:]
        # With `spare_hidden`, a group is of the hidden only if the word means nobody in view, alive or dead.
        several = (spare_hidden and members(name, in_view)) or members(name, among)
        meant = [one for one in several if not (one.dead if with_fled else one.gone)]
        if not several:
            meant = [named.get(fold(name)) or _find(name, among, what)]
        found += meant
    if not found:
        raise Refusal("They are all dead or fled. Choose other targets.")
    return found if repeats else list({one.id: one for one in found}.values())


def is_group(ctx: Context, typed: str) -> bool:
    """Whether that names a side or some other group, and no one combatant."""
    return bool(members(typed, present(ctx)))


def _key(name: str) -> str:
    return fold(unlabelled(name))


def _find(name: str, among: Iterable[Combatant], what: str) -> Combatant:
    named = {one.name: one for one in among}
    return named.get(name) or pick(unlabelled(name), named, what)
