#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

#include "formats/raster.h"

namespace inkfield {

[[nodiscard]] bool names_a_film(const std::filesystem::path& path);

/// Throws, before anything is drawn, unless a film can be written there.
void check_film(const std::filesystem::path& path);

/// Sends frames to ffmpeg as they come, so that none is kept. The file takes its name once it is
/// whole.
class FilmWriter {
 public:
  /// The film has the proportions of the drawing's page, and a GIF the colours of its pens.
  FilmWriter(std::filesystem::path path, const Drawing& looks);
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;
  ~FilmWriter();

  /// The resolution at which a drawing's page fits a frame.
  [[nodiscard]] double dpi_for(const Page& page) const;
  [[nodiscard]] int frames_in(double seconds) const;

  /// An image of another size lies in the middle, on the colour of its corner.
  void add(const Image& frame);
  void finish();

 private:
  [[nodiscard]] bool wait_for_encoder();
  [[noreturn]] void fail();

  std::filesystem::path path_;
  bool is_gif_;
  Image frame_;
  std::filesystem::path folder_;  // temporary
  int line_ = -1;
  pid_t encoder_ = 0;
};

}  // namespace inkfield
