// Calls to the gateway, the token that they carry, and whether they get through.

import { ask } from './dialogs.js';
import { html, pause } from './dom.js';
import { t } from './language.js';

const RETRY_MS = 1000;
// A stream sends something every five seconds, and other answers come sooner than that.
const SILENCE_MS = 10000;
// But a search that is no stream is silent until it is done.
const SEARCH_MS = 60000;
const SLOWEST_UPLOAD_BYTES_PER_MS = 20;

const BUSY_REASONS = ['TOO_MANY_CALLS', 'TOO_MANY_SEARCHES', 'STORE_BUSY'];

export const CODES = { ABORTED: 10, UNAVAILABLE: 14 };

export class ApiError extends Error {
  /** @param {{code: number, message: string, details?: {reason: string, field?: string}[]}} error */
  constructor({ code, message, details: [detail] = [] }) {
    // The name of the request's field means nothing to a player.
    super(detail?.field ? message.replace(`${detail.field}: `, '') : message);
    this.code = code;
    this.reason = detail?.reason;
  }
}

/**
 * @param {unknown} error
 * @param {number} code
 */
export const hasCode = (error, code) => error instanceof ApiError && error.code === code;

const lost = () => new ApiError({ code: CODES.UNAVAILABLE, message: t('the connection is lost') });

/** @param {boolean} isOnline */
function showConnection(isOnline) {
  /** @type {HTMLElement} */ (document.getElementById('offline')).hidden = isOnline;
}

/** @type {Promise<boolean> | undefined} */
let askingForToken;

async function askForToken() {
  const input = html('input', { type: 'password', 'aria-label': t('Token'), pattern: '[!-~]+' });
  const question = sessionStorage.token
    ? t('That token is unknown')
    : t('This server needs a token');
  const isGiven = await ask(question, [[t('Go on'), true]], input);
  askingForToken = undefined;
  if (isGiven) sessionStorage.token = input.value.replace(/[^!-~]/g, '');
  return Boolean(isGiven);
}

/**
 * A fetch that fails once the other end has been silent for too long, before its answer or within it.
 * @param {string} path
 * @param {RequestInit & {body: string | Blob}} request
 * @param {number} workMs How much longer the answer may take to begin.
 */
async function fetchWatchfully(path, request, workMs) {
  const silence = new AbortController();
  let timer = 0;
  const allow = (/** @type {number} */ milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(lost()), milliseconds);
  };
  allow(SILENCE_MS + workMs + new Blob([request.body]).size / SLOWEST_UPLOAD_BYTES_PER_MS);
  const signal = AbortSignal.any([silence.signal, ...(request.signal ? [request.signal] : [])]);
  const response = await fetch(path, { ...request, method: 'POST', signal }).catch(() => {
    throw lost();
  });
  const watch = new TransformStream({
    transform(chunk, output) {
      allow(SILENCE_MS);
      output.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  return new Response(response.body?.pipeThrough(watch), response);
}

/**
 * @param {string} path
 * @param {string | Blob} body
 * @param {AbortSignal} [signal]
 * @param {number} workMs As above.
 * @returns {Promise<Response>}
 */
export async function post(path, body, signal, workMs = 0) {
  const { token } = sessionStorage;
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await fetchWatchfully(path, { body, headers, signal }, workMs);
  if (response.ok) return response;
  if (response.status === 401 && (await (askingForToken ??= askForToken()))) {
    return post(path, body, signal, workMs);
  }
  // A proxy in front of a gateway that is down answers with something else than JSON.
  throw await response.json().then((error) => new ApiError(error), lost);
}

/**
 * Tries until the daemon answers. The work must be safe to repeat.
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function persist(work, signal) {
  for (;;) {
    try {
      const result = await work();
      signal.throwIfAborted();
      showConnection(true);
      return result;
    } catch (error) {
      signal.throwIfAborted();
      showConnection(!hasCode(error, CODES.UNAVAILABLE));
      const isBusy = error instanceof ApiError && BUSY_REASONS.includes(error.reason);
      if (!isBusy && !hasCode(error, CODES.UNAVAILABLE)) throw error;
    }
    await pause(RETRY_MS);
  }
}

/**
 * @template {keyof Replies} Method
 * @param {Method} method
 * @param {object} request One that changes something needs a `requestId`.
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[Method]>}
 */
export function call(method, request, signal) {
  return persist(async () => {
    const workMs = method.startsWith('SuggestionService/') ? SEARCH_MS : 0;
    const response = await post(`brett.v1.${method}`, JSON.stringify(request), signal, workMs);
    return response.json().catch(() => {
      throw lost();
    });
  }, signal);
}

/**
 * Whether a caller with no token gets at this game.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function isOpenToAll(name, signal) {
  if (!sessionStorage.token) return true;
  const body = JSON.stringify({ name, changesOnly: true });
  const probe = () => fetchWatchfully('brett.v1.GameService/GetGame', { body, signal }, 0);
  return (await persist(probe, signal)).ok;
}

export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * @param {Response} response
 * @returns {AsyncGenerator<{name: string, data: string}>}
 */
async function* eventsOf(response) {
  const reader = /** @type {NonNullable<Response['body']>} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ''; ;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (value === undefined) return;
    const events = (rest + value).split('\n\n');
    rest = events.pop() ?? '';
    for (const event of events) {
      const [, name = 'message', data] = /^(?:event: (\w+)\n)?data: (.*)$/s.exec(event) ?? [];
      if (data) yield { name, data };
    }
  }
}

/**
 * Runs a stream to its end. After a lost connection it begins again.
 * @template {keyof Streams} Method
 * @param {Method} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(message: Streams[Method]) => void} onMessage
 */
export function follow(method, request, signal, onMessage) {
  return persist(async () => {
    const response = await post(`brett.v1.${method}`, JSON.stringify(request), signal);
    showConnection(true);
    for await (const { name, data } of eventsOf(response)) {
      signal.throwIfAborted();
      if (name === 'end') return;
      if (name === 'error') throw new ApiError(JSON.parse(data));
      onMessage(JSON.parse(data));
    }
    throw lost();
  }, signal);
}

/**
 * A controller that also gives up when `signal` does.
 * @param {AbortSignal} signal
 */
export function within(signal) {
  const controller = new AbortController();
  signal.addEventListener('abort', () => controller.abort(), { signal: controller.signal });
  if (signal.aborted) controller.abort();
  return controller;
}
