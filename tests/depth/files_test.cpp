// Models, height maps and routes, as people bring them.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <png.h>
#include <tiffio.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "core/packing.h"
#include "depth/files/map_file.h"
#include "depth/files/model_file.h"
#include "depth/model.h"
#include "recipe/load.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string little_endian(std::uint32_t word) {
  return {static_cast<char>(word), static_cast<char>(word >> 8U), static_cast<char>(word >> 16U),
          static_cast<char>(word >> 24U)};
}

std::string binary_stl(const Mesh& mesh) {
  std::string bytes = fmt::format("{:80}", "solid, as some programs start this form too") +
                      little_endian(static_cast<std::uint32_t>(mesh.faces.size()));
  for (const Face& face : mesh.faces) {
    bytes.append(12, '\0');
    for (const std::uint32_t i : face) {
      for (const double own : {mesh.vertices[i].x, mesh.vertices[i].y, mesh.vertices[i].z})
        bytes += little_endian(std::bit_cast<std::uint32_t>(static_cast<float>(own)));
    }
    bytes.append(2, '\0');
  }
  return bytes;
}

std::string text_stl(const Mesh& mesh) {
  std::string text = "solid my part\r\n";
  for (const Face& face : mesh.faces) {
    text += " facet normal 0 0 0\r\n  outer loop\r\n";
    for (const std::uint32_t i : face)
      text += fmt::format("\tvertex {:+e} {:e} {:e}\r\n", mesh.vertices[i].x, mesh.vertices[i].y,
                          mesh.vertices[i].z);
    text += "  endloop\r\n endfacet\r\n";
  }
  return text + "endsolid my part";
}

std::string obj_text(const Mesh& mesh) {
  std::string text = "# a model\nmtllib gone.mtl\nv 900 900 900\n";
  for (const Point3 p : mesh.vertices) text += fmt::format("v {} {} {}\nvn 0 0 1\n", p.x, p.y, p.z);
  for (const auto& [a, b, c] : mesh.faces)
    text += fmt::format("f {}//1 {}/1/1 \\\n {}\n", a + 2, b + 2,
                        std::int64_t{c} - std::ssize(mesh.vertices));
  return text;
}

/// Arms of 40, 20 and 10 along x, y and z.
Mesh three_arms() {
  Mesh mesh;
  for (const Point3 size : {Point3{40, 2, 2}, Point3{2, 20, 2}, Point3{2, 2, 10}}) {
    Mesh arm = box_mesh(size);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Point3 p : arm.vertices) mesh.add(p + size * 0.5);
    for (const auto& [a, b, c] : arm.faces) mesh.faces.push_back({first + a, first + b, first + c});
  }
  return mesh;
}

Recipe loaded_in(const Sandbox& box, const std::string& config, const Sets& sets = {}) {
  box.write("a.toml", "version = 2\npage = { size = [100, 100], margin = 0 }\n" + config);
  Paths files;
  return load_recipe({.path = box.path("a.toml"), .edits = edits_of(sets)}, files).recipe;
}

std::string model_config(const std::string& file) {
  return "[[solid]]\nsize = 80\nup = 'z'\nmesh = '" + file + "'\n";
}

TEST(Packing, GivesBackAnyNumbers) {
  std::vector<std::int64_t> numbers;
  for (const std::int64_t number : {0L, -1L, 63L, 64L, -65L, 1L << 48, -(1L << 48)}) {
    numbers.push_back(number);
    EXPECT_EQ(unpacked(packed(numbers)), numbers);
  }
  EXPECT_EQ(packed(std::vector<std::int64_t>{0, -1, 1}), "AAEC");
}

