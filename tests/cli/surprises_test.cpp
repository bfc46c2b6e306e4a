// What would otherwise go wrong without a word.

#include <gmock/gmock.h>
#include "compose/read_svg.h"
#include "support/bitmap.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

TEST(Surprises, APortraitSvgStaysPortraitOnAPageOfAnotherSize) {
  const Sandbox box;
  box.write(
      "a.svg",
      R"(<svg width="297mm" height="420mm" viewBox="0 0 297 420"><path d="M9 9V410" stroke="red"/></svg>)");
  for (const auto& [sets, width] : {std::pair{"page.size=a3", 297},
                                    {"page.size=a2", 420},
                                    {"'page.size=[420, 297]'", 420},
                                    {"page.size=a3 --set page.orientation=landscape", 420},
                                    {"page.size=a3 --set paths.fit=true", 420}}) {
    box.ok(std::string("inkfield optimize a.svg -o b.svg --set ") + sets);
    EXPECT_EQ(read_svg(box.read("b.svg"), "b").drawing.page.size.x, width) << sets;
  }
  EXPECT_EQ(box.run("inkfield optimize a.svg -o b.svg --set page.size=a3").err, "");
}

TEST(Surprises, APenThatWillNotShowEarnsAWarning) {
  const Sandbox box;
  box.write("a.toml",
            "page.color = 'black'\n[magnets]\n[[family]]\nname = 'white'\ncount = "
            "5\n[[family]]\nname = 'gold'\ncount = 5");
  const auto warnings = [&](const std::string& sets) {
    return box.run("inkfield render a.toml -q -o a.svg " + sets).err;
  };
  EXPECT_EQ(warnings(""), "");
  EXPECT_THAT(warnings("--set family.gold.pen=white"), HasSubstr(R"("gold" draws nothing)"));
  EXPECT_EQ(warnings("--set family.gold.mark=none"), "");
  EXPECT_EQ(box.run("inkfield render a.svg -q -o b.svg").err, "");
  EXPECT_THAT(warnings("--set pen.gold.opacity=0.9"), HasSubstr(R"("gold" is translucent)"));
  EXPECT_THAT(box.run("inkfield preview a.svg").err, HasSubstr(R"("gold" is translucent)"));
  EXPECT_EQ(warnings("--set pen.gold.opacity=0.9 --set page.color=ivory"), "");
  EXPECT_EQ(warnings("--set pen.gold.opacity=0.9 --set page.color=lightblue"), "");
  EXPECT_THAT(warnings("--set pen.gold.opacity=0.9 --set pen.gold.color=red"),
              HasSubstr("translucent"));
  EXPECT_THAT(warnings("--set pen.gold.color=navy"), HasSubstr("will hardly show"));
}

TEST(Surprises, APdfCarriesThePapersColourOnlyWhenAsked) {
  const Sandbox box;
  box.write("a.toml", "page.color = '#102030'\n[magnets]\n[[family]]\nname = 'white'\ncount = 5");
  const auto corner = [&](const std::string& sets) {
    return Bitmap(box.ok("inkfield render a.toml -q -o a.pdf " + sets +
                         " && pdftoppm -png -r 20 a.pdf"))
        .at(1, 1);
  };
  EXPECT_EQ(corner(""), (std::array{255, 255, 255}));
  EXPECT_EQ(corner("--set pdf.paper=true"), (std::array{0x10, 0x20, 0x30}));
}

TEST(Surprises, TheHp7475aHasItsOwnReachOnLetterAndTabloid) {
  const Sandbox box;
  const auto plot = [&](const std::string& size, const std::string& path) {
    box.write("a.svg",
              R"(<svg width="500mm" height="400mm" viewBox="0 0 500 400"><path stroke="red" d=")" +
                  path + R"("/></svg>)");
    return box.run("inkfield render a.svg -q -o a.hpgl --set hpgl.model=hp7475a --set page.size=" +
                   size + " && tr -d '\\n' <a.hpgl");
  };
  EXPECT_THAT(plot("letter", "M10 211L267.88 12.91").out,
              HasSubstr("PS4;PA;PU;SP1;PU0,0;PD10365,7962;"));
  EXPECT_EQ(plot("letter", "M10 100H269").code, 2);
  EXPECT_THAT(plot("tabloid", "M15 200L429 29.12").out, HasSubstr("PD16640,10365;"));
  EXPECT_EQ(plot("tabloid", "M15 200V28").code, 2);
  EXPECT_EQ(plot("a3", "M15 200V28").code, 0);
}

}  // namespace

}  // namespace inkfield
