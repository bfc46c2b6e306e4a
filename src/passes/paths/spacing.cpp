// Longest first: the longest stretch that is still free is drawn, which cuts others short, and so
// on down. Long lines claim the page, and short ones only fill what is left between them.

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <tuple>

#include "core/parallel.h"
#include "geometry/cell_chains.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "paths/nicks.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

constexpr double parallel_cosine = 0.87;  // lines that meet at over 30 degrees may cross
constexpr double stub_spacings = 14;      // a cut stroke shorter than so many spacings is litter

/// A long run is tested again after each cut, but only in blocks of samples that new ink is near.
constexpr std::size_t block_samples = 32;

/// The samples of the ink kept so far.
class Claims {
 public:
  Claims(Point page, double spacing, double pace)
      : spacing_(0.99 * spacing),  // lines exactly a spacing apart stay, however rounded
        abeam_(0.55 * pace),
        chains_(page, spacing + abeam_),
        district_mm_(std::max({4.0, spacing + abeam_, length(page) / 1000})),
        last_district_{district(page.x, 1e9), district(page.y, 1e9)},
        counts_((last_district_[0] + 1) * (last_district_[1] + 1)) {}

  [[nodiscard]] std::size_t count() const { return samples_.size(); }

  /// Whether a sample that could crowd a place in `box` has been added since there were `count`.
  [[nodiscard]] bool has_news(const Box& box, std::size_t count) const {
    const Box near = box.grown(spacing_ + abeam_);
    for (std::size_t y = row(near.low); y <= row(near.high); ++y) {
      for (std::size_t x = column(near.low); x <= column(near.high); ++x) {
        if (counts_[y * (last_district_[0] + 1) + x] > count) return true;
      }
    }
    return false;
  }

  void add(const Ruler::Place& place) {
    samples_.push_back({place});
    chains_.put(samples_, samples_.size() - 1, place.position);
    counts_[row(place.position) * (last_district_[0] + 1) + column(place.position)] =
        samples_.size();
  }

  /// Whether kept ink runs alongside a place. Only what is abeam counts, so one line may end right
  /// where another starts. `last_found` is the caller's, to carry from one place to the next.
  [[nodiscard]] bool crowd(const Ruler::Place& place, std::size_t& last_found) const {
    const auto crowds = [&](std::size_t i) {
      const Ruler::Place& other = samples_[i].place;
      const Point offset = other.position - place.position;
      const bool is_alongside = std::abs(dot(offset, place.heading)) < abeam_ &&
                                std::abs(cross(offset, place.heading)) < spacing_ &&
                                std::abs(dot(other.heading, place.heading)) > parallel_cosine;
      if (is_alongside) last_found = i;
      return is_alongside;
    };
    // The line that crowded the last place most likely crowds this one, a sample further on.
    for (const std::size_t i : {last_found + 1, last_found - 1, last_found}) {
      if (i < samples_.size() && crowds(i)) return true;
    }
    return chains_.any_near(samples_, place.position, crowds);
  }

 private:
  struct Sample {
    Ruler::Place place;
    std::uint32_t next = 0;
  };

  [[nodiscard]] std::size_t district(double mm, double last) const {
    return static_cast<std::size_t>(std::clamp(mm / district_mm_, 0.0, last));
  }
  [[nodiscard]] std::size_t column(Point p) const {
    return district(p.x, static_cast<double>(last_district_[0]));
  }
  [[nodiscard]] std::size_t row(Point p) const {
    return district(p.y, static_cast<double>(last_district_[1]));
  }

  double spacing_;
  double abeam_;
  CellChains chains_;
  double district_mm_;
  std::array<std::size_t, 2> last_district_;
  std::vector<std::size_t> counts_;  // for each district, of all samples when it last got one
  std::vector<Sample> samples_;
};

/// Part of a stroke, from one sample to another.
struct Run {
  std::size_t stroke = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t free_among = 0;  // so many of the first claims do not crowd it

  bool operator<(const Run& other) const {
    return std::tuple(last - first, other.stroke, other.first) <
           std::tuple(other.last - other.first, stroke, first);
  }
};

class Spacer {
 public:
  Spacer(const Drawing& drawing, double spacing, const Progress& progress)
      : progress_(&progress),
        spacing_(spacing),
        pace_(std::clamp(spacing / 2, 0.1, 1.0)),
        claims_(drawing.page.size, spacing, pace_) {
    for (const Layer& layer : drawing.layers) {
      for (const Polyline& stroke : layer.strokes) {
        progress.check();
        const Ruler& ruler = rulers_.emplace_back(stroke);
        const Run whole{rulers_.size() - 1, 0,
                        static_cast<std::size_t>(std::ceil(ruler.length() / pace_))};
        kept_.emplace_back();
        blocks_.emplace_back();
        if (is_dot(stroke)) {
          kept_.back().push_back(whole);
        } else {
          wait(whole);
        }
      }
    }
    const std::size_t all_samples = waiting_samples_;
    while (!waiting_.empty()) {
      progress.report(all_samples - waiting_samples_, all_samples);
      cut_the_longest();
      // Those that are up to date need no test until the next claim is near them.
      while (!waiting_.empty() &&
             (claims_.count() == 0 ||
              waiting_.top().free_among >= std::max<std::size_t>(tested_among_, 1))) {
        const Run run = take();
        if (is_still_free(run, parts_)) claim(run);
        for (const Run& part : parts_) offer(part);
        parts_.clear();
      }
    }
  }

  [[nodiscard]] double pace() const { return pace_; }

