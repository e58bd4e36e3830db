#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace retrofx::gl {

class Program;

struct Device {
    std::string name;  ///< The GL_RENDERER string.
    bool is_software = false;
    int glsl_version = 330;
};

/// A render's requirements of a device.
struct Needs {
    int glsl_version = 0;
    std::string shader;  ///< The shader that needs this version, for messages.

    bool operator==(const Needs&) const = default;
};

/// Lists the devices that support OpenGL 3.3, GPUs first. Do not call it while a Context exists.
std::vector<Device> list_devices();

/// A headless OpenGL 3.3 context, current on the thread that created it. Only one may exist at a
/// time, and it must outlive every texture and program.
class Context {
public:
    /// `wanted` is an index into list_devices() or a substring of a device name. If it is empty,
    /// the first device that meets `needs` is used.
    explicit Context(const std::string& wanted = "", const Needs& needs = {});
    ~Context();

    const Device& device() const;

    /// Explains why the first matching device was skipped. It is empty if none was.
    const std::string& warning() const { return warning_; }

    /// Compiles and links a program, or returns a cached one. Throws WorkError.
    std::shared_ptr<const Program> program(const std::string& vertex,
                                           const std::string& fragment) const;

    class Connection;

private:
    std::unique_ptr<Connection> connection_;
    std::string warning_;
    mutable std::map<std::string, std::shared_ptr<const Program>> programs_;  ///< By source text.
};

/// Throws a WorkError if any GL call has failed since the last check.
void check_errors(const std::string& doing);

}  // namespace retrofx::gl
