#include "client/godot/native/creature.h"

#include <string_view>

#include "client/godot/native/bones.h"
#include "client/godot/native/direct_calls.h"

namespace footfall::godot {
namespace {

constexpr float kRescaleShare = 0.01f;     // A node that grows by more is spawned again.
constexpr float kDetailHysteresis = 0.1f;  // Of the distance at which the detail drops.
constexpr float kTeleportLegs = 3;         // A longer move in one physics tick is not smoothed.
constexpr float kMovedByHandLegs = 0.05f;  // Lower takes rounding, far from the origin, for a move.
constexpr float kTurnedByHandRad = 0.01f;
constexpr float kFloorReachLegs = 0.5f;  // Lower takes a step down a stair for a fall.
constexpr float kLandedLegs = 0.05f;
constexpr float kJumpLegsPerS = 1;

}  // namespace

void Creature::Join(const Variant& world, const Variant& rig, const Variant& skeleton,
                    const Variant& body) {
  Leave();
  World* const native_world = NativeOf<World>(world);
  rig_ = NativeOf<Rig>(rig);
  skeleton_ = api.find_object(skeleton.Id());
  if (!native_world || !native_world->handle() || !rig_ || !rig_->handle() || !skeleton_) return;
  rig_reference_ = rig;
  body_ = body.Id();
  body_is_character_ = static_cast<bool>(body.Call("is_class"_name, "CharacterBody3D"));
  world_ = native_world;
  world_->Add(*this);
  ReadSettings();
}

void Creature::Follow(const Variant& rig, const Variant& skeleton,
                      const Variant& skeleton_to_root) {
  Leave();
  if (Object node = api.find_object(skeleton.Id())) {
    followed_.emplace(rig, node, skeleton_to_root.Transform());
  }
}

void Creature::Leave() {
  followed_.reset();
  if (!world_) return;
  Despawn();
  std::exchange(world_, nullptr)->Remove(*this);
  rig_reference_ = {};
}

void Creature::ReadSettings() {
  if (!world_) return;
  const Variant script = self();
  const auto flag = [&](const Name& name) { return static_cast<bool>(script.Get(name)); };
  const auto number = [&](const Name& name) {
    return static_cast<float>(script.Get(name).Float());
  };
  const bool steered = flag("_steered"_name);
  if (steered != settings_.steered) Despawn();
  settings_ = {.steered = steered,
               .sphere_probes = flag("sphere_probes"_name),
               .smooths_ticks = flag("_smooths_ticks"_name),
               .in_editor = flag("_in_editor"_name),
               .airborne = flag("airborne"_name),
               .clings = flag("clings"_name),
               .posture = static_cast<FootfallPosture>(script.Get("posture"_name).Int()),
               .collision_mask = static_cast<uint32_t>(script.Get("collision_mask"_name).Int()),
               .look_target = script.Get("look_target"_name).Id(),
               .mouth_target = script.Get("mouth_target"_name).Id(),
               .full_detail_m = number("full_detail_distance"_name),
               .legs_detail_m = number("legs_detail_distance"_name),
               .treadmill_mps = flag("_in_editor"_name) ? number("preview_speed"_name) : 0};
  if (!in_library()) return;
  SendStyle();
  SendPostureAndClings();
}

void Creature::SendStyle() {
  const Variant script = self();
  const auto number = [&](const Name& name) {
    return static_cast<float>(script.Get(name).Float());
  };
  const std::vector<float> lameness = script.Get("lameness"_name).Packed<float>();
  const FootfallStyle style = {.size = sizeof style,
                               .gait = static_cast<FootfallGait>(script.Get("gait"_name).Int()),
                               .height = number("hip_height"_name),
                               .stride = number("stride"_name),
                               .lift = number("lift"_name),
                               .bob = number("bob"_name),
                               .lameness = lameness.data(),
                               .lameness_count = static_cast<int32_t>(lameness.size())};
  Check(footfall_creature_set_style(world_->handle(), id(), &style));
}

// Only changes are sent, so that a body that cannot do it says so once.
void Creature::SendPostureAndClings() {
  if (std::exchange(posture_, settings_.posture) != settings_.posture) {
    Check(footfall_creature_set_posture(world_->handle(), id(), posture_));
  }
  if (std::exchange(clings_, settings_.clings) != settings_.clings) {
    footfall_creature_set_clings(world_->handle(), id(), clings_);
  }
}

void Creature::SetBase(const Variant& takes_poses, const Variant& bone_names) {
  if (!in_library()) return;
  std::vector<std::string> names;
  for (const Variant& name : bone_names.Items()) names.push_back(name.Text());
  std::vector<const char*> joints(names.size());
  std::ranges::transform(names, joints.begin(), [](const auto& name) { return name.c_str(); });
  FootfallBase base = footfall_default_base();
  base.takes_poses = takes_poses_ = static_cast<bool>(takes_poses);
  if (takes_poses_) base.mask = {joints.data(), nullptr, static_cast<int32_t>(joints.size()), 0};
  Check(footfall_creature_set_base(world_->handle(), id(), &base));
}

void Creature::SetControl(const Variant& name, const Variant& target, const Variant& weight,
                          const Variant& in_world) {
  if (!in_library()) return;
  const std::string text = name.Text();
  const bool whole = target.If<Transform3D>();
  const Quat* const rotation = target.If<Quat>();
  const FootfallControl control = {
      .size = sizeof control,
      .weight = static_cast<float>(weight.Float()),
      .name = text.c_str(),
      .position_m = ToPoint(whole ? target.Transform().translation() : target.Vector()),
      .rotation = rotation ? ToC(*rotation) : ToC(target.Transform()).rotation,
      .has_position = whole || target.If<Vec3>(),
      .has_rotation = whole || rotation,
      .in_world = static_cast<bool>(in_world)};
  Check(footfall_creature_set_control(world_->handle(), id(), &control));
}

void Creature::SetChannel(const Variant& name, const Variant& value) {
  if (!in_library()) return;
  const float number = value.Float();
  Check(footfall_creature_set_channel(world_->handle(), id(), name.Text().c_str(),
                                      value.If<double>() ? &number : nullptr));
}

void Creature::Shove(const Variant& impulse, const Variant& torque_impulse) {
  if (!in_library()) return;
  const FootfallVec3 linear = ToC(impulse.Vector());
  const FootfallVec3 angular = ToC(torque_impulse.Vector());
  Check(footfall_creature_add_impulse(world_->handle(), id(), &linear, &angular));
}

void Creature::Strike(const Variant& bone_name, const Variant& impulse) {
  if (!in_library()) return;
  const FootfallVec3 linear = ToC(impulse.Vector());
  Check(footfall_creature_add_blow(world_->handle(), id(), bone_name.Text().c_str(), &linear));
}

void Creature::Leap(const Variant& landing, const Variant& takes_off_in_s,
                    const Variant& lands_in_s) {
  if (!in_library()) return;
  const FootfallLeap leap = {.size = sizeof leap,
                             .landing_m = ToPoint(landing.Vector() + treadmill_m_),
                             .takes_off_in_s = static_cast<float>(takes_off_in_s.Float()),
                             .lands_in_s = static_cast<float>(lands_in_s.Float())};
  Check(footfall_creature_leap(world_->handle(), id(), &leap));
}

// Bones can be added or cleared at any time, and the script rigs them again only later.
bool Creature::FitsSkeleton() const { return BoneCount(skeleton_) == rig_->bone_count(); }

void Creature::Spawn(const Affine& root, float scale) {
  Despawn();
  scale_ = scale;
  const FootfallSpawn spawn = {
      .size = sizeof spawn,
      .mode = settings_.steered ? FOOTFALL_BODY_STEERED : FOOTFALL_BODY_PLACED,
      .creature = id(),
      .rig = rig_->handle(),
      .root = ToRoot(root, settings_.clings),
      .scale = scale};
  state_ =
      Check(footfall_world_spawn(world_->handle(), &spawn)) ? State::kSpawned : State::kRefused;
  if (state_ == State::kRefused) return;
  teleports_ = takes_poses_ = looks_ = reaches_mouth_ = clings_ = in_air_ = false;
  near_platform_ = true;
  platform_ = 0;
  posture_ = FOOTFALL_POSTURE_STAND;
  detail_ = FOOTFALL_DETAIL_FULL;
  treadmill_m_.setZero();
  motion_.Reset(root);
  last_root_ = root;
  SendStyle();
  SendPostureAndClings();
  self().Call("_on_spawned"_name);
}

void Creature::Despawn() {
  if (in_library()) footfall_world_despawn(world_->handle(), id());
  state_ = State::kAbsent;
}

void Creature::SendInputs(const Frame& frame) {
  if (!IsActive(object()) || !FitsSkeleton()) return Despawn();
  paused_ = !CanProcess(object());
  if (paused_) return Teleport();  // It goes on from wherever it then is.
  skeleton_shown_ = ShownTransform(skeleton_);
  const Affine root = skeleton_shown_ * rig_->root_to_skeleton();
  const float scale = root.linear().col(1).norm();
  if (!root.matrix().allFinite() || root.linear().determinant() == 0) return Despawn();
  if (state_ == State::kAbsent || std::abs(scale - scale_) > kRescaleShare * scale) {
    Spawn(root, scale);
  }
  if (!in_library()) return;
  settings_.steered ? SendIntent(root) : SendRoot(root, frame);
  looks_ = SendTarget(footfall_creature_look_at, settings_.look_target, looks_);
  reaches_mouth_ = SendTarget(footfall_creature_mouth_at, settings_.mouth_target, reaches_mouth_);
  SendDetail(frame.camera ? (*frame.camera - root.translation()).norm() : 0);
  if (takes_poses_) SendBasePose();
}

void Creature::SendTeleport(const Affine& shown) {
  teleports_ = false;
  motion_.Reset(shown);
  platform_ = 0;
  near_platform_ = true;
  const FootfallRoot root = ToRoot(Eigen::Translation3f(treadmill_m_) * shown, clings_);
  footfall_creature_teleport(world_->handle(), id(), &root);
}

void Creature::SendRoot(const Affine& shown, const Frame& frame) {
  footfall_creature_set_airborne(world_->handle(), id(), in_air_ || settings_.airborne);
  if (teleports_) return SendTeleport(shown);
  treadmill_m_ += settings_.treadmill_mps * frame.dt_s * shown.linear().col(2).normalized();
  if (settings_.treadmill_mps == 0) treadmill_m_.setZero();
  Affine placed = motion_.Smooth(shown, frame.tick_fraction);
  placed.translation() += treadmill_m_;
  const Ground::Platform* const under = world_->ground().FindPlatform(platform_);
  if (under) {
    const Affine to_platform = (settings_.smooths_ticks ? under->smooth : under->shown).inverse();
    placed = clings_ ? CarryRoot(to_platform, placed) : to_platform * placed;
  }
  const FootfallRoot root = ToRoot(placed, clings_, under ? platform_ : 0);
  footfall_creature_set_root(world_->handle(), id(), &root);
}

void Creature::SendIntent(const Affine& shown) {
  const float turned_rad = clings_ || !IsUpright(last_root_)
                               ? RotationOf(shown).angularDistance(RotationOf(last_root_))
                               : std::abs(WrapAngle(YawOf(shown) - YawOf(last_root_)));
  const bool moved_by_hand =
      (shown.translation() - last_root_.translation()).norm() > kMovedByHandLegs * leg_m() ||
      turned_rad > kTurnedByHandRad;
  if (teleports_ || moved_by_hand) SendTeleport(shown);
  const FootfallVec3 velocity = ToC(self().Get("desired_velocity"_name).Vector());
  footfall_creature_set_intent(world_->handle(), id(), &velocity, nullptr);
}

bool Creature::SendTarget(decltype(footfall_creature_look_at) send, ObjectId node, bool had_one) {
  Object target = NodeInTree(node);
  if (target) {
    const FootfallPoint point = ToPoint(ShownTransform(target).translation() + treadmill_m_);
    send(world_->handle(), id(), &point);
  } else if (had_one) {
    send(world_->handle(), id(), nullptr);
  }
  return target;
}

void Creature::SendDetail(float distance_m) {
  const auto is_past = [&](float limit_m, FootfallDetail level) {
    return limit_m > 0 && distance_m > limit_m * (detail_ >= level ? 1 - kDetailHysteresis : 1);
  };
  FootfallDetail detail = FOOTFALL_DETAIL_FULL;
  if (is_past(settings_.full_detail_m, FOOTFALL_DETAIL_LEGS)) detail = FOOTFALL_DETAIL_LEGS;
  if (is_past(settings_.legs_detail_m, FOOTFALL_DETAIL_STEPS)) detail = FOOTFALL_DETAIL_STEPS;
  if (detail == detail_) return;
  detail_ = detail;
  footfall_creature_set_detail(world_->handle(), id(), detail);
}

void Creature::SendBasePose() {
  std::array<FootfallTransform, FOOTFALL_MAX_JOINTS> base;
  const int bones = rig_->bone_count();
  for (int bone = 0; bone < bones; ++bone) {
    base[bone] = {BoneRotation(skeleton_, bone), BonePosition(skeleton_, bone), {1, 1, 1}};
  }
  base[bones] = rig_->to_model();
  Check(footfall_creature_set_pose(world_->handle(), id(), base.data(), bones + 1));
}

void Creature::TakePose(const FootfallPose& pose) {
  if (paused_ || !in_library()) return;
  state_ = State::kPosed;
  pose_.resize(pose.joint_count);
  footfall_world_copy_pose(world_->handle(), id(), pose_.data(), pose.joint_count);
  FootfallRoot located = pose.root;
  if (located.platform) footfall_world_locate_root(world_->handle(), &pose.root, &located);
  Affine root = FromC(located, scale_);
  root.translation() -= treadmill_m_;
  if (settings_.steered) skeleton_shown_ = root * rig_->root_to_skeleton().inverse();
  const Affine model_to_skeleton = skeleton_shown_.inverse() * root * FromC(pose_.back());
  MoveTopBones(model_to_skeleton, rig_->top_bones(), pose_);
  last_root_ = root;
  if (settings_.steered) self().Call("_move_body"_name, skeleton_shown_);
}

bool Creature::ShowFollowed(FootfallWorld follower, const FootfallPose& pose, FootfallRig sent_rig,
                            const Affine& root) {
  if (!followed_) return false;
  const bool was_posed = followed_->is_posed();
  paused_ = !CanProcess(object());
  if (paused_) return was_posed;
  if (!followed_->Take(follower, pose, sent_rig)) return false;
  const Variant script = self();
  script.Call("_move_body"_name, root * followed_->skeleton_to_root());
  if (!was_posed) script.Call("_set_in_view"_name, true);
  return true;
}

void Creature::HideFollowed() {
  if (!followed_) return;
  followed_->Clear();
  self().Call("_set_in_view"_name, false);
}

void Creature::TakeFailure(const FootfallFailure& failure) {
  if (!in_library()) return;
  const bool of_spawn = state_ == State::kSpawned;
  if (of_spawn) state_ = State::kRefused;
  // Or a body with no head would be refused in every frame.
  if (std::string_view(failure.message).find("mouth_at:") != std::string_view::npos) {
    settings_.mouth_target = 0;
  }
  self().Call("_on_refused"_name, failure.message, of_spawn);
}

void Creature::Answer(const Physics& physics, const FootfallProbe& probe) {
  if (state_ != State::kPosed || settings_.treadmill_mps != 0) return;
  // A ray would let a steered body's sides through a wall.
  const bool for_wall =
      settings_.steered && std::abs(UpOf(last_root_).dot(FromC(probe.direction))) < 0.5f;
  const FootfallSample sample = world_->ground().Answer(physics, probe, settings_.collision_mask,
                                                        settings_.sphere_probes || for_wall);
  // A model is often edited with no ground under it. Without an answer, it takes that to be level.
  if (settings_.in_editor && sample.contact == FOOTFALL_CONTACT_MISS) return;
  near_platform_ |= sample.platform != 0;
  Check(footfall_world_add_samples(world_->handle(), &sample, 1));
}

void Creature::EndTick(const Physics& physics) {
  if (!is_posed() || settings_.steered || settings_.treadmill_mps != 0) return;
  const Affine root = ShownTransform(skeleton_) * rig_->root_to_skeleton();
  motion_.EndTick(root);
  if (!settings_.smooths_ticks || IsInterpolated(skeleton_) ||
      motion_.distance() > kTeleportLegs * leg_m()) {
    motion_.Reset(root);
  }
  FindFooting(physics, root);
}

// Which platform it rides, and whether it is in the air. A capsule also leaves the floor on its way
// down each stair, which is no fall.
void Creature::FindFooting(const Physics& physics, const Affine& root) {
  Object character = body_is_character_ ? api.find_object(body_) : nullptr;
  const bool off_floor = character && !IsOnFloor(character);
  const bool was_in_air = std::exchange(in_air_, false);
  if (!off_floor && !near_platform_ && !platform_) return;
  near_platform_ = false;
  const Vec3 up = clings_ ? UpOf(root) : Vec3::UnitY();
  const auto floor = world_->ground().FindFloor(
      physics, root.translation(), up, kFloorReachLegs * leg_m(), settings_.collision_mask);
  if (floor) platform_ = floor->platform;
  if (!off_floor) return;
  const float rise_mps = up.dot(Variant(character).Get("velocity"_name).Vector());
  in_air_ = rise_mps > kJumpLegsPerS * leg_m() ||
            (rise_mps != 0 && (!floor || (was_in_air && floor->depth > kLandedLegs * leg_m())));
}

void Creature::WriteBones() const {
  if (followed_) return followed_->WriteBones();
  if (state_ == State::kPosed) SetBonePoses(skeleton_, std::span(pose_).first(rig_->bone_count()));
}

}  // namespace footfall::godot
