"""Who is told the database's password. The server is on loopback, and speaks PostgreSQL only that far."""

import asyncio
import shutil
import ssl
import struct
import subprocess
from contextlib import closing, suppress

import pytest

from hauberk.storage.engine import connect
from hauberk.storage.migrate import open_database
from hauberk_rules.errors import Refusal

pytest.importorskip("asyncpg")
pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificates")

BOUND = "sslmode=require&channel_binding=require"
WANTS_TLS = struct.pack("!I", 80877103)
ASK_PASSWORD = b"R" + struct.pack("!II", 8, 3)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Each signs itself, and its file holds its key too."""
    folder, made = tmp_path_factory.mktemp("certificates"), {}
    for name, host in {"true": "IP:127.0.0.1", "forged": "IP:127.0.0.1", "misnamed": "DNS:localhost"}.items():
        request = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - "
            f"-subj /CN={name} -addext subjectAltName={host}"
        )
        made[name] = folder / f"{name}.pem"
        made[name].write_bytes(subprocess.run(request.split(), check=True, capture_output=True).stdout)
    return made


@pytest.fixture
def is_told(certificates, monkeypatch, tmp_path):
    """Whether a server that shows some certificate, or has no TLS, learns the password."""
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLROOTCERT", "PGSSLMODE"):
        monkeypatch.delenv(name, raising=False)

    async def attempt(options, shows, trusted):
        monkeypatch.setenv("SSL_CERT_FILE", str(certificates[trusted]))
        heard = []

        async def serve(reader, writer):
            async def message():
                return await reader.readexactly(int.from_bytes(await reader.readexactly(4)) - 4)

            with closing(writer), suppress(OSError, EOFError):
                if await message() == WANTS_TLS:
                    writer.write(b"S" if shows else b"N")
                    if shows:
                        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
                        context.load_cert_chain(certificates[shows])
                        await writer.start_tls(context)
                    await message()
                writer.write(ASK_PASSWORD)
                heard.append(await reader.read(100))

        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            address = f"postgresql://bot:swordfish@127.0.0.1:{server.sockets[0].getsockname()[1]}/db"
            with pytest.raises(Refusal):
                async with open_database(f"{address}?{options.format(**certificates)}"):
                    pass
        return b"swordfish" in b"".join(heard)

    return attempt


@pytest.mark.parametrize(
    ("options", "shows", "trusted", "told"),
    [
        ("sslmode=require", "forged", "true", True),  # as in libpq
        (BOUND, "true", "true", True),
        (BOUND, "forged", "true", False),
        (BOUND, "misnamed", "misnamed", False),
        ("channel_binding=require", None, "true", False),
        ("channel_binding=require&sslmode=disable", None, "true", False),
        (BOUND + "&sslrootcert={true}", "true", "forged", True),
        (BOUND + "&sslrootcert={true}", "forged", "forged", False),
        (BOUND + "&sslrootcert={misnamed}", "misnamed", "true", False),
        ("channel_binding=require&sslrootcert={true}", None, "true", False),
        ("channel_binding=require&sslrootcert={true}&ssl=prefer", None, "true", False),
        ("ssl=require", None, "true", False),
    ],
)
async def test_channel_binding_is_met_by_checking_the_certificate(is_told, options, shows, trusted, told):
    assert await is_told(options, shows, trusted) == told


@pytest.mark.parametrize("where", ["variable", "home"])
async def test_authorities_named_elsewhere_stand(is_told, certificates, monkeypatch, tmp_path, where):
    if where == "variable":
        monkeypatch.setenv("PGSSLROOTCERT", str(certificates["true"]))
    else:
        (tmp_path / ".postgresql").mkdir()
        shutil.copy(certificates["true"], tmp_path / ".postgresql" / "root.crt")
    assert await is_told(BOUND, "true", "forged")
    assert not await is_told(BOUND, "forged", "forged")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("channel_binding=required", "disable, prefer or require"),
        ("sslrootcert=system&ssl_min_protocol_version=TLSv1.3", "With ssl_min_protocol_version"),
        ("sslrootcert=system&sslcrl=revoked.pem", "With sslcrl"),
    ],
)
def test_no_safeguard_is_dropped(options, words):
    with pytest.raises(Refusal, match=words):
        connect(f"postgresql://bot@127.0.0.1/db?{options}")


async def test_the_variable_may_name_the_machines_authorities(is_told, monkeypatch):
    monkeypatch.setenv("PGSSLROOTCERT", "system")
    assert (await is_told(BOUND, "true", "true"), await is_told(BOUND, "forged", "true")) == (True, False)
