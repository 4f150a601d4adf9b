#include "core/local/grounded_world.h"

#include <algorithm>
#include <set>

#include "core/status_macros.h"

namespace footfall {
namespace {

// They go after the caller's samples, whose indices failures must keep.
void AddAnswers(const std::vector<Sample>& answers, TickInputs& inputs) {
  std::vector<CreatureId> leaving = inputs.despawns;
  std::ranges::sort(leaving);
  for (const Sample& answer : answers) {
    if (!std::ranges::binary_search(leaving, answer.creature)) inputs.samples.push_back(answer);
  }
}

// "spawns[2" of "spawns[2].rig: ...".
absl::string_view FailedItem(const Failure& failure) {
  const absl::string_view message = failure.status.message();
  return message.substr(0, message.find(']'));
}

void ReportRefused(std::span<const Failure> refused, std::vector<Failure>& failures) {
  std::set<absl::string_view> blanks;
  for (const Failure& failure : refused) blanks.insert(FailedItem(failure));
  std::erase_if(failures,
                [&](const Failure& failure) { return blanks.contains(FailedItem(failure)); });
  failures.insert(failures.begin(), refused.begin(), refused.end());
}

}  // namespace

absl::Status GroundedWorld::Step(TickInputs& inputs, std::span<const Failure> refused,
                                 ParallelFor parallel_for, const StageWatch& watch) {
  if (!answers.empty()) AddAnswers(answers, inputs);
  FOOTFALL_RETURN_IF_ERROR(world.Step(inputs, outputs, parallel_for, watch));
  if (!refused.empty()) ReportRefused(refused, outputs.failures);
  answers.clear();
  if (ground) CastOnGround(*ground, outputs.probes, answers, parallel_for);
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> GroundedWorld::Restore(
    std::string_view snapshot, std::span<const std::shared_ptr<const Rig>> rigs,
    std::span<const std::shared_ptr<const Clip>> clips) {
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t version, world.Restore(snapshot, rigs, clips));
  answers.clear();
  outputs = {};
  return version;
}

std::span<const Probe> GroundedWorld::open_probes() const {
  return answers.empty() ? std::span(outputs.probes) : std::span<const Probe>();
}

std::vector<CreatureState> GroundedWorld::States(std::span<const CreatureId> ids) const {
  std::vector<CreatureState> states;
  for (const CreatureId id : std::set(ids.begin(), ids.end())) {
    if (!std::ranges::binary_search(outputs.poses, id, {}, &CreaturePose::id)) continue;
    const auto asked = std::ranges::equal_range(outputs.probes, id, {}, &Probe::creature);
    states.push_back({id, outputs.time_s, world.Save({id}), {asked.begin(), asked.end()}});
  }
  return states;
}

void CastOnGround(const Ground& ground, const std::vector<Probe>& probes,
                  std::vector<Sample>& samples, ParallelFor parallel_for) {
  constexpr int kProbesPerTask = 64;
  constexpr int kProbesAhead = 3;
  const int count = static_cast<int>(probes.size());
  samples.resize(count);
  parallel_for((count + kProbesPerTask - 1) / kProbesPerTask, [&](int task) {
    const int end = std::min(count, (task + 1) * kProbesPerTask);
    for (int i = task * kProbesPerTask; i < end; ++i) {
      if (i + kProbesAhead < count) ground.Prefetch(probes[i + kProbesAhead]);
      samples[i] = ground.Cast(probes[i]);
    }
  });
}

}  // namespace footfall
