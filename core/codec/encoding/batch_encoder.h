// Encodes the creatures of one block together. Each gets the same bytes in any lane and company.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/codec/encoding/encoder_rows.h"
#include "core/codec/encoding/precision.h"
#include "core/codec/records.h"
#include "core/world/outputs.h"

namespace footfall::codec {

class BatchEncoder {
 public:
  struct Member {
    float scale = 0;  // That its steps are for. Zero until it has any.
    PlatformId platform = kNoPlatform;
    Point anchor_m = Point::Zero();
    int16_t yaw = 0;
    std::optional<Ticks> tilt;
    uint16_t key_checksum = 0;
    float key_bits = 0;
    std::shared_ptr<const std::string> key;
    std::string_view delta;
  };

  // A creature on its way to another lane.
  struct MovingLane {
    Member member;
    std::vector<float> state;
  };

  BatchEncoder(std::shared_ptr<const RigPlan> plan, const FrameRows* joints);

  // Empties the lane.
  MovingLane Release(int lane);
  void Admit(int lane, MovingLane traveller);

  void Encode(const EncoderStages& stages);

  std::array<const CreaturePose*, kRowWidth> poses = {};  // Set for each `Encode`. Null if empty.
  std::array<Member, kRowWidth> members;

 private:
  void ForEachKeptFloat(int lane, auto visit);
  std::vector<int> AwakeJoints(int lane) const;
  bool HasTrack(int lane, size_t track) const;
  void Restart(int lane);
  void PlaceRoot(int lane);
  void RenewKey(int lane);
  char* WriteDelta(int lane, const TrackCodes* codes, char* room);

  const std::shared_ptr<const RigPlan> plan_;
  EncoderRows rows_;
  std::optional<Precision> precision_;  // The last that was needed, since neighbours are alike.
  std::unique_ptr<char[]> deltas_;
};

}  // namespace footfall::codec
