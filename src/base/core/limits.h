#pragma once

#include <cstddef>

// Sizes past which input is refused. docs/formats.md states them for users.
namespace inkfield::limits {

constexpr std::size_t config_bytes = std::size_t{32} << 20U;
constexpr std::size_t svg_bytes = std::size_t{2} << 30U;
constexpr int key_depth = 32;
constexpr std::size_t toml_depth = 256;  // toml++'s own limit
constexpr std::size_t extends_depth = 16;
constexpr int families = 100;
constexpr int pens = 100;
constexpr int magnets = 10'000;
constexpr int obstacles = 1'000;
constexpr int particles = 2'000'000;
constexpr int steps = 100'000'000;
constexpr double particle_steps = 2e10;
constexpr double gravity_pairs = 1e13;
constexpr std::size_t points = 50'000'000;
constexpr double ink_mm = 1e8;
constexpr std::size_t upload_bytes = std::size_t{64} << 20U;  // to the studio
constexpr int svg_depth = 256;
constexpr std::size_t svg_elements = 10'000'000;
constexpr std::size_t svg_copies = 1'000'000;  // elements in markers, clips and masks, at each use
constexpr std::size_t svg_hatch_lines = 10'000'000;
constexpr std::size_t svg_entities = 1'000;
constexpr std::size_t svg_entity_bytes = std::size_t{64} << 20U;  // that they add
constexpr std::size_t journal_bytes = std::size_t{4} << 30U;      // room for the most points
constexpr std::size_t journal_spans = 10'000;
constexpr int batch_drawings = 100'000;
constexpr int batch_variants = 1'000;
constexpr std::size_t data_rows = 5'000;
constexpr std::size_t tiles = 1'000;
constexpr double film_seconds = 3'600;
constexpr std::size_t photo_bytes = std::size_t{512} << 20U;
constexpr std::size_t photo_pixels = 200'000'000;
constexpr double embedded_pixels = 4e6;    // in colour, they take half of `config_bytes`
constexpr double toned_nib_squares = 3e7;  // a photo's area over the square of a pen's width
constexpr std::size_t toning_pens = 16;

constexpr std::size_t formula_bytes = 4'000;
constexpr int formula_depth = 64;
constexpr std::size_t params = 200;

constexpr std::size_t scenes = 32;
constexpr std::size_t shapes = 200;
constexpr std::size_t shape_vertices = 200'000;
constexpr std::size_t text_characters = 2'000;
constexpr std::size_t font_bytes = std::size_t{256} << 20U;
constexpr std::size_t logo_bytes = std::size_t{64} << 20U;
constexpr std::size_t outline_pieces = 4'000'000;  // once edges are cut where they cross
constexpr double shape_mm = 20'000;                // from the canvas's centre

constexpr std::size_t solids = 200;
constexpr std::size_t model_bytes = std::size_t{512} << 20U;
constexpr std::size_t model_triangles = 5'000'000;
constexpr std::size_t embedded_triangles = 400'000;
constexpr std::size_t face_corners = 2'000;
constexpr std::size_t scene_triangles = 8'000'000;
constexpr std::size_t map_bytes = std::size_t{1} << 30U;
constexpr std::size_t map_heights = 200'000'000;
constexpr double ground_heights = 1e6;
constexpr std::size_t embedded_bytes = std::size_t{24} << 20U;  // of models and maps, in one recipe
constexpr int contour_levels = 2'000;
constexpr std::size_t route_bytes = std::size_t{128} << 20U;
constexpr double space_steps = 2e7;  // particle-steps in a field of three formulas

constexpr double page_mm = 5'000;
constexpr int png_side = 32'767;  // Cairo's own limit
constexpr double png_pixels = 4e8;

}  // namespace inkfield::limits
