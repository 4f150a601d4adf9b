// Each input is said twice, to the C library and through the SDK to a real footfalld.
#include <map>

#include "client/sdk/client.h"
#include "core/rig/spec/spec_json.h"
#include "tests/core/capi/library.h"
#include "tests/support/daemon.h"
#include "tests/support/matchers.h"

namespace footfall::capi {
namespace {

constexpr CreatureId kPlaced = 1;
constexpr CreatureId kSteered = 2;
constexpr CreatureId kStepping = 3;
constexpr CreatureId kTilted = 4;

auto Fields(const Event& e) {
  return std::tuple(static_cast<int>(e.type), e.creature, e.time_s, e.position_m, e.normal,
                    e.yaw_rad, e.platform, e.surface, e.leg, e.arm, e.impact_speed_mps,
                    e.lands_in_s, e.target, e.target_kind, static_cast<int>(e.reason), e.impulse_ns,
                    e.slot, e.marker, e.guessed);
}

auto Fields(const FootfallEvent& e) {
  return std::tuple(e.type, e.creature, e.time_s, FromC(e.position_m), FromC(e.normal), e.yaw_rad,
                    e.platform, e.surface, e.leg, e.arm, e.impact_speed_mps, e.lands_in_s, e.target,
                    e.target_kind, e.reason, FromC(e.impulse_ns), e.slot, e.marker, e.guessed);
}

struct BothClips {
  FootfallClip own;
  std::shared_ptr<const Clip> served;
};

class LibraryAndService : public Library, public testing::WithParamInterface<Convention> {
 protected:
  Point At(double x, double y, double z) const {
    return FromCore(convention_, Root{{x, y, z}}).position_m;
  }
  Vec3 Along(float x, float y, float z) const { return At(x, y, z).cast<float>(); }

  CreatureInput& Input(CreatureId id) {
    if (inputs_.creatures.empty() || inputs_.creatures.back().id != id)
      inputs_.creatures.push_back({id});
    return inputs_.creatures.back();
  }

  void SpawnBoth(const Spawn& spawn, FootfallRig rig) {
    inputs_.spawns.push_back(spawn);
    const FootfallSpawn given = {sizeof given,    static_cast<FootfallBodyMode>(spawn.mode),
                                 spawn.id,        rig,
                                 ToC(spawn.root), spawn.scale};
    EXPECT_OK(footfall_world_spawn(world_, &given));
  }

  void AnswerBoth() {
    ASSERT_EQ(tick_.probe_count, std::ssize(result_.probes));
    for (int i = 0; i < tick_.probe_count; ++i) {
      inputs_.samples.push_back(
          FromCore(convention_, solid_->Cast(ToCore(convention_, result_.probes[i]))));
      FootfallSample sample = footfall_default_sample();
      EXPECT_OK(footfall_ground_cast(ground_, &tick_.probes[i], &sample));
      EXPECT_OK(footfall_world_add_samples(world_, &sample, 1));
    }
  }

  void ExpectSameOutputs() {
    ASSERT_EQ(HashOf(world_), result_.state_hash) << "at tick " << result_.tick;
    ASSERT_EQ(tick_.pose_count, std::ssize(result_.poses));
    for (int i = 0; const Pose& pose : result_.poses) {
      const FootfallPose& own = tick_.poses[i++];
      ASSERT_EQ(PoseOf(world_, pose.id), pose.joints);
      EXPECT_EQ(FromC(own.root.tilt).coeffs(), pose.root.tilt.coeffs());
      EXPECT_EQ(
          std::tuple(own.rig_id, FromC(own.root.position_m), own.root.yaw_rad, own.scale, own.gait,
                     own.planted_legs, own.missed_by_m, own.cut),
          std::tuple(pose.rig->id, pose.root.position_m, pose.root.yaw_rad, pose.scale,
                     static_cast<int>(pose.gait), pose.planted_legs, pose.missed_by_m, pose.cut));
    }
    ASSERT_EQ(tick_.event_count, std::ssize(result_.events));
    for (int i = 0; const Event& event : result_.events) {
      EXPECT_EQ(Fields(tick_.events[i++]), Fields(event));
      ++events_seen_[event.type];
    }
    ASSERT_EQ(tick_.control_count, std::ssize(result_.controls));
    for (int i = 0; const ControlResult& control : result_.controls)
      EXPECT_EQ(tick_.controls[i++].missed_by_m, control.missed_by_m);
    EXPECT_EQ(tick_.root_motion_count, std::ssize(result_.root_motions));
  }

