#include "support/random.h"

#include <cmath>
#include <numeric>

namespace ferrule::test {

// Knuth's 64-bit linear congruential generator, without its weak low bits.
uint64_t Random::next() {
  state_ = state_ * 6364136223846793005 + 1442695040888963407;
  return state_ >> 11;
}

double Random::uniform(double low, double high) {
  return low + (high - low) * static_cast<double>(next()) * 0x1p-53;
}

int64_t Random::below(int64_t limit) {
  return std::min(limit - 1, static_cast<int64_t>(uniform(0, static_cast<double>(limit))));
}

Data Random::dense(const Shape& shape, Layout layout) {
  Data data{shape, Numbers(static_cast<size_t>(element_count(shape))), layout};
  for (double& element : data.elements) element = uniform();
  return data;
}

Data Random::sparse(Pattern pattern, Layout layout) { return sets({}, std::move(pattern), layout); }

Data Random::sets(Shape leading, Pattern pattern, Layout layout) {
  leading.push_back(std::ssize(pattern.indices));
  Data data = dense(leading, layout);
  data.pattern = std::make_shared<Pattern>(std::move(pattern));
  return data;
}

Data Random::mask(int64_t count, double probability, Layout layout) {
  Data data{{count}, Numbers(static_cast<size_t>(count)), layout, Role::kMask};
  for (double& element : data.elements) element = uniform(0, 1) < probability ? 1 : 0;
  return data;
}

Data Random::integers(const Shape& shape, int64_t low, int64_t high, Layout layout) {
  Data data{shape, Numbers(static_cast<size_t>(element_count(shape))), layout};
  for (double& element : data.elements) element = static_cast<double>(low + below(high - low));
  return data;
}

Data Random::indices(const Shape& shape, int64_t low, int64_t high, Layout layout) {
  Data data = integers(shape, low, high, layout);
  data.role = Role::kIndices;
  return data;
}

Data Random::spoiled(Data data, int count) {
  for (int i = 0; i < count && !data.elements.empty(); ++i) {
    for (const double special : {kNan, kInf, -kInf}) {
      data.elements[below(std::ssize(data.elements))] = special;
    }
  }
  return data;
}

Pattern Random::rows_of(int64_t rows, int64_t cols,
                        const std::function<int64_t(int64_t)>& length_of) {
  return make_pattern(rows, cols, [&](int64_t row) {
    Shape columns(static_cast<size_t>(std::min(length_of(row), cols)));
    std::iota(columns.begin(), columns.end(), 0);
    if (std::ssize(columns) == cols) return columns;
    for (int64_t& column : columns) column = below(cols);
    return columns;
  });
}

Pattern Random::scattered(int64_t rows, int64_t cols, int64_t mean_length) {
  return rows_of(rows, cols, [&](int64_t) { return below(2 * mean_length + 1); });
}

Pattern Random::power_law(int64_t order) {
  const auto size = static_cast<double>(order);
  return make_pattern(order, order, [&](int64_t row) {
    Shape columns(static_cast<size_t>(below(3) + order / (2 * row + 2)));
    for (int64_t& column : columns) column = static_cast<int64_t>(size * std::pow(uniform(), 2));
    return columns;
  });
}

Pattern banded(int64_t order, int64_t half_width) {
  return make_pattern(order, order, [&](int64_t row) {
    const int64_t first = std::max<int64_t>(row - half_width, 0);
    Shape columns(static_cast<size_t>(std::min(row + half_width + 1, order) - first));
    std::iota(columns.begin(), columns.end(), first);
    return columns;
  });
}

Pattern mesh(int64_t side) {
  return make_pattern(side * side, side * side, [&](int64_t node) {
    Shape columns = {node};
    if (node % side > 0) columns.push_back(node - 1);
    if (node % side < side - 1) columns.push_back(node + 1);
    if (node >= side) columns.push_back(node - side);
    if (node < side * (side - 1)) columns.push_back(node + side);
    return columns;
  });
}

}  // namespace ferrule::test
