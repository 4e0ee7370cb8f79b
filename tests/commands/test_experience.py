"""Experience, at the end of a fight and from the GM, and the levels that come of it."""

import pytest

from hauberk.dispatch import registry

TROLL = '/encounter add Gnarl hp:9 xp:700 abilities:"regenerates 3 unless fire, acid"'


@pytest.mark.parametrize(
    ("figures", "fate", "xp"),
    [
        ("", "status:dead", 15),
        ("", "status:fled", 15),
        ("", "status:surrendered", 15),
        ("side:wolves", "status:dead", 15),
        ("", "hp:1", 0),
        ("side:party", "status:dead", 0),
        ("hidden:True", "status:dead", 0),
    ],
)
@pytest.mark.parametrize("removed", [True, False])
async def test_removing_a_monster_changes_nothing_that_it_was_worth(gathered, figures, fate, xp, removed):
    await gathered(f"/encounter add Newt hp:4 xp:30 {figures}", f"/encounter set Newt {fate}")
    await gathered(*["/encounter remove Newt"] * removed, "/encounter end")
    assert ((await gathered.who("Bran")).xp or 0) == xp


async def test_a_removal_that_is_undone_is_not_counted_twice(gathered):
    await gathered("/encounter add Newt count:2 hp:4 xp:30", "/encounter damage Newts 9")
    await gathered("/encounter remove Newt 1", "/encounter remove Newt 2", "/undo")
    assert "60 XP" in (await gathered("/encounter end")).public


async def test_the_gm_alone_is_warned_of_a_foe_that_would_rise(fight):
    await fight("/encounter remove Raider", TROLL, "/encounter damage Gnarl 99")
    asked = await fight(":press End fight")
    assert "regenerating: Gnarl. It takes fire or acid" in asked.text
    assert not asked.public
    assert await fight.who("Gnarl")

    ended = await fight("/encounter end")
    assert "700 XP" in ended.public
    assert "regenerating: Gnarl" in ended.text
    assert "regenerating" not in ended.public + (await fight(":as alice", "/log")).text


async def test_one_that_was_burned_needs_no_warning(fight):
    await fight("/encounter remove Raider", TROLL, "/encounter damage Gnarl 99 type:fire")
    ended = await fight(":press End fight")
    assert "700 XP" in ended.public
    assert "regenerating" not in ended.text


@pytest.fixture
async def company(table):
    """Alice has a fighter, a hireling and a dog."""
    await table(
        "/rules set ruleset adnd",
        ":as alice",
        "/character create Odo hireling 4",
        "/character create name:Fang class:war dog hp:9",
        "/character create Bran fighter 40 level:6 con:17",
        ":as gm",
    )
    return table


async def totals(table):
    return [(await table.who(name)).xp or 0 for name in ("Bran", "Odo", "Fang")]


async def test_an_award_goes_by_shares(company):
    said = await company("/xp 100 all")
    assert said.public == "⭐ 100 XP: 66 to Bran; 33 to Odo"
    await company("/character edit Fang share:1", "/xp 10 all each:true")
    assert await totals(company) == [32_076, 38, 10]


async def test_an_award_that_nobody_would_get_is_refused(company):
    assert "share" in await company.refuses("/xp 100 Fang")


async def test_one_on_the_foes_side_gets_none(company):
    await company("/encounter start", "/encounter join all", "/encounter add Newt hp:1 xp:90")
    await company("/encounter set Odo side:foes", "/encounter damage Newt 1", "/encounter end")
    assert await totals(company) == [32_090, 0, 0]


@pytest.mark.parametrize(("held", "xp"), [("Newts", 30), ("Newt 1", 0)])
async def test_helpless_foes_are_beaten_once_all_are(fight, held, xp):
    await fight("/encounter remove Raider", "/encounter add Newt count:2 hp:4 xp:30")
    said = await fight(f"/encounter effect targets:{held} name:held")
    assert ("End fight" in said.buttons) == bool(xp)
    assert "Helpless: Newt 1" in (await fight("/encounter end")).public
    assert ((await fight.who("Bran")).xp or 0) == xp


async def test_a_party_that_is_all_held_may_yet_wake(fight):
    assert "End fight" not in (await fight("/encounter effect party held rounds:2")).buttons


@pytest.mark.parametrize(
    "lines",
    [
        ["/xp 32000 Bran"],
        ["/character edit Bran xp:+32000"],
        ["/encounter start", "/encounter join Bran", "/encounter add Newt hp:1 xp:32000",
         "/encounter damage Newt 1", "/encounter end"],
    ],
)  # fmt: skip
async def test_a_level_is_one_press_and_tells_what_changed(company, lines):
    assert "A level is due: Bran" in (await company(*lines)).public
    said = await company(":as alice", ":dice d10=4", ":press Level up")
    assert said.public.splitlines()[:4] == [
        "⬆️ Bran is now a level 7 fighter",
        "Hit points 40 → 47 (d10 4 +3 Con)",
        "THAC0 15 → 14",
        "Attacks a round 1 → 3/2",
    ]
    assert "death 11 → 10" in said.public
    assert "needs 125,000" in await company.refuses("/character level")


async def test_a_button_gives_one_level_and_only_one_that_is_due(company):
    first = (await company("/xp 100000 Bran")).buttons["Level up"]
    assert "Level up" in (await company(":press Level up")).buttons
    again = await registry.press(company.runner, company.caller, first.handler, first.arguments)
    assert not again.ok
    await company("/character edit Bran xp:64000")
    assert "not due" in await company.refuses(":press Level up")


@pytest.mark.parametrize(("xp", "by_hand"), [(32_000, False), (1, True)])
async def test_only_a_level_that_was_not_due_is_a_change_by_hand(company, xp, by_hand):
    await company(f"/xp {xp} Bran", "/character level Bran", "/encounter start")
    assert ("level 6 → 7" in (await company("/encounter join Bran")).public) == by_hand


async def test_the_gm_gives_a_level_that_is_not_due(company):
    await company(":dice d10=5", "/character level Odo")
    odo = await company.who("Odo")
    assert (odo.level, odo.max_hp) == (1, 9)
