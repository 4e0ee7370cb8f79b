"""/loot: what lies in a channel after a fight, and a prepared room's treasure."""

from collections.abc import Iterable
from typing import Annotated

from hauberk.campaign import lookup
from hauberk.campaign.roster import require_peace
from hauberk.commands import Answer, Cog, Context, Help, Options, Report, access, announce, suggest
from hauberk.commands import options as o
from hauberk.commands.access import key_for, named
from hauberk.markup import bold, escape, in_channel, lines, listed
from hauberk.reply import MOST_OPTIONS, Button, Message, Reply, Select
from hauberk.storage.records import PLAY
from hauberk.views import loot as view
from hauberk.views.sheet import outfit
from hauberk_rules import limits
from hauberk_rules.characters import inventory, loot
from hauberk_rules.characters.things import near_misses, read_items
from hauberk_rules.combat.morale import beaten_foes, belongings
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import FOES, Combatant
from hauberk_rules.model.encounter import Loot
from hauberk_rules.model.items import Coin, Item, Items, Piece, Weapon

cog = Cog(log=PLAY)

_MOST_TAKERS, _MOST_WORN = 12, 3  # buttons


# The pile, as fights begin and end


def _pile(ctx: Context) -> Loot:
    return ctx.records.loot.get(ctx.caller.channel) or Loot(parent=ctx.caller.parent)


def _keep(ctx: Context, pile: Loot) -> None:
    """Every thread may leave a pile, so the oldest make way, and first those in which nothing waits."""
    piles, here = ctx.records.loot, ctx.caller.channel
    if here not in piles and len(piles) >= limits.PILES:
        oldest = min(piles, key=lambda key: (any(map(loot.waits, piles[key].items)), piles[key].changed))
        if any(map(loot.waits, piles[oldest].items)):
            ctx.note(
                f"-# The loot in {in_channel(oldest)} is gone: at most {limits.PILES} channels hold any."
            )
        del piles[oldest]
    piles[here] = replace(pile, changed=ctx.now)


def clear_ordinary_gear(ctx: Context) -> None:
    pile = _pile(ctx)
    if left := [item for item in pile.items if not loot.waits(item)]:
        _keep(ctx, replace(pile, items=tuple(filter(loot.waits, pile.items))))
        ctx.note(f"-# Left behind: {view.names(left, 4)}")


def gather(ctx: Context) -> Button:
    """At the end of a fight. The button is there even with nothing to take, or it would betray a treasure."""
    fight, pile = ctx.fight, _pile(ctx)
    encounter = fight.encounter
    found = (*encounter.dropped, *(item for foe in beaten_foes(fight) for item in belongings(foe)))
    everything = loot.heaped((*pile.items, *found))
    items = loot.trimmed(everything)
    party = tuple(one.id for one in fight.roster if not one.monster and one.state.side != FOES)
    rooms = list((pile.treasure | encounter.treasure).items())
    treasure = dict(rooms[-limits.TREASURES :])
    for room, things in rooms[: -limits.TREASURES]:
        ctx.note("", secret=f"-# The treasure of {escape(room)} waits no longer: {escape(things)}")
    _keep(ctx, replace(pile, items=items, party=party, ruleset=encounter.ruleset, treasure=treasure))
    if len(items) < len(everything):
        ctx.note(f"-# {len(everything) - len(items):,} are left out: a pile holds {limits.LOOT} items.")
    if encounter.treasure:
        ctx.note("", secret=f"-# Press Loot to add the treasure of {listed(encounter.treasure)}.")
    return look.button("Loot", "")


# Who may


def _party(ctx: Context) -> list[Combatant]:
    """The living characters of the last fight."""
    found = map(ctx.records.combatants.get, _pile(ctx).party)
    return [one for one in found if one and not one.dead]


def _own(ctx: Context) -> list[Combatant]:
    party = _party(ctx)
    return [one for one in lookup.owned(ctx) if one in party]


def _taker(ctx: Context, name: str | None) -> Combatant:
    if name is None and (own := _own(ctx)):
        return own[0]
    if name is None and ctx.permissions.is_campaign_gm and not lookup.owned(ctx):
        raise Refusal("Name who takes it, in character.")
    return lookup.character(ctx, name)


def _with_id(ctx: Context, id_: str) -> Combatant:
    if not (who := ctx.records.combatants.get(id_)) or who.monster:
        raise Refusal("That character is gone. /loot show lists what is here.")
    return who


