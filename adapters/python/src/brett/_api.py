"""Every method of the API, with the plan that makes it safe to repeat."""

from brett import _plans as plans
from brett import v1
from brett._methods import Many, Stream, Unary
from brett._plans import Change, Prompt


class Api:
    list_game_types = Unary(v1.ListGameTypesRequest, Prompt[v1.ListGameTypesResponse])
    get_board = Unary(v1.GetBoardRequest, Prompt[v1.Board])
    list_legal_moves = Unary(v1.ListLegalMovesRequest, Prompt[v1.ListLegalMovesResponse])
    apply_moves = Unary(v1.ApplyMovesRequest, Prompt[v1.ApplyMovesResponse])
    batch_apply_moves = Many(v1.ApplyMovesRequest, plans.ReplayBatch)

    suggest_move = Unary(v1.SuggestMoveRequest, plans.Search)
    batch_suggest_moves = Many(v1.SuggestMoveRequest, plans.SuggestionBatch)
    analyze_position = Stream(v1.AnalyzePositionRequest, plans.Search)
    review_game = Stream(v1.ReviewGameRequest, plans.Review)

    create_game = Unary(v1.CreateGameRequest, Change[v1.Game])
    get_game = Unary(v1.GetGameRequest, Prompt[v1.Game])
    list_games = Unary(v1.ListGamesRequest, Prompt[v1.ListGamesResponse])
    delete_game = Unary(v1.DeleteGameRequest, plans.Deletion)
    roll_die = Unary(v1.RollDieRequest, Change[v1.Game])
    apply_move = Unary(v1.ApplyMoveRequest, Change[v1.Game])
    undo_move = Unary(v1.UndoMoveRequest, Change[v1.Game])
    resign_game = Unary(v1.ResignGameRequest, Change[v1.Game])
    share_game = Unary(v1.ShareGameRequest, Prompt[v1.Game])
    watch_game = Stream(v1.WatchGameRequest, plans.GameWatch)
    watch_games = Stream(v1.WatchGamesRequest, plans.GamesWatch)

    create_series = Unary(v1.CreateSeriesRequest, Change[v1.Series])
    get_series = Unary(v1.GetSeriesRequest, Prompt[v1.Series])
    list_series = Unary(v1.ListSeriesRequest, Prompt[v1.ListSeriesResponse])
    delete_series = Unary(v1.DeleteSeriesRequest, plans.Deletion)
    start_round = Unary(v1.StartRoundRequest, Change[v1.Game])
