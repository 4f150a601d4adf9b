#include "core/locomotion/lanes/lane_walker.h"

#include <memory>

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr auto kItself = [](auto& item) -> auto& { return item; };

// The difference of two doubles is the one step that lanes of floats cannot take.
HWY_INLINE LaneFoothold LoadFoothold(const LaneWalker& walker, int leg, Foothold Foot::*which) {
  const auto [x, y, z, normal_x, normal_y, normal_z, yaw_rad, shift_m,
              flags] = walker.each.Collect([&](const Walker& one) {
    const Foothold& hold = one.feet[leg].*which;
    const footfall::Vec3 offset_m = Offset(one.travel.place.position_m, hold.point_m);
    return std::array{offset_m.x(),
                      offset_m.y(),
                      offset_m.z(),
                      hold.normal.x(),
                      hold.normal.y(),
                      hold.normal.z(),
                      hold.yaw_rad - one.travel.place.yaw_rad,
                      hold.shift_m,
                      Flags::Pack(hold.footing == Footing::kGuessed, hold.footing == Footing::kNone,
                                  hold.among_steps, hold.heel_overhangs, hold.toe_overhangs)};
  });
  const auto [guessed, missing, among_steps, heel_overhangs, toe_overhangs] =
      Flags::Unpack<5>(flags);
  return {walker.heading.ToLocal({x, y, z}),
          walker.heading.ToLocal({normal_x, normal_y, normal_z}),
          WrapAngle(yaw_rad),
          shift_m,
          guessed,
          missing,
          among_steps,
          heel_overhangs,
          toe_overhangs};
}

LaneWalker LoadWalkers(const BodyMetrics& body, const Each<WalkJob>& jobs) {
  const auto [scale, beat_s] = jobs.Collect([](const WalkJob& job) {
    return std::array{job.substep.body.scale, job.substep.body.beat_s};
  });
  return {jobs.Part([](WalkJob& job) -> Walker& { return job.walker; }), body, scale, beat_s};
}

LaneSubstep LoadSubsteps(const Each<WalkJob>& jobs, Float beat_s) {
  const auto [dt_s, cut] = jobs.Collect([](const WalkJob& job) {
    return std::array{job.substep.dt_s, static_cast<float>(job.substep.cut)};
  });
  return {jobs, dt_s, beat_s, cut > 0};
}

}  // namespace

LaneWalker::LaneWalker(const Each<Walker>& its_walkers, const BodyMetrics& its_body,
                       Float its_scale, Float its_beat_s)
    : each(its_walkers),
      body(its_body),
      gaits(*its_body.gaits),
      scale(its_scale),
      leg_m(Scaled(body.leg_m)),
      height_m(Scaled(body.froude_height_m)),
      beat_s(its_beat_s),
      travel(each.Gather<BasicTravel>(&Walker::travel)),
      pace(each.Gather<BasicPace>(&Walker::pace)) {
  const auto [sin, cos, rise_x, rise_z, row, steps] = each.Collect([](const Walker& one) {
    const footfall::Vec3 forward = one.travel.heading.forward();
    const footfall::Vec3& rise = one.posture.gradient.value;
    return std::array{forward.x(),
                      forward.z(),
                      rise.x(),
                      rise.z(),
                      static_cast<float>(RowOf(one.pace.gait)),
                      static_cast<float>(one.pace.stepping)};
  });
  heading = {{sin, cos}};
  gradient = heading.ToLocal({rise_x, 0, rise_z});
  gait_row = row;
  stepping = steps > 0;
}

LaneFoot::LaneFoot(const LaneWalker& walker, int its_leg)
    : LaneFoot(walker, its_leg,
               walker.each.Part([&](Walker& one) -> Foot& { return one.feet[its_leg]; })) {}

LaneFoot::LaneFoot(const LaneWalker& walker, int its_leg, const Each<Foot>& feet)
    : BasicFoot(feet.Gather<BasicFoot>(kItself)),
      leg(its_leg),
      limb(walker.body.legs[leg]),
      each(feet),
      swing(each.Gather<BasicSwing>(&Foot::swing)),
      hold(LoadFoothold(walker, leg, &Foot::hold)),
      next(LoadFoothold(walker, leg, &Foot::next)),
      lifts_in_s(0),
      put(InAllLanes(false)) {
  const int to_partner = limb.partner == kNoLeg ? 0 : limb.partner - leg;
  const auto [partners, flags] = each.Collect([&](const Foot& foot) {
    return std::array{
        (&foot)[to_partner].lameness.value,
        Flags::Pack(foot.planted(), foot.swinging(), foot.has_next, foot.blend.left_s > 0,
                    foot.ground_cache.rough(), foot.skid.has_value() | (foot.hold.creep_m > 0))};
  });
  partner_lameness = to_partner == 0 ? 0 : partners;
  const std::array<Mask, 6> masks = Flags::Unpack<6>(flags);
  planted = masks[0], swinging = masks[1], has_next = masks[2];
  blending = masks[3], rough = masks[4], restless = masks[5];
  loose = !(planted | swinging);
  if (!walker.body.steps.reactive) return;
  const auto [lifts, was_put] = each.Collect([](const Foot& foot) {
    return std::array{foot.step_request->lifts_in_s,
                      static_cast<float>(foot.step_request->put.has_value())};
  });
  lifts_in_s = lifts;
  put = was_put > 0;
}

void LaneFoot::Store() const { each.Scatter<BasicFoot>(*this, kItself); }

LaneWalk::LaneWalk(const BodyMetrics& body, std::span<WalkJob* const> jobs, LaneFoot* room)
    : walker(LoadWalkers(body, Each(jobs))),
      substep(LoadSubsteps(Each(jobs), walker.beat_s)),
      feet(room, body.legs.size()) {
  for (int leg = 0; leg < walker.leg_count(); ++leg) new (room + leg) LaneFoot(walker, leg);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
