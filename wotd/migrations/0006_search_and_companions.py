"""Gives earlier runs and terms what pages now read, and makes PostgreSQL split and keep words as SQLite does."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

EVERY_WORD = [
    "ALTER TABLE wotd_document DROP search",
    # Its English drops stop words, such as WHO and IT.
    "DROP TEXT SEARCH DICTIONARY IF EXISTS wotd_stem CASCADE",
    "CREATE TEXT SEARCH DICTIONARY wotd_stem (TEMPLATE = snowball, LANGUAGE = english)",
    "CREATE TEXT SEARCH CONFIGURATION wotd (COPY = pg_catalog.english)",
    "ALTER TEXT SEARCH CONFIGURATION wotd ALTER MAPPING REPLACE english_stem WITH wotd_stem",
    # Its parser would keep "Israel/Hamas" whole, as a file's path. A tsvector holds at most a megabyte, and taking
    # accents apart can triple a text.
    "ALTER TABLE wotd_document ADD search tsvector GENERATED ALWAYS AS (to_tsvector('wotd', regexp_replace("
    "left(wotd_unaccented(left(title || ' ' || text, 100000)), 100000), "
    r"'[!-/:-@\[-`{-\u00bf\u2000-\u206f]', ' ', 'g'))) STORED",
    "CREATE INDEX wotd_search ON wotd_document USING gin (search)",
]


def index_every_word(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "postgresql":
        for statement in EVERY_WORD:
            schema_editor.execute(statement, None)


def convert(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    import numpy as np

    from wotd.core import tally

    tallies, ending = apps.get_model("wotd", "Tally").objects, apps.get_model("wotd", "Ending")
    for pk, run in list(tallies.filter(shard=tally.WORD_SHARD).values_list("pk", "run")):
        shards = tallies.filter(run=run, shard__lt=tally.SHARDS).order_by("shard")
        records = np.frombuffer(b"".join(shard.counts for shard in shards), tally.RECORD)
        postings = np.frombuffer(b"".join(shard.postings for shard in shards), tally.POSTING)
        ids, rows = np.unique(postings, return_inverse=True)
        tallies.filter(pk=pk).update(postings=tally.recurring(records, rows, ids))
    keys = apps.get_model("wotd", "Term").objects.values_list("folded", flat=True)
    endings = [ending(text=key.split("-", n + 1)[-1], folded=key) for key in keys for n in range(key.count("-"))]
    ending.objects.bulk_create(endings, batch_size=1000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("wotd", "0005_endings")]
    operations = [
        migrations.RunPython(index_every_word, migrations.RunPython.noop),
        migrations.RunPython(convert, migrations.RunPython.noop, elidable=True),
    ]
