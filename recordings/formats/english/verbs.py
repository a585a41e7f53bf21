"""The words that start a step, and those before them that add nothing."""

import re

from recordings.formats.english.wording import fits

VERIFY = r"(?:verify|check|ensure|make sure|assert|confirm|validate|expect|observe|be sure)"
PLAIN_VERBS = (
    r"click|double-click|right-click|press|hit|tap|type|enter|fill|choose|select|pick|tick|untick|uncheck|hover|wait|"
    r"verify|ensure|make sure|assert|expect|check|confirm(?= th)|accept(?= the)|dismiss(?= the)|go to|navigate|"
    r"switch to|remember|scroll|generate(?= an? (?:unique|random))"
)
"""These are seldom the second half of a name, as the verbs of "Save and close" or "Review and submit" are."""
VERBS = (
    rf"{PLAIN_VERBS}|accept|access|ask|activate|adjust|answer|append|attach|blur|browse|cancel|capture|change|clear|"
    r"close|calculate|compute|generate|"
    r"collapse|complete|confirm|decline|deselect|disable|dismiss|double|download|drag|edit|empty|enable|erase|expand|"
    r"focus|follow|go|goto|input|insert|launch|leave|load|log|login|logout|mark|maximize|maximise|mouse|move|note|"
    r"observe|open|paste|pause|populate|provide|push|put|refresh|reject|reload|replace|resize|return|right|save|search|"
    r"set|sign|sleep|store|submit|switch|toggle|turn|unselect|update|upload|validate|visit|write"
)
_OF_TRAFFIC = (
    r"(?:send|make|call|get|post|patch|delete|mock|stub|intercept|simulate|block|abort|delay|stop)s? (?:.* )?"
    r"[\"']?(?:/\w|https?://|\*\*/).*|(?:run|scan|perform) .*\b(?:accessibility|a11y|axe)\b.*"
)
"""These verbs start a step only with an address, since "Send an invoice" is a title."""
_LEAD = re.compile(
    r"(?:(?:given|when|then|and|but|now|next|first|finally|lastly|please|also(?! select)|just|after that|afterwards|"
    r"once more|try to)[,:]? (?!(?:name|button|link|page|is|should)\b))*"
    r"(?:(?:i|we|you|he|she|they|(?:the |a )?(?:user|tester|customer|visitor|admin)(?= (?:should|must|can|is|will|"
    r"does|[\w-]+s)\b))"
    r"(?: (?:then|now|also)| (?=\w)|['’](?=m |re )) ?)?",
    re.IGNORECASE,
)
_PAST = {
    "went": "go",
    "chose": "choose",
    "typed": "type",
    "clicked": "click",
    "entered": "enter",
    "m": "am",
    "re": "are",
}


def bare(words: str, *, conjugated: bool = True) -> str:
    """Turn "And then the user clicks Save" into "click Save"."""
    lead = _LEAD.match(words)
    rest = words[lead.end() :] if lead else words
    first, space, others = rest.partition(" ")
    # "User name should be empty" and "Customer details are shown" have no person in them.
    if lead and re.search(r"(?i)(?:user|tester|customer|visitor|admin) $", lead[0]):
        is_doing = fits(rf"(?:{VERBS}|see|land)e?s|verifies", first) or fits(
            r"(?:\w+ )+?(?:not )?(?:see|redirected|taken|on|at|able|land|navigated)\b.*", rest
        )
        if not is_doing:
            return (
                re.split(r"(?i)(?=(?:the |a )?(?:user|tester|customer|visitor|admin) $)", lead[0], maxsplit=1)[1] + rest
            )
    if not conjugated:
        return rest
    stems = (_PAST.get(first.lower(), ""), re.sub("(?i)ies$", "y", first), first[:-1], first[:-2])
    is_conjugated = first.lower() in _PAST or (first[-1:] in "sS" and not fits(VERBS, first))
    stem = next((stem for stem in stems if is_conjugated and fits(f"{VERBS}|am|are", stem)), first)
    return stem + space + others


def starts_with_verb(words: str) -> bool:
    return bool(fits(rf"(?:{VERBS})\b(?!['’]).*|{_OF_TRAFFIC}", bare(words)))
