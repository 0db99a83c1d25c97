from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wotd", "0004_restart_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ending",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=100)),
                ("folded", models.CharField(help_text="That of the term.", max_length=100)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="story",
            index=models.Index(condition=models.Q(("name__gt", "")), fields=["name"], name="story_named"),
        ),
        migrations.AddConstraint(
            model_name="ending",
            constraint=models.UniqueConstraint(
                fields=("text", "folded"), name="one_ending", opclasses=["varchar_pattern_ops", "varchar_pattern_ops"]
            ),
        ),
    ]
