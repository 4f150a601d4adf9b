#include "client/cli/terminal.h"

#include <unistd.h>

#include <iostream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"

namespace footfall {
namespace {

constexpr std::chrono::milliseconds kRedrawPeriod{100};
constexpr char kClearLine[] = "\r\x1b[K";

}  // namespace

std::string Printable(std::string_view text) {
  std::string printable;
  for (const char c : text) {
    if (absl::ascii_iscntrl(c) && c != '\n') {
      absl::StrAppendFormat(&printable, "\\x%02x", c);
    } else {
      printable += c;
    }
  }
  return printable;
}

std::string Counted(uint64_t count, const char* noun) {
  return absl::StrFormat("%d %s%s", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(std::string label, int64_t total)
    : label_(std::move(label)),
      total_(total),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      next_draw_(std::chrono::steady_clock::now() + kRedrawPeriod) {}

Progress::~Progress() {
  if (drawn_) std::cerr << kClearLine;
}

void Progress::Update(int64_t done) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_draw_) return;
  std::cerr << absl::StrFormat("%s%s: %d of %d (%d%%)", kClearLine, label_, done, total_,
                               100 * done / total_);
  drawn_ = true;
  next_draw_ = std::chrono::steady_clock::now() + kRedrawPeriod;
}

}  // namespace footfall
