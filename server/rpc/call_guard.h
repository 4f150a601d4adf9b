// The one way into every method: it checks a call's token, headers and limits, finds its world,
// and notes its end.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "grpcpp/security/auth_metadata_processor.h"
#include "grpcpp/server_context.h"
#include "server/auth/token_key.h"
#include "server/rpc/caller.h"
#include "server/rpc/forwarding/hop.h"
#include "server/rpc/methods.h"

namespace footfall {

inline absl::Status ServerIsStopping() { return absl::UnavailableError("the server is stopping"); }

// Safe on any thread.
class CallGuard {
 public:
  using Headers = std::multimap<grpc::string_ref, grpc::string_ref>;

  // Without keys, no token is needed.
  CallGuard(Tenants& tenants, WorldLocator& locator, Peers& peers, Host& host,
            std::vector<TokenKey> token_keys);

  Host& host() const { return host_; }
  WorldLocator& locator() const { return locator_; }
  Peers& peers() const { return peers_; }

  // Admits the call, runs its handler, and notes how that ended.
  grpc::Status Handle(const grpc::ServerContext& context, const RpcMethod& method,
                      absl::FunctionRef<absl::Status(const Caller&)> handler);

  // For a call on a world. If another node has that, `carrier` runs in place of the handler.
  grpc::Status Handle(const grpc::ServerContext& context, const RpcMethod& method,
                      const Carrier& carrier,
                      absl::FunctionRef<absl::Status(const Caller&)> handler);

  // The same in two halves, for a call that holds no thread.
  // A refusal leaves in `caller` what had been learnt of it.
  absl::Status Admit(const grpc::ServerContext& context, const RpcMethod& method, Caller& caller);
  void NoteEnd(const RpcMethod& method, const Caller& caller, const absl::Status& status);

  // For TLS credentials. It refuses a bad token before gRPC reads the request, which for a unary
  // method is before its handler runs.
  std::shared_ptr<grpc::AuthMetadataProcessor> TokenScreen();

  void Close() { closed_ = true; }

 private:
  class Screen;

  absl::Status Identify(const Headers& headers, Caller& caller) const;
  absl::Status FindWorld(const Headers& headers, Caller& caller);

  Tenants& tenants_;
  WorldLocator& locator_;
  Peers& peers_;
  Host& host_;
  const std::vector<TokenKey> token_keys_;
  std::atomic<bool> closed_ = false;
  Pacer warnings_{10};
};

}  // namespace footfall
