import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.portable.email_codes import likeliest_codes
from engine.portable.email_links import links_containing, links_named, main_links
from engine.portable.emails import read_email
from tests.mail import message

RESET = "https://shop.test/reset/Mg/c3k9x1-5f2a7b90d1e4c8a6/"


def email(*given, **options):
    return read_email(message(*given, **options).as_bytes())


def test_every_encoding_is_read():
    long_link = f"https://shop.test/confirm?token={'a1' * 60}&x=1"
    mail = message("Grüße " * 20, f"Ça va?\n<{long_link}>", From="Bücher <b@x.io>", Cc="BOB@x.io", Bcc="C <c@x.io>")
    mail.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="Vilkår.pdf")
    mail.add_attachment(message("Other", "Not this text"), filename="old.eml")
    found = read_email(mail.as_bytes())

    assert (found.subject, found.sender_name, found.sender) == (("Grüße " * 20).strip(), "Bücher", "b@x.io")
    assert found.recipients == {"ada@example.test", "bob@x.io", "c@x.io"}
    assert found.texts == (f"Ça va?\n<{long_link}>",) and [link.url for link in found.links] == [long_link]
    assert found.attachments == ("Vilkår.pdf", "old.eml")
    assert read_email(mail.as_bytes(), ["Only@x.io"]).recipients == {"only@x.io"}
    raw = "Subject: Blå =?nonsense?q?x?=\nContent-Type: text/plain; charset=nonsense\n\nBlå".encode()
    assert (read_email(raw).subject, read_email(raw).texts) == ("Blå =?nonsense?q?x?=", ("Blå",))


def test_html_is_read_as_it_is_shown():
    found = email(
        text=None,
        html="<title>T</title><style>p{}</style><div style='display: none'><div>Hidden</div>too</div><p>Dear&nbsp;<b>A</b>da"
        "<p><a href='https://x.io/?a=1&amp;b=2'><img alt=Go> on</a> <a href='mailto:a@x.io'>us</a> or https://x.io/b.",
    )
    assert found.texts == ("Dear Ada\nGo on us or https://x.io/b.",)
    assert found.links == (("https://x.io/?a=1&b=2", "Go on"), ("https://x.io/b", "us or"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*message("é", "é", "<a href=http://x>é").as_bytes().split(b" "), b"\n", b"\xff", b"<![", b"=?", b'"']
        )
    )
)
def test_a_broken_message_is_still_read(pieces):
    assert isinstance(read_email(b" ".join(pieces)).subject, str)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Your code is 482913. It expires in 10 minutes.\n© 2026 Shop, 1200 Main St, 94107", ["482913"]),
        ("Order 55512 is paid.\nVerification code: 482 913", ["482913"]),
        ("Your sign-in code is listed below. Please enter it.\n\nBCDF-GHJK\n\nSHOP", ["BCDF-GHJK"]),
        ("Enter this code:\nWDJBMJ", ["WDJBMJ"]),
        ("Use 7391 as your PIN. Call 555-123-4567 or use the promo code SAVE20.", ["7391"]),
        ("Hello\n\n004821\n\nSee https://x.io/123456 before 2026-01-02 at 12:30.", ["004821"]),
        ("Your discount code is SAVE20", ["SAVE20"]),
        ("Your code is 111111. Your backup code is 222222.", ["111111", "222222"]),
        ("We sent a code. It is 55512 or 77123.", ["55512", "77123"]),
        ("The code for your account is 482913", ["482913"]),
        ("There is no code for order 55512", []),
        ("Order 55512 costs $1200. Zip code: 94107", []),
        ("Your code is\nPLEASE ask us for it", []),
    ],
)
def test_a_code_is_found_only_where_it_is_plain(text, codes):
    assert likeliest_codes(email("Shop", text)) == codes


def test_a_link_is_chosen_only_where_it_is_plain():
    footer = "<a href=https://shop.test/>Shop</a><a href=https://shop.test/u/9f8e7d6c5b4a3f2e1d>Unsubscribe</a>"

    def links(html):
        return email(text=None, html=html + footer).links

    reset = links(
        f"<a href={RESET}>Reset password</a> or paste {RESET} <a href=https://shop.test/blog>Our password tips</a>"
    )
    assert main_links(reset) == links_named(reset, "reset  PASSWORD") == links_containing(reset, "/reset") == [RESET]
    assert len(links_named(reset, "password")) == 2 and links_named(reset, "pass") == []
    assert links_containing(reset, "tips") == ["https://shop.test/blog"]
    assert len(main_links(links("<a href=https://x.io/accept>Accept</a><a href=https://x.io/decline>Decline</a>"))) == 2
    assert links_named(email(text=f"To reset it, go to:\n\n{RESET}\n").links, "reset it") == [RESET]
