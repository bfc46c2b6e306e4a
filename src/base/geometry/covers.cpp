#include "geometry/covers.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

/// This many covers of one rank become one of the next, so each is merged at most log n times.
constexpr std::size_t covers_to_a_merge = 8;

/// Thin shapes that cross have a union whose vertices grow with the square of their number.
constexpr std::size_t least_mesh_vertices = 1000;

/// What a cut leaves of a line is dropped if it is shorter, as between two covers that touch.
constexpr double least_visible_mm = 0.02;

}  // namespace

Covers::Covers(std::span<const Box> boxes, AreaOf area_of, const Progress& progress)
    : area_of_(std::move(area_of)), progress_(&progress) {
  double squares = 0;
  double count = 0;
  for (const Box& box : boxes) {
    if (box.is_empty()) continue;
    extent_.enclose(box);
    squares += dot(box.size(), box.size());
    ++count;
  }
  if (count == 0) return;
  // With cells as large as a typical box, a box meets few cells.
  const Point size = extent_.size();
  side_ = std::max({std::sqrt(squares / count) / 2, length(size) / std::sqrt(2 * count), 0.01});
  columns_ = static_cast<std::size_t>(size.x / side_) + 1;
  cells_.resize(columns_ * (static_cast<std::size_t>(size.y / side_) + 1));
}

void Covers::each_cell(const Box& box, const auto& visit) {
  if (!box.meets(extent_)) return;
  const Point first = (extent_.nearest(box.low) - extent_.low) / side_;
  const Point last = (extent_.nearest(box.high) - extent_.low) / side_;
  const auto whole = [](double cells) { return static_cast<std::size_t>(cells); };
  for (std::size_t row = whole(first.y); row <= whole(last.y); ++row) {
    for (std::size_t column = whole(first.x); column <= whole(last.x); ++column)
      visit(cells_[row * columns_ + column]);
  }
}

void Covers::add(std::size_t index, const Box& box) {
  if (!box.is_empty()) insert({box, index, nullptr});
}

std::size_t Covers::insert(Cover cover) {
  each_cell(cover.box, [&](std::vector<std::size_t>& cell) { cell.push_back(covers_.size()); });
  covers_.push_back(std::move(cover));
  return covers_.size() - 1;
}

std::vector<std::size_t> Covers::meeting(const Box& box) {
  std::vector<std::size_t> met;
  each_cell(box, [&](std::vector<std::size_t>& cell) {
    std::erase_if(cell, [&](std::size_t i) { return covers_[i].is_merged; });
    for (const std::size_t i : cell) {
      if (covers_[i].box.meets(box)) met.push_back(i);
    }
  });
  std::ranges::sort(met);
  met.erase(std::unique(met.begin(), met.end()), met.end());
  return met;
}

Rings Covers::take_rings(Cover& cover) const {
  if (const auto index = std::exchange(cover.unread, std::nullopt)) return area_of_(*index);
  const SharedPolygon area = std::exchange(cover.area, nullptr);
  return area ? area->rings() : Rings{};
}

std::size_t Covers::merge(std::span<const std::size_t> members) {
  Cover whole{{}, {}, nullptr, covers_[members[0]].rank + 1};
  Rings rings;
  for (const std::size_t i : members) {
    append(rings, take_rings(covers_[i]));
    whole.box.enclose(covers_[i].box);
    covers_[i].is_merged = true;
  }
  Rings area = filled(rings, FillRule::positive, *progress_);
  whole.is_mesh = vertex_count(area) > 2 * vertex_count(rings) + least_mesh_vertices;
  whole.area = polygon_of(std::move(area));
  return insert(std::move(whole));
}

std::vector<std::size_t> Covers::merged_by_rank(std::vector<std::size_t> met) {
  std::vector<std::size_t> few;
  for (int rank = 0; !met.empty(); ++rank) {
    std::vector<std::size_t> higher;
    std::vector<std::size_t> members;
    for (const std::size_t i : met) {
      std::vector<std::size_t>& ranked = covers_[i].rank > rank ? higher : members;
      (covers_[i].is_mesh ? few : ranked).push_back(i);
      if (members.size() < covers_to_a_merge) continue;
      higher.push_back(merge(members));
      members.clear();
    }
    few.insert(few.end(), members.begin(), members.end());
    met = std::move(higher);
  }
  return few;
}

std::vector<Polyline> Covers::uncovered(std::vector<Polyline> lines, OnOutline on_outline) {
  if (covers_.empty() || lines.empty()) return lines;
  // The largest go first, as they may leave nothing for the others to cut.
  std::vector<std::size_t> met = merged_by_rank(meeting(bounds(lines).grown(least_visible_mm)));
  for (; !met.empty() && !lines.empty(); met.pop_back()) {
    Cover& cover = covers_[met.back()];
    if (cover.unread) cover.area = polygon_of(take_rings(cover));
    if (cover.area)
      lines =
          masked(std::move(lines), {cover.area, false, on_outline}, least_visible_mm, *progress_);
  }
  return lines;
}

}  // namespace inkfield
