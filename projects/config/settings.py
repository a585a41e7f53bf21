"""A project's settings, with their defaults and limits."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator

from engine.model.plans import FALLBACK_ORDER, When
from engine.portable.browser_settings import USUAL_TEST_ID, BrowserSettings
from projects.config.browser_types import Attribute, Certificates, Device, Geolocation, Locale, Permissions, TimeZone
from projects.config.setting_types import Browser, Browsers, FileName, Folder, Hosts, Names, Size, Tags, sides_of
from projects.errors import Refused

MAX_TIMEOUT_SECONDS = 600
MAX_WORKERS = 64
MAX_RETENTION_DAYS = 3650
PROJECT_ONLY = (
    "main_branch",
    *("publish_heals", "use_claude", "send_spans"),
    *("max_concurrent_agents", "max_queue_depth", "health_check_interval_seconds"),
    *("auto_quarantine", "release_after", "runs_retention_days", "runs_always_kept", "tasks_retention_days"),
    "branches_retention_days",
)
LIMITS = ("allowed_hosts", "blocked_hosts", "browsers_enabled", "max_workers")
"""These bind every run, so only a project and its environments have them."""
OF_THE_BROWSER = (
    *("device", "locale", "time_zone", "permissions", "geolocation", "test_id_attribute"),
    *("trusted_certificate", "ignore_tls_errors"),
)


class Settings(BaseModel):
    timeout_seconds: float = Field(
        30, gt=0, le=MAX_TIMEOUT_SECONDS, title="Step timeout", description="How many seconds a step may wait."
    )
    workers: int = Field(
        0,
        ge=0,
        le=MAX_WORKERS,
        title="Tests at once",
        description="With 0, a server uses all its workers and a terminal one.",
    )
    max_workers: int = Field(
        0,
        ge=0,
        le=MAX_WORKERS,
        title="Most tests at once",
        description="No test plan or run gets more, whatever it asks. With 0, any number.",
    )
    fail_fast: bool = Field(False, title="Fail fast", description="Start no more tests once one has failed.")
    max_env_faults: int = Field(
        3, ge=0, le=100, title="Environment faults in a row", description="So many end the run. With 0, none do."
    )
    retries: int = Field(
        1, ge=0, le=5, title="Retries", description="How often a failed test starts over. A pass is then flaky."
    )
    retry_on: Literal["network", "any"] = Field(
        "network",
        title="Retry on",
        description="A network fault before any action, or any failure, which repeats the test's actions.",
    )
    browser: Browser = Field("chromium", title="Browser", description="It must be installed where the run takes place.")
    browsers_enabled: Browsers = Field(
        get_args(Browser), title="Browsers that runs may use", description="A run that asks for another is refused."
    )
    viewport: Size = Field("1280x720", title="Viewport", description="The page's width and height, as in 390x844.")
    headed: bool = Field(False, title="Show the browser", description="It needs a display where the run takes place.")
    slow_mo_ms: int = Field(
        0, ge=0, le=10_000, title="Slow motion", description="How many milliseconds to pause between steps."
    )
    device: Device = Field(
        "", title="Device", description="One of Playwright's, such as iPhone 15. Its screen replaces the viewport."
    )
    locale: Locale = Field("", title="Locale", description="The browser's language and formats, as in de-DE.")
    time_zone: TimeZone = Field("", title="Time zone", description="As in Europe/Berlin. If empty, the machine's.")
    permissions: Permissions = Field(
        (), title="Permissions", description="What pages may use without asking, as in geolocation, clipboard-read."
    )
    geolocation: Geolocation = Field(
        "", title="Position", description="Latitude and longitude, for pages that have the permission geolocation."
    )
    test_id_attribute: Attribute = Field(
        USUAL_TEST_ID, title="Test id attribute", description="What get_by_test_id looks at."
    )
    trusted_certificate: Certificates = Field(
        "",
        title="Trusted certificate",
        description="The site's own or its authority's, in PEM form. It is trusted besides the machine's authorities.",
    )
    ignore_tls_errors: bool = Field(
        False, title="Ignore TLS errors", description="Accept any certificate from any host. Trusting one is safer."
    )
    default_tags: Tags = Field("", title="Default tags", description="An expression such as @smoke and not @slow.")
    default_features: Names = Field([], title="Default features", description="One name on each line.")
    default_scenarios: Names = Field([], title="Default tests", description="One name on each line.")
    main_branch: str = Field(
        "",
        max_length=255,
        title="Main branch",
        description="Its files are the tests, and its runs say if you can ship. If empty, the usual one, such as main.",
    )
    allowed_hosts: Hosts = Field(
        (),
        title="Hosts that tests may reach",
        description="As in *.example.com, localhost:3000 or 10.0.0.0/8. Any other fails the step. With none, any.",
    )
    blocked_hosts: Hosts = Field(
        (),
        title="Hosts to block",
        description="Pages do without these, and no step fails for it. For analytics, fonts and chat widgets.",
    )
    screenshots: When = Field("failure", title="Screenshots", description="Of every step, or of a failed one.")
    screenshot_format: Literal["jpeg", "png"] = Field(
        "jpeg", title="Screenshot format", description="PNG is exact, and larger."
    )
    full_page: bool = Field(
        False, title="Screenshots of the whole page", description="Down to 10,000 pixels, instead of the viewport."
    )
    video: When = Field("never", title="Video", description="Recording makes a run slower.")
    video_size: Size = Field("1280x1280", title="Largest video", description="A larger viewport is scaled down to fit.")
    trace: When = Field("never", title="Trace", description="For Playwright's trace viewer. It makes a run slower.")
    redact_selectors: str = Field(
        "",
        max_length=2000,
        title="Also hide",
        description="CSS selectors, with commas between them, of what screenshots, videos and traces must not show.",
    )
    redact_emails: bool = Field(
        True, title="Hide e-mail addresses", description="In screenshots and videos. Secrets are always hidden."
    )
    explain_with_claude: bool = Field(
        True, title="Ask Claude about failures", description="Once for each cause, and only when Claude is in use."
    )
    use_claude: bool = Field(
        False, title="Use Claude", description="Sends masked text of pages and steps, with the ANTHROPIC_API_KEY."
    )
    send_spans: bool = Field(
        False, title="Send spans", description="To the OpenTelemetry collector or LangSmith that is set up."
    )
    healing_enabled: bool = Field(
        True, title="Heal broken locators", description="When off, a broken locator fails its step."
    )
    use_heals_unreviewed: bool = Field(
        True,
        title="Run on a heal before its review",
        description="When off, the healer only proposes, and the step fails until someone approves.",
    )
    max_heals_per_scenario: int = Field(
        10, ge=0, le=100, title="Heals per test", description="A test that needs more than this fails."
    )
    heal_attempts: int = Field(
        3,
        ge=1,
        le=10,
        title="Searches for an element",
        description="How often one step may search a page that keeps changing.",
    )
    auto_apply: bool = Field(
        False, title="Apply sure heals without review", description="Only when the whole test then passed."
    )
    auto_apply_threshold: float = Field(
        0.9, ge=0.9, le=1, title="Confidence to apply without review", description="From 0.9 to 1."
    )
    fallback_order: tuple[str, ...] = Field(
        FALLBACK_ORDER, title="Fallback order", description="The kinds of locator that a heal prefers, best first."
    )
    publish_heals: bool = Field(
        True, title="Commit approved heals", description="To the git remote on the Export page, if there is one."
    )
    report_summary: bool = Field(
        True, title="Sum up failures by cause", description="At the top of HTML and Markdown reports."
    )
    report_screenshots: bool = Field(
        True, title="Screenshots in reports", description="The run's page has them either way."
    )
    report_videos: bool = Field(
        True, title="Videos in reports", description="A report names them, and --save copies them."
    )
    report_trend: bool = Field(
        True, title="Trend in reports", description="How earlier runs of the same test plan and environment went."
    )
    trend_minimum_runs: int = Field(
        5, ge=1, le=100, title="Runs before a trend", description="With fewer earlier runs, a report gives none."
    )
    report_name: FileName = Field(
        "pacts-{run_id}",
        title="Name of a report",
        description="For downloads and --save. It holds {run_id} or {timestamp}.",
    )
    report_format: Literal["html", "json", "markdown", "junit"] = Field(
        "html", title="Format to save", description="What pacts run --save writes."
    )
    report_folder: Folder = Field(
        "reports", title="Folder for reports", description="For --save, below the folder where the command runs."
    )
    screenshots_folder: Folder = Field(
        "reports/{run_id}/screenshots", title="Folder for screenshots", description="For --save."
    )
    videos_folder: Folder = Field("reports/{run_id}/videos", title="Folder for videos", description="For --save.")
    ci_enabled: bool = Field(
        False,
        title="Save and comment in CI",
        description="In a CI job, pacts run then needs neither --save nor --comment.",
    )
    ci_platform: Literal["any", "github_actions", "gitlab_ci", "jenkins"] = Field(
        "any", title="CI service", description="The one in whose jobs it does so."
    )
    comment_on_failure: bool = Field(
        True, title="Comment when a run fails", description="On the pull request. A later pass updates that comment."
    )
    reuse_logins: bool = Field(
        False, title="Reuse logins", description="Log in once for the tests that are not about logging in."
    )
    login_minutes: int = Field(
        480, ge=1, le=43_200, title="Life of a saved login", description="In minutes. It may end sooner."
    )
    person_timeout_seconds: int = Field(
        300, ge=1, le=3600, title="Time to answer", description="How many seconds a step may wait for a person."
    )
    teardown_timeout_seconds: int = Field(
        120, ge=1, le=3600, title="Time to clean up", description="How many seconds a test's teardown may take."
    )
    priority: Literal["low", "normal", "high"] = Field(
        "normal", title="Priority", description="Which run's tests a free worker takes first."
    )
    agent_timeout_seconds: int = Field(
        600, ge=1, le=86_400, title="Time for a task", description="In seconds, for one test or one stage."
    )
    max_memory_mb: int = Field(
        512, ge=0, le=1_000_000, title="Memory for a task", description="In MB, without the browser. With 0, any."
    )
    max_cpu_percent: int = Field(
        100,
        ge=5,
        le=100,
        title="Share of a core",
        description="In percent, without the browser. Below 100, a worker rests after each task to keep to it.",
    )
    retry_failed_agents: bool = Field(
        True, title="Retry interrupted tasks", description="Never a test whose actions may have happened."
    )
    max_agent_retries: int = Field(2, ge=0, le=10, title="Retries of a task", description="How often it starts over.")
    max_concurrent_agents: int = Field(
        0, ge=0, le=1000, title="Tasks at once", description="Over all runs and machines. With 0, one for each worker."
    )
    max_queue_depth: int = Field(
        100,
        ge=1,
        le=10_000,
        title="Requests in the queue",
        description="A run is one, and so is an upload of any size.",
    )
    health_check_interval_seconds: int = Field(
        5, ge=1, le=300, title="Heartbeat", description="How many seconds pass between a task's signs of life."
    )
    auto_quarantine: bool = Field(
        False,
        title="Quarantine flaky tests automatically",
        description="At 3 flakes in 10 runs, or over 10% in 30 days. Never a broken one.",
    )
    release_after: int = Field(
        10, ge=1, le=100, title="Clean runs to leave quarantine", description="In a row, each at the first attempt."
    )
    artifacts_retention_days: int = Field(
        30,
        ge=0,
        le=MAX_RETENTION_DAYS,
        title="Days to keep evidence",
        description="A run's screenshots, videos, traces and spans. With 0, as long as the run.",
    )
    runs_retention_days: int = Field(
        90, ge=0, le=MAX_RETENTION_DAYS, title="Days to keep runs", description="Their trends stay. With 0, for ever."
    )
    runs_always_kept: int = Field(
        50, ge=0, le=100_000, title="Latest runs to keep", description="So many stay, however old they are."
    )
    branches_retention_days: int = Field(
        30,
        ge=0,
        le=MAX_RETENTION_DAYS,
        title="Days to keep an idle branch",
        description="Its copies of tests, its heals and what it learnt. With 0, for ever.",
    )
    tasks_retention_days: int = Field(
        30, ge=0, le=MAX_RETENTION_DAYS, title="Days to keep finished tasks", description="With 0, for ever."
    )

    @property
    def viewport_size(self) -> tuple[int, int]:
        return sides_of(self.viewport)

    @property
    def for_browser(self) -> BrowserSettings:
        """Those that set up a browser context, without the secrets."""
        return BrowserSettings(**{name: getattr(self, name) for name in OF_THE_BROWSER})

    @property
    def at_once(self) -> int:
        """How many scenarios of a run may be under way. With 0, any number."""
        return min(filter(None, (self.workers, self.max_workers)), default=0)

    @field_validator("fallback_order")
    @classmethod
    def _names_each_kind_once(cls, order: tuple[str, ...]) -> tuple[str, ...]:
        if sorted(order) != sorted(FALLBACK_ORDER):
            raise ValueError(f"List each of these once: {', '.join(FALLBACK_ORDER)}.")
        return order


def checked(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return some settings as they are stored. One that equals its default stays, since it may override another."""
    if unknown := sorted(overrides.keys() - Settings.model_fields.keys()):
        raise Refused(
            f"There is no setting {unknown[0][:100]!r}. The settings are: {', '.join(Settings.model_fields)}."
        )
    if shared := sorted(overrides.keys() & PROJECT_ONLY):
        raise Refused(f"The setting {shared[0]} is for the whole project. Change it in the project's settings.")
    try:
        return Settings.model_validate(overrides).model_dump(mode="json", include=set(overrides))
    except ValidationError as invalid:
        problems = (f"{name}: {message}" for name, message in problems_in(invalid))
        raise Refused(" ".join(problems)) from None


def problems_in(invalid: ValidationError) -> list[tuple[str, str]]:
    return [
        (str(error["loc"][0]), error["msg"].removeprefix("Value error, ").removesuffix(".") + ".")
        for error in invalid.errors()
    ]


def layered(*layers: Mapping[str, Any]) -> Settings:
    """Each layer overrides those before it."""
    return Settings.model_validate({name: value for layer in layers for name, value in layer.items()})
