from datetime import datetime

from ninja import Query, Router, Schema

from components import memory
from projects.api import ApiRequest, Paging, Text

router = Router(tags=["selector memory"])


class Entry(Schema):
    id: int
    domain: str
    pattern: str
    description: str
    selector: str
    strategy: str
    hits: int
    misses: int
    used_at: datetime
    expires_at: datetime


class Place(Schema):
    domain: Text = ""
    pattern: Text = ""


class Forgotten(Schema):
    forgotten: int


@router.get("/selector-memory", response=list[Entry])
def list_memory(request: ApiRequest, paging: Query[Paging]) -> list[dict[str, object]]:
    """What discovery has found for plain-English steps, the most recently used first."""
    return [vars(each) | {"selector": str(each.route)} for each in paging.cut(memory.live(request.project))]


@router.delete("/selector-memory", response=Forgotten)
def forget_memory(request: ApiRequest, place: Query[Place]) -> Forgotten:
    """Forget the entries of a domain or a path pattern or, with neither, all of them."""
    return Forgotten(forgotten=memory.forget(request.project, request.actor, **place.model_dump()))
