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
    int glsl_version = 330;
};

/// What a render asks of a device.
struct Needs {
    int glsl_version = 0;
    std::string shader;  ///< The one that asks for it.

    bool operator==(const Needs&) const = default;
};

/// The devices that offer OpenGL 3.3, GPUs first. No Context may be alive.
std::vector<Device> list_devices();

/// A headless OpenGL 3.3 context, current on the thread that made it. One may live at a time,
/// and it must outlive every texture and program.
class Context {
public:
    /// `wanted` is an index into list_devices() or a part of a name; empty takes the first that
    /// meets the needs.
    explicit Context(const std::string& wanted = "", const Needs& needs = {});
    ~Context();

    const Device& device() const;

    /// Why it is not on the first device that was wanted. Empty if it is.
    const std::string& warning() const { return warning_; }

    /// Compiles a pair of shaders, unless it did so lately. Throws WorkError.
    std::shared_ptr<const Program> program(const std::string& vertex,
                                           const std::string& fragment) const;

    class Connection;

private:
    std::unique_ptr<Connection> connection_;
    std::string warning_;
    mutable std::map<std::string, std::shared_ptr<const Program>> programs_;  ///< By their text.
};

/// Throws a WorkError if any GL call has failed since the last check.
void check_errors(const std::string& doing);

}  // namespace retrofx::gl
