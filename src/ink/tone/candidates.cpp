#include "tone/candidates.h"

#include <algorithm>
#include <iterator>
#include "tone/own_track.h"

namespace inkfield {
namespace {

/// Moves `samples` out to `lines`, if they are enough for a stroke.
void finish_line(SampleList& samples, std::vector<Line>& lines) {
  if (samples.size() >= shortest_stroke) lines.push_back({samples});
  samples.x.clear();
  samples.y.clear();
}

/// Adds a line beside `trail`. It breaks where a bend is tighter than the shift.
void add_shifted(const SampleList& trail, const SampleList& normals, double shift,
                 std::vector<Line>& lines) {
  thread_local SampleList samples;
  Point last = trail[0] + normals[0] * shift;
  Pacer pacer(last);
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const Point next = trail[i] + normals[i] * shift;
    if (dot(next - last, trail[i] - trail[i - 1]) > 0.3) {
      pacer.walk_to(next, [&](Point p) { samples.push_back(p); });
    } else {
      finish_line(samples, lines);
      pacer = Pacer(next);
    }
    last = next;
  }
  finish_line(samples, lines);
}

/// A trail in nibs. Where the canvas cut it at the photo's edge, it goes straight on through the
/// bleed.
Polyline with_bleed(const Polyline& trail, const NibSpace& space) {
  const Box inner = space.photo.grown(-bleed_nibs - 0.5);
  const auto beyond = [&](Point end, Point before) {
    const Point p = space.to_nibs(end);
    return inner.contains(p) ? p : p + unit(end - before) * (4 * bleed_nibs);
  };
  Polyline line{beyond(trail[0], trail[1])};
  for (const Point mm : trail) line.push_back(space.to_nibs(mm));
  line.push_back(beyond(trail.back(), trail[trail.size() - 2]));
  return line;
}

void add_pieces(const Polyline& trail, const NibSpace& space, const Stream& random,
                std::size_t index, std::vector<Line>& lines, const Progress& progress) {
  constexpr double furthest_shift = 2;
  thread_local OwnTrack track;
  const Box near_photo = space.photo.grown(2 * furthest_shift);
  SampleList piece;
  std::uint32_t pieces = 0;
  const auto end_piece = [&] {
    progress.check();
    if (piece.size() >= shortest_stroke)
      add_shifted(piece, normals_of(piece),
                  furthest_shift * (2 * random.pair(index, pieces++)[0] - 1), lines);
    piece.x.clear();
    piece.y.clear();
    track.start_line();
  };
  track.start_line();
  const Polyline line = with_bleed(trail, space);
  Pacer pacer(line.front());
  for (const Point next : line) {
    pacer.walk_to(next, [&](Point p) {
      const bool is_near = near_photo.contains(p);
      if (piece.size() > 0 && (!is_near || track.meets_itself(p, static_cast<int>(piece.size()))))
        end_piece();
      if (is_near) piece.push_back(p);
    });
  }
  end_piece();
}

}  // namespace

std::vector<Line> gather_lines(std::size_t count, const Progress& progress,
                               const std::function<void(std::size_t, std::vector<Line>&)>& make) {
  constexpr std::size_t share = 16;
  std::vector<std::vector<Line>> shares((count + share - 1) / share);
  each_in_parallel(shares.size(), 1, progress, [&](std::size_t k) {
    for (std::size_t i = k * share; i < std::min(count, (k + 1) * share); ++i) make(i, shares[k]);
  });
  std::vector<Line> lines;
  for (std::vector<Line>& own : shares) std::ranges::move(own, std::back_inserter(lines));
  std::ranges::stable_sort(lines, progress.less(),
                           [](const Line& line) { return strip_order(line.samples.all()); });
  return lines;
}

std::vector<Line> lines_from(std::span<const Polyline> trails, const NibSpace& space,
                             const Stream& random, const Progress& progress) {
  // Trails past what would ink the whole photo this often only cost time and memory.
  constexpr double most_layers = 20;
  double offered = 0;
  for (const Polyline& trail : trails) offered += length(trail) / space.nib_mm;
  const Point size = space.photo.size();
  const double kept_share = std::max(most_layers * size.x * size.y, 1e7) / offered;
  const Stream keeping = random / "keep";
  return gather_lines(trails.size(), progress, [&](std::size_t i, std::vector<Line>& lines) {
    if (i == 0 || keeping.uniform(i) < kept_share)
      add_pieces(trails[i], space, random, i, lines, progress);
  });
}

std::vector<Line> copies_of(std::span<const Line> lines, const Stream& random,
                            const Progress& progress) {
  return gather_lines(lines.size(), progress, [&](std::size_t i, std::vector<Line>& copies) {
    const Line& line = lines[i];
    if (!line.is_used()) return;
    // A copy follows the trail as it was, or each would inherit the nudges of all before it.
    const SampleList& trail = line.trail.size() > 0 ? line.trail : line.samples;
    const SampleList normals = normals_of(trail);
    const auto [left, right] = random.pair(i);
    for (const double shift : {-1 - 3 * left, 1 + 3 * right})
      add_shifted(trail, normals, shift, copies);
  });
}

}  // namespace inkfield
