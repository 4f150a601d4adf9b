// What a rig's controls and channels are for, as the Decide half reads them.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/rig/controls.h"

namespace footfall {

inline constexpr int kNoChannel = -1;

// A limb, which switches between FK and IK, or the head, which switches between two spaces.
struct Switchable {
  int channel = kNoChannel;
  std::vector<int> fk;
  int ik = kNoControl;
  int pole = kNoControl;
};

struct LegHandles {
  int heel = kNoControl;
  int ball = kNoControl;
  int toe = kNoControl;
  int roll = kNoChannel;
  int toe_break = kNoChannel;
  std::vector<int> effectors;  // Declared ones, and reaches, that take the foot over.
};

struct ArmHandles {
  int arm = 0;  // An index into the spec's.
  int part = 0;
  int touch = kNoChannel;
};

// Indices by the hash of a name, which is also how snapshots refer to controls and channels.
using NameIndex = std::map<uint64_t, int>;

struct Handles {
  NameIndex controls;
  NameIndex channels;
  std::vector<Switchable> parts;  // The legs first.
  std::vector<LegHandles> legs;
  std::vector<ArmHandles> arms;
  int first_declared_channel = 0;
};

}  // namespace footfall
