import type { BrettError } from './errors.js';

export interface Options {
  /** A token's secret. A seat needs none, and a page that others can read must hold none. */
  token?: string;
  /** For how long a call is tried again after it first fails: 30,000 unless given. */
  retryForMs?: number;
  /** After how long a silent connection counts as stalled: 15,000 unless given. */
  silenceMs?: number;
  /** Is told of each failure that leads to another try. */
  onRetry?: (error: BrettError) => void;
  /** In place of the global one; for example to show a certificate from Node. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface CallOptions {
  /** Ends the call and its retries, which then throws the signal's reason. */
  signal?: AbortSignal;
}
