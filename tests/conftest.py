from copy import deepcopy

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.management.color import no_style
from django.db import connection, transaction
from hypothesis import settings

from tests.news import DAYS, records
from wotd.ingest.store import store
from wotd.models import Category, Day
from wotd.models.fulltext import index_new_documents
from wotd.pipeline.queue import queue
from wotd.pipeline.runner import drain

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def snapshot():
    return {model: list(model._base_manager.all()) for model in apps.get_app_config("wotd").get_models()}


def restore(rows):
    with transaction.atomic(), connection.cursor() as cursor:
        for model, instances in rows.items():
            model._base_manager.bulk_create(deepcopy(instances), ignore_conflicts=True)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(rows)):
            cursor.execute(statement)
    index_new_documents()


@pytest.fixture(scope="session")
def migrated_rows(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return snapshot()


@pytest.fixture(autouse=True)
def fresh_installation(request):
    """A transactional test empties every table, the built-in categories included."""
    cache.clear()
    uses_database = {"db", "transactional_db", "live_server"} & set(request.fixturenames)
    if uses_database or request.node.get_closest_marker("django_db"):
        rows = request.getfixturevalue("migrated_rows")
        request.getfixturevalue("db")
        if not Category.objects.exists():
            restore(rows)


@pytest.fixture
def run_stale(db):
    """Does what `wotd run` does."""

    def run():
        while dates := list(Day.objects.stale().values_list("date", flat=True)):
            queue(dates)
            assert [run.error for run in drain() if run.error] == []

    return run


@pytest.fixture(scope="session")
def published_rows():
    return {}


@pytest.fixture
def news(run_stale, published_rows):
    """The four days of tests/news.py, published. They are analysed once and copied for later tests."""
    if published_rows:
        restore(published_rows)
    else:
        store(records())
        run_stale()
        published_rows.update(snapshot())
    return DAYS
