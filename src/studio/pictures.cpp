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

Rendering draft_of(Source& source, DraftSettings settings, const Progress& progress) {
  return source.recipe ? draw_draft(*source.recipe, settings, progress)
                       : Rendering{std::move(source.svg.drawing), {}};
}

PageJson handles_in(const Source& source, const Rendering& rendering, const Progress& progress) {
  return source.recipe ? handles_of(*source.recipe, rendering.frames, progress) : PageJson::array();
}

}  // namespace

Turns::Turn::Turn(Turns& turns, std::string part) : turns_(&turns), part_(std::move(part)) {
  const std::scoped_lock lock(turns.mutex_);
  if (const Turn* const older = std::exchange(turns.running_[part_], this))
    older->progress.cancel();
}

Turns::Turn::~Turn() {
  const std::scoped_lock lock(turns_->mutex_);
  std::erase_if(turns_->running_, [this](const auto& entry) { return entry.second == this; });
}

void Turns::cancel(std::string_view start) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [part, turn] : running_) {
    if (part.starts_with(start)) turn->progress.cancel();
  }
}

std::string draft_packet(const SourceRequest& request, const PageJson& wish,
                         const Progress& progress) {
  Source source = load_source(request, progress);
  const DraftSettings settings{std::clamp(wish.value("coarseness", 1.0), 1.0, 8.0),
                               std::clamp(wish.value("growth", 1.0), 0.001, 1.0)};
  const Rendering draft = draft_of(source, settings, progress);
  return packet_of(draft.drawing, {{"handles", handles_in(source, draft, progress)}},
                   draft_tolerance_mm);
}

std::string thumbnail_of(const SourceRequest& request, const Progress& progress) {
  Source source = load_source(request, progress);
  const Drawing drawing = draft_of(source, {.coarseness = 2}, progress).drawing;
  const double side_inches = std::max(drawing.page.size.x, drawing.page.size.y) / 25.4;
  return encode_png(drawing, {{}, {}, {}, thumbnail_pixels / side_inches, progress});
}

struct ExactPictures::Picture {
  std::string key;
  Source source;
  std::string stamp;
  Rendering rendering{};
  PageJson header{};
};

std::shared_ptr<const ExactPictures::Picture> ExactPictures::picture_of(
    const SourceRequest& request, const Progress& progress) {
  const std::string key = request.path.string() + "\n" + request.text.value_or("");
  {
    const std::scoped_lock lock(mutex_);
    if (last_ && last_->key == key && last_->stamp == stamp_of(last_->source.files)) return last_;
  }
  const auto picture = std::make_shared<Picture>(Picture{key, load_source(request, progress), {}});
  Source& source = picture->source;
  picture->stamp = stamp_of(source.files);
  const Rendering& rendering = picture->rendering = draw(source, progress);
  source.file.fingerprint = rendering.fingerprint;
  std::vector<std::string> warnings = source.warnings;
  warnings.insert(warnings.end(), rendering.warnings.begin(), rendering.warnings.end());
  picture->header = {
      {"report", PageJson::parse(to_json(measure(rendering, source.seed, progress), {}))},
      {"warnings", warnings},
      {"stem", source.stem},
      {"handles", handles_in(source, rendering, progress)}};
  release_free_memory();
  const std::scoped_lock lock(mutex_);
  return last_ = picture;
}

std::string ExactPictures::packet(const SourceRequest& request, const std::string& view,
                                  const Progress& progress) {
  const View& shown = view_named(view);
  const auto picture = picture_of(request, progress);
  const std::optional<Recipe>& recipe = picture->source.recipe;
  if (shown.needs_recipe && !recipe) throw InputError("that view needs a config, not an SVG");
  const Rendering& rendering = picture->rendering;
  if (shown.paint == nullptr || !recipe)
    return packet_of(shown.draw(recipe ? &*recipe : nullptr, rendering, progress), picture->header);
  const FileOptions options{{}, {}, {}, 100, progress};
  check_png_size(rendering.drawing.page, options);
  return packet_of({rendering.drawing.page, {}}, picture->header, 0,
                   encode_image(shown.paint(*recipe, rendering, options.dpi, progress), options));
}

std::string ExactPictures::file(const SourceRequest& request, const std::string& name, double dpi,
                                const Progress& progress) {
  check_dpi(dpi);
  const Format& format = format_of(name);
  const auto picture = picture_of(request, progress);
  FileOptions options = picture->source.file;
  options.dpi = dpi;
  options.progress = progress;
  if (format.check != nullptr) format.check(picture->rendering.drawing.page, options);
  return format.encode(picture->rendering.drawing, options);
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
