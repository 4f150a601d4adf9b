#include <algorithm>
#include <cmath>

#include "core/codec/decoder.h"
#include "core/codec/encoder.h"
#include "core/status_macros.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/mending.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryFrame(std::string_view bytes) {
  PoseDecoder decoder;
  for (const auto& rig : TheCast().rigs) decoder.AddRig(rig);
  const std::string mended = MendFrame(bytes);
  if (mended != bytes) Require(!decoder.Decode(bytes).ok(), "a wrong checksum is refused");
  FOOTFALL_ASSIGN_OR_RETURN(const std::vector<Pose> poses, decoder.Decode(mended));
  for (const Pose& pose : poses) {
    Require(pose.joint_count() == pose.rig->skeleton.size(), "a pose has all its joints");
    Require(pose.root.position_m.allFinite() &&
                std::ranges::all_of(pose.joints, [](float x) { return std::isfinite(x); }),
            "a decoded pose is finite");
  }
  return absl::OkStatus();
}

std::vector<std::string> MakeFrames() {
  std::vector<std::string> frames;
  PlayCorpus([&](const Session& session, const CapturedTick& /*tick*/, int left) {
    if (left > 1) return;
    std::string& frame = frames.emplace_back();
    PoseEncoder encoder;
    encoder.Encode(session.outputs().poses);
    for (size_t i = 0; i < session.outputs().poses.size(); ++i)
      frame.append(*encoder.key(i)).append(encoder.delta(i));
  });
  return frames;
}

}  // namespace footfall::fuzz
