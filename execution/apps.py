from django.apps import AppConfig


class ExecutionConfig(AppConfig):
    name = "execution"

    def ready(self) -> None:
        from execution.fixes.from_heals import follow_decision
        from healing.models import decided

        decided.connect(follow_decision)
