#include "table.h"

#include <fmt/format.h>

#include <algorithm>

#include "session.h"

namespace atomsmith::cli {
namespace {

template <class T>
std::size_t find_or_add(std::vector<T>& list, const T& item) {
  const std::size_t position = std::ranges::find(list, item) - list.begin();
  if (position == list.size()) list.push_back(item);
  return position;
}

/// A picture's name must not add a column or a line.
std::string escape(const std::string& cell) {
  std::string escaped;
  for (const char letter : printable(cell)) {
    if (letter == '|') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

void Table::set(const std::vector<std::string>& labels, const std::string& column,
                std::string cell) {
  cells_[{find_or_add(rows_, labels), find_or_add(columns_, column)}] = std::move(cell);
}

std::string Table::text() const {
  const std::size_t labels = label_headings_.size();
  std::vector<std::vector<std::string>> lines{label_headings_};
  lines.front().insert(lines.front().end(), columns_.begin(), columns_.end());
  lines.insert(lines.end(), rows_.begin(), rows_.end());
  std::vector<std::size_t> widths(lines.front().size(), 2);
  for (auto& line : lines) line.resize(widths.size());
  for (const auto& [place, cell] : cells_) lines[place.first + 1][labels + place.second] = cell;
  for (auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i] = escape(line[i]);
      widths[i] = std::max(widths[i], line[i].size());
    }
  }

  auto& rule = *lines.emplace(lines.begin() + 1);
  for (std::size_t i = 0; i < widths.size(); ++i) {
    rule.push_back(std::string(widths[i] - 1, '-') + (i < labels ? '-' : ':'));
  }
  std::string text = title_ + "\n\n";
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      text += i < labels ? fmt::format("| {:<{}} ", line[i], widths[i])
                         : fmt::format("| {:>{}} ", line[i], widths[i]);
    }
    text += "|\n";
  }
  return text + "\n";
}

}  // namespace atomsmith::cli
