"""Sentences about what a downloaded file holds: "invoices.csv should have 3 rows", "Cell B2 should be 250.50"."""

import re
from typing import Any

from engine.model.steps import Step
from engine.model.values import Pattern
from recordings.formats.english.api_responses import REMEMBER, variable_name
from recordings.formats.english.api_words import (
    AND,
    ORDINAL,
    Claim,
    Parts,
    bound_in,
    claim_in,
    plain_name,
    plain_value,
    plain_values,
    position_of,
)
from recordings.formats.english.rules import Clause, step
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted
from recordings.formats.text_values import Text

HOW = (
    'Write it as: The downloaded file should contain "Acme". Or: … should have 3 rows. Or: … should have a row with '
    '"Acme" and "100.00". Or: Cell B2 of the downloaded file should be "100.00".'
)
_FILE_NAME = r"[^\s/]+\.(?:csv|tsv|xlsx?|txt|json|xml|pdf|log|md|ics)"
_KIND = r"csv|tsv|xlsx|excel|spreadsheet|workbook|pdf"
_SURELY = rf"(?:downloaded|exported) (?:(?:{_KIND}|text|json) )?(?:file|{_KIND}|report|export|document)|download"
_PERHAPS = rf"(?:{_KIND}|export|text)(?: file| export| sheet| report)?|file|report"
_LABEL = rf"{HELD}|[\w#%/-]+(?: [\w#%/-]+){{0,2}}?"
_ROW = (
    rf"(?:the )?(?:(?P<ordinal>{ORDINAL}) (?:data )?row|(?:data )?row (?P<number>\d{{1,6}})|"
    r"row (?:for|of|with) (?P<key>.+?)|(?P<named>\S+) row)"
)
_COLUMN = rf"(?:the )?(?:value (?:of|in) )?(?:the )?(?:column )?(?P<column>{_LABEL})(?: column| cell| value)?"
_CELL = r"(?:the )?(?:value (?:of|in) )?(?:cell )?(?P<cell>(?-i:[A-Z]{1,3})[1-9]\d{0,6})"


def read_download(clause: Clause, words: str) -> list[Step] | None:
    """Return the steps, or None if the words are not about a download's content."""
    if found := fits(r"download (?:the|an?) [\w ]+ by (?:clicking|pressing)(?: on)? (.+)", words):
        return [step("click", clause.target(found[1])), step("download")]
    claim = claim_in(words)
    if claim and not claim.negated and (name := _claimed_name(claim)):
        return [step("download_named", None, clause.value(name))]
    if claim and clause.context.topic == "download" and fits(r"(?:the |its )?file ?name", claim.subject):
        raise Unclear('Give the whole name: The downloaded file should be named "report.csv".')
    if opened := fits(r"(?:open|read|parse) (.+)", words):
        is_sure = fits(rf"the (?:{_SURELY})", opened[1]) and not fits("the download", opened[1])
        return [step("download_is_empty", negated=True)] if is_sure else None
    lead = fits(r"(?:in|on|from) ([^,]+), (.+)", words)
    remembered = fits(rf"{REMEMBER} (.+) as (.+)", lead[2] if lead else words)
    claim = None if remembered else claim_in(lead[2] if lead else words)
    subject = remembered[1] if remembered else claim.subject if claim else ""
    if claim and (seen := fits(r"(?:listed |included |present )?in (.+)", claim.rest)) and claim.verb == "be":
        subject, claim = seen[1], claim._replace(verb="have", rest=claim.subject)
    place = _place(clause, f"{subject} in {lead[1]}" if lead else subject)
    if place is None or (claim and not place[0] and claim.verb != "have" and not fits("empty", claim.rest)):
        if (
            claim
            and place
            and has("downloaded|exported|csv|xlsx", subject)
            and not has("downloaded|visible|shown|displayed", claim.rest)
        ):
            raise Unclear(HOW)
        if has(
            rf"(?:{_SURELY}|{_KIND}|file)['’]s .+ column|column (?:in|of) the (?:{_KIND}|file)(?! \w+ table)", words
        ):
            raise Unclear(HOW)
        if has(rf"(?:in|from|of) the (?:{_SURELY})(?! \w)", words) and not fits("(?:click|upload|attach) .+", words):
            raise Unclear(HOW)
        return None
    part, options = place
    if remembered:
        steps = _remembered(clause, part, variable_name(clause, remembered[2]))
    else:
        assert claim is not None
        steps = _of_part(clause, part, claim) if part else _of_file(clause, claim)
    if not steps or (claim and claim.negated and len(steps) > 1 and not has("or", claim.rest)):
        raise Unclear(HOW)
    negated = bool(claim and claim.negated)
    return [s.model_copy(update={"options": s.options | options, "negated": s.negated != negated}) for s in steps]


