"""A bot's process, started through the launcher so that it can reach nothing but the stand-in."""

import os
import subprocess
import sys
from pathlib import Path

from tests.standin.payloads import snowflake
from tests.standin.waiting import until

HAUBERK = ("-m", "hauberk", "run")
HAS_SIGTERM = sys.platform != "win32"  # there, to terminate a process is to kill it

_LAUNCHER = Path(__file__).with_name("launch.py")


class Process:
    def __init__(self, standin, folder, program, python, settings):
        name = snowflake()
        self.standin, self._log = standin, Path(folder, f"{name}.log")
        # A token of its own tells its connections from those of other processes.
        self.token = settings.get("DISCORD_TOKEN", f"good.bot-token.{name}")
        self.database_url = settings.get("DATABASE_URL", f"sqlite:///{Path(folder, 'hauberk.db')}")
        defaults = {
            "DISCORD_TOKEN": self.token,
            "DATABASE_URL": self.database_url,
            **dict.fromkeys(("SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL"), ""),
        }
        with self._log.open("wb") as log:
            self._child = subprocess.Popen(
                [python, "-P", _LAUNCHER, str(standin.port), *program],
                cwd=folder,
                env=os.environ | defaults | settings,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.pid = self._child.pid

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    @property
    def running(self):
        return self._child.poll() is None

    @property
    def connections(self):
        return [each for each in self.standin.gateway.connections.values() if each.token == self.token]

    async def connected(self, shards=1):
        await until(lambda: len(self.connections) >= shards or not self.running)
        assert self.running, self.output
        return self

    async def exited(self):
        await until(lambda: not self.running)
        return self._child.returncode

    def terminate(self):
        self._child.terminate()

    async def stop(self):
        """End it, and see that it ends cleanly where it can be asked to."""
        assert self.running, self.output
        self.terminate()
        assert await self.exited() == 0 or not HAS_SIGTERM, self.output

    async def kill(self):
        self._child.kill()
        await self.exited()
