"""Parts of the patterns that rewrite clauses."""

from recordings.formats.english.api_words import METHOD
from recordings.formats.english.rules import COUNT
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD

CHECK = rf"(?P<check>(?:{VERIFY} (?:that )?)?)"
SHOULD = r"(?:(?:should|must|does|will)(?: not|n['’]t)? )?(?:(?:now|still|also|only|no longer) )?"
HAS = rf"{SHOULD}(?:ha(?:ve|s)|contains?|shows?|lists?|includes?|displays?|holds?)"
TABLE = r"(?:the )?(?:(?!(?:in|of|the|should|is) )\S+ ){0,3}?(?:table|grid)"
ROW = (
    r"(?!every|each|all|no |none )(?:(?:the|that) )?(?:row (?:for|of|with|containing|that contains|showing) "
    rf"(?:{HELD}|[^,]+?)|row \d+|"
    rf"(?:first|second|third|last|top|{HELD}|(?-i:[A-Z])[\w-]*(?: (?-i:[A-Z\d])[\w-]*)*)(?:['’]s)? row)"
    rf"(?: (?:of|in) {TABLE})?"
)
LABEL = rf"(?:{HELD}|[\w#-]+(?: [\w#-]+){{0,2}}?)"
MANY = rf"(?:(?:exactly|only|just|at least|at most|more than|fewer than|less than) )?(?:{COUNT})"
CELL = rf"(?:the |an? )?(?P<column>{LABEL})(?: column)?(?: is| of| equals| =|:| set to)? (?P<value>{HELD}|\W?\d\S*)"
NAMED_CELL = rf"(?:the )?(?P<column>{LABEL})(?: column)? (?:is|equals|=) (?P<value>.+)"
ADDRESS = rf"(?:(?:{METHOD}) )?(?:(?:/|\*\*/|https?://)\S*|{HELD})"
