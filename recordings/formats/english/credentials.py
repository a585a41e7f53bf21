"""Keeps passwords out of what is shown of a text, where they stand with no quotes to mark them."""

import re
from collections.abc import Collection, Iterator, Mapping

from engine.redact.redaction import MASK, AlsoUserName, is_distinctive
from recordings.formats.english.verbs import VERBS, starts_with_verb
from recordings.formats.english.wording import fits
from recordings.passwords import PASSWORD_WORDS

WORD = re.compile(r"""(?<!\w)(?:"[^"]*+"|“[^”]*+”|'[^']*+'|‘[^’]*+’)(?!\w)|[^\s|]+?(?=[,;.:]?(?:[\s|]|$))""")
"""A quotation, or a word without the punctuation that follows it."""
REACH = 8
_LOGGING_IN = re.compile(
    r"\b(?:log|sign)\w{0,4}[ -]?(?:in|on)\b|credential|authenticat|token|bearer|authorization", re.IGNORECASE
)
_GRAMMAR = (
    rf"(?:{VERBS})(?:e?s|ed|ing)?|an?|the|and|then|as|with|using|is|of|to|in|into|on|for|my|your|his|her|their|its|i|"
    r"user|username|name|e-?mail|field|box|button|page|should|see|new|old|valid|invalid|wrong|which|who|that|/|[,;.:]"
)
_BEFORE_A_VALUE = r"was|as|with|using|and|is|of|to|being|/|enters?|types?|uses?|gives?|fill"


def suspects(line: str) -> Iterator[re.Match[str]]:
    """Yield the words that may be a password, in a line that is not understood."""
    words = list(WORD.finditer(line))
    named = [n for n, word in enumerate(words) if PASSWORD_WORDS.search(word[0])]
    cues = named + [n for n, word in enumerate(words) if _LOGGING_IN.match(line, word.start())]
    for position, word in enumerate(words):
        if not any(abs(position - cue) <= REACH for cue in cues) or fits(_GRAMMAR, word[0]):
            continue
        before = words[position - 1][0] if position else ""
        after = words[position + 1][0] if position + 1 < len(words) else ""
        is_near = position - 1 in named or (
            fits("as|into|in|for|is", after) and any(0 < n - position <= 3 for n in named)
        )
        if not word[0].isalpha() or (position not in named and (is_near or fits(_BEFORE_A_VALUE, before))):
            yield word


def without_passwords(text: str, stand_ins: Mapping[str, str], unread: Collection[int]) -> str:
    """Replace each password, a key of `stand_ins`, and mask what may be one in the `unread` lines."""
    return "\n".join(_cleaned(line, stand_ins, number in unread) for number, line in enumerate(text.split("\n"), 1))


def _without_password_only(line: str, password: str, stand_in: str) -> str:
    """The user's name is the same text, and stays. Where a line has both, the name comes first."""
    found = list(re.finditer(rf"(?<![\w{{]){re.escape(password)}(?![\w}}])", line))
    for each in reversed(found if len(found) == 1 and PASSWORD_WORDS.search(line) else found[1:]):
        line = line[: each.start()] + stand_in + line[each.end() :]
    return line


def _cleaned(line: str, stand_ins: Mapping[str, str], is_unread: bool) -> str:
    # A password that is an ordinary word may be a name as well, in a step about something else.
    is_other_step = starts_with_verb(re.sub(r"^[\W\d]+", "", line[:100])) and not (
        PASSWORD_WORDS.search(line) or _LOGGING_IN.search(line) or len(line.split()) <= 3
    )
    for password in sorted(stand_ins, key=len, reverse=True):
        if is_distinctive(password):
            line = line.replace(password, stand_ins[password])
        elif isinstance(password, AlsoUserName):
            line = _without_password_only(line, password, stand_ins[password])
        elif not is_other_step:
            line = stand_ins[password].join(re.split(rf"(?<![\w{{]){re.escape(password)}(?![\w}}])", line))
    for word in reversed(list(suspects(line[:4000]))) if is_unread else ():
        if "${" not in word[0]:
            line = line[: word.start()] + MASK + line[word.end() :]
    return line
