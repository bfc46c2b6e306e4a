#include "studio/pictures.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <utility>
#endif

#include "app/outputs.h"
#include "core/text.h"
#include "formats/png.h"
#include "paths/passes.h"
#include "recipe/scenes.h"
#include "render/draft.h"
#include "render/owner.h"
#include "render/views/views.h"
#include "report/json.h"
#include "studio/handles.h"
#include "studio/packet.h"

namespace inkfield {
namespace {

constexpr double draft_tolerance_mm = 0.08;
constexpr double thumbnail_pixels = 360;

/// Each of the server's threads would otherwise hold on to the most memory that it ever used.
void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

Picture draft_of(Source& source, DraftSettings settings, const Progress& progress) {
  return source.recipe ? draw_draft(*source.recipe, settings, progress, source.cache)
                       : Picture{std::move(source.svg.drawing)};
}

PageJson handles_in(const Source& source, const Picture& picture, const Progress& progress) {
  return source.recipe ? handles_of(*source.recipe, source.notes, picture.transforms, progress)
                       : PageJson::array();
}

}  // namespace

std::string draft_packet(const SourceRequest& request, const PageJson& wish,
                         const Progress& progress) {
  Source source = load_source(request, progress);
  const DraftSettings settings{std::clamp(wish.value("coarseness", 1.0), 1.0, 8.0),
                               std::clamp(wish.value("growth", 1.0), 0.001, 1.0)};
  const Picture draft = draft_of(source, settings, progress);
  return packet_of(draft.drawing, {{"handles", handles_in(source, draft, progress)}},
                   draft_tolerance_mm);
}

std::string thumbnail_of(const SourceRequest& request, bool is_large, const Progress& progress) {
  Source source = load_source(request, progress);
  source.cache = {};  // a gallery's thumbnails would crowd out the picture in hand
  const Drawing drawing = draft_of(source, {.coarseness = is_large ? 1.0 : 2.0}, progress).drawing;
  const double side_inches = std::max(drawing.page.size.x, drawing.page.size.y) / 25.4;
  return encode_png(drawing,
                    {{}, {}, {}, (is_large ? 2 : 1) * thumbnail_pixels / side_inches, progress});
}

std::string uncut_photo_of(const SourceRequest& request, std::size_t index,
                           const Progress& progress) {
  Paths files;
  ConfigRequest config{
      .path = request.path, .text = request.text, .cache = request.cache, .keeps_hidden = true};
  for (const char* const key : {"image.keep", "image.drop"})
    config.edits.push_back({prefix_at(index) + key, {Value::List{}}});
  const Photo photo = load_recipe(config, files, progress)
                          .recipe.scenes.at(index)
                          .image.value_or(ImageSettings{})
                          .pixels.value_or(Photo{});
  Image image{photo.width, photo.height, {}};
  image.pixels.resize(photo.width * photo.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const auto sample = [&](std::size_t c) -> std::uint32_t {
      return (*photo.samples)[i * photo.channels + c % photo.channels];
    };
    image.pixels[i] = sample(0) << 16U | sample(1) << 8U | sample(2);
  }
  return encode_image(image, {{}, {}, {}, 100, progress});
}

std::string exact_packet(const SourceRequest& request, const std::string& view,
                         const Progress& progress) {
  const View shown = view_named(view);
  Source source = load_source(request, progress);
  const std::optional<Recipe>& recipe = source.recipe;
  if (shown.needs_recipe && !recipe) throw InputError("that view needs a config, not an SVG");
  const Rendering rendering = draw(source, progress);
  std::ranges::copy(rendering.warnings, std::back_inserter(source.warnings));
  const PageJson header{{"warnings", source.warnings},
                        {"stem", source.stem},

                        {"handles", handles_in(source, rendering, progress)}};
  release_free_memory();
  if (shown.paint == nullptr || !recipe)
    return packet_of(shown.draw(recipe ? &*recipe : nullptr, rendering, progress), header);
  const FileOptions options{{}, {}, {}, 100, progress};
  check_png_size(rendering.drawing.page, options);
  return packet_of({rendering.drawing.page, {}}, header, 0,
                   encode_image(shown.paint(*recipe, rendering, options.dpi, progress), options));
}

std::string figures_of(const SourceRequest& request, const Progress& progress) {
  Source source = load_source(request, progress);
  return to_json(measure(draw(source, progress), source.seed, progress, source.cache), {});
}

std::string exact_file(const SourceRequest& request, const std::string& name, double dpi,
                       const Progress& progress) {
  check_dpi(dpi);
  const Format format = format_of(name);
  Source source = load_source(request, progress);
  FileOptions options = source.file;
  options.dpi = dpi;
  options.progress = progress;
  if (format.check != nullptr) format.check(source.blank.page, options);
  const Rendering rendering = draw(source, progress);
  options.fingerprint = rendering.fingerprint;
  return format.encode(rendering.drawing, options);
}

PageJson file_warnings(const SourceRequest& request, const std::string& name,
                       const Progress& progress) {
  Source source = load_source(request, progress);
  std::vector<std::string> warnings;
  warn_about_files({name}, draw(source, progress).drawing, source.file, warnings);
  return warnings;
}

std::string over_limit_packet(const SourceRequest& request, const Progress& progress) {
  Source source = load_source(request, progress);
  PathSettings& passes = source.recipe ? source.recipe->paths : source.svg.keys.paths;
  const int max_coats = std::exchange(passes.max_coats, 0);
  passes.min_length = 0;
  passes.order = Order::none;
  passes.bridge = false;
  const Drawing whole = draw(source, progress).drawing;
  return packet_of(max_coats > 0 ? ink_over_limit(whole, max_coats, progress) : blank_like(whole),
                   PageJson::object());
}

PageJson owner_path(const SourceRequest& request, Point point, double reach_mm,
                    const Progress& progress) {
  const Source source = load_source(request, progress);
  const std::optional<Part> part =
      source.recipe ? owner_at(*source.recipe, point, reach_mm, progress, source.cache)
                    : std::nullopt;
  return part ? page_json(path_of(as_in_config(*part, source.notes))) : PageJson();
}

std::string stamp_of(const Paths& files) {
  std::string times;
  for (const std::filesystem::path& file : files) {
    std::error_code ignored;
    times += fmt::format("{} ", last_write_time(file, ignored).time_since_epoch().count());
  }
  return hash_of(times);
}

}  // namespace inkfield
