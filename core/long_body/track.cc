#include "core/long_body/track.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

// Lengths are shares of the body's.
struct TrackTuning {
  float spacing = 1.0f / 42;
  float slow_wavelength = 0.36f;
  float fast_wavelength = 0.5f;
  float slow_swerve = 0.6f;  // The tangent of the widest angle to the path.
  float fast_swerve = 1.05f;
  float legged_swerve = 0.3f;  // At full speed. At a crawl, legs keep a body straight.
  float full_vigour = 0.4f;    // As v / sqrt(g·length).
  float vigour_lengths = 0.3f;
  float highest_step = 0.14f;
  float deepest_step = 0.3f;
  float steepest_bridge = 1;
  float same_ground = 0.15f;  // Of the spacing.
  float settling_s = 0.04f;
};
constexpr TrackTuning kTrack;

Vec3 GradientOf(const Obstacle& ground) {
  return ground.normal.y() > 0.7f ? Vec3(Horizontal(ground.normal) / -ground.normal.y())
                                  : Vec3::Zero();
}

// Along its own plane, to above or below another place.
void SlideTo(const Point& place_m, Obstacle& ground) {
  const Vec3 way_m = Horizontal(Offset(ground.point_m, place_m));
  ground.point_m = Moved(ground.point_m, way_m + Vec3(0, GradientOf(ground).dot(way_m), 0));
}

TrackPoint GuessedFrom(const TrackPoint& neighbour, const Point& place_m) {
  TrackPoint guess = {neighbour.ground, neighbour.raise_m};
  guess.ground.known = false;
  SlideTo(place_m, guess.ground);
  return guess;
}

}  // namespace

// One substep's work on a track.
class Track::Layer {
 public:
  Layer(Track& track, const Backbone& backbone, const Travel& travel, const Substep& substep)
      : track_(track),
        points_(track.points_),
        travel_(travel),
        substep_(substep),
        length_m_(backbone.length_m() * substep.body.scale),
        spacing_m_(kTrack.spacing * length_m_),
        head_z_m_(backbone.head_z_m * substep.body.scale) {}

  void Weave() {
    const float speed_mps = travel_.felt.velocity_mps.z();
    const float moved_m = speed_mps * substep_.dt_s;
    const float vigour =
        std::abs(speed_mps) / (kTrack.full_vigour * std::sqrt(kGravityMps2 * length_m_));
    track_.vigour_ = Mix(track_.vigour_, Saturate(vigour),
                         Saturate(std::abs(moved_m) / (kTrack.vigour_lengths * length_m_)));
    track_.phase_rad_ = WrapAngle(track_.phase_rad_ + Clamped(moved_m * rad_per_m(), -100, 100));
  }

  // As if it had come here in a straight line, over level ground.
  void LayAfresh() {
    points_.assign(kPoints, {});
    track_.lift_m_ = {};
    float ahead_m = 0;
    for (int i = kAhead; i < kPoints; ++i) {
      points_[i].ground = {.point_m = HeadAt(ahead_m), .platform = travel_.platform};
      ahead_m -=
          spacing_m_ / std::sqrt(1 + Square(swerve() * Cos(PhaseAt(ahead_m - spacing_m_ / 2))));
    }
    for (int i = kAhead - 1; i >= 0; --i) {
      points_[i] = GuessedFrom(points_[i + 1], HeadAt(static_cast<float>(kAhead - i) * spacing_m_));
    }
  }

  // Returns whether the track could keep up.
  bool CatchUp() {
    const Point head_m = HeadAt(0);
    const bool backs = travel_.felt.velocity_mps.z() < 0;
    for (int moves = 0; moves < kPoints; ++moves) {
      const Vec3 way_m = Horizontal(Offset(PlaceOf(kAhead), head_m));
      if (backs && way_m.dot(Offset(PlaceOf(kAhead + 1), PlaceOf(kAhead))) < 0) {
        Retreat();
      } else if (way_m.norm() >= spacing_m_) {
        Advance(Moved(PlaceOf(kAhead), Unit(way_m) * spacing_m_));
      } else {
        return true;
      }
    }
    return false;
  }

  void Probe() {
    const float patience_s = substep_.prober.silence_s > 2 ? 1 : 3 * substep_.prober.patience_s();
    for (TrackPoint& point : points_) {
      if (point.probe != 0) point.asked_ago_s += substep_.dt_s;
      if (point.asked_ago_s >= 0 && (point.probe == 0 || point.asked_ago_s < patience_s)) continue;
      const float above_m = kTrack.highest_step * length_m_;
      point.asked_ago_s = 0;
      point.probe = substep_.Ask(Prober::kTrack,
                                 {.origin_m = Moved(point.ground.point_m, Vec3(0, above_m, 0)),
                                  .length_m = above_m + kTrack.deepest_step * length_m_});
    }
  }

