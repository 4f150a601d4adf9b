#pragma once

#include "client/assets/model.h"

namespace footfall::sculpt {

Model Quadruped();  // A long-legged fox, on 32 joints.
Model Biped();      // A hiker, 1.75 m tall, in a T-pose.
Model Hexapod();    // A beetle that walks on the tips of its legs.
Model Duck();       // A round duckling, on legs of one bone and free feet.
Model Walker();     // A robot on four sprawled legs, with claws.
Model Spider();     // A jumping spider, on eight legs of three bones.
Model Snake();      // A grass snake, 2 m long, that lies straight.

}  // namespace footfall::sculpt
