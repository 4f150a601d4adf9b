#pragma once

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/assets/model.h"
#include "core/rig/spec/spec_json.h"
#include "proto/archive/packer.h"
#include "tests/proto/archive/pieces.h"
#include "tests/server/nodding_clip.h"
#include "tests/support/matchers.h"

namespace footfall {

// A session in which creature 1 has been walking up a ramp and nodding for 30 ticks, and an archive
// of it that starts there.
class WalkingSession {
 public:
  // With an `id`, the rig and its clip are named as another release might have named them.
  explicit WalkingSession(const std::string& creature = "quadruped", uint64_t id = 0,
                          v1::ArchiveKind kind = v1::ARCHIVE_KIND_RECORDING) {
    const Model model = LoadModel(creature).value();
    const RigSpec spec = model.spec_json.empty() ? RigSpec() : *ReadSpecJson(model.spec_json);
    Rig rig = BuildRig(model.skeleton, spec).value();
    if (id != 0) rig.id = id;
    rig_ = std::make_shared<const Rig>(std::move(rig));
    ClipSource nod = Nodding(*rig_);
    clip_ = BuildSourcedClip(*rig_, nod, id).value();

    session.SetGround(Ramp(0.1f));
    Apply(absl::StrCat(SpawnOf(1), "creatures {id: 1 intent {velocity_mps {z: 0.5}} ",
                       "actions {ending: ENDING_LOOP clip: ", clip_.clip->id, "}}"));
    while (session.world().tick() < 30) Apply("");
    v1::ArchiveHeader header;
    header.set_kind(kind);
    header.set_history_s(1);
    EXPECT_THAT(packer_.Open(header, CaptureState(session)), Succeeds());
  }

  static std::shared_ptr<const HostedGround> Ramp(float slope) {
    const std::string heights = absl::StrCat(-slope, ",", -slope, ",", 19 * slope, ",", 19 * slope);
    return BuildHostedGround(FromText<v1::Ground>("parts {heightfield {origin_m {x: -10 z: -1} "
                                                  "cell_m: 20 columns: 2 rows: 2 heights_m: [" +
                                                  heights + "]}}"))
        .value();
  }

  std::string SpawnOf(int id) const {
    return absl::StrCat("spawns {id: ", id, " rig: ", rig_->id,
                        " mode: BODY_MODE_STEERED root {position_m {x: ", 3 * (id - 1), "}}} ");
  }

  void Record(const v1::TickInputs& request) {
    EXPECT_THAT(packer_.Add(Apply(request)), Succeeds());
  }
  void Record(int ticks, const std::string& inputs = "") {
    for (int i = 0; i < ticks; ++i) Record(Request(inputs));
  }

  Pieces Finish() {
    EXPECT_THAT(packer_.End(), Succeeds());
    return pieces_;
  }

  static v1::TickInputs Request(const std::string& inputs) {
    return FromText<v1::TickInputs>("dt_s: 0.02 " + inputs);
  }

  Session session;

 private:
  CapturedTick Apply(const std::string& inputs) { return Apply(Request(inputs)); }
  CapturedTick Apply(const v1::TickInputs& request) {
    const auto find_rig = [this](uint64_t /*id*/) { return absl::StatusOr<decltype(rig_)>(rig_); };
    const auto find_clip = [this](uint64_t /*id*/) {
      return absl::StatusOr<std::shared_ptr<const Clip>>(clip_.clip);
    };
    EXPECT_THAT(session.Tick(request, find_rig, find_clip), Succeeds());
    return CaptureTick(session);
  }

  std::shared_ptr<const Rig> rig_;
  SourcedClip clip_;
  Pieces pieces_;
  Packer packer_{[this](uint64_t /*id*/) { return rig_; },
                 [this](uint64_t /*id*/) { return clip_; },
                 [this](const v1::ArchivePiece& piece) {
                   pieces_.push_back(piece);
                   return absl::OkStatus();
                 }};
};

}  // namespace footfall
