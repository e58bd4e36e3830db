#pragma once

// What the tests of the whole catalogue need to render its examples.

#include "base/pending_file.h"
#include "support/render/render.h"
#include "support/scratch.h"

namespace retrofx::test {

/// A folder with the files that examples name.
struct ExampleFiles : Scratch {
    ExampleFiles() {
        write_file("film.cube", "LUT_1D_SIZE 2\n0.1 0 0.2\n1 0.9 0.8\n");
        for (int i = 0; i < 30; ++i) {
            confetti({16, 12}, i).save_png("frames/" + std::to_string(i) + ".png");
        }
    }
};

inline std::string as_source(const std::string& source) {
    return R"({"chains": {"atlas": {"source": {"type": "test_card"}}}, "source": )" + source + '}';
}

}  // namespace retrofx::test
