"""What the server answers `pacts exec --server` as a run starts, goes on and ends."""

from pydantic import BaseModel, Field

from pacts_web.terminal.output import Line


class SuiteStarted(BaseModel):
    page: str = Field(description="The path of the run's page.")
    use_claude: bool = Field(description="The project's setting. The command asks Claude with a key of its own.")


class SuiteHeartbeat(BaseModel):
    is_cancelled: bool


class SuiteEnded(BaseModel):
    summary: list[Line]
    settings: dict[str, str | bool] = Field(description="Those of the run's settings that a terminal acts on.")
