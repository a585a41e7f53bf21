"""Rewrites one clause, without its lead words, into a sentence that the rules read, or into several, one a line."""

import re

from engine.model.values import Variable
from recordings.formats.english.api_words import AND, METHOD, ORDINALS
from recordings.formats.english.rewrites import Rewrites
from recordings.formats.english.rules import COUNT, Clause
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD, fits, has, key
from recordings.formats.text_values import joined

CLAUSES = Rewrites()
TOKEN_VARIABLE = "API_TOKEN"
_CHECK = rf"(?P<check>(?:{VERIFY} (?:that )?)?)"
_SHOULD = r"(?:(?:should|must|does|will)(?: not|n['’]t)? )?(?:(?:now|still|also|only|no longer) )?"
_HAS = rf"{_SHOULD}(?:ha(?:ve|s)|contains?|shows?|lists?|includes?|displays?|holds?)"
_TABLE = r"(?:the )?(?:(?!(?:in|of|the|should|is) )\S+ ){0,3}?(?:table|grid)"
_ROW = (
    r"(?!every|each|all)(?:(?:the|that) )?(?:row (?:for|of|with|containing|that contains|showing) "
    rf"(?:{HELD}|[^,]+?)|row \d+|"
    rf"(?:first|second|third|last|top|{HELD}|(?-i:[A-Z])[\w-]*(?: (?-i:[A-Z\d])[\w-]*)*)(?:['’]s)? row)"
    rf"(?: (?:of|in) {_TABLE})?"
)
_LABEL = rf"(?:{HELD}|[\w#-]+(?: [\w#-]+){{0,2}}?)"
_MANY = rf"(?:(?:exactly|only|just|at least|at most|more than|fewer than|less than) )?(?:{COUNT})"
_CELL = rf"(?:the |an? )?(?P<column>{_LABEL})(?: column)?(?: is| of| equals| =|:| set to)? (?P<value>{HELD}|\W?\d\S*)"
_NAMED_CELL = rf"(?:the )?(?P<column>{_LABEL})(?: column)? (?:is|equals|=) (?P<value>.+)"
_ADDRESS = rf"(?:(?:{METHOD}) )?(?:(?:/|\*\*/|https?://)\S*|{HELD})"
_FILE = r"(?:the )?(?:downloaded |exported )?(?:csv|xlsx|spreadsheet|workbook|excel|text)(?: file)?"

# What is shown
CLAUSES.add(
    "verify {subject} should {rest}",
    r"expect (?!to )(?P<subject>(?:(?!\b(?:e-?mail|mail|message) to ).)+?) to "
    r"(?P<rest>(?:not )?(?:equal|have|contain|include|add up|sum|match|read|say|show|list|mention)\b.*)",
)
CLAUSES.add("verify {subject} should not {rest}", r"expect (?P<subject>.+?) not to (?P<rest>.+)")
CLAUSES.add(
    "should see the {name} {noun}",
    rf"(?:{VERIFY}|(?:should )?see)(?: for)? (?:the |an? )?(?P<noun>heading|button|link|dialog) (?P<name>{HELD})",
)
CLAUSES.add(
    "{check}the page {should}show {rest}",
    rf"{_CHECK}(?:the |this )?page (?P<should>{_SHOULD})(?:ha(?:s|ve)|mentions?|tells? (?:me|you|us)|reports?) "
    rf"(?P<rest>{HELD})",
)
CLAUSES.add(
    "should not see {rest}", rf"no (?P<rest>{HELD}(?: (?:button|link|text|message))?)(?: on the page| anywhere)?"
)
CLAUSES.add("{rest}", rf"(?P<rest>.*\b(?:not|no longer|never)\b.*{HELD}.*) anywhere(?: on the page)?")
CLAUSES.add(
    "{what} {be} shown {where}",
    rf"(?P<what>(?:{VERIFY} (?:that )?)?{HELD}) (?P<be>{_SHOULD}(?:be|is|are)(?: not| no longer| still| now|n['’]t)?) "
    r"(?P<where>in (?:the )?(?:.+ )?(?:table|list|grid|dialog|section|widget|panel))",
)
CLAUSES.add("{rest}", rf"(?P<rest>.*{HELD}.* (?:shown|listed|visible|appears?|gone)) (?:in|from) the (?:list|results)")
CLAUSES.add(
    "{what} {be} shown",
    rf"(?P<what>.+ (?:link|button)) (?P<be>{_SHOULD}(?:be|is)(?: not|n['’]t)?) offered",
    rf"(?P<what>.+ link) (?P<be>{_SHOULD}(?:be|is)(?: not|n['’]t)?) available",
)
CLAUSES.add(
    "{what} should not be {rest}",
    r"(?P<what>.+?) (?:(?:should|must) (?:differ|be different) from|differs from|is different from|!=|≠) (?P<rest>.+)",
)