def _claimed_name(claim: Claim) -> str | None:
    file = rf"(?:the )?(?:{_SURELY})"
    if fits(rf"{file}(?:['’]s)? (?:file ?)?name|the (?:file ?)?name of {file}", claim.subject) and claim.verb == "be":
        return claim.rest
    found = fits("(?:named|called|the (?:file ?)?name) (.+)", claim.rest)
    return found[1] if found and fits(file, claim.subject) else None


def _place(clause: Clause, words: str) -> tuple[str, dict[str, Any]] | None:
    """Return what is left of the words once the file and its sheet are taken out, and the options that name those."""
    parts, options = Parts(words), {}
    within = r"(?:(?:in|of|on|from) )?(?:the )?"
    sheet = parts.take(
        rf"{within}(?:(?:work)?sheet (?P<a>{HELD}|(?-i:[A-Z])\w*)|(?P<b>{HELD}|(?-i:[A-Z])\w*) (?:work)?sheet)"
    )
    if sheet and not fits("excel|xlsx|the", sheet["b"] or ""):
        options["sheet"] = plain_name(clause, sheet["a"] or sheet["b"])
    names = [word for word in re.findall(rf"{HELD}|[^\s'’]+", parts.words) if _is_file_name(clause, word)]
    kept = r"(?:['’]s)?(?: contents?)?"
    has_download = clause.context.has_download
    if names and (has_download or fits(rf"(?:the )?(?:downloaded )?(?:file )?{re.escape(names[-1])}(?: file)?", words)):
        if not parts.take(
            rf"(?:^|(?:in|of|from) )(?:the )?(?:downloaded )?(?:file )?{re.escape(names[-1])}(?: file)?{kept}"
        ):
            return None
        options["file"] = plain_name(clause, names[-1])
    else:
        sure = rf"{_SURELY}|(?:{_KIND}) file|csv|xlsx" + (f"|{_PERHAPS}" if clause.context.topic == "download" else "")
        ending = r"(?= ¦|$)" if not re.search("['’]s ", parts.words) else ""
        named = parts.take(rf"(?:^|(?:in|of|from) )(?:the )?(?:{sure}){kept}{ending}") or parts.take(
            rf"^(?:the )?(?:{_SURELY})(?<!download)"
        )
        named = named or parts.take(rf"^(?:the )?(?:downloaded )?(?:{_KIND})(?= (?:row|cell|column|header))")
        follows = clause.context.topic == "download" and (
            parts.take("^its?") or fits(rf"{_CELL}|the header row", parts.words)
        )
        if not (
            named
            or follows
            or (sheet and has_download)
            or fits(r"cell (?-i:[A-Z]+)\d+\b.*|.+ cell (?-i:[A-Z]+)\d+", words)
            or (has_download and fits("cell .+", words))
        ):
            return None
    part = " ".join(parts.words.replace("¦", " ").split())
    if fits(r"(?:the )?(?:file ?)?name|.*\b(?:button|link|icon|dialog|field|menu|option)", part):
        return None
    return "" if fits("(?:the )?(?:contents?|text)", part) else part, options


def _is_file_name(clause: Clause, word: str) -> bool:
    text = clause.wording.text(word)
    return bool(fits(_FILE_NAME, (text if isinstance(text, str) else f"x{text.pieces[-1]}").replace(" ", "_")))


