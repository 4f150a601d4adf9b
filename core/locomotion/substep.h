// What every stage of Decide is handed for one creature and one step of time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/boxed.h"
#include "core/math/field_limits.h"
#include "core/math/spring.h"
#include "core/rig/scaled_body.h"
#include "core/world/inputs.h"
#include "core/world/outputs.h"

namespace footfall {

// The caller's inputs that hold until they are changed.
struct HeldInputs {
  void Visit(auto& field) {
    field("mode", mode, BodyMode::kSteered);
    field("airborne", airborne);
    field("intent_velocity", intent.velocity_mps);
    field("intent_yaw", intent.yaw_rad);
    field("height", style.height, Within{0.3f, 1.2f});
    field("stride", style.stride, Within{0.3f, 2});
    field("lift", style.lift, Within{0, 4});
    field("bob", style.bob, Within{0, 4});
    field("gait", style.gait, Gait::kTripod);
    field("lameness", style.lameness, kMaxLegs, Within{0, 1});
    field("look_at", look_at.target_m);
    field("glide", glide, Glide::kSledding);
    field("hidden", hidden);
    field("posture", posture, Posture::kCollapse);
    field("clings", clings);
    field("shoved", shoved_rad, Within{-4, 4});
  }

  BodyMode mode = BodyMode::kPlaced;
  bool airborne = false;
  Intent intent;
  Style style;
  LookAt look_at;
  Glide glide = Glide::kNone;
  bool hidden = false;
  Posture posture = Posture::kStand;
  bool clings = false;
  std::optional<float> shoved_rad;  // The yaw of its last blow or impulse.
};

// How many ticks have had no room for an asker's probes, since one had. The legs come first, and
// then the clips' legs, the arms, and the three askers of the body.
struct ProbeWaits {
  using Ticks = Eigen::Matrix<uint16_t, 2 * kMaxLegs + kMaxChains + 3, 1>;

  void Visit(auto& field) { field("ticks", ticks); }

  Ticks ticks = Ticks::Zero();
};

class SampleBufferPool;

// A creature's line to whoever owns the ground.
struct Prober {
  // Who asked is in a probe's id, so that its answer finds the way back.
  static constexpr int kBody = 0xff;
  static constexpr int kHull = 0xfe;
  static constexpr int kFloor = 0xfd;
  static constexpr int kFirstClipLeg = 0x20;
  static constexpr int kFirstArm = 0x40;
  static constexpr int kFirstGrip = 0x60;
  static constexpr int kFirstTrunkRoom = 0xd0;
  static constexpr int kFirstResting = 0xd8;
  static constexpr int kLeap = 0xe0;
  static constexpr int kTrack = 0xe1;
  static int AskerOf(uint64_t probe) { return static_cast<int>(probe & 0xff); }
  static uint32_t SpawnOf(uint64_t probe) { return static_cast<uint32_t>(probe >> 40); }
  static uint32_t SerialOf(uint64_t probe) { return static_cast<uint32_t>(probe >> 8); }
  // Whether the creature that asked `first`, if any did, asked `probe` then or later.
  static bool IsSince(uint64_t first, uint64_t probe) {
    return first != 0 && probe >= first && SpawnOf(probe) == SpawnOf(first);
  }

  uint64_t NextId(int asker) {
    return uint64_t{spawn_serial} << 40 | uint64_t{++asked} << 8 | static_cast<uint64_t>(asker);
  }

  // An id has room for only the low bits of the spawn.
  bool Asked(uint64_t probe) const {
    return SpawnOf(probe) == (spawn_serial & SpawnOf(UINT64_MAX));
  }

  // After this long, a probe is asked again.
  float patience_s() const { return 1.5f * delay_s + 0.04f; }

  void Visit(auto& field) {
    field("spawn_serial", spawn_serial);
    field("asked", asked);
    field("delay", delay_s);
    field("silence", silence_s);
    field("held_back", held_back);
    field("probe_waits", waits);
  }

  uint32_t spawn_serial = 0;  // So that a reused creature id gets no old answers.
  uint32_t asked = 0;
  float delay_s = 0.06f;   // How late answers have been.
  float silence_s = 1e6;   // Since the last one.
  bool held_back = false;  // The last tick had no room for a foot's probe.
  Boxed<ProbeWaits> waits;
  SampleBufferPool* buffer_pool = nullptr;  // Its world's.
};

struct Substep {
  // A spring whose half-life is a share of the creature's beat.
  Damping Ease(float beats) const { return {beats * body.beat_s, dt_s}; }

  void Emit(Event event, float ago_s) const {
    if (event.leg >= 0 && (hushed_legs >> event.leg & 1) != 0) return;
    event.creature = creature;
    event.time_s = end_s - std::min(ago_s, 0.9999f * dt_s);  // `dt_s` is rounded.
    events.push_back(event);
  }

  uint64_t Ask(int asker, Probe probe) const {
    probe.creature = creature;
    probe.id = prober.NextId(asker);
    probes.push_back(probe);
    return probe.id;
  }

  CreatureId creature;
  const ScaledBody& body;
  const HeldInputs& held_inputs;
  float dt_s;
  double end_s;          // On the world's clock.
  bool cut;              // The creature has just appeared, so there is nothing to ease from.
  uint32_t hushed_legs;  // Bit i is a leg whose steps are not told.
  Prober& prober;
  std::vector<Event>& events;  // In the world's frame.
  std::vector<Probe>& probes;
};

}  // namespace footfall
