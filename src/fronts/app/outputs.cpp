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
    throw RunError(fmt::format("cannot create the folder output: {}", error.message()),
                   Remedy::other_file);
  return fmt::format("output/{}", name);
}

std::vector<std::string> pen_paths(std::vector<std::string> paths, const Drawing& drawing,
                                   std::size_t layer) {
  for (std::string& path : paths) path = pen_file(path, layer, drawing.layers[layer].pen.name);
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

Paths guarded_inputs(const Outputs& outputs) {
  return outputs.request.may_replace_source ? Paths{} : outputs.inputs;
}

struct EncodedFile {
  std::size_t index;  // among the request's paths
  std::string path;
  std::string bytes;
};

void encode_into(std::vector<EncodedFile>& files, const std::vector<std::string>& paths,
                 const Drawing& drawing, const FileOptions& file) {
  for (std::size_t i = 0; i < paths.size(); ++i)
    files.push_back({i, paths[i], format_of(paths[i]).encode(drawing, file)});
}

}  // namespace

void check_dpi(double dpi) {
  if (!(dpi >= 1 && dpi <= 10'000)) throw InputError("the dpi must be from 1 to 10000");
}

Outputs check_outputs(OutputRequest request, std::string_view default_name, const Drawing& blank,
                      Paths inputs) {
  check_dpi(request.dpi);
  const bool is_default = request.paths.empty();
  if (is_default) request.paths = {default_path(default_name)};
  Outputs outputs{request, std::move(inputs), is_default};
  for (const std::string& path : request.paths) outputs.sets.push_back({path, request.split_pens});
  if (request.split_pens) {
    // Only a pen with ink is written, so which files would replace an input shows only later.
    for (const std::string& path : request.paths) (void)format_of(path);
    for (std::size_t i = 0; i < blank.layers.size(); ++i)
      check_paths(pen_paths(request.paths, blank, i), blank.page, request.dpi, {});
  } else {
    check_paths(request.paths, blank.page, request.dpi, guarded_inputs(outputs));
  }
  return outputs;
}

void write_output(const Outputs& outputs, std::size_t index, const std::string& path,
                  std::string_view bytes, WrittenFiles& written) {
  // Nobody named NAME-1.svg, and a seed's picture may have that name.
  const FileSet& set = outputs.sets[index];
  if (outputs.is_default || (set.has_sheets && path != set.path && !is_written_for(set, path)))
    keep_earlier_file(path, bytes, written);
  own_up_to(outputs.sets[index], path, bytes);
  write_file(path, bytes);
  written.paths.push_back(path);
}

void add_outputs(const Outputs& outputs, const Drawing& drawing, FileOptions file,
                 const Progress& progress, WrittenFiles& written) {
  const OutputRequest& request = outputs.request;
  file.dpi = request.dpi;
  file.progress = progress;
  // All are encoded first, so that a pen that fails leaves no new layer beside the earlier ones.
  std::vector<EncodedFile> files;
  if (!request.split_pens) encode_into(files, request.paths, drawing, file);
  for (std::size_t i = 0; request.split_pens && i < drawing.layers.size(); ++i) {
    Layer layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    layer.label = label_of(drawing, i);
    const std::vector<std::string> own = pen_paths(request.paths, drawing, i);
    check_paths(own, drawing.page, request.dpi, guarded_inputs(outputs));
    encode_into(files, own, {drawing.page, {std::move(layer)}}, file);
  }
  progress.check();
  for (const auto& [index, path, bytes] : files) write_output(outputs, index, path, bytes, written);
}

WrittenFiles write_outputs(const Outputs& outputs, const Drawing& drawing, FileOptions file,
                           const Progress& progress) {
  WrittenFiles written;
  add_outputs(outputs, drawing, std::move(file), progress, written);
  for (const FileSet& set : outputs.sets) set_stale_files_aside(set, outputs.inputs, written);
  return written;
}

}  // namespace inkfield
