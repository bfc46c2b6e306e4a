// NextDraws, and clones of the AxiDraw.

#include <gmock/gmock.h>

#include <cmath>

#include "support/rig.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr auto two_hooks = "M30 80V20H70M30 45H55V60";

void place_nextdraw(Rig& rig, Point place) {
  rig.mechanism().has_switch = true;
  rig.mechanism().lift_pin = 2;
  rig.mechanism().true_steps = {std::lround(80 * (place.x + place.y)),
                                std::lround(80 * (place.x - place.y))};
}

TEST(EbbIdraw, DrawsAtItsTrueSizeWithThePenTheRightWayUpAndNeedsNoQE) {
  Rig rig("2.8.1");
  rig.mechanism().steps_per_mm = 100;
  rig.mechanism().is_lift_reversed = true;
  rig.board.ebb.knows_qe = false;
  rig.write_svg("a.svg", svg_layer("a", two_hooks));
  const std::string plot = "plot a.svg --yes --set plotter.model=idraw-ebb-a4";
  EXPECT_EQ(rig.run(plot + " --for 1s").code, 3);
  EXPECT_EQ(rig.run(plot + " --resume").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
  rig.expect_parked();
}

TEST(NextDraw, HomesFromAnywhereAndLiftsByItsBrushlessServo) {
  for (const Point start : {Point{200, 30}, {20, 200}, {0, 100}, {0, 0}, {295, 215}}) {
    Rig rig("3.0.2");
    place_nextdraw(rig, start);
    rig.write_svg("a.svg", svg_layer("a", two_hooks));
    const Outcome outcome = rig.run("plot a.svg --yes --set plotter.model=nextdraw-8511");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    rig.expect_ink(rig.strokes_in("a.svg"));
    EXPECT_THAT(rig.record().complaints, IsEmpty()) << start.x << " " << start.y;
  }
}

TEST(NextDraw, FindsItsSheetAgainAfterAPowerCut) {
  Rig rig("3.0.2");
  place_nextdraw(rig, {50, 50});
  rig.write_svg("a.svg", svg_layer("a", two_hooks));
  const std::string plot = "plot a.svg --yes --set plotter.model=nextdraw-8511";
  EXPECT_EQ(rig.run(plot + " --for 1s").code, 3);
  rig.board.ebb.reboot();
  place_nextdraw(rig, {120, 70});
  EXPECT_EQ(rig.run(plot + " --resume").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
}

TEST(NextDraw, RefusesTheLiftThatWouldPulseItsSwitch) {
  Rig rig("3.0.2");
  const Outcome refused =
      rig.run("machine up --set plotter.model=nextdraw-1117 --set plotter.lift=standard");
  EXPECT_THAT(refused.err, HasSubstr("brushless"));
  EXPECT_THAT(rig.board.ebb.log, IsEmpty());
}

TEST(NextDraw, ItsLayerCodesHideNoHeightAndNoSpeed) {
  const LayerLabel label = parse_label("1+m2+h25+g1+s40 red");
  EXPECT_EQ(label.codes.height, 25);
  EXPECT_EQ(label.codes.speed, 40);
}

}  // namespace
}  // namespace inkfield
