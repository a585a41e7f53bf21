import django.db.models.deletion
import django.db.models.manager
from django.db import migrations, models

import projects.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("components", "0001_initial"),
        ("projects", "0001_initial"),
        ("recordings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Feature",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("tags", models.JSONField(blank=True, default=list)),
                (
                    "topic",
                    models.CharField(
                        blank=True, db_index=True, help_text="Recordings about this join it.", max_length=32
                    ),
                ),
                (
                    "given",
                    models.JSONField(default=dict, editable=False, help_text="What conversion last gave its fields."),
                ),
                (
                    "background",
                    models.PositiveIntegerField(
                        blank=True, help_text="Its length in steps, if a person chose.", null=True
                    ),
                ),
                (
                    "typed",
                    models.TextField(blank=True, editable=False, help_text="Its Gherkin as a person last saved it."),
                ),
                (
                    "typed_digest",
                    models.CharField(blank=True, editable=False, help_text="What that text stood for.", max_length=64),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "recording",
                    models.OneToOneField(
                        blank=True,
                        help_text="The file that names it.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="recordings.recording",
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
            name="Flow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="Equal for sequences that differ only in data.", max_length=32)),
                ("length", models.PositiveIntegerField(default=0, help_text="How many steps it has.")),
                ("shared", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("login", "Login"),
                            ("search", "Search"),
                            ("checkout", "Checkout"),
                            ("form", "Form"),
                            ("path", "Path"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "words",
                    models.CharField(blank=True, help_text="How its line starts, as in: I log in as", max_length=200),
                ),
                ("named_by_hand", models.BooleanField(default=False)),
                ("parameters", models.JSONField(default=list, help_text="Each is a `bdd.flows.Parameter`.")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "ordering": ["words", "id"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("remote", models.CharField(help_text="The repository's address.", max_length=2000)),
                (
                    "branch",
                    models.CharField(
                        default="pacts-tests", help_text="It is created if it does not exist.", max_length=200
                    ),
                ),
                (
                    "folder",
                    models.CharField(
                        blank=True, help_text="Leave it empty for the top of the repository.", max_length=200
                    ),
                ),
                (
                    "framework",
                    models.CharField(
                        choices=[("behave", "behave"), ("pytest-bdd", "pytest-bdd"), ("pytest", "pytest")],
                        default="pytest",
                        max_length=10,
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        blank=True, help_text="If the token needs one.", max_length=200, verbose_name="user name"
                    ),
                ),
                ("encrypted_token", projects.encryption.EncryptedField(blank=True, editable=False)),
                (
                    "reasons",
                    models.JSONField(
                        default=list, editable=False, help_text="What the next commit's message will say."
                    ),
                ),
                ("commit", models.CharField(blank=True, editable=False, max_length=64)),
                ("error", models.TextField(blank=True, editable=False)),
                ("finished_at", models.DateTimeField(blank=True, editable=False, null=True)),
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
            name="Scenario",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                ("tags", models.JSONField(blank=True, default=list)),
                (
                    "skipped",
                    models.BooleanField(default=False, help_text="It is marked to be skipped, so no run selects it."),
                ),
                ("quarantined", models.BooleanField(default=False, help_text="It runs, but its failure fails no run.")),
                ("quarantine_owner", models.CharField(blank=True, help_text="Who is to mend it.", max_length=200)),
                ("quarantine_reason", models.TextField(blank=True)),
                ("quarantine_is_automatic", models.BooleanField(default=False)),
                (
                    "quarantine_changed_at",
                    models.DateTimeField(blank=True, help_text="When it last went in or came out.", null=True),
                ),
                (
                    "origin",
                    models.CharField(
                        blank=True, help_text="Where it starts, which a base URL replaces.", max_length=300
                    ),
                ),
                (
                    "given",
                    models.JSONField(default=dict, editable=False, help_text="What conversion last gave its fields."),
                ),
                (
                    "omitted",
                    models.JSONField(
                        default=list, editable=False, help_text="Recorded actions that a person took out."
                    ),
                ),
                (
                    "arranged_by_hand",
                    models.BooleanField(default=False, help_text="A person chose its flows and its outline."),
                ),
                (
                    "outline",
                    models.CharField(
                        blank=True, help_text="The title of the outline that they put it in.", max_length=200
                    ),
                ),
                (
                    "feature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenarios", to="bdd.feature"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="scenarios",
                        to="recordings.recording",
                    ),
                ),
                (
                    "test",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="scenario",
                        to="recordings.recordedtest",
                    ),
                ),
            ],
            options={
                "ordering": ["feature_id", "position"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("data", models.JSONField(help_text="The engine's step, without its target.")),
                ("line", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "placed",
                    models.BooleanField(default=False, help_text="A run has confirmed which page its element is on."),
                ),
                (
                    "by_hand",
                    models.BooleanField(
                        default=False, help_text="A person wrote or changed it, so no upload replaces it."
                    ),
                ),
                (
                    "keyword",
                    models.CharField(blank=True, help_text="Given, When or the like, if a person chose.", max_length=5),
                ),
                ("comment", models.TextField(blank=True)),
                (
                    "action",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="bdd_step",
                        to="recordings.recordedaction",
                    ),
                ),
                (
                    "element",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="steps",
                        to="components.element",
                    ),
                ),
                (
                    "flow",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="steps",
                        to="bdd.flow",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="bdd.scenario"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=16)),
                ("data", models.JSONField()),
                ("photo", models.JSONField(default=dict)),
                (
                    "baseline",
                    models.JSONField(
                        default=dict, help_text="The element's first look, or the last that was accepted."
                    ),
                ),
                (
                    "match",
                    models.FloatField(default=1, help_text="How well its latest look matches that, from 0 to 1."),
                ),
                ("seen_at", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
                (
                    "selector",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="components.selector",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fingerprints", to="bdd.step"
                    ),
                ),
            ],
            options={
                "ordering": ["-seen_at"],
            },
            managers=[
                ("unscoped", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name="flow",
            index=models.Index(fields=["project", "words"], name="bdd_flow_project_615b3b_idx"),
        ),
        migrations.AddConstraint(
            model_name="flow",
            constraint=models.UniqueConstraint(fields=("project", "key"), name="one_flow_per_sequence"),
        ),
        migrations.AddConstraint(
            model_name="publication",
            constraint=models.UniqueConstraint(fields=("project",), name="one_publication_each"),
        ),
        migrations.AddConstraint(
            model_name="fingerprint",
            constraint=models.UniqueConstraint(fields=("step", "selector"), name="one_fingerprint_per_selector"),
        ),
    ]
