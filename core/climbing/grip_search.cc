#include "core/climbing/grip_search.h"

namespace footfall {
namespace {

// In legs.
struct GripTuning {
  float wall_height = 0.45f;  // Where a foot first takes a wall. Lower takes stairs for walls.
  float ledge_depth = 0.3f;   // Deeper is out of reach, until the body has tipped over the edge.
  float under_depth = 0.5f;
  float toe_room = 0.08f;
  float radius = 0.01f;
  float again = 0.05f;  // An aim that has moved this far is asked for again.
};
constexpr GripTuning kGrip;

}  // namespace

void GripSearch::Look(int leg, const Point& aim_m, const Anchor& body, const Substep& substep) {
  const float leg_m = substep.body.leg_m;
  const Point place_m = body.ToWorld(aim_m);
  asked_ago_s_ += substep.dt_s;
  const bool lost =
      (awaited_ != 0 || !grip.face.known) && asked_ago_s_ > substep.prober.patience_s();
  const bool moved = awaited_ == 0 && Offset(asked_at_m_, place_m).norm() > kGrip.again * leg_m;
  if (first_probe_ != 0 && !lost && !moved) return;

  // From the trunk's middle, in the body's axes.
  const Vec3 aim = Offset(body.unrolled_m, aim_m);
  const Vec3 out = Unit(Horizontal(aim));
  const Vec3 up = Vec3::UnitY() * leg_m;
  const Vec3 above = aim + kGrip.wall_height * up;
  const Vec3 below = aim - kGrip.ledge_depth * up;
  const float toe_m = substep.body.sole(leg).front_m + kGrip.toe_room * leg_m;
  const std::array<std::array<Vec3, 2>, kArcs> arcs = {{
      {Vec3::Zero(), above + out * toe_m},
      {above, below},
      {below, Vec3(0, aim.y(), 0) - kGrip.under_depth * up - out * toe_m},
  }};
  for (int i = 0; i < kArcs; ++i) {
    const auto& [from, to] = arcs[i];
    const uint64_t id = substep.Ask(Prober::kFirstGrip + kArcs * leg + i,
                                    {.origin_m = Moved(body.world_m, body.turn * from),
                                     .direction = Unit(body.turn * (to - from + 1e-4f * up)),
                                     .length_m = (to - from).norm(),
                                     .radius_m = kGrip.radius * leg_m});
    if (i == 0) first_probe_ = id;
  }
  awaited_ = (1 << kArcs) - 1;
  asked_at_m_ = place_m;
  asked_ago_s_ = 0;
  hits_ = {};
}

void GripSearch::ApplySample(Arc of, const Sample& sample, Prober& prober) {
  const int index = static_cast<int>(of);
  if (awaited_ == 0 || sample.probe == 0) return;
  // An answer to a search that was given up for lost shows how late they are.
  const bool late = !Prober::IsSince(first_probe_, sample.probe);
  prober.delay_s = Max(prober.delay_s, Min(asked_ago_s_ + (late ? prober.patience_s() : 0), 0.5f));
  prober.silence_s = 0;
  if (late) return;
  awaited_ &= ~(1 << index);
  if (sample.contact == Contact::kHit) {
    hits_[index] = {{true, sample.point_m, sample.normal, sample.platform}, sample.surface};
  }
  for (int i = 0; i < kArcs && (awaited_ >> i & 1) == 0; ++i) {
    if (!hits_[i].face.known && i + 1 < kArcs) continue;
    answered = true;
    arc = static_cast<Arc>(i);
    grip = hits_[i];
    awaited_ = 0;
    return;
  }
}

void GripSearch::Ride(std::span<const PlatformMove> moves) { footfall::Ride(moves, grip.face); }

}  // namespace footfall
