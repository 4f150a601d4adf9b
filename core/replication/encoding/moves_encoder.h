// A creature's posture, the target of its mouth, and its leap. Each goes when it has changed.
#pragma once

#include "core/replication/encoding/encoding.h"
#include "core/replication/format/move_records.h"

namespace footfall::replication {

class MovesEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  void EncodePosture(const Encoding& encoding);
  void EncodeMouth(const Encoding& encoding);
  void EncodeLeap(const Encoding& encoding);

  PostureRecord posture_;
  MouthRecord mouth_;
  std::optional<Leaping> leap_;  // As of the last tick.
};

}  // namespace footfall::replication
