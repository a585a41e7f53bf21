"""Rewrites the ways to make a value or read one, and to name it, as "generate … as name" or "remember … as name"."""

import re

from recordings.formats.english.date_words import DATE
from recordings.formats.english.generated_words import GENERATED
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rules import Clause
from recordings.formats.english.wording import HELD, fits, has, key

VALUES = Rewrites()
"""For a whole line, since "and call it" is no clause of its own."""
_NAME = rf"(?P<name>\w+|{HELD})"
_KEEP = r"(?:remember|save|store|keep|note(?: down)?|record|capture)"
_INVENT = r"(?:generate|make up|invent|think (?:of|up)|come up with|dream up)"
_MAKE = rf"(?:{_INVENT}|create|make|pick|choose|get|prepare|use|take)"
_READ = rf"(?:{_KEEP}|read|get|grab|take|copy|extract|look at|find)"
_WORK_OUT = r"(?:calculate|compute|work out|count|add up|sum(?: up)?|total up|add|subtract|multiply|divide)"
_FIRST = r"(?:(?:first|then|now|next|and|also),? )?(?:(?:i|we) )?"

VALUES.add(
    "remember {rest}",
    rf"{_FIRST}(?:(?:make|take|keep) (?:a )?note of|write down|jot down|keep track of|memori[sz]e) (?P<rest>.+)",
)
VALUES.add(
    "{deed} as {name}",
    rf"{_FIRST}(?P<deed>(?:{_MAKE}|{_READ}|{_WORK_OUT}) (?:(?! and (?:click|type|enter|then)\b|;| as ).)+?)"
    r"(?:[,;.]| [-–—])? \(?(?:and |then |and then )?(?:(?:we['’]ll |we will |let['’]s )?(?:call|name)(?:ing)? "
    r"(?:it|this|that)|"
    rf"{_KEEP} (?:it|this|that|the (?:result|value|number|sum|count|answer)) (?:as|in|under)) {_NAME}\)?",
    rf"{_FIRST}(?P<deed>(?:{_INVENT}|{_KEEP}|{_WORK_OUT}) .+?) (?:->|→|=>) {_NAME}",
    rf"{_FIRST}(?P<deed>(?:{_MAKE}|{_KEEP}) .+?)(?: \(|, )(?P<name>(?-i:[A-Z][A-Z\d_]+)(?<!ISO))\)?",
    rf"{_FIRST}(?P<deed>(?:save|store|keep|read) (?:(?! as ).)+?) (?:in|into|to) (?P<name>(?-i:[A-Z][A-Z\d_]*)|{HELD})",
)


@VALUES.on(rf"(?P<deed>{_MAKE} {GENERATED}),?(?: for)? (?P<name>{HELD}|(?-i:[A-Z][A-Z\d_]+))")
def _name_last(clause: Clause) -> str | None:
    is_named = has("as|called|named|with|prefix|and|to|from", clause["deed"].split()[-1])
    is_kind = fits("ID|UUID|GUID|URL|SKU|PIN|IBAN", clause["name"]) or clause.wording.has_quotes(clause["name"])
    return None if is_named or is_kind else f"{clause['deed']} as {clause['name']}"


@VALUES.on(rf"(?:set )?{_NAME} ?(?::=|=|:) (?P<what>.+)", rf"set {_NAME} to (?P<what>.+)")
def _assignment(clause: Clause) -> str | None:
    """Only a name that is new, and that a step reads, is given a value. Otherwise the line may be a check."""
    text = clause.wording.text(clause["name"])
    name = text if isinstance(text, str) else getattr(text.pieces[0], "name", "")
    is_awaited = key(name) in clause.context.mentioned - clause.context.remembered
    is_new_value = fits(f"(?:new )?{GENERATED}|{DATE}", clause["what"]) or re.search(
        HELD + r" [-+*/x×] | [-+*/x×] " + HELD, clause["what"]
    )
    if is_awaited and name.isupper() and fits(r"(?:the )?(?:response|json)\b.+", clause["what"]):
        return f"remember {clause['what']} as {name}"
    if (
        not is_awaited
        or not is_new_value
        or not (name.isupper() or "_" in name or fits(f"(?:new )?{GENERATED}", clause["what"]))
    ):
        return None
    return f"let {name} be {clause['what']}"


