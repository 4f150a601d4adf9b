// Keeps one creature's records up to date.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/boxed.h"
#include "core/prefetch.h"
#include "core/replication/encoding/input_encoders.h"
#include "core/replication/encoding/motion_encoders.h"
#include "core/replication/encoding/moves_encoder.h"
#include "core/replication/encoding/step_encoder.h"
#include "core/replication/encoding/trunk_encoder.h"

namespace footfall::replication {

struct CreatureTick {
  const WorldState& world;
  const Creature& creature;
  std::span<const Event> events;  // The creature's.
  float dt_s;
  bool cut;
  bool all_posed;  // A viewer wants the poses of every creature.
};

class CreatureEncoder {
 public:
  CreatureEncoder(const Creature& creature, uint64_t birth)
      : birth_(birth), spawn_(creature.prober.spawn_serial), steps_(creature.walker.feet.size()) {}

  bool IsOf(const Creature& creature) const { return creature.prober.spawn_serial == spawn_; }

  // Leaves out the pose. If that is needed, `SetPose` comes before `Publish`.
  void Encode(const CreatureTick& tick);
  bool needs_pose() const { return pose_audience_ != 0; }
  void SetPose(const std::shared_ptr<const std::string>& key, std::string_view delta);

  void Publish(const Creature& creature, Subject& subject);

  FOOTFALL_ALWAYS_INLINE void PrefetchParts() const {
    Prefetch<StepEncoder>(steps_);
    FOOTFALL_PREFETCH(log_.published());
  }

 private:
  void ChoosePoseAudience(const CreatureTick& tick, Stamp now);
  void EncodeStepsAndEvents(const Encoding& encoding, bool all_posed);

  uint64_t birth_;
  uint32_t spawn_;
  bool first_ = true;
  Audience pose_audience_ = 0;
  uint8_t events_ = 0;
  Stamp posed_until_ = -kLatestStamp;
  std::shared_ptr<const std::string> pose_key_;
  RecordLog log_;
  RootEncoder root_;
  GazeEncoder gaze_;
  TrunkEncoder trunk_;
  StyleEncoder style_;
  FlinchEncoder flinches_;
  std::vector<StepEncoder> steps_;
  Boxed<ControlsEncoder> controls_;
  Boxed<ClipsEncoder> clips_;
  Boxed<MovesEncoder> moves_;
};

}  // namespace footfall::replication
