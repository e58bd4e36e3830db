#include "jobs/version.h"

namespace retrofx::jobs {

std::string version() {
    return RETROFX_VERSION;
}

}  // namespace retrofx::jobs
