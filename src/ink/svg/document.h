#pragma once

#include <pugixml.hpp>
#include <string>

#include "core/progress.h"
#include "svg/references.h"
#include "svg/style.h"
#include "svg/style_sheet.h"
#include "svg/xml.h"

namespace inkfield {

/// An SVG, parsed and indexed.
class SvgDocument {
 public:
  /// `name` is for messages.
  SvgDocument(std::string bytes, const std::string& name, XmlOptions options,
              const Progress& progress);

  [[nodiscard]] Style style_of(pugi::xml_node element, const Style& parent) {
    return computed_style(css.declarations_for(element), parent);
  }
  /// The style of an element where it stands in the file, as of a marker or a gradient's stop.
  [[nodiscard]] const Style& own_style_of(pugi::xml_node element);

  pugi::xml_node root;
  References references;
  StyleSheet css;
  bool names_illustrator = false;  // in the comment at its head
  bool has_data_names = false;     // which Illustrator's "Export As" writes instead
  std::size_t nodes = 0;
  std::size_t animations = 0;
  std::size_t outer_entities = 0;

 private:
  void index(pugi::xml_node element, int depth, const Progress& progress);

  std::string bytes_;
  pugi::xml_document xml_;
  std::map<pugi::xml_node, Style> own_styles_;
};

}  // namespace inkfield
