#include "support/rig.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <thread>

#include "compose/read_svg.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

void each_point_along(const std::vector<Polyline>& lines, const auto& visit) {
  for (const Polyline& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int paces = 1 + static_cast<int>(distance(line[i - 1], line[i]) / 0.02);
      for (int k = 0; k <= paces; ++k)
        visit(mix(line[i - 1], line[i], 1.0 * k / paces), Segment{line[i - 1], line[i]});
    }
  }
}

/// How far any point of `these` is from `those`, or 1 if that is over 0.08 mm.
double furthest_from(const std::vector<Polyline>& these, const std::vector<Polyline>& those) {
  const auto cell = [](Point p) { return std::pair{std::lround(p.x * 5), std::lround(p.y * 5)}; };
  std::map<std::pair<long, long>, std::vector<Segment>> near;
  each_point_along(those, [&](Point p, Segment segment) {
    for (const Point corner : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}}) {
      auto& listed = near[cell(p + corner * 0.099)];
      if (listed.empty() || listed.back().to != segment.to || listed.back().from != segment.from)
        listed.push_back(segment);
    }
  });
  double furthest = 0;
  each_point_along(these, [&](Point p, Segment /*own*/) {
    double nearest = 1;
    for (const Segment segment : near[cell(p)]) {
      nearest = std::min(nearest, distance_to(p, segment));
      if (nearest <= furthest) break;
    }
    furthest = std::max(furthest, nearest);
  });
  return furthest;
}

}  // namespace

Outcome Workbench::shell(const std::string& command) {
  std::atomic<bool> is_over = false;
  std::thread server([&] { serve(is_over); });
  Outcome outcome = box.run(command);
  is_over = true;
  server.join();
  return outcome;
}

Outcome Workbench::run(const std::string& arguments, const std::string& typed) {
  box.write("../typed", typed);
  return shell(R"(sh -c 'echo $$ >../pid; exec inkfield "$@"' - )" + arguments +
               " --port port <../typed");
}

void Rig::after(double seconds, std::function<void()> event) {
  mechanism().alarm_tick = mechanism().clock + std::llround(seconds * virtual_ebb::ticks_a_second);
  mechanism().alarm = std::move(event);
}

void Workbench::signal(int number) const { kill(std::stoi(box.read("../pid")), number); }

void Workbench::write_svg(const std::string& name, const std::string& content) const {
  box.write(name, R"(<svg xmlns="http://www.w3.org/2000/svg" width="297mm" height="210mm"
    xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" viewBox="0 0 297 210"
    fill="none" stroke="black" stroke-width="0.3">)" +
                      content + "</svg>");
}

Drawing Workbench::drawing_in(const std::string& svg) const {
  return read_svg(box.read(svg), svg).drawing;
}

std::vector<Polyline> Workbench::strokes_in(const std::string& svg) const {
  std::vector<Polyline> strokes;
  for (const Layer& layer : drawing_in(svg).layers)
    strokes.insert(strokes.end(), layer.strokes.begin(), layer.strokes.end());
  return strokes;
}

double Rig::busy_seconds() {
  return static_cast<double>(record().busy_ticks) / virtual_ebb::ticks_a_second;
}

bool Rig::was_sent(const std::string& command) const {
  return std::ranges::any_of(board.ebb.log,
                             [&](const std::string& line) { return line.starts_with(command); });
}

void Rig::expect_parked() {
  EXPECT_THAT(record().complaints, testing::IsEmpty());
  EXPECT_EQ(mechanism().place(), Point{});
  EXPECT_FALSE(mechanism().is_pen_down);
  EXPECT_FALSE(mechanism().is_running() || !mechanism().fifo.empty());
}

void Rig::expect_ink(const std::vector<Polyline>& strokes) {
  expect_same_ink(record().ink, strokes);
}

void expect_same_ink(const std::vector<Polyline>& ink, const std::vector<Polyline>& strokes) {
  EXPECT_LT(furthest_from(strokes, ink), 0.05) << "ink is missing";
  EXPECT_LT(furthest_from(ink, strokes), 0.05) << "there is stray ink";
}

std::string svg_layer(const std::string& label, const std::string& path_data) {
  return fmt::format(R"(<g inkscape:groupmode="layer" inkscape:label="{}"><path d="{}"/></g>)",
                     label, path_data);
}

}  // namespace inkfield
