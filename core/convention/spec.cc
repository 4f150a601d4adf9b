#include "core/convention/spec.h"

#include "core/rig/spec/spec_fields.h"

namespace footfall {
namespace {

struct SpecConverter {
  template <typename Value>
  void operator()(const char* /*name*/, Value& value) const {
    static_assert(!std::same_as<Value, Vec3>, "a vector needs a SpatialKind in spec_fields.h");
    if constexpr (requires { ForEachField(value, *this); }) ForEachField(value, *this);
  }

  template <typename Value>
  void operator()(const char* name, std::optional<Value>& value, auto... kind) const {
    if (value) (*this)(name, *value, kind...);
  }

  void operator()(const char* name, auto& items, int /*most*/) const {
    for (auto& item : items) (*this)(name, item);
  }

  void operator()(const char* /*name*/, float& number, SpatialKind kind) const {
    if (kind == SpatialKind::kLength) number = change.Length(number);
  }

  void operator()(const char* /*name*/, Vec3& vector, SpatialKind kind) const {
    if (kind == SpatialKind::kPosition) change.Position(vector.data());
    if (kind == SpatialKind::kDirection) change.Direction(vector.data());
    if (kind == SpatialKind::kAxis) change.Axis(vector.data());
  }

  const ConventionChange& change;
};

}  // namespace

void Convert(const ConventionChange& change, RigSpec& spec) { SpecConverter{change}("", spec); }

}  // namespace footfall
