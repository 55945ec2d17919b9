from support.othello import WIPE


def new_series(daemon, round_count=2, participants=("ann", "bob"), **fields):
    seats = [{"participant": name} for name in participants]
    return daemon.CreateSeries(series={"round_count": round_count, "seats": seats, **fields})


def totals(series):
    return {total.participant: total.points for total in series.totals}


def play_wipe_out(daemon, series):
    game = daemon.StartRound(name=series.name)
    for move in WIPE:
        game = daemon.ApplyMove(name=game.name, move=move)
    return game


def test_discs_are_summed_across_colours_and_the_highest_total_wins(daemon, refused):
    series = new_series(daemon, 3)
    assert series.rules.options["empties"] == "nobody"
    first, second = play_wipe_out(daemon, series), play_wipe_out(daemon, series)
    assert [[seat.participant for seat in game.seats] for game in (first, second)] == [
        ["ann", "bob"], ["bob", "ann"]]
    third = daemon.StartRound(name=series.name)
    midway = daemon.GetSeries(name=series.name)
    assert (totals(midway), midway.winners) == ({"ann": 13, "bob": 13}, [])
    assert [each.HasField("outcome") for each in midway.rounds] == [True, True, False]

    daemon.ResignGame(name=third.name, player="black")
    end = daemon.GetSeries(name=series.name)
    assert (totals(end), end.winners) == ({"ann": 13, "bob": 77}, ["bob"])
    refused("FAILED_PRECONDITION", "all 3 rounds", daemon.StartRound, name=series.name)


def test_scoring_by_wins_may_end_in_a_tie(daemon):
    series = new_series(daemon, scoring="SCORING_WINS")
    for _ in range(2):
        play_wipe_out(daemon, series)
    end = daemon.GetSeries(name=series.name)
    assert (totals(end), end.winners) == ({"ann": 1, "bob": 1}, ["ann", "bob"])


def test_under_a_series_rules_the_ai_prefers_more_discs_to_a_wipe_out(daemon):
    start = "XX-XXXXX-X-X-OXXXXXX--XXXXXOXXXXXXXX-XXXXXXXXXXXXX--XX-XXXXXXXXX X"
    choices = [daemon.SuggestMove(position={"start": start, "rules": rules})
               for rules in ({}, new_series(daemon).rules)]
    assert [(each.candidates[0].move, each.candidates[0].score) for each in choices] == [
        ("e3", 64), ("e2", 61)]


def test_a_finished_round_is_final(daemon, refused):
    series = new_series(daemon)
    game = play_wipe_out(daemon, series)
    assert game.series_name == series.name
    refused("FAILED_PRECONDITION", "is final", daemon.UndoMove, name=game.name)
    refused("FAILED_PRECONDITION", series.name, daemon.DeleteGame, name=game.name)
    daemon.DeleteSeries(name=series.name)
    refused("NOT_FOUND", game.name, daemon.GetGame, name=game.name)
    assert refused("NOT_FOUND", "no series", daemon.GetSeries,
                   name=series.name).reason == "SERIES_NOT_FOUND"


def test_one_round_at_a_time_and_a_retry_begins_none(daemon, refused):
    series = new_series(daemon)
    request = {"name": series.name, "etag": series.etag, "request_id": "1"}
    assert daemon.StartRound(**request) == daemon.StartRound(**request)
    refused("FAILED_PRECONDITION", "is not over", daemon.StartRound, name=series.name)
    refused("ABORTED", "has changed", daemon.DeleteSeries, name=series.name, etag=series.etag)
    assert series.name in [each.name for each in daemon.ListSeries(page_size=500).series]


def test_hatt_is_scored_by_wins_and_its_seats_go_round(daemon):
    series = new_series(daemon, 3, "abc", rules={"game_type": "hatt", "options": {"players": "3"}})
    for _ in range(3):
        game = daemon.StartRound(name=series.name)
        assert game.roll_off
        for colour in ("red", "blue"):
            daemon.ResignGame(name=game.name, player=colour)
    assert totals(daemon.GetSeries(name=series.name)) == {"a": 1, "b": 1, "c": 1}


def test_a_bad_series_is_named(daemon, refused):
    for fields, words in [
        ({"round_count": 0}, "round_count"), ({"participants": "aa"}, "two seats"),
        ({"rules": {"options": {"empties": "winner"}}}, "needs empties=nobody"),
        ({"rules": {"game_type": "hatt"}, "scoring": "SCORING_COUNT"}, "by wins only"),
    ]:
        refused("INVALID_ARGUMENT", words, lambda: new_series(daemon, **fields))
