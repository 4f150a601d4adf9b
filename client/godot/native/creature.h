// Gives the library one skeleton's root, and puts the pose on its bones. footfall_modifier_3d.gd
// extends it, and has its settings.
#pragma once

#include <optional>
#include <vector>

#include "client/godot/native/followed_pose.h"
#include "client/godot/native/rig.h"
#include "client/godot/native/world.h"

namespace footfall::godot {

class Creature : public NativeClass {
 public:
  static constexpr char kName[] = "FootfallModifierBase";
  static constexpr char kBase[] = "SkeletonModifier3D";
  using NativeClass::NativeClass;
  ~Creature() { Leave(); }

  // For the script. It joins only while it is in the tree, under that skeleton.
  void Join(const Variant& world, const Variant& rig, const Variant& skeleton, const Variant& body);
  // In place of joining, it shows what a follower gives it. `FollowedPose` describes the arguments.
  void Follow(const Variant& rig, const Variant& skeleton, const Variant& skeleton_to_root);
  void Leave();
  void ReadSettings();
  void Teleport() { teleports_ = true; }
  // These do nothing until it is spawned, which the script is told of.
  void SetBase(const Variant& takes_poses, const Variant& bone_names);
  void SetControl(const Variant& name, const Variant& target, const Variant& weight,
                  const Variant& in_world);
  void SetChannel(const Variant& name, const Variant& value);
  void Shove(const Variant& impulse, const Variant& torque_impulse);
  void Strike(const Variant& bone_name, const Variant& impulse);
  void Leap(const Variant& landing, const Variant& takes_off_in_s, const Variant& lands_in_s);

  // For the world, in each frame.
  void SendInputs(const Frame& frame);
  void TakePose(const FootfallPose& pose);
  void TakeFailure(const FootfallFailure& failure);
  bool is_posed() const {
    return !paused_ && (followed_ ? followed_->is_posed() : state_ == State::kPosed);
  }

  // For a follower, in each frame. It gives whether this shows the pose.
  bool ShowFollowed(FootfallWorld follower, const FootfallPose& pose, FootfallRig sent_rig,
                    const Affine& root);
  void HideFollowed();

  // For the world, in each physics tick.
  void Answer(const Physics& physics, const FootfallProbe& probe);
  void EndTick(const Physics& physics);

  // For the skeleton.
  void WriteBones() const;

 private:
  enum class State { kAbsent, kSpawned, kPosed, kRefused };

  struct Settings {
    bool steered = false;
    bool sphere_probes = false;
    bool smooths_ticks = false;
    bool in_editor = false;
    bool airborne = false;
    bool clings = false;
    FootfallPosture posture = FOOTFALL_POSTURE_STAND;
    uint32_t collision_mask = 0;
    ObjectId look_target = 0;
    ObjectId mouth_target = 0;
    float full_detail_m = 0;
    float legs_detail_m = 0;
    float treadmill_mps = 0;
  };

  bool in_library() const { return state_ == State::kSpawned || state_ == State::kPosed; }
  float leg_m() const { return scale_ * rig_->leg_length(); }
  bool FitsSkeleton() const;
  void Spawn(const Affine& root, float scale);
  void Despawn();
  void SendStyle();
  void SendPostureAndClings();
  void SendTeleport(const Affine& shown);
  void SendRoot(const Affine& shown, const Frame& frame);
  void SendIntent(const Affine& shown);
  // Gives whether there is a target. `had_one` is what it gave the last time.
  bool SendTarget(decltype(footfall_creature_look_at) send, ObjectId node, bool had_one);
  void SendDetail(float distance_m);
  void SendBasePose();
  void FindFooting(const Physics& physics, const Affine& root);

  Settings settings_;
  World* world_ = nullptr;
  Variant rig_reference_;
  const Rig* rig_ = nullptr;
  Object skeleton_ = nullptr;
  ObjectId body_ = 0;
  bool body_is_character_ = false;

  State state_ = State::kAbsent;
  float scale_ = 0;
  bool paused_ = false;
  bool teleports_ = false;
  bool takes_poses_ = false;
  bool looks_ = false;
  bool reaches_mouth_ = false;
  bool clings_ = false;
  bool in_air_ = false;
  bool near_platform_ = false;
  uint32_t platform_ = 0;
  FootfallPosture posture_ = FOOTFALL_POSTURE_STAND;
  FootfallDetail detail_ = FOOTFALL_DETAIL_FULL;
  TickMotion motion_;
  Vec3 treadmill_m_ = Vec3::Zero();
  Affine skeleton_shown_ = Affine::Identity();
  Affine last_root_ = Affine::Identity();  // Where the last pose left it.
  std::vector<FootfallTransform> pose_;    // Top bones are relative to the skeleton.
  std::optional<FollowedPose> followed_;
};

}  // namespace footfall::godot
