#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

void GiveToBlows(Posing& posing) {
  const std::vector<FlinchRows>& flinches = posing.block->goals.flinches;
  if (flinches.empty()) return;
  constexpr float kMostRad = 0.8f;
  for (int bone = 0; bone < std::ssize(flinches); ++bone) {
    const auto& [x, y, z] = flinches[bone];
    const Quat& axes = posing.model[bone].rotation;
    const Vec3 turn = Cross(axes * Vec3{1, 0, 0}, posing.Read(x)) +
                      Cross(axes * UnitY(), posing.Read(y)) + Cross(axes * UnitZ(), posing.Read(z));
    const Float square = Dot(turn, turn);
    if (!Any(0 < square)) continue;
    const Quat limited = Turn(turn * (1 / Sqrt(1 + square * (1 / (kMostRad * kMostRad)))));
    posing.TurnBy(bone, Select(0 < square, limited, NoTurn()));
  }
  posing.Place(0, posing.pose_rig->trunk_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
