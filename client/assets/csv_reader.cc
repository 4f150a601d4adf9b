#include "client/assets/csv_reader.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// The index of the quote that closes the one that `text` starts with.
size_t ClosingQuote(std::string_view text) {
  size_t quote = text.find('"', 1);
  while (quote != std::string_view::npos && text.substr(quote).starts_with("\"\"")) {
    quote = text.find('"', quote + 2);
  }
  return quote;
}

int CountLineEnds(std::string_view text) {
  int count = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) ++count;
  }
  return count;
}

}  // namespace

std::string_view TrimCell(std::string_view cell) {
  for (size_t before = 0; before != cell.size();) {
    before = cell.size();
    for (const std::string_view space : {" ", "\t", "\u00a0"}) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

void CsvReader::SkipLine() {
  rest_.remove_prefix(PeekLine().size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++next_line_;
}

absl::StatusOr<std::string_view> CsvReader::ReadCell(char separator) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  const size_t closing = rest_.starts_with('"') ? ClosingQuote(rest_) : 0;
  if (closing == std::string_view::npos) {
    return absl::InvalidArgumentError("a quote is never closed");
  }
  const char ends[] = {separator, '\r', '\n'};
  const std::string_view whole = rest_.substr(0, rest_.find_first_of(ends, closing, sizeof ends));
  rest_.remove_prefix(whole.size());
  next_line_ += CountLineEnds(whole.substr(0, closing));

  const std::string_view cell = TrimCell(whole);
  const bool is_quoted = closing > 0 && closing + 1 == cell.size();
  return is_quoted ? TrimCell(cell.substr(1, closing - 1)) : cell;
}

absl::StatusOr<std::vector<std::string_view>> CsvReader::ReadRow(char separator) {
  std::vector<std::string_view> cells;
  while (true) {
    if (cells.size() == kMaxCsvColumns) {
      return absl::InvalidArgumentError(absl::StrCat("more than ", kMaxCsvColumns, " columns"));
    }
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view cell, ReadCell(separator));
    cells.push_back(cell);
    if (!rest_.starts_with(separator)) break;
    rest_.remove_prefix(1);
  }
  SkipLine();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace footfall
