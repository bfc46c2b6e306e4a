#include "app/outputs.h"

#include <fmt/format.h>
#include <utility>
#include "core/error.h"
#include "core/files.h"

namespace inkfield {
namespace {

std::string default_path(std::string_view name) {
  std::error_code error;
  std::filesystem::create_directory("output", error);
  if (error)
    throw RunError(
        fmt::format("cannot create the folder output: {}; name a file with -o", error.message()));
  return fmt::format("output/{}", name);
}

std::vector<std::string> pen_paths(std::vector<std::string> paths, const Drawing& drawing,
                                   std::size_t layer) {
  constexpr std::size_t longest_name = 40;
  const std::string name = file_safe_letters(drawing.layers[layer].pen.name, longest_name);
  for (std::string& text : paths) {
    std::filesystem::path path = text;
    text = path.replace_filename(fmt::format("{}-{}-{}{}", path.stem().string(), layer + 1, name,
                                             path.extension().string()));
  }
  return paths;
}

void check_paths(const std::vector<std::string>& paths, const Page& page, double dpi,
                 const Paths& inputs) {
  for (const std::string& path : paths) {
    check_writable(path);
    if (const auto check_page = format_of(path).check) check_page(page, {{}, {}, {}, dpi});
    check_not_an_input(path, inputs);
  }
}

void write_paths(const std::vector<std::string>& paths, const Drawing& drawing,
                 const FileOptions& file) {
  for (const std::string& path : paths) {
    const std::string bytes = format_of(path).encode(drawing, file);
    file.progress.check();
    write_file(path, bytes);
  }
}

}  // namespace

void check_dpi(double dpi) {
  if (!(dpi >= 1 && dpi <= 10'000)) throw InputError("--dpi must be from 1 to 10000");
}

Outputs check_outputs(OutputRequest request, std::string_view default_name, const Drawing& blank,
                      Paths inputs) {
  check_dpi(request.dpi);
  if (request.may_replace_source) inputs.clear();
  if (request.paths.empty()) request.paths = {default_path(default_name)};
  if (request.split_pens) {
    // Only a pen with ink is written, so which files would replace an input shows only later.
    for (const std::string& path : request.paths) (void)format_of(path);
    for (std::size_t i = 0; i < blank.layers.size(); ++i)
      check_paths(pen_paths(request.paths, blank, i), blank.page, request.dpi, {});
  } else {
    check_paths(request.paths, blank.page, request.dpi, inputs);
  }
  return {std::move(request), std::move(inputs)};
}

std::vector<std::string> write_outputs(const Outputs& outputs, const Drawing& drawing,
                                       FileOptions file, const Progress& progress) {
  const OutputRequest& request = outputs.request;
  file.dpi = request.dpi;
  file.progress = progress;
  if (!request.split_pens) {
    write_paths(request.paths, drawing, file);
    return request.paths;
  }
  std::vector<std::string> written;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    Layer layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    layer.label = label_of(drawing, i);
    const std::vector<std::string> own = pen_paths(request.paths, drawing, i);
    check_paths(own, drawing.page, request.dpi, outputs.inputs);
    write_paths(own, {drawing.page, {std::move(layer)}}, file);
    written.insert(written.end(), own.begin(), own.end());
  }
  return written;
}

}  // namespace inkfield
