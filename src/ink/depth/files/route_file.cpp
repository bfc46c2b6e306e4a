#include "depth/files/route_file.h"

#include <fmt/format.h>

#include <pugixml.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "depth/files/kinds.h"
#include "depth/files/words.h"

namespace inkfield {
namespace {

/// Whatever prefix they have.
std::vector<pugi::xml_node> children_named(pugi::xml_node parent, std::string_view wanted) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view name = child.name();
    if (name.substr(name.find(':') + 1) == wanted) found.push_back(child);
  }
  return found;
}

void add_points(std::vector<Polyline>& lines, pugi::xml_node parent, std::string_view name) {
  Polyline line;
  for (const pugi::xml_node point : children_named(parent, name)) {
    const Point p{decimal_in(point.attribute("lon").value()).value_or(infinity),
                  decimal_in(point.attribute("lat").value()).value_or(infinity)};
    if (!Box{{-180, -90}, {360, 90}}.contains(p))
      throw InputError("has a point without a sound latitude and longitude; export it again");
    // A receiver without a fix writes 0, 0.
    if (p != Point{} && (line.empty() || p != line.back())) line.push_back(p);
  }
  if (line.size() > 1) lines.push_back(std::move(line));
}

}  // namespace

std::vector<Polyline> read_route(const std::filesystem::path& path) {
  refuse_other_formats(path);
  std::string bytes = read_file(path, limits::route_bytes);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(bytes.data(), bytes.size());
  const std::vector<pugi::xml_node> roots = children_named(document, "gpx");
  if (roots.empty()) throw InputError("is no GPX file; export the route as GPX");
  if (!parsed)
    throw InputError(fmt::format("is a GPX file that is cut off or damaged ({}); export it again",
                                 lower_case(parsed.description())));
  std::vector<Polyline> lines;
  for (const pugi::xml_node track : children_named(roots[0], "trk")) {
    for (const pugi::xml_node segment : children_named(track, "trkseg"))
      add_points(lines, segment, "trkpt");
  }
  if (!lines.empty()) return lines;
  for (const pugi::xml_node route : children_named(roots[0], "rte"))
    add_points(lines, route, "rtept");
  if (lines.empty())
    throw InputError("has no track or route of two points or more; waypoints alone make no line");
  return lines;
}

}  // namespace inkfield
