// The Plot tab's server, as a process of its own beside a virtual machine.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <httplib.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "support/grbl_rig.h"
#include "support/served_folder.h"

namespace inkfield {
namespace {

using PlotNews = nlohmann::json;
using testing::HasSubstr;

/// What the person at the machine can see and do, whichever board it has.
struct PlotDesk {
  virtual ~PlotDesk() = default;
  PlotDesk() = default;
  PlotDesk(const PlotDesk&) = delete;
  PlotDesk& operator=(const PlotDesk&) = delete;

  virtual Workbench& bench() = 0;
  virtual std::string config() = 0;
  virtual void serve(const std::atomic<bool>& is_over) = 0;
  virtual void after(double seconds, std::function<void()> event) = 0;
  virtual void pull_cable() = 0;
  virtual void plug_in() = 0;
  virtual std::vector<Polyline>& paper() = 0;
  virtual std::vector<Polyline> seen() = 0;
  virtual bool is_pen_down() = 0;
};

struct EbbDesk : PlotDesk {
  explicit EbbDesk(const std::string& firmware) : rig(firmware) {}
  Workbench& bench() override { return rig; }
  std::string config() override { return "[plotter]\n"; }
  void serve(const std::atomic<bool>& is_over) override {
    rig.board.serve(is_over);
    rig.mechanism().alarm_tick = -1;
    rig.mechanism().drain();
  }
  void after(double seconds, std::function<void()> event) override { rig.after(seconds, event); }
  void pull_cable() override { rig.board.cable = virtual_ebb::Cable::pulled; }
  void plug_in() override { rig.board.plug_in(); }
  std::vector<Polyline>& paper() override { return rig.record().ink; }
  std::vector<Polyline> seen() override { return paper(); }
  bool is_pen_down() override { return rig.mechanism().is_pen_down; }
  Rig rig;
};

struct GrblDesk : PlotDesk {
  explicit GrblDesk(const std::string& model) : rig(model) {}
  Workbench& bench() override { return rig; }
  std::string config() override { return rig.box.read("shop.toml"); }
  void serve(const std::atomic<bool>& is_over) override {
    rig.board.serve(is_over);
    rig.board.event = {};
  }
  void after(double seconds, std::function<void()> event) override { rig.after(seconds, event); }
  void pull_cable() override { rig.board.terminal.unplug(); }
  void plug_in() override { rig.board.terminal.plug_in(); }
  std::vector<Polyline>& paper() override { return rig.mechanism().ink; }
  std::vector<Polyline> seen() override { return rig.seen(); }
  bool is_pen_down() override { return rig.mechanism().is_pen_down(); }
  GrblRig rig;
};

/// `inkfield studio`, with a.svg open. Its config is never saved.
class PlotTab {
 public:
  explicit PlotTab(PlotDesk& desk) : text(desk.config()), desk_(&desk) {
    draw(0);
    serve();
  }
  PlotTab(const PlotTab&) = delete;
  PlotTab& operator=(const PlotTab&) = delete;
  ~PlotTab() { kill_server(); }

  /// Its two pens are "navy" and "black", and black has two layers.
  void draw(int version) {
    desk_->bench().write_svg(
        "a.svg",
        svg_layer("1 black", fmt::format("M20 {}H90V50M30 60H60", 20 + version)) +
            R"(<g inkscape:groupmode="layer" inkscape:label="2 navy" stroke="navy"><path d="M20 70H70l9 9M25 85H50"/></g>)" +
            svg_layer("3 black", "M20 95H55"));
  }

  void kill_server() const { kill(pid_, SIGKILL); }
  void serve() {
    const std::string lines = box().ok(
        "rm -f ../address; inkfield studio --no-open --port 0 --machine port >../address "
        "2>/dev/null & echo $!; "
        "until grep -qs token ../address; do sleep 0.01; done; cat ../address");
    pid_ = std::stoi(lines);
    const std::size_t start = lines.find("http");
    origin_ = lines.substr(start, lines.rfind('/') - start);
    token_ = lines.substr(lines.find('?'), lines.size() - lines.find('?') - 1);
  }

  /// Null if the server is dead.
  [[nodiscard]] PlotNews ask(const std::string& name, PlotNews request) const {
    request.emplace("name", "a.svg.toml");
    request.emplace("text", text);
    httplib::Client client(origin_);
    client.set_read_timeout(600);
    const httplib::Result result =
        client.Post("/api/" + name + token_, request.dump(), "text/plain");
    return result ? PlotNews::parse(result->body) : PlotNews();
  }

