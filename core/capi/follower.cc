// footfall_follower_*: a world whose steps a `Follower` takes.
#include "core/replication/follower.h"

#include "core/capi/creature_state.h"
#include "core/capi/world.h"

namespace footfall::capi {
namespace {

class FollowedWorld final : public WorldObject {
 public:
  FollowedWorld(const FootfallFollowerDef& def, Convention its_convention)
      : WorldObject(its_convention), follower({.delay_s = def.delay_s}), def_(def) {}

  void SetGround(std::shared_ptr<const Ground> /*ground*/) override {}
  std::span<const Platform> platforms() const override { return follower.platforms(); }
  absl::Status Copy(std::optional<CreatureId> id, FootfallTransform* local,
                    int32_t capacity) const override {
    return CopyPoses<CreaturePose>(follower.outputs().poses, id, convention, local, capacity);
  }

  Follower follower;

  // What the caller was last given pointers into.
  std::string reply;
  OutputList<FootfallProbe> state_probes;

 private:
  bool Has(CreatureId /*id*/) const override { return false; }

  absl::Status Advance(TickInputs& given, FootfallTick& tick) override {
    FOOTFALL_RETURN_IF_ERROR(
        follower.Step(given.dt_s, [this](int count, absl::FunctionRef<void(int)> work) {
          RunOnJobs(def_.parallel_for, def_.context, count, work);
        }));
    const TickOutputs& outputs = follower.outputs();
    std::vector<Failure> failures = outputs.failures;
    if (!given.spawns.empty() || !given.creatures.empty() || !given.platforms.empty() ||
        !given.samples.empty() || !given.stimuli.empty()) {
      failures.push_back(
          {0, absl::FailedPreconditionError("world: is a follower, which takes no inputs")});
    }
    tick.number = outputs.tick;
    tick.time_s = outputs.time_s;
    lists_.SetPoses(outputs.poses, tick);
    lists_.Set(outputs.events, tick);
    lists_.Set(outputs.probes, tick);
    lists_.Set(outputs.controls, tick);
    lists_.Set(outputs.root_motions, tick);
    lists_.Set(failures, tick);
    return absl::OkStatus();
  }

  const FootfallFollowerDef def_;
};

FootfallStatus WithFollower(FootfallWorld handle,
                            absl::FunctionRef<absl::Status(FollowedWorld&)> work) {
  return WithWorld(handle, [&](WorldObject& world) -> absl::Status {
    auto* const followed = dynamic_cast<FollowedWorld*>(&world);
    return followed ? work(*followed)
                    : absl::FailedPreconditionError("follower: is another kind of world");
  });
}

}  // namespace

extern "C" {

FootfallStatus footfall_follower_create(const FootfallFollowerDef* def, FootfallWorld* follower) {
  return Guard([&] {
    const FootfallFollowerDef defaults = footfall_default_follower_def();
    FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("def", def ? def : &defaults, defaults));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ReadConvention(given.convention));
    FOOTFALL_RETURN_IF_ERROR(CheckOptions(FollowerOptions{.delay_s = given.delay_s}));
    return Create("follower", std::make_unique<FollowedWorld>(given, convention), follower);
  });
}

FootfallStatus footfall_follower_add_rig(FootfallWorld follower, FootfallRig rig,
                                         const FootfallClip* clips, int32_t clip_count) {
  return WithFollower(follower, [&](FollowedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const RigObject* found, Find<RigObject>(rig));
    Clips all = found->clips;
    FOOTFALL_RETURN_IF_ERROR(FindClips(clips, clip_count, kMaxHandles, all));
    object.follower.Register({found->core_rig, all});
    return absl::OkStatus();
  });
}

FootfallStatus footfall_follower_add_asset(FootfallWorld follower, const void* bytes,
                                           size_t byte_count, FootfallRig* rig) {
  return WithFollower(follower, [&](FollowedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view asset, ReadBytes("bytes", bytes, byte_count));
    FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets built, object.follower.RegisterAsset(asset));
    if (rig == nullptr) return absl::OkStatus();
    return Create("rig", std::make_unique<RigObject>(built.rig, object.convention, built.clips),
                  rig);
  });
}

FootfallStatus footfall_follower_receive(FootfallWorld follower, const void* bytes,
                                         size_t byte_count) {
  return WithFollower(follower, [&](FollowedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view packet, ReadBytes("bytes", bytes, byte_count));
    return object.follower.Receive(packet);
  });
}

FootfallStatus footfall_follower_acknowledge(FootfallWorld follower, FootfallBytes* reply) {
  return WithFollower(follower, [&](FollowedWorld& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("reply", reply));
    object.reply = object.follower.Acknowledge();
    *reply = {object.reply.data(), object.reply.size()};
    return absl::OkStatus();
  });
}

FootfallStatus footfall_follower_reset(FootfallWorld follower) {
  return WithFollower(follower, [](FollowedWorld& object) {
    object.follower.Reset();
    return absl::OkStatus();
  });
}

FootfallStatus footfall_follower_get_state(FootfallWorld follower, FootfallCreatureState* state) {
  return WithFollower(follower, [&](FollowedWorld& object) {
    static const CreatureState kNone;
    const std::span<const CreatureState> states = object.follower.states();
    return WriteState(states.empty() ? kNone : states.front(), object.convention,
                      object.state_probes, state);
  });
}

}  // extern "C"
}  // namespace footfall::capi
