#include "studio/plot_job.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "app/unfinished.h"
#include "core/error.h"
#include "core/text.h"
#include "studio/packet.h"
#include "studio/plot_plan.h"
#include "studio/remedies.h"

namespace inkfield {
namespace {

std::string carriage_advice(const Plotter& plotter) {
  if (!plotter.knows_place())
    return with_remedy(plotter.homing_advice(), page_words(plotter.homing_remedy()));
  if (plotter.place() == home) return "";
  return fmt::format(
      "The carriage should be at {:.0f}, {:.0f} mm. If it was moved by hand, pause, switch the "
      "motors off and slide it home.",
      plotter.place().x, plotter.place().y);
}

PenLift lift_if(bool is_up) { return is_up ? PenLift::up : PenLift::unsure; }

}  // namespace

PlotJob::~PlotJob() { pause(); }

void PlotJob::update(const std::function<void(PlotStatus&)>& change) {
  const std::scoped_lock lock(mutex_);
  change(status_);
}

void PlotJob::require_free() const {
  if (is_busy_) throw InputError("the plotter is busy");
}

void PlotJob::clear_status(const std::string& name) {
  status_ = {PlotState::idle, name, status_.lift, status_.plot, status_.question};
}

void PlotJob::launch(PlotState state, PlotState otherwise,
                     std::function<PlotState(const Connection&)> work, const std::string& port) {
  is_busy_ = true;
  wants_stop_ = false;
  planning_ = Progress(Progress::Listener{});
  status_.state = state;
  status_.message.clear();
  status_.has_failed = false;
  worker_ = std::jthread([this, otherwise, port, job = std::move(work)] {
    PlotState end = otherwise;
    try {
      end = job({port, [this] { return wants_stop_.load(); }});
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): nothing had been drawn
    } catch (const std::exception& error) {
      update([&](PlotStatus& status) {
        status.message = page_words(error);
        status.has_failed = true;
      });
    }
    const std::scoped_lock ending(mutex_);
    status_.state = end;
    is_busy_ = false;
  });
}

void PlotJob::start(const std::string& name, PlotRequest request, const std::string& port) {
  const std::scoped_lock lock(mutex_);
  require_free();
  if (request.forget_journal) forget_sheet(request.source);
  // A plot that is paused before its first line has no journal yet.
  if (status_.state == PlotState::paused && status_.name == name && !sheet_start_of(request.source))
    request.resume = false;
  clear_status(name);
  launch(
      PlotState::planning, PlotState::idle,
      [this, own = std::move(request)](const Connection& connection) {
        return plot(own, connection);
      },
      port);
}

void PlotJob::move(const std::string& name, MachineAction action, const SourceRequest& source,
                   const std::string& port) {
  const std::scoped_lock lock(mutex_);
  require_free();
  if (status_.name != name) clear_status(name);
  const auto work = [this, action, source, before = status_.state](const Connection& connection) {
    const MachineSetup setup = load_machine_setup(source, action == MachineAction::trace_frame);
    update([&](PlotStatus& status) {
      if (action == MachineAction::lower_pen) status.lift = PenLift::unsure;
    });
    const ActionEnd end = carry_out(action, setup, connection);
    update([&](PlotStatus& status) {
      status.message = joined(end.notes, "; ");
      status.lift = lift_if(end.is_pen_up);
    });
    return before;
  };
  launch(PlotState::moving, status_.state, work, port);
}

void PlotJob::set_up(const std::string& name, const std::string& port) {
  const std::scoped_lock lock(mutex_);
  require_free();
  clear_status(name);
  status_.lift = PenLift::unseen;
  const auto work = [this](const Connection& connection) {
    const std::vector<std::string> notes =
        set_up_machine(connection, [this](const Question& question) {
          if (const auto value = await_answer(question, PlotState::moving)) return *value;
          throw Cancelled();
        });
    update([&](PlotStatus& status) { status.message = joined(notes, " "); });
    return PlotState::idle;
  };
  launch(PlotState::moving, PlotState::idle, work, port);
}

PlotCallbacks PlotJob::callbacks_for(const Plot& plot) {
  PlotCallbacks callbacks;
  callbacks.is_ready = [this](const PenRun& run, const Plotter& plotter) {
    return await_pen(run, plotter);
  };
  callbacks.may_home = [this, &plot](const Plotter& plotter) {
    update([&](PlotStatus& status) { status.lift = lift_if(plotter.has_raised_pen()); });
    return await_answer({homing_request(plot, plotter) + ".", {"Find home"}}, PlotState::moving)
        .has_value();
  };
  callbacks.watch = [this](const PlotProgress& now) {
    update([&](PlotStatus& status) {
      status.pen = now.run->ink.pen.name;
      status.left = without(std::move(status.left), {{now.run->span.from, now.place_mm}});
      status.seconds_done = now.seconds_done;
      status.seconds_left = now.seconds_left;
    });
  };
  callbacks.warn = [this](const std::vector<std::string>& warnings) {
    update([&](PlotStatus& status) {
      std::ranges::copy(warnings, std::back_inserter(status.warnings));
    });
  };
  return callbacks;
}

