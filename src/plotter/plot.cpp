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
  Plotting(const Plot& plot, Board& board, const Attendant& attendant)
      : plot_(&plot),
        attendant_(&attendant),
        carriage_(board, plot.settings, attendant.wants_stop),
        whole_seconds_(std::accumulate(plot.turn_seconds.begin(), plot.turn_seconds.end(), 0.0)) {
    carriage_.require_ready();
  }

  PlotEnd run() {
    try {
      end_.why_stopped = draw_turns();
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
  std::string draw_turns() {
    for (std::size_t i = 0; i < plot_->turns.size(); ++i) {
      const Turn& turn = plot_->turns[i];
      if (carriage_.is_stopping()) return "paused";
      if (earlier_seconds_ >= plot_->time_limit_seconds) return "the time is up";
      if (turn.needs_hands && !attendant_->is_ready(turn, carriage_)) return "paused";
      if (!draw_turn(turn)) return carriage_.is_stopping() ? "paused" : "the time is up";
      earlier_seconds_ += plot_->turn_seconds[i];
    }
    if (plot_->turns.empty()) carriage_.go_home();  // an earlier run stopped on its way there
    if (carriage_.place() != home) return "paused";
    carriage_.release_servo();
    journal().remove_if_done();
    return "";
  }

  Journal& journal() {
    return journal_ ? *journal_ : journal_.emplace(plot_->journal_path, plot_->unfinished);
  }

  /// False if some of it is left.
  bool draw_turn(const Turn& turn) {
    note(turn, {});
    carriage_.begin(turn.ink.pen, [this, &turn](Odometer done) { report(turn, done); });
    carriage_.wait(turn.ink.pen.codes.delay);
    std::size_t drawn = 0;
    for (const Polyline& stroke : turn.ink.strokes) {
      carriage_.draw(on_bed(stroke, turn.ink.pen.offset, plot_->page, plot_->settings));
      if (carriage_.is_stopping()) break;
      ++drawn;
      if (earlier_seconds_ + carriage_.queued().seconds >= plot_->time_limit_seconds) break;
    }
    carriage_.travel_to(home);
    carriage_.rest();
    const bool is_whole = drawn == turn.ink.strokes.size();
    note(turn, is_whole ? Odometer{infinity} : carriage_.queued());
    return is_whole;
  }

  void report(const Turn& turn, Odometer done) {
    if (done.ink_mm - noted_.ink_mm >= note_mm || done.seconds - noted_.seconds >= note_seconds)
      note(turn, done);
    const double seconds = earlier_seconds_ + done.seconds;
    attendant_->watch(
        {&turn, turn.span.from + done.ink_mm, seconds, std::max(0.0, whole_seconds_ - seconds)});
  }

  void note(const Turn& turn, Odometer done) {
    noted_ = done;
    end_.place_mm = std::min(turn.span.from + done.ink_mm, turn.span.to);
    journal().note(without(journal().left(), {{turn.span.from, end_.place_mm}}));
  }

  const Plot* plot_;
  const Attendant* attendant_;
  std::optional<Journal> journal_;  // outlives the carriage, so the pen does not wait for the disk
  Carriage carriage_;
  double whole_seconds_;
  double earlier_seconds_ = 0;
  Odometer noted_;
  PlotEnd end_;
};

}  // namespace

PlotEnd draw_plot(const Plot& plot, Board& board, const Attendant& attendant) {
  return Plotting(plot, board, attendant).run();
}

}  // namespace inkfield
