import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bdd", "0001_initial"),
        ("components", "0001_initial"),
        ("projects", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("rolled_back", "Rolled Back"),
                        ],
                        default="pending",
                        max_length=12,
                    ),
                ),
                (
                    "is_proposal",
                    models.BooleanField(default=False, help_text="Too unsure to use, so its step failed untouched."),
                ),
                ("confidence", models.FloatField()),
                ("strategy", models.CharField(max_length=30)),
                ("reasons", models.JSONField(default=list)),
                ("doubt", models.TextField(blank=True, help_text="Why it is only a proposal.")),
                ("old_data", models.JSONField()),
                ("old_look", models.JSONField(default=dict)),
                ("old_photo", models.JSONField(default=dict)),
                ("key", models.CharField(max_length=32)),
                ("new_data", models.JSONField()),
                ("new_fingerprint", models.JSONField(default=dict)),
                ("new_photo", models.JSONField(default=dict)),
                (
                    "alternatives",
                    models.JSONField(default=list, help_text="The runners-up, which a reviewer may choose instead."),
                ),
                ("decided_by", models.CharField(blank=True, max_length=200)),
                ("decided_at", models.DateTimeField(blank=True, null=True)),
                ("comment", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "element",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="heals", to="components.element"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "selector",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="heals",
                        to="components.selector",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="heals",
                        to="bdd.step",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["project", "status"], name="healing_hea_project_3f6487_idx")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "pending")),
                        fields=("element", "key"),
                        name="one_pending_heal_per_route",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("confidence__range", (0, 1))), name="confidence_is_a_share"
                    ),
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
    ]
