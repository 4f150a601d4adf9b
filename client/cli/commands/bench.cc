// footfall bench: what the whole tick costs, without the network.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/assets/model.h"
#include "client/cli/bench/bench_clock.h"
#include "client/cli/commands/commands.h"
#include "client/cli/scene/crowd.h"
#include "client/cli/scene/rig_variants.h"
#include "client/cli/terminal.h"
#include "core/codec/encoder.h"
#include "core/local/grounded_world.h"
#include "core/status_macros.h"
#include "server/thread_pool.h"

namespace footfall {
namespace {

// Long enough for every creature to be in its stride, and for every buffer to have grown.
constexpr int kWarmUpTicks = 120;
constexpr int kMaxBenchTicks = 10'000'000;

// Stages are timed in extra ticks among the others, so that their clock is not in the headline.
constexpr int kTicksPerStagedTick = 4;

struct BenchFlags {
  int creatures = 1024;
  int ticks = 600;
  int threads = 1;
  int rigs = 1;
  double respawn = 0;
  std::string instruction_set;
  DetailLevel detail = DetailLevel::kFull;
  bool physical = false;
  bool json = false;
};

struct BenchTotals {
  using Nanoseconds = std::chrono::duration<double, std::nano>;
  Nanoseconds step{};
  Nanoseconds ground{};
  Nanoseconds output{};
  size_t probes = 0;
  size_t footfalls = 0;
};

// The crowd in a world of its own, with the clock on everything but the making of inputs.
class TimedCrowd {
 public:
  TimedCrowd(Crowd crowd, std::unique_ptr<Ground> ground, const InstructionSet& lanes, int threads)
      : crowd_(std::move(crowd)),
        ground_(std::move(ground)),
        world_(lanes),
        encoder_(lanes),
        threads_(threads) {}

  // With their detail, so that nothing has to ease.
  absl::Status Spawn(DetailLevel detail) {
    crowd_.NextTick(inputs_);
    for (const auto& spawn : inputs_.spawns) {
      inputs_.creatures.push_back({.id = spawn.id, .detail = detail});
    }
    FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_));
    CastOnGround(*ground_, outputs_.probes, inputs_.samples, threads_);
    return FirstFailure();
  }

  absl::Status Respawn(double share, DetailLevel detail) {
    crowd_.Observe(outputs_.poses);
    crowd_.Respawn(share);
    return Spawn(detail);
  }

  absl::Status Tick(BenchTotals& totals) {
    using Clock = std::chrono::steady_clock;
    crowd_.Observe(outputs_.poses);
    crowd_.NextTick(inputs_);
    const Clock::time_point start = Clock::now();
    FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_));
    const Clock::time_point stepped = Clock::now();
    CastOnGround(*ground_, outputs_.probes, inputs_.samples, threads_);
    const Clock::time_point answered = Clock::now();
    encoder_.Encode(outputs_.poses, threads_);
    totals.output += Clock::now() - answered;
    totals.ground += answered - stepped;
    totals.step += stepped - start;
    totals.probes += outputs_.probes.size();
    totals.footfalls += std::ranges::count(outputs_.events, EventType::kPlant, &Event::type);
    return FirstFailure();
  }

  absl::Status Tick(BenchClock& clock) {
    const auto timed = [&](BenchClock::ExtraStage extra_stage) {
      return [&, extra_stage](int count, absl::FunctionRef<void(int)> work) {
        clock.Run(extra_stage, threads_, count, work);
      };
    };
    crowd_.Observe(outputs_.poses);
    crowd_.NextTick(inputs_);
    FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_, clock));
    CastOnGround(*ground_, outputs_.probes, inputs_.samples,
                 timed(BenchClock::ExtraStage::kProbesAnswered));
    encoder_.Encode(outputs_.poses, timed(BenchClock::ExtraStage::kEncoding));
    return FirstFailure();
  }

  const World& world() const { return world_; }

 private:
  absl::Status FirstFailure() const {
    return outputs_.failures.empty() ? absl::OkStatus() : outputs_.failures.front().status;
  }

  Crowd crowd_;
  std::unique_ptr<Ground> ground_;
  World world_;
  PoseEncoder encoder_;
  ThreadPool threads_;
  TickInputs inputs_;
  TickOutputs outputs_;
};

std::map<std::string, DetailLevel> DetailsByName() {
  return {
      {"full", DetailLevel::kFull}, {"legs", DetailLevel::kLegs}, {"steps", DetailLevel::kSteps}};
}

std::string DescribeStages(const BenchFlags& flags, const BenchClock& clock) {
  const int staged_ticks = (flags.ticks + kTicksPerStagedTick - 1) / kTicksPerStagedTick;
  const auto stages = clock.Totals();
  double all_ns = 0;
  for (const auto& [name, total_ns] : stages) all_ns += total_ns;
  std::vector<std::string> parts;
  for (const auto& [name, total_ns] : stages) {
    const double ns = total_ns / staged_ticks / flags.creatures;
    parts.push_back(
        flags.json ? absl::StrFormat(R"("%s": %.1f)", name, ns)
                   : absl::StrFormat("%10.0f ns %3.0f%%  %s\n", ns, 100 * total_ns / all_ns, name));
  }
  return absl::StrJoin(parts, flags.json ? ", " : "");
}

