#include "client/sdk/internal/playing/pending_commands.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

constexpr size_t kMaxInReceipt = kMaxCreatures;  // For a caller that never takes one.
constexpr size_t kMaxEarlyFailures = 1024;

bool UndoesASpawn(const v1::Failure& failure) {
  return failure.message().starts_with("spawns[") &&
         !absl::IsAlreadyExists(FromProto(failure).status);
}

}  // namespace

PendingCommands::PendingCommands(const std::string& resume_token) {
  join_.mutable_join()->set_resume_token(resume_token);
  leave_.mutable_leave();
}

absl::Status PendingCommands::Add(v1::PlayRequest request) {
  request.mutable_command()->set_number(last_number_ + 1);
  const size_t bytes = request.ByteSizeLong();
  if (kept_.size() >= kMaxKeptCommands || kept_bytes_ + bytes > kMaxKeptCommandBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("a player keeps up to ", kMaxKeptCommands, " commands, of ",
                     kMaxKeptCommandBytes >> 20, " MiB in all, until the world has applied them"));
  }
  ++last_number_;
  kept_bytes_ += bytes;
  kept_.push_back(std::move(request));
  return absl::OkStatus();
}

Receipt PendingCommands::TakeReceipt() {
  return std::exchange(receipt_, {receipt_.received, receipt_.applied, receipt_.tick});
}

const v1::PlayRequest* PendingCommands::Next() {
  if (!std::exchange(stream_.has_joined, true)) return &join_;
  if (!stream_.welcomed || stream_.has_left) return nullptr;
  if (!kept_.empty() && stream_.written < last_number_) {
    const uint64_t first = kept_.front().command().number();
    stream_.written = std::max(stream_.written + 1, first);
    return &kept_[stream_.written - first];
  }
  stream_.has_left = leaving_;
  return leaving_ ? &leave_ : nullptr;
}

bool PendingCommands::awaits_reply() const {
  return !stream_.welcomed || stream_.has_left || stream_.written > receipt_.applied;
}

void PendingCommands::Welcome(const v1::PlayerWelcome& welcome) {
  const uint64_t last = welcome.last_command();
  join_.mutable_join()->set_resume_token(welcome.resume_token());
  welcomed_creatures_.assign(welcome.creatures().begin(), welcome.creatures().end());
  if (last > last_number_) {  // Another has played with this token.
    Retire(last_number_);
    last_number_ = last;
  }
  stream_.welcomed = true;
  stream_.written = last;
  NoteReceived(last);
  receipt_.rolled_back |= last < applied_in_world_;
  applied_in_world_ = std::min(applied_in_world_, last);
  for (EarlyFailure& failure : early_failures_) failure.will_repeat = failure.by_command > last;

  Gap gap{last, {welcome.creatures().begin(), welcome.creatures().end()}};
  if (last <= receipt_.applied) {
    owned_ = std::move(gap.unheard_of);
    return;
  }
  std::set<CreatureId> older = owned_;
  for (const v1::PlayRequest& request : kept_) {
    if (request.command().number() > last) break;
    receipt_.may_lack_failures = true;
    for (const CreatureId id : request.command().despawns()) older.erase(id);
  }
  for (const CreatureId id : older) gap.unheard_of.erase(id);
  stream_.gap = std::move(gap);
}

void PendingCommands::Acknowledge(const v1::CommandAcknowledgement& news) {
  NoteReceived(news.received());
  NoteFailures(news);
  std::vector<CreatureId> spawned(news.spawned().begin(), news.spawned().end());
  if (std::optional<Gap>& gap = stream_.gap) {
    gap->spawned.insert(gap->spawned.end(), spawned.begin(), spawned.end());
    for (const CreatureId id : spawned) gap->unheard_of.erase(id);
    for (const v1::Failure& failure : news.failures()) {
      if (UndoesASpawn(failure)) gap->unheard_of.erase(failure.creature());
    }
    if (news.applied() < gap->last_command) return;
    spawned = SpawnedIn(*gap);
    Retire(gap->last_command);
    owned_ = {welcomed_creatures_.begin(), welcomed_creatures_.end()};
    gap.reset();
  }

  Retire(news.applied());
  owned_.insert(news.spawned().begin(), news.spawned().end());
  for (const CreatureId id : spawned) {
    if (receipt_.spawned.size() < kMaxInReceipt) receipt_.spawned.push_back(id);
  }
  applied_in_world_ = news.applied();
  if (news.applied() <= receipt_.applied) return;
  receipt_.applied = news.applied();
  receipt_.tick = news.tick();
}

void PendingCommands::NoteReceived(uint64_t number) {
  receipt_.received = std::max(number, receipt_.applied);
  stream_.got_somewhere |= number > most_received_ || all_received();
  most_received_ = std::max(most_received_, number);
}

void PendingCommands::NoteFailures(const v1::CommandAcknowledgement& news) {
  for (const v1::Failure& failure : news.failures()) {
    std::string bytes = failure.SerializeAsString();
    const auto known = std::ranges::find_if(early_failures_, [&](const EarlyFailure& early) {
      return early.will_repeat && early.bytes == bytes;
    });
    if (known != early_failures_.end()) {
      known->will_repeat = false;
      continue;
    }
    if (receipt_.failures.size() < kMaxInReceipt) receipt_.failures.push_back(FromProto(failure));
    if (early_failures_.size() < kMaxEarlyFailures)
      early_failures_.push_back({news.received(), std::move(bytes)});
  }
  std::erase_if(early_failures_,
                [&](const EarlyFailure& early) { return early.by_command <= news.applied(); });
}

// In the order of asking, in which the world's own choices of id rise.
std::vector<CreatureId> PendingCommands::SpawnedIn(Gap gap) const {
  std::vector<CreatureId> asked;
  for (const v1::PlayRequest& request : kept_) {
    if (request.command().number() > gap.last_command) break;
    for (const v1::Spawn& spawn : request.command().spawns()) asked.push_back(spawn.id());
  }
  std::erase_if(asked, [&](CreatureId id) { return id != 0 && gap.unheard_of.erase(id) == 0; });
  for (CreatureId& id : asked) {
    if (id == 0 && !gap.unheard_of.empty())
      id = gap.unheard_of.extract(gap.unheard_of.begin()).value();
  }
  std::erase(asked, CreatureId{0});
  asked.insert(asked.end(), gap.spawned.begin(), gap.spawned.end());
  return asked;
}

void PendingCommands::Retire(uint64_t number) {
  for (; !kept_.empty() && kept_.front().command().number() <= number; kept_.pop_front()) {
    kept_bytes_ -= kept_.front().ByteSizeLong();
    for (const CreatureId id : kept_.front().command().despawns()) owned_.erase(id);
  }
}

}  // namespace footfall
