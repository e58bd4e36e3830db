#pragma once

#include <string>
#include <vector>

#include "jobs/size_cap/limits.h"
#include "json/value.h"

namespace retrofx::jobs {

/// A place where files are posted.
struct Destination {
    std::string name;
    std::string summary;
    std::string checked;    ///< When the limits were read.
    std::string certainty;  ///< How sure they are.
    std::string source;
    /// The names of formats, with the limits that they share.
    std::vector<std::pair<std::vector<std::string>, size_cap::Limits>> limits;
    json::Value written_limits;

    /// Null for a format that it does not list.
    const size_cap::Limits* limits_of(const std::string& format) const;
};

/// The built-in ones by name, and the user's, which replace any of the same name. Those are in the
/// file that $RETROFX_DESTINATIONS names, or else in ~/.config/retrofx/destinations.json.
std::vector<Destination> read_destinations();

/// In any letter case. Throws InputError.
Destination find_destination(const std::string& name);

}  // namespace retrofx::jobs
