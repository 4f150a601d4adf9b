// Turns a store's records back into rigs, clips and worlds. A damaged record is logged and skipped.
#pragma once

#include <optional>

#include "server/hosting/tenants.h"
#include "server/keeping/kept_world.h"

namespace footfall {

// A world that has been read, and does not tick yet.
struct ReadWorld {
  KeptWorld kept;
  std::optional<WorldSeed> seed;  // Absent if it has no sound checkpoint.
};

// Of a rig or a clip.
absl::Status RestoreIntoLibrary(Store& store, const RecordKey& key, Library& library);

// For a node that takes a world from a shared store. It fails only if the store does. A world that
// was `handed_over` has lost no tick since its newest checkpoint.
absl::StatusOr<ReadWorld> ReadSharedWorld(Store& store, const WorldName& name, bool handed_over,
                                          Library& library, Host& host);

// Adds it to the tenant's worlds, if it has a seed.
absl::StatusOr<KeptWorld> StartWorld(const WorldName& name, ReadWorld read, Tenant& tenant);

absl::StatusOr<KeptWorlds> RestoreAll(Store& store, Tenants& tenants, Host& host);

}  // namespace footfall
