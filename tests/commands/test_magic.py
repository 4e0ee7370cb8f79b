"""Casting by command and by buttons, in a fight and between two."""

import pytest

from hauberk_rules.characters.casters import slots_left


@pytest.fixture
async def casters(table):
    await table(
        ":as alice",
        "/character create name:Mirel class:mage level:5 hp:14 weapon:dagger ruleset:howley",
        ":as bob",
        "/character create name:Yew class:cleric level:5 hp:30 weapon:mace ruleset:howley",
        ":as gm",
    )
    return table


@pytest.fixture
async def battle(casters):
    """Alice's Mirel has the turn, at 5. Three newts come at 5 too, and Bob's Yew at 16."""
    await casters(
        "/encounter start ruleset:howley",
        "/encounter join character:Mirel, Yew",
        "/encounter add Newt count:3 hp:40 weapon:club",
        ":dice d10=3,9,1,1,1",
        "/encounter next",
        ":as alice",
    )
    return casters


async def slots(table, name):
    rules = (await table.runner.snapshot(table.caller)).records.rules("howley")
    return next(iter(slots_left(rules, await table.who(name)).values()))


async def hit_points(table):
    return [(await table.who(f"Newt {n}")).hp for n in (1, 2, 3)]


async def effects(table, name):
    return [effect.name for effect in (await table.who(name)).state.effects]


async def test_a_run_of_buttons_casts_a_spell_and_passes_the_turn(battle):
    said = await battle(":press Cast", ":press Magic missile (1)")
    assert not said.public
    await battle(":dice d4=1,2,3", ":press Newt 1, Newt 3")
    assert (await hit_points(battle), await battle.turn()) == ([35, 40, 36], (1, "Newt 1"))


async def test_one_undo_takes_back_the_whole_spell_and_its_slot(battle):
    before = (await battle.stored()).by_kind
    assert "readies" not in (await battle(":dice d4=4,4", "/cast sleep targets:foes")).public
    assert await slots(battle, "Mirel") == [3, 2, 1]
    await battle(":as gm", "/undo")
    assert (await battle.stored()).by_kind == before


async def test_only_spells_with_a_slot_are_offered(battle):
    assert "Fireball (3)" in (await battle(":press Cast")).buttons
    await battle("/cast haste", ":as gm", *["/encounter next"] * 3, ":dice d10=1,9,9,9,9", "/encounter next")
    offered = (await battle(":as alice", ":press Cast")).buttons
    assert "Web (2)" in offered
    assert not any("(3)" in label or "(4)" in label for label in offered)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/cast ice storm targets:foes", "no wizard slot of level 4"),
        ("/cast cure light wounds", "no spell or power"),
        ("/cast fireball", "Say whom"),
        ("/cast fireball targets:all", "pvp is off"),
        ("/cast haste targets:Newt 1", "not on Mirel's side"),
        ("/cast blur targets:Yew", "caster alone"),
        ("/cast acid arrow targets:foes", "reaches 1 at most"),
        ("/cast sleep targets:Gnome", "no one here called"),
        ("/cast bless who:Yew", "not yours"),
        ("/cast wish level:9", "no wizard slot of level 9"),
    ],
)
async def test_a_refusal_gives_its_reason_and_costs_nothing(battle, line, why):
    assert why in await battle.refuses(line)


async def test_the_silenced_are_refused_and_have_no_button(battle):
    said = await battle(":as gm", "/encounter effect Mirel silenced")
    assert "Attack" in said.buttons
    assert "Cast" not in said.buttons
    await battle(":as alice")
    assert "while silenced" in await battle.refuses("/cast sleep targets:foes")


async def test_the_board_shows_who_is_casting_and_a_hit_spoils_it(battle):
    await battle("/cast fireball targets:foes")
    assert "fireball" in (await battle(":as bob", "/encounter status")).text
    assert "spoiled" in (await battle(":as gm", "/attack Mirel roll:19 damage:1")).public
    await battle(*["/encounter next"] * 3)
    assert (await hit_points(battle), await slots(battle, "Mirel")) == ([40] * 3, [4, 2, 0])


