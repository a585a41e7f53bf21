"""Rewrites a clause about a table, its rows and its cells."""

import re

from recordings.formats.english.api_words import AND, ORDINALS
from recordings.formats.english.rewriting.patterns import (
    CELL,
    CHECK,
    HAS,
    LABEL,
    MANY,
    NAMED_CELL,
    ROW,
    SHOULD,
    TABLE,
)
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rules import Clause
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD, fits, has

TABLES = Rewrites()

TABLES.add("{rest}", r"(?P<rest>.+ rows?) in (?:it|all|total)")
TABLES.add("there should be {count} rows", r"rows ==? (?P<count>\d+)")
TABLES.add("{before}{after}", r"(?P<before>.+ column)['’]s (?:values|amounts|figures|numbers)(?P<after> .+)")
TABLES.add(
    "{before} the {column} column{after}",
    rf"(?P<before>.*\bsum of)(?: all)? the (?P<column>{HELD}|(?-i:[A-Z])\w+) "
    r"values(?P<after>(?: (?:should|must|is|equals) .+)?)",
)
TABLES.add("{check}column {column} is sorted {rest}", rf"{CHECK}column (?P<column>{HELD}|\w+) sorted (?P<rest>.+)")
TABLES.add(
    "{check}{row} contains {value}",
    rf"{CHECK}(?P<row>row {HELD}|{ROW}) (?:has|should have) (?P<value>{HELD})",
)
TABLES.add(
    "{check}the {column} in {row} should be {value}",
    rf"{CHECK}(?P<row>{ROW}) (?:should |must )?(?:now )?(?:ha(?:ve|s)|shows?) (?:the|an?) (?P<column>status|\w+ "
    r"date)(?: of)? (?P<value>(?-i:[A-Z])\w+(?: \w+)?|(?:\w+ \w+ from )?today|tomorrow)",
)
TABLES.add(
    "{before}the row for {key}{after}",
    rf"(?P<before>(?:.*\b(?:in|on|that|verify|check) )?)(?!the )(?P<key>{HELD}|(?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)?)"
    r"['’]s row(?P<after>.*)",
)
TABLES.add(
    "{before}the {column} in {row}{after}",
    rf"(?P<before>(?:(?:{VERIFY}(?: that)?|remember) )?)(?P<row>{ROW})['’]s (?P<column>{LABEL})(?: column| cell)?"
    r"(?P<after> (?:should|must|is|shows|reads|equals|as) .+)",
)
TABLES.add("{before}the first row{after}", r"(?P<before>.*)\bthe top row(?P<after>.*)")
TABLES.add("{before}the last row{after}", r"(?P<before>.*)\bthe bottom row(?P<after>.*)")
TABLES.add("{before}the {rest}", r"(?P<before>.*)\bthe table['’]s (?P<rest>.+ column.*)")
TABLES.add(
    "{check}the {column} in the {place} row {rest}",
    rf"{CHECK}the (?P<place>first|second|third|last) (?:value|entry|cell|\w+) (?:in|of) the (?P<column>{LABEL}) "
    r"column (?P<rest>.+)",
)
TABLES.add(
    "{check}{column} is sorted {rest}",
    rf"{CHECK}(?P<column>(?:the )?{LABEL} column) (?:sorted |(?=asc|desc)|(?:should be|is) in order, )(?P<rest>.+)",
)
TABLES.add(
    "the {column} column should not contain {value}",
    rf"(?:{VERIFY} (?:that )?)?(?:no rows?|none of the rows)(?: in the table)? (?:should |must )?(?:ha(?:ve|s)|"
    rf"shows?) (?:the |an? )?(?P<column>{LABEL})(?: of)? (?P<value>{HELD})",
)
TABLES.add(
    "the table should not contain {value}",
    rf"(?:{VERIFY} (?:that )?)?(?:no rows?|none of the rows)(?: in the table)? (?:should |must )?(?:contains?|"
    rf"shows?|mentions?|says?) (?P<value>{HELD})",
)


@TABLES.on(rf"{CHECK}row (?P<number>[1-9]) (?P<rest>(?:should|must|contains|shows|has) .+)")
def _row_number(clause: Clause) -> str | None:
    place = ORDINALS[int(clause["number"]) - 1]
    return None if _is_of_a_file(clause) else f"verify the {place} row {clause['rest']}"


