// footfall bench: what the whole tick costs, without the network.
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/assets/creatures/creatures.h"
#include "client/cli/bench/bench_models.h"
#include "client/cli/bench/timed_crowd.h"
#include "client/cli/commands/commands.h"
#include "client/cli/scene/rig_variants.h"
#include "client/cli/terminal.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Long enough for every creature to be in its stride, and for every buffer to have grown.
constexpr int kWarmUpTicks = 120;
constexpr int kMaxBenchTicks = 10'000'000;

// Stages are timed in extra ticks among the others, so that their clock is not in the headline.
constexpr int kTicksPerStagedTick = 4;

struct BenchFlags {
  BenchSceneOptions scene;
  int ticks = 600;
  int threads = 1;
  double respawn = 0;
  std::string instruction_set;
  bool packets = false;
  double lost_share = 0;
  bool json = false;
};

std::string DescribeStages(const BenchFlags& flags, const BenchClock& clock) {
  const int staged_ticks = (flags.ticks + kTicksPerStagedTick - 1) / kTicksPerStagedTick;
  const auto stages = clock.Totals();
  double all_ns = 0;
  for (const auto& [name, total_ns] : stages) all_ns += total_ns;
  std::vector<std::string> parts;
  for (const auto& [name, total_ns] : stages) {
    const double ns = total_ns / staged_ticks / flags.scene.creatures;
    parts.push_back(
        flags.json ? absl::StrFormat(R"("%s": %.1f)", name, ns)
                   : absl::StrFormat("%10.0f ns %3.0f%%  %s\n", ns, 100 * total_ns / all_ns, name));
  }
  return absl::StrJoin(parts, flags.json ? ", " : "");
}

void PrintBench(const BenchFlags& flags, const std::string& instruction_set,
                const BenchTotals& totals, const BenchClock& clock, const World& world) {
  const double creature_ticks = static_cast<double>(flags.scene.creatures) * flags.ticks;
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
      flags.json ? Format(kJson) : Format(kWords), flags.scene.creatures, world.rigs().size(),
      flags.ticks, flags.threads, instruction_set, ns, each(totals.step.count()),
      each(totals.ground.count()), each(totals.output.count()), ns * flags.scene.creatures / 1e6,
      world.state_bytes() / flags.scene.creatures, each(totals.probes),
      each(totals.footfalls) * Crowd::kRateHz, DescribeStages(flags, clock));
}

absl::Status BenchPackets(const BenchFlags& flags, TimedCrowd& crowd) {
  BenchTotals world;
  TimedViewer viewer(crowd.world(), flags.lost_share);
  for (int tick = 0; tick < kWarmUpTicks + flags.ticks; ++tick) {
    if (tick == kWarmUpTicks) world = {}, viewer.totals = {};
    FOOTFALL_RETURN_IF_ERROR(crowd.Tick(world));
    FOOTFALL_RETURN_IF_ERROR(crowd.Show(viewer));
  }
  constexpr char kJson[] =
      R"({"creatures": %d, "bytes_per_creature_per_frame": %.2f, "mbit_per_s": %.3f, )"
      R"("step_ns": %.1f, "follower_ns": %.1f, "encoder_ns": %.1f, "replicator_ns": %.1f})"
      "\n";
  constexpr char kWords[] =
      "%d creatures in view\n"
      "%10.2f bytes per creature per frame, at 30 Hz\n"
      "%10.3f Mbit/s, both ways\n"
      "\nPer creature per tick:\n"
      "%10.0f ns in the world's step\n"
      "%10.0f ns in the follower\n"
      "%10.0f ns to encode, once for all viewers\n"
      "%10.0f ns in each viewer's replicator\n";
  using Format = absl::ParsedFormat<'d', 'f', 'f', 'f', 'f', 'f', 'f'>;
  const double creature_ticks = static_cast<double>(flags.scene.creatures) * flags.ticks;
  const TimedViewer::Totals& totals = viewer.totals;
  const double bytes_per_s = static_cast<double>(totals.bytes) * Crowd::kRateHz / flags.ticks;
  std::cout << absl::StrFormat(
      flags.json ? Format(kJson) : Format(kWords), flags.scene.creatures,
      bytes_per_s / 30 / flags.scene.creatures, 8e-6 * bytes_per_s,
      world.step.count() / creature_ticks, totals.following.count() / creature_ticks,
      totals.encoding.count() / creature_ticks, totals.writing.count() / creature_ticks);
  return absl::OkStatus();
}

