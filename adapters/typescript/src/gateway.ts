// One attempt at one call. Streams come as server-sent events rather than gRPC-Web, because only
// those have a heartbeat, which tells a long search or a quiet game from a stalled connection.

import type { DescMessage, DescMethod, MessageShape } from '@bufbuild/protobuf';
import { createParser, type EventSourceMessage } from 'eventsource-parser';

import { BrettError } from './errors.js';
import { decode, encode } from './json.js';
import type { Options } from './options.js';
import * as v1 from './v1.js';

export type Method<Output extends DescMessage> = DescMethod & { output: Output };

const MEGABYTE = 1 << 20;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Gateway {
  readonly #address: string;
  readonly #headers: Record<string, string> = { 'Content-Type': 'application/json' };
  readonly #silenceMs: number;
  readonly #fetch: NonNullable<Options['fetch']>;

  constructor(address: string, options: Options) {
    if (!/^https?:\/\//i.test(address)) {
      throw new TypeError(`the gateway's address begins with http:// or https://, not ${address}`);
    }
    const token = options.token?.trim() ?? '';
    if (!/^[!-~]*$/.test(token)) {
      throw new TypeError('a token is one word of ASCII: the secret alone, without its name');
    }
    if (token) this.#headers.Authorization = `Bearer ${token}`;
    this.#address = new URL(address).href.replace(/\/$/, '');
    this.#silenceMs = options.silenceMs ?? 15_000;
    this.#fetch = options.fetch ?? fetch;
  }

  /** `workMs` is how long a method that is no stream may rightly take. */
  async *call<Output extends DescMessage>(
    method: Method<Output>,
    request: object,
    signal?: AbortSignal,
    workMs = 0,
  ): AsyncGenerator<MessageShape<Output>, void> {
    const body = encode(request);
    const attempt = new AbortController();
    const hangUp = () => attempt.abort();

    // Only the time spent waiting counts, so a slow reader is no stall.
    const hear = async <T>(sound: Promise<T>, moreMs = 0): Promise<T> => {
      const timer = setTimeout(hangUp, Math.min(this.#silenceMs + moreMs, LONGEST_TIMER_MS));
      try {
        return await sound;
      } catch (cause) {
        signal?.throwIfAborted();
        throw this.#lost(attempt.signal.aborted ? 'did not answer in time' : describe(cause));
      } finally {
        clearTimeout(timer);
      }
    };

    signal?.throwIfAborted();
    signal?.addEventListener('abort', hangUp);
    try {
      const url = `${this.#address}/${method.parent.typeName}/${method.name}`;
      const init = { method: 'POST', headers: this.#headers, body, signal: attempt.signal };
      const uploadMs = (this.#silenceMs * body.length) / MEGABYTE;
      const response = await hear(this.#fetch.call(undefined, url, init), workMs + uploadMs);
      const type = response.headers.get('Content-Type')?.split(';')[0];
      if (!response.body || (type !== 'application/json' && type !== 'text/event-stream')) {
        throw this.#foreign(response);
      }

      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      const read = async () => (await hear(reader.read())).value;
      if (type === 'application/json') {
        let text = '';
        for (let part; (part = await read()) !== undefined;) text += part;
        if (!response.ok) throw this.#refusal(response, text);
        yield decode<Output>(method.output, text);
        return;
      }
      for await (const { event, data } of eventsOf(read)) {
        signal?.throwIfAborted();
        if (event === 'end') return;
        if (event === 'error') throw BrettError.of(decode(v1.ErrorSchema, data));
        yield decode<Output>(method.output, data);
      }
      throw this.#lost('broke off the stream');
    } finally {
      signal?.removeEventListener('abort', hangUp);
      hangUp();
    }
  }

  #lost(how: string): BrettError {
    return new BrettError('UNAVAILABLE', `the gateway at ${this.#address} ${how}`);
  }

  #refusal(response: Response, text: string): BrettError {
    try {
      const error = decode(v1.ErrorSchema, text);
      return error.code ? BrettError.of(error) : this.#foreign(response);
    } catch {
      return this.#foreign(response);
    }
  }

  /** An answer from something else, such as a proxy whose gateway is down. */
  #foreign({ status }: Response): BrettError {
    const code = [429, 502, 503, 504].includes(status) ? 'UNAVAILABLE' : 'UNKNOWN';
    return new BrettError(
      code,
      `${this.#address} answered ${status}, and not as \`brett web\` does`,
    );
  }
}

/** Node tells the cause. A browser does not, and hides a refusal for CORS in the same way. */
function describe(failure: unknown): string {
  const cause = failure instanceof Error ? failure.cause : undefined;
  return cause instanceof Error
    ? `cannot be reached: ${cause.message}`
    : 'cannot be reached, or was not given this site with --allow-origin';
}

async function* eventsOf(read: () => Promise<string | undefined>) {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  for (let part; (part = await read()) !== undefined;) {
    parser.feed(part);
    yield* events.splice(0);
  }
}
