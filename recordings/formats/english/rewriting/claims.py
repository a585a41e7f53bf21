"""Rewrites a clause about what a page shows."""

from recordings.formats.english.rewriting.patterns import (
    CHECK,
    ROW,
    SHOULD,
)
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD

CLAIMS = Rewrites()

CLAIMS.add(
    "verify {subject} should {rest}",
    r"expect (?!to )(?P<subject>(?:(?!\b(?:e-?mail|mail|message) to ).)+?) to "
    r"(?P<rest>(?:not )?(?:equal|have|contain|include|add up|sum|match|read|say|show|list|mention)\b.*)",
)
CLAIMS.add("verify {subject} should not {rest}", r"expect (?P<subject>.+?) not to (?P<rest>.+)")
CLAIMS.add(
    "should see the {name} {noun}",
    rf"(?:{VERIFY}|(?:should )?see)(?: for)? (?:the |an? )?(?P<noun>heading|button|link|dialog) (?P<name>{HELD})",
)
CLAIMS.add(
    "{check}the page {should}show {rest}",
    rf"{CHECK}(?:the |this )?page (?P<should>{SHOULD})(?:ha(?:s|ve)|mentions?|tells? (?:me|you|us)|reports?) "
    rf"(?P<rest>{HELD})",
)
CLAIMS.add(
    "should not see {rest}", rf"no (?P<rest>{HELD}(?: (?:button|link|text|message))?)(?: on the page| anywhere)?"
)
CLAIMS.add("{rest}", rf"(?P<rest>.*\b(?:not|no longer|never)\b.*{HELD}.*) anywhere(?: on the page)?")
CLAIMS.add(
    "{what} {be} shown {where}",
    rf"(?P<what>(?:{VERIFY} (?:that )?)?{HELD}) (?P<be>{SHOULD}(?:be|is|are)(?: not| no longer| still| now|n['’]t)?) "
    r"(?P<where>in (?:the )?(?:.+ )?(?:table|list|grid|dialog|section|widget|panel))",
)
CLAIMS.add("{rest}", rf"(?P<rest>.*{HELD}.* (?:shown|listed|visible|appears?|gone)) (?:in|from) the (?:list|results)")
CLAIMS.add(
    "{what} {be} shown",
    rf"(?P<what>.+ (?:link|button)) (?P<be>{SHOULD}(?:be|is)(?: not|n['’]t)?) offered",
    rf"(?P<what>.+ link) (?P<be>{SHOULD}(?:be|is)(?: not|n['’]t)?) available",
)
CLAIMS.add("{before} the {label}", r"(?P<before>.+ (?:be|is|equals?) [\d.]+ ?% of) (?P<label>(?-i:[A-Z][a-z])[\w ]*)")
CLAIMS.add(
    "{what} should not be {rest}",
    r"(?P<what>.+?) (?:(?:should|must) (?:differ|be different) from|differs from|is different from|!=|≠) (?P<rest>.+)",
)

CLAIMS.add("should not see {rest}", r"expect not to see (?P<rest>.+)")
CLAIMS.add(
    "should see {rest}",
    rf"(?:(?:should |must )?be told|(?:is|are|am) told|look for) (?P<rest>{HELD})(?: on the page)?",
    rf"(?:should |must )?(?:get|receive)s? (?P<rest>(?:the|an?) (?:\w+ )?(?:message|error|warning)(?: saying)? {HELD})",
    rf"(?:the )?page (?:should |must )?(?:warn|complain|announce|state|confirm)s?(?: with| that)? (?P<rest>{HELD})",
)
CLAIMS.add(
    "{subject} {value}",
    r"(?P<subject>.+ (?:be|is)) (?:back (?:to|at)|unchanged (?:from|at)|still equal to) (?P<value>.+)",
)
CLAIMS.add(
    "{row} shown {where}", r"(?P<row>.*\brow\b.* (?:be|is)(?: not| no longer)?) (?P<where>in the (?:\S+ )?table)"
)

CLAIMS.add("{check}there is {rest}", rf"{CHECK}there['’]s (?P<rest>.+)")
CLAIMS.add("should see {what}", rf"(?:text|message) (?P<what>{HELD}) (?:visible|shown|displayed|present)")
CLAIMS.add("{what} is gone", rf"(?P<what>{HELD}) gone")
CLAIMS.add("should see the {what} heading", rf"the page (?:is|should be) headed (?P<what>{HELD})")
CLAIMS.add("{check}the page {rest}", rf"{CHECK}the top of the page (?P<rest>.+)")
CLAIMS.add("should redirect to {rest}", r"it (?:should redirect|redirects)(?: (?:me|you|us))? to (?P<rest>.+)")
CLAIMS.add(
    "should {no}see the {what} in {where}",
    rf"(?:{VERIFY} (?:that )?)?(?P<where>the (?:navigation|nav|header|sidebar|footer)|{ROW}) (?:should |must |"
    r"does )?(?P<no>not )?"
    rf"(?:ha(?:ve|s)|offers?|shows?|contains?) an? (?P<what>(?:{HELD}|\w+) (?:link|button))",
)

CLAIMS.add(
    "{before}{after}",
    r"(?P<before>.*\b(?:not|no longer|never) (?:appear|be shown|be listed)) anywhere(?P<after> (?:on|in) .+)?",
)
CLAIMS.add(
    "{what} is gone{where}",
    r"(?P<what>.+?) (?:should have|must have|has) (?:disappeared|gone|vanished)(?P<where> from .+)?",
)
CLAIMS.add("should not see {rest}", r"dont see (?P<rest>.+)", rf"no (?P<rest>row (?:for |with |containing )?{HELD})")
CLAIMS.add(
    "{one} should be {other}",
    rf"(?:{VERIFY} (?:that )?)?(?P<one>{HELD}) and (?P<other>{HELD}) (?:should be|must be|are) (?:equal|the same)",
)
CLAIMS.add("{before} {value}", rf"(?P<before>.+ (?:be|is)(?: not)?) the same as (?P<value>{HELD})")
CLAIMS.add("{before} {sign} {after}", rf"(?P<before>.*{HELD}.*\d), (?P<sign>plus|minus) (?P<after>\S+)")
CLAIMS.add("calculate {rest}", r"calc (?P<rest>.+)")
CLAIMS.add(
    "should see {text}",
    rf"(?:access|the form) (?:should be|must be|is) (?:denied|rejected|refused) with (?:the (?:message|error) )?"
    rf"(?P<text>{HELD})",
    rf"an? (?:message|banner|toast|notice) (?:confirms|reports|announces) (?P<text>{HELD})",
)
CLAIMS.add("should not see {text}", rf"the page (?:should|must|does) not mention (?P<text>{HELD})")
CLAIMS.add("{what} should be the same as before", r"(?P<what>.+?) (?:has not|hasn['’]t|should not have) changed")
