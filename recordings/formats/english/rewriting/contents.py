"""Rewrites a clause about an email or a download."""

from recordings.formats.english.rewriting.patterns import (
    CHECK,
    HAS,
    SHOULD,
)
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rules import Clause
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD, fits, has

CONTENTS = Rewrites()

CONTENTS.add("{email} should arrive at {rest}", r"(?P<email>an? (?:.+ )?e-?mail) (?:should|must) reach (?P<rest>.+)")
CONTENTS.add("{subject} is {value}", r"(?P<subject>(?:the )?e-?mail(?:['’]s)? subject) ==? (?P<value>.+)")
CONTENTS.add(
    "{code} from the email{rest}",
    r"(?P<code>(?:type|enter) the (?:\S+ )?code) (?:that )?(?:it (?:contains|gives)|(?:you|i|we) (?:received|got)|"
    r"in it)(?P<rest>(?: in.+)?)",
)


CONTENTS.add(
    "type {code} from the email into {field}",
    r"use (?P<code>the (?:\S+ )?code) (?:in|from) the (?:e-?mail|mail) (?:as|for) (?P<field>.+)",
)
CONTENTS.add(
    "the downloaded file should not have a row for {rest}",
    rf"(?:{VERIFY} (?:that )?)?there (?:should be|must be|is) no row (?:for|with) (?P<rest>.+) in the "
    r"(?:csv|(?:downloaded |csv )?file|export)",
)
CONTENTS.add(
    "{before}the downloaded file{after}",
    r"(?P<before>.*\b(?:in|of) )(?:the|that) (?:spreadsheet|workbook)(?P<after>(?:,| should| is) .+)",
    r"(?P<before>.*)\bthe downloaded text(?P<after> (?:should|must|contains|includes) .+)",
)
CONTENTS.add(
    "{file} should have a row with {cells}",
    r"(?:one|a) row (?:of|in) (?P<file>the (?:downloaded )?(?:csv|file)) (?:should |must )?(?:ha(?:ve|s)|"
    r"contains?) (?P<cells>.+)",
)
CONTENTS.add(
    "click {what}\nthe download finishes",
    r"download (?:(?:the|an?) [\w ]+?|csv|xlsx|file) (?:from|with|using|via|through|behind) "
    rf"(?P<what>.+ (?:link|button)|{HELD})",
)


@CONTENTS.on(rf"download (?P<what>{HELD})")
def _download_by_name(clause: Clause) -> str | None:
    is_file_name = fits(r".*\.\w{2,4}", str(clause.wording.text(clause["what"])))
    return None if is_file_name else f"click {clause['what']}\nthe download finishes"


CONTENTS.add(
    "the file {name} should be downloaded",
    rf"(?:{VERIFY} (?:that )?|wait for |(?:should )?get )(?:an?|the) (?:file )?download (?:named|called|of) "
    r"(?P<name>\S+)",
    rf"(?:{VERIFY} (?:that )?)?(?:an?|the) (?:\w+ )?file (?:named|called) (?P<name>\S+) "
    r"(?:(?:should be|must be|is|gets|was|to be) downloaded|(?:should |to )?downloads?)",
)
CONTENTS.add(
    "the downloaded file should be named {name}",
    rf"(?:{VERIFY} (?:that )?)?(?:the )?file ?name (?:should be|must be|is) (?P<name>\S+\.\w{{3,4}})",
)
CONTENTS.add(
    "the downloaded file should have a row {rest}",
    rf"(?:{VERIFY} (?:that )?)?(?:there (?:is|should be) )?an? (?:csv row|row in the (?:csv|downloaded file)) "
    r"(?P<rest>.+)",
)
CONTENTS.add(
    "{check}the downloaded file {rest}",
    rf"{CHECK}(?:the )?(?:downloaded |exported )?(?:spreadsheet|workbook|excel file|text file) (?P<rest>{HAS} .+)",
)
CONTENTS.add(
    "{subject} {should}contain {rest}",
    rf"(?P<subject>.*\b(?:downloaded (?:\w+ )?file|download|csv)) (?P<should>{SHOULD})(?:says?|shows?|states?|"
    r"mentions?) (?P<rest>.+)",
)


@CONTENTS.on(
    r"(?P<before>(?:.*? )??)(?:the )?file(?P<after>(?:['’]s \w+| name)? (?:should|must|is|has|contains|includes|"
    r"does)\b.+)"
)
def _the_file(clause: Clause) -> str | None:
    """Before any step has said that a file came, "the file" is still the one that the last click gave."""
    part = r"(?:the )?(?:\w+ )?(?:line|row|header|cell|contents?|text)(?: \w+)? (?:of|in)"
    is_subject = (
        fits(rf"(?:{VERIFY}(?: that)? ?)?(?:{part})?", clause["before"]) and "file" not in clause.context.inputs
    )
    if not is_subject or has("download(?:ed|s)?|visible|shown|listed|displayed", clause["after"]):
        return None
    return f"{clause['before']} the downloaded file{clause.groups['after']}".strip()
