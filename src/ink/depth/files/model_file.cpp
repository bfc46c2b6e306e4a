#include "depth/files/model_file.h"

#include <fmt/format.h>

#include <bit>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "depth/files/kinds.h"
#include "depth/files/words.h"

namespace inkfield {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_face_bytes = 50;

void check_triangle_count(std::size_t count) {
  if (count > limits::model_triangles)
    throw InputError(fmt::format(
        "has over the limit of {} million triangles; decimate it in a modelling program",
        limits::model_triangles / 1'000'000));
}

[[noreturn]] void refuse_model(std::string_view format, std::string_view fault) {
  throw InputError(fmt::format(
      "is an {} that is cut off or damaged ({}); download or export it again", format, fault));
}

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  for (std::size_t i = 4; i-- > 0;)
    word = word << 8U | static_cast<unsigned char>(bytes[offset + i]);
  return word;
}

/// Faces with a corner that is no number are left out.
void add_loose_face(Mesh& mesh, const std::array<Point3, 3>& corners) {
  if (!(length(corners[0]) + length(corners[1]) + length(corners[2]) < infinity)) return;
  const std::uint32_t first = mesh.add(corners[0]);
  mesh.add(corners[1]);
  mesh.add(corners[2]);
  mesh.faces.push_back({first, first + 1, first + 2});
}

Mesh read_binary_stl(const std::filesystem::path& path, std::string_view head,
                     const Progress& progress) {
  if (head.size() < stl_header_bytes) refuse_model("STL", "it ends within its header");
  const std::size_t count = word_at(head, stl_header_bytes - 4);
  const std::size_t held = (file_size(path) - stl_header_bytes) / stl_face_bytes;
  if (held < count && count <= limits::model_triangles)
    refuse_model("STL", fmt::format("it has {} of its {} triangles", held, count));
  check_triangle_count(count);
  const std::string bytes = read_file(path, limits::model_bytes);
  Mesh mesh;
  for (std::size_t i = 0; i < count && stl_header_bytes + (i + 1) * stl_face_bytes <= bytes.size();
       ++i) {
    progress.report(i, count);
    const auto number = [&](std::size_t place) {
      return std::bit_cast<float>(
          word_at(bytes, stl_header_bytes + i * stl_face_bytes + 4 * place));
    };
    const auto corner = [&](std::size_t first) {
      return Point3{number(first), number(first + 1), number(first + 2)};
    };
    add_loose_face(mesh, {corner(3), corner(6), corner(9)});
  }
  return mesh;
}

Point3 take_vertex(std::string_view& rest, std::string_view text, std::string_view format) {
  const auto take = [&] {
    const std::string_view word = take_word(rest);
    const std::optional<double> number = decimal_in(word);
    if (!number) refuse_model(format, fmt::format("line {} lacks a number", line_of(word, text)));
    return *number;
  };
  return {take(), take(), take()};
}

Mesh read_text_stl(std::string_view text, const Progress& progress) {
  Mesh mesh;
  std::vector<Point3> corners;
  bool has_ended = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_until(rest, "\r\n");
    std::string_view words = line;
    const std::string word = lower_case(take_word(words));
    if (word == "vertex") corners.push_back(take_vertex(words, text, "STL"));
    if (word == "facet" || word == "endsolid") has_ended = word == "endsolid";
    if (word != "endfacet") continue;
    if (corners.size() != 3)
      refuse_model(
          "STL", fmt::format("the facet that ends on line {} is no triangle", line_of(line, text)));
    progress.report(text.size() - rest.size(), text.size());
    // As floats, so that the two forms of one model agree.
    for (Point3& p : corners)
      p = {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    add_loose_face(mesh, {corners[0], corners[1], corners[2]});
    corners.clear();
  }
  if (!has_ended) refuse_model("STL", "it has no endsolid");
  return mesh;
}

