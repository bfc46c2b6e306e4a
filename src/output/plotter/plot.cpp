#include "plotter/plot.h"

#include <numeric>
#include <optional>

#include <utility>
#include "core/error.h"
#include "plotter/journal_writer.h"

namespace inkfield {
namespace {

// The journal gets a note after this much ink or time, whichever comes first.
constexpr double note_mm = 10;
constexpr double note_seconds = 2;

class PlotLoop {
 public:
  PlotLoop(const Plot& plot, std::unique_ptr<Plotter> plotter, const PlotCallbacks& callbacks)
      : plot_(&plot),
        callbacks_(&callbacks),
        plotter_(std::move(plotter)),
        whole_seconds_(std::accumulate(plot.run_seconds.begin(), plot.run_seconds.end(), 0.0)) {
    callbacks.warn(plotter_->warnings());
    plotter_->require_ready();
  }

  PlotEnd draw() {
    try {
      end_.reason = draw_runs();
      end_.fragile_position = plotter_->fragile_position();
    } catch (const RunError& error) {
      if (!has_begun_) throw;
      end_.reason = StopReason::failed;
      end_.failure = error;
      // A resume finds the switches, so nobody need slide the carriage.
      if (plotter_->can_home() && error.remedy == Remedy::free_carriage)
        end_.failure->remedy = Remedy::none;
    }
    end_.has_begun = has_begun_;
    end_.is_pen_up = !end_.failure && plotter_->has_raised_pen();
    end_.left = journal_ ? journal_->left() : plot_->left;
    end_.is_journal_current = !journal_ || journal_->is_current();
    return end_;
  }

 private:
  /// A new sheet always starts from the switches, since nothing tells what the present home came
  /// from.
  bool has_found_home() {
    if (!plotter_->can_home() || (plot_->is_resumed && plotter_->knows_place())) return true;
    if (!callbacks_->may_home(*plotter_)) return false;
    plotter_->find_home();
    return !plotter_->is_stopping();
  }

  StopReason draw_runs() {
    if (!has_found_home()) return StopReason::paused;
    for (std::size_t i = 0; i < plot_->runs.size(); ++i) {
      const PenRun& run = plot_->runs[i];
      if (plotter_->is_stopping()) return StopReason::paused;
      if (earlier_seconds_ >= plot_->time_limit_seconds) return StopReason::time_up;
      if (run.stop != PenStop::none && !callbacks_->is_ready(run, *plotter_))
        return StopReason::paused;
      if (!draw_run(run)) return plotter_->is_stopping() ? StopReason::paused : StopReason::time_up;
      earlier_seconds_ += plot_->run_seconds[i];
    }
    if (plot_->runs.empty()) go_home(*plotter_);  // an earlier run stopped on its way there
    if (plotter_->place() != home) return StopReason::paused;
    plotter_->release_lift();
    if (JournalWriter* const notes = journal()) notes->remove_if_done();
    return StopReason::finished;
  }

  /// Null for a trial.
  JournalWriter* journal() {
    if (!journal_ && !plot_->journal_path.empty()) {
      SheetStart start = plot_->start;
      if (!plot_->is_resumed) start.is_homed = plotter_->can_home();
      journal_.emplace(plot_->journal_path, plot_->is_in_journal ? nullptr : &plot_->ink,
                       plot_->left, start);
    }
    has_begun_ = true;
    return journal_ ? &*journal_ : nullptr;
  }

  /// Returns false if some of the run is left.
  bool draw_run(const PenRun& run) {
    note(run, {});
    plotter_->begin(run.ink.pen, [this, &run](Odometer done) { report(run, done); });
    plotter_->wait(run.ink.pen.codes.delay);
    std::size_t drawn = 0;
    for (const Polyline& stroke : run.ink.strokes) {
      plotter_->draw(
          on_bed(stroke, run.ink.pen.offset, plot_->ink.drawing.page, plot_->machine.bed));
      if (plotter_->is_stopping()) break;
      ++drawn;
      if (earlier_seconds_ + plotter_->queued().seconds >= plot_->time_limit_seconds) break;
    }
    const double queued_mm = plotter_->queued().ink_mm;
    plotter_->travel_to(home);
    plotter_->rest();
    // A stop may drop moves that were queued.
    const bool is_whole = drawn == run.ink.strokes.size() && plotter_->queued().ink_mm >= queued_mm;
    note(run, is_whole ? Odometer{infinity} : plotter_->queued());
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
    if (JournalWriter* const notes = journal())
      notes->note(without(notes->left(), {{run.span.from, end_.place_mm}}));
  }

  const Plot* plot_;
  const PlotCallbacks* callbacks_;
  std::optional<JournalWriter>
      journal_;  // outlives the plotter, so the pen does not wait for the disk
  std::unique_ptr<Plotter> plotter_;
  double whole_seconds_;
  double earlier_seconds_ = 0;
  bool has_begun_ = false;
  Odometer noted_;
  PlotEnd end_;
};

}  // namespace

PlotEnd draw_plot(const Plot& plot, std::unique_ptr<Plotter> plotter,
                  const PlotCallbacks& callbacks) {
  return PlotLoop(plot, std::move(plotter), callbacks).draw();
}

}  // namespace inkfield