PlotState PlotJob::plot(const PlotRequest& request, const Connection& connection) {
  const PlannedPlot planned = plan_plot(request, planning_);
  std::string ink = packet_of(planned.plot.ink.drawing, PageJson::object());
  update([&](PlotStatus& status) {
    ink_ = std::move(ink);
    ++status.plot;
    status.has_ink = !request.is_trial;
    status.left = planned.plot.left;
  });
  const PlotEnd end = carry_out(planned.plot, connection, callbacks_for(planned.plot));
  const bool is_finished = end.reason == StopReason::finished;
  update([&](PlotStatus& status) {
    status.message = end.failure ? page_words(*end.failure) : "";
    if (!end.is_journal_current)
      status.message +=
          " The journal could not be written, so resuming would draw some lines again.";
    status.has_failed = !status.message.empty();
    if (is_finished && request.is_trial) status.message = "The trial is drawn.";
    status.is_pen_done = is_finished && !end.left.empty() && !request.is_trial;
    status.lift = lift_if(end.is_pen_up);
    status.left = end.left;
  });
  if (request.is_trial) return PlotState::idle;
  return is_finished && end.left.empty() ? PlotState::done : PlotState::paused;
}

std::optional<double> PlotJob::await_answer(Question question, PlotState next) {
  std::unique_lock lock(mutex_);
  ++status_.question;
  status_.state = PlotState::waiting;
  status_.asked = std::move(question);
  answer_.reset();
  answered_.wait(lock, [&] { return answer_ || wants_stop_; });
  status_.state = next;
  status_.message.clear();
  if (next == PlotState::drawing && !wants_stop_) status_.lift = PenLift::unsure;
  return wants_stop_ ? std::nullopt : answer_;
}

bool PlotJob::await_pen(const PenRun& run, const Plotter& plotter) {
  const bool is_refill = run.stop == PenStop::refill;
  update([&](PlotStatus& status) {
    status.pen = run.ink.pen.name;
    status.color = run.ink.pen.color;
    status.message = is_refill ? "" : plotter.fitting_advice() + carriage_advice(plotter);
    status.lift = lift_if(plotter.has_raised_pen());
  });
  const Question question{
      fmt::format("{} the pen “{}”.", is_refill ? "Refill" : "Fit", run.ink.pen.name),
      {is_refill ? "The pen is filled" : "The pen is fitted"}};
  return await_answer(question, PlotState::drawing).has_value();
}

void PlotJob::pause() {
  const std::scoped_lock lock(mutex_);
  wants_stop_ = true;
  planning_.cancel();
  answered_.notify_all();
}

void PlotJob::answer(int question, double value) {
  const std::scoped_lock lock(mutex_);
  if (status_.question != question) return;
  const auto choices = static_cast<double>(status_.asked.choices.size());
  if (choices > 0 && !(value >= 0 && value < choices))
    throw InputError("that is none of the answers");
  answer_ = value;
  answered_.notify_all();
}

PageJson PlotJob::status() {
  const std::scoped_lock lock(mutex_);
  constexpr std::array states{"idle", "planning", "moving", "waiting", "drawing", "paused", "done"};
  constexpr std::array lifts{"unseen", "up", "unsure"};
  const Question& asked = status_.asked;
  return {
      {"state", states.at(static_cast<std::size_t>(status_.state))},
      {"name", status_.name},
      {"lift", lifts.at(static_cast<std::size_t>(status_.lift))},
      {"plot", status_.plot},
      {"question", status_.question},
      {"asked", {{"text", asked.text}, {"choices", asked.choices}, {"usualMm", asked.usual_mm}}},
      {"message", status_.message},
      {"hasFailed", status_.has_failed},
      {"warnings", status_.warnings},
      {"hasInk", status_.has_ink},
      {"isPenDone", status_.is_pen_done},
      {"pen", status_.pen},
      {"color", to_hex(status_.color)},
      {"left", spans_json(status_.left)},
      {"secondsDone", status_.seconds_done},
      {"secondsLeft", status_.seconds_left}};
}

std::string PlotJob::ink() {
  const std::scoped_lock lock(mutex_);
  if (ink_.empty()) throw InputError("nothing has been plotted");
  return ink_;
}

}  // namespace inkfield
