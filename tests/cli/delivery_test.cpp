// Tiles and films, judged by the files that they give.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "compose/read_svg.h"
#include "series/batch_box.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// The length of a segment within a box, by the plain method.
double length_within(Segment segment, const Box& box) {
  double from = 0;
  double to = 1;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double step = segment.to.*axis - segment.from.*axis;
    const double a = (box.low.*axis - segment.from.*axis) / step;
    const double b = (box.high.*axis - segment.from.*axis) / step;
    from = std::max(from, std::min(a, b));
    to = std::min(to, std::max(a, b));
  }
  return std::max(to - from, 0.0) * distance(segment.from, segment.to);
}

std::vector<Segment> segments_on(const Sandbox& box, const std::string& name) {
  std::vector<Segment> all;
  const Drawing drawing = read_svg(box.read(name), name).drawing;
  for (const Polyline& line : drawing.layers.at(0).strokes) {
    for (std::size_t i = 1; i < line.size(); ++i) all.push_back({line[i - 1], line[i]});
  }
  return all;
}

/// Random lines whose box is 270 by 150 mm, at 10, 10.
void write_mural(const Sandbox& box) {
  std::mt19937 random(3);  // NOLINT(cert-*): seeded, to repeat
  std::string path = "M10 10L280 160";
  for (int i = 0; i < 20; ++i) {
    const std::array numbers{random(), random(), random(), random()};
    path += fmt::format("M{}.3 {}.3L{}.7 {}.7", 10 + numbers[0] % 270, 10 + numbers[1] % 150,
                        10 + numbers[2] % 270, 10 + numbers[3] % 150);
  }
  box.write("mural.svg",
            svg_of("<path fill='none' stroke='red' stroke-width='0.3' d='" + path + "'/>",
                   R"(width="300mm" height="200mm" viewBox="0 0 300 200")"));
}

TEST(Tiles, PutBackTogetherHaveAllTheInkOnceButForTheirOverlap) {
  const Sandbox box;
  write_mural(box);
  const std::vector<Segment> whole = segments_on(box, "mural.svg");
  box.ok("inkfield tile mural.svg --set 'page.size=[120,110]' --overlap 10 --marks -o t.svg");
  // Windows of 100 by 90 mm, 3 by 2, about the middle of the ink.
  for (int tile = 0; tile < 6; ++tile) {
    const int row = tile / 3;
    const Point corner{5.0 + 90 * (tile % 3), 80.0 * row};
    const Box window{corner, corner + Point{100, 90}};
    double missing = 0;
    for (const Segment segment : whole) missing += length_within(segment, window);
    int outside = 0;
    for (const Segment own : segments_on(box, fmt::format("t-{}.svg", tile + 1))) {
      const Point shift = corner - Point{10, 10};
      if (!window.grown(0.01).contains(own.from + shift)) {
        ++outside;
        continue;
      }
      missing -= distance(own.from, own.to);
      EXPECT_TRUE(std::ranges::any_of(whole, [&](Segment segment) {
        return distance(nearest_on(segment, own.from + shift), own.from + shift) < 0.005 &&
               distance(nearest_on(segment, own.to + shift), own.to + shift) < 0.005;
      }));
    }
    EXPECT_NEAR(missing, 0, 0.01) << tile;
    EXPECT_GT(outside, 50) << "the label and the marks";
  }
  EXPECT_THAT(box.ok("pdfinfo t-map.pdf"), HasSubstr("A4"));
}

TEST(Tiles, ASecondRunOnLargerSheetsLeavesNoneOfTheFirstInView) {
  const Sandbox box;
  write_mural(box);
  box.ok("inkfield tile mural.svg --set 'page.size=[120,110]' -o t.svg");
  box.ok("inkfield tile mural.svg --set 'page.size=[180,200]' -o t.svg");
  EXPECT_EQ(box.ok("ls t-*.svg; ls outdated/t-[3-6].svg | wc -l"), "t-1.svg\nt-2.svg\n4\n");
}

TEST(Tiles, KeepAPictureThatOnlyHasTheNameOfASheet) {
  const BatchBox box;
  write_mural(box);
  box.ok("inkfield render a.toml -o t-1.svg -o t-2.png; cp t-1.svg t-2.png ..");
  for (const char* const overlap : {"10", "9"})
    box.ok(std::string(
               "inkfield tile mural.svg --set 'page.size=[180,200]' -o t.svg -o t.png --overlap ") +
           overlap);
  EXPECT_EQ(box.ok("cmp ../t-1.svg outdated/t-1.svg && cmp ../t-2.png outdated/t-2.png && cd "
                   "outdated && ls t-[0-9]*"),
            "t-1.svg\nt-2.png\n");
}

std::string stream_of(const Sandbox& box, const std::string& film) {
  return box.ok(
      "ffprobe -v error -count_frames -of csv=p=0 -show_entries "
      "stream=codec_name,pix_fmt,nb_read_frames " +
      film);
}

TEST(Film, ShowsThePensInPlottingOrderForAsLongAsAsked) {
  const Sandbox box;
  box.write("a.svg", svg_of("<path stroke='#000' stroke-width='1' d='M10 25H90'/><path "
                            "stroke='#004' stroke-width='1' d='M10 75H90'/>"));
  box.ok("inkfield render a.svg -o a.mp4 -o a.gif --duration 2s");
  EXPECT_EQ(stream_of(box, "a.mp4"), "h264,yuv420p,60\n");
  for (const char* const film : {"a.mp4", "a.gif"}) {
    // Whether each line's middle is inked, in each frame.
    const std::string frames = box.ok(
        fmt::format("ffmpeg -v error -i {} -vf scale=200:200 -pix_fmt gray -f rawvideo -", film));
    std::string story;
    for (std::size_t at = 0; at < frames.size(); at += 40'000) {
      const auto is_inked = [&](std::size_t y) {
        return static_cast<unsigned char>(frames[at + 200 * y + 100]) < 150;
      };
      const char now = static_cast<char>('0' + (is_inked(50) ? 1 : 0) + (is_inked(150) ? 2 : 0));
      if (!story.ends_with(now)) story += now;
    }
    EXPECT_EQ(story, "013") << film;
  }
}

TEST(Film, IsMadeOfABatchsFramesToo) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--frames 4 --film a.mp4 --duration 1s"), 4);
  EXPECT_EQ(stream_of(box, "a.mp4"), "h264,yuv420p,30\n");
  EXPECT_EQ(box.batch("--frames 4 --film a.mp4 --duration 2s"), 0);
  EXPECT_EQ(stream_of(box, "a.mp4"), "h264,yuv420p,60\n");
}

TEST(Film, WithoutFfmpegSaysSoAndLeavesTheEarlierFilm) {
  const BatchBox box;
  box.write("a.mp4", "earlier");
  const Outcome outcome =
      box.run("own=$(command -v inkfield); PATH=$PWD $own render a.toml -o a.mp4");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("needs the program ffmpeg"));
  EXPECT_EQ(box.read("a.mp4"), "earlier");
}

}  // namespace

}  // namespace inkfield
