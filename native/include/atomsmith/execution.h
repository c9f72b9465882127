#pragma once

#include <functional>
#include <optional>
#include <string>

namespace atomsmith {

/// How far a call has come.
struct Progress {
  std::string stage;
  double fraction = 0;
  std::optional<int> epoch;
  std::optional<double> error;
  std::optional<std::string> notice;

  void describe(auto&& field) {
    field("stage", stage, "What is being done, such as 'coding' or 'learning'.");
    field("fraction", fraction, "The share of the whole call that is done, from 0 to 1.");
    field("epoch", epoch, "The epoch that has just ended, counted from 1, if one has.");
    field("error", error, "That epoch's root-mean-square error.");
    field("notice", notice, "Something the user should be told, such as that a run is very long.");
  }
};

/// How to run a call. Nothing here changes a bit of its result.
struct Execution {
  int threads = 0;

  /// Called often, and only on the calling thread. Return false to make the call throw Cancelled.
  std::function<bool(const Progress&)> on_progress;

  void describe(auto&& field) {
    field("threads", threads, "The most threads to use; 0 is one for each core.");
  }
};

}  // namespace atomsmith
