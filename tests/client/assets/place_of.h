#pragma once

#include <string_view>

#include "client/assets/model.h"

namespace footfall {

// Where a joint is at rest, in the model's space.
inline Vec3 PlaceOf(const Model& model, std::string_view joint) {
  return RestModel(model.skeleton)[FindJoint(model.skeleton, joint).value()].translation();
}

}  // namespace footfall
