// What one tick gives back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/math/rows.h"
#include "core/math/types.h"
#include "core/rig/rig.h"
#include "core/world/inputs.h"
#include "core/world/probe.h"

namespace footfall {

// Creatures that share a rig are posed this many at a time, on every CPU.
inline constexpr int kBlockSize = 16;

// Rotation x, y, z, w and translation x, y, z.
inline constexpr int kFloatsPerJoint = 7;

// One creature's local joint transforms, in the caller's joint order, read from where they were
// solved. Top joints are relative to the root, before the creature's scale. Scales are those of
// the rest pose, apart from the rig's `scaled_joints`. Valid until the world changes.
class PoseView {
 public:
  PoseView() = default;
  PoseView(const float* lane, int joint_count) : lane_(lane), joint_count_(joint_count) {}

  int joint_count() const { return joint_count_; }
  Quat rotation(int joint) const {
    return {At(joint, 3), At(joint, 0), At(joint, 1), At(joint, 2)};
  }
  Vec3 translation(int joint) const { return {At(joint, 4), At(joint, 5), At(joint, 6)}; }

  // Of entry `index` of the rig's `scaled_joints`. The scales follow the joints.
  Vec3 scale(int index) const {
    return {At(joint_count_ + index, 4), At(joint_count_ + index, 5), At(joint_count_ + index, 6)};
  }

  // For lane code: the rows of the whole block, and which lane of them this is.
  const FrameRows* rows() const { return reinterpret_cast<const FrameRows*>(lane_ - lane()); }
  int lane() const { return reinterpret_cast<uintptr_t>(lane_) % sizeof(Row) / sizeof(float); }

  // Fills `kFloatsPerJoint * joint_count()` floats.
  void CopyTo(std::span<float> packed) const {
    for (size_t i = 0; i < packed.size(); ++i) packed[i] = lane_[i * kBlockSize];
  }

 private:
  float At(ptrdiff_t joint, int part) const {
    return lane_[(joint * kFloatsPerJoint + part) * kBlockSize];
  }

  const float* lane_ = nullptr;
  int joint_count_ = 0;
};

struct CreaturePose {
  CreatureId id = 0;
  const Rig* rig = nullptr;
  Root root;  // On a tilted platform the creature still stands upright: see `WorldRoot`.
  float scale = 1;
  PoseView joints;
  Gait gait = Gait::kAuto;    // kAuto only without legs.
  uint32_t planted_legs = 0;  // Bit i is leg i.
  float missed_by_m = 0;      // The farthest that a planted foot is from its foothold.
  bool cut = false;           // After a spawn or a teleport: do not blend from the pose before.
};

// Where a root that is local to `platform` is in the world.
Root WorldRoot(const Root& root, const Platform& platform);

enum class EventType : uint8_t {
  kLift,     // A foot left the ground. The place is where it expects to land.
  kPlant,    // A foot landed.
  kFall,     // The body lost its footing, or jumped.
  kLand,     // The body came down.
  kGaze,     // It looks at something else. The place is that of the target.
  kTouch,    // A palm came to rest on a wall.
  kRelease,  // It left the wall.
  kPush,     // The body pushed an object of the caller's, or a wall. The target is the object's id.
  kBump,     // The body pushed another creature, whose id is the target.
  kMarker,   // An action passed one of its clip's markers.
  kActionEnd,  // An action that does not loop reached its end.
};

// Why a creature looks where it does.
enum class GazeReason : uint8_t {
  kIdle,      // Nothing is in sight.
  kStimulus,  // The target is a stimulus's id.
  kCreature,  // The target is a creature's id.
  kMotion,    // It slides or sleds.
  kForced,    // The caller said so.
};

struct Event {
  EventType type = EventType::kPlant;
  CreatureId creature = 0;
  int leg = -1;                      // An index into the spec's legs; -1 for the body's events.
  double time_s = 0;                 // On the world's clock, within the tick.
  Point position_m = Point::Zero();  // The sole's middle. Local to `platform`, as the next two are.
  Vec3 normal = Vec3::UnitY();
  float yaw_rad = 0;
  uint32_t surface = 0;
  PlatformId platform = kNoPlatform;
  float impact_speed_mps = 0;             // Of a plant or a landing.
  float lands_in_s = 0;                   // Of a lift.
  bool guessed = false;                   // No sample confirmed this ground.
  int arm = -1;                           // Of a touch or a release: an index into the spec's arms.
  GazeReason reason = GazeReason::kIdle;  // Of a gaze, as the next two are.
  uint64_t target = 0;
  uint32_t target_kind = 0;
  Vec3 impulse_ns =
      Vec3::Zero();  // Of a push or a bump: what the target took, in the world's axes.
  int slot = -1;     // Of an action, whose clip's hash is the target.
  int marker = -1;   // An index into that clip's markers.
};

// How a control that holds a position came out. A target out of reach is no error.
struct ControlResult {
  CreatureId creature = 0;
  int control = 0;  // An index into the rig's controls.
  float missed_by_m = 0;
};

// How far an action's clip would have moved the root in this tick, from where it was and in its
// axes. The pose leaves this out, for the caller to apply.
struct RootMotion {
  CreatureId creature = 0;
  int slot = 0;
  Vec3 shift_m = Vec3::Zero();
  float yaw_rad = 0;
};

// An input that was refused. The creature goes on as if it had not been sent.
struct Failure {
  CreatureId creature = 0;
  absl::Status status;  // Names the field, as in "creatures[2].root.position_m: not finite".
};

// Poses, events, probes and results are ordered by creature id, and one creature's events by time.
struct TickOutputs {
  uint64_t tick = 0;  // The first is 1.
  double time_s = 0;  // At the end of the tick.
  std::vector<CreaturePose> poses;
  std::vector<Event> events;
  std::vector<Probe> probes;
  std::vector<ControlResult> controls;
  std::vector<RootMotion> root_motions;
  std::vector<Failure> failures;
};

// What a creature has in mind, for overlays. In the world's frame.
struct Inspection {
  struct Foot {
    Point foothold_m = Point::Zero();  // Where it stands, or will land.
    Vec3 normal = Vec3::UnitY();
    bool planted = false;
  };
  struct Held {
    int control = 0;
    Point position_m = Point::Zero();  // Its target, or its joint if it holds only a rotation.
    Quat rotation = Quat::Identity();
    float weight = 0;
    float missed_by_m = 0;
  };
  struct Setting {
    int channel = 0;
    float value = 0;
  };
  std::vector<Foot> feet;
  Point eye_m = Point::Zero();
  Point gaze_target_m = Point::Zero();
  std::vector<Point> effectors_m;  // The targets of the body's own effectors, the feet first.
  std::vector<Held> controls;
  std::vector<Setting> channels;  // Those that the caller has set.
};

}  // namespace footfall