absl::Status RunBench(const BenchFlags& flags) {
  FOOTFALL_ASSIGN_OR_RETURN(const InstructionSet* lanes,
                            FindInstructionSet("--instruction-set", flags.instruction_set));
  FOOTFALL_ASSIGN_OR_RETURN(BenchScene scene, MakeBenchScene(flags.scene));
  TimedCrowd crowd(std::move(scene), *lanes, flags.threads);
  FOOTFALL_RETURN_IF_ERROR(crowd.Spawn());
  if (flags.respawn > 0) FOOTFALL_RETURN_IF_ERROR(crowd.Respawn(flags.respawn));
  if (flags.packets) return BenchPackets(flags, crowd);

  BenchTotals totals;
  BenchClock clock;
  {
    Progress progress("ticks", kWarmUpTicks + flags.ticks);
    for (int tick = 0; tick < kWarmUpTicks + flags.ticks; ++tick) {
      if (tick == kWarmUpTicks) totals = {};
      FOOTFALL_RETURN_IF_ERROR(crowd.Tick(totals));
      if (tick >= kWarmUpTicks && (tick - kWarmUpTicks) % kTicksPerStagedTick == 0) {
        FOOTFALL_RETURN_IF_ERROR(crowd.Tick(clock));
      }
      progress.Update(tick + 1);
    }
  }
  PrintBench(flags, std::string(lanes->name), totals, clock, crowd.world());
  return absl::OkStatus();
}

// The first choice is the default.
template <typename Choice>
void AddChoiceFlag(CLI::App& command, const char* name, Choice& choice,
                   const std::vector<std::pair<std::string, Choice>>& choices, const char* help) {
  const std::map<std::string, Choice> by_name(choices.begin(), choices.end());
  const auto choose = [&choice, by_name](const std::string& given) { choice = by_name.at(given); };
  command.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(by_name))
      ->default_str(choices.front().first);
}

void AddBenchSceneFlags(CLI::App& command, BenchSceneOptions& scene) {
  const std::string models = absl::StrCat(
      "A model file, or one of: ", absl::StrJoin(BuiltinModelNames(), " ", absl::StreamFormatter()),
      " ", kFingeredBiped);
  command.add_option("--model", scene.model, models)->type_name("MODEL")->default_str("quadruped");
  command.add_option("--rig", scene.spec_path, "What to take as given, in place of auto-rigging")
      ->type_name("SPEC.json");
  AddChoiceFlag(command, "--ground", scene.ground,
                {{"hills", BenchGround::kHills},
                 {"stairs", BenchGround::kStairs},
                 {"mesh", BenchGround::kMesh}},
                "Hills as a heightfield, flights of stairs, or the hills as a triangle mesh");
  AddChoiceFlag(
      command, "--detail", scene.detail,
      {{"full", DetailLevel::kFull}, {"legs", DetailLevel::kLegs}, {"steps", DetailLevel::kSteps}},
      "How much of each is solved");
  AddChoiceFlag(command, "--move", scene.move,
                {{"walk", CrowdMove::kWalk},
                 {"sit", CrowdMove::kSit},
                 {"collapse", CrowdMove::kCollapse},
                 {"eat", CrowdMove::kEat},
                 {"leap", CrowdMove::kLeap},
                 {"climb", CrowdMove::kClimb},
                 {"flinch", CrowdMove::kFlinch},
                 {"slither", CrowdMove::kSlither}},
                "What each does, over and over; to slither, the default model is the snake");
  command.add_flag("--steered", scene.steered, "Steer them, so that they push each other");
  command.add_flag("--still", scene.still, "Have them stand where they start");
  command.add_flag("--clips", scene.clips,
                   "Blend two clips, which are captured from the model's gait");
}

}  // namespace

Subcommand BenchCommand(CLI::App& app) {
  const auto flags = std::make_shared<BenchFlags>();
  CLI::App* command = app.add_subcommand("bench", "Time the whole tick, without the network");
  const auto add_count = [&](const char* name, int& count, int most, const char* help) {
    command->add_option(name, count, help)->check(Within(1, most))->capture_default_str();
  };
  add_count("--creatures", flags->scene.creatures, kMaxCreatures,
            "Creatures that walk curved routes");
  add_count("--ticks", flags->ticks, kMaxBenchTicks, "Ticks to time, at 60 Hz");
  add_count("--threads", flags->threads, kMaxThreads, "Threads that share each tick");
  add_count("--rigs", flags->scene.rigs, kMaxVariants,
            "Rigs of the model, in different proportions");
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
  AddBenchSceneFlags(*command, flags->scene);
  CLI::Option* packets =
      command->add_flag("--packets", flags->packets,
                        "Measure replication to one viewer, who is 100 ms away there and back");
  command
      ->add_option("--loss", flags->lost_share, "Of the packets, the share that is lost each way")
      ->type_name("SHARE")
      ->check(Within(0.0, 0.9))
      ->needs(packets);
  command->add_flag("--json", flags->json, "Print the figures as JSON");
  return {command, [flags] { return RunBench(*flags); }};
}

}  // namespace footfall
