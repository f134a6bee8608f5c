#pragma once

#include <cstdint>
#include <string>

namespace montmort {

// Of the process, without what a Guest leaves out.
uint64_t resident_memory();

// What this process could hold: the least of free memory, its container's limit, `ulimit -v` and `ulimit -d`.
uint64_t available_memory();

// The least time in which memory could grow from `resident` bytes to `limit`, and so how long it may go unwatched.
double seconds_to_fill(uint64_t resident, uint64_t limit);

// For work inside another program. While any guest lasts, memory is counted from what the process held when the first
// of them came, and when the last one goes, what the work has freed is given back to the system.
class Guest {
public:
    Guest();
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest();
};

// "1.5 GB", in powers of 1000.
std::string in_bytes(uint64_t bytes);

// For a large table that is read at random, before it is first written. It is only a hint.
void prefer_huge_pages(void* start, uint64_t bytes);

}  // namespace montmort
