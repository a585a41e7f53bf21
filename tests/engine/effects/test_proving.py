"""What proves a control whose words have changed, in a real browser."""

from bdd.models import StepEffect

CLICK = """
page.get_by_role("button", name="Submit").click()
expect(page.get_by_role("status")).to_have_text("Done")
"""
NOISE = """<script>
const track = event => fetch("/collect", {method: "POST", body: JSON.stringify({event, at: Date.now()})});
track("view");
addEventListener("click", event => track(event.target.textContent), true);
setInterval(() => api("POST", "/heartbeat", {id: crypto.randomUUID()}), 150);
</script>"""


def button(words, call):
    return f"""<h1>Report</h1><button onclick="{call}; say('Done')">{words}</button>"""


def real(writes):
    return [each for each in writes if each not in ("POST /collect", "POST /heartbeat")]


def test_noise_neither_proves_nor_spoils_a_heal(site, learn, replay):
    call = "api('PUT', '/reports/8', {state: '%s', csrf: Math.random(), at: new Date()})"
    learn(CLICK, button("Submit", call % "sent") + NOISE)
    assert not any(step.changed for step in replay(button("Submit", call % "sent") + NOISE)[1])

    state, (click, _) = replay(button("Keep", call % "draft") + NOISE)
    assert (state, real(site.writes)) == ("failed", [])
    assert (
        "It would have sent PUT /reports/8 (state=draft). This step used to send PUT /reports/8 (state=sent)."
        in click.error
    )

    state, (click, _) = replay(button("Einreichen", call % "sent") + NOISE)
    assert (state, real(site.writes), click.changed) == ("healed", ["PUT /reports/8"], False)


def test_a_heartbeat_that_first_comes_during_a_trial_does_not_spoil_it(site, learn, replay):
    learn(CLICK, button("Submit", "api('PUT', '/reports/8')"))
    beating = "<script>setInterval(() => window.pressed && api('POST', '/heartbeat'), 40)</script>"
    state, _ = replay(button("Hand in", "api('PUT', '/reports/8'); window.pressed = true") + beating)
    assert (state, real(site.writes)) == ("healed", ["PUT /reports/8"])


def test_a_step_that_sent_only_noise_is_not_tried(site, learn, replay):
    learn(CLICK, button("Submit", "0") + NOISE)
    state, (click, _) = replay(button("Withdraw", "fetch('/clicked')") + NOISE)
    assert (state, click.heal.is_proposal, "/clicked" in site.reads) == ("failed", True, False)


def test_another_record_is_not_written_to(site, learn, replay):
    learn(CLICK, button("Submit", "api('PUT', '/reports/8')"))
    state, (click, _) = replay(button("Hand in", "api('PUT', '/reports/9')"))
    assert (state, site.writes) == ("failed", [])
    assert "It would have sent PUT /reports/9." in click.error


def test_a_control_that_sends_nothing_is_not_healed_to(site, learn, replay):
    learn(CLICK, button("Submit", "api('PUT', '/reports/8')"))
    state, (click, _) = replay(button("Hand in", "0"))
    assert state == "failed" and "It did not send PUT /reports/8" in click.error


def test_the_same_words_pass_through_another_api_but_not_with_another_action(site, learn, replay):
    learn(CLICK, button("Submit", "api('PATCH', '/boards/6')"))
    link = """<h1>Report</h1><a href=# onclick="%s; say('Done')">Submit</a>"""

    state, (click, _) = replay(link % "api('DELETE', '/boards/6')")
    assert (state, site.writes) == ("failed", [])
    assert "It would have sent DELETE /boards/6. This step used to send PATCH /boards/6." in click.error

    state, (click, _) = replay(link % "api('POST', '/rpc/queue/join')")
    assert (state, site.writes, click.changed) == ("healed", ["POST /rpc/queue/join"], True)


