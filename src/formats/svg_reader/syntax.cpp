#include "formats/svg_reader/syntax.h"

#include <cmath>
#include <numbers>
#include <svgpp/parser/path_data.hpp>
#include <svgpp/parser/transform_list.hpp>
#include <svgpp/utility/arc_endpoint_to_center.hpp>

namespace inkfield {
namespace {

using Absolute = svgpp::tag::coordinate::absolute;

/// Passes path commands to a Tracer. SVG++ has already made coordinates absolute and spelled out
/// the shorthands.
struct PathListener {
  Tracer* tracer;

  void path_move_to(double x, double y, Absolute /*tag*/) const { tracer->move_to({x, y}); }
  void path_line_to(double x, double y, Absolute /*tag*/) const { tracer->line_to({x, y}); }
  void path_cubic_bezier_to(double x1, double y1, double x2, double y2, double x, double y,
                            Absolute /*tag*/) const {
    tracer->cubic_to({x1, y1}, {x2, y2}, {x, y});
  }
  void path_quadratic_bezier_to(double x1, double y1, double x, double y, Absolute /*tag*/) const {
    tracer->cubic_to(mix(tracer->position(), {x1, y1}, 2.0 / 3), mix({x, y}, {x1, y1}, 2.0 / 3),
                     {x, y});
  }
  void path_elliptical_arc_to(double rx, double ry, double tilt, bool large, bool clockwise,
                              double x, double y, Absolute /*tag*/) const {
    const Point from = tracer->position();
    if (from == Point{x, y}) return;
    if (rx == 0 || ry == 0) {
      tracer->line_to({x, y});
      return;
    }
    constexpr double degrees = 180 / std::numbers::pi;
    Point center;
    double start = 0;
    double end = 0;
    svgpp::arc_endpoint_to_center(from.x, from.y, x, y, rx, ry, tilt / degrees, large, clockwise,
                                  center.x, center.y, start, end);
    double sweep = (end - start) * degrees;
    if (clockwise != (sweep > 0)) sweep += clockwise ? 360 : -360;
    tracer->arc_to(center, direction(tilt) * rx, direction(tilt + 90) * ry,
                   {start * degrees, sweep}, {x, y});
  }
  void path_close_subpath() const { tracer->close(); }
  void path_exit() const {}
};

struct TransformListener {
  Transform transform;

  void transform_matrix(const boost::array<double, 6>& m) {
    transform = {{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}};
  }
};

/// An SVG++ error policy that returns `false` for a parse error instead of throwing.
template <class Listener>
struct Lenient {
  using context_type = Listener;
  static bool parse_failed(const auto&... /*unused*/) { return false; }
};

template <class Type, class Attribute, class Listener>
bool parse_value_of(std::string_view text, Listener& listener) {
  const auto range =
      boost::make_iterator_range(std::to_address(text.begin()), std::to_address(text.end()));
  return svgpp::value_parser<Type, svgpp::error_policy<Lenient<Listener>>>::parse(
      Attribute(), listener, range, svgpp::tag::source::attribute());
}

}  // namespace

bool trace_path_data(std::string_view data, Tracer& tracer) {
  PathListener listener{&tracer};
  return parse_value_of<svgpp::tag::type::path_data, svgpp::tag::attribute::d>(data, listener);
}

std::optional<Transform> parse_transform(std::string_view text) {
  std::string bare(text);
  for (const std::string_view css_unit : {"px", "deg"}) {
    for (std::size_t at = bare.find(css_unit); at != std::string::npos;
         at = bare.find(css_unit, at))
      bare.replace(at, css_unit.size(), css_unit.size(), ' ');
  }
  TransformListener listener;
  if (!parse_value_of<svgpp::tag::type::transform_list, svgpp::tag::attribute::transform>(bare,
                                                                                          listener))
    return std::nullopt;
  return listener.transform;
}

}  // namespace inkfield
