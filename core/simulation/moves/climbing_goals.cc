#include "core/simulation/moves/climbing_goals.h"

#include "core/math/plain.h"

namespace footfall {
namespace {

constexpr float kTailHangRad = 0.6f;  // For each g by which gravity has changed.

void WriteFoot(const Creature& creature, const BodyFrame& frame, int leg, int lane,
               LegGoals& rows) {
  const ScaledBody& body = creature.body;
  const Vec3 flat_m = ToEigen(rows.ankle.Get(lane)) * body.scale;
  const Anchor ankle = creature.climber->feet()[leg].At(creature.walker.travel.ToWorld(flat_m),
                                                        creature.walker.feet[leg], body.leg_m);
  const Vec3 ankle_m = frame.ToLocal(ankle.world_m);
  Quat turn = frame.tilt->conjugate() * ankle.turn;
  turn.vec() = frame.heading.ToLocal(turn.vec());
  rows.ankle.Set(lane, creature.InSkeletonUnits(ankle_m));
  for (Row4* part : {&rows.foot, &rows.toe})
    part->Set(lane, Plain(turn * ToEigen(part->Get(lane))));
  if (body.unscaled->extent == 0) return;

  // A sprawled leg's plane goes through its foot.
  const Vec3 hip_m = ToEigen(rows.hip.Get(lane)) * body.scale;
  const Vec3 before = Unit(Horizontal(flat_m - hip_m));
  const Vec3 after = Unit(Horizontal(ankle_m - hip_m) + before * (0.1f * body.leg_m));
  const Quat swing = Mix(Quat::Identity(), ShortestArc(before, after), body.unscaled->extent);
  rows.facing.Set(lane, Plain(swing * ToEigen(rows.facing.Get(lane))));
}

void WriteWall(const Obstacle& wall, const BodyFrame& frame, float scale, int lane,
               PlaneRows& rows) {
  if (!wall.known) return;
  const Vec3 normal = Unit(frame.ToLocal(wall.normal));
  rows.normal.Set(lane, Plain(normal));
  rows.offset[lane] = normal.dot(frame.ToLocal(wall.point_m)) / scale;
}

}  // namespace

void WriteClimbing(const Creature& creature, int lane, Goals& goals) {
  const BodyFrame frame = creature.Frame();
  for (int leg = 0; leg < std::ssize(goals.legs); ++leg) {
    WriteFoot(creature, frame, leg, lane, goals.legs[leg]);
  }
  const TrunkRoom& room = creature.climber->room();
  if (creature.resting->share() == 0 && (room.ahead().known || room.behind().known)) {
    GroundContactRows& rows = goals.ground_contact.Use();
    WriteWall(room.ahead(), frame, creature.scale, lane, rows.ahead);
    WriteWall(room.behind(), frame, creature.scale, lane, rows.behind);
  }

  // The pose at ease already has the pull of an upright body's gravity in it.
  const Vec3 pull = Vec3::UnitY() - frame.ToLocal(Vec3(Vec3::UnitY()));
  goals.sag.Use().Set(lane, Plain(Vec3(pull * creature.body.unscaled->froude_height_m)));
  const Vec3 hang_rad = Vec3(0, 0, -kTailHangRad).cross(pull);
  goals.tail_base_bend.Set(lane,
                           Plain(Vec3(ToEigen(goals.tail_base_bend.Get(lane)) + 2 * hang_rad)));
}

}  // namespace footfall
