// The first round lays the strokes down, and leaves out what would take a spot over the limit and
// inks no new paper. New ink is laid regardless, and the next rounds make room for it by taking up
// ink that others cover. Only where that fails do the last rounds bare paper, the narrowest slivers
// first.

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <iterator>
#include <utility>
#include "paths/ink/fragment.h"
#include "paths/ink/pen_cover.h"
#include "paths/limit/waves.h"
#include "paths/limit/zone.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// Marks where the drawing may have over `coats`, by a bound on cells as large as a nib. False if
/// nowhere.
bool mark_crowded(const Drawing& drawing, double pitch, int coats, Zone& zone,
                  const Progress& progress) {
  double ink_mm2 = 0;
  for (const Layer& layer : drawing.layers)
    ink_mm2 += length(layer.strokes) * layer.pen.coat_width();
  // With this much ink, the bound would mark nearly all of it.
  if (ink_mm2 > 0.5 * coats * drawing.page.size.x * drawing.page.size.y) {
    zone.mark_all();
    return true;
  }
  return zone.mark_over(coats, {drawing, grid_over(drawing.page.size, pitch), progress}, progress);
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
struct Thinning {
  int coats = 0;
  // Ink is laid even over `coats`, for a later round to settle, if so much of the middle of the nib
  // reaches paper that its pen has not inked.
  double nib_share = 0;
  double grace_mm =
      0;  // the pen stays down for so long after such ink, since a lift takes far longer
};

/// A fragment's paces as they were last laid, and which of them have been taken up since.
struct LaidPace {
  NibMove move;
  bool is_taken_up = false;
};

std::vector<Fragment> in_one_list(const std::vector<std::vector<Fragment>>& lists) {
  std::vector<Fragment> all;
  for (const std::vector<Fragment>& own : lists) std::ranges::copy(own, std::back_inserter(all));
  return all;
}

class CoatLimiter {
 public:
  CoatLimiter(const Drawing& drawing, const Resolution& resolution, const Zone& crowded,
              const Progress& progress)
      : drawing_(&drawing),
        resolution_(resolution),
        crowded_(&crowded),
        progress_(&progress),
        bound_(resolution.grid) {
    for (const Layer& layer : drawing.layers) {
      SampleGrid grid = resolution.grid;
      if (layer.strokes.empty()) grid.columns = grid.rows = 0;
      covers_.emplace_back(grid, layer.pen.coat_width());
      reach_ = std::max(
          {reach_, covers_.back().radius(), BoundingNib(grid, layer.pen.coat_width()).radius()});
    }
  }

  [[nodiscard]] Waves waves(std::span<const Fragment> fragments) const {
    return waves_of(fragments, *crowded_, resolution_.grid, reach_, *progress_);
  }

  /// Whether whole fragments stay within `coats`. Nothing more can be laid after it.
  bool has_room_for(std::span<const Fragment> fragments, const Waves& waves, int coats) {
    std::atomic<bool> has_room = true;
    each_in_waves(waves, progress_->silent(), [&](std::size_t i) {
      if (!has_room) return;
      BoundingNib nib = nib_for(fragments[i]);
      each_pace(fragments[i],
                [&](Segment segment, StrokePosition /*pace*/, StrokePosition /*next*/) {
                  progress_->check();
                  const NibMove move = nib.move(segment);
                  if (crowded_->holds(segment) && bound_.lay(move) > coats) has_room = false;
                });
    });
    return has_room;
  }

  /// Lays what `rule` keeps of each fragment, and returns those parts. If `overfull` is given, the
  /// fragments are laid already, and their paces in it are first taken up.
  std::vector<Fragment> thin(std::span<const Fragment> fragments, const Waves& waves,
                             const Thinning& rule, const Zone* overfull, const Progress& progress) {
    std::vector<std::vector<Fragment>> parts(fragments.size());
    each_in_waves(waves, progress, [&](std::size_t i) {
      parts[i] = lay_thinned(
          fragments[i], rule,
          overfull != nullptr ? take_up(fragments[i], *overfull) : std::vector<LaidPace>{});
    });
    return in_one_list(parts);
  }

  /// Takes up the ink that lies where a cell is over the rule's coats, the shortest fragment first,
  /// and lays it again among all the rest. Returns false if there was no such cell.
  bool thin_again(std::vector<Fragment>& fragments, const Thinning& rule,
                  const Progress& progress) {
    Zone overfull(*drawing_, resolution_.zone_pitch, resolution_.pace_nibs);
    if (!overfull.mark_over(rule.coats, bound_, progress)) return false;
    std::vector<std::uint8_t> is_near(fragments.size());
    each_in_parallel(fragments.size(), 64, progress.silent(), [&](std::size_t i) {
      bool holds = false;
      each_pace(fragments[i],
                [&](Segment segment, StrokePosition /*pace*/, StrokePosition /*next*/) {
                  holds = holds || overfull.holds(segment);
                });
      is_near[i] = holds ? 1 : 0;
    });
    std::vector<Fragment> near;
    std::size_t index = 0;
    for (const Fragment& fragment : std::exchange(fragments, {}))
      (is_near[index++] != 0 ? near : fragments).push_back(fragment);
    std::ranges::stable_sort(near, progress.less(), &Fragment::length_mm);
    std::ranges::copy(thin(near, waves(near), rule, &overfull, progress),
                      std::back_inserter(fragments));
    return true;
  }

 private:
  [[nodiscard]] BoundingNib nib_for(const Fragment& fragment) const {
    return {resolution_.grid, drawing_->layers[fragment.pen].pen.coat_width()};
  }

  void lay(std::size_t pen, Segment segment, const NibMove& move, int change) {
    bound_.lay(move, change);
    covers_[pen].lay(segment, change);
  }

  std::vector<LaidPace> take_up(const Fragment& fragment, const Zone& overfull) {
    BoundingNib nib = nib_for(fragment);
    std::vector<LaidPace> paces;
    each_pace(fragment, [&](Segment segment, StrokePosition /*pace*/, StrokePosition /*next*/) {
      progress_->check();
      paces.push_back({nib.move(segment), overfull.holds(segment) && crowded_->holds(segment)});
      if (paces.back().is_taken_up) lay(fragment.pen, segment, paces.back().move, -1);
    });
    return paces;
  }

  /// Lays what `rule` keeps of a fragment, and returns those parts. What is still `laid` stays,
  /// unless a cut before it changes the coats that it gives.
  std::vector<Fragment> lay_thinned(const Fragment& fragment, const Thinning& rule,
                                    const std::vector<LaidPace>& laid) {
    BoundingNib nib = nib_for(fragment);
    std::vector<Fragment> kept;
    double grace_mm = 0;
    bool was_cut = false;
    std::size_t index = 0;
    each_pace(fragment, [&](Segment segment, StrokePosition pace, StrokePosition next) {
      progress_->check();
      const LaidPace* const old = laid.empty() ? nullptr : &laid[index++];
      const NibMove move = old != nullptr && !was_cut ? old->move : nib.move(segment);
      const double mm = distance(segment.from, segment.to);
      grace_mm -= mm;
      const bool is_laid = old != nullptr && !old->is_taken_up;
      if (!(is_laid && move.coats_as(old->move)) && crowded_->holds(segment)) {
        if (is_laid) lay(fragment.pen, segment, old->move, -1);
        if (!admits(fragment.pen, segment, move, move.lands && was_cut, rule, grace_mm)) {
          nib.lift();
          was_cut = true;
          return;
        }
        lay(fragment.pen, segment, move, 1);
      }
      if (move.lands)
        kept.push_back({fragment.pen, fragment.stroke, fragment.pace_mm, pace, next, 0});
      kept.back().end = next;
      kept.back().length_mm += mm;
    });
    return kept;
  }

  /// Whether to draw a move. It renews `grace_mm` where it spares new ink.
  bool admits(std::size_t pen, Segment segment, const NibMove& move, bool follows_a_cut,
              const Thinning& rule, double& grace_mm) {
    // A pen that is up stays up until the paper is much drier, or it would hop in and out.
    const int wet = follows_a_cut ? rule.coats / 2 : rule.coats;
    if (rule.nib_share == 0 || !move.lands || bound_.coats_at(segment.from) < wet) {
      const int coats = bound_.coats_under(move);
      if (coats < wet) return true;
      if (coats >= rule.coats && rule.nib_share == 0) return false;
    }
    if (covers_[pen].bare_mm2(segment, rule.nib_share) == 0) return !move.lands && grace_mm > 0;
    grace_mm = rule.grace_mm;
    return true;
  }

  const Drawing* drawing_;
  Resolution resolution_;
  const Zone* crowded_;  // only ink in it is counted, or cut
  const Progress* progress_;
  CoatBound bound_;
  std::vector<PenCover> covers_;
  double reach_ = 0;  // in samples, how far from its move any pen touches a cell
};

/// The stretches of the fragments that lie in a zone.
std::vector<Fragment> parts_in(const Zone& zone, std::span<const Fragment> fragments,
                               const Progress& progress) {
  std::vector<std::vector<Fragment>> parts(fragments.size());
  each_in_parallel(fragments.size(), 64, [&](std::size_t i) {
    const Fragment& whole = fragments[i];
    std::vector<Fragment>& own = parts[i];
    each_pace(whole, [&](Segment segment, StrokePosition pace, StrokePosition next) {
      progress.check();
      if (!zone.holds(segment)) return;
      if (own.empty() || own.back().end != pace)
        own.push_back({whole.pen, whole.stroke, whole.pace_mm, pace, next});
      own.back().end = next;
    });
  });
  return in_one_list(parts);
}

/// Unset if it all stays.
std::optional<std::vector<Fragment>> fragments_kept(const Drawing& drawing, int max_coats,
                                                    const Progress& progress) {
  // The limit stops one coat early, which leaves room for the error of its bound, and for the
  // rounding in a file.
  const int target = std::max(max_coats - 1, 1);
  // Under a limit this low, that coat and the bound's margin would cost a visible share of the ink.
  const bool is_tight = max_coats <= 4;

  const Resolution resolution = resolution_for(drawing);
  Zone crowded(drawing, resolution.zone_pitch, resolution.pace_nibs);
  if (!mark_crowded(drawing, resolution.zone_pitch, target, crowded, progress.part(0, 0.2)))
    return std::nullopt;
  const std::vector<Fragment> strokes = whole_strokes(drawing, resolution.pace_nibs, progress);
  CoatLimiter limiter(drawing, resolution, crowded, progress);
  const Waves waves = limiter.waves(strokes);
  if (CoatLimiter(drawing, resolution, crowded, progress).has_room_for(strokes, waves, max_coats) ||
      (is_tight && peak_coats(drawing, progress.silent()) <= max_coats))
    return std::nullopt;

  constexpr double nearly_all = 0.95;  // no lift is worth a sliver of a hundredth of a mm
  std::vector<Fragment> kept =
      limiter.thin(strokes, waves, {target, nearly_all, 3}, nullptr, progress.part(0.2, 0.7));
  const int last = is_tight ? max_coats : target;
  const std::array rules{Thinning{target, nearly_all, 1},
                         Thinning{target, nearly_all},
                         Thinning{last, 0.85},
                         Thinning{last, 0.7},
                         Thinning{last, 0.4},
                         Thinning{last, 0}};
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!limiter.thin_again(kept, rules[i], progress.part(0.7, 1).step(i, rules.size()))) break;
  }
  return kept;
}

}  // namespace

