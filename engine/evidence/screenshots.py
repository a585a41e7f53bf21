"""Takes the pictures that reviewers and failure reports show."""

import asyncio
import base64
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from playwright.async_api import ElementHandle, Error, FloatRect, Page

from engine import probe
from engine.browser.session import Session
from engine.model.snapshots import Photo

LONGEST_PAGE = 10_000
QUALITY, PICTURE_SECONDS = 70, 3
WINDOW = "() => ({ width: innerWidth, height: innerHeight })"
EXTENT = "() => [scrollX, scrollY, (document.scrollingElement ?? document.documentElement).scrollHeight]"


async def photograph(
    session: Session, page: Page, element: ElementHandle | None = None, *, whole: bool = False
) -> Photo | None:
    """Take a screenshot that marks the element. It is only evidence, so failing to get one fails nothing.

    A page with no viewport of ours is a suite's, and is not scrolled for it.
    """
    if session.plan.capture.screenshots == "never":
        return None
    with suppress(Error):
        box, clip = None, None
        if element and page.viewport_size:
            await probe.evaluate_on(element, probe.question("show"))
        if element:
            box = await element.bounding_box()
        size = page.viewport_size or await probe.evaluate(page, WINDOW)
        width, height, above = size["width"], size["height"], 0
        if whole:
            left, above, length = await probe.evaluate(page, EXTENT)
            height = max(height, min(length, LONGEST_PAGE))
            # On a page that is longer still, the picture must reach what the step was about.
            top = max(0, above + size["height"] - height)
            clip, above = FloatRect(x=left, y=top, width=width, height=height), above - top
        if data := await masked_picture(session, page, session.plan.capture.picture_format, clip):
            where = (box["x"], box["y"] + above, box["width"], box["height"]) if box else None
            return Photo(data, width, height, where)
    return None


async def masked_picture(
    session: Session, page: Page, kind: Literal["jpeg", "png"] = "jpeg", clip: FloatRect | None = None
) -> bytes | None:
    """Return the viewport, or else `clip`, with all that is private boxed, or nothing where that is not certain."""
    data = None
    try:
        with suppress(Error, TimeoutError):
            await session.cover.draw(page, everywhere=clip is not None)
            data = await (_of_own_page(page, kind, clip) if page.viewport_size else _of_a_suites_page(page, kind))
    finally:
        was_covered = await session.cover.lift(page)
    return data if was_covered else None


async def _of_own_page(page: Page, kind: Literal["jpeg", "png"], clip: FloatRect | None) -> bytes:
    return await page.screenshot(
        type=kind,
        quality=QUALITY if kind == "jpeg" else None,
        full_page=clip is not None,
        clip=clip,
        caret="initial",  # Hiding it would change the page, and so look like activity.
        scale="css",
        timeout=PICTURE_SECONDS * 1000,
    )


async def _of_a_suites_page(page: Page, kind: Literal["jpeg", "png"]) -> bytes:
    """Photograph a page whose viewport another client has set. Playwright's own way would undo that client's device."""
    session = await page.context.new_cdp_session(page)
    try:
        asked = session.send("Page.captureScreenshot", {"format": kind, "quality": QUALITY})
        return base64.b64decode((await asyncio.wait_for(asked, PICTURE_SECONDS))["data"])
    finally:
        await session.detach()


async def mark_in(photo: Photo | None, element: ElementHandle | None) -> Photo | None:
    """Return the picture that was just taken, marking another element, if that is in it."""
    box = await element.bounding_box() if photo and element else None
    if not photo or not box or not 0 <= box["y"] + box["height"] / 2 <= photo.height:
        return None
    return replace(photo, box=(box["x"], box["y"], box["width"], box["height"]))
