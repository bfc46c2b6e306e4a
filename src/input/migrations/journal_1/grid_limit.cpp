// Only squares and windows that the whole drawing would take over the limit are rationed. There a
// pen lifts once most of the ration is spent, and the rest is saved for lines that reach dry paper.

#include "migrations/journal_1/first_passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/error.h"
#include "geometry/ruler.h"
#include "migrations/journal_1/grid_coats.h"

namespace inkfield {
namespace {

constexpr double share_for_wet_paper = 0.6;
constexpr double shortest_remnant_mm = 0.25;
/// Rounding in a file moves lines a little. This, and a window's one coat in hand, keep them under
/// the limit when they are read back.
constexpr double depth_safety = 0.97;

/// In four bytes, since an A4 page has six million.
struct Window {
  std::uint32_t load : 23 = 0;
  std::uint32_t over_limit : 1 = 0;
  std::uint32_t last_pen : 8 = 0;
};

class Rationer {
 public:
  Rationer(const Coats& unlimited, Point page, int max_coats, const Progress& progress)
      : progress_(&progress),
        depth_(unlimited.depth),
        windows_(fine_grid<Window>(page)),
        limit_(max_coats),
        window_limit_(static_cast<std::uint32_t>(
            one_retrace * (max_coats > 2 ? max_coats - 0.95 : max_coats + 0.004))),
        to_come_(depth_),
        spent_(page),
        ration_(page),
        unrest_(page) {
    unlimited.each_window_over(window_limit_,
                               [&](std::size_t column, std::size_t row, std::uint32_t load) {
                                 progress.check();
                                 is_needed_ = is_needed_ || load / one_retrace > limit_ + 0.004;
                                 windows_.at(column, row).over_limit = 1;
                                 unrest_.values[unrest_.index(column, row)] = 1;
                               });
    for (std::size_t i = 0; i < unrest_.values.size(); ++i) {
      if (depth_.values[i] > limit_ * depth_safety) unrest_.values[i] = 1;
    }
    is_needed_ = is_needed_ || std::ranges::max(depth_.values) > limit_;
  }

  [[nodiscard]] bool is_needed() const { return is_needed_; }

  /// Shares what each square has left between this pen and those still to come, or the first pen
  /// would leave nothing of the others.
  void take_pen(const Layer& layer, bool is_last) {
    ++pen_number_;
    pen_ = layer.pen;
    std::vector<float> own = to_come_.values;
    if (!is_last) {
      std::ranges::fill(own, 0.0F);
      for (const Polyline& stroke : layer.strokes) {
        walk_cells(stroke, [&](const Visit& v) {
          progress_->check();
          own[spent_.index(v.column, v.row)] += static_cast<float>(depth_of(v, pen_));
        });
      }
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
      const double free = limit_ * depth_safety - spent_.values[i];
      to_come_.values[i] = std::max(to_come_.values[i] - own[i], 0.0F);
      const double others = to_come_.values[i];
      const double fair = own[i] > 0 ? free * std::clamp(own[i] / (own[i] + others), 0.3, 0.7) : 0;
      ration_.values[i] = static_cast<float>(std::max(fair, free - others));
    }
    spent_before_ = spent_.values;
  }

  /// The stretches of a stroke that may be drawn, in mm along it.
  std::vector<Stretch> allow(const Polyline& stroke) {
    std::vector<Stretch> allowed;
    const bool dot = is_dot(stroke);
    bool down = false;
    bool starting = true;
    bool dry = false;
    Visit previous;
    const auto pass_if_calm = [&](Segment segment, double start_mm) {
      progress_->check();
      if (!is_calm(segment)) return false;
      if (!std::exchange(down, true)) allowed.push_back({start_mm, 0});
      allowed.back().leave = start_mm + distance(segment.from, segment.to);
      starting = false;
      previous = {};
      return true;
    };
    walk_cells(stroke, pass_if_calm, [&](const Visit& visit) {
      const auto windows = windows_.square_at(visit.column, visit.row);
      if (starting || visit.column != previous.column || visit.row != previous.row) {
        dry = dot || std::ranges::any_of(
                         windows, [&](const Window* w) { return w->last_pen != pen_number_; });
      }
      previous = visit;
      const bool was_down = down;
      down = admits(visit, windows, dry, down || starting);
      starting = false;
      if (!down) return;
      spend(visit, windows);
      if (!was_down) allowed.push_back({visit.start_mm, 0});
      allowed.back().leave = visit.start_mm + visit.length_mm;
    });
    if (down) allowed.back().leave = infinity;
    return allowed;
  }

