// footfall_predictor_*: a world whose steps a `Predictor` takes.
#include "core/prediction/predictor.h"

#include <map>

#include "core/capi/creature_state.h"
#include "core/capi/world.h"

namespace footfall::capi {
namespace {

class PredictedWorld final : public WorldObject {
 public:
  PredictedWorld(const FootfallPredictorDef& def, const RigObject& rig, const Clips& clips)
      : WorldObject(rig.convention),
        predictor_({.half_life_s = def.half_life_s, .cut_past_m = def.cut_past_m}),
        def_(def) {
    predictor_.Register({rig.core_rig, clips});
  }

  void SetGround(std::shared_ptr<const Ground> ground) override { ground_ = std::move(ground); }
  std::span<const Platform> platforms() const override { return last_.platforms; }
  absl::Status Copy(std::optional<CreatureId> id, FootfallTransform* local,
                    int32_t capacity) const override {
    return CopyPoses<Pose>(poses(), id, convention, local, capacity);
  }

  absl::Status Correct(const CreatureState& state) {
    const auto revise = [&](double end_s, TickInputs& played) {
      const auto revised = revised_roots_.lower_bound(end_s - played.dt_s / 2);
      if (revised == revised_roots_.end() || revised->first >= end_s + played.dt_s / 2) return;
      if (played.creatures.empty()) played.creatures.push_back({state.creature});
      played.creatures.front().root = revised->second;
    };
    FOOTFALL_RETURN_IF_ERROR(predictor_.Correct(state, revise));
    creature_ = state.creature;
    revised_roots_.clear();
    return absl::OkStatus();
  }

  absl::Status ReviseRoot(double time_s, const Root& root) {
    if (!std::isfinite(time_s)) return FieldError("time_s", "not finite");
    FOOTFALL_RETURN_IF_ERROR(CheckCount("root", revised_roots_.size() + 1, kMaxTicksAhead));
    revised_roots_[time_s] = ToCore(convention, root);
    return absl::OkStatus();
  }

 private:
  bool Has(CreatureId id) const override { return id == creature_; }
  std::span<const Pose> poses() const { return {&last_.shown, steps_ > 0 ? 1U : 0U}; }

  Sample Cast(const Probe& probe) {
    if (ground_) return ground_->Cast(probe);
    const FootfallProbe asked = ToC(FromCore(convention, probe));
    FootfallSample answer = footfall_default_sample();
    def_.cast(def_.context, &asked, &answer);
    const absl::StatusOr<Sample> sample = ReadSample(answer, convention);
    if (!sample.ok()) bad_cast_ = FieldError("cast", sample.status().message());
    return sample.value_or(Sample());
  }

  absl::Status Advance(TickInputs& given, FootfallTick& tick) override {
    if (!ground_ && def_.cast == nullptr) {
      return absl::FailedPreconditionError("world: a predictor needs a ground, or `cast`");
    }
    FOOTFALL_ASSIGN_OR_RETURN(
        const Prediction* predicted,
        predictor_.Tick(given, [this](const Probe& probe) { return Cast(probe); }));
    last_ = *predicted;
    if (!bad_cast_.ok()) last_.failures.push_back({creature_, std::exchange(bad_cast_, {})});
    tick.number = ++steps_;
    tick.time_s = last_.time_s;
    tick.probe_count = 0;
    lists_.SetPoses(poses(), tick);
    lists_.Set(last_.events, tick);
    lists_.Set(last_.controls, tick);
    lists_.Set(last_.root_motions, tick);
    lists_.Set(last_.failures, tick);
    return absl::OkStatus();
  }

  Predictor predictor_;
  const FootfallPredictorDef def_;
  CreatureId creature_ = 0;
  std::map<double, Root> revised_roots_;  // By time, for the next correction.
  std::shared_ptr<const Ground> ground_;
  Prediction last_;
  absl::Status bad_cast_;
  uint64_t steps_ = 0;
};

FootfallStatus WithPredictor(FootfallWorld handle, auto work) {
  return WithWorld(handle, [&](WorldObject& world) -> absl::Status {
    auto* const predicted = dynamic_cast<PredictedWorld*>(&world);
    return predicted ? work(*predicted)
                     : absl::FailedPreconditionError("predictor: is a plain world, or a follower");
  });
}

}  // namespace

extern "C" {

FootfallStatus footfall_predictor_create(const FootfallPredictorDef* def,
                                         FootfallWorld* predictor) {
  return Guard([&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("def", def, footfall_default_predictor_def()));
    FOOTFALL_RETURN_IF_ERROR(CheckOptions(
        PredictorOptions{.half_life_s = given.half_life_s, .cut_past_m = given.cut_past_m}));
    FOOTFALL_ASSIGN_OR_RETURN(const RigObject* rig, Find<RigObject>(given.rig));
    Clips clips = rig->clips;
    FOOTFALL_RETURN_IF_ERROR(FindClips(given.clips, given.clip_count, kMaxHandles, clips));
    return Create("predictor", std::make_unique<PredictedWorld>(given, *rig, clips), predictor);
  });
}

FootfallStatus footfall_predictor_correct(FootfallWorld predictor,
                                          const FootfallCreatureState* state) {
  return WithPredictor(predictor, [&](PredictedWorld& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const CreatureState read, ReadState(state, object.convention));
    return object.Correct(read);
  });
}

FootfallStatus footfall_predictor_revise_root(FootfallWorld predictor, double time_s,
                                              const FootfallRoot* root) {
  return WithPredictor(predictor, [&](PredictedWorld& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("root", root));
    return object.ReviseRoot(time_s, FromC(*root));
  });
}

}  // extern "C"
}  // namespace footfall::capi
