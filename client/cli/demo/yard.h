// The level yard behind the trail, and what stands in it for the creatures that do more than walk.
#pragma once

#include "core/terrain/ground.h"

namespace footfall {

inline constexpr double kYardZM = -19.8;  // Its middle, at x = 0. Its soil is at y = 0.
inline constexpr double kYardHalfWidthM = 8;
inline constexpr double kYardHalfDepthM = 3.6;

// The back row. The wall crawler goes along +X over a block, up a wall, and back under its roof.
inline constexpr float kBackRowZM = -21.8f;
inline constexpr float kCrawlHalfWidthM = 1;
inline constexpr float kCrawlStartXM = -7;
inline constexpr float kCrawlWallXM = -1;
inline constexpr float kCrawlDropXM = -2.6f;  // The end of the roof, which it drops from.

// The middle of the top of the first or the second leaping rock.
Point RockTop(bool second);

// The front row. The snake's oval crosses a step twice.
inline constexpr float kFrontRowZM = -18;
inline constexpr float kFoodXM = -3.6f;
inline constexpr float kFoodYM = 0.05f;
inline constexpr float kOvalXM = 4.8f;
inline constexpr float kOvalHalfWidthM = 2.5f;
inline constexpr float kOvalHalfDepthM = 1.2f;

// How far a place is outside the yard, and zero inside it.
double OutsideYard(double x_m, double z_m);

void AddYard(TriangleMesh& mesh);

}  // namespace footfall
