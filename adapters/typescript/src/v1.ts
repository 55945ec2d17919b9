// Every message, enum and service of the API. `npm run generate` makes the files that this names.

export * from './brett/v1/error_pb.js';
export * from './brett/v1/game_service_pb.js';
export * from './brett/v1/position_pb.js';
export * from './brett/v1/rules_service_pb.js';
export * from './brett/v1/suggestion_service_pb.js';
