#include "depth/ground.h"

#include <fmt/format.h>

#include "core/error.h"
#include "depth/space_function.h"
#include "geometry/clip.h"
#include "image/level_lines.h"

namespace inkfield {
namespace {

constexpr float no_height = std::numeric_limits<float>::quiet_NaN();

/// A grid whose outermost middles lie on the edges of a ground.
Grid crossings_over(Point size, double cell_mm) {
  const Point gaps{std::ceil(size.x / cell_mm), std::ceil(size.y / cell_mm)};
  const Point half{size.x * (gaps.x + 1) / (2 * gaps.x), size.y * (gaps.y + 1) / (2 * gaps.y)};
  return {{half * -1, half},
          static_cast<std::size_t>(gaps.x) + 1,
          static_cast<std::size_t>(gaps.y) + 1};
}

void fill_from_formula(Grid& heights, const Formula& formula, const Stream& random,
                       const Progress& progress) {
  const SpaceFunction function(formula, random / "terrain");
  each_in_parallel(heights.rows, 8, progress.silent(), [&](std::size_t y) {
    std::vector<Point3> places;
    places.reserve(heights.columns);
    for (std::size_t x = 0; x < heights.columns; ++x)
      places.push_back(at_height(heights.middle_of(x, y), 0));
    std::ranges::transform(function.at(places), heights.row(y).begin(), [](double mm) {
      return std::abs(mm) <= limits::shape_mm ? static_cast<float>(mm) : no_height;
    });
  });
}

/// Catmull and Rom's curve between the middle two of four heights. It never overshoots them.
double cubic_between(const std::array<double, 4>& heights, double t) {
  const double b = heights[1];
  const double c = heights[2];
  if (std::isnan(b) || std::isnan(c)) return t < 0.5 ? b : c;
  const double a = std::isnan(heights[0]) ? 2 * b - c : heights[0];
  const double d = std::isnan(heights[3]) ? 2 * c - b : heights[3];
  const double height =
      b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  return std::clamp(height, std::min(b, c), std::max(b, c));
}

void fill_from_map(Grid& heights, const HeightMap& map, const Progress& progress) {
  const auto along = [](std::size_t index, std::size_t count, std::size_t own_count,
                        const auto& height_of) {
    const double place =
        static_cast<double>(index * (own_count - 1)) / static_cast<double>(count - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), own_count - 2);
    return cubic_between(
        {before > 0 ? height_of(before - 1) : double{no_height}, height_of(before),
         height_of(before + 1), before + 2 < own_count ? height_of(before + 2) : double{no_height}},
        place - static_cast<double>(before));
  };
  fill_cells(heights, progress, [&](std::size_t x, std::size_t y) {
    return static_cast<float>(along(y, heights.rows, map.rows, [&](std::size_t row) {
      return along(x, heights.columns, map.columns, [&](std::size_t column) {
        return double{map.heights[row * map.columns + column]};
      });
    }));
  });
}

Interval range_of(const Grid& heights) {
  Interval range{infinity, -infinity};
  for (const double height : heights.values) {
    if (!std::isnan(height)) range = {std::min(range.low, height), std::max(range.high, height)};
  }
  return range.low <= range.high ? range : Interval{0, 0};
}

/// Blurs the heights that are known. The holes take the heights beside them, or else the lowest.
void blur_and_fill(Ground& ground, double smooth_mm, const Progress& progress) {
  Grid& heights = ground.heights;
  if (smooth_mm == 0 && std::ranges::count(ground.known, 0) == 0) return;
  const auto spread = [&](const auto& value) {
    const Grid own = grid_like(heights, progress, [&](std::size_t x, std::size_t y) {
      return ground.known[y * heights.columns + x] != 0 ? value(x, y) : 0.0F;
    });
    return blurred(own, smooth_mm > 0 ? smooth_mm : heights.cell_size().x, progress);
  };
  const Grid sums = spread([&](std::size_t x, std::size_t y) { return heights.row(y)[x]; });
  const Grid weights = spread([](std::size_t /*x*/, std::size_t /*y*/) { return 1.0F; });
  for (std::size_t i = 0; i < heights.values.size(); ++i) {
    if (smooth_mm > 0 || ground.known[i] == 0)
      heights.values[i] = weights.values[i] > 1e-4F ? sums.values[i] / weights.values[i]
                                                    : static_cast<float>(ground.range.low);
  }
}

/// Whether the square to the right of a crossing and below it is ground.
bool has_square(const Ground& ground, std::size_t x, std::size_t y) {
  const std::size_t columns = ground.heights.columns;
  if (x >= columns - 1 || y >= ground.heights.rows - 1) return false;
  const std::uint8_t* const known = &ground.known[y * columns + x];
  return known[0] + known[1] + known[columns] + known[columns + 1] == 4;
}

Point3 crossing_of(const Ground& ground, std::size_t x, std::size_t y) {
  return at_height(ground.heights.middle_of(x, y), ground.heights.row(y)[x]);
}

/// On the faces of `top_of`, or NaN where there is no ground.
double height_at(const Ground& ground, Point p) {
  const Grid& heights = ground.heights;
  if (!Box{ground.size / -2, ground.size / 2}.grown(1e-6).contains(p)) return no_height;
  const Point cell{(p.x + ground.size.x / 2) * heights.cells_per_unit.x,
                   (p.y + ground.size.y / 2) * heights.cells_per_unit.y};
  const std::size_t x =
      std::min(static_cast<std::size_t>(std::max(cell.x, 0.0)), heights.columns - 2);
  const std::size_t y = std::min(static_cast<std::size_t>(std::max(cell.y, 0.0)), heights.rows - 2);
  if (!has_square(ground, x, y)) return no_height;
  const double across = cell.x - static_cast<double>(x);
  const double down = cell.y - static_cast<double>(y);
  const double first = heights.row(y)[x];
  const double corner = across > down ? heights.row(y)[x + 1] : heights.row(y + 1)[x];
  return first + (corner - first) * std::max(across, down) +
         (heights.row(y + 1)[x + 1] - corner) * std::min(across, down);
}

double relief_of(const Terrain& terrain, Point size, const Stream& random) {
  if (!terrain.height || terrain.has_map()) return terrain.relief;
  Grid rough = crossings_over(size, size.y / 100);
  fill_from_formula(rough, *terrain.height, random, no_progress);
  return range_of(rough).high - range_of(rough).low;
}

/// As many as lie about 2 mm apart on average, up to 50.
int usual_levels(const Ground& ground) {
  const Grid& heights = ground.heights;
  double rises = 0;
  double squares = 1e-9;
  for (std::size_t y = 0; y < heights.rows; ++y) {
    for (std::size_t x = 0; x < heights.columns; ++x) {
      if (!has_square(ground, x, y)) continue;
      rises += length(Point{heights.row(y)[x + 1] - heights.row(y)[x],
                            heights.row(y + 1)[x] - heights.row(y)[x]});
      ++squares;
    }
  }
  const double slope = rises / squares * heights.cells_per_unit.x;
  return static_cast<int>(
      std::clamp((ground.range.high - ground.range.low) / (2 * slope + 1e-12), 5.0, 50.0));
}

void add_wall(Mesh& mesh, const Ground& ground, Point3 from, Point3 to) {
  const std::uint32_t first = mesh.add(from);
  for (const Point3 corner :
       {to, at_height(to.flat(), ground.range.low), at_height(from.flat(), ground.range.low)})
    mesh.add(corner);
  mesh.add_quad(first, first + 1, first + 2, first + 3);
}

double round_interval(double range, int most_levels) {
  for (double decade = 1e-12;; decade *= 10) {
    for (const double factor : {1.0, 2.0, 2.5, 4.0, 5.0}) {
      if (range / (factor * decade) <= most_levels) return factor * decade;
    }
  }
}

}  // namespace

