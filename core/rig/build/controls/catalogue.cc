#include "core/rig/build/controls/catalogue.h"

#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/math/hash.h"
#include "core/math/plain.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kOffCentreLegs = 0.01f;
constexpr float kCoincidentLegs = 1e-4f;

struct SideStyle {
  const char* prefix;
  const char* word;
  uint32_t colour;
};
constexpr std::array<SideStyle, 3> kSideStyles = {
    {{"", "", 0xf2c230}, {"L_", "left", 0x3d8bfd}, {"R_", "right", 0xf0483e}}};

const SideStyle& StyleOf(BodySide side) { return kSideStyles[static_cast<int>(side)]; }

// Takes out "Left", or an "L" that stands alone, with a separator beside it.
std::string WithoutSideMark(std::string name, std::string_view word) {
  if (word.empty()) return name;
  const std::string lower = absl::AsciiStrToLower(name);
  const auto separates = [&](size_t at) {
    return at >= name.size() || !absl::ascii_isalnum(name[at]);
  };
  size_t at = lower.find(word);
  size_t size = word.size();
  for (size_t i = name.size(); at == std::string::npos && i-- > 0;) {
    if (lower[i] == word[0] && separates(i - 1) && separates(i + 1)) at = i, size = 1;
  }
  if (at == std::string::npos || size + 1 >= name.size()) return name;
  if (at + size < name.size() && separates(at + size)) return name.erase(at, size + 1);
  return at + size == name.size() && separates(at - 1) ? name.erase(at - 1) : name.erase(at, size);
}

// A limb has the side of its end. The backbone has none, however it was posed.
std::vector<BodySide> FindSides(const PoseRig& pose_rig, const BodyMetrics& body) {
  const auto side_of = [](float x) { return x >= 0 ? BodySide::kLeft : BodySide::kRight; };
  std::vector<std::optional<BodySide>> known(pose_rig.size());
  known[0] = BodySide::kCentre;
  for (const auto* chain : {&pose_rig.spine, &pose_rig.tails}) {
    for (const BendLink& link : *chain) known[link.bone] = BodySide::kCentre;
  }
  for (const AimLink& link : pose_rig.gaze) known[link.joint] = BodySide::kCentre;
  for (size_t i = 0; i < pose_rig.legs.size(); ++i) {
    known[pose_rig.legs[i].segments[0]] = side_of(body.legs[i].side);
  }
  for (const ArmRig& arm : pose_rig.arms) {
    known[arm.shoulder] = side_of(pose_rig.rest_positions[arm.wrist].x);
  }

  std::vector<BodySide> sides;
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const int carrier = pose_rig.carriers[bone];
    BodySide side = carrier == kNoBone ? BodySide::kCentre : sides[carrier];
    const float out = pose_rig.offsets[bone].x;
    const bool aside = std::min(std::abs(out), std::abs(pose_rig.rest_positions[bone].x)) >
                       kOffCentreLegs * body.leg_m;
    if (side == BodySide::kCentre && aside) side = side_of(out);
    sides.push_back(known[bone].value_or(side));
  }
  return sides;
}

absl::Status CheckNewName(const std::string& name, const NameIndex& taken) {
  if (name.empty() || name.size() > kMaxJointNameBytes) {
    return FieldError("name", "it needs from 1 to ", kMaxJointNameBytes, " bytes");
  }
  return taken.contains(HashBytes(name)) ? FieldError("name", "\"", name, "\" is taken")
                                         : absl::OkStatus();
}

}  // namespace

Catalogue::Catalogue(const Rest& its_rest, Rig& its_rig, Anatomy& anatomy)
    : rest(its_rest),
      rig(its_rig),
      body(anatomy.metrics),
      joint_map(anatomy.joints),
      pose_rig(anatomy.pose_rig),
      handles(anatomy.handles),
      sides(FindSides(pose_rig, body)),
      bone_of_(pose_rig.size()) {
  for (int bone = 0; bone < pose_rig.size(); ++bone) bone_of_[JointOf(bone)] = bone;
  pose_rig.handles.fk.resize(pose_rig.size(), kNoControl);
  pose_rig.handles.holders.resize(pose_rig.size());
}

