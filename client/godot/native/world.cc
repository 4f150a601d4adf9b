#include "client/godot/native/world.h"

#include <span>
#include <utility>

#include "client/godot/native/creature.h"
#include "client/godot/native/direct_calls.h"
#include "client/godot/native/signals.h"

namespace footfall::godot {

bool Check(FootfallStatus status) {
  if (status != FOOTFALL_OK) PrintError(footfall_last_error());
  return status == FOOTFALL_OK;
}

World::~World() {
  while (!creatures_.empty()) creatures_.begin()->second->Leave();
  footfall_world_destroy(handle_);
}

void World::Open(const Variant& history_s) {
  if (handle_) return;
  FootfallWorldDef def = footfall_default_world_def();
  def.history_s = history_s.Float();
  if (Check(footfall_world_create(&def, &handle_))) ground_.emplace(handle_);
}

void World::Add(Creature& creature) { creatures_[creature.id()] = &creature; }

void World::Remove(const Creature& creature) { creatures_.erase(creature.id()); }

Creature* World::Find(ObjectId id) const {
  const auto found = creatures_.find(id);
  return found == creatures_.end() ? nullptr : found->second;
}

void World::Step(const Variant& dt_s, const Variant& tick_fraction,
                 const Variant& camera_position) {
  const auto stimuli = std::exchange(stimuli_, {});
  const auto runs = [](const auto& entry) { return CanProcess(entry.second->object()); };
  const bool paused = !creatures_.empty() && std::ranges::none_of(creatures_, runs);
  if (!handle_ || paused) return;
  owed_s_ += dt_s.Float();
  if (owed_s_ < kShortestStepS) return;
  Frame frame = {std::min(std::exchange(owed_s_, 0), kLongestStepS),
                 static_cast<float>(tick_fraction.Float())};
  if (const Vec3* const camera = camera_position.If<Vec3>()) frame.camera = *camera;

  ground_->MovePlatforms(frame.tick_fraction);
  for (const auto& [id, stimulus] : stimuli) Check(footfall_world_add_stimulus(handle_, &stimulus));
  for (const auto& [id, creature] : creatures_) creature->SendInputs(frame);
  const FootfallStatus status = footfall_world_step(handle_, frame.dt_s, &tick_);
  if (status != FOOTFALL_INPUTS_REFUSED && !Check(status)) return;

  // From here on scripts run, which may free any creature.
  probes_.insert(probes_.end(), tick_.probes, tick_.probes + tick_.probe_count);
  for (const FootfallPose& pose : std::span(tick_.poses, tick_.pose_count)) {
    if (Creature* const creature = Find(pose.creature)) creature->TakePose(pose);
  }
  for (const FootfallFailure& failure : std::span(tick_.failures, tick_.failure_count)) {
    if (Creature* const creature = Find(failure.creature)) creature->TakeFailure(failure);
  }
  for (const FootfallEvent& event : std::span(tick_.events, tick_.event_count)) Announce(event);
}

void World::Announce(const FootfallEvent& event) {
  const Creature* const creature = Find(event.creature);
  if (!creature || !creature->is_posed()) return;
  const Ground::Platform* const platform = ground_->FindPlatform(event.platform);
  EmitSignal(creature->self(), event, platform ? platform->shown : Affine::Identity(),
             event.type == FOOTFALL_EVENT_GAZE ? Variant::FromId(event.target)
                                               : ground_->Collider(event.surface));
}

Variant World::ListNamedNodes() {
  const Variant nodes = Variant::Dictionary();
  const auto add = [&](int64_t id, const Variant& node) {
    if (node) nodes.Call("set"_name, id, node);
  };
  const auto add_collider = [&](uint32_t tag) {
    if (tag) add(-int64_t{tag}, ground_->Collider(tag));
  };
  for (const FootfallPose& pose : std::span(tick_.poses, tick_.pose_count)) {
    add_collider(pose.root.platform);
  }
  for (const FootfallEvent& event : std::span(tick_.events, tick_.event_count)) {
    add_collider(event.surface);
    if (event.type == FOOTFALL_EVENT_GAZE) {
      add(static_cast<int64_t>(event.target), Variant::FromId(event.target));
    }
  }
  return nodes;
}

void World::EndTick(const Variant& space, const Variant& ray) {
  if (!handle_) return;
  const Physics physics = {self(), space, ray};
  ground_->EndTick();
  for (const FootfallProbe& probe : probes_) {
    if (Creature* const creature = Find(probe.creature)) creature->Answer(physics, probe);
  }
  probes_.clear();
  for (const auto& [id, creature] : creatures_) creature->EndTick(physics);
}

void World::AddStimulus(const Variant& node, const Variant& position, const Variant& living) {
  const FootfallStimulus stimulus = {.size = sizeof stimulus,
                                     .id = node.Id(),
                                     .position_m = ToPoint(position.Vector()),
                                     .living = static_cast<bool>(living)};
  stimuli_[stimulus.id] = stimulus;
}

Variant World::Cast(const Variant& from, const Variant& to, const Variant& radius,
                    const Variant& seconds_ago, const Variant& ignored) {
  std::vector<uint64_t> ignored_ids;
  for (const Variant& creature : ignored.Items()) ignored_ids.push_back(creature.Id());
  const Vec3 path = to.Vector() - from.Vector();
  const FootfallHitQuery query = {.size = sizeof query,
                                  .radius_m = static_cast<float>(radius.Float()),
                                  .time_s = tick_.time_s - seconds_ago.Float(),
                                  .origin_m = ToPoint(from.Vector()),
                                  .direction = ToC(Vec3(path.normalized())),
                                  .length_m = path.norm(),
                                  .ignore = ignored_ids.data(),
                                  .ignore_count = static_cast<int32_t>(ignored_ids.size())};
  FootfallHit hit = footfall_default_hit();
  if (tick_.number == 0 || !Check(footfall_world_cast(handle_, &query, &hit)) || !hit.creature) {
    return Variant::Dictionary();
  }
  return Variant::Dictionary()
      .Set("creature"_name, Variant::FromId(hit.creature))
      .Set("bone"_name, hit.joint)
      .Set("position"_name, FromC(hit.point_m))
      .Set("normal"_name, FromC(hit.normal));
}

}  // namespace footfall::godot
