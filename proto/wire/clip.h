// Clips, to and from the wire, where their sources travel in pieces.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/status.h"
#include "core/layers/clip.h"
#include "footfall/v1/clip.pb.h"

namespace footfall {

inline constexpr int kMaxClipPieces = 65'536;

// A summary has none of the fields that are for the simulation alone.
void ToProto(const Clip& clip, v1::ClipSummary& out);
Clip FromProto(const v1::ClipSummary& summary);

// At least one piece, each with at most `piece_keys` keys. The default is under 4 MiB.
std::vector<v1::ClipSource> SplitClip(const ClipSource& source, size_t piece_keys = 1 << 17);

// Puts pieces together again. It checks sizes before it copies, and `BuildClip` the values.
class ClipAssembler {
 public:
  absl::Status Add(const v1::ClipSource& piece);
  ClipSource& source() { return source_; }

 private:
  absl::Status AddTrack(const v1::ClipTrack& piece, bool may_continue);

  ClipSource source_;
  int pieces_ = 0;
  size_t keys_ = 0;
};

}  // namespace footfall
