#pragma once

// Room for `count` of a lane type until the calling block ends. The stack keeps it warm in the
// cache from one block of creatures to the next, and takes only what the rig needs.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#define FOOTFALL_ON_STACK(Type, count) \
  static_cast<Type*>(__builtin_alloca_with_align((count) * sizeof(Type), 8 * alignof(Type)))
// NOLINTEND(bugprone-macro-parentheses)
