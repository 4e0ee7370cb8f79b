"""The log is read a little at a time."""

import tracemalloc

import pytest

from hauberk.storage import records
from hauberk.storage.erasure import strike_out
from hauberk.storage.log import Log
from hauberk.storage.records import Entry
from hauberk.storage.store import Action


async def write(store, *entries):
    for number, fields in enumerate(entries, 1):
        fields = {"channel": "here", "public": ""} | fields
        entry = Entry(number=number, member="m", member_name="", at=0, command="/x", **fields)
        await store.commit(Action("server", None, entry, [], undoable=False))


@pytest.fixture
def decoded(monkeypatch):
    """The entries that the store has decoded."""
    entries = []

    def read_entry(*row):
        entries.append(records.read_entry(*row))
        return entries[-1]

    monkeypatch.setattr("hauberk.storage.log.read_entry", read_entry)
    return entries


async def test_every_entry_of_the_channel_comes_once_and_newest_first(store):
    await write(store, *[{}, {"channel": "there"}, {"public": "long" * 9_000}] * 30)
    await store.execute(strike_out("server", 1), strike_out("server", 3))
    entries = [entry async for entry in Log(store, "server", "here").latest()]
    assert [entry.number for entry in entries] == [n for n in range(90, 0, -1) if n % 3 != 2]
    assert [len(entry.public) for entry in entries] == [36_000, 0] * 30
    assert [entry.number for entry in entries if entry.undone] == [3, 1]


async def test_huge_entries_are_held_one_at_a_time(store):
    size = 1_000_000
    await write(store, *[{"public": "x" * size}] * 16)
    tracemalloc.start()
    try:
        lengths = [len(entry.public) async for entry in Log(store, "server", "here").latest()]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert lengths == [size] * 16
    assert peak < 8 * size


async def test_only_the_entries_asked_for_are_decoded(store, decoded):
    await write(store, *[{}] * 5)
    assert decoded == [await anext(Log(store, "server", "here").latest())]


async def test_a_fight_is_found_without_decoding_the_others(store, decoded):
    fights = ["1.0", "11.0", None, "1.0", "1_0"]
    await write(store, *({"fight": fight, "public": '"1.0"!'} for fight in fights), {"memo": "1.0"})
    assert [entry.number async for entry in Log(store, "server", "here").of_fight("1.0")] == [4, 1]
    assert [entry.number for entry in decoded] == [6, 4, 1]
    assert not [entry async for entry in Log(store, "server", "there").of_fight("1.0")]
