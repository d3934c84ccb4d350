"""The study behind a real Caddy, with the configuration in deploy/."""

import json
import os
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support import programs
from tests.support.dashboard import visit
from tests.support.participant import Participant
from tests.support.postgres import free_port

CADDYFILE = Path(__file__).parents[1] / "deploy" / "Caddyfile"


def confined_to_loopback(caddy, environment, port):
    """Caddy signs for localhost itself. It must open no other port, nor touch the machine's trust store."""
    config = json.loads(subprocess.check_output([caddy, "adapt", "--config", CADDYFILE], env=environment))
    (site,) = config["apps"]["http"]["servers"].values()
    site.update(listen=[f"127.0.0.1:{port}"], automatic_https={"disable_redirects": True})
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    return config | {"admin": {"disabled": True}}


@contextmanager
def trusting_client(url, root):
    for _ in range(300):
        with suppress(OSError, httpx.TransportError):
            client = httpx.Client(
                base_url=url, verify=ssl.create_default_context(cafile=root), trust_env=False, timeout=30
            )
            client.get("/health")
            break
        time.sleep(0.1)
    yield client
    client.close()


def test_the_study_runs_over_https_and_nobody_reaches_the_log(lab, tmp_path):
    caddy, port = programs.require(programs.caddy), free_port()
    lab.set(trials=3)
    server = lab.serve()
    environment = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    environment |= {"DOMAIN": f"localhost:{port}", "UPSTREAM": f"127.0.0.1:{server.port}"}
    (tmp_path / "caddy.json").write_text(json.dumps(confined_to_loopback(caddy, environment, port)))
    proxy = subprocess.Popen(
        [caddy, "run", "--config", tmp_path / "caddy.json"],
        env=environment,
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        with trusting_client(
            f"https://localhost:{port}", tmp_path / "caddy/pki/authorities/local/root.crt"
        ) as client:
            page = client.get("/?participant=WORKER12345")
            assert page.headers["Content-Encoding"] == "gzip" and "Strict-Transport-Security" in page.headers
            assert "3 of 3" in Participant(client, "WORKER12345").finish().read()
            assert "Secure" in client.get("/admin/login").headers["Set-Cookie"]
            lab.log_in(client)
            assert f"https://localhost:{port}/?participant=" in client.get("/admin/setup").text
            exported = visit(client, "/admin/data").press("Export: Data, as CSV files").when_done()
            assert exported.download("data.zip").startswith(b"PK")
            server.kill()
            assert client.get("/?participant=WORKER12345").status_code == 502
    finally:
        proxy.terminate()
        log = proxy.communicate()[1]
    assert "502" in log and "WORKER12345" not in log and "remote_ip" not in log