def _remembered(clause: Clause, part: str, name: str) -> list[Step] | None:
    if not part:
        return [step("read_download_text", None, name)]
    if found := fits(
        r"(?:the )?(?:number|count) of (?:data )?(rows|lines|records)|(?:the )?(?:row|(line)) count", part
    ):
        return [step("read_download_row_count", None, name, **_header_option(found[0]))]
    if found := fits(_CELL, part):
        return [step("read_download_cell", None, found["cell"], name)]
    field = _field(clause, part)
    return field and [step("read_download_field", None, *field, name)]


def _header_option(words: str) -> dict[str, Any]:
    """Lines are counted with the header, and rows without it, unless the words say otherwise."""
    is_left_out = has("plus|excluding|not|besides|without|after|below|under|and|apart", words)
    return {"header": True} if has("lines?|including|counting|with", words) and not is_left_out else {}


def _field(clause: Clause, words: str) -> tuple[Text, Text] | None:
    """Return the column and the row of "the Amount in row 2" or "the Amount for Globex"."""
    found = (
        fits(rf"{_COLUMN} (?:in|of|on|for) {_ROW}", words)
        or fits(rf"{_ROW}(?:,|['’]s) {_COLUMN}", words)
        or fits(rf"{_COLUMN} (?:for|of) (?P<key>{HELD}|(?-i:[A-Z]).*)", words)
    )
    if not found or has("sum|total of|number|every|each|all", found["column"]):
        return None
    named = found.groupdict()
    number = position_of(named["ordinal"]) if named.get("ordinal") else named.get("number")
    row = f"#{number}" if number else plain_value(clause, named["key"] or named["named"])
    return clause.wording.text(found["column"]), row


def _of_part(clause: Clause, part: str, claim: Claim) -> list[Step] | None:
    verb, rest = claim.verb, claim.rest
    if fits(r"(?:the )?(?:(?:number|count) of (?:data )?(?:rows|lines|records)|(?:row|line) count)", part):
        bound = bound_in(clause, rest)
        return [step("download_row_count", None, bound, **_header_option(part))] if bound else None
    if (
        fits(r"(?:the )?(?:first line|header line|header(?: row)?|first row)", part)
        and is_quoted(rest)
        and verb == "be"
    ):
        line = re.escape(plain_name(clause, rest))
        is_header = not has("row", part) or has("header", part) or "," in line
        return [step("download_contains", None, Pattern(source=rf"^{line}(\n|$)"))] if is_header else None
    if fits(r"(?:the )?(?:header(?: row| line)?|headers|columns|column (?:names|headers|headings))", part):
        return [step("download_has_row", None, *_cells(clause, rest), header=True)]
    if fits(rf"(?:the )?(?:{ORDINAL}) (?:data )?row|(?:data )?row \d+", part) and verb == "have" and not claim.negated:
        cells = [fits(rf"(?:the )?({_LABEL})(?: is| of| =|:)? ({HELD}|[-\d.]+)", each) for each in re.split(AND, rest)]
        fields = [(_field(clause, f"{cell[1]} in {part}"), plain_value(clause, cell[2])) for cell in cells if cell]
        is_read = all(cells) and all(field for field, _ in fields)
        return [step("download_field", None, *field or (), value) for field, value in fields] if is_read else None
    if found := fits(rf"(?:the )?(?:row|line) (?:for|of|with) (.+)|the ({HELD}|(?-i:[A-Z])\S*) row", part):
        # Negated, it would pass for want of the row.
        return (
            _row(clause, f"{found[1] or found[2]} with {rest}", negated=False)
            if verb in ("have", "say") and not claim.negated
            else None
        )
    if (found := fits(r"(?:the )?row (?:where|whose) (.+)", part)) and verb in ("have", "say") and not claim.negated:
        return _row(clause, f"{found[1]} and {rest}", negated=False)
    if (found := fits(rf"(?:the )?(?:column ({_LABEL})|({_LABEL}) column)", part)) and verb == "have":
        column = clause.wording.text(found[1] or found[2])
        return [step("download_column_has", None, column, value) for value in plain_values(clause, rest)]
    found, field = fits(_CELL, part), _field(clause, part)
    if not (found or field) or verb not in ("be", "have", "say"):
        return None
    value = "" if fits("empty|blank", rest) else plain_value(clause, rest)
    if verb == "have" and claim.negated:
        return None
    return [
        step("download_cell", None, found["cell"], value)
        if found
        else step("download_field", None, *field or (), value)
    ]


