#include "gl/loop_alarm.h"

#include <epoxy/gl.h>

#include "base/strings.h"
#include "gl/context.h"

namespace retrofx::gl {
namespace {

constexpr const char* kHead = R"(#extension GL_ARB_shader_storage_buffer_object : require
#define main alarmed_main
)";

/// The sentinel loop reads its count from the buffer, so that the compiler cannot unroll it.
constexpr const char* kMain = R"(
#undef main
layout(std430) buffer LoopAlarm { int alarm_count; int alarm_has_rung; };
void main() {
    alarmed_main();
    int alarm_left = alarm_count;
    while (alarm_left > 0) alarm_left >>= 1;
    if (alarm_left != 0) alarm_has_rung = 1;
)";

struct Alarm {
    GLint count = 7;
    GLint has_rung = 0;
};

bool starts_loop(std::string_view line) {
    return line.starts_with("for (") || line.starts_with("while (") || line == "do";
}

}  // namespace

bool LoopAlarm::is_needed_on(const Device& device) {
    // Zink and virgl name llvmpipe in brackets when they run on it.
    return device.name.find("llvmpipe") != std::string::npos &&
           epoxy_has_gl_extension("GL_ARB_shader_storage_buffer_object");
}

std::string LoopAlarm::added_to(const std::string& shader) {
    // A discarded fragment cannot write the alarm, so each discard becomes a flag that exits the
    // loops, and takes effect after the check. Only hosted shaders discard, and SPIRV-Cross puts
    // each statement and brace on its own line.
    const bool discards = shader.find(" discard;\n") != std::string::npos;
    const std::size_t body = shader.find('\n') + 1;  // After the #version.
    std::string result = shader.substr(0, body) + kHead;
    if (!discards) return result + shader.substr(body) + kMain + "}\n";

    bool is_declared = false;
    std::string_view before;
    for (const std::string_view line : split(std::string_view(shader).substr(body), '\n')) {
        const std::string_view code = trim(line);
        // No declaration may precede an #extension.
        if (!is_declared && code.starts_with("uniform ")) {
            result += "bool alarm_discards = false;\n";
            is_declared = true;
        }
        result += code == "discard;" ? "alarm_discards = true;" : line;
        if (code == "{" && starts_loop(before)) result += " if (alarm_discards) break;";
        result += '\n';
        before = code;
    }
    return result + kMain + "    if (alarm_discards) discard;\n}\n";
}

LoopAlarm::LoopAlarm() {
    const Alarm silent;
    glGenBuffers(1, &buffer_);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer_);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof(silent), &silent, GL_DYNAMIC_READ);
}

LoopAlarm::~LoopAlarm() {
    glDeleteBuffers(1, &buffer_);
}

bool LoopAlarm::has_rung() const {
    Alarm alarm;
    glFinish();
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer_);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(alarm), &alarm);
    return alarm.has_rung != 0;
}

}  // namespace retrofx::gl
