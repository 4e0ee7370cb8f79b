"""The manual's recipes for hosts hold together."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parent.parent / "docs" / "hosting.md").read_text("utf-8")
(UNIT,) = re.findall(r"```ini\n(.*?)```", PAGE, re.S)


def test_the_backup_command_has_the_units_user_folder_and_settings():
    (command,) = re.findall(r"```sh\n(systemd-run.*?)```", PAGE, re.S)
    settings = re.findall(r"^(?:User|WorkingDirectory|Environment|EnvironmentFile)=.*", UNIT, re.M)
    assert len(settings) == 4
    assert set(settings) <= set(shlex.split(command))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="there is no systemd here")
def test_systemd_understands_every_line_of_the_unit(tmp_path):
    (unit := tmp_path / "hauberk.service").write_text(
        UNIT.replace("/opt/hauberk/bin/hauberk", sys.executable)
    )
    done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert done.returncode == 0
    assert unit.name not in done.stderr
