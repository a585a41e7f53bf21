"""The verbs of a sentence that says what must be so, and whether they deny it."""

import re

from recordings.formats.english.rules import Clause

_ADVERBS = r"(?:(?:now|still|also|then|not|never|no longer|already|again|eventually|soon|immediately) )*"
MODAL = rf"(?:(?:should|must|shall|will|can|does|do|to|has to|needs to)(?:n['’]t|not)? |can['’]t |won['’]t )?{_ADVERBS}"
BE = (
    rf"(?P<verb>{MODAL}(?:be|becomes?|gets?|remains?|stays?|is|are|am|was|were|has been|have been)"
    rf"(?:n['’]t)? {_ADVERBS})"
)


def does(verbs: str) -> str:
    return rf"(?P<verb>{MODAL}(?P<does>{verbs})(?:e?s)?:? )"


def denied(clause: Clause) -> bool:
    return bool(re.search(r"(?i)not\b|n['’]t\b|never|no longer", clause["verb"] + clause["be"]))
