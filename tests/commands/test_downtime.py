"""Days of rest and repairs, in one command."""

import pytest

from hauberk_rules.model.items import purse


@pytest.fixture
async def battered(gathered):
    """Bran's leather has 20 points a piece, and is mended at one an hour."""
    await gathered("/encounter set Bran hp:10", "/encounter set Tess hp:-2")
    for place, points in (("torso", 10), ("head", 3), ("left arm", 17)):
        await gathered(f"/encounter set who:Bran item:{place} points:{points}")
    await gathered("/encounter end", ":as alice")
    return gathered


async def points(table):
    return {piece.place: piece.points for piece in (await table.who("Bran")).armor if piece.points != 20}


async def test_the_worst_comes_first_a_failure_is_tried_again_and_scratches_are_left(battered):
    said = await battered(":dice d20=15,4,10", "/downtime 7")
    assert said.public.splitlines() == [
        "7 days of downtime",
        "Bran 17/20 hp (+7) · 41 hours of repair",
        "🔧 head 3 → 19 points (d20 15, 4)",
        "🔧 torso 10 → 19 points (d20 10)",
        "Only scratched: left-arm. repair:all mends that too",
    ]
    assert await points(battered) == {"head": 19, "torso": 19, "left-arm": 17}
    assert "7 days of rest, 41 hours" in (await battered("/encounter start", "/encounter join")).public


async def test_no_job_is_begun_that_cannot_be_finished(battered):
    assert "Still to mend: head (16 hours), torso (9 hours)" in (await battered("/downtime 1")).public
    await battered(":dice d20=20,1", "/downtime 3")
    assert await points(battered) == {"head": 3, "torso": 10, "left-arm": 17}


async def test_only_the_gm_rests_others_or_hires_a_smith(battered):
    await battered.refuses("/downtime 1 characters:Bran, Tess")
    await battered.refuses("/downtime 1 skill:19")
    await battered.refuses("/repair torso skill:19")
    assert "Tess" not in (await battered("/downtime 1 characters:all")).public
    await battered(":as gm", ":dice d20=19,19", "/downtime 4 characters:all skill:19")
    assert (await points(battered))["head"] == 19
    assert ((await battered.who("Tess")).hp, (await battered.who("Bran")).downtime.hours) == (2, 0)


async def test_a_hired_smith_does_one_job_and_may_try_again(battered):
    await battered(":as gm", ":dice d20=20,18", "/repair torso character:Bran skill:18", ":as alice")
    await battered.refuses(":press Try again")
    assert "A hired smith repairs Bran's" in (await battered(":as gm", ":press Try again")).public
    assert len((await battered.stored()).by_kind["combatant"]) == 2


async def test_one_who_is_down_works_only_once_up(battered):
    await battered(
        ":as gm", "/encounter start", "/encounter join Bran", "/encounter set Bran hp:-2", "/encounter end"
    )
    assert "hours of repair" not in (await battered("/downtime 4 characters:Bran")).public


async def test_downtime_is_for_all_of_ones_own_and_tells_what_outlasts_it(fight):
    await fight(
        "/encounter effect Bran petrified lasting:true", ":as alice", "/character create Dog Bull 9", ":as gm"
    )
    assert "petrified" in (await fight("/encounter end")).public
    said = await fight(":as alice", "/downtime 3")
    assert "Bran 20/20 hp · petrified" in said.public and "Dog" in said.public and "Tess" not in said.public
    assert "petrified" in (await fight("/encounter start", "/encounter join Bran")).public


async def test_repair_all_takes_what_gains_more_than_it_costs(battered):
    await battered(":as gm", "/encounter set who:Bran item:right arm points:18", ":dice d20=1,1,1")
    said = await battered("/downtime 7 characters:Bran repair:all")
    assert await points(battered) == {"head": 19, "torso": 19, "left-arm": 19, "right-arm": 18}
    assert "Not worth the point that a repair costs: right-arm" in said.public


async def test_a_hired_smith_works_while_the_purse_lasts(battered):
    await battered(":as gm", "/rules set smith-wage 3", "/character equip Bran item:7 gp", ":dice d20=1")
    said = await battered("/downtime 7 characters:Bran skill:15")
    assert "16 hours of repair, for 6 gp" in said.public
    assert "torso (9 hours), for want of coin for the smith" in said.public
    assert purse((await battered.who("Bran")).items) == 100
    assert "who did no work" in (await battered("/downtime 7 characters:Bran skill:15")).public
    assert "asks 6 gp" in await battered.refuses("/repair torso character:Bran skill:15")


async def test_a_failed_job_is_paid_for_and_may_be_tried_again(battered):
    await battered(":as gm", "/rules set smith-wage 3", "/character equip Bran item:7 gp", ":dice d20=20")
    said = await battered("/repair torso character:Bran skill:15")
    assert "pays the smith 6 gp" in said.public and "Try again" in said.buttons


@pytest.fixture
async def with_a_cleric(table):
    await table(
        "/rules set ruleset adnd",
        ":as alice",
        "/character create Yew cleric 8",
        ":as bob",
        "/character create Brak fighter 30",
        "/character create Pip thief 10",
        ":as gm",
        "/encounter damage Brak 12",
        "/encounter damage Pip 8",
    )
    return table


async def hit_points(table):
    return [(await table.who(name)).hp for name in ("Brak", "Pip")]


async def test_each_days_cure_goes_to_the_worst_hurt_and_the_healer_ends_fresh(with_a_cleric):
    said = await with_a_cleric(":dice d8=6,3", "/downtime 2")
    assert await hit_points(with_a_cleric) == [18 + 3 + 2, 2 + 6 + 2]
    assert "Cast cure light wounds ×2" in said.public
    assert not (await with_a_cleric.who("Yew")).used
    assert (await with_a_cleric.who("Yew")).downtime.days == 2


@pytest.mark.parametrize(
    "lines", [["/rest"], [":as bob", "/downtime 1"], ["/encounter effect Yew petrified", "/downtime 1"]]
)
async def test_nothing_is_cast_in_a_rest_or_by_a_healer_who_is_absent_or_unable(with_a_cleric, lines):
    await with_a_cleric(*lines)
    assert await hit_points(with_a_cleric) == [19, 3]


async def test_a_long_downtime_ends_once_all_are_well_and_an_idle_smith_says_why(with_a_cleric):
    said = await with_a_cleric("/downtime 9999 skill:12")
    assert await hit_points(with_a_cleric) == [30, 10]
    assert "who did no work: gear does not wear in AD&D" in said.public
