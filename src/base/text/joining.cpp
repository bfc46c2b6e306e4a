#include "text/joining.h"

#include <iterator>
#include <tuple>
#include <utility>

namespace inkfield {
namespace {

constexpr double longest_way_back = 32;  // in the font's units

/// A stroke's points from one end on, each with the length up to it. Long steps are cut up.
std::vector<std::pair<Point, double>> way_along(const auto& first, const auto& end, double unit) {
  std::vector<std::pair<Point, double>> way{{*first, 0}};
  for (auto next = first + 1; next != end && way.back().second < longest_way_back * unit; ++next) {
    const auto [from, so_far] = way.back();
    const int steps = static_cast<int>(distance(from, *next) / unit) + 1;
    for (int step = 1; step <= steps; ++step)
      way.emplace_back(step == steps ? *next : mix(from, *next, 1.0 * step / steps),
                       so_far + distance(from, *next) * step / steps);
  }
  return way;
}

}  // namespace

bool ScriptWriter::draws_on_to(const Polyline& next) {
  Polyline& stroke = strokes_.back();
  const auto back = way_along(stroke.rbegin(), stroke.rend(), unit_);
  const auto ahead = way_along(next.begin(), next.end(), unit_);
  std::tuple best{longest_way_back * unit_, back.size(), ahead.size()};
  for (std::size_t i = 0; i < back.size(); ++i) {
    for (std::size_t j = 0; j < ahead.size(); ++j) {
      // A new line shows, and one over the old does not.
      const double gap = distance(back[i].first, ahead[j].first);
      if (gap <= gap_) best = std::min(best, {back[i].second + ahead[j].second + 4 * gap, i, j});
    }
  }
  const auto [cost, leaves, enters] = best;
  if (leaves == back.size()) return false;
  for (std::size_t i = 1; i <= leaves; ++i) stroke.push_back(back[i].first);
  for (std::size_t j = enters; j > 0; --j) stroke.push_back(ahead[j].first);
  stroke.insert(stroke.end(), next.begin() + (next.front() == stroke.back() ? 1 : 0), next.end());
  return true;
}

void ScriptWriter::add(std::vector<Polyline> letter) {
  if (letter.empty()) {
    std::ranges::move(std::exchange(waiting_, {}), std::back_inserter(strokes_));
    is_in_word_ = false;
    return;
  }
  // The letter is left by the stroke that ends furthest to the right, low down.
  const double bottom = std::min(bounds(letter).high.y, baseline_);
  const auto last = std::ranges::max_element(letter, {}, [&](const Polyline& own) {
    return own.back().x - (bounds(own).high.y < bottom - 8 * unit_ ? 1000 * unit_ : 0);
  });
  for (auto stroke = letter.begin(); stroke != letter.end(); ++stroke) {
    const bool is_dot = length(bounds(*stroke).size()) < 3 * unit_ && stroke != last;
    if (stroke > last || is_dot) {
      waiting_.push_back(*stroke);
    } else if (!std::exchange(is_in_word_, true) || !draws_on_to(*stroke)) {
      strokes_.push_back(*stroke);
    }
  }
}

std::vector<Polyline> ScriptWriter::finish() {
  add({});
  return std::exchange(strokes_, {});
}

bool has_joined_letters(const Glyphs& font) {
  ScriptWriter writer(1, 0, 1.6);  // printed letters also come near each other
  double start = 0;
  for (const char32_t letter : std::u32string_view(U"umnumnumn")) {
    const auto glyph = font.find(letter);
    if (glyph == font.end()) return false;
    writer.add(with_strokes({}, glyph->second.strokes, {start, 0}).strokes);
    start += glyph->second.width;
  }
  return writer.finish().size() < 5;
}

Polyline with_round_corners(const Polyline& stroke, double reach) {
  constexpr int steps = 4;
  Polyline round{stroke.front()};
  for (std::size_t i = 1; i + 1 < stroke.size(); ++i) {
    const Point corner = stroke[i];
    const Point in = corner - stroke[i - 1];
    const Point out = stroke[i + 1] - corner;
    if (dot(unit(in), unit(out)) < 0.62 || cross(in, out) == 0) {
      round.push_back(corner);
      continue;
    }
    const Point from = corner - limited(in / 2, reach);
    const Point to = corner + limited(out / 2, reach);
    for (int step = 0; step <= steps; ++step) {
      const double t = 1.0 * step / steps;
      round.push_back(mix(mix(from, corner, t), mix(corner, to, t), t));
    }
  }
  round.push_back(stroke.back());
  return round;
}

}  // namespace inkfield
