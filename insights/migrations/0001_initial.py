import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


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
                ("state", models.CharField(max_length=10)),
                ("duration_ms", models.PositiveBigIntegerField(default=0)),
                (
                    "passed",
                    models.PositiveIntegerField(default=0, help_text="Tests, including the flaky and the healed."),
                ),
                ("failed", models.PositiveIntegerField(default=0, help_text="Tests, including the quarantined.")),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("flaky", models.PositiveIntegerField(default=0)),
                ("healed", models.PositiveIntegerField(default=0, help_text="Tests that passed on a heal.")),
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
            index=models.Index(fields=["project", "day"], name="insights_re_project_82d248_idx"),
        ),
        migrations.AddIndex(
            model_name="resultfact",
            index=models.Index(fields=["history", "ordinal"], name="insights_re_history_1b1b2a_idx"),
        ),
        migrations.AddIndex(
            model_name="stepday",
            index=models.Index(fields=["project", "day"], name="insights_st_project_8e5f5e_idx"),
        ),
    ]
