#include "series/lists.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace inkfield {

std::vector<Row> rows_of(const Series& series,
                         const std::vector<std::optional<Summary>>& summaries) {
  std::vector<Row> rows;
  std::set<std::size_t> used_pens;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    const std::optional<Summary>& summary = summaries[i];
    if (!summary) continue;
    rows.push_back({&series.entries[i], &*summary});
    for (std::size_t pen = 0; pen < summary->pen_coverage.size(); ++pen) {
      const Recipe& recipe = series.variants[series.entries[i].variant].recipe;
      const bool is_for_caption = recipe.caption && pen < recipe.pens.size() &&
                                  recipe.caption->pen == recipe.pens[pen].name;
      if (summary->pen_coverage[pen] > 0 || !is_for_caption) used_pens.insert(pen);
    }
  }
  for (Row& row : rows) {
    double least = infinity;
    double most = 0;
    for (const std::size_t pen : used_pens) {
      if (pen >= row.summary->pen_coverage.size()) break;
      least = std::min(least, row.summary->pen_coverage[pen]);
      most = std::max(most, row.summary->pen_coverage[pen]);
    }
    row.balance = most > 0 ? std::round(least / most * 1000) / 1000 : 0;
  }
  return rows;
}

}  // namespace inkfield
