#include "client/cli/demo/demo_world.h"

#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/terminal.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr char kDemoName[] = "demo";
constexpr int kMaxDemoWorlds = 9;
constexpr double kDemoRateHz = 60;
constexpr std::chrono::seconds kDestroyWithin{6};  // A fleet replaces a dead node within 5.

absl::Status DestroyThroughOutage(const Client& client, const std::string& world) {
  ClientOptions options = client.connection()->options();
  options.timeout = kDestroyWithin;
  for (Retries retries(kDestroyWithin);;) {
    const absl::Status status = Client(client.connection()->address(), options).DestroyWorld(world);
    if (status.ok() || absl::IsNotFound(status)) return absl::OkStatus();
    FOOTFALL_ASSIGN_OR_RETURN(const Retries::Clock::duration pause, retries.After(status));
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<DemoWorld>> DemoWorld::Create(const Client& client, bool replace) {
  if (replace) FOOTFALL_RETURN_IF_ERROR(DestroyThroughOutage(client, kDemoName));
  const std::string advice = absl::StrCat("; --replace destroys \"", kDemoName, "\" first");
  for (int number = 1; number <= kMaxDemoWorlds; ++number) {
    std::string name = number == 1 ? kDemoName : absl::StrCat(kDemoName, "-", number);
    const absl::Status status =
        client.CreateWorld(name, {.rate_hz = kDemoRateHz, .allows_shoves = true});
    if (absl::IsAlreadyExists(status)) continue;
    FOOTFALL_RETURN_IF_ERROR(status);
    if (number > 1) {
      std::cerr << "warning: there is a world \"" << kDemoName << "\", so this one is \"" << name
                << "\"" << advice << "\n";
    }
    return std::unique_ptr<DemoWorld>(new DemoWorld(client, std::move(name)));
  }
  return absl::AlreadyExistsError(
      absl::StrCat("the server has all ", kMaxDemoWorlds, " names of demo worlds in use", advice));
}

DemoWorld::DemoWorld(Client client, std::string name)
    : client_(std::move(client)), name_(std::move(name)) {}

DemoWorld::~DemoWorld() {
  const absl::Status status = owned_ ? DestroyThroughOutage(client_, name_) : absl::OkStatus();
  if (status.ok()) return;
  std::cerr << "warning: the world \"" << name_
            << "\" may be left on the server: " << Printable(std::string(status.message())) << "\n";
}

}  // namespace footfall
