from agents.models import Task
from bdd import conversion
from recordings.pipeline import run_stage


def convert(task: Task) -> None:
    run_stage(task, conversion.convert)
