#include <lcms2.h>
#include <libheif/heif.h>

#include <algorithm>
#include <memory>

#include "image/decode.h"

namespace inkfield {
namespace {

/// The profile of a file that only names its primaries, as Display P3 may be named.
std::vector<std::uint8_t> profile_for(const heif_color_profile_nclx& named) {
  if (named.color_primaries <= heif_color_primaries_unspecified) return {};
  const cmsCIExyY white{named.color_primary_white_x, named.color_primary_white_y, 1};
  const cmsCIExyYTRIPLE primaries{{named.color_primary_red_x, named.color_primary_red_y, 1},
                                  {named.color_primary_green_x, named.color_primary_green_y, 1},
                                  {named.color_primary_blue_x, named.color_primary_blue_y, 1}};
  constexpr std::array srgb{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildParametricToneCurve(nullptr, 4, srgb.data()), cmsFreeToneCurve);
  const std::array curves{curve.get(), curve.get(), curve.get()};
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(
      cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) return {};
  std::vector<std::uint8_t> bytes(size);
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  return bytes;
}

std::vector<std::uint8_t> heif_profile(const heif_image_handle* handle) {
  std::vector<std::uint8_t> profile(heif_image_handle_get_raw_color_profile_size(handle));
  if (!profile.empty()) {
    heif_image_handle_get_raw_color_profile(handle, profile.data());
    return profile;
  }
  heif_color_profile_nclx* named = nullptr;
  if (heif_image_handle_get_nclx_color_profile(handle, &named).code != heif_error_Ok) return {};
  const std::unique_ptr<heif_color_profile_nclx, decltype(&heif_nclx_color_profile_free)> owner(
      named, heif_nclx_color_profile_free);
  return profile_for(*named);
}

}  // namespace

/// The library turns the picture upright itself.
DecodedImage decode_heif(std::string_view bytes, std::string_view format) {
  const auto insist = [&](heif_error error) {
    if (error.code != heif_error_Ok) refuse_as_damaged(format, error.message);
  };
  const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(),
                                                                         heif_context_free);
  insist(
      heif_context_read_from_memory_without_copy(file.get(), bytes.data(), bytes.size(), nullptr));
  heif_image_handle* primary = nullptr;
  insist(heif_context_get_primary_image_handle(file.get(), &primary));
  const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(
      primary, heif_image_handle_release);
  check_pixel_count(static_cast<std::size_t>(heif_image_handle_get_width(primary)),
                    static_cast<std::size_t>(heif_image_handle_get_height(primary)));

  const std::unique_ptr<heif_decoding_options, decltype(&heif_decoding_options_free)> options(
      heif_decoding_options_alloc(), heif_decoding_options_free);
  options->convert_hdr_to_8bit = 1;
  heif_image* decoded = nullptr;
  insist(heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGBA,
                           options.get()));
  const std::unique_ptr<heif_image, decltype(&heif_image_release)> pixels(decoded,
                                                                          heif_image_release);
  int stride = 0;
  const std::uint8_t* const rows =
      heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
  DecodedImage image{
      static_cast<std::size_t>(heif_image_get_width(decoded, heif_channel_interleaved)),
      static_cast<std::size_t>(heif_image_get_height(decoded, heif_channel_interleaved))};
  image.samples.resize(4 * image.width * image.height);
  for (std::size_t y = 0; y < image.height; ++y)
    std::copy_n(rows + y * static_cast<std::size_t>(stride), 4 * image.width,
                &image.samples[4 * image.width * y]);
  image.profile = heif_profile(primary);
  return image;
}

}  // namespace inkfield
