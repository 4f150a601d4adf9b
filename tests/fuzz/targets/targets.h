// What the fuzzer and the replay of its corpus both run.
//
// A target gives the status with which the product took or refused its input. If the product
// breaks a promise that no sanitizer would notice, the target throws.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace footfall::fuzz {

// These five mend the checksums first, or next to no input would get past them.
absl::Status TryFrame(std::string_view bytes);
absl::Status TryPackets(std::string_view bytes);
absl::Status TrySnapshot(std::string_view bytes);
absl::Status TryRecording(std::string_view bytes);
absl::Status TryCreatureFile(std::string_view bytes);

absl::Status TryGltf(std::string_view bytes);
absl::Status TryRigSpec(std::string_view json);
absl::Status TryRoute(std::string_view table);
absl::Status TryTicks(std::string_view text);

// Sound inputs that are too large to check in. They come of playing the corpus's tick scripts.
std::vector<std::string> MakeFrames();
std::vector<std::string> MakePackets();
std::vector<std::string> MakeSnapshots();
std::vector<std::string> MakeRecordings();

std::vector<std::string> MakeCreatureFiles();  // One for each of the cast.

struct Target {
  std::string_view name;  // Also that of its folder in the corpus.
  absl::Status (*run)(std::string_view input);
  std::vector<std::string> (*make_seeds)() = [] { return std::vector<std::string>(); };
};

inline constexpr Target kTargets[] = {{"frame", TryFrame, MakeFrames},
                                      {"packet", TryPackets, MakePackets},
                                      {"snapshot", TrySnapshot, MakeSnapshots},
                                      {"recording", TryRecording, MakeRecordings},
                                      {"creature_file", TryCreatureFile, MakeCreatureFiles},
                                      {"gltf", TryGltf},
                                      {"rig_spec", TryRigSpec},
                                      {"route", TryRoute},
                                      {"tick", TryTicks}};

// The checked-in inputs of a target, by file name.
std::map<std::string, std::string> ReadCorpus(std::string_view target);

// Such an input must be refused, and any other must be taken.
inline bool IsNamedBad(std::string_view file_name) { return file_name.starts_with("bad-"); }

}  // namespace footfall::fuzz
