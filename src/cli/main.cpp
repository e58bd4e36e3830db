#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/failure.h"
#include "base/interrupt.h"
#include "cli/command_line.h"
#include "cli/heap.h"
#include "cli/signals.h"
#include "cli/terminal.h"

namespace retrofx::cli {
namespace {

/// Opens /dev/null on any closed standard stream. Otherwise an output file could get that
/// descriptor and receive the warnings. It is read-only, so writing to the stream still fails.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
}

Status fail(Status status, const std::string& message) {
    // An error after an interrupt, such as a broken pipe, is reported as the interrupt.
    log_error(interrupt_requested ? std::string(interruption()) : message);
    return interrupt_requested ? Status::Interrupted : status;
}

Status run(const std::vector<std::string>& arguments) {
    try {
        return run_command_line(arguments);
    } catch (const InputError& error) {
        return fail(Status::BadInput, error.what());
    } catch (const std::exception& error) {
        return fail(Status::WorkFailed, cause_of(error));
    }
}

}  // namespace
}  // namespace retrofx::cli

int main(int count, char** arguments) {
    retrofx::cli::occupy_closed_streams();
    retrofx::cli::handle_signals();
    retrofx::cli::prepare_heap();
    return static_cast<int>(retrofx::cli::run({arguments + 1, arguments + count}));
}
