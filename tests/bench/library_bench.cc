// Times a tick through the C library, with its inputs and all its poses copied, against World::Step
// alone. Two worlds play the scene of `footfall bench`, and take turns.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "client/assets/model.h"
#include "client/cli/scene/crowd.h"
#include "core/capi/assets.h"
#include "core/local/grounded_world.h"

namespace footfall::capi {
namespace {

void Require(FootfallStatus status) {
  if (status == FOOTFALL_OK) return;
  std::fprintf(stderr, "%s\n", footfall_last_error());
  std::exit(EXIT_FAILURE);
}

double Nanoseconds(auto work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

class LibraryWorld {
 public:
  explicit LibraryWorld(const std::shared_ptr<const Rig>& rig) {
    Require(Guard([&] {
      return Create("rig", std::make_unique<RigObject>(rig, Convention::kGltf, Clips()), &rig_);
    }));
    Require(footfall_world_create(nullptr, &world_));
  }

  // Lays the inputs out as a game in C would have them.
  void Prepare(const TickInputs& inputs) {
    for (const Spawn& spawn : inputs.spawns) {
      const FootfallSpawn given = {sizeof given, FOOTFALL_BODY_PLACED, spawn.id,
                                   rig_,         ToC(spawn.root),      spawn.scale};
      Require(footfall_world_spawn(world_, &given));
      local_.resize(local_.size() + spawn.rig->skeleton.size());
    }
    ids_.clear(), roots_.clear(), samples_.clear(), stimuli_.clear();
    for (const CreatureInput& input : inputs.creatures) {
      ids_.push_back(input.id);
      roots_.push_back(ToC(input.root.value_or(Root())));
    }
    for (const Sample& s : inputs.samples) {
      samples_.push_back({sizeof(FootfallSample), static_cast<FootfallContact>(s.contact),
                          s.creature, s.probe, ToC(s.point_m), ToC(s.normal), s.surface});
    }
    for (const Stimulus& s : inputs.stimuli) {
      stimuli_.push_back({sizeof(FootfallStimulus), s.kind, s.id, ToC(s.position_m),
                          s.lifetime_s.value_or(0), s.living});
    }
  }

  void Tick(double dt_s) {
    Require(footfall_world_set_roots(world_, ids_.data(), roots_.data(),
                                     static_cast<int32_t>(ids_.size())));
    Require(
        footfall_world_add_samples(world_, samples_.data(), static_cast<int32_t>(samples_.size())));
    for (const FootfallStimulus& stimulus : stimuli_)
      Require(footfall_world_add_stimulus(world_, &stimulus));
    Require(footfall_world_step(world_, dt_s, &tick_));
    Require(footfall_world_copy_poses(world_, local_.data(), static_cast<int32_t>(local_.size())));
  }

  uint64_t Hash() const {
    uint64_t hash = 0;
    Require(footfall_world_hash(world_, &hash));
    return hash;
  }

 private:
  FootfallRig rig_ = nullptr;
  FootfallWorld world_ = nullptr;
  FootfallTick tick_ = footfall_default_tick();
  std::vector<uint64_t> ids_;
  std::vector<FootfallRoot> roots_;
  std::vector<FootfallSample> samples_;
  std::vector<FootfallStimulus> stimuli_;
  std::vector<FootfallTransform> local_;
};

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

bool Compare(const std::shared_ptr<const Rig>& rig, int creatures) {
  Crowd crowd(rig, creatures);
  const std::unique_ptr<Ground> ground = BuildGround(crowd.Terrain()).value();
  World world;
  LibraryWorld library(rig);
  TickInputs inputs;
  TickOutputs outputs;
  std::vector<double> steps_ns;
  std::vector<double> ratios;
  for (int tick = 0; tick < std::max(200, 50'000 / creatures); ++tick) {
    crowd.NextTick(inputs);
    library.Prepare(inputs);
    double library_ns = 0;
    const auto time_library = [&] { library_ns = Nanoseconds([&] { library.Tick(inputs.dt_s); }); };
    // The second finds its branches predicted, so each goes first in turn.
    if (tick % 2 == 0) time_library();
    steps_ns.push_back(Nanoseconds([&] { world.Step(inputs, outputs).IgnoreError(); }));
    if (tick % 2 == 1) time_library();
    ratios.push_back(library_ns);
    CastOnGround(*ground, outputs.probes, inputs.samples);
  }
  for (size_t i = 0; i + 1 < ratios.size(); i += 2) {
    ratios[i] = ratios[i + 1] = (ratios[i] + ratios[i + 1]) / (steps_ns[i] + steps_ns[i + 1]);
  }
  std::printf("%5d creatures: World::Step takes %.0f ns each, and the C library %.3f times that\n",
              creatures, Median(steps_ns) / creatures, Median(ratios));
  return library.Hash() == world.StateHash();
}

}  // namespace
}  // namespace footfall::capi

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark may end on one.
int main(int argc, char** argv) {
  using namespace footfall;  // NOLINT(google-build-using-namespace)
  const Model model = LoadModel(argc > 1 ? argv[1] : "quadruped").value();
  const auto rig = std::make_shared<const Rig>(BuildRig(model.skeleton, {}).value());
  for (const int creatures : {1, 100, 4096}) {
    if (!capi::Compare(rig, creatures))
      return std::fputs("the two worlds differ\n", stderr), EXIT_FAILURE;
  }
}
