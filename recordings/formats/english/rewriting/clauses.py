"""Rewrites one clause, without its lead words, into a sentence that the rules read, or into several, one a line."""

from recordings.formats.english.rewriting.claims import CLAIMS
from recordings.formats.english.rewriting.contents import CONTENTS
from recordings.formats.english.rewriting.gestures import GESTURES
from recordings.formats.english.rewriting.requests import REQUESTS
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rewriting.tables import TABLES

CLAUSES = Rewrites([*CLAIMS, *TABLES, *GESTURES, *CONTENTS, *REQUESTS])
