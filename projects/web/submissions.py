"""Lets a form act once, however often a double click or a reload sends it.

Django masks the CSRF token anew for each page, so equal fields with an equal token are one form, sent again.
"""

import time
from contextlib import suppress
from datetime import timedelta

from django.contrib import messages
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from projects.models import Submission

DOUBLE_CLICK = timedelta(seconds=3)
"""After this a repeat is meant, as when someone goes back and presses Run once more."""
RELOAD = timedelta(days=7)
UNDER_WAY = timedelta(minutes=2)
ONWARD = ("Location", "HX-Redirect", "HX-Refresh")
ALREADY_DONE = "That was done when you first sent the form, so it was not done again."


def shown_once(response: HttpResponse) -> HttpResponse:
    """Mark an answer that cannot be a redirect, since it shows a new secret. Reloading it must make no other."""
    response.is_shown_once = True  # type: ignore[attr-defined]
    return response


class SubmitOnce(MiddlewareMixin):
    """A repeat waits for the first, and is sent where that was. A form that was refused or only read may come again."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if request.method != "POST" or request.path.startswith("/api/") or not request.user.is_authenticated:
            return None
        if "csrfmiddlewaretoken" not in request.POST:
            return None
        with suppress(DatabaseError):  # A full disk must not keep anyone from the forms that free it.
            key = _key(request)
            while not _claim(key):
                if first := Submission.objects.filter(key=key).exclude(answer={}).first():
                    return _as_before(request, first)
                time.sleep(0.1)
            request.submission_key = key  # type: ignore[attr-defined]
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (key := getattr(request, "submission_key", "")):
            return response
        claimed, now = Submission.objects.filter(key=key), timezone.now()
        with suppress(DatabaseError):
            if headers := {name: response[name] for name in ONWARD if name in response}:
                claimed.update(answer={"status": response.status_code, "headers": headers}, until=now + DOUBLE_CLICK)
            elif getattr(response, "is_shown_once", False):
                answer = {"status": 303, "headers": {"Location": request.get_full_path()}, "says": ALREADY_DONE}
                claimed.update(answer=answer, until=now + RELOAD)
            else:
                claimed.delete()
        return response


def _key(request: HttpRequest) -> str:
    files = [(name, [(each.name, each.size) for each in sent]) for name, sent in request.FILES.lists()]
    sent = (request.user.pk, request.get_full_path(), list(request.POST.lists()), files)
    return salted_hmac("pacts.submissions", ascii(sent), algorithm="sha256").hexdigest()


def _claim(key: str) -> bool:
    now = timezone.now()
    try:
        with transaction.atomic():
            Submission.objects.filter(until__lt=now).delete()
            Submission.objects.create(key=key, until=now + UNDER_WAY)
    except IntegrityError:
        return False
    return True


def _as_before(request: HttpRequest, first: Submission) -> HttpResponse:
    if says := first.answer.get("says"):
        messages.info(request, says)
    if page := first.answer["headers"].get("Location"):
        return HttpResponseRedirect(page, status=first.answer["status"])
    return HttpResponse(status=first.answer["status"], headers=first.answer["headers"])