def _require_taker(ctx: Context, who: Combatant) -> None:
    if not ctx.permissions.is_campaign_gm:
        if who.owner != ctx.caller.member:
            raise Refusal(f"{who.name} is not yours. Only its player or {ctx.permissions.title} can do that.")
        if who not in _party(ctx):
            raise Refusal(f"Loot is for those who came through the last fight here, as {who.name} did not.")
    ctx.permissions.require_gm_if_fighting(who, "hand them gear")


def _require_sharer(ctx: Context, values: access.Values) -> None:
    if "characters" in values:
        ctx.permissions.require_campaign_gm("name who shares the coin")
    elif not (ctx.permissions.is_campaign_gm or _own(ctx)):
        raise Refusal(f"Only those of the last fight here, or {ctx.permissions.title}, can share it out.")


_WHO = f"the players of the last fight here, or {access.CAMPAIGN_GM}"
_TAKER = access.Access(_WHO, lambda ctx, values: _require_taker(ctx, _taker(ctx, values.get("character"))))
_CHOOSER = access.Access(_WHO, lambda ctx, values: _require_taker(ctx, _with_id(ctx, values["taker"])))
_SHARER = access.Access(_WHO, _require_sharer)


# Looking


@cog.command("loot show", by=access.ANYONE)
async def show(ctx: Context) -> Answer:
    """See what lies here, with a menu to take from."""
    return await look.run(ctx, "")


@cog.button("loot", "/loot show", by=access.ANYONE)
async def look(ctx: Context, taker: str) -> Answer:
    return Reply((_menu(ctx, taker),))


def _menu(ctx: Context, taker: str) -> Message:
    pile, is_gm = _pile(ctx), ctx.permissions.is_campaign_gm
    own, lots = _own(ctx), view.in_order_of_worth(pile.items)
    takers = _party(ctx) if is_gm else own
    usual = own or (takers if len(takers) == 1 else [])
    who = next((one for one in takers if one.id == taker), usual[0] if usual else None)

    text, buttons, select = view.pile(pile.items), [], None
    if takers and loot.deal(pile.items, _party(ctx))[1]:
        buttons.append(share_out.button("Share coin"))
    for room, treasure in pile.treasure.items() if is_gm else ():
        text = lines(text, f"🔒 {bold(room)}, secret until you add it: {escape(treasure)}")
        buttons.append(uncover.button(f"Add treasure: {room}", key_for(room)))
    if lots:
        others = [one for one in takers if one != who][:_MOST_TAKERS]
        buttons += (look.button(f"Take for {one.name}", one.id) for one in others)
    if lots and who:
        options = [choose.button(view.choice(lot), who.id, key_for(name)) for name, lot in lots.items()]
        shown = tuple(options[:MOST_OPTIONS])
        select = Select(f"{who.name} takes…", shown, len(shown))
        if len(shown) < len(options):
            text = lines(text, "-# `/loot take` reaches what the menu has no room for.")
    return Message(text, True, tuple(buttons), select=select, menu=True)


def _from_the_menu(ctx: Context, report: Report, taker: str = "") -> Report:
    """It stays while it has anything to offer, so that one look serves to share the coin and take things."""
    menu = _menu(ctx, taker)
    return replace(report, menu=menu) if menu.choices else report


# Adding


@cog.command("loot add", by=access.REFEREE)
async def add(
    ctx: Context,
    items: Annotated[str, Help("With commas between: 2d6 gp, potion of healing, 3 garnets (50 gp each)")],
) -> Report:
    """Add coin and things to what lies here."""
    pile = _pile(ctx)
    rules = ctx.rules(None if ctx.encounter else pile.ruleset)
    found = read_items(rules, items, ctx.dice)
    _keep(ctx, replace(pile, items=loot.add(pile.items, found)))
    ctx.note(f"💰 Found: {view.names(found, limits.ITEMS)}")
    for name, meant in near_misses(rules, found).items():
        ctx.note("", secret=f"⚠️ “{escape(name)}” is a plain thing. Did you mean {escape(meant)}?")
    return Report(buttons=(look.button("Loot", ""),))


@cog.button("treasure", "/loot add", by=access.campaign_gm("add a room's treasure"))
async def uncover(ctx: Context, room: str) -> Answer:
    pile = _pile(ctx)
    if not (name := named(room, pile.treasure)):
        raise Refusal("That treasure has been added already.")
    rest = {other: text for other, text in pile.treasure.items() if other != name}
    _keep(ctx, replace(pile, treasure=rest))
    return _from_the_menu(ctx, await add(ctx, pile.treasure[name]))


# Taking


def _names(ctx: Context, _: Options) -> list[str]:
    return list(loot.lots(_pile(ctx).items))


