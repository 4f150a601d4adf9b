// The way to a fleet's other nodes. Safe on any thread.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "google/protobuf/message.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/security/credentials.h"
#include "server/rpc/caller.h"
#include "server/rpc/methods.h"

namespace footfall {

// Marks a call that has made its one hop, and names where it came from.
inline constexpr char kForwardedHeader[] = "footfall-forwarded-for";

// A call of any shape: on the wire, all are two streams of messages.
using PeerStream = grpc::ClientAsyncReaderWriter<grpc::ByteBuffer, google::protobuf::Message>;

grpc::ByteBuffer BytesForPeer(const google::protobuf::Message& request);

// How a forwarded call ended. gRPC's account of an outage names addresses, so it is only logged.
absl::Status FromOwner(const grpc::Status& status);

class Peers {
 public:
  Peers(std::shared_ptr<grpc::ChannelCredentials> credentials, std::string name_in_certificates);
  ~Peers();  // Waits for what is using its queue.

  // Prepares the same call on the caller's owner, with the caller's own headers, its token too.
  std::unique_ptr<PeerStream> Prepare(const RpcMethod& method, const Caller& caller,
                                      grpc::ClientContext& context, grpc::CompletionQueue& queue);

  // For calls that hold no thread. Its tags are `Completion`s, and it runs while any holds it.
  std::shared_ptr<grpc::CompletionQueue> ShareQueue();

 private:
  struct Link {
    std::shared_ptr<grpc::Channel> channel;
    HostClock::time_point used;
  };

  std::shared_ptr<grpc::Channel> ChannelTo(const std::string& node);

  const std::shared_ptr<grpc::ChannelCredentials> credentials_;
  const std::string name_in_certificates_;
  grpc::CompletionQueue queue_;
  std::mutex mutex_;
  std::map<std::string, Link> links_;
  int queue_users_ = 0;
  std::condition_variable queue_unused_;
  std::jthread runner_;
};

}  // namespace footfall
