"""Parses a stored recording with all that its project adds: custom parsers, shared flows and Claude's rewordings."""

from agents.skills.index import Index
from bdd.flow_reader import FlowReader
from projects.models import Project
from recordings.formats.parsed import ParsedFile
from recordings.planner import Planner
from recordings.skills import Parser


def parse_file(
    project: Project, name: str, data: bytes, *, may_ask: bool, flows: FlowReader | None = None
) -> tuple[ParsedFile, bytes]:
    """Return its tests, and the text that they were read from. With `may_ask`, Claude may help. Raises `Unreadable`."""
    parser = Parser(Index(project), name, data)
    name, data = parser.readable()
    return parser.with_problems(
        Planner(project).read(name, data, flows or FlowReader(project, parser.name), may_ask=may_ask)
    ), data
