// One story, told in each engine's terms, and drawn by each engine's own arithmetic.
#include <algorithm>
#include <cstdlib>
#include <map>

#include "client/sdk/driver.h"
#include "client/sdk/internal/call_once.h"
#include "client/sdk/internal/duplex.h"
#include "client/sdk/internal/frame_reader.h"
#include "client/sdk/player.h"
#include "client/sdk/watch_stream.h"
#include "footfall/v1/watch_service.grpc.pb.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/call.h"
#include "tests/game/engines.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

constexpr Bearing kAhead{.ahead = 1};
constexpr Bearing kToTheLeft{.left = 1};
constexpr Bearing kUpwards{.up = 1};

// The quadruped with its left legs set wide and its tail swept to the left. Each engine's artist
// has given the joints other axes, so no skeleton is the mirror image of another.
Skeleton LopsidedSkeleton(const Skeleton& quadruped, const Engine& engine) {
  const std::vector<Affine> rest = RestModel(quadruped);
  Skeleton skeleton = quadruped;
  std::vector<Affine> frames;
  for (int i = 0; Joint & joint : skeleton.joints) {
    const auto placed = [&](const Vec3& local) {
      Bearing place = kGltfEngine.Read(Vec3(rest[i] * local));
      if (joint.name.starts_with("tail")) place.left += 0.4f * (-0.3f - place.ahead);
      if (joint.name.ends_with("_l") && rest[i].translation().y() < 0.6f) place.left += 0.03f;
      return engine.Vector(place);
    };
    const auto whim = static_cast<float>(i + 40 * static_cast<int>(engine.convention));
    const Quat axes = Quat(std::sin(whim), std::cos(2 * whim), std::sin(3 * whim), 0.5f);
    frames.push_back(Transform{placed(Vec3::Zero()), axes.normalized()}.ToAffine());
    const Affine local =
        joint.parent == kNoJoint ? frames[i] : Affine(frames[joint.parent].inverse() * frames[i]);
    joint.rest_local = {local.translation(), Quat(local.rotation())};
    for (Vec3& skin : joint.skin_local) skin = frames[i].inverse() * placed(skin);
    ++i;
  }
  return skeleton;
}

RigSpec LopsidedSpec(const Engine& engine) {
  RigSpec spec;
  spec.full_body.bones = {
      {.joint = "spine_2", .hinge = HingeSpec{engine.Axis(kAhead, kToTheLeft), 0, 30}}};
  spec.controls.channels = {{.name = "cock", .max = 1, .default_value = 1}};
  spec.controls.constraints = {{.name = "cock",
                                .kind = ConstraintKind::kDrive,
                                .joint = "ear_l",
                                .axis = engine.Axis(kUpwards, kToTheLeft),
                                .channel = "cock",
                                .gain = 40},
                               {.name = "point",
                                .kind = ConstraintKind::kAim,
                                .joint = "ear_r",
                                .source = "pelvis",
                                .axis = engine.Way({0.6f, 0, 0.8f})}};
  spec.layers.noise = {{.joint = "neck_1", .amplitude_deg = Vec3(2, 9, 4)}};
  spec.hitboxes = {{.joint = "head", .radius = 0.2f * engine.units_per_m}};
  spec.physics.mass_kg = 30;
  spec.physics.steering_force_n = 90 * engine.units_per_m;
  return spec;
}

// Turns the head to the left, by a key in the joint's own axes.
ClipSource Glance(const Skeleton& skeleton, const Engine& engine) {
  const int head = FindJoint(skeleton, "head").value();
  const Quat parent(RestModel(skeleton)[skeleton.joints[head].parent].rotation());
  const Quat rest = skeleton.joints[head].rest_local.rotation;
  const Quat turned = parent.conjugate() * engine.Turn(kAhead, {1, 1, 0.3f}) * parent * rest;
  return {.name = "glance", .tracks = {{"head", {0, 1}, {rest, turned}}}};
}

// Ground that rises ahead and, more steeply, to the left.
float HillsideAt(float ahead, float left) { return 0.04f * ahead + 0.1f * left; }

