#include "ribbon/band.h"

#include <algorithm>
#include <cmath>

#include "geometry/shapes.h"

namespace inkfield {
namespace {

constexpr double longest_step_mm = 0.9;
constexpr double rim_tolerance_mm = 0.005;

Point chord_of(const Spine& spine, std::size_t i) { return spine[i + 1].place - spine[i].place; }

bool is_corner(const Spine& spine, std::size_t i) {
  return i > 0 && i + 1 < spine.size() &&
         dot(unit(chord_of(spine, i - 1)), unit(chord_of(spine, i))) < 0.85;
}

/// Those of the circle through each point and its neighbours.
std::vector<Point> tangents_of(const Spine& spine) {
  const std::size_t last = spine.size() - 1;
  std::vector<Point> tangents(spine.size());
  for (std::size_t i = 1; i < last; ++i) {
    const Point in = chord_of(spine, i - 1);
    const Point out = chord_of(spine, i);
    const Point sum =
        is_corner(spine, i) ? unit(in) + unit(out) : in * dot(out, out) + out * dot(in, in);
    tangents[i] = unit(sum == Point{} ? in : sum);
  }
  const auto at_end = [&](Point chord, std::size_t neighbour) {
    const Point way = unit(chord);
    if (last == 1 || is_corner(spine, neighbour)) return way;
    return way * (2 * dot(way, tangents[neighbour])) - tangents[neighbour];
  };
  tangents[0] = at_end(chord_of(spine, 0), 1);
  tangents[last] = at_end(chord_of(spine, last - 1), last - 1);
  return tangents;
}

void add_section(Band& band, Point place, Point tangent, double width, std::size_t pen) {
  const double along = band.empty() ? 0 : band.back().along + distance(band.back().place, place);
  band.push_back({place, quarter_turn(unit(tangent)), width / 2, width / 2, along, pen});
}

/// The share of its width that a ribbon has so far into its end, from 0 at the tip to 1.
double end_profile(RibbonEnds ends, double depth) {
  const double bulge = 1 - (1 - depth) * (1 - depth);
  return ends == RibbonEnds::round ? std::sqrt(bulge) : bulge;
}

}  // namespace

Band band_along(const Spine& spine) {
  Band band;
  if (spine.size() == 1) {
    add_section(band, spine[0].place, {1, 0}, spine[0].width, spine[0].pen);
    return band;
  }
  const std::vector<Point> tangents = tangents_of(spine);
  for (std::size_t i = 0; i + 1 < spine.size(); ++i) {
    const SpinePoint& from = spine[i];
    add_section(band, from.place, tangents[i], from.width, from.pen);
    const Point chord = chord_of(spine, i);
    const double mm = length(chord);
    const int parts = static_cast<int>(std::ceil(mm / longest_step_mm));
    if (parts < 2) continue;
    // A cubic that leaves and meets the chord's ends along their tangents.
    const Point first = is_corner(spine, i) ? Point{} : tangents[i] * mm - chord;
    const Point second = is_corner(spine, i + 1) ? Point{} : tangents[i + 1] * mm - chord;
    for (int part = 1; part < parts; ++part) {
      const double s = 1.0 * part / parts;
      add_section(band, from.place + chord * s + (first * (1 - s) - second * s) * (s * (1 - s)),
                  chord + first * ((1 - s) * (1 - 3 * s)) + second * (s * (3 * s - 2)),
                  from.width + (spine[i + 1].width - from.width) * s, from.pen);
    }
  }
  add_section(band, spine.back().place, tangents.back(), spine.back().width, spine.back().pen);
  return band;
}

/// On each side, it keeps within the largest disc that touches the spine here and holds none of it.
CrossSection unfolded_at(const Band& band, std::size_t index) {
  constexpr double share_of_radius = 0.85;
  CrossSection own = band[index];
  const double reach = 3 * std::max(own.left, own.right) + longest_step_mm;
  const auto gives_way_to = [&](const CrossSection& other) {
    const Point away = other.place - own.place;
    const double aside = 2 * dot(away, own.normal);
    double& half = aside > 0 ? own.right : own.left;
    if (share_of_radius * dot(away, away) < half * std::abs(aside))
      half = share_of_radius * dot(away, away) / std::abs(aside);
    return std::abs(other.along - own.along) < reach && dot(other.normal, own.normal) > -0.95;
  };
  for (std::size_t i = index + 1; i < band.size() && gives_way_to(band[i]);) ++i;
  for (std::size_t i = index; i > 0 && gives_way_to(band[i - 1]);) --i;
  return own;
}

Band unfolded(const Band& band) {
  constexpr double steepest = 0.4;
  Band result;
  for (std::size_t i = 0; i < band.size(); ++i) result.push_back(unfolded_at(band, i));
  const auto ease = [&](std::size_t i, std::size_t from) {
    const double slack = steepest * std::abs(band[i].along - band[from].along);
    for (const auto side : {&CrossSection::left, &CrossSection::right}) {
      if (result[from].*side < band[from].*side)
        result[i].*side = std::min(result[i].*side, result[from].*side + slack);
    }
  };
  for (std::size_t i = 1; i < band.size(); ++i) ease(i, i - 1);
  for (std::size_t i = band.size() - 1; i > 0; --i) ease(i - 1, i);
  return result;
}

CrossSection section_at(const Band& band, double along) {
  const auto after = std::ranges::upper_bound(band, along, {}, &CrossSection::along);
  if (after == band.begin()) return band.front();
  if (after == band.end()) return band.back();
  const CrossSection& a = *(after - 1);
  const double share = (along - a.along) / (after->along - a.along);
  const auto between = [&](double from, double to) { return from + (to - from) * share; };
  return {mix(a.place, after->place, share),
          unit(mix(a.normal, after->normal, share)),
          between(a.left, after->left),
          between(a.right, after->right),
          along,
          a.pen};
}

Band slice_of(const Band& band, double from, double to) {
  Band slice{section_at(band, from)};
  slice.insert(slice.end(), std::ranges::upper_bound(band, from, {}, &CrossSection::along),
               std::ranges::lower_bound(band, to, {}, &CrossSection::along));
  slice.push_back(section_at(band, to));
  return slice;
}

Band with_ends(const Band& band, RibbonEnds ends) {
  if (ends == RibbonEnds::square || band.size() == 1) return band;
  const double start = band.front().along;
  const double end = band.back().along;
  const auto depth_of = [&](const CrossSection& tip) {
    const double width = std::max(tip.left + tip.right, 1e-3);
    return std::min((end - start) / 2, ends == RibbonEnds::round ? width / 2 : 4 * width + 3);
  };
  const double first = depth_of(band.front());
  const double last = depth_of(band.back());
  Band shaped = band;
  constexpr int cuts = 24;  // closer toward the tip, where a round end is steep
  for (int i = 1; i <= cuts; ++i) {
    const double depth = 1 - direction(90.0 * i / cuts).x;
    shaped.insert(shaped.end(),
                  {section_at(band, start + first * depth), section_at(band, end - last * depth)});
  }
  std::ranges::stable_sort(shaped, {}, &CrossSection::along);
  for (CrossSection& section : shaped) {
    const double share = end_profile(
        ends, std::min({1.0, (section.along - start) / first, (end - section.along) / last}));
    section.left *= share;
    section.right *= share;
  }
  return shaped;
}

Polyline rim_of(const Band& band) {
  Polyline rim;
  if (band.size() == 1) {
    rim = arc({band[0].place, band[0].left}, 0, 360, rim_tolerance_mm);
    rim.pop_back();
    return rim;
  }
  for (const CrossSection& section : band) rim.push_back(section.left_edge());
  for (std::size_t i = band.size(); i-- > 0;) rim.push_back(band[i].right_edge());
  return rim;
}

double widest_of(const Band& band) {
  double widest = 0;
  for (const CrossSection& section : band) widest = std::max(widest, section.left + section.right);
  return widest;
}

}  // namespace inkfield
