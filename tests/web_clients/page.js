// Gives a test's page the two standard gRPC-Web clients, behind one function.

import { create, fromBinary, fromJson, toBinary, toJson } from '@bufbuild/protobuf';
import { base64Decode } from '@bufbuild/protobuf/wire';
import { ConnectError, createClient } from '@connectrpc/connect';
import { createGrpcWebTransport } from '@connectrpc/connect-web';
import { ErrorDetailSchema, ErrorSchema } from 'brett/v1/error_pb.js';
import { GameService } from 'brett/v1/game_service_pb.js';
import { RulesService } from 'brett/v1/rules_service_pb.js';
import { SuggestionService } from 'brett/v1/suggestion_service_pb.js';
import { GrpcWebClientBase, MethodDescriptor } from 'grpc-web';

const METHODS = [GameService, RulesService, SuggestionService].flatMap(({ methods }) => methods);

async function viaConnect({ url, client, headers, timeoutMs }, method, request, take) {
  const transport = createGrpcWebTransport({ baseUrl: url, useBinaryFormat: client === 'connect' });
  const call = createClient(method.parent, transport)[method.localName];
  try {
    const reply = call(request, { headers, timeoutMs });
    if (method.methodKind === 'unary') take(await reply);
    else for await (const message of reply) take(message);
    return { code: 0 };
  } catch (thrown) {
    const error = ConnectError.from(thrown);
    const [detail] = error.findDetails(ErrorDetailSchema);
    return { code: error.code, message: error.rawMessage, reason: detail?.reason };
  }
}

// What a stub from protoc-gen-grpc-web does with the grpc-web library.
function viaGrpcWeb({ url, client, headers, timeoutMs }, method, request, take) {
  const path = `/${method.parent.typeName}/${method.name}`;
  const descriptor = new MethodDescriptor(
    path,
    method.methodKind,
    Object,
    Object,
    (message) => toBinary(method.input, create(method.input, message)),
    (bytes) => fromBinary(method.output, bytes),
  );
  const base = new GrpcWebClientBase({ format: client === 'grpc-web-text' ? 'text' : 'binary' });
  const metadata = { ...headers, ...(timeoutMs && { deadline: String(Date.now() + timeoutMs) }) };
  return new Promise((resolve) => {
    const fail = ({ code, message, metadata: trailers }) => {
      const details = trailers?.['grpc-status-details-bin'];
      const [detail] = details ? fromBinary(ErrorSchema, base64Decode(details)).details : [];
      resolve({
        code,
        message,
        reason: detail && fromBinary(ErrorDetailSchema, detail.value).reason,
      });
    };
    if (method.methodKind === 'unary') {
      base.rpcCall(url + path, request, metadata, descriptor, (error, reply) =>
        error ? fail(error) : resolve(take(reply) && { code: 0 }),
      );
      return;
    }
    base
      .serverStreaming(url + path, request, metadata, descriptor)
      .on('data', take)
      .on('error', fail)
      .on('end', () => resolve({ code: 0 }));
  });
}

// Its messages gather in window.messages, and window.ending is set once it has ended.
window.beginCall = async (options, name, json) => {
  const method = METHODS.find((each) => each.name === name);
  const messages = [];
  Object.assign(window, { messages, ending: undefined });
  const via = options.client.startsWith('connect') ? viaConnect : viaGrpcWeb;
  window.ending = await via(options, method, fromJson(method.input, json), (message) =>
    messages.push(toJson(method.output, message)),
  );
};
