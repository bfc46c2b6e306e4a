#include "support/grbl_rig.h"

#include <gmock/gmock.h>

#include <fmt/format.h>
#include <utility>

namespace inkfield {

GrblRig::GrblRig(const std::string& model) : board(box.path("port")), is_idraw(model != "grbl") {
  box.write("shop.toml", "[plotter]\nmodel = '" + model + "'\n[gcode]\n");
  if (is_idraw) {
    mechanism().lift = virtual_grbl::Lift::z_downward;
    grbl().make = virtual_grbl::Make::drawcore;
    for (const int axis : {0, 1, 2}) {
      grbl().settings[100 + axis] = axis == 2 ? 85.8 : 100;
      grbl().settings[110 + axis] = 11000;
      grbl().settings[120 + axis] = 2000;
    }
  } else {
    describe("travel = [320, 220]\ntravel_feed = 6000\nz_feed = 3000\nacceleration = 500\n");
  }
}

void GrblRig::describe(const std::string& lines) const {
  box.write("shop.toml", box.read("shop.toml") + lines);
}

Outcome GrblRig::drive(const std::string& arguments) {
  return run(arguments + " --config shop.toml", std::string(20, '\n'));
}

void GrblRig::send_file(const std::string& name) {
  for (const char byte : box.read(name)) {
    grbl().receive(byte);
    grbl().advance(0);
    while (grbl().is_waiting_for_motion()) grbl().advance(infinity);
  }
  while (grbl().is_busy()) grbl().advance(infinity);
  EXPECT_THAT(grbl().output, testing::Not(testing::HasSubstr("error")));
}

void GrblRig::after(double seconds, std::function<void()> event) {
  board.event_seconds = grbl().seconds + seconds;
  board.event = std::move(event);
}

void GrblRig::slide_home() { mechanism().place = {0, 0, is_idraw ? mechanism().place[2] : 5}; }

std::vector<Polyline> GrblRig::seen(double sheet_height) {
  std::vector<Polyline> ink = mechanism().ink;
  for (Polyline& line : ink) {
    for (Point& p : line) p = is_idraw ? Point{-p.y, -p.x} : Point{p.x, sheet_height - p.y};
  }
  return ink;
}

void GrblRig::expect_parked() {
  EXPECT_THAT(grbl().complaints, testing::IsEmpty());
  EXPECT_LT(std::hypot(mechanism().place[0], mechanism().place[1]), 0.02);
  EXPECT_FALSE(mechanism().is_pen_down());
  EXPECT_LT(mechanism().deepest_mm, is_idraw ? 1.06 : 0.02);
}

double write_grbl_sheet(const GrblRig& rig) {
  std::string spiral = "M150 120";
  for (int i = 1; i < 1500; ++i) {
    const Point p = Point{150, 120} + direction(i) * (i * 0.03);
    spiral += fmt::format("L{:.3f} {:.3f}", p.x, p.y);
  }
  std::string dashes;
  for (int i = 0; i < 25; ++i) dashes += fmt::format("M{} 190l6 9", 20 + 10 * i);
  rig.write_svg("a.svg",
                svg_layer("1 a", "M20 20H270V40H20V60H200" + spiral) + svg_layer("2 b", dashes));
  double mm = 0;
  for (const Polyline& stroke : rig.strokes_in("a.svg")) mm += length(stroke);
  return mm;
}

}  // namespace inkfield
