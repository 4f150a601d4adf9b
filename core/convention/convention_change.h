// The arithmetic of going between an engine's axes and units and the core's.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/math/convention.h"

namespace footfall {

// Both engines are left-handed, so either way the numbers are mirrored and the creature is not. A
// joint's space is mirrored with the world's, so a rotation R becomes M·R·M⁻¹, which is a rotation.
class ConventionChange {
 public:
  enum Way { kToCore, kFromCore };

  // Not for glTF's convention, which needs no change.
  ConventionChange(Convention engine, Way way) : engine_(engine), way_(way) {
    if (engine == Convention::kUnreal) {
      source_ = way == kToCore ? std::array{1, 2, 0} : std::array{2, 0, 1};
      if (way == kFromCore) sign_ = {1, -1, 1};
    }
    (way == kToCore ? divisor_ : factor_) = UnitsPerMetre(engine);
  }

  Convention engine() const { return engine_; }
  Way way() const { return way_; }

  // It divides, and does not multiply by 0.01, so that a length which has come in, gone out and
  // come in again has the same bits.
  template <typename T>
  T Length(T length) const {
    return length * factor_ / divisor_;
  }

  template <typename T>
  static T Yaw(T yaw) {
    return 0 - yaw;
  }

  // Each of these changes x, y and z in place.
  template <typename T>
  void Direction(T* xyz) const {
    Mirror(xyz, T{1});
  }
  template <typename T>
  void Position(T* xyz) const {
    Direction(xyz);
    for (int i = 0; i < 3; ++i) xyz[i] = Length(xyz[i]);
  }
  // What something turns about, or the vector part of a quaternion. A mirror reverses the turn.
  void Axis(float* xyz) const { Mirror(xyz, -1.0f); }
  void Rotation(Quat& rotation) const { Axis(rotation.coeffs().data()); }
  // An axis times a length squared.
  void Moment(float* xyz) const {
    Axis(xyz);
    for (int i = 0; i < 3; ++i) xyz[i] = Length(Length(xyz[i]));
  }
  void Scale(float* xyz) const {
    const std::array<float, 3> was = {xyz[0], xyz[1], xyz[2]};
    for (int i = 0; i < 3; ++i) xyz[i] = was[source_[i]];
  }

  // A rotation and a translation for each joint. This is most of a tick's reply.
  void Joints(std::span<float> packed) const {
    const ConventionChange change = *this;  // Which no store to `packed` can alias.
    for (size_t i = 0; i + 7 <= packed.size(); i += 7) {
      change.Axis(&packed[i]);
      change.Position(&packed[i + 4]);
    }
  }

 private:
  // Adding zero turns -0 into 0, which would otherwise give a rig another hash.
  template <typename T>
  void Mirror(T* xyz, T sense) const {
    const T x = xyz[source_[0]];
    const T y = xyz[source_[1]];
    const T z = xyz[source_[2]];
    xyz[0] = x * (sense * sign_[0]) + 0;
    xyz[1] = y * (sense * sign_[1]) + 0;
    xyz[2] = z * (sense * sign_[2]) + 0;
  }

  Convention engine_;
  Way way_;
  std::array<int, 3> source_ = {0, 1, 2};  // The axis that each new one is read from.
  std::array<float, 3> sign_ = {-1, 1, 1};
  float factor_ = 1;
  float divisor_ = 1;
};

}  // namespace footfall