TABLES.add(
    "{table} should have 0 rows", rf"(?:{VERIFY} (?:that )?)?(?P<table>{TABLE}) (?:should have|must have|has) no rows"
)
TABLES.add(
    "{rest}",
    r"(?P<rest>.*\btable\b.* rows?),? \(?(?:not counting|excluding|besides|apart from|plus|below|without) "
    r"(?:the|its|a) (?:header|heading)(?: row)?\)?",
)
TABLES.add(
    "{before} {noun}{after}",
    r"(?P<before>(?!.*\b(?:csv|file|download)).+) (?:data|body|table) (?P<noun>rows?)(?P<after>(?: in .+)?)",
)
TABLES.add(
    "{check}{name} table should have {many} rows",
    rf"{CHECK}(?P<name>the (?:(?!\b(?:page|list|table|grid|file|csv|download|response|e-?mail)\b)[\w -])+?) "
    rf"(?:should list|must list|lists) (?P<many>{MANY}) [a-z]+s",
)
TABLES.add(
    "{check}the row for {name} {has} {rest}",
    rf"{CHECK}(?:the )?row (?!\d|(?:for|of|with|containing|that|showing|count|number|in|should|must)\b)"
    rf"(?P<name>.+?) (?P<has>{HAS}) (?P<rest>.+)",
)
TABLES.add(
    "{check}{table} {has} {many} rows",
    rf"{CHECK}(?P<table>{TABLE}) (?P<has>{HAS}) (?P<many>{MANY}) (?-i:(?!rows|columns|links|buttons|cards|"
    r"images|cells|checkboxes)[a-z]+s|entry)",
)
TABLES.add(
    "there should be {many} rows{where}",
    rf"(?:{VERIFY} (?:that )?)?(?:there (?:should be|must be|are|is) |(?:should )?see )?(?P<many>{MANY}) "
    r"(?-i:(?!columns|links|buttons|cards|images|cells|checkboxes)[a-z]+s|row)(?: (?:are |is )?(?:listed|shown)"
    rf")?(?P<where> in {TABLE})",
    rf"(?:{VERIFY} (?:that )?)?(?P<many>{MANY}) rows?(?: (?:are|is|should be) (?:listed|shown|displayed|left)"
    r")?(?P<where>)",
)
TABLES.add(
    "{check}the number of rows in {table} {rest}", rf"{CHECK}(?P<table>{TABLE})(?:['’]s)? row count (?P<rest>.+)"
)
TABLES.add(
    "{check}{column} is sorted {rest}",
    rf"{CHECK}(?P<column>.+ column) (?:should )?(?:go(?:es)?|runs?) (?P<rest>from .+ to .+)",
)
TABLES.add(
    "click {column}",
    rf"sort(?: the \w+| {TABLE})? by (?:clicking (?:on )?)?(?P<column>{HELD}|(?:the )?\w+(?: column(?: head\w+)?)?)",
)
TABLES.add(
    "{check}the {column} in {row} {verb} {value}",
    rf"{CHECK}(?P<row>{ROW}) (?P<verb>{SHOULD}(?:shows?|says?|reads?|contains?)) (?P<value>.+?) "
    rf"(?:in|under|as) (?:the |its )?(?P<column>{LABEL}) (?:column|cell)",
)
_HEADING = rf"(?:the |its )?(?P<column>{HELD}|(?-i:[A-Z])\w*(?: \w+)?)"
TABLES.add(
    "{check}the {column} in {row} {verb} {value}",
    rf"{CHECK}(?P<row>{ROW}) (?P<verb>{SHOULD}(?:shows?|says?|reads?|contains?)) (?P<value>.+?) under {_HEADING}",
    rf"{CHECK}(?P<row>{ROW}) (?P<verb>{SHOULD}(?:shows?|says?|reads?)) (?P<value>{HELD}|\W?\d\S*) "
    rf"(?:as|for) {_HEADING}",
)
TABLES.add(
    "{check}the {column} in {row} should be {value}",
    rf"{CHECK}(?P<row>{ROW}) (?:should have|must have|has) (?P<value>.+?) under {_HEADING}",
    rf"{CHECK}(?P<row>{ROW}) (?:should have|must have|has) (?P<value>.+?) (?:in|under) (?:the |its )?"
    rf"(?P<column>{LABEL}) (?:column|cell)",
)
TABLES.add(
    "{before}the {column} in {rest}",
    rf"(?P<before>.*?)the value in the (?P<column>{LABEL}) (?:column|cell) (?:of|in|for) (?P<rest>.*\brow\b.*)",
)
TABLES.add(
    "{before} in the row for {key}{after}",
    rf"(?P<before>(?!.*\b(?:sum|total of|csv|file)\b).+ (?:column|cell)) for (?P<key>{HELD}|(?-i:[A-Z]).*?)"
    r"(?P<after> (?:should|must|is|shows|as) .+)",
)


