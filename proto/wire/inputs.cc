#include "proto/wire/inputs.h"

#include <utility>

#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

static_assert(static_cast<int>(Gait::kTripod) == v1::Gait_MAX);  // kAuto is the unspecified value.
static_assert(WireEnum<v1::BodyMode>(BodyMode::kSteered) == v1::BodyMode_MAX);
static_assert(WireEnum<v1::Glide>(Glide::kSledding) == v1::Glide_MAX);
static_assert(WireEnum<v1::Posture>(Posture::kCollapse) == v1::Posture_MAX);
static_assert(WireEnum<v1::DetailLevel>(DetailLevel::kSteps) == v1::DetailLevel_MAX);
static_assert(WireEnum<v1::Contact>(Contact::kStartedInside) == v1::Contact_MAX);

void WriteIntent(const Intent& intent, v1::Intent& out) {
  ToProto(intent.velocity_mps, *out.mutable_velocity_mps());
  if (intent.yaw_rad) out.set_yaw_rad(*intent.yaw_rad);
}

Intent ReadIntent(const v1::Intent& intent) {
  return {.velocity_mps = FromProto(intent.velocity_mps()),
          .yaw_rad = OptionalIf(intent.has_yaw_rad(), intent.yaw_rad())};
}

void WriteStyle(const Style& style, v1::Style& out) {
  out.set_height(style.height);
  out.set_stride(style.stride);
  out.set_lift(style.lift);
  out.set_bob(style.bob);
  out.set_gait(static_cast<v1::Gait>(style.gait));
  out.mutable_lameness()->Assign(style.lameness.begin(), style.lameness.end());
}

absl::StatusOr<Style> ReadStyle(const v1::Style& message) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("style.gait", message.gait(), 0, v1::Gait_MAX));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("style.lameness", message.lameness_size(), kMaxLegs));
  Style style{.gait = static_cast<Gait>(message.gait()),
              .lameness = {message.lameness().begin(), message.lameness().end()}};
  if (message.has_height()) style.height = message.height();
  if (message.has_stride()) style.stride = message.stride();
  if (message.has_lift()) style.lift = message.lift();
  if (message.has_bob()) style.bob = message.bob();
  return style;
}

void WriteImpulse(const Impulse& impulse, v1::Impulse& out) {
  ToProto(impulse.linear_ns, *out.mutable_linear_ns());
  ToProto(impulse.angular_nms, *out.mutable_angular_nms());
}

Impulse ReadImpulse(const v1::Impulse& impulse) {
  return {FromProto(impulse.linear_ns()), FromProto(impulse.angular_nms())};
}

void WriteBlow(const Blow& blow, v1::Blow& out) {
  out.set_joint(blow.joint);
  ToProto(blow.linear_ns, *out.mutable_linear_ns());
}

absl::StatusOr<Blow> ReadBlow(const v1::Blow& blow) {
  return Blow{blow.joint(), FromProto(blow.linear_ns())};
}

void WriteLeap(const Leap& leap, v1::Leap& out) {
  ToProto(leap.landing_m, *out.mutable_landing_m());
  out.set_platform(leap.platform);
  if (leap.takes_off_in_s) out.set_takes_off_in_s(*leap.takes_off_in_s);
  if (leap.lands_in_s) out.set_lands_in_s(*leap.lands_in_s);
}

Leap ReadLeap(const v1::Leap& leap) {
  return {.landing_m = FromProto(leap.landing_m()),
          .platform = leap.platform(),
          .takes_off_in_s = OptionalIf(leap.has_takes_off_in_s(), leap.takes_off_in_s()),
          .lands_in_s = OptionalIf(leap.has_lands_in_s(), leap.lands_in_s())};
}

// These serve `LookAt` and `MouthAt`.
void WriteTarget(const std::optional<Point>& target_m, auto& out) {
  if (target_m) ToProto(*target_m, *out.mutable_target_m());
}

std::optional<Point> ReadTarget(const auto& message) {
  return OptionalIf(message.has_target_m(), FromProto(message.target_m()));
}

void WriteStep(const CommandedStep& step, v1::CommandedStep& out) {
  out.set_leg(step.leg);
  ToProto(step.position_m, *out.mutable_position_m());
  ToProto(step.rotation, *out.mutable_rotation());
  out.set_platform(step.platform);
  if (step.speed_mps) out.set_speed_mps(*step.speed_mps);
}

