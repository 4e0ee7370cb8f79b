"""With pvp off, what one player's character can and cannot do to another's, by every route."""

import pytest

OFF = "pvp is off"


@pytest.fixture
def hexer(party):
    """Give Bob's Tess some abilities. With `fighting`, she has the turn, before Bran and a Raider."""

    async def arm(abilities, *, fighting=False):
        await party(":as bob", f'/character edit abilities:"{abilities}"')
        if fighting:
            await party(":as gm", "/encounter start", "/encounter join character:Bran, Tess")
            await party("/encounter add Raider hp:50", ":dice d10=6,9,3", "/encounter next", ":as bob")
        return party

    return arm


async def effects(table, name):
    return (await table.who(name)).state.effects


@pytest.mark.parametrize(
    "line",
    [
        "hex: p-e-t-r-i-f-i-e-d lasting",
        "hex: pétrified (+1 hit) lasting",
        "hex: prone (+1 defense) 3 rounds",
        "hex (area): smelly lasting",
        "hex (spell): smelly lasting",
        "hex: smelly (+0 hit) lasting",
        "hex: heal 1 and smelly lasting",
        "hex: coward (+1 saves) lasting",
        "hex: gifted (+9 hit, no spells) 3 rounds",
        "hex: gifted (+9 hit, -1 saves) 3 rounds",
        "hex (everyone): dead",
        "hex (everyone): dead except foes",
        "hex (everyone): turn undead",
        "hex (everyone): save spell or dead except friends, else 5",
        "hex (touch sustained): drain 1",
    ],
)
@pytest.mark.parametrize("fighting", [False, True])
async def test_what_is_not_known_to_help_is_refused(hexer, line, fighting):
    table = await hexer(line, fighting=fighting)
    why = await table.refuses("/cast hex targets:Bran")
    assert OFF in why or (not fighting and "for a fight" in why)


@pytest.mark.parametrize("step", ["hasted 2 rounds", "invisible", "lucky (+1 saves)"])
async def test_help_reaches_another_players_character(hexer, step):
    table = await hexer(f"gift: heal 1 and {step}")
    await table("/cast gift targets:Bran")
    assert [effect.name for effect in await effects(table, "Bran")] == step.split()[:1]


@pytest.mark.parametrize("leave", [[":as gm"], [":as gm", "/rules set pvp on", ":as bob"]])
async def test_the_gm_or_the_house_rule_lets_a_players_own_words_through(hexer, leave):
    table = await hexer("hex: smelly lasting")
    await table(*leave, "/cast hex who:Tess targets:Bran")
    assert await effects(table, "Bran")


async def test_a_name_in_a_spell_of_the_gms_is_laid_on_a_friend(party):
    await party('/rules spell fly level:1 does:"flying 9 rounds"', "/rules set ruleset adnd")
    await party(":as carol", "/character create Pip fighter 5", ":as bob", "/character create Wren mage 5")
    await party("/cast fly targets:Pip")
    assert await effects(party, "Pip")


async def test_a_power_for_everyone_is_not_offered_but_may_be_cast_on_foes(hexer):
    table = await hexer("doom (everyone): 7; chant (everyone): 7 except friends", fighting=True)
    assert OFF in await table.refuses("/cast doom")
    assert list((await table(":press Cast")).buttons) == ["Chant"]
    await table("/cast doom targets:foes")
    assert ((await table.who("Raider")).hp, (await table.who("Bran")).ep) == (43, 6)


async def test_a_button_made_while_pvp_was_on_is_refused(hexer):
    table = await hexer("doom (everyone): dead", fighting=True)
    await table(":as gm", "/rules set pvp on", ":as bob", ":press Cast", ":as gm", "/rules set pvp off")
    await table(":as bob")
    assert OFF in await table.refuses(":press Doom")


async def test_no_rider_reaches_them_by_command_or_on_auto_from_another_side(hexer):
    table = await hexer("+99 hit; on hit: dead; doom (everyone): dead", fighting=True)
    await table(":as gm", "/encounter set Tess side:foes", ":as bob")
    for line in ("/attack Bran", "/auto target:Bran"):
        assert OFF in await table.refuses(line)
    await table("/auto")
    assert (await table.turn(), (await table.who("Bran")).status) == ((1, "Bran"), "up")


@pytest.mark.parametrize(("caller", "dead"), [("bob", False), ("gm", True)])
async def test_a_waiting_power_is_judged_again_as_it_goes_off(party, caller, dead):
    await party(":as bob", '/character edit class:Touched abilities:"doom (touch sustained): dead"', ":as gm")
    await party("/rules set pvp on", "/encounter start", "/encounter join character:Bran, Tess")
    await party(":dice d10=9,1", "/encounter next", f":as {caller}", "/cast doom who:Tess targets:Bran")
    said = await party(":as gm", "/rules set pvp off", "/encounter next")
    assert "doom" in said.public
    assert (await party.who("Bran")).dead == dead


