#include "studio/plot_job.h"

#include <fmt/format.h>

#include "app/quicker_plot.h"
#include "core/error.h"
#include "core/text.h"
#include "studio/packet.h"
#include "studio/remedies.h"

namespace inkfield {
namespace {

PageJson spans_json(const Spans& spans) {
  PageJson list = PageJson::array();
  for (const Span span : spans) list.push_back({span.from, span.to});
  return list;
}

std::string carriage_advice(const Plotter& plotter) {
  if (!plotter.knows_place())
    return with_remedy(plotter.homing_advice(), page_words(plotter.homing_remedy()));
  if (plotter.place() == home) return "";
  return fmt::format(
      "The carriage should be at {:.0f}, {:.0f} mm. If it was moved by hand, pause, switch the "
      "motors off and slide it home.",
      plotter.place().x, plotter.place().y);
}

}  // namespace

PageJson dry_run_of(const SourceRequest& source, bool resume, const Progress& progress) {
  const PlotRequest request{.source = source, .resume = resume, .is_dry_run = true};
  const Plot plot = plan_plot(request, progress).plot;
  PageJson runs = PageJson::array();
  for (std::size_t i = 0; i < plot.runs.size(); ++i) {
    const PenRun& run = plot.runs[i];
    runs.push_back({{"pen", run.ink.pen.name},
                    {"color", to_hex(run.ink.pen.color)},
                    {"strokes", run.ink.strokes.size()},
                    {"mm", run.span.to - run.span.from},
                    {"seconds", plot.run_seconds[i]}});
  }
  return {{"runs", runs},
          {"size", page_json(plot.ink.drawing.page.size)},
          {"corner", corner_at_home(plot.ink.drawing.page, plot.machine.bed)},
          {"isGrbl", !can_be_found(plot.machine)},
          {"warnings", machine_warnings(plot.ink.drawing, plot.machine)}};
}

PageJson quicker_plot_of(const SourceRequest& source, const Progress& progress) {
  const auto quicker =
      quicker_plot(plan_plot({.source = source, .is_dry_run = true}, progress), progress);
  if (!quicker) return {{"keys", PageJson::array()}};
  std::vector<std::string> names;
  for (const std::string& key : quicker->keys) names.push_back("paths." + key);
  return {{"keys", quicker->keys},
          {"text", describe_saving(*quicker, "Turning on " + joined(names, " and ")) + "."}};
}

std::string unfinished_sheet_of(const SourceRequest& source, const Progress& progress) {
  const Plot plot =
      plan_plot({.source = source, .resume = true, .is_dry_run = true}, progress).plot;
  return packet_of(plot.ink.drawing, {{"left", spans_json(plot.left)}});
}

PlotJob::~PlotJob() { pause(); }

void PlotJob::update(const std::function<void(PlotStatus&)>& change) {
  const std::scoped_lock lock(mutex_);
  change(status_);
}

void PlotJob::launch(PlotState state, std::function<void(const Connection&)> work,
                     const std::string& port) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_busy_, true)) throw InputError("the plotter is busy");
  wants_stop_ = false;
  planning_ = Progress(Progress::Listener{});
  const PlotState before = std::exchange(status_.state, state);
  status_.message.clear();
  status_.has_failed = false;
  worker_ = std::jthread([this, before, port, job = std::move(work)] {
    try {
      job({port, [this] { return wants_stop_.load(); }});
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): nothing had been drawn
    } catch (const std::exception& error) {
      update([&](PlotStatus& status) {
        status.message = page_words(error);
        status.has_failed = true;
      });
    }
    const std::scoped_lock ending(mutex_);
    if (status_.state != PlotState::paused && status_.state != PlotState::done)
      status_.state = before;
    is_busy_ = false;
  });
}

void PlotJob::start(const std::string& name, PlotRequest request, const std::string& port) {
  launch(
      PlotState::planning,
      [this, name, own = std::move(request)](const Connection& connection) {
        plot(name, own, connection);
      },
      port);
}