absl::StatusOr<CommandedStep> ReadStep(const v1::CommandedStep& step) {
  return CommandedStep{.leg = step.leg(),
                       .position_m = FromProto(step.position_m()),
                       .rotation = RotationIf(step.has_rotation(), step.rotation()),
                       .platform = step.platform(),
                       .speed_mps = OptionalIf(step.has_speed_mps(), step.speed_mps())};
}

absl::Status CheckSizesOf(const auto& platforms, const auto& removed_platforms,
                          const auto& despawns, const auto& spawns, const auto& creatures,
                          const auto& samples, const auto& stimuli) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("platforms", platforms.size(), kMaxPlatforms));
  FOOTFALL_RETURN_IF_ERROR(
      CheckCount("removed_platforms", removed_platforms.size(), kMaxPlatforms));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("despawns", despawns.size(), kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("spawns", spawns.size(), kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("creatures", creatures.size(), kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("samples", samples.size(), kMaxSamplesPerTick));
  return CheckCount("stimuli", stimuli.size(), kMaxStimuli);
}

// Adds the item to the list or, if it could not be read, a blank and a failure.
template <typename Item>
void AddOrFail(absl::string_view field, CreatureId creature, absl::StatusOr<Item> item,
               std::vector<Item>& list, std::vector<Failure>& failures) {
  if (item.ok()) {
    list.push_back(*std::move(item));
    return;
  }
  failures.push_back({creature, InItem(field, static_cast<int>(list.size()), item.status())});
  list.emplace_back();
}

}  // namespace

void ToProto(const Root& root, v1::Root& out) {
  ToProto(root.position_m, *out.mutable_position_m());
  out.set_yaw_rad(root.yaw_rad);
  out.set_platform(root.platform);
  if (root.tilted()) ToProto(root.tilt, *out.mutable_tilt());
}

Root FromProto(const v1::Root& root) {
  return {.position_m = FromProto(root.position_m()),
          .yaw_rad = root.yaw_rad(),
          .platform = root.platform(),
          .tilt = RotationIf(root.has_tilt(), root.tilt())};
}

void ToProto(const Spawn& spawn, v1::Spawn& out) {
  out.set_id(spawn.id);
  if (spawn.rig) out.set_rig(spawn.rig->id);
  ToProto(spawn.root, *out.mutable_root());
  out.set_scale(spawn.scale);
  out.set_mode(WireEnum<v1::BodyMode>(spawn.mode));
}

absl::StatusOr<Spawn> FromProto(const v1::Spawn& spawn, FindRig find_rig) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("mode", spawn.mode(), 0, v1::BodyMode_MAX));
  absl::StatusOr<std::shared_ptr<const Rig>> rig = find_rig(spawn.rig());
  if (!rig.ok()) return WithPrefix("rig: ", rig.status());
  return Spawn{.id = spawn.id(),
               .rig = *std::move(rig),
               .root = FromProto(spawn.root()),
               .scale = spawn.has_scale() ? spawn.scale() : 1,
               .mode = spawn.mode() == v1::BODY_MODE_UNSPECIFIED
                           ? BodyMode::kPlaced
                           : CoreEnum<BodyMode>(spawn.mode())};
}

void ToProto(const CreatureInput& input, v1::CreatureInput& out) {
  out.set_id(input.id);
  if (input.root) ToProto(*input.root, *out.mutable_root());
  if (input.velocity_mps) ToProto(*input.velocity_mps, *out.mutable_velocity_mps());
  if (input.airborne) out.set_airborne(*input.airborne);
  out.set_teleport(input.teleport);
  if (input.intent) WriteIntent(*input.intent, *out.mutable_intent());
  if (input.style) WriteStyle(*input.style, *out.mutable_style());
  if (input.look_at) WriteTarget(input.look_at->target_m, *out.mutable_look_at());
  if (input.mouth_at) WriteTarget(input.mouth_at->target_m, *out.mutable_mouth_at());
  if (input.posture) out.set_posture(WireEnum<v1::Posture>(*input.posture));
  if (input.clings) out.set_clings(*input.clings);
  if (input.leap) WriteLeap(*input.leap, *out.mutable_leap());
  if (input.glide) out.set_glide(WireEnum<v1::Glide>(*input.glide));
  if (input.hidden) out.set_hidden(*input.hidden);
  for (const ChannelInput& channel : input.channels) ToProto(channel, *out.add_channels());
  for (const ControlInput& control : input.controls) ToProto(control, *out.add_controls());
  if (input.impulse) WriteImpulse(*input.impulse, *out.mutable_impulse());
  for (const Blow& blow : input.blows) WriteBlow(blow, *out.add_blows());
  for (const CommandedStep& step : input.steps) WriteStep(step, *out.add_steps());
  if (input.detail) out.set_detail(WireEnum<v1::DetailLevel>(*input.detail));
  WriteLayers(input, out);
}

