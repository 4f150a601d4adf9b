// Calls that are made of bytes, with no stub.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "client/sdk/internal/connection.h"
#include "google/protobuf/descriptor.h"
#include "grpcpp/generic/generic_stub.h"
#include "proto/wire/call.h"

namespace footfall {

struct RawMethod {
  std::string path;  // As "/footfall.v1.RigService/GetRig".
  const google::protobuf::Descriptor* request;
};

// A service that is added to the protos is found too.
inline std::vector<RawMethod> EveryMethod() {
  std::vector<RawMethod> methods;
  for (const auto& entry :
       std::filesystem::directory_iterator(FOOTFALL_SOURCE_DIR "/proto/footfall/v1")) {
    const std::string name = entry.path().filename();
    if (!name.ends_with("_service.proto")) continue;
    const auto* service = google::protobuf::DescriptorPool::generated_pool()
                              ->FindFileByName("footfall/v1/" + name)
                              ->service(0);
    for (int i = 0; i < service->method_count(); ++i) {
      const auto& method = *service->method(i);
      methods.push_back({"/" + service->full_name() + "/" + method.name(), method.input_type()});
    }
  }
  return methods;
}

// Sends the messages, and gives how the call ends.
inline absl::Status SendRaw(const Client& client, const std::string& method,
                            const std::vector<std::string>& messages,
                            const std::string& world = "w",
                            grpc_compression_algorithm compression = GRPC_COMPRESS_NONE) {
  const auto context = client.connection()->ForCall(world).value();
  context->set_compression_algorithm(compression);
  grpc::CompletionQueue queue;
  const auto await = [&] {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  };
  const auto call =
      grpc::GenericStub(client.connection()->channel()).PrepareCall(context.get(), method, &queue);
  call->StartCall(&queue);
  await();
  for (const std::string& message : messages) {
    const grpc::Slice bytes(message);
    grpc::WriteOptions options;
    if (&message == &messages.back()) options.set_last_message();
    call->Write(grpc::ByteBuffer(&bytes, 1), options, &queue);
    if (!await()) break;
  }
  grpc::ByteBuffer reply;
  do {
    call->Read(&reply, &queue);
  } while (await());
  grpc::Status status;
  call->Finish(&status, &queue);
  await();
  return FromGrpc(status);
}

}  // namespace footfall
