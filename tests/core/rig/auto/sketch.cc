#include "tests/core/rig/auto/sketch.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace footfall::sketch {
namespace {

std::string Spaced(const std::vector<std::string>& names) { return absl::StrJoin(names, " "); }

std::string Rounded(const Vec3& v) {
  return absl::StrCat(std::lround(100 * v.x()), ",", std::lround(100 * v.y()), ",",
                      std::lround(100 * v.z()));
}

std::vector<std::string*> EveryName(RigSpec& spec) {
  std::vector<std::string*> names = {&spec.body, &spec.head};
  std::vector<std::vector<std::string>*> lists = {&spec.spine, &spec.neck, &spec.eyes};
  for (LegSpec& leg : spec.legs) {
    names.insert(names.end(), {&leg.toe, &leg.detached_foot});
    lists.insert(lists.end(), {&leg.joints, &leg.twist_joints});
  }
  for (auto* chains : {&spec.arms, &spec.ears, &spec.tails}) {
    for (ChainSpec& chain : *chains) lists.push_back(&chain.joints);
  }
  for (auto* list : lists) {
    for (std::string& name : *list) names.push_back(&name);
  }
  return names;
}

}  // namespace

Sketch& Sketch::Chain(const std::string& parent, const std::vector<Dot>& dots) {
  std::string above = parent;
  for (const Dot& dot : dots) {
    Joint joint{.name = dot.name, .rest_local = {.translation = dot.place}};
    if (!above.empty()) {
      joint.parent = FindJoint(skeleton_, above).value();
      joint.rest_local.translation -= places_.at(above);
    }
    skeleton_.joints.push_back(joint);
    places_[dot.name] = dot.place;
    above = dot.name;
  }
  return *this;
}

Sketch& Sketch::Pair(const std::string& parent, const std::vector<Dot>& dots) {
  for (const std::string side : {"_l", "_r"}) {
    std::vector<Dot> sided = dots;
    for (Dot& dot : sided) {
      dot.name += side;
      if (side == "_r") dot.place.x() = -dot.place.x();
    }
    Chain(places_.contains(parent + side) ? parent + side : parent, sided);
  }
  return *this;
}

Sketch& Sketch::Flesh(float radius) {
  const Eigen::AlignedBox3f cube(Vec3::Constant(-radius), Vec3::Constant(radius));
  for (Joint& joint : skeleton_.joints) {
    for (int i = 0; i < 8; ++i) {
      joint.skin_local.push_back(cube.corner(static_cast<Eigen::AlignedBox3f::CornerType>(i)));
    }
  }
  return *this;
}

Sketch& Sketch::FleshPairTo(const std::string& name, const Vec3& end) {
  const Vec3 half_width(0.01f, 0, 0.01f);
  const Vec3 image(-1, 1, 1);
  for (const Vec3& place : {Vec3(end + half_width), Vec3(end - half_width)}) {
    Skin(name + "_l", {place}).Skin(name + "_r", {place.cwiseProduct(image)});
  }
  return *this;
}

Sketch& Sketch::Skin(const std::string& name, const std::vector<Vec3>& places) {
  Joint& joint = skeleton_.joints[FindJoint(skeleton_, name).value()];
  for (const Vec3& place : places) joint.skin_local.emplace_back(place - places_.at(name));
  return *this;
}

Sketch Beast(float height) {
  return Sketch().Chain("", {{"root", {0, 0, 0}},
                             {"hips", {0, height, -0.5f}},
                             {"back", {0, height, 0}},
                             {"withers", {0, height, 0.5f}},
                             {"neck", {0, height + 0.1f, 0.75f}},
                             {"head", {0, height + 0.2f, 0.9f}}});
}

Sketch Torso() {
  return Sketch()
      .Chain("", {{"root", {0, 0, 0}},
                  {"pelvis", {0, 0.95f, 0}},
                  {"spine", {0, 1.1f, 0}},
                  {"chest", {0, 1.3f, 0}},
                  {"neck", {0, 1.5f, 0}},
                  {"head", {0, 1.6f, 0}}})
      .Pair("chest", {{"collar", {0.03f, 1.44f, 0}},
                      {"upper", {0.18f, 1.45f, 0}},
                      {"fore", {0.46f, 1.45f, -0.01f}},
                      {"hand", {0.72f, 1.45f, 0}}});
}

Sketch Person() {
  return Torso().Pair("pelvis", {{"thigh", {0.1f, 0.9f, 0}},
                                 {"shin", {0.1f, 0.5f, 0.02f}},
                                 {"foot", {0.1f, 0.09f, 0}},
                                 {"ball", {0.1f, 0.02f, 0.13f}}});
}

AutoRigged RigNameless(const Skeleton& skeleton) {
  Skeleton numbered = skeleton;
  for (int j = 0; j < numbered.size(); ++j) numbered.joints[j].name = std::to_string(j);
  AutoRigged rigged = AutoRig(numbered, {}).value();
  for (std::string* name : EveryName(rigged.spec)) {
    if (!name->empty()) *name = skeleton.joints[std::stoi(*name)].name;
  }
  return rigged;
}

Vec3 StandingPlace(const Rig& rig, const std::string& name) {
  Skeleton standing = rig.skeleton;
  for (int j = 0; j < standing.size(); ++j) standing.joints[j].rest_local = rig.rest_pose[j];
  return RestModel(standing)[FindJoint(standing, name).value()].translation();
}

std::string Describe(const RigSpec& spec) {
  std::string text =
      absl::StrCat("up ", Rounded(spec.up.value()), "\nforward ", Rounded(spec.forward.value()),
                   "\nbody ", spec.body, "\nspine ", Spaced(spec.spine), "\nneck ",
                   Spaced(spec.neck), "\nhead ", spec.head, "\neyes ", Spaced(spec.eyes));
  for (const LegSpec& leg : spec.legs) {
    absl::StrAppend(&text, "\nleg ", Spaced(leg.joints), "; toe ", leg.toe, "; detached ",
                    leg.detached_foot, "; twist ", Spaced(leg.twist_joints), "; kind ",
                    static_cast<int>(leg.foot_kind.value()), "; knee ",
                    Rounded(leg.knee_direction.value()));
  }
  for (const auto* chains : {&spec.arms, &spec.ears, &spec.tails}) {
    absl::StrAppend(&text, "\nchains ", absl::StrJoin(Chains(*chains), "; "));
  }
  return text;
}

std::vector<std::string> Legs(const RigSpec& spec) {
  std::vector<ChainSpec> chains(spec.legs.size());
  for (size_t i = 0; i < chains.size(); ++i) chains[i].joints = spec.legs[i].joints;
  return Chains(chains);
}

std::vector<std::string> Chains(const std::vector<ChainSpec>& chains) {
  std::vector<std::string> lines(chains.size());
  for (size_t i = 0; i < chains.size(); ++i) lines[i] = Spaced(chains[i].joints);
  return lines;
}

}  // namespace footfall::sketch
