"""Workers are shared fairly. Those that die, overrun or are all busy cost one job, and never the bot."""

import asyncio
import importlib
import multiprocessing
import os
import sys
import threading
import time
from functools import partial
from itertools import chain, repeat

import pytest

from hauberk.jobs import Workers
from hauberk.reply import Caller
from hauberk_rules.dice import parse
from hauberk_rules.errors import Refusal
from tests.standin.waiting import PATIENCE, until

ABANDONS_ITS_WORKER = """
import asyncio, os
from hauberk.reply import Caller
from hauberk.jobs import Workers
workers = Workers()
print(asyncio.run(workers.run(Caller(server="", channel="", member="", name=""), abs, -7)), flush=True)
os._exit(1)
"""
SLOW_TO_IMPORT = """
import time
end = time.process_time() + 0.1
while time.process_time() < end:
    pass
"""
PARTS = [f"part_{number}" for number in range(5)]


def member(name, server="hive"):
    return Caller(server=server, channel="table", member=name, name=name)


ALICE = member("alice")


def spin_until(path):
    while not path.exists():
        pass
    return os.getpid()


def import_from(folder):
    sys.path.append(str(folder))
    for part in PARTS:
        importlib.import_module(part)
    return os.getpid()


@pytest.fixture
def workers():
    yield (made := Workers(short=0.2, share=3, queue=5))
    made.close()


@pytest.fixture
async def start(workers):
    """Start a job without awaiting it."""
    jobs = []

    async def start(*arguments, **options):
        jobs.append(asyncio.create_task(workers.run(*arguments, **options)))
        await asyncio.sleep(0)
        return jobs[-1]

    yield start
    for job in jobs:
        job.cancel()
    await asyncio.gather(*jobs, return_exceptions=True)


async def test_a_refusal_keeps_its_worker_and_a_death_replaces_it(workers):
    first = await workers.run(ALICE, os.getpid)
    with pytest.raises(Refusal):
        await workers.run(ALICE, parse, "nonsense")
    assert await workers.run(ALICE, os.getpid) == first
    with pytest.raises(Refusal, match="died"):
        await workers.run(ALICE, os._exit, 1)
    assert await workers.run(ALICE, os.getpid) not in (first, os.getpid())


async def test_a_worker_that_died_while_idle_costs_no_job(workers):
    first = await workers.run(ALICE, os.getpid)
    next(child for child in multiprocessing.active_children() if child.pid == first).kill()
    assert await workers.run(ALICE, os.getpid) != first


async def test_a_quick_job_passes_all_others_and_makes_way_if_it_proves_slow(workers, start, tmp_path):
    warm = await workers.run(ALICE, os.getpid, length="quick")
    await start(ALICE, time.sleep, 600)
    slow = await start(member("eve", "fen"), spin_until, tmp_path / "open", length="quick")
    assert await workers.run(ALICE, os.getpid, length="quick") == warm
    assert not slow.done()


async def test_one_server_never_holds_every_thread(workers):
    gate = threading.Event()
    held = [asyncio.create_task(workers.in_thread(ALICE, gate.wait, PATIENCE)) for _ in range(3)]
    await asyncio.sleep(0)
    await workers.in_thread(member("eve", "fen"), gate.set)
    assert all(await asyncio.gather(*held))


async def test_a_job_that_overruns_is_killed(workers):
    pid = await workers.run(ALICE, os.getpid, length="long")
    workers._long._seconds = 0.1
    with pytest.raises(Refusal, match="ran past"):
        await workers.run(ALICE, time.sleep, 600, length="long")
    await until(lambda: pid not in [child.pid for child in multiprocessing.active_children()])


async def test_a_member_a_server_and_the_queue_each_have_a_limit(workers, start, tmp_path):
    gate = tmp_path / "open"
    jobs = [await start(member(name), spin_until, gate, length="long") for name in ("alice", "bob", "carol")]
    with pytest.raises(Refusal, match="still running"):
        await workers.run(ALICE, abs, -1)
    with pytest.raises(Refusal, match="This server has 3 calculations"):
        await workers.run(member("dan"), abs, -1, length="long")
    jobs += [await start(member(name, name), spin_until, gate, length="long") for name in ("eve", "fay")]
    with pytest.raises(Refusal, match="5 calculations"):
        await workers.run(member("gil", "fen"), abs, -1, length="long")
    assert await workers.run(member("dan"), abs, -1) == 1, "a short job passes them all"
    gate.touch()
    await asyncio.gather(*jobs)
    assert await workers.run(member("dan"), abs, -1, length="long") == 1


