#include "jobs/batch/workers.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <list>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/interrupt.h"
#include "io/temp_files.h"

namespace retrofx::jobs::batch {
namespace {

constexpr int kPollMilliseconds = 200;  // A signal may come just before the wait.
constexpr std::size_t kNone = SIZE_MAX;

[[noreturn]] void serve(int socket, const Errands& errands) {
    try {
        std::size_t errand = 0;
        while (::read(socket, &errand, sizeof(errand)) == sizeof(errand)) {
            const std::string answer = errands.work(errand) + '\n';
            if (::send(socket, answer.data(), answer.size(), MSG_NOSIGNAL) != std::ssize(answer))
                break;
        }
    } catch (...) {
        ::_exit(1);
    }
    ::_exit(0);  // The parent's destructors are not this process's to run.
}

class Worker {
public:
    explicit Worker(const Errands& errands) {
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0) process_ = ::fork();
        if (process_ < 0) throw WorkError("cannot start a worker: " + system_message(errno));
        if (process_ == 0) {
            ::close(ends[0]);
            // The parent passes Ctrl-C on as SIGTERM. If it is killed, no worker stays behind.
            std::signal(SIGINT, SIG_IGN);
            std::signal(SIGHUP, SIG_IGN);
            std::signal(SIGTERM, temp_files::remove_and_raise);
            ::prctl(PR_SET_PDEATHSIG, SIGTERM);
            serve(ends[1], errands);
        }
        ::close(ends[1]);
        socket_ = ends[0];
    }

    ~Worker() {
        if (process_ > 0) {
            if (errand_ != kNone) ::kill(process_, SIGTERM);
            ::shutdown(socket_, SHUT_RDWR);
            wait();
        }
        ::close(socket_);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    int socket() const { return socket_; }
    bool is_busy() const { return errand_ != kNone; }
    bool is_alive() const { return process_ > 0; }

    void give(std::size_t errand) {
        errand_ = errand;
        ::send(socket_, &errand, sizeof(errand), MSG_NOSIGNAL);  // If it has died, listen() tells.
    }

    /// Takes what it has sent, and reports an errand that has ended.
    void listen(const Errands& errands) {
        std::array<char, 4096> block{};
        const ssize_t count = ::read(socket_, block.data(), block.size());
        stop_if_interrupted();
        if (count <= 0) return errands.on_death(std::exchange(errand_, kNone), wait());
        answer_.append(block.data(), count);
        if (answer_.ends_with('\n'))
            errands.on_answer(std::exchange(errand_, kNone), std::exchange(answer_, {}));
    }

private:
    /// Returns how it ended.
    std::string wait() {
        int status = 0;
        while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        process_ = -1;
        return WIFSIGNALED(status) ? fmt::format("its process was stopped by a signal ({})",
                                                 ::strsignal(WTERMSIG(status)))
                                   : "its process ended early";
    }

    pid_t process_ = -1;
    int socket_ = -1;
    std::size_t errand_ = kNone;
    std::string answer_;
};

}  // namespace

void run_errands(const Errands& errands, std::size_t max_workers) {
    std::list<Worker> workers;
    for (std::size_t next = 0;;) {
        for (Worker& worker : workers) {
            if (worker.is_alive() && !worker.is_busy() && next < errands.count) worker.give(next++);
        }
        workers.remove_if([](const Worker& worker) { return !worker.is_busy(); });
        while (workers.size() < max_workers && next < errands.count)
            workers.emplace_back(errands).give(next++);
        if (workers.empty()) return;

        std::vector<pollfd> sockets;
        for (const Worker& worker : workers) sockets.push_back({worker.socket(), POLLIN, 0});
        ::poll(sockets.data(), sockets.size(), kPollMilliseconds);
        stop_if_interrupted();
        auto socket = sockets.begin();
        for (Worker& worker : workers) {
            if ((socket++)->revents != 0) worker.listen(errands);
        }
    }
}

}  // namespace retrofx::jobs::batch
