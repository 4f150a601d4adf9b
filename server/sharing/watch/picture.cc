#include "server/sharing/watch/picture.h"

#include <algorithm>

#include "proto/wire/inputs.h"
#include "proto/wire/inspection.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

void DescribeMind(const Session& session, const CreaturePose& pose, v1::Overlay& overlay) {
  overlay.set_creature(pose.id);
  for (const Probe& probe :
       std::ranges::equal_range(session.outputs().probes, pose.id, {}, &Probe::creature)) {
    ToProto(probe, *overlay.add_probes());
  }
  ToProto(session.world().Inspect(pose.id).value(), overlay);
  overlay.mutable_contacts()->set_gait(static_cast<v1::Gait>(pose.gait));
  overlay.mutable_contacts()->set_planted_legs(pose.planted_legs);
}

}  // namespace

const Picture::Creature* Picture::Find(CreatureId id) const {
  const auto found = std::ranges::lower_bound(creatures, id, {}, &Creature::id);
  return found != creatures.end() && found->id == id ? &*found : nullptr;
}

Picture Camera::Take(const Session& session, const Detail& detail, ParallelFor parallel_for) {
  const TickOutputs& outputs = session.outputs();
  Picture picture{.detail = detail,
                  .tick = outputs.tick,
                  .time_s = outputs.time_s,
                  .creatures = std::vector<Picture::Creature>(outputs.poses.size()),
                  .rigs = session.world().rigs(),
                  .ground = session.ground()};
  for (const Platform& platform : session.world().platforms()) {
    ToProto(platform, *picture.scenery.add_platforms());
  }
  for (const Stimulus& stimulus : session.world().stimuli()) {
    if (!stimulus.hidden) ToProto(stimulus, *picture.scenery.add_stimuli());
  }

  const auto portray = [&](const CreaturePose& pose, Track& track, Picture::Creature& creature) {
    if (pose.cut) track.cut_tick = outputs.tick;
    creature.id = pose.id;
    creature.rig = pose.rig;
    creature.position_m = InWorld(session.world(), pose.root.position_m, pose.root.platform);
    creature.cut_tick = track.cut_tick;
    if (detail.floats) {
      v1::CreaturePose message;
      ToProto(pose, v1::POSE_FORMAT_PACKED_FLOATS, message);
      creature.floats = message.SerializeAsString();
    }
    if (detail.overlays) DescribeMind(session, pose, creature.overlay);
    if (!detail.compact) return;
    if (std::exchange(track.encoded_tick, outputs.tick) != outputs.tick) track.encoder.Encode(pose);
    creature.key = track.encoder.key();
    creature.delta = track.encoder.delta();
  };
  constexpr int kCreaturesPerTask = 128;
  const std::vector<Track*> tracks = Follow(outputs);
  const int count = static_cast<int>(tracks.size());
  parallel_for((count + kCreaturesPerTask - 1) / kCreaturesPerTask, [&](int task) {
    const int end = std::min(count, (task + 1) * kCreaturesPerTask);
    for (int i = task * kCreaturesPerTask; i < end; ++i) {
      portray(outputs.poses[i], *tracks[i], picture.creatures[i]);
    }
  });
  return picture;
}

// Gives each pose its track, and drops the tracks of creatures that have gone.
std::vector<Camera::Track*> Camera::Follow(const TickOutputs& outputs) {
  std::vector<Track*> followed;
  followed.reserve(outputs.poses.size());
  auto track = tracks_.begin();
  for (const CreaturePose& pose : outputs.poses) {
    while (track != tracks_.end() && track->first < pose.id) track = tracks_.erase(track);
    track = tracks_.try_emplace(track, pose.id);
    followed.push_back(&(track++)->second);
  }
  tracks_.erase(track, tracks_.end());
  return followed;
}

Point InWorld(const World& world, const Point& position_m, PlatformId platform) {
  const auto found = std::ranges::lower_bound(world.platforms(), platform, {}, &Platform::id);
  if (found == world.platforms().end() || found->id != platform) return position_m;
  return WorldRoot({.position_m = position_m, .platform = platform}, *found).position_m;
}

}  // namespace footfall
