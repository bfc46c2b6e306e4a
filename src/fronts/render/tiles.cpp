#include "render/tiles.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"
#include "geometry/rings.h"
#include "geometry/shapes.h"
#include "render/views/sketch.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

/// The windows along one axis that reach into a stretch of it. Windows that only touch share no
/// line, so that one along their border is drawn once.
Range windows_over(double from, double to, double step, double overlap, std::size_t count) {
  const auto index = [&](double own) {
    return static_cast<std::size_t>(std::clamp(own, 0.0, static_cast<double>(count - 1)));
  };
  return {index(std::floor((from - overlap) / step)), index(std::floor(to / step)) + 1};
}

void add_registration_marks(std::vector<Polyline>& strokes, const TileGrid& grid,
                            std::size_t tile) {
  const Box& art = grid.sheet.canvas.box;
  constexpr double radius = 1.6;
  constexpr double aside = least_tile_margin / 2;
  const auto add_cross = [&](Point p) {
    strokes.insert(strokes.end(), {{p - Point{radius, 0}, p + Point{radius, 0}},
                                   {p - Point{0, radius}, p + Point{0, radius}},
                                   arc({p, 0.6 * radius}, 0, 360, 0.01)});
  };
  const Box cuts = art.grown(-grid.overlap / 2);
  const std::size_t column = tile % grid.columns;
  const std::size_t row = tile / grid.columns;
  for (const auto& [has_neighbour, x] :
       {std::pair{column > 0, cuts.low.x}, {column + 1 < grid.columns, cuts.high.x}}) {
    if (!has_neighbour) continue;
    add_cross({x, art.low.y - aside});
    add_cross({x, art.high.y + aside});
  }
  for (const auto& [has_neighbour, y] :
       {std::pair{row > 0, cuts.low.y}, {row + 1 < grid.rows, cuts.high.y}}) {
    if (!has_neighbour) continue;
    add_cross({art.low.x - aside, y});
    add_cross({art.high.x + aside, y});
  }
}

/// It is left out if the font cannot draw it.
std::string title_before(const std::string& title) {
  return title.empty() || undrawable_in(title) ? "" : one_line(title) + "   ";
}

}  // namespace

Box TileGrid::window(std::size_t tile) const {
  const std::size_t row = tile / columns;
  const Point low = corner + Point{static_cast<double>(tile % columns) * step().x,
                                   static_cast<double>(row) * step().y};
  return {low, low + sheet.canvas.box.size()};
}

std::string TileGrid::name_of(std::size_t tile) const {
  return fmt::format("row {}, column {}", tile / columns + 1, tile % columns + 1);
}

TileGrid plan_tiles(const Drawing& drawing, const Page& sheet, double overlap) {
  Box ink;
  for (const Layer& layer : drawing.layers) ink.enclose(bounds(layer.strokes));
  if (ink.is_empty()) throw InputError("the drawing is empty, so there is nothing to tile");
  const Point room = sheet.canvas.box.size();
  if (2 * overlap > std::min(room.x, room.y))
    throw InputError(
        fmt::format("an overlap of {:g} mm is over half of the {:g} mm within the sheet's margins",
                    overlap, std::min(room.x, room.y)));
  TileGrid grid{sheet, overlap};
  const auto along = [&](double mm, double step) {
    return std::max(std::ceil((mm - overlap) / step), 1.0);
  };
  const Point counts{along(ink.size().x, grid.step().x), along(ink.size().y, grid.step().y)};
  if (counts.x * counts.y > limits::tiles)
    throw InputError(fmt::format("that takes {} sheets, and the limit is {}", counts.x * counts.y,
                                 limits::tiles),
                     Remedy::change_key, "page.size");
  grid.columns = static_cast<std::size_t>(counts.x);
  grid.rows = static_cast<std::size_t>(counts.y);
  grid.corner = ink.center() -
                Point{counts.x * grid.step().x + overlap, counts.y * grid.step().y + overlap} / 2;
  return grid;
}

