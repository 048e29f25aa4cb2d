"""Schemathesis against the OpenAPI document: no 500, and no answer that it does not describe.

Each generated request is aimed at real rows and then undone. Under WSGI a stream answers with its
first events and ends. FUZZ_EXAMPLES sets how many requests each operation gets.
"""

import json
import os
import re

import pytest
import schemathesis
from django.core.management import call_command
from django.test.client import ClientHandler
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.config.routes.expectations import EXPECTED
from tests.config.routes.scenes import set_scenes, undone

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 6))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


@pytest.fixture
def schema(db, settings):
    settings.SENDS_MAIL = True
    handler = ClientHandler()  # which, unlike the usual one, leaves the test's transaction open

    def application(environ, start_response):
        environ.pop("HTTP_ACCEPT_ENCODING", None)  # under WSGI it asks for gzip but cannot read it
        answer = handler(environ)
        start_response(f"{answer.status_code} {answer.reason_phrase}", list(answer.items()))
        return [answer.content]

    return schemathesis.openapi.from_wsgi("/api/v1/schema/", application)


def test_the_document_is_valid_and_made_without_a_warning():
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", os.devnull)


def with_real_ids(value, ids, rng):
    if isinstance(value, dict):
        return {name: with_real_ids(inner, ids, rng) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, ids, rng) for inner in value]
    return str(rng.choice(ids)) if isinstance(value, str) and UUID.fullmatch(value) else value


def aim(case, scene, good_body, rng):
    """Mix what was generated with a request that works, so that it gets past the first checks."""
    for name in case.path_parameters or {}:
        if rng.random() < 0.9:
            case.path_parameters[name] = str(getattr(scene, name))
    if isinstance(case.body, dict):
        ids = [scene.ada, scene.spare, scene.bot, *getattr(scene, "entries", [])]
        kept = {name: value for name, value in good_body.items() if rng.random() < 0.6}
        case.body = with_real_ids(case.body, ids, rng) | kept


def fuzz(operation, scene, may, token):
    headers = {"Authorization": f"Bearer {token}"}
    good_body = json.loads(json.dumps(may.body_in(scene), default=str))

    def send(case):
        with undone():
            return case.call_and_validate(headers=headers, checks=CHECKS)

    path = {each.name: str(getattr(scene, each.name)) for each in operation.path_parameters}
    body = {"body": good_body, "media_type": "application/json"} if operation.body else {}
    assert send(operation.Case(path_parameters=path, **body)).status_code < 300

    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(cases, st.randoms(use_true_random=True))
    def send_generated(case, rng):
        aim(case, scene, good_body, rng)
        send(case)

    send_generated()


def test_no_request_gets_an_answer_outside_the_document(cast, schema, subtests):
    scenes = set_scenes(cast)
    operations = [each.ok() for each in schema.get_all_operations()]
    described = {operation.label for operation in operations}
    assert {key for key in EXPECTED if " /api/" in key} - described == {
        "GET /api/v1/schema/",
        "GET /api/v1/docs/",
    }
    for operation in operations:
        may = EXPECTED[operation.label][0]
        actor = cast.organiser if "organiser" in may.allowed(private=False) else cast.ada
        with subtests.test(operation.label):
            fuzz(operation, scenes[may.scene], may, actor.token)
