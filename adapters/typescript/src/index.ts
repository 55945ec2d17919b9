// A client of Brett's HTTP gateway, for browsers and Node.

export { connect, type Client } from './client.js';
export { BrettError, type Code } from './errors.js';
export type { CallOptions, Options } from './options.js';
export * as v1 from './v1.js';