  /// Presses a button, and lets the machine work until it waits or rests. A dead server is started
  /// again.
  PlotNews press(const std::string& action, PlotNews more = PlotNews::object()) {
    std::atomic<bool> is_over = false;
    std::thread board([&] { desk_->serve(is_over); });
    const int answered =
        action == "confirm" || action == "pause" ? status.value("question", 0) : -1;
    more.update({{"action", action}, {"question", answered}});
    (void)ask("plot", more);
    PlotNews news;
    for (bool is_busy = true; is_busy; std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      news = ask("news", PlotNews::object());
      const std::string state = news.is_null() ? "dead" : news["plot"]["state"];
      is_busy = state == "planning" || state == "moving" || state == "drawing" ||
                (state == "waiting" && news["plot"]["question"] == answered);
    }
    is_over = true;
    board.join();
    desk_->plug_in();
    if (news.is_null()) {
      serve();
      news = ask("news", PlotNews::object());
    }
    return status = news["plot"];
  }

  void confirm_all() {
    while (status["state"] == "waiting") press("confirm");
  }
  void pause_after(double seconds) {
    desk_->after(seconds, [this] { (void)ask("plot", {{"action", "pause"}}); });
  }
  [[nodiscard]] const Sandbox& box() const { return desk_->bench().box; }
  [[nodiscard]] bool is_unfinished() const { return exists(box().path("a.svg.journal")); }

  std::string text;
  PlotNews status{{"state", "idle"}};

 private:
  PlotDesk* desk_;
  pid_t pid_ = 0;
  std::string origin_;
  std::string token_;
};

/// Somebody who presses any button that the page would offer.
struct RestlessOwner {
  RestlessOwner(PlotDesk& own, unsigned seed) : desk(&own), tab(own), random(seed) {}

  unsigned pick(unsigned count) { return static_cast<unsigned>(random() % count); }

  void answer_prompt() {
    const double seconds = 0.3 + pick(4000) / 1000.0;
    switch (pick(10)) {
      case 0: tab.press("pause"); return;
      case 1: tab.pause_after(seconds); break;
      case 2: desk->after(seconds, [this] { desk->pull_cable(); }); break;
      case 3: desk->after(seconds, [this] { tab.kill_server(); }); break;
      default: break;
    }
    tab.press("confirm");
  }

  void plot(const std::string& action) {
    if (action == "restart" || !tab.is_unfinished()) {
      desk->paper().clear();
      wanted = desk->bench().strokes_in("a.svg");
    }
    tab.press(action, pick(3) == 0 ? PlotNews{{"pen", pick(2) == 0 ? "navy" : "black"}}
                                   : PlotNews::object());
  }

  void act() {
    if (tab.status["state"] == "waiting") return answer_prompt();
    if (const auto own = std::exchange(sheet, {})) desk->paper() = *own;
    const bool may_resume = tab.is_unfinished() || tab.status["state"] == "paused";
    switch (pick(12)) {
      case 0:
        sheet = std::exchange(desk->paper(), {});
        tab.press("trial", {{"mm", 60}});
        break;
      case 1: plot("restart"); break;
      case 2:
        tab.draw(static_cast<int>(pick(9)));
        tab.text =
            desk->config() + fmt::format("[[pen]]\nname = 'navy'\nspeed = {}\n", 15 + pick(20));
        break;
      case 3: tab.press("up"); break;
      case 4:
        tab.kill_server();
        tab.press("pause");
        break;
      default: plot(may_resume ? "resume" : "start");
    }
  }

