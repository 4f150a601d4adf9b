#include "core/replication/following/inbox.h"

#include <algorithm>

#include "core/replication/format/walk_records.h"

namespace footfall::replication {
namespace {

constexpr size_t kMostWaiting = 1024;
constexpr size_t kMostWholes = 4;

// How long before its stamp a record may be needed.
double LeadOf(Kind kind) {
  switch (kind) {
    case Kind::kRoot:
    case Kind::kRootAlone:
    case Kind::kPlatform:
    case Kind::kPhase:
      return kUsualTickS;
    case Kind::kStep:
    case Kind::kEvent:
    case Kind::kClipFoot:
      return 2 * kUsualTickS;
    case Kind::kControl:
      return 0.06;
    case Kind::kPoseKey:
    case Kind::kPose:
      return 2;
    default:
      return kUsualTickS / 2;
  }
}

bool HasIndex(Kind kind) {
  return kind == Kind::kStep || kind == Kind::kObstacle || kind == Kind::kControl ||
         kind == Kind::kChannel || kind == Kind::kAction || kind == Kind::kClipFoot ||
         kind == Kind::kFlinch;
}

int SlotOf(const Received& record) {
  const Kind kind = record.kind == Kind::kRootAlone ? Kind::kRoot : record.kind;
  return record.index << 8 | static_cast<int>(kind);
}

}  // namespace

std::optional<WireRecord> Assembler::Add(const WireRecord& record) {
  const Piece piece = *ReadPiece(record.body);
  auto whole = std::ranges::find_if(wholes_, [&](const Whole& one) {
    return one.kind == piece.kind && one.stamp == record.stamp;
  });
  if (whole == wholes_.end()) {
    if (wholes_.size() == kMostWholes)
      wholes_.erase(std::ranges::min_element(wholes_, {}, &Whole::stamp));
    whole = wholes_.insert(wholes_.end(), {piece.kind, record.stamp,
                                           std::vector<std::string>(piece.count), piece.count});
  }
  if (piece.count != whole->pieces.size() || !whole->pieces[piece.index].empty())
    return std::nullopt;
  whole->pieces[piece.index] = piece.bytes;
  if (--whole->missing > 0) return std::nullopt;
  body_.clear();
  for (const std::string& bytes : std::exchange(whole->pieces, {})) body_ += bytes;
  return WireRecord{record.handle, piece.kind, record.stamp, body_};
}

void Inbox::Add(const WireRecord& record, uint64_t packet) {
  if (record.kind == Kind::kPiece) {
    if (const std::optional<WireRecord> whole = assembler_.Edit().Add(record)) Add(*whole, packet);
    return;
  }
  if (waiting_.size() == kMostWaiting) DropOneReplaced();
  Received received = {record.kind,
                       0,
                       {record.stamp, packet},
                       TimeOf(record.stamp) - LeadOf(record.kind),
                       {record.body.begin(), record.body.end()}};
  if (HasIndex(record.kind)) {
    Coder coder(record.body, 1);
    CodeIndex(coder, received.index);
  }
  next_due_s_ = std::min(next_due_s_, received.due_s);
  const auto place = std::ranges::upper_bound(waiting_, received.version, {}, &Received::version);
  waiting_.insert(place, std::move(received));
}

const Received* Inbox::Newest(Kind kind, double now_s) const {
  const Received* newest = nullptr;
  for (const Received& record : waiting_) {
    if (SlotOf(record) == static_cast<int>(kind) && record.time_s() <= now_s) newest = &record;
  }
  return newest;
}

Version* Inbox::TakenOf(const Received& record) {
  if (record.kind == Kind::kStep || record.kind == Kind::kEvent) return nullptr;
  auto found = std::ranges::lower_bound(taken_, SlotOf(record), {}, &Taken::slot);
  if (found == taken_.end() || found->slot != SlotOf(record)) {
    found = taken_.insert(found, {SlotOf(record), {-1, 0}});
  }
  return &found->version;
}

// Records pile up while a creature waits for its rig, or a follower is not stepped.
void Inbox::DropOneReplaced() {
  auto dropped = waiting_.begin();
  while (dropped != waiting_.end() &&
         std::ranges::find(dropped + 1, waiting_.end(), SlotOf(*dropped), SlotOf) ==
             waiting_.end()) {
    ++dropped;
  }
  waiting_.erase(dropped != waiting_.end() ? dropped : waiting_.begin());
}

}  // namespace footfall::replication
