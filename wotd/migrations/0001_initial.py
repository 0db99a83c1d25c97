import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="A hash of its identity, the same on any site.", max_length=32, unique=True
                    ),
                ),
                ("digest", models.CharField(help_text="A hash of its title and text.", max_length=16)),
                ("external_id", models.TextField(blank=True)),
                ("published", models.DateTimeField()),
                ("first_seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("labelled_by", models.CharField(blank=True, default="", max_length=150)),
                ("excluded", models.BooleanField(default=False)),
                ("pruned", models.BooleanField(default=False, help_text="Its text was dropped; its analysis is kept.")),
                ("url", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True, help_text="Its name in addresses and imported files.", unique=True
                    ),
                ),
                ("name", models.CharField(max_length=50)),
                ("colour", models.PositiveSmallIntegerField(default=8, help_text="A place in the site's palette.")),
                (
                    "position",
                    models.PositiveSmallIntegerField(default=50, help_text="Lower numbers come first on the site."),
                ),
                (
                    "seed_words",
                    models.TextField(
                        blank=True, help_text="A few typical words, which are enough to start a category."
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="Its documents are filed under the remaining categories."
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "categories",
                "ordering": ["position", "slug"],
            },
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                (
                    "revision",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Rises when its documents or decisions change."
                    ),
                ),
                (
                    "reference_revision",
                    models.PositiveBigIntegerField(default=0, help_text="Rises when its reference changes."),
                ),
            ],
            options={
                "ordering": ["date"],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("summary", models.TextField(verbose_name="decision")),
                ("author", models.CharField(db_index=True, max_length=150)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("days", models.PositiveIntegerField(default=0, verbose_name="days queued")),
                ("undone", models.DateTimeField(blank=True, null=True)),
                ("undone_by", models.CharField(blank=True, max_length=150)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, unique=True)),
                ("excluded", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Story",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                ("name", models.CharField(blank=True, help_text="An editor's name for it.", max_length=200)),
            ],
            options={
                "verbose_name_plural": "stories",
            },
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                (
                    "code",
                    models.BigIntegerField(db_index=True, help_text="Its hash in the tallies, as a signed number."),
                ),
                (
                    "folded",
                    models.CharField(db_index=True, help_text="The key in lower case, for look-ups.", max_length=100),
                ),
                ("label", models.CharField(max_length=200)),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "noun"),
                            (1, "verb"),
                            (2, "adjective"),
                            (3, "phrase"),
                            (4, "person"),
                            (5, "organisation"),
                            (6, "place"),
                            (7, "other"),
                        ]
                    ),
                ),
                ("spellings", models.TextField(help_text="Separated by tabs.")),
                ("last_seen", models.DateField()),
                ("documents", models.PositiveIntegerField(help_text="On that day.")),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("uploaded_by", models.CharField(blank=True, max_length=150)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("options", models.JSONField(default=dict)),
                ("dry_run", models.BooleanField(default=False)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("report", models.TextField(blank=True)),
                ("content", models.BinaryField(default=bytes, help_text="Emptied once it has been read.")),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mark", models.CharField(max_length=32)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="wotd.document",
                    ),
                ),
                ("digest", models.CharField(max_length=16)),
                ("version", models.CharField(max_length=20)),
                ("language", models.CharField(max_length=8)),
                (
                    "not_news",
                    models.CharField(
                        blank=True, default="", help_text="What it is instead, if anything.", max_length=50
                    ),
                ),
                ("packed", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[],
            options={
                "verbose_name": "document to review",
                "verbose_name_plural": "documents to review",
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("wotd.document",),
        ),
        migrations.AddField(
            model_name="document",
            name="editor_label",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="wotd.category",
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="given_label",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="wotd.category",
            ),
        ),
        migrations.CreateModel(
            name="Cluster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(help_text="Its address within the day.", max_length=100)),
                ("label", models.CharField(max_length=200)),
                ("size", models.PositiveIntegerField(help_text="Counted documents at or below it.")),
                ("sources", models.PositiveIntegerField(default=0)),
                ("depth", models.PositiveSmallIntegerField(default=0)),
                ("position", models.PositiveIntegerField()),
                ("last", models.PositiveIntegerField()),
                (
                    "trend",
                    models.CharField(
                        blank=True,
                        choices=[("new", "New"), ("growing", "Growing"), ("steady", "Steady"), ("fading", "Fading")],
                        max_length=10,
                    ),
                ),
                (
                    "signature",
                    models.BinaryField(default=b"", help_text="A story's heaviest words, by which later days know it."),
                ),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
                (
                    "headline",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="wotd.document"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="children",
                        to="wotd.cluster",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="day",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="documents", to="wotd.day"
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.TextField(help_text="What kind of thing changed, as JSON; see wotd.decisions.subjects."),
                ),
                ("row", models.BigIntegerField(db_index=True)),
                (
                    "before",
                    models.TextField(
                        help_text="JSON, kept as text so that equal values can be grouped on any database."
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="wotd.decision"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=2000, unique=True, verbose_name="address")),
                ("title", models.CharField(blank=True, max_length=200)),
                (
                    "full_text",
                    models.BooleanField(
                        default=False, help_text="Where robots.txt allows it.", verbose_name="fetch full articles"
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                ("added", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "first_url",
                    models.TextField(blank=True, editable=False, help_text="Its address before it moved, if it did."),
                ),
                ("etag", models.TextField(blank=True, editable=False)),
                ("last_modified", models.TextField(blank=True, editable=False)),
                (
                    "fetched_items",
                    models.JSONField(default=list, editable=False, help_text="Those whose full article is stored."),
                ),
                ("next_poll", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "not_before",
                    models.DateTimeField(editable=False, help_text="As its server asked with Retry-After.", null=True),
                ),
                ("last_success", models.DateTimeField(editable=False, null=True)),
                ("last_item", models.DateTimeField(editable=False, null=True, verbose_name="last new item")),
                ("last_error", models.TextField(blank=True, editable=False)),
                ("last_error_at", models.DateTimeField(editable=False, null=True)),
                ("failures", models.PositiveIntegerField(default=0, editable=False, verbose_name="failures in a row")),
                (
                    "category",
                    models.ForeignKey(
                        blank=True,
                        help_text="Only for a feed on one subject: its items get this label, as a trusted one.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
            ],
            options={
                "ordering": ["title", "url"],
            },
        ),
        migrations.AddField(
            model_name="document",
            name="feed",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="documents",
                to="wotd.feed",
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("function", models.CharField(help_text="A dotted path.", max_length=200)),
                ("arguments", models.CharField(default="[]", help_text="A JSON array.", max_length=500)),
                ("due", models.DateTimeField(default=django.utils.timezone.now)),
                ("requests", models.PositiveIntegerField(default=0, help_text="Rises when it is asked for again.")),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("function", "arguments"), name="one_job_a_call")],
            },
        ),
        migrations.CreateModel(
            name="Keyword",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveSmallIntegerField()),
                ("key", models.CharField(max_length=100)),
                ("label", models.CharField(max_length=200)),
                (
                    "cluster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="keywords", to="wotd.cluster"
                    ),
                ),
            ],
            options={
                "ordering": ["rank"],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("hide", "Hide"),
                            ("pin", "Pin"),
                            ("merge", "Merge"),
                            ("split", "Split"),
                            ("retype", "Retype"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("target", models.CharField(blank=True, help_text="The key that it is merged into.", max_length=100)),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "noun"),
                            (1, "verb"),
                            (2, "adjective"),
                            (3, "phrase"),
                            (4, "person"),
                            (5, "organisation"),
                            (6, "place"),
                            (7, "other"),
                        ],
                        help_text="Its new type.",
                        null=True,
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="wotd.day",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("published", "Published"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "stage",
                    models.CharField(blank=True, help_text="The stage in progress, or the next one.", max_length=20),
                ),
                ("requested_by", models.CharField(blank=True, max_length=150)),
                ("again", models.BooleanField(default=False, help_text="Asked for again while it was running.")),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(default=0, help_text="How often the stage has been started."),
                ),
                ("revision", models.PositiveBigIntegerField(default=0)),
                ("reference_revision", models.PositiveBigIntegerField(default=0)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("started", models.DateTimeField(blank=True, null=True)),
                ("finished", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("timings", models.JSONField(default=dict, help_text="Seconds by stage.")),
                (
                    "documents",
                    models.PositiveIntegerField(default=0, help_text="Those counted: no copies, none skipped."),
                ),
                ("copies", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("sources", models.PositiveIntegerField(default=0)),
                ("reference_days", models.PositiveSmallIntegerField(default=0)),
                ("totals", models.JSONField(default=dict, help_text="Documents and term occurrences by category id.")),
                (
                    "labels_checked",
                    models.PositiveIntegerField(default=0, help_text="Editors' labels held out from the classifier."),
                ),
                ("labels_agreed", models.PositiveIntegerField(default=0, help_text="Those of them that it got right.")),
                ("tally_digest", models.CharField(blank=True, max_length=32)),
                ("words_came", models.JSONField(default=list)),
                ("words_went", models.JSONField(default=list)),
                ("has_results", models.BooleanField(default=True, help_text="False once it is superseded and pruned.")),
                (
                    "day",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="wotd.day"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("label", models.CharField(max_length=200)),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "noun"),
                            (1, "verb"),
                            (2, "adjective"),
                            (3, "phrase"),
                            (4, "person"),
                            (5, "organisation"),
                            (6, "place"),
                            (7, "other"),
                        ]
                    ),
                ),
                ("documents", models.PositiveIntegerField()),
                ("sources", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField()),
                ("previous_rank", models.PositiveIntegerField(null=True)),
                ("positive", models.FloatField(null=True)),
                ("negative", models.FloatField(null=True)),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.run"),
                ),
            ],
            options={
                "verbose_name_plural": "entities",
            },
        ),
        migrations.AddField(
            model_name="day",
            name="published_run",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="published_day",
                to="wotd.run",
            ),
        ),
        migrations.AddField(
            model_name="cluster",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="clusters", to="wotd.run"
            ),
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("confidence", models.FloatField(null=True)),
                ("evidence", models.CharField(blank=True, help_text="The words behind the guess.", max_length=200)),
                ("skipped", models.CharField(blank=True, help_text="Why it was not counted.", max_length=100)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="wotd.document",
                    ),
                ),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="copies",
                        to="wotd.document",
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
                (
                    "cluster",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="assignments",
                        to="wotd.cluster",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="wotd.run"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="source",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="documents", to="wotd.source"
            ),
        ),
        migrations.AddField(
            model_name="cluster",
            name="story",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="clusters", to="wotd.story"
            ),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("shard", models.PositiveSmallIntegerField()),
                ("counts", models.BinaryField()),
                ("postings", models.BinaryField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("label", models.CharField(max_length=200)),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "noun"),
                            (1, "verb"),
                            (2, "adjective"),
                            (3, "phrase"),
                            (4, "person"),
                            (5, "organisation"),
                            (6, "place"),
                            (7, "other"),
                        ]
                    ),
                ),
                ("documents", models.PositiveIntegerField()),
                ("sources", models.PositiveIntegerField()),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("score", models.FloatField()),
                ("expected", models.FloatField(help_text="Documents on a usual day of this size.")),
                ("log_likelihood", models.FloatField()),
                ("effect", models.FloatField(help_text="log2 of documents over expected.")),
                ("is_new", models.BooleanField(help_text="It was not among the previous day's words.")),
                (
                    "category",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wotd.category",
                    ),
                ),
                (
                    "cluster",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="words",
                        to="wotd.cluster",
                    ),
                ),
                (
                    "headline",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="wotd.document"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.run"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Artifact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=30)),
                ("inputs", models.CharField(help_text="A hash of what it was made from.", max_length=32)),
                ("data", models.BinaryField()),
                (
                    "day",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.day"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("day", "name"), name="one_artifact_a_day")],
            },
        ),
        migrations.CreateModel(
            name="Address",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.CharField(max_length=100)),
                (
                    "depth",
                    models.PositiveSmallIntegerField(help_text="Of a topic or a root; a story has none.", null=True),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.document"
                    ),
                ),
                (
                    "day",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="wotd.day"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("day", "slug"), name="one_address_a_slug")],
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["queued", "running"])), fields=("day",), name="one_active_run"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(fields=["document", "run"], name="assignment_document"),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("duplicate_of__isnull", False)), fields=["duplicate_of"], name="assignment_copy"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["day", "published"], name="document_day"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["source", "day"], name="document_source"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("editor_label__isnull", False)), fields=["day", "published"], name="document_edited"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("given_label__isnull", False)), fields=["day", "published"], name="document_given"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("excluded", True)), fields=["day", "published"], name="document_excluded"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("editor_label__isnull", False)),
                fields=["editor_label", "day"],
                name="editor_labels",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("given_label__isnull", False)), fields=["given_label", "day"], name="given_labels"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("feed__isnull", False)), fields=["feed", "first_seen"], name="document_feed"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("run", "shard"), name="one_tally_a_shard"),
        ),
    ]
