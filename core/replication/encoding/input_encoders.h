// What a game has set on a creature. Each record goes when it has changed.
#pragma once

#include <optional>
#include <vector>

#include "core/replication/encoding/encoding.h"
#include "core/replication/format/input_records.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

class StyleEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  StyleRecord sent_;
};

class ControlsEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  // As of the last tick.
  std::vector<ControlTarget> targets_;
  std::vector<Setting> settings_;
};

class FlinchEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  uint32_t strikes_ = 0;
};

class ClipsEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  struct SentAction {
    ActionPlayer player;
    Stamp stamp = 0;
  };

  void EncodeBase(const Encoding& encoding, const BasePlayer& base);
  void EncodePhase(const Encoding& encoding, const BasePlayer& base);
  void EncodeActions(const Encoding& encoding, const std::vector<ActionPlayer>& actions);
  void EncodeFoot(const Encoding& encoding, int leg, const ClipFoot& foot);

  BasePlayer base_;
  Stamp base_stamp_ = 0;
  PhaseRecord phase_;
  Stamp phase_stamp_ = -1;
  std::optional<float> last_phase_;
  std::vector<SentAction> actions_;
  std::vector<std::optional<ClipFootPlan>> feet_;
};

}  // namespace footfall::replication
