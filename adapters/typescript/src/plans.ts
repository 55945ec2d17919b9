// What each kind of call sends, and how it goes on after a break.

import { create } from '@bufbuild/protobuf';
import { EmptySchema, type Empty } from '@bufbuild/protobuf/wkt';

import { BrettError, hasCode } from './errors.js';
import * as v1 from './v1.js';

/** Makes one call to the gateway. */
export type Send<Request, Reply> = (request: Request, workMs?: number) => AsyncIterable<Reply>;

/** Gives the function that makes each attempt, and that remembers the attempts before. */
export type Plan<Input, Result, Request = Input, Reply = Result> = (
  input: Input,
  send: Send<Request, Reply>,
) => () => AsyncIterable<Result>;

// The gateway ends a search after five minutes.
const LONGEST_SEARCH_MS = 300_000;

/** A call that reads, or whose repeat changes nothing more. */
export function repeat<Request, Reply>(request: Request, send: Send<Request, Reply>) {
  return () => send(request);
}

/** The daemon acts only once on a request id. */
export function change<Request extends { requestId?: string }, Reply>(
  request: Request,
  send: Send<Request, Reply>,
) {
  // A page without TLS has no randomUUID.
  const requestId = request.requestId || crypto.getRandomValues(new Uint32Array(4)).join('-');
  return () => send({ ...request, requestId });
}

export function deletion<Request>(request: Request, send: Send<Request, Empty>) {
  let mayHaveActed = false;
  return async function* () {
    try {
      yield* send(request);
    } catch (error) {
      mayHaveActed ||= hasCode(error, 'UNAVAILABLE');
      if (!mayHaveActed || !hasCode(error, 'NOT_FOUND')) throw error;
      yield create(EmptySchema);
    }
  };
}

export function checkNotCutShort({ stopReason }: v1.SuggestMoveResponse): void {
  if (stopReason !== v1.StopReason.SHUTDOWN) return;
  throw new BrettError('UNAVAILABLE', 'the daemon is stopping', { reason: 'STOPPING' });
}

function searchMsOf({ time, level, depth, nodeCount, exact, infinite, clock }: v1.LimitsJson) {
  const limitMs = 1000 * parseFloat(time ?? '');
  if (limitMs >= 0) return Math.min(limitMs, LONGEST_SEARCH_MS);
  return !level && (depth || nodeCount || exact || infinite || clock) ? LONGEST_SEARCH_MS : 1000;
}

export const suggestion: Plan<v1.SuggestMoveRequestJson, v1.SuggestMoveResponse> = (
  request,
  send,
) =>
  async function* () {
    for await (const reply of send(request, searchMsOf(request.limits ?? {}))) {
      checkNotCutShort(reply);
      yield reply;
    }
  };

/** A search that begins again stays quiet until it is as deep as it was. */
export const analysis: Plan<v1.AnalyzePositionRequestJson, v1.SuggestMoveResponse> = (
  request,
  send,
) => {
  let depth = 0;
  return async function* () {
    for await (const reply of send(request)) {
      checkNotCutShort(reply);
      if (reply.depth < depth && !reply.final) continue;
      depth = reply.depth;
      yield reply;
      if (reply.final) return;
    }
  };
};

export const review: Plan<v1.ReviewGameRequestJson, v1.ReviewGameResponse> = (request, send) => {
  let number = 0;
  return async function* () {
    for await (const reply of send(request)) {
      if (reply.part.case === 'move') {
        if (reply.part.value.number <= number) continue;
        number = reply.part.value.number;
      }
      yield reply;
      if (reply.part.case === 'summary') return;
    }
  };
};

export const gameWatch: Plan<v1.WatchGameRequestJson, v1.Game> = (request, send) => {
  let latest = '';
  return async function* () {
    for await (const game of send(request)) {
      const version = `${game.roundNumber} ${game.etag}`;
      if (version === latest) continue;
      latest = version;
      yield game;
    }
  };
};

export const gamesWatch: Plan<v1.WatchGamesRequestJson, v1.WatchGamesResponse> = (
  request,
  send,
) => {
  let { resumeToken } = request;
  return async function* attempt(): AsyncIterable<v1.WatchGamesResponse> {
    try {
      for await (const reply of send({ ...request, resumeToken })) {
        ({ resumeToken } = reply);
        yield reply;
      }
    } catch (error) {
      // Beginning again misses no game, but it would miss removals.
      if (!hasCode(error, 'OUT_OF_RANGE') || !resumeToken || request.withRemovals) throw error;
      resumeToken = '';
      yield* attempt();
    }
  };
};
