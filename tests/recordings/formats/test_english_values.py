"""Sentences about generated values, dates, calculations and columns."""

import pytest

from engine.actions.phrases import phrase
from recordings.formats import parse

START = "Go to /\nRemember the Total as before\nRemember tomorrow as due\nType 3 into Quantity\n"
ANY = 'in the format "YYYY-MM-DD" as'
SUM = 'I remember "${before}" plus "40" as "calculated_sum"; the "Total" element should equal the number "${calculated_sum}"'
READ = {
    "Generate a random company name as company": 'I generate a realistic "company" as "company"',
    "Let pin be a random 6-digit number": 'I generate a unique "number" as "pin" (length: 6)',
    "Generate a number between 1 and 9 called n": 'I generate a number from "1" to "9" as "n"',
    "Generate a unique tag as tag and type it into Name": (
        'I generate a unique "word" as "tag"; I enter "${tag}" into the "Name" field'
    ),
    "Enter a unique email\nI should see the same email": (
        'I generate a unique "email" as "generated_email"; I enter "${generated_email}" into the "email" field; '
        'I should see the "${generated_email}" text'
    ),
    "Set Start to 2 weeks from now": (
        f'I remember the date "today + 2 weeks" {ANY} "today_plus_2_weeks"; '
        'I enter the date "${today_plus_2_weeks}" into the "Start" field'
    ),
    "Type yesterday's date into Start in the format DD/MM/YYYY": (
        'I remember the date "today - 1 day" in the format "DD/MM/YYYY" as "yesterday"; '
        'I enter "${yesterday}" into the "Start" field'
    ),
    "Remember the last day of next month as end": (
        f'I remember the date "today + 1 month, last day of the month" {ANY} "end"'
    ),
    "The row for Rent should contain ${due}": 'the "Rent" row should show the date "${due}"',
    "I should see today's date": f'I remember the date "today" {ANY} "today"; the page should show the date "${{today}}"',
    "The Total should be ${before} + 40": SUM,
    "The Total should have gone up by 40": SUM,
    "Verify that the Total is 40 more than it was": SUM,
    "Calculate (${before} - 1) * 1.075 as gross": (
        'I remember "${before}" minus "1" as "calculated_difference"; '
        'I remember "${calculated_difference}" times "1.0750" as "gross"'
    ),
    "The Total should not exceed 1,000": 'the "Total" element should not be greater than "1000"',
    "The Quantity should be 2 or more": 'the "Quantity" field should be at least "2"',
    "${before} should be within 0.5 of 7": 'the value "${before}" should equal the number "7" (tolerance: 0.5)',
    "The Amount column should add up to the Total": 'the "Total" element should be the sum of the column "Amount"',
    "The Orders table is sorted by Due, newest first": 'the column "Due" should be in "descending" order (table: "Orders")',
    "The Name column should have three values": 'the column "Name" should have "3" values',
    "There should be ${before} + 1 rows": (
        'I remember "${before}" plus "1" as "calculated_sum"; the "" row should appear "${calculated_sum}" times'
    ),
}
LITERAL = {
    "Type Today into Name": ["fill"],
    'Type "a unique word" into Name': ["fill"],
    "Click Next month": ["click"],
    "I should see 3 days ago": ["to_be_visible"],
    "The Status should be Under review": ["to_have_text"],
    "The Size should be 2 x 4": ["to_have_text"],
    "Remember the Price as price\nThe Price should be ${price}": ["inner_text", "to_have_text"],
}
REFUSED = {
    "Generate a widget as w": "Say what to generate",
    "The Due date should be after today": "needs a format",
    "Type today + a while into Start": "Write a date as",
    "The Total should be about 100": "Say how close",
    "The Total should be the sum of all amounts": "Name the column",
    "The list should be sorted": "Name the column",
    "The Balance should have increased by 5": "Say what to compare it with",
}


def read(sentences):
    test = parse("a.txt", (START + sentences).encode()).tests[0]
    return [action.step for action in test.actions if action.line > 4], " ".join(each.message for each in test.problems)


def test_sentences_are_read():
    assert {sentence: "; ".join(map(phrase, read(sentence)[0])) for sentence in READ} == READ


def test_words_that_a_page_may_say_stay_words():
    assert {sentence: [step.action for step in read(sentence)[0]] for sentence in LITERAL} == LITERAL


def test_a_date_in_a_mail_needs_a_format():
    check = "Wait for an email to ada@example.test\nThe email should contain today's date"
    assert "needs a format" in read(check)[1]
    assert not read(f"{check} as DD.MM.YYYY")[1]


@pytest.mark.parametrize("sentence", REFUSED)
def test_what_is_unclear_offers_the_nearest_form(sentence):
    steps, problem = read(sentence)
    assert not steps and REFUSED[sentence] in problem
