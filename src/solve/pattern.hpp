#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace montmort::solve {

// Where a square sparse matrix has entries, row after row. Values are kept beside it, under the same indices.
// A row may name a column twice, and may name its own.
struct Pattern {
    std::vector<uint32_t> starts{0};
    std::vector<uint32_t> columns;

    uint32_t size() const { return static_cast<uint32_t>(starts.size() - 1); }
    size_t entries() const { return columns.size(); }
    uint32_t begin(uint32_t row) const { return starts[row]; }
    uint32_t end(uint32_t row) const { return starts[row + 1]; }
    std::span<const uint32_t> operator[](uint32_t row) const {
        return {columns.data() + begin(row), columns.data() + end(row)};
    }

    void end_row() { starts.push_back(static_cast<uint32_t>(columns.size())); }
};

// Calls `move(entry, place)` for each entry, with its place in the result.
template <class Move>
Pattern transposed(const Pattern& pattern, const Move& move) {
    Pattern result{std::vector<uint32_t>(pattern.size() + 1), std::vector<uint32_t>(pattern.entries())};
    // Each row is filled from its end, which leaves `starts` at its beginning.
    for (const uint32_t column : pattern.columns) ++result.starts[column];
    std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
    for (uint32_t row = pattern.size(); row-- > 0;) {
        for (uint32_t entry = pattern.begin(row); entry < pattern.end(row); ++entry) {
            const uint32_t place = --result.starts[pattern.columns[entry]];
            result.columns[place] = row;
            move(entry, place);
        }
    }
    return result;
}

}  // namespace montmort::solve
