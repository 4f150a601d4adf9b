#pragma once

#include <memory>

#include "client/assets/model.h"
#include "client/sdk/client.h"
#include "tests/support/daemon.h"
#include "tests/support/matchers.h"
#include "tests/support/proxy.h"

namespace footfall {

// A footfalld with the quadruped's rig, which `client_` reaches through the proxy.
class GameServers : public testing::Test {
 protected:
  Daemon daemon_;
  Proxy proxy_{daemon_.address()};
  Client client_{proxy_.address()};
  Skeleton skeleton_ = LoadModel("quadruped")->skeleton;
  std::shared_ptr<const Rig> rig_ = client_.RegisterRig(skeleton_).value();
};

}  // namespace footfall
