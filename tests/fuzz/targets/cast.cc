#include "tests/fuzz/targets/cast.h"

#include <cmath>

#include "core/rig/spec/spec_json.h"
#include "google/protobuf/text_format.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/scenario/creatures.h"

namespace footfall::fuzz {
namespace {

constexpr char kGroundText[] = R"(
  parts {heightfield {origin_m {x: -4 z: -4} cell_m: 4 columns: 3 rows: 3
                      heights_m: [0.3, -0.2, 0, 0.1, 0, 0.2, 0.5, 0.6, -1]}}
  parts {triangles {vertices_m: [0.6, -1, -9, 0.6, -1, 9, 0.6, 9, 0,
                                 -3, 0.2, 0.5, 1, 0.2, 0.5, -1, 0.2, 2]
                    indices: [0, 1, 2, 3, 5, 4]}})";

// The body goes forward, the head nods and the hips swing, for a fifth of a second.
ClipSource Striding(const Rig& rig) {
  const auto rest = [&](const std::string& joint) {
    return rig.skeleton.joints[FindJoint(rig.skeleton, joint).value()].rest_local;
  };
  const Vec3 start = rest(rig.spec.body).translation;
  ClipSource source = {.name = "stride",
                       .tracks = {{.joint = rig.spec.body,
                                   .translation_times_s = {0, 0.2f},
                                   .translations = {start, start + Vec3(0, 0, 0.1f)}}},
                       .markers = {{"halfway", 0.1f}}};
  std::vector<std::string> swung = {rig.spec.head};
  for (const LegSpec& leg : rig.spec.legs) swung.push_back(leg.joints.front());
  float angle_rad = 0.7f;
  for (const std::string& joint : swung) {
    const Quat from = rest(joint).rotation;
    const Quat to = from * Quat(Eigen::AngleAxisf(angle_rad *= -1, Vec3::UnitX()));
    source.tracks.push_back(
        {.joint = joint, .rotation_times_s = {0, 0.1f, 0.2f}, .rotations = {from, to, from}});
  }
  return source;
}

Skeleton DuckSkeleton() {
  scenario::Creature duck;
  duck.AddJoint("body", "", {0, 0.3, 0});
  duck.AddJoint("head", "body", {0, 0.5, 0.15});
  for (const auto& [side, x_m] : {std::pair<std::string, double>{"_l", 0.08}, {"_r", -0.08}}) {
    duck.AddJoint("leg" + side, "body", {x_m, 0.22, 0});
    duck.AddJoint("foot" + side, "body", {x_m, 0.02, 0});
  }
  return duck.skeleton;
}

Cast BuildCast() {
  Cast cast;
  const auto add = [&](Skeleton skeleton, const RigSpec& spec) {
    // With skin on one joint alone, one hitbox is fitted. The rest would take most of each run.
    for (Joint& joint : skeleton.joints) {
      joint.skin_local.assign(joint.name == spec.head ? 1 : 0, Vec3::Zero());
    }
    Rig rig = BuildRig(skeleton, spec).value();
    rig.id = cast.rigs.size() + 1;
    cast.sourced_clips.push_back(BuildSourcedClip(rig, Striding(rig), rig.id).value());
    cast.clips.push_back(cast.sourced_clips.back().clip);
    cast.rigs.push_back(std::make_shared<const Rig>(std::move(rig)));
  };
  const auto specs = ReadCorpus("rig_spec");
  add(scenario::Biped().skeleton, ReadSpecJson(specs.at("biped.json")).value());
  add(scenario::WithEars(scenario::Dog()).skeleton, ReadSpecJson(specs.at("dog.json")).value());
  for (const auto& creature : {scenario::Hexapod(), scenario::Snake()}) {
    add(creature.skeleton, creature.spec);
  }
  add(DuckSkeleton(), ReadSpecJson(specs.at("duck.json")).value());

  v1::Ground ground;
  Require(google::protobuf::TextFormat::ParseFromString(kGroundText, &ground), "the ground parses");
  cast.ground = BuildHostedGround(ground).value();
  return cast;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Rig>> Cast::RigOf(uint64_t id) const {
  if (id - 1 < rigs.size()) return rigs[id - 1];
  return absl::NotFoundError("no such rig");
}

absl::StatusOr<std::shared_ptr<const Clip>> Cast::ClipOf(uint64_t id) const {
  if (id - 1 < clips.size()) return clips[id - 1];
  return absl::NotFoundError("no such clip");
}

const Cast& TheCast() {
  static const Cast& cast = *new Cast(BuildCast());
  return cast;
}

}  // namespace footfall::fuzz
