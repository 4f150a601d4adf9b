#include "proto/archive/replay.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/archive/capture.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

std::optional<Mismatch> CompareHashes(const v1::RecordedTick& recorded, const TickHashes& played) {
  const uint64_t tick = recorded.inputs().tick();
  const int count = static_cast<int>(played.creatures.size());
  for (int i = 0; i < std::max(count, recorded.creatures_size()); ++i) {
    if (i == count) return Mismatch{tick, recorded.creatures(i)};
    if (i == recorded.creatures_size()) return Mismatch{tick, played.creatures[i]};
    if (played.creatures[i] != recorded.creatures(i) ||
        played.of_creatures[i] != recorded.creature_hashes(i)) {
      return Mismatch{tick, std::min(played.creatures[i], recorded.creatures(i))};
    }
  }
  return OptionalIf(played.of_world != recorded.world_hash(), Mismatch{tick});
}

}  // namespace

absl::StatusOr<bool> Replay::Step(Session& session, ParallelFor parallel_for) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::optional<v1::RecordedTick> tick, archive_.NextTick(session));
  if (!tick) return false;
  const std::string name = absl::StrCat("tick ", session.world().tick() + 1);
  if (tick->creature_hashes_size() != tick->creatures_size()) {
    return archive_.Blame(name, FieldError("creature_hashes", "not one for each creature"));
  }

  // Another version of the simulation asks other questions, which the ground answers afresh.
  if (archive_.same_bits()) {
    std::vector<Sample> answers;
    FOOTFALL_RETURN_IF_ERROR(archive_.ReadAnswers(tick->hosted_answers(), answers));
    session.SetHostedAnswers(std::move(answers));
  }
  const auto find_rig = [this](uint64_t id) { return archive_.RigOf(id); };
  const auto find_clip = [this](uint64_t id) { return archive_.ClipOf(id); };
  FOOTFALL_RETURN_IF_ERROR(
      archive_.Blame(name, session.Tick(tick->inputs(), find_rig, find_clip, parallel_for)));
  if (archive_.same_bits() && !mismatch_) mismatch_ = CompareHashes(*tick, HashTick(session));
  return true;
}

}  // namespace footfall
