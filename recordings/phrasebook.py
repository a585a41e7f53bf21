"""The examples that the page for writing a test shows. An example may have several lines."""

from recordings.formats.english.suggestions import PHRASEBOOK

EXAMPLES = PHRASEBOOK | {
    "Conditions": ('If the "News" dialog appears, click Got it', "Tick Newsletter unless it is already ticked"),
    "Loops": ("Repeat 3 times: click Add", "For each name in Ada and Bo:\n  Type ${name} into Search"),
    "Teardown": ("Teardown:\nGo to /orders\nClick Delete in the row for Ada",),
    "Flows": ("Flow: Find the customer <name>\nType <name> into Search\n\nTest: Ada is found\nFind the customer Ada",),
}
