#include "core/replication/asset.h"

#include <utility>

#include "core/creature_file/creature_file.h"
#include "core/replication/format/bytes.h"
#include "core/rig/anatomy.h"
#include "core/rig/rebuild_rig.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// A server keeps the ids that an earlier release gave, so they need not be the hashes of the file.
std::string WithIds(uint64_t rig, uint64_t clip, const CreatureSource& source) {
  std::string bytes;
  replication::AppendFixed(rig, bytes);
  replication::AppendFixed(clip, bytes);
  return bytes + WriteCreatureFile(source);
}

}  // namespace

std::string WriteAsset(const Rig& rig) { return WithIds(rig.id, 0, {rig.skeleton, rig.spec}); }

std::string WriteAsset(const Clip& clip, const ClipSource& source) {
  return WithIds(clip.rig, clip.id, {.clips = {source}});
}

absl::StatusOr<CreatureAssets> BuildAsset(std::string_view bytes, const AssetRegistry& known) {
  replication::ByteReader reader(bytes);
  const auto rig_id = reader.Fixed<uint64_t>();
  const auto clip_id = reader.Fixed<uint64_t>();
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureSource source, ReadCreatureFile(reader.rest()));
  if (source.clips.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(Rig rig, RebuildRig(source.skeleton, source.spec));
    rig.id = rig_id;
    return CreatureAssets{std::make_shared<const Rig>(std::move(rig))};
  }
  FOOTFALL_ASSIGN_OR_RETURN(const auto callers_rig, known.FindRig(rig_id));
  const std::shared_ptr<const Rig>& rig = SimulatedRig(callers_rig);
  FOOTFALL_ASSIGN_OR_RETURN(Clip clip, BuildClip(*rig, source.clips.front()));
  clip.id = clip_id;
  return CreatureAssets{rig, {std::make_shared<const Clip>(std::move(clip))}};
}

}  // namespace footfall