  // A body rises before a step and comes down after it, as a rope would.
  void Bridge() {
    std::array<float, kPoints> grounds_m;
    std::array<float, kPoints> heights_m;
    for (int i = 0; i < kPoints; ++i) {
      heights_m[i] = grounds_m[i] = Offset(travel_.place.position_m, PlaceOf(i)).y();
    }
    const auto extend = [&](int from, int to) {
      const float on_m = GradientOf(points_[from].ground).dot(Offset(PlaceOf(from), PlaceOf(to)));
      heights_m[to] = Max(Max(heights_m[to], grounds_m[from] + on_m),
                          heights_m[from] - kTrack.steepest_bridge * spacing_m_);
    };
    for (int i = 1; i < kPoints; ++i) extend(i - 1, i);
    for (int i = kPoints - 1; i > 0; --i) extend(i, i - 1);
    const float share = 1 - Decay(substep_.dt_s / kTrack.settling_s);
    for (int i = 0; i < kPoints; ++i) {
      const float raise_m = heights_m[i] - grounds_m[i];
      float& shown_m = points_[i].raise_m;
      const bool there = i < kAhead - 1 || std::abs(raise_m - shown_m) < 1e-4f * spacing_m_;
      shown_m = there ? raise_m : Mix(shown_m, raise_m, share);
    }
  }

  void PlaceHead(bool airborne) {
    const auto height = [&](int i) {
      return Offset(travel_.place.position_m, PlaceOf(i)).y() + points_[i].raise_m;
    };
    Vec3& head_m = track_.head_m_;
    head_m = travel_.ToLocal(HeadAt(0));
    const float share = Horizontal(head_m - travel_.ToLocal(PlaceOf(kAhead))).norm() / spacing_m_;
    head_m.y() = Mix(height(kAhead), height(kAhead - 1), Saturate(share));
    const bool adrift = airborne || !points_[kAhead].ground.known;
    track_.lift_m_.Follow(adrift ? -head_m.y() : 0, Damping(kTrack.settling_s, substep_.dt_s),
                          airborne ? travel_.climb_mps : 0);
  }

 private:
  const Point& PlaceOf(int point) const { return points_[point].ground.point_m; }

  float rad_per_m() const {
    return 2 * kPi /
           (Mix(kTrack.slow_wavelength, kTrack.fast_wavelength, track_.vigour_) *
            substep_.held_inputs.style.stride * length_m_);
  }

  float swerve() const {
    const float usual = substep_.body.leg_count() > 0
                            ? kTrack.legged_swerve * track_.vigour_
                            : Mix(kTrack.slow_swerve, kTrack.fast_swerve, track_.vigour_);
    return usual * track_.wave_.value;
  }

  float PhaseAt(float ahead_m) const { return track_.phase_rad_ + ahead_m * rad_per_m(); }

  // Where it will be once the root has gone so far, at the root's height.
  Point HeadAt(float ahead_m) const {
    const float aside_m = swerve() / rad_per_m() * SinCos(PhaseAt(ahead_m)).sin;
    if (ahead_m <= 0) return travel_.ToWorld({aside_m, 0, head_z_m_ + ahead_m});
    const Motion motion = travel_.motion();
    const float turn_rad = SoftLimit(
        motion.turn_radps * ahead_m / Max(motion.velocity_mps.z(), 1e-3f * length_m_), 1.5f);
    return travel_.ToWorld(Heading(turn_rad / 2).forward() * ahead_m +
                           Heading(turn_rad).ToWorld({aside_m, 0, head_z_m_}));
  }

  // Its ground stands until the answer comes, but the edge of a step may lie between.
  void Shift(const Point& place_m, TrackPoint& point) const {
    const float moved_m = Horizontal(Offset(point.ground.point_m, place_m)).norm();
    SlideTo(place_m, point.ground);
    if (moved_m > kTrack.same_ground * spacing_m_ && point.probe == 0) point.asked_ago_s = -1;
  }

  // A point keeps the ground that was found for it, unless the head now goes somewhere else.
  void Advance(const Point& place_m) {
    std::shift_right(points_.begin(), points_.end(), 1);
    Shift(place_m, points_[kAhead]);
    const float step_m = spacing_m_ / std::sqrt(1 + Square(swerve()) / 2);
    for (int i = kAhead - 1; i >= 0; --i) {
      const Point ahead_m = HeadAt(static_cast<float>(kAhead - i) * step_m);
      if (i > 0 && Horizontal(Offset(PlaceOf(i), ahead_m)).norm() < spacing_m_) {
        if (i >= kAhead - 2) Shift(ahead_m, points_[i]);
        continue;
      }
      points_[i] = GuessedFrom(points_[i + 1], ahead_m);
      if (points_[kAhead].ground.known) continue;
      points_[i].ground = {.point_m = ahead_m, .platform = travel_.platform};
    }
  }

