#include "studio/pictures.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/outputs.h"
#include "core/text.h"
#include "formats/png.h"
#include "recipe/scenes.h"
#include "render/draft.h"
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
  return source.recipe ? handles_of(*source.recipe, picture.transforms, progress)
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

std::string thumbnail_of(const SourceRequest& request, const Progress& progress) {
  Source source = load_source(request, progress);
  source.cache = {};  // a gallery's thumbnails would crowd out the picture in hand
  const Drawing drawing = draft_of(source, {.coarseness = 2}, progress).drawing;
  const double side_inches = std::max(drawing.page.size.x, drawing.page.size.y) / 25.4;
  return encode_png(drawing, {{}, {}, {}, thumbnail_pixels / side_inches, progress});
}

std::string uncut_photo_of(const SourceRequest& request, const Progress& progress) {
  Paths files;
  ConfigRequest config{.path = request.path, .text = request.text, .cache = request.cache};
  const std::vector<Scene> scenes = load_recipe(config, files, progress).recipe.scenes;
  const auto index = static_cast<std::size_t>(
      std::ranges::find_if(scenes,
                           [](const Scene& own) { return own.image && own.image->pixels; }) -
      scenes.begin());
  if (index == scenes.size()) throw InputError("this config has no photo");
  for (const char* const key : {"image.keep", "image.drop"})
    config.edits.push_back({prefix_at(index) + key, {Value::List{}}});
  const Photo photo = load_recipe(config, files, progress)
                          .recipe.scenes[index]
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
  const View& shown = view_named(view);
  Source source = load_source(request, progress);
  const std::optional<Recipe>& recipe = source.recipe;
  if (shown.needs_recipe && !recipe) throw InputError("that view needs a config, not an SVG");
  const Rendering rendering = draw(source, progress);
  std::ranges::copy(rendering.warnings, std::back_inserter(source.warnings));
  const PageJson header{
      {"report",
       PageJson::parse(to_json(measure(rendering, source.seed, progress, source.cache), {}))},
      {"warnings", source.warnings},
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

std::string exact_file(const SourceRequest& request, const std::string& name, double dpi,
                       const Progress& progress) {
  check_dpi(dpi);
  const Format& format = format_of(name);
  Source source = load_source(request, progress);
  FileOptions options = source.file;
  options.dpi = dpi;
  options.progress = progress;
  if (format.check != nullptr) format.check(source.blank.page, options);
  const Rendering rendering = draw(source, progress);
  options.fingerprint = rendering.fingerprint;
  return format.encode(rendering.drawing, options);
}

std::string stamp_of(const Paths& files) {
  std::string times;
  for (const std::filesystem::path& file : files) {
    std::error_code ignored;
    times += std::to_string(last_write_time(file, ignored).time_since_epoch().count()) + " ";
  }
  return hash_of(times);
}

}  // namespace inkfield