std::vector<Drawing> cut_into_tiles(const Drawing& drawing, const TileGrid& grid,
                                    const Progress& progress) {
  Drawing blank = blank_like(drawing);
  blank.page = grid.sheet;
  std::vector<Drawing> tiles(grid.count(), blank);
  const auto add = [&](std::size_t pen, Segment segment) {
    const Box box = bounds_of({segment.from - grid.corner, segment.to - grid.corner});
    const Range columns =
        windows_over(box.low.x, box.high.x, grid.step().x, grid.overlap, grid.columns);
    const Range rows = windows_over(box.low.y, box.high.y, grid.step().y, grid.overlap, grid.rows);
    for (std::size_t i = 0; i < columns.size() * rows.size(); ++i) {
      const std::size_t tile =
          (rows.begin + i / columns.size()) * grid.columns + columns.begin + i % columns.size();
      const Point shift = grid.sheet.canvas.box.low - grid.window(tile).low;
      // Rounding must not lose a line that runs along the window's edge.
      draw_clipped(tiles[tile].layers[pen].strokes,
                   Segment{segment.from + shift, segment.to + shift},
                   {{grid.sheet.canvas.box.grown(1e-9)}, {}});
    }
  };
  for (std::size_t pen = 0; pen < drawing.layers.size(); ++pen) {
    for (const Polyline& stroke : drawing.layers[pen].strokes) {
      progress.check();
      for (std::size_t i = 1; i < stroke.size(); ++i) add(pen, {stroke[i - 1], stroke[i]});
    }
  }
  for (Drawing& tile : tiles) {
    for (Layer& layer : tile.layers)
      std::erase_if(layer.strokes, [](const Polyline& stroke) { return length(stroke) < 1e-6; });
  }
  return tiles;
}

void label_tile(Drawing& sheet, const TileGrid& grid, std::size_t tile, const std::string& title,
                bool has_marks) {
  // The finest pen that the sheet needs anyway.
  Layer& layer = *std::ranges::min_element(sheet.layers, {}, [](const Layer& own) {
    return std::pair(own.strokes.empty(), own.pen.width);
  });
  const Box& art = grid.sheet.canvas.box;
  const std::string text = fmt::format("{}{}, sheet {} of {}", title_before(title),
                                       grid.name_of(tile), tile + 1, grid.count());
  const double room = std::max(art.size().x - grid.overlap - 8, 1.0);
  const std::vector<Polyline> label =
      lettering(text, {art.center().x, art.high.y + 3.8},
                std::min(2.4, room / lettering_width(text, 1)), 0.5);
  append(layer.strokes, label);
  append(layer.lettering, label);
  if (has_marks) add_registration_marks(layer.strokes, grid, tile);
  sheet.page.canvas = sheet.page.whole();
}

Drawing map_of_tiles(const Drawing& drawing, const TileGrid& grid, const std::string& title) {
  const Box whole{grid.window(0).low, grid.window(grid.count() - 1).high};
  const Point page = whole.size().x > whole.size().y ? Point{297, 210} : Point{210, 297};
  const double scale = std::min((page.x - 30) / whole.size().x, (page.y - 44) / whole.size().y);
  const auto on_map = [&](Point p) {
    return page / 2 + Point{0, 5} + (p - whole.center()) * scale;
  };
  Drawing map = faded(drawing);
  map.page = {page, {{{}, page}}};
  for (Layer& layer : map.layers) {
    layer.pen.width *= scale;
    for (Polyline& stroke : layer.strokes) std::ranges::transform(stroke, stroke.begin(), on_map);
  }
  Layer sheets = layer_of("sheets", 0xd6402f, 0.3);
  for (std::size_t tile = 0; tile < grid.count(); ++tile) {
    const Box box{on_map(grid.window(tile).low), on_map(grid.window(tile).high)};
    const double height = std::min(box.size().x, box.size().y) / 7;
    add(sheets, {outline(box)});
    add(sheets, lettering(std::to_string(tile + 1), box.center(), height, 0.5));
    add(sheets, lettering(grid.name_of(tile), box.center() + Point{0, height}, height / 2.5, 0.5));
  }
  const std::string heading = fmt::format("{}{}, which overlap by {:g} mm", title_before(title),
                                          counted(grid.count(), "sheet"), grid.overlap);
  add(sheets,
      lettering(heading, {15, 18}, std::min(4.0, (page.x - 30) / lettering_width(heading, 1))));
  map.layers.push_back(std::move(sheets));
  return map;
}

}  // namespace inkfield
