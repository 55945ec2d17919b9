// Asks the daemon at the first argument for the best move of the second.
#include <grpcpp/grpcpp.h>

#include <iostream>

#include "brett/v1/suggestion_service.grpc.pb.h"

int main(int /*argc*/, char** argv) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  brett::v1::SuggestionService::Stub stub(
      grpc::CreateCustomChannel(argv[1], grpc::InsecureChannelCredentials(), arguments));
  brett::v1::SuggestMoveRequest request;
  request.mutable_position()->set_start(argv[2]);
  brett::v1::SuggestMoveResponse response;
  grpc::ClientContext context;
  if (!stub.SuggestMove(&context, request, &response).ok()) return 1;
  std::cout << response.candidates(0).move() << "\n";
}
