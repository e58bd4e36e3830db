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

/// How long an interrupted program may take to unwind before it is ended. A driver that is running
/// a long shader does not return in time.
constexpr unsigned kUnwindSeconds = 1;

std::atomic<int> first_signal{SIGINT};

/// Prints only once, even if several of a driver's threads crash together.
void log_fatal_error(std::string_view cause) {
    static std::atomic<bool> is_logged{false};
    if (is_logged.exchange(true)) return;
    const auto part = [](std::string_view text) {
        return iovec{const_cast<char*>(text.data()), text.size()};
    };
    const std::array parts{part("error: "), part(cause), part("\n")};
    [[maybe_unused]] const ssize_t written = ::writev(STDERR_FILENO, parts.data(), parts.size());
}

[[noreturn]] void exit_immediately(Status status, std::string_view cause) {
    temp_files::remove_before_exit();
    log_fatal_error(cause);
    ::_exit(static_cast<int>(status));
}

void on_interrupt(int signal) {
    if (interrupt_requested) exit_immediately(Status::Interrupted, interruption());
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
    // When an allocation fails, Mesa and LLVM dereference the null pointer or abort.
    if ((signal == SIGSEGV || signal == SIGABRT) && is_memory_scarce()) {
        exit_immediately(Status::WorkFailed, "out of memory");
    }
    log_fatal_error(fatal_cause(signal));
    temp_files::remove_and_raise(signal);
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, nullptr);
}

/// Leaves an inherited disposition alone: nohup ignores SIGHUP, and sanitizers handle crashes.
void handle_if_unclaimed(int signal, void (*handler)(int)) {
    struct sigaction inherited = {};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler == SIG_DFL) handle(signal, handler);
}

/// An alternate stack lets the handler run after a stack overflow.
void install_signal_stack() {
    static std::array<char, 1U << 16U> memory;
    const stack_t stack{.ss_sp = memory.data(), .ss_size = memory.size()};
    ::sigaltstack(&stack, nullptr);
}

}  // namespace

void handle_signals() {
    install_signal_stack();
    for (const int signal : {SIGINT, SIGTERM, SIGALRM}) handle(signal, on_interrupt);
    handle_if_unclaimed(SIGHUP, on_interrupt);
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGQUIT, SIGXCPU}) {
        handle_if_unclaimed(signal, on_fatal);
    }
    std::atexit(temp_files::remove_before_exit);  // LLVM calls exit() at some failures.

    // A closed pipe or a file size limit then causes a write error, which is reported.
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
