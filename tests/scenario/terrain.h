// The collision world that a scenario's caller owns.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/terrain/ground.h"

namespace footfall::scenario {

class Terrain {
 public:
  explicit Terrain(std::shared_ptr<const Ground> floor) : floor_(floor), all_(std::move(floor)) {}
  Terrain(std::shared_ptr<const Ground> floor, std::shared_ptr<const Ground> with_ceilings)
      : floor_(std::move(floor)), all_(std::move(with_ceilings)) {}

  Sample Cast(const Probe& probe) const { return all_->Cast(probe); }

  // The floor straight below or above a point, if there is any.
  std::optional<Sample> FloorAt(const Point& point_m) const;

  // How far a point is over the floor: negative inside it, and infinite where there is none.
  double Clearance(const Point& point_m) const;

 private:
  std::shared_ptr<const Ground> floor_;
  std::shared_ptr<const Ground> all_;
};

inline constexpr double kTerrainEdgeM = 200;

// A side view, stretched along X.
struct Strip {
  struct Corner {
    double z_m;
    double y_m;
  };
  std::vector<Corner> corners = {{-kTerrainEdgeM, 0}, {kTerrainEdgeM, 0}};  // From back to front.
  double right_x_m = -kTerrainEdgeM;
  double left_x_m = kTerrainEdgeM;
  uint32_t surface = 0;
};

Terrain Strips(const std::vector<Strip>& floors, const std::vector<Strip>& ceilings = {});

Terrain Flat();

// A plane through the origin that rises towards +Z.
Terrain Slope(double angle_rad, uint32_t surface = 0);

// Stands on the line between two points of flat ground.
struct Wall {
  Point from_m;
  Point to_m;
  uint32_t surface = 0;
  Point rise_m = {0, 3, 0};  // From its foot to its top.
};

Terrain Walls(const std::vector<Wall>& walls);

// Rolling ground, 50 m square, with slopes of up to 18 degrees.
Terrain Hills();

// Starts 1.5 m along +Z, climbs to a landing 2 m long, and comes down again.
Terrain Stairs(double rise_m, double run_m, int steps);

}  // namespace footfall::scenario
