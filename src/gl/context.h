#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace retrofx::gl {

class Program;

struct Device {
    std::string name;  ///< As GL_RENDERER has it.
    bool is_software = false;
};

/// The devices that offer OpenGL 3.3, GPUs first. No Context may be alive.
std::vector<Device> list_devices();

/// A headless OpenGL 3.3 context, current on the thread that made it. One may live at a time,
/// and it must outlive every texture and program.
class Context {
public:
    /// `wanted` is an index into list_devices() or a part of a name; empty takes the first.
    explicit Context(const std::string& wanted = "");
    ~Context();

    const Device& device() const;

    /// Compiles a pair of shaders, unless it did so lately. Throws WorkError.
    std::shared_ptr<const Program> program(const std::string& vertex,
                                           const std::string& fragment) const;

    class Connection;

private:
    std::unique_ptr<Connection> connection_;
    mutable std::map<std::string, std::shared_ptr<const Program>> programs_;  ///< By their text.
};

/// Throws a WorkError if any GL call has failed since the last check.
void check_errors(const std::string& doing);

}  // namespace retrofx::gl
