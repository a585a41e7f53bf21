"""Fetches the reports and files of a run on the server."""

from execution.runs.lifecycle import new_req_id
from pacts_web.terminal.remote.server import Server


class RemoteReports:
    """The run's name is chosen here, so that a request to start it can be sent again."""

    def __init__(self, server: Server) -> None:
        self.server, self.req_id, self.page = server, new_req_id(random_bytes=6), ""

    def report(self, name: str) -> str:
        return self.server.call("GET", f"runs/{self.req_id}/report", params={"format": name}).text

    def artifact(self, name: str) -> bytes:
        answer = self.server.call("GET", f"artifacts/{self.req_id}/{name}", also=[404])
        if answer.is_error:
            raise FileNotFoundError(name)
        return answer.content
