"""A stand-in for one test, or a running bot that a module's tests share, each in a server of its own."""

import pytest
import pytest_asyncio

from tests.process.play import NEVER_DEFERS
from tests.standin import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(request, tmp_path_factory):
    """It runs the module's PROGRAM, logs all that it can, and must end cleanly with no secret told."""
    async with StandIn() as standin:
        program = getattr(request.module, "PROGRAM", NEVER_DEFERS)
        process = standin.launch(tmp_path_factory.mktemp("bot"), program, LOG_LEVEL="DEBUG")
        yield await process.connected()
        await process.stop()
        for unwanted in ("Traceback", "bot-token", "interaction-token"):
            assert unwanted not in process.output


@pytest.fixture
def shared(bot):
    return bot.standin


@pytest.fixture
def gm(shared):
    return shared.guild().member("gm", manager=True)
