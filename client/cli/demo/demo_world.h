// The demo's world, on a server that others may use too. It is destroyed with this object.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"

namespace footfall {

class DemoWorld {
 public:
  // It is named "demo". Nothing tells a world that an earlier run has left from one that is in use,
  // so without `replace` it takes the next name that is free, and says so.
  static absl::StatusOr<std::unique_ptr<DemoWorld>> Create(const Client& client, bool replace);
  DemoWorld(const DemoWorld&) = delete;
  DemoWorld& operator=(const DemoWorld&) = delete;
  ~DemoWorld();

  const std::string& name() const { return name_; }

  // Someone else has destroyed it, so a world of that name is theirs.
  void Disown() { owned_ = false; }

 private:
  DemoWorld(Client client, std::string name);

  Client client_;
  std::string name_;
  bool owned_ = true;
};

}  // namespace footfall
