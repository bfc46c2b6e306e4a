#include "formats/contact_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "core/units.h"
#include "formats/painter.h"
#include "formats/pdf.h"

namespace inkfield {
namespace {

constexpr std::size_t contacts_across = 4;
constexpr std::size_t contacts_down = 3;
constexpr double edge_mm = 12;
constexpr double gap_mm = 5;
constexpr double line_mm = 3.6;  // of text

void write_text(cairo_t* context, const std::string& text, Point start, double room, double size) {
  cairo_text_extents_t extents{};
  cairo_set_font_size(context, size);
  cairo_text_extents(context, text.c_str(), &extents);
  if (extents.x_advance > room) cairo_set_font_size(context, size * room / extents.x_advance);
  cairo_move_to(context, start.x, start.y);
  cairo_show_text(context, text.c_str());
}

/// Cairo copies the JPEG into the PDF, and never looks at the pixel that it is attached to.
void place_picture(cairo_t* context, std::string jpeg, Point corner, Point size) {
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> stand_in(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1), cairo_surface_destroy);
  auto* const kept = new std::string(std::move(jpeg));
  cairo_surface_set_mime_data(
      stand_in.get(), CAIRO_MIME_TYPE_JPEG, reinterpret_cast<const unsigned char*>(kept->data()),
      kept->size(), [](void* bytes) { delete static_cast<std::string*>(bytes); }, kept);
  cairo_save(context);
  cairo_translate(context, corner.x, corner.y);
  cairo_scale(context, size.x, size.y);
  cairo_set_source_surface(context, stand_in.get(), 0, 0);
  cairo_paint(context);
  cairo_restore(context);
}

void place_framed(cairo_t* context, std::string jpeg, Point corner, Point size) {
  place_picture(context, std::move(jpeg), corner, size);
  cairo_set_source_rgb(context, 0.75, 0.75, 0.75);
  cairo_set_line_width(context, 0.1);
  cairo_rectangle(context, corner.x, corner.y, size.x, size.y);
  cairo_stroke(context);
}

/// Its lengths are in mm.
Painter text_painter(NewFile& file, Point page, const std::string& title) {
  const auto append = [](void* to, const unsigned char* bytes, unsigned size) {
    static_cast<NewFile*>(to)->append({reinterpret_cast<const char*>(bytes), size});
    return CAIRO_STATUS_SUCCESS;
  };
  Painter painter(pdf_surface(append, &file, page, title), pt_per_mm);
  cairo_scale(painter.context(), pt_per_mm, pt_per_mm);
  cairo_select_font_face(painter.context(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         CAIRO_FONT_WEIGHT_NORMAL);
  return painter;
}

void place_contact(cairo_t* context, Contact contact, Point corner, Point cell) {
  const Point size =
      contact.shape * std::min(cell.x / contact.shape.x, (cell.y - 2 * line_mm) / contact.shape.y);
  place_framed(context, std::move(contact.jpeg), corner, size);
  cairo_set_source_rgb(context, 0.4, 0.4, 0.4);
  write_text(context, contact.remark, corner + Point{0, size.y + 2 * line_mm}, cell.x, 2.5);
  cairo_set_source_rgb(context, 0, 0, 0);
  write_text(context, contact.label, corner + Point{0, size.y + line_mm + 0.3}, cell.x, 2.8);
}

}  // namespace

void write_contact_sheet(NewFile& file, const std::string& title, Point usual_shape,
                         std::size_t count, const std::function<Contact(std::size_t)>& contact) {
  const bool is_tall = usual_shape.y > usual_shape.x;
  const Point page = is_tall ? Point{210, 297} : Point{297, 210};
  Painter painter = text_painter(file, page, title);
  cairo_t* const context = painter.context();

  const Point first{edge_mm, edge_mm + 8};
  const Point pitch{(page.x - edge_mm - first.x + gap_mm) / contacts_across,
                    (page.y - edge_mm - first.y + gap_mm) / contacts_down};
  const std::size_t pages = std::max<std::size_t>(
      1, (count + contacts_across * contacts_down - 1) / (contacts_across * contacts_down));
  for (std::size_t number = 0, i = 0; number < pages; ++number) {
    write_text(context, title, {edge_mm, edge_mm + 3}, page.x - 2 * edge_mm - 30, 4.5);
    write_text(context, fmt::format("page {} of {}", number + 1, pages),
               {page.x - edge_mm - 22, edge_mm + 3}, 22, 2.8);
    for (std::size_t place = 0; place < contacts_across * contacts_down && i < count;
         ++place, ++i) {
      const std::size_t row = place / contacts_across;
      const Point offset{static_cast<double>(place % contacts_across) * pitch.x,
                         static_cast<double>(row) * pitch.y};
      place_contact(context, contact(i), first + offset, pitch - Point{gap_mm, gap_mm});
    }
    cairo_show_page(context);
  }
  painter.finish();
}

void write_certificate_pages(NewFile& file, const std::string& title, std::size_t count,
                             const std::function<Certificate(std::size_t)>& certificate) {
  constexpr Point page{148, 210};
  constexpr double left = 22;
  constexpr Point room{page.x - 2 * left, 78};
  Painter painter = text_painter(file, page, title);
  cairo_t* const context = painter.context();
  const auto write_soft = [&](const std::string& text, Point start) {
    cairo_set_source_rgb(context, 0.4, 0.4, 0.4);
    write_text(context, text, start, room.x, 3);
    cairo_set_source_rgb(context, 0, 0, 0);
  };
  for (std::size_t i = 0; i < count; ++i) {
    Certificate own = certificate(i);
    const Point size = own.shape * std::min(room.x / own.shape.x, room.y / own.shape.y);
    write_soft("Certificate of authenticity", {left, 22});
    place_framed(context, std::move(own.jpeg), {left, 29}, size);
    cairo_set_source_rgb(context, 0, 0, 0);
    double y = 29 + room.y + 14;
    write_text(context, own.title, {left, y}, room.x, 6.5);
    for (y += 4; const auto& [name, value] : own.facts) {
      write_soft(name, {left, y += 6.5});
      write_text(context, value, {left + 26, y}, room.x - 26, 3.4);
    }
    for (const auto& [name, from, width] :
         {std::tuple{"Signature", left, 66.0}, {"Date", left + 72, room.x - 72}}) {
      cairo_move_to(context, from, 183);
      cairo_rel_line_to(context, width, 0);
      cairo_stroke(context);
      write_soft(name, {from, 188});
    }
    cairo_show_page(context);
  }
  painter.finish();
}

}  // namespace inkfield
