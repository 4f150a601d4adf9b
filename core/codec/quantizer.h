// Rounds a pose to whole steps. Each joint is rounded against its parent as a decoder will have
// it, so that errors of rotation do not add up along a leg.
#pragma once

#include <span>
#include <vector>

#include "core/codec/precision.h"
#include "core/codec/records.h"
#include "core/world/outputs.h"

namespace footfall::codec {

class Quantizer {
 public:
  Quantizer(const Rig& rig, std::span<const int> awake, float scale);

  // With their steps alone.
  const std::vector<Track>& tracks() const { return precision_.tracks; }

  // Fills `delta` with the least refinement that keeps every joint and its skin within tolerance.
  void Round(const CreaturePose& pose, const Point& anchor_m, Delta& delta);

 private:
  // A joint as it is, and as it will be decoded, in the frame of the exact root.
  struct Placed {
    Affine exact;
    Affine decoded;
    Quat mend;  // Turns the decoded axes of the joint's children onto the exact ones.
  };

  Vec3 RoundTrack(const Vec3& vector, int track, Delta& delta) const;
  Placed RoundRoot(const CreaturePose& pose, const Point& anchor_m, Delta& delta) const;
  Placed RoundJoint(const CreaturePose& pose, int joint, const Placed& parent, Delta& delta) const;
  bool IsWithinTolerance(int joint) const;

  std::vector<JointMotion> tracked_;
  Precision precision_;
  std::vector<Vec3> steps_;
  std::vector<int> parents_first_;
  std::vector<int> first_track_;
  std::vector<int> scale_of_;  // For each joint, its place among the scaled ones, or -1.
  std::vector<Placed> placed_;
};

}  // namespace footfall::codec
