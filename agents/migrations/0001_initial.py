import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cluster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("owner", models.CharField(max_length=300, unique=True)),
                ("workers", models.PositiveSmallIntegerField(help_text="How many scenarios it can run at once.")),
                ("heartbeat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("req_id", models.CharField(blank=True, help_text="The run that it served.", max_length=100)),
                (
                    "result_id",
                    models.BigIntegerField(
                        blank=True, help_text="The attempt at a scenario that it served.", null=True
                    ),
                ),
                ("purpose", models.CharField(max_length=40)),
                ("model", models.CharField(max_length=200)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("answered", "Answered"),
                            ("invalid", "Invalid"),
                            ("cut_off", "Cut off"),
                            ("refused", "Refused"),
                            ("busy", "Busy"),
                            ("failed", "Failed"),
                            ("timed_out", "Timed out"),
                            ("cancelled", "Cancelled"),
                            ("over_budget", "Over budget"),
                        ],
                        max_length=20,
                    ),
                ),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("duration_ms", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["project", "req_id"], name="agents_mode_project_001b44_idx")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="SkillState",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=64)),
                (
                    "enabled",
                    models.BooleanField(blank=True, help_text="Until chosen, only a built-in skill is on.", null=True),
                ),
                (
                    "configuration",
                    models.JSONField(blank=True, default=dict, help_text="The values that replace its manifest's."),
                ),
                (
                    "manifest",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="As it was when turned on, so that its absence cannot go unnoticed.",
                    ),
                ),
                ("usage_count", models.PositiveBigIntegerField(default=0)),
                ("last_used", models.DateTimeField(blank=True, null=True)),
                ("fault_count", models.PositiveBigIntegerField(default=0)),
                ("last_fault", models.TextField(blank=True)),
                ("last_fault_at", models.DateTimeField(blank=True, null=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("project", "name"), name="one_state_per_skill")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ingestion", "Ingestion"),
                            ("deduplication", "Deduplication"),
                            ("bdd", "BDD conversion"),
                            ("naming", "Naming"),
                            ("planning", "Planning"),
                            ("execution", "Execution"),
                            ("digest", "Digest"),
                            ("publishing", "Publishing"),
                            ("alert", "Alert"),
                            ("chore", "Chore"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subject_id", models.BigIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("completed", "Completed"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                (
                    "rank",
                    models.SmallIntegerField(
                        default=0, help_text="How urgent its kind is. It counts before the priority."
                    ),
                ),
                ("priority", models.SmallIntegerField(choices=[(-1, "Low"), (0, "Normal"), (1, "High")], default=0)),
                (
                    "request",
                    models.CharField(blank=True, help_text="The run or the upload that it is part of.", max_length=50),
                ),
                (
                    "follows",
                    models.BigIntegerField(
                        blank=True, help_text="The task that queued it, and must end first.", null=True
                    ),
                ),
                (
                    "group",
                    models.BigIntegerField(blank=True, help_text="Tasks with the same one share `limit`.", null=True),
                ),
                (
                    "limit",
                    models.PositiveSmallIntegerField(default=0, help_text="How many of its group may run at once."),
                ),
                (
                    "overrides",
                    models.JSONField(
                        blank=True, default=dict, help_text="Its run's limits, which replace the project's."
                    ),
                ),
                (
                    "inline",
                    models.BooleanField(
                        default=False, help_text="Kept for the command that queued it, not for the workers."
                    ),
                ),
                (
                    "owner",
                    models.CharField(blank=True, help_text="The host and process that answers for it.", max_length=300),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, help_text="How often it has started.")),
                ("error", models.TextField(blank=True)),
                ("messages", models.JSONField(blank=True, default=list, help_text="Each is a `Message`.")),
                (
                    "memory_mb",
                    models.PositiveIntegerField(
                        blank=True, help_text="The latest, and at its end the peak.", null=True
                    ),
                ),
                (
                    "cpu_percent",
                    models.PositiveIntegerField(
                        blank=True, help_text="The latest, and at its end the mean.", null=True
                    ),
                ),
                ("queued_at", models.DateTimeField(auto_now_add=True)),
                ("retry_at", models.DateTimeField(blank=True, null=True)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("heartbeat_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(fields=["status", "-rank", "-priority", "id"], name="agents_task_status_c0d3ce_idx"),
                    models.Index(fields=["subject_id", "kind"], name="agents_task_subject_32b04f_idx"),
                    models.Index(fields=["project", "-finished_at"], name="agents_task_project_451d5e_idx"),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
