// A figure with its axes, limbs and floor known: what every later step measures against.
#pragma once

#include "core/rig/auto/limbs.h"
#include "core/rig/auto/stick_figure.h"

namespace footfall::auto_rig {

struct StandingFigure {
  const StickFigure& figure;
  BodyAxes axes;
  Limbs limbs;  // With each pair's left first.
  float floor = 0;

  float Left(int joint) const { return limbs.mirror.Side(figure[joint].place); }
  float Height(int joint) const { return figure[joint].place.dot(axes.up) - floor; }
  float Ahead(int joint) const { return figure[joint].place.dot(axes.forward); }
  // Grows towards the head, whether the spine is level or upright.
  float Headward(int joint) const { return Height(joint) + Ahead(joint); }
};

}  // namespace footfall::auto_rig