@pytest.mark.parametrize("step", ["cursed lasting", "c-u-r-s-e-d 1 round", "cursed (+1 hit) lasting"])
@pytest.mark.parametrize("bearer", ["Bran", "Tess"])
async def test_laying_again_what_the_gm_laid_changes_nothing(hexer, step, bearer):
    table = await hexer(f"lift: {step}")
    await table(":as gm", f"/encounter effect {bearer} cursed hit:-4 lasting:true", ":as bob")
    curse = await effects(table, bearer)
    assert "already" in (await table(f"/cast lift targets:{bearer}")).public
    assert await effects(table, bearer) == curse


async def test_nor_does_a_rider_take_a_monsters_ward_away(hexer):
    table = await hexer("on hit: warded 1 round", fighting=True)
    await table(":as gm", "/encounter effect Raider warded saves:4", ":as bob")
    assert "no other effect" in (await table(":dice d20=19", "/attack Raider bonus:9")).text
    assert [(one.lines, one.until) for one in await effects(table, "Raider")] == [(("+4 saves",), None)]


@pytest.mark.parametrize(
    ("terms", "replaces"),
    [
        ("(+1 hit, double slots) 9 rounds", False),
        ("(+3 hit, double slots) 1 round", False),
        ("(+3 hit) 9 rounds", False),
        ("(+3 hit, double slots) 5 rounds", True),
    ],
)
async def test_a_gift_replaces_another_only_if_it_is_as_good(hexer, terms, replaces):
    table = await hexer(f"gift: keen {terms}")
    await table(":as alice", '/character edit abilities:"hone: keen (+2 hit, double slots) 5 rounds"')
    await table("/cast hone", ":as bob")
    before = await effects(table, "Bran")
    await table("/cast gift targets:Bran")
    assert (await effects(table, "Bran") != before) == replaces


async def test_gifts_leave_room_for_what_the_gm_lays(hexer):
    lines = (f"{a}: " + " and ".join(f"{a}{b}x (+1 hit)" for b in "abcdefgh") for a in "xyz")
    table = await hexer("; ".join(lines))
    await table(*(f"/cast {name} targets:Bran" for name in "xyz"), ":as gm", "/encounter effect Bran held")
    assert len(await effects(table, "Bran")) == 11


async def test_a_condition_under_another_spelling_still_meets_an_immunity(hexer):
    table = await hexer("hex: h-e-l-d 3 rounds", fighting=True)
    await table(":as gm", '/encounter set Raider abilities:"immune to hold"', ":as bob")
    await table("/cast hex targets:Raider")
    assert not await effects(table, "Raider")


@pytest.mark.parametrize(
    "way",
    [
        ["/encounter join"],
        [":press Join"],
        [":as gm", "/encounter join character:all"],
        ["/character create Pip Bull 5", ":as gm", "/encounter end", "/encounter start", ":as bob",
         ":press Join", ":press Tess"],
        ['/character create Pip Bull 5 abilities:"+9 hit; doom: dead" join:true'],
    ],
)  # fmt: skip
async def test_every_way_of_joining_tells_of_abilities(hexer, way):
    table = await hexer("+9 hit; doom: dead")
    await table(":as gm", "/encounter start", "/encounter join Tess", "/encounter end")  # past any edit
    assert "+9 hit; doom: dead" in (await table("/encounter start", ":as bob", *way)).public


async def test_a_long_list_of_abilities_is_cut_and_says_so(hexer):
    table = await hexer("; ".join(f"+{n} saves against poison, fire" for n in range(1, 31)))
    assert "has all 30 abilities" in (await table("/encounter start", "/encounter join")).public


async def test_in_a_fight_abilities_change_only_by_the_gm_and_in_the_open(fight):
    await fight(":as bob")
    for command in ("/character edit", "/encounter set who:Tess"):
        await fight.refuses(f'{command} abilities:"doom: dead"')
    await fight(":as gm")
    assert "doom" in (await fight('/character edit Tess abilities:"doom: dead"')).public
    assert "woe" in (await fight('/encounter set Tess abilities:"woe: dead"')).public


@pytest.mark.parametrize("fate", ["/encounter effect Bran asleep", "/encounter damage Bran 27"])
@pytest.mark.parametrize(
    "line", ["equip Bran weapon:long sword", "equip Bran weapon:none", "drop item:mace character:Bran"]
)
async def test_one_who_cannot_act_handles_no_weapon_but_by_the_gm(fight, fate, line):
    await fight("/character equip Bran weapon:mace", fate, ":as alice")
    assert "no state" in await fight.refuses(f"/character {line}")
    await fight(":as gm", f"/character {line}")


async def test_a_name_taken_in_a_players_own_words_does_not_keep_the_spell_out(table):
    await table("/rules set ruleset adnd", ":as alice", "/character create Bran fighter 9", ":as bob")
    await table("/character create Tess cleric 9 abilities:jinx: blessed (+1 damage)")
    await table("/cast jinx targets:Bran", "/cast bless targets:Bran")
    (blessing,) = await effects(table, "Bran")
    assert "+1 hit" in blessing.lines
