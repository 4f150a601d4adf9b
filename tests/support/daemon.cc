#include "tests/support/daemon.h"

#include <utility>

#include "tests/support/shell.h"

namespace footfall {
namespace {

std::string FieldInLog(const std::string& log, const std::string& name) {
  const std::string opening = "\"" + name + "\":\"";
  const size_t found = log.find(opening);
  if (found == std::string::npos) return "";
  const size_t start = found + opening.size();
  return log.substr(start, log.find('"', start) - start);
}

std::vector<std::string> Joined(std::vector<std::string> words,
                                const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace

Daemon::Daemon(const std::vector<std::string>& flags)
    : Daemon({std::string(FOOTFALL_BIN_DIR) + "/footfalld", "--listen", "127.0.0.1:0", "--metrics",
              "127.0.0.1:0"},
             flags) {}

Daemon::Daemon(std::vector<std::string> command, const std::vector<std::string>& flags)
    : Process(Joined(std::move(command), flags), "\"address\":"),
      address_(FieldInLog(Log(), "address")),
      metrics_address_(FieldInLog(Log(), "metrics")) {}

std::string Daemon::Get(const std::string& path) const {
  const std::string answer =
      RunShell("curl -s --noproxy '*' -w '%{http_code}' http://" + metrics_address_ + path).output;
  const size_t body_bytes = answer.size() - 3;
  return answer.substr(body_bytes) + " " + answer.substr(0, body_bytes);
}

double Daemon::Metric(const std::string& series) const {
  const std::string page = Get("/metrics");
  const std::string opening = "\n" + series + " ";
  return std::stod(page.substr(page.find(opening)).substr(opening.size()));
}

}  // namespace footfall
