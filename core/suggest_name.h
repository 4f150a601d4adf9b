// A guess at the name that was meant, cheap enough to make for every creature of a tick.
#pragma once

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"

namespace footfall {

// Gives `; did you mean "..."?` for the item whose name starts and ends most like `name`.
std::string SuggestName(const std::string& name, const auto& items) {
  if (items.empty()) return "";
  const auto same = [](char a, char b) { return absl::ascii_tolower(a) == absl::ascii_tolower(b); };
  const auto likeliest = std::ranges::max_element(items, {}, [&](const auto& item) {
    const std::string& other = item.name;
    const auto start = std::ranges::mismatch(name, other, same).in1 - name.begin();
    const auto end =
        std::mismatch(name.rbegin(), name.rend(), other.rbegin(), other.rend(), same).first -
        name.rbegin();
    return 2 * std::min({start + end, std::ssize(name), std::ssize(other)}) - std::ssize(other);
  });
  return "; did you mean \"" + likeliest->name + "\"?";
}

}  // namespace footfall