absl::StatusOr<CreatureInput> FromProto(const v1::CreatureInput& message, FindClip find_clip) {
  FOOTFALL_ASSIGN_OR_RETURN(CreatureInput input, WithoutSettings(message, find_clip));
  FOOTFALL_RETURN_IF_ERROR(ReadSettings(message, input));
  return input;
}

absl::StatusOr<CreatureInput> WithoutSettings(const v1::CreatureInput& message,
                                              FindClip find_clip) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("glide", message.glide(), 0, v1::Glide_MAX));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("detail", message.detail(), 0, v1::DetailLevel_MAX));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("posture", message.posture(), 0, v1::Posture_MAX));
  CreatureInput input{.id = message.id(), .teleport = message.teleport()};
  if (message.has_root()) input.root = FromProto(message.root());
  if (message.has_velocity_mps()) input.velocity_mps = FromProto(message.velocity_mps());
  if (message.has_airborne()) input.airborne = message.airborne();
  if (message.has_intent()) input.intent = ReadIntent(message.intent());
  if (message.has_style()) {
    FOOTFALL_ASSIGN_OR_RETURN(input.style, ReadStyle(message.style()));
  }
  if (message.has_look_at()) input.look_at = LookAt{ReadTarget(message.look_at())};
  if (message.has_mouth_at()) input.mouth_at = MouthAt{ReadTarget(message.mouth_at())};
  if (message.posture() != v1::POSTURE_UNSPECIFIED) {
    input.posture = CoreEnum<Posture>(message.posture());
  }
  if (message.has_clings()) input.clings = message.clings();
  if (message.has_leap()) input.leap = ReadLeap(message.leap());
  if (message.glide() != v1::GLIDE_UNSPECIFIED) input.glide = CoreEnum<Glide>(message.glide());
  if (message.detail() != v1::DETAIL_LEVEL_UNSPECIFIED) {
    input.detail = CoreEnum<DetailLevel>(message.detail());
  }
  if (message.has_hidden()) input.hidden = message.hidden();
  if (message.has_impulse()) input.impulse = ReadImpulse(message.impulse());
  FOOTFALL_RETURN_IF_ERROR(ReadList("blows", message.blows(), kMaxJoints, ReadBlow, input.blows));
  FOOTFALL_RETURN_IF_ERROR(ReadList("steps", message.steps(), kMaxLegs, ReadStep, input.steps));
  FOOTFALL_RETURN_IF_ERROR(ReadLayers(message, find_clip, input));
  return input;
}

absl::Status ReadSettings(const v1::CreatureInput& message, CreatureInput& input) {
  FOOTFALL_RETURN_IF_ERROR(
      ReadList("channels", message.channels(), kMaxSettings, FromProto, input.channels));
  return ReadList("controls", message.controls(), kMaxSettings, FromProto, input.controls);
}

void ToProto(const Platform& platform, v1::Platform& out) {
  out.set_id(platform.id);
  ToProto(platform.position_m, *out.mutable_position_m());
  ToProto(platform.rotation, *out.mutable_rotation());
}

Platform FromProto(const v1::Platform& platform) {
  return {.id = platform.id(),
          .position_m = FromProto(platform.position_m()),
          .rotation = RotationIf(platform.has_rotation(), platform.rotation())};
}

void ToProto(const Stimulus& stimulus, v1::Stimulus& out) {
  out.set_id(stimulus.id);
  ToProto(stimulus.position_m, *out.mutable_position_m());
  out.set_kind(stimulus.kind);
  out.set_living(stimulus.living);
  out.set_hidden(stimulus.hidden);
  if (stimulus.lifetime_s) out.set_lifetime_s(*stimulus.lifetime_s);
}

Stimulus FromProto(const v1::Stimulus& stimulus) {
  return {.id = stimulus.id(),
          .position_m = FromProto(stimulus.position_m()),
          .kind = stimulus.kind(),
          .living = stimulus.living(),
          .hidden = stimulus.hidden(),
          .lifetime_s = OptionalIf(stimulus.has_lifetime_s(), stimulus.lifetime_s())};
}

