#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace atomsmith::cli {

/// A titled table of text. Rows and columns appear in the order of their first cell.
class Table {
 public:
  /// A row is named by one label for each of `label_headings`.
  Table(std::string title, std::vector<std::string> label_headings)
      : title_(std::move(title)), label_headings_(std::move(label_headings)) {}

  void set(const std::vector<std::string>& labels, const std::string& column, std::string cell);

  /// Aligned for the terminal, and valid Markdown.
  [[nodiscard]] std::string text() const;

 private:
  std::string title_;
  std::vector<std::string> label_headings_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::string> columns_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> cells_;
};

}  // namespace atomsmith::cli
