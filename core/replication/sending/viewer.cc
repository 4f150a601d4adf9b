#include "core/replication/sending/viewer.h"

#include <algorithm>
#include <optional>

namespace footfall::replication {
namespace {

struct ShareTuning {
  Stamp period = kStampsPerS / 2;
  double usable_share = 0.8;    // The rest is for losses and for busy moments.
  double keeping_share = 0.92;  // Lower changes a creature's detail more often.
  double root_bytes_per_s = 60;
  double most_root_share = 0.5;
};
constexpr ShareTuning kShare;

constexpr size_t kMostGone = 4096;  // Newcomers wait while the viewer owes word of so many.

template <typename Item>
Item* WithId(std::vector<Item>& items, uint64_t id) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  return found != items.end() && found->id == id ? &*found : nullptr;
}

void SetAudience(Audience audience, Viewed& viewed) {
  if (viewed.audience == audience) return;
  if (viewed.audience == 0) viewed.delivery.joined = viewed.subject->last_serial;
  viewed.delivery.Restart(viewed.subject->last_serial);
  viewed.audience = audience;
  viewed.switched = true;
}

}  // namespace

void Viewer::Update(std::vector<Viewed>& list, const std::vector<Subject>& subjects, Stamp now,
                    const auto& distance_to) {
  before_.swap(list);
  list.clear();
  auto old = before_.begin();
  const auto leave = [&] { gone[(old++)->handle] = {now}; };
  for (const Subject& subject : subjects) {
    while (old != before_.end() && old->id < subject.id) leave();
    const bool known = old != before_.end() && old->id == subject.id && old->birth == subject.birth;
    const std::optional<float> distance_m = distance_to(subject, known);
    if (!distance_m || (!known && gone.size() >= kMostGone)) continue;
    if (known) {
      list.push_back(*old++);
    } else if (!resting_.empty() && now - resting_.front().second > kHandleRest) {
      list.push_back({subject.id, subject.birth, resting_.front().first});
      resting_.pop_front();
    } else if (handles_ < kMaxHandles) {
      list.push_back({subject.id, subject.birth, handles_++});
    } else {
      continue;
    }
    if (!known) list.back().served = now, has_newcomers_ = true;
    list.back().distance_m = *distance_m;
    list.back().subject = &subject;
  }
  while (old != before_.end()) leave();
}

void Viewer::Look(const ReplicationFrame& frame, const Interest& interest) {
  Point centre_m = Point::Zero();
  if (interest.region) {
    const auto carrier =
        std::ranges::lower_bound(frame.creatures, interest.region->around, {}, &Subject::id);
    const bool carried = carrier != frame.creatures.end() && carrier->id == interest.region->around;
    centre_m = carried ? carrier->position_m : interest.region->centre_m;
  }
  Update(creatures, frame.creatures, frame.stamp, [&](const Subject& subject, bool known) {
    return interest.DistanceTo(subject.id, subject.position_m - centre_m, known);
  });

  ridden_.clear();
  for (const Viewed& viewed : creatures) {
    if (!viewed.subject->rides) continue;
    const auto& named = viewed.subject->records->platforms;
    ridden_.insert(ridden_.end(), named.begin(), named.end());
  }
  std::ranges::sort(ridden_);
  Update(platforms, frame.platforms, frame.stamp, [&](const Subject& subject, bool /*known*/) {
    return std::ranges::binary_search(ridden_, subject.id) ? std::optional(0.0f) : std::nullopt;
  });
  for (Viewed& platform : platforms) SetAudience(kEveryone, platform);
}

void Viewer::ShareRate(double bytes_per_s, bool simulates, Stamp now) {
  if (!simulates) {
    for (Viewed& viewed : creatures) SetAudience(kByPoses, viewed);
    return;
  }
  const bool due = now - shared_ >= kShare.period;
  if (!std::exchange(has_newcomers_, false) && !due) return;
  if (due) shared_ = now;

  std::vector<Viewed*> by_distance;
  by_distance.reserve(creatures.size());
  for (Viewed& viewed : creatures) by_distance.push_back(&viewed);
  std::ranges::sort(by_distance, {},
                    [](const Viewed* of) { return std::pair(of->distance_m, of->id); });
  for (const Viewed& platform : platforms) bytes_per_s -= platform.subject->bytes_per_s;
  const auto count = static_cast<double>(creatures.size());
  const double root_rate =
      std::min(kShare.root_bytes_per_s, kShare.most_root_share * bytes_per_s / count);
  double spent = count * root_rate;
  for (Viewed* viewed : by_distance) {
    spent += viewed->subject->bytes_per_s - root_rate;
    if (!due && viewed->audience != 0) continue;
    const double share = viewed->audience == kByRoot ? kShare.usable_share : kShare.keeping_share;
    SetAudience(spent <= share * bytes_per_s || viewed == by_distance.front() ? kByPlans : kByRoot,
                *viewed);
  }
}

Viewed* Viewer::Find(uint64_t id, uint32_t handle) {
  for (std::vector<Viewed>* list : {&creatures, &platforms}) {
    if (Viewed* found = WithId(*list, id); found != nullptr && found->handle == handle)
      return found;
  }
  return nullptr;
}

void Viewer::SettleGone(uint32_t handle, bool arrived, Stamp now) {
  gone[handle].due = true;
  if (!arrived) return;
  gone.erase(handle);
  resting_.emplace_back(handle, now);
}

}  // namespace footfall::replication
