"""A term's biggest day was not stored, so its last stands in for that until a day with as many documents is run."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("wotd", "0006_search_and_companions")]
    operations = [
        migrations.AddField("term", "peak", models.DateField(null=True)),
        migrations.RunSQL("UPDATE wotd_term SET peak = last_seen", migrations.RunSQL.noop),
        migrations.AlterField("term", "peak", models.DateField(help_text="Its biggest day.")),
        migrations.AddField(
            "address",
            "category",
            models.ForeignKey("wotd.category", models.PROTECT, null=True, related_name="+", db_index=False),
        ),
    ]
