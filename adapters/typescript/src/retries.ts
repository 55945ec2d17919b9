// When a call is tried again, and when it is given up.

import { willPass } from './errors.js';
import type { CallOptions, Options } from './options.js';

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

/** Repeats an attempt until it ends well. It must give only what no earlier attempt has given. */
export async function* persist<T>(
  attempt: () => AsyncIterable<T>,
  { retryForMs = 30_000, onRetry, signal }: Options & CallOptions,
): AsyncGenerator<T, void> {
  let giveUpTime = Infinity;
  let pauseMs = 0;
  for (;;) {
    try {
      for await (const result of attempt()) {
        giveUpTime = Infinity;
        pauseMs = 0;
        yield result;
      }
      return;
    } catch (error) {
      giveUpTime = Math.min(giveUpTime, performance.now() + retryForMs);
      const longer = Math.min(Math.max(2 * pauseMs, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
      pauseMs = longer * (1 - Math.random() / 4);
      if (!willPass(error) || performance.now() + pauseMs >= giveUpTime) throw error;
      onRetry?.(error);
      await pause(pauseMs, signal);
    }
  }
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}
