#include "cli/output.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

#include "report/json.h"
#include "report/report.h"

namespace inkfield {

namespace fs = std::filesystem;

std::vector<std::string> output_paths(const Options& options, std::string_view stem,
                                      std::string_view ending) {
  if (!options.outputs.empty()) return options.outputs;
  std::error_code error;
  fs::create_directory("output", error);
  if (error)
    throw RunError(
        fmt::format("cannot create the folder output: {}; name a file with -o", error.message()));
  return {fmt::format("output/{}{}", stem, ending)};
}

void check_outputs(const Options& options, const std::vector<std::string>& paths, const Page& page,
                   const std::vector<fs::path>& inputs) {
  for (const std::string& path : paths) {
    check_writable(path);
    if (const auto check_page = format_of(path).check) check_page(page, {{}, {}, {}, options.dpi});
    check_not_an_input(path, inputs);
  }
}

void write_outputs(const std::vector<std::string>& paths, const Drawing& drawing,
                   const FileOptions& file) {
  for (const std::string& path : paths) write_file(path, format_of(path).encode(drawing, file));
}

std::vector<std::string> pen_paths(std::vector<std::string> paths, const Drawing& drawing,
                                   std::size_t layer) {
  constexpr std::size_t longest_name = 40;
  const std::string name = file_safe(drawing.layers[layer].pen.name, longest_name);
  for (std::string& text : paths) {
    fs::path path = text;
    text = path.replace_filename(fmt::format("{}-{}-{}{}", path.stem().string(), layer + 1, name,
                                             path.extension().string()));
  }
  return paths;
}

std::vector<std::string> write_each_pen(const Options& options,
                                        const std::vector<std::string>& paths,
                                        const Drawing& drawing, const FileOptions& file,
                                        const std::vector<fs::path>& inputs) {
  std::vector<std::string> written;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    Layer layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    layer.label = label_of(drawing, i);
    const std::vector<std::string> own = pen_paths(paths, drawing, i);
    check_outputs(options, own, drawing.page, inputs);
    write_outputs(own, {drawing.page, {std::move(layer)}}, file);
    written.insert(written.end(), own.begin(), own.end());
  }
  return written;
}

void print_outcome(const Options& options, const std::vector<std::string>& paths,
                   const std::function<std::string()>& json) {
  if (options.json) {
    print_result(json());
  } else if (!options.quiet && !paths.empty()) {
    print_result(joined(paths, "\n") + "\n");
  }
}

void print_rendering(const Options& options, const std::vector<std::string>& paths,
                     std::optional<std::int64_t> seed, const Rendering& rendering) {
  print_warnings(rendering.warnings);
  const std::string savings = describe_savings(rendering.savings, ink_length(rendering.drawing));
  if (!options.quiet && !savings.empty()) print_note(trimmed(savings));
  print_outcome(options, paths, [&] { return to_json(measure(rendering, seed), paths); });
}

}  // namespace inkfield
