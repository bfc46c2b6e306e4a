// A batch's folder can be passed on without the paths of the machine that drew it.

#include <gmock/gmock.h>

#include "series/batch_box.h"

namespace inkfield {
namespace {

/// Draws a series in `start`, with every path absolute, and then an edition as its page offers.
void expect_private_and_working(const std::string& start) {
  const BatchBox box;
  box.ok("mkdir 'my art'; cp $ROOT/configs/photos/*.png 'my art'");
  box.write("my art/logo.svg", "<svg viewBox='0 0 9 9'><path d='M0 0h9v9z'/></svg>");
  box.write("my art/b.toml", "extends = '../a.toml'\nimage.tone = false");
  const std::string enter = "export HOME=$BOX/home; art=\"$PWD/my art\"; cd " + start + "; ";
  box.ok(enter + R"(inkfield batch "$art/b.toml" --seeds 1 --format svg -o "$art/d/" \
      --set "shape=[{name = 'logo', svg = '$art/logo.svg', outline = 'red'}]" \
      --sweep "image.file=$art/face.png,$art/coffee.png")");
  // The sandbox's own name is in any path to it, in whatever way that is spelled.
  EXPECT_EQ(box.run(R"(cd my*/d; { find .; pdftotext sheet.pdf -; find . -type f -exec cat {} +; } |
                       grep -ai "${BOX##*/}")")
                .out,
            "");

  const std::string command = box.ok(R"(python3 -c '
import json, re, sys
series, _, pick = json.loads(re.search("id=.data.>(.*?)</script>", sys.stdin.read(), re.S)[1])
print(series["command"], "--seeds 1 --only", pick["word"], "--edition -o",
      series["editionFolder"], "--expect", pick.get("token", pick["fingerprint"]))
' <"my art/d/index.html")");
  box.ok(enter + command);
  EXPECT_EQ(box.manifest("'my art/d-edition'")[0]["name"], box.manifest("'my art/d'")[1]["name"]);
  EXPECT_EQ(box.run(R"(grep -rl "${BOX##*/}" my*/d-edition)").out, "");
}

TEST(PrivatePaths, AreRestatedFromWhereTheBatchRan) { expect_private_and_working("."); }

TEST(PrivatePaths, AreNotSpelledByAWayThroughTheRoot) {
  expect_private_and_working("/usr");
  expect_private_and_working("/");
}

}  // namespace
}  // namespace inkfield
