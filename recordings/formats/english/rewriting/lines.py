"""Rewrites a whole line before it is cut into clauses: its lead words, modal verbs, user and condition."""

import re

from engine.model.values import Variable
from recordings.formats.english.api_words import METHOD
from recordings.formats.english.browsing import DURATION
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rules import Clause
from recordings.formats.english.verbs import VERBS, VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import HELD, fits, has, key
from recordings.formats.text_values import joined

LINES = Rewrites()
_FILLER = (
    r"from (?:now|here) on|for this test|this time|at this point|eventually|after a (?:moment|while|short wait)|"
    r"(?:to (?:begin|start)(?: with)?|to finish|last of all|first of all|once that is done|when that is done|"
    r"in the end|second(?:ly)?|third(?:ly)?|last|again|straight away|immediately|as before|so)(?=,)"
)
_TAKES_TEXT = r"(?:type|enter|fill|write|set|search|click|press|choose|select|tick)\b|\b(?:sees?|says?|shows?|reads?) "
"""What follows these words may be a text without quotes, in which nothing is rewritten."""
_SHOWS_UP = r"(?:appear|show(?: up)?|pop up|come up|open|be (?:shown|displayed|there|open))"
_IF_SO = r"(?:if (?:so|it does|it is(?: there| shown)?|it (?:appears|shows(?: up)?|pops up)|you see it)|when it does)"
_IF_THERE = r"(?:,? (?:if|when) (?:it(?: is|['’]s) (?:there|shown)|it (?:does|appears|shows(?: up)?)|so|you see it))?"
_IN_THE_WAY = r"(?:covers?|blocks?|hides?|overlays?|interrupts?|gets? in the way|(?:is|be) in the way)(?: the \w+)?"
_HERE = r"(?: here| now| first| at this point| (?:on|over|at) (?:top|the [a-z ]+?))?"
_BREAK = r"(?:[;,.:]| [-–—]|, and|, so| and)"

LINES.add("{rest}", rf"(?:(?:and|then|now),? )?(?:{_FILLER}),? (?P<rest>.+)")
LINES.add("{rest}", r"(?P<rest>.+/.+?),? from (?:now|here) on")
LINES.add("{rest}", rf"(?P<rest>.+(?:{HELD}|\b(?:problems|issues|violations|rows?))),? (?:either|too|as well)")
LINES.add(
    "{rest}", r"(?:(?:now|then|first),? )?let['’]s (?P<rest>.+)", r"to [a-z ]{3,30}, (?P<rest>(?:click|press) .+)"
)
LINES.add("{rest}", r"attempt to (?P<rest>(?:open|visit|go to) .+)")
LINES.add("{before} in as {who}", r"(?P<before>(?:.* )?(?:log|sign)) (?:back in|in again) as (?P<who>.+)")
LINES.add(
    "the status code is {status}; {rest}", r"status (?P<status>[1-5]\d\d)(?:,|,? and) (?P<rest>.+ (?:is|should) .+)"
)
LINES.add(
    "{rest}",
    r"(?:after|once|when) (?:it|the page) (?:loads|reloads|has (?:re)?loaded), (?P<rest>.+)",
)
LINES.add(
    "{request}",
    rf"(?:(?:via|through|using) the api,? )?(?:create|add|seed|delete|remove|update|reset|restore) [a-z ]+: "
    rf"(?P<request>(?-i:{METHOD}) /.+)",
)
LINES.add("go to {rest}", r"(?:begin|start) (?:at|on|from) (?P<rest>/.+)")
LINES.add("{verb} in as {who}; {rest}", r"(?:while )?(?P<verb>sign|log)(?:ed|ged) in as (?P<who>[^,]+), (?P<rest>.+)")
LINES.add("{verb} in as {who}", r"given (?:that )?i am (?P<verb>sign|log)(?:ed|ged) in as (?P<who>.+)")


