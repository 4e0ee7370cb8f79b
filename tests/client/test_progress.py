"""Progress is shown in the deferral, and never after the answer."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

from hauberk.client import delivery
from hauberk.reply import private


async def test_an_answer_waits_for_progress_that_is_on_its_way(monkeypatch):
    monkeypatch.setattr(delivery, "_FIRST_PROGRESS", 0)
    shown, begun = [], asyncio.Event()

    async def edit(content, **_):
        begun.set()
        await asyncio.sleep(0.05 * (content == "half done"))
        shown.append(content)

    async def work():
        while not begun.is_set():
            answering.show_progress("half done")
            await asyncio.sleep(0)
        return private("done")

    answering = delivery.Delivery(
        SimpleNamespace(message=None, response=AsyncMock(), edit_original_response=edit, filesize_limit=0)
    )
    await answering.send(await answering.wait(work(), patience=0))
    assert shown == ["half done", "done"]
