"""What a process keeps warm between scenarios."""

import psutil

from engine.browser import contexts, thread
from tests.installation import eventually

FIRST_VISIT = """<p id=seen></p><button data-does="go">Go</button><div id=host></div><script>
seen.textContent = `${localStorage.been ?? "new"} ${document.cookie || "plain"}`;
localStorage.been = "back"; document.cookie = "a=b";
host.attachShadow({mode: "open"}).innerHTML = "<button>Inner</button>";
</script>"""
FLOW = 'expect(page.locator("#seen")).to_have_text("new plain")\npage.get_by_role("button", name="{}").click()'


def spy(monkeypatch, module, name):
    calls, real = [], getattr(module, name)

    async def noted(*arguments, **options):
        calls.append((options, answer := await real(*arguments, **options)))
        return answer

    monkeypatch.setattr(module, name, noted)
    return calls


def test_a_context_opened_ahead_is_as_fresh_as_any_and_none_is_left_over(site, record, run, monkeypatch):
    site.serve("/", FIRST_VISIT)
    for number, name in enumerate(("Go", "Inner", "Go")):
        record(FLOW.format(name), name=f"flow{number}.py")
    opened = spy(monkeypatch, contexts, "_open")

    assert run().state == "passed"

    assert len(opened) == 3
    eventually(lambda: all(fresh.page.is_closed() for _, fresh in opened))


def test_a_spare_that_has_died_is_replaced(site, record, run, monkeypatch):
    site.serve("/", FIRST_VISIT)
    for number in range(2):
        record(FLOW.format("Go"), name=f"flow{number}.py")
    real, opened = contexts._open, []

    async def close_the_second(*arguments):
        opened.append(fresh := await real(*arguments))
        if len(opened) == 2:
            await fresh.page.context.close()
        return fresh

    monkeypatch.setattr(contexts, "_open", close_the_second)
    assert (run().state, site.effects) == ("passed", ["go", "go"])
    assert len(opened) == 3


def test_an_idle_browser_is_closed_and_the_next_run_gets_another(site, record, run, monkeypatch):
    site.serve("/", FIRST_VISIT)
    record(FLOW.format("Go"))
    assert run().state == "passed"
    drivers = [each for each in psutil.Process().children() if "run-driver" in each.cmdline()]
    with monkeypatch.context() as soon:
        soon.setattr(thread, "IDLE_SECONDS", 0.1)
        assert run().state == "passed"
        eventually(lambda: not all(each.is_running() for each in drivers), "the browser's end")
    assert run().state == "passed"
