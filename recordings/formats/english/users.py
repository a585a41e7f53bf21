"""Sentences that say whose browser a step is in: "Open a browser for Carla", "As Max, click Approve".

Each yields a `turn`, which `script` replaces with the steps that open that browser or go back to it.
"""

import re
from collections.abc import Callable
from enum import StrEnum

from engine.model.steps import Step
from recordings.formats.english.rules import TURN, Clause
from recordings.formats.english.verbs import bare, starts_with_verb
from recordings.formats.english.wording import HELD, Unclear, fits, has, key

HOW = "Write: Open a browser for Max. Later: Switch to Max's browser. Or: As Max, click Approve."
ANOTHER = "another"
"""The name of a browser that the sentence does not name."""
PLACES = "first|original|main|second|third|fourth|fifth|other|previous|new|last|incognito|private"

_NAME = rf"(?:{HELD}|\w[\w.@+-]*(?: \w[\w.@+-]*){{0,2}}?)"
_APART = r"(?:new|fresh|clean|separate|different|second|third|fourth|2nd|3rd|independent|isolated|extra|additional)"
_BROWSER = (
    r"(?:(?:incognito|private|inprivate)(?: browser| browsing)?(?: window| tab| session| mode)?|"
    r"browser(?: session| context| instance| profile)?)"
)
_WINDOW = rf"(?:{_BROWSER}|(?:browser )?window|session|context|tab|screen|side)"
_A = rf"(?:an?|another|one more)(?: {_APART},?)*"
_ANOTHER = rf"(?:(?:another|one more|(?:an? )?{_APART},?)(?: {_APART})*|an?(?= incognito| private| inprivate))"
_OPEN = r"(?:open(?: up)?|start(?: up)?|launch|create|use|spin up)"
_SWITCH = (
    r"(?:(?:switch|go|move|change|return|come|jump|flip)(?: back| over)? to|(?:continue|work) in|focus|use|back to)"
)
_LEAD = r"(?:(?:given|when|then|and|but|now|next|finally|meanwhile|afterwards|at the same time|in the meantime),? )*"
_WHICH = (
    rf"(?P<owner>{_NAME})(?:['’]s?) (?:own )?(?P<owned>{_WINDOW})",
    rf"the (?P<owned>{_WINDOW}) (?:of|for) (?P<owner>{_NAME})",
    rf"{_ANOTHER} {_WINDOW} (?:for|as) (?P<opened>{_NAME})",
    rf"(?P<another>{_ANOTHER}) (?:{_BROWSER}|session)|(?P<unnamed>(?:incognito|private) mode|incognito)",
    rf"the (?P<place>incognito|private) {_WINDOW}",
    rf"the (?P<place>{PLACES}) (?:{_BROWSER}|session)",
    rf"(?P<place>browser (?:\d|[a-f]|one|two|three))|the (?P<owner>{_NAME}) (?P<owned>browser|session)",
)
"""The ways to name a browser."""
_NO_NAME = (
    r"soon .*|long .*|well.*|before|above|below|usual|expected|follows|needed|(?:a |the )?(?:result|.*step|check)"
)
_PERSONS_DO = (
    r"(?:double-)?clicks|(?:logs|signs) (?:in|out)|types|enters|fills|presses|selects|reloads|refreshes|goes to|"
    r"navigates|sees|(?:should|must|can|does)(?: not|n['’]t)?(?: now| still| no longer)? see"
)
_PRONOUN = r"page|browser|i|he|she|it|we|you|they|(?:the |a )?(?:user|tester|customer|visitor|admin)"


class Turn(StrEnum):
    OPEN = "open"
    SWITCH = "switch"
    """To a browser that the sentence names."""
    ACT = "act"
    """The sentence names only a person, who may be the one that the test began as."""
    CLOSE = "close"


Read = Callable[[str], list[Step]]
"""Reads the rest of a sentence."""


def turn_of(step: Step) -> Turn | None:
    return Turn(str(step.options[TURN])) if TURN in step.options else None