/// Cuts ears off a polygon, which need not be convex.
void add_polygon(Mesh& mesh, std::vector<std::uint32_t>& corners) {
  Point3 normal;
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += mesh.area_of({corners[0], corners[i - 1], corners[i]});
  const auto turns_in = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return dot(mesh.area_of({a, b, c}), normal) > 0;
  };
  for (std::size_t i = 0, misses = 0; corners.size() >= 3; i = (i + 1) % corners.size()) {
    const Face ear{corners[i], corners[(i + 1) % corners.size()],
                   corners[(i + 2) % corners.size()]};
    const auto is_in_ear = [&](std::uint32_t other) {
      return std::ranges::count(ear, other) == 0 && !turns_in(ear[1], ear[0], other) &&
             !turns_in(ear[2], ear[1], other) && !turns_in(ear[0], ear[2], other);
    };
    // One that crosses itself runs out of ears, and from then on is cut anyhow.
    if (misses < corners.size() &&
        (!turns_in(ear[0], ear[1], ear[2]) || std::ranges::any_of(corners, is_in_ear))) {
      ++misses;
      continue;
    }
    if (misses < corners.size()) misses = 0;
    mesh.faces.push_back(ear);
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>((i + 1) % corners.size()));
  }
}

/// A line that ends in a backslash goes on in the next.
void join_continued_lines(std::string& text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
    const std::size_t length = text.compare(at + 1, 2, "\r\n") == 0 ? 3
                               : text[at + 1] == '\n'               ? 2
                                                                    : 0;
    text.replace(at, length, length, ' ');
  }
}

Mesh read_obj(std::string text, const Progress& progress) {
  join_continued_lines(text);
  Mesh mesh;
  std::vector<std::uint32_t> corners;
  for (std::string_view rest = text; !rest.empty();) {
    progress.report(text.size() - rest.size(), text.size());
    const std::string_view line = take_until(rest, "\r\n");
    std::string_view words = line.substr(0, line.find('#'));
    const std::string_view kind = take_word(words);
    const auto refuse_line = [&](std::string_view fault) {
      refuse_model("OBJ", fmt::format("line {} {}", line_of(line, text), fault));
    };
    if (kind == "v" &&
        !(length(mesh.vertices[mesh.add(take_vertex(words, text, "OBJ"))]) < infinity))
      refuse_line("lacks a number");
    if (kind != "f") continue;
    corners.clear();
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
      const std::int64_t number = take_number<std::int64_t>(word).value_or(0);
      const std::int64_t index = number < 0 ? std::ssize(mesh.vertices) + number : number - 1;
      if (index < 0 || index >= std::ssize(mesh.vertices))
        refuse_line("names a vertex that is not there");
      corners.push_back(static_cast<std::uint32_t>(index));
    }
    if (corners.size() < 3 && trimmed(rest).empty()) refuse_line("ends in the middle of a face");
    if (corners.size() > limits::face_corners)
      throw InputError(fmt::format("has a face of over {} corners; export it triangulated",
                                   limits::face_corners));
    add_polygon(mesh, corners);
    check_triangle_count(mesh.faces.size());
  }
  if (mesh.vertices.empty()) throw InputError("is no OBJ model: it lists no vertex");
  if (mesh.faces.empty())
    throw InputError("has points, but no faces; it is cut off, or must be exported as a mesh");
  return mesh;
}

}  // namespace

Mesh read_model(const std::filesystem::path& path, const Progress& progress) {
  refuse_other_formats(path);
  const std::string head = head_of(path, 1024);
  if (head.empty()) throw InputError("is empty; download or export it again");
  if (extension_of(path) == ".obj") return read_obj(read_text(path, limits::model_bytes), progress);
  if (extension_of(path) != ".stl")
    throw InputError("is no model that inkfield knows; it reads .stl and .obj");
  // A binary one may start with "solid" too, but its count has a zero byte, or is past any limit.
  const bool is_text = head.find('\0') == std::string::npos || head.starts_with("\xff\xfe");
  if (!is_text) return read_binary_stl(path, head, progress);
  const std::string text = read_text(path, limits::model_bytes);
  if (lower_case(head).find("solid") == std::string::npos)
    throw InputError("is no STL model, but some other text; download or export it again");
  return read_text_stl(text, progress);
}

}  // namespace inkfield
