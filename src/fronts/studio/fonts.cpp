#include "studio/fonts.h"

#include <fmt/format.h>

#include <set>

#include "app/fonts.h"
#include "core/files.h"
#include "core/text.h"
#include "geometry/thinner.h"
#include "text/font.h"

namespace inkfield {

PageJson font_choices(const Workspace& workspace) {
  PageJson built_in = PageJson::array();
  for (const auto& [name, about] : font_list()) built_in.push_back(name);
  std::set<std::string> files;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(workspace.folder())) {
    const std::string name = file.filename();
    if (names_a_font_file(name) && extension_of(name) != ".svg" && !name.starts_with('.'))
      files.insert(name);
  }
  return {{"builtIn", built_in}, {"files", files}, {"installed", installed_font_names()}};
}

PageJson font_sample(const Workspace& workspace, const std::string& name, const std::string& text) {
  const Font font = names_a_font_file(name)
                        ? font_in(read_file(workspace.path_of(name), limits::font_bytes))
                        : font_named(name);
  const SetLine line = set_line(one_line(text), font, 0, 100);
  std::string path;
  for (const Polyline& ring : line.rings) {
    char verb = 'M';
    for (const Point p : thinned(ring, 0.3))
      path += fmt::format("{}{:.1f} {:.1f}", std::exchange(verb, 'L'), p.x, p.y);
  }
  return {{"path", path}, {"width", line.width}, {"isStroke", font.is_single_line}};
}

void check_font(std::string bytes) {
  try {
    (void)set_line("", font_in(std::move(bytes)), 0, 1);
  } catch (const KeyError& error) {
    throw InputError(std::string("the font ") + error.what());
  }
}

}  // namespace inkfield
