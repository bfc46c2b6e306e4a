#include "plotter/ebb/discovery.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "plotter/ebb/replies.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

TEST(Discovery, FindsBoardsByIdOrNameAndNothingElse) {
  const Sandbox box;
  box.ok(R"(plug() {
      mkdir -p usb/$1/1.0 sys/class/tty/$1 && ln -s ../../../../usb/$1/1.0 sys/class/tty/$1/device
      echo $2 >usb/$1/idVendor; echo $3 >usb/$1/idProduct; echo "$4" >usb/$1/product
    }
    plug ttyACM0 2341 0043 Arduino; plug ttyACM1 04d8 fd92 ''; plug ttyACM2 1 2 'EiBotBoard,Big one'
    mkdir sys/class/tty/tty0 dev; touch dev/cu.usbmodem1101 dev/cu.Bluetooth)");
  const auto boards = find_boards(box.path(""));
  ASSERT_EQ(boards.size(), 2);
  EXPECT_THAT(boards[0].port, testing::EndsWith("dev/ttyACM1"));
  EXPECT_THAT(choose_port("Big one", boards), testing::EndsWith("dev/ttyACM2"));
  EXPECT_EQ(choose_port("", {boards[0]}), boards[0].port);
  EXPECT_THROW((void)choose_port("", boards), InputError);
  EXPECT_THROW((void)choose_port("", {}), RunError);
}

TEST(Replies, ComparesVersionsAsNumbersAndRefusesNonsense) {
  EXPECT_GT(firmware_in("EBBv13_and_above EB Firmware Version 2.10.0"), (Firmware{2, 8, 1}));
  EXPECT_EQ(firmware_in("OK"), std::nullopt);
  EXPECT_THAT(numbers_in("1421,-429", "QS"), testing::ElementsAre(1421, -429));
  EXPECT_THAT(numbers_in("QU,2,32", "QU,2"), testing::ElementsAre(2, 32));
  EXPECT_THAT(numbers_in("D0", "QG"), testing::ElementsAre(0xd0));
  for (const char* const nonsense : {"", "1,", ",1", "OK", "99999999999", "!8 Err"})
    EXPECT_THAT(numbers_in(nonsense, "QS"), testing::IsEmpty()) << nonsense;
}

}  // namespace
}  // namespace inkfield
