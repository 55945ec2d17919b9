// Protobuf's JSON, in which the gateway speaks.

import {
  createRegistry,
  fromJsonString,
  isMessage,
  toJson,
  type DescMessage,
  type MessageShape,
} from '@bufbuild/protobuf';
import * as wkt from '@bufbuild/protobuf/wkt';

import * as v1 from './v1.js';

const registry = createRegistry(
  v1.file_brett_v1_error,
  v1.file_brett_v1_game_service,
  v1.file_brett_v1_position,
  v1.file_brett_v1_rules_service,
  v1.file_brett_v1_suggestion_service,
  wkt.file_google_protobuf_duration,
);

/** A request may hold parts of replies, such as a game's position. */
export function encode(request: object): string {
  return JSON.stringify(request, (_, value: unknown) =>
    isMessage(value) ? toJson(registry.getMessage(value.$typeName)!, value) : value,
  );
}

/** A newer gateway may send fields that this client does not know. */
export function decode<Schema extends DescMessage>(
  schema: Schema,
  text: string,
): MessageShape<Schema> {
  return fromJsonString(schema, text, { registry, ignoreUnknownFields: true });
}
