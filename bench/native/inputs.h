#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "atomsmith/codes.h"
#include "atomsmith/image.h"
#include "atomsmith/synthetic.h"

namespace atomsmith::bench {

template <class T>
inline constexpr const char* kTypeName = sizeof(T) == 4 ? "float" : "double";

/// Such as 64x256/S8/N100000, or 30x60/2x3/N2000 for two blocks of three.
std::string shape_name(const ProblemOptions& shape);

template <class T>
struct Data {
  Matrix<T> signals;
  Matrix<T> dictionary;
  std::vector<int> blocks;
};

/// A synthetic problem with noise at 20 dB. With `repeat`, the first few megabytes of signals
/// recur, so that making them does not set the peak memory.
template <class T>
Data<T> make_data(ProblemOptions shape, bool repeat);

template <class T>
double rmse(const Matrix<T>& signals, const Codes<T>& codes, const Matrix<T>& dictionary);

/// Whether ATOMSMITH_IMAGES names the standard pictures, in which the targets are set.
bool has_standard_pictures();

// The values of all pictures run from 0 to 255.

/// One of the project's samples.
Image<float> sample(const std::string& name);

/// Lena, Barbara and Boats, or the grey samples. All are 512×512.
std::vector<Image<float>> grey_set();

/// Barbara, or the camera sample.
Image<float> grey_picture();

/// Every picture of set12 or kodak24.
std::vector<Image<float>> standard_set(const std::string& name);

/// The folder of real pictures and signals, or null if none was given.
const char* real_folder();

struct Pair {
  Image<std::uint8_t> noisy;
  Image<std::uint8_t> clean;
};

/// The pairs NAME.noisy.EXT and NAME.clean.EXT of one of its folders, by name.
std::vector<Pair> real_pairs(const std::string& set);

/// A picture of any size, made of mirrored copies of a smaller one.
template <Sample T, Sample U>
Image<T> mosaic(const Image<U>& picture, int width, int height);

/// Random 8×8 patches of `grey_picture()`, without their means.
Matrix<float> picture_patches(int count);

}  // namespace atomsmith::bench
