#include "client/cli/demo/yard_scenes.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "client/cli/demo/yard.h"
#include "core/simulation/checks/check_ahead.h"

namespace footfall {
namespace {

enum YardRole : CreatureId { kCrawler = kFirstInYard, kLeaper, kSleeper, kEater, kFaller, kSnake };

constexpr float kAmbleMps = 0.7f;
constexpr float kCrawlMps = 0.55f;
constexpr float kSlitherMps = 0.6f;

Point OnOval(double angle_rad) {
  return {kOvalXM + kOvalHalfWidthM * std::sin(angle_rad), 0,
          kFrontRowZM + kOvalHalfDepthM * std::cos(angle_rad)};
}

Intent RoundTheOval(const Point& at_m) {
  const double angle_rad = std::atan2((at_m.x() - kOvalXM) / kOvalHalfWidthM,
                                      (at_m.z() - kFrontRowZM) / kOvalHalfDepthM);
  return {Towards(at_m, OnOval(angle_rad + 0.4)) * kSlitherMps};
}

Posture SleepersPosture(double time_s) {
  constexpr double kEachS = 3;
  constexpr Posture kTurns[] = {Posture::kStand, Posture::kCrouch, Posture::kSit,
                                Posture::kLie,   Posture::kSleep,  Posture::kSleep};
  return kTurns[static_cast<size_t>(time_s / kEachS) % std::size(kTurns)];
}

// It nibbles across the heap, and now and then looks up.
MouthAt Mouthful(double time_s) {
  if (std::fmod(time_s, 8) < 2.5) return {};
  return {Point(kFoodXM, kFoodYM + 0.01 * (1 + std::sin(9 * time_s)),
                kFrontRowZM + 0.06 * std::sin(1.3 * time_s))};
}

}  // namespace

void SpawnYard(const YardCast& cast, PlayerCommand& command) {
  const auto add = [&](YardRole id, const std::shared_ptr<const Rig>& rig, const Root& root,
                       const CreatureInput& needs) {
    if (!rig || !CheckHeldInputs(needs, *rig, BodyMode::kSteered).ok()) return;
    command.spawns.push_back({.id = id, .rig = rig, .root = root});
  };
  const CreatureInput legs = {.posture = Posture::kSit};
  add(kCrawler, cast.spider, {{kCrawlStartXM, 0, kBackRowZM}, kPi / 2}, legs);
  add(kLeaper, cast.quadruped, {RockTop(false), kPi / 2}, legs);
  add(kSleeper, cast.quadruped, {{-6.8, 0, kFrontRowZM}, kPi / 2}, legs);
  add(kEater, cast.quadruped, {{kFoodXM - 0.6, 0, kFrontRowZM}, kPi / 2},
      {.mouth_at = MouthAt{Point::Zero()}});
  add(kFaller, cast.biped, {{-0.3, 0, kFrontRowZM}, kPi / 2}, legs);
  add(kSnake, cast.snake, {OnOval(-0.9), 1.1f}, {});
}

void YardDirector::Direct(const WatchedScene& scene, const Marks& marks, PlayerCommand& command) {
  before_s_ = std::exchange(now_s_, scene.time_s);
  for (const Pose& pose : scene.poses) {
    if (!marks.Has(pose.id) || pose.id < kFirstInYard) continue;
    const Root& mark = marks.Of(pose.id);
    CreatureInput& input = command.creatures.emplace_back(
        CreatureInput{.id = pose.id, .intent = ReturnTo(mark, pose.root.position_m, kAmbleMps)});
    if (pose.id == kCrawler) DirectCrawler(pose.root, mark, input);
    if (pose.id == kLeaper) DirectLeaper(pose.root, input);
    if (pose.id == kSleeper) input.posture = SleepersPosture(now_s_);
    if (pose.id == kEater) input.mouth_at = Mouthful(now_s_);
    if (pose.id == kFaller) DirectFaller(input, command);
    if (pose.id == kSnake) input.intent = RoundTheOval(pose.root.position_m);
  }
}

bool YardDirector::HasPassed(double at_s, double loop_s) const {
  return std::floor((now_s_ - at_s) / loop_s) > std::floor((before_s_ - at_s) / loop_s);
}

// Its tilt turns its intent, so going on along +X takes it round every corner. Off its course it
// lets go, and walks back to the start.
void YardDirector::DirectCrawler(const Root& root, const Root& mark, CreatureInput& input) {
  constexpr double kDropsAfterS = 1.5;
  constexpr double kLeavesAfterS = 3.5;
  const Point& at_m = root.position_m;
  const auto aside_m = static_cast<float>(at_m.z() - kBackRowZM);
  const bool has_strayed = std::abs(aside_m) > kCrawlHalfWidthM || at_m.x() > kCrawlWallXM + 0.5;
  const bool hangs = (root.tilt * Vec3::UnitY()).x() < -0.97f;
  const double stopped_for_s = std::abs(now_s_ - stopped_s_);  // A crash sets the clock back.
  if (crawl_ == Crawl::kOut &&
      (has_strayed || (hangs && at_m.x() < kCrawlDropXM + 0.3 && at_m.y() > 2.2))) {
    crawl_ = Crawl::kHanging;
    stopped_s_ = now_s_;
  } else if (crawl_ == Crawl::kHanging && stopped_for_s > kDropsAfterS) {
    crawl_ = Crawl::kDropping;
  } else if (crawl_ == Crawl::kDropping && stopped_for_s > kLeavesAfterS) {
    crawl_ = Crawl::kBack;
  } else if (crawl_ == Crawl::kBack && (at_m - mark.position_m).norm() < 0.2) {
    crawl_ = Crawl::kOut;
  }
  input.clings = crawl_ != Crawl::kDropping && !has_strayed;
  input.intent = crawl_ == Crawl::kBack ? ReturnTo(mark, at_m, kCrawlMps) : Intent{};
  if (crawl_ == Crawl::kOut) input.intent = Intent{Vec3(1, 0, -aside_m).normalized() * kCrawlMps};
}

// It turns to the other rock, and then leaps. From the ground nearby it leaps too.
void YardDirector::DirectLeaper(const Root& root, CreatureInput& input) const {
  constexpr double kLoopS = 5;
  constexpr double kLeapsAtS = 2.8;
  constexpr double kLongestM = 4.5;
  const Point rock_m = RockTop(std::fmod(now_s_, 2 * kLoopS) < kLoopS);
  const double way_m = (rock_m - root.position_m).norm();
  const Vec3 way = Towards(root.position_m, rock_m);
  input.intent = Intent{way_m > kLongestM ? Vec3(way * kAmbleMps) : Vec3::Zero()};
  if (way_m < 0.6 || way_m > kLongestM) return;
  input.intent->yaw_rad = std::atan2(way.x(), way.z());
  if (HasPassed(kLeapsAtS, kLoopS)) input.leap = Leap{.landing_m = rock_m};
}

// It is shoved from behind, and then from in front.
void YardDirector::DirectFaller(CreatureInput& input, PlayerCommand& command) const {
  constexpr double kLoopS = 12;
  constexpr double kShovedAtS = 2;
  constexpr float kShoveMps = 1.2f;
  if (HasPassed(kShovedAtS, kLoopS)) {
    const float way = std::fmod(now_s_, 2 * kLoopS) < kLoopS ? 1 : -1;
    command.shoves.push_back({input.id, {way * kShoveMps, 0, 0}});
  }
  const double since_s = std::fmod(now_s_, kLoopS) - kShovedAtS;
  input.posture = since_s > 0.25 && since_s < 4 ? Posture::kCollapse : Posture::kStand;
  if (since_s > 0 && since_s < 6.5) input.intent = Intent{};
}

}  // namespace footfall
