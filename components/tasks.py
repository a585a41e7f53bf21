from agents.models import Task
from components import deduplication
from recordings.pipeline import run_stage


def deduplicate(task: Task) -> None:
    run_stage(task, deduplication.deduplicate)
