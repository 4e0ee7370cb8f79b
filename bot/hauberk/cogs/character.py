"""/character: making, changing, equipping and reading characters."""

from typing import Annotated, TypedDict, Unpack, cast

from hauberk.campaign import lookup
from hauberk.campaign.roster import check_characters, require_peace
from hauberk.cogs.encounter_characters import bring, join_as
from hauberk.cogs.experience import offer_levels
from hauberk.cogs.memorize import memorize_buttons
from hauberk.commands import Answer, Cog, Context, Help, Report, access, announce, log_privately, suggest
from hauberk.commands import options as o
from hauberk.markup import bold, escape, in_channel, lines, listed, mention
from hauberk.reply import File, Message, Reply, private
from hauberk.spreadsheets.characters import differences
from hauberk.storage.records import PASSING_BY, PERSONAL, Member
from hauberk.views import sheet as view
from hauberk.views.vitals import figures, pools, unarmed
from hauberk_rules import limits
from hauberk_rules.characters import inventory, things
from hauberk_rules.characters.create import Figures, adjusted, amend, as_new, new_character, note_edit
from hauberk_rules.combat.actions import obstacle, perform
from hauberk_rules.combat.ground import rank_of
from hauberk_rules.combat.morale import worth
from hauberk_rules.combat.pvp import gift_obstacle, is_protected
from hauberk_rules.combat.roster import change_rank, rename_namesake
from hauberk_rules.data.classes import KITS, Kit, Share
from hauberk_rules.errors import Refusal
from hauberk_rules.model.actions import Equip
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Item, Piece, Weapon, written
from hauberk_rules.names import either, fold, plural
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.rulesets import RULESETS

cog = Cog(log=PERSONAL)

Name = Annotated[str, Help("The character's name")]
CharacterClass = Annotated[
    str,
    Help(
        "Class or caste; fighter/mage, hireling and war dog work too", suggest=suggest.classes, name="class"
    ),
]
HitPoints = Annotated[int, Help("Maximum hit points", limits.HIT_POINTS)]


class Scores(TypedDict, total=False):
    level: Annotated[str, Help("Level, from 0 to 40; for several classes, such as 4/3")]
    strength: Annotated[str, Help("Strength, such as 16 or 18/76", name="str")]
    dexterity: Annotated[int, Help("Dexterity", limits.ABILITY, name="dex")]
    constitution: Annotated[int, Help("Constitution", limits.ABILITY, name="con")]
    wisdom: Annotated[int, Help("Wisdom", limits.ABILITY, name="wis")]
    race: Annotated[str, Help("Race", suggest=suggest.races)]
    specialty: Annotated[str, Help("The weapon that a fighter is specialised in", suggest=suggest.weapons)]
    abilities: o.Abilities
    damage: o.NaturalAttacks
    speed: o.Speed
    size: o.BodySize
    repair: Annotated[int, Help("Repair skill: a job succeeds on a d20 of this or less", limits.MODIFIER)]


class FirstScores(Scores, total=False):
    ep: Annotated[int, Help("Evasion points", limits.POINTS)]
    xp: Annotated[int, Help("Experience points; by default the least for the level", limits.EXPERIENCE)]


class Amendments(Scores, total=False):
    rank: o.OwnRank
    name: Name
    character_class: CharacterClass
    share: Annotated[Share, Help("Their share of experience and coin")]