void ToProto(const Sample& sample, v1::Sample& out) {
  out.set_creature(sample.creature);
  out.set_probe(sample.probe);
  out.set_contact(WireEnum<v1::Contact>(sample.contact));
  ToProto(sample.point_m, *out.mutable_point_m());
  ToProto(sample.normal, *out.mutable_normal());
  out.set_surface(sample.surface);
  out.set_platform(sample.platform);
  out.set_object(sample.object);
  out.set_object_mass_kg(sample.object_mass_kg);
  if (sample.object_velocity_mps != Vec3::Zero()) {
    ToProto(sample.object_velocity_mps, *out.mutable_object_velocity_mps());
  }
}

absl::StatusOr<Sample> FromProto(const v1::Sample& sample) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("contact", sample.contact(), 1, v1::Contact_MAX));
  return Sample{.creature = sample.creature(),
                .probe = sample.probe(),
                .contact = CoreEnum<Contact>(sample.contact()),
                .point_m = FromProto(sample.point_m()),
                .normal = sample.has_normal() ? FromProto(sample.normal()) : Vec3(Vec3::UnitY()),
                .surface = sample.surface(),
                .platform = sample.platform(),
                .object = sample.object(),
                .object_mass_kg = sample.object_mass_kg(),
                .object_velocity_mps = FromProto(sample.object_velocity_mps())};
}

absl::Status CheckListSizes(const TickInputs& inputs) {
  return CheckSizesOf(inputs.platforms, inputs.removed_platforms, inputs.despawns, inputs.spawns,
                      inputs.creatures, inputs.samples, inputs.stimuli);
}

void ToProto(const TickInputs& inputs, v1::TickInputs& out) {
  out.set_dt_s(inputs.dt_s);
  out.set_max_probes(inputs.max_probes);
  for (const Platform& platform : inputs.platforms) ToProto(platform, *out.add_platforms());
  for (PlatformId id : inputs.removed_platforms) out.add_removed_platforms(id);
  for (CreatureId id : inputs.despawns) out.add_despawns(id);
  for (const Spawn& spawn : inputs.spawns) ToProto(spawn, *out.add_spawns());
  for (const CreatureInput& input : inputs.creatures) ToProto(input, *out.add_creatures());
  for (const Sample& sample : inputs.samples) ToProto(sample, *out.add_samples());
  for (const Stimulus& stimulus : inputs.stimuli) ToProto(stimulus, *out.add_stimuli());
}

absl::Status FromProto(const v1::TickInputs& message, FindRig find_rig, FindClip find_clip,
                       TickInputs& inputs, std::vector<Failure>& unreadable,
                       Convention convention) {
  FOOTFALL_RETURN_IF_ERROR(CheckSizesOf(message.platforms(), message.removed_platforms(),
                                        message.despawns(), message.spawns(), message.creatures(),
                                        message.samples(), message.stimuli()));
  unreadable.clear();
  inputs.dt_s = message.dt_s();
  inputs.max_probes = message.max_probes();
  inputs.platforms.clear();
  for (const v1::Platform& platform : message.platforms()) {
    inputs.platforms.push_back(FromProto(platform));
  }
  inputs.removed_platforms.assign(message.removed_platforms().begin(),
                                  message.removed_platforms().end());
  inputs.despawns.assign(message.despawns().begin(), message.despawns().end());
  inputs.spawns.clear();
  for (const v1::Spawn& spawn : message.spawns()) {
    AddOrFail("spawns", spawn.id(), FromProto(spawn, find_rig), inputs.spawns, unreadable);
  }
  inputs.creatures.clear();
  for (const v1::CreatureInput& input : message.creatures()) {
    AddOrFail("creatures", input.id(), FromProto(input, find_clip), inputs.creatures, unreadable);
  }
  inputs.samples.clear();
  for (const v1::Sample& sample : message.samples()) {
    AddOrFail("samples", sample.creature(), FromProto(sample), inputs.samples, unreadable);
    if (!sample.has_normal()) inputs.samples.back().normal = UpOf(convention);
  }
  inputs.stimuli.clear();
  for (const v1::Stimulus& stimulus : message.stimuli()) {
    inputs.stimuli.push_back(FromProto(stimulus));
  }
  inputs = ToCore(convention, std::move(inputs));
  return absl::OkStatus();
}

}  // namespace footfall
