#include "core/history/rewound.h"

#include <algorithm>

#include "core/history/placing.h"

namespace footfall {
namespace {

template <typename Item>
const Item* ItemOfId(std::span<const Item> ordered, decltype(Item::id) id) {
  const auto found = std::ranges::lower_bound(ordered, id, {}, &Item::id);
  return found != ordered.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

Rewound::Rewound(const PastTick& from, const PastTick& to, float share, Convention convention)
    : from_(&from),
      to_(&to),
      befores_(from.creatures()),
      afters_(to.creatures()),
      share_(share),
      convention_(convention) {}

std::optional<Rewound::Track> Rewound::Find(CreatureId id) const {
  const PoseSummary* before = ItemOfId(befores_, id);
  if (before == nullptr) return std::nullopt;
  return Join(*before, ItemOfId(afters_, id));
}

Pose Rewound::PoseOf(const Track& track) const {
  Pose scratch;
  Pose pose = from_->PoseOf(track.from - befores_.data(), scratch);
  if (track.to) BlendJoints(to_->PoseOf(track.to - afters_.data(), scratch), share_, pose);
  pose.root = RootOf(track);
  return pose;
}

Root Rewound::RootOf(const Track& track) const {
  const Root root = track.to ? Blend(track.from->root, track.to->root, share_) : track.from->root;
  const Platform* before = ItemOfId(from_->platforms(), root.platform);
  if (before == nullptr) return root;
  const Platform* after = ItemOfId(to_->platforms(), root.platform);
  const bool moving = after != nullptr && share_ > 0;
  return WorldRoot(root, moving ? Blend(*before, *after, share_) : *before, convention_);
}

}  // namespace footfall
