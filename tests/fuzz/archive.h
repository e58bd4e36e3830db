#pragma once

#include <string>
#include <string_view>

#include "io/root.h"
#include "support/scratch.h"

namespace retrofx::fuzz {

/// Spreads one input over the files of a scratch folder, outside which nothing can then be read.
/// A line "-- NAME" starts a file. What comes before the first such line is the file `usual_name`.
class Archive {
public:
    Archive(std::string_view input, const std::string& usual_name);

    /// The file to open.
    const std::string& first() const { return first_; }

private:
    test::Scratch folder_;
    Root root_{"."};
    std::string first_;
};

}  // namespace retrofx::fuzz
