// The way to a fleet's other nodes. Safe on any thread.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "google/protobuf/message.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/security/credentials.h"
#include "server/rpc/caller.h"
#include "server/rpc/forwarding/relay.h"
#include "server/rpc/methods.h"

namespace footfall {

// Marks a call that has made its one hop, and names where it came from.
inline constexpr char kForwardedHeader[] = "footfall-forwarded-for";

grpc::ByteBuffer BytesForPeer(const google::protobuf::Message& request);
grpc::Status ParseFromPeer(grpc::ByteBuffer& bytes, google::protobuf::Message& response);

// How a forwarded call ended. gRPC's account of an outage names addresses, so it is only logged.
absl::Status FromOwner(const grpc::Status& status);

class Peers {
 public:
  Peers(std::shared_ptr<grpc::ChannelCredentials> credentials, std::string name_in_certificates);

  // The same call on the caller's owner. `context` gets the caller's own headers, its token too.
  RelayTarget OwnerOf(const RpcMethod& method, const Caller& caller,
                      std::unique_ptr<grpc::ClientContext> context);

  // For calls that hold no thread.
  RelayQueue& queue() { return queue_; }

 private:
  struct Link {
    std::shared_ptr<grpc::Channel> channel;
    HostClock::time_point used;
  };

  std::shared_ptr<grpc::Channel> ChannelTo(const std::string& node);

  const std::shared_ptr<grpc::ChannelCredentials> credentials_;
  const std::string name_in_certificates_;
  std::mutex mutex_;
  std::map<std::string, Link> links_;
  RelayQueue queue_;
};

}  // namespace footfall