Sample CastOnHillside(const Probe& probe, const Engine& engine) {
  const Vec3 normal = engine.Way({-0.04f, -0.1f, 1}).normalized();
  const auto clear = static_cast<float>(probe.origin_m.dot(normal.cast<double>())) - probe.radius_m;
  const float travel = clear / -probe.direction.dot(normal);
  Sample sample{.creature = probe.creature, .probe = probe.id};
  if (!(travel >= 0 && travel <= probe.length_m)) return sample;
  sample.contact = Contact::kHit;
  sample.point_m = Moved(probe.origin_m, probe.direction * travel - normal * probe.radius_m);
  sample.normal = normal;
  return sample;
}

Root OnHillside(const Engine& engine, float ahead, float left, const Bearing& facing = kAhead) {
  return {engine.Place({ahead, left, HillsideAt(ahead, left)}), engine.Yaw(facing)};
}

// What the engine draws and hears.
struct Telling {
  std::vector<std::vector<Bearing>> pictures;  // One for each creature in each tick.
  std::vector<std::pair<CreatureId, std::string>> planted_feet;
  std::vector<Bearing> footprints;  // Three for each plant: the place, the normal and the way.
  std::map<CreatureId, Bearing> last_places;
  std::map<CreatureId, Bearing> last_facings;

  void Add(const TickResult& result, const Engine& engine) {
    for (const Pose& pose : result.poses) {
      pictures.push_back(engine.Draw(pose));
      last_places[pose.id] = engine.Read(pose.root.position_m);
      last_facings[pose.id] = engine.ReadWay(engine.Facing(pose.root.yaw_rad));
    }
    for (const Event& event : result.events) {
      if (event.type != EventType::kPlant) continue;
      const Rig& rig = *result.Find(event.creature)->rig;
      planted_feet.emplace_back(event.creature, rig.spec.legs[event.leg].joints.back());
      footprints.insert(footprints.end(),
                        {engine.Read(event.position_m), engine.ReadWay(event.normal),
                         engine.ReadWay(engine.Facing(event.yaw_rad))});
    }
  }
};

// 1 limps round to the left. 2 is steered to the left, and struck on its left shoulder. 3 plays a
// clip and lifts a paw. 4 rides a platform that tips, and looks at something in the world.
void Direct(int tick, const Engine& engine, const std::shared_ptr<const Clip>& glance,
            TickInputs& inputs) {
  const float turn = 0.005f * static_cast<float>(tick);
  const Bearing facing{std::cos(turn), std::sin(turn)};
  inputs.platforms = {
      {7, engine.Place({0, -20, turn}), engine.Turn(kAhead, {1, turn + 0.1f, 0.1f * turn})}};
  inputs.creatures = {{.id = 1,
                       .root = OnHillside(engine, 3 * facing.left, 3 - 3 * facing.ahead, facing),
                       .style = Style{.lameness = {0.6f}}},
                      {.id = 2, .intent = Intent{engine.Vector({0.8f, 0.4f})}},
                      {.id = 3},
                      {.id = 4, .look_at = LookAt{engine.Place({3, -16, 2})}}};
  if (tick != 60) return;
  const Vec3 blow = engine.Vector({.ahead = -8});  // Kilograms times the engine's speed.
  inputs.creatures[1].impulse = Impulse{blow, engine.Vector({0.2f, 0.15f, 0.1f}).cross(blow)};
  inputs.creatures[2].actions = {{.clip = glance, .ending = Ending::kHold, .mask = {{"head"}}}};
  inputs.creatures[2].controls = {{.name = "L_front_ankle_ik",
                                   .position_m = engine.Place({0.35f, 0.2f, 0.25f}),
                                   .rotation = engine.Turn(kAhead, {1, 0.5f, -0.5f})}};
}

