#include "client/cli/demo/scenes.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "client/cli/demo/meadow.h"
#include "client/cli/demo/pier.h"
#include "client/cli/demo/shapes.h"

namespace footfall {
namespace {

constexpr CreatureId kFirstFriend = 101;
constexpr CreatureId kSecondFriend = 102;
constexpr CreatureId kStroller = 104;
constexpr CreatureId kDiver = 105;
constexpr uint64_t kFirstButterfly = 101;

// Any model is scaled to these, so that it fits its place.
constexpr float kQuadrupedLegM = 0.5f;
constexpr float kBipedLegM = 0.85f;
constexpr float kDiverLegM = 0.3f;

constexpr float kAcrossViewRad = 1.97f;  // Side on to the viewer's first camera.

// The wall runs along X, and the stroller's beat passes both of its ends.
constexpr float kWallMiddleXM = 3.4f;
constexpr float kWallHalfLengthM = 1.6f;
constexpr float kWallFaceZM = -5.3f;
constexpr double kBeatZM = kWallFaceZM + 0.5;
constexpr double kBeatHalfLengthM = kWallHalfLengthM + 1.1;
constexpr double kBeatS = 9;  // One way, with the turn.
constexpr float kStrollMps = 0.85f;

Root MeetingPlace() { return {OnSoil(-5.2, -4.5), kAcrossViewRad}; }

Point FromRoot(const Root& root, const Vec3& offset_m) {
  const Eigen::AngleAxisf yaw(root.yaw_rad, Vec3::UnitY());
  return root.position_m + (yaw * offset_m).cast<double>();
}

Vec3 MiddleOf(const SoleOutline& sole, const Rig& rig) {
  return (sole.heel + sole.toe) / 2 * kQuadrupedLegM / rig.leg_length;
}

// As high as the highest soil under a sole, so that no stump is buried.
Root StumpsPlace(const Rig& rig) {
  Root root = {OnSoil(4.5, -3.1), -0.5f};
  for (const SoleOutline& sole : rig.soles) {
    const Point at_m = FromRoot(root, MiddleOf(sole, rig));
    root.position_m.y() = std::max(root.position_m.y(), OnSoil(at_m.x(), at_m.z()).y());
  }
  return root;
}

void AddStumps(const Rig& rig, TriangleMesh& mesh) {
  constexpr float kTopsLegs[] = {0.3f, 0.46f, 0.08f, 0.2f};
  const Root root = StumpsPlace(rig);
  for (size_t leg = 0; leg < std::size(kTopsLegs); ++leg) {
    const Vec3 middle_m = MiddleOf(rig.soles[leg], rig);
    float radius_m = 0.3f * kQuadrupedLegM;
    for (size_t other = 0; other < rig.soles.size(); ++other) {
      if (other == leg) continue;
      radius_m = std::min(radius_m, (MiddleOf(rig.soles[other], rig) - middle_m).norm() / 2);
    }
    const float top_m = kTopsLegs[leg] * kQuadrupedLegM;
    const Ring trunk[] = {{1.2f * radius_m, -0.6f}, {radius_m, top_m - 0.01f}};
    const Ring cut[] = {{radius_m, top_m - 0.01f}, {radius_m, top_m}};
    const Affine place(Eigen::Translation3f(FromRoot(root, middle_m).cast<float>()));
    AddLathe(trunk, 10, 0, place, Surface::kWood, mesh);
    AddLathe(cut, 10, 0, place, Surface::kSand, mesh);
  }
}

void AddWall(TriangleMesh& mesh) {
  const Vec3 middle_m = OnSoil(kWallMiddleXM, kWallFaceZM).cast<float>();
  const Vec3 left_m = middle_m - Vec3(kWallHalfLengthM, 0, 0);
  const Vec3 right_m = middle_m + Vec3(kWallHalfLengthM, 0, 0);
  AddBox(left_m + Vec3(0, -1, -0.3f), right_m + Vec3(0, 1.7f, 0), Surface::kMasonry, mesh);
  AddBox(left_m + Vec3(-0.06f, 1.7f, -0.36f), right_m + Vec3(0.06f, 1.8f, 0.06f), Surface::kRock,
         mesh);
}

void SpawnQuadrupeds(const std::shared_ptr<const Rig>& rig, PlayerCommand& command) {
  const float scale = kQuadrupedLegM / rig->leg_length;
  const float apart_m = MiddleOf(rig->soles.front(), *rig).z() + 1.1f * kQuadrupedLegM;
  for (const CreatureId id : {kFirstFriend, kSecondFriend}) {
    // Neither faces the other squarely, so that the heads have to turn.
    const float side = id == kFirstFriend ? -1 : 1;
    const Point at_m = FromRoot(MeetingPlace(), {0, 0, side * apart_m});
    const Root root = {OnSoil(at_m.x(), at_m.z()), kAcrossViewRad - kPi / 2 - side * 1.1f};
    command.spawns.push_back({.id = id, .rig = rig, .root = root, .scale = scale});
  }
  Root on_stumps = StumpsPlace(*rig);
  on_stumps.position_m.y() += 0.3 * kQuadrupedLegM;
  command.spawns.push_back({.id = kClimber, .rig = rig, .root = on_stumps, .scale = scale});
}

void SpawnStroller(const std::shared_ptr<const Rig>& rig, PlayerCommand& command) {
  const Root root = {OnSoil(kWallMiddleXM - kBeatHalfLengthM, kBeatZM), kPi / 2};
  command.spawns.push_back(
      {.id = kStroller, .rig = rig, .root = root, .scale = kBipedLegM / rig->leg_length});
}

std::vector<ChannelInput> TouchingWalls(const Rig& rig) {
  std::vector<ChannelInput> channels;
  for (const Channel& channel : rig.channels) {
    if (channel.name.ends_with("_touches_walls")) channels.push_back({channel.name, 1});
  }
  return channels;
}

// To one end of the beat and then to the other, by the world's clock.
Intent Stroll(const Point& position_m, double time_s) {
  const double way = std::fmod(time_s, 2 * kBeatS) < kBeatS ? 1 : -1;
  const double left_m = kBeatHalfLengthM + way * (kWallMiddleXM - position_m.x());
  if (left_m < 0.2) return {};
  const Point heading(way, 0, 2 * (kBeatZM - position_m.z()));
  return {heading.normalized().cast<float>() * kStrollMps};
}

// Most flutter beside the friends and draw glances of the eyes. The first counts as living, so it
// turns their heads each time that it comes nearer to them than they are to each other.
Stimulus Butterfly(int index, double time_s) {
  const bool living = index == 0;
  const auto phase = static_cast<float>(std::fmod(0.4 * time_s + 2.0 * index, 2 * kPi));
  const Vec3 flutter_m(0.1f * std::sin(3 * phase), 0.12f * std::sin(4 * phase), std::sin(phase));
  const Vec3 offset_m = living ? Vec3(-1.7f - 1.5f * std::cos(phase), 1.1f + flutter_m.y(), 0)
                               : Vec3(Vec3(-0.9f, 0.7f, 0) + flutter_m);
  return {.id = kFirstButterfly + index,
          .position_m = FromRoot(MeetingPlace(), offset_m),
          .living = living};
}

}  // namespace

TriangleMesh Scenery(const SceneCast& cast) {
  TriangleMesh mesh;
  AddWall(mesh);
  AddPier(mesh);
  if (cast.quadruped) AddStumps(*cast.quadruped, mesh);
  return mesh;
}

void SpawnScenes(const SceneCast& cast, PlayerCommand& command) {
  if (cast.quadruped) SpawnQuadrupeds(cast.quadruped, command);
  if (cast.biped) SpawnStroller(cast.biped, command);
  if (cast.diver) {
    const float scale = kDiverLegM / cast.diver->leg_length;
    command.spawns.push_back({.id = kDiver, .rig = cast.diver, .root = PierMark(), .scale = scale});
  }
}

void DirectScenes(const WatchedScene& scene, const Marks& marks, PlayerCommand& command) {
  for (const Pose& pose : scene.poses) {
    if (!marks.Has(pose.id) || pose.id < kFirstFriend || pose.id > kDiver) continue;
    const Point& at_m = pose.root.position_m;
    CreatureInput& input = command.creatures.emplace_back(CreatureInput{.id = pose.id});
    if (pose.id == kStroller) {
      input.intent = Stroll(at_m, scene.time_s);
      input.channels = TouchingWalls(*pose.rig);
    } else if (pose.id == kDiver) {
      input.intent = PatrolPier(at_m, scene.time_s);
    } else {
      input.intent = ReturnTo(marks.Of(pose.id), at_m, kStrollMps);
    }
  }
  if (!command.props) command.props.emplace();
  for (int i = 0; i < 3; ++i) command.props->push_back(Butterfly(i, scene.time_s));
}

}  // namespace footfall
