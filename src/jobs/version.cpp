#include "jobs/version.h"

namespace retrofx::jobs {

std::string version() {
    return RETROFX_VERSION;
}

std::string build_id() {
    return version() + " (build " + source_digest() + ")";
}

}  // namespace retrofx::jobs
