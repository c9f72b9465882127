#include "call.h"

#include <emscripten/heap.h>

#include <algorithm>
#include <new>

#include "atomsmith/error.h"
#include "atomsmith/text.h"

namespace atomsmith::js {

Call::Call(val request, val host) : request_(std::move(request)), host_(std::move(host)) {
  execution_.on_progress = [host = host_](const Progress& progress) {
    return host.call<bool>("progress", to_js(progress));
  };
}

Input Call::operator[](const char* name) const { return {request_["inputs"][name], name}; }

bool Call::has_float_signals() const {
  const Input signals = (*this)["signals"];
  return signals.has("data") && signals["data"].is_float();
}

void Call::finish_options(std::span<const char* const> names) {
  const val given = val::global("Object").call<val>("keys", request_["options"]);
  for (const std::string& name : emscripten::vecFromJSArray<std::string>(given)) {
    if (std::ranges::find(names, name) != names.end()) continue;
    std::string known;
    for (const char* option : names) known += text(option, ", ");
    throw InvalidArgument(
        name, text("is not an option. The options are ", known, "onProgress and signal"));
  }
  Input(val(execution_.threads), "threads").expect(execution_.threads >= 0, "at least 0");
  if (!request_["threaded"].isTrue()) execution_.threads = 1;
}

val outcome_of(Function function, Call call) {
  val outcome = val::object();
  const auto fail = [&](const char* kind, const std::string& message) {
    outcome.set("failure", kind);
    outcome.set("message", message);
  };
  try {
    outcome.set("result", function(call));
  } catch (const InvalidArgument& error) {
    fail("argument", error.problem());
    outcome.set("argument", error.argument());
  } catch (const FormatError& error) {
    fail("format", error.what());
  } catch (const std::bad_alloc&) {
    fail("memory", "");
  } catch (const std::length_error&) {
    fail("memory", "");
  } catch (const std::exception& error) {
    fail("other", error.what());
  }
  outcome.set("heapBytes", emscripten_get_heap_size());
  return outcome;
}

}  // namespace atomsmith::js
