#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>

#include "atomsmith/image.h"
#include "files/image_codec.h"
#include "images/no_data.h"

namespace atomsmith::cli {
namespace {

using OIIO::ImageSpec;
using OIIO::TypeDesc;

constexpr int kStripRows = 64;

NumberType number_type(TypeDesc format) {
  if (format.is_floating_point()) return {'f', format.size()};
  return {format.is_signed() ? 'i' : 'u', format.size()};
}

TypeDesc format_of(const Numbers& numbers) {
  constexpr std::array kFormats{TypeDesc::UINT8, TypeDesc::UINT16, TypeDesc::UINT32,
                                TypeDesc::INT8,  TypeDesc::INT16,  TypeDesc::INT32,
                                TypeDesc::HALF,  TypeDesc::FLOAT,  TypeDesc::DOUBLE};
  const auto* const found = std::ranges::find(kFormats, type_of(numbers), number_type);
  return found == kFormats.end() ? TypeDesc::UNKNOWN : *found;
}

/// A library's message, to end one of ours with. Some readers give none, or only its template.
std::string detail(const std::string& text) {
  const bool useless = text.empty() || text.find("\"%s\"") != std::string::npos;
  return useless ? "" : ": " + text.substr(0, text.find('\n'));
}

void check_supported(const Path& path, const ImageSpec& spec) {
  if (spec.image_pixels() > kMaxPixels) {
    throw FileError(path, "claims {}×{} pixels, but the limit is {} pixels", spec.width,
                    spec.height, kMaxPixels);
  }
  if (spec.nchannels > 4 || spec.depth > 1 || spec.deep) {
    throw FileError(path, "is not one plane of grey or RGB pixels, with or without alpha");
  }
  // The reader would make RGB of these, which their colour profiles do not describe.
  const std::string space =
      spec.get_string_attribute("jpeg:ColorSpace", spec.get_string_attribute("tiff:ColorSpace"));
  if (space == "CMYK" || space == "YCbCrK") throw FileError(path, "is CMYK; convert it to RGB");
}

/// The largest value of a PGM or PPM file, which the reader stretches to and does not report.
double pnm_maximum(const Path& path) {
  std::ifstream file(path);
  const int kind = file.ignore().get();
  if (kind == '1' || kind == '4') return 1;
  int number = 1;
  for (int field = 0; field < 3; ++field) {  // The width, the height and the largest value.
    for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
    file >> number;
  }
  return std::max(1, number);
}

/// Readers stretch samples of, say, 12 bits over the whole of their type.
double unit_of(const Path& path, const OIIO::ImageInput& input) {
  const ImageSpec& spec = input.spec();
  if (spec.format.is_floating_point()) return 1;
  const int bits = static_cast<int>(spec.format.size()) * 8;
  const double stored = std::string_view(input.format_name()) == "pnm"
                            ? pnm_maximum(path)
                            : std::exp2(spec.get_int_attribute("oiio:BitsPerSample", bits)) - 1;
  return (std::exp2(bits) - 1) / stored;
}

std::optional<double> no_data_of(const Path& path, const OIIO::ImageInput& input) {
  const std::string_view format = input.format_name();
  if (format == "tiff") return tiff_no_data(path);
  const OIIO::ParamValue* const blank = input.spec().find_attribute("Blank");
  return format == "fits" && blank != nullptr ? std::optional(blank->get_int()) : std::nullopt;
}

/// Memory grows strip by strip, so that a file cannot claim more than it holds.
template <class T>
void read_strips(const Path& path, OIIO::ImageInput& input, std::vector<T>& samples) {
  const ImageSpec spec = input.spec();
  const std::size_t row = std::size_t{1} * spec.width * spec.nchannels;
  const int strip = spec.tile_height > 0 ? spec.tile_height : kStripRows;
  for (int top = 0; top < spec.height; top += strip) {
    const int bottom = std::min(top + strip, spec.height);
    samples.resize(row * bottom);
    T* const out = &samples[row * top];
    const bool read =
        spec.tile_height > 0
            ? input.read_tiles(0, 0, spec.x, spec.x + spec.width, spec.y + top, spec.y + bottom,
                               spec.z, spec.z + 1, 0, spec.nchannels, spec.format, out)
            : input.read_scanlines(0, 0, spec.y + top, spec.y + bottom, spec.z, 0, spec.nchannels,
                                   spec.format, out);
    // A JPEG that ends early is filled with grey, and only leaves a message.
    if (!read || input.has_error()) {
      throw FileError(path, "is damaged or cut short{}", detail(input.geterror()));
    }
  }
}

/// Turns the pixels as the EXIF orientation says, since not every format can carry that tag.
/// OpenImageIO 3.1's `reorient` confuses orientations 5 and 7.
template <class T>
void turn_upright(std::vector<T>& samples, ImageSpec& spec) {
  const int orientation = spec.get_int_attribute("Orientation", 1);
  if (orientation < 2 || orientation > 8) return;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation % 4 == 2 || orientation % 4 == 3;
  const bool from_bottom = orientation % 4 == 3 || orientation % 4 == 0;
  if (transposed) std::swap(spec.width, spec.height);

  std::vector<T> upright(samples.size());
  const std::size_t width = spec.width;
  const std::size_t height = spec.height;
  for (std::size_t y = 0; y < height; ++y) {
    const std::size_t row = from_bottom ? height - 1 - y : y;
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t column = from_right ? width - 1 - x : x;
      const std::size_t stored = transposed ? (column * height) + row : (row * width) + column;
      std::copy_n(&samples[stored * spec.nchannels], spec.nchannels,
                  &upright[((y * width) + x) * spec.nchannels]);
    }
  }
  samples = std::move(upright);
  spec.attribute("Orientation", 1);
}

ImageSpec spec_for(const Picture& picture, std::string_view format) {
  ImageSpec spec(picture.width, picture.height, picture.channels, format_of(picture.samples));
  if (picture.channels == 2) {
    spec.channelnames = {"Y", "A"};
    spec.alpha_channel = 1;
  }
  if (const auto* const source = std::any_cast<ImageSpec>(&picture.metadata)) {
    spec.extra_attribs = source->extra_attribs;
    // How the input was stored says nothing about the output.
    for (const char* pattern :
         {"compression", "planarconfig", "oiio:BitsPerSample", "tiff:.*", "jpeg:.*", "pnm:.*"}) {
      spec.erase_attribute(pattern);
    }
  } else {
    spec.attribute("oiio:UnassociatedAlpha", 1);
  }
  if (format == "jpeg") {
    spec.attribute("compression", "jpeg:95");
    spec.attribute("jpeg:subsampling", "4:4:4");
  } else if (format == "tiff") {
    spec.attribute("tiff:half", 1);
    spec.attribute("compression", "lzw");  // Several times faster than the default, zip.
  } else if (format == "webp") {
    spec.attribute("compression", "lossless");  // Its lossy form always halves the colour.
  } else if (format == "png") {
    // For photographs, Paeth's filter with run lengths is smaller than the default, and faster.
    constexpr int kPaethFilter = 0x80;
    spec.attribute("png:filter", kPaethFilter);
    spec.attribute("compression", "rle");
  }
  return spec;
}

class OpenImageIoCodec : public ImageCodec {
 public:
  OpenImageIoCodec() { OIIO::attribute("threads", 1); }

