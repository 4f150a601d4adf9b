// The rigs and clips of a whole fleet. A node borrows each from the store when it first needs it.
#pragma once

#include <memory>
#include <utility>

#include "server/fleet/registry.h"
#include "server/hosting/tenants.h"

namespace footfall {

class SharedLibrary final : public Lender {
 public:
  SharedLibrary(Store& store, const ServerOptions& options) : store_(store), options_(options) {}

  absl::Status LendRig(uint64_t id, Library& library) override;
  absl::Status LendClip(uint64_t id, Library& library) override;

  // Now and then, tells the store what this node holds, and has it drop what no node does.
  void Tidy(const Tenants& tenants, Registry& registry);

 private:
  Store& store_;
  const ServerOptions& options_;
  HostClock::time_point next_tidy_;
};

}  // namespace footfall
