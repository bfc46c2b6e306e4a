#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>
#include "document/value.h"

namespace inkfield {

/// Gathers changes to a TOML text, and then makes them. Offsets and lines are always those of the
/// text as it was given, and lines count from 1.
class Splicer {
 public:
  /// `text` must be empty, or end with a line's end.
  explicit Splicer(std::string text);

  void insert(std::size_t at, std::string text);
  void insert_after(int line, std::string lines);
  /// Comments between the two offsets move to lines of their own, above `key_line`.
  void replace(std::size_t from, std::size_t to, std::string text, int key_line);
  /// If the lines have a comment, they become one, so that it still stands with what it is about.
  void remove_lines(int first, int last);
  [[nodiscard]] std::string result();

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] int line_count() const { return static_cast<int>(line_starts_.size()) - 2; }
  [[nodiscard]] std::size_t start_of(int line) const;
  /// Without the blanks at its ends.
  [[nodiscard]] std::string_view line_text(int line) const;
  [[nodiscard]] std::size_t start_of(const Position& at) const;
  [[nodiscard]] std::size_t end_of(const Position& at) const;

 private:
  struct Splice {
    std::size_t from;
    std::size_t to;
    std::string text;
  };

  [[nodiscard]] std::size_t offset_of(int line, int column) const;
  [[nodiscard]] std::string comments_between(std::size_t from, std::size_t to) const;

  std::string text_;
  std::vector<std::size_t> line_starts_{0, 0};  // by line, and then the end
  std::vector<std::size_t> comment_starts_;
  std::vector<Splice> splices_;
};

}  // namespace inkfield
