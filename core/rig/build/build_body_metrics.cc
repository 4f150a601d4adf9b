#include "core/rig/build/build_body_metrics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/easing.h"
#include "core/math/rotation.h"
#include "core/rig/build/palm.h"

namespace footfall {
namespace {

constexpr float kLongBodyLegs = 0.4f;  // Hips nearer than this act as one girdle.
constexpr float kStrideDipLegs = 0.075f;
constexpr float kLungeDipLegs = 0.17f;
constexpr float kRollingLungeDipLegs = 0.24f;
constexpr float kStridingStretch = 1.2f;

Vec3 Mirrored(const Vec3& v) { return {-v.x(), v.y(), v.z()}; }

void MeasureSize(const Rest& rest, const Parts& parts, BodyMetrics& body) {
  Eigen::AlignedBox3f joints;
  for (int joint = 0; joint < rest.skeleton->size(); ++joint) {
    joints.extend(rest.position(joint));
    body.top_m = std::max(body.top_m, rest.position(joint).y());
    for (const Vec3& point : rest.Skin(joint)) body.top_m = std::max(body.top_m, point.y());
  }
  const auto count = static_cast<float>(body.legs.size());
  for (const LegMetrics& leg : body.legs) {
    body.leg_m += leg.length_m / count;
    body.hips_m += leg.hip_m / count;
    body.extent += std::abs(leg.standing_home_m.x() - leg.hip_m.x()) / leg.length_m / count;
  }
  if (body.legs.empty()) {
    body.leg_m = joints.sizes().maxCoeff() > 0 ? joints.sizes().maxCoeff() / 2 : 1;
    body.hips_m = rest.position(parts.body);
  }
  body.extent = SmoothStep(0.2f, 0.45f, body.extent);
  body.froude_height_m = std::max(body.hips_m.y(), 0.7f * body.leg_m);
  body.head_m = parts.head == kNoJoint ? body.hips_m : rest.position(parts.head);
  const Vec3 trunk = body.head_m - body.hips_m;
  body.upright = body.legs.size() <= 3 && trunk.y() > 1.5f * Horizontal(trunk).norm();
}

// Two legs are a pair if each is the other's nearest mirror image.
void PairLegs(BodyMetrics& body) {
  const auto count = static_cast<int>(body.legs.size());
  const auto nearest = [&](const LegMetrics& leg) {
    int found = kNoLeg;
    float least = std::numeric_limits<float>::max();
    for (int i = 0; i < count; ++i) {
      const LegMetrics& other = body.legs[i];
      const float apart = (Mirrored(other.hip_m) - leg.hip_m).norm() +
                          (Mirrored(other.standing_home_m) - leg.standing_home_m).norm();
      if (other.side != leg.side && apart < least) least = apart, found = i;
    }
    return found;
  };
  for (int i = 0; i < count; ++i) {
    const int other = nearest(body.legs[i]);
    if (other != kNoLeg && nearest(body.legs[other]) == i) body.legs[i].partner = other;
  }
}

void RankLegs(BodyMetrics& body) {
  if (body.legs.empty()) return;
  const auto place = [](const LegMetrics& leg) { return leg.hip_m.z() + leg.standing_home_m.z(); };
  const auto [hindmost, foremost] =
      std::ranges::minmax(body.legs, {}, [](const LegMetrics& leg) { return leg.hip_m.z(); });
  const float wheelbase = foremost.hip_m.z() - hindmost.hip_m.z();
  if (wheelbase > kLongBodyLegs * body.leg_m) body.wheelbase_m = wheelbase;
  for (LegMetrics& leg : body.legs) {
    leg.rank = static_cast<int>(std::ranges::count_if(body.legs, [&](const LegMetrics& other) {
      return other.side == leg.side && place(other) > place(leg);
    }));
    body.ranks = std::max(body.ranks, leg.rank + 1);
    if (body.wheelbase_m > 0) leg.frontness = (leg.hip_m.z() - hindmost.hip_m.z()) / wheelbase;
  }
}

// How far from under its hip the ankle can be, with the hip `dip` lower than at rest.
float HorizontalReach(const LegMetrics& leg, float dip) {
  const float height = std::min(leg.hip_m.y() - leg.sole.ankle_m.y(), leg.length_m) - dip;
  const float reach = (leg.stretchy ? kStridingStretch : 0.99f) * leg.length_m;
  return std::sqrt(std::max(Square(reach) - Square(height), 0.0f));
}

float StanceTravel(const BodyMetrics& body) {
  float travel = Mix(1.05f * body.froude_height_m, 0.6f * body.leg_m, body.extent);
  for (const LegMetrics& leg : body.legs) {
    const float rolled = leg.kind == FootKind::kPoint ? 0 : 0.12f * leg.length_m;
    travel = std::min(travel, 2 * HorizontalReach(leg, kStrideDipLegs * leg.length_m) + rolled);
    for (const LegMetrics& other : body.legs) {
      if (other.side != leg.side || other.rank != leg.rank + 1) continue;
      const float gap = (other.standing_home_m - leg.standing_home_m).norm();
      travel = std::min(travel, std::max(0.95f * gap, Mix(0.8f, 0.45f, body.extent) * body.leg_m));
    }
  }
  return std::max(travel, 0.2f * body.leg_m);
}

// An upright leg walks under its hip, on a narrower track than it stands on. One that is folded
// as a frog's is has no room there.
Vec3 UprightHome(const LegMetrics& leg) {
  const Vec3& standing = leg.standing_home_m;
  const float narrowest = leg.sole.half_width_m + 0.03f * leg.length_m;
  const float track = std::min(std::abs(standing.x()), 0.85f * std::abs(leg.hip_m.x()));
  const float under_hip = leg.hip_m.z() - leg.sole.ankle_m.z();
  const Vec3 under(leg.side * std::max(track, narrowest), 0, Mix(standing.z(), under_hip, 0.7f));
  return Mix(standing, under, SmoothStep(0.3f, 0.5f, leg.hip_m.y() / leg.length_m));
}

// A sprawled leg draws in until it has room for a stride.
Vec3 SprawledHome(const LegMetrics& leg, float travel) {
  const Vec3 under_hip = Horizontal(leg.hip_m - leg.sole.ankle_m);
  const float reach = 0.96f * HorizontalReach(leg, 0);
  Vec3 out = leg.standing_home_m - under_hip;
  for (int i = 0; i < 30; ++i, out *= 0.98f) {
    const Vec3 farthest(out.x(), 0, std::abs(out.z()) + 0.6f * travel);
    if (farthest.norm() < reach && out.norm() + 0.4f * travel < reach) break;
  }
  return under_hip + out;
}

void ChooseHomes(BodyMetrics& body) {
  const std::vector<LegMetrics> at_rest = body.legs;
  for (LegMetrics& leg : body.legs) {
    if (leg.partner != kNoLeg) {  // A model that was saved mid-stride stands square.
      const LegMetrics& partner = at_rest[leg.partner];
      const float ahead = (leg.standing_home_m - leg.hip_m).z();
      const float partner_ahead = (partner.standing_home_m - partner.hip_m).z();
      leg.standing_home_m.z() += (1 - body.extent) * (partner_ahead - ahead) / 2;
    }
    leg.moving_home_m = Mix(UprightHome(leg), SprawledHome(leg, body.travel_m), body.extent);
  }
}

// A tail that is bent or slanted has been posed on purpose. A biped's balances its trunk.
float TailDroop(const Rest& rest, const Parts& parts, const BodyMetrics& body) {
  if (body.ranks > 2 || parts.tails.empty()) return 0;
  const std::vector<int>& tail = parts.tails.front();
  const Vec3 base = rest.position(tail.front());
  const Vec3 span = rest.position(tail.back()) - base;
  if (span.norm() <= 0.97f * ChainLength(rest, tail) || std::abs(span.y()) > 0.3f * span.norm()) {
    return 0;
  }
  const float height = base.y() + span.y();
  return std::clamp(0.7f * height / span.norm(), 0.0f, Radians(body.ranks == 2 ? 40 : 6));
}

float RollingOf(const LegMetrics& leg) {
  const float lever_m = (leg.sole.ball_m - leg.sole.ankle_m).norm();
  return Saturate(leg.sole.max_toe_roll_rad / Radians(45)) *
         Saturate(lever_m / (0.15f * leg.length_m));
}

// A clown's shoe is too long for it.
float HeelToToe(const LegMetrics& leg, const BodyMetrics& body) {
  if (leg.kind != FootKind::kPlantigrade || body.ranks > 1) return 0;
  return leg.rolling * Saturate(leg.sole.max_heel_roll_rad / Radians(10)) *
         SmoothStep(0.6f, 0.45f, (leg.sole.back_m + leg.sole.front_m) / leg.length_m);
}

// Its partner, and the next in its file if it has many.
uint32_t NeighboursOf(const LegMetrics& leg, const BodyMetrics& body) {
  uint32_t neighbours = 0;
  for (int i = 0; i < std::ssize(body.legs); ++i) {
    const LegMetrics& other = body.legs[i];
    const bool in_file =
        body.ranks > 2 && other.side == leg.side && std::abs(other.rank - leg.rank) == 1;
    if (i == leg.partner || in_file) neighbours |= 1u << i;
  }
  return neighbours;
}

}  // namespace

BodyMetrics BuildBodyMetrics(const Rest& rest, const Parts& parts,
                             const std::vector<MeasuredLeg>& legs, const RigSpec& spec) {
  BodyMetrics body;
  for (const MeasuredLeg& leg : legs) {
    const Vec3 hip = rest.position(leg.joints.front());
    body.legs.push_back({.kind = leg.foot.kind,
                         .sole = leg.foot.sole,
                         .hip_m = hip,
                         .standing_home_m = Horizontal(leg.foot.middle),
                         .length_m = leg.limb.length,
                         .shortest_m = leg.limb.shortest,
                         .stretchy = leg.stretchy,
                         .side = hip.x() + leg.foot.middle.x() >= 0 ? 1.0f : -1.0f});
  }
  for (const std::vector<int>& arm : parts.arms) body.arms.push_back(MeasurePalm(rest, arm));
  MeasureSize(rest, parts, body);
  PairLegs(body);
  RankLegs(body);
  for (size_t i = 0; i < legs.size(); ++i) {
    LegMetrics& leg = body.legs[i];
    leg.rolling = RollingOf(leg);
    leg.heel_to_toe = legs[i].limb.segment_count > 1 ? HeelToToe(leg, body) : 0;
    const float lunge_legs = Mix(kLungeDipLegs, kRollingLungeDipLegs, leg.heel_to_toe);
    leg.widest_m = HorizontalReach(leg, lunge_legs * (1 - body.extent) * leg.length_m);
    leg.neighbours = NeighboursOf(leg, body);
  }
  body.travel_m = StanceTravel(body);
  ChooseHomes(body);
  body.tail_droop_rad = TailDroop(rest, parts, body);
  body.touch_trail_m = spec.touch.trail_legs.value_or(0) * body.leg_m;
  return body;
}

}  // namespace footfall
