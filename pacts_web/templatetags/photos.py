"""Shows a screenshot closed in on its element, with the element marked."""

from typing import Any

from django import template

from projects.models import Project

register = template.Library()

ASPECT = 2.3
MIN_WIDTH = 620
MARGIN = 48
HALO = 5


@register.inclusion_tag("_photo.html")
def photo(project: Project, photo: dict[str, Any], label: str, whole: bool = False) -> dict[str, Any]:
    context = {"project": project, "photo": photo, "label": label, "view": f"0 0 {photo['width']} {photo['height']}"}
    if box := photo.get("box"):
        x, y, width, height = box
        context["mark"] = [round(n) for n in (x - HALO, y - HALO, width + 2 * HALO, height + 2 * HALO)]
        if not whole:
            context["view"] = " ".join(str(round(n)) for n in crop(photo["width"], photo["height"], box))
    return context | {"whole": whole}


def crop(picture_width: float, picture_height: float, box: list[float]) -> tuple[float, float, float, float]:
    """Return a window that holds the box and some of its surroundings, and stays inside the picture."""
    x, y, box_width, box_height = box
    wanted = max(MIN_WIDTH, box_width + 2 * MARGIN, (box_height + 2 * MARGIN) * ASPECT)
    width, height = min(wanted, picture_width), min(wanted / ASPECT, picture_height)
    left = min(max(x + (box_width - width) / 2, 0), picture_width - width)
    top = min(max(y + (box_height - height) / 2, 0), picture_height - height)
    return left, top, width, height
