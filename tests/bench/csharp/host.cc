// Runs Bench.cs in this process, and times for it a tick in C and a bare World::Step.
// Usage: csharp_bench LIBHOSTFXR BENCH_DLL CREATURE_FILE
#include <dlfcn.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "core/capi/world.h"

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

}  // namespace

extern "C" {

double TimeTickInC(FootfallWorld world, double dt_s, const uint64_t* ids, const FootfallRoot* roots,
                   int32_t count, const FootfallSample* samples, int32_t sample_count,
                   FootfallTransform* local, int32_t capacity) {
  return Nanoseconds([&] {
    FootfallTick tick = footfall_default_tick();
    Require(footfall_world_set_roots(world, ids, roots, count));
    Require(footfall_world_add_samples(world, samples, sample_count));
    Require(footfall_world_step(world, dt_s, &tick));
    Require(footfall_world_copy_poses(world, local, capacity));
  });
}

// On the inputs that wait in the world.
double TimeWorldStep(FootfallWorld world, double dt_s) {
  double ns = 0;
  Require(WithSimulated(world, [&](SimulatedWorld& object) {
    absl::Status status;
    object.inputs.tick().dt_s = dt_s;
    GroundedWorld& grounded = object.grounded;
    ns = Nanoseconds([&] { status = grounded.world.Step(object.inputs.tick(), grounded.outputs); });
    object.inputs.Clear();
    return status;
  }));
  return ns;
}

}  // extern "C"
}  // namespace footfall::capi

int main(int argc, const char** argv) {
  void* const runtime = argc == 4 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (runtime == nullptr) return std::fputs("run tests/bench/csharp/run\n", stderr), EXIT_FAILURE;
  const auto initialize = reinterpret_cast<int (*)(int, const char**, void*, void**)>(
      dlsym(runtime, "hostfxr_initialize_for_dotnet_command_line"));
  const auto run = reinterpret_cast<int (*)(void*)>(dlsym(runtime, "hostfxr_run_app"));
  void* context = nullptr;
  return initialize(argc - 2, argv + 2, nullptr, &context) == 0 ? run(context) : EXIT_FAILURE;
}