@LINES.on(r"(?:(?:start|begin) by|try) (?P<verb>\w+)ing (?P<rest>.+)")
def _gerund(clause: Clause) -> str | None:
    stems = (clause["verb"], f"{clause['verb']}e", clause["verb"][:-1])
    known = (stem for stem in stems if fits(f"{VERBS}|make|create", stem))
    return next((f"{stem} {clause['rest']}" for stem in known), None)


LINES.add("{rest} {limit}", rf"(?P<limit>within {DURATION}),? (?P<rest>.+)")


@LINES.on(
    r"(?P<before>.*?)\b(?:(?:ought|(?:is|are) (?:expected|supposed|meant))(?P<no> not)? to|oughtn['’]t(?P<nt>) to|"
    r"(?:needs?|has|have) to|shall(?= ))(?P<after> .+)"
)
def _should(clause: Clause) -> str | None:
    before, is_denied = clause["before"], clause["no"] or clause.groups["nt"] is not None
    if re.search(f"(?i){_TAKES_TEXT}", f"{bare(before)} ") or has("should|must", before):
        return None
    return f"{before} should {'not ' * bool(is_denied)}{clause['after']}".strip()


@LINES.on(r"(?=.*(?-i:\b[A-Z][A-Z\d_]*\b)).+")
def _bare_variables(clause: Clause) -> str:
    """Take a remembered name in capitals for its value, unless it names a field or is compared with itself."""
    words = clause["all"]
    written = [clause.wording.text(each) for each in re.findall(HELD, words)]

    def swap(found: re.Match[str]) -> str:
        name = key(found["name"])
        value = joined(Variable(name=name))
        is_repeated = value in written or len(re.findall(rf"\b{found['name']}\b", words)) > 1
        is_value = name in clause.context.remembered and not found["naming"] and not is_repeated
        return clause.wording.hold(value) if is_value else found[0]

    naming = r"(?i:the|as|it|in|into|from|field|column|cell|called|named|click|let|set|fill|variable|json|remember) "
    return re.sub(rf"(?<!\S)(?P<naming>{naming})?(?P<name>(?![AI] )[A-Z][A-Z\d_]*)(?=$|[ ,])", swap, words)


LINES.add(
    "{before}today {sign} {days} days{after}",
    r"(?P<before>.*\b)today ?(?P<sign>[-+]) ?(?P<days>\d{1,4})d?(?P<after>(?: (?:in|into|as) .+)?)",
)

# Conditions
LINES.add(
    "{before}{after}",
    r"(?P<before>if .+?) \([^()]*\b(?:sometimes|always|may|might|occasionally)\b[^()]*\)(?P<after>,? .+)",
)
LINES.add(
    "if {what} appears, {deed}",
    rf"(?:sometimes|occasionally|at times),? (?P<what>.+?) (?:appears|shows(?: up)?|pops up|comes up|opens|"
    rf"is (?:shown|displayed)|{_IN_THE_WAY}){_HERE}{_BREAK} (?:{_IF_SO},? )?(?P<deed>.+?){_IF_THERE}",
    rf"(?:sometimes|occasionally|at times),? (?:there is|there['’]s|(?:you|i|we) (?:get|see)) (?P<what>.+?){_HERE}"
    rf"{_BREAK} (?:{_IF_SO},? )?(?P<deed>.+?){_IF_THERE}",
    rf"(?:there|you|i|we) (?:may|might) (?:be|get|see) (?P<what>.+?){_HERE}{_BREAK} (?:{_IF_SO},? )?"
    rf"(?P<deed>.+?){_IF_THERE}",
    rf"(?P<what>.+?) (?:(?:may|might|can)(?: or may not| sometimes)? (?:{_SHOWS_UP}|{_IN_THE_WAY})|"
    rf"(?:only )?sometimes (?:{_IN_THE_WAY}|\w+(?: up)?)|(?:appears|shows up|pops up) (?:only )?sometimes){_HERE}"
    rf"{_BREAK} (?:{_IF_SO},? )?(?P<deed>.+?){_IF_THERE}",
    rf"should (?P<what>(?:the|an?) .+?) {_SHOWS_UP}, (?P<deed>.+)",
)
LINES.add(
    "if {what} appears, {deed}",
    r"if (?:there is|there['’]s|(?:you|i|we) get) (?P<what>an? .+? (?:dialog|pop-?up|modal)), (?P<deed>.+)",
)
LINES.add(
    "if the {what} dialog appears, {deed}",
    r"if an? (?P<what>(?-i:[a-z ]*?(?:tour|survey|announcement|reminder|promo|promotion|offer|tip|overlay))) appears, "
    r"(?P<deed>.+)",
)
LINES.add(
    "if prompted, {deed}",
    r"if (?:you are |i am |we are )?(?:asked|prompted|invited|offered) (?:to|for|about|an?) [a-z ]+, "
    r"(?P<deed>click .+)",
)
LINES.add(
    "if {what} appears, {deed}", r"if (?P<what>.+?) (?:is in the way|covers the page|blocks the page), (?P<deed>.+)"
)
LINES.add("wait until {claim}; {deed}", r"(?:once|as soon as) (?!more|again)(?P<claim>[^,]+), (?P<deed>.+)")

