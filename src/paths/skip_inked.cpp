// Two rounds. The first lays the strokes down, longest first, each less what is already covered.
// The second takes them up, shortest first, wherever those laid since have covered them in turn.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "geometry/cell_chains.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "paths/bridge/pen_cover.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

constexpr double paces_in_nib = 3;
/// Where the paper is tried for ink, in nib widths to either side. A sliver beyond may be dry.
constexpr std::array probes{-0.38, -0.285, -0.19, -0.095, 0.0, 0.095, 0.19, 0.285, 0.38};

/// Ink, as the nib's round print at short paces along each stroke.
class Prints {
 public:
  Prints(Point page, double width, std::size_t expected)
      : width_(width), chains_(page, std::max(width, length(page) / 50'000)) {
    prints_.reserve(expected);
  }

  [[nodiscard]] std::size_t count() const { return prints_.size(); }

  /// A new print covers nothing until it is `put`. Prints are numbered in the order that they are
  /// added.
  void add(Point p) { prints_.push_back({p}); }

  [[nodiscard]] bool is_inked(std::size_t index) const { return prints_[index].is_inked; }

  void put(std::size_t index, bool is_inked) {
    Print& print = prints_[index];
    print.is_inked = is_inked;
    if (is_inked && !std::exchange(print.is_listed, true))
      chains_.put(prints_, index, print.center);
  }

  /// Whether other prints cover the nib at print `own`. Those just before and after it are the
  /// same line, and do not count.
  [[nodiscard]] bool cover(const Ruler::Place& place, std::size_t own, Range same_line) {
    const Point across = quarter_turn(place.heading);
    unsigned dry = (1U << probes.size()) - 1;
    last_helpers_.swap(helpers_);
    helpers_.clear();
    const auto completes = [&](std::size_t i) {
      const bool is_own = i >= same_line.begin && i < same_line.end && i + 2 >= own && i <= own + 2;
      if (is_own || !prints_[i].is_inked) return false;
      const Point offset = (prints_[i].center - place.position) / width_;
      const double ahead = dot(offset, place.heading);
      if (std::abs(ahead) >= 0.5) return false;
      const double aside = dot(offset, across);
      if (std::abs(aside) >= 1) return false;
      unsigned wet = 0;
      for (std::size_t k = 0; k < probes.size(); ++k)
        wet |= ((aside - probes[k]) * (aside - probes[k]) + ahead * ahead < 0.25 ? 1U : 0U) << k;
      if ((dry & wet) != 0) helpers_.push_back(i);
      dry &= ~wet;
      return dry == 0;
    };
    // The lines that covered the last place most likely cover this one, a print further on.
    for (const std::size_t helper : last_helpers_ | std::views::reverse) {
      const auto ahead_of = [&](std::size_t i) {
        return i < prints_.size() ? std::abs(dot(prints_[i].center - place.position, place.heading))
                                  : infinity;
      };
      if (completes(std::ranges::min({helper, helper + 1, helper - 1}, {}, ahead_of))) return true;
    }
    return chains_.any_near(prints_, place.position, completes);
  }

 private:
  struct Print {
    Point center;
    std::uint32_t next = 0;
    bool is_inked = false;
    bool is_listed = false;
  };

  double width_;
  CellChains chains_;
  std::vector<Print> prints_;
  std::vector<std::size_t> helpers_;  // the prints that wetted a probe in the latest test
  std::vector<std::size_t> last_helpers_;
};

struct Skipping {
  double pace;  // mm
  double lift_cost_mm;
  bool may_leap;
};

/// From a print that adds ink, another one within a lift's length ahead, or the same if a few tries
/// find none. What lies between them is drawn anyway, so it is inked without a test.
std::size_t leap(std::size_t from, std::size_t last, std::size_t longest, Prints& prints,
                 const auto& adds_ink) {
  for (std::size_t step = std::min(longest, last - from); step > 3; step /= 4) {
    const bool was_inked = prints.is_inked(from + 1);  // as are all that are still to come
    for (std::size_t i = from + 1; i <= from + step; ++i) prints.put(i, true);
    if (adds_ink(from + step)) return from + step;
    for (std::size_t i = from + 1; i <= from + step; ++i) prints.put(i, was_inked);
  }
  return from;
}

/// The stretches of a stroke that add ink, as its prints, and with only those prints left inked.
std::vector<Range> needed_prints(Ruler& ruler, Range own, const Skipping& skipping, Prints& prints,
                                 const Progress& progress) {
  const double pace = skipping.pace;
  const auto adds_ink = [&](std::size_t i) {
    return !prints.cover(ruler.at(static_cast<double>(i - own.begin) * pace), i, own);
  };
  const auto longest_leap =
      static_cast<std::size_t>(skipping.may_leap ? skipping.lift_cost_mm / pace : 0);
  std::vector<Range> needed;
  for (std::size_t i = own.begin; i < own.end; ++i) {
    progress.report(i - own.begin, own.size());
    const bool adds = adds_ink(i);
    prints.put(i, adds);  // at once, since a stroke may cover itself
    if (!adds) continue;
    if (needed.empty() ||
        static_cast<double>(i - needed.back().end) * pace > skipping.lift_cost_mm) {
      needed.push_back({std::max(i, own.begin + 1) - 1, 0});
    }
    i = leap(i, own.end - 1, longest_leap, prints, adds_ink);
    needed.back().end = std::min(i + 1, own.end - 1);
  }
  for (const Range stretch : needed) {
    for (std::size_t i = stretch.begin; i <= stretch.end; ++i) prints.put(i, true);
  }
  return needed;
}

enum class Round : std::uint8_t { laying_down, taking_up };

void skip_in_layer(Layer& layer, const Page& page, const Skipping& skipping, Round round,
                   const Progress& progress) {
  const double pace = skipping.pace;
  double expected = 0;
  for (const Polyline& stroke : layer.strokes) expected += length(stroke) / pace + 2;
  Prints prints(page.size, layer.pen.width, static_cast<std::size_t>(expected));
  std::vector<Range> own;
  std::vector<std::pair<double, std::size_t>> by_length;
  for (const Polyline& stroke : layer.strokes) {
    Ruler ruler(stroke);
    by_length.emplace_back(round == Round::laying_down ? -ruler.length() : ruler.length(),
                           by_length.size());
    const auto paces = static_cast<std::size_t>(std::ceil(ruler.length() / pace));
    own.push_back({prints.count(), prints.count() + paces + 1});
    for (std::size_t i = 0; i <= paces; ++i) {
      progress.check();
      prints.add(ruler.at(static_cast<double>(i) * pace).position);
      prints.put(prints.count() - 1, round == Round::taking_up);
    }
  }
  std::ranges::sort(by_length, progress.less());

  std::vector<std::vector<Polyline>> parts(layer.strokes.size());
  double done = 0;
  for (const auto& [unused, i] : by_length) {
    const double start = std::exchange(
        done, done + static_cast<double>(own[i].size()) / static_cast<double>(prints.count()));
    if (is_dot(layer.strokes[i])) {
      parts[i].push_back(layer.strokes[i]);
      continue;
    }
    Ruler ruler(layer.strokes[i]);
    const auto mm = [&, first = own[i].begin](std::size_t print) {
      return static_cast<double>(print - first) * pace;
    };
    for (const Range stretch :
         needed_prints(ruler, own[i], skipping, prints, progress.part(start, done))) {
      parts[i].push_back(ruler.slice(mm(stretch.begin), mm(stretch.end), page.canvas));
    }
  }
  layer.strokes.clear();
  for (auto& of_stroke : parts) std::ranges::move(of_stroke, std::back_inserter(layer.strokes));
}

}  // namespace

