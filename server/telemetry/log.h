// The server's log: one JSON object a line, on standard error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <variant>

namespace footfall {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

using LogField = std::pair<const char*, std::variant<std::string, uint64_t>>;

// Takes gRPC's lines in too. Without this call nothing is logged, as suits an embedded server.
void StartLog(LogLevel least);

// Whatever bytes the texts hold, a line is printable ASCII.
void Log(LogLevel level, const std::string& message, std::initializer_list<LogField> fields = {});

}  // namespace footfall
