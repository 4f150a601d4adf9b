// footfall_creature_*: each reads one part of a creature's input, and only then sets it.
#include <optional>

#include "core/capi/world.h"

namespace footfall::capi {
namespace {

static_assert(static_cast<int>(Gait::kTripod) == FOOTFALL_GAIT_TRIPOD);

// `read` gives the part or an error, and `set` puts the part into an input.
template <absl::Status (WaitingInputs::*kAdd)(CreatureInput)>
FootfallStatus AddPart(FootfallWorld world, CreatureId creature, auto read, auto set) {
  return WithWorld(world, [&](WorldObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(auto part, read());
    CreatureInput input = {creature};
    set(input, std::move(part));
    return (object.inputs.*kAdd)(ToCore(object.convention, std::move(input)));
  });
}

FootfallStatus AddMotion(FootfallWorld world, CreatureId creature, auto read, auto set) {
  return AddPart<&WaitingInputs::AddMotion>(world, creature, read, set);
}

FootfallStatus AddSetting(FootfallWorld world, CreatureId creature, auto read, auto set) {
  return AddPart<&WaitingInputs::AddSetting>(world, creature, read, set);
}

template <typename Part>
auto Into(Part CreatureInput::*field) {
  return [field](CreatureInput& input, auto part) { input.*field = std::move(part); };
}

template <typename Item>
auto Onto(std::vector<Item> CreatureInput::*list) {
  return [list](CreatureInput& input, Item item) { (input.*list).push_back(std::move(item)); };
}

template <typename Value>
auto Just(Value value) {
  return [value] { return absl::StatusOr<Value>(value); };
}

template <typename Given>
auto ReadValue(const char* field, const Given* given) -> absl::StatusOr<decltype(FromC(*given))> {
  FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, given));
  return FromC(*given);
}

template <typename Value>
std::optional<Value> Optional(bool present, const Value& value) {
  return present ? std::optional(value) : std::nullopt;
}

std::optional<float> Optional(const float* value) {
  return value ? std::optional(*value) : std::nullopt;
}

absl::Status ReadNames(const char* field, const char* const* given, int32_t count,
                       std::vector<std::string>& names) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto texts, ReadArray(field, given, count, kMaxJoints));
  for (const char* text : texts) {
    FOOTFALL_ASSIGN_OR_RETURN(names.emplace_back(), ReadText(field, text, kMaxJointNameBytes));
  }
  return absl::OkStatus();
}

absl::Status ReadMask(const FootfallMask& given, JointMask& mask) {
  FOOTFALL_RETURN_IF_ERROR(ReadNames("mask.joints", given.joints, given.joint_count, mask.joints));
  return ReadNames("mask.except", given.except, given.except_count, mask.except);
}

absl::StatusOr<Style> ReadStyle(const FootfallStyle* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("style", pointer, footfall_default_style()));
  Style style = {given.height, given.stride, given.lift, given.bob};
  FOOTFALL_ASSIGN_OR_RETURN(style.gait, ReadEnum("gait", given.gait, Gait::kTripod));
  FOOTFALL_RETURN_IF_ERROR(
      CopyArray("lameness", given.lameness, given.lameness_count, kMaxLegs, style.lameness));
  return style;
}

absl::StatusOr<Leap> ReadLeap(const FootfallLeap* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("leap", pointer, footfall_default_leap()));
  return Leap{FromC(given.landing_m), given.platform,
              Optional(!(given.takes_off_in_s < 0), given.takes_off_in_s),
              Optional(!(given.lands_in_s < 0), given.lands_in_s)};
}

absl::StatusOr<ControlInput> ReadControl(const FootfallControl* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("control", pointer, footfall_default_control()));
  FOOTFALL_ASSIGN_OR_RETURN(std::string name, ReadText("name", given.name, 2 * kMaxJointNameBytes));
  return ControlInput{.name = std::move(name),
                      .space = given.in_world ? Space::kWorld : Space::kModel,
                      .position_m = Optional(given.has_position, FromC(given.position_m)),
                      .rotation = Optional(given.has_rotation, FromC(given.rotation)),
                      .weight = given.weight,
                      .ease_s = Optional(given.has_ease, given.ease_s)};
}

absl::StatusOr<CommandedStep> ReadStep(const FootfallStep* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("step", pointer, footfall_default_step()));
  return CommandedStep{given.leg, FromC(given.position_m), FromC(given.rotation), given.platform,
                       Optional(given.speed_mps != 0, given.speed_mps)};
}

absl::StatusOr<BaseLayer> ReadBase(const FootfallBase* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("base", pointer, footfall_default_base()));
  BaseLayer base = {.takes_poses = given.takes_poses,
                    .rate = Optional(given.has_rate, given.rate),
                    .locks_feet = given.locks_feet,
                    .blend_s = given.blend_s};
  FOOTFALL_RETURN_IF_ERROR(ReadMask(given.mask, base.mask));
  Clips clips;
  FOOTFALL_RETURN_IF_ERROR(FindClips(given.clips, given.clip_count, kMaxBaseClips, clips));
  for (size_t i = 0; i < clips.size(); ++i) {
    base.clips.push_back({clips[i], Optional(given.speeds_mps ? given.speeds_mps + i : nullptr)});
  }
  return base;
}

