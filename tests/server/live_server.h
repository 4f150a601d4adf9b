#pragma once

#include <memory>
#include <string>

#include "client/assets/model.h"
#include "client/sdk/client.h"
#include "client/sdk/internal/connection.h"
#include "server/server.h"
#include "tests/support/matchers.h"

namespace footfall {

// A server on a free loopback port, with the world "w" and the quadruped's rig.
class LiveServer : public testing::Test {
 protected:
  static constexpr int kLimit = 3;  // Of worlds, and of rigs.

  LiveServer() { EXPECT_THAT(client_.CreateWorld("w"), Succeeds()); }

  // Makes a call that the SDK has no way to make.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const std::optional<std::string>& world,
                                const std::string& request) {
    const Connection& connection = *client_.connection();
    Stub stub(connection.channel());
    Response response;
    const grpc::Status status = (stub.*method)(connection.ForCall(world).value().get(),
                                               FromText<Request>(request), &response);
    if (!status.ok()) return connection.Explain(status);
    return response;
  }

  std::unique_ptr<Server> server_ =
      Server::Start({.metrics = "127.0.0.1:0", .limits = {.worlds = kLimit, .rigs = kLimit}})
          .value();
  Client client_{server_->address()};
  Skeleton skeleton_ = LoadModel("quadruped")->skeleton;
  std::shared_ptr<const Rig> rig_ = client_.RegisterRig(skeleton_).value();
};

}  // namespace footfall
