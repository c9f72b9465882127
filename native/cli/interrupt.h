#pragma once

namespace atomsmith::cli {

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask the work to stop, so that it can save its
/// checkpoint and remove its unfinished files.
void defer_interrupts();

bool interrupted();

/// Ends the process by the deferred signal, if there is one, which also stops a shell's loop.
void raise_deferred_interrupt();

}  // namespace atomsmith::cli
