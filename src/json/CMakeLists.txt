find_package(nlohmann_json REQUIRED)
retrofx_library(json USES base PACKAGES nlohmann_json::nlohmann_json)
