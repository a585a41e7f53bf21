"""What to tell the author of a line that no rule reads."""

from rapidfuzz import fuzz, process

from recordings.formats.english.assertions import SAY_WHAT
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import fits, has

EXAMPLES = {
    "click press tap hit": "Click Save",
    "type enter input write": 'Type "ada" into Username',
    "fill populate complete": 'Fill in Username with "ada"',
    "set change update": "Set Quantity to 4",
    "choose select pick sort filter": "Choose Norway from Country",
    "tick untick uncheck accept agree": "Tick Gift wrap",
    "open navigate visit goto": "Go to /login",
    "hover": "Hover over Account",
    "wait pause sleep": 'Wait for "Report ready"',
    "upload attach": "Upload note.txt to Attachment",
    "remember store capture": "Remember the text of Order number as order",
    "generate invent": "Generate a unique word as tag",
    "calculate compute multiply divide subtract": "Calculate ${price} * 2 as total",
    "drag drop": "Drag Task 1 to Done",
    "scroll": "Scroll to Reviews",
    "search find": 'Search for "kettle"',
    "login log sign": "Log in as ada with password ${PASSWORD}",
    "switch": "Switch to the new tab",
    "download": "Download report.csv by clicking Export",
    "verify ensure assert expect should": 'I should see "Order placed"',
}
NOT_UNDERSTOOD = (
    'This step is not understood. Say what to do on the page, as in Click Save or Type "ada" into Username. '
    'Start a title with "Test:" and a remark with "Note:".'
)
_BY_TOPIC = {
    "csv|xlsx|spreadsheet|downloaded": 'The downloaded file should have a row with "Ada" and "12.00"',
    "column": 'The Status in the row for Ada should be "Open". Or: The Amount column should add up to 40',
    r"api|json": "Send a GET request to /api/orders/. Then: The response field total should be 3",
    "unique|random|realistic": "Generate a unique word as tag",
}
"""For a line that is about one of these, whatever its verb."""
_BY_VERB = {verb: example for verbs, example in EXAMPLES.items() for verb in verbs.split()}


def example_for(verb: str) -> str | None:
    """Return how a step with this verb is written, even if the verb is misspelt."""
    best = process.extractOne(verb.lower()[:30], list(_BY_VERB), scorer=fuzz.ratio, score_cutoff=80)
    return _BY_VERB[best[0]] if best else None


def is_misspelt_step(line: str) -> bool:
    """Whether it is a short line such as "Clik Save", whose first word is nearly a verb that starts steps."""
    first, *others = line.lower().split()
    is_inflected = first in _BY_VERB or fits(r"\w+(?:s|ing|ed|er|ion)", first)
    return len(others) <= 2 and not is_inflected and example_for(first) is not None


def suggestion(words: str, *, expected: bool) -> str:
    if topic := next((how for about, how in _BY_TOPIC.items() if has(about, words)), None):
        return f"This step is not understood. Write it like this: {topic}."
    if expected or fits(f"{VERIFY} .*", words) or has("should|must|is|are", words):
        return f"This does not say anything that can be checked. {SAY_WHAT}"
    if has("screenshot", words):
        return "PACTS takes screenshots by itself, so remove this line."
    if fits(r"switch .*\b(?:i?frame|default content|main content)", words):
        return "Elements are found in frames too, so remove this line."
    if example := example_for(words.partition(" ")[0]):
        return f"This step is not understood. Write it like this: {example}."
    return NOT_UNDERSTOOD


PHRASEBOOK = {
    "Click": ("Click Save", "Click Pay in the row for Ada", "Click the second Add button", "Hover over Account"),
    "Fill in": ("Type ada into Username", "Choose Norway from Country", "Tick Gift wrap", "Press Enter"),
    "Check": (
        'I should see "Order placed"',
        'I should not see "Sold out"',
        "The Save button should be disabled",
        "The URL should contain /orders",
    ),
    "Move around": ("Go to /orders", "Go back", "Accept the alert", "Switch to the new tab"),
    "Mail": (
        "Wait for an email to ada@example.com",
        'The email\'s subject should contain "Welcome"',
        "Open the link in the email",
        "Type the code from the email into Code",
    ),
    "Requests and files": (
        'POST {"name": "Ada"} to /api/users/ with the bearer token ${API_TOKEN}',
        "The response status should be 201",
        "Mock /api/stats/ to return 500",
        'The downloaded file should contain "Ada"',
        "The page should have no accessibility violations",
    ),
    "Values": (
        "Type ${PASSWORD} into Password",
        "Remember the text of Total as total",
        "I should see ${total}",
        "Type a unique email into Email",
        "Set Due date to today + 30 days",
        "The Total should be ${total} + 40",
        "Upload note.txt to Attachment",
    ),
}
