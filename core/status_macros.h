// Early returns for absl::Status, which this release of Abseil does not ship.
#pragma once

#include <utility>

#include "absl/status/statusor.h"

#define FOOTFALL_RETURN_IF_ERROR(expression)                                \
  do {                                                                      \
    if (absl::Status status_ = (expression); !status_.ok()) return status_; \
  } while (false)

#define FOOTFALL_JOIN_INNER(a, b) a##b
#define FOOTFALL_JOIN(a, b) FOOTFALL_JOIN_INNER(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define FOOTFALL_ASSIGN_OR_RETURN(target, expression)                                           \
  auto FOOTFALL_JOIN(result_, __LINE__) = (expression);                                         \
  if (!FOOTFALL_JOIN(result_, __LINE__).ok()) return FOOTFALL_JOIN(result_, __LINE__).status(); \
  target = *std::move(FOOTFALL_JOIN(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
