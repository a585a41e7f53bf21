"""A project's settings, with their defaults and limits."""

from pydantic import BaseModel, Field, field_validator

from engine.plans import FALLBACK_ORDER

MAX_TIMEOUT_SECONDS = 600


class Settings(BaseModel):
    timeout_seconds: float = Field(
        30, gt=0, le=MAX_TIMEOUT_SECONDS, title="Step timeout", description="How many seconds a step may wait."
    )
    healing_enabled: bool = Field(
        True, title="Heal broken locators", description="When off, a broken locator fails its step."
    )
    max_heals_per_scenario: int = Field(
        10, ge=0, le=100, title="Heals per scenario", description="A scenario that needs more than this fails."
    )
    auto_apply: bool = Field(
        False, title="Apply sure heals without review", description="Only when the whole scenario then passed."
    )
    auto_apply_threshold: float = Field(
        0.9, ge=0.9, le=1, title="Confidence to apply without review", description="From 0.9 to 1."
    )
    reuse_logins: bool = Field(
        False, title="Reuse logins", description="Log in once for the scenarios that are not about logging in."
    )
    login_minutes: int = Field(
        480, ge=1, le=43_200, title="Life of a saved login", description="In minutes. It may end sooner."
    )
    person_timeout_seconds: int = Field(
        300, ge=1, le=3600, title="Time to answer", description="How many seconds a step may wait for a person."
    )
    fallback_order: tuple[str, ...] = Field(
        FALLBACK_ORDER, title="Fallback order", description="The kinds of locator that a heal prefers, best first."
    )

    @field_validator("fallback_order")
    @classmethod
    def _names_each_kind_once(cls, order: tuple[str, ...]) -> tuple[str, ...]:
        if sorted(order) != sorted(FALLBACK_ORDER):
            raise ValueError(f"List each of these once: {', '.join(FALLBACK_ORDER)}.")
        return order
