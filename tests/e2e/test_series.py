from support.othello import WIPE


def new_series(host, round_count=2, participants=("ann", "bob"), **fields):
    seats = [{"participant": name} for name in participants]
    return host.CreateSeries(series={"round_count": round_count, "seats": seats, **fields})


def totals(series):
    return {total.participant: total.points for total in series.totals}


def play_wipe_out(host, series):
    game = host.StartRound(name=series.name)
    for move in WIPE:
        game = host.ApplyMove(name=game.name, move=move)
    return game


def test_discs_are_summed_across_colours_and_the_highest_total_wins(host, refused):
    series = new_series(host, 3)
    assert series.rules.options["empties"] == "nobody"
    first, second = play_wipe_out(host, series), play_wipe_out(host, series)
    assert [[seat.participant for seat in game.seats] for game in (first, second)] == [
        ["ann", "bob"], ["bob", "ann"]]
    third = host.StartRound(name=series.name)
    midway = host.GetSeries(name=series.name)
    assert (totals(midway), midway.winners) == ({"ann": 13, "bob": 13}, [])
    assert [each.HasField("outcome") for each in midway.rounds] == [True, True, False]

    host.ResignGame(name=third.name, player="black")
    end = host.GetSeries(name=series.name)
    assert (totals(end), end.winners) == ({"ann": 13, "bob": 77}, ["bob"])
    refused("FAILED_PRECONDITION", "all 3 rounds", host.StartRound, name=series.name)


def test_scoring_by_wins_may_end_in_a_tie(host):
    series = new_series(host, scoring="SCORING_WINS")
    for _ in range(2):
        play_wipe_out(host, series)
    end = host.GetSeries(name=series.name)
    assert (totals(end), end.winners) == ({"ann": 1, "bob": 1}, ["ann", "bob"])


def test_under_a_series_rules_the_ai_prefers_more_discs_to_a_wipe_out(host):
    start = "XX-XXXXX-X-X-OXXXXXX--XXXXXOXXXXXXXX-XXXXXXXXXXXXX--XX-XXXXXXXXX X"
    choices = [host.SuggestMove(position={"start": start, "rules": rules})
               for rules in ({}, new_series(host).rules)]
    assert [(each.candidates[0].move, each.candidates[0].score) for each in choices] == [
        ("e3", 64), ("e2", 61)]


def test_a_finished_round_is_final(host, refused):
    series = new_series(host)
    game = play_wipe_out(host, series)
    assert game.series_name == series.name
    refused("FAILED_PRECONDITION", "is final", host.UndoMove, name=game.name)
    refused("FAILED_PRECONDITION", series.name, host.DeleteGame, name=game.name)
    host.DeleteSeries(name=series.name)
    refused("NOT_FOUND", game.name, host.GetGame, name=game.name)
    assert refused("NOT_FOUND", "no series", host.GetSeries,
                   name=series.name).reason == "SERIES_NOT_FOUND"


def test_one_round_at_a_time_and_a_retry_begins_none(host, refused):
    series = new_series(host)
    request = {"name": series.name, "etag": series.etag, "request_id": "1"}
    assert host.StartRound(**request) == host.StartRound(**request)
    refused("FAILED_PRECONDITION", "is not over", host.StartRound, name=series.name)
    refused("ABORTED", "has changed", host.DeleteSeries, name=series.name, etag=series.etag)
    assert series.name in [each.name for each in host.ListSeries(page_size=500).series]


def test_hatt_is_scored_by_wins_and_its_seats_go_round(host):
    series = new_series(host, 3, "abc", rules={"game_type": "hatt", "options": {"players": "3"}})
    for _ in range(3):
        game = host.StartRound(name=series.name)
        assert game.roll_off
        for colour in ("red", "blue"):
            host.ResignGame(name=game.name, player=colour)
    assert totals(host.GetSeries(name=series.name)) == {"a": 1, "b": 1, "c": 1}


def test_a_series_may_give_the_empty_squares_to_the_winner(host):
    series = new_series(host, 1, rules={"options": {"empties": "winner"}})
    play_wipe_out(host, series)
    assert totals(host.GetSeries(name=series.name)) == {"ann": 64, "bob": 0}


def test_a_bad_series_is_named(host, refused):
    for fields, words in [
        ({"round_count": 0}, "round_count"), ({"participants": "aa"}, "two seats"),
        ({"rules": {"game_type": "hatt"}, "scoring": "SCORING_COUNT"}, "by wins only"),
    ]:
        refused("INVALID_ARGUMENT", words, lambda: new_series(host, **fields))
