#include "cli/signals.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include <sys/uio.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "cli/command.h"
#include "io/temp_files.h"

namespace retrofx::cli {
namespace {

/// How long an interrupted program has to unwind. A driver in a long shader heeds nothing.
constexpr unsigned kUnwindSeconds = 1;

std::atomic<int> first_signal{SIGINT};

/// Once, though several of a driver's threads may crash together.
void tell_last_words(std::string_view cause) {
    static std::atomic<bool> is_told{false};
    if (is_told.exchange(true)) return;
    const auto part = [](std::string_view text) {
        return iovec{const_cast<char*>(text.data()), text.size()};
    };
    const std::array parts{part("error: "), part(cause), part("\n")};
    [[maybe_unused]] const ssize_t written = ::writev(STDERR_FILENO, parts.data(), parts.size());
}

[[noreturn]] void end_at_once(Status status, std::string_view cause) {
    temp_files::remove_before_exit();
    tell_last_words(cause);
    ::_exit(static_cast<int>(status));
}

void on_interrupt(int signal) {
    if (interrupt_requested) end_at_once(Status::Interrupted, interruption());
    first_signal = signal;
    interrupt_requested = true;
    ::alarm(kUnwindSeconds);
}

std::string_view fatal_cause(int signal) {
    if (signal == SIGXCPU) return "the limit on CPU time was reached";
    if (signal == SIGQUIT) return "stopped by SIGQUIT";
    return "crashed, in retrofx or in the OpenGL driver; if a hosted shader is in use, try without "
           "it";
}

void on_fatal(int signal) {
    // Mesa and LLVM use memory that they were refused, or abort.
    if ((signal == SIGSEGV || signal == SIGABRT) && is_memory_scarce()) {
        end_at_once(Status::WorkFailed, "out of memory");
    }
    tell_last_words(fatal_cause(signal));
    temp_files::remove_and_raise(signal);
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, nullptr);
}

/// nohup ignores SIGHUP, and a sanitizer has its own handlers for crashes.
void handle_if_unclaimed(int signal, void (*handler)(int)) {
    struct sigaction inherited = {};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler == SIG_DFL) handle(signal, handler);
}

/// For the handler of a stack that has overflowed.
void set_aside_stack() {
    static std::array<char, 1U << 16U> room;
    const stack_t stack{.ss_sp = room.data(), .ss_size = room.size()};
    ::sigaltstack(&stack, nullptr);
}

}  // namespace

void handle_signals() {
    set_aside_stack();
    for (const int signal : {SIGINT, SIGTERM, SIGALRM}) handle(signal, on_interrupt);
    handle_if_unclaimed(SIGHUP, on_interrupt);
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGQUIT, SIGXCPU}) {
        handle_if_unclaimed(signal, on_fatal);
    }
    std::atexit(temp_files::remove_before_exit);  // LLVM calls exit() at some failures.

    // A closed pipe and a size limit then show up as failed writes, which are reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

std::string_view interruption() {
    switch (first_signal) {
        case SIGTERM: return "interrupted by SIGTERM";
        case SIGHUP: return "interrupted by SIGHUP";
        case SIGALRM: return "interrupted by SIGALRM";
        default: return "interrupted by SIGINT";
    }
}

}  // namespace retrofx::cli
