import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("wotd", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Profiled",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="profiled",
                        serialize=False,
                        to="wotd.run",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SynonymClass",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "members",
                    models.TextField(
                        help_text="Words or phrases with one meaning, one to a line. They share a place in a profile."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "synonym classes",
            },
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(editable=False, max_length=100)),
                ("name", models.CharField(max_length=200)),
                ("first", models.DateField(verbose_name="from")),
                ("last", models.DateField(verbose_name="to")),
                ("note", models.TextField(blank=True, editable=False)),
                ("documents", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "results",
                    models.JSONField(default=list, editable=False, help_text="A row for each word type and method."),
                ),
                ("anova", models.JSONField(default=dict, editable=False, help_text="The p-value for each word type.")),
                ("agreement", models.JSONField(editable=False, help_text="Among the judges.", null=True)),
            ],
            options={
                "ordering": ["-last", "name"],
                "constraints": [
                    models.UniqueConstraint(fields=("key", "first", "last"), name="one_comparison_a_period")
                ],
            },
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("judge", models.CharField(max_length=150)),
                ("scores", models.JSONField(help_text="2 for the five best words, 1 for the rest of the ten.")),
                (
                    "comparison",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="judgements", to="profiles.comparison"
                    ),
                ),
            ],
            options={
                "ordering": ["judge"],
                "constraints": [models.UniqueConstraint(fields=("comparison", "judge"), name="one_judgement_a_judge")],
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100)),
                ("days", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("method", models.CharField(max_length=20)),
                ("documents", models.PositiveIntegerField(default=0)),
                ("note", models.TextField(help_text="What it was compared with, or why it has no words.")),
                ("inputs", models.CharField(help_text="A hash of what it was made from.", max_length=32)),
                ("words", models.JSONField(default=list, help_text="Best first: the label and spellings of each.")),
                ("evidence", models.JSONField(default=list, help_text="The ids of the documents behind each word.")),
                (
                    "day",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.day"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("key", "day", "days"), name="one_profile_a_period")],
            },
        ),
    ]
