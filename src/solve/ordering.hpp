#pragma once

#include <vector>

#include "graph/components.hpp"
#include "solve/pattern.hpp"
#include "solve/work.hpp"

// Orders in which to eliminate unknowns. Each lists the rows, first pivot first.
namespace montmort::solve {

// Topological, but for a set of rows that meets every cycle, which come last and leaves first. It takes linear time,
// and adds next to no entries to paths, to trees, and to games that only loop by starting again.
std::vector<uint32_t> feedback_order(const Pattern& pattern, Work& work);

// Approximate minimum degree, which disregards the direction of entries.
std::vector<uint32_t> minimum_degree_order(const Pattern& pattern, Work& work);

// By distance from row 0, and then from the first row that it does not lead to, and so on.
std::vector<uint32_t> breadth_first_order(const Pattern& pattern, Work& work);

// The strongly connected sets of rows. Each comes before those that it reads.
graph::Components components_of(const Pattern& pattern, Work& work);

std::vector<uint32_t> inverse_order(const std::vector<uint32_t>& order);

}  // namespace montmort::solve
