#include "plotter/ebb/planner.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "board/firmware.h"
#include "plotter/ebb/lift.h"
#include "plotter/ebb/moves.h"
#include "plotter/estimate.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

constexpr MotionLimits plain_limits{50, 800, 0.05};
constexpr PieceDurations plain_cutting{0.09, 0.09};

/// Legs from a hundredth of a mm to 30 mm, with turns from none to a reversal.
Polyline any_path() {
  Polyline path{{100, 100}};
  double heading = 0;
  const int sharpest = *rc::gen::element(5, 30, 180);
  const int longest = *rc::gen::element(5, 50, 3000);
  for (int legs = *rc::gen::inRange(1, 40); legs > 0; --legs) {
    heading += *rc::gen::resize(100, rc::gen::inRange(-sharpest, sharpest + 1));
    path.push_back(path.back() +
                   direction(heading) * *rc::gen::resize(100, rc::gen::inRange(1, longest)) / 100);
  }
  return path;
}

MotionLimits any_limits() {
  PlotterSettings settings;
  settings.speed = *rc::gen::element(1, 7, 25, 75, 110);
  settings.acceleration = *rc::gen::element(1, 30, 75, 100);
  return drawing_limits(settings);
}

TEST(Planner, TakesTheTimeOfTheClosedForms) {
  EXPECT_NEAR(Planner({{0, 0}, {100, 0}}, plain_limits).seconds(), 100 / 50.0 + 50 / 800.0, 1e-9);
  EXPECT_NEAR(Planner({{0, 0}, {2, 0}}, plain_limits).seconds(), 2 * std::sqrt(2 / 800.0), 1e-9);

  const double c = std::sqrt(0.5);
  const double corner = std::sqrt(800 * 0.05 * c / (1 - c));
  EXPECT_NEAR(Planner({{0, 0}, {100, 0}, {100, 100}}, plain_limits).seconds(),
              200 / 50.0 + 50 / 800.0 + (50 - corner) * (50 - corner) / (800 * 50), 1e-9);

  // A gentle curve needs no slowing, however many points it has.
  Polyline circle;
  for (int i = 0; i <= 36'000; ++i) circle.push_back(direction(i / 100.0) * 40);
  EXPECT_NEAR(Planner(circle, plain_limits).seconds(), 80 * std::numbers::pi / 50 + 50 / 800.0,
              2e-3);
}

TEST(Planner, HasTheOfficialDriversLimitsAndLifts) {
  PlotterSettings settings;
  EXPECT_NEAR(drawing_limits(settings).speed, 50.2, 0.05);
  EXPECT_NEAR(travel_limits(settings).speed, 150.6, 0.05);
  EXPECT_EQ(drawing_limits(settings).acceleration, 762);
  EXPECT_EQ(travel_limits(settings).acceleration, 1143);
  EXPECT_EQ(lift_cost_mm(profile_of(settings)), 20);
  const auto numbers = [&] {
    const Lift l = lift_of(settings);
    return std::array{l.pin,        l.channels,   l.up,       l.down,
                      l.raise_rate, l.lower_rate, l.raise_ms, l.lower_ms};
  };
  EXPECT_EQ(numbers(), (std::array{1, 8, 20641, 15248, 1618, 1079, 130, 146}));
  settings.lift = LiftKind::brushless;
  EXPECT_EQ(numbers(), (std::array{2, 1, 9720, 7560, 231, 154, 59, 61}));
}

RC_GTEST_PROP(Planner, KeepsToItsLimitsAndItsPathWheneverItBrakes, ()) {
  const Polyline path = any_path();
  const MotionLimits limits = any_limits();
  const int brake_at = *rc::gen::inRange(0, 100);
  Planner planner(path, limits);
  const double planned = planner.seconds();
  Piece last{path.front()};
  double seconds = 0;
  double braking_seconds = 0;
  int count = 0;
  while (const auto piece = planner.next(plain_cutting)) {
    RC_ASSERT(std::abs(piece->entry_speed - last.exit_speed) < 0.01);
    RC_ASSERT(piece->exit_speed <= limits.speed + 1e-9);
    RC_ASSERT(std::abs(piece->exit_speed - piece->entry_speed) <=
              limits.acceleration * piece->seconds + 1e-6);
    RC_ASSERT(distance_to(piece->to, std::vector<Polyline>(1, path)) < 0.035);
    RC_ASSERT(piece->along_mm <= length(path) + 0.02);
    seconds += piece->seconds;
    last = *piece;
    if (++count == brake_at) {
      planner.brake();
      braking_seconds = seconds + piece->exit_speed / limits.acceleration;
    }
  }
  RC_ASSERT(last.exit_speed < 0.01);
  RC_ASSERT(std::abs(seconds - (braking_seconds > 0 ? braking_seconds : planned)) < 1e-4);
}

RC_GTEST_PROP(Moves, LandExactlyAndBreakNoLimitOnAnyFirmware, ()) {
  const Polyline path = any_path();
  const MotionLimits limits = any_limits();
  const std::string version = *rc::gen::element<std::string>("2.5.3", "2.8.1", "3.0.3");
  const bool is_old = version == "2.5.3";
  virtual_ebb::Ebb ebb(version);
  Planner planner(path, limits);
  const Steps start = nearest_steps(path.front(), 80);
  MoveRounder rounder(is_old ? MoveKind::steady : MoveKind::ramped, start);
  while (const auto piece = planner.next({0.09, is_old ? 0.016 : 0.09})) {
    if (const auto move = rounder.move_for(*piece, limits)) (void)ebb.answer(move->command);
  }
  ebb.mechanism.drain();
  const auto& record = ebb.mechanism.record;
  RC_ASSERT(record.complaints == std::vector<std::string>{});
  RC_ASSERT(distance(ebb.mechanism.place(), path.back() - place_of(start, 80)) < 0.0063);
  RC_ASSERT(record.top_travel_speed <= 1.05 * limits.speed);
  // A move of 7 ms can end a little early, by what the last left in the accumulator.
  RC_ASSERT(record.shortest_move_ticks >= (is_old ? 170 : 125));
}

}  // namespace
}  // namespace inkfield
