#include "server/telemetry/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <nlohmann/json.hpp>

#include "grpc/support/log.h"
#include "server/pacer.h"

namespace footfall {
namespace {

spdlog::logger* the_log = nullptr;  // Never freed, since gRPC's threads may outlive `main`.

spdlog::level::level_enum SpdlogLevel(LogLevel level) {
  return static_cast<spdlog::level::level_enum>(spdlog::level::debug + static_cast<int>(level));
}

// Any stranger can make gRPC log a failed handshake.
void LogForGrpc(gpr_log_func_args* line) {
  static auto& pacer = *new Pacer(10);
  if (pacer.Admit()) Log(LogLevel::kWarning, "gRPC reports a fault", {{"cause", line->message}});
}

}  // namespace

void StartLog(LogLevel least) {
  the_log = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  the_log->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)",
                       spdlog::pattern_time_type::utc);
  the_log->set_level(SpdlogLevel(least));
  gpr_set_log_function(LogForGrpc);
}

void Log(LogLevel level, const std::string& message, std::initializer_list<LogField> fields) {
  if (the_log == nullptr || !the_log->should_log(SpdlogLevel(level))) return;
  nlohmann::ordered_json line = {{"message", message}};
  for (const LogField& field : fields) {
    std::visit([&](const auto& value) { line[field.first] = value; }, field.second);
  }
  const std::string object =
      line.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
  // The pattern has the opening brace.
  the_log->log(SpdlogLevel(level), spdlog::string_view_t(object.data() + 1, object.size() - 1));
}

}  // namespace footfall
