#pragma once

#include <memory>

namespace footfall {

// Whether all other owners have let go, on any thread, so that the object may be written again.
template <typename T>
bool IsSoleOwner(const std::shared_ptr<T>& owner) {
  if (owner.use_count() != 1) return false;
  // That count orders nothing, but letting go of a copy comes after all that they did. A fence
  // would do as well, but ThreadSanitizer cannot see one.
  std::shared_ptr<T>(owner).reset();
  return true;
}

}  // namespace footfall
