#include <fmt/format.h>
#include <gmock/gmock.h>
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>
#include "render/render.h"
#include "report/report.h"
#include "sim/forces/magnet_kernel.h"
#include "sim/forces/magnets.h"
#include "support/bitmap.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "tone/choose.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

TEST(Tone, TheChoiceOfStrokesIsTheBestThereIs) {
  // In blocks as long as the shortest stroke, so that every choice can be tried.
  constexpr std::size_t blocks = 10;
  constexpr float lift = 2;
  for (std::uint32_t trial = 0; trial < 200; ++trial) {
    std::vector<float> gains;
    for (std::size_t block = 0; block < blocks; ++block)
      gains.insert(gains.end(), shortest_stroke,
                   static_cast<float>(Stream(1).pair(block, trial)[0] - 0.5));
    float best = 0;
    for (unsigned inked = 0; inked < 1U << blocks; ++inked) {
      float gain = -lift * static_cast<float>(std::popcount(inked & ~(inked << 1U)));
      for (std::size_t i = 0; i < gains.size(); ++i)
        gain += (inked >> (i / shortest_stroke) & 1U) != 0 ? gains[i] : 0;
      best = std::max(best, gain);
    }
    float found = 0;
    for (const Range stroke : best_strokes(gains, lift).strokes)
      found += std::accumulate(&gains[stroke.begin], gains.data() + stroke.end, -lift);
    ASSERT_NEAR(found, best, 1e-3) << trial;
  }
}

/// The root mean square of `difference(x, y)` over pixels of 0.1 mm, after a Gaussian blur of 1.5
/// mm.
double blurred_rms(std::size_t width, std::size_t height, const auto& difference) {
  const int columns = static_cast<int>(width / 3);
  const int rows = static_cast<int>(height / 3);
  std::vector<std::vector<double>> cells(height / 3, std::vector<double>(width / 3));
  for (std::size_t y = 0; y < height / 3 * 3; ++y) {
    for (std::size_t x = 0; x < width / 3 * 3; ++x) cells[y / 3][x / 3] += difference(x, y) / 9;
  }
  const auto mirror = [](int i, int count) {
    return static_cast<std::size_t>(i < 0 ? -1 - i : std::min(i, 2 * count - 1 - i));
  };
  double sum = 0;
  for (int y = 1; y < rows; y += 3) {
    for (int x = 1; x < columns; x += 3) {
      double seen = 0;
      for (int k = 0; k < 31 * 31; ++k) {
        const int dx = k % 31 - 15;
        const int dy = k / 31 - 15;
        seen += cells[mirror(y + dy, rows)][mirror(x + dx, columns)] *
                std::exp((dx * dx + dy * dy) / -50.0) / (50 * std::numbers::pi);
      }
      sum += seen * seen * 9 / (rows * columns);
    }
  }
  return std::sqrt(sum);
}

struct Likeness {
  double error = 0;  // of the colours, from 0 to 1
  nlohmann::json report;
};

/// Draws a photo 180 mm wide, has rsvg-convert paint the SVG, and compares that with `aim(colour of
/// the photo, channel)`.
Likeness likeness_of(const std::string& photo_file, const std::string& arguments, const auto& aim,
                     const char* paper = "white", const char* ending = "svg") {
  const Sandbox box;
  const Bitmap photo(project_file(photo_file));
  const std::size_t height = 1800 * photo.height / photo.width;
  Likeness found;
  found.report = nlohmann::json::parse(
      box.ok(fmt::format("inkfield render {} --json --set image.file=$ROOT/{} --set image.detail=0 "
                         "--set image.levels=none --set image.outlines=0 "
                         "--set page.margin=0 --set page.size=[180,{}] --dpi 254 -o a.{}",
                         arguments, photo_file, static_cast<double>(height) / 10, ending)));
  if (ending == std::string("svg"))
    box.ok(fmt::format("rsvg-convert -w 1800 -h {} -b {} a.svg -o a.png", height, paper));
  const Bitmap drawn(box.read("a.png"));
  for (std::size_t c = 0; c < 3; ++c) {
    const double error = blurred_rms(1800, height, [&](std::size_t x, std::size_t y) {
      return drawn.at(x, y).at(c) / 255.0 -
             aim(photo.at(x * photo.width / 1800, y * photo.height / height), c);
    });
    found.error = std::hypot(found.error, error / std::sqrt(3));
  }
  return found;
}

