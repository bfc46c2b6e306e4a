// The virtual board is what the plotter is judged by, so it is held to the documented examples.

#include <gtest/gtest.h>

#include "board/firmware.h"

namespace inkfield::virtual_ebb {
namespace {

TEST(VirtualBoard, StepsAsTheFirmwareDoes) {
  struct Example {
    const char* version;
    const char* command;
    std::int64_t ticks;
    std::array<std::int64_t, 2> steps;
    std::array<std::uint32_t, 2> accumulators;
  };
  const char* const steady = "LM,343597384,800,0,171798692,-400,0,3";
  const char* const naive = "LM,343597384,800,-34360,343597384,800,-34360,3";
  const char* const safe = "LM,343598692,800,-34360,343598692,800,-34360,3";
  for (const Example& example : std::vector<Example>{
           {"2.8.1", steady, 5000, {800, -400}, {1600, 800}},
           {"3.0.3", steady, 5000, {800, -400}, {1600, 2147482847}},
           {"2.8.1", "LM,0,800,34360,0,800,34360,3", 10000, {800, 800}, {13081600, 13081600}},
           {"2.8.1", naive, 10001, {800, 800}, {2134385452, 2134385452}},
           {"3.0.3", naive, 10353, {798, 798}, {2140182828, 2140182828}},
           {"2.8.1", safe, 10000, {800, 800}, {1600, 1600}},
           {"3.0.3", safe, 10000, {800, 800}, {1600, 1600}}}) {
    SCOPED_TRACE(std::string(example.version) + " " + example.command);
    Ebb ebb(example.version);
    EXPECT_EQ(ebb.answer(example.command), "OK\r\n");
    ebb.mechanism.drain();
    EXPECT_EQ(ebb.mechanism.record.busy_ticks, example.ticks);
    EXPECT_EQ(ebb.mechanism.counters, example.steps);
    EXPECT_EQ(ebb.mechanism.accumulators, example.accumulators);
    EXPECT_EQ(ebb.mechanism.record.complaints.empty(), example.command != naive);
  }
}

TEST(VirtualBoard, RepliesAsEachVersionDoes) {
  Ebb old("2.5.3");
  EXPECT_EQ(old.answer("QG"), "!8 Err: Unknown command 'QG:5147'\r\n");
  EXPECT_EQ(old.answer("QM"), "QM,0,0,0,0\n\r");
  EXPECT_EQ(old.answer("QC"), "0394,0295\r\nOK\r\n");
  EXPECT_EQ(old.answer("SM,30,-790,0"), "!0 Err: <axis1> step rate > 25K steps/second.\n\r");
  EXPECT_EQ(old.answer("SM,10,1,1,0.5"), "OK\r\n!7 Err: Extra parameter\r\n");
  EXPECT_EQ(old.mechanism.record.complaints.size(), 3);
  EXPECT_EQ(Ebb("2.8.1").answer("QG"), "D0\r\n");
  EXPECT_EQ(Ebb("3.0.3").answer("QG"), "10\r\n");
  EXPECT_EQ(Ebb("3.0.3").answer("QU,2"), "QU,32\r\nOK\r\n");
}

TEST(VirtualBoard, WithholdsItsOkWhileTheQueueIsFull) {
  Ebb ebb("2.8.1");
  for (int i = 0; i < 2; ++i) (void)ebb.answer("SM,1000,100,100");
  EXPECT_LT(ebb.mechanism.clock, 100);
  (void)ebb.answer("SM,1000,100,100");
  EXPECT_NEAR(static_cast<double>(ebb.mechanism.clock), 25'000, 100);
}

}  // namespace
}  // namespace inkfield::virtual_ebb
