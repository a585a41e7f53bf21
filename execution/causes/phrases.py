"""The words and addresses by which pages, consoles and requests give a cause away. The words are English."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


TRACKING = _any_of(
    r"analytics|googletagmanager|doubleclick|googlesyndication|facebook\.(?:com/tr|net)|hotjar|mixpanel|amplitude",
    r"segment\.(?:io|com)|sentry|datadoghq|nr-data|newrelic|clarity\.ms|fullstory|intercom|posthog|matomo|bugsnag",
    r"/(?:collect|track|pixel|beacon|telemetry|metrics|rum|vitals|logs?|csp-report|heartbeat|ping)/?(?:\.\w+)?$",
    r"favicon|/gtag/|/ads?/|(?:chrome|moz)-extension:|hot-update|__webpack_hmr",
)
PERIPHERAL = _any_of(r"notification|announcement|unread|badge|avatar|presence|recommendation")
"""What pages fetch for their margins. It matters only to a step that is about it."""
HELD_OPEN = _any_of(r"socket\.io|sockjs|signalr|cometd|poll|[/.](?:stream|events|sse|subscribe|listen|watch)\b")
SERVICE = _any_of(r"[/.-]api[/.-]|/graphql|/rest/|/rpc/")
HARMLESS = _any_of(r"ResizeObserver loop|^Warning: |^(?:Error: )?Script error|Failed to load resource|AbortError")
THROWN = _any_of(r"\b(?:Type|Reference|Range|Syntax)Error\b|Minified React error|The above error occurred")
CORS = _any_of(r"CORS policy|Cross-Origin Request Blocked|Access-Control-Allow-Origin")
LOST_BUNDLE = _any_of(r"ChunkLoadError|Loading (?:CSS )?chunk|dynamically imported module|Unexpected token '<'")

AMOUNT = _any_of(r"[$€£¥] ?\d|\d ?[$€£¥%]|\d[.,]\d\d\b")
BOT_CHECK = _any_of(r"verify (?:that )?you are (?:a )?human|are you a robot|checking your browser|unusual traffic")
OUTAGE = _any_of(
    r"(?:scheduled|down for|undergoing|under) maintenance|maintenance mode|be (?:right )?back (?:soon|shortly)",
    r"(?:service|temporarily|currently) unavailable|bad gateway|gateway time-?out|internal server error",
    r"too many (?:requests|connections)|no healthy upstream|connection (?:refused|timed out)|network error",
    r"\bE(?:CONNREFUSED|CONNRESET|TIMEDOUT|NOTFOUND)\b|failed to fetch",
    r"database (?:connection|error)|(?:could not|unable to|cannot|can't) (?:connect to|reach) ",
    r"SQLSTATE|Traceback \(most recent|Whitelabel Error Page|Server Error in|Fatal error",
)
CRASH = _any_of(r"something went wrong|unexpected (?:application )?error|application error|an error (?:has )?occurred")
DENIED = _any_of(r"access (?:is )?denied|forbidden|not authori[sz]ed|(?:not|n't) have (?:the )?(?:permission|access)")
NOT_FOUND = _any_of(r"not found|(?:not|n't) exist|no longer (?:exists|available)|has been (?:deleted|removed)")
SIGNED_OUT = _any_of(r"session (?:has )?(?:expired|timed out)|(?:been|were) (?:logged|signed) out")
REFUSAL = _any_of(
    r"invalid|incorrect|wrong|\berror|required|already|expired|locked|disabled|denied|declined|rejected|insufficient",
    r"\bmust\b|\bfailed|cannot|can't|could(?: not|n't)|unable|\bnot (?:valid|allowed|recogni|found|match|available)",
    r"too (?:short|long|many|large|weak)|exceed|\btaken\b|in use|try again|out of stock|please (?:enter|select|fill)",
)
UNAVAILABLE = _any_of(r"out of stock|sold out|unavailable|not available|expired|fully booked|already|limit reached")
NEW_ACCOUNT = _any_of(r"already|\btaken\b|in use|required|\bmust\b|too (?:short|long|weak)")
"""A form that asks for a password and says this is not refusing a sign-in."""
