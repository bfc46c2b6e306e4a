// Photos as cameras and editors save them. The files beside this were written with Pillow, libheif
// and zlib.

#include <gmock/gmock.h>
#include "recipe/load.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

using Quarters = std::array<std::array<int, 3>, 4>;
constexpr Quarters four_colors{{{200, 60, 40}, {60, 170, 90}, {40, 70, 190}, {128, 128, 128}}};

std::string photo_path(const std::string& name) {
  return INKFIELD_ROOT "/tests/image/files/" + name;
}

/// The pixels that a recipe of two pens, and so of colour, takes from a file.
Photo pixels_of(const std::string& name, Sets sets = {}) {
  sets.push_back("image.file=" + photo_path(name));
  return recipe_of("pen = [{ name = 'black' }, { name = 'silver' }]", sets)
      .scenes[0]
      .image.value_or(ImageSettings{})
      .pixels.value_or(Photo{});
}

void expect_quarters(const Photo& photo, const Quarters& wanted) {
  ASSERT_EQ(std::tuple(photo.width, photo.height, photo.channels), std::tuple(48, 32, 3));
  for (std::size_t quarter = 0; quarter < 4; ++quarter) {
    const std::size_t pixel = (4 + quarter / 2 * 24) * 48 + 4 + quarter % 2 * 40;
    for (std::size_t c = 0; c < 3; ++c)
      EXPECT_NEAR(photo.samples->at(3 * pixel + c), wanted.at(quarter).at(c), 3)
          << "quarter " << quarter;
  }
}

TEST(PhotoFiles, GiveTheSamePixelsHoweverTheyWereSaved) {
  for (const char* const name :
       {"plain.png",      "plain.JPG",      "progressive.jpg", "cmyk.jpg",       "palette.png",
        "deep.png",       "interlaced.png", "jpeg-inside.png", "display-p3.jpg", "display-p3.png",
        "turned-2.jpg",   "turned-3.jpg",   "turned-4.jpg",    "turned-5.jpg",   "turned-6.jpg",
        "turned-7.jpg",   "turned-8.jpg",   "turned-6.png",    "turned-p3.heic", "turned-p3.avif",
        "turned-p3.webp", "turned-p3.tif",  "cmyk.tif"}) {
    SCOPED_TRACE(name);
    expect_quarters(pixels_of(name), four_colors);
  }
  for (const char* const name : {"grey.jpg", "grey-16.png", "grey-16.tif"})
    expect_quarters(pixels_of(name),
                    {{{30, 30, 30}, {90, 90, 90}, {160, 160, 160}, {230, 230, 230}}});
}

TEST(PhotoFiles, WhatIsTransparentGetsNoInk) {
  for (const char* const name : {"transparent.png", "transparent.tif", "transparent.webp"})
    expect_quarters(pixels_of(name),
                    {{four_colors[0], {255, 255, 255}, four_colors[2], {191, 191, 191}}});
  expect_quarters(pixels_of("transparent.png", {"page.color=black"}),
                  {{four_colors[0], {0, 0, 0}, four_colors[2], {64, 64, 64}}});
}

TEST(PhotoFiles, AreCroppedUprightAndReducedToWhatThePenShows) {
  const Photo corner = pixels_of("turned-6.jpg", {"image.crop=[0.5, 0, 0.25, 0.5]"});
  EXPECT_EQ(std::tuple(corner.width, corner.height), std::tuple(12, 16));
  EXPECT_NEAR(corner.samples->at(3 * 30 + 1), 170, 3);
  // 180 mm, in pixels of 1.25 pen widths.
  EXPECT_THAT(Sandbox().ok("inkfield config $ROOT/configs/photos/face.png --set pen.ink.width=0.6"),
              HasSubstr("pixels = \"240x240x1 "));
}

TEST(PhotoFiles, OthersAreRefusedByNameWithWhatToDo) {
  const Sandbox box;
  box.write("phone.HEIC", std::string("\0\0\0\x18", 4) + "ftypheic and so on");
  box.write("old.gif", "GIF89a");
  box.write("empty.jpg", "");
  box.write("lost.toml", "[image]\nfile = 'lost.jpg'");
  box.write("bare.toml", "[image]\ngamma = 2");
  box.ok(
      "cp $ROOT/tests/image/files/* .; head -c -30 plain.JPG > cut.jpg; head -c -40 "
      "progressive.jpg > cut-2.jpg; head -c -30 plain.png > cut.png; "
      "for kind in webp tif avif; do head -c 400 turned-p3.$kind > cut.$kind; done");
  for (const auto& [name, message] : std::vector<std::pair<std::string, std::string>>{
           {"phone.HEIC", "phone.HEIC is a HEIC that is cut off"},
           {"old.gif",
            "old.gif is a GIF image that inkfield cannot read; open it in a photo viewer, and "
            "export it as JPEG or PNG"},
           {"raw.tif", "is a camera's raw file"},
           {"cut.webp", "is a WebP that is cut off"},
           {"cut.tif", "is a TIFF that is cut off"},
           {"cut.avif", "AVIF that is cut off"},
           {"empty.jpg", "is empty"},
           {"cut.jpg", "is a JPEG that is cut off"},
           {"cut-2.jpg", "is a JPEG that is cut off"},
           {"cut.png", "is a PNG that is cut off"},
           {"huge.png", "has 20000 by 20000 pixels, and the limit is 200 million"},
           {"lost.toml", "lost.toml:2:8: lost.jpg is not a file"},
           {"bare.toml", "needs \"file\""},
           {"plain.png --set image.crop=[0.5,0.5,0.9,0.9]", "a width and a height"},
           {"plain.png --set pen.ink.width=0.01", "is too fine"},
           {"plain.png --set image.file=sample:fac", "did you mean \"sample:face\""}}) {
    const Outcome outcome = box.run("inkfield render -o a.svg " + name);
    EXPECT_EQ(outcome.code, 2) << name;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace

}  // namespace inkfield