def _cells(clause: Clause, words: str) -> list[Text]:
    """Read a list of cells. One quotation with commas in it is such a list too."""
    words = re.sub(r"(?i)^(?:the )?(?:columns?|headers?|values|cells):? ", "", words)
    text = clause.wording.text(words)
    if isinstance(text, str) and (is_quoted(words) or " " not in words):
        return [cell.strip() for cell in re.split("[,;]", text)]
    return plain_values(clause, words)


def _of_file(clause: Clause, claim: Claim) -> list[Step] | None:
    rest = claim.rest
    if fits("empty", rest):
        return [step("download_is_empty")]
    header = r"(?:,? \(?(?:\w+ ){1,2}(?:the |a |its )?header(?: row| line)?\)?)?"
    found = fits(
        rf"(?:a header(?: row)? (?:and|plus) )?(.+?) (?:data )?(?:rows?|lines?|records?|entries)(?: of data)?{header}",
        rest,
    )
    if found and (bound := bound_in(clause, found[1])):
        return [step("download_row_count", None, bound, **_header_option(rest))]
    if found := fits(
        r"(?:the |an? )?(?:header(?: row| line)?|headers|columns?|column (?:names|headers))"
        r"(?: named| called| with)?:? (.+)|an? (.+) column",
        rest,
    ):
        return [step("download_has_row", None, *_cells(clause, found[1] or found[2]), header=True)]
    if found := fits(
        r"(?:an? |the |(?P<none>no ))(?:row|record|entry)(?: for| with| where| whose| containing| of|:)? (?P<cells>.+)",
        rest,
    ):
        return _row(clause, found["cells"], negated=bool(found["none"]))
    if found := fits(rf"(.+) in (?:(?P<cell>cell \S+)|the ({_LABEL}) column|column ({_LABEL}))", rest):
        return _of_part(clause, found["cell"] or f"column {found[3] or found[4]}", claim._replace(rest=found[1]))
    texts = re.split(rf",? or |{AND}" if claim.negated else AND, re.sub(r"(?i)^(?:both|the lines?|a line) ", "", rest))
    return [step("download_contains", None, plain_value(clause, text)) for text in texts]


def _row(clause: Clause, words: str, *, negated: bool) -> list[Step] | None:
    """Read "Acme and 100.00", or "Globex with the Amount 250.50", in which a cell has its column."""
    in_column = rf"(?:the |an? )?(?P<column>[\w ]+?|{HELD})(?: is| of| =|:)? (?P<value>{HELD}|[-\d.]+)"
    if (keyed := fits(r"(.+?) (?:with|where|whose) (.+)", words)) and not negated:
        row, found = plain_value(clause, keyed[1]), [fits(in_column, each) for each in re.split(AND, keyed[2])]
        if all(found):
            return [
                step("download_field", None, clause.wording.text(f["column"]), row, plain_value(clause, f["value"]))
                for f in found
                if f
            ]
        return [step("download_has_row", None, row, *plain_values(clause, keyed[2]))]
    said_so = rf"(?:the )?(?P<column>[\w ]+?|{HELD})(?: column)? (?:is|equals|=) (?P<value>.+)"
    found = [fits(said_so, each) or fits(in_column, each) for each in re.split(AND, words)]
    if all(found) and (clause.wording.has_quotes(words) or has("is|equals|=", words)):
        first, *others = filter(None, found)
        row = plain_value(clause, first["value"])
        if negated and others:
            return None
        steps = [step("download_column_has", None, clause.wording.text(first["column"]), row, negated=negated)]
        return steps + [
            step("download_field", None, clause.wording.text(f["column"]), row, plain_value(clause, f["value"]))
            for f in others
            if f
        ]
    return [step("download_has_row", None, *_cells(clause, words), negated=negated)]
