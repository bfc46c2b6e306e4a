// Outlines are found on the page, and not on the mesh: between two neighbouring cells that see
// different surfaces, halving finds the break. So holes, loose triangles and solids that run
// through each other need no care, and the breaks chain into whole lines as in marching squares.

#include "depth/outlines.h"

#include <iterator>

#include "geometry/thinner.h"

namespace inkfield {
namespace {

constexpr double least_step_mm = 0.25;  // in nearness, for one surface to lie behind another
constexpr double bold_step_mm = 3;      // an outline with such a step is kept, however short

struct SurfaceBreak {
  std::array<std::size_t, 2> squares{};  // on either side; each goes by its top left cell
  Point place;
  double near = 0;
  double far = 0;
  std::size_t part = 0;
  bool is_bold = false;
};

class BreakFinder {
 public:
  BreakFinder(const SeenSurfaces& view, const Progress& progress)
      : view_(&view), tilts_(view.surfaces().mesh.faces.size()) {
    const Mesh& mesh = view.surfaces().mesh;
    each_in_parallel(tilts_.size(), 8192, progress.silent(), [&](std::size_t i) {
      const auto [a, b, c] = mesh.faces[i];
      const Point3 seen = cross(view.seen()[b] - view.seen()[a], view.seen()[c] - view.seen()[a]);
      if (seen.z != 0)
        tilts_[i] = {seen.flat() / -seen.z,
                     unit(mesh.area_of(mesh.faces[i])) * (seen.z < 0 ? -1 : 1)};
    });
  }

  /// Unset if the surface runs on smoothly from one to the other.
  [[nodiscard]] std::optional<SurfaceBreak> between(Sight a, Sight b) const {
    if (a.face == b.face || contrast(a, b) < 0.7) return std::nullopt;
    for (int halving = 0; halving < 7; ++halving) {
      const Sight middle = view_->sight_at(mix(a.seen, b.seen, 0.5).flat());
      const double first = contrast(a, middle);
      const double second = contrast(middle, b);
      if (std::max(first, second) < 0.7) return std::nullopt;
      (first > second ? b : a) = middle;
    }
    if (contrast(a, b) < 1) return std::nullopt;
    if (a.seen.z < b.seen.z) std::swap(a, b);
    const std::vector<std::uint8_t>& parts = view_->surfaces().parts;
    SurfaceBreak found{{},  mix(a.seen, b.seen, 0.5).flat(), a.seen.z, b.seen.z, parts[a.face],
                       true};
    if (b.face == no_face) return found;
    found.is_bold = parts[a.face] != parts[b.face] || step_between(a, b) > bold_step_mm;
    // Where two solids meet, neither is the nearer.
    const auto claim = [&](const Sight& own) {
      return std::pair(view_->surfaces().finish_of(own.face).has_outlines, parts[own.face]);
    };
    if (step_between(a, b) < least_step_mm) found.part = std::max(claim(a), claim(b)).second;
    return found;
  }

 private:
  struct FaceTilt {
    Point slope;    // of its nearness, on the page
    Point3 normal;  // on the side that is seen
  };

  /// By how much each misses the other's plane.
  [[nodiscard]] double step_between(const Sight& a, const Sight& b) const {
    const Point3 apart = b.seen - a.seen;
    return std::min(std::abs(apart.z - dot(tilts_[a.face].slope, apart.flat())),
                    std::abs(apart.z - dot(tilts_[b.face].slope, apart.flat())));
  }

  /// From 1 up, there is a break.
  [[nodiscard]] double contrast(const Sight& a, const Sight& b) const {
    if (a.face == b.face) return 0;
    if (a.face == no_face || b.face == no_face) return 2e6;
    const Surfaces& surfaces = view_->surfaces();
    const double step = std::min(step_between(a, b) / least_step_mm, 5e5);
    if (surfaces.parts[a.face] != surfaces.parts[b.face]) return 1e6 + step;
    const double bend = (1 - dot(tilts_[a.face].normal, tilts_[b.face].normal)) /
                        (1 - surfaces.finish_of(a.face).crease_cosine);
    return std::max(step, bend);
  }

