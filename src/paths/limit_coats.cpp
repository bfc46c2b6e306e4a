// The first round lays the strokes down, and leaves out what would take a spot over the limit and
// inks no new paper. New ink is laid regardless, and the next rounds make room for it by taking up
// ink that others cover. Only where that fails do the last rounds bare paper, the narrowest slivers
// first.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include "paths/fragment.h"
#include "paths/ink_ledger.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// Marks where the drawing may have over `coats`, by a bound on cells as large as a nib. False if
/// nowhere.
bool mark_crowded(const Drawing& drawing, double pitch, int coats, Zone& zone,
                  const Progress& progress) {
  const SampleGrid grid = grid_over(drawing.page.size, pitch);
  CoatRaster raster(grid.columns, grid.rows);
  const std::vector<Progress> shares = layer_shares(drawing, progress);
  for (std::size_t pen = 0; pen < shares.size(); ++pen) {
    const Layer& layer = drawing.layers[pen];
    BoundingNib nib(grid, layer.pen.width);
    std::size_t done = 0;
    for (const Polyline& stroke : layer.strokes) {
      shares[pen].report(done++, layer.strokes.size());
      nib.lift();
      for (std::size_t i = 1; i < stroke.size(); ++i) {
        progress.check();
        nib.each_coated(nib.move({stroke[i - 1], stroke[i]}), [&](std::size_t row, Range columns) {
          raster.each_in_row(row, columns, [&](std::uint16_t& cell) {
            cell = static_cast<std::uint16_t>(std::min<int>(cell, coats) + 1);
          });
        });
      }
    }
  }
  return zone.mark_over(coats, raster, grid, progress);
}

/// How finely the limit works. A small drawing can afford more samples, and a huge one needs longer
/// paces.
struct Resolution {
  SampleGrid grid;
  double zone_pitch;  // mm; about a nib
  double pace_nibs;
};

Resolution resolution_for(const Drawing& drawing) {
  constexpr double most_samples = 1e9;  // of which only those in crowded places take memory
  constexpr double cheap_visits = 4e6;  // to samples: some tens of ms
  const double usual = coat_pitch(drawing, most_samples);
  const double ink_mm = ink_length(drawing);
  const Point page = drawing.page.size;
  const double affordable =
      std::sqrt(std::max(ink_mm * 6 * usual / cheap_visits, page.x * page.y / most_samples));
  return {grid_over(page, std::clamp(affordable, usual / 5, usual)), 6 * usual,
          std::clamp(ink_mm / 2e5, 1.0, 4.0)};
}

/// What a round of thinning keeps.
struct Rule {
  int coats = 0;
  // Ink is laid even over `coats`, for a later round to settle, if so much of the middle of the nib
  // reaches paper that its pen has not inked.
  double nib_share = 0;
  double grace_mm =
      0;  // the pen stays down for so long after such ink, since a lift takes far longer
};

class CoatLimiter {
 public:
  CoatLimiter(const Drawing& drawing, const Resolution& resolution, const Zone& crowded,
              const Progress& progress)
      : drawing_(&drawing),
        resolution_(resolution),
        crowded_(&crowded),
        progress_(&progress),
        ledger_(drawing, resolution.grid) {
    for (const Layer& layer : drawing.layers) nibs_.emplace_back(resolution.grid, layer.pen.width);
  }

  /// `change` is 1 to lay a fragment whole, or -1 to take it off. Returns the most coats that it
  /// leaves on a cell.
  int lay(const Fragment& fragment, int change) {
    BoundingNib& nib = nibs_[fragment.pen];
    nib.lift();
    int most = 0;
    each_pace(fragment, [&](Segment segment, Pace /*pace*/, Pace /*next*/) {
      progress_->check();
      const NibMove move = nib.move(segment);
      if (crowded_->holds(segment))
        most = std::max(most, ledger_.lay(fragment.pen, nib, move, change));
    });
    return most;
  }

  /// Lays what `rule` keeps of a fragment, and adds those parts to `kept`.
  void lay_thinned(const Fragment& fragment, const Rule& rule, std::vector<Fragment>& kept) {
    BoundingNib& nib = nibs_[fragment.pen];
    nib.lift();
    double grace_mm = 0;
    each_pace(fragment, [&](Segment segment, Pace pace, Pace next) {
      progress_->check();
      const NibMove move = nib.move(segment);
      const double mm = distance(segment.from, segment.to);
      grace_mm -= mm;
      if (crowded_->holds(segment)) {
        if (!admits(fragment.pen, move, move.lands && pace != fragment.first, rule, grace_mm)) {
          nib.lift();
          return;
        }
        ledger_.lay(fragment.pen, nib, move, 1);
      }
      if (move.lands)
        kept.push_back({fragment.pen, fragment.stroke, fragment.pace_mm, pace, next, 0});
      kept.back().end = next;
      kept.back().length_mm += mm;
    });
  }

