#include "paths/bridge/ramps.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "geometry/cell_chains.h"

namespace inkfield {
namespace {

constexpr std::size_t most_ramps = 5;   // from one end
constexpr std::size_t most_tries = 12;  // of the cover, from one end
constexpr int most_marks_seen = 48;     // from one place, however deep the pile there
constexpr int most_steps_back = 64;

/// Places along all the strokes, by which a stroke that passes close by is found.
class StrokeMarks {
 public:
  struct Mark {
    Ruler::Place place;
    double along_mm = 0;
    std::uint32_t stroke = 0;
    std::uint32_t next = 0;
  };

  StrokeMarks(PenInk& ink, Point page, const Progress& progress)
      : pace_(2 * std::max(ink.layer->pen.width, length(ink.layer->strokes) / 2e7)),
        chains_(page, 0.75 * pace_) {
    for (std::uint32_t stroke = 0; stroke < ink.rulers.size(); ++stroke) {
      Ruler& ruler = ink.rulers[stroke];
      const int paces = static_cast<int>(ruler.length() / pace_) + 1;
      for (int i = 0; i < paces; ++i) {
        progress.check();
        const double along = ruler.length() * (i + 0.5) / paces;
        marks_.push_back({ruler.at(along), along, stroke});
        chains_.put(marks_, marks_.size() - 1, marks_.back().place.position);
      }
    }
  }

  /// Calls `visit(mark, ahead_mm)` for the marks that are about level with `p`, and within `reach`
  /// to the side. `p` lies so far ahead of the mark.
  void each_beside(Point p, double reach, const auto& visit) {
    int seen = 0;
    (void)chains_.any_near(marks_, p, [&](std::size_t i) {
      const Mark& mark = marks_[i];
      const Point offset = p - mark.place.position;
      const double ahead = dot(offset, mark.place.heading);
      if (std::abs(ahead) < 0.6 * pace_ && std::abs(cross(offset, mark.place.heading)) < reach)
        visit(mark, ahead);
      return ++seen == most_marks_seen;
    });
  }

 private:
  double pace_;
  CellChains chains_;
  std::vector<Mark> marks_;
};

/// The ramp from a place on an end's stroke to one on another, with what it costs.
Ramp priced(Ramp ramp, const Ruler::Place& from, const Ruler::Place& onto,
            const PenTiming& timing) {
  const double hop = distance(from.position, onto.position);
  const bool turns_back = ramp.back_mm > 0;
  const Point heading = from.heading * (turns_back ? -1 : 1);
  const double cost = ramp.back_mm + hop + timing.stop_mm() * ((turns_back ? 1 : 0) + 0.2);
  ramp.cost_mm = {static_cast<float>(cost + timing.turn_mm(heading, onto.heading * -1)),
                  static_cast<float>(cost + timing.turn_mm(heading, onto.heading))};
  return ramp;
}

void add_ramps(End end, PenInk& ink, StrokeMarks& marks, std::vector<Ramp>& ramps) {
  const PenTiming& timing = ink.timing;
  const double width = ink.layer->pen.width;
  const std::size_t first = ramps.size();
  const auto stop = static_cast<float>(timing.stop_mm());
  ramps.push_back({end, end / 2, ink.along(end, 0), 0, {stop, stop}});

  // Of two ramps that make a bridge, one goes back less than half of the way.
  const double furthest =
      std::min(ink.rulers[end / 2].length(), (timing.lift_mm(0) - timing.stop_mm()) / 2);
  const double step = std::max(width, furthest / most_steps_back);
  std::size_t tries = 0;
  const auto is_done = [&] { return ramps.size() - first > most_ramps || tries == most_tries; };
  for (int i = 0; i * step <= furthest && !is_done(); ++i) {
    const Ruler::Place from = ink.place(end, i * step);
    marks.each_beside(from.position, 0.9 * width, [&](const StrokeMarks::Mark& mark, double ahead) {
      const double along = std::clamp(mark.along_mm + ahead, 0.0, ink.rulers[mark.stroke].length());
      // A stroke that comes round again is as good as another.
      const auto is_known = [&](const Ramp& known) {
        return known.stroke == mark.stroke &&
               std::abs(known.along_mm - along) < i * step - known.back_mm + 4 * width;
      };
      if (is_done() || std::ranges::any_of(std::span(ramps).subspan(first), is_known)) return;
      ++tries;
      const Ruler::Place onto = ink.rulers[mark.stroke].at(along);
      if (ink.bare_mm2({from.position, onto.position}) < infinity)
        ramps.push_back(priced({end, mark.stroke, along, i * step}, from, onto, timing));
    });
  }
}

}  // namespace

PenInk::PenInk(const Layer& of_layer, const PenTiming& pen_timing, const Progress& progress)
    : layer(&of_layer), timing(pen_timing), cover(of_layer) {
  rulers.reserve(of_layer.strokes.size());
  for (const Polyline& stroke : of_layer.strokes) {
    progress.report(rulers.size(), of_layer.strokes.size());
    rulers.emplace_back(stroke);
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      progress.check();
      cover.lay({stroke[i - 1], stroke[i]});
    }
  }
}

double PenInk::bare_mm2(Segment segment) {
  // In squares of the nib's width. With a 0.3 mm pen it is a speck of 0.09 mm across.
  constexpr double unseen_nibs2 = 0.09;
  const double width = layer->pen.width;
  // Most segments fail on their middle line, which is much quicker to try.
  const int steps = static_cast<int>(2 * distance(segment.from, segment.to) / width) + 2;
  for (int step = 1; step < steps; ++step) {
    if (!cover.is_inked(mix(segment.from, segment.to, 1.0 * step / steps))) return infinity;
  }
  const double bare = cover.bare_mm2(segment);
  return bare > unseen_nibs2 * width * width || layer->barriers.block(segment) ? infinity : bare;
}

Ruler::Place PenInk::place(End end, double back_mm) {
  const Ruler::Place own = rulers[end / 2].at(along(end, back_mm));
  return {own.position, own.heading * (is_tail(end) ? 1 : -1)};
}

std::vector<Ramp> find_ramps(PenInk& ink, Point page, const Progress& progress) {
  StrokeMarks marks(ink, page, progress);
  std::vector<Ramp> ramps;
  for (End end = 0; end < 2 * ink.rulers.size(); ++end) {
    progress.report(end, 2 * ink.rulers.size());
    add_ramps(end, ink, marks, ramps);
  }
  std::ranges::sort(ramps, progress.less(), [](const Ramp& ramp) {
    return std::tuple(ramp.stroke, ramp.along_mm, ramp.end, ramp.back_mm);
  });
  return ramps;
}

}  // namespace inkfield