def read_with_lead(clause: Clause, words: str, read: Read) -> list[Step] | None:
    """Read a sentence that starts by saying whose it is: "In Max's browser, click Approve"."""
    found = fits(rf"{_LEAD}(?:back |over |still |acting )?(as|in|on|from|using) (.{{1,200}})", words[:200])
    if not found:
        return None
    word, start = found[1].lower(), found.start(2)
    for cut in re.finditer(r"[,:] | [-–—] | |:?$", words[start : start + 200]):
        who, rest = words[start : start + cut.start()], words[start + cut.end() :]
        if cut[0] == " " and not (starts_with_verb(rest) or fits(f"(?:i|should|see|the|{HELD}) .+", rest)):
            continue
        turn = _person(clause, who, is_alone=not rest) if word == "as" else _browser(clause, who)
        if turn:
            return [turn, *(read(rest) if rest else [])]
    return None


def read_clause(clause: Clause, words: str, read: Read) -> list[Step] | None:
    """Return the steps of a clause that is about a user's browser, or None for any other."""
    if steps := read_with_lead(clause, words, read):
        return steps
    words = re.sub(f"(?i)^{_LEAD}", "", words)
    if (
        steps := _opening(clause, bare(words), read)
        or _switching(clause, bare(words))
        or _with_subject(clause, words, read)
    ):
        return steps
    for joint in re.finditer(r"(?i),? \(?(in|on|from|using|as) ", words):
        deed, who = words[: joint.start()], words[joint.end() :].removesuffix(")")
        # "Log in as Max" and "Save as Draft" name no browser.
        is_person = joint[1].lower() == "as"
        if is_person and (has("(?:log|sign)\\w*[ -]?(?:in|on)", deed) or not fits(r"click .+|reload.*", bare(deed))):
            continue
        if turn := _known(clause, who) if is_person else _browser(clause, who):
            return [turn, *read(deed)]
    if fits(
        rf"(?:{_OPEN}|{_SWITCH}|close) .*(?:['’]s browser|(?:another|second|other) browser(?! tab| window)).*",
        bare(words),
    ):
        raise Unclear(HOW)
    return None


def _opening(clause: Clause, words: str, read: Read) -> list[Step] | None:
    """Read a clause that opens a browser for someone."""
    whose = r"(?:for|as|called|named|belonging to)(?: (?:the )?user(?= [A-Z]))?"
    found = fits(rf"{_OPEN} (?:{_A} )?(?:{_BROWSER}|(?:browser )?window) {whose} (?P<names>.+)", words)
    found = found or fits(rf"{_OPEN} {_ANOTHER} (?:session|context) {whose} (?P<names>.+)", words)
    found = found or fits(rf"{_OPEN} (?:two |three |separate )+browsers[,:]? (?:one )?for (?P<names>.+)", words)
    found = found or fits(rf"give (?P<names>{_NAME}) (?:{_A}|(?:his|her|their) own) {_BROWSER}", words)
    if not found:
        return None
    listed, rest = found["names"], ""
    if more := fits(rf"({_NAME})(?:,? and|,) (.+ .+|reload|refresh)", listed):
        listed, rest = more.groups() if starts_with_verb(more[2]) else (listed, "")
    elif more := fits(rf"({_NAME}) (?:at|on) (\S+)", listed):
        listed, rest = more[1], f"go to {more[2]}"
    names = re.split(r"(?i)(?:,? and|,)(?:(?: one| another)? for)? ", listed)
    if not all(fits(_NAME, name) for name in names):
        raise Unclear(HOW)
    return [*(_turn(clause, Turn.OPEN, name) for name in names), *(read(rest) if rest else [])]


def _switching(clause: Clause, words: str) -> list[Step] | None:
    """Read a clause that only names a browser to go to, or to close."""
    if (found := fits(rf"(?:(?P<close>close|quit)|{_OPEN}|{_SWITCH}) (?P<which>.+)", words)) and (
        turn := _browser(clause, found["which"], may_be_any=bool(fits("switch .+", words)))
    ):
        return [_turn(clause, Turn.CLOSE, str(turn.values[0]))] if found["close"] else [turn]
    if found := fits(r"(?:(?:act|continue|carry on|proceed) as|become) (.+)", words):
        turn = _person(clause, found[1], is_alone=True) if fits("act .+", words) else _known(clause, found[1])
        return [turn] if turn else None
    found = fits(r"(?:switch|change)(?: back| over| users?)? to (?:user )?(.+)", words)
    turn = found and _known(clause, found[1])
    return [turn] if turn else None