Point ground_size(const Terrain& terrain, const Camera& camera, Point room, bool covers,
                  const Stream& random) {
  Point size{room.x, 1.5 * std::max(room.x, room.y)};
  const Point up = direction(std::abs(fixed(camera.elevation)));
  if (terrain.size) {
    size = {terrain.size->width, terrain.size->depth};
  } else if (covers) {
    const Point seen{room.x,
                     (room.y + relief_of(terrain, size, random) * up.x) / std::max(up.y, 0.2)};
    size = fixed(camera.azimuth) == 0 ? seen : Point{1, 1} * length(seen);
  } else {
    // The highest peak of a formula is seldom at the very back.
    const double relief = relief_of(terrain, size, random) * (terrain.has_map() ? 1 : 0.85);
    size.y = std::min(size.y, std::max(room.y - relief * up.x, room.y / 3) / std::max(up.y, 1e-9));
  }
  if (!terrain.heights) return size;
  const double aspect = aspect_in(*terrain.heights);
  const bool keeps_depth = (size.x / size.y > aspect) != (covers && !terrain.size);
  return keeps_depth ? Point{size.y * aspect, size.y} : Point{size.x, size.x / aspect};
}

Ground ground_of(const Terrain& terrain, Point size, double cell_mm, const Stream& random,
                 const Progress& progress) {
  Ground ground{
      size,
      crossings_over(size, std::max(cell_mm, std::sqrt(size.x * size.y / limits::ground_heights))),
      {},
      {}};
  double usual_smoothing_mm = 0;
  if (terrain.heights) {
    const HeightMap map = heights_in(*terrain.heights);
    fill_from_map(ground.heights, map, progress);
    // Contours stay true, but for the roughness of a map that is finer than a pen.
    const bool is_fine = size.x / static_cast<double>(map.columns) < 0.6;
    usual_smoothing_mm = terrain.lines != TerrainLines::contours ? 0.9 : is_fine ? 0.6 : 0;
    const auto [low, high] = range_of(ground.heights);
    ground.zero_level = low;
    // With no relief at all, there would be no contours either.
    ground.units_per_mm = high > low ? (high - low) / std::max(terrain.relief, 1e-3) : 1;
    for (float& height : ground.heights.values)
      height = static_cast<float>((height - ground.zero_level) / ground.units_per_mm);
  } else if (terrain.height) {
    fill_from_formula(ground.heights, *terrain.height, random, progress);
  }
  ground.range = range_of(ground.heights);
  for (const float height : ground.heights.values)
    ground.known.push_back(std::isnan(height) ? 0 : 1);
  blur_and_fill(ground, terrain.smooth.value_or(usual_smoothing_mm), progress);
  return ground;
}

