// What a creature's trunk and hands know beside its feet. Each record goes when it has changed.
#pragma once

#include <vector>

#include "core/replication/encoding/encoding.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

class TrunkEncoder {
 public:
  void Encode(const Encoding& encoding);

 private:
  bool IsKnown(int index) const { return (known_ >> index & 1) != 0; }

  void EncodeBody(const Encoding& encoding);
  void EncodeObstacle(const Encoding& encoding, int index, const Obstacle& now);
  void EncodeStair(const Encoding& encoding, int leg);
  void EncodeTumble(const Encoding& encoding);

  BodyRecord body_;
  Stamp body_stamp_ = 0;
  bool tumbles_ = false;
  uint64_t known_ = 0;               // Bit i is obstacle i.
  std::vector<Obstacle> obstacles_;  // As they were last sent, before rounding.
};

}  // namespace footfall::replication
