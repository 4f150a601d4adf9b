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
void MutateNumbers(std::string& value, Dice& dice, auto after) {
  const size_t count = value.size() / sizeof(Number);
  const size_t chosen = dice.Below(count);
  const bool all = dice.OneIn(3);
  Number number = 0;
  std::memcpy(&number, &value[chosen * sizeof number], sizeof number);
  number = static_cast<Number>(after(number));
  for (size_t i = 0; i < count; ++i) {
    if (all || i == chosen) std::memcpy(&value[i * sizeof number], &number, sizeof number);
  }
}

std::string MutateLeaf(std::string value, Dice& dice) {
  const auto number = [&](double old) { return dice.NumberAfter(old); };
  const auto count = [&](uint64_t old) { return dice.CountAfter(old); };
  if (value.empty()) {
    value.resize(4 * (1 + dice.Below(6)));  // An optional number or point gets a value.
  } else if (value.size() == 1) {
    value[0] = static_cast<char>(dice.OneIn(4) ? dice.Below(8) : value[0] ^ 1);
  } else if (value.size() % 4 != 0 || dice.OneIn(40)) {
    return MutateBytes(std::move(value));
  } else if (value.size() <= 8 && dice.OneIn(5)) {
    MutateNumbers<uint32_t>(value, dice, count);
  } else if (value.size() == 24 || (value.size() == 8 && dice.OneIn(2))) {
    MutateNumbers<double>(value, dice, number);
  } else {
    MutateNumbers<float>(value, dice, number);
  }
  return value;
}

std::string MutateValue(std::string_view bytes, Dice& dice) {
  std::vector<Part> parts = SplitParts(bytes, sizeof(uint32_t));
  if (parts.empty()) parts = SplitParts(bytes, 0);
  if (parts.empty()) return MutateLeaf(std::string(bytes), dice);

  // Mostly by size, so that each leaf is about as likely as another.
  size_t chosen = dice.Below(parts.size());
  if (!dice.OneIn(bytes.size() > 3000 ? 8 : 2)) {
    const char* byte = &dice.AnyOf(bytes);
    chosen = 0;
    while (parts[chosen].value.end() <= byte) ++chosen;
  }
  std::string changed;
  const bool is_list = parts[chosen].tag.empty();
  if (dice.OneIn(is_list ? 25 : 40)) {
    parts.erase(parts.begin() + chosen);
  } else if (is_list && dice.OneIn(25)) {
    parts.push_back(Part(parts[chosen]));
  } else {
    parts[chosen].value = changed = MutateValue(parts[chosen].value, dice);
  }

  std::string joined;
  for (const auto& [tag, value] : parts) {
    const auto length = static_cast<uint32_t>(value.size());
    joined.append(tag).append(reinterpret_cast<const char*>(&length), sizeof length).append(value);
  }
  return joined;
}

}  // namespace

std::string MutateSnapshot(std::string_view snapshot, Dice& dice) {
  constexpr size_t kAround = kSnapshotHeadBytes + kSnapshotTailBytes;
  std::string whole(snapshot);
  if (whole.size() <= kAround) return MutateBytes(std::move(whole));
  std::string fields = whole.substr(kSnapshotHeadBytes, whole.size() - kAround);
  for (size_t left = 1 + dice.Below(6); left > 0; --left) fields = MutateValue(fields, dice);
  return whole.replace(kSnapshotHeadBytes, whole.size() - kAround, fields);
}

}  // namespace footfall::fuzz