@cog.command("character create", by=access.ANYONE, log=PASSING_BY)
async def create(
    ctx: Context,
    name: Name,
    character_class: CharacterClass,
    hp: Annotated[
        int,
        Help(
            "Maximum hit points; by default the average for the class and level",
            limits.HIT_POINTS,
            positional=True,
        ),
    ]
    | None = None,
    armor: o.Armor | None = None,
    shield: o.Shield | None = None,
    weapon: o.Weapon | None = None,
    offhand: o.Offhand | None = None,
    ruleset: o.RulesetName | None = None,
    kit: Annotated[bool, Help("Start with the usual weapon and armor of the class")] = False,
    join: Annotated[bool, Help("Join this channel's fight at once, under its ruleset")] = False,
    **scores: Unpack[FirstScores],
) -> Answer:
    """Make a character of your own."""
    named, me = o.ruleset_named(ruleset), ctx.caller.member
    rules = ctx.rules(named) if join or named else ctx.rules_for_class(character_class)
    _check_class(ctx, rules, character_class, joining=join)
    typed = Figures(name=name, character_class=character_class) | cast(Figures, scores)
    if hp is not None:
        typed["hp"] = hp
    who = new_character(rules, ctx.records.new_id(), me, typed)
    usual = KITS.get(next(iter(who.class_levels)), Kit()) if kit else Kit()
    shield = shield or (None if offhand else usual.shield)
    who = inventory.equip(
        rules, who, armor=armor or usual.armor, shield=shield, weapon=weapon or usual.weapon, offhand=offhand
    )
    ctx.put(as_new(who))
    check_characters(ctx)
    ctx.records.members[me] = Member(active=who.id)
    if join:
        return bring(ctx, [ctx.records.combatants[who.id]])
    summary = f"{pools(who)} · {figures(rules, who)} · {view.outfit(who)}"
    ctx.note(lines(f"{view.title(who)}, is ready", summary, unarmed(who)))
    if ctx.encounter and ctx.encounter.ruleset == rules.name:
        return Report(buttons=(join_as.button("Join", ctx.encounter.id, who.id),))
    return Report()


def _check_class(ctx: Context, rules: Ruleset, character_class: str, *, joining: bool) -> None:
    """A class of another ruleset is more likely a forgotten option than a slip."""
    homes = [name for name, each in RULESETS.items() if fold(character_class) in map(fold, each.classes)]
    if not homes or rules.name in homes:
        return
    here = ctx.rules()
    if joining and ctx.encounter and here.name not in homes:
        raise Refusal(
            f"{character_class} is no class in this {here.title} fight. Choose {either(here.classes)}."
        )
    options = either(f"ruleset:{name}" for name in ([here.name] if here.name in homes else homes))
    raise Refusal(
        f"{character_class} is no class in {rules.title}. Add {options}, or choose {either(rules.classes)}."
    )


@cog.command("character edit", by=access.owner_or_campaign_gm("character", "edit it"))
async def edit(
    ctx: Context,
    character: o.Anyone | None = None,
    hp: Annotated[str, Help("Maximum hit points; +7 or -7 adds to them")] | None = None,
    ep: o.Evasion | None = None,
    xp: Annotated[str, Help("Experience points; +500 or -500 adds to them")] | None = None,
    **amendments: Unpack[Amendments],
) -> Answer:
    """Change a character's figures. hp and ep are the maximums."""
    old = lookup.anyone(ctx, character)
    if old.monster and "character_class" in amendments:
        raise Refusal("A monster has no class.")
    if old.monster and "share" in amendments:
        raise Refusal("A monster takes no share.")
    typed = cast(Figures, amendments)
    if hp is not None:
        typed["hp"] = adjusted("hp", old.max_hp, hp, limits.HIT_POINTS)
    if ep is not None:
        typed["ep"] = adjusted("ep", old.max_ep, ep, limits.POINTS)
    if xp is not None:
        typed["xp"] = adjusted("xp", worth(old) if old.monster else old.xp or 0, xp, limits.EXPERIENCE)
    new = amend(ctx.records.rules(old.ruleset), old, typed)
    # Current points only follow their maximums.
    changed = [each for each in differences(old, new) if not each.what.startswith("current")]
    if not changed:
        raise Refusal("That changes nothing. Give a figure to change, such as level or hp.")
    for each in changed:
        new = note_edit(new, each.what, each.was, each.now)
    ctx.put(new if new.name == old.name else new.with_state(provisional=False))
    check_characters(ctx)
    if new.state.channel:
        rename_namesake(ctx.fight, new)
        if rank_of(new) != rank_of(old):
            change_rank(ctx.fight, new)
    told = f"{bold(old.name)}: " + escape(", ".join(f"{it.what} {it.was} → {it.now}" for it in changed))
    ctx.note(f"The GM adjusts {bold(new.name)}", new, secret=lines(told, view.lost_lines(old, new)))
    return Report(private=new.monster, buttons=offer_levels(ctx, [new]) if xp else ())


