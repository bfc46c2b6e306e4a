#include "cli/pipes.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <iostream>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace inkfield {
namespace {

std::string piped_svg() {
  if (isatty(STDIN_FILENO) != 0)
    throw InputError("- stands for an SVG on stdin, and none is piped in");
  std::string svg = read_all(std::cin, "stdin", limits::svg_bytes);
  const std::string_view text = trimmed(svg);
  if (text.empty()) throw InputError("nothing came on stdin; did the command before this fail?");
  if (text[0] == '#' || text[0] == '[' || std::islower(static_cast<unsigned char>(text[0])) != 0)
    throw InputError("stdin takes only an SVG; save a config as a file, and name that");
  return svg;
}

}  // namespace

Pipes::~Pipes() {
  std::error_code ignored;
  if (!folder_.empty()) remove_all(folder_, ignored);
}

std::filesystem::path Pipes::file_named(const std::string& name) {
  if (!folder_.empty()) return folder_ / name;
  std::string folder = std::filesystem::temp_directory_path() / "inkfield-pipe-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw RunError("there is no room for a temporary folder");
  folder_ = folder;
  leave_unsaid(folder + "/");
  return folder_ / name;
}

void Pipes::take_source(std::string& path) {
  if (path != "-") return;
  const std::filesystem::path file = file_named("stdin.svg");
  if (!exists(file)) write_file(file, piped_svg());
  path = file;
}

void Pipes::take_plots_source(std::string& path) {
  if (path != "-") return;
  const std::string svg = piped_svg();
  path = "output/stdin-" + hash_of(svg).substr(0, 8) + ".svg";
  std::filesystem::create_directories("output");
  write_file(path, svg);
  print_note("the drawing is kept as " + path);
  if (const int keyboard = open("/dev/tty", O_RDONLY); keyboard >= 0) {
    dup2(keyboard, STDIN_FILENO);
    close(keyboard);
  }
}

void Pipes::take_outputs(OutputRequest& output, Printing& printing, const char* extension) {
  refuse_to_replace_stdin(output);
  const auto dash = std::ranges::find(output.paths, "-");
  if (dash == output.paths.end()) return;
  if (printing.json || output.split_pens || std::ranges::count(output.paths, "-") > 1)
    throw InputError(
        "stdout has room for one drawing, so -o - goes with no --json, --split-pens or second -o "
        "-");
  *dash = output_ = file_named(std::string("stdout") + extension);
  printing.quiet = true;
}

void Pipes::refuse_to_replace_stdin(const OutputRequest& output) {
  for (const std::string& path : output.paths) {
    std::error_code missing;
    if (std::filesystem::is_regular_file(path, missing) &&
        std::filesystem::equivalent("/dev/stdin", path, missing))
      throw InputError(path + " is an input of this run; write to another name");
  }
}

void Pipes::refuse_to_watch() const {
  if (!folder_.empty()) throw InputError("--watch needs files, and cannot be used with -");
}

void Pipes::finish() const {
  if (output_.empty()) return;
  if (!exists(output_))
    throw InputError("that makes several sheets, and stdout has room for one; name a file with -o");
  const std::string drawing = read_file(output_, limits::svg_bytes);
  remove_all(folder_);  // first, since a reader that stops early ends this process
  print_result(drawing);
}

}  // namespace inkfield