Mesh top_of(const Ground& ground) {
  Mesh mesh;
  const auto columns = static_cast<std::uint32_t>(ground.heights.columns);
  for (std::size_t y = 0; y < ground.heights.rows; ++y) {
    for (std::size_t x = 0; x < columns; ++x) {
      const std::uint32_t own = mesh.add(crossing_of(ground, x, y));
      if (has_square(ground, x, y)) mesh.add_quad(own, own + 1, own + columns + 1, own + columns);
    }
  }
  return mesh;
}

Mesh sides_of(const Ground& ground) {
  Mesh mesh;
  for (std::size_t y = 0; y < ground.heights.rows; ++y) {
    for (std::size_t x = 0; x < ground.heights.columns; ++x) {
      const bool is_ground = has_square(ground, x, y);
      if (is_ground != (y > 0 && has_square(ground, x, y - 1)))
        add_wall(mesh, ground, crossing_of(ground, x, y), crossing_of(ground, x + 1, y));
      if (is_ground != (x > 0 && has_square(ground, x - 1, y)))
        add_wall(mesh, ground, crossing_of(ground, x, y), crossing_of(ground, x, y + 1));
    }
  }
  return mesh;
}

Mesh curtains_under(const std::vector<SpaceLine>& lines, const Ground& ground) {
  Mesh mesh;
  for (const SpaceLine& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) add_wall(mesh, ground, line[i - 1], line[i]);
  }
  return mesh;
}

std::vector<Polyline> ridge_lines(Point size, double azimuth, std::optional<int> count,
                                  double spacing) {
  const Point right = direction(-azimuth);
  const Point near = quarter_turn(right);
  const double depth = std::abs(near.x) * size.x + std::abs(near.y) * size.y;
  std::vector<Polyline> lines;
  const int rows = std::max(count.value_or(static_cast<int>(depth / spacing)), 1);
  for (int i = 0; i < rows; ++i) {
    const Point middle = near * (depth * ((i + 0.5) / rows - 0.5));
    if (const auto part = clip({middle - right * length(size), middle + right * length(size)},
                               {{size / -2, size / 2}}))
      lines.push_back({part->from, part->to});
  }
  return lines;
}

std::vector<Polyline> contour_lines(const Ground& ground, const Terrain& terrain,
                                    const Progress& progress) {
  const double range = (ground.range.high - ground.range.low) * ground.units_per_mm;
  if (range == 0) return {};
  const double step = terrain.interval.value_or(
      round_interval(range, terrain.count.value_or(usual_levels(ground))));
  const double lowest = ground.zero_level + ground.range.low * ground.units_per_mm;
  const double first = std::ceil(lowest / step - 1e-9) * step;
  if (range / step > limits::contour_levels || first > lowest + range) {
    const std::string fault =
        step > range ? "no level"
                     : fmt::format("over the limit of {} levels", limits::contour_levels);
    if (!terrain.interval) return {};
    throw InputError(
        {.key = "terrain.interval"},
        fmt::format("terrain.interval gives {}; the heights run from {:.5g} to {:.5g}, so try {:g}",
                    fault, lowest, lowest + range, round_interval(range, 30)));
  }
  // A hair above, so that a lake which lies on a level has one shore and no speckles.
  return level_lines(
      ground.heights,
      static_cast<float>((first + 1e-5 * range - ground.zero_level) / ground.units_per_mm),
      step / ground.units_per_mm, progress);
}

std::vector<SpaceLine> draped(const Polyline& line, const Ground& ground, double steps_to_a_cell) {
  std::vector<SpaceLine> parts(1);
  const auto add = [&](Point p) {
    if (const double height = height_at(ground, p); !std::isnan(height)) {
      parts.back().push_back(at_height(p, height));
    } else if (!parts.back().empty()) {
      parts.emplace_back();
    }
  };
  add(line.front());
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int steps = static_cast<int>(steps_to_a_cell * distance(line[i - 1], line[i]) *
                                       ground.heights.cells_per_unit.x) +
                      1;
    for (int step = 1; step < steps; ++step) add(mix(line[i - 1], line[i], 1.0 * step / steps));
    add(line[i]);
  }
  return parts;
}

}  // namespace inkfield
