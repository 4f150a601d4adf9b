// Rows of separated cells, with quotes as in RFC 4180 and any kind of line end.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall {

inline constexpr size_t kMaxCsvColumns = 16'384;

class CsvReader {
 public:
  explicit CsvReader(std::string_view text) : rest_(text) {}

  bool done() const { return rest_.empty(); }
  int next_line() const { return next_line_; }  // From 1.

  // The next row's cells, without the quotes and spaces around them or the empty cells at its end.
  // They point into the text, so a quote inside a cell stays doubled.
  absl::StatusOr<std::vector<std::string_view>> ReadRow(char separator);

  // The text up to the next line end, quoted or not.
  std::string_view PeekLine() const { return rest_.substr(0, rest_.find_first_of("\r\n")); }
  void SkipLine();

 private:
  absl::StatusOr<std::string_view> ReadCell(char separator);

  std::string_view rest_;
  int next_line_ = 1;
};

// Without spaces, tabs and no-break spaces at either end.
std::string_view TrimCell(std::string_view cell);

}  // namespace footfall
