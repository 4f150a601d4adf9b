// The way that a long body's head has come, which the rest of it follows. The head weaves about
// the root's path, so the body's waves stand still on the ground and nothing slides sideways.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/locomotion/root/riding.h"
#include "core/math/easing.h"
#include "core/rig/backbone.h"

namespace footfall {

struct TrackPoint {
  void Visit(auto& field) {
    field("ground", ground);
    field("raise", raise_m);
    field("probe", probe);
    field("asked_ago", asked_ago_s);
  }

  Obstacle ground;         // A guess, unless it is `known`.
  float raise_m = 0;       // By which the body bridges a step that is near.
  uint64_t probe = 0;      // Zero once answered.
  float asked_ago_s = -1;  // Below zero if it has yet to ask.
};

// The track as a line, from the head backwards, in the root's frame.
class TrackLine {
 public:
  static constexpr int kPoints = 44;

  // Goes straight on past either end.
  Vec3 At(float along_m) const;

  // The way that the track runs from `along_m + length_m` to `along_m`.
  Vec3 Forward(float along_m, float length_m) const { return At(along_m) - At(along_m + length_m); }

  std::array<Vec3, kPoints + 1> points_m;
  std::array<float, kPoints + 1> alongs_m;
};

class Track {
 public:
  static constexpr int kAhead = 5;  // Points that the head has yet to pass, for their ground.
  static constexpr int kPoints = kAhead + TrackLine::kPoints;

  // Comes after the root's move.
  void Follow(const Backbone& backbone, const Walker& walker, bool airborne,
              const Substep& substep);
  void ApplySample(const Sample& sample, const ScaledBody& body);
  void Ride(std::span<const PlatformMove> moves);

  bool laid() const { return points_.size() == kPoints; }
  float going() const { return SmoothStep(going_.value); }  // From 0 to 1.
  TrackLine Line(const Travel& travel) const;

  void Visit(auto& field) {
    field("points", points_, kPoints);
    field("head", head_m_);
    field("phase", phase_rad_, Within{-4, 4});
    field("vigour", vigour_, Within{0, 1});
    field("wave", wave_, kSprungShare);
    field("going", going_, kSprungShare);
    field("lift", lift_m_);
  }

 private:
  class Layer;

  std::vector<TrackPoint> points_;  // The foremost comes first.
  Vec3 head_m_ = Vec3::Zero();      // The ground under it, in the root's frame.
  float phase_rad_ = 0;
  float vigour_ = 0;    // From 0 at a crawl to 1 at full speed. It changes only as the body moves.
  Spring<float> wave_;  // The style's factor on its height.
  Spring<float> going_;
  Spring<float> lift_m_;  // Of the whole body, while only the root can say where it is.
};

// The turn that points +Z along `forward`, and keeps +X level.
Quat Facing(const Vec3& forward);

}  // namespace footfall
