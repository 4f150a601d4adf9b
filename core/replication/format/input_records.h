// What a game has set on a creature: its style, controls and clips.
#pragma once

#include <optional>
#include <string>

#include "core/controls/control_target.h"
#include "core/layers/action_player.h"
#include "core/layers/base_player.h"
#include "core/layers/flinch.h"
#include "core/replication/format/coder.h"

namespace footfall::replication {

struct StyleRecord {
  void Code(Coder& coder);

  Style style;
  DetailLevel detail = DetailLevel::kFull;
};

struct ControlRecord {
  void Code(Coder& coder);

  ControlTarget target;  // Of its easing, only the time that is left.
};

struct ChannelRecord {
  void Code(Coder& coder);

  int channel = 0;
  std::optional<float> value;
};

// As of the tick in which it was struck.
struct FlinchRecord {
  void Code(Coder& coder);

  Flinch flinch;
};

// In these two, a clip is only its hash.
struct BaseRecord {
  void Code(Coder& coder);

  BasePlayer base;  // Without its pose, way or phase.
};

struct ActionRecord {
  void Code(Coder& coder);

  ActionPlayer action;  // With no hash, it has been stopped.
};

// Where in its clip an action will be. One that has yet to begin is before its start.
float ClipTimeAfter(const ActionPlayer& action, float seconds);

// How far the base's clips have stepped.
struct PhaseRecord {
  void Code(Coder& coder);

  float phase = 0;
  float cycles_per_s = 0;
};

}  // namespace footfall::replication