  /// Takes up each fragment that lies where a cell is over the rule's coats, shortest first, and
  /// lays it again among all the others. Returns false if there was no such cell.
  bool thin_again(std::vector<Fragment>& fragments, const Rule& rule, const Progress& progress) {
    Zone overfull(*drawing_, resolution_.zone_pitch, resolution_.pace_nibs);
    if (!overfull.mark_over(rule.coats, ledger_.coats(), resolution_.grid, progress)) return false;
    std::ranges::stable_sort(fragments, progress.less(), &Fragment::length_mm);
    const std::vector<Fragment> before = std::exchange(fragments, {});
    for (std::size_t i = 0; i < before.size(); ++i) {
      progress.report(i, before.size());
      bool is_near = false;
      each_pace(before[i], [&](Segment segment, Pace /*pace*/, Pace /*next*/) {
        is_near = is_near || overfull.holds(segment);
      });
      if (is_near) {
        lay(before[i], -1);
        lay_thinned(before[i], rule, fragments);
      } else {
        fragments.push_back(before[i]);
      }
    }
    return true;
  }

 private:
  /// Whether to draw a move. It renews `grace_mm` where it spares new ink.
  bool admits(std::size_t pen, const NibMove& move, bool follows_a_cut, const Rule& rule,
              double& grace_mm) {
    const int coats = ledger_.coats_under(nibs_[pen], move);
    // A pen that is up stays up until the paper is much drier, or it would hop in and out.
    if (coats < (follows_a_cut ? rule.coats / 2 : rule.coats)) return true;
    if (coats >= rule.coats && rule.nib_share == 0) return false;
    if (!ledger_.adds_ink(pen, move, rule.nib_share)) return !move.lands && grace_mm > 0;
    grace_mm = rule.grace_mm;
    return true;
  }

  const Drawing* drawing_;
  Resolution resolution_;
  const Zone* crowded_;  // only ink in it is counted, or cut
  const Progress* progress_;
  InkLedger ledger_;
  std::vector<BoundingNib> nibs_;
};

}  // namespace

Drawing limit_coats(Drawing drawing, int max_coats, const Progress& progress) {
  // One coat stays in hand for what the bound leaves out: on the inside of a vertex there is a
  // sliver, about a micron wide, that the nib leaves and comes back to.
  const int target = std::max(max_coats - 1, 1);
  // Under a limit this low, that coat and the bound's margin would cost a visible share of the ink.
  const bool is_tight = max_coats <= 4;

  const Resolution resolution = resolution_for(drawing);
  Zone crowded(drawing, resolution.zone_pitch, resolution.pace_nibs);
  if (!mark_crowded(drawing, resolution.zone_pitch, target, crowded, progress.part(0, 0.2)))
    return drawing;
  const std::vector<Fragment> strokes = whole_strokes(drawing, resolution.pace_nibs, progress);
  const auto is_within_limit = [&] {
    CoatLimiter trial(drawing, resolution, crowded, progress);
    return std::ranges::all_of(
               strokes,
               [&](const Fragment& stroke) { return trial.lay(stroke, 1) <= max_coats; }) ||
           (is_tight && peak_coats(drawing, progress.silent()) <= max_coats);
  };
  if (is_within_limit()) return drawing;

  CoatLimiter limiter(drawing, resolution, crowded, progress);
  std::vector<Fragment> kept;
  constexpr double nearly_all = 0.95;  // no lift is worth a sliver of a hundredth of a mm
  const Progress first_round = progress.part(0.2, 0.7);
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    first_round.report(i, strokes.size());
    limiter.lay_thinned(strokes[i], {target, nearly_all, 3}, kept);
  }
  const int last = is_tight ? max_coats : target;
  const std::array rules{Rule{target, nearly_all, 1},
                         Rule{target, nearly_all},
                         Rule{last, 0.85},
                         Rule{last, 0.7},
                         Rule{last, 0.4},
                         Rule{last, 0}};
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!limiter.thin_again(kept, rules[i], progress.part(0.7, 1).step(i, rules.size()))) break;
  }
  return drawing_from(std::move(kept), drawing, progress);
}

}  // namespace inkfield
