#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace atomsmith {

/// The base of everything that the library throws, std::bad_alloc aside.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument or option broke a rule. `what()` is the argument's name, then the problem:
/// "sparsity must be at most 2, the number of atoms, but is 3".
class InvalidArgument : public Error {
 public:
  InvalidArgument(std::string argument, std::string problem)
      : Error(argument + " " + problem),
        argument_(std::move(argument)),
        problem_(std::move(problem)) {}

  /// The name in camelCase, as `describe` gives it.
  [[nodiscard]] const std::string& argument() const { return argument_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  std::string argument_;
  std::string problem_;
};

/// Stored bytes are damaged, or come from a newer release.
class FormatError : public Error {
 public:
  using Error::Error;
};

/// A progress callback returned false.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace atomsmith
