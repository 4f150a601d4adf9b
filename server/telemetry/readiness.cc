#include "server/telemetry/readiness.h"

#include <array>
#include <utility>

namespace footfall {
namespace {

struct ReasonText {
  const char* label;
  std::string_view words;
};

constexpr std::array<ReasonText, Readiness::kReasonCount> kReasonTexts = {{
    {"not_serving", "starting or stopping"},
    {"no_lease", "without a lease"},
    {"store_full", "the store is full"},
    {"store_fails", "the store fails"},
}};

}  // namespace

Readiness::Readiness(Metrics& metrics) : metrics_(metrics) { Set(kNotServing, true); }

void Readiness::Set(Reason reason, bool holds) {
  const std::lock_guard lock(mutex_);
  if (reasons_[reason] == holds) return;
  reasons_[reason] = holds;
  Publish();
}

std::optional<std::string_view> Readiness::WhyNot() const {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < kReasonCount; ++i) {
    if (reasons_[i]) return kReasonTexts[i].words;
  }
  return std::nullopt;
}

void Readiness::SetListener(std::function<void(bool)> listener) {
  const std::lock_guard lock(mutex_);
  listener_ = std::move(listener);
  Publish();
}

void Readiness::Publish() {
  for (size_t i = 0; i < kReasonCount; ++i)
    metrics_.Unready(kReasonTexts[i].label).Set(reasons_[i] ? 1 : 0);
  metrics_.ready.Set(reasons_.none() ? 1 : 0);
  if (listener_) listener_(reasons_.none());
}

}  // namespace footfall
