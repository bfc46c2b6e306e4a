#include "plotter/pen_match.h"

#include <algorithm>
#include <string>
#include "core/text.h"

namespace inkfield {
namespace {

std::string whole_label(const Layer& layer) { return layer.label; }

/// Not the pen's name where there is a label, since an SVG's twin layers are named by their order.
std::string label_text(const Layer& layer) {
  return layer.label.empty() ? layer.pen.name : std::string(trimmed(parse_label(layer.label).text));
}

std::string label_number(const Layer& layer) {
  const auto number = parse_label(layer.label).number;
  return number ? std::to_string(*number) : "";
}

}  // namespace

std::vector<std::optional<std::size_t>> match_layers(const std::vector<Layer>& before,
                                                     const std::vector<Layer>& after) {
  std::vector<std::optional<std::size_t>> matches(before.size());
  const auto pair_if_free = [&](std::size_t from, std::size_t to) {
    if (!matches[from] && std::ranges::count(matches, std::optional(to)) == 0) matches[from] = to;
  };
  for (const auto mark_of : {whole_label, label_text, label_number}) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      const std::string mark = mark_of(before[i]);
      if (mark.empty() || std::ranges::count(before, mark, mark_of) != 1 ||
          std::ranges::count(after, mark, mark_of) != 1)
        continue;
      pair_if_free(
          i, static_cast<std::size_t>(std::ranges::find(after, mark, mark_of) - after.begin()));
    }
  }
  for (std::size_t i = 0; i < before.size() && before.size() == after.size(); ++i)
    pair_if_free(i, i);
  return matches;
}

}  // namespace inkfield
