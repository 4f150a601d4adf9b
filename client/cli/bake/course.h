// Where a baked creature goes, and what it walks on.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "core/world/inputs.h"

namespace footfall {

inline constexpr char kBuiltinHills[] = "hills";

struct Course {
  std::vector<Root> roots;  // One for each frame, from the route's start until its end is covered.
  std::optional<GroundPart> ground;

  bool Travels() const;
};

// `route_path` is empty for the default route. `ground_path` may be empty, or `kBuiltinHills`.
absl::StatusOr<Course> LoadCourse(const std::string& route_path, const std::string& ground_path,
                                  double rate_hz, float leg_m);

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(const GroundPart& part);

}  // namespace footfall