double grey_of(const std::array<int, 3>& color) {
  static const std::array<double, 256> light = [] {
    std::array<double, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i)
      table.at(i) = i <= 10 ? static_cast<double>(i) / 255 / 12.92
                            : std::pow((static_cast<double>(i) / 255 + 0.055) / 1.055, 2.4);
    return table;
  }();
  const auto of = [&](std::size_t c) { return light.at(static_cast<std::size_t>(color.at(c))); };
  const double y = 0.2126 * of(0) + 0.7152 * of(1) + 0.0722 * of(2);
  return y <= 0.0031308 ? 12.92 * y : 1.055 * std::pow(y, 1 / 2.4) - 0.055;
}

double black_on_white(const std::array<int, 3>& color, std::size_t /*channel*/) {
  return 0.2 + 0.8 * grey_of(color);
}

const std::string face_photo = "configs/photos/face.png";
const std::string ramp_photo = "tests/image/files/ramp.png";

TEST(Tone, IsTrueToThePhotoAndTheReportSaysHowTrue) {
  for (const std::string& photo : {face_photo, std::string("configs/photos/chelsea.png"),
                                   std::string("configs/photos/coffee.png"), ramp_photo}) {
    const auto [error, report] = likeness_of(photo, "$ROOT/" + photo, black_on_white);
    EXPECT_LT(error, 0.013) << photo;
    EXPECT_NEAR(report["tone_error"].get<double>(), error, 0.002) << photo;
    EXPECT_LE(report["strokes"], 1200) << photo;
  }
}

TEST(Tone, IsTrueInEveryStyle) {
  for (const auto& [style, most] : std::map<std::string, double>{
           {"waves", 0.011}, {"squiggle", 0.018}, {"scribble", 0.022}, {"tour", 0.022}}) {
    const auto [error, report] =
        likeness_of(face_photo, fmt::format("$ROOT/{} --set image.style={}", face_photo, style),
                    black_on_white);
    EXPECT_LT(error, most) << style;
    EXPECT_LT(report["plot_seconds"], (style == "waves" ? 16 : 30) * 60) << style;
  }
}

TEST(Tone, HoldsAlongContoursForOtherPensAndForOtherForces) {
  const std::string source = "$ROOT/" + ramp_photo;
  EXPECT_LT(likeness_of(face_photo, source + " --set image.follow=1", black_on_white).error, 0.013);
  EXPECT_LT(likeness_of(ramp_photo, source + " --set pen.ink.width=0.5", black_on_white).error,
            0.025);
  EXPECT_LT(likeness_of(ramp_photo, source + " --set wind.turbulence=0.04", black_on_white).error,
            0.025);
  EXPECT_LT(likeness_of(ramp_photo, source + " --set family.lines.mark=dot --set pen.ink.width=0.6",
                        black_on_white)
                .error,
            0.015);
  const auto white_on_black = [](const std::array<int, 3>& color, std::size_t /*channel*/) {
    return 0.8 * grey_of(color);
  };
  EXPECT_LT(
      likeness_of(ramp_photo, source + " --set page.color=black", white_on_black, "black").error,
      0.015);
}

TEST(Tone, ThreePensMixAPhotosColours) {
  const auto aim = [](const std::array<int, 3>& color, std::size_t c) {
    return 0.2 + 0.8 * color.at(c) / 255;
  };
  EXPECT_LT(
      likeness_of("configs/photos/coffee.png", "$ROOT/configs/three-pens.toml", aim, "white", "png")
          .error,
      0.015);
}

TEST(Tone, LinesStayOnTheCanvasAndOutOfObstaclesAndAreLong) {
  for (const char* const follow : {"image.follow=0", "image.follow=1"}) {
    const auto strokes = strokes_of(
        "image = { file = 'sample:coffee', fit = 'cover' }\npage = { size = [100, 100], margin = "
        "10, shape = 'circle' }\nobstacle = [{ center = [10, 5], radius = 12 }]",
        {follow});
    EXPECT_GT(total_length(strokes), 5000);
    EXPECT_NEAR(distance_to({60, 55}, strokes), 12, 1e-6);
    for (const Polyline& stroke : strokes) {
      ASSERT_GT(length(stroke), 2);
      for (const Point p : stroke) ASSERT_LE(distance(p, {50, 50}), 40 + 1e-9);
    }
  }
}

