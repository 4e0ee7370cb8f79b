"""Discord's gateway: shards identify, are sent events, and resume where they were cut off."""

from collections import deque
from contextlib import suppress

from aiohttp import web
from msgspec import json

from tests.standin import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Connection:
    """One shard's stream of events, which outlives its socket."""

    def __init__(self, socket, token, shard):
        self.socket, self.token, self.shard = socket, token, shard
        self.servers = set()  # those that it has been told of
        self._sequence, self._sent = 0, deque(maxlen=1_000)

    def serves(self, guild_id):
        number, count = self.shard
        return (int(guild_id) >> 22) % count == number

    async def dispatch(self, event, data):
        self._sequence += 1
        text = json.encode({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data}).decode()
        self._sent.append((self._sequence, text))
        with suppress(ConnectionError):  # it is sent again on resuming
            await self.socket.send_str(text)

    async def introduce(self, guild):
        if guild.has_bot and guild.available and guild.id not in self.servers:
            self.servers.add(guild.id)
            await self.dispatch("GUILD_CREATE", payloads.guild(guild.id))

    async def resume(self, socket, seen):
        self.socket = socket
        for text in [text for sequence, text in self._sent if sequence > seen]:
            await socket.send_str(text)
        await self.dispatch("RESUMED", {})

    async def drop(self, code=4000):
        await self.socket.close(code=code)


class Gateway:
    def __init__(self, guilds):
        self._guilds = guilds
        self.connections, self.logins_left = {}, 1_000

    def connection_for(self, guild_id):
        return next(each for each in reversed(self.connections.values()) if each.serves(guild_id))

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json()
            op, data = sent["op"], sent["d"]
            if op == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif op == _IDENTIFY:
                await self._identify(socket, data, f"ws://{request.host}/gateway")
            elif op == _RESUME:
                await self.connections[data["session_id"]].resume(socket, data["seq"])
        return socket

    async def _identify(self, socket, data, url):
        self.logins_left -= 1
        id_, connection = payloads.snowflake(), Connection(socket, data["token"], data.get("shard", [0, 1]))
        guilds = [guild for guild in self._guilds if guild.has_bot and connection.serves(guild.id)]
        ready = {
            "session_id": id_,
            "resume_gateway_url": url,
            "shard": connection.shard,
            "user": payloads.BOT,
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
        }
        await connection.dispatch("READY", ready)
        for guild in guilds:
            await connection.introduce(guild)
        self.connections[id_] = connection
