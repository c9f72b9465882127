#include "inputs.h"

#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "atomsmith/text.h"
#include "base/random.h"

namespace atomsmith::bench {
namespace {

namespace fs = std::filesystem;

const char* images_folder() { return std::getenv("ATOMSMITH_IMAGES"); }

template <Sample T = float>
Image<T> read_picture(const fs::path& path) {
  const auto file = OIIO::ImageInput::open(path.string());
  if (!file) throw std::runtime_error(OIIO::geterror());
  const OIIO::ImageSpec& spec = file->spec();
  const int colours = spec.nchannels < 3 ? 1 : 3;
  std::vector<std::uint8_t> bytes(spec.image_pixels() * colours);
  if (!file->read_image(0, 0, 0, colours, OIIO::TypeUInt8, bytes.data())) {
    throw std::runtime_error(file->geterror());
  }
  return {{bytes.begin(), bytes.end()}, spec.width, spec.height, colours};
}

Image<float> from_set12(const std::string& number) {
  return read_picture(fs::path(images_folder()) / "set12" / (number + ".png"));
}

}  // namespace

std::string shape_name(const ProblemOptions& shape) {
  const std::string code = shape.block_size > 1 ? text(shape.sparsity, "x", shape.block_size)
                                                : text("S", shape.sparsity);
  return text(shape.length, "x", shape.atoms, "/", code, "/N", shape.signals);
}

template <class T>
Data<T> make_data(ProblemOptions shape, bool repeat) {
  const int count = shape.signals;
  if (repeat) shape.signals = std::min(count, (1 << 20) / shape.length);
  const Problem problem = make_problem(shape, 20, 1);
  Data<T> data{{shape.length, count}, problem.dictionary.cast<T>(), problem.blocks};
  for (int n = 0; n < count; ++n) {
    data.signals.col(n) = problem.signals.col(n % shape.signals).cast<T>();
  }
  return data;
}
template Data<float> make_data(ProblemOptions, bool);
template Data<double> make_data(ProblemOptions, bool);

template <class T>
double rmse(const Matrix<T>& signals, const Codes<T>& codes, const Matrix<T>& dictionary) {
  return (signals - reconstruct(codes, dictionary)).template cast<double>().norm() /
         std::sqrt(signals.size());
}
template double rmse(const Matrix<float>&, const Codes<float>&, const Matrix<float>&);
template double rmse(const Matrix<double>&, const Codes<double>&, const Matrix<double>&);

bool has_standard_pictures() { return images_folder() != nullptr; }

Image<float> sample(const std::string& name) {
  return read_picture(fs::path(ATOMSMITH_SAMPLES) / (name + ".png"));
}

std::vector<Image<float>> grey_set() {
  if (!has_standard_pictures()) return {sample("camera"), sample("brick")};
  return {from_set12("08"), from_set12("09"), from_set12("10")};
}

Image<float> grey_picture() {
  return has_standard_pictures() ? from_set12("09") : sample("camera");
}

std::vector<Image<float>> standard_set(const std::string& name) {
  const std::set<fs::path> paths(fs::directory_iterator(fs::path(images_folder()) / name), {});
  std::vector<Image<float>> pictures;
  for (const fs::path& path : paths) {
    if (path.extension() == ".png") pictures.push_back(read_picture(path));
  }
  return pictures;
}

const char* real_folder() { return std::getenv("ATOMSMITH_REAL"); }

std::vector<Pair> real_pairs(const std::string& set) {
  std::vector<Pair> pairs;
  for (const fs::path& noisy :
       std::set<fs::path>(fs::directory_iterator(fs::path(real_folder()) / set), {})) {
    if (noisy.stem().extension() != ".noisy") continue;
    const fs::path clean = noisy.parent_path() / noisy.stem().replace_extension(".clean") +=
        noisy.extension();
    pairs.push_back({read_picture<std::uint8_t>(noisy), read_picture<std::uint8_t>(clean)});
  }
  return pairs;
}

template <Sample T, Sample U>
Image<T> mosaic(const Image<U>& picture, int width, int height) {
  const auto mirrored = [](Index i, Index size) {
    return std::min(i % (2 * size), 2 * size - 1 - i % (2 * size));
  };
  Image<T> large{{}, width, height, picture.channels};
  large.data.reserve(std::size_t{1} * width * height * picture.channels);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Index pixel = mirrored(y, picture.height) * picture.width + mirrored(x, picture.width);
      std::copy_n(&picture.data[pixel * picture.channels], picture.channels,
                  std::back_inserter(large.data));
    }
  }
  return large;
}
template Image<std::uint8_t> mosaic(const Image<float>&, int, int);
template Image<std::uint8_t> mosaic(const Image<std::uint8_t>&, int, int);
template Image<float> mosaic(const Image<float>&, int, int);

Matrix<float> picture_patches(int count) {
  const Image<float> picture = grey_picture();
  const auto pixels = Matrix<float>::Map(picture.data.data(), picture.width, picture.height);
  Matrix<float> patches(64, count);
  for (Random random(1); auto patch : patches.colwise()) {
    const Index x = random.below(picture.width - 7);
    patch = pixels.block<8, 8>(x, random.below(picture.height - 7)).reshaped();
    patch.array() -= patch.mean();
  }
  return patches;
}

}  // namespace atomsmith::bench