@cog.command("character sheet", by=access.ANYONE)
async def sheet(
    ctx: Context,
    character: o.Anyone | None = None,
    show: Annotated[bool, Help("Show it to the channel too")] = False,
) -> Answer:
    """See a character's figures, gear and wear."""
    from hauberk.views.armor_picture import figure  # Pillow is loaded only if it is wanted

    who = lookup.anyone(ctx, character)
    if not ctx.permissions.viewer.sees_numbers(who):
        raise Refusal("A monster's sheet is for the GM. /encounter status shows how it looks.")
    rules = ctx.records.rules(who.ruleset)
    drawn = rules.gear_wears and ctx.jobs.calculate(figure, rules, who, length="quick")
    picture = File("armor.png", drawn, "The wear on each piece of armor") if drawn else None
    buttons = memorize_buttons(ctx, [who]) if ctx.permissions.controls(who) else ()
    return Reply((Message(view.sheet(rules, who), who.monster or not show, buttons, picture),))


@cog.command("character list", by=access.ANYONE)
async def list_characters(ctx: Context) -> Answer:
    """List the characters here, your own first."""
    mine = lookup.owned(ctx)
    others = [one for one in ctx.records.characters if one.owner != ctx.caller.member]
    others.sort(key=lambda one: one.name)
    rows = (
        f"{'⭐ ' if mine and one is mine[0] else ''}{view.title(one)} "
        f"· {pools(one)} · {mention(one.owner or '')}"
        + (f" · fighting in {in_channel(one.state.channel)}" if one.state.channel else "")
        for one in mine + others
    )
    return private(lines(*rows) or "There are no characters yet. Make one with `/character create`.")


@cog.command("character use", by=access.ANYONE)
async def use(ctx: Context, character: o.Character | None = None) -> Answer:
    """Choose which of your characters commands mean by default."""
    who = lookup.character(ctx, character)
    if who.owner != ctx.caller.member:
        raise Refusal(f"{who.name} is not yours. Name them in each command instead.")
    ctx.records.members[ctx.caller.member] = Member(active=who.id)
    # Undoable, it would stand in the way of the GM's /undo.
    return log_privately(f"You are playing {bold(who.name)}.", undoable=False)


@cog.command("character delete", by=access.owner("character"))
async def delete(ctx: Context, character: o.Character | None = None) -> Answer:
    """Delete a character."""
    who = lookup.character(ctx, character)
    require_peace(ctx, who, "be deleted")
    del ctx.records.combatants[who.id]
    return announce(ctx, f"{bold(who.name)} is deleted. `/undo` in this channel brings them back.")


@cog.command("character equip", by=access.owner_or_campaign_gm("character"))
async def equip_gear(
    ctx: Context,
    character: o.Anyone | None = None,
    armor: o.Armor | None = None,
    location: Annotated[str, Help("Where the armor goes; by default everywhere", suggest=suggest.locations)]
    | None = None,
    shield: o.Shield | None = None,
    weapon: o.Weapon | None = None,
    offhand: o.Offhand | None = None,
    item: o.NewThings | None = None,
) -> Answer:
    """Wear or wield something, from the pack if it is there; or gain items and coin."""
    gear = (armor, shield, weapon, offhand) != (None, None, None, None)
    if not gear and item is None:
        raise Refusal("Say what to equip: armor, shield, weapon, offhand or item.")
    who = lookup.anyone(ctx, character)
    if item is not None:
        report = _gain(ctx, who, item)
        if not gear and location is None:
            return report
        who = ctx.records.combatants[who.id]
    if (armor, shield) != (None, None):
        ctx.permissions.require_owner_or_fight_gm(who, "change its armor or shield")
    act = Equip(armor=armor, location=location, shield=shield, weapon=weapon, offhand=offhand)
    perform(ctx.scene(who), who, act, by_gm=ctx.permissions.is_gm)
    after = ctx.records.combatants[who.id]
    # Each new item comes last of its kind.
    made: list[Item] = [*after.armor[len(who.armor) :], *after.weapons[len(who.weapons) :]]
    new = list(dict.fromkeys(item.model for item in made))
    if new:
        ctx.permissions.require_owner_or_fight_gm(who, "give it new gear. Choose a weapon from its pack")
        after = note_edit(after, "new gear", "", ", ".join(new))
    ctx.put(after)
    told = f"{bold(who.name)} is equipped: {view.outfit(after)}"
    return announce(ctx, lines(told, f"Brand new: {listed(new)}" if new else None), who)