def test_a_read_is_held_where_it_is_the_whole_effect(site, learn, replay):
    learn(CLICK, button("Submit", "fetch('/users/6/promote')"))
    state, _ = replay(button("Degradieren", "fetch('/users/6/demote')"))
    assert (state, "/users/6/demote" in site.reads) == ("failed", False)
    state, _ = replay(button("Befördern", "fetch('/users/6/promote')"))
    assert (state, site.reads.count("/users/6/promote")) == ("healed", 1)


def test_a_read_is_held_until_the_write_comes_unless_the_step_used_to_make_it(site, learn, replay):
    checked_write = "fetch('/check').then(() => api('PUT', '/reports/8'))"
    learn(CLICK, button("Submit", checked_write))
    state, _ = replay(button("Verwerfen", "fetch('/reports/8/discard')"))
    assert (state, "/reports/8/discard" in site.reads) == ("failed", False)
    assert (replay(button("Einreichen", checked_write))[0], site.writes) == ("healed", ["PUT /reports/8"])


def test_the_other_state_of_a_toggle_is_not_tried(site, learn, replay):
    toggle = "api('POST', '/toggle'); this.textContent = this.textContent == 'Submit' ? 'Recall' : 'Submit'"
    learn(CLICK, button("Submit", toggle))
    assert (replay(button("Recall", toggle))[0], site.writes) == ("failed", [])


def test_a_menu_that_is_opened_to_look_sends_nothing_to_where_the_page_sends_everything(site, learn, replay):
    loading = "<script>api('POST', '/rpc', {do: 'load'})</script>"
    learn(CLICK, button("Submit", "0") + loading)
    opener = """<button aria-controls=more aria-expanded=false onclick="api('POST', '/rpc', {do: 'wipe'});
    more.hidden = false">More</button><div id=more hidden><button onclick="say('Done')">Submit</button></div>"""
    state, _ = replay(f"<h1>Report</h1>{opener}{loading}", timeout=8)
    assert (state, site.writes) == ("healed", ["POST /rpc"])


def test_a_link_is_judged_by_its_address_before_it_is_followed(site, learn, replay):
    site.serve("/checkout", "<h1>Pay</h1>")
    flow = 'page.get_by_role("link", name="Order").click()\nexpect(page.get_by_role("heading")).to_have_text("Pay")'
    learn(flow, "<h2>Basket</h2><a href=/checkout>Order</a>")
    state, _ = replay("<h2>Basket</h2><a href=/empty>Start again</a>")
    assert (state, "/empty" in site.reads) == ("failed", False)
    state, (click, _) = replay("<h2>Basket</h2><a href=/checkout>Zur Kasse</a>")
    assert state == "healed" and "links to the address" in click.heal.proof


FORM = """<h1>Quote</h1><form onsubmit="api('POST', '/quotes', values(this)); say('Done'); return false">
<label>To <input name=to></label><label>%s <input name=%s></label><button>Send</button></form>"""
FILL = """
page.get_by_label("Cc address").fill("boss@example.com")
page.get_by_role("button", name="Send").click()
expect(page.get_by_role("status")).to_have_text("Done")
"""


def test_a_reworded_field_is_proved_by_the_write_that_carries_its_value(site, learn, replay):
    learn(FILL, FORM % ("Cc address", "cc"))

    state, (fill, click, _) = replay(FORM % ("Replies go back via", "replyto"))
    assert (state, site.writes, fill.heal.is_proposal) == ("failed", [], True)
    assert "replyto" in click.error and "replyto" in fill.heal.doubt and "boss@" not in click.error

    state, (fill, _, _) = replay(FORM % ("Kopie an", "cc"))
    assert (state, site.writes, fill.heal.is_proposal) == ("healed", ["POST /quotes"], False)
    assert "POST /quotes" in fill.heal.proof


def test_a_write_that_proves_a_field_may_have_gained_others_and_is_then_changed(site, learn, replay):
    learn(FILL, FORM % ("Cc address", "cc"))
    state, (_, click, _) = replay(FORM.replace("values(this)", "{...values(this), format: 'pdf'}") % ("Kopie an", "cc"))
    assert (state, site.writes, click.changed) == ("healed", ["POST /quotes"], True)


