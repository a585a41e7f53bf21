from django.db import models


class Framework(models.TextChoices):
    BEHAVE = "behave", "behave"
    PYTEST_BDD = "pytest-bdd", "pytest-bdd"
    PYTEST = "pytest", "pytest"

    @property
    def command(self) -> str:
        return "behave" if self is Framework.BEHAVE else "pytest"
