#pragma once

#include <emscripten/bind.h>

#include <functional>
#include <vector>

#include "atomsmith/execution.h"
#include "atomsmith/signals.h"
#include "values.h"

namespace atomsmith::js {

/// One call from JavaScript: a `Request` and a `Host`, as src/protocol.ts declares them.
class Call {
 public:
  Call(val request, val host);

  /// An argument.
  [[nodiscard]] Input operator[](const char* name) const;

  /// Fills the structs, and the execution, from the options. Refuses a name that none of them has.
  template <Described... Parts>
  void read_options(Parts&... parts) {
    const val options = request_["options"];
    std::vector<const char*> names;
    const auto read = [&]<class Field>(const char* name, Field& field, const char* /*help*/) {
      names.push_back(name);
      const Input option(options[name], name);
      if (!option.absent()) field = option.as<Field>();
    };
    (parts.describe(read), ...);
    execution_.describe(read);
    finish_options(names);
  }

  template <Described Options>
  Options options() {
    Options options;
    read_options(options);
    return options;
  }

  [[nodiscard]] const Execution& execution() const { return execution_; }

  /// Hands snapshots to the caller. Empty if it is not watching.
  template <Described Snapshot>
  [[nodiscard]] std::function<void(const Snapshot&)> watcher() const {
    if (!request_["watched"].isTrue()) return {};
    return [this](const Snapshot& snapshot) { host_.call<void>("snapshot", to_js(snapshot)); };
  }

  /// Whether the `signals` argument is in single precision.
  [[nodiscard]] bool has_float_signals() const;

 private:
  void finish_options(std::span<const char* const> names);

  val request_;
  val host_;
  Execution execution_;
};

/// A call's `signals` and `mask`, and the memory that they refer to.
template <class T>
class CallSignals {
 public:
  explicit CallSignals(const Call& call)
      : values_(call["signals"].matrix<T>()),
        signals_(call["mask"].absent()
                     ? Signals<T>(values_)
                     : Signals<T>(values_, call["mask"].mask(values_.rows(), values_.cols()))) {}

  const Signals<T>& operator*() const { return signals_; }

 private:
  Matrix<T> values_;
  Signals<T> signals_;
};

using Function = val (*)(Call&);

/// Returns an `Outcome`: the function's result, or what it threw.
val outcome_of(Function function, Call call);

template <Function function>
void expose(const char* name) {
  emscripten::function(
      name, +[](val request, val host) {
        return outcome_of(function, Call(std::move(request), std::move(host)));
      });
}

/// Exposes whichever function suits the precision of the `signals` argument.
template <Function for_float, Function for_double>
void expose(const char* name) {
  expose<+[](Call& call) { return (call.has_float_signals() ? for_float : for_double)(call); }>(
      name);
}

}  // namespace atomsmith::js