absl::StatusOr<Action> ReadAction(const FootfallAction* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("action", pointer, footfall_default_action()));
  Action action = {.slot = given.slot,
                   .start_s = Optional(given.has_start, given.start_s),
                   .rate = given.rate,
                   .weight = given.weight,
                   .additive = given.additive,
                   .lets_go = given.lets_go,
                   .blend_s = given.blend_s};
  FOOTFALL_ASSIGN_OR_RETURN(action.ending, ReadEnum("ending", given.ending, Ending::kHold));
  FOOTFALL_RETURN_IF_ERROR(ReadMask(given.mask, action.mask));
  if (given.clip == nullptr) return action;
  FOOTFALL_ASSIGN_OR_RETURN(const ClipObject* clip, Find<ClipObject>(given.clip));
  action.clip = clip->clip;
  return action;
}

absl::StatusOr<Handover> ReadHandover(const FootfallHandover* pointer) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                            ReadStruct("handover", pointer, footfall_default_handover()));
  Handover handover = {.to_game = given.to_game, .blend_s = given.blend_s};
  FOOTFALL_RETURN_IF_ERROR(ReadMask(given.mask, handover.mask));
  return handover;
}

absl::StatusOr<std::vector<float>> ReadPose(const FootfallTransform* local, int32_t joint_count) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto joints, ReadArray("local", local, joint_count, kMaxJoints));
  std::vector<float> pose;
  pose.reserve(joints.size() * kFloatsPerJoint);
  for (const auto& [q, t, scale] : joints)
    pose.insert(pose.end(), {q.x, q.y, q.z, q.w, t.x, t.y, t.z});
  return pose;
}

absl::Status SetRoots(const uint64_t* creatures, const char* field, const FootfallRoot* roots,
                      int32_t count, WorldObject& world) {
  const int64_t room = world.inputs.room_for_motions();
  FOOTFALL_ASSIGN_OR_RETURN(const auto ids, ReadArray("creatures", creatures, count, room));
  FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadArray(field, roots, count, room));
  for (size_t i = 0; i < ids.size(); ++i)
    world.inputs.SetRoot(ids[i], ToCore(world.convention, FromC(given[i])));
  return absl::OkStatus();
}

}  // namespace

