// Runs the reference pass at each instruction set, checks its poses against the yardstick's, and
// reports how many times faster it is.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/world/instruction_set.h"
#include "tests/bench/reference_block.h"

#define FOOTFALL_DECLARE_REFERENCE(target)        \
  namespace footfall::N_##target {                \
    void SolveReference(reference::Block& block); \
  }
FOOTFALL_DECLARE_REFERENCE(AVX3)
FOOTFALL_DECLARE_REFERENCE(AVX2)
FOOTFALL_DECLARE_REFERENCE(SSE4)
FOOTFALL_DECLARE_REFERENCE(NEON)
FOOTFALL_DECLARE_REFERENCE(SCALAR)

namespace footfall::reference {
namespace {

// A straight leg's knee moves by the root of the rounding error.
constexpr float kMaxErrorM = 0.5e-3f;
constexpr float kMaxErrorDeg = 0.2f;

using Solver = void (*)(Block&);

const std::map<std::string_view, Solver> kSolvers = {
#if defined(__x86_64__)
    {"AVX-512", N_AVX3::SolveReference},
    {"AVX2", N_AVX2::SolveReference},
    {"SSE4", N_SSE4::SolveReference},
#elif defined(__aarch64__)
    {"NEON", N_NEON::SolveReference},
#endif
    {"scalar", N_SCALAR::SolveReference}};

struct Yardstick {
  double seconds = 0;
  std::vector<Solved> joints = std::vector<Solved>(kCreatures * kJoints);
};

std::optional<Yardstick> RunYardstick() {
  FILE* output = popen("'" FOOTFALL_YARDSTICK "'", "r");
  if (output == nullptr) return std::nullopt;
  Yardstick result;
  const bool whole = std::fread(&result.seconds, sizeof(double), 1, output) == 1 &&
                     std::fread(result.joints.data(), sizeof(Solved), result.joints.size(),
                                output) == result.joints.size();
  return pclose(output) == 0 && whole ? std::optional(result) : std::nullopt;
}

std::vector<Block> MakeBlocks() {
  std::vector<Block> blocks(kCreatures / kRowWidth);
  const std::vector<Problem> problems = MakeProblems();
  for (int i = 0; i < kCreatures; ++i) {
    Block& block = blocks[i / kRowWidth];
    const int lane = i % kRowWidth;
    for (int joint = 0; joint < kJoints; ++joint) {
      block.local[joint].rotation.Set(lane, problems[i].rotations[joint]);
      block.local[joint].position.Set(lane, kOffsets[joint]);
    }
    for (int leg = 0; leg < kLegs; ++leg) {
      block.feet[leg].Set(lane, problems[i].feet[leg]);
      block.normals[leg].Set(lane, problems[i].normals[leg]);
    }
    block.look.Set(lane, problems[i].look);
  }
  return blocks;
}

bool GivesTheSamePoses(const std::string& name, Solver solve, const Yardstick& yardstick) {
  std::vector<Block> blocks = MakeBlocks();
  std::ranges::for_each(blocks, solve);
  float worst_m = 0;
  float worst_deg = 0;
  bool same = true;
  for (int i = 0; i < kCreatures * kJoints; ++i) {
    const int creature = i / kJoints;
    const FrameRows& rows = blocks[creature / kRowWidth].model[i % kJoints];
    const Float3 p = rows.position.Get(creature % kRowWidth);
    const Float4 q = rows.rotation.Get(creature % kRowWidth);
    const auto& [r, t] = yardstick.joints[i];
    const float metres = std::hypot(p.x - t.x, p.y - t.y, p.z - t.z);
    const float degrees =
        114.6f * std::hypot(std::hypot(q.x - r.x, q.y - r.y), q.z - r.z, q.w - r.w);
    same &= metres < kMaxErrorM && degrees < kMaxErrorDeg;
    worst_m = std::max(worst_m, metres);
    worst_deg = std::max(worst_deg, degrees);
  }
  std::printf("%-8s %s: within %.3f mm and %.3f degrees\n", name.c_str(),
              same ? "same poses" : "OTHER POSES", 1000 * worst_m, worst_deg);
  return same;
}

void Measure(benchmark::State& state, Solver solve, double yardstick_s) {
  std::vector<Block> blocks = MakeBlocks();
  const std::clock_t start = std::clock();
  while (state.KeepRunning()) {
    std::ranges::for_each(blocks, solve);
    benchmark::ClobberMemory();
  }
  const double pass_s =
      static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / state.iterations();
  state.counters["ns_per_creature"] = pass_s * 1e9 / kCreatures;
  state.counters["times_faster"] = yardstick_s / pass_s;
}

int Run() {
  const std::optional<Yardstick> yardstick = RunYardstick();
  if (!yardstick) {
    std::fputs("could not run " FOOTFALL_YARDSTICK "\n", stderr);
    return 1;
  }
  std::printf("yardstick: %.0f ns per creature\n", yardstick->seconds * 1e9 / kCreatures);
  for (const InstructionSet& set : SupportedInstructionSets()) {
    const std::string name(set.name);
    if (!GivesTheSamePoses(name, kSolvers.at(name), *yardstick)) return 1;
    benchmark::RegisterBenchmark(name.c_str(), Measure, kSolvers.at(name), yardstick->seconds)
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}

}  // namespace
}  // namespace footfall::reference

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  return benchmark::ReportUnrecognizedArguments(argc, argv) ? 2 : footfall::reference::Run();
}
