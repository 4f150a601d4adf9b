#include "server/fleet/shared_library.h"

#include <algorithm>
#include <cmath>

#include "server/keeping/restore.h"

namespace footfall {

// What is borrowed is written back with the next checkpoint, which marks it as in use.
absl::Status SharedLibrary::LendRig(uint64_t id, Library& library) {
  return RestoreIntoLibrary(store_, {library.tenant(), RecordKind::kRig, "", id}, library);
}

absl::Status SharedLibrary::LendClip(uint64_t id, Library& library) {
  return RestoreIntoLibrary(store_, {library.tenant(), RecordKind::kClip, "", id}, library);
}

void SharedLibrary::Tidy(const Tenants& tenants, Registry& registry) {
  using std::chrono::seconds;
  constexpr seconds kLongestPeriod{600};
  constexpr seconds kTimeToChangeHands{300};  // Meanwhile no node holds a world's rigs.
  if (HostClock::now() < next_tidy_) return;

  std::vector<RecordKey> held;
  for (const std::shared_ptr<Tenant>& tenant : tenants.All()) {
    const Library::Ids ids = tenant->library.HeldIds();
    for (const uint64_t id : ids.rigs) held.push_back({tenant->name, RecordKind::kRig, "", id});
    for (const uint64_t id : ids.clips) held.push_back({tenant->name, RecordKind::kClip, "", id});
  }
  const seconds idle(options_.limits.rig_idle_s);
  const seconds round(std::lround(options_.checkpoint_s));
  if (registry.Tidy(held, idle + 2 * round + kTimeToChangeHands).ok())
    next_tidy_ = HostClock::now() + std::min(idle / 4, kLongestPeriod);
}

}  // namespace footfall
