#include "interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace atomsmith::cli {
namespace {

std::atomic<int> deferred = 0;

}  // namespace

void defer_interrupts() {
  struct sigaction defer{};
  defer.sa_handler = [](int signal) { deferred = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, &defer, &before);
    if (signal == SIGHUP && before.sa_handler == SIG_IGN) std::signal(signal, SIG_IGN);  // nohup
  }
  // A limit on file size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return deferred != 0; }

void raise_deferred_interrupt() {
  if (!interrupted()) return;
  std::signal(deferred, SIG_DFL);
  std::raise(deferred);
}

}  // namespace atomsmith::cli
