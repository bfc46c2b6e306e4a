#include "core/suggestion.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/text.h"

namespace inkfield {
namespace {

/// Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest(std::string_view word, std::span<const std::string> known) {
  constexpr std::size_t longest_word = 64;
  const std::string typed = lower_case(word.substr(0, longest_word));
  std::optional<std::string> best;
  std::size_t fewest = (typed.size() + 1) / 3 + 1;
  for (const std::string& candidate : known) {
    const std::size_t edits = edit_distance(typed, lower_case(candidate));
    if (edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  if (const auto meant = closest(word, known)) return "did you mean \"" + *meant + "\"?";
  return "choose from: " + joined(known, ", ");
}

}  // namespace inkfield
