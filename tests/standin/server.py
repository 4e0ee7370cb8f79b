"""The stand-in itself: one loopback port for REST, the gateway and attachments."""

import re
import socket
import sys
from dataclasses import dataclass

from aiohttp import web
from msgspec import json

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.guilds import Guild
from tests.standin.process import HAUBERK, Process
from tests.standin.rest import ROUTES, Refused, Request

# discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 standin"}


@dataclass
class Fault:
    method: str
    pattern: str
    refusal: Refused
    times: float

    def strikes(self, request):
        return self.times > 0 and self.method == request.method and re.search(self.pattern, request.path)


class StandIn:
    def __init__(self):
        self.guilds, self.channels, self.interactions = [], {}, {}
        self.gateway = Gateway(self.guilds)
        self.requests = []
        self._faults, self._files, self._processes = [], {}, []

    async def __aenter__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener, backlog=1_024).start()
        return self

    async def __aexit__(self, *_):
        for process in self._processes:
            await process.kill()
        await self._runner.cleanup()

    def launch(self, folder, program=HAUBERK, *, python=sys.executable, **settings):
        """Start `hauberk run`, or a script and its arguments, with settings for its environment."""
        self._processes.append(process := Process(self, folder, program, python, settings))
        return process

    def guild(self, shard=(0, 1)):
        """A new server. A bot that has connected already learns of it just before its first interaction."""
        number, count = shard
        id_ = next(id_ for id_ in iter(payloads.snowflake, None) if (int(id_) >> 22) % count == number)
        self.guilds.append(guild := Guild(self, id_))
        return guild

    def fail(self, method, pattern, *refusal, times=float("inf")):
        """Refuse requests whose path matches, with a status and perhaps a code and a time to wait."""
        self._faults.append(fault := Fault(method, pattern, Refused(*refusal), times))
        return fault

    def sent(self, method, pattern):
        return [each for each in self.requests if each.method == method and re.search(pattern, each.path)]

    def host_file(self, name, content):
        self._files[path := f"/cdn/{id(content)}/{name}"] = content
        return f"http://127.0.0.1:{self.port}{path}"

    async def _serve(self, http):
        if http.path.startswith("/gateway"):
            return await self.gateway.serve(http)
        if http.path in self._files:
            return web.Response(body=self._files[http.path])
        try:
            request = Request(http.method, http.path.removeprefix("/api"), *await _read(http))
        except ConnectionError:  # the bot was killed in mid-sentence
            return web.Response(status=400)
        self.requests.append(request)
        try:
            answer = self._answer(request)
            request.status = 204 if answer is None else 200
        except Refused as refusal:
            request.status, answer = refusal.status, {"message": "Refused", **vars(refusal)}
        if answer is None:
            return web.Response(status=204)
        return web.Response(status=request.status, body=json.encode(answer), headers=_HEADERS)

    def _answer(self, request):
        for method, template, pattern, handler in ROUTES:
            if method == request.method and (match := pattern.fullmatch(request.path)):
                request.route = template
                if fault := next((fault for fault in self._faults if fault.strikes(request)), None):
                    fault.times -= 1
                    raise fault.refusal
                return handler(self, request, *match.groups())
        raise Refused(404)


async def _read(http):
    """A request's JSON and its files."""
    if http.content_type != "multipart/form-data":
        return json.decode(await http.read() or b"null"), {}
    parts = {part.filename: bytes(await part.read()) async for part in await http.multipart()}
    return json.decode(parts.pop(None)), parts
