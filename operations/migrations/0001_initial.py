import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("insights", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("backup", "Backup"),
                            ("retention", "Retention"),
                            ("integrity", "Integrity check"),
                            ("restore", "Restore"),
                        ],
                        max_length=20,
                        unique=True,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="While a machine has the turn, when it loses it unless it renews it."
                    ),
                ),
                (
                    "taken_by",
                    models.CharField(blank=True, help_text="The host and process that has the turn.", max_length=300),
                ),
                ("host", models.CharField(blank=True, help_text="Where it last ran.", max_length=255)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("duration_ms", models.PositiveBigIntegerField(default=0)),
                ("report", models.JSONField(default=list, help_text="Each is a `Finding`.")),
            ],
        ),
        migrations.CreateModel(
            name="RemovedRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.BigIntegerField(help_text="The id that the run had.")),
                ("last_attempt", models.BigIntegerField(default=0, help_text="The highest id among its attempts.")),
                ("removed_at", models.DateTimeField(auto_now_add=True)),
                (
                    "fact",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="insights.runfact"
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
                "constraints": [models.UniqueConstraint(fields=("project", "number"), name="one_removal_per_run")],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