def _with_subject(clause: Clause, words: str, read: Read) -> list[Step] | None:
    """Read "Max clicks Approve". A name that is new counts only with what a person plainly does."""
    checked = fits(r"((?:verify|check|ensure|make sure|confirm)(?: that)? )(.+)", words)
    claim = checked[2] if checked else words
    for cut in list(re.finditer(r":? (?:(?:then|now|also) )?", claim))[:4]:
        who, rest = claim[: cut.start()], claim[cut.end() :]
        is_plain = bool(fits(rf"(?:{_PERSONS_DO})\b.*", rest))
        own = rf"(?:opens|starts|launches) (?:{_A}|(?:his|her|their)(?: own)?) {_BROWSER}"
        if fits(own, rest) and fits(_NAME, who) and not fits(_PRONOUN, who):
            return [_turn(clause, Turn.OPEN, who)]
        is_moved = fits(r"(?:should be|is) (?:redirected|taken|on (?:the |/)).*|(?:should land|lands) .+", rest)
        is_doing = is_plain or is_moved or (starts_with_verb(rest) and (cut[0][0] == ":" or bare(rest) != rest))
        turn = _known(clause, who) if is_doing else None
        is_a_name = bool(re.fullmatch(r"[A-Z][a-z]+", who)) and not fits(_PRONOUN, who) and not starts_with_verb(who)
        may_be_new = clause.context.users or fits("(?:logs|signs) in .+", rest)
        if is_plain and is_a_name and may_be_new and not turn:
            turn = _turn(clause, Turn.ACT, who)
        if turn:
            return [turn, *read(rest if cut[0][0] == ":" else f"{checked[1] if checked else ''}the user {rest}")]
    return None


def _browser(clause: Clause, words: str, *, may_be_any: bool = False) -> Step | None:
    """Return the turn to the browser that the words name. A stranger's session or tab may be part of the page."""
    found = next(filter(None, (fits(way, words) for way in _WHICH)), None)
    named = found.groupdict() if found else {}
    if owner := named.get("owner"):
        if fits(r"(?:the )?(?:same|current|this|web|file|default)", owner):
            return None
        is_sure = fits(_BROWSER, named["owned"]) or may_be_any or _known(clause, owner)
        return _turn(clause, Turn.SWITCH, owner) if is_sure else None
    if named.get("opened"):
        return _turn(clause, Turn.OPEN, named["opened"])
    if named.get("place"):
        may_be_in_page = fits(".* session", words) and not clause.context.users
        return None if may_be_in_page else _turn(clause, Turn.SWITCH, named["place"].lower())
    if not found or (fits(".* session", words) and not has("browser|incognito|private|separate|second", words)):
        return None
    place = re.search(r"(?i)second|third|fourth|incognito|private", words)
    return _turn(clause, Turn.SWITCH, place[0].lower()) if place else _turn(clause, Turn.OPEN, ANOTHER)


def _person(clause: Clause, words: str, *, is_alone: bool) -> Step | None:
    """With an article and nothing after it, "As a shopper" is how a user story begins."""
    if not fits(_NAME, words) or fits(_NO_NAME, words) or (is_alone and fits("an? .+", words)):
        return None
    if fits(r"(?:another|an? (?:different|second|other)) (?:user|person)", words):
        return _turn(clause, Turn.OPEN, ANOTHER)
    place = fits(rf"the ({PLACES}) (?:user|person)", words)
    return _turn(clause, Turn.SWITCH, place[1].lower()) if place else _turn(clause, Turn.ACT, words)


def _known(clause: Clause, words: str) -> Step | None:
    if not fits(_NAME, words) or key(_name(clause, words)) not in clause.context.users:
        return None
    return _turn(clause, Turn.ACT, words)


def _turn(clause: Clause, turn: Turn, words: str) -> Step:
    return Step(action="bring_to_front", values=(_name(clause, words),), options={TURN: turn.value})


def _name(clause: Clause, words: str) -> str:
    return str(clause.wording.text(re.sub(r"(?i)^(?:the|an?) (?=\S)", "", words)))
