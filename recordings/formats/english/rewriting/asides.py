"""Finds a reason or a remark at the end of a step, which asks for nothing: "Reload the page (the list is cached)"."""

import re

from recordings.formats.english.wording import fits, has

LEFT_OUT = "The end of this line is taken as a remark, so nothing is done or checked for it."
LONGEST = 400

_REMARK = r"(?:this|that|it|the|so|because|since|to|we|which|there|just|they|she|he|otherwise|i\.e\.|e\.g\.)[ ,'’]"
_SUM = r"[$€£]?\d[\d.,%]*(?: [a-z]+)?(?: ?[-+x×*/] ?[$€£]?\d[\d.,%]*(?: [a-z]+)?)+"
_ASIDES = (
    rf"(?P<step>.+?) \((?P<aside>(?-i:{_REMARK})[^()\"“]+)\)\.?",
    rf"(?P<step>.+[\d\"”']) \((?P<aside>{_SUM})\)\.?",
    r"(?P<step>.+?)(?:,|(?<=[\"”'}\d])|(?<=page)) (?P<aside>(?:because|since|so that|so (?:we|the|it)) [^\"“/]+)",
    rf"(?P<step>.+[\"”'}}]) (?:[-–—]|--|#|//) (?P<aside>(?-i:{_REMARK})[^\"“/]+)",
)
_ASKS_FOR_MORE = (
    r"(?:with|using|use|without) (?:\w+ )?(?:token|session)|should|must|expect\w*|verify|check|ensure|sure|if|"
    r"unless|optional|then|format|returns?|"
    r"responds?|fails?|takes?|header|first|second|last"
)


def without_aside(line: str) -> str:
    """Return the line as it is, unless its end surely only explains it."""
    for pattern in _ASIDES if len(line) <= LONGEST else ():
        found = fits(pattern, line)
        if not found or has(_ASKS_FOR_MORE, found["aside"]) or re.search(r"\$\{|<\w| '", found["aside"]):
            continue
        is_inside_quotes = (
            len(re.findall(r"[\"“”]", found["step"])) % 2 or len(re.findall(r"(?<!\w)'|'(?!\w)", found["step"])) % 2
        )
        is_typed = fits(r"(?:type|enter|fill|set|write) [^\"“']+", found["step"]) and not has("in|into", found["step"])
        is_expected = fits(r"[^\"“']*\b(?:see|says?|shows?|reads?) [^\"“'\d]+", found["step"])
        if not (is_inside_quotes or is_typed or is_expected):
            return found["step"]
    return line
