// Refusals and failures as one exception.

import { anyUnpack } from '@bufbuild/protobuf/wkt';

import * as v1 from './v1.js';

const CODES = [
  'OK',
  'CANCELLED',
  'UNKNOWN',
  'INVALID_ARGUMENT',
  'DEADLINE_EXCEEDED',
  'NOT_FOUND',
  'ALREADY_EXISTS',
  'PERMISSION_DENIED',
  'RESOURCE_EXHAUSTED',
  'FAILED_PRECONDITION',
  'ABORTED',
  'OUT_OF_RANGE',
  'UNIMPLEMENTED',
  'INTERNAL',
  'UNAVAILABLE',
  'DATA_LOSS',
  'UNAUTHENTICATED',
] as const;
const BUSY_REASONS = ['TOO_MANY_CALLS', 'TOO_MANY_SEARCHES', 'TOO_MANY_UPLOADS', 'STORE_BUSY'];

/** The name of a gRPC status. */
export type Code = (typeof CODES)[number];

/** A call that was refused, or that could not be made. Only a refusal has a reason. */
export class BrettError extends Error {
  override readonly name = 'BrettError';
  readonly code: Code;
  /** The cause, such as "ILLEGAL_MOVE". It and the next three are those of `ErrorDetail`. */
  readonly reason: string;
  readonly field: string;
  readonly moveNumber: number;
  readonly legalMoves: string[];

  constructor(code: Code, message: string, detail: Partial<v1.ErrorDetail> = {}) {
    super(message);
    this.code = code;
    this.reason = detail.reason ?? '';
    this.field = detail.field ?? '';
    this.moveNumber = detail.moveNumber ?? 0;
    this.legalMoves = detail.legalMoves ?? [];
  }

  /** Reads the `error` of one result of a batch. */
  static of({ code, message, details: [packed] }: v1.Error): BrettError {
    const detail = packed && anyUnpack(packed, v1.ErrorDetailSchema);
    return new BrettError(CODES[code] ?? 'UNKNOWN', message, detail);
  }
}

export const hasCode = (error: unknown, code: Code): boolean =>
  error instanceof BrettError && error.code === code;

export const willPass = (error: unknown): error is BrettError =>
  error instanceof BrettError &&
  (error.code === 'UNAVAILABLE' || BUSY_REASONS.includes(error.reason));