def test_a_secret_is_not_typed_into_a_field_that_is_only_tried(site, learn, replay, monkeypatch):
    monkeypatch.setenv("API_KEY", "kq7-Zr41-mmx9")
    learn(FILL.replace('"boss@example.com"', 'os.environ["API_KEY"]'), FORM % ("Cc address", "cc"))
    suggesting = FORM % ("Look for", """q oninput="fetch('/suggest?' + value)" """)
    state, (fill, _, _) = replay(suggesting)
    assert (state, fill.status) == ("failed", "failed")
    assert not any("suggest" in path for path in site.reads)


BOARD = """<h1>Board</h1><button onclick="document.querySelector('dialog').showModal()">%s</button>
<dialog><h2>%s</h2><button onclick="api('%s', '/boards/6'); say('Done'); parentNode.close()">Confirm</button></dialog>"""
OPEN = """
page.get_by_role("button", name="Close board").click()
page.get_by_role("button", name="Confirm").click()
expect(page.get_by_role("status")).to_have_text("Done")
"""


def test_a_click_that_only_opens_something_is_proved_by_what_follows(site, learn, replay):
    learn(OPEN, BOARD % ("Close board", "Archive it?", "PATCH"))

    state, (opener, confirm, _) = replay(BOARD % ("Wipe", "Erase it?", "DELETE"))
    assert (state, site.writes, opener.heal.is_proposal) == ("failed", [], True)
    assert "It would have sent DELETE /boards/6." in confirm.error

    state, (opener, _, _) = replay(BOARD % ("Put away", "Archive it?", "PATCH"))
    assert (state, site.writes, opener.heal.is_proposal) == ("healed", ["PATCH /boards/6"], False)


def test_a_reworded_command_is_found_in_a_menu(site, learn, replay):
    learn(CLICK, button("Submit", "api('PUT', '/reports/8')"))
    item = """<div role=menuitem onclick="api('PUT', '/reports/8'); say('Done')">Hand in</div>"""
    menu = f"""<h1>Report</h1><button onclick="box.innerHTML = box.innerHTML ? '' : items.innerHTML">⋯</button>
    <div id=box role=menu></div><template id=items>{item}</template>"""
    state, (click, _) = replay(menu)
    assert (state, site.writes) == ("healed", ["PUT /reports/8"])
    assert click.heal.new_route.reveal


def test_a_click_that_ticks_the_same_boxes_is_proved_by_the_next_write(site, learn, replay):
    page = """<h1>Bill</h1><form onsubmit="api('POST', '/bills', values(this)); say('Done'); return false">
    <a href=# onclick="%s">%s</a><label><input type=checkbox name=ana checked>Ana</label>
    <label><input type=checkbox name=bo checked>Bo</label><button>Submit</button></form>"""
    untick = "document.querySelectorAll('input').forEach(box => box.checked = false)"
    learn('page.get_by_role("link", name="Untick all").click()' + CLICK, page % (untick, "Untick all"))
    assert (replay(page % ("0", "Everyone"))[0], site.writes) == ("failed", [])
    assert (replay(page % (untick, "Nobody"))[0], site.writes) == ("healed", ["POST /bills"])


def test_a_row_whose_button_now_writes_to_another_record_is_changed(learn, replay):
    row = """<tr><td>%s<td><button onclick="api('DELETE', '/badges/%s'); say('Done')">Revoke</button>"""
    flow = CLICK.replace('get_by_role("button", name="Submit")', 'get_by_role("row", name="Ana").get_by_role("button")')
    learn(flow, f"<table>{row % ('Ana', 1)}{row % ('Bo', 2)}</table>")
    state, (click, _) = replay(f"<table>{row % ('Ana', 2)}{row % ('Bo', 3)}</table>")
    assert (state, click.changed) == ("passed", True)


