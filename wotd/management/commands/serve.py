import gc
import logging
import multiprocessing
import secrets
import signal
import sys
import threading
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from wotd import cli
from wotd.ingest.limits import UPLOAD_BYTES
from wotd.management import base
from wotd.models.locks import lock

log = logging.getLogger(__name__)
EVERY_ADDRESS = ("0.0.0.0", "::")
THREADS = 4  # they share one core, so more would only make each page slower


class Command(base.Command):
    help = "Serve the site; with no broker, also poll the feeds and analyse the days."
    handles_news = True
    uses_accounts = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1, this machine alone")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self.start_log()
        self.adopt_language()
        server, address = listen(host, port)
        self.say(f"Word of the Day is at {address}/ (Ctrl-C stops it)")
        self.say(f"Editors and staff log in at {address}/admin/{self.login()}")
        connection.close()
        import_module(settings.ROOT_URLCONF)  # now, and not on the first reader's time
        gc.freeze()  # so that collections are short, and with them the pauses in a page
        gc.set_threshold(5000)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress then lets requests finish
        stop = threading.Event()
        if not settings.CELERY_BROKER_URL:
            threading.Thread(target=keep_worker_alive, args=[stop], daemon=True).start()
        try:
            server.run()
        finally:
            stop.set()
            for child in multiprocessing.active_children():
                child.kill()

    def login(self) -> str:
        password = secrets.token_urlsafe(12)
        if not make_first_admin(password):
            return ""
        return f" as admin, password {password}\nIt is shown only now; `wotd changepassword` sets another."


def make_first_admin(password: str) -> bool:
    with lock("first-admin"):
        return not User.objects.exists() and bool(User.objects.create_superuser("admin", password=password))


def listen(host: str, port: int) -> tuple[Any, str]:
    """A server that holds the port, and its address for a browser."""
    from waitress import create_server

    from wotd.wsgi import application

    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    name = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS and not settings.WOTD_URL else name)
    proxy = {"trusted_proxy": settings.WOTD_TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    try:
        server = create_server(
            application,
            listen=f"{name}:{port}",
            threads=THREADS,
            connection_limit=500,
            max_request_body_size=2 * UPLOAD_BYTES,  # room for the admin to refuse a large upload in its own words
            asyncore_use_poll=True,  # select() fails on descriptors past 1023
            **(proxy if settings.WOTD_TRUSTED_PROXY else {}),
        )
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {name}:{port} ({error}). Choose another --port or --host.") from None
    shown = "localhost" if host in EVERY_ADDRESS else name
    return server, settings.WOTD_URL or f"http://{shown}:{getattr(server, 'effective_port', port)}"


def keep_worker_alive(stop: threading.Event) -> None:
    """In a process of its own, so that analysis neither slows the pages nor takes the site down with it."""
    while True:
        worker = multiprocessing.get_context("spawn").Process(target=cli.main, args=["worker"])
        worker.start()
        worker.join()
        if stop.wait(2):
            return
        log.error("The worker ended with code %s, and is started again", worker.exitcode)
