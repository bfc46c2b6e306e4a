#include "paths/nicks.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include "geometry/cell_chains.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

constexpr double longest_nick_paces = 3;
/// Any further to the side, and the closing would show as a kink.
constexpr double most_offset_paces = 0.2;

struct PartEnd {
  KeptPart* part = nullptr;
  double at = 0;   // mm along the line
  double way = 1;  // 1 where going on along the line leaves the part, and -1 at its start
  Ruler::Place place;
  bool is_closed = false;
  std::uint32_t next = 0;
};

/// How far along its line `end` comes level with `target`, if it passes close by and head on.
std::optional<double> meeting_of(const PartEnd& end, const PartEnd& target, double pace) {
  Ruler& line = *end.part->line;
  double at = end.at;
  for (int round = 0; round < 3; ++round) {
    const Ruler::Place place = line.at(at);
    at = std::clamp(at + dot(target.place.position - place.position, place.heading), 0.0,
                    line.length());
  }
  const Ruler::Place place = line.at(at);
  const double nick = (at - end.at) * end.way;
  const bool is_head_on = dot(place.heading, target.place.heading) * end.way * target.way < -0.9;
  const bool meets = nick > 0 && nick <= longest_nick_paces * pace && is_head_on &&
                     distance(place.position, target.place.position) <= most_offset_paces * pace;
  return meets ? std::optional(at) : std::nullopt;
}

/// Follows the line half way to `meeting`, and goes straight to `target` from there. False if that
/// would cross a barrier.
bool draw_on(const PartEnd& end, double meeting, Point target, const Drawing& drawing) {
  const double half_way = (end.at + meeting) / 2;
  Polyline more = end.part->line->slice(std::min(end.at, half_way), std::max(end.at, half_way),
                                        drawing.page.canvas);
  if (end.way < 0) std::ranges::reverse(more);
  if (drawing.layers[end.part->pen].barriers.block({more.back(), target})) return false;
  more.push_back(target);
  Polyline& points = end.part->points;
  if (end.way > 0) {
    points.insert(points.end(), more.begin() + 1, more.end());
  } else {
    points.insert(points.begin(), more.rbegin(), more.rend() - 1);
  }
  return true;
}

}  // namespace

void close_nicks(std::vector<KeptPart>& parts, const Drawing& drawing, double pace,
                 const Progress& progress) {
  std::vector<PartEnd> ends;
  CellChains grid(drawing.page.size, (longest_nick_paces + most_offset_paces) * pace);
  for (KeptPart& part : parts) {
    if (is_dot(part.points)) continue;
    ends.push_back({&part, part.to, 1, {part.points.back(), part.line->at(part.to).heading}});
    ends.push_back({&part, part.from, -1, {part.points.front(), part.line->at(part.from).heading}});
  }
  for (std::size_t i = 0; i < ends.size(); ++i) grid.put(ends, i, ends[i].place.position);
  for (PartEnd& end : ends) {
    progress.check();
    if (end.is_closed) continue;
    end.is_closed = grid.any_near(ends, end.place.position, [&](std::size_t i) {
      PartEnd& target = ends[i];
      if (target.is_closed || target.part->pen != end.part->pen) return false;
      const auto meeting = meeting_of(end, target, pace);
      target.is_closed = meeting && draw_on(end, *meeting, target.place.position, drawing);
      return target.is_closed;
    });
  }
}

}  // namespace inkfield
