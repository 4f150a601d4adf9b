#include "core/layers/base_player.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/math/hash.h"

namespace footfall {
namespace {

constexpr float kSameWay = 0.9f;    // The cosine between two ways.
constexpr float kBetterWay = 0.1f;  // Of the clip's speed: how much better another way must fit.
constexpr float kLeastPace = 0.15f;

struct ClipPair {
  const BasePlayer::Entry& slower;
  const BasePlayer::Entry& faster;
  float share;
};

// Among the clips that stand, or go that way.
ClipPair PairFor(const std::vector<BasePlayer::Entry>& clips, const Vec3& way, float speed_mps) {
  const BasePlayer::Entry* slower = nullptr;
  for (const BasePlayer::Entry& entry : clips) {
    if (entry.speed_mps > 0 && entry.ref.clip->way.dot(way) < kSameWay) continue;
    if (entry.speed_mps > speed_mps) {
      if (slower == nullptr) return {entry, entry, 0};
      return {*slower, entry,
              (speed_mps - slower->speed_mps) / (entry.speed_mps - slower->speed_mps)};
    }
    slower = &entry;
  }
  const BasePlayer::Entry& last = slower != nullptr ? *slower : clips.back();
  return {last, last, 0};
}

float Fraction(double cycles) { return static_cast<float>(cycles - std::floor(cycles)); }

}  // namespace

bool BasePlayer::Start(const BaseLayer& layer, const Rig& rig, float scale) {
  const auto signature = [&] {
    uint64_t hash = HashBytes(mask.joints, takes_poses ? 1 : 0);
    for (const Entry& entry : clips)
      hash = hash * 31 + entry.ref.hash + std::bit_cast<uint32_t>(entry.speed_mps);
    return hash;
  };
  const uint64_t before = signature();
  const bool stepped = !clips.empty() && clips.back().speed_mps > 0;
  clips.clear();
  for (const BaseClip& given : layer.clips) {
    const Entry entry = {{given.clip}, given.speed_mps.value_or(given.clip->speed * scale)};
    clips.insert(std::ranges::upper_bound(clips, entry.speed_mps, {}, &Entry::speed_mps), entry);
  }
  takes_poses = layer.takes_poses;
  if (!takes_poses) pose.clear();
  rate = layer.rate;
  locks_feet = layer.locks_feet;
  mask.Assign(layer.mask, rig);
  blend_s = layer.blend_s;
  if (signature() == before) return false;
  clock_s = 0;
  if (!clips.empty()) way = clips.back().ref.clip->way;
  if (!stepped && !clips.empty()) phase = Fraction(-clips.back().ref.clip->stance_phase);
  return true;
}

bool BasePlayer::Choose(const Vec3& velocity_mps, bool glides) {
  bool changed = std::exchange(muted, glides) != glides;
  for (const Entry& entry : clips) {
    const Vec3& its_way = entry.ref.clip->way;
    if (entry.speed_mps == 0 || velocity_mps.dot(its_way - way) <= kBetterWay * entry.speed_mps)
      continue;
    way = its_way;
    changed = true;
  }
  return changed && !clips.empty();
}

void BasePlayer::Advance(float speed_mps, float dt_s) {
  if (clips.empty()) return;
  const auto [slower, faster, share] = PairFor(clips, way, std::abs(speed_mps));
  const float slower_s = slower.ref.clip->duration_s;
  const float faster_s = faster.ref.clip->duration_s;
  const float stride_m = Mix(slower.speed_mps * slower_s, faster.speed_mps * faster_s, share);
  const float cycle_s = slower.speed_mps > 0 ? Mix(slower_s, faster_s, share) : faster_s;
  clock_s += rate.value_or(1) * dt_s;
  if (stride_m <= 0) return;
  const float cycles_per_s = rate ? *rate / cycle_s : speed_mps / stride_m;
  phase = Fraction(phase + std::clamp(cycles_per_s * dt_s, -1e6f, 1e6f));
}

std::optional<ClipContacts> BasePlayer::Contacts(float speed_mps) const {
  if (clips.empty() || muted) return std::nullopt;
  const auto [slower, faster, share] = PairFor(clips, way, std::abs(speed_mps));
  const Entry& entry = share < 0.5f ? slower : faster;
  const std::vector<ClipContacts>& contacts = entry.ref.clip->contacts;
  if (contacts.empty() || entry.speed_mps == 0 ||
      std::abs(speed_mps) < kLeastPace * entry.speed_mps) {
    return std::nullopt;
  }
  const float at =
      Fraction(phase + entry.ref.clip->stance_phase) * static_cast<float>(contacts.size());
  return contacts[static_cast<size_t>(std::lround(at)) % contacts.size()];
}

BaseCursor BasePlayer::Cursor(float speed_mps) const {
  if (clips.empty()) return {&pose};
  const auto cursor_of = [&](const Entry& entry) {
    const Clip& clip = *entry.ref.clip;
    const double cycles = entry.speed_mps > 0 ? phase + clip.stance_phase
                                              : clock_s / std::max(clip.duration_s, 1e-6f);
    return ClipCursor(clip, Fraction(cycles) * clip.duration_s, /*loops=*/true);
  };
  const auto [slower, faster, share] = PairFor(clips, way, std::abs(speed_mps));
  return {nullptr, cursor_of(slower), cursor_of(faster), share};
}

}  // namespace footfall
