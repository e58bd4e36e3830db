#pragma once

#include <string>
#include <string_view>

namespace retrofx::text {

/// libvterm has no dim text, so the filter writes it as this alternative font.
constexpr int kDimFont = 1;

/// A query that changes nothing, but libvterm brings the cursor on screen after any sequence.
constexpr std::string_view kBoundCursor = "\x1b[5n";

/// Rewrites a stream of output into what every release of libvterm gets right. Left alone,
/// it overruns its memory on a sequence of over 16 numbers, hangs on a repeat with nothing to
/// repeat, and misreads `38:2::r:g:b`.
class EscapeFilter {
public:
    /// A sequence may be split between calls; a UTF-8 character may not.
    std::string operator()(std::string_view bytes);

private:
    std::string finish_sequence(char command) const;

    enum class State { Text, Escape, Sequence, String };

    State state_ = State::Text;
    std::string arguments_;
    std::string last_character_;
};

}  // namespace retrofx::text
