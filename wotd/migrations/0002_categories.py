from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SLUGS = ["politics", "legal", "economy", "sports", "entertainment", "technology", "science", "health", "other"]


def create(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    category = apps.get_model("wotd", "Category")
    category.objects.using(schema_editor.connection.alias).bulk_create(
        category(slug=slug, name=slug.title(), colour=n, position=99 if slug == "other" else n)
        for n, slug in enumerate(SLUGS)
    )


class Migration(migrations.Migration):
    dependencies = [("wotd", "0001_initial")]
    operations = [migrations.RunPython(create)]
