// One creature's story: what it is, where it goes, on what, and how its game answers it.
//
//   const Trace trace = Play(Walking(Quadruped(), 1.4).On(Stairs(0.1, 0.3, 6)), 10s);
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/world/inputs.h"
#include "tests/scenario/creatures.h"
#include "tests/scenario/route.h"
#include "tests/scenario/terrain.h"
#include "tests/scenario/units.h"

namespace footfall::scenario {

// How the game answers probes. A delay of 0 is the very next tick.
struct Caller {
  int least_delay_ticks = 0;
  int most_delay_ticks = 0;
  double lost_share = 0;
  bool casts_rays = false;      // Ignores the probe's radius.
  double noise_m = 0;           // Each hit is up to this far above or below the ground.
  bool pushes_samples = false;  // Of the ground under each foot, every tick.
};

inline Caller Late(int ticks) { return {.least_delay_ticks = ticks, .most_delay_ticks = ticks}; }
inline constexpr Caller kLossy = {1, 6, 1.0 / 3};
inline constexpr Caller kRough = {.casts_rays = true, .noise_m = 5_mm};
inline constexpr Caller kSilent = {.lost_share = 1};
inline constexpr Caller kPushing = {.lost_share = 1, .pushes_samples = true};

// The frame that the terrain, the route and the trace are in. Only a platform may move.
struct Stage {
  PlatformId platform = kNoPlatform;
  Point origin_m = Point::Zero();
  Point velocity_mps = Point::Zero();
  double turn_rad_per_s = 0;
  Quat tilt = Quat::Identity();  // Of one that is no platform, and of the roots on it.
};

inline Stage Turntable(double turn_rad_per_s, double speed_mps = 0) {
  return {.platform = 9, .velocity_mps = {speed_mps, 0, 0}, .turn_rad_per_s = turn_rad_per_s};
}

// A tick about to be sent. `input` holds the route's root, in the stage's frame.
struct Cue {
  Seconds time;  // At the end of the tick.
  CreatureInput& input;
  TickInputs& tick;
};

using Script = std::function<void(const Cue&)>;

struct Scenario {
  Creature creature;
  std::vector<Move> moves;
  CreatureId id = 1;
  BodyMode mode = BodyMode::kPlaced;
  double heading_rad = 0;
  Terrain terrain = Flat();
  std::optional<Terrain> root_terrain;
  Stage stage;
  Caller caller;
  Seconds enters = 0s;
  Seconds leaves = kForever;
  std::vector<Script> scripts;

  Scenario On(Terrain ground) const { return With(&Scenario::terrain, std::move(ground)); }
  Scenario On(const Stage& frame) const { return With(&Scenario::stage, frame); }
  // The root follows this and not the terrain, as a capsule rides over what is small.
  Scenario RootOn(Terrain ground) const { return With(&Scenario::root_terrain, std::move(ground)); }
  Scenario Facing(double yaw_rad) const { return With(&Scenario::heading_rad, yaw_rad); }
  Scenario AnsweredBy(const Caller& game) const { return With(&Scenario::caller, game); }
  Scenario As(CreatureId other) const { return With(&Scenario::id, other); }
  Scenario Between(Seconds spawn, Seconds despawn) const {
    return With(&Scenario::enters, spawn).With(&Scenario::leaves, despawn);
  }

  Scenario EachTick(Script script) const;
  // Runs once, on the first tick that ends after `time`.
  Scenario At(Seconds time, Script script) const;
  Scenario Styled(const Style& style, Seconds from = 0s) const;
  Scenario Holding(const ControlInput& control, Seconds from = 0s) const;
  // Sends the control anew on every tick.
  Scenario Moving(std::function<ControlInput(Seconds)> control) const;
  Scenario Setting(const ChannelInput& channel, Seconds from = 0s) const;

 private:
  template <typename Field, typename Value>
  Scenario With(Field Scenario::*field, Value&& value) const {
    Scenario changed = *this;
    changed.*field = std::forward<Value>(value);
    return changed;
  }
};

Scenario Following(Creature creature, std::vector<Move> moves);
Scenario Standing(Creature creature);
Scenario Walking(Creature creature, double speed_mps, Seconds lasts = kForever);
Scenario Turning(Creature creature, double speed_mps, double turn_rad_per_s);

// A steered body, which is sent no roots.
Scenario Steered(Creature creature);

}  // namespace footfall::scenario