TEST(Tone, NoMagnetOrSaddleLiesOnTheFace) {
  for (int seed = 1; seed <= 20; ++seed) {
    const Magnets magnets =
        *pinned(recipe_of("image.file = 'sample:face'", {"seed=" + std::to_string(seed)}))
             .scenes[0]
             .forces.magnets;
    // The field goes round once along any loop with a magnet or a saddle in it.
    const auto heading_at = [&](double degrees) {
      const Point p = Point{2, -12} + Point{34 * direction(degrees).x, 42 * direction(degrees).y};
      Point sum;
      for (const PlacedMagnet& magnet : magnets.place)
        sum += (p - fixed(magnet.at)) *
               (fixed(magnet.power.value_or(0.0)) / std::pow(distance(p, fixed(magnet.at)), 3));
      return sum;
    };
    double turned = 0;
    for (int degrees = 0; degrees < 360; ++degrees)
      turned += std::atan2(cross(heading_at(degrees), heading_at(degrees + 1)),
                           dot(heading_at(degrees), heading_at(degrees + 1)));
    EXPECT_NEAR(turned, 0, 0.1) << seed;
    for (const PlacedMagnet& magnet : magnets.place)
      EXPECT_GT(distance(fixed(magnet.at), {2, -12}), 42) << seed;
  }
}

TEST(Tone, WarnsOfTooFewTrailsAndOfHoursOfDots) {
  const auto warnings_of = [](const Sets& sets) {
    return render(recipe_of("image.file = 'sample:coffee'\npage.size = 'a5'", sets)).warnings;
  };
  EXPECT_THAT(warnings_of({"family.lines.count=3", "simulation.steps=30"}),
              testing::ElementsAre(HasSubstr("raise a family's count, or simulation.steps")));
  EXPECT_THAT(warnings_of({"family.lines.spawn.size=[10, 10]", "family.lines.count=9000",
                           "simulation.steps=20"}),
              testing::ElementsAre(HasSubstr("too few trails come near")));
  EXPECT_THAT(warnings_of({"family.lines.mark=dot", "pen.ink.width=0.5"}),
              testing::ElementsAre(HasSubstr("dots, whose lifts alone take")));
}

/// The slope runs evenly from white at the left to black at the right, over 180 by 60 mm.
const std::string slope_config =
    "page = { size = [180, 60], margin = 0 }\nimage.tone = false\nwind.turbulence = 0\npen = [{ "
    "name = 'pale' }, { name = 'dark' }]\n";
const Sets on_the_slope{"image.file=" INKFIELD_ROOT "/tests/image/files/slope.png"};

TEST(ByImage, ParticlesStartAsOftenAsThePhotoIsDark) {
  for (const std::string layout : {"random", "even"}) {
    const Particles particles = first_particles(
        fmt::format("{}[[family]]\nname = 'a'\ncount = 4000\nmass = {{ by = 'image', curve = [[0, "
                    "0], [1, 10]] }}\nspawn = {{ shape = 'image', layout = '{}' }}",
                    slope_config, layout),
        on_the_slope);
    EXPECT_NEAR(static_cast<double>(
                    std::ranges::count_if(particles.position, [](Point p) { return p.x < 0; })),
                1000, 90)
        << layout;
    for (std::size_t i = 0; i < particles.count(); ++i)
      ASSERT_NEAR(particles.mass[i], (particles.position[i].x + 90) / 18, 0.06);
  }
}

TEST(ByImage, ATrailChangesPenAsItMoves) {
  const Drawing drawing =
      draw_picture(
          recipe_of(slope_config +
                        "[[family]]\nname = 'a'\nparticles = [{ x = -89, y = 0, vx = 0.5 "
                        "}]\npen = { by = 'image', curve = [[0, 'pale'], [0.25, 'dark']] }",
                    on_the_slope))
          .drawing;
  EXPECT_NEAR(drawing.layers[0].strokes.at(0).back().x, 45, 1);
  EXPECT_NEAR(length(drawing.layers[1].strokes.at(0)), 135, 1);
}

TEST(ByImage, NeedsAnImageThatStaysInPlace) {
  EXPECT_THAT(
      refusal_of("[wind]\n[[family]]\nname = 'a'\nspawn.shape = 'image'"),
      HasSubstr("test.toml:4:15: family.a.spawn.shape is \"image\", but there is no [image]"));
  EXPECT_THAT(refusal_of("[magnets]\npower = { by = 'image', curve = [[0, 0], [1, 1]] }"),
              HasSubstr("goes by the image, but there is no [image]"));
  EXPECT_THAT(refusal_of("image.file = 'sample:face'\npaths.fit = true",
                         {"family.lines.spawn.shape=image"}),
              HasSubstr("paths.fit would move"));
}

}  // namespace

}  // namespace inkfield
