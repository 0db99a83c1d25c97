"""The commands of docs/deploy.md that move data."""

import json
import subprocess

from tests.news import DAYS, records
from tests.servers import new_database, program

SQLITE = {"DATABASE_URL": "", "CELERY_BROKER_URL": ""}
MAKE_EDITOR = """
from django.contrib.auth.models import Group, User
User.objects.create_user("edna", password="her own").groups.add(Group.objects.get(name="Editor"))
"""
CHECK_EDITOR = """
from django.contrib.auth.models import User
edna = User.objects.get()
print(edna.check_password("her own"), edna.has_perm("wotd.change_document"))
"""


def everything(site, **settings):
    rows = json.loads(site.wotd("dumpdata", **settings).stdout)
    return {(row["model"], row["pk"]): row["fields"] for row in rows if row["model"] != "auth.group"}


def test_from_sqlite_to_postgresql(site, expected):
    site.wotd("import", site.file(records(DAYS[:-1])), **SQLITE)
    site.wotd("run", **SQLITE)
    site.wotd("shell", "--command", MAKE_EDITOR, **SQLITE)
    site.wotd("transfer")
    assert everything(site) == everything(site, **SQLITE)
    assert site.python(CHECK_EDITOR) == "True True\n"
    assert "already holds" in site.wotd("transfer", status=1).stderr

    site.add(records())
    assert site.wotd("run").stderr.count(" documents in ") == 1
    assert site.results() == expected
    site.serve()
    assert "Ines Barros" in site.get("/search/?q=marathon").text


def test_a_home_that_was_never_served_moves_too(site):
    site.wotd("import", site.file(records(DAYS[:1])), **SQLITE)
    site.wotd("transfer")
    site.python(MAKE_EDITOR)
    assert site.python(CHECK_EDITOR) == "True True\n"
    assert len(site.export("documents")) == len(records(DAYS[:1]))


def test_backup_and_restore(site, postgresql, expected):
    site.add(records())
    site.wotd("run")
    dump, restored = site.folder / "wotd.dump", new_database(postgresql)
    subprocess.run([program("pg_dump"), "--format=custom", f"--file={dump}", site.env["DATABASE_URL"]], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", f"--dbname={restored}", dump], check=True)
    site.env["DATABASE_URL"] = restored
    assert site.results() == expected


def test_an_upgrade_waits_for_the_operator(site):
    site.wotd("run")
    site.query("DELETE FROM django_migrations WHERE app = 'profiles'")
    assert "run `wotd migrate`" in site.wotd("run", status=1).stderr
    site.wotd("migrate", "--fake")
    site.wotd("run")
