// The studio's one machine. Its work runs on a thread of its own, and so outlives any page.

#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "app/machine.h"
#include "app/machine_setup.h"
#include "app/plot.h"
#include "studio/json.h"

namespace inkfield {

enum class PlotState : std::uint8_t { idle, planning, moving, waiting, drawing, paused, done };

/// `unseen` is before this studio has moved the pen.
enum class PenLift : std::uint8_t { unseen, up, unsure };

/// As `PlotStatus` in page/types.d.ts. All but the lift and the counts are of the last request.
struct PlotStatus {
  PlotState state = PlotState::idle;
  std::string name{};  // of the document
  PenLift lift = PenLift::unseen;
  int plot = 0;      // counts the plots
  int question = 0;  // counts the prompts
  Question asked{};
  std::string message{};
  bool has_failed = false;
  std::vector<std::string> warnings{};
  bool has_ink = false;  // a plot has been planned, and the rest are of that
  std::string pen{};     // that is asked for, or is drawing
  Color color{};
  Spans left{};
  bool is_pen_done = false;  // the one that was chosen, while others are left
  double seconds_done = 0;
  double seconds_left = 0;
};

class PlotJob {
 public:
  PlotJob() = default;
  PlotJob(const PlotJob&) = delete;
  PlotJob& operator=(const PlotJob&) = delete;
  /// Pauses a plot, and waits until the pen is up.
  ~PlotJob();

  // These three throw if the machine is busy. `name` is the document's.
  /// An earlier sheet that the request forgets is gone at once, so that no Resume can reach it.
  void start(const std::string& name, PlotRequest request, const std::string& port);
  void move(const std::string& name, MachineAction action, const SourceRequest& source,
            const std::string& port);
  void set_up(const std::string& name, const std::string& port);

  void pause();
  /// Answers the question of this number, as `Ask` does.
  void answer(int question, double value);

  [[nodiscard]] PageJson status();
  /// All of the plot's ink, as a packet.
  [[nodiscard]] std::string ink();

 private:
  /// The work returns the state that it ends in. If it throws, that is `otherwise`. The caller
  /// holds the lock.
  void launch(PlotState state, PlotState otherwise,
              std::function<PlotState(const Connection&)> work, const std::string& port);
  void require_free() const;
  /// Forgets all that was said of the last request. The caller holds the lock.
  void clear_status(const std::string& name);
  [[nodiscard]] PlotState plot(const PlotRequest& request, const Connection& connection);
  [[nodiscard]] PlotCallbacks callbacks_for(const Plot& plot);
  /// None if a pause comes first. The job then goes on in the state `next`.
  [[nodiscard]] std::optional<double> await_answer(Question question, PlotState next);
  [[nodiscard]] bool await_pen(const PenRun& run, const Plotter& plotter);
  void update(const std::function<void(PlotStatus&)>& change);

  std::mutex mutex_;
  std::condition_variable answered_;
  PlotStatus status_;
  bool is_busy_ = false;
  std::optional<double> answer_;
  std::atomic<bool> wants_stop_ = false;
  Progress planning_;
  std::string ink_;
  std::jthread worker_;  // last, so that it ends first
};

}  // namespace inkfield
