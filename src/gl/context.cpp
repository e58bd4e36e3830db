#include "gl/context.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <fmt/core.h>

#include "base/error.h"
#include "gl/device_choice.h"
#include "gl/memory_check.h"
#include "gl/program.h"

namespace retrofx::gl {
namespace {

struct Platform {
    EGLenum kind;
    void* native;
};

/// Loads an EGL extension function directly, because epoxy aborts when an extension is missing.
template <typename Function>
Function egl_extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Lists the EGL devices, hardware before software. EGL does not guarantee that order.
std::vector<Platform> device_platforms() {
    const auto query_devices = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto query_string =
        egl_extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::array<EGLDeviceEXT, 64> devices{};
    EGLint count = 0;
    if (query_devices == nullptr || query_string == nullptr ||
        query_devices(devices.size(), devices.data(), &count) == EGL_FALSE) {
        return {};
    }

    std::vector<Platform> platforms;
    platforms.reserve(count);
    for (int i = 0; i < count; ++i) platforms.push_back({EGL_PLATFORM_DEVICE_EXT, devices[i]});
    std::stable_partition(platforms.begin(), platforms.end(), [&](const Platform& platform) {
        const char* extensions = query_string(platform.native, EGL_EXTENSIONS);
        return extensions == nullptr ||
               !epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
    });
    return platforms;
}

}  // namespace

class Context::Connection {
public:
    /// Returns null if the platform cannot create a context.
    static std::unique_ptr<Connection> open(Platform platform) {
        auto connection = std::make_unique<Connection>();
        try {
            return connection->connect(platform) ? std::move(connection) : nullptr;
        } catch (...) {
            // LLVM can throw through Mesa, which then still holds the lock that closing needs.
            std::ignore = connection.release();
            throw;
        }
    }

    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    ~Connection() {
        if (display_ == EGL_NO_DISPLAY) return;
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
        eglTerminate(display_);
    }

    const Device& device() const { return device_; }

private:
    bool connect(Platform platform) {
        const auto get_display =
            egl_extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
        if (get_display == nullptr) return false;
        display_ = get_display(platform.kind, platform.native, nullptr);

        // The default surface type is a window, which no headless configuration has.
        const std::array<EGLint, 5> config_needs{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                                                 EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint configs = 0;
        if (display_ == EGL_NO_DISPLAY || !eglInitialize(display_, nullptr, nullptr) ||
            !eglBindAPI(EGL_OPENGL_API) ||
            !eglChooseConfig(display_, config_needs.data(), &config, 1, &configs) || configs == 0) {
            return false;
        }

        const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
        if (context_ == EGL_NO_CONTEXT ||
            !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
            return false;
        }

        device_.name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        device_.is_software =
            device_.name.starts_with("llvmpipe") || device_.name.starts_with("softpipe");
        device_.glsl_version = epoxy_glsl_version();
        return true;
    }

    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
    Device device_;
};

namespace {

/// Connects to each usable device in turn, and returns the first for which `accept` is true.
template <typename Accept>
std::unique_ptr<Context::Connection> connect_to(Accept accept) {
    // Mesa logs every device that it cannot use, which is expected while probing.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    if (!epoxy_has_egl()) return nullptr;

    bool any_works = false;
    for (const Platform& platform : device_platforms()) {
        auto connection = Context::Connection::open(platform);
        if (!connection) continue;
        any_works = true;
        if (accept(connection->device())) return connection;
    }
    if (any_works) return nullptr;
    auto connection = Context::Connection::open({EGL_PLATFORM_SURFACELESS_MESA, nullptr});
    return connection && accept(connection->device()) ? std::move(connection) : nullptr;
}

}  // namespace

std::vector<Device> list_devices() {
    std::vector<Device> devices;
    connect_to([&](const Device& device) {
        devices.push_back(device);
        return false;
    });
    return devices;
}

Context::Context(const std::string& wanted, const Needs& needs) {
    DeviceChoice choice(wanted, needs);
    connection_ = connect_to([&](const Device& device) { return choice.accepts(device); });
    if (!connection_) choice.fail();
    warning_ = choice.warning();

    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    // The core profile draws nothing unless a vertex array object is bound.
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
}

Context::~Context() = default;

const Device& Context::device() const {
    return connection_->device();
}

std::shared_ptr<const Program> Context::program(const std::string& vertex,
                                                const std::string& fragment) const {
    constexpr std::ptrdiff_t kMaxSpare = 64;
    const std::string text = vertex + fragment;
    if (const auto found = programs_.find(text); found != programs_.end()) return found->second;

    const auto is_spare = [](const auto& each) { return each.second.use_count() == 1; };
    if (std::ranges::count_if(programs_, is_spare) > kMaxSpare) std::erase_if(programs_, is_spare);
    const auto made = std::make_shared<const Program>(vertex, fragment);
    return programs_[text] = made;
}

void check_errors(const std::string& doing) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return check_memory();
    throw WorkError(error == GL_OUT_OF_MEMORY
                        ? fmt::format("the device ran out of memory while {}", doing)
                        : fmt::format("OpenGL error {:#x} while {}", error, doing));
}

}  // namespace retrofx::gl
