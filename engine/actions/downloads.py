"""What a downloaded file holds. Each step is about the latest download that a step has waited for."""

from engine.actions.portable_steps import portable_action, portable_reading
from engine.portable import download_checks as checks

DOWNLOAD_ACTIONS = [
    portable_action(checks.download_contains, "the downloaded file should contain {0}"),
    portable_action(checks.download_is_empty, "the downloaded file should be empty"),
    portable_action(checks.download_has_row, "the downloaded file should have a row with {all}"),
    portable_action(checks.download_row_count, "the downloaded file should have {0} rows", patterns=()),
    portable_action(checks.download_cell, "the downloaded file's cell {0} should be {1}", fixed=(0,), patterns=(1,)),
    portable_action(
        checks.download_column_has, "the downloaded file's column {0} should have {1}", fixed=(0,), patterns=(1,)
    ),
    portable_action(
        checks.download_field,
        "the downloaded file's column {0} in the row {1} should be {2}",
        fixed=(0,),
        patterns=(2,),
    ),
    portable_reading(checks.read_download_text, "I remember the downloaded file's text as {0}"),
    portable_reading(checks.read_download_row_count, "I remember the downloaded file's number of rows as {0}"),
    portable_reading(checks.read_download_cell, "I remember the downloaded file's cell {0} as {1}"),
    portable_reading(checks.read_download_field, "I remember the downloaded file's column {0} in the row {1} as {2}"),
]
