#include "formats/svg_reader/read_svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/svg.h"
#include "formats/svg_reader/fills.h"
#include "formats/svg_reader/measures.h"
#include "formats/svg_reader/walker.h"

namespace inkfield {
namespace {

/// Parses in place, so `bytes` must outlive the document.
pugi::xml_node parse_xml(pugi::xml_document& document, std::string& bytes,
                         const std::string& name) {
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(bytes.data(), bytes.size());
  if (!parsed) {
    throw InputError(fmt::format("{} is not a well-formed SVG: {} at byte {}", name,
                                 lower_case(parsed.description()), parsed.offset));
  }
  const pugi::xml_node root = document.document_element();
  if (local_name(root.name()) != "svg")
    throw InputError(fmt::format("{} is not an SVG: it starts with <{}>", name, root.name()));
  return root;
}

SvgMetadata metadata_of(pugi::xml_node root) {
  // Elements are matched by namespace, since an editor may give that another prefix.
  const auto text_of = [&](std::string_view element) -> std::string {
    const std::string query = fmt::format(
        "*[local-name() = 'metadata']/*[local-name() = '{}' and namespace-uri() = '{}']", element,
        svg_namespace);
    return root.select_node(query.c_str()).node().text().get();
  };
  return {text_of("recipe"), text_of("fingerprint")};
}

/// The page size that the `<svg>` states, in px. A side that is missing follows from the view box.
std::optional<Point> stated_size(pugi::xml_node root) {
  Point size{length_in(root.attribute("width").value(), 0).value_or(0),
             length_in(root.attribute("height").value(), 0).value_or(0)};
  if (size.x != 0 && size.y != 0) return size;
  const auto view = view_box_of(root);
  if (!view) return std::nullopt;
  if (size == Point{}) return view->size();
  return view->size() * (size.x != 0 ? size.x / view->size().x : size.y / view->size().y);
}

void check_part(const std::optional<std::string>& wanted, std::vector<std::string> known,
                const std::string& key, const std::string& file) {
  if (!wanted || is_among(*wanted, known)) return;
  constexpr std::size_t most_listed = 20;
  if (!closest(*wanted, known)) known.resize(std::min(known.size(), most_listed));
  throw KeyError(key, fmt::format("names \"{}\", but {} shows no such {}; {}", *wanted, file, key,
                                  known.empty() ? "remove the key" : suggestion(*wanted, known)));
}

}  // namespace

SvgMetadata read_svg_metadata(std::string bytes, const std::string& name) {
  pugi::xml_document document;
  return metadata_of(parse_xml(document, bytes, name));
}

SvgArea read_svg_area(std::string bytes, const std::string& name, const SvgPart& part, double side,
                      const Progress& progress) {
  pugi::xml_document document;
  const pugi::xml_node root = parse_xml(document, bytes, name);
  const Point page = stated_size(root).value_or(Point{297, 210} * px_per_mm) / px_per_mm;
  // The first walk only measures, since curves must be flattened at their final size.
  SvgFills found = collect_fills(root, page, part, {}, progress.silent());
  check_part(part.id, found.ids, "id", name);
  check_part(part.layer, found.layers, "layer", name);
  const Color paper = take_paper(found.fills);
  Box box;
  for (const SvgFill& fill : found.fills) {
    box.include(bounds(fill.rings).low);
    box.include(bounds(fill.rings).high);
  }
  SvgArea result;
  if (box.size().x > 0 && box.size().y > 0) {
    const double zoom = side / std::max(box.size().x, box.size().y);
    const auto kept = std::ssize(found.fills);
    found =
        collect_fills(root, page, part, {{zoom, 0}, {0, zoom}, box.low * -zoom}, progress.silent());
    found.fills.erase(found.fills.begin(),
                      found.fills.end() - std::min(kept, std::ssize(found.fills)));
    for (SvgFill& fill : found.fills) {
      // A thin curve may bulge further than the first walk saw.
      for (Polyline& ring : fill.rings) {
        for (Point& p : ring) p = Box{{}, {}}.grown(20 * side).nearest(p);
      }
    }
    result.area = painted_area(found.fills, paper, progress);
  }
  if (result.area.empty()) {
    throw KeyError("svg", fmt::format("names {}, in which nothing is filled; give its shapes a "
                                      "fill, and convert its strokes and text to paths",
                                      name));
  }
  if (const std::size_t inks = count_inks(found.fills, paper); inks > 1) {
    found.losses.push_back(fmt::format(
        "its {} colours become one area, so one on another is lost; give each a [[shape]] with "
        "an id or a layer",
        inks));
  }
  for (const std::string& loss : found.losses)
    result.warnings.push_back(fmt::format("{}: {}", name, loss));
  return result;
}

SvgContent read_svg(std::string bytes, const std::string& name, const Progress& progress) {
  const Progress reading = progress.stage("reading SVG");
  const bool by_illustrator =
      std::string_view(bytes).substr(0, 1000).find("Adobe Illustrator") != std::string_view::npos;
  pugi::xml_document document;
  const pugi::xml_node root = parse_xml(document, bytes, name);

  SvgContent content{{}, metadata_of(root), {}};
  const auto stated = stated_size(root);
  const Point size_px = stated.value_or(Point{297, 210} * px_per_mm);
  // The size is rounded, or 297 mm would come back from px as 297.00000000000006.
  const Point size{std::round(size_px.x / px_per_mm * 1e6) / 1e6,
                   std::round(size_px.y / px_per_mm * 1e6) / 1e6};
  if (!Box{{1, 1}, {limits::page_mm, limits::page_mm}}.contains(size)) {
    throw InputError({name},
                     fmt::format("the page is {:g} by {:g} mm, and each side must be from 1 to {}; "
                                 "give the <svg> a width and a height in mm",
                                 size.x, size.y, limits::page_mm));
  }
  const std::string_view width = trimmed(root.attribute("width").value());
  if (!stated) {
    content.warnings.push_back(name + " gives no size, so its units are taken as px on A4");
  } else if (by_illustrator &&
             (width.ends_with("px") || width.find_first_of("mcip") == std::string_view::npos)) {
    content.warnings.push_back(fmt::format(
        "{} is read as {:.0f} by {:.0f} mm, at 96 px to the inch; Illustrator counts 72, "
        "so for its true size save it in mm and not as responsive",
        name, size.x, size.y));
  }

  content.drawing.page = {size, {{{}, size}, false}, {0xffffff}};
  try {
    for (const std::string& loss : walk_svg(root, by_illustrator, content.drawing, reading))
      content.warnings.push_back(fmt::format("{}: {}", name, loss));
  } catch (const InputError& error) {
    throw InputError({name}, error.what());
  }
  return content;
}

}  // namespace inkfield