  [[nodiscard]] Picture read(const Path& path) const override {
    ImageSpec wishes;
    wishes.attribute("oiio:UnassociatedAlpha", 1);
    const auto input = OIIO::ImageInput::open(path.string(), &wishes);
    if (!input) throw FileError(path, "is not a readable picture{}", detail(OIIO::geterror()));
    static_cast<void>(input->geterror());  // Remarks on the metadata do not concern the pixels.
    ImageSpec spec = input->spec();
    check_supported(path, spec);

    Picture picture{.samples = make_numbers(number_type(spec.format)).value(),
                    .channels = spec.nchannels,
                    .unit = unit_of(path, *input),
                    .no_data = no_data_of(path, *input)};
    std::visit(
        [&](auto& samples) {
          read_strips(path, *input, samples);
          turn_upright(samples, spec);
        },
        picture.samples);
    // A later page that is smaller is a preview.
    if (input->seek_subimage(1, 0) && input->spec().image_pixels() >= spec.image_pixels()) {
      throw FileError(path, "holds several pictures; save each as a file of its own");
    }
    picture.width = spec.width;
    picture.height = spec.height;
    picture.metadata = std::move(spec);
    return picture;
  }

  [[nodiscard]] std::vector<unsigned char> encode(const Path& path,
                                                  const Picture& picture) const override {
    // Written to memory, because not every format's writer notices a full disk.
    std::vector<unsigned char> bytes;
    OIIO::Filesystem::IOVecOutput memory(bytes);
    const auto output = OIIO::ImageOutput::create(path.string());
    if (!output || output->supports("ioproxy") == 0) {
      static_cast<void>(OIIO::geterror());
      throw FileError(path, "names no format that can be written; try .png, .tif, .jpg or .npy");
    }
    ImageSpec spec = spec_for(picture, output->format_name());
    // Not given to `create`: a JPEG writer that has it crashes if it is never opened.
    const OIIO::Filesystem::IOProxy* const proxy = &memory;
    spec.attribute("oiio:ioproxy", OIIO::TypePointer, static_cast<const void*>(&proxy));
    const auto check = [&](bool succeeded) {
      if (!succeeded) throw FileError(path, "cannot be made{}", detail(output->geterror()));
    };
    if (spec.alpha_channel >= 0 && output->supports("alpha") == 0) {
      throw FileError(path, "cannot hold the picture's alpha; write .png, .tif or .npy");
    }
    const auto check_type = [&](bool holds) {
      if (holds) return;
      const NumberType type = type_of(picture.samples);
      throw FileError(path, "cannot hold the picture's {}-bit {}; .tif holds most types, .npy all",
                      8 * type.size, type.kind == 'f' ? "floats" : "integers");
    };
    // The PNM writer would put a PFM file under the name of a PGM or PPM.
    const bool pnm = std::string_view(output->format_name()) == "pnm";
    check_type(spec.format != TypeDesc::UNKNOWN &&
               (!pnm || (OIIO::Strutil::iends_with(path.string(), ".pfm")
                             ? spec.format == TypeDesc::FLOAT
                             : !spec.format.is_floating_point())));
    check(output->open(path.string(), spec));
    check_type(output->spec().format == spec.format);
    const void* const samples = std::visit(
        [](const auto& values) -> const void* { return values.data(); }, picture.samples);
    check(output->write_image(spec.format, samples) && output->close());
    return bytes;
  }
};

}  // namespace
}  // namespace atomsmith::cli

const atomsmith::cli::ImageCodec* atomsmith_image_codec() {
  static const atomsmith::cli::OpenImageIoCodec kCodec;
  return &kCodec;
}
