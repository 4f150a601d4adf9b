#include <limits>
#include <utility>

#include "core/check_numbers.h"
#include "core/terrain/ground.h"

namespace footfall {
namespace {

// How far the sphere went to make this hit, in lengths of the probe's direction.
double Travel(const Probe& probe, const Sample& hit) {
  const Point centre_m = Moved(hit.point_m, hit.normal * probe.radius_m);
  return (centre_m - probe.origin_m).dot(probe.direction.cast<double>());
}

class JoinedGround final : public Ground {
 public:
  explicit JoinedGround(std::vector<std::unique_ptr<Ground>> parts) : parts_(std::move(parts)) {}

  Sample Cast(const Probe& probe) const override {
    Sample first{.creature = probe.creature, .probe = probe.id};
    double least_travel = std::numeric_limits<double>::infinity();
    for (const std::unique_ptr<Ground>& part : parts_) {
      Sample sample = part->Cast(probe);
      if (sample.contact == Contact::kStartedInside) return sample;
      if (sample.contact == Contact::kHit && Travel(probe, sample) < least_travel) {
        least_travel = Travel(probe, sample);
        first = sample;
      }
    }
    return first;
  }

  void Prefetch(const Probe& probe) const override {
    for (const std::unique_ptr<Ground>& part : parts_) part->Prefetch(probe);
  }

 private:
  std::vector<std::unique_ptr<Ground>> parts_;
};

}  // namespace

std::unique_ptr<Ground> JoinGrounds(std::vector<std::unique_ptr<Ground>> parts) {
  return std::make_unique<JoinedGround>(std::move(parts));
}

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(std::vector<GroundPart> parts) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("parts", parts.size(), kMaxGroundParts));
  if (parts.empty()) return nullptr;
  std::vector<std::unique_ptr<Ground>> built;
  for (GroundPart& part : parts) {
    auto ground = std::visit([](auto& shape) { return BuildGround(std::move(shape)); }, part);
    if (!ground.ok()) return InItem("parts", built.size(), ground.status());
    built.push_back(*std::move(ground));
  }
  return JoinGrounds(std::move(built));
}

}  // namespace footfall
