// Whose rigs and worlds the server holds. Safe on any thread.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "server/pacer.h"
#include "server/worlds/library.h"
#include "server/worlds/world_directory.h"

namespace footfall {

struct CallAllowances {
  explicit CallAllowances(Host& host)
      : rate(host.options.limits.calls_per_s),
        calls(host.limiter, &Limits::calls, host.metrics.open_calls),
        streams(host.limiter, &Limits::streams, host.metrics.open_streams) {}

  Pacer rate;
  Allowance calls;
  Allowance streams;
};

// Whoever holds one of its worlds, or a share of its allowances, must hold the tenant too.
struct Tenant {
  Tenant(std::string its_name, Allowance::Share its_seat, Host& host)
      : name(std::move(its_name)),
        seat(std::move(its_seat)),
        writers(host),
        audience(host),
        allowances(host.limiter, host.metrics),
        library(name, host, allowances),
        worlds(name, {host, library, allowances}) {}

  const std::string name;
  const Allowance::Share seat;
  CallAllowances writers;  // Apart, since the tokens of players and watchers go to strangers.
  CallAllowances audience;
  Allowances allowances;
  Library library;
  WorldDirectory worlds;
};

class Tenants {
 public:
  explicit Tenants(Host& host)
      : host_(host), seats_(host.limiter, &Limits::tenants, host.metrics.tenants) {}

  // A tenant is there from its first call.
  absl::StatusOr<std::shared_ptr<Tenant>> Open(const std::string& name,
                                               Admission admission = Admission::kWithinLimits);
  std::vector<std::shared_ptr<Tenant>> All() const;

  void DropEmpty();  // Those that have nothing loaded, and that no call holds.

 private:
  Host& host_;
  Allowance seats_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Tenant>> tenants_;
};

}  // namespace footfall
