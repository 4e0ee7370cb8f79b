"""Whatever /bestiary edit keeps can be fought, and comes back from its own export."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hauberk.dispatch import registry
from hauberk.spreadsheets import monsters
from hauberk_rules.house import House

SIGNED = st.sampled_from([-99, -10, 0, 10, 11, 15, 99])
OPTIONS = {
    "ac": SIGNED,
    "thac0": SIGNED,
    "speed": SIGNED,
    "hp": st.sampled_from(
        [
            "0",
            "7",
            "007",
            "9999",
            "20000",
            "-3",
            "2D8 + 1",
            "1-4",
            "10/2",
            "4d6kh3",
            "1d4-9",
            "200d6",
            "9 each",
        ]
    ),
    "hd": st.sampled_from(["3", "3d8", "½", "0.25", "4 + 1*", "1-1", "8+1d4", "99+9d8", "0", "2-5"]),
    "ep": st.sampled_from([0, 9_999]),
    "damage": st.sampled_from(["1", "1/1/10", "claw 1-3/bite 2d4", "2-5", "1d6 fire", "none"]),
    "weapon": st.sampled_from(["Long Sw", "dagger +1", "silver dagger", "none", "spoon"]),
    "armor": st.sampled_from(["leather", "copper", "chainmail +2", "none"]),
    "shield": st.sampled_from(["buckler", "none"]),
    "size": st.sampled_from(["tiny", "gargantuan"]),
    "abilities": st.sampled_from(["none", "+1 hit", "undead; gaze: 85"]),
    "morale": st.sampled_from([2, 12, 20]),
    "xp": st.sampled_from([0, 1_234, 99_999_999]),
    "note": st.sampled_from(["none", "=1+1", "3/4", "SD regenerates 3", "-", "n/a"]),
}
EDITS = st.lists(st.sampled_from(list(OPTIONS)), min_size=1, max_size=3, unique=True).flatmap(
    lambda names: st.fixed_dictionaries({name: OPTIONS[name] for name in names})
)


@settings(max_examples=120)
@given(EDITS)
async def test_an_edit_that_is_kept_survives_export_and_import(table, options):
    reply = await registry.run(
        table.runner, table.caller, registry.COMMANDS["bestiary edit"], {"name": "Orc", **options}
    )
    if reply.ok:
        kept = list((await table.stored()).by_kind["monster"].values())
        await table("/undo")
        for format_ in ("json", "csv"):
            read = monsters.read(monsters.write(kept, format_)[0].data, House())
            assert (read.findings.faults, read.records) == ([], kept)


@pytest.mark.parametrize(
    ("options", "why"),
    [("ac:15", "to 10"), ("hp:0", "1 to 9,999"), ("hp:20000", "1 to 9,999"), ("hp:99d6+99d6", "0 to 100")],
)
@pytest.mark.parametrize("command", ["/bestiary edit Orc", "/encounter add Orc"])
async def test_the_same_bounds_hold_for_an_entry_and_for_a_fight(gathered, command, options, why):
    assert why in await gathered.refuses(f"{command} {options}")
