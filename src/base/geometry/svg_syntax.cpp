#include "geometry/svg_syntax.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "core/text.h"

namespace inkfield {
namespace {

/// Returns whether anything is left.
bool skip_blanks(std::string_view& text) {
  while (!text.empty() && (text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r')))
    text.remove_prefix(1);
  return !text.empty();
}

void skip_comma(std::string_view& text) {
  if (skip_blanks(text) && text.front() == ',') text.remove_prefix(1);
}

std::optional<double> take_coordinate(std::string_view& text) {
  skip_blanks(text);
  std::string_view rest = text.substr(text.starts_with('+') ? 1 : 0);
  const std::optional<double> number = take_number<double>(rest);
  if (!number || !std::isfinite(*number)) return std::nullopt;
  text = rest;
  return number;
}

/// A flag is one digit, and needs nothing to part it from the next number.
std::optional<double> take_flag(std::string_view& text) {
  if (!skip_blanks(text) || (text.front() != '0' && text.front() != '1')) return std::nullopt;
  const double flag = text.front() - '0';
  text.remove_prefix(1);
  return flag;
}

using Arguments = std::array<double, 7>;

std::optional<Arguments> take_arguments(std::string_view& text, char command) {
  constexpr std::string_view commands = "HVMLTSQCA";
  constexpr std::array<std::size_t, commands.size()> counts{1, 1, 2, 2, 2, 4, 4, 6, 7};
  const std::size_t known = commands.find(command);
  if (known == std::string_view::npos) return std::nullopt;
  Arguments arguments{};
  for (std::size_t i = 0; i < counts.at(known); ++i) {
    if (i > 0) skip_comma(text);
    const bool is_arc = command == 'A';
    const auto number = is_arc && (i == 3 || i == 4) ? take_flag(text) : take_coordinate(text);
    if (!number || (is_arc && i < 2 && std::signbit(*number))) return std::nullopt;
    arguments.at(i) = *number;
  }
  return arguments;
}

/// Finds an arc's centre and angles from its ends, as appendix F.6 of SVG 1.1 lays down.
void trace_arc(Tracer& tracer, Point radii, double tilt, bool is_large, bool is_clockwise,
               Point to) {
  const Point from = tracer.position();
  if (from == to) return;
  if (radii.x == 0 || radii.y == 0) return tracer.line_to(to);
  constexpr double degrees = 180 / std::numbers::pi;
  const Point axis{std::cos(tilt / degrees), std::sin(tilt / degrees)};
  const Point half_chord = (from - to) * 0.5;
  const Point start{dot(axis, half_chord), cross(axis, half_chord)};  // along the ellipse's axes
  const auto squared = [](Point p) { return Point{p.x * p.x, p.y * p.y}; };
  const Point s = squared(start);
  if (const double excess = s.x / squared(radii).x + s.y / squared(radii).y; excess > 1)
    radii = radii * std::sqrt(excess);

  const Point r = squared(radii);
  const double reach =
      std::sqrt(std::max(0.0, (r.x * r.y - r.x * s.y - r.y * s.x) / (r.x * s.y + r.y * s.x))) *
      (is_large == is_clockwise ? -1 : 1);
  const double aspect = radii.x / radii.y;
  const Point center{reach * aspect * start.y, -reach * start.x / aspect};
  const auto angle_of = [&](Point p) {
    return std::atan2((p.y - center.y) / radii.y, (p.x - center.x) / radii.x);
  };
  double sweep = (angle_of(start * -1) - angle_of(start)) * degrees;
  if (is_clockwise != (sweep > 0)) sweep += is_clockwise ? 360 : -360;
  tracer.arc_to(rotated(center, axis) + (from + to) * 0.5, direction(tilt) * radii.x,
                direction(tilt + 90) * radii.y, {angle_of(start) * degrees, sweep}, to);
}

/// Spells out relative coordinates and shorthands for a Tracer.
class PathPen {
 public:
  explicit PathPen(Tracer& tracer) : tracer_(&tracer) {}

  void close() {
    tracer_->close();
    position_ = start_;
    last_curve_ = 0;
  }

  void follow(char command, const Arguments& given, bool is_relative) {
    const auto point = [&](std::size_t i) {
      const Point p{given.at(i), given.at(i + 1)};
      return is_relative ? p + position_ : p;
    };
    const char before = std::exchange(last_curve_, 0);
    const auto mirrored = [&](char curve) {
      if (before != curve) return position_;
      return is_relative ? position_ - control_ + position_ : position_ * 2 - control_;
    };
    switch (command) {
      case 'M': return tracer_->move_to(start_ = position_ = point(0));
      case 'L': return tracer_->line_to(position_ = point(0));
      case 'H': return tracer_->line_to(position_ = {point(0).x, position_.y});
      case 'V':
        position_.y = is_relative ? given[0] + position_.y : given[0];
        return tracer_->line_to(position_);
      case 'C': return cubic_to(point(0), point(2), point(4));
      case 'S': return cubic_to(mirrored('C'), point(0), point(2));
      case 'Q': return quadratic_to(point(0), point(2));
      case 'T': return quadratic_to(mirrored('Q'), point(0));
      default:
        position_ = point(5);
        trace_arc(*tracer_, {given[0], given[1]}, given[2], given[3] != 0, given[4] != 0,
                  position_);
    }
  }

 private:
  void cubic_to(Point first, Point second, Point end) {
    last_curve_ = 'C';
    tracer_->cubic_to(first, control_ = second, position_ = end);
  }

  void quadratic_to(Point control, Point end) {
    cubic_to(mix(tracer_->position(), control, 2.0 / 3), mix(end, control, 2.0 / 3), end);
    last_curve_ = 'Q';
    control_ = control;
  }

  Tracer* tracer_;
  Point start_;
  Point position_;
  Point control_;        // the last of a curve
  char last_curve_ = 0;  // if the last command drew one
};

/// Returns false if no function has that name and takes so many numbers.
bool apply_function(std::string_view name, const std::vector<double>& n, Transform& whole) {
  const std::size_t count = n.size();
  const double radians = count > 0 ? n[0] * (std::numbers::pi / 180) : 0;
  if (name == "matrix" && count == 6) {
    whole = whole * Transform{{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
  } else if (name == "translate" && (count == 1 || count == 2)) {
    whole = whole * translation({n[0], count == 2 ? n[1] : 0});
  } else if (name == "scale" && (count == 1 || count == 2)) {
    whole = whole * Transform{{n[0], 0}, {0, n.back()}, {}};
  } else if (name == "rotate" && (count == 1 || count == 3)) {
    const Point pivot = count == 3 ? Point{n[1], n[2]} : Point{};
    whole = whole * translation(pivot) * rotation({std::cos(radians), std::sin(radians)}) *
            translation(pivot * -1);
  } else if (name == "skewX" && count == 1) {
    whole = whole * Transform{{1, 0}, {std::tan(radians), 1}, {}};
  } else if (name == "skewY" && count == 1) {
    whole = whole * Transform{{1, std::tan(radians)}, {0, 1}, {}};
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool trace_path_data(std::string_view data, Tracer& tracer) {
  PathPen pen(tracer);
  for (bool is_first = true; skip_blanks(data); is_first = false) {
    const bool is_relative = data.front() >= 'a';
    char command = static_cast<char>(data.front() - (is_relative ? 'a' - 'A' : 0));
    data.remove_prefix(1);
    if (is_first && command != 'M') return false;
    if (command == 'Z') {
      pen.close();
      continue;
    }
    std::optional<Arguments> arguments = take_arguments(data, command);
    if (!arguments) return false;
    while (arguments) {
      pen.follow(command, *arguments, is_relative);
      if (command == 'M') command = 'L';
      std::string_view rest = data;
      skip_comma(rest);
      arguments = take_arguments(rest, command);
      if (arguments) data = rest;
    }
  }
  return true;
}

std::optional<Transform> parse_transform(std::string_view text) {
  Transform whole;
  while (skip_blanks(text)) {
    const std::string_view name = take_until(text, "(");
    std::vector<double> numbers;
    for (; const auto number = take_coordinate(text); skip_comma(text)) {
      numbers.push_back(*number);
      for (const std::string_view css_unit : {"px", "deg"}) {
        if (text.starts_with(css_unit)) text.remove_prefix(css_unit.size());
      }
    }
    if (!text.starts_with(')') || !apply_function(name, numbers, whole)) return std::nullopt;
    text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n", 1), text.size()));
  }
  return whole;
}

}  // namespace inkfield
