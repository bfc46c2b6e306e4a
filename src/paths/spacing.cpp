// Longest first: the longest stretch that is still free is drawn, which cuts others short, and so
// on down. Long lines claim the page, and short ones only fill what is left between them.

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

#include "geometry/cell_chains.h"
#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "paths/nicks.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

constexpr double parallel_cosine = 0.87;  // lines that meet at over 30 degrees may cross
constexpr double stub_spacings = 14;      // a cut stroke shorter than so many spacings is litter

/// The samples of the ink kept so far.
class Claims {
 public:
  Claims(Point page, double spacing, double pace)
      : spacing_(0.99 * spacing),  // lines exactly a spacing apart stay, however rounded
        abeam_(0.55 * pace),
        chains_(page, spacing + abeam_) {}

  void add(const Ruler::Place& place) {
    samples_.push_back({place});
    chains_.put(samples_, samples_.size() - 1, place.position);
  }

  /// Whether kept ink runs alongside a place. Only what is abeam counts, so one line may end right
  /// where another starts.
  [[nodiscard]] bool crowd(const Ruler::Place& place) {
    return chains_.any_near(samples_, place.position, [&](std::size_t i) {
      const Ruler::Place& other = samples_[i].place;
      const Point offset = other.position - place.position;
      return std::abs(cross(offset, place.heading)) < spacing_ &&
             std::abs(dot(offset, place.heading)) < abeam_ &&
             std::abs(dot(other.heading, place.heading)) > parallel_cosine;
    });
  }

 private:
  struct Sample {
    Ruler::Place place;
    std::uint32_t next = 0;
  };

  double spacing_;
  double abeam_;
  CellChains chains_;
  std::vector<Sample> samples_;
};

/// Part of a stroke, from one sample to another.
struct Run {
  std::size_t stroke = 0;
  std::size_t first = 0;
  std::size_t last = 0;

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
      const Run run = waiting_.top();
      waiting_.pop();
      waiting_samples_ -= run.last - run.first;
      if (is_still_free(run)) claim(run);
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
    progress_->check();
    return rulers_[run.stroke].at(mm(sample));
  }

  void wait(const Run& run) {
    waiting_.push(run);
    waiting_samples_ += run.last - run.first;
  }

  void offer(const Run& run) {
    if (run.last > run.first && mm(run.last - run.first) >= stub_spacings * spacing_) wait(run);
  }

  /// A run that is no longer free sends its free parts back to the queue.
  bool is_still_free(const Run& run) {
    std::size_t start = run.first;
    for (std::size_t sample = run.first; sample <= run.last; ++sample) {
      if (!claims_.crowd(place(run, sample))) continue;
      if (sample > start) offer({run.stroke, start, sample - 1});
      start = sample + 1;
    }
    if (start > run.first) offer({run.stroke, start, run.last});
    return start == run.first;
  }

  /// Keeps a run, up to where it comes alongside itself.
  void claim(Run run) {
    constexpr std::size_t lag = 3;  // samples so recent are the line itself, and no neighbour
    std::size_t claimed = run.first;
    for (std::size_t sample = run.first + lag; sample <= run.last; ++sample) {
      claims_.add(place(run, claimed++));
      if (claims_.crowd(place(run, sample))) {
        offer({run.stroke, sample, run.last});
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
  std::priority_queue<Run> waiting_;
  std::size_t waiting_samples_ = 0;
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
