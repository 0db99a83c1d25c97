"""An installation as its operator sees it: real commands and servers, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import requests

from tests.servers import free_port, until

ROOT = Path(__file__).parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
OURS = ("WOTD_", "DATABASE_URL", "CELERY_", "DJANGO_")


class Installation:
    def __init__(self, folder: Path, program: Sequence[str] = MANAGE, **settings: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.program, self.address = folder, program, ""
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(OURS)}
        self.env |= {"WOTD_HOME": str(folder / "home"), **settings}
        self.processes: list[subprocess.Popen[bytes]] = []

    def wotd(self, *arguments: object, status: int = 0, **settings: str) -> subprocess.CompletedProcess[str]:
        command, env = [*self.program, *map(str, arguments)], self.env | settings
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True, timeout=900)
        assert done.returncode == status, done.stderr
        return done

    def start(self, *arguments: object, program: Sequence[str] = (), **settings: str) -> subprocess.Popen[bytes]:
        """In a process group of its own, so that it can be killed with its children."""
        command, env = [*(program or self.program), *map(str, arguments)], self.env | settings
        with (self.folder / "log").open("ab") as log:
            process = subprocess.Popen(command, env=env, cwd=self.folder, stdout=log, stderr=log, process_group=0)
        self.processes.append(process)
        return process

    def serve(self, command: str = "serve", **settings: str) -> subprocess.Popen[bytes]:
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        server = self.start(command, "--port", port, **settings)
        until(lambda: server.poll() is not None or self.get("/healthz").ok, 300, ignoring=requests.ConnectionError)
        assert server.poll() is None, self.log
        return server

    def get(self, path: str, **headers: str) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            return session.get(self.address + path, headers=headers, timeout=60, allow_redirects=False)

    def add(self, records: Iterable[Any]) -> str:
        return self.wotd("import", self.file(records)).stderr

    def file(self, records: Iterable[Any]) -> Path:
        path = self.folder / f"news-{len(list(self.folder.glob('news-*')))}.jsonl"
        path.write_text("".join(json.dumps(asdict(record), default=str) + "\n" for record in records))
        return path

    def export(self, what: str, day: object = None) -> Any:
        return json.loads(self.wotd("export", what, *(["--day", day] if day else [])).stdout)

    def python(self, code: str) -> str:
        command = [sys.executable, "-c", f"import django; django.setup()\n{code}"]
        return subprocess.check_output(
            command, env=self.env | {"DJANGO_SETTINGS_MODULE": "wotd.settings"}, cwd=ROOT, text=True
        )

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text() if self.processes else ""

    def kill(self, process: subprocess.Popen[bytes]) -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process in self.processes:
            self.kill(process)
