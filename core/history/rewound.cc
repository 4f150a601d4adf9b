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
  const Whereabouts* before = ItemOfId(befores_, id);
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
  const Root& from = track.from->root;
  if (track.to == nullptr) return OffMovingPlatform(from);
  const Root& to = track.to->root;
  if (from.platform == to.platform) return OffMovingPlatform(Blend(from, to, share_));
  // It steps on or off, and the world is the only frame that both ticks share.
  return Blend(OffPlatform(from, *from_), OffPlatform(to, *to_), share_);
}

Root Rewound::OffMovingPlatform(const Root& root) const {
  const Platform* before = ItemOfId(from_->platforms(), root.platform);
  const Platform* after = ItemOfId(to_->platforms(), root.platform);
  if (before == nullptr || after == nullptr || share_ == 0) return OffPlatform(root, *from_);
  return WorldRoot(root, Blend(*before, *after, share_), convention_);
}

Root Rewound::OffPlatform(const Root& root, const PastTick& tick) const {
  const Platform* platform = ItemOfId(tick.platforms(), root.platform);
  return platform == nullptr ? root : WorldRoot(root, *platform, convention_);
}

}  // namespace footfall
