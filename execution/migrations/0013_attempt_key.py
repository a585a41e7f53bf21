from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bdd", "0007_suite_tests"),
        ("execution", "0012_live_sessions"),
        ("projects", "0006_submissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="scenarioresult",
            name="attempt_key",
            field=models.TextField(blank=True, editable=False, help_text="What `pacts exec` calls it during its run."),
        ),
        migrations.AddIndex(
            model_name="scenarioresult",
            index=models.Index(fields=["run", "attempt_key"], name="execution_s_run_id_460f24_idx"),
        ),
    ]
