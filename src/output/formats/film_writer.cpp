#include "formats/film_writer.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <span>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/new_file.h"
#include "core/system.h"
#include "core/text.h"
#include "core/units.h"

namespace inkfield {
namespace {

constexpr int mp4_rate = 30;  // frames a second
constexpr int gif_rate = 25;  // which counts in hundredths

/// The 256 colours of a GIF: from the paper to each pen, and on to black where inks cross. With one
/// given, ffmpeg need not keep all the frames to choose from.
std::string gif_palette(const Drawing& looks) {
  std::vector<Color> inks{{0}, {0xffffff}};
  for (const Layer& layer : looks.layers) inks.push_back(layer.pen.color);
  const Color paper = looks.page.paper;
  const std::size_t steps = 255 / inks.size();
  std::string bytes;
  for (std::size_t i = 0; i < 256; ++i) {
    const Color ink = inks[i / steps % inks.size()];
    const double share = static_cast<double>(i % steps) / static_cast<double>(steps - 1);
    for (const auto channel : {&Color::blue, &Color::green, &Color::red})
      bytes += static_cast<char>(
          std::lround(255 * std::lerp((paper.*channel)(), (ink.*channel)(), share)));
    bytes += i < 255 ? '\xff' : '\0';  // a transparent one lets a frame hold only what has changed
  }
  return bytes;
}

std::vector<std::string> encoder_command(const Image& frame, bool is_gif,
                                         const std::filesystem::path& folder) {
  std::vector<std::string> command;
  const auto add = [&](const std::string& words) {
    for (const std::string_view word : split(words, " ")) command.emplace_back(word);
  };
  add(fmt::format("ffmpeg -v error -f rawvideo -pix_fmt bgr0 -s {}x{} -r {} -i -", frame.width,
                  frame.height, is_gif ? gif_rate : mp4_rate));
  if (is_gif) {
    add("-f rawvideo -pix_fmt bgra -s 16x16 -i");
    command.push_back(folder / "palette");
    add("-lavfi paletteuse=dither=none:diff_mode=rectangle -f gif");
  } else {
    // H.264 in 4:2:0, with its index at the front, is what phones play.
    add("-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries "
        "bt709 -color_trc iec61966-2-1");
    add("-c:v libx264 -preset veryfast -crf 19 -movflags +faststart -map_metadata -1 -f mp4");
  }
  command.push_back(folder / "film");
  return command;
}

}  // namespace

bool names_a_film(const std::filesystem::path& path) {
  return extension_of(path) == ".mp4" || extension_of(path) == ".gif";
}

void check_film(const std::filesystem::path& path) {
  if (!names_a_film(path))
    throw InputError(fmt::format("a film is an .mp4 or a .gif, and {} is neither", path.string()));
  check_writable(path);
  const char* const folders = std::getenv("PATH");
  for (const std::filesystem::path folder : split(folders != nullptr ? folders : "", ":")) {
    if (access((folder / "ffmpeg").c_str(), X_OK) == 0) return;
  }
  throw RunError(
      "a film needs the program ffmpeg, and there is none on the PATH; install it with your "
      "system's package manager");
}

FilmWriter::FilmWriter(std::filesystem::path path, const Drawing& looks)
    : path_(std::move(path)), is_gif_(extension_of(path_) == ".gif") {
  const Point page = looks.page.size;
  const Point size = page * std::min((is_gif_ ? 900 : 1920) / std::max(page.x, page.y),
                                     1080 / std::min(page.x, page.y));
  const auto even = [](double pixels) {
    return 2 * static_cast<std::size_t>(std::max(std::round(pixels / 2), 8.0));
  };
  frame_ = {even(size.x), even(size.y), {}};
  frame_.pixels.resize(frame_.width * frame_.height);
  std::string folder = std::filesystem::temp_directory_path() / "inkfield-film-XXXXXX";
  std::array<int, 2> ends{};
  if (mkdtemp(folder.data()) == nullptr || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw RunError(
        fmt::format("cannot write {}: there is no room for a temporary folder", path_.string()));
  folder_ = folder;
  line_ = ends[0];
  std::ofstream(folder_ / "palette", std::ios::binary) << gif_palette(looks);
  encoder_ =
      spawn_on(ends[1], encoder_command(frame_, is_gif_, folder_), (folder_ / "errors").c_str());
  close(ends[1]);
}

FilmWriter::~FilmWriter() {
  if (encoder_ != 0) kill(encoder_, SIGKILL);
  (void)wait_for_encoder();
  close(line_);
  std::error_code ignored;
  remove_all(folder_, ignored);
}

double FilmWriter::dpi_for(const Page& page) const {
  return mm_per_inch * std::min(static_cast<double>(frame_.width) / page.size.x,
                                static_cast<double>(frame_.height) / page.size.y);
}

int FilmWriter::frames_in(double seconds) const {
  return std::max(static_cast<int>(std::round(seconds * (is_gif_ ? gif_rate : mp4_rate))), 1);
}

void FilmWriter::add(const Image& frame) {
  const std::size_t width = std::min(frame.width, frame_.width);
  const std::size_t height = std::min(frame.height, frame_.height);
  std::ranges::fill(frame_.pixels, frame.pixels[0]);
  for (std::size_t y = 0; y < height; ++y)
    std::copy_n(&frame.pixels[y * frame.width], width,
                &frame_.pixels[(y + (frame_.height - height) / 2) * frame_.width +
                               (frame_.width - width) / 2]);
  for (auto rest = std::as_bytes(std::span(frame_.pixels)); !rest.empty();) {
    const ssize_t sent = send_quietly(line_, rest.data(), rest.size());
    if (sent < 0 && errno != EINTR) fail();
    rest = rest.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
}

void FilmWriter::finish() {
  if (!wait_for_encoder()) fail();
  NewFile file(path_);
  std::ifstream film(folder_ / "film", std::ios::binary);
  std::array<char, 1U << 16U> block{};
  while (film.read(block.data(), block.size()) || film.gcount() > 0)
    file.append({block.data(), static_cast<std::size_t>(film.gcount())});
  if (!film.eof()) fail();
  file.finish();
}

bool FilmWriter::wait_for_encoder() {
  shutdown(line_, SHUT_WR);
  int status = 1;
  if (encoder_ != 0) waitpid(std::exchange(encoder_, 0), &status, 0);
  return status == 0;
}

void FilmWriter::fail() {
  (void)wait_for_encoder();
  std::string complaint;
  std::ifstream errors(folder_ / "errors");
  std::getline(errors, complaint);
  throw RunError(fmt::format("ffmpeg could not make {}: {}", path_.string(),
                             complaint.empty() ? "it did not run" : one_line(complaint)));
}

}  // namespace inkfield
