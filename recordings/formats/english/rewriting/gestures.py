"""Rewrites a clause about clicks and entries."""

from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.wording import HELD

GESTURES = Rewrites()

GESTURES.add(
    "choose {value} from {field}",
    r"(?:choose|select|pick) (?P<field>\w+) = (?P<value>.+)",
    r"(?:choose|select|pick) (?P<field>(?-i:[a-z]+))(?<!the)(?<!option)(?<!row)(?<!tab) (?P<value>(?-i:[A-Z])\w*)",
)
GESTURES.add("{deed}", r"(?P<deed>(?:open|visit|go(?: back)? to|navigate to) /\S*) (?:again|once more|directly)")
GESTURES.add("reload", r"(?:reload|refresh) it")
GESTURES.add("click {rest}", r"click through to (?P<rest>.+)")
GESTURES.add("wait {rest}", r"give it (?P<rest>\S+ seconds?)")
GESTURES.add(
    "click {what}",
    r"(?:delete|remove|cancel|approve|reject|add|create|finish|continue|book|pay)(?: it| the [a-z]+(?: [a-z]+)?)? "
    r"by (?:clicking|pressing)(?: on)? (?P<what>.+)",
)
GESTURES.add("go to {rest}", r"(?:head|go) (?:over|straight|directly|on) to (?P<rest>.+)")
GESTURES.add(
    "search for {value} in {field}", r"use (?P<field>.+ (?:box|field|bar)) to (?:search|look) for (?P<value>.+)"
)
GESTURES.add(
    "type {value} into {field}", rf"(?:enter|give|type) an? (?P<field>[a-z ]+) of (?P<value>\W?\d[\d.,]*|{HELD})"
)
GESTURES.add("type {value} into {field}", rf"give (?P<value>{HELD}) as (?P<field>the .+)")
GESTURES.add("fill in {field} with {value}", rf"fill(?: in| out)? (?P<field>{HELD}) as (?P<value>{HELD})")
GESTURES.add(
    "click {what} in the navigation",
    rf"(?:choose|select|pick) (?P<what>{HELD}) (?:from|in) the nav(?:igation)?(?: bar| menu)?",
)
GESTURES.add("click {what}", rf"(?:choose|select|pick) (?P<what>{HELD}|\w+) (?:from|in) the (?:main |top )?menu")
GESTURES.add(
    "choose {value} from {field}",
    r"(?:choose|select|pick) (?P<value>(?-i:[A-Z\d])\S*(?: (?-i:[A-Z\d])\S*)*) in (?P<field>(?-i:[a-z]+)(?<!the))",
)
GESTURES.add(
    "{click}",
    r"(?P<click>(?:click|press) .+?),? without (?:filling|entering|typing|changing|choosing|selecting)\b[\w ]*",
)
GESTURES.add(
    "{deed}\nwait for {rest}", r"(?P<deed>(?:click|press|reload|refresh)\b.*?),? (?:while )?waiting for (?P<rest>.*/.+)"
)
GESTURES.add(
    "click {what}",
    r"(?:submit|save|send|confirm)(?: it| the \w+)? (?:with|using|by (?:clicking|pressing)(?: on)?) (?P<what>.+ button|"
    + HELD
    + ")",
)
GESTURES.add("click Save", r"save the (?:form|changes)")
GESTURES.add("{deed}", r"(?P<deed>(?:log|sign)[ -]?(?:out|off)|(?:reload|refresh)(?: the page)?) (?:again|once more)")
GESTURES.add(
    "click {page}",
    r"(?:go to|open|navigate to) (?:the )?(?P<page>[^/]+?)(?: page)? (?:from|via|using|through) the "
    r"(?:main |top )?(?:menu|nav(?:igation)?(?: bar| menu)?)",
)
