#include "io/standard_input.h"

#include <cerrno>
#include <vector>

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/limits.h"
#include "io/temp_files.h"

namespace retrofx {
namespace {

int spooled_descriptor = -1;

[[noreturn]] void fail_to_spool() {
    throw WorkError("cannot keep standard input in a temporary file: " + system_message(errno) +
                    "; TMPDIR sets its folder");
}

}  // namespace

void spool_standard_input() {
    if (::isatty(STDIN_FILENO) != 0)
        throw InputError("- reads a stream from standard input, which is a terminal; pipe one in");
    spooled_descriptor = temp_files::open_unnamed();
    if (spooled_descriptor < 0) fail_to_spool();

    std::vector<char> block(std::size_t{1} << 20U);
    for (std::int64_t total = 0;;) {
        // Waiting in short spells lets Ctrl-C through while the writer is silent.
        stop_if_interrupted();
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
        if (::poll(&input, 1, 100) <= 0) continue;
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count == 0) return;
        if (count < 0) throw InputError("cannot read standard input: " + system_message(errno));
        total += count;
        if (total > limits::kStreamBytes)
            throw InputError(fmt::format("standard input is longer than the limit of {} GiB",
                                         limits::kStreamBytes >> 30U));
        for (ssize_t done = 0; done < count;) {
            const ssize_t written = ::write(spooled_descriptor, &block[done], count - done);
            if (written < 0) fail_to_spool();
            done += written;
        }
    }
}

int spooled_standard_input() {
    return spooled_descriptor;
}

}  // namespace retrofx