LINES.add(
    "{scan}; there should be no {impact} violations",
    r"(?P<scan>.*\b(?:accessibility|a11y|axe)\b.*?)[;,:]? (?:and )?(?:it should (?:find|report) )?nothing "
    r"(?P<impact>(?:serious|critical)(?: or \w+)?)(?: (?:should be|is) (?:found|reported))?",
)

LINES.add(
    "{scan}",
    r"(?P<scan>(?:run|do|perform) .*\b(?:accessibility|a11y|axe)\b.*?)(?:[;,:]|,? and (?:make sure|check|verify)"
    r"(?: that)?) (?:it|which) (?:should pass|must pass|passes|(?:should find|finds) nothing)",
)
LINES.add("{search}", r"(?P<search>(?:i )?search for .+?),? (?:and then|and|then) (?:press|hit) (?:enter|return)")
LINES.add("optionally {deed}", r"maybe (?P<deed>(?:click|close|dismiss) .+)")
LINES.add(
    "{file} {name}; the downloaded file {rest}",
    r"(?P<file>the downloaded file should be (?:called|named)) (?P<name>\S+),? and (?:it )?(?P<rest>should .+)",
)

LINES.add("{one} and {other}", rf"(?P<one>.+{HELD}),? (?:and also|as well as|along with) (?P<other>{HELD})")
LINES.add(
    "{request}; remember {rest}",
    r"(?P<request>.* /\S.*?)(?:,|,? and|,? then) (?:keep|note(?: down)?|capture|record|grab|take|extract|read) "
    r"(?P<rest>(?!it ).+ as \S+)",
)

