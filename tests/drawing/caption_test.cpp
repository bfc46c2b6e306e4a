#include "drawing/caption.h"

#include <gmock/gmock.h>

#include "support/rig.h"
#include "support/scenes.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

constexpr const char* plain_art =
    "title = 'Marée'\n[magnets]\n[simulation]\nsteps = 30\n"
    "[[family]]\nname = 'a'\ncount = 20\n";

TEST(Caption, LeavesTheNumberingOutOfAnOpenEdition) {
  for (const auto& [text, open, numbered] : std::vector<std::array<std::string, 3>>{
           {CaptionSettings{}.text, "{x}  seed 41", "{x}  seed 41  7/20"},
           {"({number} of {edition}) Ann {{{seed}}}", "Ann {41}", "(7 of 20) Ann {41}"},
           {"{title} #{number} by Ann", "{x} by Ann", "{x} #7 by Ann"},
           {"{seed}-{number}", "41", "41-7"}}) {
    CaptionSettings settings;
    settings.text = text;
    EXPECT_EQ(caption_text(settings, {"{x}", 41}), open);
    settings.number = 7;
    settings.edition = 20;
    EXPECT_EQ(caption_text(settings, {"{x}", 41}), numbered);
  }
}

TEST(Caption, LiesInTheBottomMarginAndNeverMovesTheArt) {
  for (const Sets& sets :
       std::vector<Sets>{{"caption.align=right"},
                         {"caption.text=ỄgģjĘ(", "page.margin=9", "page.shape=circle",
                          "page.orientation=portrait"},
                         {"caption.text=" + std::string(200, 'W'), "caption.align=center"}}) {
    Recipe recipe = recipe_of(plain_art, sets);
    const Rendering with = render(recipe);
    recipe.caption.reset();
    const Rendering without = render(recipe);
    EXPECT_EQ(with.fingerprint, without.fingerprint);
    const Page& page = with.drawing.page;
    std::vector<Polyline> art;
    std::vector<Polyline> text;
    for (const Polyline& stroke : with.drawing.layers[0].strokes)
      (bounds(stroke).low.y > page.canvas.box.high.y + 0.15 ? text : art).push_back(stroke);
    EXPECT_NEAR(total_length(art), ink_length(without.drawing), 1e-6);
    EXPECT_GT(total_length(text), 30);
    const Box room{{page.canvas.box.low.x, 0}, {page.canvas.box.high.x, page.size.y - 0.15}};
    EXPECT_TRUE(room.contains(bounds(text).low) && room.contains(bounds(text).high));
  }
}

TEST(Caption, DrawsEachAccentHoweverItWasTyped) {
  EXPECT_EQ(undrawable_in("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"
                          "ĀăĄćĈċČďĐēĖęĚğĠģĤħĩīĮİıĵķĺļľŁńņňōőŒŕřśşšţťūůűųŵŷźżžșțơưệ’“”–—…©"),
            std::nullopt);
  EXPECT_EQ(lettering("e\u0301", {}, 3), lettering("é", {}, 3));
  EXPECT_NE(lettering("è", {}, 3), lettering("é", {}, 3));
  EXPECT_EQ(lettering("í", {}, 3).size(), lettering("i", {}, 3).size());  // in place of its dot
}

TEST(Caption, NamesWhatItCannotDo) {
  EXPECT_THAT(refusal_of(plain_art, {"caption.height=3", "title=東"}),
              HasSubstr("\"東\" (U+6771)"));
  EXPECT_THAT(refusal_of(plain_art, {"caption.text=a\u200bb"}), HasSubstr("U+200B"));
  EXPECT_THAT(refusal_of(plain_art, {"caption.text={sed}x"}), HasSubstr("{sed}"));
  EXPECT_THAT(refusal_of(plain_art, {"caption.height=9"}), HasSubstr("bottom margin of 24 mm"));
  EXPECT_THAT(refusal_of(plain_art, {"caption.pen=b"}), HasSubstr("no [[pen]]"));
  EXPECT_THAT(refusal_of(plain_art, {"caption.number=2"}), HasSubstr("needs both"));
  EXPECT_EQ(refusal_of(plain_art, {"title=Й"}), "accepted");
}

TEST(Caption, IsResumedInTheMarginWhereItStopped) {
  Rig rig("2.8.1");
  rig.box.write("a.toml", std::string(plain_art) + "mark = 'none'\n[caption]\ntext = 'OSO'");
  rig.box.ok("inkfield render a.toml -o a.svg");
  EXPECT_EQ(rig.run("plot a.toml -y --to 4mm").code + rig.run("plot a.toml -y --from 4mm").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
}

}  // namespace
}  // namespace inkfield
