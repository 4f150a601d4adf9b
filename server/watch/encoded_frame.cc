#include "server/watch/encoded_frame.h"

#include <algorithm>
#include <iterator>

#include "proto/wire/outputs.h"

namespace footfall {
namespace {

Overlay OverlayOf(const Session& session, const CreaturePose& pose) {
  const auto asked =
      std::ranges::equal_range(session.outputs().probes, pose.id, {}, &Probe::creature);
  return {pose.id,
          {asked.begin(), asked.end()},
          session.world().Inspect(pose.id).value(),
          pose.gait,
          pose.planted_legs};
}

}  // namespace

const EncodedFrame::Creature* EncodedFrame::Find(CreatureId id) const {
  const auto found = std::ranges::lower_bound(creatures, id, {}, &Creature::id);
  return found != creatures.end() && found->id == id ? &*found : nullptr;
}

EncodedFrame FrameEncoder::Take(const Session& session, const FrameContents& contents,
                                ParallelFor parallel_for) {
  const TickOutputs& outputs = session.outputs();
  EncodedFrame encoded{.contents = contents,
                       .tick = outputs.tick,
                       .time_s = outputs.time_s,
                       .creatures = std::vector<EncodedFrame::Creature>(outputs.poses.size()),
                       .rigs = session.world().rigs(),
                       .ground = session.ground()};
  std::ranges::copy(session.world().platforms(), std::back_inserter(encoded.platforms));
  std::ranges::remove_copy_if(session.world().stimuli(), std::back_inserter(encoded.stimuli),
                              &Stimulus::hidden);

  if (!contents.packets) {
    replication_.reset();
  } else {
    if (!replication_) replication_.emplace();
    encoded.replication = replication_->Encode(session.world(), outputs, parallel_for);
    encoded.clips = session.world().clips();
  }
  NoteCuts(outputs);
  if (contents.compact && std::exchange(encoded_tick_, outputs.tick) != outputs.tick)
    encoder_.Encode(outputs.poses, parallel_for);
  const auto portray = [&](int index) {
    const CreaturePose& pose = outputs.poses[index];
    EncodedFrame::Creature& creature = encoded.creatures[index];
    creature.id = pose.id;
    creature.rig = pose.rig;
    creature.position_m = InWorld(session.world(), pose.root.position_m, pose.root.platform);
    creature.cut_tick = cut_ticks_[index].second;
    for (int convention = 0; convention < kConventionCount; ++convention) {
      if (!contents.floats[convention]) continue;
      v1::CreaturePose message;
      ToProto(pose, v1::POSE_FORMAT_PACKED_FLOATS, static_cast<Convention>(convention), message);
      creature.floats[convention] = message.SerializeAsString();
    }
    if (contents.overlays) creature.overlay = std::make_unique<Overlay>(OverlayOf(session, pose));
    if (!contents.compact) return;
    creature.key = encoder_.key(index);
    creature.delta = encoder_.delta(index);
  };
  constexpr int kCreaturesPerTask = 128;
  const int count = static_cast<int>(outputs.poses.size());
  parallel_for((count + kCreaturesPerTask - 1) / kCreaturesPerTask, [&](int task) {
    const int end = std::min(count, (task + 1) * kCreaturesPerTask);
    for (int i = task * kCreaturesPerTask; i < end; ++i) portray(i);
  });
  return encoded;
}

void FrameEncoder::NoteCuts(const TickOutputs& outputs) {
  const auto before = std::exchange(cut_ticks_, {});
  cut_ticks_.reserve(outputs.poses.size());
  auto last = before.begin();
  for (const CreaturePose& pose : outputs.poses) {
    while (last != before.end() && last->first < pose.id) ++last;
    const uint64_t last_cut = last != before.end() && last->first == pose.id ? last->second : 0;
    cut_ticks_.emplace_back(pose.id, pose.cut ? outputs.tick : last_cut);
  }
}

Point InWorld(const World& world, const Point& position_m, PlatformId platform) {
  const auto found = std::ranges::lower_bound(world.platforms(), platform, {}, &Platform::id);
  if (found == world.platforms().end() || found->id != platform) return position_m;
  return WorldRoot({.position_m = position_m, .platform = platform}, *found).position_m;
}

}  // namespace footfall