bool Catalogue::Carries(int carrier, int bone) const {
  while (bone > carrier) bone = pose_rig.carriers[bone];
  return bone == carrier;
}

bool Catalogue::Coincide(int bone, int other) const {
  return (PlaceOf(bone) - PlaceOf(other)).norm() < kCoincidentLegs * body.leg_m;
}

Float3 Catalogue::InRootAxes(const Vec3& direction) const {
  return Plain(Vec3(rest.from_skeleton * direction.normalized()));
}

absl::StatusOr<int> Catalogue::FindBone(const std::string& field, const std::string& joint) const {
  const absl::StatusOr<int> found = FindJoint(rig.skeleton, joint);
  if (!found.ok()) return FieldError(field, found.status().message());
  return BoneOf(*found);
}

absl::StatusOr<int> Catalogue::FindFreeBone(const std::string& field,
                                            const std::string& joint) const {
  FOOTFALL_ASSIGN_OR_RETURN(const int bone, FindBone(field, joint));
  if (pose_rig.handles.fk[bone] != kNoControl) return bone;
  return FieldError(
      field, "\"", joint,
      "\" only follows others: it is above the body, or a twist or a spare joint in a leg");
}

int Catalogue::Generate(int bone, std::string_view suffix, ControlKind kind,
                        const BonePoint& anchor, int parent) {
  return Add({.name = FreshName(bone, suffix, handles.controls), .kind = kind, .parent = parent},
             bone, anchor);
}

int Catalogue::Generate(int bone, std::string_view suffix, Channel channel) {
  channel.name = FreshName(bone, suffix, handles.channels);
  return Add(std::move(channel));
}

absl::StatusOr<int> Catalogue::Declare(const std::string& name, ControlKind kind, int bone) {
  FOOTFALL_RETURN_IF_ERROR(CheckNewName(name, handles.controls));
  return Add({.name = name, .kind = kind, .generated = false}, bone, {bone});
}

absl::StatusOr<int> Catalogue::Declare(Channel channel) {
  FOOTFALL_RETURN_IF_ERROR(CheckNewName(channel.name, handles.channels));
  channel.generated = false;
  return Add(std::move(channel));
}

std::string Catalogue::FreshName(int bone, std::string_view suffix, const NameIndex& taken) const {
  const SideStyle& style = StyleOf(sides[bone]);
  const std::string stem =
      style.prefix + WithoutSideMark(rig.skeleton.joints[JointOf(bone)].name, style.word);
  std::string name = stem + std::string(suffix);
  for (int twin = 2; taken.contains(HashBytes(name)); ++twin) {
    name = absl::StrCat(stem, "_", twin, std::string(suffix));
  }
  return name;
}

int Catalogue::Add(Control control, int bone, const BonePoint& anchor) {
  using enum ControlKind;
  const ControlKind kind = control.kind;
  control.side = sides[bone];
  control.colour = StyleOf(control.side).colour;
  control.moves = kind == kIk || kind == kPole || kind == kEffector || kind == kReach ||
                  (kind == kFk && bone == 0);
  control.turns = kind != kNull && kind != kPole;
  control.joint = JointOf(anchor.bone);
  control.offset = control.rest_position = PlaceOf(anchor.bone) + ToEigen(anchor.point);
  if (control.parent != kNoControl) control.offset -= rig.controls[control.parent].rest_position;

  const auto index = static_cast<int>(rig.controls.size());
  handles.controls[HashBytes(control.name)] = index;
  pose_rig.handles.anchors.push_back(anchor);
  rig.controls.push_back(std::move(control));
  return index;
}

int Catalogue::Add(Channel channel) {
  const auto index = static_cast<int>(rig.channels.size());
  handles.channels[HashBytes(channel.name)] = index;
  rig.channels.push_back(std::move(channel));
  return index;
}

}  // namespace footfall
