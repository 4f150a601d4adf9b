// Creatures that look about and idle as a game's do, and what happens to them.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/scenario/clips.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {

inline Creature Lively(Creature creature) {
  creature.spec.gaze = {};
  creature.spec.gait = {};
  return creature;
}

inline Scenario Winding(const Creature& creature) {
  return Following(
             creature,
             {{2s, 1, 0, 1}, {2s, 2.5, 0, -0.8}, {2s, 0, 0, 1.5}, {2s, 0, 0.3, 0}, {1s}, {2s, 1.2}})
      .On(Hills());
}

inline Scenario OnStairs(const Creature& creature) {
  return Walking(creature, 0.6).On(Stairs(0.12, 0.3, 6));
}

inline Scenario OnATurntable(const Creature& creature) {
  return Turning(creature, 0.8, 0.4).On(Turntable(0.5, 3));
}

inline Scenario Jumping(const Creature& creature) {
  return Walking(creature, 1.5).EachTick([](const Cue& cue) {
    const double flown_s = (cue.time - 3s).count();
    const double height_m = flown_s * (2.5 - kGravityMps2 / 2 * flown_s);
    cue.input.airborne = height_m > 0;
    cue.input.root->position_m.y() = std::max(height_m, 0.0);
  });
}

// Each on an arc of its own, which changes every two seconds, in rows that are 3 m apart.
inline std::vector<Scenario> Crowd(const Creature& creature, int count, double speed_mps) {
  std::vector<Scenario> crowd;
  for (int i = 0; i < count; ++i) {
    std::vector<Move> moves;
    for (int leg = 0; leg < 20 && speed_mps > 0; ++leg) {
      moves.push_back({2s, speed_mps * (1 + 0.2 * std::sin(i + 2.3 * leg)), 0,
                       0.5 * std::sin(3 * i + 1.7 * leg)});
    }
    const Point start_m = 3 * Point(i % 10, 0, std::floor(i / 10.0));
    crowd.push_back(Following(creature, moves).As(i + 1).Facing(i).EachTick([=](const Cue& cue) {
      cue.input.root->position_m += start_m;
    }));
  }
  return crowd;
}

}  // namespace footfall::scenario