async def test_a_monsters_waiting_spell_is_not_named_until_it_goes_off(battle):
    await battle(":as gm", ":dice d10=9", '/encounter paste text:"Hexer: AC 10; MU5; hp 12; #AT 1; Dmg 1-4"')
    seen = [(await battle("/cast web targets:Yew who:Hexer")).public]
    seen += [(await battle(":as bob", line)).text for line in ("/encounter status", "/log")]
    assert all("something" in text and "web" not in text for text in seen)
    assert "casts web" in (await battle(":as gm", *["/encounter next"] * 4)).public


async def test_a_target_who_has_left_since_the_menu_is_refused(battle):
    await battle(":press Cast", ":press Magic missile (1)")
    await battle(":as gm", "/encounter remove Newt 1", ":as alice")
    assert "is gone" in await battle.refuses(":press Newt 1, Newt 2")


async def test_a_cure_offers_the_worst_hurt_first(battle):
    await battle(":as gm", "/encounter damage Yew 31", "/heal Yew 2", *["/encounter next"] * 4)
    await battle("/encounter set Yew hp:1", ":dice d10=9,1,9,9,9", "/encounter next", ":as bob")
    said = await battle(":press Cast", ":press Cure light wounds (1)")
    assert list(said.buttons) == ["Yew (near death)", "Mirel (unhurt)"]


async def test_with_no_targets_help_over_an_area_is_for_the_whole_side(battle):
    await battle(":as bob", "/cast bless", ":as gm", *["/encounter next"] * 4)
    assert [await effects(battle, name) for name in ("Mirel", "Yew", "Newt 1")] == [
        ["blessed"],
        ["blessed"],
        [],
    ]


async def test_between_fights_one_may_heal_or_help_and_a_days_rest_restores_slots(casters):
    await casters(
        "/encounter damage Mirel 9", ":as bob", ":dice d8=5", "/cast cure light wounds targets:Mirel"
    )
    assert ((await casters.who("Mirel")).hp, await slots(casters, "Yew")) == (10, [2, 3, 1])
    for spell in ("command targets:Mirel", "turn undead"):
        assert "for a fight" in await casters.refuses(f"/cast {spell}")
    await casters("/cast bless targets:party")
    assert await effects(casters, "Yew") == ["blessed"]
    await casters("/rest days:0")
    assert (await slots(casters, "Yew"), await effects(casters, "Yew")) == ([1, 3, 1], [])
    await casters("/rest days:1")
    assert (await slots(casters, "Yew"), await effects(casters, "Yew")) == ([3, 3, 1], [])


async def test_a_power_that_serves_once_a_fight_is_not_free_between_them(casters):
    await casters('/character edit Yew abilities:"second wind (once a fight): heal 5"', ":as bob")
    assert "for a fight" in await casters.refuses("/cast second wind")


async def test_one_who_stays_out_of_a_fight_casts_nothing_into_it(casters):
    await casters("/encounter start ruleset:howley", "/encounter join character:Mirel", ":as bob")
    assert "not in the same fight" in await casters.refuses("/cast cure light wounds targets:Mirel")


async def test_a_gm_adds_a_spell_changes_one_and_puts_it_back(battle):
    await battle.refuses("/rules spell frost does:2d6 cold")
    await battle(
        ":as gm", '/rules spell Frost does:"2 per level cold" level:2 time:0', "/rules spell sleep level:3"
    )
    listed = (await battle("/rules show spells")).text
    assert "frost (wizard 2, time 0): 2 per level cold" in listed
    assert "sleep (wizard 3" in listed
    await battle("/rules spell sleep remove:true", ":as alice", "/cast frost targets:Newt 2")
    assert (await hit_points(battle), await slots(battle, "Mirel")) == ([40, 30, 40], [4, 1, 1])
    assert "sleep (wizard 1" in (await battle("/rules show spells")).text


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("frost", "Say what it does"),
        ("frost does:2d6 cld", "▸cld"),
        ("frost does:2d6 time:soon", "casting time"),
        ("hold person level:1", "Both lists"),
        ("sleep remove:true", "added spell"),
    ],
)
async def test_a_spell_that_cannot_be_kept_is_refused(casters, options, why):
    assert why in await casters.refuses(f"/rules spell {options}")


async def test_a_waiting_spell_goes_off_as_it_was_when_it_was_begun(battle):
    await battle("/cast fireball targets:Newt 1", ":as gm", "/rules spell fireball does:dead")
    await battle(":dice d6=1,1,1,1,1 d20=1", *["/encounter next"] * 3)
    assert await hit_points(battle) == [35, 40, 40]
