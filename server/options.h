// How a server is set up. footfalld has a flag for each field.
#pragma once

#include <string>
#include <vector>

#include "server/limits/limits.h"

namespace footfall {

// The strings are paths.
struct AccessOptions {
  bool takes_tokens() const { return !token_keys.empty() || !token_public_keys.empty(); }

  std::string certificate;  // With `key`, it turns TLS on.
  std::string key;
  std::string client_ca;                       // Callers need a certificate that it has signed.
  std::vector<std::string> token_keys;         // Secrets, one of which signs each token.
  std::vector<std::string> token_public_keys;  // The same, for RS256 and ES256.
  bool allow_open = false;                     // To listen beyond loopback without those.
  bool allow_open_metrics = false;
};

struct FleetOptions {
  std::string store;               // redis://HOST:PORT. Empty for a server that is alone.
  std::string store_password;      // A path.
  std::string advertise;           // Where other nodes reach this one. Empty for where it listens.
  bool allow_open_store = false;   // To reach it beyond loopback, in the clear.
  bool allow_lossy_store = false;  // To use one that can lose what it has acknowledged.
  double lease_s = 3;
  std::string peer_ca;    // A path. Empty for the callers' authority, or else the system's.
  std::string peer_name;  // In other nodes' certificates. Empty for the host that each advertises.
};

struct ServerOptions {
  bool has_store() const { return !data.empty() || !fleet.store.empty(); }

  // Both are HOST:PORT, where port 0 means any that is free.
  std::string listen = "127.0.0.1:0";
  std::string metrics;  // Empty for no metrics page.
  std::string data;     // The folder of the store. Empty to keep nothing.
  double checkpoint_s = 2;
  int unload_idle_s = 24 * 3600;  // After that, only the store has an unused world, rig or clip.
  double unready_s = 0;  // Between saying that it stops and stopping, for a balancer to notice.
  int threads = 0;       // That share the work of ticks. Zero means one for each core.
  AccessOptions access;
  FleetOptions fleet;
  Limits limits;
  int kept_events = 32'768;        // By each watched world, for watchers that are behind or resume.
  bool tick_hosted_worlds = true;  // If not, the embedding program calls `TickHostedWorld`.
};

}  // namespace footfall