Drawing skip_inked(Drawing drawing, double lift_cost_mm, const Progress& progress,
                   Corrections corrections, bool will_bridge) {
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    Layer& layer = drawing.layers[i];
    double mm = 0;
    for (const Polyline& stroke : layer.strokes) mm += length(stroke);
    if (mm > limits::skipped_nib_widths * layer.pen.width) {
      throw InputError({.key = "paths.skip_inked"},
                       fmt::format("paths.skip_inked can take {:.0f} m from a pen as fine as "
                                   "\"{}\", and it draws {:.0f} m; "
                                   "draw less, or turn that off",
                                   limits::skipped_nib_widths * layer.pen.width / 1000,
                                   layer.pen.name, mm / 1000));
    }
    // A bridge costs about a quarter of a lift, so shorter stretches are worth leaving out.
    const double gap_cost_mm = will_bridge && can_bridge(layer) ? lift_cost_mm / 4 : lift_cost_mm;
    const Skipping skipping{layer.pen.width / paces_in_nib, gap_cost_mm,
                            corrections == Corrections::on};
    skip_in_layer(layer, drawing.page, skipping, Round::laying_down, shares[i].step(0, 2));
    skip_in_layer(layer, drawing.page, skipping, Round::taking_up, shares[i].step(1, 2));
  }
  return drawing;
}

}  // namespace inkfield
