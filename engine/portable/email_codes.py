"""Finds the one-time code in an email."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.portable.emails import WRITTEN_URL, Email

CODE_WORD = r"(?i:\b(?:codes?|pass ?codes?|pin|otp|token|(?:one[- ]time|temporary) password|código|codice|kode?)\b)"
CODE_SHAPE = re.compile(
    r"(?<![\w#$€£+/@.,:-])"
    r"(?:\d{3,4} \d{3,4}|[A-Z\d]{3,6}(?:-[A-Z\d]{3,6}){1,3}|[A-Z\d]{4,12}|(?=[a-zA-Z]{0,11}\d)[a-zA-Z\d]{6,12})"
    r"(?![\w%/@-]|[.,: ]\d)"
)
LABEL_BEFORE = re.compile(rf"{CODE_WORD}(?:[^.!?\n]{{0,60}}(?:\bis:?|:))?[\s\"'“*=-]*\Z")
LABEL_AFTER = re.compile(rf"[\"'”*]* (?:is|as) (?:your|the) [^.!?\n]{{0,40}}{CODE_WORD}")
OTHER_LABEL = re.compile(
    r"(?i)\b(?:(?:zip|post(?:al)?|area|country|error|status|sort|tax|product) code"
    r"|order|invoice|ticket|account|customer)(?: (?:number|no|id))?(?: is|:)?[ .]*\Z"
)
OFFER_LABEL = re.compile(r"(?i)\b(?:promo\w*|coupon|discount|voucher|referral|gift)\b[^.!?\n]*\n?\Z")
YEAR = re.compile(r"(?:19|20)\d\d")
LOOK_AROUND = 300


class CodeCandidate(NamedTuple):
    text: str
    rank: int
    """3: it is called a code. 2: it has a line to itself. 1: it is called an offer's code. 0: it only has the shape."""


def likeliest_codes(email: Email) -> list[str]:
    """Return the candidates of the best rank. The email has a code only if there is just one."""
    found = list(code_candidates(email))
    best = max((each.rank for each in found), default=0)
    if best == 1 and any(each.rank == 0 for each in found):
        return list(dict.fromkeys(each.text for each in found))
    return list(dict.fromkeys(each.text.replace(" ", "") for each in found if each.rank == best))


def code_candidates(email: Email) -> Iterator[CodeCandidate]:
    texts = [WRITTEN_URL.sub("…", text) for text in (email.subject, *email.texts)]
    speaks_of_code = any(re.search(CODE_WORD, text) for text in texts)
    for text in texts:
        for found in CODE_SHAPE.finditer(text):
            before, after = text[max(found.start() - LOOK_AROUND, 0) : found.start()], text[found.end() :][:LOOK_AROUND]
            rank = _code_rank(found[0], before, after)
            if rank is not None and (rank or speaks_of_code):
                yield CodeCandidate(found[0], rank)


def _code_rank(text: str, before: str, after: str) -> int | None:
    other = OTHER_LABEL.search(before)
    is_code_for_it = other and re.search(rf"{CODE_WORD} for (?:your |the )?\Z", before[: other.start()])
    if (other and not (is_code_for_it and other[0].rstrip().endswith(("is", ":")))) or re.fullmatch(CODE_WORD, text):
        return None
    is_alone = before[-1:] in ("", "\n") and after[:1] in ("", "\n")
    follows_mention = is_alone and re.search(CODE_WORD, before.rstrip("\n").rpartition("\n")[2])
    has_digit = any(character.isdigit() for character in text)
    is_word_in_capitals = not has_digit and re.match(r" [A-Za-z]", after) and before[-1:] == "\n"
    if (LABEL_BEFORE.search(before) or LABEL_AFTER.match(after) or follows_mention) and not is_word_in_capitals:
        return 1 if OFFER_LABEL.search(before) else 3
    if not has_digit or YEAR.fullmatch(text):
        return None
    return 2 if is_alone else 0
