#pragma once

#include <string>
#include <vector>

#include "jobs/size_cap/limits.h"
#include "json/value.h"

namespace retrofx::jobs {

/// A site or store that files are posted to, with its upload limits.
struct Destination {
    std::string name;
    std::string summary;
    std::string checked;    ///< The date on which the limits were checked.
    std::string certainty;  ///< How reliable the limits are.
    std::string source;
    /// Groups of format names, each with the limits that they share.
    std::vector<std::pair<std::vector<std::string>, size_cap::Limits>> limits;
    json::Value written_limits;

    /// Returns null if the destination does not list the format.
    const size_cap::Limits* limits_of(const std::string& format) const;
};

/// The built-in destinations and the user's, sorted by name. The user's are read from
/// $RETROFX_DESTINATIONS, or else ~/.config/retrofx/destinations.json, and override built-in ones
/// of the same name.
std::vector<Destination> read_destinations();

/// Ignores letter case. Throws InputError if the name is unknown.
Destination find_destination(const std::string& name);

}  // namespace retrofx::jobs
