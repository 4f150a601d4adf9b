#include "client/assets/precise_affine.h"

namespace footfall {

Transform ToTransform(const PreciseAffine& affine) {
  Point scale = affine.linear().colwise().norm();
  if (affine.linear().determinant() < 0) scale.x() = -scale.x();
  Transform transform{.translation = affine.translation().cast<float>(),
                      .scale = scale.cast<float>()};
  if (scale.cwiseAbs().minCoeff() > 0) {
    const Eigen::Matrix3d rotation = affine.linear() * scale.cwiseInverse().asDiagonal();
    transform.rotation = Eigen::Quaterniond(rotation).normalized().cast<float>();
  }
  return transform;
}

}  // namespace footfall
