#include "tests/scenario/creatures.h"

#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

namespace footfall::scenario {
namespace {

struct Side {
  const char* suffix;
  double sign;
};
constexpr std::array<Side, 2> kSides = {{{"_l", 1}, {"_r", -1}}};

// In legs, from the point on the ground under the ankle.
struct FootShape {
  FootKind kind;
  double ankle_height;
  double heel;
  double ball;
  double tip;
  double half_width;
};
constexpr FootShape kSole = {FootKind::kPlantigrade, 0.09, -0.07, 0.15, 0.22, 0.05};
constexpr FootShape kPaw = {FootKind::kDigitigrade, 0.07, -0.04, 0.06, 0.11, 0.04};

Creature Unjointed(std::string name, std::vector<BodyPart> omit) {
  return {.name = std::move(name),
          .spec = {.up = Vec3::UnitY(),
                   .forward = Vec3::UnitZ(),
                   .omit = std::move(omit),
                   .gait = {.idle = 0, .variety = 0},
                   .gaze = {.idle_width_legs = 0, .idle_height_legs = 0}}};
}

Point KneeBetween(const Point& hip, const Point& foot, const Legs& legs, const Point& towards) {
  const double span = (foot - hip).norm();
  const Point axis = (foot - hip) / span;
  const double upper_squared = legs.upper_m * legs.upper_m;
  const double along = (span * span + upper_squared - legs.lower_m * legs.lower_m) / (2 * span);
  const double out = std::sqrt(std::max(0.0, upper_squared - along * along));
  return hip + along * axis + out * (towards - towards.dot(axis) * axis).normalized();
}

// Joints named `stem`1, `stem`2 and so on, each one `step` on from its parent.
std::vector<std::string> AddRow(Creature& creature, const std::string& stem, std::string parent,
                                int count, const Point& step) {
  std::vector<std::string> row;
  for (int i = 1; i <= count; ++i) {
    row.push_back(stem + std::to_string(i));
    creature.AddJoint(row.back(), parent, creature.PlaceOf(parent) + step);
    parent = row.back();
  }
  return row;
}

// The eyes are level with the head's joint, so that both agree on where the head points.
void AddHead(Creature& creature, const std::string& parent, const Point& step, double size_m) {
  creature.spec.neck = AddRow(creature, "neck", parent, 2, step);
  const Point head = creature.PlaceOf("neck2") + step;
  creature.AddJoint(creature.spec.head = "head", "neck2", head);
  creature.AddJoint("crown", "head", head + Point(0, size_m, 0));
  for (const Side& side : kSides) {
    creature.spec.eyes.push_back(std::string("eye") + side.suffix);
    creature.AddJoint(creature.spec.eyes.back(), "head",
                      head + size_m * Point(0.3 * side.sign, 0, 0.8));
  }
}

// Hangs `places` from `parent` as the joints `stems`, and lists them as a leg.
void AddLeg(Creature& creature, std::string parent, const std::string& suffix,
            const std::vector<std::string>& stems, const std::vector<Point>& places) {
  LegSpec& leg = creature.spec.legs.emplace_back();
  for (size_t i = 0; i < stems.size(); ++i) {
    leg.joints.push_back(stems[i] + suffix);
    creature.AddJoint(leg.joints.back(), parent, places[i]);
    parent = leg.joints.back();
  }
}

// Gives the last leg a toe and a flat sole.
void AddFoot(Creature& creature, const std::string& suffix, const FootShape& shape, double leg_m) {
  LegSpec& leg = creature.spec.legs.back();
  leg.foot_kind = shape.kind;
  leg.toe = "toe" + suffix;
  const std::string& foot = leg.joints.back();
  const Point floor = creature.PlaceOf(foot) - Point(0, shape.ankle_height * leg_m, 0);
  creature.AddJoint(leg.toe, foot, floor + leg_m * Point(0, 0.02, shape.ball));
  const auto add_skin = [&](const std::string& joint, double forward) {
    for (const Side& side : kSides) {
      const Point corner = floor + leg_m * Point(side.sign * shape.half_width, 0, forward);
      creature.skeleton.joints[creature.IndexOf(joint)].skin_local.push_back(
          Offset(creature.PlaceOf(joint), corner));
    }
  };
  add_skin(foot, shape.heel);
  add_skin(foot, shape.ball);
  add_skin(leg.toe, shape.ball);
  add_skin(leg.toe, shape.tip);
}

double HipHeight(const Legs& legs, const FootShape& foot) {
  return (legs.extension + foot.ankle_height) * legs.length_m();
}

// `knee_z` is 1 for knees that point forward, and -1 for elbows.
void AddUprightPair(Creature& creature, const std::string& parent, const std::string& label,
                    const Legs& legs, const FootShape& foot, double half_gap_m, double knee_z) {
  for (const Side& side : kSides) {
    const Point hip(side.sign * half_gap_m, HipHeight(legs, foot), creature.PlaceOf(parent).z());
    const Point ankle = hip - Point(0, legs.extension * legs.length_m(), 0);
    AddLeg(creature, parent, label + side.suffix, {"hip", "knee", "foot"},
           {hip, KneeBetween(hip, ankle, legs, {0, 0, knee_z}), ankle});
    AddFoot(creature, label + side.suffix, foot, legs.length_m());
  }
}

void AddPelvis(Creature& creature, const Point& place_m) {
  creature.AddJoint("root", "", Point::Zero());
  creature.AddJoint(creature.spec.body = "pelvis", "root", place_m);
}

Creature WithoutHindLegs(std::string name, const Legs& legs) {
  const double leg_m = legs.length_m();
  Creature creature = Unjointed(std::move(name), {BodyPart::kArms, BodyPart::kEars});
  AddPelvis(creature, {0, HipHeight(legs, kPaw) + 0.08 * leg_m, -0.6 * leg_m});
  creature.spec.spine = AddRow(creature, "spine", "pelvis", 3, leg_m * Point(0, 0, 0.4));
  creature.spec.tails = {{AddRow(creature, "tail", "pelvis", 4, leg_m * Point(0, 0, -0.18))}};
  AddHead(creature, "spine3", leg_m * Point(0, 0.1, 0.14), 0.2 * leg_m);
  AddUprightPair(creature, "spine3", "_front", legs, kPaw, 0.18 * leg_m, -1);
  return creature;
}

Creature Splayed(std::string name, int pairs, const Legs& legs) {
  const double leg_m = legs.length_m();
  const double height_m = 0.4 * leg_m;
  const double spread_m = std::sqrt(std::pow(legs.extension * leg_m, 2) - height_m * height_m);
  Creature creature = Unjointed(
      std::move(name), {BodyPart::kArms, BodyPart::kSpine, BodyPart::kEars, BodyPart::kTails});
  AddPelvis(creature, {0, height_m, 0});
  AddHead(creature, "pelvis", leg_m * Point(0, 0, 0.2), 0.1 * leg_m);
  for (int pair = 0; pair < pairs; ++pair) {
    const double ahead = 1 - 2.0 * pair / (pairs - 1);
    for (const Side& side : kSides) {
      const Point hip(side.sign * 0.18 * leg_m, height_m, ahead * 0.35 * leg_m);
      const Point outward = Point(side.sign, 0, ahead).normalized();
      const Point tip = hip + spread_m * outward - Point(0, height_m, 0);
      AddLeg(creature, "pelvis", std::to_string(pair + 1) + side.suffix, {"hip", "knee", "foot"},
             {hip, KneeBetween(hip, tip, legs, Point::UnitY()), tip});
      creature.spec.legs.back().foot_kind = FootKind::kPoint;
      creature.skeleton.joints.back().skin_local = {Vec3::Zero()};
    }
  }
  return creature;
}

}  // namespace

int Creature::IndexOf(std::string_view joint) const { return FindJoint(skeleton, joint).value(); }

Point Creature::PlaceOf(std::string_view joint) const {
  return RestModel(skeleton)[IndexOf(joint)].translation().cast<double>();
}

void Creature::AddJoint(const std::string& joint, std::string_view parent, const Point& place_m) {
  const bool top = parent.empty();
  skeleton.joints.push_back(
      {.name = joint,
       .parent = top ? kNoJoint : IndexOf(parent),
       .rest_local = {.translation = Offset(top ? Point::Zero() : PlaceOf(parent), place_m)}});
}

std::shared_ptr<const Rig> Creature::Build() const {
  absl::StatusOr<Rig> rig = BuildRig(skeleton, spec);
  if (!rig.ok()) throw std::runtime_error(name + ": " + rig.status().ToString());
  return std::make_shared<const Rig>(*std::move(rig));
}

Creature Biped(const Legs& legs) {
  const double leg_m = legs.length_m();
  Creature creature = Unjointed("biped", {BodyPart::kEars, BodyPart::kTails});
  AddPelvis(creature, {0, HipHeight(legs, kSole) + 0.06 * leg_m, 0});
  creature.spec.spine = AddRow(creature, "spine", "pelvis", 3, leg_m * Point(0, 0.17, 0));
  AddHead(creature, "spine3", leg_m * Point(0, 0.07, 0), 0.18 * leg_m);
  AddUprightPair(creature, "pelvis", "", legs, kSole, 0.12 * leg_m, 1);
  for (const Side& side : kSides) {
    std::vector<std::string>& arm = creature.spec.arms.emplace_back().joints;
    for (const auto& [stem, out] :
         {std::pair{"shoulder", 0.22}, {"elbow", 0.55}, {"wrist", 0.85}}) {
      const std::string parent = arm.empty() ? "spine3" : arm.back();
      arm.push_back(std::string(stem) + side.suffix);
      creature.AddJoint(arm.back(), parent,
                        creature.PlaceOf("spine3") + Point(side.sign * out * leg_m, 0, 0));
    }
  }
  return creature;
}

Creature Quadruped(const Legs& legs) {
  Creature creature = WithoutHindLegs("quadruped", legs);
  AddUprightPair(creature, "pelvis", "_hind", legs, kPaw, 0.18 * legs.length_m(), 1);
  return creature;
}

Creature Dog() {
  const Legs legs = {.extension = 0.92};
  Creature creature = WithoutHindLegs("dog", legs);
  for (const Side& side : kSides) {
    const std::string suffix = std::string("_hind") + side.suffix;
    const Point hip(side.sign * 0.09, HipHeight(legs, kPaw), creature.PlaceOf("pelvis").z());
    AddLeg(creature, "pelvis", suffix, {"hip", "knee", "hock", "foot"},
           {hip, hip + Point(0, -0.18, 0.08), hip + Point(0, -0.33, -0.05),
            hip + Point(0, -legs.extension * legs.length_m(), 0)});
    AddFoot(creature, suffix, kPaw, legs.length_m());
  }
  return creature;
}

Creature WithEars(Creature creature) {
  std::erase(creature.spec.omit, BodyPart::kEars);
  for (const Side& side : kSides) {
    const Point step(side.sign * 0.02, 0.05, 0);
    creature.spec.ears.push_back(
        {AddRow(creature, std::string("ear") + side.suffix, "head", 2, step)});
    creature.skeleton.joints.back().skin_local = {step.cast<float>()};
  }
  return creature;
}

Creature Hexapod(const Legs& legs) { return Splayed("hexapod", 3, legs); }

Creature Spider(const Legs& legs) { return Splayed("spider", 4, legs); }

Creature Snake() {
  Creature creature = Unjointed("snake", {});
  AddPelvis(creature, {0, 0.05, 0});
  creature.spec.tails = {{AddRow(creature, "tail", "pelvis", 6, {0, 0, -0.12})}};
  AddHead(creature, "pelvis", {0, 0.06, 0.1}, 0.05);
  return creature;
}

Creature Grub() {
  Creature creature = Unjointed("grub", {});
  AddPelvis(creature, {0, 0.05, 0});
  creature.spec.tails = {{AddRow(creature, "tail", "pelvis", 2, {0, 0, -0.06})}};
  AddHead(creature, "pelvis", {0, 0.06, 0.1}, 0.05);
  return creature;
}

Creature LongSnake() {
  Creature creature = Unjointed("long snake", {BodyPart::kEyes, BodyPart::kEars});
  AddPelvis(creature, {0, 0.02, 0});
  creature.spec.spine = AddRow(creature, "spine", "pelvis", 6, {0, 0, 0.05});
  creature.spec.tails = {{AddRow(creature, "tail", "pelvis", 15, {0, 0, -0.05})}};
  AddHead(creature, "spine6", {0, 0, 0.05}, 0.02);
  return creature;
}

Creature Centipede() {
  using enum BodyPart;
  const Legs legs = {.upper_m = 0.1, .lower_m = 0.1, .extension = 0.75};
  Creature creature = Unjointed("centipede", {kArms, kEars, kTails});
  AddPelvis(creature, {0, 0.07, -0.5});
  creature.spec.spine = AddRow(creature, "spine", "pelvis", 7, {0, 0, 0.14});
  AddHead(creature, "spine7", {0, 0, 0.04}, 0.03);
  for (int pair = 7; pair >= 0; --pair) {
    const std::string segment = pair == 0 ? "pelvis" : creature.spec.spine[pair - 1];
    for (const Side& side : kSides) {
      const Point hip = creature.PlaceOf(segment) + Point(side.sign * 0.03, 0, 0);
      const Point tip = hip + Point(side.sign * 0.13, -hip.y(), 0);
      AddLeg(creature, segment, std::to_string(8 - pair) + side.suffix, {"hip", "knee", "foot"},
             {hip, KneeBetween(hip, tip, legs, Point::UnitY()), tip});
      creature.spec.legs.back().foot_kind = FootKind::kPoint;
      creature.skeleton.joints.back().skin_local = {Vec3::Zero()};
    }
  }
  return creature;
}

Creature Tentacle(int joints, double bone_m) {
  using enum BodyPart;
  Creature creature =
      Unjointed("tentacle", {kLegs, kArms, kSpine, kNeck, kHead, kEyes, kEars, kTails});
  AddPelvis(creature, {0, bone_m, 0});
  creature.spec.reaches = {{"tip", AddRow(creature, "link", "pelvis", joints, {0, 0, bone_m})}};
  return creature;
}

Creature Calm(Creature creature) {
  GazeSpec& gaze = creature.spec.gaze;
  gaze.range_legs = gaze.idle_width_legs = gaze.idle_height_legs = 0;
  creature.spec.ear_springs.weight = creature.spec.tail_springs.weight = 0;
  return creature;
}

}  // namespace footfall::scenario