CLAUSES.add("should not see {rest}", r"expect not to see (?P<rest>.+)")
CLAUSES.add(
    "should see {rest}",
    rf"(?:(?:should |must )?be told|(?:is|are|am) told|look for) (?P<rest>{HELD})(?: on the page)?",
    rf"(?:should |must )?(?:get|receive)s? (?P<rest>(?:the|an?) (?:\w+ )?(?:message|error|warning)(?: saying)? {HELD})",
    rf"(?:the )?page (?:should |must )?(?:warn|complain|announce|state|confirm)s?(?: with| that)? (?P<rest>{HELD})",
)
CLAUSES.add(
    "{subject} {value}",
    r"(?P<subject>.+ (?:be|is)) (?:back (?:to|at)|unchanged (?:from|at)|still equal to) (?P<value>.+)",
)
CLAUSES.add(
    "{row} shown {where}", r"(?P<row>.*\brow\b.* (?:be|is)(?: not| no longer)?) (?P<where>in the (?:\S+ )?table)"
)

CLAUSES.add("{check}there is {rest}", rf"{_CHECK}there['’]s (?P<rest>.+)")
CLAUSES.add("should see {what}", rf"(?:text|message) (?P<what>{HELD}) (?:visible|shown|displayed|present)")
CLAUSES.add("{what} is gone", rf"(?P<what>{HELD}) gone")
CLAUSES.add("should see the {what} heading", rf"the page (?:is|should be) headed (?P<what>{HELD})")
CLAUSES.add("{check}the page {rest}", rf"{_CHECK}the top of the page (?P<rest>.+)")
CLAUSES.add("should redirect to {rest}", r"it (?:should redirect|redirects)(?: (?:me|you|us))? to (?P<rest>.+)")
CLAUSES.add(
    "should {no}see the {what} in {where}",
    rf"(?:{VERIFY} (?:that )?)?(?P<where>the (?:navigation|nav|header|sidebar|footer)|{_ROW}) (?:should |must |"
    r"does )?(?P<no>not )?"
    rf"(?:ha(?:ve|s)|offers?|shows?|contains?) an? (?P<what>(?:{HELD}|\w+) (?:link|button))",
)