void PrintBench(const BenchFlags& flags, const std::string& instruction_set,
                const BenchTotals& totals, const BenchClock& clock, const World& world) {
  const double creature_ticks = static_cast<double>(flags.creatures) * flags.ticks;
  const auto each = [&](auto total) { return static_cast<double>(total) / creature_ticks; };
  const double ns = each((totals.step + totals.ground + totals.output).count());

  constexpr char kJson[] =
      R"({"creatures": %d, "rigs": %d, "ticks": %d, "threads": %d, "instruction_set": "%s", )"
      R"("ns_per_creature": %.1f, "step_ns": %.1f, "ground_ns": %.1f, "output_ns": %.1f, )"
      R"("ms_per_tick": %.4f, "bytes_per_creature": %d, "probes_per_creature_per_tick": %.3f, )"
      R"("steps_per_creature_per_second": %.2f, "stage_ns": {%s}})"
      "\n";
  constexpr char kWords[] =
      "%d creatures, %d rig(s), %d ticks, %d thread(s), %s\n"
      "%10.0f ns per creature (step %.0f, probes answered %.0f, poses encoded %.0f)\n"
      "%10.3f ms per tick\n"
      "%10d bytes per creature\n"
      "%10.2f probes per creature per tick\n"
      "%10.2f steps per creature per second\n"
      "\nEach stage, per creature, summed over the threads:\n%s";
  using Format =
      absl::ParsedFormat<'d', 'd', 'd', 'd', 's', 'f', 'f', 'f', 'f', 'f', 'd', 'f', 'f', 's'>;
  std::cout << absl::StrFormat(
      flags.json ? Format(kJson) : Format(kWords), flags.creatures, world.rigs().size(),
      flags.ticks, flags.threads, instruction_set, ns, each(totals.step.count()),
      each(totals.ground.count()), each(totals.output.count()), ns * flags.creatures / 1e6,
      world.state_bytes() / flags.creatures, each(totals.probes),
      each(totals.footfalls) * Crowd::kRateHz, DescribeStages(flags, clock));
}

absl::Status RunBench(const BenchFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const InstructionSet* lanes,
                            FindInstructionSet("--instruction-set", flags.instruction_set));
  FOOTFALL_ASSIGN_OR_RETURN(const Model model, LoadModel("quadruped"));
  FOOTFALL_ASSIGN_OR_RETURN(auto rigs, BuildVariants(model.skeleton, flags.rigs));
  Crowd crowd(std::move(rigs), flags.creatures,
              flags.physical ? BodyMode::kSteered : BodyMode::kPlaced);
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Ground> ground, BuildGround(crowd.Terrain()));
  TimedCrowd scene(std::move(crowd), std::move(ground), *lanes, flags.threads);
  FOOTFALL_RETURN_IF_ERROR(scene.Spawn(flags.detail));
  if (flags.respawn > 0) FOOTFALL_RETURN_IF_ERROR(scene.Respawn(flags.respawn, flags.detail));

  BenchTotals totals;
  BenchClock clock;
  {
    Progress progress("ticks", kWarmUpTicks + flags.ticks);
    for (int tick = 0; tick < kWarmUpTicks + flags.ticks; ++tick) {
      if (tick == kWarmUpTicks) totals = {};
      FOOTFALL_RETURN_IF_ERROR(scene.Tick(totals));
      if (tick >= kWarmUpTicks && (tick - kWarmUpTicks) % kTicksPerStagedTick == 0) {
        FOOTFALL_RETURN_IF_ERROR(scene.Tick(clock));
      }
      progress.Update(tick + 1);
    }
  }
  PrintBench(flags, std::string(lanes->name), totals, clock, scene.world());
  return absl::OkStatus();
}

}  // namespace

Subcommand BenchCommand(CLI::App& app) {
  const auto flags = std::make_shared<BenchFlags>();
  CLI::App* command = app.add_subcommand("bench", "Time the whole tick, without the network");
  const auto add_count = [&](const char* name, int& count, int most, const char* help) {
    command->add_option(name, count, help)->check(Within(1, most))->capture_default_str();
  };
  add_count("--creatures", flags->creatures, kMaxCreatures, "Quadrupeds that walk over hills");
  add_count("--ticks", flags->ticks, kMaxBenchTicks, "Ticks to time, at 60 Hz");
  add_count("--threads", flags->threads, kMaxThreads, "Threads that share each tick");
  add_count("--rigs", flags->rigs, kMaxVariants, "Rigs of the quadruped, in different proportions");
  command
      ->add_option("--respawn", flags->respawn,
                   "The share of the creatures to replace first, each with a rig picked at random")
      ->type_name("SHARE")
      ->check(Within(0.0, 1.0))
      ->capture_default_str();
  command
      ->add_option("--instruction-set", flags->instruction_set,
                   "In place of the widest, as in AVX2")
      ->type_name("NAME");
  command
      ->add_option_function<std::string>(
          "--detail",
          [flags](const std::string& name) { flags->detail = DetailsByName().at(name); },
          "How much of each is solved")
      ->check(CLI::IsMember(DetailsByName()))
      ->default_str("full");
  command->add_flag("--steered", flags->physical, "Steer them, so that they push each other");
  command->add_flag("--json", flags->json, "Print the figures as JSON");
  return {command, [flags] { return RunBench(*flags); }};
}

}  // namespace footfall
