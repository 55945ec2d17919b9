"""The installed TypeScript client, in Node and in a page on another origin, over a network that
fails. Each script runs with `brett`, a client, and can have the test do things by `act`."""

import functools
import http.server
import json
import os
import threading

import pytest

from support.access import ANN
from support.browser import Browser
from support.cable import Cable
from support.daemon import PATIENCE, Daemon, cpu_seconds, free_port, is_idle, wait_until
from support.packages import run
from support.web import Web

OPENING = "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7".split()
PRELUDE = """
    const { connect, BrettError, v1 } = await import(LIBRARY);
    const retries = [];
    const brett = connect(ADDRESS, { silenceMs: 2000, onRetry: (error) => retries.push(error) });
    const act = async (name, ...values) => {
      const body = JSON.stringify(values);
      await (await fetch(`${SITE}/${name}`, { method: 'POST', body })).text();
    };
    const failure = (promise) => promise.then(() => 'no failure', (error) =>
      error instanceof BrettError ? { ...error, message: error.message } : error.name);
    const next = async (stream) => (await stream.next()).value;
    const all = async (stream) => {
      const items = [];
      for await (const item of stream) items.push(item);
      return items;
    };
"""


class Site(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        values = json.loads(self.rfile.read(int(self.headers["Content-Length"])) or "[]")
        if action := self.server.actions.get(self.path[1:]):
            action(*values)
        self.send_response(200 if action else 502)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def site(node_project):
    handler = functools.partial(Site, directory=node_project / "node_modules/brett/dist")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.origin, server.actions = f"http://127.0.0.1:{server.server_port}", {}
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


@pytest.fixture(params=["node", "page"])
def evaluate(request, site, node_project, program, authority):
    """Runs the body of an async function, and gives what it returns."""
    def result_of(address, script, **values):
        library = "brett" if request.param == "node" else f"{site.origin}/brett.min.js"
        values |= {"LIBRARY": library, "ADDRESS": address, "SITE": site.origin, "OPENING": OPENING}
        constants = "".join(f"const {key} = {json.dumps(value)};" for key, value in values.items())
        call = f"(async () => {{ {constants} {PRELUDE} {script} }})()"
        if request.param == "node":
            return json.loads(run(
                program("node"), "--input-type=module", "-e",
                f"console.log(JSON.stringify(await {call}))", cwd=node_project,
                env={**os.environ, "NODE_EXTRA_CA_CERTS": authority.file("ca.pem")}))
        chromium = request.getfixturevalue("chromium")
        chromium.driver.get(site.origin)
        request.addfinalizer(lambda: chromium.driver.get("about:blank"))
        return json.loads(chromium.script(
            f"return {call}.then(JSON.stringify, (error) => {{ throw new Error(error.stack) }})"))
    result_of.is_in_page = request.param == "page"
    return result_of


@pytest.fixture(scope="module")
def chromium(program):
    browser = Browser(program("chromium"), program("chromedriver"))
    browser.driver.set_script_timeout(PATIENCE)
    # The tests' own CA is in no browser's store.
    browser.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    yield browser
    browser.driver.quit()


@pytest.fixture
def server(tmp_path):
    with Daemon("--threads", "1", store=tmp_path / "games.db",
                listen=f"127.0.0.1:{free_port()}") as running:
        yield running


@pytest.fixture
def gateway(server, site):
    with Web("--server", server.address, "--allow-origin", site.origin, store=None,
             listen=f"127.0.0.1:{free_port()}") as running:
        yield running


@pytest.fixture
def cable(gateway, site):
    with Cable(gateway) as relay:
        site.actions |= {"lose": relay.lose, "cut": relay.cut, "stall": relay.stall}
        yield relay


@pytest.fixture
def js(evaluate, cable):
    return functools.partial(evaluate, f"http://{cable.address}")


@pytest.fixture(params=["stalled", "daemon stopped", pytest.param("cut", marks=pytest.mark.slow),
                        pytest.param("gateway killed", marks=pytest.mark.slow)])
def disturbance(request, server, gateway, cable, site):
    site.actions["disturb"] = {
        "cut": cable.cut, "stalled": cable.stall,
        "gateway killed": lambda: (gateway.kill(), gateway.launch()),
        "daemon stopped": lambda: (server.stop(), server.launch())}[request.param]


def test_every_method_is_offered_and_each_change_has_a_request_id(js):
    missing, extra, with_id, taking_id = js("""
        const rpcs = [v1.RulesService, v1.SuggestionService, v1.GameService]
          .flatMap((service) => service.methods);
        const changes = rpcs.filter((rpc) => rpc.input.field.requestId);
        const ids = new Set();
        const spy = connect(ADDRESS, { fetch: (url, init) => {
          ids.add(JSON.parse(init.body).requestId);
          return fetch(url, init);
        } });
        for (const rpc of changes) await failure(spy[rpc.localName]());
        ids.delete(undefined);
        return [rpcs.filter((rpc) => !brett[rpc.localName]).map((rpc) => rpc.name),
                Object.keys(brett).length - rpcs.length, ids.size, changes.length]""")
    assert not missing and not extra and with_id == taking_id > 0


def test_errors_have_their_reasons(js):
    illegal, misspelt, watch, address, token = js("""
        return [await failure(brett.applyMoves({ moves: ['f5', 'd6', 'a1'] })),
                await failure(brett.suggestMove({ postion: {} })),
                await failure(all(brett.watchGame({ name: 'games/none' }))),
                await failure((async () => connect('localhost:6465'))()),
                await failure((async () => connect(ADDRESS, { token: 'ann secret' }))())]""")
    assert illegal.pop("message").startswith('move 3, "a1", turns no disc')
    assert illegal.items() >= {"code": "INVALID_ARGUMENT", "reason": "ILLEGAL_MOVE",
                               "moveNumber": 3, "legalMoves": "c3 c4 c5 c6 c7".split()}.items()
    assert misspelt["reason"] == "INVALID_BODY" and "postion" in misspelt["message"]
    assert watch["reason"] == "GAME_NOT_FOUND"
    assert address == token == "TypeError"


def test_a_request_may_hold_parts_of_replies(js):
    assert js("""
        const first = await brett.createGame({ game: {
          position: { moves: ['f5'] }, timeControl: { initial: '90.5s' } } });
        const { position, timeControl } = first;
        const second = await brett.createGame({ game: {
          position: { ...position, moves: [...position.moves, 'd6'] },
          timeControl: { perMove: timeControl.initial } } });
        return [second.position.moves, second.timeControl.perMove.nanos]""") == [OPENING[:2], 5e8]


def test_tls_and_tokens(evaluate, site, authority, tokens):
    with Web(*authority.serving, "--tokens", tokens, "--allow-origin", site.origin) as web:
        assert evaluate(f"https://{web.address}", """
            const ann = connect(ADDRESS, { token: TOKEN });
            const { name } = await ann.createGame();
            const [{ seatName }] = (await ann.shareGame({ name, colour: 'black' })).seats;
            await brett.applyMove({ name: seatName, move: 'f5' });
            const watch = ann.watchGame({ name });
            const { position } = await next(watch);
            await watch.return();
            const stranger = connect(ADDRESS, { token: 'x'.repeat(20) });
            return [position.moves, (await failure(brett.getGame({ name }))).reason,
                    (await failure(all(stranger.watchGame({ name })))).reason]""",
                        TOKEN=ANN) == [["f5"], "NO_TOKEN", "UNKNOWN_TOKEN"]


def test_a_site_that_is_not_allowed_is_told_so(evaluate, web):
    error = evaluate(f"http://{web.address}",
                     "return failure(connect(ADDRESS, { retryForMs: 0 }).listGameTypes())")
    assert "--allow-origin" in error["message"] if evaluate.is_in_page else error == "no failure"


def test_a_change_whose_reply_is_lost_happens_once(js, cable, server):
    assert js("""
        const once = async (call, request) => {
          await act('lose', 'marker');
          return call(request);
        };
        const labels = { marker: '' };
        const { name } = await once(brett.createGame, { game: { labels } });
        for (const move of OPENING.slice(0, 3)) await once(brett.applyMove, { name, move });
        await once(brett.undoMove, { name });
        const { position } = await once(brett.resignGame, { name });
        const series = await once(brett.createSeries, { series: { labels, roundCount: 2 } });
        await once(brett.startRound, { name: series.name });
        // Chromium would itself repeat a request whose connection was cut, and hide the loss.
        let count = 0;
        await connect(ADDRESS, { fetch: (url, init) => fetch(url, init).then(
          (reply) => count++ ? reply : Promise.reject(new Error())) }).deleteGame({ name });
        return [position.moves, (await failure(brett.deleteGame({ name }))).reason]
        """) == [[*OPENING[:2], "resign:black"], "GAME_NOT_FOUND"]
    assert cable.loss_count == 8 and len(server.ListGames().games) == 1
    assert [len(series.rounds) for series in server.ListSeries().series] == [1]


def test_watches_reopen_and_miss_nothing(js, disturbance, server, site):
    played, deleted = server.CreateGame().name, server.CreateGame().name
    site.actions["change"] = lambda: (server.ApplyMove(name=played, move="f5"),
                                      server.DeleteGame(name=deleted))
    assert js("""
        const one = brett.watchGame({ name: PLAYED });
        const many = brett.watchGames({ withRemovals: true });
        await next(one), await next(many), await next(many);
        await act('disturb');
        await act('change');
        // Only a watch that was resumed, and not begun again, can tell of the deletion.
        const wanted = new Set(['f5', DELETED]);
        const [{ position }] = await Promise.all([next(one), (async () => {
          for await (const { change } of many) {
            wanted.delete(change.case === 'game' ? change.value.position.moves[0] : change.value);
            if (wanted.size === 0) break;
          }
        })()]);
        await brett.resignGame({ name: PLAYED });
        return [position.moves, (await all(one)).map((game) => game.state.outcome.reason)]
        """, PLAYED=played, DELETED=deleted) == [["f5"], ["resignation"]]


def test_a_watch_with_a_token_of_another_store_begins_again(js, server, daemon):
    daemon.CreateGame()
    token, name = next(daemon.WatchGames()).resume_token, server.CreateGame().name
    assert js("""
        const lobby = brett.watchGames({ resumeToken: TOKEN, withRemovals: true });
        for await (const { change } of brett.watchGames({ resumeToken: TOKEN }))
          return [change.value.name, (await failure(next(lobby))).code]
        """, TOKEN=token) == [name, "OUT_OF_RANGE"]


def test_a_reopened_watch_is_silent_until_the_game_changes(js, server, cable, site):
    name = server.CreateGame().name
    site.actions["await"] = lambda: wait_until(
        lambda: sum(link.has_seen("data: ", 1) for link in cable.links) > 1)
    assert js("""
        const watch = brett.watchGame({ name: NAME });
        await next(watch);
        await act('cut');
        const news = next(watch);
        await act('await');
        await brett.applyMove({ name: NAME, move: 'f5' });
        const { position } = await news;
        await watch.return();
        return position.moves""", NAME=name) == ["f5"]


@pytest.mark.slow
def test_the_heartbeat_keeps_a_quiet_watch_open(js):
    assert js("""
        const onRetry = (error) => retries.push(error);
        const { name } = await brett.createGame();
        const watch = connect(ADDRESS, { silenceMs: 8000, onRetry })
          .watchGame({ name }, { signal: AbortSignal.timeout(12_000) });
        return [await failure(all(watch)), retries.length]""") == ["TimeoutError", 0]


def test_searches_are_done_in_full_after_a_break(js, disturbance, server, site):
    before = cpu_seconds(server.process.pid)
    site.actions["await"] = lambda: wait_until(
        lambda: cpu_seconds(server.process.pid) > before + 0.05)
    reason, depths = js("""
        const search = brett.suggestMove({ limits: { time: '1.5s', noBook: true } });
        const analysis = brett.analyzePosition({ limits: { infinite: true } });
        const depths = [];
        while (depths.length < 6) depths.push((await next(analysis)).depth);
        await act('await');
        await act('disturb');
        const { stopReason } = await search;
        const count = retries.length;
        for await (const { depth } of analysis) {
          depths.push(depth);
          if (retries.length > count) break;
        }
        return [v1.StopReason[stopReason], depths]""")
    assert reason == "TIME" and depths == sorted(depths)


def test_a_review_gives_each_move_once(js, cable):
    assert js("""
        await act('lose', '"number":10');
        const position = { moves: OPENING };
        const parts = await all(brett.reviewGame({ position, limits: { depth: 12 } }));
        return parts.map(({ part }) => part.value.move ?? part.case)""") == [*OPENING, "summary"]
    assert cable.loss_count == 1


def test_a_batch_answers_each_request_once(js, disturbance):
    results = js("""
        function* requests() {
          for (let i = 0; i < 4200; i++) {
            const moves = i % 7 ? OPENING.slice(0, i % 7) : ['a1'];
            yield { position: { moves }, limits: { depth: 1 }, tag: `${i}` };
          }
        }
        const results = [];
        for await (const { index, tag, result } of brett.batchSuggestMoves(requests())) {
          results.push([index, tag, result.case === 'error'
            ? BrettError.of(result.value).reason : v1.StopReason[result.value.stopReason]]);
          if (results.length === 10) await act('disturb');
        }
        return results""")
    assert sorted(results) == [[index, str(index), "DEPTH" if index % 7 else "ILLEGAL_MOVE"]
                               for index in range(4200)]


@pytest.mark.slow
def test_a_batch_waits_for_a_store_that_is_down(evaluate, site, postgres):
    site.actions |= {"crash": postgres.crash, "start": postgres.start}
    with Web("--allow-origin", site.origin, store=postgres.new_database()) as web:
        assert evaluate(f"http://{web.address}", """
            const [limits, { name }] = [{ depth: 1 }, await brett.createGame()];
            await act('crash');
            let started;
            const client = connect(ADDRESS, { onRetry: () => started ??= act('start') });
            const batch = client.batchSuggestMoves([{ gameName: name, limits }, { limits }]);
            const results = await all(batch).finally(() => started ?? act('start'));
            return results.map(({ index, result }) => [index, result.case])
            """) == [[1, "response"], [0, "response"]]


def test_batches_are_split_by_size_and_drawn_as_needed(js):
    suggested, replayed, lengths, too_large = js("""
        function* requests(request) {
          for (const size of [1 << 20, 0, 3 << 19, 1 << 19, 1 << 20, 0]) {
            request.position = { start: 'ø'.repeat(size) };
            yield request;
          }
        }
        function* endless() {
          for (let i = 0; ; i++) yield { moves: OPENING.slice(0, i % 3) };
        }
        const patient = connect(ADDRESS);
        const lengths = [];
        for await (const { result } of patient.batchApplyMoves(endless())) {
          if (lengths.push(result.value.steps.length) === 4200) break;
        }
        const suggest = (many) => all(patient.batchSuggestMoves(many));
        const suggestions = await suggest(requests({ limits: { depth: 1 } }));
        return [suggestions.filter(({ result }) => result.case === 'response').map((r) => r.index),
                (await all(patient.batchApplyMoves(requests({})))).map(({ result }) => result.case),
                lengths, await failure(suggest([{ tag: 'x'.repeat(5 << 20) }]))]
        """)
    assert sorted(suggested) == [1, 5]
    assert replayed == ["error", "response", "error", "error", "error", "response"]
    assert lengths == [number % 3 for number in range(4200)]
    assert too_large["reason"] == "BODY_TOO_LARGE"


def test_a_call_gives_up_but_a_watch_waits(js, gateway, server, site):
    site.actions |= {"stop": gateway.stop, "launch": gateway.launch}
    assert js("""
        await act('stop');
        const hasty = connect(ADDRESS, { retryForMs: 200 });
        const watch = hasty.watchGame({ name: NAME });
        const first = next(watch);
        const codes = [];
        for (let i = 0; i < 3; i++) codes.push((await failure(hasty.listGames())).code);
        codes.push((await failure(connect(SITE, { retryForMs: 200 }).listGames())).code);
        codes.push(await failure(brett.listGames({}, { signal: AbortSignal.timeout(200) })));
        await act('launch');
        codes.push((await first).name === NAME);
        await watch.return();
        return codes""", NAME=server.CreateGame().name) == [
            *["UNAVAILABLE"] * 4, "TimeoutError", True]


def test_a_busy_daemon_is_asked_again(evaluate, site):
    with Web("--max-rate", "10", "--allow-origin", site.origin) as web:
        assert evaluate(f"http://{web.address}", """
            const games = await Promise.all(Array.from({ length: 25 }, () => brett.createGame()));
            return [new Set(games.map(({ name }) => name)).size,
                    retries.some(({ reason }) => reason === 'TOO_MANY_CALLS')]""") == [25, True]


def test_a_search_ends_when_its_caller_leaves(js, server, site):
    site.actions["idle"] = lambda: wait_until(lambda: is_idle(server.process.pid))
    assert js("""
        const limits = { infinite: true };
        for await (const _ of brett.analyzePosition({ limits })) break;
        const signal = AbortSignal.timeout(500);
        const error = await failure(brett.suggestMove({ limits }, { signal }));
        await act('idle');
        return error""") == "TimeoutError"