def test_no_trial_is_made_where_heals_must_be_approved_first(project, site, learn, replay):
    learn(CLICK, button("Submit", "api('PUT', '/reports/8')"))
    project.overrides = {"use_heals_unreviewed": False}
    project.save()
    state, _ = replay(button("Hand in", "api('PUT', '/reports/8')"))
    assert (state, site.writes) == ("failed", [])


def test_an_effect_holds_nothing_that_was_typed_or_is_secret(site, learn, monkeypatch):
    monkeypatch.setenv("PASSWORD", "kq7-Zr41-mmx9")
    send = "api('POST', '/login?hint=' + p.value, {user: u.value, basic: btoa(p.value), session: 'f3A9zK01qLmN77xPb2'})"
    page = f"""<input id=u aria-label=User><input id=p type=password aria-label=Password>
    <button onclick="{send}; say('Done'); document.body.append(u.value + ' ' + p.value)">Submit</button>"""
    typing = 'page.get_by_label("User").fill("marlow")\npage.get_by_label("Password").fill(os.environ["PASSWORD"])'
    learn(typing + CLICK, page)
    stored = str(list(StepEffect.unscoped.values()))
    assert "/login" in stored
    assert not any(text in stored for text in ("marlow", "kq7-Zr41", "a3E3LVpy", "f3A9zK01"))


def test_a_wrong_field_that_saves_itself_late_is_not_released_with_the_next_write(site, learn, replay):
    page = """<h1>Quote</h1><label>%s <input oninput="setTimeout(() => api('PUT', '/draft', {%s: value}), %s)"></label>
    <button onclick="api('POST', '/send'); say('Done')">Send</button>"""
    learn(
        FILL.replace('page.get_by_role("button"', 'page.wait_for_timeout(200)\npage.get_by_role("button"'),
        page % ("Cc address", "cc", 0),
    )
    slow = (page % ("Replies go back via", "replyto", 0)).replace("oninput", "onblur")
    assert (replay(slow)[0], site.writes) == ("failed", [])


def test_a_record_that_the_test_makes_may_be_new_but_not_an_older_one(site, learn, replay):
    page = """<h1>Plants</h1><button onclick="api('POST', '/plants')">Add</button>
    <button onclick="api('POST', '/plants/%s/archive'); say('Done')">%s</button>"""
    learn('page.get_by_role("button", name="Add").click()' + CLICK, page % (101, "Submit"))
    assert not any(step.changed for step in replay(page % (102, "Submit"))[1])
    for older in (1, 101):
        assert (replay(page % (older, "Put away"))[0], site.writes) == ("failed", ["POST /plants"])
    state, (_, click, _) = replay(page % (104, "Put away"))
    assert state == "healed" and "POST /plants/104/archive" in click.heal.proof


def test_a_write_to_another_record_is_changed_after_a_login_too(learn, replay):
    page = """<h1>Fern</h1><button onclick="api('POST', '/api/login')">Enter</button>
    <button onclick="api('POST', '/api/plants/%s/water'); say('Done')">Submit</button>"""
    learn('page.get_by_role("button", name="Enter").click()' + CLICK, page % 1)
    assert [step.changed for step in replay(page % 2)[1]] == [False, True, False]


def test_a_row_that_the_test_has_just_made_has_a_new_id_and_no_change(site, learn, replay):
    page = """<h1>Jobs</h1><label>Title <input></label><button onclick="made.hidden = false;
    api('POST', '/add', {title: document.querySelector('input').value})">Add</button><table><tr><td>Paint fence<td>Open
    <tr id=made hidden><td>Mow lawn<td><button onclick="api('POST', '/del/%d')">Remove</button></table>"""
    flow = """
    page.get_by_label("Title").fill("Mow lawn")
    page.get_by_role("button", name="Add").click()
    page.get_by_role("button", name="Remove").click()
    """
    learn(flow, page % 3)
    state, steps = replay(page % 5)
    assert (state, site.writes[-1], [step.changed for step in steps]) == ("passed", "POST /del/5", [False] * 3)
