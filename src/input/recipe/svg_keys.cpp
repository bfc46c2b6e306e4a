#include "recipe/svg_keys.h"

#include <algorithm>

#include "document/reader.h"
#include "recipe/keys.h"
#include "recipe/own_machine.h"

namespace inkfield {
namespace {

bool is_for_pens(const Edit& edit) { return edit.key == "pen" || reaches_into(edit, "pen"); }

}  // namespace

Value svg_document(const WorkshopKeys& workshop, const Edits& edits) {
  Value document{Value::Table{}};
  for (const Edits* const some : {&workshop.tables, &edits}) {
    for (const Edit& edit : *some) {
      if (!is_for_pens(edit)) apply_edit(document, edit);
    }
  }
  // An SVG has no version, so its keys mean what they do in the config that it is given.
  if (!document["version"].is_set()) document.member("version") = workshop.version;
  // Its [image] is not a scene's, and has no older defaults.
  Value image = document["image"];
  document.erase("image");
  document = migrated(std::move(document));
  if (image.is_set()) document.member("image") = std::move(image);
  document.erase("version");
  return document;
}

SvgSettings read_svg_settings(const Value& document, const std::string& name) {
  ReadContext reading{name};
  SvgSettings settings;
  if (document["svg"].is_set()) read({&document["svg"], "svg", anything, &reading}, settings);
  return settings;
}

void read_svg_keys(const Value& document, const std::string& name, SvgKeys& keys,
                   std::vector<std::string>& warnings) {
  ReadContext reading{name};
  read({&document, "", anything, &reading}, keys);
  keys.machines.given.merge(machine_keys_in(document));
  fill_model_defaults(keys.machines);
  std::ranges::move(reading.warnings, std::back_inserter(warnings));
}

void edit_svg_pens(const WorkshopKeys& workshop, const Edits& edits,
                   const std::vector<std::size_t>& turns, const std::string& name,
                   std::vector<Pen>& pens, std::vector<std::string>& warnings) {
  if (workshop.pens.empty() && std::ranges::none_of(edits, is_for_pens)) return;
  const std::vector<Pen> before = pens;
  const std::size_t count = pens.size();
  Value document{Value::Table{}};
  apply_edit(document, {"pen", {with_workshop_pens(pens, turns, workshop, warnings)}});
  for (const Edit& edit : edits) {
    if (is_for_pens(edit)) apply_edit(document, edit);
  }
  ReadContext reading{name};
  const Field top{&document, "", anything, &reading};
  read(top.member("pen", anything), pens);
  if (pens.size() != count)
    top.fail(
        KeyError("pen", fmt::format("must have one entry for each of the SVG's {} pens", count)));
  for (std::size_t i = 0; i < count; ++i) {
    pens[i].is_width_a_guess = !document["pen"][i]["width"].is_set();
    if (pens[i].is_width_a_guess) pens[i].width = before[i].width;
  }
}

void edit_page(const Edits& edits, PageSettings& page) {
  Value document{Value::Table{}};
  for (const Edit& edit : edits) {
    if (edit.key == "page" || reaches_into(edit, "page")) apply_edit(document, edit);
  }
  ReadContext reading;
  if (document["page"].is_set()) read({&document["page"], "page", anything, &reading}, page);
}

}  // namespace inkfield
