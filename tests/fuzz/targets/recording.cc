#include <optional>
#include <sstream>

#include "core/status_macros.h"
#include "proto/archive/framing.h"
#include "proto/archive/packer.h"
#include "proto/archive/replay.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/mending.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryRecording(std::string_view bytes) {
  std::istringstream as_given{std::string(bytes)};
  CheckFrames(as_given, v1::ARCHIVE_KIND_RECORDING).IgnoreError();

  std::istringstream mended(JoinPieces(SalvagePieces(bytes)));
  Replay replay(FramesFrom(mended, v1::ARCHIVE_KIND_RECORDING));
  FOOTFALL_ASSIGN_OR_RETURN(Session session, replay.Open());
  for (bool more = true; more;) {
    FOOTFALL_ASSIGN_OR_RETURN(more, replay.Step(session));
  }
  PassOn(session);
  return absl::OkStatus();
}

std::vector<std::string> MakeRecordings() {
  constexpr int kRecordedTicks = 1;
  std::vector<std::string> recordings;
  std::vector<v1::ArchivePiece> pieces;
  std::optional<Packer> packer;
  PlayCorpus([&](const Session& session, const CapturedTick& tick, int left) {
    if (left == kRecordedTicks) {
      packer.emplace([](uint64_t id) { return TheCast().RigOf(id); },
                     [](uint64_t id) { return TheCast().sourced_clips[id - 1]; },
                     [&](const v1::ArchivePiece& piece) {
                       pieces.push_back(piece);
                       return absl::OkStatus();
                     });
      v1::ArchiveHeader header;
      header.set_kind(v1::ARCHIVE_KIND_RECORDING);
      Require(packer->Open(header, CaptureState(session)), "a recording opens");
    } else if (packer) {
      Require(packer->Add(tick), "a tick is recorded");
      if (left > 0) return;
      Require(packer->End(), "a recording ends");
      packer.reset();
      recordings.push_back(JoinPieces(std::exchange(pieces, {})));
    }
  });
  return recordings;
}

}  // namespace footfall::fuzz
