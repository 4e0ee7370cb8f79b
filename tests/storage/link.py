"""A loopback proxy in front of PostgreSQL, whose links can be cut or fall silent."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sqlalchemy import make_url


class Link:
    def __init__(self, url):
        self._behind = make_url(url)
        self._writers = []
        self._silent = set()
        self.url = None
        self.refusing = False
        self.before_commit = self.after_commit = None  # what to do, once, at that moment

    def cut(self):
        for writer in self._writers:
            writer.close()

    def cut_for_good(self):
        self.refusing = True
        self.cut()

    def fall_silent(self):
        """The open connections stay open, and carry nothing more."""
        self._silent.update(self._writers)

    @asynccontextmanager
    async def open(self):
        async with await asyncio.start_server(self._serve, "127.0.0.1", 0) as server:
            url = self._behind.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
            self.url = url.update_query_dict({"sslmode": "disable"}).render_as_string(hide_password=False)
            try:
                yield self
            finally:
                self.cut()

    async def _serve(self, from_bot, to_bot):
        if self.refusing:
            to_bot.close()
            return
        from_database, to_database = await asyncio.open_connection(self._behind.host, self._behind.port)
        self._writers += to_bot, to_database
        await asyncio.gather(
            self._carry(from_bot, to_database, "before_commit"),
            self._carry(from_database, to_bot, "after_commit"),
        )

    async def _carry(self, reader, writer, moment):
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                if b"COMMIT" in data and (fault := getattr(self, moment)):
                    setattr(self, moment, None)
                    fault()
                if writer not in self._silent and not writer.is_closing():
                    writer.write(data)
        if writer not in self._silent:
            writer.close()
