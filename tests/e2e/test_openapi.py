"""/openapi.json, held against a validator, the protos and the gateway's real replies."""

import json
import subprocess

import pytest

from support import web_clients
from support.api import pb
from support.othello import END8_GAME
from support.web import Web, events, request

METHODS = [method for message in (pb.Board, pb.Game, pb.Limits)
           for service in message.DESCRIPTOR.file.services_by_name.values()
           for method in service.methods]


@pytest.fixture(scope="module")
def document(web):
    return json.load(web.get("/openapi.json"))


@pytest.fixture
def validate(program):
    program("npm")
    web_clients.install()
    return lambda document, samples=(): subprocess.run(
        ["node", web_clients.FOLDER / "check_openapi.js"], capture_output=True, text=True,
        input=json.dumps({"document": document, "samples": samples}))


def name_in(content):
    [media] = content["content"].values()
    return media["schema"]["$ref"].rpartition("/")[2]


def test_it_needs_no_token(tokens, document):
    with Web("--tokens", tokens) as web:
        assert json.load(web.get("/openapi.json")) == document


def test_it_is_valid_and_real_messages_fit_it(web, document, validate):
    samples = []

    def call(method, **body):
        operation = document["paths"][f"/brett.v1.{method}"]["post"]
        with web.open(method, body) as reply:
            is_stream = reply.headers["Content-Type"] == "text/event-stream"
            replies = ([data for kind, data in events(reply) if kind == "message"] if is_stream
                       else [json.load(reply)])
        name = name_in(operation["responses"]["200"]) if reply.status == 200 else "Error"
        samples.append([name_in(operation["requestBody"]), body])
        samples.extend([name, each] for each in replies)
        return replies[-1]

    hatt = {"rules": {"gameType": "hatt", "options": {"players": "2"}}, "moves": ["4", "j1-j5"]}
    call("RulesService/ListGameTypes")
    call("RulesService/GetBoard", position=hatt)
    call("RulesService/ApplyMoves", position=hatt, allStates=True, allDetails=True)
    call("RulesService/ApplyMoves", moves=["a1"])
    call("SuggestionService/SuggestMove", limits={"time": "0.01s", "nodeCount": "99"}, seed="1")
    call("SuggestionService/ReviewGame", position={"moves": END8_GAME[:4]}, limits={"depth": 1})
    game = call("GameService/CreateGame", game={"timeControl": {"initial": "600s"}})
    call("GameService/DeleteGame", name=game["name"])
    call("GameService/CreateSeries", series={"roundCount": 2, "labels": {"a": "b"}})
    wrong = [["Limits", {"depth": "deep"}], ["Limits", {"dpeth": 1}], ["Limits", {"time": 1}]]
    result = validate(document, samples + wrong)
    assert result.returncode == 0, result.stderr
    faults = json.loads(result.stdout)
    assert faults[:len(samples)] == [None] * len(samples) and all(faults[len(samples):])
    assert validate({**document, "paths": {"/": {"get": {}}}}).returncode != 0


def test_it_has_every_method_and_field_with_its_comment(document):
    for method in METHODS:
        route = document["paths"][f"/{method.containing_service.full_name}/{method.name}"]
        assert set(route) == ({"get", "post"} if method.name.startswith("Watch") else {"post"})
        assert route["post"]["description"]
        assert name_in(route["post"]["responses"]["200"]) == method.output_type.name
    schemas = document["components"]["schemas"]
    for file in {message.DESCRIPTOR.file for message in (pb.Board, pb.Game, pb.Limits, pb.Error,
                                                         pb.State)}:
        for name, message in file.message_types_by_name.items():
            properties = schemas[name]["properties"]
            assert list(properties) == [field.json_name for field in message.fields]
            assert all(each["description"] for each in [schemas[name], *properties.values()])
    assert schemas["Window"]["properties"]["lower"]["description"] == "Less than `upper`."
    assert schemas["Game"]["properties"]["etag"]["readOnly"]


def test_every_route_in_it_exists(web, document):
    for path, route in document["paths"].items():
        for verb in set(route) & {"get", "post"}:
            # The body and the query are bad, so that nothing is made and no stream begins.
            body = "{" if verb == "post" else None
            with request(web.address, verb.upper(), path + "?frob", body) as reply:
                assert reply.status in (200, 400), path
