"""A flow's title, such as "Start work as <role>", and whether a line says it or nearly says it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, pairwise

from rapidfuzz.distance import OSA

from engine.actions.phrases import BadPhrase, read_phrase
from recordings.formats.english.blocks import heads_a_block
from recordings.formats.english.wording import Unclear, fits, key

MAX_LENGTH = 600
MOST_PARAMETERS = 30
MOST_WORDS = 150
HOW = "A flow's title is a sentence with its parameters in brackets, as in: Start work as <role>."
ARTICLES = ("a", "an", "the", "another")
NAMING = ("called", "named", "titled")
DESCRIBING = ("unique", "random", "fake", "same", "generated", "remembered")
"""After an article, these describe a value and are not one."""
SMALL_WORDS = (
    *ARTICLES,
    *("as", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with", "using", "and", "new", "my", "is"),
    *NAMING,
)
_PARAMETER = re.compile(r"""["“']?(?:<(\w[\w -]{0,59})>|\{\{? ?(\w[\w -]{0,59}?) ?\}\}?)["”']?""")
_TOKEN = re.compile(r"<[^<>]+>,?|\S+")
_LEAD = re.compile(
    r"(?i)^(?:(?:given|when|then|and|but|now|next|first|finally|please),? )*(?:(?:i|we|you|(?:the |a )?user) )?"
)
_HAS_SUBJECT = r"(?:i|we|you|the|an?|there|my|no|user)\b.*|.* should .*"
SMALL_SLIP, SLIP, OTHER_WORD = 1, 2, 4
"""What a line's departures from a title cost: a small word, a misspelling or a missing value, and any other word."""


@dataclass(frozen=True)
class Title:
    text: str
    """With each parameter as <name>."""
    tokens: tuple[str, ...]
    """Its parameters, and its words in lower case, without a subject or articles."""

    def __str__(self) -> str:
        return self.text

    @property
    def parameters(self) -> list[str]:
        return [token[1:-1] for token in self.tokens if _is_parameter(token)]

    @property
    def key(self) -> str:
        """Equal for the titles that the same lines would call."""
        return " ".join("<>" if _is_parameter(each) else NAMING[0] if each in NAMING else each for each in self.tokens)

    @property
    def main_words(self) -> list[str]:
        return [token for token in self.tokens if not _is_parameter(token) and token not in SMALL_WORDS]

    def pieces(self) -> list[str]:
        """Return it as a step of Gherkin, with a parameter's name at each odd position."""
        text = self.text if fits(_HAS_SUBJECT, self.text) else f"I {self.text[:1].lower()}{self.text[1:]}"
        return re.split(r"<([^<>]+)>", text)

    @property
    def stem(self) -> str:
        """The words before its values, by which a detected flow's line is known."""
        return re.split(r' "| with ', self.said_with({}).lower())[0]

    def said_with(self, values: Mapping[str, str]) -> str:
        return "".join(values.get(piece, '""') if index % 2 else piece for index, piece in enumerate(self.pieces()))

    def ways(self, words: str, is_value: Callable[[str], bool]) -> list[list[str]]:
        """Return the words that would be each argument. There are two ways if they can be divided differently."""
        said = _words_of(words)
        if not any(_is_same(self.tokens[0], word, is_verb=True) for word in said[:2]):
            return []

        @cache
        def rest(own: int, at: int) -> list[list[str]]:
            return list(islice(continuations(own, at), 2))

        def continuations(own: int, at: int) -> Iterator[list[str]]:
            if own == len(self.tokens) or at == len(said):
                yield from [[]] if (own, at) == (len(self.tokens), len(said)) else []
            elif not _is_parameter(token := self.tokens[own]):
                at += _plain(said[at]) in ARTICLES and at + 1 < len(said)
                yield from rest(own + 1, at + 1) if _is_same(token, said[at], is_verb=not own) else []
            else:
                is_described = at + 1 < len(said) and said[at + 1] in DESCRIBING
                at += said[at] in ARTICLES and at + 1 < len(said) and self._may_have_article(own) and not is_described
                for end in range(at + 1, len(said) + 1):
                    value = " ".join(said[at:end]).removesuffix(",")
                    if said[end - 1] not in ARTICLES and rest(own + 1, end) and is_value(value):
                        yield from ([value, *others] for others in rest(own + 1, end))

        return rest(0, 0) if len(said) <= MOST_WORDS else []

    def _may_have_article(self, position: int) -> bool:
        """Whether "a" or "the" before this parameter's value is no part of it, as in "Start work as a clerk"."""
        before = self.text.partition(self.tokens[position])[0].split()
        return before[-1].lower() in (*ARTICLES, "as")

    def distance(self, words: str) -> int:
        """Return the least cost of the slips by which the words depart from it. Quoted words match none of its own."""
        said = [word for word in map(_plain, _words_of(words)[:MOST_WORDS]) if word not in ARTICLES]
        costs = [2 * OTHER_WORD * at for at in range(len(said) + 1)]
        for own, token in enumerate(self.tokens):
            row = [costs[0] + _cost_of(token) * (1 if own else 2)]
            for at, word in enumerate(said):
                if _is_parameter(token):
                    row.append(min(costs[at + 1] + SLIP, *costs[: at + 1]))
                else:
                    replaced = costs[at] + _cost_of_replacing(token, word, is_verb=not own)
                    row.append(min(replaced, costs[at + 1] + row[0] - costs[0], row[at] + _cost_of(word)))
            costs = row
        return costs[-1]

    def is_nearly(self, words: str) -> bool:
        """Whether the words are more likely a slip in calling the flow than a sentence of their own."""
        said = set(map(_plain, _words_of(words)))
        main = self.main_words
        if len(main) > 1:
            return self.distance(words) <= (OTHER_WORD + SMALL_SLIP if len(main) > 2 else OTHER_WORD - SMALL_SLIP)
        # With one word to go by, "Log out" would be a slip for "Log in as <user>".
        return not said.issuperset(main) and self.distance(words) <= SLIP

    def is_mentioned_in(self, text: str) -> bool:
        """A quick test that no text with a call of the flow, or nearly one, fails."""
        stems = [word[:3] for word in self.main_words or self.tokens[:1]]
        least = max(len(stems) - 1, 1)
        return any(sum(stem in line for stem in stems) >= least for line in text.casefold().splitlines())


@lru_cache(maxsize=2000)
def title_of(text: str) -> Title:
    """Return the title, whether or not a flow may have it."""
    text = _PARAMETER.sub(lambda found: f"<{found[1] or found[2]}>", " ".join(text[:1000].split())).rstrip(".:")
    text = re.sub(r"(?i)^(?:given|when|then) ", "", text)
    words = _TOKEN.findall(_without_lead(text))
    tokens = [word.rstrip(",") if _is_parameter(word) else _plain(word) for word in words]
    return Title(text, tuple(token for token in tokens if token not in ARTICLES))


@lru_cache(maxsize=2000)
def read_title(said: str) -> Title:
    """Return the title, or raise `Unclear` if no flow may have it."""
    title = title_of(said)
    text = title.text
    if not 3 <= len(text) <= MAX_LENGTH or not title.tokens or _is_parameter(title.tokens[0]):
        raise Unclear(f"{HOW} It starts with a word, and has 3 to {MAX_LENGTH} characters.")
    if not re.fullmatch(r"[\w ,.'’&/+-]+", re.sub(r"(?<= )<\w[\w -]*>(?=,? |$)", "", text)):
        raise Unclear(f"{HOW} It has no quotes or other signs, and each parameter stands alone.")
    _check_parameters(title)
    if heads_a_block(f"{text}:") or _is_phrase(title.said_with(dict.fromkeys(title.parameters, '"1"'))):
        raise Unclear("A built-in step of Gherkin has these words. Give the flow others.")
    return title


def _check_parameters(title: Title) -> None:
    names = title.parameters
    if len(set(map(key, names))) < len(names) or len(names) > MOST_PARAMETERS:
        raise Unclear(f"A flow has at most {MOST_PARAMETERS} parameters, each with a name of its own.")
    if any(_is_parameter(first) and _is_parameter(second) for first, second in pairwise(title.tokens)):
        raise Unclear("Put a word between two parameters, so that their values can be told apart.")


def _is_phrase(line: str) -> bool:
    try:
        return bool(read_phrase(line))
    except BadPhrase:
        return True


def nearest(titles: Sequence[Title], words: str) -> Title | None:
    """Return the title that shares most with a line that is not understood, if any shares much."""
    said = [_plain(word) for word in _words_of(words)[:MOST_WORDS]]

    def share(title: Title) -> float:
        found = sum(any(_is_misspelt(own, word) for word in said) for own in title.main_words)
        return found / max(len(title.main_words), 1)

    best = max(titles, key=lambda title: (share(title), -title.distance(words)), default=None)
    return best if best and share(best) >= 0.5 else None


def _without_lead(words: str) -> str:
    """Take away the keyword and the subject, and spell "Logout" as "Log out"."""
    return re.sub(r"(?i)^(log|sign|check)-?(in|on|out|up)\b", r"\1 \2", _LEAD.sub("", words, count=1))


def _words_of(words: str) -> list[str]:
    return re.sub(r"(?<!\.)\.$", "", _without_lead(words).strip()).split()


def _plain(word: str) -> str:
    return word.casefold().replace("’", "'").rstrip(",:")


def _is_parameter(token: str) -> bool:
    return token.startswith("<")


def _is_same(own: str, word: str, *, is_verb: bool) -> bool:
    word = _plain(word)
    return (
        word == own
        or (word in NAMING and own in NAMING)
        or (is_verb and (word in _forms_of(own) or own in _forms_of(word)))
    )


def _forms_of(verb: str) -> tuple[str, ...]:
    return f"{verb}s", f"{verb}es", f"{verb.removesuffix('y')}ies"


def _is_misspelt(own: str, word: str) -> bool:
    allowed = 0 if len(own) < 4 else 1 if len(own) < 8 else 2
    return OSA.distance(own, word) <= allowed or word in (f"{own}ing", f"{own[:-1]}ing", f"{own}ed")


def _cost_of(token: str) -> int:
    return SLIP if _is_parameter(token) else SMALL_SLIP if token in SMALL_WORDS else OTHER_WORD


def _cost_of_replacing(own: str, word: str, *, is_verb: bool) -> int:
    if _is_same(own, word, is_verb=is_verb):
        return 0
    if _is_misspelt(own, word):
        return SLIP
    return max(_cost_of(own), _cost_of(word)) * (2 if is_verb else 1)
