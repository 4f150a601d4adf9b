// The whole-tick scene: creatures walk curved routes over hills, among moving stimuli.
// Each has its own size, speed, route and phase, and the same count always gives the same scene.
// Its density is the same at any count.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "client/cli/scene/hills.h"
#include "core/terrain/ground.h"
#include "core/world/inputs.h"
#include "core/world/outputs.h"

namespace footfall {

class Crowd {
 public:
  static constexpr double kRateHz = 60;

  using RootHeight = double (*)(double x_m, double z_m, float leg_m);

  // Creatures have the ids from 1 to `count`. The rig's unit is taken to be the metre.
  Crowd(std::shared_ptr<const Rig> rig, int count, BodyMode mode = BodyMode::kPlaced);

  // They take the rigs in turn. The first rig gives the scene its size.
  Crowd(std::vector<std::shared_ptr<const Rig>> rigs, int count, BodyMode mode,
        RootHeight root_height = HillHeight);

  // What the routes stay within, apart from their heights.
  Eigen::AlignedBox3d Area() const;

  // What the probes are to be answered from, if the roots are on the hills.
  Heightfield Terrain() const;

  // Overwrites the time step, spawns, despawns, creatures and stimuli of `inputs` with those of the
  // next tick. The first tick spawns the crowd. Samples are the caller's.
  void NextTick(TickInputs& inputs, double dt_s = 1 / kRateHz);

  // The creatures stay where their routes start, and the stimuli move on. Call it before any tick.
  void StandStill();

  // In the next tick, that many creatures leave, in turn, and each route gets one with a new id.
  void Replace(int count);

  // Likewise for a share of them, from 0 to 1, that is chosen at random, as the new ones' rigs are.
  // The seed is fixed.
  void Respawn(double share);

  // A steered crowd is to be shown each tick's poses, so as to make its way back to its routes.
  void Observe(std::span<const CreaturePose> poses);

  double time_s() const { return time_s_; }
  float leg_m() const { return leg_m_; }
  const Rig& RigOf(CreatureId id) const { return *rigs_[walkers_[IndexOf(id)].rig]; }

  // Where a creature's route is, so long after the end of the last tick.
  Root RootAhead(CreatureId id, double ahead_s) const {
    return RootOf(walkers_[IndexOf(id)], ahead_s);
  }

  // The place at the height that a root would have there.
  Point OnGround(const Point& place_m) const;

 private:
  // Goes round an ellipse, so that its speed and its rate of turn keep changing.
  struct Walker {
    Point centre_m;
    double radius_x_m;
    double radius_z_m;
    double start_rad;
    double rate_rad_per_s;  // Its sign is the way round.
    float scale;
    CreatureId id = 0;
    size_t rig = 0;
    Point seen_at_m = Point::Zero();
  };

  size_t IndexOf(CreatureId id) const { return (id - 1) % walkers_.size(); }
  Walker MakeWalker(int index) const;
  Root RootOf(const Walker& walker, double ahead_s = 0) const;
  Intent IntentOf(const Walker& walker) const;

  std::vector<std::shared_ptr<const Rig>> rigs_;
  float leg_m_;
  BodyMode mode_;
  RootHeight root_height_;
  double field_m_;  // From the origin to the edge of the square that holds the routes' centres.
  std::vector<Walker> walkers_;
  std::vector<Walker> lures_;
  double time_s_ = 0;
  std::vector<size_t> leaving_;  // Indices into the walkers.
  size_t replaced_ = 0;
};

}  // namespace footfall
