"""Throw-away PostgreSQL and Redis servers on loopback. `python -m tests.servers [ARGS]` runs pytest on them."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg2
import redis

UNPRIVILEGED = "nobody" if os.geteuid() == 0 else None  # PostgreSQL and PgBouncer refuse to run as root


def until(condition: Callable[[], Any], seconds: float = 60, ignoring: Any = ()) -> Any:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if value := condition():
                return value
        except ignoring:
            if time.monotonic() > deadline:
                raise
        assert time.monotonic() <= deadline, f"still waiting after {seconds} s"
        time.sleep(0.1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def find(name: str) -> str | None:
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)  # which it leaves off PATH
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debian, "/usr/sbin"]))


def program(name: str) -> str:
    return find(name) or sys.exit(f"{name} is not on PATH")


def sql(url: str, statement: str) -> Any:
    with closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
        connection.autocommit = True
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def new_database(url: str, options: str = "") -> str:
    name = f"site_{uuid4().hex}"
    sql(url, f"CREATE DATABASE {name} {options}")
    return f"{url.rpartition('/')[0]}/{name}"


@contextmanager
def postgresql() -> Iterator[str]:
    """Yields its address. Its order of text is not SQLite's, as on most real servers."""
    with TemporaryDirectory(prefix="wotd-postgresql-") as folder:
        if UNPRIVILEGED:
            shutil.chown(folder, UNPRIVILEGED)
        quietly: dict[str, Any] = {"user": UNPRIVILEGED, "cwd": folder, "stdout": subprocess.DEVNULL}
        options = ["--username=wotd", "--auth=trust", "--no-sync", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [program("initdb"), *options, "--locale-provider=icu", "--icu-locale=en", "data"], check=True, **quietly
        )
        port = free_port()
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **quietly) as server:
            try:
                url = f"postgres://wotd@127.0.0.1:{port}/postgres"
                until(lambda: sql(url, "SELECT 1"), ignoring=psycopg2.OperationalError)
                yield url
            finally:
                server.send_signal(signal.SIGQUIT)


@contextmanager
def pgbouncer(url: str) -> Iterator[str]:
    """Yields the address of that database by way of a pooler with its default settings, which is in session mode."""
    port, behind = free_port(), urlsplit(url).port
    with TemporaryDirectory(prefix="wotd-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pooler.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={behind} user=wotd\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        with running([program("pgbouncer"), "pooler.ini"], port, cwd=folder, user=UNPRIVILEGED):
            yield url.replace(f":{behind}/", f":{port}/")


@contextmanager
def running(command: list[str], port: int, **options: Any) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
        try:
            until(lambda: socket.create_connection(("127.0.0.1", port)), ignoring=ConnectionError).close()
            yield
        finally:
            server.terminate()


def certificate(folder: Path) -> tuple[Path, Path]:
    """A self-signed one for 127.0.0.1, and its key."""
    files = folder / "certificate.pem", folder / "key.pem"
    request = [
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
    ]
    subprocess.run([program("openssl"), *request, "-out", files[0], "-keyout", files[1]], check=True)
    return files


class Redis:
    """It saves nothing, so a restart loses every message."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(redis.Redis.from_url(self.url).ping, ignoring=redis.ConnectionError)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


if __name__ == "__main__":
    with postgresql() as database, Redis() as cache:
        services = {"TEST_DATABASE_URL": database, "TEST_REDIS_URL": cache.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | services))
