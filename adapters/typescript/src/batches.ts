// Batches of any length, sent in parts.

import { BrettError, willPass } from './errors.js';
import { encode } from './json.js';
import { checkNotCutShort, type Plan } from './plans.js';
import type * as v1 from './v1.js';

// The gateway takes bodies of up to 4 MiB, and the daemon 4,096 games in one BatchApplyMoves.
const PART_BYTES = 3 << 20;
const PART_LENGTH = 4096;

interface Item<Request> {
  index: number;
  request: Request;
  bytes: number;
}

/** Draws requests as they are needed, and keeps each until it is answered. */
class Backlog<Request extends object> {
  readonly unanswered = new Set<Item<Request>>();
  readonly #source: Iterator<Request>;
  #count = 0;

  constructor(requests: Iterable<Request>) {
    this.#source = requests[Symbol.iterator]();
  }

  /** What is unanswered and then new requests, as many as one call can hold. */
  nextPart(): Item<Request>[] {
    let bytes = [...this.unanswered].reduce((sum, item) => sum + item.bytes, 0);
    while (bytes < PART_BYTES && this.unanswered.size < PART_LENGTH) {
      const next = this.#source.next();
      if (next.done) break;
      // A copy, since the caller may fill one object anew for each request.
      const text = encode(next.value);
      const item = {
        index: this.#count++,
        request: JSON.parse(text) as Request,
        bytes: new TextEncoder().encode(text).length,
      };
      this.unanswered.add(item);
      bytes += item.bytes;
    }
    const part = [...this.unanswered];
    return bytes > PART_BYTES && part.length > 1 ? part.slice(0, -1) : part;
  }
}

export const suggestions: Plan<
  Iterable<v1.SuggestMoveRequestJson>,
  v1.BatchSuggestMovesResponse,
  v1.BatchSuggestMovesRequestJson
> = (requests, send) => {
  const backlog = new Backlog(requests);
  return async function* () {
    for (let part; (part = backlog.nextPart()).length > 0;) {
      let setback: BrettError | undefined;
      for await (const reply of send({ requests: part.map((item) => item.request) })) {
        if (reply.result.case === 'response') checkNotCutShort(reply.result.value);
        const error = reply.result.case === 'error' && BrettError.of(reply.result.value);
        if (willPass(error)) {
          setback = error;
          continue;
        }
        const item = part[reply.index];
        backlog.unanswered.delete(item);
        yield { ...reply, index: item.index };
      }
      if (setback) throw setback;
    }
  };
};

export const replays: Plan<
  Iterable<v1.ApplyMovesRequestJson>,
  v1.ApplyMovesResult,
  v1.BatchApplyMovesRequestJson,
  v1.BatchApplyMovesResponse
> = (requests, send) => {
  const backlog = new Backlog(requests);
  return async function* () {
    for (let part; (part = backlog.nextPart()).length > 0;) {
      const request = { requests: part.map((item) => item.request), allowPartial: true };
      for await (const { results } of send(request)) {
        for (const item of part.slice(0, results.length)) backlog.unanswered.delete(item);
        yield* results;
      }
    }
  };
};