Telling Tell(const Client& connected, const Skeleton& quadruped, const Engine& engine) {
  const Client client = connected.WithConvention(engine.convention);
  const Skeleton skeleton = LopsidedSkeleton(quadruped, engine);
  const auto rig = client.RegisterRig(skeleton, LopsidedSpec(engine)).value();
  const auto glance = client.RegisterClip(*rig, Glance(skeleton, engine)).value();
  EXPECT_THAT(client.CreateWorld(engine.name), Succeeds());
  TickStream stream = client.Drive(engine.name).value();

  TickInputs inputs{.spawns = {{1, rig, OnHillside(engine, 0, 0)},
                               {2, rig, OnHillside(engine, 0, 10), 1, BodyMode::kSteered},
                               {3, rig, OnHillside(engine, 0, -10, {1, 1}), 1.5f},
                               {4, rig, {engine.Place({1, 0.5f}), engine.Yaw({1, -0.3f}), 7}}}};
  Telling telling;
  TickResult result;
  for (int tick = 0; tick < 150; ++tick, inputs = {}) {
    Direct(tick, engine, glance, inputs);
    for (const Probe& probe : result.probes) {
      if (probe.creature != 4) inputs.samples.push_back(CastOnHillside(probe, engine));
    }
    EXPECT_THAT(stream.Tick(inputs, result), Succeeds());
    for (const Failure& failure : result.failures) ADD_FAILURE() << failure.status;
    telling.Add(result, engine);
  }
  return telling;
}

float WidestGap(const std::vector<Bearing>& some, const std::vector<Bearing>& others) {
  if (some.size() != others.size() || some.empty()) return INFINITY;
  float gap = 0;
  for (size_t i = 0; i < some.size() && !std::isnan(gap); ++i) {
    gap = std::max(Distance(some[i], others[i]), gap);  // In this order, it passes a NaN on.
  }
  return gap;
}

TEST_F(GameServers, EngineConventionsAgree) {
  const Telling expected = Tell(client_, skeleton_, kGltfEngine);
  ASSERT_GT(expected.planted_feet.size(), 20);
  for (const Engine& engine : {kUnrealEngine, kUnityEngine}) {
    SCOPED_TRACE(engine.name);
    const Telling told = Tell(client_, skeleton_, engine);
    EXPECT_GT(told.last_facings.at(1).left, 0.5);
    EXPECT_GT(told.last_facings.at(2).left, 0.2);
    EXPECT_GT(told.last_places.at(2).left, 10.3);
    EXPECT_EQ(told.planted_feet, expected.planted_feet);
    EXPECT_LT(WidestGap(told.footprints, expected.footprints), 1e-3);
    ASSERT_EQ(told.pictures.size(), expected.pictures.size());
    for (size_t i = 0; i < told.pictures.size(); ++i) {
      ASSERT_LT(WidestGap(told.pictures[i], expected.pictures[i]), 1e-3)
          << "creature " << i % 4 + 1 << " in tick " << i / 4;
    }
  }
}

TEST_F(GameServers, RigKeepsItsSidesInEveryConvention) {
  for (const Engine& engine : {kGltfEngine, kUnrealEngine, kUnityEngine}) {
    SCOPED_TRACE(engine.name);
    const Client client = client_.WithConvention(engine.convention);
    const auto rig = client.RegisterRig(LopsidedSkeleton(skeleton_, engine)).value();
    EXPECT_NEAR(rig->height, rig_->height * engine.units_per_m, 1e-3 * engine.units_per_m);
    EXPECT_GT(engine.ReadWay(*rig->spec.forward).ahead, 0.99);
    EXPECT_THAT(rig->spec.legs[0].joints.back(), testing::EndsWith("_l"));
    EXPECT_GT(engine.Read(rig->soles[0].toe).left, 0.05);
    const ControlList list = client.ListControls(rig->id).value();
    const auto paw = std::ranges::find(list.controls, "L_front_ankle_ik", &Control::name);
    ASSERT_NE(paw, list.controls.end());
    EXPECT_NEAR(engine.Read(paw->rest_position).left, engine.Read(rig->soles[0].toe).left, 0.02);

    // A client that predicts builds its rig from the one that the server gave it.
    const auto given = client.GetRig(rig->id).value();
    EXPECT_EQ(client.RegisterRig(given->skeleton, given->spec).value()->id, rig->id);
  }
}

// Columns lie along +X, and rows along the other level axis.
Point GridPoint(const Heightfield& field, const Engine& engine, int index) {
  const Vec3 along_rows = Vec3(0, 1, 1) - engine.up;
  const auto [row, column] = std::div(index, field.columns);
  const Vec3 level =
      static_cast<float>(column) * Vec3::UnitX() + static_cast<float>(row) * along_rows;
  return Moved(field.origin_m, field.cell_m * level + field.heights_m[index] * engine.up);
}

uint32_t TagAt(const Bearing& place) { return place.left > 0.1f ? 2 : 1; }