  const SeenSurfaces* view_;
  std::vector<FaceTilt> tilts_;
};

std::vector<SurfaceBreak> breaks_in(const SeenSurfaces& view, double cell_mm,
                                    const Progress& progress) {
  const BreakFinder finder(view, progress);
  const auto columns = static_cast<std::size_t>(view.box().size().x / cell_mm) + 1;
  const auto rows = static_cast<std::size_t>(view.box().size().y / cell_mm) + 1;
  std::vector<std::vector<SurfaceBreak>> bands(rows / SeenSurfaces::band_rows + 1);
  view.each_band(
      view.box(), columns, rows, progress, [&](std::size_t first_row, const DepthMap& map) {
        const auto sight = [&](std::size_t x, std::size_t y) {
          return Sight{at_height(map.nearness.middle_of(x, y), map.nearness.row(y)[x]),
                       map.faces[y * columns + x]};
        };
        const auto look = [&](std::size_t x, std::size_t y, std::size_t across, std::size_t down) {
          if (map.faces[y * columns + x] == map.faces[(y + down) * columns + x + across]) return;
          std::optional<SurfaceBreak> found =
              finder.between(sight(x, y), sight(x + across, y + down));
          if (!found) return;
          const std::size_t square = (first_row + y + 1) * (columns + 1) + x + 1;
          found->squares = {square, square - (across == 1 ? columns + 1 : 1)};
          bands[first_row / SeenSurfaces::band_rows].push_back(*found);
        };
        for (std::size_t y = 0; y < std::min(map.nearness.rows, SeenSurfaces::band_rows); ++y) {
          progress.check();
          for (std::size_t x = 0; x + 1 < columns; ++x) look(x, y, 1, 0);
          for (std::size_t x = 0; x < columns && y + 1 < map.nearness.rows; ++x) look(x, y, 0, 1);
        }
      });
  std::vector<SurfaceBreak> all;
  for (const std::vector<SurfaceBreak>& band : bands)
    std::ranges::copy(band, std::back_inserter(all));
  return all;
}

/// Breaks in a row. A ring ends with its first.
struct BreakChain {
  std::vector<std::size_t> breaks;
  Polyline line;
};

/// Each break has two ends, numbered twice its index and one more, which lie in its two squares.
class BreakChainer {
 public:
  BreakChainer(const std::vector<SurfaceBreak>& breaks, const Progress& progress)
      : breaks_(&breaks), partners_(2 * breaks.size(), none), tips_(2 * breaks.size()) {
    std::vector<std::pair<std::size_t, std::size_t>> ends;
    ends.reserve(partners_.size());
    for (std::size_t end = 0; end < partners_.size(); ++end)
      ends.emplace_back(breaks[end / 2].squares[end % 2], end);
    std::ranges::sort(ends, progress.less());
    std::vector<std::size_t> in_square;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      in_square.push_back(ends[i].second);
      if (i + 1 == ends.size() || ends[i + 1].first != ends[i].first) link(in_square);
    }
  }

  [[nodiscard]] std::vector<BreakChain> chains() const {
    std::vector<BreakChain> all;
    std::vector<bool> is_used(breaks_->size());
    for (const bool takes_rings : {false, true}) {
      for (std::size_t end = 0; end < partners_.size(); ++end) {
        if (!is_used[end / 2] && (takes_rings || partners_[end] == none))
          all.push_back(chain_from(end, is_used));
      }
    }
    return all;
  }

 private:
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  /// Where lines meet, the two ends that are most alike in depth run on, and a third one ends on
  /// them.
  void link(std::vector<std::size_t>& ends) {
    const auto misfit = [&](std::size_t i, std::size_t j) {
      const SurfaceBreak& a = (*breaks_)[ends[i] / 2];
      const SurfaceBreak& b = (*breaks_)[ends[j] / 2];
      return std::abs(a.near - b.near) + 0.2 * std::min(std::abs(a.far - b.far), 10.0) +
             distance(a.place, b.place);
    };
    std::optional<Segment> joint;
    while (ends.size() > 1) {
      std::pair<std::size_t, std::size_t> best{0, 1};
      for (std::size_t j = 2; j < ends.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
          if (misfit(i, j) < misfit(best.first, best.second)) best = {i, j};
        }
      }
      const std::size_t a = ends[best.first];
      const std::size_t b = ends[best.second];
      partners_[a] = b;
      partners_[b] = a;
      joint = {(*breaks_)[a / 2].place, (*breaks_)[b / 2].place};
      std::erase_if(ends, [&](std::size_t end) { return end == a || end == b; });
    }
    if (joint && !ends.empty()) tips_[ends[0]] = nearest_on(*joint, (*breaks_)[ends[0] / 2].place);
    ends.clear();
  }

