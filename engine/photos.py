"""Takes the pictures that reviewers and failure reports show."""

from contextlib import suppress
from dataclasses import replace

from playwright.async_api import ElementHandle, Error, Page

from engine.looks import Photo
from engine.probe import PROBE
from engine.session import Session


async def photograph(session: Session, page: Page, element: ElementHandle | None = None) -> Photo | None:
    """A picture is evidence, not part of the test, so failing to get one fails nothing."""
    if session.plan.capture.screenshots == "never":
        return None
    with suppress(Error):
        box = None
        if element:
            await element.evaluate(f"element => {PROBE}.show(element)")
            box = await element.bounding_box()
        if jpeg := await veiled_jpeg(session, page):
            size = page.viewport_size or {"width": 1280, "height": 720}
            where = (box["x"], box["y"], box["width"], box["height"]) if box else None
            return Photo(jpeg, size["width"], size["height"], where)
    return None


async def veiled_jpeg(session: Session, page: Page) -> bytes | None:
    """Return the page with all that is private boxed, or nothing where that cannot be vouched for."""
    jpeg = None
    try:
        with suppress(Error, TimeoutError):
            await session.veil.draw(page)
            # Hiding the caret would change the page, and so look like activity.
            jpeg = await page.screenshot(type="jpeg", quality=70, caret="initial", scale="css", timeout=3000)
    finally:
        was_covered = await session.veil.lift(page)
    return jpeg if was_covered else None


async def mark_in(photo: Photo | None, element: ElementHandle | None) -> Photo | None:
    """Return the picture that was just taken, marking another element, if that is in it."""
    box = await element.bounding_box() if photo and element else None
    if not photo or not box or not 0 <= box["y"] + box["height"] / 2 <= photo.height:
        return None
    return replace(photo, box=(box["x"], box["y"], box["width"], box["height"]))