  PlotDesk* desk;
  PlotTab tab;
  std::mt19937 random;
  std::vector<Polyline> wanted;
  std::optional<std::vector<Polyline>> sheet;  // while scrap paper lies in its place
};

class StudioPlots : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<PlotDesk> desk =
      GetParam().find('.') == 1 ? std::unique_ptr<PlotDesk>(std::make_unique<EbbDesk>(GetParam()))
                                : std::make_unique<GrblDesk>(GetParam());
};
INSTANTIATE_TEST_SUITE_P(Each, StudioPlots, testing::Values("2.8.1", "3.0.2", "grbl", "idraw-a4"));

TEST_P(StudioPlots, WhateverIsPressedFinishedMeansAllTheInkAndUpMeansUp) {
  RestlessOwner owner(*desk, static_cast<unsigned>(GetParam()[0]));
  int sheets = 0;
  int doubts = 0;
  for (int step = 0; step < 250 && !HasFailure(); ++step) {
    owner.act();
    const PlotNews& status = owner.tab.status;
    SCOPED_TRACE(fmt::format("step {}: {}", step, status.dump()));
    EXPECT_FALSE(status.value("lift", "") == "up" && desk->is_pen_down());
    if (status.value("lift", "") == "unsure") ++doubts;
    EXPECT_THAT(status.value("message", ""), testing::Not(HasSubstr("a.svg.toml")));
    EXPECT_FALSE(owner.sheet && status.value("isPenDone", false)) << "a trial is no pen's work";
    if (status["state"] != "done") continue;
    expect_same_ink(desk->seen(), owner.wanted);
    EXPECT_FALSE(owner.tab.is_unfinished());
    ++sheets;
  }
  EXPECT_GT(sheets, 3);
  EXPECT_GT(doubts, 0);
}

TEST_P(StudioPlots, AfreshThenAPauseAtItsPromptThenResumeDrawsTheWholeSheet) {
  PlotTab tab(*desk);
  tab.press("start");
  tab.pause_after(2.5);
  EXPECT_EQ(tab.press("confirm")["state"], "paused");
  desk->paper().clear();
  tab.press("restart");
  EXPECT_EQ(tab.press("pause")["state"], "paused");
  tab.press("resume");
  tab.confirm_all();
  EXPECT_EQ(tab.status["state"], "done");
  expect_same_ink(desk->seen(), desk->bench().strokes_in("a.svg"));
  tab.press("start");
  EXPECT_EQ(tab.press("pause")["state"], "paused") << "a second copy is not finished";
}

TEST(StudioPlot, OnlyOnePenDrawsAllItsLayersAndResumeTakesTheNewChoiceAndSpeed) {
  GrblDesk desk("grbl");
  PlotTab tab(desk);
  tab.press("start", {{"pen", "black"}});
  tab.confirm_all();
  EXPECT_NEAR(desk.rig.mechanism().ink_mm, 165, 0.1);
  EXPECT_EQ(tab.status["isPenDone"], true);
  tab.text += "feed = 1234\n";
  tab.press("resume");
  tab.confirm_all();
  EXPECT_THAT(desk.rig.grbl().drawing_feeds, testing::ElementsAre(3000, 1234));
  expect_same_ink(desk.seen(), desk.rig.strokes_in("a.svg"));
}

TEST(StudioPlot, TheCommandLineFinishesASheetWhoseConfigWasNeverSaved) {
  for (const char* const source : {"a.svg.toml", "a.svg"}) {
    GrblDesk desk("idraw-a4");
    PlotTab tab(desk);
    tab.press("start");
    desk.after(2, [&] { desk.pull_cable(); });
    EXPECT_EQ(tab.press("confirm")["lift"], "unsure");
    EXPECT_EQ(tab.ask("start", PlotNews::object())["unfinished"].size(), 0)
        << "a.svg.toml was never opened";
    (void)tab.ask("open", {{"name", "a.svg"}});
    EXPECT_EQ(tab.ask("start", PlotNews::object())["unfinished"], PlotNews::array({"a.svg.toml"}));
    const Outcome resumed = desk.rig.run(fmt::format("plot {} --resume --yes", source));
    EXPECT_EQ(resumed.code, 0) << resumed.err;
    EXPECT_THAT(resumed.err, testing::Not(HasSubstr("was edited")));
    expect_same_ink(desk.seen(), desk.rig.strokes_in("a.svg"));
  }
}

TEST(StudioPlot, NoMoreThanFourPicturesHoldAConnection) {
  const ServedFolder studio;
  std::atomic<int> refused = 0;
  std::atomic<int> answered = 0;
  std::vector<std::jthread> tabs;
  tabs.reserve(30);
  for (int tab = 0; tab < 30; ++tab) {
    tabs.emplace_back([&, tab] {
      const PlotNews wish{{"name", "a.toml"},
                          {"tab", fmt::format("{:02}", tab)},
                          {"view", "ink"},
                          {"text", fmt::format("seed = {}\n[gravity]\n[simulation]\nsteps = "
                                               "3000\n[[family]]\nname = 'a'\ncount = 5000\n",
                                               tab)}};
      if (studio.post("/api/picture", wish.dump()).status == 503) ++refused;
      ++answered;
    });
  }
  while (answered < 26) std::this_thread::yield();
  EXPECT_EQ(studio.ask("plot", {{"action", "pause"}})["state"], "idle");
  EXPECT_EQ(answered, 26) << "the pause waited for a picture";
  for (int tab = 0; tab < 30; ++tab)
    (void)studio.post("/api/change", PlotNews{{"tab", fmt::format("{:02}", tab)}}.dump());
  tabs.clear();
  EXPECT_EQ(refused, 26);
}

}  // namespace
}  // namespace inkfield
