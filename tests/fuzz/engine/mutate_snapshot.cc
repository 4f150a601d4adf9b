#include <cstring>
#include <vector>

#include "tests/fuzz/engine/mutators.h"

namespace footfall::fuzz {
namespace {

constexpr size_t kSnapshotHeadBytes = 16;
constexpr size_t kSnapshotTailBytes = 8;

struct Part {
  std::string_view tag;  // Empty for the item of a list.
  std::string_view value;
};

// The format does not say what a value is, so it is taken for parts if they fill it exactly.
std::vector<Part> SplitParts(std::string_view bytes, size_t tag_bytes) {
  std::vector<Part> parts;
  while (!bytes.empty()) {
    uint32_t length = 0;
    const size_t head = tag_bytes + sizeof length;
    if (bytes.size() < head) return {};
    std::memcpy(&length, &bytes[tag_bytes], sizeof length);
    const bool is_zero = bytes.starts_with(std::string_view("\0\0\0\0", 4));
    if (is_zero || length > bytes.size() - head) return {};
    parts.push_back({bytes.substr(0, tag_bytes), bytes.substr(head, length)});
    bytes.remove_prefix(head + length);
  }
  return parts;
}

template <typename Number>
void MutateNumbers(std::string& value, Rng& rng, auto after) {
  const size_t count = value.size() / sizeof(Number);
  const size_t chosen = rng.Below(count);
  const bool all = rng.OneIn(3);
  Number number = 0;
  std::memcpy(&number, &value[chosen * sizeof number], sizeof number);
  number = static_cast<Number>(after(number));
  for (size_t i = 0; i < count; ++i) {
    if (all || i == chosen) std::memcpy(&value[i * sizeof number], &number, sizeof number);
  }
}

std::string MutateLeaf(std::string value, Rng& rng) {
  const auto number = [&](double old) { return rng.NumberAfter(old); };
  const auto count = [&](uint64_t old) { return rng.CountAfter(old); };
  if (value.empty()) {
    value.resize(4 * (1 + rng.Below(6)));  // An optional number or point gets a value.
  } else if (value.size() == 1) {
    value[0] = static_cast<char>(rng.OneIn(4) ? rng.Below(8) : value[0] ^ 1);
  } else if (value.size() % 4 != 0 || rng.OneIn(40)) {
    return MutateBytes(std::move(value));
  } else if (value.size() <= 8 && rng.OneIn(5)) {
    MutateNumbers<uint32_t>(value, rng, count);
  } else if (value.size() == 24 || (value.size() == 8 && rng.OneIn(2))) {
    MutateNumbers<double>(value, rng, number);
  } else {
    MutateNumbers<float>(value, rng, number);
  }
  return value;
}

std::string MutateValue(std::string_view bytes, Rng& rng) {
  std::vector<Part> parts = SplitParts(bytes, sizeof(uint32_t));
  if (parts.empty()) parts = SplitParts(bytes, 0);
  if (parts.empty()) return MutateLeaf(std::string(bytes), rng);

  // Mostly by size, so that each leaf is about as likely as another.
  size_t chosen = rng.Below(parts.size());
  if (!rng.OneIn(bytes.size() > 3000 ? 8 : 2)) {
    const char* byte = &rng.AnyOf(bytes);
    chosen = 0;
    while (parts[chosen].value.end() <= byte) ++chosen;
  }
  std::string changed;
  const bool is_list = parts[chosen].tag.empty();
  if (rng.OneIn(is_list ? 25 : 40)) {
    parts.erase(parts.begin() + chosen);
  } else if (is_list && rng.OneIn(25)) {
    parts.push_back(Part(parts[chosen]));
  } else {
    parts[chosen].value = changed = MutateValue(parts[chosen].value, rng);
  }

  std::string joined;
  for (const auto& [tag, value] : parts) {
    const auto length = static_cast<uint32_t>(value.size());
    joined.append(tag).append(reinterpret_cast<const char*>(&length), sizeof length).append(value);
  }
  return joined;
}

}  // namespace

std::string MutateSnapshot(std::string_view snapshot, Rng& rng) {
  constexpr size_t kAround = kSnapshotHeadBytes + kSnapshotTailBytes;
  std::string whole(snapshot);
  if (whole.size() <= kAround) return MutateBytes(std::move(whole));
  std::string fields = whole.substr(kSnapshotHeadBytes, whole.size() - kAround);
  for (size_t left = 1 + rng.Below(6); left > 0; --left) fields = MutateValue(fields, rng);
  return whole.replace(kSnapshotHeadBytes, whole.size() - kAround, fields);
}

}  // namespace footfall::fuzz
