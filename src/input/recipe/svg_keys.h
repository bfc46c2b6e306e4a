#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compose/svg_settings.h"
#include "document/edit.h"
#include "recipe/workshop.h"
#include "recipe/workshop_keys.h"

namespace inkfield {

struct SvgImageKeys {
  std::optional<bool> embed;
};

/// The keys that edits and a config can reach for an SVG.
struct SvgKeys : Workshop {
  SvgSettings svg;
  ScenePaths layout;
  std::optional<SvgImageKeys> image;
};

/// The workshop's tables with the edits made. The pens are left out, since only the ink shows which
/// there are.
[[nodiscard]] Value svg_document(const WorkshopKeys& workshop, const Edits& edits);

// In these, `name` is for messages.

/// The one table that must be known before the file is parsed.
[[nodiscard]] SvgSettings read_svg_settings(const Value& document, const std::string& name);

/// Lays the document over what the file itself has given.
void read_svg_keys(const Value& document, const std::string& name, SvgKeys& keys,
                   std::vector<std::string>& warnings);

/// Lays the workshop's pens, and then the edits, over the file's. `turns` is as in
/// `with_workshop_pens`.
void edit_svg_pens(const WorkshopKeys& workshop, const Edits& edits,
                   const std::vector<std::size_t>& turns, const std::string& name,
                   std::vector<Pen>& pens, std::vector<std::string>& warnings);

/// Lays the edits to [page] over a page's settings, and passes over any others.
void edit_page(const Edits& edits, PageSettings& page);

}  // namespace inkfield
