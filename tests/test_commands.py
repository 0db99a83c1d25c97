"""The `wotd` command on a fresh home, as a new user meets it."""

import os
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from django.core.management import get_commands
from django.utils import timezone
from django.utils.module_loading import import_string

from tests.installation import ROOT, Installation
from tests.news import DAYS, records
from tests.servers import until
from wotd import cli
from wotd.environment import stored_secret

OUR_COMMANDS = [name for name, app in get_commands().items() if app in ("wotd", "profiles")]
WORKER_TROUBLE = "from wotd.jobs.health import trouble; print(trouble(), end='')"


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path) as site:
        yield site


def test_help_and_the_manual_name_every_command_and_setting():
    manual = (ROOT / "docs/settings.md").read_text()
    assert [name for name in OUR_COMMANDS if name not in cli.USAGE or f"`wotd {name}" not in manual] == []
    settings = set(re.findall(r'"((?:WOTD|CELERY|DATABASE)_\w+)"', (ROOT / "wotd/settings.py").read_text()))
    assert settings | {"WOTD_HOME"} == set(re.findall(r"^\| `([A-Z_]+)`", manual, re.MULTILINE))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WOTD_TIME_ZONE", "Mars/Olympus"),
        ("WOTD_TIME_ZONE", "Europe"),
        ("WOTD_LANGUAGE", "english"),
        ("WOTD_REQUIRE_LOGIN", "ture"),  # must not leave a private site open
        ("WOTD_REFERENCE_DAYS", "0"),
        ("WOTD_MIN_EFFECT", "nan"),
        ("WOTD_STORY_MEASURE", "ward"),
        ("WOTD_URL", "news.example.org"),
        ("WOTD_HOME", "/dev/null/home"),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/news"),
        ("CELERY_BROKER_URL", "redis://:hunter2@127.0.0.1:port"),
    ],
)
def test_a_bad_setting_is_refused_by_name(site, name, value):
    message = site.wotd("run", status=1, **{name: value}).stderr
    assert message.startswith(f"wotd: {name} must be")
    assert message.count("\n") == 1
    assert "hunter2" not in message


@pytest.mark.parametrize(
    ("name", "methods"),
    [
        ("WOTD_WORD_METHOD", "wotd.pipeline.words.METHODS"),
        ("WOTD_CATEGORY_METHOD", "wotd.core.categories.METHODS"),
        ("WOTD_STORY_MEASURE", "wotd.core.stories.measures.MEASURES"),
        ("WOTD_PROFILE_METHOD", "profiles.core.methods.RANKERS"),
    ],
)
def test_the_settings_offer_just_the_methods_that_there_are(site, name, methods):
    message = site.wotd("run", status=1, **{name: "another"}).stderr
    assert set(message.partition("one of ")[2].strip(".\n").split(", ")) == set(import_string(methods))


def test_everyone_who_starts_together_gets_the_same_private_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [secret] = set(pool.map(stored_secret, [tmp_path / "secret-key"] * 8))
    assert len(secret) >= 50
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_the_documented_set_up_passes_the_deployment_checks(site):
    done = site.wotd("check", "--deploy", "--fail-level=WARNING", WOTD_URL="https://news.example.org")
    assert "no issues (0 silenced)" in done.stdout


def test_behind_a_proxy_it_keeps_to_https(site):
    site.serve(WOTD_URL="https://news.example.org")
    assert site.get("/about/", Host="news.example.org").headers["Location"] == "https://news.example.org/about/"
    proxied = {"Host": "news.example.org", "X-Forwarded-Proto": "https"}
    login = site.get("/admin/login/", **proxied)
    assert "Strict-Transport-Security" in login.headers
    assert "Secure" in login.headers["Set-Cookie"]
    assert site.get("/about/", **proxied | {"Host": "other.example.org"}).status_code == 400


def test_light_commands_and_the_site_leave_heavy_libraries_alone(site):
    def imported(*arguments):
        log = site.wotd(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr
        return set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))

    heavy = {"sklearn", "nltk", "scipy", "celery", "redis"}
    assert not imported("--help") & {"django", *heavy}
    assert not imported("export", "documents") & {"ninja", *heavy}
    assert not imported("check") & heavy


