// Ticks a world with nothing but Footfall::core.
#include "core/world/world.h"

#ifndef EIGEN_DONT_VECTORIZE
#error "The package must pass on what determinism needs."
#endif

int main() {
  footfall::World world;
  footfall::TickOutputs outputs;
  return world.Step({}, outputs).ok() && outputs.tick == 1 ? 0 : 1;
}
