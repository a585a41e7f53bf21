"""A test's own requests, the responses that its pages get, and mocks of those."""

from collections.abc import Sequence

from engine.actions.control import TEARDOWNS
from engine.actions.portable_steps import portable_action, portable_reading
from engine.model.steps import Step
from engine.portable import api_checks, api_requests, network_mocks

REQUEST_PARTS = [
    portable_action(api_requests.request_header, "the next request has the header {0} set to {1}", fixed=(0,)),
    portable_action(api_requests.request_query, "the next request has the parameter {0} set to {1}", fixed=(0,)),
    portable_action(api_requests.request_form_field, "the next request has the form field {0} set to {1}", fixed=(0,)),
    portable_action(api_requests.request_json, "the next request has the JSON body {0}"),
    portable_action(api_requests.request_text, "the next request has the body {0}"),
    portable_action(api_requests.request_login, "the next request logs in as {0} with the password {1}"),
]
SEND_REQUEST = portable_action(api_requests.send_request, "I send a {0} request to {1}", fixed=(0,))
WAIT_FOR_RESPONSE = portable_action(
    api_requests.wait_for_response, "I wait for the response from {0}", awaits=True, takes_event=True, patterns=(0,)
)
RESPONSE_STEPS = [
    *(
        portable_action(function, phrase, patterns=(0,))
        for function, phrase in (
            (api_checks.response_status, "the response status should be {0}"),
            (api_checks.response_body_equals, "the response body should be {0}"),
            (api_checks.response_body_contains, "the response body should contain {0}"),
        )
    ),
    *(
        portable_action(function, phrase, fixed=(0,), patterns=(1,))
        for function, phrase in (
            (api_checks.response_header_equals, "the response header {0} should be {1}"),
            (api_checks.response_header_contains, "the response header {0} should contain {1}"),
            (api_checks.response_field_equals, "the response field {0} should be {1}"),
            (api_checks.response_field_contains, "the response field {0} should contain {1}"),
        )
    ),
    *(
        portable_action(function, phrase, fixed=(0,), patterns=())
        for function, phrase in (
            (api_checks.response_has_header, "the response should have the header {0}"),
            (api_checks.response_has_field, "the response should have the field {0}"),
            (api_checks.response_field_is_empty, "the response field {0} should be empty"),
            (api_checks.response_field_type, "the response field {0} should be of the type {1}"),
            (api_checks.response_field_number, "the number in the response field {0} should be {1}"),
            (api_checks.response_field_count, "the response field {0} should have {1} items"),
        )
    ),
    *(
        portable_reading(function, phrase)
        for function, phrase in (
            (api_checks.read_response_status, "I remember the response status as {0}"),
            (api_checks.read_response_body, "I remember the response body as {0}"),
            (api_checks.read_response_header, "I remember the response header {0} as {1}"),
            (api_checks.read_response_field, "I remember the response field {0} as {1}"),
        )
    ),
]
MOCKS = [
    portable_action(network_mocks.mock_response, "I answer requests to {0} with {1}", fixed=(0,), patterns=(0,)),
    portable_action(network_mocks.mock_failure, "I make requests to {0} fail", fixed=(0,), patterns=(0,)),
    portable_action(network_mocks.mock_delay, "I delay requests to {0} by {1} ms", fixed=(0,), patterns=(0,)),
]
API_ACTIONS = [
    *REQUEST_PARTS,
    SEND_REQUEST,
    WAIT_FOR_RESPONSE,
    *RESPONSE_STEPS,
    *MOCKS,
    portable_action(network_mocks.stop_mocking, "I stop mocking {0}", fixed=(0,), patterns=(0,)),
    portable_action(network_mocks.stop_all_mocks, "I stop all mocks"),
    portable_action(network_mocks.mock_was_used, "the mock of {0} should have been used", fixed=(0,)),
]
GET_A_RESPONSE = (SEND_REQUEST.name, WAIT_FOR_RESPONSE.name)


def with_status_rules(steps: Sequence[Step]) -> list[Step]:
    """Spell out which requests may be answered with an error.

    That is one whose status a later step checks or remembers, and a teardown's DELETE of what is gone already.
    """
    ruled, latest, is_teardown = list(steps), None, False

    def allow(position: int, option: str) -> None:
        ruled[position] = ruled[position].model_copy(update={"options": {option: True} | ruled[position].options})

    for position, step in enumerate(steps):
        if step.action in TEARDOWNS:
            latest, is_teardown = None, True
        elif step.action in GET_A_RESPONSE:
            latest = position
            if is_teardown and step.action == SEND_REQUEST.name and str(step.values[0]).upper() == "DELETE":
                allow(position, "missing_ok")
        elif step.action in ("response_status", "read_response_status") and latest is not None:
            allow(latest, "any_status")
    return ruled
