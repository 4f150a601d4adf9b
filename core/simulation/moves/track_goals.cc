#include "core/simulation/moves/track_goals.h"

#include <algorithm>
#include <utility>

#include "core/long_body/ripple.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/simulation/goals/layer_goals.h"

namespace footfall {
namespace {

constexpr float kShortestChord = 0.02f;  // Of the body. A shorter bone faces as its stretch does.
constexpr float kHeadSteadiness = 0.5f;  // How far it faces with the root, and not with its wave.

// In the root's frame and the skeleton's units.
class BackboneWriter {
 public:
  BackboneWriter(const Creature& creature, const TrackLine& line, int lane, Goals& goals)
      : backbone_(creature.rig->anatomy->backbone),
        pose_rig_(creature.rig->anatomy->pose_rig),
        line_(line),
        scale_(creature.scale),
        last_(static_cast<int>(backbone_.links.size()) - 1),
        lane_(lane),
        rows_(UseBase(pose_rig_.size(), goals)) {}

  // From the link that carries the others, out to each end.
  void Write() {
    const int pivot = backbone_.pivot;
    const Vec3 ground = GroundAt(pivot);
    const Quat ahead = TurnOf(std::max(pivot - 1, 0), GroundAt(std::max(pivot - 1, 0)),
                              GroundAt(std::max(pivot, 1)));
    const Quat behind = pivot < last_ ? TurnOf(pivot, ground, GroundAt(pivot + 1)) : ahead;
    const Quat turn = Mix(ahead, behind, 0.5f);
    const Vec3 place = ground + turn * Vec3(0, RestOf(pivot).y(), 0);
    WriteBone(0, turn, place + turn * (ToEigen(pose_rig_.rest_positions[0]) - RestOf(pivot)));
    for (const int outwards : {-1, 1}) WriteBranch(outwards, turn, place);
  }

 private:
  Vec3 RestOf(int link) const {
    return ToEigen(pose_rig_.rest_positions[backbone_.links[link].bone]);
  }
  Vec3 GroundAt(int link) const {
    return line_.At(backbone_.links[link].along_m * scale_) / scale_;
  }

  // Of the stretch from a link to the next, whose ends are to be at those places.
  Quat TurnOf(int link, const Vec3& front, const Vec3& hind) const {
    const Backbone::Link& first = backbone_.links[link];
    const float least = kShortestChord * backbone_.length_m();
    const bool is_short = backbone_.links[link + 1].along_m - first.along_m < least;
    return Facing(is_short ? line_.Forward(first.along_m * scale_, least * scale_)
                           : Vec3(front - hind)) *
           first.straighten;
  }

  // Each bone aims from where it really is, so that errors do not add up.
  void WriteBranch(int outwards, Quat above, Vec3 place) {
    int link = backbone_.pivot + outwards;
    if (link < 0 || link > last_) return;
    Vec3 ground = GroundAt(link);
    for (; link > 0 && link < last_; link += outwards) {
      place += above * (RestOf(link) - RestOf(link - outwards));
      const Vec3 next = GroundAt(link + outwards);
      const Vec3 off = place - above * Vec3(0, RestOf(link).y(), 0) - ground;
      const Vec3 from = ground + Across(off, Unit(next - ground));
      const Quat turn = outwards > 0 ? TurnOf(link, from, next) : TurnOf(link - 1, next, from);
      WriteLink(link, above.conjugate() * turn);
      above = turn;
      ground = next;
    }
    if (link == 0) WriteHead(above);
    if (link == last_) WriteLink(link, Quat::Identity());
  }

  // It lifts its nose as it goes down a step.
  void WriteHead(const Quat& neck) {
    const Quat ahead = neck.conjugate() * Yaw(-TwistOf(neck)) * neck;
    const float dip = Min((neck * Vec3::UnitZ()).y(), 0);
    WriteLink(0, Mix(Quat::Identity(), ahead, kHeadSteadiness) * SmallTurn({dip, 0, 0}));
  }

  void WriteLink(int link, const Quat& turn) {
    const int bone = backbone_.links[link].bone;
    WriteBone(bone, turn, ToEigen(pose_rig_.offsets[bone]));
  }

  void WriteBone(int bone, const Quat& turn, const Vec3& offset) {
    BaseRows& rows = rows_[bone];
    const float clips = std::exchange(rows.weight[lane_], 1.0f);
    rows.frame.rotation.Set(
        lane_, Plain(clips > 0 ? Mix(turn, ToEigen(rows.frame.rotation.Get(lane_)), clips) : turn));
    rows.frame.position.Set(lane_,
                            Plain(Mix(offset, ToEigen(rows.frame.position.Get(lane_)), clips)));
  }

  const Backbone& backbone_;
  const PoseRig& pose_rig_;
  const TrackLine& line_;
  float scale_;
  int last_;
  int lane_;
  std::vector<BaseRows>& rows_;
};

// Each leg's plane goes through its foot, and no leg draws the body down.
void FaceLegs(const Creature& creature, const TrackLine& line, int lane, Goals& goals) {
  const ScaledBody& body = creature.body;
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    const LegMetrics& limb = body.unscaled->legs[leg];
    const LegBase base = BaseOfLeg(leg, 0, creature.rig->anatomy->backbone, line, body);
    LegGoals& rows = goals.legs[leg];
    const Vec3 reach =
        base.turn.conjugate() * (ToEigen(rows.ankle.Get(lane)) - base.origin_m / body.scale) -
        Vec3(limb.hip_m.x(), 0, 0);
    const Vec3 rest = Horizontal(limb.standing_home_m - limb.hip_m);
    const Quat swing = ShortestArc(Unit(rest), Unit(Horizontal(reach) + 0.1f * rest));
    rows.facing.Set(lane, Plain(base.turn * Mix(Quat::Identity(), swing, body.unscaled->extent)));
    rows.taken[lane] = 1;
  }
}

}  // namespace

void WriteTrack(const Creature& creature, int lane, Goals& goals) {
  if (!creature.track->laid()) return;
  const TrackLine line = creature.track->Line(creature.walker.travel);
  BackboneWriter(creature, line, lane, goals).Write();
  FaceLegs(creature, line, lane, goals);
  // It looks about only once it has stopped.
  goals.gaze_hold[lane] = Max(goals.gaze_hold[lane], creature.track->going());
}

}  // namespace footfall
