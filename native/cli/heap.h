#pragma once

namespace atomsmith::cli {

/// Tunes the allocator for a short process, which would spend up to a third of its time on page
/// faults. Call it before any thread starts.
void prepare_heap();

}  // namespace atomsmith::cli
