#pragma once

#include <functional>
#include <string>

#include "core/new_file.h"
#include "geometry/point.h"

namespace inkfield {

struct Contact {
  std::string jpeg;
  Point shape;  // its width and height, in any unit
  std::string label;
  std::string remark;
};

/// A PDF of A4 pages, laid out for pictures of `usual_shape`. Only a page of them is held at a
/// time.
void write_contact_sheet(NewFile& file, const std::string& title, Point usual_shape,
                         std::size_t count, const std::function<Contact(std::size_t)>& contact);

struct Certificate {
  std::string jpeg;
  Point shape;
  std::string title;
  std::vector<std::pair<std::string, std::string>> facts;
};

/// A PDF with an A5 page for each, which has room to sign.
void write_certificate_pages(NewFile& file, const std::string& title, std::size_t count,
                             const std::function<Certificate(std::size_t)>& certificate);

}  // namespace inkfield
