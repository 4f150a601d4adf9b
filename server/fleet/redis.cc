#include "server/fleet/redis.h"

#include <hiredis/hiredis.h>
#include <openssl/sha.h>

#include <array>
#include <cerrno>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "proto/wire/fields.h"
#include "server/auth/listeners.h"
#include "server/auth/secrets.h"

namespace footfall {
namespace {

constexpr std::string_view kFleetScript =
#include "footfall/fleet.lua.inc"
    ;

constexpr std::array kScriptKeys = {kFleetKey,           "footfall:nodes",    "footfall:owners",
                                    "footfall:holdings", "footfall:released", "footfall:summaries",
                                    kRecordsKey,         "footfall:index",    "footfall:used",
                                    "footfall:lapsed"};

constexpr std::chrono::milliseconds kOutageMemory{50};

// As Redis names a script that it has loaded.
std::string ScriptDigest() {
  std::string digest(SHA_DIGEST_LENGTH, 0);
  SHA1(reinterpret_cast<const unsigned char*>(kFleetScript.data()), kFleetScript.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  return absl::BytesToHexString(digest);
}

// Without the address, since callers may see it.
absl::Status StoreFails(absl::string_view cause) {
  return absl::UnavailableError(absl::StrCat("the store fails: ", cause));
}

// Nodes that still reach the old primary would tick the same worlds as those that reach this one.
absl::Status CheckNeverAReplica(absl::string_view replication_info) {
  if (absl::StrContains(replication_info, "role:master") &&
      absl::StrContains(replication_info, "second_repl_offset:-1"))
    return absl::OkStatus();
  return StoreFails(
      "it is a replica, or has taken over as one. Stop the old primary and restart this one as "
      "the only Redis, or accept that worlds may have two owners with --allow-lossy-store");
}

void Flatten(const redisReply& reply, Redis::Reply& words) {
  if (reply.type == REDIS_REPLY_INTEGER) words.push_back(absl::StrCat(reply.integer));
  if (reply.str != nullptr) words.emplace_back(reply.str, reply.len);
  for (size_t i = 0; i < reply.elements; ++i) Flatten(*reply.element[i], words);
}

}  // namespace

// An address that may hold a password is not repeated.
absl::StatusOr<RedisAddress> RedisAddress::From(const FleetOptions& options) {
  absl::string_view rest = options.store;
  if (absl::StrContains(rest, '@') || absl::StrContains(rest, '?'))
    return FieldError(
        "--store", "takes only a host and a port; give a password with --store-password-file FILE");
  if (absl::StartsWithIgnoreCase(rest, "rediss://"))
    return FieldError("--store", "has no TLS; give the redis:// address of a tunnel that adds it");
  const std::string host_and_port(absl::StripSuffix(absl::StripPrefix(rest, "redis://"), "/"));
  if (!absl::StartsWith(rest, "redis://") || !CheckHostAndPort(host_and_port).ok())
    return FieldError("--store", "\"", rest,
                      "\" is not redis://HOST:PORT, as in redis://127.0.0.1:6379");

  const std::string host = HostOf(host_and_port);
  if (!IsLoopback(host) && !options.allow_open_store) {
    return FieldError("--store", host_and_port,
                      " is beyond loopback, and the link has no TLS. Give the address of a tunnel "
                      "on loopback or, on a network that you trust, --allow-open-store");
  }
  RedisAddress address = {options.store,
                          std::string(absl::StripSuffix(absl::StripPrefix(host, "["), "]")),
                          std::stoi(host_and_port.substr(host.size() + 1))};
  address.may_lose_writes = options.allow_lossy_store;
  if (!options.store_password.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(address.password, ReadSecret(options.store_password));
  }
  return address;
}

absl::StatusOr<Redis::Reply> Redis::Command(const Words& words) {
  if (!seats_.try_acquire_for(patience_)) return StoreFails("every connection is busy");
  const absl::Cleanup leave_seat = [this] { seats_.release(); };
  FOOTFALL_ASSIGN_OR_RETURN(Context context, Borrow());
  absl::StatusOr<Reply> reply = Send(*context, words);

  const std::lock_guard lock(mutex_);
  if (absl::IsUnavailable(reply.status())) {
    idle_.clear();  // If Redis has restarted, they are all dead, and it has forgotten the script.
  } else {
    idle_.push_back(std::move(context));
  }
  return reply;
}

absl::StatusOr<Redis::Reply> Redis::Run(std::string_view operation, std::string_view node,
                                        const Words& arguments) {
  static const std::string digest = ScriptDigest();
  const std::string key_count = absl::StrCat(kScriptKeys.size());
  Words words = {"EVALSHA", digest, key_count};
  words.insert(words.end(), kScriptKeys.begin(), kScriptKeys.end());
  words.insert(words.end(), {operation, node});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return Command(words);
}

absl::StatusOr<Redis::Context> Redis::Borrow() {
  std::unique_lock lock(mutex_);
  if (Clock::now() < outage_until_) return outage_;
  if (!idle_.empty()) {
    Context context = std::move(idle_.back());
    idle_.pop_back();
    return context;
  }
  lock.unlock();
  absl::StatusOr<Context> context = Connect();
  if (context.ok()) return context;
  lock.lock();
  outage_until_ = Clock::now() + kOutageMemory;
  return outage_ = context.status();
}

absl::StatusOr<Redis::Context> Redis::Connect() {
  const timeval patience = absl::ToTimeval(absl::FromChrono(patience_));
  Context context(redisConnectWithTimeout(address_.host.c_str(), address_.port, patience),
                  redisFree);
  if (!context) return StoreFails("out of memory");
  if (context->err != 0 || redisSetTimeout(context.get(), patience) != REDIS_OK)
    return StoreFails(context->errstr);
  if (!address_.password.empty())
    FOOTFALL_RETURN_IF_ERROR(Send(*context, {"AUTH", address_.password}).status());
  if (!address_.may_lose_writes) {
    FOOTFALL_ASSIGN_OR_RETURN(const Reply info, Send(*context, {"INFO", "replication"}));
    FOOTFALL_RETURN_IF_ERROR(CheckNeverAReplica(info.empty() ? "" : info.front()));
  }
  FOOTFALL_RETURN_IF_ERROR(Send(*context, {"SCRIPT", "LOAD", kFleetScript}).status());
  return context;
}

absl::StatusOr<Redis::Reply> Redis::Send(redisContext& context, const Words& words) const {
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string_view word : words) {
    starts.push_back(word.data());
    sizes.push_back(word.size());
  }
  const std::unique_ptr<redisReply, decltype(&freeReplyObject)> reply(
      static_cast<redisReply*>(
          redisCommandArgv(&context, static_cast<int>(words.size()), starts.data(), sizes.data())),
      freeReplyObject);
  if (!reply) {
    if (context.err == REDIS_ERR_PROTOCOL) return StoreFails("what answers there is not Redis");
    const bool timed_out = context.err == REDIS_ERR_IO && errno == EAGAIN;
    return StoreFails(timed_out ? absl::StrCat("no answer in ", patience_.count(), " ms")
                                : context.errstr);
  }
  if (reply->type != REDIS_REPLY_ERROR) {
    Reply flat;
    Flatten(*reply, flat);
    return flat;
  }
  absl::string_view error = reply->str;
  if (absl::ConsumePrefix(&error, "FENCED ")) return absl::AbortedError(error);
  if (absl::StrContains(error, "OOM command"))
    return absl::ResourceExhaustedError("the store is full: Redis has reached its maxmemory");
  if (absl::StartsWith(error, "NOAUTH"))
    return StoreFails("it needs a password; give --store-password-file FILE");
  if (absl::StartsWith(error, "WRONGPASS"))
    return StoreFails("it refuses the password of --store-password-file");
  return StoreFails(error);
}

}  // namespace footfall