def test_a_first_serve(site):
    server = site.serve()
    assert site.get("/").status_code == 200
    password = re.search(r"as admin, password (\S+)", site.log)[1]
    check = f"from django.contrib.auth.models import User; print(User.objects.get().check_password({password!r}))"
    assert site.python(check) == "True\n"
    assert "Choose another --port" in site.wotd("serve", "--port", site.address.rpartition(":")[2], status=1).stderr

    site.add(replace(record, published=timezone.now()) for record in records(DAYS[2:3]))
    until(lambda: "Marta Okonski" in site.get("/").text)  # today's page, with no `wotd run`

    server.send_signal(signal.SIGTERM)
    assert server.wait(30) == 0
    server = site.serve()
    assert site.log.count("as admin, password") == 1
    until(lambda: not site.python(WORKER_TROUBLE))
    server.kill()
    until(lambda: site.python(WORKER_TROUBLE))  # the worker does not outlive it
    assert "Traceback" not in site.log


def test_changepassword_works_on_a_fresh_home(site):
    assert "'admin' does not exist" in site.wotd("changepassword", status=1).stderr


def test_a_backup_restores(site, tmp_path):
    site.add(records(DAYS[:1]))
    (tmp_path / "restored").mkdir()
    site.wotd("backup", "restored/wotd.sqlite3")
    assert "File exists" in site.wotd("backup", "restored/wotd.sqlite3", status=1).stderr
    restored = site.wotd("export", "documents", WOTD_HOME=str(tmp_path / "restored"))
    assert restored.stdout == site.wotd("export", "documents").stdout
    assert "Teral" in restored.stdout


def test_no_backup_is_made_of_a_home_with_no_database(site, tmp_path):
    assert "no database to back up" in site.wotd("backup", "copy", status=1).stderr
    assert not (tmp_path / "copy").exists()


def test_a_backup_that_is_cut_short_does_not_pass_for_one(site, tmp_path):
    site.add(records(DAYS[:1]))
    limit = (
        "from resource import *; from signal import *\nsetrlimit(RLIMIT_FSIZE, [10**5] * 2); signal(SIGXFSZ, SIG_DFL)"
    )
    killed = site.start("shell", "--command", f"{limit}; from wotd.cli import main; main('backup', 'copy')")
    assert killed.wait(60) == -signal.SIGXFSZ
    assert not (tmp_path / "copy").exists()


def test_the_demo_says_what_to_do_when_the_sample_cannot_be_had(site):
    message = site.wotd("demo", status=1, PIP_NO_INDEX="1", PIP_FIND_LINKS="", PIP_CONFIG_FILE=os.devnull).stderr
    assert "could not be downloaded" in message
    assert "`wotd import FILE`" in message


def test_imports_runs_and_readers_share_sqlite(site):
    def copies(batch):
        return [replace(r, id=f"{batch}-{r.id}", url="", title=f"{r.title} {batch}") for r in records()]

    files = [site.file(copies(batch)) for batch in range(6)]
    starting = [site.start("import", file) for file in files[:2]]  # they race to create the database
    site.serve()
    writers = [*starting, site.start("import", *files[2:]), site.start("run"), site.start("run")]

    def read():
        assert {site.get(path).status_code for path in ("/", "/search/?q=tax", "/archive/", "/trends/")} == {200}
        return all(writer.poll() is not None for writer in writers)

    until(read, 120)
    assert [writer.returncode for writer in writers] == [0] * 5, site.log
    assert "locked" not in site.log
    assert len(site.export("documents")) == 6 * len(records())


def test_a_new_database_is_the_one_that_migrations_would_make(site, tmp_path):
    def contents(home):
        with closing(sqlite3.connect(tmp_path / home / "wotd.sqlite3")) as database:
            things = database.execute("SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
            columns = {(name, *row[1:]) for _, name in things for row in database.execute(f"PRAGMA table_info({name})")}
            counted = ("django_migrations", "wotd_category", "auth_group_permissions")
            return (
                set(things),
                columns,
                [database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in counted],
            )

    site.wotd("run")
    site.wotd("migrate")
    site.wotd("migrate", WOTD_HOME=str(tmp_path / "replayed"))
    assert contents("home") == contents("replayed")
