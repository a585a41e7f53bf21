"""What a reviewer should weigh before a candidate is used. Any doubt turns a heal into a proposal."""

from collections.abc import Sequence

from healing import lexicon
from healing.grounds import STRONG, Ground, Pair
from healing.vetoes import CHROME, RIVAL_MARGIN, best_rival, differ, keeps_handle
from healing.words import gist, without_asides

LEAST_SCORE = 0.35
LEAST_SCORE_ON_WEAK_GROUND = 0.5
CONTEXT = ("record", "group", "form", "near", "column")


def doubt(pair: Pair, grounds: Sequence[Ground]) -> str:
    if not grounds:
        return "It is similar, but nothing identifies it as the same element."
    strong = sum(ground.strength for ground in grounds) >= STRONG
    if pair.comparison.score < (LEAST_SCORE if strong else LEAST_SCORE_ON_WEAK_GROUND) and pair.sought.was_seen:
        return "Too much about it has changed."
    by_handle = any(ground.strategy == "attribute" and ground.strength >= STRONG for ground in grounds)
    if reach := _changes_reach(pair, lexicon.SWEEPING if by_handle else lexicon.SCOPES):
        return reach
    if by_handle and pair.sought.was_seen and keeps_handle(pair.old, pair.new):
        return ""
    if not pair.sought.was_seen:
        return _does_otherwise(pair)
    renamed = not any(ground.strength == 1 or ground.strategy in ("form", "toggle", "record") for ground in grounds)
    stayed = pair.comparison["position"] >= 0.3 or any(pair.comparison[feature] >= 0.5 for feature in CONTEXT)
    if renamed and not stayed and pair.old.look.box:
        return "Both its name and its place have changed."
    return _does_otherwise(pair) or _is_elsewhere(pair)


def _changes_reach(pair: Pair, words: frozenset[str]) -> str:
    ours, theirs = (gist(without_asides(each.name)) for each in (pair.old, pair.new))
    if ours & theirs and (ours ^ theirs) & words:
        return f'"{pair.new.name}" may do more or less than "{pair.old.name}" did.'
    return ""


def _does_otherwise(pair: Pair) -> str:
    old, new = pair.old, pair.new
    if old.is_control and not new.is_control and not new.address:
        return "It does not look like a control."
    if "submit" in old.look.can and old.form and new.address:
        return "It is a link, where the element submitted a form."
    if old.address and new.address and pair.comparison["address"] < 0.4 and pair.sought.was_seen:
        return "It links somewhere else."
    return ""


def _is_elsewhere(pair: Pair) -> str:
    old, new, comparison = pair.old, pair.new, pair.comparison
    a, b = old.look, new.look
    in_context = any(comparison[feature] >= 0.3 for feature in CONTEXT)
    if a.box and b.box and not pair.is_in_same_record:
        far = comparison["depth"] < 0.25 or b.box[0] < -1000
        if far or (comparison["position"] < 0.2 and comparison["depth"] < 0.4 and not in_context):
            return "It is in quite another part of the page."
    if new.address and not old.address and a.near and not in_context:
        return "It leads to another page, and nothing around it is the same."
    if old.address and old.address == new.address:
        return ""
    if best_rival(pair.sought, new, pair.page) > comparison.identity - RIVAL_MARGIN:
        return "Another element looked just the same before."
    if (
        "contentinfo" in (a.region, b.region)
        and a.region != b.region
        and "" not in (a.region, b.region)
        and max(comparison["near"], comparison["form"]) < 0.5
    ):
        return "It is in quite another part of the page."
    if a.region == "dialog" != b.region and a.group not in (b.group, b.section):
        return "It is outside the dialog that the element was in."
    if b.region == "dialog" != a.region and comparison["form"] < 0.5 and comparison["near"] < 0.5:
        return "It is in a dialog, where the element was not."
    titled = a.section and b.section and a.section != pair.sought.fingerprint.page.heading and a.region not in CHROME
    if titled and differ(a.section, b.section, old, new) and comparison["near"] < 0.6 and not pair.is_in_same_record:
        return f'It comes under "{b.section}", where the element came under "{a.section}".'
    return ""
