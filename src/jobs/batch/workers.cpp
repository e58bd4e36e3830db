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

constexpr int kPollMilliseconds = 200;  // Bounds the delay if a signal arrives just before poll().
constexpr std::size_t kNoTask = SIZE_MAX;

[[noreturn]] void serve(int socket, const WorkerTasks& tasks) {
    try {
        std::size_t task = 0;
        while (::read(socket, &task, sizeof(task)) == sizeof(task)) {
            const std::string result = tasks.work(task) + '\n';
            if (::send(socket, result.data(), result.size(), MSG_NOSIGNAL) != std::ssize(result))
                break;
        }
    } catch (...) {
        ::_exit(1);
    }
    ::_exit(0);  // _exit() skips the destructors, which belong to the parent.
}

class Worker {
public:
    explicit Worker(const WorkerTasks& tasks) {
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0) process_ = ::fork();
        if (process_ < 0) throw WorkError("cannot start a worker: " + system_message(errno));
        if (process_ == 0) {
            ::close(ends[0]);
            // The parent forwards Ctrl-C as SIGTERM. PDEATHSIG ends the worker if the parent is
            // killed.
            std::signal(SIGINT, SIG_IGN);
            std::signal(SIGHUP, SIG_IGN);
            std::signal(SIGTERM, temp_files::remove_and_raise);
            ::prctl(PR_SET_PDEATHSIG, SIGTERM);
            serve(ends[1], tasks);
        }
        ::close(ends[1]);
        socket_ = ends[0];
    }

    ~Worker() {
        if (process_ > 0) {
            if (task_ != kNoTask) ::kill(process_, SIGTERM);
            ::shutdown(socket_, SHUT_RDWR);
            wait();
        }
        ::close(socket_);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    int socket() const { return socket_; }
    bool is_busy() const { return task_ != kNoTask; }
    bool is_alive() const { return process_ > 0; }

    void give(std::size_t task) {
        task_ = task;
        ::send(socket_, &task, sizeof(task), MSG_NOSIGNAL);  // listen() detects a dead worker.
    }

    /// Reads from the socket, and reports the task if it has finished or crashed.
    void listen(const WorkerTasks& tasks) {
        std::array<char, 4096> block{};
        const ssize_t count = ::read(socket_, block.data(), block.size());
        stop_if_interrupted();
        if (count <= 0) return tasks.on_crash(std::exchange(task_, kNoTask), wait());
        result_.append(block.data(), count);
        if (result_.ends_with('\n'))
            tasks.on_result(std::exchange(task_, kNoTask), std::exchange(result_, {}));
    }

private:
    /// Reaps the process, and describes how it ended.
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
    std::size_t task_ = kNoTask;
    std::string result_;
};

}  // namespace

void run_in_workers(const WorkerTasks& tasks, std::size_t max_workers) {
    std::list<Worker> workers;
    for (std::size_t next = 0;;) {
        for (Worker& worker : workers) {
            if (worker.is_alive() && !worker.is_busy() && next < tasks.count) worker.give(next++);
        }
        workers.remove_if([](const Worker& worker) { return !worker.is_busy(); });
        while (workers.size() < max_workers && next < tasks.count)
            workers.emplace_back(tasks).give(next++);
        if (workers.empty()) return;

        std::vector<pollfd> sockets;
        for (const Worker& worker : workers) sockets.push_back({worker.socket(), POLLIN, 0});
        ::poll(sockets.data(), sockets.size(), kPollMilliseconds);
        stop_if_interrupted();
        auto socket = sockets.begin();
        for (Worker& worker : workers) {
            if ((socket++)->revents != 0) worker.listen(tasks);
        }
    }
}

}  // namespace retrofx::jobs::batch
