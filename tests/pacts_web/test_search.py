import re

from bdd.details import Details, change_scenario
from pacts_web.search import SOURCES, search
from tests.pages import PASSWORD, SIGN_IN, url, words


def test_everything_is_found_and_each_hit_leads_to_it(admin_client, project, record):
    scenario = record(SIGN_IN, name="login.py", start="/login").scenarios.get()
    change_scenario(scenario, Details("Log in twice", ["@login"], False), "tester")
    assert search(project, "LOG").keys() == SOURCES.keys()
    page = admin_client.get(url("search", project), {"q": "LOG"})
    assert '<span class="match">Log</span> in twice' in page.text
    for address in set(re.findall(r'<li><a href="([^"]+)"', page.text)):
        path, _, anchor = address.partition("#")
        target = admin_client.get(path)
        assert target.status_code == 200, address
        assert not anchor or f'id="{anchor}"' in target.text, address


def test_a_hit_has_every_word_and_is_of_this_project(admin_client, project, other_project, record):
    record('page.get_by_role("button", name="Größe 保存する 100%").click()' + SIGN_IN)
    record('page.get_by_text("Vault").click()', into=other_project)

    def elements(query):
        return [hit.text for hit in search(project, query).get("elements", [])]

    assert elements("button GRÖSSE") == elements("存す") == elements("%") == ["Größe 保存する 100% button"]
    assert elements("in") == ["Log in button"]
    for query in ("Vault", PASSWORD, "button field", ".*", "  "):
        assert search(project, query) == {}, query
    for query in ("(", "\0", "x" * 5000):
        assert "Search" in words(admin_client.get(url("search", project), {"q": query, "kind": "steps", "page": "9"}))
