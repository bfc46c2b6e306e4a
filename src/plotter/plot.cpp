#include "plotter/plot.h"

#include <numeric>
#include <optional>

#include "core/error.h"

namespace inkfield {
namespace {

// The journal gets a note after this much ink or time, whichever comes first.
constexpr double note_mm = 10;
constexpr double note_seconds = 2;

class Plotting {
 public:
  Plotting(const Plot& plot, Board& board, const PlotCallbacks& callbacks)
      : plot_(&plot),
        callbacks_(&callbacks),
        carriage_(board, plot.settings, callbacks.wants_stop),
        whole_seconds_(std::accumulate(plot.run_seconds.begin(), plot.run_seconds.end(), 0.0)) {
    carriage_.require_ready();
  }

  PlotEnd draw() {
    try {
      end_.why_stopped = draw_runs();
    } catch (const RunError& error) {
      if (!journal_) throw;
      end_.why_stopped = error.what();
    }
    end_.has_begun = journal_.has_value();
    end_.left_mm = length(journal_ ? journal_->left() : plot_->unfinished.left);
    end_.is_journal_current = !journal_ || journal_->is_current();
    return end_;
  }

 private:
  std::string draw_runs() {
    for (std::size_t i = 0; i < plot_->runs.size(); ++i) {
      const PenRun& run = plot_->runs[i];
      if (carriage_.is_stopping()) return "paused";
      if (earlier_seconds_ >= plot_->time_limit_seconds) return "the time is up";
      if (run.needs_prompt && !callbacks_->is_ready(run, carriage_)) return "paused";
      if (!draw_run(run)) return carriage_.is_stopping() ? "paused" : "the time is up";
      earlier_seconds_ += plot_->run_seconds[i];
    }
    if (plot_->runs.empty()) carriage_.go_home();  // an earlier run stopped on its way there
    if (carriage_.place() != home) return "paused";
    carriage_.release_servo();
    journal().remove_if_done();
    return "";
  }

  Journal& journal() {
    return journal_ ? *journal_ : journal_.emplace(plot_->journal_path, plot_->unfinished);
  }

  /// False if some of it is left.
  bool draw_run(const PenRun& run) {
    note(run, {});
    carriage_.begin(run.ink.pen, [this, &run](Odometer done) { report(run, done); });
    carriage_.wait(run.ink.pen.codes.delay);
    std::size_t drawn = 0;
    for (const Polyline& stroke : run.ink.strokes) {
      carriage_.draw(on_bed(stroke, run.ink.pen.offset, plot_->page, plot_->settings));
      if (carriage_.is_stopping()) break;
      ++drawn;
      if (earlier_seconds_ + carriage_.queued().seconds >= plot_->time_limit_seconds) break;
    }
    carriage_.travel_to(home);
    carriage_.rest();
    const bool is_whole = drawn == run.ink.strokes.size();
    note(run, is_whole ? Odometer{infinity} : carriage_.queued());
    return is_whole;
  }

  void report(const PenRun& run, Odometer done) {
    if (done.ink_mm - noted_.ink_mm >= note_mm || done.seconds - noted_.seconds >= note_seconds)
      note(run, done);
    const double seconds = earlier_seconds_ + done.seconds;
    callbacks_->watch(
        {&run, run.span.from + done.ink_mm, seconds, std::max(0.0, whole_seconds_ - seconds)});
  }

  void note(const PenRun& run, Odometer done) {
    noted_ = done;
    end_.place_mm = std::min(run.span.from + done.ink_mm, run.span.to);
    journal().note(without(journal().left(), {{run.span.from, end_.place_mm}}));
  }

  const Plot* plot_;
  const PlotCallbacks* callbacks_;
  std::optional<Journal> journal_;  // outlives the carriage, so the pen does not wait for the disk
  Carriage carriage_;
  double whole_seconds_;
  double earlier_seconds_ = 0;
  Odometer noted_;
  PlotEnd end_;
};

}  // namespace

PlotEnd draw_plot(const Plot& plot, Board& board, const PlotCallbacks& callbacks) {
  return Plotting(plot, board, callbacks).draw();
}

}  // namespace inkfield
