#include "core/locomotion/lanes/lane_walker.h"

#include <memory>

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr auto kItself = [](auto& item) -> auto& { return item; };

// The difference of two doubles is the one step that lanes of floats cannot take.
HWY_INLINE auto FootholdReader(int leg, Foothold Foot::*which) {
  return [=](const Walker& one) {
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
  };
}

HWY_INLINE LaneFoothold UnpackFoothold(const std::array<Float, 9>& read, const Heading& heading) {
  const auto& [x, y, z, normal_x, normal_y, normal_z, yaw_rad, shift_m, flags] = read;
  const auto [guessed, missing, among_steps, heel_overhangs, toe_overhangs] =
      Flags::Unpack<5>(flags);
  return {heading.ToLocal({x, y, z}),
          heading.ToLocal({normal_x, normal_y, normal_z}),
          WrapAngle(yaw_rad),
          shift_m,
          guessed,
          missing,
          among_steps,
          heel_overhangs,
          toe_overhangs};
}

HWY_INLINE auto StateReader(const BodyMetrics& body, int leg) {
  const int partner = body.legs[leg].partner;
  return [leg, partner, reactive = body.steps.reactive](const Walker& one) {
    const Foot& foot = one.feet[leg];
    return std::array{
        partner == kNoLeg ? 0 : one.feet[partner].lameness.value,
        reactive ? foot.step_request->lifts_in_s : 0,
        Flags::Pack(foot.planted(), foot.swinging(), foot.has_next, foot.blend.left_s > 0,
                    foot.ground_cache.rough(), foot.skid.has_value() | (foot.hold.creep_m > 0),
                    reactive && foot.step_request->put)};
  };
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
  const auto [sin, cos, rise_x, rise_z, row, steps, shifts] = each.Collect([](const Walker& one) {
    const footfall::Vec3 forward = one.travel.heading.forward();
    const footfall::Vec3& rise = one.posture.gradient.value;
    return std::array{forward.x(),
                      forward.z(),
                      rise.x(),
                      rise.z(),
                      static_cast<float>(RowOf(one.pace.gait) + one.pace.rotary),
                      static_cast<float>(one.pace.stepping),
                      static_cast<float>(!one.home_shifts_m.empty())};
  });
  heading = {{sin, cos}};
  gradient = heading.ToLocal({rise_x, 0, rise_z});
  gait_row = row;
  stepping = steps > 0;
  shifts_homes = shifts > 0;
}

LaneFoot::LaneFoot(const LaneWalker& walker, int its_leg)
    : LaneFoot(walker, its_leg,
               walker.each.Part([&](Walker& one) -> Foot& { return one.feet[its_leg]; })) {}

FOOTFALL_FLATTEN LaneFoot::LaneFoot(const LaneWalker& walker, int its_leg, const Each<Foot>& feet)
    : BasicFoot(feet.Gather<BasicFoot>(kItself)),
      leg(its_leg),
      limb(walker.body.legs[leg]),
      each(feet),
      swing(each.Gather<BasicSwing>(&Foot::swing)),
      read_hold_(walker.each.Collect(FootholdReader(leg, &Foot::hold))),
      read_next_(walker.each.Collect(FootholdReader(leg, &Foot::next))),
      read_state_(walker.each.Collect(StateReader(walker.body, leg))) {
  partner_lameness = read_state_[0];
  Unpack(walker);
}

FOOTFALL_FLATTEN void LaneFoot::Reload(const LaneWalker& walker, uint32_t lanes) {
  if (lanes == 0) return;
  for (; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const Walker& one = walker.each[lane];
    SetLane<BasicFoot>(lane, each[lane], *this);
    SetLane<BasicSwing>(lane, each[lane].swing, swing);
    SetLane(lane, FootholdReader(leg, &Foot::hold)(one), read_hold_);
    SetLane(lane, FootholdReader(leg, &Foot::next)(one), read_next_);
    SetLane(lane, StateReader(walker.body, leg)(one), read_state_);
  }
  Unpack(walker);
}

// This sets every lane, so step 1 may change these only for a foot that step 2 will mark.
void LaneFoot::Unpack(const LaneWalker& walker) {
  hold = UnpackFoothold(read_hold_, walker.heading);
  next = UnpackFoothold(read_next_, walker.heading);
  lifts_in_s = read_state_[1];
  const std::array<Mask, 7> masks = Flags::Unpack<7>(read_state_[2]);
  planted = masks[0], swinging = masks[1], has_next = masks[2];
  blending = masks[3], rough = masks[4], restless = masks[5], put = masks[6];
  loose = !(planted | swinging);
}

void LaneFoot::Store() const { each.Scatter<BasicFoot>(*this, kItself); }

LaneWalk::LaneWalk(const BodyMetrics& body, std::span<WalkJob* const> jobs, LaneFoot* room)
    : walker(LoadWalkers(body, Each(jobs))),
      substep(LoadSubsteps(Each(jobs), walker.beat_s)),
      feet(room, body.legs.size()) {
  for (int leg = 0; leg < walker.leg_count(); ++leg) new (room + leg) LaneFoot(walker, leg);
}

void LaneWalk::ReloadChanges() {
  std::construct_at(&walker, Each(walker.each), walker.body, walker.scale, walker.beat_s);
  for (LaneFoot& foot : feet) {
    uint32_t lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      lanes |= (substep.jobs[lane].due.changed >> foot.leg & 1) << lane;
    }
    foot.Reload(walker, lanes);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