# Whose step it is
_OWN_BROWSER = (
    r"(?:an? \w+|another|(?:his|her|their) own|second|separate|new|own) (?:browser|session)(?: session| window)?"
)
LINES.add(
    "open a browser for {who}; {rest}",
    rf"(?:as )?(?P<who>(?!(?:now|then|next|and|meanwhile|finally|first)\b)(?-i:[A-Z])\w+)(?:,? (?:in|using|from) "
    rf"{_OWN_BROWSER}| \((?:in )?{_OWN_BROWSER}\))(?::|,| [-–—]) (?P<rest>.+)",
    rf"in {_OWN_BROWSER},? (?:as|for) (?P<who>\w+)(?::| [-–—]) (?P<rest>.+)",
)
LINES.add(
    "open a browser for {who}; {rest}",
    r"as (?P<who>(?!another)\w+),? in (?:an? \w+|another|(?:his|her|their) own) (?:browser|session)(?: session)?, "
    r"(?P<rest>.+)",
    r"in (?:an? \w+|another) (?:browser|session)(?: session)?,? (?P<who>(?-i:[A-Z])\w+) "
    r"(?P<rest>(?:signs|logs|opens|goes) .+)",
    rf"in (?:an? \w+|another) (?:browser|session)(?: session)? \(?(?:named|called|for) (?P<who>\w+|{HELD})\)?, "
    r"(?P<rest>.+)",
)
LINES.add("as the {which} user, {rest}", r"(?P<which>first|second|other) user: (?P<rest>.+)")
LINES.add(
    "in another browser, {rest}",
    r"as (?:another|a (?:second|different)) user,? in (?:an? \w+|another) browser, (?P<rest>.+)",
)
LINES.add("open a {rest}", r"(?P<rest>(?:new|second) (?:browser|session)(?: session)? (?:for|as|called|named) .+)")
LINES.add(
    "open a browser for {who}",
    rf"(?:(?:open|start) an? )?(?:new|second|separate) (?:browser|session)(?: session)?:? (?P<who>{HELD})",
)
LINES.add(
    "in {who}'s browser, {rest}", r"\[(?P<who>\w[\w ]{0,30})\]:? (?P<rest>.+)", r"(?P<who>user \w{1,10}): (?P<rest>.+)"
)
LINES.add("in {which}, {rest}", r"(?P<which>(?:browser|session) (?:\d|[a-f])): (?P<rest>.+)")
LINES.add("in the {which}, {rest}", r"(?P<which>(?:first|second|third|other) (?:browser|session)): (?P<rest>.+)")
LINES.add(
    "{before} browser{after}",
    r"(?P<before>.*\b(?:another|second|separate|different)) (?:browser window|user session|user['’]s browser)"
    r"(?P<after>.*)",
)
LINES.add(
    "open a browser for {who}; {rest}",
    r"(?:in (?:an?|another) (?:\w+ )?(?:browser|session)(?: session)?,? as (?P<who>\w+)), (?P<rest>.+)",
    r"(?P<who>(?!i |we |you )\w+),? (?:in|using) (?:an? \w+|another|(?:his|her|their) own) (?:browser|session),? "
    r"(?P<rest>\w+s .+)",
    r"(?P<who>(?-i:[A-Z])\w+) (?P<rest>(?:signs in|logs in|opens|goes to|visits) .+?),? "
    r"in (?:an? \w+|another|(?:his|her|their) own) (?:browser|session)",
)
LINES.add(
    "switch to the {which} browser{rest}",
    r"(?:go|switch|return)(?: back)? to the (?P<which>first|second|other) user(?:['’]s \w+)?(?P<rest>(?:,| and) .+)?",
)


@LINES.on(r"(?P<who>\w+): (?P<rest>.+)")
def _new_person(clause: Clause) -> str | None:
    is_person = fits(r"(?:log|sign)s?[ -]?in (?:as|with) .+", clause["rest"]) and not starts_with_verb(clause["who"])
    is_label = fits("given|when|then|first|next|step|action", clause["who"])
    return f"as {clause['who']}, {clause['rest']}" if is_person and not is_label else None


@LINES.on(rf"(?P<check>{VERIFY} (?:that )?)?(?P<who>\w+)['’]s (?:page|screen|browser|window) (?P<rest>.+)")
def _own_page(clause: Clause) -> str | None:
    is_user = key(clause["who"]) in clause.context.users
    return f"as {clause['who']}, {clause['check']} the page {clause['rest']}".replace("  ", " ") if is_user else None


@LINES.on(
    rf"(?P<check>{VERIFY} (?:that )?)?(?P<who>\w+)(?P<owns>['’]s) "
    r"(?P<rest>(?:\S+ ){0,2}?(?:table|list|dashboard|widget) .+)",
    r"for (?P<who>\w+), (?P<rest>.+)",
    r"(?P<who>\w+) (?P<rest>(?:no longer sees|now sees|still sees|gets (?:the|an?) (?:error|message|warning)) .+)",
)
def _of_a_user(clause: Clause) -> str | None:
    if key(clause["who"]) not in clause.context.users:
        return None
    rest = re.sub(r"(?i)^(?:(no longer )|now |still )?(?:sees|gets) ", r"I should \1see ", clause["rest"])
    article = "the " if clause["owns"] else ""
    return " ".join(f"as {clause['who']}, {clause['check']} {article}{rest}".split())


