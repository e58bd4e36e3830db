#include "base/oklab.h"

#include <cmath>

namespace retrofx {
namespace {

using Triple = std::array<double, 3>;

Triple times(const std::array<Triple, 3>& rows, const Triple& column) {
    const auto dot = [&](const Triple& row) {
        return row[0] * column[0] + row[1] * column[1] + row[2] * column[2];
    };
    return {dot(rows[0]), dot(rows[1]), dot(rows[2])};
}

}  // namespace

Triple oklab_from_linear(const Triple& light) {
    Triple cones = times({{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}},
                         light);
    for (double& each : cones) each = std::cbrt(each);
    return times({{{0.2104542553, 0.7936177850, -0.0040720468},
                   {1.9779984951, -2.4285922050, 0.4505937099},
                   {0.0259040371, 0.7827717662, -0.8086757660}}},
                 cones);
}

Triple linear_from_oklab(const Triple& lab) {
    Triple cones = times({{{1, 0.3963377774, 0.2158037573},
                           {1, -0.1055613458, -0.0638541728},
                           {1, -0.0894841775, -1.2914855480}}},
                         lab);
    for (double& each : cones) each = each * each * each;
    return times({{{4.0767416621, -3.3077115913, 0.2309699292},
                   {-1.2684380046, 2.6097574011, -0.3413193965},
                   {-0.0041960863, -0.7034186147, 1.7076147010}}},
                 cones);
}

}  // namespace retrofx
