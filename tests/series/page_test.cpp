// index.html, from disk, in headless Chromium. visitor.js plays the artist and says what it saw.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace inkfield {
namespace {

TEST(Page, SortsFiltersEnlargesAndRemembersItsStars) {
  const Sandbox box;
  const std::string title = R"(</script>"&=1+1,../x<img src=x>)";
  box.write("it's #1.toml", "title = '" + title +
                                "'\n[page]\nsize = 'a6'\ncolor = '#102030'\n"
                                "[magnets]\n[simulation]\nsteps = 40\n[[family]]\nname = 'red'\n");
  box.ok(R"(inkfield batch it*.toml --seeds 9223372036854775807,2 -o 'my d' --set magnets.angle=80 \
              --sweep family.red.count=30,3,9
            cp $ROOT/tests/series/visitor.js 'my d'
            echo '<script src="visitor.js"></script>' >>'my d/index.html')");
  const std::string page = box.ok(
      "HOME=$PWD/.. chromium --headless --no-sandbox --disable-gpu --user-data-dir=../profile "
      "--disable-background-networking --virtual-time-budget=20000 --dump-dom 'my d/index.html'");
  const std::size_t start = page.find("<pre id=\"seen\">");
  ASSERT_NE(start, std::string::npos) << page.substr(0, 2000);
  const auto seen = nlohmann::json::parse(
      box.ok("python3 -c 'import sys, urllib.parse as u; print(u.unquote(sys.argv[1]))' \"" +
             page.substr(start + 15, page.find("</pre>", start) - start - 15) + "\""));

  EXPECT_EQ(seen["title"], title);
  EXPECT_EQ(seen["paper"], "rgb(16, 32, 48)");
  EXPECT_EQ(seen["thumbnailWidth"], 560);
  EXPECT_EQ(seen["sorted"], nlohmann::json({"3", "3", "9", "9", "30", "30"}));
  EXPECT_EQ(seen["filtered"], nlohmann::json({"9", "9", "30", "30"}));
  EXPECT_EQ(seen["enlarged"], "seed 2  count 30");
  EXPECT_EQ(seen["largeWidth"], 874);
  EXPECT_EQ(seen["starsAfterReload"], nlohmann::json({"★ 2", "☆", "☆", "★ 1", "☆", "☆"}));

  box.ok(seen["command"]);
  EXPECT_EQ(
      box.ok("cd 'my d-edition'; cut -d, -f1,11-13 manifest.csv; grep -c 'angle = 80' *2_*.svg"),
      "seed,name,number,edition\n2,it's #1-2_count-30,1,2\n"
      "9223372036854775807,it's #1-9223372036854775807_count-30,2,2\n1\n");
}

}  // namespace
}  // namespace inkfield