# Tables
CLAUSES.add(
    "{before}the row for {key}{after}",
    rf"(?P<before>(?:.*\b(?:in|on|that|verify|check) )?)(?!the )(?P<key>{HELD}|(?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)?)"
    r"['’]s row(?P<after>.*)",
)
CLAUSES.add("{before}the first row{after}", r"(?P<before>.*)\bthe top row(?P<after>.*)")
CLAUSES.add("{before}the last row{after}", r"(?P<before>.*)\bthe bottom row(?P<after>.*)")
CLAUSES.add("{before}the {rest}", r"(?P<before>.*)\bthe table['’]s (?P<rest>.+ column.*)")
CLAUSES.add(
    "{check}the {column} in the {place} row {rest}",
    rf"{_CHECK}the (?P<place>first|second|third|last) (?:value|entry|cell|\w+) (?:in|of) the (?P<column>{_LABEL}) "
    r"column (?P<rest>.+)",
)
CLAUSES.add(
    "{check}{column} is sorted {rest}",
    rf"{_CHECK}(?P<column>(?:the )?{_LABEL} column) (?:sorted |(?=asc|desc)|(?:should be|is) in order, )(?P<rest>.+)",
)
CLAUSES.add(
    "the {column} column should not contain {value}",
    rf"(?:{VERIFY} (?:that )?)?(?:no rows?|none of the rows)(?: in the table)? (?:should |must )?(?:ha(?:ve|s)|"
    rf"shows?) (?:the |an? )?(?P<column>{_LABEL})(?: of)? (?P<value>{HELD})",
)
CLAUSES.add(
    "the table should not contain {value}",
    rf"(?:{VERIFY} (?:that )?)?(?:no rows?|none of the rows)(?: in the table)? (?:should |must )?(?:contains?|"
    rf"shows?|mentions?|says?) (?P<value>{HELD})",
)


@CLAUSES.on(rf"{_CHECK}row (?P<number>[1-9]) (?P<rest>(?:should|must|contains|shows|has) .+)")
def _row_number(clause: Clause) -> str | None:
    place = ORDINALS[int(clause["number"]) - 1]
    return None if _is_of_a_file(clause) else f"verify the {place} row {clause['rest']}"


CLAUSES.add(
    "{table} should have 0 rows", rf"(?:{VERIFY} (?:that )?)?(?P<table>{_TABLE}) (?:should have|must have|has) no rows"
)
CLAUSES.add(
    "{rest}",
    r"(?P<rest>.*\btable\b.* rows?),? \(?(?:not counting|excluding|besides|apart from|plus|below|without) "
    r"(?:the|its|a) (?:header|heading)(?: row)?\)?",
)
CLAUSES.add(
    "{before} {noun}{after}",
    r"(?P<before>(?!.*\b(?:csv|file|download)).+) (?:data|body|table) (?P<noun>rows?)(?P<after>(?: in .+)?)",
)
CLAUSES.add(
    "{check}{table} {has} {many} rows",
    rf"{_CHECK}(?P<table>{_TABLE}) (?P<has>{_HAS}) (?P<many>{_MANY}) (?-i:(?!rows|columns|links|buttons|cards|"
    r"images|cells|checkboxes)[a-z]+s|entry)",
)
CLAUSES.add(
    "there should be {many} rows{where}",
    rf"(?:{VERIFY} (?:that )?)?(?:there (?:should be|must be|are|is) |(?:should )?see )?(?P<many>{_MANY}) "
    r"(?-i:(?!columns|links|buttons|cards|images|cells|checkboxes)[a-z]+s|row)(?: (?:are |is )?(?:listed|shown)"
    rf")?(?P<where> in {_TABLE})",
    rf"(?:{VERIFY} (?:that )?)?(?P<many>{_MANY}) rows?(?: (?:are|is|should be) (?:listed|shown|displayed|left)"
    r")?(?P<where>)",
)
CLAUSES.add(
    "{check}the number of rows in {table} {rest}", rf"{_CHECK}(?P<table>{_TABLE})(?:['’]s)? row count (?P<rest>.+)"
)
CLAUSES.add(
    "{check}{column} is sorted {rest}",
    rf"{_CHECK}(?P<column>.+ column) (?:should )?(?:go(?:es)?|runs?) (?P<rest>from .+ to .+)",
)
CLAUSES.add(
    "click {column}",
    rf"sort(?: the \w+| {_TABLE})? by (?:clicking (?:on )?)?(?P<column>{HELD}|(?:the )?\w+(?: column(?: head\w+)?)?)",
)
CLAUSES.add(
    "{check}the {column} in {row} {verb} {value}",
    rf"{_CHECK}(?P<row>{_ROW}) (?P<verb>{_SHOULD}(?:shows?|says?|reads?|contains?)) (?P<value>.+?) "
    rf"(?:in|under|as) (?:the |its )?(?P<column>{_LABEL}) (?:column|cell)",
)
CLAUSES.add(
    "{check}the {column} in {row} should be {value}",
    rf"{_CHECK}(?P<row>{_ROW}) (?:should have|must have|has) (?P<value>.+?) (?:in|under) (?:the |its )?"
    rf"(?P<column>{_LABEL}) (?:column|cell)",
)
CLAUSES.add(
    "{before}the {column} in {rest}",
    rf"(?P<before>.*?)the value in the (?P<column>{_LABEL}) (?:column|cell) (?:of|in|for) (?P<rest>.*\brow\b.*)",
)
CLAUSES.add(
    "{before} in the row for {key}{after}",
    rf"(?P<before>(?!.*\b(?:sum|total of|csv|file)\b).+ (?:column|cell)) for (?P<key>{HELD}|(?-i:[A-Z]).*?)"
    r"(?P<after> (?:should|must|is|shows|as) .+)",
)


