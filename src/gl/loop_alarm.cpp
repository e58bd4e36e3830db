#include "gl/loop_alarm.h"

#include <epoxy/gl.h>

#include "gl/context.h"

namespace retrofx::gl {
namespace {

/// The count of turns is read from the buffer, or the compiler would unroll the loop.
constexpr const char* kAlarmedMain = R"(
#undef main
layout(std430, binding = 0) buffer LoopAlarm { int alarm_turns; int alarm_has_rung; };
void main() {
    alarmed_main();
    int left = alarm_turns;
    while (left > 0) left >>= 1;
    if (left != 0) alarm_has_rung = 1;
}
)";

struct Alarm {
    GLint turns = 7;
    GLint has_rung = 0;
};

bool has_alarm() {
    GLint buffer = 0;
    if (epoxy_gl_version() >= 43) glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &buffer);
    return buffer != 0;
}

void reset_alarm() {
    const Alarm silent;
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(silent), &silent, GL_DYNAMIC_READ);
}

}  // namespace

std::string with_loop_alarm(const std::string& fragment, const Device& device) {
    const auto has = [&](const char* text) { return fragment.find(text) != std::string::npos; };
    const bool is_hosted = fragment.starts_with("#version 440");
    if (!device.name.starts_with("llvmpipe") || !is_hosted || !(has("for (") || has("while ("))) {
        return fragment;
    }
    if (!has_alarm()) {
        GLuint buffer = 0;  // It lasts as long as the context.
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
        reset_alarm();
    }
    return std::string(fragment).insert(fragment.find('\n') + 1, "#define main alarmed_main\n") +
           kAlarmedMain;
}

bool take_loop_alarm() {
    if (!has_alarm()) return false;
    Alarm alarm;
    glFinish();
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(alarm), &alarm);
    reset_alarm();
    return alarm.has_rung != 0;
}

}  // namespace retrofx::gl
