import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models

import projects.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bdd", "0001_initial"),
        ("components", "0001_initial"),
        ("execution", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "service",
                    models.CharField(
                        help_text="Such as Slack. Nothing else of its address is ever shown.", max_length=50
                    ),
                ),
                ("encrypted", projects.encryption.EncryptedField(editable=False)),
                ("events", models.JSONField(blank=True, default=list)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Chore",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("baselines", "Baselines"), ("digest", "Digest")], max_length=10)),
                ("due_at", models.DateTimeField(db_index=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField()),
                ("body", models.TextField()),
                (
                    "tone",
                    models.CharField(help_text="Apprise's type: info, success, warning or failure.", max_length=10),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "error",
                    models.CharField(blank=True, help_text="Of the last attempt, in words of our own.", max_length=300),
                ),
                ("due_at", models.DateTimeField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="insights.channel"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "ordering": ["-id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="History",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("suite", models.CharField(blank=True, help_text="Empty for a scenario.", max_length=100)),
                ("name", models.CharField(max_length=200)),
                ("group", models.CharField(blank=True, help_text="Its feature, or its class.", max_length=255)),
                ("tags", models.JSONField(default=list, help_text="Its own and its feature's, when it last ran.")),
                ("results", models.PositiveIntegerField(default=0, help_text="The ordinal of its latest fact.")),
                (
                    "streak",
                    models.IntegerField(default=0, help_text="Its passes in a row or, below zero, its failures."),
                ),
                ("last_run_at", models.DateTimeField(blank=True, null=True)),
                ("sample", models.BooleanField(default=False, help_text="Its standing rests on sample data.")),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("early", "Too early"),
                            ("stable", "Stable"),
                            ("flaky", "Flaky"),
                            ("failing", "Failed once"),
                            ("broken", "Broken"),
                            ("fixed", "Fixed"),
                        ],
                        default="early",
                        max_length=10,
                    ),
                ),
                (
                    "pattern",
                    models.CharField(
                        blank=True,
                        choices=[("consistent", "Consistent"), ("intermittent", "Intermittent"), ("random", "Random")],
                        max_length=12,
                    ),
                ),
                ("runs", models.PositiveIntegerField(default=0, help_text="How many of its latest results count.")),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="In how many of those an attempt failed."),
                ),
                (
                    "rate",
                    models.FloatField(default=0, help_text="The share of its runs with a flaky failure, from 0 to 1."),
                ),
                ("signs", models.JSONField(default=dict, help_text="How often each sign of flakiness was seen.")),
                ("mean_ms", models.PositiveIntegerField(blank=True, help_text="Of its latest passes.", null=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "scenario",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="history",
                        to="bdd.scenario",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "histories",
                "ordering": ["id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Incident",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("outage", "Most tests fail at once"),
                            ("canary", "Canaries fail"),
                            ("broken", "A test is broken on the main branch"),
                            ("lane", "A lane fails or misses an objective"),
                            ("quarantine", "A scenario is quarantined automatically"),
                            ("drift", "An element is drifting"),
                            ("digest", "The weekly digest"),
                        ],
                        max_length=12,
                    ),
                ),
                ("key", models.CharField(help_text="Equal for the same trouble.", max_length=64)),
                ("title", models.TextField()),
                ("details", models.JSONField(default=list, help_text="Lines of plain text.")),
                ("path", models.CharField(help_text="The page that says more.", max_length=1000)),
                ("environment", models.CharField(blank=True, max_length=100)),
                ("browser", models.CharField(blank=True, max_length=10)),
                ("commit", models.CharField(blank=True, help_text="Where it began.", max_length=64)),
                ("in_outage", models.BooleanField(default=False, help_text="It began in a run that mostly failed.")),
                (
                    "sweeping",
                    models.BooleanField(default=False, help_text="It is about all or most tests, not certain ones."),
                ),
                ("tests", models.JSONField(default=list, help_text="The ids of its histories that are still failing.")),
                (
                    "told",
                    models.JSONField(
                        default=dict, help_text="By the id of each channel that was told, the tests at that time."
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("opened_at", models.DateTimeField(auto_now_add=True)),
                ("seen_at", models.DateTimeField(help_text="When a run last showed it.")),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("ending", models.CharField(blank=True, max_length=200)),
                (
                    "recovered",
                    models.BooleanField(default=False, help_text="Otherwise it was closed with no proof of a fix."),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ResultFact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(help_text="When its run started, in the installation's time zone.")),
                ("environment", models.CharField(blank=True, max_length=100)),
                ("branch", models.CharField(blank=True, max_length=255)),
                ("browser", models.CharField(blank=True, max_length=10)),
                ("lane", models.CharField(blank=True, max_length=50)),
                ("suite", models.CharField(blank=True, help_text="Empty for a run of PACTS's own.", max_length=100)),
                ("sample", models.BooleanField(default=False)),
                (
                    "ordinal",
                    models.PositiveIntegerField(
                        help_text="Its number in that history, which finds the latest by index."
                    ),
                ),
                ("passed", models.BooleanField()),
                ("state", models.CharField(help_text="passed, healed, flaky, failed or error.", max_length=12)),
                ("quarantined", models.BooleanField(default=False)),
                (
                    "attempts",
                    models.CharField(help_text="A letter of `insights.flakes.marks` for each.", max_length=60),
                ),
                ("commit", models.CharField(blank=True, max_length=64)),
                ("version", models.CharField(blank=True, max_length=16)),
                ("duration_ms", models.PositiveBigIntegerField(default=0, help_text="Of its last attempt.")),
                ("heals", models.PositiveIntegerField(default=0)),
                (
                    "rca_class",
                    models.CharField(
                        blank=True, help_text="Of its last failed attempt, like the next two.", max_length=30
                    ),
                ),
                ("signature", models.CharField(blank=True, max_length=40)),
                (
                    "step",
                    models.CharField(
                        blank=True, help_text="Its number, action and element, but no values.", max_length=300
                    ),
                ),
                (
                    "history",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="insights.history",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        blank=True,
                        help_text="Its last failed attempt.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="execution.scenarioresult",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="history",
            name="culprit",
            field=models.ForeignKey(
                blank=True,
                help_text="Its typical failure.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="insights.resultfact",
            ),
        ),
        migrations.AddField(
            model_name="history",
            name="since",
            field=models.ForeignKey(
                blank=True,
                help_text="Where its standing began.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="insights.resultfact",
            ),
        ),
        migrations.CreateModel(
            name="RunFact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(help_text="When its run started, in the installation's time zone.")),
                ("environment", models.CharField(blank=True, max_length=100)),
                ("branch", models.CharField(blank=True, max_length=255)),
                ("browser", models.CharField(blank=True, max_length=10)),
                ("lane", models.CharField(blank=True, max_length=50)),
                ("suite", models.CharField(blank=True, help_text="Empty for a run of PACTS's own.", max_length=100)),
                ("sample", models.BooleanField(default=False)),
                ("req_id", models.CharField(max_length=100)),
                ("at", models.DateTimeField(help_text="When it started.")),
                ("trigger", models.CharField(max_length=10)),
                (
                    "base_url",
                    models.CharField(blank=True, help_text="Only where it was not its environment's.", max_length=2000),
                ),
                ("commit", models.CharField(blank=True, max_length=64)),
                ("pull_request", models.PositiveIntegerField(blank=True, null=True)),
                ("cycle", models.PositiveSmallIntegerField(default=0)),
                ("verdict", models.CharField(max_length=10)),
                ("state", models.CharField(max_length=12)),
                ("duration_ms", models.PositiveBigIntegerField(default=0)),
                (
                    "test_ms",
                    models.PositiveBigIntegerField(default=0, help_text="The sum of its tests' last attempts."),
                ),
                (
                    "passed",
                    models.PositiveIntegerField(default=0, help_text="Tests, including the flaky and the healed."),
                ),
                ("failed", models.PositiveIntegerField(default=0, help_text="Tests, including the quarantined.")),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("flaky", models.PositiveIntegerField(default=0)),
                ("healed", models.PositiveIntegerField(default=0, help_text="Tests that passed on a heal.")),
                ("reruns", models.PositiveIntegerField(default=0, help_text="Tests that had more than one attempt.")),
                ("excused", models.PositiveIntegerField(default=0, help_text="Tests that failed in quarantine.")),
                ("heals", models.PositiveIntegerField(default=0, help_text="Steps that ran on a heal.")),
                (
                    "step_p95_ms",
                    models.PositiveIntegerField(blank=True, help_text="Of the steps that passed.", null=True),
                ),
                ("objectives", models.JSONField(default=list, help_text="Each is a `lanes.objectives.Objective`.")),
                ("objectives_met", models.BooleanField(blank=True, help_text="Null where it had none.", null=True)),
                (
                    "outage",
                    models.BooleanField(default=False, help_text="Most of it failed together, so no test is to blame."),
                ),
                (
                    "crowded",
                    models.BooleanField(default=False, help_text="Many steady tests failed together, though not most."),
                ),
                (
                    "rolled_up_to",
                    models.BigIntegerField(default=0, help_text="The last result whose steps the roll-ups include."),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fact",
                        to="execution.run",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="resultfact",
            name="run_fact",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="insights.runfact"
            ),
        ),
        migrations.CreateModel(
            name="StepDay",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(help_text="When its run started, in the installation's time zone.")),
                ("environment", models.CharField(blank=True, max_length=100)),
                ("branch", models.CharField(blank=True, max_length=255)),
                ("browser", models.CharField(blank=True, max_length=10)),
                ("lane", models.CharField(blank=True, max_length=50)),
                ("suite", models.CharField(blank=True, help_text="Empty for a run of PACTS's own.", max_length=100)),
                ("sample", models.BooleanField(default=False)),
                ("action", models.CharField(max_length=40)),
                ("element_name", models.CharField(blank=True, max_length=250)),
                ("strategy", models.CharField(blank=True, max_length=30)),
                ("passed", models.PositiveIntegerField(default=0)),
                ("failed", models.PositiveIntegerField(default=0)),
                ("passed_ms", models.PositiveBigIntegerField(default=0)),
                ("healed", models.PositiveIntegerField(default=0, help_text="It passed on a heal.")),
                (
                    "drifted",
                    models.PositiveIntegerField(
                        default=0, help_text="It failed because its locator broke and was not healed."
                    ),
                ),
                (
                    "retried",
                    models.PositiveIntegerField(default=0, help_text="It backed off, or its failure led to a retry."),
                ),
                ("retries", models.PositiveIntegerField(default=0)),
                ("rated", models.PositiveIntegerField(default=0, help_text="How many passes had a confidence.")),
                ("confidence", models.FloatField(default=0, help_text="Their sum.")),
                ("discovered", models.PositiveIntegerField(default=0)),
                ("discovery_ms", models.PositiveBigIntegerField(default=0)),
                (
                    "element",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="step_days",
                        to="components.element",
                    ),
                ),
                (
                    "history",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="step_days", to="insights.history"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="VisualDiff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("before", models.CharField(max_length=100)),
                ("after", models.CharField(max_length=100)),
                ("share", models.FloatField(help_text="Of the picture's area, from 0 to 1.")),
                ("regions", models.JSONField(default=list, help_text="Each is x, y, width and height.")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Badge",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(editable=False, max_length=43, unique=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project",), name="one_badge_each")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Baseline",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("environment", models.CharField(blank=True, max_length=100)),
                ("browser", models.CharField(max_length=10)),
                ("viewport", models.CharField(max_length=10)),
                ("req_id", models.CharField(help_text="The run that gave its steps.", max_length=100)),
                ("version", models.CharField(blank=True, max_length=16)),
                ("passes", models.PositiveIntegerField(help_text="How many clean passes gave its timings.")),
                ("p50_ms", models.PositiveBigIntegerField()),
                ("p95_ms", models.PositiveBigIntegerField()),
                ("data", models.JSONField(help_text="Each is a `GoldenStep`.")),
                (
                    "pictured_at",
                    models.DateTimeField(blank=True, help_text="When the run of its screenshots ended.", null=True),
                ),
                ("taken_at", models.DateTimeField()),
                ("taken_by", models.CharField(blank=True, help_text="Empty for the weekly one.", max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="execution.run",
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="baselines", to="bdd.scenario"
                    ),
                ),
            ],
            options={
                "ordering": ["scenario_id", "environment", "browser", "viewport"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("scenario", "environment", "browser", "viewport"), name="one_baseline_each"
                    )
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddConstraint(
            model_name="channel",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_channel_each"),
        ),
        migrations.AddConstraint(
            model_name="chore",
            constraint=models.UniqueConstraint(fields=("project", "kind"), name="one_chore_each"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["status", "due_at"], name="insights_de_status_736c63_idx"),
        ),
        migrations.AddIndex(
            model_name="incident",
            index=models.Index(fields=["project", "closed_at"], name="insights_in_project_d8bfa7_idx"),
        ),
        migrations.AddConstraint(
            model_name="incident",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("project", "key"), name="one_open_incident_each"
            ),
        ),
        migrations.AddIndex(
            model_name="history",
            index=models.Index(fields=["project", "standing"], name="insights_hi_project_02af04_idx"),
        ),
        migrations.AddConstraint(
            model_name="history",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_history_each"),
        ),
        migrations.AddIndex(
            model_name="runfact",
            index=models.Index(fields=["project", "day"], name="insights_ru_project_91d5f3_idx"),
        ),
        migrations.AddIndex(
            model_name="runfact",
            index=models.Index(fields=["project", "at"], name="insights_ru_project_31a518_idx"),
        ),
        migrations.AddIndex(
            model_name="resultfact",
            index=models.Index(
                fields=["project", "day", "history", "run_fact", "passed", "duration_ms", "heals", "attempts"],
                name="insights_re_project_9088d0_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="resultfact",
            index=models.Index(fields=["history", "ordinal"], name="insights_re_history_1b1b2a_idx"),
        ),
        migrations.AddIndex(
            model_name="resultfact",
            index=models.Index(fields=["history", "day"], name="insights_re_history_b049d2_idx"),
        ),
        migrations.AddIndex(
            model_name="stepday",
            index=models.Index(fields=["project", "day"], name="insights_st_project_8e5f5e_idx"),
        ),
        migrations.AddIndex(
            model_name="stepday",
            index=models.Index(
                condition=models.Q(("healed__gt", 0), ("drifted__gt", 0), _connector="OR"),
                fields=["project", "day"],
                name="days_of_broken_locators",
            ),
        ),
        migrations.AddConstraint(
            model_name="visualdiff",
            constraint=models.UniqueConstraint(fields=("project", "after", "before"), name="one_diff_per_pair"),
        ),
    ]