bool keeps_limit_under(const Drawing& part, const Drawing& drawing, int max_coats,
                       const Progress& progress) {
  if (!has_ink(part)) return true;
  const Resolution resolution = resolution_for(drawing);
  const SampleGrid cells = grid_over(drawing.page.size, resolution.zone_pitch);
  Zone zone(drawing, resolution.zone_pitch, resolution.pace_nibs);
  zone.mark_over(0, {part, cells, progress}, progress);
  const std::vector<Fragment> near =
      parts_in(zone, whole_strokes(drawing, resolution.pace_nibs, progress), progress);
  CoatLimiter limiter(drawing, resolution, zone, progress);
  return limiter.has_room_for(near, limiter.waves(near), max_coats);
}

Drawing limit_coats(Drawing drawing, int max_coats, const Progress& progress) {
  std::optional<std::vector<Fragment>> kept = fragments_kept(drawing, max_coats, progress);
  if (!kept) return drawing;
  return drawing_from(std::move(*kept), drawing, progress);
}

Drawing ink_over_limit(const Drawing& drawing, int max_coats, const Progress& progress) {
  std::optional<std::vector<Fragment>> kept = fragments_kept(drawing, max_coats, progress);
  if (!kept) return blank_like(drawing);
  std::ranges::sort(*kept, {},
                    [](const Fragment& own) { return std::pair(own.stroke, own.first); });
  std::vector<Fragment> gaps;
  for (Fragment rest : whole_strokes(drawing, resolution_for(drawing).pace_nibs, progress)) {
    for (const Fragment& own :
         std::ranges::equal_range(*kept, rest.stroke, {}, &Fragment::stroke)) {
      if (rest.first < own.first)
        gaps.push_back({rest.pen, rest.stroke, rest.pace_mm, rest.first, own.first});
      rest.first = own.end;
    }
    if (rest.first < rest.end) gaps.push_back(rest);
  }
  return drawing_from(std::move(gaps), drawing, progress);
}

}  // namespace inkfield
