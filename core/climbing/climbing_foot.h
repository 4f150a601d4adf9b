// Where one of a climber's feet is in the world. The gait plans its steps on the unrolled floor,
// and an anchor for each foothold puts that on its own surface.
#pragma once

#include <optional>

#include "core/climbing/grip_search.h"

namespace footfall {

// What a foot needs to know of its climber.
struct ClimbingContext {
  const Anchor& root;
  const Anchor& body;
  bool searches;  // For corners.
  bool wraps;     // The body is on a bend, where only a grip can be trusted.
  const Substep& substep;
};

// A foothold is gripped if a `GripSearch` found it. Otherwise the foot's own probes did, under the
// root's anchor, as they would on any floor.
class ClimbingFoot {
 public:
  ClimbingFoot() = default;
  explicit ClimbingFoot(const Anchor& anchor) : from_(anchor), to_(anchor) {}

  // Comes after step 2. Returns whether it changed the foot's plan.
  bool Follow(int leg, const ClimbingContext& context, Walker& walker);

  // The ground about a gripped foothold is flat, and needs no asking.
  std::optional<Sample> AnswerOwn(const Probe& probe, const Foot& foot, const Travel& travel) const;
  bool IsGripped(const Point& near_m, const Foot& foot) const;

  // For a point that the gait has on the foot's way, with its turn.
  Anchor At(const Point& point_m, const Foot& foot, float leg_m) const;
  // Of the point between its two footholds, at the share of its swing.
  Anchor Between(const Foot& foot) const;
  const Anchor& last() const { return from_; }
  const Anchor& next() const { return to_; }
  bool IsUnder(const Anchor& root, float leg_m) const;

  void ForEachAnchor(const auto& visit) { visit(from_), visit(to_); }

  void Visit(auto& field) {
    field("search", search);
    field("from", from_);
    field("to", to_);
    field("from_gripped", from_gripped_);
    field("to_gripped", to_gripped_);
    field("surface", surface_);
    field("progress", progress_, kLooseShare);
  }

  GripSearch search;

 private:
  bool NeedsGrip(const ClimbingContext& context, const Foot& foot) const;
  Anchor Goal(const ClimbingContext& context, const Foot& foot) const;
  void Land(const ClimbingContext& context, const Foot& foot);

  Anchor from_;
  Anchor to_;
  bool from_gripped_ = false;
  bool to_gripped_ = false;
  uint32_t surface_ = 0;  // Of the foothold that it stands on.
  float progress_ = -1;   // Of its swing, as of the last substep. Below zero without one.
};

}  // namespace footfall
