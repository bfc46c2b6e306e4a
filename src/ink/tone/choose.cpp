#include "tone/choose.h"

#include <algorithm>
#include <array>
#include <queue>

namespace inkfield {
namespace {

constexpr int own_reach = 13;  // samples; a line's effect on itself ends there

/// Adds back to `values` what a line's own strokes take from the residual along it.
class OwnInk {
 public:
  explicit OwnInk(const Residual& residual) {
    double sum = 0;
    for (int apart = -own_reach; apart <= own_reach; ++apart)
      effect_up_to_.push_back(static_cast<float>(sum += residual.own_effect(apart)));
  }

  [[nodiscard]] float whole() const { return effect_up_to_.back(); }

  void add_back(Range stroke, std::span<float> values) const {
    const auto up_to = [&](std::ptrdiff_t apart) {
      return effect_up_to_[static_cast<std::size_t>(
          std::clamp<std::ptrdiff_t>(apart + own_reach, 0, std::ssize(effect_up_to_) - 1))];
    };
    const auto begin = static_cast<std::ptrdiff_t>(stroke.begin);
    const auto end = static_cast<std::ptrdiff_t>(stroke.end);
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(begin - own_reach, 0);
         i < std::min(end + own_reach, std::ssize(values)); ++i)
      values[static_cast<std::size_t>(i)] += up_to(i - begin) - up_to(i - end);
  }

 private:
  std::vector<float> effect_up_to_;
};

/// Whether a stroke would be too short once the bleed is cut off. One that is all in the bleed
/// costs nothing.
bool leaves_a_crumb(Samples stroke, const Box& seen) {
  if (seen.contains(stroke[0]) && seen.contains(stroke[stroke.size() - 1])) return false;
  std::size_t inside = 0;
  for (std::size_t i = 0; i < stroke.size() && inside < shortest_stroke; ++i)
    inside += seen.contains(stroke[i]) ? 1 : 0;
  return inside > 0 && inside < shortest_stroke;
}

/// The best strokes of a line, if its own ink were not there.
StrokeChoice choose_strokes(const Line& line, const Residual& residual, const OwnInk& own,
                            float lift) {
  thread_local RawList<float> gains;
  gains.resize(line.samples.size());
  residual.read(line.samples.all(), gains);
  for (const Range stroke : line.strokes) own.add_back(stroke, gains);
  const float error = own.whole() / 2;
  for (float& gain : gains) gain -= error;
  StrokeChoice choice = best_strokes(gains, lift);
  const Box seen = residual.space().photo.grown(-bleed_nibs);
  std::erase_if(choice.strokes, [&](Range stroke) {
    return leaves_a_crumb(line.samples.all().part(stroke), seen);
  });
  if (choice.strokes.empty()) choice.gain = 0;
  return choice;
}

/// Lays or takes off the parts of `strokes` that are in none of `others`.
void lay_difference(const Line& line, const std::vector<Range>& strokes,
                    const std::vector<Range>& others, float sign, Residual& residual) {
  const auto lay = [&](Range part) {
    if (part.size() > 0) residual.lay(line.samples.all().part(part), sign);
  };
  auto other = others.begin();
  for (const Range stroke : strokes) {
    std::size_t from = stroke.begin;
    for (; other != others.end() && other->begin < stroke.end; ++other) {
      lay(intersection(stroke, {from, other->begin}));
      from = std::max(from, other->end);
      if (other->end > stroke.end) break;
    }
    lay(intersection(stroke, {from, stroke.end}));
  }
}

void change_strokes(Line& line, std::vector<Range> strokes, Residual& residual) {
  lay_difference(line, line.strokes, strokes, -1, residual);
  lay_difference(line, strokes, line.strokes, 1, residual);
  line.strokes = std::move(strokes);
}

}  // namespace

StrokeChoice best_strokes(std::span<const float> gains, float lift) {
  // This is Viterbi's scan over two states. `leads[i]` is by how much the best choice that inks
  // sample i beats the best that does not.
  thread_local RawList<float> leads;
  leads.resize(gains.size());
  float lead = -lift;
  for (std::size_t i = 0; i < gains.size(); ++i)
    leads[i] = lead = std::min(std::max(lead, -lift), 0.0F) + gains[i];

  StrokeChoice choice;
  for (std::size_t end = gains.size(); end > 0; --end) {
    if (leads[end - 1] <= 0) continue;
    std::size_t begin = end - 1;
    float gain = gains[begin] - lift;
    for (; begin > 0 && leads[begin - 1] >= -lift; --begin) gain += gains[begin - 1];
    if (end - begin >= shortest_stroke) {
      choice.strokes.push_back({begin, end});
      choice.gain += gain;
    }
    end = begin + 1;
  }
  std::ranges::reverse(choice.strokes);
  return choice;
}

float own_error(const Residual& residual) { return OwnInk(residual).whole() / 2; }

void revise(std::span<Line> lines, Residual& residual, float lift, const Progress& progress) {
  const OwnInk own(residual);
  for (Line& line : lines) {
    progress.check();
    if (line.is_used())
      change_strokes(line, choose_strokes(line, residual, own, lift).strokes, residual);
  }
}

void add_best(std::span<Line> lines, Residual& residual, float lift, const Progress& progress) {
  const OwnInk own(residual);
  std::vector<std::pair<float, std::size_t>> gains(lines.size());
  each_in_parallel(lines.size(), 16, progress.silent(), [&](std::size_t i) {
    gains[i] = {lines[i].is_used() ? 0 : choose_strokes(lines[i], residual, own, lift).gain, i};
  });
  std::erase_if(gains, [](const auto& entry) { return entry.first <= 0; });

  // New ink only lowers the other lines' gains, so a line that still nearly leads is good enough.
  constexpr float nearly = 0.8F;
  std::priority_queue queue(gains.begin(), gains.end(), std::less<>(), decltype(gains)());
  while (!queue.empty()) {
    progress.check();
    const std::size_t i = queue.top().second;
    queue.pop();
    StrokeChoice choice = choose_strokes(lines[i], residual, own, lift);
    if (choice.gain <= 0) continue;
    if (queue.empty() || choice.gain >= nearly * queue.top().first) {
      change_strokes(lines[i], std::move(choice.strokes), residual);
    } else {
      queue.emplace(choice.gain, i);
    }
  }
}

}  // namespace inkfield