  void Retreat() {
    std::shift_left(points_.begin(), points_.end(), 1);
    const Vec3 on_m = Unit(Horizontal(Offset(PlaceOf(kPoints - 3), PlaceOf(kPoints - 2))));
    points_.back() =
        GuessedFrom(points_[kPoints - 2], Moved(PlaceOf(kPoints - 2), on_m * spacing_m_));
  }

  Track& track_;
  std::vector<TrackPoint>& points_;
  const Travel& travel_;
  const Substep& substep_;
  float length_m_;
  float spacing_m_;
  float head_z_m_;
};

void Track::Follow(const Backbone& backbone, const Walker& walker, bool airborne,
                   const Substep& substep) {
  const float wave = Min(substep.held_inputs.style.bob, 1.5f);
  wave_.Follow(wave, substep.Ease(1));
  if (substep.cut || !laid()) wave_ = {wave};
  const bool goes =
      walker.travel.velocity_mps.value.norm() * substep.body.beat_s > 0.01f * substep.body.leg_m;
  going_.Follow(goes ? 1 : 0, substep.Ease(1));
  Layer layer(*this, backbone, walker.travel, substep);
  layer.Weave();
  if (substep.cut || !laid() || !layer.CatchUp()) layer.LayAfresh();
  layer.Probe();
  layer.Bridge();
  layer.PlaceHead(airborne);
}

void Track::ApplySample(const Sample& sample, const ScaledBody& body) {
  const auto point = std::ranges::find(points_, sample.probe, &TrackPoint::probe);
  if (point == points_.end()) return;
  point->probe = 0;
  const Point asked_m = point->ground.point_m;
  if (sample.contact != Contact::kHit ||
      Offset(asked_m, sample.point_m).norm() > 100 * body.leg_m) {
    return;
  }
  point->ground = {true, sample.point_m, sample.normal, sample.platform};
  SlideTo(asked_m, point->ground);
  point->raise_m += Offset(point->ground.point_m, asked_m).y();
  // A neighbour that found nothing from its own guess may from this.
  for (const auto next : {point - (point != points_.begin()), point + 1}) {
    if (next == points_.end() || next->ground.known) continue;
    const TrackPoint guess = GuessedFrom(*point, next->ground.point_m);
    next->raise_m += Offset(guess.ground.point_m, next->ground.point_m).y();
    next->ground = guess.ground;
    if (next->probe == 0) next->asked_ago_s = -1;
  }
}

void Track::Ride(std::span<const PlatformMove> moves) {
  for (TrackPoint& point : points_) footfall::Ride(moves, point.ground);
}

TrackLine Track::Line(const Travel& travel) const {
  TrackLine line;
  line.points_m[0] = head_m_ + Vec3(0, lift_m_.value, 0);
  line.alongs_m[0] = 0;
  for (int i = 1; i <= TrackLine::kPoints; ++i) {
    const TrackPoint& point = points_[kAhead + i - 1];
    line.points_m[i] =
        travel.ToLocal(point.ground.point_m) + Vec3(0, point.raise_m + lift_m_.value, 0);
    line.alongs_m[i] = line.alongs_m[i - 1] + (line.points_m[i] - line.points_m[i - 1]).norm();
  }
  return line;
}

Vec3 TrackLine::At(float along_m) const {
  // The first stretch may have no length, and so no direction.
  if (along_m < 0) return points_m[0] + Unit(points_m[2] - points_m[0]) * along_m;
  const auto after = std::upper_bound(alongs_m.begin() + 1, alongs_m.end() - 1, along_m);
  const auto to = static_cast<size_t>(after - alongs_m.begin());
  const float share = (along_m - alongs_m[to - 1]) / Max(alongs_m[to] - alongs_m[to - 1], 1e-12f);
  return Mix(points_m[to - 1], points_m[to], share);
}

Quat Facing(const Vec3& forward) {
  const float level = Horizontal(forward).norm() + 1e-12f;
  const Quat yaw = forward.z() < 0 ? Quat(forward.x(), 0, level - forward.z(), 0)
                                   : Quat(level + forward.z(), 0, forward.x(), 0);
  const Quat pitch(forward.norm() + level, -forward.y(), 0, 0);
  return yaw.normalized() * pitch.normalized();
}

}  // namespace footfall
