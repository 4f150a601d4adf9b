#include "core/physics/barriers.h"

#include <algorithm>
#include <cmath>

#include "core/locomotion/ground/ground_cache.h"
#include "core/physics/steering.h"

namespace footfall {
namespace {

constexpr float kLookPeriodS = 0.1f;
constexpr float kForgetUnansweredS = 2;
constexpr float kLookAheadBeats = 2;
constexpr float kGlanceRad = Radians(135);  // Eight of them go all round.
constexpr float kSameBearing = 0.9f;        // The cosine of an angle.

// What a wall's normal has of +Y. More is ground, and less is a ceiling.
constexpr float kMostWallUp = 0.4f;
constexpr float kLeastWallUp = -0.3f;

Barrier BarrierAt(const Sample& hit) {
  return {.face = {true, hit.point_m, hit.normal, hit.platform},
          .surface = hit.surface,
          .object = hit.object,
          .mass_kg = hit.object_mass_kg,
          .velocity_mps = Horizontal(hit.object_velocity_mps)};
}

// Casts a sphere from the hull's leading end, along the ground. It is a little thinner than the
// hull so as to start clear of what that touches, and at such a height that an edge lower than the
// clearance gives the normal of ground.
Probe WallProbe(const Vec3& way, const Travel& travel, const GroundPlane& ground, float speed_mps,
                const ScaledBody& body) {
  const Hull& hull = body.hull;
  const float radius =
      std::min(0.85f * hull.radius_m, std::max(hull.clearance_m, 0.1f * body.leg_m));
  const float height = std::max(hull.clearance_m + kMostWallUp * radius, 1.3f * radius);
  const Vec3 forward = travel.heading.forward();
  const Vec3 end = forward * (hull.centre_m + std::copysign(hull.half_length_m, forward.dot(way)));
  const float room_m = std::max(BodyRadius(body), hull.reach_m());
  return {.origin_m = Moved(ground.point_m, end + Vec3(0, ground.gradient.dot(end) + height, 0)),
          .direction = (way + Vec3(0, ground.gradient.dot(way), 0)).normalized(),
          .length_m = std::max(room_m - end.dot(way), hull.radius_m) +
                      speed_mps * kLookAheadBeats * body.beat_s,
          .radius_m = radius};
}

// An object moves, so it is felt for as often as answers come.
bool IsDue(const Barrier& barrier, const Prober& prober) {
  if (barrier.probe != 0) return barrier.asked_ago_s > prober.patience_s();
  return barrier.object != 0 || barrier.asked_ago_s >= kLookPeriodS;
}

void FeelFor(Barrier& barrier, Probe probe, const Substep& substep) {
  // A body that was thrown into a wall before it knew of it asks from this side.
  const float gap = Offset(barrier.face.point_m, probe.origin_m).dot(barrier.away());
  probe.origin_m =
      Moved(probe.origin_m, barrier.away() * std::max(1.1f * probe.radius_m - gap, 0.0f));
  barrier.probe = substep.Ask(Prober::kHull, probe);
  barrier.asked_ago_s = 0;
  barrier.moved_m = barrier.gained_mps = Vec3::Zero();
}

// Returns whether the barrier is still there.
bool Refresh(Barrier& barrier, const Sample& answer) {
  barrier.probe = 0;
  if (answer.contact == Contact::kStartedInside) return true;
  if (!IsWall(answer) || answer.object != barrier.object) return false;
  Barrier found = BarrierAt(answer);
  found.Move(barrier.moved_m, barrier.gained_mps);
  found.asked_ago_s = barrier.asked_ago_s;
  barrier = found;
  return true;
}

}  // namespace

bool IsWall(const Sample& sample) {
  return sample.contact == Contact::kHit && sample.normal.y() < kMostWallUp &&
         sample.normal.y() >= kLeastWallUp;
}

void Barrier::Move(const Vec3& by_m, const Vec3& faster_mps) {
  face.point_m = Moved(face.point_m, by_m);
  velocity_mps += faster_mps;
  moved_m += by_m;
  gained_mps += faster_mps;
}

void Barriers::Look(const Travel& travel, const GroundPlane& ground, const Vec3& velocity_mps,
                    const Substep& substep) {
  const ScaledBody& body = substep.body;
  const float speed = velocity_mps.norm();
  const auto feeler = [&](const Vec3& way) { return WallProbe(way, travel, ground, speed, body); };
  std::erase_if(known, [](const Barrier& old) { return old.heard_ago_s > kForgetUnansweredS; });
  for (Barrier& barrier : known) {
    if (IsDue(barrier, substep.prober)) FeelFor(barrier, feeler(-barrier.away()), substep);
    barrier.asked_ago_s += substep.dt_s;
    barrier.heard_ago_s += substep.dt_s;
  }

  look_in_s -= substep.dt_s;
  if (look_in_s > 0) return;
  look_in_s = kLookPeriodS;
  const auto look = [&](const Vec3& way) {
    const uint64_t id = substep.Ask(Prober::kHull, feeler(way));
    if (first_probe == 0) first_probe = id;
  };
  const float slow_mps = SpeedAt(body, 1e-4f);
  const Vec3& intent = substep.held_inputs.intent.velocity_mps;
  const bool going = intent.norm() > slow_mps;
  if (going) look(intent.normalized());
  if (speed > slow_mps && intent.dot(velocity_mps) <= kSameBearing * intent.norm() * speed) {
    look(velocity_mps / speed);
  } else if (!going) {
    look(Heading(kGlanceRad * static_cast<float>(glances++ % 8)).ToWorld(travel.heading.forward()));
  }
}

void Barriers::ApplySample(const Sample& sample, const Point& root_m) {
  if (sample.probe != 0) {
    if (!Prober::IsSince(first_probe, sample.probe)) return;
    if (const auto asker = std::ranges::find(known, sample.probe, &Barrier::probe);
        asker != known.end()) {
      if (Refresh(*asker, sample)) return;
      known.erase(asker);
    }
  }
  if (!IsWall(sample)) return;

  const Barrier found = BarrierAt(sample);
  const auto gap = [&](const Barrier& to) {
    return Offset(to.face.point_m, root_m).dot(to.away());
  };
  const auto same = std::ranges::find_if(known, [&](const Barrier& old) {
    return old.object == found.object &&
           (old.object != 0 || old.away().dot(found.away()) > kSameBearing);
  });
  if (same != known.end()) {
    // Only its own probe knows which pushes an answer about an object leaves out.
    if (sample.probe == 0 || (found.object == 0 && gap(found) < 0.9f * gap(*same))) *same = found;
  } else if (known.size() < kMaxBarriers) {
    known.push_back(found);
  } else if (Barrier& farthest = *std::ranges::max_element(known, {}, gap);
             gap(found) < gap(farthest)) {
    farthest = found;
  }
}

void Barriers::Defer(uint64_t probe) {
  const auto asker = std::ranges::find(known, probe, &Barrier::probe);
  if (asker == known.end()) {
    look_in_s = 0;
    return;
  }
  asker->probe = 0;
  asker->asked_ago_s = kLookPeriodS;
  asker->heard_ago_s = 0;  // A wall is not forgotten for want of asking.
}

bool Barriers::Bar(const Sample& sample, const GroundPlane& ground, const ScaledBody& body) const {
  const Vec3 offset = Offset(ground.point_m, sample.point_m);
  if (sample.contact != Contact::kHit ||
      offset.y() - ground.gradient.dot(offset) <= body.hull.clearance_m) {
    return false;
  }
  return std::ranges::any_of(known, [&](const Barrier& barrier) {
    if (barrier.object != 0) return barrier.object == sample.object;
    const auto gap = [&](const Point& at_m) {
      return Offset(barrier.face.point_m, at_m).dot(barrier.away());
    };
    return gap(sample.point_m) < kProbeRadiusLegs * body.leg_m &&
           gap(ground.point_m) < BodyRadius(body);
  });
}

}  // namespace footfall