def _cells_in(words: str) -> list[tuple[str, str]] | None:
    """Return the columns and values of 'Name is Ada and Status "Open"'."""
    found = [fits(NAMED_CELL, each) or fits(CELL, each) for each in re.split(AND, words)]
    cells = [(each["column"], each["value"]) for each in found if each]
    is_other = any(has("text|value|words?|button|link|both|message|only|no|not|exactly", column) for column, _ in cells)
    return cells if len(cells) == len(found) and not is_other else None


def _is_of_a_file(clause: Clause) -> bool:
    return clause.context.topic == "download" or has("csv|file|download(?:ed)?|spreadsheet", clause["all"])


@TABLES.on(rf"{CHECK}(?P<row>{ROW}) (?:should |must )?(?:now |still )?(?:ha(?:ve|s)|shows?) (?P<cells>.+)")
def _row_has(clause: Clause) -> str | None:
    cells = None if _is_of_a_file(clause) else _cells_in(clause["cells"])
    is_plain = has("have|has", clause["all"]) or all(re.match(f"[A-Z]|{HELD}", column) for column, _ in cells or ())
    if not cells or not is_plain:
        return None
    return "\n".join(f"verify the {column} in {clause['row']} should be {value}" for column, value in cells)


@TABLES.on(
    rf"{CHECK}(?:(?P<table>{TABLE}) (?:should |must )?(?:now )?(?:ha(?:ve|s)|contains?|shows?|lists?|includes?)|"
    r"there (?:should be|must be|is)|(?:should )?sees?|(?<=expect) ?) ?an? row (?:with|where|whose|containing|"
    r"showing|for) (?P<cells>.+)"
)
def _has_row(clause: Clause) -> str | None:
    if _is_of_a_file(clause) and not clause["table"]:
        return None
    within = f" in {clause['table']}" * bool(clause["table"])
    if cells := _cells_in(clause["cells"]):
        row = f"the row for {cells[0][1]}{within}"
        return "\n".join(f"verify the {column} in {row} should be {value}" for column, value in cells)
    if found := fits(rf"({HELD})(?:{AND}| with | showing )(.+)", clause["cells"]):
        row = f"the row for {found[1]}{within}"
        checks = [f"verify the {column} in {row} should be {value}" for column, value in _cells_in(found[2]) or ()]
        return "\n".join(checks) or f"verify {row} should contain {found[2]}"
    return f"should see the row for {clause['cells']}{within}"


_PLACE = r"(?P<place>first|second|third|last)"
_THE_TEXT = rf"(?:{VERIFY} (?:that )?)?(?P<what>{HELD}|(?!the |an? )(?-i:[A-Z])[\w-]*(?: (?-i:[A-Z\d])[\w-]*)*)"
_IS = r"(?:(?:should|must)(?: now| still)? (?:be|come)(?: listed| shown)?|is(?: now| still)?|comes)"
TABLES.add(
    "verify the {place} row{table} should contain {what}",
    rf"{_THE_TEXT} {_IS} (?:in )?the {_PLACE} row(?P<table> (?:of|in) {TABLE})?",
    rf"{_THE_TEXT} {_IS} {_PLACE}(?P<table> in {TABLE})",
)
TABLES.add(
    "verify the first row of {table} should contain {what}", rf"{_THE_TEXT} {_IS} at the top of (?P<table>{TABLE})"
)
TABLES.add(
    "verify the last row of {table} should contain {what}", rf"{_THE_TEXT} {_IS} at the bottom of (?P<table>{TABLE})"
)
TABLES.add(
    "{what} {be} shown in {table}",
    rf"{_THE_TEXT} (?P<be>{SHOULD}(?:be|is)(?: not| no longer| still| now)?) in (?P<table>{TABLE})",
)
TABLES.add(
    "verify the {column} in the row for {what} should be {value}",
    rf"{_THE_TEXT} {_IS} (?:listed|shown) with (?:the |an? )?(?P<column>{LABEL})(?: of)? (?P<value>{HELD}|\W?\d\S*)",
)


@TABLES.on(
    rf"(?:{VERIFY} (?:that )?)?(?P<table>{TABLE}) (?:should |must )?(?:list|show)s? "
    rf"(?P<texts>{HELD}(?:(?:{AND}|,? then ){HELD})+),? in (?:that|this) order"
)
def _in_order(clause: Clause) -> str | None:
    texts = re.findall(HELD, clause["texts"])
    rows = zip(ORDINALS, texts, strict=False)
    checks = [f"verify the {place} row of {clause['table']} should contain {text}" for place, text in rows]
    return "\n".join(checks) if len(checks) == len(texts) else None


TABLES.add(
    "verify the {column} in {row} should be {value}",
    rf"(?:should )?sees? (?P<column>(?-i:[A-Z])\w+(?: \w+)?) (?P<value>{HELD}) in (?P<row>{ROW})",
)
