// Two rounds. The first lays the strokes down, longest first, each less what is already covered.
// The second takes them up, shortest first, wherever those laid since have covered them in turn.

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "core/parallel.h"
#include "geometry/cell_chains.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "migrations/journal_1/first_passes.h"

namespace inkfield {
namespace {

constexpr double paces_in_nib = 3;
/// Where the paper is tried for ink, in nib widths to either side. A sliver beyond may be dry.
constexpr std::array probes{-0.38, -0.285, -0.19, -0.095, 0.0, 0.095, 0.19, 0.285, 0.38};

/// Ink, as the nib's round stamp at short paces along each stroke.
class NibStamps {
 public:
  NibStamps(Point page, double width, std::size_t expected)
      : width_(width), chains_(page, std::max(width, length(page) / 50'000)) {
    stamps_.reserve(expected);
  }

  [[nodiscard]] std::size_t count() const { return stamps_.size(); }

  /// A new stamp covers nothing until it is `put`. stamps are numbered in the order that they are
  /// added.
  void add(Point p) { stamps_.push_back({p}); }

  [[nodiscard]] bool is_inked(std::size_t index) const { return stamps_[index].is_inked; }

  void put(std::size_t index, bool is_inked) {
    NibStamp& stamp = stamps_[index];
    stamp.is_inked = is_inked;
    if (is_inked && !std::exchange(stamp.is_listed, true))
      chains_.put(stamps_, index, stamp.center);
  }

  /// Whether other stamps cover the nib at stamp `own`. Those just before and after it are the
  /// same line, and do not count.
  [[nodiscard]] bool cover(const Ruler::Place& place, std::size_t own, Range same_line) {
    const Point across = quarter_turn(place.heading);
    unsigned dry = (1U << probes.size()) - 1;
    last_helpers_.swap(helpers_);
    helpers_.clear();
    const auto completes = [&](std::size_t i) {
      const bool is_own = i >= same_line.begin && i < same_line.end && i + 2 >= own && i <= own + 2;
      if (is_own || !stamps_[i].is_inked) return false;
      const Point offset = (stamps_[i].center - place.position) / width_;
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
    // The lines that covered the last place most likely cover this one, a stamp further on.
    for (const std::size_t helper : last_helpers_ | std::views::reverse) {
      const auto ahead_of = [&](std::size_t i) {
        return i < stamps_.size() ? std::abs(dot(stamps_[i].center - place.position, place.heading))
                                  : infinity;
      };
      if (completes(std::ranges::min({helper, helper + 1, helper - 1}, {}, ahead_of))) return true;
    }
    return chains_.any_near(stamps_, place.position, completes);
  }

 private:
  struct NibStamp {
    Point center;
    std::uint32_t next = 0;
    bool is_inked = false;
    bool is_listed = false;
  };

  double width_;
  CellChains chains_;
  std::vector<NibStamp> stamps_;
  std::vector<std::size_t> helpers_;  // the stamps that wetted a probe in the latest test
  std::vector<std::size_t> last_helpers_;
};

struct Skipping {
  double pace;  // mm
  double lift_cost_mm;
};

/// The stretches of a stroke that add ink, as its stamps, and with only those stamps left inked.
std::vector<Range> needed_stamps(Ruler& ruler, Range own, const Skipping& skipping,
                                 NibStamps& stamps, const Progress& progress) {
  const double pace = skipping.pace;
  std::vector<Range> needed;
  for (std::size_t i = own.begin; i < own.end; ++i) {
    progress.report(i - own.begin, own.size());
    const bool adds = !stamps.cover(ruler.at(static_cast<double>(i - own.begin) * pace), i, own);
    stamps.put(i, adds);  // at once, since a stroke may cover itself
    if (!adds) continue;
    if (needed.empty() ||
        static_cast<double>(i - needed.back().end) * pace > skipping.lift_cost_mm) {
      needed.push_back({std::max(i, own.begin + 1) - 1, 0});
    }
    needed.back().end = std::min(i + 1, own.end - 1);
  }
  for (const Range stretch : needed) {
    for (std::size_t i = stretch.begin; i <= stretch.end; ++i) stamps.put(i, true);
  }
  return needed;
}

enum class StampRound : std::uint8_t { laying_down, taking_up };

void skip_in_layer(Layer& layer, const Page& page, const Skipping& skipping, StampRound round,
                   const Progress& progress) {
  const double pace = skipping.pace;
  double expected = 0;
  for (const Polyline& stroke : layer.strokes) expected += length(stroke) / pace + 2;
  NibStamps stamps(page.size, layer.pen.width, static_cast<std::size_t>(expected));
  std::vector<Range> own;
  std::vector<std::pair<double, std::size_t>> by_length;
  for (const Polyline& stroke : layer.strokes) {
    Ruler ruler(stroke);
    by_length.emplace_back(round == StampRound::laying_down ? -ruler.length() : ruler.length(),
                           by_length.size());
    const auto paces = static_cast<std::size_t>(std::ceil(ruler.length() / pace));
    own.push_back({stamps.count(), stamps.count() + paces + 1});
    for (std::size_t i = 0; i <= paces; ++i) {
      progress.check();
      stamps.add(ruler.at(static_cast<double>(i) * pace).position);
      stamps.put(stamps.count() - 1, round == StampRound::taking_up);
    }
  }
  std::ranges::sort(by_length, progress.less());

  std::vector<std::vector<Polyline>> parts(layer.strokes.size());
  double done = 0;
  for (const auto& [unused, i] : by_length) {
    const double start = std::exchange(
        done, done + static_cast<double>(own[i].size()) / static_cast<double>(stamps.count()));
    if (is_dot(layer.strokes[i])) {
      parts[i].push_back(layer.strokes[i]);
      continue;
    }
    Ruler ruler(layer.strokes[i]);
    const auto mm = [&, first = own[i].begin](std::size_t stamp) {
      return static_cast<double>(stamp - first) * pace;
    };
    for (const Range stretch :
         needed_stamps(ruler, own[i], skipping, stamps, progress.part(start, done))) {
      parts[i].push_back(ruler.slice(mm(stretch.begin), mm(stretch.end), page.canvas));
    }
  }
  layer.strokes.clear();
  for (auto& of_stroke : parts) std::ranges::move(of_stroke, std::back_inserter(layer.strokes));
}

}  // namespace

Drawing skip_inked_by_stamps(Drawing drawing, double lift_cost_mm, const Progress& progress) {
  for (Layer& layer : drawing.layers) {
    for (const StampRound round : {StampRound::laying_down, StampRound::taking_up})
      skip_in_layer(layer, drawing.page, {layer.pen.width / paces_in_nib, lift_cost_mm}, round,
                    progress);
  }
  return drawing;
}

}  // namespace inkfield
