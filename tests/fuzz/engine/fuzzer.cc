// Usage: fuzzer --target=NAME [--seeds=FOLDER] [LIBFUZZER_ARGUMENT...]
// With --seeds, it first writes the target's made seeds there.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "tests/fuzz/engine/mutators.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/mending.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace footfall::fuzz {
namespace {

const Target* chosen_target = nullptr;

// libFuzzer changes the wire form, in which a number is its bytes. Most changes of length spoil it.
template <typename Message>
void MutateMessage(Message& message) {
  constexpr int kMostTries = 20;
  const google::protobuf::LogSilencer silencer;
  const std::string bytes = message.SerializeAsString();
  for (int i = 0; i < kMostTries; ++i) {
    if (Message changed; changed.ParseFromString(MutateBytes(bytes))) {
      changed.DiscardUnknownFields();
      return message.Swap(&changed);
    }
  }
}

void MutateList(auto& messages, Rng& rng) {
  if (messages.empty()) messages.emplace_back();
  if (rng.OneIn(8)) {
    const auto copy = rng.AnyOf(messages);
    messages.insert(messages.begin() + rng.Below(messages.size() + 1), copy);
  } else if (rng.OneIn(12)) {
    messages.erase(messages.begin() + rng.Below(messages.size()));
  } else {
    do MutateMessage(rng.AnyOf(messages));
    while (rng.OneIn(2));
  }
}

std::string Mutate(const std::string& input, Rng& rng) {
  const std::string_view name = chosen_target->name;
  // Only a change to the text, with a word from the dictionary, is likely to add a field.
  if (rng.OneIn(name == "tick" ? 2 : 8)) return MutateBytes(input);
  if (name == "tick") {
    Script script = ParseScript(input);
    MutateList(script, rng);
    return PrintScript(script);
  }
  if (name == "snapshot") return MutateSnapshot(input, rng);
  if (name == "recording") {
    std::vector<v1::ArchivePiece> pieces = SalvagePieces(input);
    MutateList(pieces, rng);
    return JoinPieces(std::move(pieces));
  }
  return MutateBytes(input);
}

std::string FlagValue(std::span<char*> arguments, absl::string_view prefix) {
  for (absl::string_view argument : arguments) {
    if (absl::ConsumePrefix(&argument, prefix)) return std::string(argument);
  }
  return "";
}

}  // namespace

std::string MutateBytes(std::string bytes) {
  constexpr size_t kMostGrowth = 64;
  const size_t size = bytes.size();
  bytes.resize(size + kMostGrowth);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, bytes.size()));
  return bytes;
}

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::span arguments(*argv, *argc);
  chosen_target = std::ranges::find(kTargets, FlagValue(arguments, "--target="), &Target::name);
  if (chosen_target == std::end(kTargets)) {
    std::cerr << "--target: give one of";
    for (const Target& target : kTargets) std::cerr << " " << target.name;
    std::cerr << "\n";
    std::exit(2);
  }
  TheCast();  // Or its coverage would be put down to the first input.
  if (const std::string folder = FlagValue(arguments, "--seeds="); !folder.empty()) {
    int count = 0;
    for (const std::string& seed : chosen_target->make_seeds()) {
      std::ofstream(absl::StrCat(folder, "/made-", ++count), std::ios::binary) << seed;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen_target->run({reinterpret_cast<const char*>(data), size}).IgnoreError();
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  Rng rng(seed);
  char* bytes = reinterpret_cast<char*>(data);
  return Mutate({bytes, size}, rng).copy(bytes, max_size);
}

}  // namespace footfall::fuzz