TEST(Models, InAnyFormAndWithFlippedFacesGiveOnePicture) {
  const Sandbox box;
  Mesh ring = torus_mesh(300, 100, 3);
  for (Point3& p : ring.vertices) p = {std::round(p.x), std::round(p.y), std::round(p.z)};
  ring.faces.erase(ring.faces.begin() + 200, ring.faces.begin() + 220);  // a hole
  box.write("binary.stl", binary_stl(ring));
  box.write("text.STL", text_stl(ring));
  std::ranges::reverse(ring.faces);
  for (std::size_t i = 0; i < ring.faces.size(); i += 3)
    std::swap(ring.faces[i][0], ring.faces[i][1]);
  box.write("flipped.obj", obj_text(ring));
  const Picture first = draw_picture(loaded_in(box, model_config("binary.stl")));
  EXPECT_GT(ink_length(first.drawing), 1000);
  for (const char* const file : {"text.STL", "flipped.obj"})
    EXPECT_EQ(draw_picture(loaded_in(box, model_config(file))).fingerprint, first.fingerprint)
        << file;
}

TEST(Models, AreNeverMirrored) {
  const Sandbox box;
  box.write("a.stl", binary_stl(three_arms()));
  box.write("a.obj", obj_text(three_arms()));
  // From above an STL, and from the front an OBJ, x runs to the right and y up the page.
  for (const auto& [file, elevation] : {std::pair{"a.stl", 90}, {"a.obj", 0}}) {
    const auto strokes =
        draw_picture(
            loaded_in(
                box,
                fmt::format(
                    "camera.elevation = {}\nsolid = [{{ mesh = '{}', size = 80, lines = 'none' }}]",
                    elevation, file)))
            .drawing.layers[0]
            .strokes;
    for (const Point corner : {Point{10, 70}, {90, 70}, {10, 30}})
      EXPECT_LT(distance_to(corner, strokes), 0.1) << file << corner;
    EXPECT_GT(distance_to({90, 30}, strokes), 30) << file;
  }
}

TEST(Models, AConcaveFaceKeepsItsShape) {
  const Sandbox box;
  box.write("a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6");
  const Mesh mesh = read_model(box.path("a.obj"), no_progress);
  double area = 0;
  for (const Face& face : mesh.faces) area += length(mesh.area_of(face)) / 2;
  EXPECT_EQ(area, 3);
}

TEST(Models, AMillionTrianglesAreThinnedAndKeepTheirForm) {
  const Mesh ball = sphere_mesh(1, 1e-9);
  Mesh two = ball;
  for (const Point3 p : ball.vertices) two.add(p * 0.5);
  const auto first = static_cast<std::uint32_t>(ball.vertices.size());
  for (const auto& [a, b, c] : ball.faces) two.faces.push_back({first + a, first + b, first + c});
  ASSERT_GT(two.faces.size(), 1'000'000);
  const Mesh thinned = model_in(model_text(two, no_progress), UpAxis::z);
  EXPECT_LE(thinned.faces.size(), limits::embedded_triangles);
  EXPECT_GT(thinned.faces.size(), limits::embedded_triangles / 3);
  for (const Point3 p : thinned.vertices)
    ASSERT_NEAR(length(p), length(p) > 0.4 ? 0.5 : 0.25, 1e-4);
}

/// 41 by 21 heights, with a peak of 900 in column 30 of row 5, and a hole.
double made_height(int x, int y) {
  return x < 6 && y > 14
             ? -9999
             : 100 + std::max(0, 800 - 100 * std::max(std::abs(x - 30), std::abs(y - 5)));
}

std::string made_asc(const std::string& place) {
  std::string text = "NCOLS 41\nNROWS 21\n" + place + "\nNODATA_value -9999\n";
  for (int i = 0; i < 41 * 21; ++i)
    text += fmt::format("{}{}", made_height(i % 41, i / 41), i % 41 == 40 ? "\n" : " ");
  return text;
}

struct MadeTiff {
  bool is_float = false;
  bool is_tiled = false;
  std::uint16_t code = 4326;
  Point corner{7, 60.021};
  double cell = 0.001;
};

