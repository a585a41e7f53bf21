"""Sentences that ask for axe's check: "The page should have no serious accessibility violations"."""

import re
from typing import Any

from engine.model.steps import Step
from engine.portable.accessibility import IMPACTS
from recordings.formats.english.api_words import AND, Parts, plain_name
from recordings.formats.english.rules import Clause, step
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD, Unclear, fits, has

HOW = (
    "Write it as: The page should have no accessibility violations. "
    "Or as: The Billing form should have no serious WCAG 2.1 AA violations."
)
_TOPIC = r"accessibility|a11y|axe(?:-core)?|wcag\w*"
_FINDINGS = r"(?:violation|issue|error|problem|failure|finding)s?"
_TEST = r"(?:check(?:er)?|scan(?:ner)?|audit|test|analysis)s?"
_IMPACT = "|".join(IMPACTS)
_FILLER = (
    rf"{_TOPIC}|{_FINDINGS}|{_TEST}|{VERIFY}|make|sure|run|runs|perform|do|does|analy[sz]e|an?|the|this|that|current|whole|"
    r"entire|full|automated|page|screen|it|there|should|must|be|is|are|ha(?:ve|s)|contains?|shows?|reports?|reported|"
    r"finds?|found|detected|pass(?:es)?|meets?|compl(?:y|ies|iant)|conforms?|accessible|no|zero|0|not|any|free|without|"
    r"of|on|in|for|with|using|against|to|and|or|level|impact|severity|rules?|standards?|guidelines|tags?|only|results?"
)


def read_accessibility(clause: Clause, words: str) -> list[Step] | None:
    """Return the step, or None if the words are not about an accessibility check."""
    if fits(rf"(?:(?:{VERIFY})(?: that)? )?(?:the |this )?page (?:should be|must be|is) accessible", words):
        raise Unclear(f"This may also mean that the page can be reached. {HOW}")
    follows = clause.context.topic == "accessibility" and has(rf"violations?|(?:{_IMPACT}) {_FINDINGS}", words)
    is_asked = has(f"{_FINDINGS}|{_TEST}|run|pass(?:es)?|meets?|compl(?:y|ies|iant)|conforms?|analy[sz]e", words)
    is_of_page = fits(r"(?:click|type|select|choose|go|open|tick) .+|.+ (?:visible|shown|displayed|checked)", words)
    is_box = fits(r"check (?:the )?accessibility(?: \w+)? (?:check ?)?box", words) or re.fullmatch(
        "[Cc]heck Acc\\w+", words
    )
    if not follows and (not has(_TOPIC, words) or not is_asked or is_of_page or is_box):
        return None
    parts = Parts(words)
    options = _options(clause, parts)
    named = (
        parts.take(
            rf"^(?:(?:{VERIFY})(?: that)? )?(?P<what>(?!there|no |(?:the |an )?(?:{_TOPIC})).+?)"
            rf"(?= (?:should|must|has|passes|meets|is) )"
        )
        or parts.take(
            rf"^(?:check|scan|audit|test|analy[sz]e) (?P<what>(?!for |(?:the )?(?:{_TOPIC})).+?)"
            r"(?= (?:for|with|against|using) )"
        )
        or parts.take(
            r"(?:on|in|of|within|for|inside) (?P<what>(?:the )?(?:(?!(?:on|in|of|for|should|with) )[^¦])+?)"
            r"(?= should| with|,| ?¦|$)"
        )
    )
    what = named["what"] if named else ""
    is_page = Parts(what).has_only(_FILLER) or fits(r"(?:the )?[\w -]+ (?:page|screen)", what)
    is_denied = has("no|not|zero|0|free|without", words)
    wants_findings = has("should|must|has|are", words) and has(_FINDINGS, words) and not is_denied
    if (
        not parts.has_only(_FILLER)
        or wants_findings
        or has("not (?:pass|meet|comply|be)", words.replace("not be any", ""))
    ):
        raise Unclear(HOW)
    return [
        step("page_is_accessible", **options) if is_page else step("to_be_accessible", clause.target(what), **options)
    ]


def _options(clause: Clause, parts: Parts) -> dict[str, Any]:
    options: dict[str, Any] = {}
    listed = rf"(?P<names>(?:{HELD}|[a-z0-9]+(?:-[a-z0-9]+)+|colou?r contrast)(?:{AND}(?:{HELD}|[a-z]+(?:-[a-z]+)+))*)"
    if found := parts.take(
        rf"(?:ignoring|except(?: for)?|excluding|skipping|apart from)(?: the)?(?: rules?)? {listed}"
    ):
        names = (plain_name(clause, name) for name in re.split(AND, found["names"]))
        options["skip"] = [re.sub("colou?r contrast", "color-contrast", name) for name in names]
    if found := parts.take(
        rf"(?:{_IMPACT})(?:(?:,? or |{AND}|/)(?:{_IMPACT}))*(?: (?:or|and) (?:worse|higher|above))?"
    ):
        options["impact"] = min(re.findall(_IMPACT, found[0].lower()), key=IMPACTS.index)
    tags = []
    if found := parts.take(rf"tags? (?P<tags>{HELD}(?:{AND}{HELD})*)"):
        tags = [plain_name(clause, each) for each in re.findall(HELD, found["tags"])]
    tags += [found[0].lower() for found in iter(lambda: parts.take(r"wcag2\d?a{1,3}|best-practice|section508"), None)]
    if found := parts.take(
        r"wcag(?: ?2(?:\.(?P<minor>[012]))?)?(?: (?:level )?(?:A(?:/| and ))?(?P<level>(?-i:A{1,3})))?"
    ):
        # A version includes those before it, and a level those below it. axe has only these of their tags.
        levels, minor = len(found["level"] or "AA"), int(found["minor"] or (0 if "2" in found[0] else 2))
        known = ((0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (2, 2))
        tags += [f"wcag2{each or ''}{'a' * level}" for each, level in known if each <= minor and level <= levels]
    return options | ({"tags": tags} if tags else {})
