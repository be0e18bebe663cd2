import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    url: str
    token: str | None
    games: Path
    client: httpx.Client

    def ask(self, route, method="POST", **body):
        response = self.client.request(method, route, json=body if method != "GET" else None)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, route):
        return self.ask(route, "GET")

    def refusal(self, status, route, method="POST", **body):
        response = self.client.request(method, route, json=body)
        assert response.status_code == status, response.text
        return response.json()["detail"]


@contextmanager
def running(folder, *flags):
    """`tilewright serve` in a process of its own. It must print no traceback."""
    command = [sys.executable, "-m", "solver", "serve", "--port=0", "--no-browser", "--json"]
    environment = os.environ | {"TILEWRIGHT_DATA": str(folder)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen([*command, *flags], env=environment, **pipes)
    try:
        told = json.loads(process.stdout.readline())
        with httpx.Client(base_url=f"{told['url']}api", timeout=120, trust_env=False) as client:
            yield Server(process, told["url"], told["token"], Path(told["games"]), client)
    finally:
        process.kill()
        complaints = process.communicate()[1]
        assert "Traceback" not in complaints, complaints


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def start(tmp_path):
    """Start a server with these flags. All that one test starts share their games."""
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(running(tmp_path, *flags))
