#include "formats/png_strips.h"

#include <zlib.h>

#include <algorithm>
#include <new>
#include <span>

#include "core/parallel.h"
#include "core/raw_list.h"

namespace inkfield {
namespace {

/// Roughly the most in a strip. It is the same for any number of threads, so the bytes are too.
constexpr std::size_t strip_bytes = 1U << 19U;

/// Each row starts with a 0, for no filter, which packs line art best.
RawList<unsigned char> rgb_rows(const Image& image, Range rows) {
  RawList<unsigned char> bytes(rows.size() * (3 * image.width + 1));
  unsigned char* out = bytes.data();
  for (std::size_t y = rows.begin; y < rows.end; ++y) {
    *out++ = 0;
    for (const std::uint32_t pixel :
         std::span(image.pixels).subspan(y * image.width, image.width)) {
      for (const unsigned shift : {16U, 8U, 0U})
        *out++ = static_cast<unsigned char>(pixel >> shift);
    }
  }
  return bytes;
}

/// Deflate blocks that end on a whole byte, so that more may follow unless they are the last.
std::string deflated(RawList<unsigned char>& bytes, bool is_last) {
  constexpr int without_header = -15;
  constexpr std::size_t room_for_flush = 16;
  RawList<char> packed(compressBound(bytes.size()) + room_for_flush);
  z_stream stream{};
  // A preview should be quick.
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, without_header, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  deflateEnd(&stream);
  return {packed.data(), stream.total_out};
}

}  // namespace

std::vector<std::string> compressed_strips(const Image& image, const Progress& progress) {
  const std::size_t row_bytes = 3 * image.width + 1;
  const std::size_t height = std::min(strip_bytes / row_bytes, image.height / 8) + 1;
  const auto rows_of = [&](std::size_t strip) {
    return Range{strip * height, std::min((strip + 1) * height, image.height)};
  };
  std::vector<std::string> strips((image.height + height - 1) / height);
  std::vector<uLong> sums(strips.size());
  each_in_parallel(strips.size(), 1, progress, [&](std::size_t i) {
    RawList<unsigned char> bytes = rgb_rows(image, rows_of(i));
    sums[i] = adler32_z(1, bytes.data(), bytes.size());
    strips[i] = deflated(bytes, i + 1 == strips.size());
  });
  uLong sum = 1;
  for (std::size_t i = 0; i < strips.size(); ++i)
    sum = adler32_combine(sum, sums[i], static_cast<z_off_t>(rows_of(i).size() * row_bytes));
  strips.front().insert(0, "\x78\x01");  // zlib's header, for a quick deflate
  for (const unsigned shift : {24U, 16U, 8U, 0U}) strips.back() += static_cast<char>(sum >> shift);
  return strips;
}

}  // namespace inkfield
