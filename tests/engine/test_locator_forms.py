import pytest

from engine.locate.locator_forms import kinds_for
from engine.model.plans import FALLBACK_ORDER
from engine.model.snapshots import ElementSnapshot


@pytest.mark.parametrize(
    ("name", "second"), [("Inbox (3)", "css"), ("Alerts [99+]", "css"), ("Step 2", "role"), ("Dune (1965)", "role")]
)
def test_words_with_a_counter_are_asked_for_only_after_css(name, second):
    kinds = kinds_for(ElementSnapshot(tag="a", name=name), FALLBACK_ORDER)
    assert list(kinds[:2]) == ["test_id", second] and sorted(kinds) == sorted(FALLBACK_ORDER)