extern "C" {

FootfallStatus footfall_creature_set_root(FootfallWorld world, uint64_t creature,
                                          const FootfallRoot* root) {
  return WithWorld(
      world, [&](WorldObject& object) { return SetRoots(&creature, "root", root, 1, object); });
}

FootfallStatus footfall_world_set_roots(FootfallWorld world, const uint64_t* creatures,
                                        const FootfallRoot* roots, int32_t count) {
  return WithWorld(world, [&](WorldObject& object) {
    return SetRoots(creatures, "roots", roots, count, object);
  });
}

FootfallStatus footfall_creature_teleport(FootfallWorld world, uint64_t creature,
                                          const FootfallRoot* root) {
  const auto teleport = [](CreatureInput& input, const Root& to) {
    input.root = to;
    input.teleport = true;
  };
  return AddMotion(
      world, creature, [&] { return ReadValue("root", root); }, teleport);
}

FootfallStatus footfall_creature_set_velocity(FootfallWorld world, uint64_t creature,
                                              const FootfallVec3* velocity_mps) {
  const auto read = [&] { return ReadValue("velocity_mps", velocity_mps); };
  return AddMotion(world, creature, read, Into(&CreatureInput::velocity_mps));
}

FootfallStatus footfall_creature_set_airborne(FootfallWorld world, uint64_t creature,
                                              bool airborne) {
  return AddMotion(world, creature, Just(airborne), Into(&CreatureInput::airborne));
}

FootfallStatus footfall_creature_set_intent(FootfallWorld world, uint64_t creature,
                                            const FootfallVec3* velocity_mps,
                                            const float* yaw_rad) {
  const auto read = [&] { return ReadValue("velocity_mps", velocity_mps); };
  return AddSetting(world, creature, read, [&](CreatureInput& input, const Vec3& velocity) {
    input.intent = {velocity, Optional(yaw_rad)};
  });
}

FootfallStatus footfall_creature_add_impulse(FootfallWorld world, uint64_t creature,
                                             const FootfallVec3* linear_ns,
                                             const FootfallVec3* angular_nms) {
  const auto read = [&] { return ReadValue("linear_ns", linear_ns); };
  return AddSetting(world, creature, read, [&](CreatureInput& input, const Vec3& linear) {
    input.impulse = {linear, angular_nms ? FromC(*angular_nms) : Vec3::Zero()};
  });
}

FootfallStatus footfall_creature_add_blow(FootfallWorld world, uint64_t creature, const char* joint,
                                          const FootfallVec3* linear_ns) {
  const auto read = [&]() -> absl::StatusOr<Blow> {
    FOOTFALL_ASSIGN_OR_RETURN(std::string name, ReadText("joint", joint, kMaxJointNameBytes));
    FOOTFALL_ASSIGN_OR_RETURN(const Vec3 linear, ReadValue("linear_ns", linear_ns));
    return Blow{std::move(name), linear};
  };
  return AddSetting(world, creature, read, Onto(&CreatureInput::blows));
}

FootfallStatus footfall_creature_look_at(FootfallWorld world, uint64_t creature,
                                         const FootfallPoint* target_m) {
  const LookAt look_at = target_m ? LookAt{FromC(*target_m)} : LookAt{};
  return AddSetting(world, creature, Just(look_at), Into(&CreatureInput::look_at));
}

FootfallStatus footfall_creature_mouth_at(FootfallWorld world, uint64_t creature,
                                          const FootfallPoint* target_m) {
  const MouthAt mouth_at = target_m ? MouthAt{FromC(*target_m)} : MouthAt{};
  return AddSetting(world, creature, Just(mouth_at), Into(&CreatureInput::mouth_at));
}

FootfallStatus footfall_creature_set_posture(FootfallWorld world, uint64_t creature,
                                             FootfallPosture posture) {
  const auto read = [&] { return ReadEnum("posture", posture, Posture::kCollapse); };
  return AddSetting(world, creature, read, Into(&CreatureInput::posture));
}

FootfallStatus footfall_creature_set_clings(FootfallWorld world, uint64_t creature, bool clings) {
  return AddSetting(world, creature, Just(clings), Into(&CreatureInput::clings));
}

FootfallStatus footfall_creature_leap(FootfallWorld world, uint64_t creature,
                                      const FootfallLeap* leap) {
  return AddSetting(
      world, creature, [&] { return ReadLeap(leap); }, Into(&CreatureInput::leap));
}

FootfallStatus footfall_creature_set_hidden(FootfallWorld world, uint64_t creature, bool hidden) {
  return AddSetting(world, creature, Just(hidden), Into(&CreatureInput::hidden));
}

FootfallStatus footfall_creature_set_style(FootfallWorld world, uint64_t creature,
                                           const FootfallStyle* style) {
  return AddSetting(
      world, creature, [&] { return ReadStyle(style); }, Into(&CreatureInput::style));
}

FootfallStatus footfall_creature_set_glide(FootfallWorld world, uint64_t creature,
                                           FootfallGlide glide) {
  const auto read = [&] { return ReadEnum("glide", glide, Glide::kSledding); };
  return AddSetting(world, creature, read, Into(&CreatureInput::glide));
}

FootfallStatus footfall_creature_set_detail(FootfallWorld world, uint64_t creature,
                                            FootfallDetail detail) {
  const auto read = [&] { return ReadEnum("detail", detail, DetailLevel::kSteps); };
  return AddSetting(world, creature, read, Into(&CreatureInput::detail));
}

FootfallStatus footfall_creature_set_control(FootfallWorld world, uint64_t creature,
                                             const FootfallControl* control) {
  return AddSetting(
      world, creature, [&] { return ReadControl(control); }, Onto(&CreatureInput::controls));
}

FootfallStatus footfall_creature_set_channel(FootfallWorld world, uint64_t creature,
                                             const char* name, const float* value) {
  const auto read = [&] { return ReadText("name", name, 2 * kMaxJointNameBytes); };
  return AddSetting(world, creature, read, [&](CreatureInput& input, std::string channel) {
    input.channels.push_back({std::move(channel), Optional(value)});
  });
}

FootfallStatus footfall_creature_command_step(FootfallWorld world, uint64_t creature,
                                              const FootfallStep* step) {
  return AddSetting(
      world, creature, [&] { return ReadStep(step); }, Onto(&CreatureInput::steps));
}

FootfallStatus footfall_creature_set_base(FootfallWorld world, uint64_t creature,
                                          const FootfallBase* base) {
  return AddMotion(
      world, creature, [&] { return ReadBase(base); }, Into(&CreatureInput::base));
}

FootfallStatus footfall_creature_play(FootfallWorld world, uint64_t creature,
                                      const FootfallAction* action) {
  return AddSetting(
      world, creature, [&] { return ReadAction(action); }, Onto(&CreatureInput::actions));
}

FootfallStatus footfall_creature_hand_over(FootfallWorld world, uint64_t creature,
                                           const FootfallHandover* handover) {
  return AddMotion(
      world, creature, [&] { return ReadHandover(handover); }, Onto(&CreatureInput::handovers));
}

FootfallStatus footfall_creature_set_pose(FootfallWorld world, uint64_t creature,
                                          const FootfallTransform* local, int32_t joint_count) {
  return AddMotion(
      world, creature, [&] { return ReadPose(local, joint_count); }, Into(&CreatureInput::pose));
}

}  // extern "C"
}  // namespace footfall::capi
