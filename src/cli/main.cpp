#include <csignal>
#include <new>

#include <malloc.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "cli/command_line.h"
#include "cli/terminal.h"

namespace retrofx::cli {
namespace {

void handle_signals() {
    // The first signal lets temporary files be removed. A second one ends the program at once.
    struct sigaction stop = {};
    stop.sa_handler = [](int) { interrupt_requested = true; };
    stop.sa_flags = SA_RESETHAND;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited = {};
        sigaction(signal, nullptr, &inherited);
        if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) sigaction(signal, &stop, nullptr);
    }

    // A closed pipe and a size limit then show up as failed writes, which are reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

/// By default each frame's memory goes back to the system, which must then clear it again.
void keep_freed_frames() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

Status fail(Status status, const std::string& message) {
    // Whatever broke after an interrupt, such as a pipe, broke because of it.
    tell_error(interrupt_requested ? "interrupted" : message);
    return interrupt_requested ? Status::Interrupted : status;
}

Status run(const std::vector<std::string>& arguments) {
    try {
        return run_command_line(arguments);
    } catch (const InputError& error) {
        return fail(Status::BadInput, error.what());
    } catch (const std::bad_alloc&) {
        return fail(Status::WorkFailed, "out of memory");
    } catch (const std::exception& error) {
        return fail(Status::WorkFailed, error.what());
    }
}

}  // namespace
}  // namespace retrofx::cli

int main(int count, char** arguments) {
    retrofx::cli::handle_signals();
    retrofx::cli::keep_freed_frames();
    return static_cast<int>(retrofx::cli::run({arguments + 1, arguments + count}));
}
