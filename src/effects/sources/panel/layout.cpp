#include "effects/sources/panel/layout.h"

#include <limits>
#include <numeric>

namespace retrofx::effects::panel {
namespace {

using Row = std::vector<double>;

double sum_of(const std::vector<double>& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

/// Splits the shapes into at most `count` rows of similar length.
std::vector<Row> broken_into(const std::vector<double>& shapes, std::size_t count) {
    const double row_length = sum_of(shapes) / static_cast<double>(count);
    std::vector<Row> rows(count);
    double before = 0;
    for (const double shape : shapes) {
        rows.at(static_cast<std::size_t>((before + shape / 2) / row_length)).push_back(shape);
        before += shape;
    }
    std::erase(rows, Row{});
    return rows;
}

/// Stacks the rows to fill a unit square.
std::vector<Box> stacked(const std::vector<Row>& rows) {
    double natural_height = 0;
    for (const Row& row : rows) natural_height += 1 / sum_of(row);

    std::vector<Box> boxes;
    Vec2 corner;
    for (const Row& row : rows) {
        const double row_length = sum_of(row);
        const double height = 1 / row_length / natural_height;
        for (const double shape : row) {
            boxes.push_back({corner, {shape / row_length, height}});
            corner.x += shape / row_length;
        }
        corner = {0, corner.y + height};
    }
    return boxes;
}

/// A layout's cost: the boxes' deviation from their preferred aspect ratios and from equal areas.
double strain_of(const std::vector<Box>& boxes, const std::vector<double>& shapes, Box area) {
    const double fair_area = area.area() / static_cast<double>(boxes.size());
    double strain = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const double bend = std::log(boxes[i].size.x / boxes[i].size.y / shapes[i]);
        const double excess = std::log(boxes[i].area() / fair_area);
        strain += bend * bend + 0.5 * excess * excess;
    }
    return strain;
}

Vec2 transposed(Vec2 point) {
    return {point.y, point.x};
}

}  // namespace

std::vector<Box> tile(Box area, const std::vector<double>& shapes) {
    std::vector<double> turned = shapes;
    for (double& shape : turned) shape = 1 / shape;

    std::vector<Box> best(shapes.size(), area);
    double min_strain = std::numeric_limits<double>::infinity();
    for (const bool in_columns : {false, true}) {
        for (std::size_t count = 1; count <= shapes.size(); ++count) {
            std::vector<Box> boxes = stacked(broken_into(in_columns ? turned : shapes, count));
            for (Box& box : boxes) {
                if (in_columns) box = {transposed(box.corner), transposed(box.size)};
                box = {area.at(box.corner), area.size * box.size};
            }
            if (const double strain = strain_of(boxes, shapes, area); strain < min_strain) {
                min_strain = strain;
                best = std::move(boxes);
            }
        }
    }
    return best;
}

Box beside(Box area, Box taken) {
    const auto within = [&](Vec2 point) {
        return Vec2{std::clamp(point.x - area.corner.x, 0.0, area.size.x),
                    std::clamp(point.y - area.corner.y, 0.0, area.size.y)};
    };
    const Vec2 near = within(taken.corner);
    const Vec2 far = within(taken.end());
    const Box largest = std::ranges::max(
        {Box{area.corner, {near.x, area.size.y}}, Box{area.corner, {area.size.x, near.y}},
         Box{area.corner + Vec2{far.x, 0}, area.size - Vec2{far.x, 0}},
         Box{area.corner + Vec2{0, far.y}, area.size - Vec2{0, far.y}}},
        {}, &Box::area);
    return largest.area() < area.area() / 20 ? area : largest;
}

}  // namespace retrofx::effects::panel
