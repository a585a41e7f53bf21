import django.core.validators
import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models

import projects.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bdd", "0001_initial"),
        ("components", "0001_initial"),
        ("healing", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lane",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        max_length=50,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^\\w[\\w.-]*\\Z", "Use letters, digits and the signs _ . -"
                            )
                        ],
                    ),
                ),
                ("tags", models.CharField(blank=True, max_length=500)),
                ("features", models.JSONField(blank=True, default=list, help_text="Their names. With none, all.")),
                (
                    "overrides",
                    models.JSONField(blank=True, default=dict, help_text="Settings that replace the environment's."),
                ),
                ("budget_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("heal_allowance", models.PositiveIntegerField(blank=True, null=True)),
                ("pass_rate", models.FloatField(blank=True, help_text="In percent.", null=True)),
                ("schedule", models.CharField(blank=True, help_text="A cron expression.", max_length=100)),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "next_run_at",
                    models.DateTimeField(
                        blank=True, db_index=True, help_text="Set while the schedule is on.", null=True
                    ),
                ),
                ("schedule_note", models.TextField(blank=True, help_text="Why its last turn started no run.")),
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="projects.environment",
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
                "ordering": ["id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("running", "Running"), ("pass", "Pass"), ("fail", "Fail"), ("partial", "Partial")],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("heals", models.PositiveIntegerField(default=0, help_text="How many steps ran on a heal.")),
                ("error", models.TextField(blank=True, help_text="Why it failed, where no step is to blame.")),
                (
                    "is_fault",
                    models.BooleanField(
                        default=False, help_text="PACTS itself broke, so this says nothing of the test."
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("req_id", models.CharField(max_length=100)),
                (
                    "trigger",
                    models.CharField(
                        choices=[
                            ("web", "Web"),
                            ("cli", "Terminal"),
                            ("api", "API"),
                            ("ci", "CI"),
                            ("schedule", "Schedule"),
                            ("mcp", "MCP"),
                        ],
                        max_length=10,
                    ),
                ),
                ("started_by", models.CharField(max_length=200)),
                ("base_url", models.CharField(blank=True, max_length=2000)),
                ("timeout_seconds", models.FloatField()),
                ("scenario_ids", models.JSONField(blank=True, help_text="With none, the whole project.", null=True)),
                (
                    "recording_id",
                    models.BigIntegerField(
                        blank=True,
                        help_text="Selects the scenarios that this recording has once it is converted.",
                        null=True,
                    ),
                ),
                ("tags", models.CharField(blank=True, max_length=500)),
                (
                    "features",
                    models.JSONField(blank=True, default=list, help_text="Only the features with these names."),
                ),
                (
                    "scenario_names",
                    models.JSONField(blank=True, default=list, help_text="Only the scenarios with these names."),
                ),
                (
                    "asked",
                    models.JSONField(
                        blank=True, default=dict, help_text="Its own tags, features and base URL, as given."
                    ),
                ),
                (
                    "options",
                    models.JSONField(
                        blank=True, default=dict, help_text="The settings that were given for this run alone."
                    ),
                ),
                ("overrides", models.JSONField(default=dict, help_text="Its settings, fixed as it starts.")),
                (
                    "environment_name",
                    models.CharField(blank=True, help_text="It outlives the environment.", max_length=100),
                ),
                ("lane_name", models.CharField(blank=True, help_text="It outlives the lane.", max_length=50)),
                (
                    "objectives",
                    models.JSONField(blank=True, default=list, help_text="Each is a `lanes.objectives.Objective`."),
                ),
                (
                    "differences",
                    models.JSONField(blank=True, default=list, help_text="What has changed since the run it repeats."),
                ),
                (
                    "failed_imports",
                    models.JSONField(blank=True, default=list, help_text="Files meant for it that were unreadable."),
                ),
                (
                    "versions",
                    models.JSONField(
                        blank=True, default=dict, help_text="The digests of the recordings that it is for."
                    ),
                ),
                ("stop_reason", models.TextField(blank=True, help_text="Why some of its scenarios were not started.")),
                (
                    "flaky",
                    models.PositiveIntegerField(default=0, help_text="How many scenarios passed only on a retry."),
                ),
                (
                    "excused",
                    models.PositiveIntegerField(default=0, help_text="How many scenarios failed in quarantine."),
                ),
                ("browser", models.CharField(default="chromium", max_length=10)),
                ("browser_version", models.CharField(blank=True, max_length=40)),
                ("commit", models.CharField(blank=True, max_length=64)),
                ("branch", models.CharField(blank=True, max_length=255)),
                ("pull_request", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "cycle",
                    models.PositiveSmallIntegerField(default=0, help_text="How often its failures have been retested."),
                ),
                (
                    "paused_ms",
                    models.PositiveBigIntegerField(default=0, help_text="How long it lay ended before its retests."),
                ),
                ("spans", models.CharField(blank=True, help_text="An artifact's name.", max_length=100)),
                (
                    "suite",
                    models.CharField(
                        blank=True, help_text="The other suite whose results it holds, if any.", max_length=100
                    ),
                ),
                ("sample", models.BooleanField(default=False, help_text="It is made up, to show what the pages do.")),
                ("cancel_requested", models.BooleanField(default=False)),
                (
                    "unattended",
                    models.BooleanField(default=False, help_text="A question went unanswered, so no more are asked."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="runs",
                        to="projects.environment",
                    ),
                ),
                (
                    "lane",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="runs",
                        to="execution.lane",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "repeats",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="execution.run",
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
            name="Retest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cycle", models.PositiveSmallIntegerField()),
                (
                    "commit",
                    models.CharField(
                        blank=True, help_text="The latest that a fix named, or else the run's.", max_length=64
                    ),
                ),
                ("started_by", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="retests", to="execution.run"
                    ),
                ),
            ],
            options={
                "ordering": ["cycle"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="ScenarioResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[("running", "Running"), ("pass", "Pass"), ("fail", "Fail"), ("partial", "Partial")],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("heals", models.PositiveIntegerField(default=0, help_text="How many steps ran on a heal.")),
                ("error", models.TextField(blank=True, help_text="Why it failed, where no step is to blame.")),
                (
                    "is_fault",
                    models.BooleanField(
                        default=False, help_text="PACTS itself broke, so this says nothing of the test."
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("name", models.CharField(max_length=200)),
                ("source", models.CharField(blank=True, max_length=255)),
                ("position", models.PositiveIntegerField(default=0, help_text="Its scenario's place in the run.")),
                (
                    "cycle",
                    models.PositiveSmallIntegerField(default=0, help_text="The retest that it belongs to, or 0."),
                ),
                (
                    "retries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many attempts of its cycle failed before it."
                    ),
                ),
                (
                    "superseded",
                    models.BooleanField(default=False, help_text="A retry or a retest has taken its place."),
                ),
                (
                    "unfixed",
                    models.BooleanField(default=False, help_text="It retests a failure for which no fix was recorded."),
                ),
                (
                    "edits",
                    models.JSONField(
                        blank=True, default=list, help_text="How its steps differ from those that had failed."
                    ),
                ),
                (
                    "quarantined",
                    models.BooleanField(default=False, help_text="Its scenario was, so its failure does not gate."),
                ),
                (
                    "version",
                    models.CharField(
                        blank=True, help_text="Equal for attempts at an unchanged scenario.", max_length=16
                    ),
                ),
                ("rca_class", models.CharField(blank=True, max_length=30)),
                ("rca_confidence", models.FloatField(blank=True, null=True)),
                ("rca_summary", models.TextField(blank=True, help_text="The cause, in a sentence.")),
                ("rca_action", models.TextField(blank=True, help_text="What to do next.")),
                ("rca_by_claude", models.TextField(blank=True, help_text="What Claude adds.")),
                (
                    "signature",
                    models.CharField(blank=True, help_text="Equal for failures with one cause.", max_length=40),
                ),
                ("video", models.CharField(blank=True, help_text="An artifact's name.", max_length=100)),
                ("video_began_at", models.DateTimeField(blank=True, null=True)),
                (
                    "capture_note",
                    models.TextField(blank=True, help_text="Why a screenshot, video or trace is missing."),
                ),
                ("trace", models.CharField(blank=True, help_text="An artifact's name.", max_length=100)),
                (
                    "script",
                    models.JSONField(default=dict, editable=False, help_text="The steps that it ran, for a repeat."),
                ),
                (
                    "checks",
                    models.JSONField(blank=True, default=list, help_text="Each is a `reports.document.CheckReport`."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Rises with each change to it or its steps."),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="execution.run"
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="bdd.scenario",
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
            name="SavedLogin",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="A keyed digest of where it logs in, how, and with what values.", max_length=64
                    ),
                ),
                ("origin", models.CharField(max_length=300)),
                ("user", models.CharField(blank=True, max_length=200)),
                ("encrypted", projects.encryption.EncryptedField(blank=True, editable=False)),
                ("saved_at", models.DateTimeField(blank=True, null=True)),
                ("uses", models.PositiveIntegerField(default=0)),
                (
                    "environment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.environment",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "maker",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="execution.scenarioresult",
                    ),
                ),
            ],
            options={
                "ordering": ["origin", "user", "id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("prompt", models.CharField(max_length=300)),
                ("wants_code", models.BooleanField(help_text="Otherwise it wants only a go-ahead.")),
                ("expires_at", models.DateTimeField()),
                ("frame", models.BinaryField(default=b"", help_text="The page as it looks now, as a JPEG.")),
                ("frame_number", models.PositiveIntegerField(default=0)),
                ("answered_by", models.CharField(blank=True, max_length=200)),
                (
                    "encrypted",
                    projects.encryption.EncryptedField(
                        blank=True, help_text="The answer, until the step takes it. A refusal has none."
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
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="execution.scenarioresult"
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
            name="Fix",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("root_cause", models.TextField()),
                ("change", models.TextField()),
                ("files", models.JSONField(blank=True, default=list)),
                ("lint_passed", models.BooleanField(blank=True, help_text="Null where it was not run.", null=True)),
                (
                    "tests_passed",
                    models.BooleanField(blank=True, help_text="The application's own tests, likewise.", null=True),
                ),
                ("commit", models.CharField(blank=True, max_length=64)),
                ("recorded_by", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "heal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fixes",
                        to="healing.heal",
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="fixes", to="execution.scenarioresult"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "fixes",
                "ordering": ["id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="StepResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("keyword", models.CharField(max_length=5)),
                ("text", models.TextField()),
                ("action", models.CharField(max_length=40)),
                ("element_name", models.CharField(blank=True, max_length=250)),
                ("source_line", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("running", "Running"),
                            ("success", "Success"),
                            ("failed", "Failed"),
                            ("skipped", "Skipped"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("healed", models.BooleanField(default=False)),
                (
                    "reused",
                    models.BooleanField(
                        default=False, help_text="It was skipped because a saved login stood in for it."
                    ),
                ),
                ("note", models.TextField(blank=True, help_text="Who answered it, or what became of its login.")),
                ("selector", models.TextField(blank=True)),
                ("brief_selector", models.TextField(blank=True, help_text="Set where the whole is too long to show.")),
                ("strategy", models.CharField(blank=True, max_length=30)),
                ("confidence", models.FloatField(blank=True, null=True)),
                (
                    "gate",
                    models.JSONField(
                        default=dict, help_text="Each of the five points that was checked, and whether it held."
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("duration_ms", models.PositiveIntegerField(default=0)),
                (
                    "retries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How often a network fault made it back off."
                    ),
                ),
                (
                    "waited_ms",
                    models.PositiveIntegerField(default=0, help_text="How much of that its element took to be ready."),
                ),
                (
                    "discovery_ms",
                    models.PositiveIntegerField(blank=True, help_text="Set if a description found it.", null=True),
                ),
                ("url", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("expected", models.TextField(blank=True)),
                ("found", models.TextField(blank=True)),
                ("photo", models.JSONField(default=dict)),
                ("symptoms", models.JSONField(default=dict, help_text="If it failed, an `engine.symptoms.Symptoms`.")),
                ("console", models.JSONField(default=list, help_text="Each is an `engine.journal.ConsoleLine`.")),
                ("network", models.JSONField(default=list, help_text="Each is an `engine.journal.Exchange`.")),
                (
                    "element",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="components.element",
                    ),
                ),
                (
                    "heal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="healing.heal",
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="execution.scenarioresult"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="results",
                        to="bdd.step",
                    ),
                ),
            ],
            options={
                "ordering": ["result_id", "position"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="UsedCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret", models.CharField(help_text="A keyed digest of it.", max_length=64)),
                ("window", models.BigIntegerField()),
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
        migrations.AddConstraint(
            model_name="lane",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_lane_each"),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["project", "verdict"], name="execution_r_project_c233e6_idx"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(fields=("project", "req_id"), name="one_run_per_req_id"),
        ),
        migrations.AddConstraint(
            model_name="retest",
            constraint=models.UniqueConstraint(fields=("run", "cycle"), name="one_retest_per_cycle"),
        ),
        migrations.AddIndex(
            model_name="scenarioresult",
            index=models.Index(fields=["project", "signature"], name="execution_s_project_71d7f7_idx"),
        ),
        migrations.AddIndex(
            model_name="scenarioresult",
            index=models.Index(fields=["scenario", "id"], name="execution_s_scenari_058c93_idx"),
        ),
        migrations.AddIndex(
            model_name="scenarioresult",
            index=models.Index(condition=models.Q(("superseded", True)), fields=["run"], name="superseded_results"),
        ),
        migrations.AddIndex(
            model_name="scenarioresult",
            index=models.Index(
                condition=models.Q(("superseded", False), ("verdict", "fail")),
                fields=["project", "signature", "rca_class", "is_fault"],
                name="failures",
            ),
        ),
        migrations.AddConstraint(
            model_name="savedlogin",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_saved_login_per_key"),
        ),
        migrations.AddConstraint(
            model_name="usedcode",
            constraint=models.UniqueConstraint(fields=("project", "secret"), name="one_window_per_secret"),
        ),
    ]
