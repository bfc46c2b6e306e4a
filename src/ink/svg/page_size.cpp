#include "svg/page_size.h"

#include <fmt/format.h>

#include <cmath>

#include "core/text.h"
#include "core/units.h"
#include "drawing/page.h"
#include "geometry/svg_syntax.h"
#include "svg/measures.h"

namespace inkfield {
namespace {

constexpr double css_dpi = 96;
constexpr double illustrator_dpi = 72;

struct StatedSide {
  double px = 0;  // at 96 to the inch; 0 if it is not stated
  bool is_physical = false;
};

/// The root's style goes before its attribute, unless that only says "fill the window".
StatedSide stated_side(SvgDocument& document, Property property, const char* attribute) {
  const Style& style = document.own_style_of(document.root);
  for (const std::string_view text :
       {style[property], trimmed(document.root.attribute(attribute).value())}) {
    const double px = length_in(text, 0, style.font).value_or(0);
    const std::string unit = lower_case(text.substr(text.find_last_of("0123456789. ") + 1));
    if (px != 0) return {px, is_among(unit, {{"mm", "cm", "in", "pt", "pc", "q", "m"}})};
  }
  return {};
}

/// The name of the paper that has this size, lying either way.
std::optional<std::string> paper_of_size(Point size_px, double dpi) {
  const Point mm =
      Point{std::max(size_px.x, size_px.y), std::min(size_px.x, size_px.y)} * (25.4 / dpi);
  for (std::size_t i = 0; i < names(Paper{}).size(); ++i) {
    PageSettings paper;
    paper.size = static_cast<Paper>(i);
    if (distance(lay_out(paper).size, mm) < 0.5) return names(Paper{}).at(i);
  }
  return std::nullopt;
}

/// Inkscape counted 90 px to the inch before its version 0.92.
bool is_from_early_inkscape(pugi::xml_node root) {
  std::string_view version = root.attribute("inkscape:version").value();
  return version.starts_with("0.") && take_number<double>(version).value_or(1) < 0.915;
}

bool is_from_affinity(pugi::xml_node root) { return !root.attribute("xmlns:serif").empty(); }

/// Of the resolutions that documents for print are set up at, the one that makes a paper of a size.
std::optional<double> dpi_for_paper(Point size_px) {
  if (paper_of_size(size_px, css_dpi)) return std::nullopt;
  for (const double dpi : {300.0, 72.0, 150.0, 600.0}) {
    if (paper_of_size(size_px, dpi)) return dpi;
  }
  return std::nullopt;
}

std::string doubt_about(const SvgPage& page, Point size_px, bool is_by_illustrator) {
  const std::string reading =
      fmt::format("is read as {:.0f} by {:.0f} mm, at 96 px to the inch", page.size.x, page.size.y);
  if (is_by_illustrator)
    return reading + "; Illustrator counts 72, so for its true size set svg.dpi = 72";
  std::string way = "set svg.dpi, or page.size with paths.fit";
  if (const auto dpi = dpi_for_paper(size_px))
    way =
        fmt::format("with svg.dpi = {} it is {}", *dpi, paper_of_size(size_px, *dpi).value_or(""));
  return fmt::format("{}, but that size is a guess, as the file states none; {}", reading, way);
}

}  // namespace

std::optional<Point> completed_size(Point stated, pugi::xml_node root) {
  if (stated.x != 0 && stated.y != 0) return stated;
  const auto view = view_box_of(root);
  if (!view) return std::nullopt;
  if (stated == Point{}) return view->size();
  return view->size() * (stated.x != 0 ? stated.x / view->size().x : stated.y / view->size().y);
}

SvgPage page_at(pugi::xml_node root, Point size_px, double px) {
  // The size is rounded, or 297 mm would come back from px as 297.00000000000006.
  const Point size{std::round(size_px.x / px * 1e6) / 1e6, std::round(size_px.y / px * 1e6) / 1e6};
  return {size, view_box_of(root).value_or(Box{{}, size * px}).size(),
          scaling(1 / px) *
              parse_transform(root.attribute("transform").value()).value_or(Transform{}) *
              view_transform(root, size * px)};
}

std::optional<double> print_dpi_of(SvgDocument& document) {
  const StatedSide width = stated_side(document, Property::width, "width");
  const StatedSide height = stated_side(document, Property::height, "height");
  const std::optional<Point> size_px = completed_size({width.px, height.px}, document.root);
  if (!is_from_affinity(document.root) || !size_px || width.is_physical || height.is_physical)
    return std::nullopt;
  return dpi_for_paper(*size_px);
}

SvgPage page_of(SvgDocument& document, std::optional<double> dpi) {
  const pugi::xml_node root = document.root;
  const StatedSide width = stated_side(document, Property::width, "width");
  const StatedSide height = stated_side(document, Property::height, "height");
  const std::optional<Point> stated = completed_size({width.px, height.px}, root);
  const Point size_px = stated.value_or(Point{297, 210} * px_per_mm);
  const bool is_physical = width.is_physical || height.is_physical;
  const bool is_by_illustrator = document.names_illustrator || document.has_data_names;

  if (!dpi && is_from_early_inkscape(root)) dpi = 90;
  if (!dpi && is_by_illustrator && !is_physical && paper_of_size(size_px, illustrator_dpi))
    dpi = illustrator_dpi;
  const double px_share = dpi.value_or(css_dpi) / css_dpi;
  SvgPage page =
      page_at(root, is_physical || !stated ? size_px * px_share : size_px, px_per_mm * px_share);
  if (!stated) {
    page.doubt =
        "gives no size, so its units are taken as px on A4; set page.size, and svg.dpi or "
        "paths.fit";
  } else if (!dpi && !is_physical &&
             (is_by_illustrator || is_from_affinity(root) || (width.px == 0 && height.px == 0) ||
              dpi_for_paper(size_px))) {
    page.doubt = doubt_about(page, size_px, is_by_illustrator);
  }
  return page;
}

}  // namespace inkfield