  BreakChain chain_from(std::size_t end, std::vector<bool>& is_used) const {
    BreakChain chain;
    const auto add = [&](std::size_t index, const std::optional<Point>& place) {
      if (!place) return;
      chain.breaks.push_back(index);
      chain.line.push_back(*place);
    };
    add(end / 2, tips_[end]);
    for (; end != none; end = partners_[end ^ 1U]) {
      add(end / 2, (*breaks_)[end / 2].place);
      if (is_used[end / 2]) break;
      is_used[end / 2] = true;
      add(end / 2, tips_[end ^ 1U]);
    }
    return chain;
  }

  const std::vector<SurfaceBreak>* breaks_;
  std::vector<std::size_t> partners_;
  std::vector<std::optional<Point>> tips_;  // where an end without a partner meets another line
};

/// Puts back the corners that fell between two breaks.
Polyline with_corners(const Polyline& line, double cell_mm) {
  const bool is_ring = line.front() == line.back();
  const std::size_t count = line.size() - 1;
  if (count < 6) return line;
  Polyline sharp;
  for (std::size_t i = 0; i < count; ++i) {
    sharp.push_back(line[i]);
    if (!is_ring && (i < 2 || i + 3 > count)) continue;
    const auto at = [&](std::size_t step) {
      return line[is_ring ? (i + count + step - 2) % count : i + step - 2];
    };
    const Point in = unit(at(2) - at(0));
    const Point out = unit(at(5) - at(3));
    const double bends = std::abs(cross(in, at(1) - at(2))) + std::abs(cross(out, at(4) - at(3)));
    if (dot(in, out) > 0.95 || bends > 0.05 * cell_mm || cross(in, out) == 0) continue;
    const double ahead = cross(at(3) - at(2), out) / cross(in, out);
    const double behind = cross(in, at(3) - at(2)) / cross(in, out);
    if (std::min(ahead, behind) > 0 && std::max(ahead, behind) < 4 * cell_mm)
      sharp.push_back(at(2) + in * ahead);
  }
  sharp.push_back(line.back());
  return sharp;
}

/// The roughness of a scan gives many specks, which would also cut the long lines that they touch.
std::vector<SurfaceBreak> without_specks(const std::vector<SurfaceBreak>& breaks,
                                         const Progress& progress) {
  std::vector<bool> is_kept(breaks.size());
  for (const BreakChain& chain : BreakChainer(breaks, progress).chains()) {
    const double mm = length(chain.line);
    const double span = distance(chain.line.front(), chain.line.back());
    // A small feature of a machined part is straight or closed.
    const bool is_ragged = mm < 6 && span > 0 && span < 0.93 * mm;
    const bool is_speck =
        (mm < 1.2 || is_ragged) &&
        std::ranges::none_of(chain.breaks, [&](std::size_t i) { return breaks[i].is_bold; });
    for (const std::size_t i : chain.breaks) is_kept[i] = !is_speck;
  }
  std::vector<SurfaceBreak> kept;
  for (std::size_t i = 0; i < breaks.size(); ++i) {
    if (is_kept[i]) kept.push_back(breaks[i]);
  }
  return kept;
}

}  // namespace

std::vector<SurfaceOutline> surface_outlines(const SeenSurfaces& view, double cell_mm,
                                             const Progress& progress) {
  if (view.box().is_empty()) return {};
  const std::vector<SurfaceBreak> breaks =
      without_specks(breaks_in(view, cell_mm, progress), progress);
  std::vector<SurfaceOutline> outlines;
  for (const auto& [members, line] : BreakChainer(breaks, progress).chains()) {
    if (length(line) < 0.7 * cell_mm) continue;
    Polyline own;
    for (std::size_t i = 0; i < line.size(); ++i) {
      own.push_back(line[i]);
      const bool is_last = i + 1 == line.size();
      const std::size_t part = breaks[members[i]].part;
      if (!is_last && breaks[members[i + 1]].part == part) continue;
      if (!is_last) own.push_back(mix(line[i], line[i + 1], 0.5));
      if (length(own) > 0) outlines.push_back({thinned(with_corners(own, cell_mm), 0.004), part});
      own.erase(own.begin(), own.end() - 1);
    }
  }
  return outlines;
}

}  // namespace inkfield
