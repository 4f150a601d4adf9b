#include "core/gaze/attention.h"

#include <algorithm>
#include <cmath>

#include "core/compiler.h"
#include "core/math/easing.h"
#include "core/math/random.h"

namespace footfall {
namespace {

// Scores. Closeness is one point for each halving of the distance, from the edge of the range.
constexpr float kLivingScore = 10;
constexpr float kMostCloseness = 8;
constexpr float kMostLuck = 0.7f;
constexpr float kEyeContactScore = 0.4f;
static_assert(kMostCloseness + kMostLuck < kLivingScore,
              "so props need no search beside the living");

constexpr float kScanPeriodS = 0.2f;
constexpr float kNearestLegs = 0.4f;  // Anything nearer is inside the head.

constexpr float kGlanceChance = 0.5f;
constexpr float kGlanceShare = 0.2f;  // Of the mean time between choices.

constexpr float kIdleDistanceLegs = 6;  // To the middle of the box.
constexpr float kIdleDepthLegs = 2;
constexpr float kWalkerWanders = 0.3f;  // The share of the box that it uses.

// Where a head at rest would be: one that has turned or leant notices no more for it.
class RestingView {
 public:
  explicit RestingView(const Observer& observer)
      : observer_(observer), eye_m_(observer.frame.ToWorld(observer.body.head_m)) {}

  const Point& eye_m() const { return eye_m_; }

  bool Sees(const Sighting& thing, bool slackly = false) const {
    const float slack = slackly ? kViewSlack : 1;
    const float view_cos =
        slackly ? observer_.settings.slack_view_cos : observer_.settings.view_cos;
    const Vec3 offset_m = observer_.frame.ToLocal(Offset(eye_m_, thing.position_m));
    const float square = offset_m.squaredNorm();
    return square <= Square(slack * observer_.settings.range_m) &&
           square >= Square(kNearestLegs * observer_.body.leg_m / slack) &&
           !(thing.is_creature && thing.id == observer_.id) &&
           offset_m.z() >= view_cos * Horizontal(offset_m).norm();
  }

  // The logarithm is taken as straight between powers of two.
  float Closeness(const Sighting& thing) const {
    int exponent = 0;
    const float mantissa = std::frexp(
        Square(observer_.settings.range_m) / Offset(eye_m_, thing.position_m).squaredNorm(),
        &exponent);
    return std::min((static_cast<float>(exponent) + 2 * mantissa - 2) / 2, kMostCloseness);
  }

