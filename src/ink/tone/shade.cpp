#include "tone/shade.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>
#include "tone/candidates.h"
#include "tone/choose.h"
#include "tone/coverage.h"
#include "tone/flecks.h"
#include "tone/nudge.h"

namespace inkfield {
namespace {

/// What the rounds of choosing and nudging work on.
struct Draft {
  Residual residual;
  bool closes_flecks = false;
  double stiff_nibs = 6;
  std::function<bool(Segment)> is_barred{};  // in mm
  std::vector<Line> lines{};
  float lift = 0;  // what a stroke must gain to be worth it

  /// Inks the best of some new lines, and forgets the rest.
  void offer(std::vector<Line> offered, const Progress& progress) {
    add_best(offered, residual, lift, progress);
    for (Line& line : offered) {
      if (line.is_used()) lines.push_back(std::move(line));
    }
  }

  /// Nudging may push a line over a bar. Its longest free part stays, and new lines fill the rest.
  void cut_at_bars(const Progress& progress) {
    each_in_parallel(lines.size(), 64, progress.silent(), [&](std::size_t i) {
      const SampleList& samples = lines[i].samples;
      if (!lines[i].is_used()) return;
      Range longest;
      for (std::size_t first = 0, end = 1; end <= samples.size(); ++end) {
        if (end - first > longest.size()) longest = {first, end};
        if (end < samples.size() && is_barred({residual.space().to_mm(samples[end - 1]),
                                               residual.space().to_mm(samples[end])}))
          first = end;
      }
      keep_only(lines[i], longest);
    });
  }

  [[nodiscard]] Grid shortfall(const Progress& progress) const {
    return residual.shortfall(
        coverage_of(ink_of(lines), true, 0.5, residual.coarse_cells(), progress));
  }
};

Shading shading_of(const Draft& draft, const Progress& progress) {
  constexpr float clearly_pale = 0.15F;
  const NibSpace& space = draft.residual.space();
  Sketch sketch;
  for (const auto& [x, y] : ink_of(draft.lines))
    sketch.push_back({{x.begin(), x.end()}, {y.begin(), y.end()}});
  if (draft.closes_flecks) close_flecks(sketch, draft.residual.fine_target(), progress);
  Shading shading{strokes_in_mm(sketch, space, progress)};

  const Box seen = space.photo.grown(-bleed_nibs);
  const Grid cells = zero_grid(seen, 3);
  const Grid shortfall =
      resampled(draft.shortfall(progress), seen, cells.columns, cells.rows, progress);
  const auto pale_cells =
      std::ranges::count_if(shortfall.values, [](float share) { return share > clearly_pale; });
  shading.pale_share =
      static_cast<double>(pale_cells) / static_cast<double>(shortfall.values.size());
  const auto worst = static_cast<std::size_t>(std::ranges::max_element(shortfall.values) -
                                              shortfall.values.begin());
  shading.palest =
      space.to_mm(shortfall.middle_of(worst % shortfall.columns, worst / shortfall.columns));
  return shading;
}

/// `add_lines(round, random)` offers the draft more lines.
Shading run_rounds(Draft& draft, const Stream& random, const Progress& progress,
                   const auto& add_lines) {
  // What a stroke must gain in each round. Lifts are dear at first, so that long lines are laid
  // before short ones fill in.
  constexpr std::array lifts{0.8F, 0.4F, 0.2F, 0.2F, 0.2F, 0.2F};
  constexpr float correction = 0.4F;  // more would overshoot, and cost lifts
  constexpr int nudges = 8;
  for (std::size_t round = 0; round < lifts.size(); ++round) {
    draft.lift = lifts.at(round);
    if (round > 0) {
      draft.residual.correct(draft.shortfall(progress), correction);
      if (draft.is_barred) draft.cut_at_bars(progress);
      draft.residual.rebuild(ink_of(draft.lines));
      revise(draft.lines, draft.residual, draft.lift, progress);
    }
    add_lines(round, random / std::to_string(round));
    // What the last nudges push over a bar is cut off, and leaves a gap.
    const int steps = draft.is_barred && round + 1 == lifts.size() ? nudges / 2 : nudges;
    nudge(draft.lines, draft.residual, steps, draft.stiff_nibs, progress.step(round, lifts.size()));
  }
  return shading_of(draft, progress);
}

}  // namespace

Shading shade_with_trails(const Grid& target, double nib_mm, std::span<const Polyline> trails,
                          bool closes_flecks, const Stream& random, const Progress& progress) {
  Draft draft{{target, nib_mm, progress}, closes_flecks};
  draft.lines = lines_from(trails, draft.residual.space(), random / "shift", progress.silent());
  return run_rounds(draft, random, progress, [&](std::size_t /*round*/, const Stream& own) {
    add_best(draft.lines, draft.residual, draft.lift, progress);
    // Copies of the copies reach into wider gaps between the trails.
    constexpr int waves = 6;
    std::size_t first = 0;
    for (int wave = 0; wave < waves; ++wave) {
      const auto originals =
          std::span(draft.lines).subspan(std::exchange(first, draft.lines.size()));
      draft.offer(copies_of(originals, own / std::to_string(wave), progress.silent()), progress);
    }
  });
}

Shading shade_along(const Grid& target, double nib_mm, const FlowField& flow, bool closes_flecks,
                    const Stream& random, const Progress& progress, double stiff_nibs) {
  Draft draft{{target, nib_mm, progress}, closes_flecks, stiff_nibs, flow.is_barred};
  return run_rounds(draft, random, progress, [&](std::size_t round, const Stream& own) {
    // Many lines from one place would be traced in vain, so the first waves are sparse.
    const std::vector<double> cell_sizes =
        round == 0 ? std::vector<double>{32, 24, 16, 16, 8, 8} : std::vector<double>{5};
    for (std::size_t wave = 0; wave < cell_sizes.size(); ++wave)
      draft.offer(traced_lines(flow, draft.residual, cell_sizes[wave], draft.lift,
                               own / std::to_string(wave), progress.silent()),
                  progress);
  });
}

}  // namespace inkfield