Heightfield Hillside(const Engine& engine) {
  Heightfield field{
      .origin_m = ((Vec3::Constant(-3) + 3 * engine.up) * engine.units_per_m).cast<double>(),
      .cell_m = engine.units_per_m / 4,
      .columns = 29,
      .rows = 37};
  for (int i = 0; i < field.columns * field.rows; ++i) {
    field.heights_m.push_back(0);
    const Bearing place = engine.Read(GridPoint(field, engine, i));
    field.heights_m[i] = HillsideAt(place.ahead, place.left) * engine.units_per_m;
    field.surfaces.push_back(TagAt(place));
  }
  return field;
}

// A stream as any language has it: the server converts, and this reader does not.
WatchedScene WatchWithoutTheSdk(const Client& client, const std::string& world, const Point& centre,
                                double radius) {
  Duplex<v1::WatchRequest, v1::WatchResponse> stream;
  EXPECT_THAT(stream.Open(client, world, &v1::WatchService::Stub::Watch), Succeeds());
  stream.Write(FromText<v1::WatchRequest>(
      absl::StrCat("join {interest {overlays {footholds: true} region {radius_m: ", radius,
                   " centre_m {x: ", centre.x(), " y: ", centre.y(), " z: ", centre.z(), "}}}}")));
  FrameReader reader;
  for (v1::WatchResponse response; stream.Read(response).ok();) {
    if (const auto frame = reader.Add(response).value()) return reader.Decode(*frame).value();
  }
  return {};
}

void ExpectHillside(const WatchedScene& scene, const Engine& engine) {
  const auto& field = std::get<Heightfield>(scene.ground->at(0));
  ASSERT_EQ(field.heights_m.size(), 29 * 37);
  for (int i = 0; i < field.columns * field.rows; ++i) {
    const Bearing place = engine.Read(GridPoint(field, engine, i));
    ASSERT_NEAR(place.up, HillsideAt(place.ahead, place.left), 1e-5) << i;
    ASSERT_EQ(field.surfaces[i], TagAt(place)) << i;
  }
  for (const Inspection::Foot& foot : scene.overlays.at(0).inspection.feet) {
    const Bearing place = engine.Read(foot.foothold_m);
    EXPECT_NEAR(place.up, HillsideAt(place.ahead, place.left), 5e-3);
  }
}

TEST_F(GameServers, WatchersSeeOneWorldEachInTheirOwnConvention) {
  for (const Engine& writer : {kUnrealEngine, kUnityEngine}) {
    const Client client = client_.WithConvention(writer.convention);
    const auto rig = client.RegisterRig(LopsidedSkeleton(skeleton_, writer)).value();
    ASSERT_THAT(client.CreateWorld(writer.name), Succeeds());
    ASSERT_THAT(client.UploadGround(writer.name, {{Hillside(writer)}}), Succeeds());
    TickStream stream = client.Drive(writer.name).value();
    TickInputs inputs{.spawns = {{1, rig, OnHillside(writer, 0, 1, {1, 0.5f})},
                                 {2, rig, OnHillside(writer, 0, -2)}}};
    TickResult result;
    for (int tick = 0; tick < 90; ++tick, inputs = {}) {
      const float ahead = 0.015f * static_cast<float>(tick);
      inputs.creatures = {{.id = 1, .root = OnHillside(writer, ahead, 1 + ahead / 2, {1, 0.5f})}};
      ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
    }
    const std::vector<Bearing> picture = writer.Draw(result.poses[0]);

    for (const Engine& engine : {kGltfEngine, kUnrealEngine, kUnityEngine}) {
      SCOPED_TRACE(absl::StrCat(engine.name, " watches ", writer.name));
      const Client watcher = client_.WithConvention(engine.convention);
      const Region near_the_first{engine.Place({1.5f, 2}), 1.0 * engine.units_per_m};
      WatchOptions options{.interest = {.region = near_the_first, .overlays = {.footholds = true}}};
      std::vector<WatchedScene> scenes = {WatchWithoutTheSdk(
          watcher, writer.name, near_the_first.centre_m, near_the_first.radius_m)};
      for (const bool packed_floats : {false, true}) {
        options.packed_floats = packed_floats;
        scenes.push_back(WatchStream::Open(watcher, writer.name, options)->Receive().value());
      }
      for (const WatchedScene& scene : scenes) {
        ASSERT_EQ(scene.poses.size(), 1);
        EXPECT_LT(WidestGap(engine.Draw(scene.poses[0]), picture), 2e-3);
        ExpectHillside(scene, engine);
      }
    }
  }
}