def _cells_in(words: str) -> list[tuple[str, str]] | None:
    """Return the columns and values of 'Name is Ada and Status "Open"'."""
    found = [fits(_NAMED_CELL, each) or fits(_CELL, each) for each in re.split(AND, words)]
    cells = [(each["column"], each["value"]) for each in found if each]
    is_other = any(has("text|value|words?|button|link|both|message|only|no|not|exactly", column) for column, _ in cells)
    return cells if len(cells) == len(found) and not is_other else None


def _is_of_a_file(clause: Clause) -> bool:
    return clause.context.topic == "download" or has("csv|file|download(?:ed)?|spreadsheet", clause["all"])


@CLAUSES.on(rf"{_CHECK}(?P<row>{_ROW}) (?:should |must )?(?:now |still )?(?:ha(?:ve|s)|shows?) (?P<cells>.+)")
def _row_has(clause: Clause) -> str | None:
    cells = None if _is_of_a_file(clause) else _cells_in(clause["cells"])
    is_plain = has("have|has", clause["all"]) or all(re.match(f"[A-Z]|{HELD}", column) for column, _ in cells or ())
    if not cells or not is_plain:
        return None
    return "\n".join(f"verify the {column} in {clause['row']} should be {value}" for column, value in cells)


@CLAUSES.on(
    rf"{_CHECK}(?:(?P<table>{_TABLE}) (?:should |must )?(?:now )?(?:ha(?:ve|s)|contains?|shows?|lists?|includes?)|"
    r"there (?:should be|must be|is)|(?:should )?see|(?<=expect) ?) ?an? row (?:with|where|whose|containing|"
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


# Clicks and entries
CLAUSES.add("{deed}", r"(?P<deed>(?:open|visit|go(?: back)? to|navigate to) /\S*) (?:again|once more|directly)")
CLAUSES.add("reload", r"(?:reload|refresh) it")
CLAUSES.add("click {rest}", r"click through to (?P<rest>.+)")
CLAUSES.add("wait {rest}", r"give it (?P<rest>\S+ seconds?)")
CLAUSES.add(
    "click {what}",
    r"(?:delete|remove|cancel|approve|reject|add|create|finish|continue|book|pay)(?: it| the [a-z]+(?: [a-z]+)?)? "
    r"by (?:clicking|pressing)(?: on)? (?P<what>.+)",
)
CLAUSES.add("go to {rest}", r"(?:head|go) (?:over|straight|directly|on) to (?P<rest>.+)")
CLAUSES.add(
    "search for {value} in {field}", r"use (?P<field>.+ (?:box|field|bar)) to (?:search|look) for (?P<value>.+)"
)
CLAUSES.add(
    "type {value} into {field}", rf"(?:enter|give|type) an? (?P<field>[a-z ]+) of (?P<value>\W?\d[\d.,]*|{HELD})"
)
CLAUSES.add("type {value} into {field}", rf"give (?P<value>{HELD}) as (?P<field>the .+)")
CLAUSES.add("fill in {field} with {value}", rf"fill(?: in| out)? (?P<field>{HELD}) as (?P<value>{HELD})")
CLAUSES.add(
    "click {what} in the navigation",
    rf"(?:choose|select|pick) (?P<what>{HELD}) (?:from|in) the nav(?:igation)?(?: bar| menu)?",
)
CLAUSES.add("click {what}", rf"(?:choose|select|pick) (?P<what>{HELD}|\w+) (?:from|in) the (?:main |top )?menu")
CLAUSES.add(
    "choose {value} from {field}",
    r"(?:choose|select|pick) (?P<value>(?-i:[A-Z\d])\S*(?: (?-i:[A-Z\d])\S*)*) in (?P<field>(?-i:[a-z]+)(?<!the))",
)
CLAUSES.add(
    "{click}",
    r"(?P<click>(?:click|press) .+?),? without (?:filling|entering|typing|changing|choosing|selecting)\b[\w ]*",
)
CLAUSES.add(
    "{deed}\nwait for {rest}", r"(?P<deed>(?:click|press|reload|refresh)\b.*?),? (?:while )?waiting for (?P<rest>.*/.+)"
)
CLAUSES.add(
    "click {what}",
    r"(?:submit|save|send|confirm)(?: it| the \w+)? (?:with|using|by (?:clicking|pressing)(?: on)?) (?P<what>.+ button|"
    + HELD
    + ")",
)
CLAUSES.add("click Save", r"save the (?:form|changes)")
CLAUSES.add("{deed}", r"(?P<deed>(?:log|sign)[ -]?(?:out|off)|(?:reload|refresh)(?: the page)?) (?:again|once more)")
CLAUSES.add(
    "click {page}",
    r"(?:go to|open|navigate to) (?:the )?(?P<page>[^/]+?)(?: page)? (?:from|via|using|through) the "
    r"(?:main |top )?(?:menu|nav(?:igation)?(?: bar| menu)?)",
)

# Downloads
CLAUSES.add(
    "click {what}\nthe download finishes",
    rf"download (?:the|an?) [\w ]+? (?:from|with|using|via|through|behind) (?P<what>.+ (?:link|button)|{HELD})",
)


@CLAUSES.on(rf"download (?P<what>{HELD})")
def _download_by_name(clause: Clause) -> str | None:
    is_file_name = fits(r".*\.\w{2,4}", str(clause.wording.text(clause["what"])))
    return None if is_file_name else f"click {clause['what']}\nthe download finishes"


CLAUSES.add(
    "the file {name} should be downloaded",
    rf"(?:{VERIFY} (?:that )?|wait for |(?:should )?get )(?:an?|the) (?:file )?download (?:named|called|of) "
    r"(?P<name>\S+)",
    rf"(?:{VERIFY} (?:that )?)?(?:an?|the) (?:\w+ )?file (?:named|called) (?P<name>\S+) "
    r"(?:(?:should be|must be|is|gets|was|to be) downloaded|(?:should |to )?downloads?)",
)
CLAUSES.add(
    "the downloaded file should be named {name}",
    rf"(?:{VERIFY} (?:that )?)?(?:the )?file ?name (?:should be|must be|is) (?P<name>\S+\.\w{{3,4}})",
)
CLAUSES.add(
    "the downloaded file should have a row {rest}",
    rf"(?:{VERIFY} (?:that )?)?(?:there (?:is|should be) )?an? (?:csv row|row in the (?:csv|downloaded file)) "
    r"(?P<rest>.+)",
)
CLAUSES.add(
    "{check}the downloaded file {rest}",
    rf"{_CHECK}(?:the )?(?:downloaded |exported )?(?:spreadsheet|workbook|excel file|text file) (?P<rest>{_HAS} .+)",
)
CLAUSES.add(
    "{subject} {should}contain {rest}",
    rf"(?P<subject>.*\b(?:downloaded (?:\w+ )?file|download|csv)) (?P<should>{_SHOULD})(?:says?|shows?|states?|"
    r"mentions?) (?P<rest>.+)",
)


@CLAUSES.on(
    r"(?P<before>(?:.* )??)(?:the )?file(?P<after>(?:['’]s \w+| name)? (?:should|must|is|has|contains|includes|"
    r"does)\b.+)"
)
def _the_file(clause: Clause) -> str | None:
    """Before any step has said that a file came, "the file" is still the one that the last click gave."""
    is_subject = (
        fits(rf"|{VERIFY}(?: that)?|the first line of", clause["before"]) and "file" not in clause.context.inputs
    )
    if not is_subject or has("download(?:ed|s)?|visible|shown|listed|displayed", clause["after"]):
        return None
    return f"{clause['before']} the downloaded file{clause.groups['after']}".strip()


# Requests
CLAUSES.add(
    "the status code is {status}",
    r"(?:(?:response |http )?status(?: code)?(?::| =)|response:|->|→) (?P<status>[1-5]\d\d\b.*)",
)
CLAUSES.add("{request}", rf"(?:api|request|call): (?P<request>(?:{METHOD}) .+)")
CLAUSES.add(
    "{method} {rest}", r"(?:create|add|seed|update|change) [\w ]+? by (?P<method>post|put|patch)t?ing (?P<rest>.+)"
)
CLAUSES.add(
    "{before} the token {after}",
    rf"(?P<before>.*/.+) (?:an?|the) (?:invalid|wrong|bad|fake|expired) (?:bearer )?token,? (?P<after>{HELD}.*)",
)
CLAUSES.add(
    "{before} is {sign} {value}",
    r"(?P<before>(?:\w+ )?(?:json|response) .+?)(?<! is)(?<! be) (?P<sign>[<>]=?) (?P<value>\S+)",
)


@CLAUSES.on(
    r"(?P<before>(?:.* )?the )(?:answer|reply|returned (?:list|array)|list in the response)"
    r"(?P<after>(?:['’]s)?(?: .+)?)"
)
def _the_response(clause: Clause) -> str | None:
    is_response = clause.context.topic in ("request", "response") and not fits(
        " (?:field|box|button).*", clause.groups["after"] or ""
    )
    return f"{clause['before']} response{clause.groups['after']}" if is_response else None


_IS_REQUEST = rf"(?=.*(?:(?-i:\b(?:{METHOD})\b)|\brequest\b| /api))"
CLAUSES.add("GET {rest}", r"(?:ask|query) the api for (?P<rest>/.+)")
CLAUSES.add(
    "{before} {inside}{after}",
    rf"{_IS_REQUEST}(?P<before>.+?) \((?P<inside>[^()]*\b(?:bearer|token|session|auth)\b[^()]*)\)(?P<after>.*)",
)
CLAUSES.add(
    "{request}",
    rf"(?P<request>.*(?-i:\b(?:{METHOD})\b).* /.+?),? to (?:remove|delete|create|add|seed|restore|reset|undo|clean|"
    r"put|get|"
    r"fetch|read|list|cancel|update)(?: [a-z'’-]+){1,6}",
)


@CLAUSES.on(
    rf"{_IS_REQUEST}(?P<before>(?:.+ )?(?:with|using|and|via|by)) (?:the |our |my |an? )?(?:valid |project['’]s )?"
    rf"(?:api |bearer )*token(?P<after>(?:,| and | with | to | on | should | body ).*|)"
)
def _the_token(clause: Clause) -> str | None:
    """A token that is not given is the project's, unless the test has remembered one."""
    if any("token" in name for name in clause.context.remembered):
        return None
    token = clause.wording.hold(joined(Variable(name=TOKEN_VARIABLE)))
    return f"{clause['before']} the token {token}{clause.groups['after']}"


@CLAUSES.on(rf"{_CHECK}(?P<before>.*?)\b(?:json|body)\.(?P<after>[\w\[].+)")
def _json_path(clause: Clause) -> str | None:
    is_subject = fits("|remember|save|store", clause["before"]) and clause.context.has_response
    return f"{clause['check']} {clause['before']} the response field {clause['after']}".strip() if is_subject else None


CLAUSES.add("{before} {status}", r"(?P<before>(?:should )?(?:get|receive)s?) (?P<status>an? \d{3}.*) back")
CLAUSES.add(
    "{subject} return {rest}",
    r"(?P<subject>.*\b(?:api|server|endpoint|request|call|it) (?:should|must)(?: not)?) (?:answer|reply|respond)"
    r"(?: with)? (?P<rest>(?:an? |status |http )*\d{3}.*)",
)
CLAUSES.add(
    "{subject} returns {rest}",
    r"(?P<subject>.*\b(?:api|server|endpoint|request|call)) (?:answers|replies|responds|gives)(?: with)? "
    r"(?P<rest>(?:an? |status |http )*\d{3}.*)",
)
CLAUSES.add(
    "{verb} the {rest}",
    r"(?P<verb>remember|save|store|note|keep) the (?:new|created) \w+['’]s (?P<rest>\S+ (?:from the response )?as .+)",
)
CLAUSES.add(
    "wait for the response from {address}",
    rf"wait (?:for|until) the page (?:to |has )?(?:call|request|fetch|load)(?:s|es|ed)? (?P<address>{_ADDRESS})",
)

# Mocks
CLAUSES.add(
    "delay {address} by {time}",
    rf"add (?:an? )?(?:delay of )?(?P<time>\d+ ?\w+)(?: delay)? to (?P<address>(?:requests to )?{_ADDRESS})",
)
CLAUSES.add(
    "{verb} {address} {rest}",
    r"(?P<verb>make|mock|stub|delay|slow down|block) the [a-z -]+? \((?P<address>(?:[A-Z]+ )?/[^\s()]+)\)"
    r" ?(?P<rest>.*)",
)
CLAUSES.add(
    "{verb} {rest}",
    r"(?P<verb>make|mock|stub|delay|slow down|block) the [a-z]+(?: [a-z]+)? (?:request|call|endpoint|api|service) "
    r"(?:to |at |for )?(?P<rest>(?:[A-Z]+ )?/.+)",
)
CLAUSES.add(
    "mock {address} {rest}",
    r"(?:when(?:ever)? )?the (?:page|browser|app|widget) (?:requests|calls|asks for|fetches|loads) "
    rf"(?P<address>{_ADDRESS}), "
    r"(?P<rest>(?:answer|respond|reply|return|fail|delay|make it) .+)",
)
CLAUSES.add(
    "make {address} fail",
    rf"(?:cut|kill|break) (?:off )?(?:the )?(?:connection|network) (?:for|to) (?P<address>{_ADDRESS})",
)
CLAUSES.add(
    "make {address} fail", rf"(?:pretend|simulate)(?: that)? (?P<address>{_ADDRESS}) (?:is|being) (?:down|unavailable)"
)
CLAUSES.add(
    "stop mocking {address}",
    rf"let (?:requests to )?(?P<address>{_ADDRESS}) (?:(?:work|answer|respond|behave)(?: normally)?|"
    r"(?:go )?through)(?: again)?",
    rf"restore (?P<address>(?:(?:{METHOD}) )?/\S*)",
)


@CLAUSES.on(rf"(?P<field>{_LABEL}) ?= ?(?P<value>{HELD}|\S+)")
def _field_equals(clause: Clause) -> str | None:
    is_typed_into = key(str(clause.wording.text(clause["field"]))) in clause.context.inputs
    is_of_response = clause.context.topic == "request" and not is_typed_into
    return f"{clause['field']} is {clause['value']}" if is_of_response and not fits(HELD, clause["field"]) else None