async def test_one_server_never_holds_every_worker(workers, start, tmp_path):
    jobs = [
        await start(member(name), spin_until, tmp_path / "open", length="long") for name in ("bob", "carol")
    ]
    assert await workers.run(member("eve", "fen"), abs, -1, length="long") == 1
    assert not any(job.done() for job in jobs)


async def test_small_jobs_are_shared_out_to_both_workers(workers):
    pids = []
    await workers.share_out(ALICE, iter([os.getpid] * 6), pids.append)
    assert (len(pids), len(set(pids))) == (6, 2)


async def test_small_jobs_make_way_for_another_server_however_much_it_has_had(workers):
    eve, answers = member("eve", "fen"), []
    await workers.run(eve, os.getpid, length="long")
    workers._long._spent["fen"] = 1e9
    endless = iter(lambda: None if "eve" in answers else os.getpid, None)
    sharing = asyncio.create_task(workers.share_out(ALICE, endless, answers.append))
    await until(lambda: len(set(answers)) == 2)
    answers.append(await asyncio.wait_for(workers.run(eve, str, "eve", length="long"), PATIENCE))
    await sharing


async def test_a_shared_job_that_proves_long_gives_the_second_worker_back(workers, tmp_path):
    jobs, done = iter([partial(spin_until, tmp_path / "open")] * 3), []
    sharing = asyncio.create_task(workers.share_out(ALICE, jobs, done.append))
    await until(lambda: len(workers._long._requests) == 2)
    assert await asyncio.wait_for(workers.run(member("eve", "fen"), abs, -1, length="long"), PATIENCE) == 1
    (tmp_path / "open").touch()
    await sharing
    assert len(done) == 2


async def test_a_failure_on_the_second_worker_drops_one_job_and_on_the_first_stops_all(workers):
    done = []
    await workers.share_out(ALICE, iter([os.getpid, partial(os._exit, 1), os.getpid]), done.append)
    assert len(done) == 2
    with pytest.raises(Refusal):
        await workers.share_out(ALICE, chain([partial(parse, "nonsense")], repeat(os.getpid)), done.append)
    await until(lambda: not workers._long._requests)


async def test_the_server_that_has_had_least_goes_first(start):
    callers = ALICE, member("bob"), member("carol"), member("eve", "fen")
    jobs = [await start(caller, time.perf_counter_ns) for caller in callers]
    alice, bob, carol, eve = await asyncio.gather(*jobs)
    assert alice < eve < bob < carol


async def test_a_server_never_goes_twice_running_while_another_waits(workers, start):
    workers._short._spent["fen"] = 1e9
    jobs = [
        await start(caller, time.perf_counter_ns) for caller in (ALICE, member("bob"), member("eve", "fen"))
    ]
    alice, bob, eve = await asyncio.gather(*jobs)
    assert alice < eve < bob


async def test_a_job_that_proves_long_makes_way_and_is_still_done(workers, start, tmp_path):
    warm = await workers.run(ALICE, os.getpid)
    job = await start(member("eve", "fen"), spin_until, tmp_path / "open")
    assert await workers.run(ALICE, os.getpid) == warm
    (tmp_path / "open").touch()
    assert await job != warm


async def test_loading_a_library_does_not_make_a_job_long(workers, tmp_path):
    for part in PARTS:
        (tmp_path / f"{part}.py").write_text(SLOW_TO_IMPORT)
    warm = await workers.run(ALICE, os.getpid)
    assert await workers.run(ALICE, import_from, tmp_path) == warm


async def test_a_worker_dies_with_the_bot():
    pipe = asyncio.subprocess.PIPE
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", ABANDONS_ITS_WORKER, stdout=pipe, stderr=pipe
    )
    # The pipes stay open for as long as the worker holds them.
    output, _ = await asyncio.wait_for(bot.communicate(), PATIENCE)
    assert output.strip() == b"7"
