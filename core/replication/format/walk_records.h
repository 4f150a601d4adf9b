// What a creature has decided about its feet and trunk. A place is local to its platform.
#pragma once

#include <vector>

#include "core/layers/clip_foot.h"
#include "core/locomotion/plan/walk_plan.h"
#include "core/replication/format/coder.h"
#include "core/replication/format/packet.h"
#include "core/simulation/platforms.h"

namespace footfall::replication {

// A record for one of several legs, slots or controls starts with its index.
void CodeIndex(Coder& coder, int& index);

struct CreatureRecord {
  void Code(Coder& coder);

  CreatureId id = 0;
  uint64_t rig = 0;
  float scale = 1;
};

struct StepRecord {
  void Code(Coder& coder);

  Stamp age = 0;  // Since the step's first record, whose stamp is the step's name.
  // Whether it stands for the step's events too.
  bool tells_lift = false;
  bool tells_plant = false;
  StepPlan plan;
};

struct BodyRecord {
  void Code(Coder& coder);

  bool steered = false;
  bool airborne = false;
  float landing_mps = 0;  // If it has just come down.
  float life_clock = 0;
  float exertion = 0;
  float panting = 0;
  bool stepping = false;
  float clock = 0;
  std::vector<float> phases;  // Of each foot, if it has just set off.
};

// A ceiling, a hump, the stair that a planted foot has in view, or the wall that a hand has found.
struct ObstacleRecord {
  static constexpr int kCeiling = 0;
  static constexpr int kHump = 1;
  static constexpr int kFirstLeg = 2;
  static constexpr int kFirstArm = kFirstLeg + kMaxLegs;

  void Code(Coder& coder);

  int index = 0;
  Obstacle obstacle;
};

// How a shove has tipped and buckled a steered body.
struct TumbleRecord {
  void Code(Coder& coder);

  Spring<Vec3> tip_rad;
  Spring<float> crouch_m;
};

struct ClipFootRecord {
  void Code(Coder& coder);

  int leg = 0;
  float since_s = 0;  // In place of the plan's time.
  ClipFootPlan plan;
};

// An event for which no step's record stands.
struct EventRecord {
  void Code(Coder& coder);

  uint8_t serial = 0;  // Tells it from others of its tick.
  float ago_s = 0;
  Event event;
};

// Each keeps the platform's id, and changes the frame of the rest.
Foothold ToLocal(const Platforms& platforms, Foothold hold);
Foothold ToWorld(const Platforms& platforms, Foothold hold);
Obstacle ToLocal(const Platforms& platforms, const Obstacle& obstacle);
Obstacle ToWorld(const Platforms& platforms, const Obstacle& obstacle);

}  // namespace footfall::replication