def _gain(ctx: Context, who: Combatant, typed: str) -> Report:
    ctx.permissions.require_owner_or_fight_gm(who, "give it new things")
    rules = ctx.records.rules(who.ruleset)
    new = things.read_items(rules, typed, ctx.dice)
    names = list(map(written, new))
    ctx.put(note_edit(things.acquire(who, new), "new gear", "", ", ".join(names)))
    doubts = (
        f"⚠️ “{escape(name)}” is a plain thing, which does nothing. Did you mean {escape(meant)}?"
        for name, meant in things.near_misses(rules, new).items()
    )
    told = lines(f"{bold(who.name)} gains {listed(names)}", *doubts)
    return _tell_the_gm(ctx, told) if who.monster else announce(ctx, told, who)


@cog.command("character unequip", by=access.owner_or_campaign_gm("character", "take its gear off"))
async def unequip(ctx: Context, item: o.Item, character: o.Anyone | None = None) -> Answer:
    """Put something in the pack, wear and all. item:armor takes it all off."""
    who = lookup.anyone(ctx, character)
    if fold(item) in ("armor", "armour"):
        stowed, name = inventory.equip(ctx.records.rules(who.ruleset), who, armor="none"), "armor"
    else:
        found = (fold(item) == "offhand" and who.holding("off")) or inventory.find_item(who, item)
        stowed, name = inventory.stow(who, found), found.name
    if stowed == who:
        raise Refusal(f"{who.name} is not wearing or holding that.")
    ctx.put(stowed)
    return announce(ctx, f"{bold(who.name)} puts the {escape(name)} in the pack", who)


@cog.command("character give", by=access.owner_or_campaign_gm("from", "hand its gear over"))
async def give(
    ctx: Context,
    item: o.Carried,
    to: Annotated[str, Help("Who gets it", suggest=suggest.anyone)],
    from_: Annotated[str, Help("Who has it; the GM may loot the fallen", suggest=suggest.anyone)]
    | None = None,
) -> Answer:
    """Hand something over, wear and all."""
    giver, taker = lookup.anyone(ctx, from_), lookup.anyone(ctx, to)
    ctx.permissions.require_gm_if_fighting(taker, "hand them gear")
    protected = is_protected(ctx.records.house, giver, taker) and not ctx.permissions.governs(taker)
    giver, given = things.part_with(giver, item)
    for each in given:
        if protected and (why := gift_obstacle(each, taker)):
            raise Refusal(f"{why}, and the house rule pvp is off. Ask the GM to give it.")
        taker = inventory.hand_over(giver, each, taker)
    ctx.put(giver, note_edit(taker, "given", "", f"{', '.join(map(written, given))} from {giver.name}"))
    told = f"{bold(taker.name)} gets {_the(given)} from {bold(giver.name)}"
    if giver.monster and taker.monster:
        return _tell_the_gm(ctx, told)
    packed = ", and puts it in the pack" if isinstance(given[0], Piece | Weapon) and len(given) == 1 else ""
    return announce(ctx, told + packed, giver, taker)


@cog.command("character drop", by=access.owner_or_campaign_gm("character"))
async def drop(ctx: Context, item: o.Carried, character: o.Anyone | None = None) -> Answer:
    """Be rid of something for good."""
    who = lookup.anyone(ctx, character)
    after, dropped = things.part_with(who, item)
    if any(isinstance(each, Piece) for each in dropped):
        ctx.permissions.require_owner_or_fight_gm(who, "take its armor or shield away")
    for empty in (each for each in dropped if not each.quantity):
        ctx.permissions.require_owner_or_fight_gm(who, "let it shoot without count")
        after = note_edit(after, "no longer counts", "", plural(empty.name))
    # In a fight, handling gear is an act.
    if why := obstacle(ctx.scene(who), who, Equip(), by_gm=ctx.permissions.is_gm):
        raise Refusal(why)
    ctx.put(after)
    told = f"{bold(who.name)} drops {_the(dropped)}"
    if who.monster and not all(each.in_use for each in dropped):
        return _tell_the_gm(ctx, told)
    return announce(ctx, told, who)


def _the(items: list[Item]) -> str:
    return listed(text if text[0].isdigit() else f"the {text}" for text in map(written, items))


def _tell_the_gm(ctx: Context, text: str) -> Report:
    """What a monster carries is a secret."""
    ctx.note("", secret=text)
    return Report(private=True)