VALUES.add(
    "{verb} a unique {what}{rest}",
    rf"{_FIRST}(?P<verb>{_MAKE}) an? (?:new |unique )?(?P<what>[\w -]+?),? (?:that |which )?(?:(?:nobody|no one) "
    r"(?:has used|else has|uses)|(?:has|is) (?:never|not)(?: been)? used|is unique|never used)(?: before| yet)?"
    r"(?P<rest> as .+)?",
)
VALUES.add(
    "{deed} as {name}",
    rf"(?P<deed>{_MAKE} {GENERATED}|{_INVENT} an? [\w -]+?),? (?:to use (?:as|for)|for) (?:the|an?|this) [a-z ]+ "
    rf"as {_NAME}",
)
VALUES.add(
    "generate a random number {range} as {name}",
    rf"{_MAKE} an? (?:random )?(?:whole )?number (?P<range>(?:between|from) \S+ (?:and|to) \S+)(?: at random)? "
    rf"as {_NAME}",
)
VALUES.add("{deed} as {name}", rf"(?P<deed>{_KEEP} .+) as {_NAME},? for (?:later(?: use)?|the clean-?up|the teardown)")
VALUES.add(
    "generate {first} as {one}; generate {second} as {other}",
    rf"{_MAKE} (?P<first>an? [\w -]+?) and (?P<second>an? [\w -]+?),? and (?:call|name) them (?P<one>\w+) and "
    r"(?P<other>\w+)",
    rf"{_MAKE} (?P<first>an? (?:unique|random|realistic) [\w -]+?) (?:as |called )?(?P<one>(?-i:[A-Z_]+)),? and "
    r"(?P<second>an? [\w -]+?) (?:as |called )?(?P<other>(?-i:[A-Z_]+))",
)
VALUES.add("generate {rest}", rf"{_FIRST}{_INVENT} (?P<rest>.+)")
VALUES.add(
    "generate {what} as {name}",
    rf"(?:(?:pick|choose|prepare|take|need) )?(?P<what>{GENERATED}) as (?P<name>(?-i:[A-Z][A-Z\d_]*))",
)
VALUES.add("generate {what} as {name}", rf"(?P<what>{GENERATED}) (?:as|called|->|→) {_NAME}")
VALUES.add("remember {what} as {name}", rf"(?:date )?(?P<what>{DATE}) as {_NAME}")
VALUES.add(
    "{deed} {how} as {name}",
    rf"(?P<deed>(?:{_KEEP}|calculate|compute|work out) .+?) as {_NAME},? (?P<how>(?:rounded to|in the format|"
    r"formatted) .+|in \S+ format)",
)
VALUES.add(
    "generate {kind} {first} as {one}; generate {kind} {second} as {other}",
    r"generate (?P<kind>an? \w+) (?P<first>[\w ]+?) and (?:an? (?:unique |random |realistic "
    r")?)?(?P<second>[\w ]+?) as (?P<one>\w+) and (?P<other>\w+)",
)


@VALUES.on(r"(?P<before>(?:generate|make|create|let) .+?)(?:['’]s|-looking|-sounding)(?P<after> .+)")
def _plain_kind(clause: Clause) -> str | None:
    """A "realistic-looking person's name" is a realistic person name."""
    is_kind = has("realistic|random|unique|fake|plausible", clause["before"]) or fits(
        "generate an? .+", clause["before"]
    )
    return (
        f"{clause['before']} {clause['after']}"
        if is_kind and not has("today|tomorrow|yesterday", clause["before"])
        else None
    )


VALUES.add(
    "calculate the sum of {column} as {name}",
    rf"(?:add up|sum(?: up)?|total(?: up)?) (?P<column>.*\bcolumn\b.*?) as {_NAME}",
)
VALUES.add(
    "remember the number of rows in {table} as {name}",
    rf"(?:{_READ}|count) how many \w+ (?:there are in |are in |are listed in )?(?P<table>the (?:.+ )?table)"
    rf"(?: has| shows| lists| contains)? as {_NAME}",
    rf"(?:count(?: all)? the|{_READ} the number of) [a-z]+s (?:in|of) (?P<table>the (?:.+ )?table) as {_NAME}",
    rf"{_READ} (?P<table>(?:the )?(?:.+ )?table)(?:['’]s)? row count as {_NAME}",
)
VALUES.add(
    "remember the number of rows as {name}",
    rf"(?:count (?:the )?(?:table(?:['’]s)? )?rows|{_READ} how many rows there are) as {_NAME}",
)
VALUES.add(
    "remember {field} from the response as {name}",
    rf"{_READ} (?P<field>the \S+) (?:that )?it (?:returns|returned|gives back) as {_NAME}",
)
VALUES.add("remember {what} as {name}", rf"{_READ} what (?P<what>.+?) (?:shows|says|reads) as {_NAME}")


@VALUES.on(
    rf"{_READ} (?:the )?(?:current )?(?:number|amount|value|figure|count|text|price|date) "
    rf"(?:(?:shown|displayed|given) )?(?:next to|beside|after|under|for|as|label+ed|(?<=shown )in|(?<=displayed )in|"
    rf"in(?= {HELD} as)) (?P<what>(?:the )?(?:{HELD}|(?-i:[A-Z])[\w ]*?)(?: \w+)?) as {_NAME}"
)
def _by_caption(clause: Clause) -> str | None:
    is_of_a_row = has("row|column", clause["what"]) or re.match(r"(?i).* (?:price|date|amount) for ", clause["all"])
    return None if is_of_a_row else f"remember {clause['what']} as {clause['name']}"


VALUES.add(
    "remember {rest}", r"(?:grab|take|extract) (?P<rest>(?!.*\b(?:screenshot|mail|e-?mail|response)\b).+ as \S+)"
)
VALUES.add("remember the {rest}", r"remember the current (?P<rest>(?!url|address|page|date|day|time|title).+ as \S+)")