 private:
  /// Whether nothing is rationed near a segment, so that its ink needs no counting.
  [[nodiscard]] bool is_calm(Segment segment) const {
    constexpr double window_reach_mm = 0.35;
    Box box;
    box.include(segment.from);
    box.include(segment.to);
    box = box.grown(window_reach_mm);
    if (box.size().x * box.size().y > 400 || segment.from == segment.to) return false;
    const auto square = [](double mm) { return static_cast<std::size_t>(std::max(mm, 0.0)); };
    for (std::size_t row = square(box.low.y); row <= square(box.high.y); ++row) {
      for (std::size_t column = square(box.low.x); column <= square(box.high.x); ++column) {
        if (unrest_.values[row * unrest_.columns + column] != 0) return false;
      }
    }
    return true;
  }

  /// A pen that is up stays up until the paper is dry or unrationed, or it would hop in and out.
  [[nodiscard]] bool admits(const Visit& visit, const std::array<Window*, 4>& windows, bool dry,
                            bool down) const {
    const std::size_t square = spent_.index(visit.column, visit.row);
    for (const Window* const window : windows) {
      if (window->over_limit == 0) continue;
      if (window->load + load_of(visit) > window_ration(square) || !(dry || down)) return false;
    }
    if (depth_.values[square] <= limit_ * depth_safety) return true;
    const double wanted = spent_.values[square] - spent_before_[square] + depth_of(visit, pen_);
    return (dry || down) && wanted <= ration_.values[square] * (dry ? 1 : share_for_wet_paper);
  }

  /// How full the pens so far may make a window: their share, less a pass for those to come.
  [[nodiscard]] double window_ration(std::size_t square) const {
    constexpr double one_pass = 1.004 * one_retrace;
    const double later = to_come_.values[square];
    if (later < 0.01) return window_limit_;
    const double share = window_limit_ * (1 - later / depth_.values[square]);
    return std::max(std::min(share, window_limit_ - one_retrace), one_pass);
  }

  void spend(const Visit& visit, const std::array<Window*, 4>& windows) {
    spent_.values[spent_.index(visit.column, visit.row)] +=
        static_cast<float>(depth_of(visit, pen_));
    for (Window* const window : windows) {
      window->load = std::min(window->load + load_of(visit), fullest_load) & fullest_load;
      window->last_pen = pen_number_;
    }
  }

  const Progress* progress_;
  SquareMap depth_;              // without a limit
  TiledRaster<Window> windows_;  // as they fill
  double limit_;
  std::uint32_t window_limit_;
  bool is_needed_ = false;
  SquareMap to_come_;  // from the pens after this one
  SquareMap spent_;
  SquareMap ration_;  // for this pen
  SquareMap unrest_;  // 1 where anything is rationed
  std::vector<float> spent_before_;
  Pen pen_;
  std::uint8_t pen_number_ = 0;
};

}  // namespace

Drawing limit_coats_by_grid(Drawing drawing, int max_coats, const Progress& progress) {
  Rationer rationer(measure_coats(drawing, progress.part(0, 0.4)), drawing.page.size, max_coats,
                    progress);
  if (!rationer.is_needed()) return drawing;
  for (const Layer& layer : drawing.layers) {
    const double one_line = counted_width(layer.pen) * std::numbers::sqrt2 / depth_safety;
    if (layer.strokes.empty() || one_line <= max_coats) continue;
    throw InputError(
        {.key = "paths.max_coats"},
        fmt::format("paths.max_coats must be at least {} for the pen \"{}\", which is {} mm wide, "
                    "or single lines would break",
                    std::ceil(one_line), layer.pen.name, layer.pen.width));
  }
  const std::vector<Progress> shares = layer_shares(drawing, progress.part(0.4, 1));
  for (std::size_t i = 0; i < shares.size(); ++i) {
    Layer& layer = drawing.layers[i];
    rationer.take_pen(layer, i + 1 == shares.size());
    const std::size_t count = layer.strokes.size();
    std::size_t done = 0;
    for (Polyline& stroke : std::exchange(layer.strokes, {})) {
      shares[i].report(done++, count);
      const std::vector<Stretch> allowed = rationer.allow(stroke);
      if (allowed.size() == 1 && allowed[0].enter == 0 && allowed[0].leave == infinity) {
        layer.strokes.push_back(std::move(stroke));
        continue;
      }
      Ruler ruler(stroke);
      for (const auto& [from, to] : allowed) {
        if (std::min(to, ruler.length()) - from < shortest_remnant_mm) continue;
        Polyline part = ruler.slice(from, to, drawing.page.canvas);
        if (!is_dot(part)) layer.strokes.push_back(std::move(part));
      }
    }
  }
  return drawing;
}

}  // namespace inkfield
