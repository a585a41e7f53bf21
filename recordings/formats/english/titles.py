"""Tells the labels, titles and descriptions in a text from its steps."""

from typing import NamedTuple

from recordings.formats.english.lines import Line
from recordings.formats.english.suggestions import example_for
from recordings.formats.english.verbs import VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import fits, has

SECTIONS = {
    "steps": r"(?:test )?steps?(?: to reproduce)?|procedure|actions?|instructions",
    "expected": r"expected(?: results?| outcomes?| behaviou?r)?|results?|outcomes?|assertions|checks|verifications?",
    "setup": r"background|set-?up|before each(?: test)?|pre-?conditions?|prerequisites?",
    "teardown": r"(?:(?:test|always|finally,?) )?(?:tear[ -]?down|clean[ -]?up|tidy[ -]?up|post-?conditions?)"
    r"(?: steps?| afterwards)?"
    r"(?: ?\([^()]{1,60}\)|,? (?:always|even|whatever)\b.{0,40})?|"
    r"finally(?: \(always[^()]{0,30}\))?|afterwards|"
    r"(?:(?:afterwards|finally|at the end),? )?(?:whatever happen(?:s|ed)|no matter what|even if the test fails)|"
    r"(?:after|at the end of) (?:the|this) (?:test|scenario)|(?:always )?at the end|always(?: run| do)?",
    "each teardown": r"after (?:each|every)(?: test| scenario)?",
    "data": r"examples?|(?:test )?data|variables|(?:repeat )?for each(?: row)?(?: of| in)?",
    "file data": r"rows of .+\.[ct]sv",
    "remark": r"notes?|comments?|remarks?",
    "prose": r"description|summary|objective|purpose|goal|overview",
    "facts": r"author|owner|priority|severity|(?:test )?(?:case )?id|status|created|ticket|module|version|browser",
    "tags": r"tags?|labels",
    "url": r"(?:base|start|starting|site|app) ?(?:url|page|address)|url|site|website|start",
    "file": r"feature|suite|test suite|test plan",
    "test": r"(?:test(?: case)?|scenario(?: outline)?|case|tc)(?: name| title)?(?:[ _#-]*\d[\w.-]*)?|title",
    "form": r"(?:i )?(?:fill(?: in| out)?|enter|complete)"
    r"(?: (?:\w+ ){0,4}(?:form|following|fields|details|values))?(?: with| as follows)?",
}
_MAY_BE_A_TITLE = (
    rf"(?:log|sign|check)[ -]?(?:in|out|up)(?! .*(?:password|/)).*|{VERIFY} (?!.* (?:shows?|is|contains?) ).*|"
    r"\w+(?: \w+)? an? .+|search(?! for).*|.* (?:test|flow|scenario)"
)
_DEMANDS = r"should(?:n['’]t)?|must|shall"
_ABOUT_THE_TEST = (
    r"(?:(?:in )?(?:this|these) (?:\w+ )?(?:test|scenario|case|flow|journey|file|suite|plan|document)s?|"
    r"the (?:goal|aim|purpose)|as an? .+ i want|in order to|so that|(?:i|we) want|tests|covers|describes)\b.*|"
    r"for(?: [\w-]+){1,2}\.?"
)


class Label(NamedTuple):
    section: str = ""
    rest: str = ""
    """What follows it on its line."""


def label_of(line: Line) -> Label:
    found = fits(r"([^:|]{1,80}?) ?(?::(?!//)| [–—-] |$) ?(.*)", line.text)
    section = next((name for name, words in SECTIONS.items() if fits(words, found[1])), "") if found else ""
    if not found or not section or (section == "form" and found[2]):
        return Label()
    if found[2] and fits("finally|afterwards|always|at the end", found[1]):
        return Label()
    is_bare = not line.level and ":" not in line.text
    if is_bare and section not in ("steps", "expected", "setup", "teardown") and not has(r"\w*\d+", found[1]):
        return Label()
    if line.level and not found[2] and section in ("facts", "url", "file", "form"):
        return Label("prose") if section == "facts" and line.level > 1 else Label()
    return Label(section, found[2] or (found[1] if section in ("test", "file data") else ""))


def is_plainly_a_step(line: Line) -> bool:
    words = bare(line.text[:400])
    is_pointed = starts_with_verb(words) and fits(r""".*(?:["“]| /| into |://).*""", words)
    return bool(
        is_pointed
        or "|" in words
        or fits(r"(?:click|type|press|tick|untick|hover|wait|should see|see)\b(?!-).*", words)
    )


def starts_afresh(ahead: list[Line], opening: str) -> bool:
    """Whether the next step is numbered 1, or does what the step that opened the test before did."""
    first = next((line for line in ahead if not label_of(line).section), None)
    words, before = first.text.lower().split() if first else [], opening.lower().split()
    return bool(first and (first.number == 1 or (words[:1], words[-1:]) == (before[:1], before[-1:])))


def is_first_title(line: Line, ahead: list[Line]) -> bool:
    """Whether a line that has no mark, and stands before any step, is a title."""
    if not ahead or len(line.text) > 120 or is_plainly_a_step(line):
        return False
    if ahead[0].marker or line.text.endswith(":") or label_of(ahead[0]).section not in ("", "expected"):
        return True
    is_named = has("tests?|scenario|flow|journey|smoke", line.text)
    if starts_with_verb(line.text):
        return bool(fits(_MAY_BE_A_TITLE, line.text) and (is_named or ahead[0].after_gap))
    is_misspelt = example_for(line.text.split()[0]) and not fits(r"\w+ing\b.*", line.text)
    return bool(is_named or fits(r"\w+ing\b.*", line.text) or (ahead[0].after_gap and not is_misspelt))


def is_next_title(line: Line, ahead: list[Line], opening: str, *, after_a_title: bool) -> bool:
    """Whether a line that has no mark, and follows a test's steps, is the title of another."""
    if not ahead or not line.after_gap or len(line.text) > 120 or is_plainly_a_step(line):
        return False
    if has(_DEMANDS, line.text) and not after_a_title:
        return False
    if ahead[0].number == 1 or label_of(ahead[0]).section == "steps":
        return True
    is_step = starts_with_verb(line.text) and not fits(_MAY_BE_A_TITLE, line.text)
    return starts_afresh(ahead, opening) and not is_step and not has(f"should|looks?|{VERIFY}", line.text)


def after_prose(ahead: list[Line]) -> str:
    """Return what comes after the plain lines ahead: a "list", a "heading", a label's section, or "" for a step."""
    for line in ahead:
        section = label_of(line).section
        if section in ("steps", "setup", "test"):
            return section
        if not section and (line.level or line.marker):
            return "heading" if line.level else "list"
        if not section and (is_plainly_a_step(line) or starts_with_verb(line.text)):
            break
    return ""


def is_description(line: Line, ahead: list[Line], *, may_be_of_file: bool) -> bool:
    """Whether a line that follows a title is surely no step: it speaks of the test, or a label says where steps start.

    A list after it proves nothing, since a step that cannot be read looks just like a description.
    """
    if line.marker or starts_with_verb(line.text) or is_plainly_a_step(line):
        return False
    fences = ("steps", "setup", *(("heading", "test") if may_be_of_file else ()))
    return bool(fits(_ABOUT_THE_TEST, line.text)) or (after_prose(ahead) in fences and not has(_DEMANDS, line.text))