 private:
  const Observer& observer_;
  Point eye_m_;
};

Focus FocusOn(const Sighting* thing) {
  if (thing == nullptr) return {};
  return {thing->is_creature ? GazeReason::kCreature : GazeReason::kStimulus, thing->id};
}

uint64_t DrawBits(Attention& attention, const Observer& observer) {
  return RandomBits(observer.id, attention.draws++);
}

float DrawShare(Attention& attention, const Observer& observer) {
  return RandomShare(observer.id, attention.draws++);
}

// The best of the living things in sight, or of the props. `present` is one of that sort, or null.
FOOTFALL_NOINLINE const Sighting* BestInSight(bool living, const Sighting* present, uint64_t luck,
                                              const RestingView& outlook,
                                              const Observer& observer) {
  const Sighting* best = nullptr;
  float best_score = -1;
  const auto weigh = [&](const Sighting& thing) {
    if (!outlook.Sees(thing)) return false;
    float score = outlook.Closeness(thing);
    if (thing.living) score += kLivingScore;
    if (thing.is_creature && thing.watches == observer.id) score += kEyeContactScore;
    // A prop that it has been looking at has lost its novelty.
    if (thing.living || &thing != present) {
      score += kMostLuck * RandomShare(thing.is_creature ? ~luck : luck, thing.id);
    }
    if (score > best_score) best = &thing, best_score = score;
    return true;
  };
  if (present != nullptr) weigh(*present);
  observer.sights.Offer({outlook.eye_m(), observer.settings.range_m, living, luck}, weigh);
  return best;
}

const Sighting* Choose(Attention& attention, const Sighting* present, const RestingView& outlook,
                       const Observer& observer) {
  const uint64_t luck = DrawBits(attention, observer);
  for (const bool living : {true, false}) {
    const Sighting* rival = present != nullptr && present->living == living ? present : nullptr;
    if (const Sighting* best = BestInSight(living, rival, luck, outlook, observer)) return best;
  }
  return nullptr;
}

// Between choices, only a higher sort of thing takes its attention.
const Sighting* Scan(Attention& attention, const Sighting* present, const RestingView& outlook,
                     const Observer& observer) {
  if (present == nullptr) return Choose(attention, nullptr, outlook, observer);
  if (present->living) return present;
  const Sighting* living =
      BestInSight(true, nullptr, DrawBits(attention, observer), outlook, observer);
  return living != nullptr ? living : present;
}

void MaybeGlance(Attention& attention, const RestingView& outlook, const Observer& observer) {
  if (DrawShare(attention, observer) >= kGlanceChance) return;
  const Sighting* prop =
      BestInSight(false, nullptr, DrawBits(attention, observer), outlook, observer);
  if (prop == nullptr) return;
  attention.glance = prop->id;
  attention.glance_ends_in_s = kGlanceShare * observer.settings.attention_s;
}

std::optional<Vec3> FollowGlance(Attention& attention, const Observer& observer) {
  if (!attention.glance) return std::nullopt;
  uint32_t hint = 0;
  const Sighting* prop = observer.sights.Find(false, *attention.glance, hint);
  attention.glance_ends_in_s -= observer.dt_s;
  if (prop != nullptr && attention.glance_ends_in_s > 0) {
    return observer.frame.ToLocal(prop->position_m);
  }
  attention.glance.reset();
  return std::nullopt;
}

// Along a level direction in the root's frame, and partly up or down the slope.
Vec3 AlongTheGround(const Vec3& direction, const Observer& observer) {
  const float slope = observer.gradient.dot(observer.travel.heading.ToWorld(direction));
  return (direction + Vec3(0, slope * (observer.body.unscaled->upright ? 0.2f : 0.5f), 0)) *
         (kIdleDistanceLegs * observer.body.leg_m);
}

// The box swings into a turn, and shrinks as the creature gets going.
Vec3 IdleOffset(const Vec3& point, const Observer& observer) {
  const ScaledBody& body = observer.body;
  const Motion motion = observer.travel.motion();
  const Heading way(SoftLimit(1.3f * motion.turn_radps * body.beat_s, 0.8f));
  const float going = SmoothStep(5 * motion.velocity_mps.norm() * body.beat_s / body.leg_m);
  const Vec3 box_m(observer.settings.idle_width_m, observer.settings.idle_height_m,
                   std::min(kIdleDepthLegs * body.leg_m, observer.settings.idle_width_m));
  return AlongTheGround(way.forward(), observer) +
         way.ToWorld(point.cwiseProduct(box_m)) * Mix(1.0f, kWalkerWanders, going);
}

// As the body comes to rest, this comes round to the front.
Vec3 MotionOffset(const Observer& observer) {
  const Vec3& velocity_mps = observer.travel.velocity_mps.value;
  const float going =
      SmoothStep(10 * velocity_mps.norm() * observer.body.beat_s / observer.body.leg_m);
  return AlongTheGround(Heading(going * Atan2(velocity_mps.x(), velocity_mps.z())).forward(),
                        observer);
}

Notice LookAround(Attention& attention, const Observer& observer) {
  const RestingView outlook(observer);
  const Focus before = attention.focus;
  const Sighting* thing = before.is_seen()
                              ? observer.sights.Find(before.reason == GazeReason::kCreature,
                                                     before.target, attention.hint)
                              : nullptr;
  if (thing != nullptr && !outlook.Sees(*thing, /*slackly=*/true)) thing = nullptr;
  const bool lost = thing == nullptr && before.reason != GazeReason::kIdle;

  attention.choose_in_s -= observer.dt_s;
  attention.scan_in_s -= observer.dt_s;
  const bool due = attention.choose_in_s <= 0 || lost || observer.cut;
  if (due || attention.scan_in_s <= 0) {
    thing = due ? Choose(attention, thing, outlook, observer)
                : Scan(attention, thing, outlook, observer);
    attention.scan_in_s = kScanPeriodS;
  }
  attention.focus = FocusOn(thing);

  const bool renewed = due || attention.focus != before;
  if (renewed) {
    attention.choose_in_s = observer.settings.attention_s * (0.5f + DrawShare(attention, observer));
    attention.glance.reset();
    // It looks ahead when it appears, and wanders from there.
    for (float& part : attention.idle_point) {
      part = observer.cut ? 0 : DrawShare(attention, observer) - 0.5f;
    }
    if (thing != nullptr && thing->living && attention.focus == before) {
      MaybeGlance(attention, outlook, observer);
    }
  }
  if (thing == nullptr) return {.target_m = attention.UnseenTarget(observer), .jumped = renewed};
  return {observer.frame.ToLocal(thing->position_m), FollowGlance(attention, observer),
          thing->kind};
}

}  // namespace

Vec3 Attention::UnseenTarget(const Observer& observer) const {
  return observer.body.head_m + (focus.reason == GazeReason::kMotion
                                     ? MotionOffset(observer)
                                     : IdleOffset(idle_point, observer));
}

Notice Attention::Attend(const Observer& observer) {
  const Focus before = focus;
  Notice notice;
  if (const std::optional<Point>& forced_m = observer.held_inputs.look_at.target_m) {
    focus = {GazeReason::kForced};
    notice.target_m = observer.frame.ToLocal(*forced_m);
  } else if (observer.held_inputs.glide != Glide::kNone) {
    focus = {GazeReason::kMotion};
    notice.target_m = UnseenTarget(observer);
  } else {
    notice = LookAround(*this, observer);
  }
  notice.jumped |= focus != before;
  return notice;
}

}  // namespace footfall
