"""The full-text index of wotd.models.fulltext.

SQLite drops the triggers whenever a migration rebuilds wotd_document, so such a migration must run TRIGGERS again.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INDEXED = "EXISTS (SELECT 1 FROM wotd_search_docsize WHERE id = old.id)"
FORGET = "INSERT INTO wotd_search (wotd_search, rowid, title, text) VALUES ('delete', old.id, old.title, old.text);"
LEARN = "INSERT INTO wotd_search (rowid, title, text) VALUES (new.id, new.title, new.text);"
TRIGGERS = [
    f"CREATE TRIGGER wotd_search_delete AFTER DELETE ON wotd_document WHEN {INDEXED} BEGIN {FORGET} END",
    f"CREATE TRIGGER wotd_search_update AFTER UPDATE OF title, text ON wotd_document WHEN {INDEXED} "
    f"BEGIN {FORGET} {LEARN} END",
]
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE wotd_search USING fts5(title, text, content=wotd_document, content_rowid=id, "
        "tokenize='porter unicode61 remove_diacritics 2')",
        "INSERT INTO wotd_search (wotd_search, rank) VALUES ('hashsize', 16000000)",
        *TRIGGERS,
    ],
    "postgresql": [
        "CREATE FUNCTION wotd_unaccented(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE "
        r"AS $$ SELECT regexp_replace(normalize($1, NFD), '[\u0300-\u036f]', '', 'g') $$",
        # A tsvector holds at most a megabyte.
        "ALTER TABLE wotd_document ADD search tsvector GENERATED ALWAYS AS "
        "(to_tsvector('english', wotd_unaccented(left(title || ' ' || text, 100000)))) STORED",
        "CREATE INDEX wotd_search ON wotd_document USING gin (search)",
    ],
}


def create(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)


class Migration(migrations.Migration):
    dependencies = [("wotd", "0002_categories")]
    operations = [migrations.RunPython(create)]