# Two clauses that are one step, and one that is two
LINES.add(
    "{see} {one}; should not see {other}",
    rf"(?P<see>(?:.*\bpage (?:should |must )?(?:shows?|contains?))|(?:i |you )?(?:should )?see) (?P<one>{HELD}),? "
    rf"(?:but|and) (?:not|does not show|should not show) (?P<other>{HELD})",
)
LINES.add(
    "{subject} should contain {one}; {subject} should not contain {other}",
    rf"(?P<subject>the (?:\S+ ){{0,3}}?(?:table|list|section|widget|e-?mail|csv|file)) (?:should (?:contain|show|list)|"
    rf"contains|shows|lists) (?P<one>{HELD}),? (?:but|and) not (?P<other>{HELD})",
)
LINES.add("{see} {one} and {other}", rf"(?P<see>.+) both (?P<one>{HELD}) and (?P<other>{HELD})")
LINES.add(
    "should not see {one} or {other}",
    rf"(?:the page (?:should show|shows)|(?:i )?(?:should )?see) neither (?P<one>{HELD}),? nor (?P<other>{HELD})",
)
LINES.add(
    "the sum of {column} should {rest}",
    r"(?:add up|sum) (?P<column>the .+ column)(?:[;:,]|,? and(?: check(?: that)?)?) (?:it|the (?:sum|result)) "
    r"(?:should|must) (?P<rest>.+)",
)
LINES.add(
    "the sum of {column} {rest}",
    r"(?:add up|sum) (?P<column>the .+ column),? and (?:check|verify|make sure)(?: that)? (?:it|the (?:sum|result)"
    r") (?P<rest>(?:is|equals|matches) .+)",
)
LINES.add(
    "there should be {count} rows{where}",
    r"count the rows(?P<where> in [^;:,]+)?[;:,] there (?:should|must) be (?P<count>\S+)",
)
LINES.add(
    "{deed} {what}; remember the {field} field as {name}",
    rf"(?P<deed>type|enter) (?P<what>an? .+ in(?:to)? (?:the )?(?P<field>{HELD}|\w+)(?: field)?),? and call it "
    r"(?P<name>\w+)",
)
LINES.add(
    "{deed}; remember the {field} field as {name}",
    rf"(?P<deed>fill(?: in)? (?:the )?(?P<field>{HELD}|\w+)(?: field)? with an? .+?),? (?:and call it|"
    r"(?:remembered|saved|stored) as) (?P<name>\w+)",
)
LINES.add(
    "click {what} in the row for {key}",
    r"(?:cancel|delete|remove|approve|reject|open|edit) (?:the [a-z ]+? (?:for |of |called |named "
    rf")?)?(?P<key>{HELD}|(?-i:[A-Z])[\w ]*?) by (?:clicking|pressing) (?P<what>.+?) in its row",
)
LINES.add(
    "{verb} {what} in {row}",
    r"(?:find|locate|look for) (?P<row>the (?:.+ )?row\b.*?),? (?:and|then|and then) "
    r"(?P<verb>click|press|tick|untick)(?: on)? (?:its )?(?P<what>.+?)(?: in it| there| in that row)?",
)
LINES.add(
    "{deed}; the download finishes",
    r"(?P<deed>(?:click|press) .+?),? (?:and|then) (?:wait for|save|keep|download) the "
    r"(?:downloaded )?(?:file|csv|spreadsheet|export|workbook)(?: to (?:download|arrive))?",
)


@LINES.on(rf"(?P<field>(?:[\w'-]+ ?){{1,3}}|{HELD}): (?P<verb>choose|select|pick|type|enter) (?P<value>.+)")
def _field_first(clause: Clause) -> str | None:
    is_lead = fits(r"given|when|then|and|first|next|finally|step.*|action|optional.*|(?:as|in|if) .+", clause["field"])
    if is_lead or key(clause["field"]) in clause.context.users or has("from|into|in|as|and|then", clause["value"]):
        return None
    joint = "into" if fits("type|enter", clause["verb"]) else "from"
    return f"{clause['verb']} {clause['value']} {joint} {clause['field']}"