@cog.command("loot take", by=_TAKER)
async def take(
    ctx: Context,
    item: Annotated[str, Help("Such as chainmail, or 2 arrows, 20 gp", suggest=suggest.names(_names))],
    character: o.Character | None = None,
) -> Answer:
    """Take something from what lies here."""
    if not (items := _pile(ctx).items):
        raise Refusal("There is no loot here.")
    return _hand_over(ctx, _taker(ctx, character), *loot.take_typed(items, item))


@cog.button("take", "/loot take", by=_CHOOSER)
async def choose(ctx: Context, taker: str, keys: str) -> Answer:
    left, taken = _pile(ctx).items, []
    for key in keys.split(","):
        if not (name := named(key, loot.lots(left))):
            raise Refusal("Some of that is gone, so nothing was taken. Press Loot to see what is left.")
        left, more = loot.take_lot(left, name)
        taken += more
    return _from_the_menu(ctx, _hand_over(ctx, _with_id(ctx, taker), left, taken), taker)


def _hand_over(ctx: Context, who: Combatant, left: Items, taken: list[Item]) -> Report:
    ctx.put(loot.pack(ctx.records.rules(who.ruleset), who, taken))
    ctx.note(view.taken(who.name, taken))
    report = _leaving(ctx, left)
    offers = [
        put_on.button(f"{'Wield' if isinstance(item, Weapon) else 'Wear'} {model}", who.id, key_for(model))
        for model, item in _gear(taken).items()
    ]
    return report if ctx.encounter else replace(report, buttons=(*offers[:_MOST_WORN], *report.buttons))


def _gear(items: Iterable[Item]) -> dict[str, Weapon | Piece]:
    return {item.model: item for item in items if isinstance(item, Weapon | Piece) and item.usable}


_WEARER = access.owner_or_campaign_gm("character")


def _may_wear(ctx: Context, values: access.Values) -> None:
    who = _with_id(ctx, values["taker"])
    _WEARER.check(ctx, {"character": who.name})
    require_peace(ctx, who, "change gear by this button")


@cog.button("wear", "/character equip", by=access.Access(_WEARER.who, _may_wear), style="primary")
async def put_on(ctx: Context, taker: str, model: str) -> Answer:
    who = _with_id(ctx, taker)
    spare = _gear(item for item in who.items if not item.in_use)
    if not (name := named(model, spare)):
        raise Refusal(f"That is no longer in {who.name}'s pack.")
    after = inventory.ready(ctx.records.rules(who.ruleset), who, spare[name])
    ctx.put(after)
    return announce(ctx, f"{bold(who.name)} is equipped: {outfit(after)}", who)


def _leaving(ctx: Context, left: Items) -> Report:
    _keep(ctx, replace(_pile(ctx), items=left))
    return Report(buttons=(look.button("Loot", ""),) if left and not ctx.encounter else ())


@cog.command("loot share", by=_SHARER)
async def share(
    ctx: Context,
    characters: Annotated[
        str,
        Help(
            "Names with commas between, or all; by default those of the last fight",
            suggest=suggest.character_lists,
            longest=6_000,
        ),
    ]
    | None = None,
) -> Report:
    """Deal out the coin that lies here, by shares."""
    items = _pile(ctx).items
    if not any(isinstance(item, Coin) for item in items):
        raise Refusal("There is no coin here to share.")
    living = [one for one in ctx.records.characters if not one.dead]
    sharers = _party(ctx) if characters is None else lookup.party(ctx, characters, living)
    if not sharers:
        raise Refusal("Nobody came through a fight here. Name who shares, in characters.")
    left, dealt = loot.deal(items, sharers)
    if not dealt:
        raise Refusal("By their shares, none of them would get a coin. /loot take takes what is here.")
    alike: dict[str, list[str]] = {}
    for one in (one for one in sharers if one.id in dealt):
        ctx.put(loot.pack(ctx.records.rules(one.ruleset), one, dealt[one.id]))
        alike.setdefault(view.names(dealt[one.id]), []).append(one.name)
    for coin, names in alike.items():
        ctx.note(f"🪙 **{listed(names)}**: {coin}{' each' if names[1:] else ''}")
    if odd := [item for item in left if isinstance(item, Coin)]:
        ctx.note(f"-# Left over: {view.names(odd)}")
    return _leaving(ctx, left)


@cog.button("share", "/loot share", by=_SHARER, style="primary")
async def share_out(ctx: Context) -> Answer:
    return _from_the_menu(ctx, await share(ctx))
