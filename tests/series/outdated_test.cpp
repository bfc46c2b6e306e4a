// Whatever a batch replaces can be had again.

#include <gmock/gmock.h>

#include "series/batch_box.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

TEST(Outdated, KeepsTheDrawingOfEveryEditOnceAndSaysWhere) {
  const BatchBox box;
  const auto batch = [&](const std::string& angle) {
    return box.run("inkfield batch a.toml --seeds 1,2 --set magnets.angle=" + angle).err;
  };
  std::string all;
  for (const char* const angle : {"10", "20", "30"}) {
    (void)batch(angle);
    all += box.read("output/a/a-2.svg") + box.read("output/a/a-2.png");
  }
  EXPECT_THAT(batch("40"), HasSubstr("kept 2 earlier drawings in output/a/outdated, such as "
                                     "output/a/outdated/a-1-v3.svg\n"));
  EXPECT_TRUE(all == box.ok("cd output/a/outdated; for v in a-2 a-2-v2 a-2-v3; do "
                            "cat $v.svg $v.png; done"));

  (void)batch("10");
  const std::string kept = box.sums("output/a/outdated");
  EXPECT_EQ(batch("10"), "0 drawn, 2 up to date\n");
  EXPECT_THAT(batch("40"), HasSubstr("outdated/a-1.svg\n"));
  EXPECT_THAT(batch("20"), HasSubstr("outdated/a-1-v4.svg\n"));
  EXPECT_EQ(box.sums("output/a/outdated"), kept);
}

TEST(Outdated, KeepsTheRecipeOfAPhotoThatHasNoSvg) {
  const Sandbox box;
  box.ok("mkdir a b; p=$ROOT/configs/photos; cp $p/face.png a/me.jpg; cp $p/coffee.png b/me.png");
  const std::string flags = " --seeds 1 --format png,gcode --set page.size=a6";
  box.ok("inkfield batch a/me.jpg" + flags + " && cp output/me/me-1.* . && rm -r a");
  EXPECT_THAT(box.run("inkfield batch b/me.png" + flags).err,
              HasSubstr("as output/me/outdated/me-1.toml\n"));
  box.ok(R"(set -e; old=output/me/outdated
    inkfield render $old/me-1.toml -o again.png -o again.gcode
    for kind in png gcode; do cmp me-1.$kind $old/me-1.$kind; cmp me-1.$kind again.$kind; done)");
}

TEST(Outdated, KeepsTheRecipeOfAFileThatWasAlteredOrDeleted) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1,2 --format svg -o d"), 2);
  box.ok("cp d/*.svg .; echo mine >d/a-1.svg; rm d/a-2.svg");
  EXPECT_EQ(box.batch("--seeds 1,2 --format svg -o d --set magnets.count=2"), 2);
  EXPECT_EQ(box.read("d/outdated/a-1-altered.svg"), "mine\n");
  for (const std::string name : {"a-1", "a-2"}) {
    box.ok("inkfield render -o again.svg d/outdated/" + name + ".toml");
    EXPECT_EQ(box.read("again.svg"), box.read(name + ".svg"));
  }
}

TEST(Outdated, KnowsARecipeInOtherWords) {
  const BatchBox box;
  const std::string reword = R"(sed -i 's/"recipe": "/&# a remark\\n/' d/records/a-1.json)";
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(box.batch("--seeds 1 --format svg -o d"), 1);
    if (round == 0) box.ok(reword);
    EXPECT_EQ(box.batch("--seeds 1 --format svg -o d"), 0);
    EXPECT_EQ(box.batch("--seeds 1 --format svg -o d --set magnets.count=2"), 1);
  }
  EXPECT_EQ(box.ok("cd d/outdated; LC_ALL=C ls *.svg"), "a-1-v2.svg\na-1.svg\n");
}

TEST(Outdated, OverwritesNoFileThatIsThereWithoutARecord) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1 -o d"), 1);
  box.write("d/outdated/a-1.png", "long ago");
  box.ok("cp d/a-1.png .; inkfield batch a.toml --seeds 1 -o d --set title=x");
  EXPECT_EQ(box.read("d/outdated/a-1.png"), "long ago");
  box.ok("cmp a-1.png d/outdated/a-1-v2.png");
}

TEST(Outdated, ReplacesNothingThatItCannotKeep) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1 -o d"), 1);
  const std::string before = box.sums("d/a-1.* d/records");
  box.write("d/outdated", "in the way");
  EXPECT_EQ(box.run("inkfield batch a.toml --seeds 1 -o d --force --set title=x").code, 1);
  EXPECT_EQ(box.sums("d/a-1.* d/records"), before);
}

}  // namespace
}  // namespace inkfield
