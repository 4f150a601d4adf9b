#include "client/assets/import/humanoid.h"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/rig/rig.h"

namespace footfall {
namespace {

class HumanBones {
 public:
  HumanBones(const Scene& scene, const SceneJoints& joints, const Skeleton& skeleton)
      : skeleton_(skeleton) {
    for (const auto& [bone, node] : scene.human_bones) joints_[bone] = joints.joint_of_node[node];
  }

  // Empty if the map has no such bone.
  std::string Name(const std::string& bone) const {
    return joints_.contains(bone) ? skeleton_.joints[joints_.at(bone)].name : "";
  }

  // Of those that the map has.
  std::vector<std::string> Names(std::initializer_list<std::string> bones) const {
    std::vector<std::string> names;
    for (const std::string& bone : bones) {
      if (joints_.contains(bone)) names.push_back(Name(bone));
    }
    return names;
  }

  // Every joint from one bone down to another. Empty unless the second hangs under the first.
  std::vector<std::string> Chain(const std::string& top, const std::string& bottom) const {
    if (!joints_.contains(top) || !joints_.contains(bottom)) return {};
    std::vector<std::string> names;
    for (int j = joints_.at(bottom); j != kNoJoint; j = skeleton_.joints[j].parent) {
      names.insert(names.begin(), skeleton_.joints[j].name);
      if (j == joints_.at(top)) return names;
    }
    return {};
  }

 private:
  const Skeleton& skeleton_;
  std::map<std::string, int> joints_;
};

LegSpec HumanLeg(const HumanBones& bones, const std::string& side) {
  LegSpec leg = {.joints = bones.Chain(side + "UpperLeg", side + "Foot"),
                 .toe = bones.Name(side + "Toes"),
                 .foot_kind = FootKind::kPlantigrade};
  for (size_t i = 1; i + 1 < leg.joints.size(); ++i) {
    if (leg.joints[i] != bones.Name(side + "LowerLeg")) leg.twist_joints.push_back(leg.joints[i]);
  }
  return leg;
}

// Sets one field of a spec.
struct HumanoidPart {
  const char* field;
  std::function<void(RigSpec&)> add;
};

std::vector<HumanoidPart> OpenParts(const RigSpec& humanoid, const RigSpec& given) {
  std::vector<HumanoidPart> parts;
  const auto offer = [&](const char* name, auto field, std::optional<BodyPart> part) {
    if (!(given.*field).empty() || (humanoid.*field).empty()) return;
    if (std::ranges::count(given.omit, part) > 0) return;
    parts.push_back({name, [&humanoid, field](RigSpec& spec) { spec.*field = humanoid.*field; }});
  };
  if (humanoid.up && !given.up) {
    parts.push_back({"up", [&](RigSpec& spec) { spec.up = humanoid.up; }});
  }
  if (humanoid.forward && !given.forward) {
    parts.push_back({"forward", [&](RigSpec& spec) { spec.forward = humanoid.forward; }});
  }
  offer("legs", &RigSpec::legs, BodyPart::kLegs);
  offer("body", &RigSpec::body, std::nullopt);
  offer("head", &RigSpec::head, BodyPart::kHead);
  offer("spine", &RigSpec::spine, BodyPart::kSpine);
  offer("arms", &RigSpec::arms, BodyPart::kArms);
  if (std::ranges::count(given.omit, BodyPart::kHead) > 0) return parts;
  offer("neck", &RigSpec::neck, BodyPart::kNeck);
  offer("eyes", &RigSpec::eyes, BodyPart::kEyes);
  return parts;
}

}  // namespace

void ImportHumanoid(const Scene& scene, const SceneJoints& joints, Model& model) {
  const HumanBones bones(scene, joints, model.skeleton);
  RigSpec& spec = model.humanoid;
  spec.body = bones.Name("hips");
  spec.spine = bones.Names({"spine", "chest", "upperChest"});
  spec.neck = bones.Names({"neck"});
  spec.head = bones.Name("head");
  spec.eyes = bones.Names({"leftEye", "rightEye"});
  for (const std::string side : {"left", "right"}) {
    if (LegSpec leg = HumanLeg(bones, side); !leg.joints.empty())
      spec.legs.push_back(std::move(leg));
    ChainSpec arm = {bones.Names({side + "UpperArm", side + "LowerArm", side + "Hand"})};
    if (!arm.joints.empty()) spec.arms.push_back(std::move(arm));
  }
}

RigSpec WithHumanoid(const Model& model, const RigSpec& given, std::vector<std::string>& warnings) {
  const std::vector<HumanoidPart> parts = OpenParts(model.humanoid, given);
  RigSpec spec = given;
  for (const HumanoidPart& part : parts) part.add(spec);
  if (parts.empty() || BuildRig(model.skeleton, spec).ok()) return spec;

  spec = given;
  std::vector<std::string> unused;
  for (const HumanoidPart& part : parts) {
    RigSpec trial = spec;
    part.add(trial);
    if (const absl::Status status = BuildRig(model.skeleton, trial).status(); status.ok()) {
      spec = std::move(trial);
    } else {
      unused.push_back(absl::StrCat("\"", part.field,
                                    "\" is not taken from the humanoid map: ", status.message()));
    }
  }
  // If nothing can be rigged, the fault is in what was given, and its own error says so.
  if (BuildRig(model.skeleton, spec).ok())
    warnings.insert(warnings.end(), unused.begin(), unused.end());
  return spec;
}

}  // namespace footfall
