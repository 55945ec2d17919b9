// Every method of the API, with the plan that makes it safe to repeat.

import type { DescMessage, MessageJsonType, MessageShape } from '@bufbuild/protobuf';

import * as batches from './batches.js';
import { Gateway, type Method } from './gateway.js';
import type { CallOptions, Options } from './options.js';
import * as plans from './plans.js';
import { change, deletion, repeat, type Plan } from './plans.js';
import { persist } from './retries.js';
import * as v1 from './v1.js';

type Rpc<In extends DescMessage, Out extends DescMessage> = Method<Out> & { input: In };

/**
 * A client of `brett web` at an address such as "https://games.example.com". Requests are written
 * as protobuf's JSON. Replies are messages, in which every field has its default.
 */
export function connect(address = 'http://127.0.0.1:6465', options: Options = {}) {
  const gateway = new Gateway(address, options);

  function stream<In extends DescMessage, Out extends DescMessage, Input, Result>(
    rpc: Rpc<In, Out>,
    plan: Plan<Input, Result, MessageJsonType<In>, MessageShape<Out>>,
    settings = options,
  ) {
    return (input = {} as Input, { signal }: CallOptions = {}): AsyncGenerator<Result, void> => {
      const attempt = plan(input, (request, workMs) =>
        gateway.call<Out>(rpc, request as object, signal, workMs),
      );
      return persist(attempt, { ...settings, signal });
    };
  }

  function unary<In extends DescMessage, Out extends DescMessage>(
    rpc: Rpc<In, Out>,
    plan: NoInfer<Plan<MessageJsonType<In>, MessageShape<Out>>>,
  ) {
    const results = stream(rpc, plan);
    return async (request = {} as MessageJsonType<In>, callOptions?: CallOptions) => {
      for await (const result of results(request, callOptions)) return result;
      throw new Error(`${rpc.name} gave no reply`);
    };
  }

  const forever = { ...options, retryForMs: options.retryForMs === 0 ? 0 : Infinity };
  const rules = v1.RulesService.method;
  const ai = v1.SuggestionService.method;
  const games = v1.GameService.method;
  return {
    listGameTypes: unary(rules.listGameTypes, repeat),
    getBoard: unary(rules.getBoard, repeat),
    listLegalMoves: unary(rules.listLegalMoves, repeat),
    applyMoves: unary(rules.applyMoves, repeat),
    batchApplyMoves: stream(rules.batchApplyMoves, batches.replays),

    suggestMove: unary(ai.suggestMove, plans.suggestion),
    batchSuggestMoves: stream(ai.batchSuggestMoves, batches.suggestions),
    analyzePosition: stream(ai.analyzePosition, plans.analysis),
    reviewGame: stream(ai.reviewGame, plans.review),

    createGame: unary(games.createGame, change),
    getGame: unary(games.getGame, repeat),
    listGames: unary(games.listGames, repeat),
    deleteGame: unary(games.deleteGame, deletion),
    rollDie: unary(games.rollDie, change),
    applyMove: unary(games.applyMove, change),
    undoMove: unary(games.undoMove, change),
    resignGame: unary(games.resignGame, change),
    shareGame: unary(games.shareGame, repeat),
    watchGame: stream(games.watchGame, plans.gameWatch, forever),
    watchGames: stream(games.watchGames, plans.gamesWatch, forever),

    createSeries: unary(games.createSeries, change),
    getSeries: unary(games.getSeries, repeat),
    listSeries: unary(games.listSeries, repeat),
    deleteSeries: unary(games.deleteSeries, deletion),
    startRound: unary(games.startRound, change),
  };
}

export type Client = ReturnType<typeof connect>;
