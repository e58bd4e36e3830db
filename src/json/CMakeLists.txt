find_package(nlohmann_json REQUIRED)
retrofx_library(json USES io PACKAGES nlohmann_json::nlohmann_json)
