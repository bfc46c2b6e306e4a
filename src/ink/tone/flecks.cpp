#include "tone/flecks.h"

#include <algorithm>

#include "geometry/cell_chains.h"

namespace inkfield {
namespace {

constexpr float dark_tone = 0.5F;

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

  [[nodiscard]] double room_at(Point p) {
    double room = reach;
    (void)cells_.any_near(steps_, p, [&](std::size_t i) {
      room = std::min(room, distance(p, nearest_on(steps_[i].segment, p)));
      return false;
    });
    return room;
  }

 private:
  static constexpr double reach = 1.8;
  struct Step {
    Segment segment;
    std::uint32_t next = 0;
  };

  const Grid* target_;
  CellChains cells_;
  std::vector<Step> steps_;
};

/// It keeps to the middle of the gap, for as long as that is wider than those beside it.
void draw_on(SampleList& stroke, const Grid& target, DarkLines& lines) {
  constexpr std::size_t longest = 40;
  const std::size_t count = stroke.size();
  Point heading = unit(stroke[count - 1] - stroke[count - 3]);
  while (stroke.size() < count + longest) {
    const Point tip = stroke[stroke.size() - 1];
    const float share = target.at(tip + heading * 2);
    if (share < dark_tone) break;
    double most_room = 0;
    Point best = heading;
    for (const double bend : {0.0, -0.12, 0.12}) {
      const Point way = unit(heading + quarter_turn(heading) * bend);
      const double room = lines.room_at(tip + way * 1.5) - 0.1 * std::abs(bend);
      if (room > most_room) best = way;
      most_room = std::max(most_room, room);
    }
    if (most_room < 0.6 / share) break;
    stroke.push_back(tip + best);
    heading = unit(heading + best);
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