TEST_F(GameServers, PlayerSteersInTheirOwnConvention) {
  ASSERT_THAT(client_.CreateWorld("w", {.rate_hz = 240}), Succeeds());
  Player player = Player::Join(client_.WithConvention(Convention::kUnreal), "w").value();
  const Root start{kUnrealEngine.Place({2, 5}), kUnrealEngine.Yaw(kToTheLeft)};
  ASSERT_THAT(player.Send({.spawns = {{1, rig_, start}}}), Succeeds());
  ASSERT_THAT(player.AwaitApplied(), Succeeds());

  WatchStream watch = WatchStream::Open(client_, "w").value();
  Bearing place;
  for (int frame = 0; frame < 5000 && place.left < 5.3f; ++frame) {
    const Intent leftwards{kUnrealEngine.Vector(kToTheLeft)};
    ASSERT_THAT(player.Send({.creatures = {{.id = 1, .intent = leftwards}}}), Succeeds());
    const WatchedFrame seen = watch.Receive().value();
    if (seen.poses.empty()) continue;
    place = kGltfEngine.Read(seen.poses[0].root.position_m);
    ASSERT_NEAR(place.ahead, 2, 0.05);
    ASSERT_GT(kGltfEngine.ReadWay(kGltfEngine.Facing(seen.poses[0].root.yaw_rad)).left, 0.99);
  }
  EXPECT_GE(place.left, 5.3f);
}

TEST_F(GameServers, RetriedTickIsConvertedOnce) {
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  const auto request = FromText<v1::TickRequest>(
      absl::StrCat("inputs {tick: 1 dt_s: 0.02 spawns {id: 1 rig: ", rig_->id,
                   " root {position_m {x: 300 y: -100 z: 50}}}}"));
  const Client client = client_.WithConvention(Convention::kUnreal);
  for (int attempt = 0; attempt < 2; ++attempt) {
    const v1::TickResponse response =
        CallOnce(*client.connection(), &v1::WorldService::Stub::Tick, "w", request).value();
    EXPECT_THAT(response.outputs().poses(0).root(), EqualsProto(request.inputs().spawns(0).root()));
  }
}

TEST(Conventions, SubmitHoldsCentimetresToTheLimitInMetres) {
  Driver driver = Driver::InProcess({}, {.convention = Convention::kUnreal}).value();
  const auto submit_at = [&](double x_cm) {
    return driver.Submit({.dt_s = 0.02, .stimuli = {{.id = 1, .position_m = {x_cm, 0, 0}}}});
  };
  EXPECT_THAT(submit_at(99 * kMaxCoordinateM), Succeeds());
  EXPECT_THAT(submit_at(101 * kMaxCoordinateM), IsInvalid("stimuli[0].position_m"));
}

TEST_F(GameServers, UnknownConventionIsRefused) {
  const Connection::Context context = client_.connection()->ForCall("w").value();
  context->AddMetadata(kConventionHeader, "godot");
  v1::CreateWorldResponse response;
  v1::WorldService::Stub stub(client_.connection()->channel());
  EXPECT_THAT(FromGrpc(stub.CreateWorld(context.get(), {}, &response)),
              IsInvalid("footfall-convention: must be gltf, unreal or unity"));
  EXPECT_THAT(client_.ListWorlds().value(), testing::IsEmpty());
}

TEST_F(GameServers, CompactFramesAreOnlyInGltf) {
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  Duplex<v1::WatchRequest, v1::WatchResponse> stream;
  ASSERT_THAT(
      stream.Open(client_.WithConvention(Convention::kUnity), "w", &v1::WatchService::Stub::Watch),
      Succeeds());
  stream.Write(FromText<v1::WatchRequest>("join {format: FRAME_FORMAT_COMPACT}"));
  v1::WatchResponse response;
  EXPECT_THAT(stream.Read(response), IsInvalid("join.format: compact frames are only in the gltf"));
}

}  // namespace
}  // namespace footfall
