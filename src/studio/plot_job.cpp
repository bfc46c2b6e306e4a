#include "studio/plot_job.h"

#include <fmt/format.h>

#include "app/quicker_plot.h"
#include "core/error.h"
#include "core/text.h"
#include "machine/gcode_machine.h"
#include "studio/packet.h"

namespace inkfield {
namespace {

PageJson spans_json(const Spans& spans) {
  PageJson list = PageJson::array();
  for (const Span span : spans) list.push_back({span.from, span.to});
  return list;
}

std::string carriage_advice(const Plotter& plotter) {
  if (!plotter.knows_place()) return plotter.homing_advice();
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
          {"corner", corner_at_home(plot.ink.drawing.page, plot.settings)},
          {"isGrbl", speaks_grbl(plot.settings.model)},
          {"warnings", gcode_machine_warnings(plot.ink.drawing, plot.settings)}};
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

void PlotJob::update(const PageJson& news) {
  const std::scoped_lock lock(mutex_);
  status_.update(news);
}

void PlotJob::launch(const std::string& state, std::function<void(const Connection&)> work,
                     const std::string& port) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_busy_, true)) throw InputError("the plotter is busy");
  wants_stop_ = false;
  planning_ = Progress(Progress::Listener{});
  const PageJson before = status_["state"];
  status_.update({{"state", state}, {"message", ""}, {"hasFailed", false}});
  worker_ = std::jthread([this, before, port, job = std::move(work)] {
    try {
      job({port, [this] { return wants_stop_.load(); }});
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): nothing had been drawn
    } catch (const std::exception& error) {
      update({{"message", error.what()}, {"hasFailed", true}});
    }
    const std::scoped_lock ending(mutex_);
    if (status_["state"] != "paused" && status_["state"] != "done") status_["state"] = before;
    is_busy_ = false;
  });
}

void PlotJob::start(const std::string& name, PlotRequest request, const std::string& port) {
  launch(
      "planning",
      [this, name, own = std::move(request)](const Connection& connection) {
        plot(name, own, connection);
      },
      port);
}

void PlotJob::resume() {
  std::unique_lock lock(mutex_);
  if (!request_) throw InputError("no plot has been paused");
  const PlotRequest request{.source = request_->source, .pen = request_->pen, .resume = true};
  const std::string name = status_["name"];
  const std::string port = port_;
  lock.unlock();
  start(name, request, port);
}

void PlotJob::move(MachineAction action, const SourceRequest& source, const std::string& port) {
  launch(
      "moving",
      [this, action, source](const Connection& connection) {
        const Source loaded = load_source(source, planning_);
        const MachineSetup setup{loaded.blank.page, loaded.plotter(), false, {}};
        update({{"message", joined(carry_out(action, setup, connection), "; ")}});
      },
      port);
}

void PlotJob::plot(const std::string& name, const PlotRequest& request,
                   const Connection& connection) {
  const PlannedPlot planned = plan_plot(request, planning_);
  Spans left = planned.plot.left;
  {
    const std::scoped_lock lock(mutex_);
    request_ = request;
    port_ = connection.port;
    ink_ = packet_of(planned.plot.ink.drawing, PageJson::object());
    status_.update({{"name", name},
                    {"plot", status_["plot"].get<int>() + 1},
                    {"left", spans_json(left)},
                    {"secondsDone", 0},
                    {"secondsLeft", 0}});
  }
  const auto watch = [&](const PlotProgress& now) {
    left = without(std::move(left), {{now.run->span.from, now.place_mm}});
    update({{"state", "drawing"},
            {"pen", now.run->ink.pen.name},
            {"left", spans_json(left)},
            {"secondsDone", now.seconds_done},
            {"secondsLeft", now.seconds_left}});
  };
  const PlotEnd end = carry_out(
      planned.plot, connection,
      {[this](const PenRun& run, const Plotter& plotter) { return await_pen(run, plotter); }, watch,
       [this](const std::vector<std::string>& warnings) { update({{"warnings", warnings}}); }});
  if (!end.has_begun && !request.resume) return;
  std::string message = end.why_stopped == "paused" ? "" : end.why_stopped;
  if (!end.is_journal_current)
    message += " The journal could not be written, so resuming would draw some lines again.";
  update({{"state", end.why_stopped.empty() ? "done" : "paused"},
          {"message", message},
          {"hasFailed", !message.empty()},
          {"left", spans_json(end.left)}});
}

bool PlotJob::await_pen(const PenRun& run, const Plotter& plotter) {
  std::unique_lock lock(mutex_);
  const int question = status_["question"].get<int>() + 1;
  status_.update({{"state", "waiting"},
                  {"question", question},
                  {"pen", run.ink.pen.name},
                  {"color", to_hex(run.ink.pen.color)},
                  {"message", plotter.fitting_advice() + carriage_advice(plotter)}});
  answered_.wait(lock, [&] { return confirmed_ == question || wants_stop_; });
  status_.update({{"state", "drawing"}, {"message", ""}});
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
  if (status_["question"] == question) confirmed_ = question;
  answered_.notify_all();
}

PageJson PlotJob::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::string PlotJob::ink() {
  const std::scoped_lock lock(mutex_);
  if (ink_.empty()) throw InputError("nothing has been plotted");
  return ink_;
}

}  // namespace inkfield
