// What must hold of the product's outputs. Each check throws if it does not.
#pragma once

#include <stdexcept>
#include <string>

#include "absl/status/status.h"
#include "proto/session/session.h"

namespace footfall::fuzz {

inline void Require(bool kept, const std::string& promise) {
  if (!kept) throw std::logic_error("broken promise: " + promise);
}

inline void Require(const absl::Status& status, const std::string& promise) {
  if (!status.ok()) Require(false, promise + ": " + status.ToString());
}

void RequireFinite(const TickOutputs& outputs);

// Does with the last tick what a server would: packs it for watchers, and keeps it for hit tests.
void PassOn(const Session& session);

}  // namespace footfall::fuzz
