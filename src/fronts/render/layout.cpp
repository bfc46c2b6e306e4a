#include "render/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "geometry/rings.h"

namespace inkfield {
namespace {

/// An SVG's size in px or pt may be this far from the paper's that was meant.
constexpr double size_slack_mm = 0.01;

GridShape most_cells(Point room, Point cell, double gap) {
  const auto along = [gap](double space, double side) {
    return static_cast<int>((space + gap) / (side + gap - size_slack_mm));
  };
  return {along(room.x, cell.x), along(room.y, cell.y)};
}

bool holds(GridShape most, GridShape wanted) {
  return most.columns >= wanted.columns && most.rows >= wanted.rows;
}

std::string size_text(Point mm) {
  return fmt::format("{:g} by {:g} mm", std::round(mm.x * 100) / 100, std::round(mm.y * 100) / 100);
}

/// A pen's name is only a label, so it does not count.
bool draws_alike(const Pen& a, const Pen& b) {
  return a.color == b.color && std::abs(a.width - b.width) < 1e-3 &&
         std::abs(a.opacity - b.opacity) < 1e-3 && a.offset == b.offset && a.codes == b.codes;
}

std::string unused_name(const std::string& name, const std::vector<Layer>& layers) {
  const std::vector<std::string> taken = pen_names(layers);
  std::string unused = name;
  for (int number = 2; is_among(unused, taken); ++number)
    unused = fmt::format("{} {}", name, number);
  return unused;
}

/// For each of a drawing's layers, the name of the sheet's pen that will draw it, or else "". Pens
/// that one drawing keeps apart stay apart, as a brush and a fineliner of one colour would.
std::vector<std::string> equal_pens(const std::vector<Layer>& own,
                                    const std::vector<Layer>& on_sheet) {
  std::vector<std::string> equals(own.size());
  for (const bool by_name : {true, false}) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto equal = std::ranges::find_if(on_sheet, [&](const Layer& other) {
        return draws_alike(own[i].pen, other.pen) && !is_among(other.pen.name, equals) &&
               (!by_name || own[i].pen.name == other.pen.name);
      });
      if (equals[i].empty() && equal != on_sheet.end()) equals[i] = equal->pen.name;
    }
  }
  return equals;
}

/// Drops the layers with no ink, and makes one of neighbours that need no change of pen.
std::vector<Layer> layer_for_each_pen(std::vector<Layer> layers) {
  std::vector<Layer> pens;
  for (Layer& layer : layers) {
    if (layer.strokes.empty()) continue;
    if (!pens.empty() && is_same_pen(pens.back(), layer) &&
        draws_alike(pens.back().pen, layer.pen)) {
      std::ranges::move(layer.strokes, std::back_inserter(pens.back().strokes));
      append(pens.back().lettering, layer.lettering);
    } else {
      pens.push_back(std::move(layer));
    }
  }
  return pens;
}

}  // namespace

Box CellGrid::place(std::size_t index, Point size) const {
  const auto [row, column] = std::div(static_cast<int>(index), shape.columns);
  const Point low =
      corner + Point{column * (cell.x + gap), row * (cell.y + gap)} + (cell - size) / 2;
  return {low, low + size};
}

CellGrid plan_grid(const Page& sheet, Point cell, double gap, std::optional<GridShape> shape) {
  const Point room = sheet.canvas.box.size();
  const GridShape most = most_cells(room, cell, gap);
  const GridShape wanted =
      shape.value_or(GridShape{std::max(most.columns, 1), std::max(most.rows, 1)});
  const Point size{wanted.columns * (cell.x + gap) - gap, wanted.rows * (cell.y + gap) - gap};
  if (holds(most, wanted)) return {wanted, sheet.canvas.box.center() - size / 2, cell, gap};

  std::string need = fmt::format("a page of {} does not fit", size_text(cell));
  if (wanted.columns > 1 || wanted.rows > 1) {
    need = fmt::format("{} by {} pages of {}, with gaps of {:g} mm, need {}, and do not fit",
                       wanted.columns, wanted.rows, size_text(cell), gap, size_text(size));
  }
  const bool fits_turned = holds(most_cells({room.y, room.x}, cell, gap), wanted);
  throw InputError(fmt::format("{} a sheet of {}{}{}", need, size_text(sheet.size),
                               room == sheet.size ? ""
                                                  : fmt::format(", which has {} within its margins",
                                                                size_text(room)),
                               fits_turned ? "" : ", and nothing is scaled"),
                   fits_turned ? Remedy::set_key : Remedy::change_key,
                   fits_turned ? fmt::format("page.orientation={}",
                                             sheet.size.x > sheet.size.y ? "portrait" : "landscape")
                               : "page.size");
}

void lay_on(LaidSheet& sheet, const CellGrid& grid, Drawing drawing, const std::string& name) {
  Card card{grid.place(sheet.cards.size(), drawing.page.size), {}};
  std::vector<Layer> own = layer_for_each_pen(std::move(drawing.layers));
  std::vector<Layer>& layers = sheet.drawing.layers;
  const std::vector<std::string> equals = equal_pens(own, layers);
  const auto layer_of = [&](const std::string& pen) {
    return std::ranges::find_if(layers, [&](const Layer& l) { return l.pen.name == pen; });
  };
  bool is_in_order = true;
  std::string last;
  for (std::size_t i = 0; i < own.size(); ++i) {
    auto layer = layer_of(equals[i]);
    if (equals[i].empty()) {
      std::size_t next = i;
      while (next < own.size() && equals[next].empty()) ++next;
      own[i].pen.name = unused_name(own[i].pen.name, layers);
      layer = layers.insert(next < own.size() ? layer_of(equals[next]) : layers.end(),
                            {own[i].pen, {}});
    }
    is_in_order = is_in_order && (i == 0 || layer_of(last) < layer);
    last = layer->pen.name;
    for (Polyline& line : own[i].lettering) {
      for (Point& p : line) p += card.page.low;
    }
    append(layer->lettering, own[i].lettering);
    for (Polyline& stroke : own[i].strokes) {
      // A page may overhang by a rounding error.
      for (Point& p : stroke) p = sheet.drawing.page.canvas.box.nearest(p + card.page.low);
      card.ink.enclose(bounds(stroke).grown(layer->pen.width / 2));
      layer->strokes.push_back(std::move(stroke));
    }
  }
  if (std::ssize(layers) > limits::pens) {
    throw InputError(fmt::format("with {}, a sheet has over the limit of {} different pens", name,
                                 limits::pens));
  }
  if (!is_in_order) {
    sheet.warnings.push_back(fmt::format(
        "{} has its pens in another order than the sheet, so its inks will overlie differently",
        name));
  }
  sheet.cards.push_back(card);
}

}  // namespace inkfield
