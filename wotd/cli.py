"""The entry point of `wotd` and manage.py."""

import gc
import os
import sys

from wotd import __version__

USAGE = """\
Word of the Day: see what the news is about today.

Usage: wotd COMMAND [OPTIONS]

Start here
  demo             Load real sample news, analyse it and serve it
  serve            Serve the site, and keep it current

Bring in news
  import           Read files or folders: JSON Lines, CSV, xlsx, saved feeds and more
  feeds            Add, import, export or list feeds
  fetch            Poll the feeds now

Get results
  run              Analyse the days that are new or stale
  export           Write words, stories, tree, entities or documents as JSON or CSV
  profile          Explain a name in ten words
  analyse          Show the names and phrases in a file, storing nothing

Look after it
  changepassword   Set an account's password
  prune            Drop old article text, keeping the daily history
  backup           Copy the SQLite database, safely while it is in use
  transfer         Copy the SQLite database into an empty PostgreSQL one
  worker, beat     Run background work and its schedule, as processes of their own

`wotd COMMAND --help` gives a command's options; `wotd help --commands` lists Django's too.
Data is kept in the folder WOTD_HOME, and all settings come from the environment."""

NEED_ACCOUNTS = ("changepassword", "createsuperuser", "clearsessions", "dumpdata", "loaddata", "runserver", "shell")


def main(*arguments: str) -> None:
    command, *options = arguments or sys.argv[1:] or ["help"]
    if command in ("help", "--help", "-h") and not options:
        print(USAGE)
    elif command in ("version", "--version"):
        print(__version__)
    else:
        os.environ["DJANGO_SETTINGS_MODULE"] = "wotd.settings"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are sparse, so its threads would only spin
        gc.set_threshold(50_000)  # the default of 700 spends a tenth of a command looking for cycles
        execute(command, options)


def execute(command: str, options: list[str]) -> None:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line
    from django.db import InterfaceError, OperationalError

    try:
        if command == "changepassword" and not options:
            options = ["admin"]  # the account that `serve` makes; Django would take the name of the system's user
        if command == "demo":
            use_demo_installation()
        django.setup()
        if command.startswith(("axes_", *NEED_ACCOUNTS)):  # the product's own commands prepare what they need
            from wotd.management.schema import prepare_database

            prepare_database(accounts=True)
        execute_from_command_line(["wotd", command, *options])
        sys.stdout.flush()
        gc.freeze()  # or Python would look through everything for cycles as it exits
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"wotd: {error}")
    except (OperationalError, InterfaceError) as error:
        if "--traceback" in options:
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "WOTD_HOME"
        sys.exit(f"wotd: The database at {setting} cannot be used: {str(error).strip()}")
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)


def use_demo_installation() -> None:
    """Keep the sample out of the user's own database and queue."""
    from wotd.environment import home

    os.environ.update(WOTD_HOME=str(home() / "demo"), WOTD_LANGUAGE="en", WOTD_TIME_ZONE="UTC")
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "WOTD_RETENTION_DAYS", "WOTD_URL"):
        os.environ.pop(name, None)