  // Plays what has been said, and a third of a second after it.
  void Play(const char* what) {
    SCOPED_TRACE(what);
    for (int i = 0; i < 20 && !HasFatalFailure(); ++i) {
      const Root root = {At(0, result_.time_s / 10, result_.time_s), 0.2f};
      const FootfallRoot given = ToC(root);
      Input(kPlaced).root = root;
      EXPECT_OK(footfall_creature_set_root(world_, kPlaced, &given));
      ASSERT_THAT(stream_->Tick(std::exchange(inputs_, {}), result_), Succeeds());
      ASSERT_THAT(footfall_world_step(world_, kDtS, &tick_), IsOk());
      ExpectSameOutputs();
      AnswerBoth();
    }
  }

  void Steer();
  void RestAndLeap();
  void Cling();
  void CarryAndLook();
  void HoldAndStep();
  void PlayClips(const BothClips& acted, const BothClips& looped);
  void Ride();

  const Convention convention_ = GetParam();
  const Daemon daemon_;
  const Client client_{daemon_.address(), {.convention = convention_}};
  const Heightfield ramp_ = std::get<Heightfield>(FromCore(convention_, GroundPart(Ramp())));
  const std::unique_ptr<Ground> solid_ =
      BuildGround(std::vector{ToCore(convention_, GroundPart(ramp_))}).value();
  const FootfallGround ground_ = MakeGround(ramp_, convention_);
  const FootfallWorld world_ =
      MakeWorld({sizeof(FootfallWorldDef), static_cast<FootfallConvention>(convention_)});
  const Quat turn_ = Quat(0.9f, 0.1f, 0.3f, 0.2f).normalized();
  std::shared_ptr<const Rig> served_rig_;
  std::optional<TickStream> stream_;
  TickInputs inputs_;
  TickResult result_;
  FootfallTick tick_ = footfall_default_tick();
  std::map<EventType, int> events_seen_;
};

void LibraryAndService::Steer() {
  const float yaw_rad = 0.5f;
  const FootfallVec3 velocity = ToC(Along(0.5f, 0, 1));
  Input(kSteered).intent = {FromC(velocity), yaw_rad};
  EXPECT_OK(footfall_creature_set_intent(world_, kSteered, &velocity, &yaw_rad));
  Play("an intent");

  const FootfallVec3 linear = ToC(Along(9, 20, 0));
  const FootfallVec3 angular = ToC(Along(0, 1, 0.5f));
  Input(kSteered).impulse = {FromC(linear), FromC(angular)};
  EXPECT_OK(footfall_creature_add_impulse(world_, kSteered, &linear, &angular));
  Play("an impulse");

  Input(kPlaced).blows = {{"head", FromC(linear)}};
  EXPECT_OK(footfall_creature_add_blow(world_, kPlaced, "head", &linear));
  Play("a blow");

  const FootfallRoot root = {ToC(At(4, 0, 0)), 1};
  Input(kSteered).root = FromC(root);
  Input(kSteered).teleport = true;
  EXPECT_OK(footfall_creature_teleport(world_, kSteered, &root));
  Input(kPlaced).velocity_mps = FromC(velocity);
  EXPECT_OK(footfall_creature_set_velocity(world_, kPlaced, &velocity));
  Play("a teleport and a velocity");

  for (const bool airborne : {true, false}) {
    Input(kPlaced).airborne = airborne;
    EXPECT_OK(footfall_creature_set_airborne(world_, kPlaced, airborne));
    Play("a jump");
  }
}

void LibraryAndService::RestAndLeap() {
  const FootfallPoint food = ToC(At(-3, 0.1, 0.5));
  Input(kStepping).mouth_at = {FromC(food)};
  EXPECT_OK(footfall_creature_mouth_at(world_, kStepping, &food));
  Play("a mouth's target");
  Input(kStepping).mouth_at.emplace();
  EXPECT_OK(footfall_creature_mouth_at(world_, kStepping, nullptr));

  using enum Posture;
  for (const auto& [posture, own] :
       {std::pair(kCrouch, FOOTFALL_POSTURE_CROUCH), std::pair(kSit, FOOTFALL_POSTURE_SIT),
        std::pair(kLie, FOOTFALL_POSTURE_LIE), std::pair(kSleep, FOOTFALL_POSTURE_SLEEP),
        std::pair(kCollapse, FOOTFALL_POSTURE_COLLAPSE),
        std::pair(kStand, FOOTFALL_POSTURE_STAND)}) {
    Input(kStepping).posture = posture;
    EXPECT_OK(footfall_creature_set_posture(world_, kStepping, own));
    Play("a posture");
  }

  FootfallLeap leap = footfall_default_leap();
  leap.landing_m = ToC(At(6, 0.5, 5));
  Input(kSteered).leap = {FromC(leap.landing_m)};
  EXPECT_OK(footfall_creature_leap(world_, kSteered, &leap));
  leap.takes_off_in_s = 0.1f;
  leap.lands_in_s = 0.3f;
  Input(kPlaced).leap = {FromC(leap.landing_m), kNoPlatform, 0.1f, 0.3f};
  EXPECT_OK(footfall_creature_leap(world_, kPlaced, &leap));
  for (int i = 0; i < 4; ++i) Play("two leaps");
}

void LibraryAndService::Cling() {
  for (const bool clings : {true, false}) {
    Input(kSteered).clings = clings;
    EXPECT_OK(footfall_creature_set_clings(world_, kSteered, clings));
    const Root root = {At(8, 0.05, 0), clings ? 0.4f : 0.5f, kNoPlatform, turn_};
    const FootfallRoot given = ToC(root);
    Input(kTilted).root = root;
    EXPECT_OK(footfall_creature_set_root(world_, kTilted, &given));
    Play("clinging, and a tilted root");
    EXPECT_TRUE(result_.Find(kTilted)->root.tilted());
  }
}

void LibraryAndService::CarryAndLook() {
  const std::vector<float> lameness = {0, 0.5f};
  const FootfallStyle style = {
      sizeof style, FOOTFALL_GAIT_TROT, 0.8f, 1.2f, 2, 3, lameness.data(), 2};
  Input(kPlaced).style = {0.8f, 1.2f, 2, 3, Gait::kTrot, lameness};
  EXPECT_OK(footfall_creature_set_style(world_, kPlaced, &style));
  Input(kPlaced).hidden = true;
  EXPECT_OK(footfall_creature_set_hidden(world_, kPlaced, true));
  const FootfallStimulus stimulus = {sizeof stimulus, 4, 9, ToC(At(0.5, 1, 4)), 2, true};
  inputs_.stimuli = {{9, FromC(stimulus.position_m), 4, true, false, 2}};
  EXPECT_OK(footfall_world_add_stimulus(world_, &stimulus));
  Play("a style and a stimulus");

  Input(kPlaced).look_at = {FromC(stimulus.position_m)};
  EXPECT_OK(footfall_creature_look_at(world_, kPlaced, &stimulus.position_m));
  Input(kSteered).glide = Glide::kSledding;
  EXPECT_OK(footfall_creature_set_glide(world_, kSteered, FOOTFALL_GLIDE_SLEDDING));
  Input(kSteered).detail = DetailLevel::kLegs;
  EXPECT_OK(footfall_creature_set_detail(world_, kSteered, FOOTFALL_DETAIL_LEGS));
  Play("a look, a glide and a level of detail");
}

void LibraryAndService::HoldAndStep() {
  const auto movable = std::ranges::find_if(served_rig_->controls,
                                            [](const Control& c) { return c.moves && c.turns; });
  const FootfallControl control = {sizeof control,
                                   0.7f,
                                   movable->name.c_str(),
                                   ToC(At(0.1, 0.6, 3)),
                                   ToC(turn_),
                                   0.1f,
                                   true,
                                   true,
                                   true,
                                   true};
  const Channel& channel = served_rig_->channels.at(0);
  Input(kPlaced).channels = {{channel.name, channel.max}};
  EXPECT_OK(footfall_creature_set_channel(world_, kPlaced, channel.name.c_str(), &channel.max));
  Input(kPlaced).controls = {{movable->name, Space::kWorld, At(0.1, 0.6, 3), turn_, 0.7f, 0.1f}};
  EXPECT_OK(footfall_creature_set_control(world_, kPlaced, &control));
  const FootfallStep step = {sizeof step,  1, ToC(At(-3.1, 0, 0.3)),
                             {0, 0, 0, 1}, 0, Along(1, 0, 0).norm()};
  Input(kStepping).steps = {{1, FromC(step.position_m), Quat::Identity(), 0, step.speed_mps}};
  EXPECT_OK(footfall_creature_command_step(world_, kStepping, &step));
  Play("a channel, a control and a step");
  EXPECT_GT(tick_.control_count, 0);
}

void LibraryAndService::PlayClips(const BothClips& acted, const BothClips& looped) {
  const char* const head = "head";
  const FootfallAction action = {
      sizeof action, 2,    acted.own, {&head, nullptr, 1}, FOOTFALL_ENDING_HOLD, 1.5f, 0.8f, 0.1f,
      0.2f,          true, true};
  Input(kPlaced).actions = {
      {2, acted.served, 0.2f, 1.5f, 0.8f, Ending::kHold, {{head}}, true, false, 0.1f}};
  EXPECT_OK(footfall_creature_play(world_, kPlaced, &action));
  const float speed = Along(1, 0, 0).norm();
  const FootfallBase base = {sizeof base, 1, &looped.own, &speed, {nullptr, &head, 0, 1},
                             0.3f,        2, true,        false,  true};
  Input(kStepping).base = {{{looped.served, speed}}, false, 2, true, {{}, {head}}, 0.3f};
  EXPECT_OK(footfall_creature_set_base(world_, kStepping, &base));
  Play("an action and a base");

  std::vector<FootfallTransform> local(fox_.skeleton.size());
  EXPECT_OK(footfall_world_copy_pose(world_, kSteered, local.data(), fox_.skeleton.size()));
  const FootfallHandover handover = {sizeof handover, 0.1f, {&head, nullptr, 1}, true};
  Input(kPlaced).handovers = {{{{head}}, true, 0.1f}};
  Input(kPlaced).pose = result_.Find(kSteered)->joints;
  EXPECT_OK(footfall_creature_hand_over(world_, kPlaced, &handover));
  EXPECT_OK(footfall_creature_set_pose(world_, kPlaced, local.data(), fox_.skeleton.size()));
  Play("a handover");
}

void LibraryAndService::Ride() {
  const FootfallPlatform lift = {sizeof lift, 5, ToC(At(-3, 0, 0)), {0, 0, 0, 1}};
  inputs_.platforms = {{5, FromC(lift.position_m)}};
  EXPECT_OK(footfall_world_set_platform(world_, &lift));
  const FootfallRoot aboard = {{}, 0, 5};
  Input(kStepping).root = FromC(aboard);
  EXPECT_OK(footfall_world_set_roots(world_, &kStepping, &aboard, 1));
  Play("a platform");
  FootfallRoot located = {};
  EXPECT_OK(footfall_world_locate_root(world_, &aboard, &located));
  EXPECT_EQ(FromC(located.position_m), At(-3, 0, 0));
  FootfallPlatform found = footfall_default_platform();
  EXPECT_OK(footfall_world_get_platform(world_, 5, &found));
  EXPECT_EQ(FromC(found.position_m), At(-3, 0, 0));

  inputs_.removed_platforms = {5};
  EXPECT_OK(footfall_world_remove_platform(world_, 5));
  inputs_.despawns = {kSteered};
  EXPECT_OK(footfall_world_despawn(world_, kSteered));
  Play("leaving");
}

TEST_P(LibraryAndService, LibraryMatchesTheService) {
  ASSERT_THAT(client_.CreateWorld("w"), Succeeds());
  stream_ = client_.Drive("w", {.want_state_hash = true}).value();
  const Skeleton skeleton = FromCore(convention_, fox_.skeleton);
  const char* const reactive = R"({"stepping": {"mode": "STEPPING_MODE_REACTIVE"}})";
  served_rig_ = client_.RegisterRig(skeleton).value();
  const FootfallRig rig = MakeRig(skeleton, convention_);
  const auto served_stepper = client_.RegisterRig(skeleton, ReadSpecJson(reactive).value()).value();
  const FootfallRig stepper = MakeRig(skeleton, convention_, reactive);
  SpawnBoth({kPlaced, served_rig_}, rig);
  SpawnBoth({kSteered, served_rig_, {At(3, 0, 0), 0.3f}, 1.5f, BodyMode::kSteered}, rig);
  SpawnBoth({kStepping, served_stepper, {At(-3, 0, 0)}}, stepper);
  SpawnBoth({kTilted, served_rig_, {At(8, 0, 0), 0.3f, kNoPlatform, turn_}}, rig);
  Play("spawns");

  Steer();
  RestAndLeap();
  Cling();
  CarryAndLook();
  HoldAndStep();
  const ClipSource nod = Nodding("head");
  PlayClips({MakeClip(rig, nod), client_.RegisterClip(*served_rig_, nod).value()},
            {MakeClip(stepper, nod), client_.RegisterClip(*served_stepper, nod).value()});
  Ride();
  using enum EventType;
  for (const EventType type : {kLift, kPlant, kFall, kLand, kGaze, kMarker, kActionEnd}) {
    EXPECT_GT(events_seen_[type], 0) << static_cast<int>(type);
  }
}

INSTANTIATE_TEST_SUITE_P(EachConvention, LibraryAndService,
                         testing::Values(Convention::kGltf, Convention::kUnreal,
                                         Convention::kUnity));

}  // namespace
}  // namespace footfall::capi