  /// Adds what is kept of a stroke to `parts`.
  void add_kept(std::size_t stroke, std::size_t pen, const Canvas& canvas,
                std::vector<KeptPart>& parts) {
    std::ranges::sort(kept_[stroke], {}, &Run::first);
    Ruler& ruler = rulers_[stroke];
    for (const Run& run : kept_[stroke]) {
      progress_->check();
      parts.push_back({&ruler, pen, mm(run.first), std::min(mm(run.last), ruler.length()),
                       ruler.slice(mm(run.first), mm(run.last), canvas)});
    }
  }

 private:
  [[nodiscard]] double mm(std::size_t sample) const { return static_cast<double>(sample) * pace_; }
  [[nodiscard]] Ruler::Place place(const Run& run, std::size_t sample) {
    if (sample % 1024 == 0) progress_->check();
    return rulers_[run.stroke].at(mm(sample));
  }

  void wait(const Run& run) {
    waiting_.push(run);
    waiting_samples_ += run.last - run.first;
  }

  void offer(const Run& run) {
    if (run.last > run.first && mm(run.last - run.first) >= stub_spacings * spacing_) wait(run);
  }

  Run take() {
    const Run run = waiting_.top();
    waiting_.pop();
    waiting_samples_ -= run.last - run.first;
    return run;
  }

  /// Tests the next runs against the ink so far, on all threads. What is crowded stays so, and
  /// cutting it out early changes no result.
  void cut_the_longest() {
    constexpr std::size_t at_once = 48;
    std::vector<Run> runs;
    // One thread has a stroke's ruler and blocks.
    while (!waiting_.empty() && runs.size() < at_once &&
           std::ranges::count(runs, waiting_.top().stroke, &Run::stroke) == 0)
      runs.push_back(take());
    tested_among_ = claims_.count();
    std::vector<std::vector<Run>> parts(runs.size());
    std::vector<char> is_free(runs.size());
    each_in_parallel(runs.size(), 4,
                     [&](std::size_t i) { is_free[i] = is_still_free(runs[i], parts[i]) ? 1 : 0; });
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (is_free[i] != 0) wait({runs[i].stroke, runs[i].first, runs[i].last, tested_among_});
      for (const Run& part : parts[i]) offer(part);
    }
  }

  /// A run that is no longer free adds its free parts to `parts`.
  bool is_still_free(const Run& run, std::vector<Run>& parts) {
    progress_->check();
    std::size_t start = run.first;
    std::size_t last_found = 0;
    for (std::size_t sample = run.first; sample <= run.last; ++sample) {
      if (sample % block_samples == 0 && !may_be_crowded(run, sample / block_samples)) {
        sample += block_samples - 1;
      } else if (claims_.crowd(place(run, sample), last_found)) {
        if (sample > start) parts.push_back({run.stroke, start, sample - 1, claims_.count()});
        start = sample + 1;
      }
    }
    if (start > run.first) parts.push_back({run.stroke, start, run.last, claims_.count()});
    return start == run.first;
  }

  bool may_be_crowded(const Run& run, std::size_t block) {
    if (run.free_among == 0 && run.first == 0) return claims_.count() > 0;  // not worth the boxes
    std::vector<Box>& boxes = blocks_[run.stroke];
    if (boxes.size() <= block) boxes.resize(block + 1);
    for (std::size_t i = 0, count = boxes[block].is_empty() ? block_samples : 0; i < count; ++i)
      boxes[block].include(place(run, block * block_samples + i).position);
    return claims_.has_news(boxes[block], run.free_among);
  }

  /// Keeps a run, up to where it comes alongside itself.
  void claim(Run run) {
    constexpr std::size_t lag = 3;  // samples so recent are the line itself, and no neighbour
    std::size_t claimed = run.first;
    std::size_t last_found = 0;
    const std::size_t claims_before = claims_.count();
    for (std::size_t sample = run.first + lag; sample <= run.last; ++sample) {
      claims_.add(place(run, claimed++));
      if (claims_.crowd(place(run, sample), last_found)) {
        offer({run.stroke, sample, run.last, claims_before});
        run.last = sample - 1;
      }
    }
    while (claimed <= run.last) claims_.add(place(run, claimed++));
    kept_[run.stroke].push_back(run);
  }

  const Progress* progress_;
  double spacing_;
  double pace_;  // mm between samples
  Claims claims_;
  std::vector<Ruler> rulers_;
  std::vector<std::vector<Run>> kept_;
  std::vector<std::vector<Box>> blocks_;  // of each stroke; empty until they are needed
  std::priority_queue<Run> waiting_;
  std::size_t waiting_samples_ = 0;
  std::size_t tested_among_ = 0;  // the claims that `cut_the_longest` last knew of
  std::vector<Run> parts_;
};

}  // namespace

Drawing space_evenly(Drawing drawing, double spacing, const Progress& progress, bool close_rings) {
  Spacer spacer(drawing, spacing, progress);
  std::vector<KeptPart> parts;
  for (std::size_t pen = 0, stroke = 0; pen < drawing.layers.size(); ++pen) {
    for (std::size_t i = 0; i < drawing.layers[pen].strokes.size(); ++i)
      spacer.add_kept(stroke++, pen, drawing.page.canvas, parts);
  }
  if (close_rings) close_nicks(parts, drawing, spacer.pace(), progress);
  for (Layer& layer : drawing.layers) layer.strokes.clear();
  for (KeptPart& part : parts) drawing.layers[part.pen].strokes.push_back(std::move(part.points));
  return drawing;
}

}  // namespace inkfield
