#include "core/local/saved_world.h"

#include <utility>
#include <vector>

#include "core/envelope.h"
#include "core/simulation/snapshot/archive.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Holds a count of samples, those samples, and the snapshot.
constexpr Envelope kSavedWorld = {"FOOTSAVE", "saved world", 1};

// They are kept as they were given, since the tick that takes them checks them.
void ForEachNumber(Sample& sample, auto visit) {
  visit(sample.creature);
  visit(sample.probe);
  visit(sample.contact);
  for (double& part : sample.point_m) visit(part);
  for (float& part : sample.normal) visit(part);
  visit(sample.surface);
  visit(sample.platform);
  visit(sample.object);
  visit(sample.object_mass_kg);
  for (float& part : sample.object_velocity_mps) visit(part);
}

absl::StatusOr<std::vector<Sample>> TakeSamples(std::string_view& bytes) {
  uint32_t count = 0;
  bool whole = ArchiveReader::Take(bytes, count);
  std::vector<Sample> samples;
  while (whole && samples.size() < count) {
    Sample& sample = samples.emplace_back();
    ForEachNumber(sample, [&](auto& number) { whole &= ArchiveReader::Take(bytes, number); });
    whole &= sample.contact <= Contact::kStartedInside;
  }
  if (!whole) return kSavedWorld.Damaged("it has a bad sample");
  return samples;
}

}  // namespace

std::string SaveWorld(const GroundedWorld& grounded, std::span<const Sample> waiting) {
  std::string bytes = kSavedWorld.Begin();
  ArchiveWriter writer(bytes);
  const auto count = static_cast<uint32_t>(waiting.size() + grounded.answers.size());
  writer.Write(count);
  for (const std::span<const Sample> samples : {waiting, std::span(grounded.answers)}) {
    for (Sample sample : samples)
      ForEachNumber(sample, [&](auto& number) { writer.Write(number); });
  }
  bytes += grounded.world.Save();
  Envelope::Seal(bytes);
  return bytes;
}

absl::Status RestoreWorld(std::string_view bytes, std::span<const std::shared_ptr<const Rig>> rigs,
                          std::span<const std::shared_ptr<const Clip>> clips,
                          GroundedWorld& grounded) {
  std::vector<Sample> samples;
  if (bytes.starts_with(kSavedWorld.magic)) {
    FOOTFALL_ASSIGN_OR_RETURN(bytes, kSavedWorld.Open(bytes));
    FOOTFALL_ASSIGN_OR_RETURN(samples, TakeSamples(bytes));
  }
  FOOTFALL_RETURN_IF_ERROR(grounded.Restore(bytes, rigs, clips).status());
  grounded.answers = std::move(samples);
  return absl::OkStatus();
}

}  // namespace footfall