void write_geotiff(const std::filesystem::path& path, const MadeTiff& made) {
  TIFF* const file = TIFFOpen(path.c_str(), made.is_tiled ? "wb" : "wl");
  std::string name = "geo";
  const std::array<TIFFFieldInfo, 4> fields{
      {{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
       {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name.data()},
       {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()}}};
  TIFFMergeFieldInfo(file, fields.data(), fields.size());
  for (const auto& [tag, value] : std::initializer_list<std::pair<std::uint32_t, int>>{
           {TIFFTAG_IMAGEWIDTH, 41},
           {TIFFTAG_IMAGELENGTH, 21},
           {TIFFTAG_BITSPERSAMPLE, made.is_float ? 32 : 16},
           {TIFFTAG_SAMPLEFORMAT, made.is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT},
           {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
           {TIFFTAG_COMPRESSION, COMPRESSION_LZW}})
    TIFFSetField(file, tag, value);
  const bool in_degrees = made.code == 4326;
  const auto word = [](int value) { return static_cast<std::uint16_t>(value); };
  const std::array<std::uint16_t, 12> keys{
      1, 1, 0,        2, 1024, 0, 1, word(in_degrees ? 2 : 1), word(in_degrees ? 2048 : 3072),
      0, 1, made.code};
  TIFFSetField(file, 33550, 3, std::array{made.cell, made.cell, 0.0}.data());
  TIFFSetField(file, 33922, 6, std::array{0.0, 0.0, 0.0, made.corner.x, made.corner.y, 0.0}.data());
  TIFFSetField(file, 34735, 12, keys.data());
  TIFFSetField(file, 42113, "-9999");
  const int width = made.is_tiled ? 16 : 41;
  const int height = made.is_tiled ? 16 : 1;
  if (made.is_tiled) {
    TIFFSetField(file, TIFFTAG_TILEWIDTH, 16);
    TIFFSetField(file, TIFFTAG_TILELENGTH, 16);
  }
  for (int top = 0; top < 21; top += height) {
    for (int left = 0; left < 41; left += width) {
      std::vector<float> floats;
      std::vector<std::int16_t> wholes;
      wholes.reserve(256);
      for (int i = 0; i < width * height; ++i)
        wholes.push_back(static_cast<std::int16_t>(
            floats.emplace_back(made_height(left + i % width, top + i / width))));
      void* const block = made.is_float ? static_cast<void*>(floats.data()) : wholes.data();
      const auto y = static_cast<std::uint32_t>(top);
      EXPECT_GT(made.is_tiled
                    ? TIFFWriteTile(file, block, static_cast<std::uint32_t>(left), y, 0, 0)
                    : TIFFWriteScanline(file, block, y, 0),
                0);
    }
  }
  TIFFClose(file);
}

void expect_made_heights(const HeightMap& map) {
  ASSERT_EQ(map.heights.size(), 41 * 21);
  for (int i = 0; const float height : map.heights) {
    ASSERT_EQ(std::isnan(height) ? -9999 : height, made_height(i % 41, i / 41)) << i;
    ++i;
  }
}

TEST(HeightMaps, OfEachKindGiveTheirHeightsAndHoles) {
  const Sandbox box;
  box.write("a.asc", made_asc("xllcorner 7\nyllcorner 60\ncellsize 0.001"));
  write_geotiff(box.path("whole.tif"), {});
  write_geotiff(box.path("float.tif"), {.is_float = true, .is_tiled = true});
  for (const char* const name : {"a.asc", "whole.tif", "float.tif"}) {
    const HeightMap map = read_map(box.path(name), no_progress).map;
    expect_made_heights(map);
    // At 60 degrees north, a degree is 55.80 km wide and 111.41 km deep.
    EXPECT_NEAR(map.aspect, 2 * 55.80 / 111.41, 1e-3) << name;
  }

  std::vector<std::uint16_t> samples;
  for (int i = 0; i < 41 * 21; ++i) {
    const double height = made_height(i % 41, i / 41);
    samples.insert(samples.end(), {static_cast<std::uint16_t>(std::max(height, 0.0)),
                                   static_cast<std::uint16_t>(height < 0 ? 0 : 65535)});
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = 41;
  image.height = 21;
  image.format = PNG_FORMAT_LINEAR_Y_ALPHA;
  ASSERT_NE(
      png_image_write_to_file(&image, box.path("a.png").c_str(), 0, samples.data(), 0, nullptr), 0);
  expect_made_heights(read_map(box.path("a.png"), no_progress).map);

  box.write("S60W008.hgt", std::string("\x01\x02\xff\xfe\x80\x00\x00\x07", 8));
  const MapFile tile = read_map(box.path("S60W008.hgt"), no_progress);
  EXPECT_THAT(tile.map.heights, testing::ElementsAre(258, -2, testing::IsNan(), 7));
  EXPECT_EQ(tile.place.first, (Point{-8, -59}));
}

std::string gpx_through(const Polyline& positions) {
  std::string points;
  for (const Point p : positions)
    points += fmt::format(R"(<trkpt lat="{}" lon="{}"><time>2024-05-17T06:30:00Z</time></trkpt>)",
                          p.y, p.x);
  return R"(<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><name>From Anna's door</name><trkseg>)" +
         points + "</trkseg></trk></gpx>";
}

const std::string map_from_above =
    "camera.elevation = 90\n[terrain]\nlines = 'contours'\ninterval = 250\nfile = 'a.tif'\n";

TEST(HeightMaps, HaveContoursInTheirOwnUnitAndNoneInAHole) {
  const Sandbox box;
  write_geotiff(box.path("a.tif"), {.code = 32632, .corner = {4e5, 5e6}, .cell = 10});
  // Crossings are 2.5 mm apart, and 750 lies one and a half of them from the peak.
  const auto strokes = draw_picture(loaded_in(box, map_from_above)).drawing.layers[0].strokes;
  ASSERT_EQ(strokes.size(), 3);
  EXPECT_LT(distance(bounds(strokes[2]).center(), {75, 37.5}), 0.02);
  EXPECT_LT(distance_to({78.75, 37.5}, strokes), 0.02);
  const auto ridges =
      draw_picture(
          loaded_in(box, "camera.elevation = 90\nterrain = { file = 'a.tif', lines = 'ridges' }"))
          .drawing.layers[0]
          .strokes;
  EXPECT_GT(distance_to({2, 73}, ridges), 10);
  EXPECT_LT(distance_to({20, 73}, ridges), 1);
}

TEST(Routes, LieInTheirTruePlace) {
  const Sandbox box;
  // The second and third are the CN Tower, at 630,084 E 4,833,439 N in zone 17, and as a web map
  // has it.
  const Point tower{-79.387139, 43.642567};
  for (const auto& [made, peak] :
       {std::pair{MadeTiff{}, Point{7.0305, 60.0155}},
        {{.code = 32617, .corner = {630'084 - 3050, 4'833'439 + 550}, .cell = 100}, tower},
        {{.code = 3857, .corner = {-8'837'336 - 3050, 5'410'293 + 550}, .cell = 100}, tower}}) {
    write_geotiff(box.path("a.tif"), made);
    box.write("a.gpx", gpx_through({peak - Point{0.01, 0.005}, peak}));
    for (const char* const crop : {"whole", "[0.5, 0, 0.5, 0.6]"}) {
      const Drawing drawing =
          draw_picture(loaded_in(box, map_from_above + "route = 'a.gpx'\nclearance = 0",
                                 {fmt::format("terrain.crop={}", crop)}))
              .drawing;
      ASSERT_EQ(drawing.layers.at(1).pen.name, "route");
      const Point top = bounds(drawing.layers[0].strokes.back()).center();
      EXPECT_LT(distance(drawing.layers[1].strokes.back().back(), top), 0.1) << made.code << crop;
    }
  }
}

TEST(Routes, AsAShapeAreDrawnOnceAndUnstretchedWithTrailsRoundThem) {
  const Sandbox box;
  box.write("a.gpx", gpx_through({{7, 60}, {7.02, 60}, {7.02, 60.005}}));
  const Drawing drawing = draw_picture(loaded_in(box, R"toml(
    shape = [{ name = "run", route = "a.gpx", width = 80, outline = "red" }]
    field.direction = 1
    family = [{ name = "a", outside = "run", clearance = 1 }])toml"))
                              .drawing;
  const std::vector<Polyline>& route = drawing.layers.at(1).strokes;
  ASSERT_EQ(route.size(), 1);
  EXPECT_LT(distance(route[0].front(), {10, 70}), 0.1);
  EXPECT_LT(distance(route[0].back(), {90, 30}), 0.1);
  EXPECT_NEAR(distance_to({50, 70}, drawing.layers[0].strokes), 1.6, 0.4);
}

TEST(DepthRecipes, NeedNoFileAndKeepNoNameTimeOrPosition) {
  const Sandbox box;
  write_geotiff(box.path("N60E007.tif"), {});
  box.write("anna.gpx", gpx_through({{7.012345, 60.005432}, {7.03, 60.01}, {7.5, 60.2}}));
  box.write("secret.stl", binary_stl(three_arms()));
  box.write("a.toml", R"toml(
    page.size = "a6"
    shape = [{ name = "run", route = "anna.gpx", width = 20, outline = "blue" }]
    terrain = { file = "N60E007.tif", route = "anna.gpx", relief = 10 }
    solid = [{ mesh = "secret.stl", size = 30, center = [0, 0, { min = 10, max = 20 }] }]
    magnets = {})toml");
  const auto fingerprint = [&](const std::string& source) {
    return nlohmann::json::parse(box.ok("inkfield stats --json " + source))["fingerprint"];
  };
  const auto first = fingerprint("a.toml");
  box.ok(
      "inkfield render a.toml -o a.svg; inkfield config a.toml --pin >pinned.toml; inkfield config "
      "a.svg >b.toml; rm *.tif *.gpx *.stl");
  EXPECT_EQ(fingerprint("b.toml"), first);
  EXPECT_EQ(fingerprint("pinned.toml"), first);
  const std::string svg = box.read("a.svg");
  for (const char* const secret :
       {"N60E007", "anna", "Anna", "secret", "2024-05", "7.012345", "60.005432"})
    EXPECT_THAT(svg, Not(HasSubstr(secret)));
}

TEST(DepthFiles, AreSourcesByThemselves) {
  const Sandbox box;
  box.write("bust.stl", binary_stl(sphere_mesh(1, 0.001)));
  write_geotiff(box.path("hills.tif"), {});
  box.write("run.gpx", gpx_through({{7, 60}, {7.02, 60}, {7.02, 60.005}}));
  for (const char* const name : {"bust.stl", "hills.tif", "run.gpx"}) {
    const Outcome outcome =
        box.run(fmt::format("inkfield stats --json {} --set page.size=a6", name));
    EXPECT_EQ(outcome.err, "") << name;
    EXPECT_GT(nlohmann::json::parse(outcome.out)["pen_down_mm"], 1000) << name;
  }
  EXPECT_THAT(box.ok("inkfield config hills.tif"), HasSubstr("[terrain]"));
}

TEST(DepthFiles, ThatAreCutOffTooLargeOrForeignAreNamedSo) {
  const Sandbox box;
  const std::string stl = binary_stl(three_arms());
  const std::string asc = made_asc("xllcorner 7\nyllcorner 60\ncellsize 0.001");
  const std::string gpx = gpx_through({{7, 60}, {7.02, 60}});
  write_geotiff(box.path("whole.tif"), {});
  for (const auto& [name, bytes, complaint] :
       std::initializer_list<std::tuple<std::string, std::string, std::string>>{
           {"a.stl", stl.substr(0, 600), "cut off or damaged (it has 10 of its 36 triangles)"},
           {"b.stl", text_stl(three_arms()).substr(0, 900), "cut off"},
           {"c.stl", stl.substr(0, 80) + little_endian(9'000'000) + stl,
            "over the limit of 5 million triangles"},
           {"d.stl", "<html>Not found</html>", "no STL model"},
           {"a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3", "line 3 names a vertex that is not there"},
           {"b.obj", "v 0 0 0\nv 1 0 0\n", "no faces"},
           {"a.ply", "ply", "export it as STL or OBJ"},
           {"a.asc", asc.substr(0, 900), "cut off"},
           {"b.asc", "ncols 90000\nnrows 90000\n1 2", "the limit is 200 million"},
           {"N46E007.hgt", "abcdefghij", "cut off"},
           {"a.hgt.zip", "PK", "unpack it"},
           {"a.gpx", gpx.substr(0, gpx.size() - 30), "cut off"},
           {"a.fit", "x", "export it as GPX"},
           {"a.tif", box.read("whole.tif").substr(0, 200), "cut off"}}) {
    box.write(name, bytes);
    const Outcome outcome = box.run("inkfield preview " + name);
    EXPECT_EQ(outcome.code, 2) << name;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(name), HasSubstr(complaint)));
  }
  box.write("far.gpx", gpx_through({{9, 50}, {9.1, 50}}));
  EXPECT_THAT(box.run("inkfield preview whole.tif --set terrain.route=far.gpx").err,
              HasSubstr("lies outside the map"));
  box.write("half.gpx", gpx_through({{7.01, 60.01}, {7.1, 60}}));
  EXPECT_THAT(box.run("inkfield stats whole.tif --set terrain.route=half.gpx").err,
              HasSubstr("runs off the map"));
  EXPECT_THAT(box.run("inkfield stats whole.tif --set terrain.interval=5000").err,
              HasSubstr("from 100 to"));
  box.write("whole.stl", stl);
  EXPECT_THAT(box.run("inkfield stats whole.stl --set solid.up=y").err,
              HasSubstr("as in solid[0].up"));
}

TEST(DepthKeys, ThatCannotWorkAreRefused) {
  for (const auto& [config, complaint] : std::initializer_list<std::pair<std::string, std::string>>{
           {"field.direction = 'z'", "goes by z"},
           {"terrain.height = 'z'", "only by x, y and"},
           {"solid = [{ distance = 'x - t' }]", "stands still"},
           {"solid = [{ sphere = 1, box = [1, 1, 1] }]", "cannot stand beside sphere"},
           {"field.drift = [1, 1, 1]\n[magnets]", "no other force"},
           {"solid = [{ triangles = 'AAEC' }]", "cut off or damaged"},
           {"terrain.heights = '9 9 1 0 1 AAEC'", "cut off or damaged"},
           {"image.file = 'sample:face'\n[terrain]", "a [[scene]] of its own"}})
    EXPECT_THAT(refusal_of(config), HasSubstr(complaint));
  EXPECT_EQ(recipe_of("scene = [{ name = 'a', hides = 1, solid = 7, magnets = {} }]")
                .scenes[1]
                .hiding.solid,
            7);
}

TEST(SweepOfEngravings, TheirToneIsWithinTwoHundredthsOfItsTarget) {
  const Sandbox box;
  for (const char* const name : {"still-life", "knot", "lattice"}) {
    for (int seed = 1; seed <= 2; ++seed) {
      const auto report = nlohmann::json::parse(
          box.ok(fmt::format("inkfield stats --json $ROOT/configs/{}.toml --seed {}", name, seed)));
      EXPECT_LE(report["tone_error"].get<double>(), 0.02) << name << seed;
    }
  }
}

}  // namespace

}  // namespace inkfield
