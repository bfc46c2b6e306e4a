#include "ribbon/taken_room.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

constexpr double room_cell_mm = 2.5;

std::size_t room_cell(double mm) { return static_cast<std::size_t>(mm / room_cell_mm); }

Segment side_of(const Slab& slab, std::size_t i) {
  return {slab.corners.at(i), slab.corners.at((i + 1) % 4)};
}

bool is_clear_of_box(const Slab& boxed, const Slab& other, double reach) {
  Box seen;
  for (const Point corner : other.corners)
    seen.include(
        {dot(corner - boxed.middle, boxed.axis), cross(boxed.axis, corner - boxed.middle)});
  return !seen.meets(Box{boxed.half * -1, boxed.half}.grown(reach));
}

bool has_corner_near(const Slab& a, const Slab& b, double reach) {
  for (const Point corner : a.corners) {
    int turns = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const Segment side = side_of(b, i);
      const Point away = corner - nearest_on(side, corner);
      if (dot(away, away) < reach * reach) return true;
      turns += cross(side.to - side.from, corner - side.from) > 0 ? 1 : 0;
    }
    if (turns == 4) return true;
  }
  return false;
}

bool is_straddled(Segment line, Segment by) {
  const Point way = line.to - line.from;
  return cross(way, by.from - line.from) * cross(way, by.to - line.from) < 0;
}

}  // namespace

Slab::Slab(const CrossSection& from, const CrossSection& to)
    : corners{from.left_edge(), to.left_edge(), to.right_edge(), from.right_edge()} {
  measure(from.normal);
}

Slab::Slab(Segment line, double its_radius)
    : corners{line.from, line.from, line.to, line.to}, radius(its_radius) {
  measure(line.from == line.to ? Point{1, 0} : unit(line.to - line.from));
}

void Slab::measure(Point way) {
  axis = way;
  middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
  for (const Point corner : corners)
    half = {std::max(half.x, std::abs(dot(corner - middle, axis))),
            std::max(half.y, std::abs(cross(axis, corner - middle)))};
}

bool crowds(const Slab& a, const Slab& b) {
  const double reach = a.radius + b.radius + std::max({a.gap, b.gap, 1e-3});
  if (is_clear_of_box(a, b, reach) || is_clear_of_box(b, a, reach)) return false;
  if (has_corner_near(a, b, reach) || has_corner_near(b, a, reach)) return true;
  for (std::size_t i = 0; i < 16; ++i) {
    const Segment first = side_of(a, i / 4);
    const Segment second = side_of(b, i % 4);
    if (is_straddled(first, second) && is_straddled(second, first)) return true;
  }
  return false;
}

TakenRoom::TakenRoom(const Box& page)
    : page_(page), cells_(room_cell(page.size().x) + 1, room_cell(page.size().y) + 1) {}

/// The cells within its gap, some more than once, until `visit` returns true.
void TakenRoom::each_cell(const Slab& slab, const auto& visit) const {
  const int parts = 1 + static_cast<int>(slab.half.x / room_cell_mm);
  const Point step = slab.axis * (2 * slab.half.x / parts);
  Point from = slab.middle - slab.axis * slab.half.x;
  for (int part = 0; part < parts; ++part, from += step) {
    const Box box =
        bounds_of(Segment{from, from + step}).grown(slab.half.y + slab.radius + slab.gap + 1e-3);
    if (!box.meets(page_)) continue;
    const Point low = page_.nearest(box.low) - page_.low;
    const Point high = page_.nearest(box.high) - page_.low;
    for (std::size_t row = room_cell(low.y); row <= room_cell(high.y); ++row) {
      for (std::size_t column = room_cell(low.x); column <= room_cell(high.x); ++column) {
        if (visit(column, row)) return;
      }
    }
  }
}

void TakenRoom::add(const Slab& slab) {
  const auto id = static_cast<std::uint32_t>(slabs_.size());
  slabs_.push_back(slab);
  last_asked_.push_back(0);
  each_cell(slab, [&](std::size_t column, std::size_t row) {
    std::vector<std::uint32_t>& cell = cells_.at(column, row);
    if (cell.empty() || cell.back() != id) cell.push_back(id);
    return false;
  });
}

bool TakenRoom::is_crowded_by(const Slab& slab, std::size_t among) {
  if (slabs_.empty()) return false;
  ++questions_;
  bool is_crowded = false;
  each_cell(slab, [&](std::size_t column, std::size_t row) {
    is_crowded = std::ranges::any_of(cells_.at(column, row), [&](std::uint32_t id) {
      return id < among && std::exchange(last_asked_[id], questions_) != questions_ &&
             crowds(slab, slabs_[id]);
    });
    return is_crowded;
  });
  return is_crowded;
}

}  // namespace inkfield
