// What a token lets its bearer do.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

namespace footfall {

// Each may do all that those before it may.
enum class Role : uint8_t { kWatcher, kPlayer, kWriter, kOperator };

inline constexpr std::array<const char*, 4> kRoleNames = {"watcher", "player", "writer",
                                                          "operator"};

inline const char* NameOf(Role role) { return kRoleNames.at(static_cast<size_t>(role)); }

struct Grant {
  bool Covers(const std::string& name) const { return world.empty() || world == name; }

  std::string tenant;
  std::string world;  // Empty for all of the tenant's.
  Role role = Role::kOperator;
  int64_t expires_s = std::numeric_limits<int64_t>::max();  // Since 1970.
};

}  // namespace footfall
