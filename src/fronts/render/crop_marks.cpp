// Ticks along the cuts between the cards of a sheet.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.h"
#include "render/layout.h"

namespace inkfield {
namespace {

constexpr double mark_mm = 4;
constexpr double shortest_mark_mm = 1.5;
constexpr double clearance_mm = 1;  // from a card's corner, and from any ink
/// A pen that runs over the sheet's edge may catch on it.
constexpr double sheet_edge_mm = 2;

/// The two ends of a stretch along a cut.
using CutSpan = std::pair<double, double>;

/// The marks for the cuts that run one way: at a place `across` the sheet, and `along` it.
class CutMarker {
 public:
  CutMarker(const LaidSheet& sheet, double Point::* across, double Point::* along)
      : sheet_(&sheet), across_(across), along_(along) {}

  /// Returns how many cuts could have no mark.
  std::size_t add_to(std::vector<Polyline>& marks) const {
    std::size_t unmarked = 0;
    for (const auto& [micrometres, edges] : cuts()) {
      const double at = static_cast<double>(micrometres) / 1000;
      const std::set<CutSpan> ticks = ticks_for(at, edges);
      unmarked += ticks.empty() ? 1 : 0;
      double drawn_to = -infinity;
      for (const auto& [from, to] : ticks) {
        if (from > drawn_to) marks.push_back({point(at, from), {}});
        drawn_to = std::max(drawn_to, to);
        marks.back().back() = point(at, drawn_to);
      }
    }
    return unmarked;
  }

 private:
  [[nodiscard]] Point point(double at, double along) const {
    Point p;
    p.*across_ = at;
    p.*along_ = along;
    return p;
  }

  /// The cards' edges on each line. A line at the sheet's own edge gets no mark.
  [[nodiscard]] std::map<std::int64_t, std::vector<CutSpan>> cuts() const {
    std::map<std::int64_t, std::vector<CutSpan>> edges;
    for (const Card& card : sheet_->cards) {
      for (const double at : {card.page.low.*across_, card.page.high.*across_}) {
        if (at < sheet_edge_mm || at > sheet_->drawing.page.size.*across_ - sheet_edge_mm) continue;
        edges[std::llround(at * 1000)].emplace_back(card.page.low.*along_, card.page.high.*along_);
      }
    }
    return edges;
  }

  [[nodiscard]] std::set<CutSpan> ticks_for(double at, const std::vector<CutSpan>& edges) const {
    std::set<CutSpan> ticks;
    const auto add = [&](double start, double way, Box Card::* obstacle) {
      const double length = std::min(mark_mm, room(at, start, way, obstacle));
      if (length >= shortest_mark_mm) ticks.insert(std::minmax({start, start + way * length}));
    };
    for (const auto& [low, high] : edges) {
      add(low - clearance_mm, -1, &Card::page);
      add(high + clearance_mm, 1, &Card::page);
    }
    if (ticks.size() >= 2) return ticks;  // which a ruler needs
    const double end = sheet_->drawing.page.size.*along_ - sheet_edge_mm;
    add(std::max(std::ranges::min(edges).first, sheet_edge_mm), 1, &Card::ink);
    add(std::min(std::ranges::max(edges).second, end), -1, &Card::ink);
    return ticks;
  }

  /// How far a tick may run from `start`, before it nears the sheet's edge or a card's obstacle.
  [[nodiscard]] double room(double at, double start, double way, Box Card::* obstacle) const {
    double free =
        way < 0 ? start - sheet_edge_mm : sheet_->drawing.page.size.*along_ - sheet_edge_mm - start;
    for (const Card& card : sheet_->cards) {
      if ((card.*obstacle).is_empty()) continue;
      const Box box = (card.*obstacle).grown(clearance_mm - 1e-6);
      if (at < box.low.*across_ || at > box.high.*across_) continue;
      const auto [near, far] =
          std::minmax({(box.low.*along_ - start) * way, (box.high.*along_ - start) * way});
      if (far > 0) free = std::min(free, near);
    }
    return free;
  }

  const LaidSheet* sheet_;
  double Point::* across_;
  double Point::* along_;
};

}  // namespace

void add_crop_marks(LaidSheet& sheet) {
  std::vector<Layer>& layers = sheet.drawing.layers;
  if (layers.empty()) return;
  std::vector<Polyline>& strokes =
      std::ranges::min_element(layers, {}, [](const Layer& l) { return l.pen.width; })->strokes;
  const std::size_t unmarked = CutMarker(sheet, &Point::x, &Point::y).add_to(strokes) +
                               CutMarker(sheet, &Point::y, &Point::x).add_to(strokes);
  if (unmarked == 0) return;
  sheet.warnings.push_back(fmt::format(
      "the art leaves no room to mark {}; use a larger sheet, a smaller grid or a wider gap",
      counted(unmarked, "cut")));
}

}  // namespace inkfield
