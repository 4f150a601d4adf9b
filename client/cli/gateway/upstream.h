// The gateway's streams to the server, which carry messages as bytes. Nothing here blocks.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <thread>

#include "absl/status/statusor.h"
#include "client/sdk/internal/connection.h"
#include "grpcpp/generic/generic_stub.h"

namespace footfall {

// Everything but `Stop` is called on one thread, to which `post` hands the callbacks.
class Upstream {
 public:
  using Done = std::function<void(bool ok)>;
  using Post = std::function<void(std::function<void()>)>;

  // One read and one write may be under way at a time. Their callbacks must keep the call alive.
  class Call {
   public:
    Call(Upstream& upstream, std::unique_ptr<grpc::ClientContext> context, const char* method);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    // Comes first. A failure shows in the first read.
    void Start(Done done);
    void Write(std::string_view message, Done done);
    void EndWrites(Done done);
    // Gives the next message, or none if the stream has ended well, or why it has ended badly.
    void Read(std::function<void(absl::StatusOr<std::optional<std::string>>)> done);
    void Cancel() { context_->TryCancel(); }

   private:
    Upstream& upstream_;
    std::unique_ptr<grpc::ClientContext> context_;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
    grpc::ByteBuffer received_;
    grpc::Status status_;
  };

  Upstream(Client client, Post post);
  Upstream(const Upstream&) = delete;
  Upstream& operator=(const Upstream&) = delete;

  // The call carries this token or none, and never the gateway's own. Fails if `world` is no name.
  absl::StatusOr<std::unique_ptr<Call>> Prepare(const char* method,
                                                const std::optional<std::string>& world,
                                                const std::string& token);

  // Blocks, and comes first. Gives whether the server takes tokens.
  absl::StatusOr<bool> Greet();

  // Asks the server whether the token is good, and is of the gateway's own tenant.
  void CheckToken(const std::string& token, std::function<void(absl::Status)> done);

  // For when that thread has ended. Cancels every call, and posts its last callbacks.
  void Stop();

 private:
  Client client_;
  std::string tenant_;
  Connection streaming_;  // For the calls that are prepared next.
  grpc::CompletionQueue queue_;
  std::set<Call*> calls_;
  std::jthread poller_;
};

}  // namespace footfall
