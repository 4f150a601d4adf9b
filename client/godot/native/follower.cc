#include "client/godot/native/follower.h"

#include <set>
#include <span>
#include <utility>

#include "client/godot/native/creature.h"
#include "client/godot/native/direct_calls.h"
#include "client/godot/native/signals.h"

namespace footfall::godot {
namespace {

Variant ErrorOf(FootfallStatus status) {
  return status == FOOTFALL_OK ? "" : footfall_last_error();
}

Creature* CreatureOf(ObjectId node) { return NativeOf<Creature>(Variant::FromId(node)); }

// A creature rides the scene's own platform, which may be drawn at another time than the poses.
Object FindPlatformNode(uint32_t platform, const Variant& scene) {
  return platform ? NodeInTree(scene.Call("_find_collider"_name, platform).Id()) : nullptr;
}

}  // namespace

Follower::~Follower() {
  footfall_world_destroy(handle_);
  for (const auto& [id, rig] : sent_rigs_) footfall_rig_destroy(rig);
}

void Follower::Open(const Variant& delay_s) {
  if (handle_) return;
  FootfallFollowerDef def = footfall_default_follower_def();
  def.delay_s = static_cast<float>(delay_s.Float());
  Check(footfall_follower_create(&def, &handle_));
}

void Follower::AddRig(const Variant& rig) {
  if (const Rig* const native = NativeOf<Rig>(rig)) {
    Check(footfall_follower_add_rig(handle_, native->handle(), nullptr, 0));
  }
}

Variant Follower::AddAsset(const Variant& bytes) {
  const FootfallBytes asset = bytes.Bytes();
  FootfallRig rig = nullptr;
  const FootfallStatus status = footfall_follower_add_asset(handle_, asset.data, asset.count, &rig);
  if (status != FOOTFALL_OK) return ErrorOf(status);
  FootfallRigInfo info = footfall_default_rig_info();
  footfall_rig_get_info(rig, &info);
  if (!sent_rigs_.emplace(info.id, rig).second) footfall_rig_destroy(rig);
  return "";
}

Variant Follower::Receive(const Variant& packet) {
  const FootfallBytes bytes = packet.Bytes();
  return ErrorOf(footfall_follower_receive(handle_, bytes.data, bytes.count));
}

Variant Follower::Acknowledge() {
  FootfallBytes reply = {};
  Check(footfall_follower_acknowledge(handle_, &reply));
  return Variant::FromBytes(reply);
}

void Follower::Reset() { Check(footfall_follower_reset(handle_)); }

void Follower::Step(const Variant& dt_s, const Variant& scene) {
  owed_s_ += dt_s.Float();
  if (!handle_ || owed_s_ < kShortestStepS) return;
  // Its failures are of rigs that have not been added yet, whose creatures wait.
  const FootfallStatus status =
      footfall_world_step(handle_, std::min(std::exchange(owed_s_, 0), kLongestStepS), &tick_);
  if (status != FOOTFALL_INPUTS_REFUSED && !Check(status)) return;

  // From here on scripts run, which may free any creature, and let go of this.
  const Variant keep_alive = self();
  const std::map<uint64_t, ObjectId> before = std::exchange(shown_, {});
  for (const FootfallPose& pose : std::span(tick_.poses, tick_.pose_count)) {
    shown_.emplace_hint(shown_.end(), pose.creature, Show(pose, scene));
  }
  if (shown_ != before) HideTheRest(before, scene);
  for (const FootfallEvent& event : std::span(tick_.events, tick_.event_count)) {
    Announce(event, scene);
  }
}

ObjectId Follower::Show(const FootfallPose& pose, const Variant& scene) {
  const Affine root = LocateRoot(pose, scene);
  Creature* const creature =
      NativeOf<Creature>(scene.Call("_find_creature"_name, static_cast<int64_t>(pose.creature),
                                    static_cast<int64_t>(pose.rig_id)));
  if (!creature) return 0;
  const ObjectId node = creature->id();
  const auto sent = sent_rigs_.find(pose.rig_id);
  FootfallRig rig = sent == sent_rigs_.end() ? nullptr : sent->second;
  return creature->ShowFollowed(handle_, pose, rig, root) ? node : 0;
}

// A node may have passed from one id to another.
void Follower::HideTheRest(const std::map<uint64_t, ObjectId>& before, const Variant& scene) {
  std::set<ObjectId> nodes;
  for (const auto& [id, node] : shown_) nodes.insert(node);
  for (const auto& [id, node] : before) {
    Creature* const creature = nodes.contains(node) ? nullptr : CreatureOf(node);
    if (creature) creature->HideFollowed();
    if (!shown_.contains(id)) scene.Call("_forget_creature"_name, static_cast<int64_t>(id));
  }
}

void Follower::Announce(const FootfallEvent& event, const Variant& scene) {
  const auto shown = shown_.find(event.creature);
  const Creature* const creature = shown == shown_.end() ? nullptr : CreatureOf(shown->second);
  if (!creature || !creature->is_posed()) return;
  Variant other;
  if (event.type == FOOTFALL_EVENT_PLANT) other = scene.Call("_find_collider"_name, event.surface);
  if (event.type == FOOTFALL_EVENT_GAZE) {
    other = scene.Call("_find_gaze_target"_name, static_cast<int64_t>(event.target));
  }
  EmitSignal(creature->self(), event, LocatePlatform(event.platform, scene), other);
}

Affine Follower::LocateRoot(const FootfallPose& pose, const Variant& scene) const {
  FootfallRoot root = pose.root;
  if (Object node = FindPlatformNode(root.platform, scene)) {
    return CarryRoot(WithoutScale(ShownTransform(node)), FromC(root, pose.scale));
  }
  if (root.platform) footfall_world_locate_root(handle_, &pose.root, &root);
  return FromC(root, pose.scale);
}

Affine Follower::LocatePlatform(uint32_t platform, const Variant& scene) const {
  Affine frame = Affine::Identity();
  if (!platform) return frame;
  if (Object node = FindPlatformNode(platform, scene)) return WithoutScale(ShownTransform(node));
  const auto locate = [&](const Vec3& point) {
    const FootfallRoot local = {ToPoint(point), 0, platform};
    FootfallRoot in_world = local;
    footfall_world_locate_root(handle_, &local, &in_world);
    return FromC(in_world.position_m);
  };
  frame.translation() = locate(Vec3::Zero());
  for (int axis = 0; axis < 3; ++axis) {
    frame.linear().col(axis) = locate(Vec3::Unit(axis)) - frame.translation();
  }
  return frame;
}

}  // namespace footfall::godot
