import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        ("recordings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PageObject",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                (
                    "origin",
                    models.CharField(
                        blank=True, help_text="As recorded, whatever base URL a run uses.", max_length=300
                    ),
                ),
                ("pattern", models.CharField(blank=True, max_length=500)),
                (
                    "region",
                    models.CharField(blank=True, help_text="The landmark that a shared component is.", max_length=20),
                ),
                ("hosts", models.ManyToManyField(blank=True, related_name="components", to="components.pageobject")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Element",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("noun", models.CharField(max_length=20)),
                (
                    "name_is_guess",
                    models.BooleanField(default=False, help_text="Its locator has no words, so a run will name it."),
                ),
                (
                    "recorded_key",
                    models.CharField(db_index=True, help_text="Identifies the recorded locator.", max_length=32),
                ),
                (
                    "identity",
                    models.CharField(
                        blank=True, help_text="Tells apart controls that share that locator.", max_length=32
                    ),
                ),
                (
                    "likeness",
                    models.CharField(blank=True, db_index=True, help_text="Equal for the same control.", max_length=32),
                ),
                (
                    "merged",
                    models.BooleanField(
                        default=False, help_text="Recordings found it in different ways, so no claim rests on it."
                    ),
                ),
                ("healing_enabled", models.BooleanField(default=True)),
                (
                    "actions",
                    models.ManyToManyField(blank=True, related_name="elements", to="recordings.recordedaction"),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "leads_to",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entrances",
                        to="components.pageobject",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="elements", to="components.pageobject"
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
            name="Selector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.IntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("recorded", "Recorded"),
                            ("approved", "Approved"),
                            ("typed", "Typed by a person"),
                            ("described", "From its name"),
                            ("discovered", "Found by its name"),
                            ("derived", "Derived from the recording"),
                            ("observed", "Observed in a run"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                ("kind", models.CharField(max_length=10)),
                ("fragility", models.FloatField()),
                (
                    "element",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="selectors", to="components.element"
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
                "ordering": ["position", "id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        help_text="Identifies the description and what a step does with it.", max_length=32
                    ),
                ),
                ("domain", models.CharField(blank=True, max_length=253)),
                ("pattern", models.CharField(max_length=500)),
                ("description", models.CharField(max_length=300)),
                ("data", models.JSONField()),
                ("strategy", models.CharField(max_length=30)),
                ("shape", models.JSONField(default=list, help_text="A sketch of the page's structure.")),
                (
                    "churn",
                    models.FloatField(default=0, help_text="The share of that structure which changes between uses."),
                ),
                ("hits", models.PositiveIntegerField(default=0)),
                ("misses", models.PositiveIntegerField(default=0, help_text="Since the last hit.")),
                ("used_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "selector memory",
                "ordering": ["-used_at", "-id"],
                "indexes": [
                    models.Index(fields=["project", "used_at"], name="components__project_53cec7_idx"),
                    models.Index(fields=["project", "pattern"], name="components__project_cc3d57_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("project", "key", "domain", "pattern"), name="one_memory_per_place")
                ],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name="pageobject",
            index=models.Index(fields=["project", "name"], name="components__project_36ffed_idx"),
        ),
        migrations.AddIndex(
            model_name="pageobject",
            index=models.Index(fields=["project", "pattern"], name="components__project_ab2eda_idx"),
        ),
        migrations.AddConstraint(
            model_name="pageobject",
            constraint=models.UniqueConstraint(
                condition=models.Q(("pattern", ""), _negated=True),
                fields=("project", "origin", "pattern"),
                name="one_page_per_pattern",
            ),
        ),
        migrations.AddIndex(
            model_name="element",
            index=models.Index(fields=["project", "name"], name="components__project_c174de_idx"),
        ),
        migrations.AddIndex(
            model_name="element",
            index=models.Index(fields=["page", "name"], name="components__page_id_28251a_idx"),
        ),
        migrations.AddConstraint(
            model_name="selector",
            constraint=models.UniqueConstraint(fields=("element", "key"), name="one_selector_per_route"),
        ),
        migrations.AddConstraint(
            model_name="selector",
            constraint=models.CheckConstraint(
                condition=models.Q(("fragility__range", (0, 1))), name="fragility_is_a_share"
            ),
        ),
    ]