void PlotJob::resume() {
  std::unique_lock lock(mutex_);
  if (!request_) throw InputError("no plot has been paused");
  const PlotRequest request{.source = request_->source, .pen = request_->pen, .resume = true};
  const std::string name = status_.name;
  const std::string port = port_;
  lock.unlock();
  start(name, request, port);
}

void PlotJob::move(MachineAction action, const SourceRequest& source, const std::string& port) {
  launch(
      PlotState::moving,
      [this, action, source](const Connection& connection) {
        const Source loaded = load_source(source, planning_);
        const MachineSetup setup{loaded.blank.page, loaded.machine, false, {}};
        const std::string notes = joined(carry_out(action, setup, connection), "; ");
        update([&](PlotStatus& status) { status.message = notes; });
      },
      port);
}

void PlotJob::plot(const std::string& name, const PlotRequest& request,
                   const Connection& connection) {
  const PlannedPlot planned = plan_plot(request, planning_);
  update([&](PlotStatus& status) {
    request_ = request;
    port_ = connection.port;
    ink_ = packet_of(planned.plot.ink.drawing, PageJson::object());
    status.name = name;
    ++status.plot;
    status.left = planned.plot.left;
    status.seconds_done = status.seconds_left = 0;
  });
  PlotCallbacks callbacks;
  callbacks.is_ready = [this](const PenRun& run, const Plotter& plotter) {
    return await_pen(run, plotter);
  };
  callbacks.watch = [this](const PlotProgress& now) {
    update([&](PlotStatus& status) {
      status.state = PlotState::drawing;
      status.pen = now.run->ink.pen.name;
      status.left = without(std::move(status.left), {{now.run->span.from, now.place_mm}});
      status.seconds_done = now.seconds_done;
      status.seconds_left = now.seconds_left;
    });
  };
  callbacks.warn = [this](const std::vector<std::string>& warnings) {
    update([&](PlotStatus& status) { status.warnings = warnings; });
  };
  const PlotEnd end = carry_out(planned.plot, connection, callbacks);
  if (!end.has_begun && !request.resume) return;
  update([&](PlotStatus& status) {
    status.state = end.reason == StopReason::finished ? PlotState::done : PlotState::paused;
    status.message = end.failure ? page_words(*end.failure) : "";
    if (!end.is_journal_current)
      status.message +=
          " The journal could not be written, so resuming would draw some lines again.";
    status.has_failed = !status.message.empty();
    status.left = end.left;
  });
}

bool PlotJob::await_pen(const PenRun& run, const Plotter& plotter) {
  std::unique_lock lock(mutex_);
  const int question = ++status_.question;
  status_.state = PlotState::waiting;
  status_.pen = run.ink.pen.name;
  status_.color = run.ink.pen.color;
  status_.message = plotter.fitting_advice() + carriage_advice(plotter);
  answered_.wait(lock, [&] { return confirmed_ == question || wants_stop_; });
  status_.state = PlotState::drawing;
  status_.message.clear();
  return !wants_stop_;
}

void PlotJob::pause() {
  const std::scoped_lock lock(mutex_);
  wants_stop_ = true;
  planning_.cancel();
  answered_.notify_all();
}

void PlotJob::confirm(int question) {
  const std::scoped_lock lock(mutex_);
  if (status_.question == question) confirmed_ = question;
  answered_.notify_all();
}

PageJson PlotJob::status() {
  const std::scoped_lock lock(mutex_);
  constexpr std::array states{"idle", "planning", "moving", "waiting", "drawing", "paused", "done"};
  return {{"state", states.at(static_cast<std::size_t>(status_.state))},
          {"message", status_.message},
          {"hasFailed", status_.has_failed},
          {"warnings", status_.warnings},
          {"plot", status_.plot},
          {"question", status_.question},
          {"name", status_.name},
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
