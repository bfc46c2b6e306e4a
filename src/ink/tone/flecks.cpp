#include "tone/flecks.h"

#include <algorithm>
#include <array>

#include "geometry/cell_chains.h"

namespace inkfield {
namespace {

constexpr float dark_tone = 0.6F;

/// The lines in the dark tones, as steps from one sample to the next.
class DarkLines {
 public:
  explicit DarkLines(const Grid& target) : target_(&target), cells_(target.box.high, reach + 0.6) {}

  void add(const SampleList& stroke, std::size_t first) {
    for (std::size_t i = std::max<std::size_t>(first, 1); i < stroke.size(); ++i) {
      if (target_->at(stroke[i]) < dark_tone - 0.15F) continue;
      steps_.push_back({{stroke[i - 1], stroke[i]}});
      cells_.put(steps_, steps_.size() - 1, mix(stroke[i - 1], stroke[i], 0.5));
    }
  }

  /// To the nearest line on the left of a place, and on its right.
  [[nodiscard]] std::array<double, 2> room_beside(Point p, Point heading) {
    std::array room{reach, reach};
    (void)cells_.any_near(steps_, p, [&](std::size_t i) {
      const Point away = nearest_on(steps_[i].segment, p) - p;
      const double aside = cross(heading, away);
      double& own = room.at(aside > 0 ? 1 : 0);
      if (std::abs(aside) >= std::abs(dot(heading, away))) own = std::min(own, length(away));
      return false;
    });
    return room;
  }

 private:
  static constexpr double reach = 2.2;
  struct Step {
    Segment segment;
    std::uint32_t next = 0;
  };

  const Grid* target_;
  CellChains cells_;
  std::vector<Step> steps_;
};

/// It keeps the usual gap to one neighbour, and slides under the other. In the middle, it would
/// close both gaps and leave a black fleck.
void draw_on(SampleList& stroke, const Grid& target, DarkLines& lines) {
  constexpr std::size_t longest = 40;
  const std::size_t count = stroke.size();
  Point tip = stroke[count - 1];
  Point heading = unit(tip - stroke[count - 4]);
  const auto first_room = lines.room_beside(tip + heading, heading);
  const std::size_t open = first_room[1] > first_room[0] ? 1 : 0;
  while (stroke.size() < count + longest) {
    const float share = target.at(tip + heading * 2);
    const auto room = lines.room_beside(tip + heading, heading);
    const double spacing = 1 / std::max(share, 0.1F);
    if (share < dark_tone || room[1 - open] < 0.2 || room[0] + room[1] < 1.22 * spacing) break;
    const double toward_open = std::clamp(room[open] - 1.04 * spacing, -0.2, 0.15);
    const Point step =
        unit(heading + quarter_turn(heading) * (open == 1 ? toward_open : -toward_open));
    stroke.push_back(tip += step);
    heading = unit(heading * 3 + step);
  }
  lines.add(stroke, count);
}

}  // namespace

void close_flecks(Sketch& sketch, const Grid& target, const Progress& progress) {
  DarkLines lines(target);
  for (const SampleList& stroke : sketch) {
    progress.check();
    lines.add(stroke, 0);
  }
  for (SampleList& stroke : sketch) {
    progress.check();
    for (int end = 0; end < 2; ++end) {
      draw_on(stroke, target, lines);
      std::ranges::reverse(stroke.x);
      std::ranges::reverse(stroke.y);
    }
  }
}

}  // namespace inkfield
