#pragma once

namespace atomsmith::cli {

/// Spares the command most of its page faults, with glibc. Without it, denoising takes 16% longer
/// at 512×512 and 11% at a colour megapixel, and a short `learn` 11%.
void prepare_heap();

}  // namespace atomsmith::cli
